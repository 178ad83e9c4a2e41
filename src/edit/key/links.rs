//! Answers between the cells: lines, fences, bridges and diagonals, and partitions.
//!
//! Every form is first turned into strokes from a point to its neighbour. A link is there if it has a
//! stroke all along it, and a stroke that lies on no link is a fault.

use std::collections::BTreeMap;

use itertools::{Itertools, iproduct};

use super::drawing::Drawing;
use super::signs::{Signs, is_blank};
use super::{Fault, Reader};
use crate::edit::clues::COMPASS;
use crate::grid::Cell;
use crate::instance::{Entries, Value};

/// How many strokes join two neighbouring points, the upper or left one first.
type Strokes = BTreeMap<(Cell, Cell), u8>;

pub(super) fn ends(link: &Value) -> (Cell, Cell) {
    (link.part(0).cell(), link.part(1).cell())
}

fn ordered(a: Cell, b: Cell) -> (Cell, Cell) {
    (a.min(b), a.max(b))
}

/// The steps from one end to the other. There are none unless it runs along a row, column or diagonal.
pub(super) fn steps((from, to): (Cell, Cell)) -> impl Iterator<Item = (Cell, Cell)> + Clone {
    let (down, across) = (to.row.saturating_sub(from.row), to.column.saturating_sub(from.column));
    let is_straight = down == 0 || across == 0 || down.unsigned_abs() == across.unsigned_abs();
    let step = Cell::new(down.signum(), across.signum());
    let points = std::iter::successors(is_straight.then_some(from), move |&at| {
        at.plus(step).filter(|_| at != to)
    });
    points.tuple_windows()
}

/// The two corners of the side that neighbouring cells share.
fn border((a, b): (Cell, Cell)) -> (Cell, Cell) {
    (b, Cell::new(a.row + 1, a.column + 1))
}

