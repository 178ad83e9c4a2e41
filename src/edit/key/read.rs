//! A key's text to a value of the model's first `find`. What that `find` may be decides how it is read.

use itertools::Itertools;
use serde_json::Value as Json;

use super::links::{ends, steps};
use crate::error::Error;
use crate::grid::{Cell, Grid, Square};
use crate::instance::{Entries, Input, Instance, Key, Shape, Value};
use crate::language::{Choices, Program};

/// Why a key has no value.
pub(super) enum Fault {
    Unreadable(Error),
    /// It can be read, but no answer looks like it.
    Differs(String),
}

impl From<Error> for Fault {
    fn from(error: Error) -> Self {
        Self::Unreadable(error)
    }
}

pub(super) struct Reader<'a> {
    pub(super) program: &'a Program,
    pub(super) instance: &'a Instance,
    pub(super) key: &'a Key,
    /// The name of the `find`.
    pub(super) name: &'a str,
    /// Its value in a solution, which settles only what a key leaves unsaid.
    pub(super) known: Option<&'a Value>,
    /// A blank is a cell that is still to be filled in.
    pub(super) is_partial: bool,
    /// The key's picture, without comments and captions.
    pub(super) lines: Vec<&'a str>,
    pub(super) board: Grid<Value>,
}

/// The lines that may be part of a picture. A row of diagonals may start with `//`.
fn picture(key: &Key) -> Vec<&str> {
    let is_comment = |line: &str| {
        line.starts_with("//") && (line == "//" || !line.chars().all(|sign| "/\\ ".contains(sign)))
    };
    let is_caption = |line: &str| {
        line.starts_with(char::is_alphabetic) && (line.contains(": ") || line.ends_with(':'))
    };
    let lines =
        key.text.lines().filter(|line| !is_comment(line.trim()) && !is_caption(line.trim()));
    let mut lines =
        lines.skip_while(|line| line.trim().is_empty() && !line.contains('\t')).collect_vec();
    while lines.pop_if(|line| line.trim().is_empty() && !line.contains('\t')).is_some() {}
    lines
}

/// The puzzle's own board, or else one just large enough for the answer.
fn board(instance: &Instance, choices: &Choices) -> Grid<Value> {
    let places = choices.places().iter().flat_map(|place| match place {
        Value::Link(ends) => &ends[..],
        other => std::slice::from_ref(other),
    });
    let cells =
        places.filter_map(|place| if let Value::Pair(cell) = place { Some(*cell) } else { None });
    let (height, width) =
        cells.fold((1, 1), |(rows, columns), cell| (cell.row.max(rows), cell.column.max(columns)));
    instance.board().cloned().unwrap_or_else(|| {
        let squares = height
            .checked_mul(width)
            .filter(|&squares| squares <= crate::input::MOST_SQUARES as i64);
        squares.map_or(Grid::new(1, vec![Square::Blank]), |squares| {
            Grid::new(width as usize, vec![Square::Blank; squares as usize])
        })
    })
}

/// Where the members of a set, or the keys of a map, are on a board.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(super) enum Site {
    Cells,
    /// Straight links between cells, or between corners.
    Links,
    Nowhere,
}

impl Site {
    pub(super) fn of(places: &[Value], board: &Grid<Value>) -> Self {
        let is_on =
            |cell: Cell, more: usize| cell.is_within(board.height() + more, board.width() + more);
        let is_point = |point: &Value| match *point {
            Value::Pair(cell) => is_on(cell, 0),
            Value::Corner(corner) => is_on(corner, 1),
            _ => false,
        };
        let is_link = |link: &Value| {
            matches!(link, Value::Link(own) if own.iter().all(is_point))
                && steps(ends(link)).next().is_some()
        };
        match places.first() {
            Some(Value::Pair(_)) if places.iter().all(is_point) => Self::Cells,
            Some(Value::Link(_)) if places.iter().all(is_link) => Self::Links,
            _ => Self::Nowhere,
        }
    }
}

impl<'a> Reader<'a> {
    pub(super) fn new(
        program: &'a Program,
        instance: &'a Instance,
        key: &'a Key,
        name: &'a str,
        choices: &Choices,
    ) -> Self {
        let (lines, board) = (picture(key), board(instance, choices));
        Self { program, instance, key, name, known: None, is_partial: false, lines, board }
    }

