//! The picture of a model that has no `show`, guessed from the words that it uses and from its names.
//!
//! A model that speaks of `boxes` has a grid with boxes, a `given` that goes to `regions` is a grid of
//! labels, and a set called `stars` is stars. These guesses are frozen: a model that wants another
//! picture says so with `show`.

use std::sync::Arc;

use itertools::Itertools;

use super::board::{Board, GridWord, Whole};
use super::inputs;
use super::program::{Definition, Find, Node, Op, Program, Term};
use super::types::Type;
use crate::figure::{Colour, Layer, Moment, Style, direction};
use crate::flat::Global;
use crate::grid::Grid;
use crate::instance::{Entries, Given, Instance, Value};

/// Sokoban's signs, by what they stand for.
const WAREHOUSE: [(&str, Style); 4] =
    [("#", Style::Walls), (".+*", Style::Goals), ("$*", Style::Crates), ("@+", Style::Player)];

struct Guess<'a> {
    program: &'a Program,
    instance: &'a Instance,
    /// The first `find`, and the style of its type.
    answer: Option<(&'a Find, Style)>,
    has_boxes: bool,
    /// The `given`s whose labels mark out regions.
    labels: Vec<usize>,
    /// The `given`s that are read a set of cells at a time, as in `sum(total[cage])`.
    totals: Vec<usize>,
    /// The `given`s whose cells the first `find` leaves out, as in `subset of cells - keys(clue)`.
    walls: Vec<usize>,
}

pub(super) fn layers(program: &Program, instance: &Instance, moment: Moment<'_>) -> Vec<Layer> {
    let guess = Guess::new(program, instance);
    let mut clues = guess.clues();
    let fence = guess.answer.filter(|(_, style)| *style == Style::Fence);
    clues.extend(fence.map(|(find, style)| Layer::awaited(&find.name, style)));
    match moment {
        Moment::Puzzle => clues,
        Moment::Answer(values) => guess.answer(clues, values),
        Moment::State(values) => guess.state(clues, values),
    }
}

impl<'a> Guess<'a> {
    fn new(program: &'a Program, instance: &'a Instance) -> Self {
        let answer = program.finds().next().map(|find| (find, style_of(program, find)));
        let (labels, totals, walls) = Default::default();
        let mut guess = Self { program, instance, answer, has_boxes: false, labels, totals, walls };
        for term in Term::all_within(program.outermost_terms()) {
            let Node::Apply(op, operands) = &term.node else { continue };
            match op {
                Op::Grid(GridWord::Whole(Whole::Boxes)) => guess.has_boxes = true,
                Op::Grid(GridWord::Regions(given)) => guess.labels.extend(given),
                Op::Select => guess.totals.extend(given_grid(&operands[0])),
                _ => {}
            }
        }
        let mut set = answer.map(|(find, _)| program.spelt_out(find.domain.outermost_set()));
        while let Some(Node::Apply(Op::Difference, operands)) = set.map(|set| &set.node) {
            if let Node::Apply(Op::Keys, map) = &program.spelt_out(&operands[1]).node {
                guess.walls.extend(given_grid(&map[0]));
            }
            set = Some(program.spelt_out(&operands[0]));
        }
        guess
    }

    fn answer_is(&self, kind: &Type) -> bool {
        self.answer.is_some_and(|(find, _)| find.kind == *kind)
    }

    /// The grids of the board's size lie over one another, as regions, totals and clues. Only one can
    /// have the middle of the cells, so any further grid stands apart under its name.
    fn clues(&self) -> Vec<Layer> {
        let (&Self { program, instance, .. }, board) = (self, Board::new(self.instance));
        let boxes = self.has_boxes.then(|| board.word(GridWord::Whole(Whole::Boxes), &[]).ok());
        let boxes = boxes.flatten().map(|boxes| Layer::clue(&"boxes".into(), Style::Boxes, &boxes));
        let (mut layers, mut is_middle_taken) = (Vec::from_iter(boxes), false);
        let mut caption = None;
        let size = |grid: &Grid<Value>| (grid.height(), grid.width());
        for (index, given) in instance.givens().iter().enumerate() {
            let (name, value) = (self.name(index).into(), inputs::given(program, &board, index));
            let usual = program.given_kinds[index].style();
            let mut layer = Layer { givens: vec![index], ..Layer::clue(&name, usual, &value) };
            let Given::Grid(grid) = given else {
                layers.push(layer);
                continue;
            };
            let is_laid = instance.board().map(size) == Some(size(grid));
            let has_boxes = layers.iter().any(|layer| layer.style == Style::Boxes);
            if let Some(style) = self.around_the_middle(index, grid, has_boxes).filter(|_| is_laid)
            {
                layers.push(Layer { style, ..layer });
                continue;
            }
            if program.layout.givens[index].part == 0 {
                let is_apart = !is_laid || std::mem::replace(&mut is_middle_taken, true);
                caption = is_apart.then_some(name);
            }
            layer.caption.clone_from(&caption);
            layers.extend(self.in_the_middle(index, grid, layer));
        }
        layers
    }

