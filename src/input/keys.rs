//! Answer keys: the `[Solution]` under a puzzle, or a file that has nothing but keys.
//!
//! A key is kept as text, since only the puzzle's auditor knows what it should hold. Only `check`
//! asks for keys. Other commands never wait for the lines after a puzzle.

use std::fs::File;
use std::path::Path;
use std::sync::Arc;

use itertools::Itertools;
use rustc_hash::{FxHashMap, FxHashSet};

use super::heading::{self, Heading};
use super::lines::{Line, Lines, cannot_read};
use super::marks::Legend;
use super::punctuation::{Outline, bare};
use super::size::Size;
use super::sources::is_idle;
use super::{Entries, Input, LOOKAHEAD, Layout, Notation, Reader, Reading, Shape};
use super::{block, compact, jsonl, prose};
use crate::error::{Error, counted};
use crate::grid::{Grid, Square};
use crate::record::{Instance, Key, Value};

/// Where the keys come from.
#[derive(Clone, Debug, Default)]
pub(crate) enum Keys {
    #[default]
    Ignored,
    /// Each puzzle's own `[Solution]` section or `key` field.
    Attached,
    Filed(Arc<KeyFile>),
}

#[derive(Debug)]
pub(crate) struct KeyFile {
    name: Arc<str>,
    keys: Vec<Key>,
    /// For each title, the place of its key, unless it has several.
    titles: FxHashMap<String, Option<usize>>,
    /// For each place, whether its key is for the puzzle at the same place.
    in_order: Vec<bool>,
}

/// The lines of one key in a file of keys.
#[derive(Default)]
struct Section {
    title: Option<String>,
    /// It stands under `[Solution]`.
    is_announced: bool,
    lines: Vec<Line>,
}

impl KeyFile {
    /// `puzzles` are the ids of those to check, if they are known. The keys of a model `of_moves` are
    /// lines of letters, and any others are grids.
    pub(crate) fn read(
        path: &Path,
        reading: &Reading,
        of_moves: bool,
        puzzles: Option<&[String]>,
    ) -> Result<Self, Error> {
        let name: Arc<str> = path.display().to_string().into();
        let read = || {
            let mut lines = File::open(path).and_then(Lines::open).map_err(|e| cannot_read(&e))?;
            lines.begin("this file of keys");
            while lines.peek(0).is_some_and(is_idle) {
                lines.advance(1);
            }
            let titled = if lines.peek(0).is_some_and(jsonl::is_json) {
                let lines = std::iter::from_fn(|| lines.pop()).filter(|line| !is_idle(line));
                lines.map(|line| jsonl::filed_key(&line, &name, reading)).try_collect()?
            } else {
                let sections = match of_moves {
                    true => plans(&mut lines, reading.notation, puzzles),
                    false => one_on_each_line(announced(grids(&mut lines)), are_sudokus),
                };
                let key = |section: Section| (section.title, key(&section.lines, &name, reading));
                sections.into_iter().map(key).collect()
            };
            lines.take_failure().map_or(Ok(()), Err)?;
            Self::new(name.clone(), titled, puzzles)
        };
        read().map_err(|error| error.in_file(&name))
    }

    /// Keys that go by their order must be as many as the puzzles, or some would go astray.
    fn new(
        name: Arc<str>,
        titled: Vec<(Option<String>, Key)>,
        puzzles: Option<&[String]>,
    ) -> Result<Self, Error> {
        let (titles, keys): (Vec<_>, Vec<_>) = titled.into_iter().unzip();
        let in_order = in_order(&titles, puzzles);
        let mut file = Self { name, keys, titles: FxHashMap::default(), in_order };
        for (place, title) in titles.into_iter().enumerate() {
            let Some(title) = title else { continue };
            file.titles.entry(title).and_modify(|place| *place = None).or_insert(Some(place));
        }
        match puzzles.map(<[_]>::len) {
            _ if file.keys.is_empty() => Err(Error::new("there is no key in it")),
            Some(puzzles) if puzzles != file.keys.len() && !file.is_all_titled() => {
                let (keys, puzzles) = (counted(file.keys.len(), "key"), counted(puzzles, "puzzle"));
                Err(Error::new(format!("it has {keys}, for {puzzles}"))
                    .help("leave a blank line between keys, or give each its puzzle's `title:`"))
            }
            _ => Ok(file),
        }
    }

    pub(super) fn identify(&self, feed: &mut impl FnMut(&str)) {
        self.keys.iter().for_each(|key| feed(&key.text));
        let titles = self.titles.iter().sorted_by_key(|&(title, place)| (place, title));
        titles.for_each(|(title, _)| feed(title));
    }

    fn is_all_titled(&self) -> bool {
        self.titles.len() == self.keys.len()
    }

