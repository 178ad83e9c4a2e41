//! An instance from values, not text: a JSON object with a field for each `given`.
//!
//! Values are written as in solutions. A map over cells is a list of rows, with `null` for a blank,
//! and any other map is a list of `[key, value]`.

use std::sync::Arc;

use itertools::Itertools;
use serde_json::Value as Json;

use super::lines::limits::{LONGEST_WORD, MOST_SQUARES, too_large};
use super::reading::Reading;
use super::typed::clues::{Found, blank_board, cells_at, map_of};
use super::typed::marks::{Legend, Mark};
use super::typed::{entry, grids, square};
use crate::error::{Error, exceeded};
use crate::grid::{Cell, Grid, Square};
use crate::instance::{Column, Entries, Given, Row, SIDES, Shape, Value};
use crate::words::{counted, quoted};

pub(super) fn read(data: &Json, reading: &Reading, is_hex: bool) -> Result<Vec<Given>, Error> {
    let inputs = &reading.layout.givens;
    let names = || inputs.iter().map(|input| input.name.as_str());
    let listing = || format!("this model's `given`s are: {}", names().join(", "));
    let fields = data.as_object().ok_or_else(|| {
        Error::new("`data` must be an object with a field for each `given`").help(listing())
    })?;
    if let Some(stray) = fields.keys().find(|name| !names().contains(name.as_str())) {
        let error = Error::new(format!("this model has no `given` {}", quoted(stray)));
        return Err(error.help(listing()).suggest(stray, names()));
    }
    // The board comes first, since the keys of other maps depend on it.
    let order = (0..inputs.len()).sorted_by_key(|&at| !inputs[at].shape.is_grid());
    let mut givens = vec![Given::Value(Value::Int(0)); inputs.len()];
    for index in order {
        let (input, board) = (&inputs[index], givens.iter().find_map(Given::board));
        let legend = reading.expected(index).legend;
        let field = Field {
            name: &input.name,
            legend: Legend { entries: input.entries().unwrap_or(legend.entries), ..legend },
        };
        let is_optional = matches!(input.shape, Shape::List(Entries::List(_)) | Shape::Links(_));
        let nothing = is_optional.then_some(Json::Array(Vec::new()));
        let json = fields.get(&input.name).or(nothing.as_ref());
        let json = json.ok_or_else(|| Error::new(format!("`data` has no `{}`", input.name)))?;
        let given = field.given(&input.shape, json, board, is_hex)?;
        if reading.layout.typed_with(index) + input.part != index {
            field.refuse_rim(&given, board)?;
        }
        givens[index] = given;
    }
    for (index, input) in inputs.iter().enumerate().filter(|(_, input)| input.part > 0) {
        let holes = |given: &Given| match given {
            Given::Grid(grid) => {
                Some((grid.width(), grid.squares().iter().map(Square::is_hole).collect_vec()))
            }
            _ => None,
        };
        if holes(&givens[index]) != holes(&givens[index - 1]) {
            let (name, before) = (&input.name, &inputs[index - 1].name);
            return Err(Error::new(format!(
                "`{name}` must have the size and the holes of `{before}`"
            )));
        }
    }
    Ok(givens)
}

/// The value of one `given`.
struct Field<'a> {
    name: &'a str,
    legend: Legend<'a>,
}

