//! Files, folders and standard input, as one stream of instances in a fixed order.

use std::fs::File;
use std::io;
use std::panic::{AssertUnwindSafe, catch_unwind};
use std::path::{Path, PathBuf};
use std::sync::Arc;

use walkdir::WalkDir;

use super::formats::{self, Content, Page, json};
use super::keys::{KeyFile, Keys};
use super::lines::limits::LONGEST_MODEL;
use super::lines::{Line, Lines, cannot_read};
use super::reader::{Choice, Reader};
use super::reading::Reading;
use super::{Read, Unreadable, jsonl};
use crate::error::{Error, exceeded};
use crate::instance::{Entries, Shape};
use crate::record::Halt;
use crate::words::shortened;

/// One instance. A JSON line is parsed later, so that many threads can share that work.
pub(crate) enum Entry {
    Read(Read),
    Json {
        line: Line,
        count: usize,
        names: Arc<Names>,
    },
    /// With its place among all the instances, from 0, by which it may find its key.
    Keyed {
        entry: Box<Entry>,
        place: usize,
        keys: Arc<KeyFile>,
    },
}

impl Entry {
    /// Gives `feed` all that tells it from any other, but not where its file is.
    pub(crate) fn identify(&self, feed: &mut impl FnMut(&str)) {
        match self {
            Self::Read(Err(unreadable)) => feed(&unreadable.id),
            Self::Read(Ok(instance)) => {
                [instance.id(), instance.text()].into_iter().for_each(&mut *feed);
                instance
                    .params()
                    .iter()
                    .filter(|setting| !setting.is_tacit)
                    .for_each(|setting| feed(&setting.value.to_string()));
                instance.key().into_iter().flatten().for_each(|key| feed(&key.text));
            }
            Self::Json { line, names, .. } => [&*names.id, &line.text].into_iter().for_each(feed),
            Self::Keyed { entry, place, keys } => {
                entry.identify(feed);
                if *place == 0 {
                    keys.identify(feed);
                }
            }
        }
    }

    pub(crate) fn id(self, reading: &Reading) -> String {
        self.read(reading).map_or_else(|unreadable| unreadable.id, |read| read.id().to_owned())
    }

    pub(crate) fn read(self, reading: &Reading) -> Read {
        match self {
            Self::Read(read) => read.and_then(|instance| reading.admit(instance)),
            Self::Json { line, count, names } => {
                jsonl::read(&line, count, &names.path, &names.id, reading)
                    .and_then(|instance| reading.admit(instance))
            }
            Self::Keyed { entry, place, keys } => entry.read(reading).map(|instance| {
                let key = keys.key(instance.id(), place);
                instance.with_key(key)
            }),
        }
    }
}

/// What a file is called in errors, and in the ids of its instances.
pub(crate) struct Names {
    path: String,
    id: String,
}

impl Names {
    fn of(path: &Path, id: &Path) -> Self {
        Self { path: path.display().to_string(), id: id.display().to_string() }
    }

    /// Like `week.xlsx[Monday]`.
    fn of_sheet(&self, sheet: Option<String>) -> Self {
        let sheet = sheet.map_or(String::new(), |name| format!("[{}]", shortened(&name)));
        Self { path: format!("{}{sheet}", self.path), id: format!("{}{sheet}", self.id) }
    }

    fn unreadable(&self, error: Error) -> Entry {
        Entry::Read(Err(Unreadable { id: self.id.clone(), error: error.in_file(&self.path) }))
    }
}

enum Open {
    Plain(Reader),
    Json { lines: Lines, count: usize },
}

enum Origin {
    Path(PathBuf),
    Contents(Vec<u8>),
}

pub(crate) struct Sources {
    reading: Reading,
    /// The files still to open, the next one last.
    waiting: Vec<(Result<Origin, Error>, Names)>,
    /// The sheets of a workbook that are still to read.
    pages: std::vec::IntoIter<(Lines, Names)>,
    open: Option<(Open, Arc<Names>)>,
    count: usize,
}

