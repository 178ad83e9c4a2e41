//! Game ids of Simon Tatham's Portable Puzzle Collection, like `5x5:2cBoBc2`.
//!
//! An id is a size and options, a colon, and a description. It does not name its game, so the model
//! tells which. In most descriptions the letters `a` to `z` are runs of 1 to 26 blanks.

use itertools::Itertools;
use serde_json::{Value as Json, json};

use super::clues::{Clues, Flaw};
use crate::words::quoted;

/// Fills in the clues from the options and the description.
type Decoder = fn(&mut Clues, &str, &str) -> Result<(), Flaw>;

/// Each model, the options that leave its game's rules as the model has them, and its decoder.
#[rustfmt::skip]
const GAMES: &[(&str, &[&str], Decoder)] = &[
    ("akari", &[""], |it, _, text| signs(it, "clue", text, &[('B', "#")])),
    ("binairo", &["", "u"], unruly),
    ("consecutive", &["a"], |it, _, text| unequal(it, "dot", text, ["o"; 4])),
    ("dominosa", &[""], dominosa),
    ("fillomino", &[""], |it, _, text| signs(it, "clue", text, &[])),
    ("futoshiki", &[""], |it, _, text| unequal(it, "sign", text, ["^", ">", "v", "<"])),
    ("galaxies", &[""], galaxies),
    ("hashi", &["", "m2"], |it, _, text| signs(it, "island", text, &[])),
    ("hitori", &[""], singles),
    ("jigsaw", &["j"], jigsaw),
    ("kenken", &["", "m"], keen),
    ("killer", &["k"], killer),
    ("kuromasu", &[""], range),
    ("magnets", &[""], magnets),
    ("masyu", &[""], |it, _, text| signs(it, "pearl", text, &[('B', "b"), ('W', "w")])),
    ("mosaic", &[""], |it, _, text| signs(it, "clue", text, &[])),
    ("nonogram", &[""], pattern),
    ("shikaku", &[""], |it, _, text| numbers(it, "clue", text)),
    ("skyscrapers", &[""], towers),
    ("slant", &[""], slant),
    ("sliding", &[""], fifteen),
    ("slitherlink", &["t0"], |it, _, text| signs(it, "clue", text, &[])),
    ("sudoku", &[""], |it, _, text| numbers(it, "clue", text)),
    ("tents", &[""], tents),
];

pub(crate) struct GameId<'a> {
    game: &'static (&'static str, &'static [&'static str], Decoder),
    size: (usize, Option<usize>),
    options: &'a str,
    /// With the colon before it.
    description: &'a str,
}

/// The number that the text starts with, and the rest.
fn leading(text: &str) -> Option<(usize, &str)> {
    let (digits, rest) = text.split_at(text.bytes().take_while(u8::is_ascii_digit).count());
    Some((digits.parse().ok()?, rest))
}

impl<'a> GameId<'a> {
    /// `is_model` knows the model by its name.
    pub(crate) fn find(text: &'a str, is_model: impl Fn(&str) -> bool) -> Option<Self> {
        let (first, rest) = leading(text)?;
        let second = rest.strip_prefix('x').and_then(leading);
        let rest = second.map_or(rest, |(_, rest)| rest);
        let (options, description) = rest.split_at(rest.find([':', '#'])?);
        let is_id = options.bytes().all(|byte| byte.is_ascii_alphanumeric())
            && !description.contains(char::is_whitespace)
            && description.len() > if description.starts_with(':') { 1 } else { 9 }
            && (description.starts_with(':')
                || description[1..].bytes().all(|it| it.is_ascii_digit()))
            && first < 1000;
        let game = GAMES.iter().find(|game| is_id && is_model(game.0))?;
        Some(Self { game, size: (first, second.map(|(size, _)| size)), options, description })
    }

    pub(crate) fn read(&self) -> Result<Clues, Flaw> {
        let &(model, usual, decode) = self.game;
        let text =
            self.description.strip_prefix(':').ok_or("it is a random seed, and holds no puzzle")?;
        // Its difficulty, from `d` on, says nothing of the rules.
        let options = self.options.split('d').next().unwrap_or_default();
        if !usual.contains(&options) {
            return Err(format!(
                "its options {} are for other rules than those of {model}",
                quoted(options)
            ));
        }
        let (width, height) = match (model, self.size) {
            // The size is that of a box, whose shape the model works out for itself.
            ("sudoku" | "killer", (rows, columns)) => {
                let side = rows.saturating_mul(columns.unwrap_or(rows));
                if (1..=side.isqrt().min(1000)).rfind(|tall| side % tall == 0) != Some(rows) {
                    return Err(format!("its boxes are of another shape than those of {model}"));
                }
                (side, side)
            }
            ("dominosa", (highest, _)) => (highest + 2, highest + 1),
            (_, (width, height)) => (width, height.unwrap_or(width)),
        };
        let mut clues = Clues::new(height, width)?;
        decode(&mut clues, options, text).map(|()| clues)
    }
}

