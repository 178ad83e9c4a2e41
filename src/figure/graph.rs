//! Links between things that have no place on a board, such as numbered towns.

use std::collections::BTreeMap;
use std::sync::Arc;

use itertools::Itertools;

use super::{Layer, Style, labels, magnitude};
use crate::grid::Grid;
use crate::instance::{Instance, Value};

#[derive(Clone, Debug)]
pub(crate) struct Graph {
    pub(crate) name: Arc<str>,
    pub(crate) links: Vec<[Value; 2]>,
    /// Each link leads from its first end to its second.
    pub(crate) is_directed: bool,
    /// What each point is called.
    pub(crate) names: BTreeMap<Value, Value>,
    /// How far east and north each point lies. It has all the points, or none.
    pub(crate) places: BTreeMap<Value, [f64; 2]>,
}

impl Graph {
    /// The places are those of a layer of `towns`, or else those that came with the distances.
    pub(super) fn new(
        name: Arc<str>,
        links: &[Value],
        instance: &Instance,
        layers: &[Layer],
    ) -> Self {
        let is_directed = !matches!(links, [Value::Link(_), ..]);
        let links = links.iter().map(|link| [0, 1].map(|end| link.part(end))).collect_vec();
        let shown =
            layers.iter().filter(|layer| layer.style == Style::Towns).flat_map(|it| &it.value);
        let place = |(town, at): (&Value, &Value)| {
            Some((town.clone(), [magnitude(&at.part(0))?, magnitude(&at.part(1))?]))
        };
        let mut places: BTreeMap<_, _> =
            shown.flat_map(|it| it.as_map().iter()).filter_map(place).collect();
        if let Some(chart) = instance.board().and_then(Grid::chart).filter(|_| places.is_empty()) {
            places.extend(
                (1..).map(Value::Int).zip(chart.towns.iter().map(|at| at.map(|it| it as f64))),
            );
        }
        if !links.iter().flatten().all(|town| places.contains_key(town)) {
            places.clear();
        }
        let labels = instance.board().and_then(Grid::labels);
        let named = |town: &Value| (town.clone(), labels::town(town.clone(), labels));
        let names = links.iter().flatten().chain(places.keys()).map(named).collect();
        Self { name, links, is_directed, names, places }
    }
}