impl Sources {
    /// The path `-` is standard input.
    pub(crate) fn new(paths: &[PathBuf], reading: Reading) -> Self {
        let files = paths.iter().rev().flat_map(|path| files(path).into_iter().rev());
        let waiting = files.map(|(path, names)| (path.map(Origin::Path), names)).collect();
        Self { reading, waiting, pages: Vec::new().into_iter(), open: None, count: 0 }
    }

    /// One file that has been read already.
    pub(crate) fn of(name: &str, contents: Vec<u8>, reading: Reading) -> Self {
        let names = Names { path: name.to_owned(), id: name.to_owned() };
        Self { waiting: vec![(Ok(Origin::Contents(contents)), names)], ..Self::new(&[], reading) }
    }

    fn pages(&self, origin: Origin) -> Result<Vec<Page>, Error> {
        let content = content(&self.reading);
        match origin {
            Origin::Contents(bytes) => formats::open(io::Cursor::new(bytes), content),
            Origin::Path(path) if path == Path::new("-") => formats::open(io::stdin(), content),
            Origin::Path(path) => {
                formats::open(File::open(path).map_err(|error| cannot_read(&error))?, content)
            }
        }
    }

    fn open(&self, mut lines: Lines, path: &Path) -> Open {
        // A line of tabs may be a grid's first row.
        while lines.peek(0).is_some_and(|line| line.is_idle() && !line.text.contains('\t')) {
            lines.advance(1);
        }
        let extension = path.extension().unwrap_or_default().to_ascii_lowercase();
        let is_named_json = extension == "jsonl" || extension == "ndjson";
        match lines.peek(0).is_some_and(|line| is_named_json || json::is_json(line)) {
            true => Open::Json { lines, count: 0 },
            false => Open::Plain(Reader::new(lines, self.reading.settings.clone())),
        }
    }

    fn next_in_file(&mut self, choose: &mut Option<Choice<'_>>) -> Option<Entry> {
        match self.open.as_mut()? {
            (Open::Plain(reader), names) => {
                if let Some(named) = choose.as_mut().and_then(|choose| reader.follow_model(*choose))
                {
                    self.reading = named;
                }
                reader.next(&self.reading, &names.path, &names.id).map(Entry::Read)
            }
            (Open::Json { lines, count }, names) => {
                let Some(line) = std::iter::from_fn(|| lines.pop()).find(|line| !line.is_idle())
                else {
                    return lines.take_failure().map(|failure| names.unreadable(failure));
                };
                *count += 1;
                lines.begin_puzzle();
                Some(Entry::Json { line, count: *count, names: names.clone() })
            }
        }
    }

    /// With a choice, each instance is read by whatever model its file names for it.
    pub(crate) fn next_in_any_file(&mut self, mut choose: Option<Choice<'_>>) -> Option<Entry> {
        loop {
            match catch_unwind(AssertUnwindSafe(|| self.next_in_file(&mut choose))) {
                Ok(None) => self.open = None,
                Ok(entry) => return entry,
                // There is no telling where the next instance of this file starts.
                Err(_) => return Some(self.open.take()?.1.unreadable(crashed())),
            }
            if let Some(usual) = choose.as_mut().and_then(|choose| choose(None)) {
                self.reading = usual;
            }
            if let Some((lines, names)) = self.pages.next() {
                self.open = Some((self.open(lines, Path::new(&names.path)), Arc::new(names)));
                continue;
            }
            let (path, names) = self.waiting.pop()?;
            let pages = |path| catch_unwind(AssertUnwindSafe(|| self.pages(path)));
            let pages = match path.and_then(|path| pages(path).unwrap_or_else(|_| Err(crashed()))) {
                Ok(pages) => pages.into_iter().map(|page| (page.lines, names.of_sheet(page.name))),
                Err(error) => return Some(names.unreadable(error)),
            };
            self.pages = pages.collect::<Vec<_>>().into_iter();
        }
    }
}

fn crashed() -> Error {
    Error::new(Halt::Fault("the rest of this file crashed the reader".to_owned()).to_string())
}

