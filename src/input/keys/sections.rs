//! Where each key starts and ends in a file of keys, and what it is called.

use itertools::Itertools;

use crate::input::formats::notation::Notation;
use crate::input::lines::heading::{self, Heading};
use crate::input::lines::punctuation::{Outline, bare};
use crate::input::lines::{Line, Lines};
use crate::input::typed::marks::Legend;
use crate::input::typed::size::Size;
use crate::input::typed::{compact, prose};
use crate::instance::Entries;

/// The lines of one key.
#[derive(Default)]
pub(super) struct Section {
    pub(super) title: Option<String>,
    /// It stands under `[Solution]`.
    is_announced: bool,
    pub(super) lines: Vec<Line>,
}

/// Titles are guessed only if the keys `are_grids`, since a list of names looks like one.
pub(super) fn answers(
    lines: &mut Lines,
    are_grids: bool,
    puzzles: Option<&[String]>,
) -> Vec<Section> {
    let mut sections = paragraphs(lines, are_grids);
    // A drawing may have a blank line in it. That shows by there being more keys than puzzles.
    let is_drawn = |section: &Section| section.lines.iter().any(Line::is_drawn);
    let is_headed = |section: &Section| section.title.is_some() || section.is_announced;
    let count = puzzles.map_or(usize::MAX, <[_]>::len);
    if sections.len() > count {
        let joined = sections.into_iter().coalesce(|mut above, below| {
            let gap = above.lines.last().map_or(0, |line| line.number) + 1;
            let goes_on = (is_headed(&above) || count == 1)
                && !is_headed(&below)
                && below.lines[0].number == gap + 1;
            if !goes_on || above.lines.len() % 2 == 0 || !(is_drawn(&above) || is_drawn(&below)) {
                return Err((above, below));
            }
            above.lines.push(Line { number: gap, text: String::new() });
            above.lines.extend(below.lines);
            Ok(above)
        });
        sections = joined.collect();
    }
    one_on_each_line(announced(sections), are_sudokus)
}

/// Whether the next line is a title. Rows of words look like one, but are like each other.
fn is_title(lines: &mut Lines, legend: Legend<'_>) -> bool {
    let is_row = match lines.window(2) {
        [line, ..] if line.text.contains(['─', '│', '═', '{']) => true,
        [line, below] if !below.is_blank() => {
            let is_short = |line: &Line| {
                line.tokens().count() > 1 && line.tokens().all(|token| token.len() <= 4)
            };
            is_short(line) && is_short(below) && Outline::of(line).is_like(Outline::of(below))
        }
        _ => false,
    };
    !is_row && prose::stands_at(lines, 0, legend)
}

/// Each with the title above it.
fn paragraphs(lines: &mut Lines, are_grids: bool) -> Vec<Section> {
    let legend = Legend::of(&Entries::Int);
    let (mut sections, mut open) = (Vec::new(), Section::default());
    while lines.peek(0).is_some() {
        let is_prose = are_grids && open.lines.is_empty() && is_title(lines, legend);
        let Some(line) = lines.pop() else { break };
        let heading = Heading::of(&line);
        let is_diagonals =
            line.text.len() > 2 && line.text.chars().all(|sign| "/\\".contains(sign));
        if line.is_comment() && !is_diagonals
            || open.lines.is_empty() && Size::stated(&line).is_some()
        {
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
pub(super) fn plans(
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
            title: level.title.map(|title| title.text),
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
    let legend = Legend::of(&Entries::Positive);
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
