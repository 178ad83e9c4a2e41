//! A key as a picture in characters: strokes between points, or signs in cells that have lines around them.
//!
//! The puzzle says how many points there are. So the picture is read by finding the even lattice of that
//! many that spans it and has every stroke on one of its lines.

use std::ops::RangeInclusive;

use itertools::{Itertools, iproduct};
use unicode_width::UnicodeWidthChar;

use crate::grid::Cell;

/// The strokes that leave a character to the north, east, south and west: 0, 1, or 2 if double.
type Arms = [u8; 4];
const NORTH: usize = 0;
const EAST: usize = 1;
const SOUTH: usize = 2;
const WEST: usize = 3;

/// In the order of their arms, read as a binary number from 1.
const LIGHT: &str = "╵╶└╷│┌├╴┘─┴┐┤┬┼";
const HEAVY: &str = "╹╺┗╻┃┏┣╸┛━┻┓┫┳╋";
const DOUBLE: &str = "\0\0╚\0║╔╠\0╝═╩╗╣╦╬";
const ROUNDED: &str = "\0\0╰\0┊╭\0\0╯┈\0╮";

/// How far in from the edge of the ink an outer point may be, as it is in `(12)` or inside a frame.
const DEEPEST: usize = 3;

/// Which characters are strokes.
#[derive(Clone, Copy, PartialEq, Eq)]
enum Pen {
    Ascii,
    /// Beside box-drawing characters, `-` and `|` are clues.
    Light,
    /// Beside heavy lines, the light ones are the borders of rooms.
    Heavy,
    Lifted,
}

#[derive(Clone)]
pub(super) struct Drawing {
    rows: Vec<Vec<char>>,
    pen: Pen,
}

/// Where the points are in a drawing.
pub(super) struct Lattice<'a> {
    drawing: &'a Drawing,
    /// The point at the top left.
    first: Cell,
    ys: Vec<usize>,
    xs: Vec<usize>,
}

pub(super) fn is_box_drawing(sign: char) -> bool {
    ('\u{2500}'..='\u{2570}').contains(&sign) || ('\u{2574}'..='\u{257f}').contains(&sign)
}

pub(super) fn is_heavy(sign: char) -> bool {
    HEAVY.contains(sign) || "┿╂".contains(sign)
}

impl Pen {
    fn arms(self, sign: char) -> Arms {
        let among = |signs: &str, weight: u8| {
            let ways = signs.chars().position(|known| known == sign && sign != '\0')? + 1;
            Some([NORTH, EAST, SOUTH, WEST].map(|way| weight * (ways >> way & 1) as u8))
        };
        match (self, sign) {
            (Self::Lifted, _) => [0; 4],
            (Self::Ascii, '-' | '–' | '—') | (Self::Heavy, '┿') => [0, 1, 0, 1],
            (Self::Ascii, '|') | (Self::Heavy, '╂') => [1, 0, 1, 0],
            (Self::Ascii, '=') => [0, 2, 0, 2],
            (_, '"' | '‖') => [2, 0, 2, 0],
            (Self::Ascii, _) => [0; 4],
            (Self::Light, _) => {
                among(LIGHT, 1).or(among(ROUNDED, 1)).or(among(DOUBLE, 2)).unwrap_or_default()
            }
            (Self::Heavy, _) => among(HEAVY, 1).or(among(DOUBLE, 2)).unwrap_or_default(),
        }
    }
}

impl Drawing {
    pub(super) fn new(lines: &[&str]) -> Self {
        let columns = |sign: char| [sign, ' '].into_iter().take(sign.width().unwrap_or(1));
        let rows = lines.iter().map(|line| line.chars().flat_map(columns).collect()).collect();
        let signs = || lines.iter().flat_map(|line| line.chars());
        let pen = match signs().any(|sign| is_box_drawing(sign) && sign != '║') {
            true if signs().any(is_heavy) => Pen::Heavy,
            true => Pen::Light,
            false => Pen::Ascii,
        };
        let mut drawing = Self { rows, pen };
        if pen == Pen::Ascii {
            drawing.replace('║', '"');
        }
        drawing
    }

    pub(super) fn replace(&mut self, sign: char, with: char) {
        self.rows.iter_mut().flatten().filter(|own| **own == sign).for_each(|own| *own = with);
    }

    fn at(&self, y: usize, x: usize) -> char {
        self.rows.get(y).and_then(|row| row.get(x)).copied().unwrap_or(' ')
    }

    /// The row and the column of each character of some kind.
    fn places(&self, is_wanted: impl Fn(char) -> bool) -> Vec<(usize, usize)> {
        let all = self
            .rows
            .iter()
            .enumerate()
            .flat_map(|(y, row)| row.iter().enumerate().map(move |(x, &sign)| (y, x, sign)));
        all.filter(|&(.., sign)| is_wanted(sign)).map(|(y, x, _)| (y, x)).collect()
    }

    /// The rows and the columns that characters of some kind span.
    fn bounds(&self, is_wanted: impl Fn(char) -> bool) -> Option<[RangeInclusive<usize>; 2]> {
        let places = self.places(is_wanted);
        let (top, bottom) = places.iter().map(|place| place.0).minmax().into_option()?;
        let (left, right) = places.iter().map(|place| place.1).minmax().into_option()?;
        Some([top..=bottom, left..=right])
    }

    /// Without the clues and captions outside its frame, and perhaps without the frame.
    pub(super) fn cropped(&self, keeps_frame: bool) -> Self {
        let Some([ys, xs]) = self.bounds(is_box_drawing) else { return self.clone() };
        let inset = usize::from(!keeps_frame);
        let row = |row: &Vec<char>| {
            row.iter().take(xs.end() + 1 - inset).skip(xs.start() + inset).copied().collect()
        };
        let rows = self.rows[..ys.end() + 1 - inset].iter().skip(ys.start() + inset).map(row);
        Self { rows: rows.collect(), pen: self.pen }
    }