impl Reader<'_> {
    /// How many strokes run along each of `links`, which may have up to `most`.
    pub(super) fn along(&self, links: &[Value], most: i64) -> Result<Vec<i64>, Fault> {
        // Without its blank lines, a drawing might pass for a grid.
        let signs = self
            .plain_signs()
            .filter(|_| !self.lines.iter().any(|line| line.trim_matches(' ').is_empty()));
        let readings = match links[0].part(0) {
            Value::Corner(_) => self.between_corners(signs.as_ref())?,
            _ => self.between_cells(links, signs.as_ref(), most),
        };
        let mut attempts = readings.into_iter().map(|strokes| weights(links, &strokes));
        let first = attempts.next().ok_or_else(|| self.no_drawing())?;
        first.or_else(|fault| attempts.find_map(Result::ok).ok_or(fault))
    }

    fn no_drawing(&self) -> Fault {
        let error =
            self.unreadable("", "this key is no drawing or grid of its puzzle's size".to_owned());
        error.help("space the points evenly and write each one, as `+` or `.`, with `-` and `|` between them").into()
    }

    fn last_cell(&self) -> Cell {
        Cell::new(self.board.height() as i64, self.board.width() as i64)
    }

    /// The strokes of a drawing whose points are the corners of the cells.
    fn drawn_borders(&self) -> Option<Strokes> {
        let (drawing, last) = (Drawing::new(&self.lines), self.last_cell().plus(Cell::new(1, 1))?);
        let read =
            |drawing: &Drawing| Some(drawing.lattice(Cell::new(1, 1), last)?.strokes().collect());
        read(&drawing).or_else(|| read(&drawing.with_every_edge(self.board.height())))
    }

    fn between_corners(&self, signs: Option<&Signs>) -> Result<Vec<Strokes>, Fault> {
        let slant = |(cell, sign): (Cell, &str)| match sign {
            "\\" | "╲" => Some(((cell, Cell::new(cell.row + 1, cell.column + 1)), 1)),
            "/" | "╱" => Some(((cell.plus(Cell::EAST)?, cell.plus(Cell::SOUTH)?), 1)),
            _ => None,
        };
        let slants: Strokes =
            signs.iter().flat_map(|signs| signs.iter().filter_map(slant)).collect();
        if !slants.is_empty() {
            return Ok(vec![slants]);
        }
        // A grid of the cells inside has too few lines to be a drawing.
        let is_tall = self.lines.len() > self.board.height() + 1;
        if let Some(drawn) = self.drawn_borders().filter(|_| is_tall || signs.is_none()) {
            return Ok(vec![drawn]);
        }
        let cells = self.board.cells().map(|(cell, _)| Value::Pair(cell)).collect_vec();
        let inside = match self.chosen(&cells) {
            Err(_) if signs.is_none() => return Ok(Vec::new()),
            inside => inside?,
        };
        let is_outside = |cell| inside.members().binary_search(&Value::Pair(cell)).is_err();
        let sides = iproduct!(inside.members().iter().map(Value::cell), COMPASS).filter_map(
            |(cell, (_, way))| {
                cell.plus(way)
                    .filter(|&next| is_outside(next))
                    .map(|next| (border(ordered(cell, next)), 1))
            },
        );
        Ok(vec![sides.collect()])
    }

    fn between_cells(&self, links: &[Value], signs: Option<&Signs>, most: i64) -> Vec<Strokes> {
        let has_strokes = |sign: &str| {
            sign.contains(['|', '=', '/', '\\', '+']) || sign.len() > 1 && sign.contains('-')
        };
        let is_boxed = self.lines.iter().any(|line| line.contains(super::drawing::is_box_drawing));
        let is_grid = |signs: &&Signs| {
            most == 1 && !is_boxed && !signs.iter().any(|(_, sign)| has_strokes(sign))
        };
        if let Some(signs) = signs.filter(is_grid) {
            return vec![self.directions(signs).unwrap_or_else(|| self.equal_labels(links, signs))];
        }
        let mut drawing = Drawing::new(&self.lines);
        if most > 1 {
            drawing.replace('H', '"');
        }
        if self.has_margins() {
            drawing = drawing.cropped(false);
        }
        // A drawing may leave out the outer rows and columns that no link reaches.
        let points = || links.iter().map(ends).flat_map(|(a, b)| [a, b]);
        let span = |part: fn(Cell) -> i64| {
            [
                (1, part(self.last_cell())),
                points().map(part).minmax().into_option().unwrap_or((1, 1)),
            ]
        };
        let spans = iproduct!(span(|cell| cell.row), span(|cell| cell.column)).unique();
        let lattices = spans.filter_map(|((top, bottom), (left, right))| {
            drawing.lattice(Cell::new(top, left), Cell::new(bottom, right))
        });
        let lines = lattices.map(|lattice| lattice.strokes().collect());
        // Dominoes are drawn by their outlines.
        lines.chain(self.drawn_borders().map(|borders| self.unparted(&borders))).collect()
    }

    /// Each cell names the ways that its line leaves, like `se`.
    fn directions(&self, signs: &Signs) -> Option<Strokes> {
        let is_ways =
            |sign: &str| !sign.is_empty() && sign.chars().all(|way| "neswNESW".contains(way));
        let lined = || signs.iter().filter(|(_, sign)| is_ways(sign));
        let arms = lined().flat_map(|(cell, sign)| {
            let ways =
                COMPASS.into_iter().filter(move |(name, _)| sign.to_lowercase().contains(*name));
            ways.filter_map(move |(_, way)| Some(ordered(cell, cell.plus(way)?)))
        });
        // A stroke is there only if the cells at both ends say so.
        let strokes = arms.duplicates().map(|step| (step, 1));
        lined().any(|(_, sign)| sign.len() > 1).then(|| strokes.collect())
    }

    /// Neighbours with one label are joined. Where a line runs beside itself the labels cannot say how,
    /// so the solution stands if it parts the cells as they do.
    fn equal_labels(&self, links: &[Value], signs: &Signs) -> Strokes {
        let is_label = |sign: &str| !is_blank(sign) && sign != "#";
        let is_joined =
            |&(a, b): &(Cell, Cell)| is_label(signs.at(a)) && signs.at(a) == signs.at(b);
        let joined: Strokes = links
            .iter()
            .map(ends)
            .filter(is_joined)
            .flat_map(steps)
            .map(|step| (step, 1))
            .collect();
        let Some(Value::Set(known)) = self.known else { return joined };
        let known: Strokes = known.iter().map(ends).flat_map(steps).map(|step| (step, 1)).collect();
        let cells = self.board.cells().map(|(cell, _)| Value::Pair(cell)).collect_vec();
        let labelled = parts(&cells, &joined);
        let are_several = labelled.iter().filter(|part| part.members().len() > 1).count() > 1;
        if are_several && labelled == parts(&cells, &known) { known } else { joined }
    }

    fn neighbours(&self) -> impl Iterator<Item = (Cell, Cell)> {
        let pairs = iproduct!(self.board.cells().map(|(cell, _)| cell), [Cell::EAST, Cell::SOUTH]);
        pairs.filter_map(|(cell, way)| {
            Some((cell, cell.plus(way).filter(|&next| !self.board.get(next).is_hole())?))
        })
    }

    /// The neighbours that have no border between them.
    fn unparted(&self, borders: &Strokes) -> Strokes {
        self.neighbours()
            .filter(|&pair| !borders.contains_key(&border(pair)))
            .map(|pair| (pair, 1))
            .collect()
    }

    /// A grid of labels, or a drawing of the borders.
    pub(super) fn partition(&self, cells: &[Value]) -> Result<Value, Fault> {
        let is_drawn =
            |line: &&str| line.contains(super::drawing::is_box_drawing) || line.contains("+-");
        if self.lines.len() > self.board.height() + 1 && self.lines.iter().any(is_drawn) {
            let borders = self.drawn_borders().ok_or_else(|| self.no_drawing())?;
            let parts = parts(cells, &self.unparted(&borders));
            let within = |part: &Value| part.members().iter().map(|cell| cell.cell()).collect_vec();
            let owners: BTreeMap<_, _> = parts
                .iter()
                .enumerate()
                .flat_map(|(at, part)| within(part).into_iter().map(move |cell| (cell, at)))
                .collect();
            let is_loose = |&(a, b): &(Cell, Cell)| {
                borders.contains_key(&border((a, b)))
                    && owners.contains_key(&a)
                    && owners.get(&a) == owners.get(&b)
            };
            return match self.neighbours().find(is_loose) {
                Some((a, b)) => Err(Fault::Differs(format!(
                    "the border between {a} and {b} lies within one part"
                ))),
                None => Ok(Value::List(parts.into())),
            };
        }
        let signs = self.signs(Entries::Word)?;
        if let Some(cell) = cells.iter().find(|cell| is_blank(signs.at(cell.cell()))) {
            return Err(Fault::Differs(format!("{cell} has no label")));
        }
        let joined = self.neighbours().filter(|&(a, b)| signs.at(a) == signs.at(b));
        Ok(Value::List(parts(cells, &joined.map(|pair| (pair, 1)).collect()).into()))
    }
}

