//! The parts that the body of an address is made of. Each is read and written by one description.

use itertools::Itertools;
use serde_json::{Value as Json, json};

use super::codes::{Body, Code, Entry, PER_DIRECTION, UNTOLD, digit, value};
use super::rooms::Plan;
use crate::input::formats::clues::{Clues, Flaw, items};

/// The name of a `given` or a `param` of the model.
pub(super) type Name = &'static str;

/// The entries that stand for a word, such as `#`. Any other entry is a number.
pub(super) type Words = &'static [(i64, &'static str)];

#[derive(Clone, Copy)]
pub(super) enum Section {
    Cells(Name, Code, Words),
    /// The same, but left out if the grid is empty.
    OptionalCells(Name, Words),
    /// Numbers for the first `given`, and this word for the second where the number is untold.
    NumbersOr(Name, Name, &'static str),
    /// Words, each of which gets a number.
    Labels(Name),
    Corners(Name),
    Points(Name, Words),
    Rooms(Plan),
    /// These sides of a margin, in order.
    Sides(Name, &'static [&'static str], Code, Words),
    /// A nonogram's lists, each from the grid outwards in room for its longest.
    Runs(Name),
    /// Two counts above each column and beside each row: first of `-`, and then of `+`.
    Poles(Name),
    /// Numbers and their directions. One with no direction or no number is a wall.
    Arrows(Name, Name),
    /// A Kakuro's totals down and across. The address leaves the top row and left column out of its size.
    Totals(Name, Name),
    /// A number before the body, for a `given` or for a `param`.
    Count(Name),
    Param(Name),
    Fleet(Name),
    /// A `given` that the address does not have, since it is always this for a grid of its width.
    Fixed(Name, fn(usize) -> usize),
}

pub(super) const BITS: Code = Code::Packed(5, 2);

/// Up, down, left and right.
const WAYS: [[i64; 2]; 4] = [[-1, 0], [1, 0], [0, -1], [0, 1]];

pub(super) fn decoded(entries: Vec<Entry>, words: Words) -> Result<Vec<Json>, Flaw> {
    let clue = |entry: Entry| match (entry, words.iter().find(|(code, _)| Some(*code) == entry)) {
        (_, Some((_, word))) => Ok(if word.is_empty() { Json::Null } else { (*word).into() }),
        (Some(UNTOLD), _) => Err("it has a clue `?`, which this model lacks".to_owned()),
        (entry, _) => Ok(entry.into()),
    };
    entries.into_iter().map(clue).collect()
}

pub(super) fn encoded(clues: &[Json], words: Words) -> Result<Vec<Entry>, Flaw> {
    let entry = |clue: &Json| match (clue.as_i64(), words.iter().find(|(_, word)| clue == word)) {
        _ if clue.is_null() => Ok(None),
        (_, Some(&(code, _))) | (Some(code @ 0..), _) => Ok(Some(code)),
        _ => Err(format!("an address has no way to write {clue}")),
    };
    clues.iter().map(entry).collect()
}

impl Section {
    /// How many rows and columns the puzzle has beyond the size in its address.
    pub(super) fn border(self) -> usize {
        usize::from(matches!(self, Self::Totals(..)))
    }

