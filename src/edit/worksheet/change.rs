//! The changes that an editor makes to a worksheet.

use itertools::Itertools;
use rustc_hash::{FxHashMap, FxHashSet};
use serde::Deserialize;

use super::fields::{MOST_SQUARES, position};
use super::frame::{Frame, Size, is_hex};
use super::{Worksheet, recipe};
use crate::edit::clues::Draft;
use crate::error::{Error, exceeded};
use crate::grid::{Cell, Square};
use crate::input::{self, Typist};
use crate::instance::{Entries, Given, Shape, Value};
use crate::words::quoted;

/// One change to a [`Worksheet`]. In JSON it is an object whose `op` names it, like `"write"`.
///
/// A `field` and the places `at` are those of a `View`. A field is a `given`, by its order
/// from 0. A place is counted in half cells, so that the cell in row 2 and column 3 is `[4, 6]`.
#[derive(Clone, Debug, Deserialize)]
#[serde(tag = "op", rename_all = "lowercase")]
#[non_exhaustive]
#[allow(missing_docs, reason = "each variant describes its fields")]
pub enum Edit {
    /// Puts the clue that `text` spells at each place. No text is a blank, and `#` is a hole. In a list of
    /// lists of cells, it takes away those that pass through the places.
    Write { field: usize, at: Vec<[i64; 2]>, text: String },
    /// Makes the cells a new room, or in a list of lists of cells a new list.
    Join { field: usize, at: Vec<[i64; 2]> },
    /// Adds or cuts off rows at the bottom and columns at the right. A `square` follows the one that differs.
    Resize { rows: usize, columns: usize },
    /// Sets a `param`, or a `given` that is one value or a list.
    Set { name: String, value: String },
    /// Takes away every clue, room and hole.
    Clear,
}

impl Worksheet {
    /// The worksheet after the edit. Its text is written afresh, and keeps its title, comments and key.
    ///
    /// # Errors
    /// If the model has no such place or value, or the result cannot be typed.
    pub fn edit(&self, edit: &Edit) -> Result<Self, Error> {
        let draft = Draft::new(&self.model.program.layout, &self.instance);
        let mut change = Change { sheet: self, draft, frame: self.frame() };
        match edit {
            Edit::Write { field, at, text } => change.write(*field, at, text)?,
            Edit::Join { field, at } => change.join(*field, at)?,
            Edit::Resize { rows, columns } => change.resize(*rows, *columns)?,
            Edit::Set { name, value } => change.set(name, value)?,
            Edit::Clear => change.refit(change.frame()?.size, false),
        }
        let is_hex = is_hex(&change.draft.instance) && change.frame.is_some();
        for given in change.draft.instance.givens_mut() {
            if let Given::Grid(grid) = given {
                *grid = input::finish_grid(grid.clone(), is_hex)?;
            }
        }
        self.with_instance(&self.model.settled(change.draft.instance)?)
    }
}

struct Change<'a> {
    sheet: &'a Worksheet,
    draft: Draft<'a>,
    /// That of the draft's board.
    frame: Option<Frame>,
}

impl<'a> Change<'a> {
    fn frame(&self) -> Result<Frame, Error> {
        self.frame.ok_or_else(|| Error::new("this puzzle can be edited only as text"))
    }

    /// The keys at these places, and how entries there are typed.
    fn keys(&mut self, given: usize, at: &[[i64; 2]]) -> Result<(Vec<Value>, Typist<'a>), Error> {
        let is_field = self.sheet.inputs().get(given).is_some_and(|input| input.part == 0);
        let typist = is_field.then(|| self.sheet.model.reading.typist(given)).flatten();
        let typist = typist.ok_or_else(|| Error::new(format!("there is no field {given}")))?;
        let slots = self.sheet.slots(given).into_iter().map(|slot| (slot.at, slot.key));
        let (slots, is_hex) = (FxHashMap::from_iter(slots), is_hex(&self.sheet.instance));
        if is_hex {
            self.refit(self.frame()?.size, true);
        }
        let key = |at: &[i64; 2]| match slots.get(at) {
            None => Err(Error::new("that place is not on the board")),
            Some(_) if is_hex => Ok(Value::Pair(self.frame()?.cell(position(*at)))),
            Some(key) => Ok(key.clone()),
        };
        Ok((at.iter().unique().map(key).try_collect()?, typist))
    }