impl Field<'_> {
    fn given(
        &self,
        shape: &Shape,
        json: &Json,
        board: Option<&Grid<Value>>,
        is_hex: bool,
    ) -> Result<Given, Error> {
        let is_pair =
            |item: &Json| item.as_array().is_some_and(|it| it.len() == 2 && it[0].is_array());
        let are_pairs = json.as_array().is_some_and(|items| items.iter().all(is_pair));
        let entries = self.legend.entries;
        match shape {
            Shape::Single(_) => self.value(entries, json).map(Given::Value),
            Shape::List(_) | Shape::Counted(..) => {
                self.value(&Entries::List(Box::new(entries.clone())), json).map(Given::Value)
            }
            Shape::Table(columns) => self.table(columns, json).map(Given::Value),
            Shape::Margin(_) if !are_pairs => self.sides(json, board),
            Shape::Margin(_) | Shape::Links(_) => self.pairs(shape, json, board),
            Shape::Corners(_) | Shape::Points(_) if are_pairs => self.pairs(shape, json, board),
            _ => {
                let grid = self.rows(json)?;
                if self.legend.is_square {
                    square::refuse_oblong(grid.height(), grid.width())?;
                }
                let given = Given::Grid(grids::finish(grid, is_hex && shape.is_grid())?);
                Ok(Found { given, spots: Vec::new() }.keyed_by(shape)?.given)
            }
        }
    }

    fn refuse(&self, wanted: &str, json: &Json) -> Error {
        Error::new(format!("`{}` needs {wanted}, not {}", self.name, quoted(&json.to_string())))
    }

    fn list<'j>(&self, wanted: &str, json: &'j Json) -> Result<&'j [Json], Error> {
        json.as_array().map(Vec::as_slice).ok_or_else(|| self.refuse(wanted, json))
    }

    /// How the entry would be typed.
    fn text(entries: &Entries, json: &Json) -> Option<String> {
        match json {
            Json::String(text) => {
                Some(text.clone()).filter(|text| !text.contains(char::is_control))
            }
            Json::Number(number) => Some(number.to_string()),
            _ if matches!(entries, Entries::Arrow | Entries::Cell) => {
                Some(entry::spelling(entries, &Value::Pair(cell(json)?)))
                    .filter(|it| !it.is_empty())
            }
            _ => None,
        }
    }

    fn value(&self, entries: &Entries, json: &Json) -> Result<Value, Error> {
        if let Entries::List(members) = entries {
            let values = self.list("a list", json)?.iter().map(|json| self.value(members, json));
            return values.try_collect().map(Value::List);
        }
        let value = Self::text(entries, json).and_then(|text| entry::read(entries, &text));
        value.ok_or_else(|| self.refuse(&entry::described(entries), json))
    }

    fn square(&self, json: &Json) -> Result<Square<Value>, Error> {
        let entries = self.legend.entries;
        match (entries, json) {
            (Entries::Char, _) | (Entries::List(_), Json::Array(_)) => {
                self.value(entries, json).map(Square::Filled)
            }
            (_, Json::Null) => Ok(Square::Blank),
            (Entries::List(_), _) => Err(self.refuse("a list", json)),
            _ => match Self::text(entries, json).and_then(|text| self.legend.read(&text)) {
                Some(Mark::Value(Value::Word(word))) if word.chars().count() > LONGEST_WORD => Err(
                    exceeded(format_args!("a word of `{}`", self.name), LONGEST_WORD, "characters"),
                ),
                mark => mark
                    .map(Mark::into_square)
                    .ok_or_else(|| self.refuse(&entry::described(entries), json)),
            },
        }
    }

    fn rows(&self, json: &Json) -> Result<Grid<Value>, Error> {
        let rows = self
            .list("a list of rows", json)?
            .iter()
            .map(|row| self.list("a list for each row", row));
        let rows: Vec<_> = rows.try_collect()?;
        let width =
            rows.iter().map(|row| row.len()).all_equal_value().ok().filter(|&width| width > 0);
        let width = width.ok_or_else(|| self.refuse("rows of one length", json))?;
        if width * rows.len() > MOST_SQUARES {
            return Err(too_large());
        }
        Ok(Grid::new(
            width,
            rows.into_iter().flatten().map(|json| self.square(json)).try_collect()?,
        ))
    }

    /// A margin as `{"top": […], "left": […]}`.
    fn sides(&self, json: &Json, board: Option<&Grid<Value>>) -> Result<Given, Error> {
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

    fn pairs(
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
    fn refuse_rim(&self, given: &Given, board: Option<&Grid<Value>>) -> Result<(), Error> {
        let (Given::Clues { map, .. }, Some(board)) = (given, board) else { return Ok(()) };
        let is_inner =
            |at: Cell| at.row > 1 && at.column > 1 && at.is_within(board.height(), board.width());
        let rim =
            map.as_map().keys.iter().find(|key| matches!(key, Value::Corner(at) if !is_inner(*at)));
        rim.map_or(Ok(()), |key| {
            Err(Error::new(format!("`{}` has {key}, which is not between four cells", self.name)))
        })
    }

    /// Each row is an object, or a list in the order of the columns.
    fn table(&self, columns: &[Column], json: &Json) -> Result<Value, Error> {
        let rows = self.list("a list of rows", json)?;
        let names: Arc<[String]> = columns.iter().map(|column| column.name.clone()).collect();
        let field = |row: &'_ Json, at: usize| row.get(&names[at]).or(row.get(at)).cloned();
        let kind = |(at, column): (usize, &Column)| {
            let are_numbers = rows.iter().all(|row| field(row, at).is_some_and(|it| it.is_i64()));
            column.entries.clone().unwrap_or(if are_numbers { Entries::Int } else { Entries::Word })
        };
        let kinds = columns.iter().enumerate().map(kind).collect_vec();
        let row = |(position, row): (usize, &Json)| {
            let entries = kinds.iter().enumerate().map(|(at, kind)| {
                let lacking = || self.refuse(&format!("`{}` in each row", names[at]), row);
                self.value(kind, &field(row, at).ok_or_else(lacking)?)
            });
            Ok(Value::Row(Arc::new(Row {
                position,
                columns: names.clone(),
                entries: entries.try_collect()?,
            })))
        };
        rows.iter().enumerate().map(row).try_collect().map(Value::Set)
    }
}

/// A height and a width, and the blank grid that has them if no other does.
type Board = ((usize, usize), Option<Grid<Value>>);

fn cell(json: &Json) -> Option<Cell> {
    let (row, column) = json.as_array()?.iter().map(Json::as_i64).collect_tuple()?;
    Some(Cell::new(row?, column?))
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
