//! The [`data`](super::data) of clues that are in no cell. Each key must be a place of the board.

use itertools::Itertools;
use serde_json::Value as Json;

use super::data::{Field, cell};
use super::lines::limits::{MOST_SQUARES, too_large};
use super::typed::clues::{blank_board, cells_at, map_of};
use crate::error::Error;
use crate::grid::{Cell, Grid};
use crate::instance::{Given, SIDES, Shape, Value};
use crate::words::counted;

/// A height and a width, and the blank grid that has them if no other does.
type Board = ((usize, usize), Option<Grid<Value>>);

impl Field<'_> {
    /// A margin as `{"top": […], "left": […]}`.
    pub(super) fn sides(&self, json: &Json, board: Option<&Grid<Value>>) -> Result<Given, Error> {
        let is_side = |name: &String| SIDES.iter().any(|side| side.name == name);
        let sides = json.as_object().filter(|sides| sides.keys().all(is_side));
        let sides =
            sides.ok_or_else(|| self.refuse("lists called top, bottom, left or right", json))?;
        let lists = || SIDES.iter().filter_map(|side| Some((side, sides.get(side.name)?)));
        let length = |is_level| {
            lists().find(|(side, _)| side.is_level() == is_level)?.1.as_array().map(Vec::len)
        };
        let (size, own) = self.board(board, length(false).zip(length(true)))?;
        let mut clues = Vec::new();
        for (side, json) in lists() {
            let (squares, list) =
                (side.squares(size.0, size.1), self.list("a list for each side", json)?);
            if list.len() != squares.clone().count() {
                return Err(self.refuse(
                    &format!("{} on the {}", counted(squares.count(), "clue"), side.name),
                    json,
                ));
            }
            for (square, json) in squares.zip(list) {
                clues.extend(
                    self.square(json)?.value().map(|clue| (Value::Pair(square), clue.clone())),
                );
            }
        }
        Ok(Given::Clues { map: map_of(clues), board: own })
    }

    /// The size of the board, and a blank one of the `implied` size if there is none yet.
    fn board(
        &self,
        board: Option<&Grid<Value>>,
        implied: Option<(usize, usize)>,
    ) -> Result<Board, Error> {
        match (board, implied) {
            (Some(board), _) => Ok(((board.height(), board.width()), None)),
            (None, Some((height, width))) if height.saturating_mul(width) > MOST_SQUARES => {
                Err(too_large())
            }
            (None, Some((height @ 1.., width @ 1..))) => {
                Ok(((height, width), Some(blank_board(height, width))))
            }
            (None, _) => {
                Err(Error::new(format!("`{}` does not tell the size of the grid", self.name))
                    .help("give a margin as its sides, and corners or points as rows"))
            }
        }
    }

    pub(super) fn pairs(
        &self,
        shape: &Shape,
        json: &Json,
        board: Option<&Grid<Value>>,
    ) -> Result<Given, Error> {
        let items = self.list("a list of [key, value]", json)?;
        let reach = |is_level: bool| {
            let keys = items.iter().filter_map(|item| cell(&item[0]));
            let along =
                keys.map(|at| if is_level { (at.row, at.column) } else { (at.column, at.row) });
            along.filter(|(out, _)| *out == 0).map(|(_, at)| at).max()?.try_into().ok()
        };
        let implied = reach(false).zip(reach(true)).filter(|_| matches!(shape, Shape::Margin(_)));
        let ((height, width), own) = self.board(board, implied)?;
        let mut clues = Vec::new();
        for item in items {
            let key = key(shape, &item[0], height, width).filter(|_| item.get(1).is_some());
            let key = key.ok_or_else(|| self.refuse("a place of its grid and a value", item))?;
            clues.extend(self.square(&item[1])?.value().map(|clue| (key, clue.clone())));
        }
        match clues.iter().map(|(key, _)| key).duplicates().next() {
            Some(key) => Err(Error::new(format!("`{}` has two values at {key}", self.name))),
            None => Ok(Given::Clues { map: map_of(clues), board: own }),
        }
    }

    /// Marks in the gaps of a grid cannot be at its rim.
    pub(super) fn refuse_rim(
        &self,
        given: &Given,
        board: Option<&Grid<Value>>,
    ) -> Result<(), Error> {
        let (Given::Clues { map, .. }, Some(board)) = (given, board) else { return Ok(()) };
        let is_inner =
            |at: Cell| at.row > 1 && at.column > 1 && at.is_within(board.height(), board.width());
        let rim =
            map.as_map().keys.iter().find(|key| matches!(key, Value::Corner(at) if !is_inner(*at)));
        rim.map_or(Ok(()), |key| {
            Err(Error::new(format!("`{}` has {key}, which is not between four cells", self.name)))
        })
    }
}

/// The key, if the shape has it on a board of this size.
fn key(shape: &Shape, json: &Json, height: usize, width: usize) -> Option<Value> {
    match shape {
        Shape::Corners(_) => {
            cell(json).filter(|at| at.is_within(height + 1, width + 1)).map(Value::Corner)
        }
        Shape::Margin(_) => cell(json)
            .filter(|&at| SIDES.iter().any(|side| side.has(at, height, width)))
            .map(Value::Pair),
        _ => {
            let within = |json| cell(json).filter(|at| at.is_within(height, width));
            let cells: Vec<_> = json.as_array()?.iter().map(within).collect::<Option<_>>()?;
            let (first, last) = cells.iter().minmax().into_option()?;
            let touching =
                cells_at(Cell::new(first.row + last.row - 1, first.column + last.column - 1));
            match (shape, touching.members()) {
                _ if touching != Value::set(cells.iter().copied().map(Value::Pair)) => None,
                (Shape::Links(_), [a, b]) => Some(Value::link(a.clone(), b.clone())),
                (Shape::Links(_), _) => None,
                _ => Some(touching),
            }
        }
    }
}