    pub(super) fn read(self, body: &mut Body<'_>, clues: &mut Clues) -> Result<(), Flaw> {
        let (height, width, cells) = (clues.height, clues.width, clues.cells());
        match self {
            Self::Cells(given, code, words) => {
                clues.put_rows(given, width, &decoded(code.read(body, cells)?, words)?)
            }
            Self::OptionalCells(given, _) if body.0.is_empty() => {
                clues.put_rows(given, width, &vec![Json::Null; cells])
            }
            Self::OptionalCells(given, words) => {
                Self::Cells(given, Code::Hex, words).read(body, clues)?
            }
            Self::Labels(given) => Self::Cells(given, Code::Hex, &[]).read(body, clues)?,
            Self::NumbersOr(numbers, others, word) => {
                let entries = Code::Hex.read(body, cells)?;
                let words =
                    entries.iter().map(|&entry| (entry == Some(UNTOLD)).then_some(word).into());
                clues.put_rows(others, width, &words.collect_vec());
                clues.put_rows(numbers, width, &decoded(entries, &[(UNTOLD, "")])?);
            }
            Self::Corners(given) => {
                let entries = Code::Small.read(body, (height + 1) * (width + 1))?;
                clues.put_rows(given, width + 1, &decoded(entries, &[(UNTOLD, "")])?);
            }
            Self::Points(given, words) => {
                let entries = Code::Dots.read(body, (2 * height - 1) * (2 * width - 1))?;
                clues.put_rows(given, 2 * width - 1, &decoded(entries, words)?);
            }
            Self::Rooms(plan) => plan.read(body, clues)?,
            Self::Sides(given, sides, code, words) => {
                let count = sides.iter().map(|side| clues.length(side)).sum();
                clues.put_sides(given, sides, decoded(code.read(body, count)?, words)?);
            }
            Self::Runs(given) => {
                let (down, across) = (height.div_ceil(2), width.div_ceil(2));
                let entries =
                    decoded(Code::Hex.read(body, width * down + height * across)?, &[(0, "")])?;
                let runs = |slots: &[Json]| {
                    slots.iter().rev().filter(|run| !run.is_null()).cloned().collect::<Json>()
                };
                let (top, left) = entries.split_at(width * down);
                clues.put_side(given, "top", &top.chunks(down).map(runs).collect_vec());
                clues.put_side(given, "left", &left.chunks(across).map(runs).collect_vec());
            }
            Self::Poles(given) => {
                let entries = decoded(Code::Hex.read(body, 2 * (width + height))?, &[])?;
                let (minus, plus): (Vec<_>, Vec<_>) =
                    entries.into_iter().tuples::<(_, _)>().unzip();
                for (counts, [level, upright]) in
                    [(minus, ["bottom", "right"]), (plus, ["top", "left"])]
                {
                    clues.put_side(given, level, &counts[..width]);
                    clues.put_side(given, upright, &counts[width..]);
                }
            }
            Self::Arrows(numbers, ways) => {
                let parts = |entry: Entry| match entry {
                    None => (Json::Null, Json::Null),
                    Some(..PER_DIRECTION) => ("#".into(), "#".into()),
                    Some(both) => (
                        (both % PER_DIRECTION).into(),
                        json!(WAYS[(both / PER_DIRECTION) as usize - 1]),
                    ),
                };
                let (own, steps): (Vec<_>, Vec<_>) =
                    Code::Arrows.read(body, cells)?.into_iter().map(parts).unzip();
                clues.put_rows(numbers, width, &own);
                clues.put_rows(ways, width, &steps);
            }
            Self::Totals(down, across) => {
                let walls = super::kakuro::read(body, height, width)?;
                for (given, part) in [(down, 0), (across, 1)] {
                    clues.put_rows(
                        given,
                        width,
                        &walls
                            .iter()
                            .map(|wall| wall.map(|totals| totals[part]).into())
                            .collect_vec(),
                    );
                }
            }
            Self::Count(given) => clues.put(given, body.field()?),
            Self::Param(name) => clues.params.push((name, body.field()?.to_string())),
            Self::Fleet(given) => clues.put(given, fleet(body)?),
            Self::Fixed(given, of_width) => clues.put(given, of_width(width)),
        }
        Ok(())
    }

