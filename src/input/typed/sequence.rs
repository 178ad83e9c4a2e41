//! Entries along one line: a `list`, or one side of a `margin`.

use itertools::Itertools;

use super::clues::{Found, blank_board, map_of};
use super::entry;
use super::fields::{Field, Row};
use super::marks::{Legend, Mark};
use crate::error::{Error, exceeded};
use crate::grid::Grid;
use crate::input::lines::Line;
use crate::input::lines::limits::{MOST_SQUARES, too_large};
use crate::input::lines::punctuation::{CLOSERS, DELIMITERS, OPENERS};
use crate::instance::{Entries, Given, SIDES, Spot, Value};
use crate::words::{counted, quoted};

/// Cuts the field wherever `parts` says so, but not within quotes.
fn cut(field: Field<'_>, parts: impl Fn(char) -> bool) -> Result<Row<'_>, Error> {
    let mut in_quotes = false;
    let pieces = field.extent.split(|c| {
        in_quotes ^= c == '"';
        !in_quotes && parts(c)
    });
    let row =
        pieces.map(|extent| Field { extent, ..field }).take(2 * MOST_SQUARES + 1).collect_vec();
    match row.len() > 2 * MOST_SQUARES {
        true => Err(field.line.blame(too_long())),
        false => Ok(row),
    }
}

fn too_long() -> Error {
    exceeded("this list", MOST_SQUARES, "entries")
}

/// Whether `c` is one of the `signs`, and the model has no word with it.
fn is_among(signs: &[char], c: char, entries: &Entries) -> bool {
    signs.contains(&c) && !entries.words().any(|word| word.contains(c))
}

/// The members of one list, whatever stands between and around them.
pub(crate) fn members<'a>(field: Field<'a>, entries: &Entries) -> Result<Row<'a>, Error> {
    let signs = [DELIMITERS, OPENERS, CLOSERS];
    let mut row = cut(field, |c| c.is_whitespace() || is_among(signs.as_flattened(), c, entries))?;
    row.retain(|member| !member.extent.is_empty());
    Ok(row)
}

/// The inner lists on a line: in brackets, or else between delimiters.
fn inner_lists<'a>(field: Field<'a>, entries: &Entries) -> Result<Row<'a>, Error> {
    let has = |signs: &[char]| field.extent.contains(|c| is_among(signs, c, entries));
    let unquoted = |list: Field<'a>| match entries.innermost() {
        _ if list.text().contains('"') => list,
        Entries::Word => list,
        _ => Field { extent: list.text(), ..list },
    };
    if !has(&OPENERS) {
        let sign = DELIMITERS.into_iter().find(|&sign| has(&[sign]));
        return Ok(cut(field, |c| Some(c) == sign)?.into_iter().map(unquoted).collect());
    }
    let mut lists = cut(field, |c| is_among(&CLOSERS, c, entries))?;
    lists.retain(|list| field.text() != "[]" && !list.extent.trim_matches([' ', ',']).is_empty());
    Ok(lists)
}

/// The values of one `list`, which may come on several lines.
#[derive(Default)]
pub(crate) struct List {
    values: Vec<Value>,
    spots: Vec<(Value, Spot)>,
}

impl List {
    pub(crate) fn extend(&mut self, field: Field<'_>, entries: &Entries) -> Result<(), Error> {
        let Entries::List(inner) = entries else {
            let values = self.members(field, entries)?;
            self.values.extend(values);
            return Ok(());
        };
        for list in inner_lists(field, inner)?.into_iter().filter(|it| !it.text().is_empty()) {
            let value = Value::List(self.members(list, inner)?.into());
            self.spots.push((value.clone(), list.spot()));
            self.values.push(value);
        }
        Ok(())
    }

    fn members(&mut self, list: Field<'_>, entries: &Entries) -> Result<Vec<Value>, Error> {
        members(list, entries)?.into_iter().map(|member| self.read(member, entries)).collect()
    }

    pub(crate) fn push(&mut self, member: Field<'_>, entries: &Entries) -> Result<(), Error> {
        self.read(member, entries).map(|value| self.values.push(value))
    }

    pub(crate) fn values(&self) -> &[Value] {
        &self.values
    }

    fn read(&mut self, member: Field<'_>, entries: &Entries) -> Result<Value, Error> {
        let text = member.text().replace("\"\"", "\"");
        let value = entry::read(entries, &text).ok_or_else(|| {
            let cause = format!("{} is not {}", quoted(&text), entry::described(entries));
            member.blame(Error::new(cause))
        })?;
        if self.spots.len() >= MOST_SQUARES {
            return Err(member.line.blame(too_long()));
        }
        self.spots.push((value.clone(), member.spot()));
        Ok(value)
    }

    pub(crate) fn found(self) -> Found {
        Found { given: Given::Value(Value::List(self.values.into())), spots: self.spots }
    }
}

