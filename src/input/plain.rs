//! An instance written out plainly, so that reading it again with the same settings gives the same instance.

use std::borrow::Cow;
use std::fmt::Write;

use itertools::Itertools;

use super::plain_grids::{characters, marks, needs_header, signs, with_gaps};
use super::typed::clues::{cells_at, map_of};
use super::typed::entry::{joined, spelling};
use super::typed::gaps::look_alike;
use crate::grid::{Cell, Grid, Square};
use crate::instance::{Entries, Given, Input, Layout, Map, SIDES, Shape, Value};

struct Writer<'a> {
    text: String,
    layout: &'a Layout,
    givens: &'a [Given],
    is_hex: bool,
}

pub(super) fn write(layout: &Layout, givens: &[Given], is_hex: bool) -> String {
    let mut writer = Writer { text: String::new(), layout, givens, is_hex };
    let inputs = &layout.givens;
    // A margin comes before its grid, which is then not searched for one.
    let margin = layout.margin();
    let place = |at: usize| match inputs.iter().position(|input| input.shape.has_board()) {
        Some(first) if Some(at) == margin => 2 * first,
        _ => 2 * at + 1,
    };
    let order =
        (0..inputs.len()).filter(|&at| layout.typed_with(at) == at).sorted_by_key(|&at| place(at));
    let blocks = order.map(|at| (at, writer.grid(at))).collect_vec();
    // A header covers all the grids after it, so if one grid needs one, each has its own.
    let is_sized = blocks.iter().any(|(at, grid)| {
        let has_gaps = layout.in_gaps_of(*at) != [None, None];
        grid.as_ref().is_some_and(|it| needs_header(it, is_hex) || has_gaps && it.width() < 3)
    });
    // Single values go by their names, but not in the text that runs of older models are known by.
    let has_labels = inputs.iter().any(|it| {
        matches!(it.shape, Shape::List(_) | Shape::Counted(..) | Shape::Margin(_))
            || matches!(it.entries(), Some(Entries::Range(_)))
    });
    let mut is_open = true;
    for (at, grid) in blocks {
        let Input { name, shape, .. } = &inputs[at];
        let is_labelled = has_labels && grid.is_none() && !matches!(shape, Shape::Table(_));
        if !is_open && !is_labelled {
            writer.text.push('\n');
        }
        is_open = is_labelled;
        match (grid, &givens[at], shape) {
            (Some(grid), ..) => writer.block(at, &grid, is_sized),
            (_, Given::Value(rows), Shape::Table(columns)) => {
                writer.line(columns.iter().map(|column| &column.name).format(", "));
                for row in rows.members() {
                    writer.line((0..columns.len()).map(|at| entry(&row.part(at))).format(", "));
                }
            }
            (_, Given::Value(list), Shape::List(entries) | Shape::Counted(entries, _)) => {
                writer.list(name, entries, list.members())
            }
            (_, Given::Value(value), Shape::Single(entries)) => {
                let label = if has_labels { format!("{name}: ") } else { String::new() };
                writer.line(label + &member(entries, value));
            }
            _ => writer.margin(at),
        }
    }
    writer.text
}

impl<'a> Writer<'a> {
    fn line(&mut self, line: impl std::fmt::Display) {
        let _ = writeln!(self.text, "{line}");
    }

