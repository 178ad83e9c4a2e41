//! A key as a grid, beside its puzzle's.

use itertools::Itertools;

use super::lines::Lines;
use super::reader::Reader;
use super::reading::Reading;
use crate::error::Error;
use crate::grid::{Grid, Square};
use crate::instance::{Entries, Instance, Key, Layout, Shape, Value};

/// Reads a key as one grid, in any form that a puzzle may have.
pub(crate) fn key_grid(
    key: &Key,
    entries: Entries,
    instance: &Instance,
) -> Result<Grid<Value>, Error> {
    let mut reading = Reading::new(Layout::of("key", Shape::Grid(entries)));
    reading.hole.clone_from(&key.hole);
    // A blank line parts only bands, since a key is one grid.
    let lines = Lines::of(unbracketed(&key.text).replace("\n\n", "\n//\n")).starting_at(key.line);
    let mut reader = Reader::new(lines, instance.params().to_vec());
    let mut next = || reader.next(&reading, &key.file, "key");
    match (next(), next()) {
        (Some(Err(unreadable)), _) => Err(unreadable.error),
        (Some(Ok(read)), None) => {
            let grid = read.board().expect("the layout has a grid");
            Ok(instance.board().map_or_else(|| grid.clone(), |board| unpadded(grid, board)))
        }
        _ => Err(Error::new("the key goes on after its grid").in_file(&key.file)),
    }
}

/// A printed answer has its clues in brackets. In a list of rows, a pair of brackets holds a whole row.
fn unbracketed(text: &str) -> String {
    let holds_a_clue = |rest: &str| {
        rest.split_once(']').is_some_and(|(inside, _)| inside.trim().parse::<u64>().is_ok())
    };
    match text.split('[').skip(1).all(holds_a_clue) {
        true => text.replace(['[', ']'], " "),
        false => text.to_owned(),
    }
}

/// Drops the blank edges that make a key larger than its puzzle, as a spreadsheet's padding does.
fn unpadded(key: &Grid<Value>, board: &Grid<Value>) -> Grid<Value> {
    let marked = || key.squares().iter().positions(|square| *square != Square::Blank);
    let kept = |marked: Vec<usize>, size: usize, wanted: usize| {
        let (first, last) = marked.into_iter().minmax().into_option().unwrap_or((0, 0));
        let end = (last + 1).max(wanted).min(size);
        first.min(end.saturating_sub(wanted))..end
    };
    let rows = kept(marked().map(|at| at / key.width()).collect(), key.height(), board.height());
    let columns = kept(marked().map(|at| at % key.width()).collect(), key.width(), board.width());
    let squares = key.rows().take(rows.end).skip(rows.start).flat_map(|row| &row[columns.clone()]);
    Grid::new(columns.len(), squares.cloned().collect())
}

/// Says how a key's shape differs from its puzzle's, unless it is only by a cell left empty.
pub(crate) fn misfit(key: &Grid<Value>, board: &Grid<Value>) -> Option<String> {
    let [own, wanted] = [key, board].map(|grid| format!("{}x{}", grid.height(), grid.width()));
    if own != wanted {
        return Some(format!("the grid is {own}, but the puzzle is {wanted}"));
    }
    let is_astray =
        |(cell, value): &(_, &Value)| **value != Value::Int(0) && board.get(*cell).is_hole();
    let (cell, value) = key.filled().find(is_astray)?;
    Some(format!("{cell} holds {value}, but it is a hole"))
}