fn meaningless(text: impl ToString) -> Flaw {
    format!("{} has no meaning there", quoted(&text.to_string()))
}

fn exactly<T>(entries: Vec<T>, count: usize) -> Result<Vec<T>, Flaw> {
    let comparison = if entries.len() < count { "fewer" } else { "more" };
    (entries.len() == count)
        .then_some(entries)
        .ok_or(format!("it describes {comparison} than the {count} that its size needs"))
}

fn parts<const N: usize>(text: &str) -> Result<[&str; N], Flaw> {
    text.splitn(N, ',')
        .collect_array()
        .ok_or(format!("it must have {N} parts, with commas between them"))
}

/// Runs of blanks, and between them `words` or numbers of up to `digits` digits. `_` parts two numbers.
fn runs(
    mut text: &str,
    count: usize,
    digits: usize,
    words: &[(char, &str)],
) -> Result<Vec<Json>, Flaw> {
    let mut entries = Vec::new();
    while let Some(sign) = text.chars().next().filter(|_| entries.len() <= count) {
        let length = text.bytes().take(digits).take_while(u8::is_ascii_digit).count();
        let (token, rest) = text.split_at(length.max(sign.len_utf8()));
        match (sign, words.iter().find(|(own, _)| *own == sign)) {
            (_, Some((_, word))) => entries.push((*word).into()),
            ('a'..='z', _) => {
                entries.resize(entries.len() + sign as usize - 'a' as usize + 1, Json::Null)
            }
            ('_', _) => {}
            _ => entries.push(number(token)?),
        }
        text = rest;
    }
    exactly(entries, count)
}

/// Nothing, or `.`, is no clue.
fn number(text: &str) -> Result<Json, Flaw> {
    match text {
        "" | "." => Ok(Json::Null),
        _ => text.parse::<u32>().map(Json::from).map_err(|_| meaningless(text)),
    }
}

fn signs(clues: &mut Clues, given: &str, text: &str, words: &[(char, &str)]) -> Result<(), Flaw> {
    runs(text, clues.cells(), 1, words).map(|entries| clues.put_rows(given, clues.width, &entries))
}

fn numbers(clues: &mut Clues, given: &str, text: &str) -> Result<(), Flaw> {
    runs(text, clues.cells(), 9, &[]).map(|entries| clues.put_rows(given, clues.width, &entries))
}

fn sides(clues: &mut Clues, given: &str, sides: &[&str], entries: Vec<Json>) -> Result<(), Flaw> {
    let count = sides.iter().map(|side| clues.length(side)).sum();
    exactly(entries, count).map(|entries| clues.put_sides(given, sides, entries))
}

/// Each letter is a gap and then a mark, which `mark` gives by the letter. `a` is a gap of `least`, and
/// `z` a gap of 25 with no mark. The entries stop soon after there are `most`.
fn gaps(text: &str, least: usize, most: usize, mark: fn(char) -> Json) -> Result<Vec<Json>, Flaw> {
    let mut entries = Vec::new();
    for sign in text.chars().take(most + 2) {
        let (gap, is_marked) = match sign.to_ascii_lowercase() {
            '_' => (0, true),
            'z' => (25, false),
            letter @ 'a'..='y' => (letter as usize - 'a' as usize + least, true),
            _ => return Err(meaningless(sign)),
        };
        entries.resize((entries.len() + gap).min(most + 2), Json::Null);
        entries.extend(is_marked.then(|| mark(sign)));
    }
    Ok(entries)
}

/// The same, where a last mark stands just past the end.
fn closed_gaps(
    text: &str,
    least: usize,
    count: usize,
    mark: fn(char) -> Json,
) -> Result<Vec<Json>, Flaw> {
    let mut entries = gaps(text, least, count, mark)?;
    entries.pop();
    exactly(entries, count)
}