    fn write(&mut self, given: usize, at: &[[i64; 2]], text: &str) -> Result<(), Error> {
        let (keys, typist) = self.keys(given, at)?;
        if self.sheet.has_lines(given) {
            self.keep_lines(given, |cell| !keys.contains(cell));
            return Ok(());
        }
        let clue = typist.clue(text)?;
        for (part, square) in (given..).zip(&clue) {
            // A lone 0 that the range lacks is a blank.
            let value = square.value().filter(|_| text.trim() != "0");
            value.map_or(Ok(()), |value| self.admit(part, value))?;
        }
        for key in &keys {
            self.set_hole(given, key, clue[0].is_hole());
            (given..)
                .zip(&clue)
                .for_each(|(part, square)| self.draft.set(part, key, square.clone()));
        }
        recipe::follow_marks(&self.sheet.model.program, &mut self.draft, given, &keys);
        Ok(())
    }

    fn admit(&self, given: usize, value: &Value) -> Result<(), Error> {
        match (value, self.sheet.range(given)) {
            (Value::List(members), _) => members.iter().try_for_each(|it| self.admit(given, it)),
            (Value::Int(number), Some(range)) if !range.contains(number) => {
                let (name, (least, most)) = (&self.sheet.inputs()[given].name, range.into_inner());
                Err(Error::new(format!("`{name}` must be from {least} to {most}, not {number}")))
            }
            _ => Ok(()),
        }
    }

    /// A hole in one grid is a hole in all that lie over it.
    fn set_hole(&mut self, given: usize, key: &Value, is_hole: bool) {
        let givens = self.draft.instance.givens_mut();
        let Given::Grid(own) = &givens[given] else { return };
        let size = (own.height(), own.width());
        for (given, input) in givens.iter_mut().zip(self.sheet.inputs()) {
            if let (Given::Grid(grid), Shape::Grid(entries)) = (given, &input.shape)
                && *entries != Entries::Char
                && (grid.height(), grid.width()) == size
                && grid.get(key.cell()).is_hole() != is_hole
            {
                grid.set(key.cell(), if is_hole { Square::Hole } else { Square::Blank });
            }
        }
    }

    fn join(&mut self, given: usize, at: &[[i64; 2]]) -> Result<(), Error> {
        let (keys, typist) = self.keys(given, at)?;
        match &mut self.draft.instance.givens_mut()[given] {
            Given::Value(lines) if self.sheet.has_lines(given) => {
                *lines =
                    Value::List([lines.members(), &[Value::List(keys.into())]].concat().into());
            }
            Given::Grid(grid) if *typist.entries == Entries::Word => {
                let used: FxHashSet<_> =
                    grid.filled().map(|(_, label)| label.to_string()).collect();
                let rounds =
                    [String::new()].into_iter().chain((2..).map(|round: u32| round.to_string()));
                let mut labels =
                    rounds.cartesian_product('a'..='w').map(|(round, it)| format!("{it}{round}"));
                let label = labels.find(|label| !used.contains(label)).unwrap_or_default();
                for key in keys {
                    if !grid.get(key.cell()).is_hole() {
                        grid.set(key.cell(), Square::Filled(Value::word(&label)));
                    }
                }
            }
            _ => return Err(Error::new("that field has neither rooms nor lines")),
        }
        Ok(())
    }

    /// Keeps the lists of cells whose every cell is wanted.
    fn keep_lines(&mut self, given: usize, is_wanted: impl Fn(&Value) -> bool) {
        if let Given::Value(lines) = &mut self.draft.instance.givens_mut()[given] {
            let kept = lines.members().iter().filter(|line| line.members().iter().all(&is_wanted));
            *lines = Value::List(kept.cloned().collect());
        }
    }

