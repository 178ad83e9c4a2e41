//! The styles that join places: lines, borders, chains, thermometers, arrows and ships.

use itertools::Itertools;

use super::paint::Painter;
use super::{Board, Cells, Entry, Place, Ruling, Sign, Slot, Stroke, direction};
use crate::grid::{Adjacency, Cell};
use crate::instance::Value;

/// More parallel lines than this would merge.
const MOST_LINES: i64 = 4;

/// A fleet is set in rows of at least this many cells.
const FLEET_WIDTH: usize = 10;
const LARGEST_FLEET: i64 = 1000;

/// Whether the value is a list of cells, or holds such lists.
pub(super) fn are_walks(value: &Value) -> bool {
    match value {
        Value::List(_) => true,
        Value::Set(members) => matches!(members.first(), Some(Value::List(_))),
        Value::Map(map) => matches!(map.values.first(), Some(Value::List(_))),
        _ => false,
    }
}

/// Whether the value is a collection with nothing in it but links between corners.
pub(super) fn are_borders(value: &Value) -> bool {
    let is_border = |link: &Value| {
        matches!(link, Value::Link(_)) && !matches!(link.members()[0], Value::Pair(_))
    };
    matches!(value, Value::Set(links) | Value::List(links) if links.iter().all(is_border))
}

impl Painter<'_> {
    fn places(&self, values: &[Value]) -> Option<Vec<Place>> {
        values.iter().map(|value| self.board.place(value)).collect()
    }

    /// The walks of a value that [`are_walks`], but for the empty ones.
    fn walks(&self, value: &Value) -> Option<Vec<Vec<Place>>> {
        let walks = match value {
            Value::Map(map) => &map.values,
            _ if matches!(value.members(), [Value::Pair(_), ..]) => std::slice::from_ref(value),
            _ => value.members(),
        };
        let walks = walks.iter().map(Value::members).filter(|cells| !cells.is_empty());
        walks.map(|cells| self.places(cells)).collect()
    }

    /// Takes links, a map from links to how many lines each has, or walks.
    pub(super) fn lines(&mut self, value: &Value, is_clue: bool) -> Option<()> {
        let count = |count: &Value| match *count {
            Value::Int(count) => Some(count),
            Value::Truth(truth) => Some(truth.into()),
            _ => None,
        };
        let links: Vec<(&Value, i64)> = match value {
            Value::Map(map) if !are_walks(value) => {
                map.iter().map(|(link, own)| Some((link, count(own)?))).collect::<Option<_>>()?
            }
            Value::Set(links) | Value::List(links) if matches!(links[..], [Value::Link(_), ..]) => {
                links.iter().map(|link| (link, 1)).collect()
            }
            _ => {
                let walks = self.walks(value)?;
                self.board.strokes.extend(walks.into_iter().map(|walk| (Stroke::Path, walk)));
                return Some(());
            }
        };
        let ends = links.iter().map(|(link, _)| self.places(link.members()));
        for (ends, (_, count)) in ends.collect::<Option<Vec<_>>>()?.into_iter().zip(links) {
            // Two lines are counted at a glance.
            if !(0..=2).contains(&count) {
                let entry = Entry { value: Value::Int(count), is_clue };
                self.write(ends[0].halfway(ends[1]), Slot::Middle, entry);
            }
            if count != 0 {
                self.board.strokes.push((Stroke::Lines(count.clamp(1, MOST_LINES) as u8), ends));
            }
        }
        Some(())
    }

    /// Takes a value that [`are_borders`].
    pub(super) fn borders(&mut self, value: &Value) -> Option<()> {
        let ends = value.members().iter().map(|link| self.places(link.members()));
        let ends = ends.collect::<Option<Vec<_>>>()?;
        self.board.strokes.extend(ends.into_iter().map(|ends| (Stroke::Border, ends)));
        Some(())
    }

    /// Circles the first and the last number, and joins an answer's cells if it counts 1, 2, 3, ….
    pub(super) fn chain(&mut self, numbers: &Value, is_clue: bool) {
        let numbers = numbers.as_map();
        let last = if is_clue { self.board.shape.cells().count() } else { numbers.keys.len() };
        let mut order = vec![None; last];
        for (cell, number) in numbers.iter() {
            let (place, Value::Int(number)) = (Place::from(cell.cell()), number) else { continue };
            if [1, last as i64].contains(number) {
                self.board.signs.insert((place, Sign::End));
            }
            if (1..=last as i64).contains(number) {
                order[*number as usize - 1] = Some(place);
            }
        }
        let order = order.into_iter().collect::<Option<_>>().filter(|_| !is_clue);
        self.board.strokes.extend(order.map(|order| (Stroke::Chain, order)));
    }

    /// Takes walks from the bulbs, or a map that gives each cell the way in which the thermometer
    /// enters it. A cell with any other value is a bulb.
    pub(super) fn thermometers(&mut self, value: &Value) -> Option<()> {
        let (tubes, bulbs) = match value {
            Value::Map(map) if !are_walks(value) => {
                let tube = |(cell, way): (&Value, &Value)| {
                    let back = direction(way).and_then(|way| cell.cell().plus(way.times(-1)?));
                    self.places(
                        &back.map(Value::Pair).into_iter().chain([cell.clone()]).collect_vec(),
                    )
                };
                let tubes: Vec<_> = map.iter().map(tube).collect::<Option<_>>()?;
                let bulbs = tubes.iter().filter(|tube| tube.len() == 1).map(|tube| tube[0]);
                let bulbs = bulbs.collect_vec();
                (tubes, bulbs)
            }
            _ => {
                let tubes = self.walks(value)?;
                let bulbs = tubes.iter().map(|tube| tube[0]).collect();
                (tubes, bulbs)
            }
        };
        self.board.signs.extend(bulbs.into_iter().map(|bulb| (bulb, Sign::Bulb)));
        self.board.strokes.extend(tubes.into_iter().map(|tube| (Stroke::Tube, tube)));
        Some(())
    }

    /// Each walk leaves a circle.
    pub(super) fn arrows(&mut self, value: &Value) -> Option<()> {
        for walk in self.walks(value)? {
            self.board.signs.insert((walk[0], Sign::Ring));
            self.board.strokes.push((Stroke::Arrow, walk));
        }
        Some(())
    }

    pub(super) fn ships(&mut self, cells: &Value) -> Option<()> {
        let cells = self.places(cells.members())?.into_iter().filter_map(Place::cell).collect();
        launch(&mut self.board, &cells);
        Some(())
    }
}