/// The room of each cell. The borders down the rows come first, and then those across, column by column.
/// A number after a sign repeats it.
fn rooms(clues: &mut Clues, given: &str, text: &str) -> Result<Vec<usize>, Flaw> {
    let [mut edges, level] = clues.edges();
    edges.extend(level.into_iter().sorted_by_key(|(above, _)| above % clues.width));
    let (mut spelt, mut rest) = (String::new(), text);
    while let Some(sign) = rest.chars().next().filter(|_| spelt.len() <= edges.len() + 1) {
        let (count, after) =
            leading(&rest[sign.len_utf8()..]).unwrap_or((1, &rest[sign.len_utf8()..]));
        spelt.extend(std::iter::repeat_n(sign, count.min(edges.len() + 2)));
        rest = after;
    }
    let borders = closed_gaps(&spelt, 1, edges.len(), |_| true.into())?;
    let rooms = clues.rooms(
        edges.into_iter().zip(borders).filter(|(_, border)| border.is_null()).map(|(edge, _)| edge),
    );
    clues.put_rooms(given, &rooms);
    Ok(rooms)
}

fn range(clues: &mut Clues, _: &str, text: &str) -> Result<(), Flaw> {
    clues.put_rows("circle", clues.width, &vec![Json::Null; clues.cells()]);
    numbers(clues, "clue", text)
}

fn jigsaw(clues: &mut Clues, _: &str, text: &str) -> Result<(), Flaw> {
    let [given, borders] = parts(text)?;
    rooms(clues, "region", borders).and(numbers(clues, "clue", given))
}

fn killer(clues: &mut Clues, _: &str, text: &str) -> Result<(), Flaw> {
    let [given, borders, totals] = parts(text)?;
    if !runs(given, clues.cells(), 9, &[])?.iter().all(Json::is_null) {
        return Err("it has given numbers, which this model lacks".to_owned());
    }
    rooms(clues, "cage", borders).and(numbers(clues, "total", totals))
}

fn keen(clues: &mut Clues, _: &str, text: &str) -> Result<(), Flaw> {
    let [borders, mut rest] = parts(text)?;
    let (cages, mut targets, mut signs) = (rooms(clues, "cage", borders)?, Vec::new(), Vec::new());
    while let Some(letter) = rest.chars().next() {
        let at = "asmd".find(letter).ok_or_else(|| meaningless(letter))?;
        let (target, after) = leading(&rest[1..]).ok_or_else(|| meaningless(letter))?;
        signs.push("+-*/"[at..=at].into());
        targets.push(target.into());
        rest = after;
    }
    let count = cages.iter().max().map_or(0, |last| last + 1);
    clues.put_by_room("target", &cages, exactly(targets, count)?);
    clues.put_by_room("sign", &cages, signs);
    Ok(())
}

fn unruly(clues: &mut Clues, options: &str, text: &str) -> Result<(), Flaw> {
    clues.params.push(("repeats", (options != "u").to_string()));
    let bits = closed_gaps(text, 0, clues.cells(), |sign| u8::from(sign.is_uppercase()).into())?;
    clues.put_rows("clue", clues.width, &bits);
    Ok(())
}

/// After its number, a cell has `U`, `R`, `D` and `L` for the neighbours that it is greater than, or next to.
fn unequal(
    clues: &mut Clues,
    given: &str,
    text: &str,
    [up, right, down, left]: [&str; 4],
) -> Result<(), Flaw> {
    let cells = exactly(
        text.trim_end_matches(',').split(',').take(clues.cells() + 1).collect(),
        clues.cells(),
    )?;
    let (mut numbers, mut marks) = (Vec::new(), std::collections::BTreeMap::new());
    for (at, cell) in cells.into_iter().enumerate() {
        let (own, ways) = leading(cell).ok_or_else(|| meaningless(cell))?;
        numbers.push(Some(own).filter(|&own| own > 0).into());
        let (row, column) = (at / clues.width + 1, at % clues.width + 1);
        for way in ways.chars() {
            let (ends, mark) = match way {
                'U' => ([[row - 1, column], [row, column]], up),
                'R' => ([[row, column], [row, column + 1]], right),
                'D' => ([[row, column], [row + 1, column]], down),
                'L' => ([[row, column - 1], [row, column]], left),
                _ => return Err(meaningless(way)),
            };
            if marks.insert(ends, mark).is_some_and(|other| other != mark) {
                return Err("it has two cells that are each greater than the other".to_owned());
            }
        }
    }
    clues.put_rows("clue", clues.width, &numbers);
    clues.put(given, marks.into_iter().map(|entry| json!(entry)).collect_vec());
    Ok(())
}

