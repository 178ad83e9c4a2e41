//! One description of a puzzle or an answer, which text, print and the report all draw.
//!
//! A model's `show` statements give [`Layer`]s: values, each with a [`Style`]. A [`Figure`] is those
//! layers laid out. Most go on one [`Board`], at [`Place`]s: in cells, on edges, at corners and in the
//! margins. What has no place there becomes a panel of its own, so nothing that is shown is lost.

mod board;
mod graph;
mod labels;
mod paint;
mod place;
mod schedule;
mod sign;
mod strokes;
mod style;

use std::fmt::Debug;
use std::panic::RefUnwindSafe;
use std::sync::Arc;

pub(crate) use board::{Board, Cells, Entry, Fill, Mark, Outline, Ruling, Slot, Stroke, piece};
pub(crate) use graph::Graph;
use itertools::Itertools;
use paint::Painter;
pub(crate) use place::Place;
pub(crate) use schedule::Schedule;
pub(crate) use sign::{Colour, Sign, direction};
pub(crate) use style::Style;

use crate::grid::{Adjacency, Grid};
use crate::instance::{Instance, Value, fraction};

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
    Graph(Graph),
    Schedule(Schedule),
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
                figure.set_apart(instance, layer, layers);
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
            return layers.iter().for_each(|layer| self.set_apart(instance, layer, &[]));
        };
        // Towns on a map say more than the distances that were worked out from it.
        if let Ok(Layer { style: Style::Matrix, name, caption, is_clue: true, .. }) =
            layers.iter().filter(|layer| layer.value.is_some()).exactly_one()
            && grid_of(instance, layers)
                .and_then(Grid::chart)
                .is_some_and(|it| !it.towns.is_empty())
        {
            let body = Body::Graph(Graph::new(name.clone(), &[], instance, &[]));
            return self.panels.push(Panel { caption: caption.clone(), body });
        }
        let (mut board, left) = Painter::paint(board, layers, marker);
        let labels = grid_of(instance, layers).and_then(Grid::labels);
        let is_matrix = labels.is_some() || layers.iter().any(|own| own.style == Style::Matrix);
        let legend = is_matrix.then(|| labels::head(&mut board, labels)).flatten();
        if left.len() < layers.len() {
            self.panels
                .push(Panel { caption: layers[0].caption.clone(), body: Body::Board(board) });
            self.panels.extend(legend);
        }
        left.into_iter().for_each(|layer| self.set_apart(instance, layer, &[]));
    }

    fn set_apart(&mut self, instance: &Instance, layer: &Layer, layers: &[Layer]) {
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
            (Style::Line, Some(Value::Link(_))) | (Style::Tour, Some(_)) => {
                Body::Graph(Graph::new(name, &members, instance, layers))
            }
            (Style::Towns, _) if layers.iter().any(Layer::is_graph) => return,
            (Style::Towns, _) => Body::Graph(Graph::new(name, &[], instance, layers)),
            (Style::Gantt, _) if let Some(schedule) = Schedule::new(&members) => {
                Body::Schedule(schedule)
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

    /// Whether it has links between things with no place on a board.
    fn is_graph(&self) -> bool {
        matches!(self.style, Style::Line | Style::Tour) && self.value.is_some() && !self.is_placed()
    }

    /// Whether it belongs on a board.
    pub(crate) fn is_placed(&self) -> bool {
        let first = match &self.value {
            Some(Value::Set(members) | Value::List(members)) => members.first(),
            Some(Value::Map(map)) => map.keys.first(),
            _ => None,
        };
        match (self.style, first) {
            (Style::Tour | Style::Towns | Style::Gantt | Style::Table | Style::Text, _)
            | (Style::Ships, Some(Value::Int(_))) => false,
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

/// A number, as nearly as a drawing needs it.
fn magnitude(value: &Value) -> Option<f64> {
    match value {
        Value::Int(number) => Some(*number as f64),
        Value::Fraction(number) => Some(fraction::nearest(number)),
        Value::Truth(truth) => Some(u8::from(*truth).into()),
        _ => None,
    }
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
