//! A puzzle's clues, one at a time: where they can stand, what they can say, and the puzzle with one changed.

use itertools::Itertools;

use crate::grid::{Cell, Grid, Square};
use crate::instance::{Entries, Given, Input, Instance, Layout, SIDES, Scope, Shape, Value};
use crate::language::Part;
use crate::record::Clue;

/// No more numbers than this are tried at one site.
const MOST_NUMBERS: usize = 500;

pub(super) const COMPASS: [(char, Cell); 4] =
    [('n', Cell::NORTH), ('e', Cell::EAST), ('s', Cell::SOUTH), ('w', Cell::WEST)];

/// A place where a clue can stand.
#[derive(Clone, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub(super) struct Site {
    /// Its `given`. Of a clue in parts, the first.
    pub(super) given: usize,
    pub(super) at: Value,
}

/// What stands at a site, for each of its parts.
pub(super) type Entry = Vec<Square<Value>>;

/// An instance that is being changed.
#[derive(Clone)]
pub(super) struct Draft<'a> {
    pub(super) layout: &'a Layout,
    /// Its text is not kept up.
    pub(super) instance: Instance,
}

impl<'a> Draft<'a> {
    pub(super) fn new(layout: &'a Layout, instance: &Instance) -> Self {
        Self { layout, instance: instance.without_text() }
    }

    /// The `given`s that are typed together with this one.
    pub(super) fn parts(&self, given: usize) -> std::ops::Range<usize> {
        let input = &self.layout.givens[given];
        let first = given - input.part;
        first..first + input.shape.entries().map_or(1, |entries| entries.parts().len())
    }

    /// Every site of a `given`, with a clue or not, but for holes.
    pub(super) fn sites(&self, given: usize) -> Vec<Site> {
        let own = self.instance.givens()[given].board().or(self.instance.board());
        let keys = own.map_or(Vec::new(), |board| keys(&self.layout.givens[given].shape, board));
        keys.into_iter().map(|at| Site { given: self.parts(given).start, at }).collect()
    }

    pub(super) fn entry(&self, site: &Site) -> Entry {
        let square = |given: &Given| match given {
            Given::Grid(grid) => grid.get(site.at.cell()).clone(),
            Given::Clues { map, .. } => {
                map.as_map().get(&site.at).cloned().map_or(Square::Blank, Square::Filled)
            }
            Given::Value(_) => Square::Hole,
        };
        self.instance.givens()[self.parts(site.given)].iter().map(square).collect()
    }

    pub(super) fn has_clue(&self, site: &Site) -> bool {
        self.entry(site).iter().any(|part| part.value().is_some())
    }

    pub(super) fn put(&mut self, site: &Site, entry: &[Square<Value>]) {
        self.parts(site.given)
            .zip(entry)
            .for_each(|(given, part)| self.set(given, &site.at, part.clone()));
    }

    pub(super) fn with(&self, site: &Site, entry: &[Square<Value>]) -> Self {
        let mut changed = self.clone();
        changed.put(site, entry);
        changed
    }

    /// Changes one part of one clue. Outside the `given`'s places it changes nothing.
    pub(super) fn set(&mut self, given: usize, at: &Value, square: Square<Value>) {
        match &mut self.instance.givens_mut()[given] {
            Given::Grid(grid) => grid.set(at.cell(), square),
            Given::Clues { map, .. } => {
                let others = map.as_map().iter().filter(|(key, _)| *key != at);
                let entries = others.merge(square.value().map(|value| (at, value)));
                let (keys, values): (Vec<_>, Vec<_>) =
                    entries.map(|(key, value)| (key.clone(), value.clone())).unzip();
                *map = Value::map(keys.into(), values.into());
            }
            Given::Value(_) => {}
        }
    }

    /// False if what a `generate` has worked out has a number outside the range of its `given`.
    pub(super) fn admits(&self, Part { given, value, .. }: &Part) -> bool {
        let range = match self.layout.givens[*given].entries().map(Entries::innermost) {
            Some(Entries::Range(range)) => range.within(self.scope()),
            Some(Entries::Digit) => Some(0..=9),
            _ => None,
        };
        let members = if let Value::List(all) = value { all } else { std::slice::from_ref(value) };
        range.is_none_or(|range| {
            members.iter().all(|it| !matches!(it, Value::Int(number) if !range.contains(number)))
        })
    }