    fn resize(&mut self, rows: usize, columns: usize) -> Result<(), Error> {
        let is_square = self.sheet.inputs().iter().any(|it| matches!(it.shape, Shape::Square(_)));
        let side = if rows == self.frame()?.size.rows { columns } else { rows };
        let (rows, columns) = if is_square { (side, side) } else { (rows, columns) };
        match rows.saturating_mul(columns) {
            0 => return Err(Error::new("a grid has at least one row and one column")),
            1..=MOST_SQUARES => self.refit(Size { rows, columns }, true),
            _ => return Err(exceeded("that board", MOST_SQUARES, "squares")),
        }
        recipe::follow_size(&self.sheet.model.program, &self.sheet.instance, &mut self.draft);
        Ok(())
    }

    fn set(&mut self, name: &str, text: &str) -> Result<(), Error> {
        let (sheet, layout) = (self.sheet, self.draft.layout);
        if layout.has_param(name) {
            let contents = std::sync::Arc::make_mut(&mut self.draft.instance.0);
            layout.set(&mut contents.params, name, text)?;
            let is_turned = is_hex(&self.draft.instance) != is_hex(&sheet.instance);
            self.frame.filter(|_| is_turned).inspect(|frame| self.refit(frame.size, true));
            return Ok(());
        }
        let given = layout.givens.iter().position(|input| input.name == name);
        let known = given
            .and_then(|at| Some((at, sheet.plain_value(at)?, sheet.model.reading.typist(at)?)));
        let (given, old, typist) =
            known.ok_or_else(|| Error::new(format!("{} cannot be set", quoted(name))))?;
        let value =
            if matches!(old, Value::List(_)) { typist.list(text) } else { typist.value(text) }?;
        self.admit(given, &value)?;
        self.draft.instance.givens_mut()[given] = Given::Value(value);
        Ok(())
    }

    /// Gives the board this size, with or without what stands on it. A grid of another size is left alone.
    fn refit(&mut self, size: Size, keeps: bool) {
        let (sheet, Some(old)) = (self.sheet, self.frame) else { return };
        let new = old.resized(size, &self.draft.instance).widened();
        let source =
            if keeps { old } else { old.resized(Size { rows: 0, columns: 0 }, &sheet.instance) };
        let extent = |given: &Given| given.board().map(|grid| (grid.height(), grid.width()));
        let board = sheet.instance.givens().iter().find_map(extent);
        for (given, input) in self.draft.instance.givens_mut().iter_mut().zip(sheet.inputs()) {
            let is_char = input.entries() == Some(&Entries::Char);
            let fresh = if is_char { Square::Filled(Value::word(".")) } else { Square::Blank };
            if extent(given) == board
                && let Given::Grid(grid) | Given::Clues { board: Some(grid), .. } = given
            {
                *grid = source.refit(grid, new, &fresh);
            }
        }
        self.frame = Some(new);
        for given in 0..sheet.inputs().len() {
            if sheet.has_lines(given) {
                self.keep_lines(given, |it| keeps && it.cell().is_within(size.rows, size.columns));
            }
            let places = self.draft.sites(given).into_iter().map(|site| site.at);
            let places: FxHashSet<_> = places.filter(|_| keeps).collect();
            let is_in_gaps =
                self.draft.layout.typed_with(given) + sheet.inputs()[given].part != given;
            let Given::Clues { map, .. } = &mut self.draft.instance.givens_mut()[given] else {
                continue;
            };
            let moved = map.as_map().iter().filter_map(|(key, clue)| {
                let key = match *key {
                    Value::Pair(square) => Value::Pair(in_margin(square, old.size, size)?),
                    Value::Corner(at) if is_in_gaps && !at.is_within(size.rows, size.columns) => {
                        return None;
                    }
                    _ => key.clone(),
                };
                places.contains(&key).then(|| (key, clue.clone()))
            });
            let (keys, clues): (Vec<_>, Vec<_>) = moved.sorted().unzip();
            *map = Value::map(keys.into(), clues.into());
        }
    }
}

/// Where a square of the margin is once the board has changed its size, unless its line has gone.
fn in_margin(square: Cell, old: Size, new: Size) -> Option<Cell> {
    let along = |at: i64, old: usize, new: usize| match at == old as i64 + 1 {
        true => Some(new as i64 + 1),
        false => (at <= new as i64).then_some(at),
    };
    Some(Cell::new(
        along(square.row, old.rows, new.rows)?,
        along(square.column, old.columns, new.columns)?,
    ))
}