    fn name(&self, given: usize) -> &str {
        &self.program.layout.givens[given].name
    }

    /// The style of a grid that leaves the middle of the cells free.
    fn around_the_middle(
        &self,
        index: usize,
        grid: &Grid<Value>,
        has_boxes: bool,
    ) -> Option<Style> {
        let runs = (0..self.instance.givens().len())
            .filter(|&at| matches!(self.name(at), "down" | "across"));
        let has_runs = runs.clone().count() == 2 && runs.clone().any(|at| self.walls.contains(&at));
        let has_entries = self.answer.is_some_and(|(_, style)| style == Style::Numbers);
        match self.name(index) {
            "down" if has_runs => Some(Style::Down),
            "across" if has_runs => Some(Style::Across),
            _ if self.labels.contains(&index) && !self.are_ends(grid) => {
                Some(if has_boxes { Style::Cages } else { Style::Boxes })
            }
            _ => (has_entries && !self.labels.is_empty() && self.totals.contains(&index))
                .then_some(Style::Totals),
        }
    }

    /// A line runs between a few clues.
    fn are_ends(&self, grid: &Grid<Value>) -> bool {
        self.answer_is(&Type::set(Type::link(Type::Pair)))
            && grid.filled().count() < grid.cells().count()
    }

    fn in_the_middle(&self, index: usize, grid: &Grid<Value>, layer: Layer) -> Vec<Layer> {
        let input = &self.program.layout.givens[index];
        let has_parts = matches!(input.shape.entries(), Some(Entries::Parts(_)));
        let style = match input.entries() {
            Some(Entries::Char) => return map(layer),
            Some(Entries::OneOf(words)) if words.iter().all(|word| is_pearl(word)) => Style::Stones,
            Some(Entries::OneOf(words)) if words == &["#"] => Style::Walls,
            _ if has_parts => layer.style,
            _ if self.walls.contains(&index) => Style::Walls,
            _ if layer.style != Style::Numbers => layer.style,
            _ if self.answer.is_some_and(|(_, style)| style == Style::Chain) => Style::Chain,
            _ if self.answer_is(&Type::set(Type::link(Type::Int))) => Style::Matrix,
            _ if self.are_ends(grid) => Style::Circles,
            _ if self.has_gap() => Style::Tiles,
            _ => Style::Numbers,
        };
        vec![Layer { style, ..layer }]
    }

    fn has_gap(&self) -> bool {
        self.program.states().any(|state| state.name.starts_with("tile"))
    }

    /// Each unknown that lies on the board has a board to itself, with the clues.
    fn answer(&self, clues: Vec<Layer>, values: &[(Arc<str>, Value)]) -> Vec<Layer> {
        let layer = |(name, value): &(Arc<str>, Value)| {
            let find = self.program.finds().find(|find| find.name == *name);
            find.map_or(Layer::answer(name, Style::Text, value), |find| self.layer(find, value))
        };
        let answers = values.iter().map(layer).collect_vec();
        let has_rows = answers.iter().any(|answer| answer.style == Style::Table);
        let several = answers.iter().filter(|answer| answer.is_placed()).count() > 1;
        let tables = clues.iter().filter(|clue| has_rows && clue.style == Style::Table);
        let mut layers = tables.cloned().collect_vec();
        for answer in answers {
            let caption = (several && answer.is_placed()).then(|| answer.name.clone());
            let under = clues
                .iter()
                .filter(|clue| answer.is_placed() && clue.is_placed() && clue.caption.is_none());
            let own = under.cloned().collect_vec().into_iter().chain([answer]);
            layers.extend(own.map(|layer| Layer { caption: caption.clone(), ..layer }));
        }
        layers
    }

    fn layer(&self, find: &Find, value: &Value) -> Layer {
        let are_steps = |values: &[Value]| values.iter().all(|value| direction(value).is_some());
        let style = match (style_of(self.program, find), value) {
            (_, Value::Set(members)) if members.is_empty() => Style::Text,
            (style @ (Style::Table | Style::Line | Style::Fence), _) => style,
            _ if !self.lies_on_board(value) => Style::Text,
            (Style::Arrows, Value::Map(map)) if !are_steps(&map.values) => Style::Numbers,
            (Style::Numbers, _) if self.has_gap() => Style::Tiles,
            (style, _) => style,
        };
        Layer::answer(&find.name, style, value)
    }

    /// With no grid, only a map whose keys fill a rectangle makes a board.
    fn lies_on_board(&self, value: &Value) -> bool {
        match (value, self.instance.board()) {
            (Value::Map(map), None) => {
                let Some(&Value::Pair(last)) = map.keys.last() else { return false };
                let is_within = |key: &Value| {
                    (1..=last.column).contains(&key.cell().column) && key.cell().row >= 1
                };
                last.row.checked_mul(last.column) == Some(map.keys.len() as i64)
                    && map.keys.iter().all(is_within)
            }
            (_, None) => false,
            (Value::Pair(cell), Some(board)) => !board.get(*cell).is_hole(),
            (Value::Map(map), _) => map.keys.iter().all(|key| self.lies_on_board(key)),
            (Value::Set(_) | Value::List(_) | Value::Link(_), _) => {
                value.members().iter().all(|member| self.lies_on_board(member))
            }
            _ => matches!(value, Value::Corner(_)),
        }
    }