    fn entries(&self, index: usize) -> &'a Entries {
        self.layout.givens[index].shape.entries().unwrap_or(&Entries::Word)
    }

    fn board(&self) -> (usize, usize) {
        self.givens.iter().find_map(Given::board).map_or((0, 0), |it| (it.height(), it.width()))
    }

    /// The clue at `key`, with all its parts, as it is typed. A plain number stays a number.
    fn clue(&self, index: usize, key: &Value) -> Option<Value> {
        let entries = self.entries(index);
        let parts = self.givens[index..][..entries.parts().len()].iter().map(|given| match given {
            Given::Grid(grid) => grid.get(key.cell()).value().cloned(),
            Given::Clues { map, .. } => map.as_map().get(key).cloned(),
            Given::Value(_) => None,
        });
        let clue = joined(parts)?;
        Some(match &clue.as_map().values[..] {
            [plain @ (Value::Int(_) | Value::List(_))] => plain.clone(),
            _ => Value::word(&spelling(entries, &clue)),
        })
    }

    /// The grid that a `given` is typed as, if it is typed as one.
    fn grid(&self, index: usize) -> Option<Cow<'a, Grid<Value>>> {
        let square = |key: Value| self.clue(index, &key).map_or(Square::Blank, Square::Filled);
        let keyed = |(height, width), key: fn(Cell) -> Value| {
            Grid::new(width, Cell::rectangle(height, width).map(key).map(square).collect())
        };
        let is_spelt =
            matches!(self.entries(index), Entries::Parts(_) | Entries::Arrow | Entries::Cell);
        let (height, width) = self.board();
        Some(Cow::Owned(match (&self.givens[index], &self.layout.givens[index].shape) {
            (Given::Grid(grid), _) if !is_spelt => return Some(Cow::Borrowed(grid)),
            (Given::Grid(grid), _) => {
                grid.map(
                    |cell, own| {
                        if own.is_hole() { Square::Hole } else { square(Value::Pair(cell)) }
                    },
                )
            }
            (_, Shape::Corners(_)) => keyed((height + 1, width + 1), Value::Corner),
            (_, Shape::Points(_)) => keyed((2 * height - 1, 2 * width - 1), cells_at),
            _ => return None,
        }))
    }

    fn block(&mut self, index: usize, grid: &Grid<Value>, is_sized: bool) {
        let entries = self.entries(index);
        match &self.layout.givens[index].shape {
            _ if let Some(chart) = grid.chart() => return self.text.push_str(&chart.text),
            Shape::Grid(Entries::Char) => return characters(&mut self.text, grid),
            Shape::Matrix(_) if grid.labels().is_some() || grid.height() != grid.width() => {
                return matrix(&mut self.text, grid);
            }
            _ if is_sized => self.line(format_args!("{}x{}", grid.height(), grid.width())),
            _ => {}
        }
        let gaps =
            self.layout.in_gaps_of(index).map(|at| Some((self.whole_map(at?), self.entries(at?))));
        let gaps =
            gaps.each_ref().map(|it| it.as_ref().map(|(map, entries)| (map.as_map(), *entries)));
        let has_marks = |(map, _): &(&Map, _)| !map.keys.is_empty();
        match gaps.iter().flatten().any(has_marks)
            || gaps[0].is_some_and(|(_, it)| look_alike(entries, it))
        {
            true => with_gaps(&mut self.text, (grid, entries), gaps),
            false => marks(&mut self.text, grid, entries, self.is_hex),
        }
    }

    /// The clues of all the parts of a `given` that is no grid.
    fn whole_map(&self, index: usize) -> Value {
        let keys =
            self.givens[index..][..self.entries(index).parts().len()].iter().flat_map(|given| {
                match given {
                    Given::Clues { map, .. } => &map.as_map().keys[..],
                    _ => &[],
                }
            });
        map_of(keys.unique().filter_map(|key| Some((key.clone(), self.clue(index, key)?))))
    }

    /// The sides that have clues, and those that are needed to tell the size of the grid.
    fn margin(&mut self, index: usize) {
        let (entries, (height, width)) = (self.entries(index), self.board());
        let is_bare = !self.layout.has_grid() || self.whole_map(index).as_map().keys.is_empty();
        let spelt = |clue: &Option<Value>| match clue {
            None => signs(entries).0.to_owned(),
            Some(Value::List(members)) if members.is_empty() => "0".to_owned(),
            Some(Value::List(members)) => members.iter().map(|it| spelling(entries, it)).join(" "),
            Some(clue) => clue.to_string(),
        };
        let between = if matches!(entries, Entries::List(_)) { ", " } else { " " };
        for side in SIDES {
            let clues = side
                .squares(height, width)
                .map(|at| self.clue(index, &Value::Pair(at)))
                .collect_vec();
            if clues.iter().any(Option::is_some) || is_bare && ["top", "left"].contains(&side.name)
            {
                self.line(format_args!("{}: {}", side.name, clues.iter().map(spelt).join(between)));
            }
        }
    }

    /// A list of lists has a line for each, and so may have none.
    fn list(&mut self, name: &str, entries: &Entries, members: &[Value]) {
        let spelt = |members: &[Value], nothing: &str| match members {
            [] => format!("{name}: {nothing}"),
            _ => format!("{name}: {}", members.iter().map(|it| member(entries, it)).format(" ")),
        };
        if !matches!(entries, Entries::List(_)) || members.is_empty() && self.text.is_empty() {
            return self.line(spelt(members, "[]"));
        }
        members.iter().for_each(|inner| self.line(spelt(inner.members(), "[[]]")));
    }
}

fn member(entries: &Entries, value: &Value) -> String {
    if matches!(value, Value::Pair(_)) { spelling(entries, value) } else { entry(value) }
}

fn entry(value: &Value) -> String {
    match value {
        Value::Word(word) if word.is_empty() || !word.chars().all(char::is_alphanumeric) => {
            format!("\"{}\"", word.replace('"', "\"\""))
        }
        _ => value.to_string(),
    }
}

/// Its size tells its labels from its entries.
fn matrix(text: &mut String, grid: &Grid<Value>) {
    let (side, top) = grid.labels().map_or((&[][..], &[][..]), |it| (&it.side, &it.top));
    let label = |label: &String| entry(&Value::word(label));
    let _ = writeln!(text, "{}x{}", grid.height(), grid.width());
    if !top.is_empty() {
        let corner = side.first().map(|_| String::new());
        let _ = writeln!(text, "{}", corner.into_iter().chain(top.iter().map(label)).format(", "));
    }
    for (at, row) in grid.rows().enumerate() {
        let entries = row.iter().map(|square| square.value().map_or(".".to_owned(), entry));
        let _ =
            writeln!(text, "{}", side.get(at).map(label).into_iter().chain(entries).format(", "));
    }
}