    pub(super) fn write(self, clues: &mut Clues) -> Result<String, Flaw> {
        let (height, width) = (clues.height, clues.width);
        match self {
            Self::Cells(given, code, words) => {
                code.write(&encoded(&clues.take_rows(given), words)?)
            }
            Self::OptionalCells(given, words) => match encoded(&clues.take_rows(given), words)? {
                entries if entries.iter().all(Option::is_none) => Ok(String::new()),
                entries => Code::Hex.write(&entries),
            },
            Self::Labels(given) => {
                let labels = clues.take_rows(given);
                let is_word = |label: &&Json| !label.is_null() && *label != "#";
                let words = labels.iter().filter(is_word).map(Json::to_string).unique();
                let numbers: rustc_hash::FxHashMap<_, i64> = words.zip(1..).collect();
                let number = |label: &Json| {
                    numbers.get(&label.to_string()).map_or(label.clone(), |&it| it.into())
                };
                Code::Hex.write(&encoded(&labels.iter().map(number).collect_vec(), &[])?)
            }
            Self::NumbersOr(numbers, others, _) => {
                let entries = encoded(&clues.take_rows(numbers), &[])?
                    .into_iter()
                    .zip(clues.take_rows(others));
                let either =
                    entries.map(|(number, word)| number.or((!word.is_null()).then_some(UNTOLD)));
                Code::Hex.write(&either.collect_vec())
            }
            Self::Corners(given) => Code::Small.write(&encoded(&clues.take_rows(given), &[])?),
            Self::Points(given, words) => {
                Code::Dots.write(&encoded(&clues.take_rows(given), words)?)
            }
            Self::Rooms(plan) => plan.write(clues),
            Self::Sides(given, sides, code, words) => code.write(&encoded(
                &sides.iter().flat_map(|side| clues.take_side(given, side)).collect_vec(),
                words,
            )?),
            Self::Runs(given) => {
                let mut slots = Vec::new();
                for (side, room) in [("top", height.div_ceil(2)), ("left", width.div_ceil(2))] {
                    for runs in clues.take_side(given, side) {
                        if runs.as_array().is_none_or(|runs| runs.len() > room) {
                            return Err(
                                "it has a line with no clue, or with more runs than fit".to_owned()
                            );
                        }
                        slots.extend(items(runs).into_iter().rev().pad_using(room, |_| Json::Null));
                    }
                }
                Code::Hex.write(&encoded(&slots, &[])?)
            }
            Self::Poles(given) => {
                let [minus, plus] = [["bottom", "right"], ["top", "left"]]
                    .map(|sides| sides.map(|side| clues.take_side(given, side)).concat());
                Code::Hex.write(&encoded(&minus.into_iter().interleave(plus).collect_vec(), &[])?)
            }
            Self::Arrows(numbers, ways) => {
                let entry = |(number, step): (Entry, Json)| match (
                    number,
                    WAYS.iter().position(|way| json!(way) == step),
                ) {
                    (Some(number @ 0..PER_DIRECTION), Some(way)) => {
                        Ok(Some((way as i64 + 1) * PER_DIRECTION + number))
                    }
                    (None | Some(UNTOLD), None) => Ok(number),
                    _ => Err("it has a clue that is not a small number with an arrow".to_owned()),
                };
                let parts = encoded(&clues.take_rows(numbers), &[(UNTOLD, "#")])?
                    .into_iter()
                    .zip(clues.take_rows(ways));
                Code::Arrows.write(&parts.map(entry).collect::<Result<Vec<_>, _>>()?)
            }
            Self::Totals(down, across) => {
                let [down, across] =
                    [down, across].map(|given| encoded(&clues.take_rows(given), &[(0, "#")]));
                let walls = down?
                    .into_iter()
                    .zip(across?)
                    .map(|(down, across)| Some([down?, across.unwrap_or(0)]));
                super::kakuro::write(&walls.collect_vec(), width)
            }
            Self::Count(given) => Ok(format!("{}/", clues.take(given))),
            Self::Param(name) => {
                let at = clues
                    .params
                    .iter()
                    .position(|(known, _)| *known == name)
                    .ok_or("a param is missing")?;
                Ok(format!("{}/", clues.params.remove(at).1))
            }
            Self::Fleet(given) => {
                let ships: Vec<_> = encoded(&items(clues.take(given)), &[])?
                    .into_iter()
                    .flatten()
                    .map(ship)
                    .try_collect()?;
                Ok(format!("/{}/{}", ships.len(), ships.join("/")))
            }
            Self::Fixed(given, of_width) => match clues.take(given) == of_width(width) {
                true => Ok(String::new()),
                false => Err(format!("an address needs `{given}` to be {}", of_width(width))),
            },
        }
    }
}

/// The lengths of the ships, longest first: one of the usual fleets, or a picture of each ship.
fn fleet(body: &mut Body<'_>) -> Result<Vec<i64>, Flaw> {
    if body.skip("//") {
        let longest = value(body.next()?, 15)? - 9;
        let ships = (1..=longest).flat_map(|count| vec![longest + 1 - count; count as usize]);
        return if longest < 3 {
            Err("its fleet is unknown".to_owned())
        } else {
            Ok(ships.collect())
        };
    }
    body.skip("/");
    let mut lengths = Vec::new();
    for _ in 0..body.field()? {
        let (width, height) = (body.number(1, 36)?, body.number(1, 36)?);
        let length = width * height;
        if width.min(height) != 1 || !body.skip(&ship(length)?[2..]) {
            return Err("it has a ship that is not straight".to_owned());
        }
        body.skip("/");
        lengths.push(length);
    }
    Ok(lengths)
}

/// Its width, its height of 1, and a bit for each of its cells.
fn ship(length: i64) -> Result<String, Flaw> {
    if !(1..36).contains(&length) {
        return Err(format!("an address has no room for a ship of {length}"));
    }
    Ok(format!("{}1{}", digit(length), BITS.write(&vec![Some(1); length as usize])?))
}