    /// The first cell is a walker, the first set has the shading and the first map takes the place of
    /// the clues that it began as. Any others are in the small print.
    fn state(&self, mut layers: Vec<Layer>, values: &[Value]) -> Vec<Layer> {
        let is_warehouse = layers.iter().any(|clue| clue.style == Style::Player);
        layers.retain(|clue| {
            clue.is_placed()
                && clue.caption.is_none()
                && !matches!(clue.style, Style::Crates | Style::Player)
        });
        let states =
            self.program.states().zip(values).map(|(state, value)| self.layer(state, value));
        let states = states.collect_vec();
        let is_alone = states.iter().filter(|state| state.is_placed()).count() == 1;
        let mut taken = Vec::new();
        for (index, (mut layer, value)) in states.into_iter().zip(values).enumerate() {
            let is_first = !layer.is_placed() || !taken.contains(&std::mem::discriminant(value));
            taken.extend(layer.is_placed().then(|| std::mem::discriminant(value)));
            match (layer.style, value) {
                (Style::Text | Style::Line | Style::Fence, _) => {}
                (Style::Shading, Value::Set(_)) if is_warehouse => layer.style = Style::Crates,
                (Style::Numbers | Style::Tiles, _) if !is_first => layer.style = Style::Notes,
                (Style::Numbers | Style::Tiles, Value::Map(state)) => {
                    for clue in
                        layers.iter_mut().filter(|clue| clue.is_clue && clue.style == layer.style)
                    {
                        clue.value = clue
                            .value
                            .as_ref()
                            .map(|clue| kept(clue, |cell, _| state.get(cell).is_none()));
                    }
                }
                (_, Value::Pair(_) | Value::Set(_)) if !is_first => {
                    let cells: Arc<[Value]> = if let Value::Set(cells) = value {
                        cells.clone()
                    } else {
                        [value.clone()].into()
                    };
                    let names = cells.iter().map(|_| Value::Word(layer.name.clone())).collect();
                    (layer.style, layer.value) = (Style::Notes, Some(Value::map(cells, names)));
                }
                (Style::Circles, _) if !is_alone => layer.style = Style::Player,
                _ => {}
            }
            layers.push(Layer { states: vec![index], ..layer });
        }
        layers
    }
}

fn style_of(program: &Program, find: &Find) -> Style {
    let is_own = |own: &Definition| matches!(own, Definition::Find(own) if own.name == find.name);
    let reads = program.definitions.iter().position(is_own).into_iter().collect();
    let is_numbered = find.kind == Type::map(Type::Pair, Type::Int, None);
    let is_first = program.finds().next().is_some_and(|first| first.name == find.name);
    match (program.usual_style(&find.kind, &reads), &*find.name) {
        (Style::Shading, "star" | "stars" | "starred") => Style::Stars,
        (Style::Shading, "lamp" | "lamps" | "bulbs") => Style::Lamps,
        (Style::Shading, "crates" | "boxes") => Style::Crates,
        _ if is_first && is_numbered && program.globals.contains(&Global::Sequence) => Style::Chain,
        (style, _) => style,
    }
}

/// In a grid of characters `#` is a wall. One in Sokoban's signs also has goals, crates and a player.
fn map(layer: Layer) -> Vec<Layer> {
    let marked = |signs: &str, wanted: bool| {
        let is_marked = |_: &Value, sign: &Value| signs.contains(&sign.to_string()) == wanted;
        kept(layer.value.as_ref().expect("a clue has a value"), is_marked)
    };
    let cells = |signs, wanted| marked(signs, wanted).as_map().keys.clone();
    let part = |(signs, style)| Layer {
        style,
        value: Some(Value::Set(cells(signs, true))),
        ..layer.clone()
    };
    let is_warehouse = cells("# -_.+*$@", false).is_empty()
        && cells("@+", true).len() == 1
        && !cells("$*", true).is_empty();
    match is_warehouse {
        true => WAREHOUSE.map(part).to_vec(),
        false => {
            vec![part(WAREHOUSE[0]), Layer { value: Some(marked("#", false)), ..layer.clone() }]
        }
    }
}

fn kept(map: &Value, is_kept: impl Fn(&Value, &Value) -> bool) -> Value {
    let entries = map.as_map().iter().filter(|(key, value)| is_kept(key, value));
    let (keys, values): (Vec<_>, Vec<_>) =
        entries.map(|(key, value)| (key.clone(), value.clone())).unzip();
    Value::map(keys.into(), values.into())
}

fn is_pearl(word: &str) -> bool {
    word.starts_with(['w', 'b', 'W', 'B']) && Colour::of(&Value::word(word)).is_some()
}

fn given_grid(term: &Term) -> Option<usize> {
    match term.kind {
        Type::Map { grid, .. } => grid,
        _ => None,
    }
}
