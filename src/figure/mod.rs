//! One description of a puzzle or an answer, which text, print and the report all draw.
//!
//! A model's `show` statements give [`Layer`]s: values, each with a [`Style`]. A [`Figure`] is those
//! layers laid out. Most go on one [`Board`], at [`Place`]s: in cells, on edges, at corners and in the
//! margins. What has no place there becomes a panel of its own, so nothing that is shown is lost.

mod board;
mod labels;
mod paint;
mod place;
mod sign;
mod strokes;
mod style;

use std::collections::BTreeMap;
use std::fmt::Debug;
use std::panic::RefUnwindSafe;
use std::sync::Arc;

pub(crate) use board::{Board, Cells, Entry, Fill, Mark, Outline, Ruling, Slot, Stroke};
use itertools::Itertools;
use paint::Painter;
pub(crate) use place::Place;
pub(crate) use sign::{Colour, Sign, direction};
pub(crate) use style::Style;

use crate::grid::{Adjacency, Grid};
use crate::instance::{Instance, Value};

/// In a model with no grid, cells that lie further out than this are written and not drawn.
const FARTHEST_WITHOUT_GRID: i64 = 1000;

/// What a record needs of its model in order to be drawn.
pub(crate) trait Illustrator: Debug + Send + Sync + RefUnwindSafe {
    fn layers(&self, instance: &Instance, moment: Moment<'_>) -> Vec<Layer>;

    /// The `given`s that the rules of this name speak of.
    fn givens_of_rule(&self, name: &str) -> Vec<usize>;
}

/// What is known of a model's unknowns.
#[derive(Clone, Copy)]
pub(crate) enum Moment<'a> {
    /// Nothing, and every state is at its start.
    Puzzle,
    /// The values of a solution, by name.
    Answer(&'a [(Arc<str>, Value)]),
    /// The value of each state, at some step of a plan.
    State(&'a [Value]),
}

/// One value to draw.
#[derive(Clone, Debug)]
pub(crate) struct Layer {
    /// For where it is written out.
    pub(crate) name: Arc<str>,
    /// Layers with the same caption share a board.
    pub(crate) caption: Option<Arc<str>>,
    pub(crate) style: Style,
    /// An answer has none in the puzzle, but its style may still change the ruling.
    pub(crate) value: Option<Value>,
    pub(crate) is_clue: bool,
    /// The `given`s and the states that it is made from, by their order in the model.
    pub(crate) givens: Vec<usize>,
    pub(crate) states: Vec<usize>,
}

/// Says what an audit has found at one key or member of a layer.
pub(crate) type Marker<'a> = &'a dyn Fn(&Layer, &Value) -> Option<Mark>;

#[derive(Clone, Debug, Default)]
pub(crate) struct Figure {
    pub(crate) panels: Vec<Panel>,
}

#[derive(Clone, Debug)]
pub(crate) struct Panel {
    pub(crate) caption: Option<Arc<str>>,
    pub(crate) body: Body,
}

#[derive(Clone, Debug)]
pub(crate) enum Body {
    Board(Board),
    /// The rows of a table, and those that an answer has chosen.
    Table {
        rows: Arc<[Value]>,
        chosen: Option<Arc<[Value]>>,
    },
    /// Links between things that have no place of their own, such as numbered towns.
    Graph {
        name: Arc<str>,
        links: Vec<[Value; 2]>,
        /// What each point is called.
        names: BTreeMap<Value, Value>,
    },
    /// A value that is written out.
    Text {
        name: Arc<str>,
        value: Value,
    },
}

impl Figure {
    pub(crate) fn new(instance: &Instance, layers: &[Layer]) -> Self {
        Self::marked(instance, layers, &|_, _| None)
    }

    pub(crate) fn marked(instance: &Instance, layers: &[Layer], marker: Marker<'_>) -> Self {
        let mut figure = Self::default();
        let has_answer = layers.iter().any(|layer| !layer.is_clue && layer.value.is_some());
        for (index, layer) in layers.iter().enumerate() {
            let shares_board = |other: &&Layer| other.caption == layer.caption && other.is_placed();
            if !layer.is_placed() {
                figure.set_apart(instance, layer);
            } else if !layers[..index].iter().any(|earlier| shares_board(&earlier)) {
                let own = layers.iter().filter(shares_board).collect_vec();
                // A matrix is the data of a problem, and no part of an answer that lies elsewhere.
                if !(has_answer && own.iter().all(|own| own.style == Style::Matrix && own.is_clue))
                {
                    figure.add_board(instance, &own, marker);
                }
            }
        }
        figure
    }

    /// The first board.
    pub(crate) fn board(&mut self) -> Option<&mut Board> {
        self.panels.iter_mut().find_map(|panel| match &mut panel.body {
            Body::Board(board) => Some(board),
            _ => None,
        })
    }

    fn add_board(&mut self, instance: &Instance, layers: &[&Layer], marker: Marker<'_>) {
        let Some(board) = empty_board(instance, layers) else {
            return layers.iter().for_each(|layer| self.set_apart(instance, layer));
        };
        let (mut board, left) = Painter::paint(board, layers, marker);
        let labels = grid_of(instance, layers).and_then(Grid::labels);
        let is_matrix = labels.is_some() || layers.iter().any(|own| own.style == Style::Matrix);
        let legend = is_matrix.then(|| labels::head(&mut board, labels)).flatten();
        if left.len() < layers.len() {
            self.panels
                .push(Panel { caption: layers[0].caption.clone(), body: Body::Board(board) });
            self.panels.extend(legend);
        }
        left.into_iter().for_each(|layer| self.set_apart(instance, layer));
    }

    fn set_apart(&mut self, instance: &Instance, layer: &Layer) {
        let Some(value) = &layer.value else { return };
        let (name, value) = (layer.name.clone(), true_keys(value));
        let members = match &value {
            Value::Set(members) | Value::List(members) => members.clone(),
            _ => Arc::default(),
        };
        let body = match (layer.style, members.first()) {
            (Style::Table, Some(_)) if layer.is_clue => Body::Table { rows: members, chosen: None },
            (Style::Table, _) if !layer.is_clue && self.choose(&members) => return,
            (Style::Table, Some(_)) => Body::Table { rows: members.clone(), chosen: Some(members) },
            (Style::Line, Some(Value::Link(_))) => {
                let ends = |link: &Value| [0, 1].map(|end| link.part(end));
                let links = members.iter().map(ends).collect_vec();
                let labels = instance.board().and_then(Grid::labels);
                let towns = links
                    .iter()
                    .flatten()
                    .map(|town| (town.clone(), labels::town(town.clone(), labels)));
                Body::Graph { name, names: towns.collect(), links }
            }
            (Style::Ships, _) if let Some(board) = strokes::fleet(&members) => Body::Board(board),
            _ => Body::Text { name, value },
        };
        self.panels.push(Panel { caption: layer.caption.clone(), body });
    }

    /// Picks these rows out of a table that is shown already, if one has them and nothing picked.
    fn choose(&mut self, picked: &Arc<[Value]>) -> bool {
        let table = self.panels.iter_mut().find_map(|panel| match &mut panel.body {
            Body::Table { rows, chosen: chosen @ None } => {
                let has = |row| rows.binary_search(row).is_ok();
                (!picked.is_empty() && picked.iter().all(has)).then_some(chosen)
            }
            _ => None,
        });
        table.map(|chosen| *chosen = Some(picked.clone())).is_some()
    }
}

impl Layer {
    /// A part of the answer, while that is not known.
    pub(crate) fn awaited(name: &Arc<str>, style: Style) -> Self {
        let (name, givens, states) = (name.clone(), Vec::new(), Vec::new());
        Self { name, caption: None, style, value: None, is_clue: false, givens, states }
    }

    pub(crate) fn answer(name: &Arc<str>, style: Style, value: &Value) -> Self {
        Self { value: Some(value.clone()), ..Self::awaited(name, style) }
    }

    pub(crate) fn clue(name: &Arc<str>, style: Style, value: &Value) -> Self {
        Self { is_clue: true, ..Self::answer(name, style, value) }
    }

    /// Whether it belongs on a board.
    pub(crate) fn is_placed(&self) -> bool {
        let first = match &self.value {
            Some(Value::Set(members) | Value::List(members)) => members.first(),
            Some(Value::Map(map)) => map.keys.first(),
            _ => None,
        };
        match (self.style, first) {
            (Style::Table | Style::Text, _) | (Style::Ships, Some(Value::Int(_))) => false,
            (_, Some(link @ Value::Link(_))) => Place::of(link).is_some(),
            _ => true,
        }
    }
}

/// A board has the shape of the first grid. One with a caption that shows just one grid has that
/// grid's.
fn grid_of<'a>(instance: &'a Instance, layers: &[&Layer]) -> Option<&'a Grid<Value>> {
    let given = layers.iter().flat_map(|layer| &layer.givens).all_equal_value().ok();
    let own = given.filter(|_| layers[0].caption.is_some());
    own.and_then(|&at| instance.givens()[at].board()).or(instance.board())
}

