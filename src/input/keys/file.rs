//! A file of keys, and which puzzle each of them is for.

use std::fs::File;
use std::path::Path;
use std::sync::Arc;

use itertools::Itertools;
use rustc_hash::{FxHashMap, FxHashSet};

use super::key;
use super::sections::{self, Section};
use crate::error::Error;
use crate::input::formats::notation::Notation;
use crate::input::formats::{self, Content, Page, json};
use crate::input::lines::{Line, cannot_read};
use crate::instance::{Key, Layout, Shape};
use crate::words::counted;

#[derive(Debug)]
pub(crate) struct KeyFile {
    name: Arc<str>,
    keys: Vec<Key>,
    /// For each title, the place of its key, unless it has several.
    titles: FxHashMap<String, Option<usize>>,
    /// For each place, whether its key is for the puzzle at the same place.
    in_order: Vec<bool>,
}

impl KeyFile {
    /// `puzzles` are the ids of those to check, if they are known. The keys of a model `of_moves` are
    /// lines of letters, and any others spell its first `find`.
    pub(crate) fn read(
        path: &Path,
        layout: &Layout,
        notation: Option<Notation>,
        hole: Option<&str>,
        of_moves: bool,
        puzzles: Option<&[String]>,
    ) -> Result<Self, Error> {
        let name: Arc<str> = path.display().to_string().into();
        let is_board = |shape: &Shape| shape.has_board() && !matches!(shape, Shape::Matrix(_));
        let are_grids = layout.givens.iter().any(|input| is_board(&input.shape));
        let titled = |Page { mut lines, .. }: Page| {
            lines.begin("this file of keys");
            while lines.peek(0).is_some_and(Line::is_idle) {
                lines.advance(1);
            }
            let titled = if lines.peek(0).is_some_and(json::is_json) {
                let lines = std::iter::from_fn(|| lines.pop()).filter(|line| !line.is_idle());
                lines.map(|line| json::filed_key(&line, &name, hole)).try_collect()?
            } else {
                let sections = match of_moves {
                    true => sections::plans(&mut lines, notation, puzzles),
                    false => sections::answers(&mut lines, are_grids, puzzles),
                };
                let key = |section: Section| (section.title, key(&section.lines, &name, hole));
                sections.into_iter().map(key).collect()
            };
            lines.take_failure().map_or(Ok::<Vec<_>, _>(titled), Err)
        };
        let read = || {
            let file = File::open(path).map_err(|error| cannot_read(&error))?;
            let pages = formats::open(file, Content::Marks)?.into_iter().map(titled);
            Self::new(name.clone(), pages.flatten_ok().try_collect()?, puzzles)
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

    pub(in crate::input) fn identify(&self, feed: &mut impl FnMut(&str)) {
        self.keys.iter().for_each(|key| feed(&key.text));
        let titles = self.titles.iter().sorted_by_key(|&(title, place)| (place, title));
        titles.for_each(|(title, _)| feed(title));
    }

    fn is_all_titled(&self) -> bool {
        self.titles.len() == self.keys.len()
    }

    /// The key of the puzzle with this id and place, from 0.
    pub(in crate::input) fn key(&self, id: &str, place: usize) -> Result<Key, Error> {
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
