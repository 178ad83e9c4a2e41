//! An instance from values, not text: a JSON object with a field for each `given`.
//!
//! Values are written as in solutions. A map over cells is a list of rows, with `null` for a blank,
//! and any other map is a list of `[key, value]`.

use std::sync::Arc;

use itertools::Itertools;
use serde_json::Value as Json;

use super::lines::limits::{LONGEST_WORD, MOST_SQUARES, too_large};
use super::reading::Reading;
use super::typed::clues::Found;
use super::typed::marks::{Legend, Mark};
use super::typed::{entry, grids, square};
use crate::error::{Error, exceeded};
use crate::grid::{Cell, Grid, Square};
use crate::instance::{Column, Entries, Given, Row, Shape, Value};
use crate::words::quoted;

pub(super) fn read(data: &Json, reading: &Reading, is_hex: bool) -> Result<Vec<Given>, Error> {
    // Only its own reader checks what its solver relies on.
    if reading.notation.is_some() {
        let error = Error::new("this model has a notation of its own, and takes no values");
        return Err(error.help("give the instance as text"));
    }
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
pub(super) struct Field<'a> {
    pub(super) name: &'a str,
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
            Shape::Table(columns) => self.table(columns, &*self.records(json)?).map(Given::Value),
            Shape::Matrix(_) => self.matrix(json).map(Given::Grid),
            Shape::Margin(_) if !are_pairs => self.sides(json, board),
            Shape::Margin(_) | Shape::Links(_) => self.pairs(shape, json, board),
            Shape::Corners(_) | Shape::Points(_) if are_pairs => self.pairs(shape, json, board),
            _ => {
                let grid = self.rows(self.unlabelled(json)?, Self::square)?;
                if self.legend.is_square {
                    square::refuse_oblong(grid.height(), grid.width())?;
                }
                let given = Given::Grid(grids::finish(grid, is_hex && shape.is_grid())?);
                Ok(Found::unplaced(given).keyed_by(shape)?.given)
            }
        }
    }

    pub(super) fn refuse(&self, wanted: &str, json: &Json) -> Error {
        Error::new(format!("`{}` needs {wanted}, not {}", self.name, quoted(&json.to_string())))
    }

    pub(super) fn list<'j>(&self, wanted: &str, json: &'j Json) -> Result<&'j [Json], Error> {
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

    pub(super) fn square(&self, json: &Json) -> Result<Square<Value>, Error> {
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

    pub(super) fn rows(
        &self,
        json: &Json,
        square: fn(&Self, &Json) -> Result<Square<Value>, Error>,
    ) -> Result<Grid<Value>, Error> {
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
            rows.into_iter().flatten().map(|json| square(self, json)).try_collect()?,
        ))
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
            if row.as_array().is_some_and(|fields| fields.len() > names.len()) {
                return Err(self.refuse(&format!("rows of {}", names.join(", ")), row));
            }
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

pub(super) fn cell(json: &Json) -> Option<Cell> {
    let (row, column) = json.as_array()?.iter().map(Json::as_i64).collect_tuple()?;
    Some(Cell::new(row?, column?))
}