/// With no grid, it is just large enough for the layers.
fn empty_board(instance: &Instance, layers: &[&Layer]) -> Option<Board> {
    let Some(grid) = grid_of(instance, layers) else {
        let keys = layers.iter().flat_map(|layer| &layer.value).flat_map(|value| match value {
            Value::Map(map) => &map.keys,
            Value::Set(members) | Value::List(members) => &**members,
            single => std::slice::from_ref(single),
        });
        let places = keys.filter_map(Place::of);
        let size = |along: fn(Place) -> i64| {
            let size = (places.clone().map(along).max()? + 1) / 2;
            (1..=FARTHEST_WITHOUT_GRID).contains(&size).then_some(size as usize)
        };
        return Some(Board::new(size(|at| at.row)?, size(|at| at.column)?, |_| true));
    };
    let board = Board::new(grid.height(), grid.width(), |cell| !grid.get(cell).is_hole());
    Some(Board { is_hex: instance.adjacency() == Some(Adjacency::Hex), ..board })
}

/// The value, with each map to truth values as the set of its true keys.
fn true_keys(value: &Value) -> Value {
    match value {
        Value::Map(map) if matches!(map.values.first(), Some(Value::Truth(_))) => {
            let kept = map.iter().filter(|(_, value)| **value == Value::Truth(true));
            Value::Set(kept.map(|(key, _)| key.clone()).collect())
        }
        Value::Map(map) => Value::map(map.keys.clone(), map.values.iter().map(true_keys).collect()),
        other => other.clone(),
    }
}