fn towers(clues: &mut Clues, _: &str, text: &str) -> Result<(), Flaw> {
    clues.put("tallest", clues.width);
    clues.put("diagonals", 0);
    let (seen, given) = text.split_once(',').unwrap_or((text, ""));
    sides(
        clues,
        "seen",
        &["top", "bottom", "left", "right"],
        seen.split('/').map(number).try_collect()?,
    )?;
    numbers(
        clues,
        "clue",
        &if given.is_empty() { "a".repeat(clues.cells()) } else { given.to_owned() },
    )
}

fn tents(clues: &mut Clues, _: &str, text: &str) -> Result<(), Flaw> {
    let [trees, counts] = parts(text)?;
    clues.put_rows("tree", clues.width, &closed_gaps(trees, 1, clues.cells(), |_| "T".into())?);
    sides(clues, "count", &["top", "left"], counts.split(',').map(number).try_collect()?)
}

fn pattern(clues: &mut Clues, _: &str, text: &str) -> Result<(), Flaw> {
    let runs = |line: &str| {
        line.split('.')
            .filter(|run| !matches!(*run, "" | "0"))
            .map(number)
            .collect::<Result<Json, _>>()
    };
    sides(clues, "clue", &["top", "left"], text.split('/').map(runs).try_collect()?)
}

fn slant(clues: &mut Clues, _: &str, text: &str) -> Result<(), Flaw> {
    let corners = runs(text, (clues.height + 1) * (clues.width + 1), 1, &[])?;
    clues.put_rows("clue", clues.width + 1, &corners);
    Ok(())
}

fn galaxies(clues: &mut Clues, _: &str, text: &str) -> Result<(), Flaw> {
    let (width, count) = (2 * clues.width - 1, (2 * clues.height - 1) * (2 * clues.width - 1));
    let dots = gaps(text.trim_end_matches('z'), 0, count, |_| "o".into())?
        .into_iter()
        .pad_using(count, |_| Json::Null);
    clues.put_rows("dot", width, &exactly(dots.collect(), count)?);
    Ok(())
}

/// A digit or a letter for each number.
fn digits(text: &str) -> Result<Vec<Json>, Flaw> {
    let digit = |sign: char| match sign.to_digit(36) {
        Some(digit) => Ok((digit + if sign.is_ascii_uppercase() { 26 } else { 0 }).into()),
        None => number(&sign.to_string()),
    };
    text.chars().map(digit).collect()
}

fn singles(clues: &mut Clues, _: &str, text: &str) -> Result<(), Flaw> {
    clues.put_rows("n", clues.width, &exactly(digits(text)?, clues.cells())?);
    Ok(())
}

/// A number past 9 is in square brackets.
fn dominosa(clues: &mut Clues, _: &str, text: &str) -> Result<(), Flaw> {
    let piece = |(at, piece): (usize, &str)| {
        if at % 2 == 0 { digits(piece) } else { Ok(vec![number(piece)?]) }
    };
    let pips: Vec<_> = text.split(['[', ']']).enumerate().map(piece).flatten_ok().try_collect()?;
    clues.put_rows("n", clues.width, &exactly(pips, clues.cells())?);
    Ok(())
}

/// Each cell says which half of its plate it is, or `*` if it is in none.
fn magnets(clues: &mut Clues, _: &str, text: &str) -> Result<(), Flaw> {
    let [counts @ .., halves] = parts::<5>(text)?;
    sides(clues, "count", &["top", "left", "bottom", "right"], digits(&counts.concat())?)?;
    let halves = exactly(halves.chars().collect(), clues.cells())?;
    let [across, down] = clues.edges();
    let is = |ends: [char; 2], &(a, b): &(usize, usize)| [halves[a], halves[b]] == ends;
    let plates = across
        .into_iter()
        .filter(|edge| is(['L', 'R'], edge))
        .chain(down.into_iter().filter(|edge| is(['T', 'B'], edge)))
        .collect_vec();
    if 2 * plates.len() != halves.iter().filter(|&&half| half != '*').count() {
        return Err("it has half a plate".to_owned());
    }
    clues.put_rooms("plate", &clues.rooms(plates));
    Ok(())
}

fn fifteen(clues: &mut Clues, _: &str, text: &str) -> Result<(), Flaw> {
    let tiles = exactly(text.split(',').map(number).try_collect()?, clues.cells())?;
    clues.put_rows("start", clues.width, &tiles);
    clues.put_rows(
        "target",
        clues.width,
        &(1..clues.cells()).chain([0]).map(Json::from).collect_vec(),
    );
    Ok(())
}