    pub(super) fn answer(&self, choices: &Choices) -> Result<Value, Fault> {
        let site = Site::of(choices.places(), &self.board);
        if let Some(answer) = self.json(choices, site) {
            return answer;
        }
        let is_plain =
            |value: &Value| matches!(value, Value::Int(_) | Value::Word(_) | Value::Row(_));
        match (choices, site) {
            (Choices::Maps(cells, values), Site::Cells) => self.entries(cells, values),
            (Choices::Subsets(cells), Site::Cells) => self.chosen(cells),
            (Choices::Partitions(cells), Site::Cells) => self.partition(cells),
            (Choices::Subsets(links), Site::Links) => {
                let drawn =
                    links.iter().zip(self.along(links, 1)?).filter(|(_, strokes)| *strokes > 0);
                Ok(Value::Set(drawn.map(|(link, _)| link.clone()).collect()))
            }
            (Choices::Maps(links, values), Site::Links)
                if let Choices::Numbers(range) = &**values =>
            {
                Ok(Value::map(
                    links.clone(),
                    self.along(links, *range.end())?.into_iter().map(Value::Int).collect(),
                ))
            }
            (Choices::Subsets(members), _) if members.iter().all(is_plain) => self.members(members),
            (Choices::Subsets(links), _) if matches!(&links[0], Value::Link(ends) if is_plain(&ends[0])) => {
                self.walk(links)
            }
            (Choices::Maps(keys, values), _) => self.values(Some(keys), values),
            (Choices::Numbers(_) | Choices::Members(_), _) => self.values(None, choices),
            (Choices::Subsets(_) | Choices::Partitions(_), _) => Err(self.only_as_json()),
        }
    }

    /// The answer as `solution` spells it. `None` if the key is something else, such as a list of rows.
    fn json(&self, choices: &Choices, site: Site) -> Option<Result<Value, Fault>> {
        let json @ Json::Array(items) = &serde_json::from_str(&self.lines.join("\n")).ok()? else {
            return None;
        };
        let is_rows = match choices {
            Choices::Maps(_, values) if site == Site::Cells => {
                matches!(**values, Choices::Numbers(_)) || self.listed_rows().is_some()
            }
            // Rows of two look like cells, but no cell has a 0 in it.
            _ => {
                site != Site::Nowhere
                    && self.listed_rows().is_some_and(|signs| {
                        site == Site::Links
                            || matches!(choices, Choices::Partitions(_))
                            || self.board.width() != 2
                            || signs.iter().any(|sign| !matches!(sign.parse(), Ok(1_u64..)))
                    })
            }
        };
        let answer =
            self.program.read_first_find(self.instance, json).filter(|_| !is_rows)?.as_evaluated();
        Some(match answer {
            Value::Set(members) if members.len() < items.len() => {
                Err(Fault::Differs("it names something twice".to_owned()))
            }
            Value::List(parts) => Ok(Value::List(parts.iter().cloned().sorted().collect())),
            answer => Ok(answer),
        })
    }

    pub(super) fn size(&self) -> (usize, usize) {
        (self.board.height(), self.board.width())
    }

    pub(super) fn known_has(&self, member: &Value) -> bool {
        matches!(self.known, Some(Value::Set(members)) if members.binary_search(member).is_ok())
    }

    pub(super) fn has_margins(&self) -> bool {
        self.program.layout.givens.iter().any(|input| matches!(input.shape, Shape::Margin(_)))
    }

    /// Whether a `given` of the model lists this word.
    pub(super) fn is_listed(&self, sign: &str) -> bool {
        self.program.layout.givens.iter().filter_map(Input::entries).any(|entries| {
            matches!(entries, Entries::OneOf(words) if words.iter().any(|word| word.eq_ignore_ascii_case(sign)))
        })
    }

    /// An error that points at the first `text` in the key, or at its first line if that is empty.
    pub(super) fn unreadable(&self, text: &str, cause: String) -> Error {
        let mut lines = self.key.text.lines().zip(self.key.line..);
        let error = match lines.find_map(|(line, number)| Some((line, number, line.find(text)?))) {
            Some((line, number, _)) if text.is_empty() => {
                Error::new(cause).at(number, line, 0..line.len())
            }
            Some((line, number, at)) => Error::new(cause).at(number, line, at..at + text.len()),
            None => Error::new(cause),
        };
        error.in_file(&self.key.file)
    }

    pub(super) fn only_as_json(&self) -> Fault {
        let cause =
            format!("a key to `{}` must be JSON, as in the `solution` of a result", self.name);
        self.unreadable("", cause).into()
    }
}