/// One side of a margin, rightwards or downwards.
pub(crate) struct Side {
    /// Where an error about its length points.
    line: Line,
    clues: Vec<(Option<Value>, Option<Spot>)>,
    /// How many empty fields follow, which may be blanks or a spreadsheet's padding.
    spare: usize,
}

impl Side {
    pub(crate) fn new(line: &Line) -> Self {
        Self { line: line.clone(), clues: Vec::new(), spare: 0 }
    }

    /// Adds the clues of one line.
    pub(crate) fn extend(&mut self, field: Field<'_>, legend: Legend<'_>) -> Result<(), Error> {
        let entries = legend.entries;
        let is_delimited = field.extent.trim().contains(|c| is_among(&DELIMITERS, c, entries))
            && !field.extent.contains(|c| is_among(&OPENERS, c, entries));
        let mut clues = match matches!(entries, Entries::List(_)) || is_delimited {
            true => inner_lists(field, entries)?,
            false => members(field, entries)?,
        };
        self.spare = std::iter::from_fn(|| clues.pop_if(|last| last.text().is_empty())).count();
        for clue in clues {
            if matches!(entries, Entries::List(_)) && clue.extent.trim_end().ends_with(OPENERS) {
                self.clues.push((Some(Value::List([].into())), Some(clue.spot())));
            } else {
                self.push(&members(clue, entries)?, legend)?;
            }
        }
        Ok(())
    }

    /// Adds one clue. Unless the margin holds lists, it is one field at most.
    pub(super) fn push(&mut self, fields: &[Field<'_>], legend: Legend<'_>) -> Result<(), Error> {
        let mut values = Vec::new();
        for field in fields {
            match legend.mark(*field)? {
                Mark::Value(value) => values.push(value),
                _ => continue,
            }
        }
        let clue = match (legend.entries, &values[..]) {
            (Entries::List(_), [Value::Int(0)]) => Some(Value::List([].into())),
            (Entries::List(_), [_, ..]) => Some(Value::List(values.into())),
            (_, _) if fields.len() > 1 && !matches!(legend.entries, Entries::List(_)) => {
                return Err(fields[1].blame(Error::new("this field has more than one clue")));
            }
            _ => values.pop(),
        };
        let spot = fields.first().zip(fields.last()).map(|(first, last)| match first.spot() {
            spot if spot.line != last.line.number => spot,
            Spot { line, bytes } => Spot { line, bytes: bytes.start..last.spot().bytes.end },
        });
        self.clues.push((clue, spot));
        Ok(())
    }
}

/// The sides of a margin, in the order of [`SIDES`].
#[derive(Default)]
pub(crate) struct Margin(pub(crate) [Option<Side>; 4]);

impl Margin {
    /// The size of the board, if the sides alone tell it.
    pub(crate) fn size(&self) -> Option<(usize, usize)> {
        let length = |is_level: bool| {
            let mut sides = SIDES.iter().zip(&self.0).filter(|(it, _)| it.is_level() == is_level);
            sides.find_map(|(_, side)| Some(side.as_ref()?.clues.len()))
        };
        length(false).zip(length(true))
    }

    /// Puts it around the board, or else around a blank one of its own size.
    pub(crate) fn around(self, board: Option<&Grid<Value>>) -> Result<Found, Error> {
        let blame = |error| self.0.iter().flatten().take(1).fold(error, |e, it| it.line.blame(e));
        let (height, width) = match (board, self.size()) {
            (Some(board), _) => (board.height(), board.width()),
            (None, Some((height, width))) if height.saturating_mul(width) > MOST_SQUARES => {
                return Err(blame(too_large()));
            }
            (None, Some(size @ (1.., 1..))) => size,
            (None, _) => {
                let error = Error::new("these clues do not tell the size of the grid");
                return Err(blame(error.help("give `top:` and `left:`, with `.` for no clue")));
            }
        };
        let (mut clues, mut spots) = (Vec::new(), Vec::new());
        for (own, side) in SIDES.iter().zip(self.0) {
            let Some(Side { line, clues: typed, spare }) = side else { continue };
            let (wanted, unit) = if own.is_level() { (width, "column") } else { (height, "row") };
            if !(typed.len()..=typed.len() + spare).contains(&wanted) {
                let (name, found) = (own.name, counted(typed.len(), "clue"));
                let cause = format!("`{name}` has {found}, for {}", counted(wanted, unit));
                return Err(line.blame(Error::new(cause).help("write `.` where there is no clue")));
            }
            for (square, (clue, spot)) in own.squares(height, width).zip(typed) {
                clues.extend(clue.map(|clue| (Value::Pair(square), clue)));
                spots.extend(spot.map(|spot| (Value::Pair(square), spot)));
            }
        }
        let board = board.is_none().then(|| blank_board(height, width));
        Ok(Found { given: Given::Clues { map: map_of(clues), board }, spots })
    }
}