fn weights(links: &[Value], strokes: &Strokes) -> Result<Vec<i64>, Fault> {
    let mut stray = strokes.clone();
    let weight = |link: &Value| {
        let along = steps(ends(link));
        let weight =
            along.clone().map(|step| strokes.get(&step).copied().unwrap_or(0)).min().unwrap_or(0);
        along
            .filter(|step| strokes.get(step) == Some(&weight))
            .for_each(|step| _ = stray.remove(&step));
        weight.into()
    };
    let weights = links.iter().map(weight).collect();
    match stray.into_keys().next() {
        Some((a, b)) => {
            Err(Fault::Differs(format!("the line from {a} to {b} cannot be part of the answer")))
        }
        None => Ok(weights),
    }
}

/// The pieces that the strokes join `cells` into, in order. The cells are ascending.
fn parts(cells: &[Value], strokes: &Strokes) -> Vec<Value> {
    let mut is_seen = vec![false; cells.len()];
    let mut visit = |cell: Cell| {
        let at = cells.binary_search(&Value::Pair(cell));
        at.is_ok_and(|at| !std::mem::replace(&mut is_seen[at], true))
    };
    let part = |start: &Value| {
        let (mut part, mut done) = (visit(start.cell()).then(|| vec![start.cell()])?, 0);
        while let Some(&cell) = part.get(done) {
            let beside = COMPASS.iter().filter_map(|(_, way)| cell.plus(*way));
            part.extend(
                beside.filter(|&next| strokes.contains_key(&ordered(cell, next)) && visit(next)),
            );
            done += 1;
        }
        Some(Value::set(part.into_iter().map(Value::Pair)))
    };
    cells.iter().filter_map(part).collect()
}