/// What the cells of a workbook hold for this model.
fn content(reading: &Reading) -> Content {
    let mut shapes = reading.layout.givens.iter().map(|input| &input.shape);
    if shapes.clone().any(|shape| matches!(shape, Shape::Table(_) | Shape::Matrix(_))) {
        Content::Fields
    } else if shapes.any(|shape| *shape == Shape::Grid(Entries::Char)) {
        Content::Characters
    } else {
        Content::Marks
    }
}

impl Iterator for Sources {
    type Item = Entry;

    fn next(&mut self) -> Option<Entry> {
        let (entry, place) = (self.next_in_any_file(None)?, self.count);
        self.count += 1;
        Some(match &self.reading.keys {
            Keys::Filed(keys) => Entry::Keyed { entry: Box::new(entry), place, keys: keys.clone() },
            Keys::Ignored | Keys::Attached => entry,
        })
    }
}

/// A model file as text, with LF line ends.
pub(crate) fn read_model(path: &Path) -> Result<String, Error> {
    let mut lines = Lines::of_file(path)?;
    let mut text = String::new();
    lines.begin("this model");
    while let Some(line) = lines.pop() {
        text.extend([&line.text, "\n"]);
        if text.len() > LONGEST_MODEL {
            let subject = format_args!("by line {}, this model", line.number);
            return Err(exceeded(subject, LONGEST_MODEL >> 20, "MiB"));
        }
    }
    lines.take_failure().map_or(Ok(text), Err)
}

/// The path itself, or the files below it in order of name.
fn files(path: &Path) -> Vec<(Result<PathBuf, Error>, Names)> {
    if path == Path::new("-") {
        return vec![(Ok(path.to_owned()), Names::of(Path::new("stdin"), Path::new("stdin")))];
    }
    let names = |file: &Path| match file.strip_prefix(path) {
        Ok(relative) if file != path => Names::of(file, relative),
        _ => Names::of(file, file.file_name().map_or(file, Path::new)),
    };
    if !path.is_dir() {
        return vec![(Ok(path.to_owned()), names(path))];
    }
    let walk = WalkDir::new(path).follow_links(true).sort_by_file_name().into_iter();
    let files: Vec<_> = walk
        .filter_entry(|entry| entry.depth() == 0 || may_hold_puzzles(entry.path()))
        .filter_map(|entry| match entry {
            Ok(entry) if !entry.file_type().is_file() => None,
            Ok(entry) => Some((Ok(entry.path().to_owned()), names(entry.path()))),
            Err(error) => {
                let names = names(error.path().unwrap_or(path));
                Some((Err(cannot_read(&error.into())), names))
            }
        })
        .collect();
    match files.is_empty() {
        true => vec![(Err(Error::new("there is no puzzle file in this folder")), names(path))],
        false => files,
    }
}

/// Within a folder, hidden files, backups, models, drawings and notes about the folder are passed over.
fn may_hold_puzzles(path: &Path) -> bool {
    let name = path.file_name().unwrap_or_default().to_string_lossy().to_lowercase();
    !([".", "~$", "readme", "license", "licence"].iter().any(|start| name.starts_with(start))
        || [".gw", ".pdf", ".svg", "~", "thumbs.db", "desktop.ini"]
            .iter()
            .any(|end| name.ends_with(end)))
}

#[cfg(test)]
mod tests {
    use crate::input::Notation;
    use crate::solve::Model;

    #[test]
    fn a_panic_in_a_reader_costs_only_the_rest_of_its_file() {
        let folder = tempfile::tempdir().unwrap();
        std::fs::write(folder.path().join("a.txt"), "1/3").unwrap();
        std::fs::write(folder.path().join("b.txt"), "1/4").unwrap();
        let mut model = Model::built_in("resilience").unwrap();
        let notation = model.reading.notation.unwrap();
        model.reading.notation = Some(Notation { read: |_| panic!("on purpose"), ..notation });
        let errors: Vec<_> = model.instances(folder.path()).map(Result::unwrap_err).collect();
        assert!(
            errors.len() == 2 && errors[1].to_string().contains("b.txt: the rest of this file")
        );
    }
}
