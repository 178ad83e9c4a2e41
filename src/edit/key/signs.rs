//! A key as one sign for each cell, before it is known what the signs mean.
//!
//! A key must have its puzzle's shape, so the rows can be cut without a guess, and a sign like `-` or `|`
//! stays what it is. Only what does not cut so goes to the reader of puzzles, with all its forms.

use itertools::Itertools;
use serde_json::Value as Json;

use super::drawing::{Drawing, is_box_drawing, is_heavy};
use super::{Fault, Reader};
use crate::grid::{Adjacency, Cell, Grid, Square};
use crate::input;
use crate::instance::Entries;

/// What a sign starts with if it is printed on shading.
pub(super) const SHADED: char = '▐';

/// A sign for every square of the board, holes too. Where nothing is typed it is empty.
pub(super) struct Signs(Grid<String>);

impl Signs {
    pub(super) fn at(&self, cell: Cell) -> &str {
        self.0.get(cell).value().map_or("", String::as_str)
    }

    pub(super) fn iter(&self) -> impl Iterator<Item = (Cell, &str)> + Clone {
        self.0.filled().map(|(cell, sign)| (cell, sign.as_str()))
    }
}

pub(super) fn is_blank(sign: &str) -> bool {
    matches!(sign, "" | "." | "·" | "…" | "-" | "–" | "—" | "_" | "?")
}

impl Reader<'_> {
    /// `entries` are what the reader of puzzles should try first.
    pub(super) fn signs(&self, entries: Entries) -> Result<Signs, Fault> {
        if let Some(signs) = self.plain_signs() {
            return Ok(signs);
        }
        let read = |entries| input::key_grid(self.key, entries, self.instance);
        let is_size = |grid: &Grid<_>| (grid.height(), grid.width()) == self.size();
        let grid =
            read(entries).or_else(|error| read(Entries::Word).ok().filter(is_size).ok_or(error))?;
        if !is_size(&grid) {
            let ((height, width), own) = (self.size(), (grid.height(), grid.width()));
            let cause =
                format!("the grid is {}x{}, but the puzzle is {height}x{width}", own.0, own.1);
            return Err(Fault::Differs(cause));
        }
        let sign = |square: &Square<_>| match square {
            Square::Hole => "#".to_owned(),
            other => other.value().map_or(String::new(), ToString::to_string),
        };
        Ok(self.gather(grid.squares().iter().map(sign).collect()))
    }

    /// The signs, if the key plainly has one for each cell.
    pub(super) fn plain_signs(&self) -> Option<Signs> {
        let texts = self.listed_rows().or_else(|| self.typed_rows()).or_else(|| self.boxes())?;
        Some(self.gather(texts))
    }

    fn gather(&self, texts: Vec<String>) -> Signs {
        let is_hole = |sign: &str| self.key.hole.as_deref() == Some(sign);
        let sign = |text: String| match tidy(&text) {
            sign if is_hole(&sign) => Square::Filled("#".to_owned()),
            sign => Square::Filled(sign),
        };
        Signs(Grid::new(self.board.width(), texts.into_iter().map(sign).collect()))
    }

    pub(super) fn listed_rows(&self) -> Option<Vec<String>> {
        let rows: Vec<Vec<Json>> = serde_json::from_str(&self.lines.join("\n")).ok()?;
        let fits = rows.len() == self.board.height()
            && rows.iter().all(|row| row.len() == self.board.width());
        let text = |entry: Json| match entry {
            Json::String(word) => Some(word),
            Json::Array(_) | Json::Object(_) => None,
            other => Some(other.to_string()),
        };
        rows.into_iter().flatten().map(text).collect::<Option<_>>().filter(|_| fits)
    }

    fn typed_rows(&self) -> Option<Vec<String>> {
        let (height, width) = self.size();
        let is_size = |line: &str| {
            let numbers = line.split([' ', 'x', ',']).map(|number| number.parse().ok());
            numbers.take(2).eq([Some(height), Some(width)])
        };
        let written = self
            .lines
            .iter()
            .copied()
            .filter(|line| !line.trim_matches(' ').is_empty())
            .collect_vec();
        let lines = match &written[..] {
            [first, rows @ ..] if rows.len() == height && is_size(first.trim()) => rows,
            rows => rows,
        };
        let is_hex = self.instance.adjacency() == Some(Adjacency::Hex);
        if lines.len() != height || lines.iter().any(|line| line.contains(is_box_drawing)) {
            return None;
        }
        let delimiter = [';', ',', '\t'].into_iter().find(|&sign| lines[0].contains(sign));
        let row = |(line, squares): (&&str, &[Square<_>])| {
            let mut fields = match delimiter {
                Some(delimiter) => line.split(delimiter).map(str::to_owned).collect(),
                None => words(line),
            };
            let cells = squares.iter().filter(|square| !square.is_hole()).count();
            let is_run = matches!(&fields[..], [run] if run.chars().count() == width && width > 1);
            if fields.len() == cells && !is_run {
                let mut fields = fields.into_iter();
                let field =
                    |square: &Square<_>| if square.is_hole() { None } else { fields.next() };
                return Some(squares.iter().map(field).map(Option::unwrap_or_default).collect());
            } else if delimiter.is_none()
                && fields.len() <= width / 2
                && fields.iter().map(|run| run.chars().count()).all_equal()
            {
                fields = fields.concat().chars().take(width + 1).map(String::from).collect();
            }
            (fields.len() == width && !is_hex).then_some(fields)
        };
        let rows: Option<Vec<Vec<_>>> = lines.iter().zip(self.board.rows()).map(row).collect();
        Some(rows?.concat())
    }

    /// The cells of a picture that has a frame, borders or corners.
    fn boxes(&self) -> Option<Vec<String>> {
        let (height, width) = self.size();
        let drawing = Drawing::new(&self.lines);
        if !self.lines.iter().any(|line| line.contains(is_box_drawing) || line.contains('·')) {
            return None;
        }
        let in_lattice = || {
            let drawing = drawing.with_every_edge(height).without_strokes();
            Some(drawing.lattice(Cell::new(0, 0), Cell::new(height as i64, width as i64))?.boxes())
        };
        // A plain frame keeps a little clear of its cells, and so is on no even lattice.
        let in_frame = || {
            let rows = drawing.cropped(false).lines().map(|line| words(&line)).collect_vec();
            (rows.len() == height && rows.iter().all(|row| row.len() == width))
                .then(|| rows.concat())
        };
        in_frame().or_else(in_lattice)
    }
}