    fn scope(&self) -> Scope<'_> {
        let instance = &self.instance;
        Scope { board: instance.board(), givens: instance.givens(), params: instance.params() }
    }

    /// Puts in what a `generate` has worked out.
    pub(super) fn write(&mut self, Part { given, key, value }: Part) {
        match key {
            Some(key) => self.set(given, &key, Square::Filled(value)),
            None => self.instance.givens_mut()[given] = Given::Value(value),
        }
    }

    /// The clue at a site, with its parts run together as they are typed.
    pub(super) fn clue(&self, site: &Site) -> Clue {
        let entry = self.entry(site);
        let parts = entry.iter().filter_map(Square::value);
        let spelt =
            |part: &Value| match COMPASS.iter().find(|(_, step)| *part == Value::Pair(*step)) {
                Some((letter, _)) => letter.to_string(),
                None => part.to_string(),
            };
        let value = parts
            .clone()
            .exactly_one()
            .map_or_else(|_| Value::word(&parts.map(spelt).join("")), Value::clone);
        let is_clued = |input: &&Input| input.part == 0 && holds_clues(input);
        let is_one_of_several = self.layout.givens.iter().filter(is_clued).count() > 1;
        let of = is_one_of_several.then(|| self.layout.givens[site.given].name.as_str().into());
        Clue { at: site.at.clone(), value, of }
    }

    pub(super) fn blank(&self, site: &Site) -> Entry {
        vec![Square::Blank; self.parts(site.given).len()]
    }

    /// Every clue that the model declares for a `given`, those with the most parts first. `None` if
    /// there is no end to them.
    pub(super) fn entries(&self, given: usize) -> Option<Vec<Entry>> {
        let choices = |given| {
            let values = self.values(given)?.into_iter().map(Square::Filled);
            Some(values.chain([Square::Blank]).collect_vec())
        };
        let parts: Vec<_> = self.parts(given).map(choices).collect::<Option<_>>()?;
        let mut entries = parts.into_iter().multi_cartesian_product().collect_vec();
        entries.pop();
        entries.sort_by_key(|entry| entry.iter().filter(|part| part.value().is_none()).count());
        Some(entries)
    }

    /// What one `given` declares that it may hold.
    pub(super) fn values(&self, given: usize) -> Option<Vec<Value>> {
        let numbers = match self.layout.givens[given].entries()? {
            Entries::Range(range) => range.within(self.scope())?,
            Entries::Digit => 0..=9,
            Entries::OneOf(words) => {
                return Some(words.iter().map(|word| Value::word(word)).collect());
            }
            Entries::Arrow => return Some(COMPASS.map(|(_, step)| Value::Pair(step)).into()),
            _ => return None,
        };
        let numbers = numbers.take(MOST_NUMBERS + 1).map(Value::Int).collect_vec();
        (numbers.len() <= MOST_NUMBERS).then_some(numbers)
    }
}

/// Whether it has clues at places on the board. Labels are no clues.
pub(super) fn holds_clues(input: &Input) -> bool {
    input.shape.has_board() && !matches!(input.entries(), Some(Entries::Word | Entries::Char))
}

/// The keys that a `given` of this shape can have.
fn keys(shape: &Shape, board: &Grid<Value>) -> Vec<Value> {
    let (height, width) = (board.height(), board.width());
    let cells = board.cells().map(|(cell, _)| cell);
    // Each block of this size that has no hole.
    let blocks = |(tall, wide)| {
        cells.clone().filter_map(move |corner| {
            let shift = Cell::new(corner.row - 1, corner.column - 1);
            let cell =
                |at: Cell| at.plus(shift).filter(|&it| !board.get(it).is_hole()).map(Value::Pair);
            Cell::rectangle(tall, wide).map(cell).collect::<Option<Vec<_>>>()
        })
    };
    match shape {
        Shape::Margin(_) => {
            SIDES.iter().flat_map(|side| side.squares(height, width)).map(Value::Pair).collect()
        }
        Shape::Corners(_) => Cell::rectangle(height + 1, width + 1).map(Value::Corner).collect(),
        Shape::Links(_) => {
            let link = |ends: Vec<Value>| Value::link(ends[0].clone(), ends[1].clone());
            [(1, 2), (2, 1)].into_iter().flat_map(blocks).map(link).collect()
        }
        Shape::Points(_) => {
            [(1, 1), (1, 2), (2, 1), (2, 2)].into_iter().flat_map(blocks).map(Value::set).collect()
        }
        _ if shape.is_grid() => cells.map(Value::Pair).collect(),
        _ => Vec::new(),
    }
}

/// Where a cell, a corner, a link or a set of cells is on paper, in half cells.
pub(super) fn position(place: &Value) -> Option<Cell> {
    match place {
        Value::Pair(cell) => cell.times(2),
        Value::Corner(cell) => cell.times(2)?.plus(Cell::new(-1, -1)),
        Value::Link(_) | Value::Set(_) | Value::List(_) => {
            let [first, last] = [place.members().first()?, place.members().last()?].map(position);
            let twice = first?.plus(last?)?;
            Some(Cell::new(twice.row / 2, twice.column / 2))
        }
        _ => None,
    }
}