    /// A picture of `height` rows of cells leaves out the lines between rows where no border runs. This
    /// puts them back, and takes the lightest lines for the borders.
    pub(super) fn with_every_edge(&self, height: usize) -> Self {
        let mut drawing = self.cropped(true);
        if drawing.pen == Pen::Heavy && !drawing.places(|sign| LIGHT.contains(sign)).is_empty() {
            drawing.pen = Pen::Light;
        }
        if drawing.rows.len() < 2 * height + 1 {
            let pen = drawing.pen;
            let is_edge = |row: &Vec<char>| row.iter().any(|&sign| pen.arms(sign)[EAST] > 0);
            for row in std::mem::take(&mut drawing.rows) {
                if !is_edge(&row) && drawing.rows.len().is_multiple_of(2) {
                    drawing.rows.push(Vec::new());
                }
                drawing.rows.push(row);
            }
        }
        drawing
    }

    /// For reading the cells, through which lines may run that are no borders.
    pub(super) fn without_strokes(self) -> Self {
        Self { pen: Pen::Lifted, ..self }
    }

    pub(super) fn lines(&self) -> impl Iterator<Item = String> {
        self.rows.iter().map(String::from_iter)
    }

    /// The lattice whose corners are the points `first` and `last`, if one fits.
    pub(super) fn lattice(&self, first: Cell, last: Cell) -> Option<Lattice<'_>> {
        let [ys, xs] = self.bounds(|sign| !sign.is_whitespace())?;
        let strokes = |a: usize, b: usize| {
            self.places(|sign| self.pen.arms(sign)[a] + self.pen.arms(sign)[b] > 0)
        };
        let level = strokes(EAST, WEST).into_iter().map(|place| place.0).collect_vec();
        let upright = strokes(NORTH, SOUTH).into_iter().map(|place| place.1).collect_vec();
        let steps = |from: i64, to: i64| usize::try_from(to.checked_sub(from)?).ok();
        let ys =
            spaced(ys, steps(first.row, last.row)?, &level, usize::from(self.pen == Pen::Heavy))?;
        let xs = spaced(xs, steps(first.column, last.column)?, &upright, DEEPEST)?;
        Some(Lattice { drawing: self, first, ys, xs })
    }
}

/// The ends of `steps` equal steps across the `ink`, among which are all the places of `strokes`.
fn spaced(
    ink: RangeInclusive<usize>,
    steps: usize,
    strokes: &[usize],
    deepest: usize,
) -> Option<Vec<usize>> {
    let insets = iproduct!(0..=deepest, 0..=deepest);
    insets.sorted_by_key(|&(a, b)| (a + b, a.abs_diff(b))).find_map(|(before, after)| {
        let (start, end) = (ink.start() + before, ink.end().checked_sub(after)?);
        let pitch = (end.checked_sub(start)? / steps.max(1)).max(1);
        let is_on_line =
            |at: &usize| (start..=end).contains(at) && (at - start).is_multiple_of(pitch);
        let fits = start + steps * pitch == end && strokes.iter().all(is_on_line);
        fits.then(|| (start..=end).step_by(pitch).collect())
    })
}

impl Lattice<'_> {
    fn place(&self, point: Cell) -> Option<(usize, usize)> {
        let index = |at: i64, first: i64| usize::try_from(at.checked_sub(first)?).ok();
        let y = self.ys.get(index(point.row, self.first.row)?)?;
        Some((*y, *self.xs.get(index(point.column, self.first.column)?)?))
    }

    /// Each pair of neighbouring points that is joined, the upper or left one first, and by how many strokes.
    pub(super) fn strokes(&self) -> impl Iterator<Item = ((Cell, Cell), u8)> {
        let points = iproduct!(0..self.ys.len() as i64, 0..self.xs.len() as i64);
        let points = points
            .map(|(down, across)| Cell::new(self.first.row + down, self.first.column + across));
        let steps = [Cell::EAST, Cell::SOUTH, Cell::new(1, 1), Cell::new(1, -1)];
        iproduct!(points, steps).filter_map(|(from, step)| {
            let to = from.plus(step)?;
            let weight = self.weight(self.place(from)?, self.place(to)?);
            (weight > 0).then_some(((from, to), weight))
        })
    }

    fn weight(&self, (y, x): (usize, usize), (to_y, to_x): (usize, usize)) -> u8 {
        let drawing = self.drawing;
        let arm = |y, x, way: usize| drawing.pen.arms(drawing.at(y, x))[way];
        if y == to_y {
            (x..to_x).map(|x| arm(y, x, EAST).max(arm(y, x + 1, WEST))).max().unwrap_or(0)
        } else if x == to_x {
            (y..to_y).map(|y| arm(y, x, SOUTH).max(arm(y + 1, x, NORTH))).max().unwrap_or(0)
        } else {
            let signs = if x < to_x { "\\╲╳" } else { "/╱╳" };
            let mut between = iproduct!(y + 1..to_y, x.min(to_x) + 1..x.max(to_x));
            between.any(|(y, x)| signs.contains(drawing.at(y, x))).into()
        }
    }

    /// What is written in each box of the lattice, in reading order.
    pub(super) fn boxes(&self) -> Vec<String> {
        let boxes = iproduct!(self.ys.windows(2), self.xs.windows(2));
        let text = |(ys, xs): (&[usize], &[usize])| {
            iproduct!(ys[0] + 1..ys[1], xs[0] + 1..xs[1])
                .map(|(y, x)| self.drawing.at(y, x))
                .collect()
        };
        boxes.map(text).collect()
    }
}