/// The words of a line, where brackets may hold spaces, as in `[ 5]`.
fn words(line: &str) -> Vec<String> {
    let mut is_inside = false;
    let words = line.split(|sign: char| {
        is_inside = "[(▐".contains(sign) || is_inside && !"])▌".contains(sign);
        sign.is_whitespace() && !is_inside
    });
    words.filter(|word| !word.is_empty()).map(str::to_owned).collect()
}

/// The sign without the brackets, quotes, lines and repeats that only dress it.
fn tidy(text: &str) -> String {
    let is_dress =
        |sign: &char| sign.is_whitespace() || is_box_drawing(*sign) || "[]()\"▐▌".contains(*sign);
    let bare: String = text.chars().filter(|sign| !is_dress(sign)).collect();
    let is_repeated = bare.chars().all_equal()
        && !bare.starts_with(|sign: char| sign.is_alphanumeric() && !"xX".contains(sign));
    let sign = match &*bare {
        "None" | "null" | "NULL" | "nan" | "NaN" | "NA" => "",
        "true" | "True" | "TRUE" => "1",
        "false" | "False" | "FALSE" => "0",
        repeated if is_repeated => &repeated[..repeated.ceil_char_boundary(1)],
        other => other.strip_suffix(".0").unwrap_or(other),
    };
    match text.contains(SHADED) || text.contains(is_heavy) {
        true => format!("{SHADED}{sign}"),
        false => sign.to_owned(),
    }
}