/// Gives each cell the part of a ship that its neighbours make it.
fn launch(board: &mut Board, cells: &Cells) {
    for &cell in cells {
        let is_ship = |&&step: &&Cell| cell.plus(step).is_some_and(|next| cells.contains(&next));
        let sign = match Adjacency::Rook.steps().iter().filter(is_ship).at_most_one() {
            Ok(None) => Sign::Boat,
            Ok(Some(step)) => Sign::Bow(Cell::new(-step.row, -step.column)),
            Err(_) => Sign::Hull,
        };
        board.signs.insert((cell.into(), sign));
    }
}

/// Ships of these lengths, on a board of their own.
pub(super) fn fleet(lengths: &[Value]) -> Option<Board> {
    let length = |length: &Value| match *length {
        Value::Int(length @ 1..=LARGEST_FLEET) => Some(length),
        _ => None,
    };
    let lengths: Vec<_> = lengths.iter().map(length).collect::<Option<_>>()?;
    if lengths.iter().sum::<i64>() > LARGEST_FLEET {
        return None;
    }
    let room = lengths.iter().copied().max()?.max(FLEET_WIDTH as i64);
    let (mut next, mut ships) = (Cell::new(1, 1), Vec::new());
    for length in lengths {
        if next.column + length - 1 > room {
            next = Cell::new(next.row + 1, 1);
        }
        ships.push((0..length).map(|at| Cell::new(next.row, next.column + at)).collect::<Cells>());
        next.column += length + 1;
    }
    let width = ships.iter().flatten().map(|cell| cell.column).max()?;
    let mut board = Board::new(next.row as usize, width as usize, |_| true);
    board.ruling = Ruling::None;
    ships.iter().for_each(|ship| launch(&mut board, ship));
    Some(board)
}