    /// The key of the puzzle with this id and place, from 0.
    pub(super) fn key(&self, id: &str, place: usize) -> Result<Key, Error> {
        let by_order = (self.in_order.get(place) == Some(&true)).then_some(place);
        let place = self.titles.get(id).copied().flatten().or(by_order);
        let missing = || {
            let error = Error::new(format!("there is no key for `{id}`")).in_file(&self.name);
            error.help("give each key its puzzle's title, or give no key a title")
        };
        place.map(|place| self.keys[place].clone()).ok_or_else(missing)
    }
}

/// Which keys may go by their place. Titles that name no puzzle at all are only captions. Once one
/// does, no key goes to a puzzle of another name, and one out of its place discredits the whole order.
fn in_order(titles: &[Option<String>], puzzles: Option<&[String]>) -> Vec<bool> {
    let Some(puzzles) = puzzles else { return titles.iter().map(Option::is_none).collect() };
    let ids: FxHashSet<_> = puzzles.iter().collect();
    let names_puzzle = |title: &Option<String>| title.as_ref().is_some_and(|it| ids.contains(it));
    let fits = |(title, id): (&Option<String>, &String)| title.as_ref().is_none_or(|it| it == id);
    let pairs = || titles.iter().zip(puzzles);
    if titles.len() != puzzles.len() || pairs().any(|pair| names_puzzle(pair.0) && !fits(pair)) {
        return Vec::new();
    }
    let are_captions = !titles.iter().any(names_puzzle);
    pairs().map(|pair| are_captions || fits(pair)).collect()
}

/// The paragraphs of a file of grids, each with the title above it.
fn grids(lines: &mut Lines) -> Vec<Section> {
    let legend = Legend { entries: &Entries::Int, hole: None };
    let (mut sections, mut open) = (Vec::new(), Section::default());
    while lines.peek(0).is_some() {
        let is_prose = open.lines.is_empty() && prose::stands_at(lines, 0, legend);
        let Some(line) = lines.pop() else { break };
        let heading = Heading::of(&line);
        if line.is_comment() || open.lines.is_empty() && Size::stated(&line).is_some() {
            continue;
        }
        let is_break = heading.is_some() || line.is_empty_row();
        if is_break && !open.lines.is_empty() {
            sections.push(std::mem::take(&mut open));
        }
        match heading {
            Some(Heading::Title(title)) => open.title = Some(title.to_owned()),
            Some(Heading::Solution) => open.is_announced = true,
            _ if is_break || is_prose && heading::assignment(&line).is_some() => {}
            _ if is_prose => _ = open.title.get_or_insert_with(|| bare(line.content()).to_owned()),
            _ => open.lines.push(line),
        }
    }
    sections.extend((!open.lines.is_empty()).then_some(open));
    sections
}

/// The plans in a file of levels, as their own notation reads it, or else in a file of plans alone.
fn plans(
    lines: &mut Lines,
    notation: Option<Notation>,
    puzzles: Option<&[String]>,
) -> Vec<Section> {
    let lines = std::iter::from_fn(|| lines.pop()).collect_vec();
    if let (Some(notation), Some(first)) = (notation, lines.first()) {
        let text = lines.iter().map(|line| &line.text).join("\n");
        let mut again = Lines::of(text).starting_at(first.number);
        let next = || Some((notation.read)(&mut again)).filter(|levels| !levels.is_empty());
        let solved = std::iter::from_fn(next).flatten().filter(|level| !level.key.is_empty());
        let sections = solved.map(|level| Section {
            title: level.title,
            is_announced: true,
            lines: level.key,
        });
        let sections = sections.collect_vec();
        if !sections.is_empty() {
            return sections;
        }
    }
    let (sections, puzzles) = (announced(paragraphs_of_moves(&lines)), puzzles.unwrap_or_default());
    let (are_too_few, is_alone) = (sections.len() < puzzles.len(), sections.len() == 1);
    let is_caption = |title: &String| is_alone && !puzzles.contains(title);
    one_on_each_line(sections, |section| {
        are_too_few && section.title.as_ref().is_none_or(is_caption)
    })
}

/// Each with its title, which may be a comment like `; 12`, above it or hanging directly below.
fn paragraphs_of_moves(lines: &[Line]) -> Vec<Section> {
    let (mut sections, mut open) = (Vec::new(), Section::default());
    for (at, line) in lines.iter().enumerate().filter(|(_, line)| !line.is_comment()) {
        let (heading, is_announcement) = (Heading::of(line), line.announces_plan());
        let title = match heading {
            Some(Heading::Title(title)) => Some(title),
            None if line.is_aside() && !is_announcement && heading::assignment(line).is_none() => {
                Some(bare(&line.text)).filter(|name| !name.is_empty())
            }
            _ => None,
        };
        let hangs = !open.lines.is_empty() && lines.get(at + 1).is_none_or(Line::is_blank);
        if line.is_aside() && title.is_some() && hangs {
            open.title = open.title.or(title.map(str::to_owned));
            continue;
        }
        let is_break = heading.is_some() || title.is_some() || line.is_empty_row();
        if (is_break || is_announcement) && !open.lines.is_empty() {
            sections.push(std::mem::take(&mut open));
        }
        open.title = title.map(str::to_owned).or(open.title);
        open.is_announced |= is_announcement || heading == Some(Heading::Solution);
        if is_announcement || !is_break && !line.is_aside() {
            open.lines.extend(moves(line, is_announcement));
        }
    }
    sections.extend((!open.lines.is_empty()).then_some(open));
    sections
}

/// What a line adds to a plan. A field like `Author: …` adds nothing.
fn moves(line: &Line, is_announcement: bool) -> Option<Line> {
    match heading::assignment(line) {
        _ if is_announcement => line.plan(),
        Some((name, _)) if name.eq_ignore_ascii_case("moves") => line.plan(),
        Some((name, _)) if ["author", "date", "pushes"].contains(&&*name.to_lowercase()) => None,
        // A label may be a title, which must not be lost.
        Some(_) => Some(line.clone()),
        None => line.plan().or_else(|| Some(line.clone())),
    }
}

/// If any section is under `[Solution]`, the others are puzzles, and pass their titles on.
fn announced(mut sections: Vec<Section>) -> Vec<Section> {
    if sections.iter().any(|section| section.is_announced) {
        let mut title = None;
        sections.retain_mut(|section| {
            title = section.title.take().or(title.take());
            section.title = title.take_if(|_| section.is_announced);
            section.is_announced
        });
    }
    sections
}

fn are_sudokus(section: &Section) -> bool {
    let legend = Legend { entries: &Entries::Positive, hole: None };
    section.title.is_none() && section.lines.iter().all(|line| compact::is_sudoku(line, legend))
}

/// Parts the paragraphs that have a key on each line.
fn one_on_each_line(sections: Vec<Section>, is_list: impl Fn(&Section) -> bool) -> Vec<Section> {
    let parted = |section: Section| {
        if !is_list(&section) {
            return vec![section];
        }
        let alone = |line| Section { lines: vec![line], ..Section::default() };
        section.lines.into_iter().map(alone).collect()
    };
    sections.into_iter().flat_map(parted).collect()
}

/// Each line keeps its number, whatever was left out between them. There is at least one.
pub(super) fn key(lines: &[Line], file: &str, reading: &Reading) -> Key {
    let (first, mut text) = (lines[0].number, String::new());
    let mut next = first;
    for line in lines {
        text.extend(std::iter::repeat_n("//\n", line.number - next));
        text.extend([&line.text, "\n"]);
        next = line.number + 1;
    }
    Key { text, file: file.into(), line: first, hole: reading.hole.clone() }
}

/// Takes the `[Solution]` section that follows a puzzle, if one does.
pub(super) fn take_following(lines: &mut Lines, legend: Legend<'_>, height: usize) -> Vec<Line> {
    let is_between = |line: &Line| {
        line.is_empty_row() || line.is_comment() || Heading::of(line) == Some(Heading::Ignored)
    };
    let next = (0..LOOKAHEAD).find(|&at| !lines.peek(at).is_some_and(is_between));
    match next.filter(|&at| lines.peek(at).and_then(Heading::of) == Some(Heading::Solution)) {
        Some(heading) => {
            lines.advance(heading);
            take_section(lines, legend, height)
        }
        None => Vec::new(),
    }
}

/// Takes a `[Solution]` line and gives the paragraph under it, but not the start of another puzzle.
/// Within the `height` of its own puzzle, a short row is never taken for the size of the next.
pub(super) fn take_section(lines: &mut Lines, legend: Legend<'_>, height: usize) -> Vec<Line> {
    lines.advance(1);
    // Only a solution that is known to be numbers can be told from a title, or has no empty row.
    let is_numbers = *legend.entries == Entries::Positive;
    let is_gap = |line: &Line| line.is_blank() || is_numbers && line.is_empty_row();
    while lines.peek(0).is_some_and(|line| is_gap(line) || heading::is_fence(line)) {
        lines.advance(1);
    }
    let (mut section, mut above, mut rows) = (Vec::new(), None::<Outline>, 0);
    while let Some(line) = lines.peek(0) {
        let own = Outline::of(line);
        let is_stated = Size::stated(line).is_some();
        let is_size = is_stated || Size::possible(line).is_some();
        let may_end = is_stated || rows >= height;
        if is_gap(line)
            || block::is_heading(line)
            || is_size && may_end && above.is_some_and(|above| !own.is_like(above))
            || is_numbers && prose::is_prose(line, above, legend)
        {
            break;
        }
        above = Some(own).filter(|_| !is_size || above.is_some());
        rows += usize::from(!is_stated);
        section.extend(lines.pop());
    }
    section
}

/// Reads a key as one grid, in any form that a puzzle may have.
pub(crate) fn key_grid(
    key: &Key,
    entries: Entries,
    instance: &Instance,
) -> Result<Grid<Value>, Error> {
    let givens = vec![Input { name: "key".to_owned(), shape: Shape::Grid(entries) }];
    let mut reading = Reading::new(Layout { givens, params: Vec::new() });
    reading.hole.clone_from(&key.hole);
    let lines = Lines::of(key.text.clone()).starting_at(key.line);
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
