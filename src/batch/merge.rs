//! Results files put together: each instance of each run once, in input order.
//!
//! The lines are copied to a temporary file as they come, so any input can be read back in any order,
//! and memory holds only where each one is.

use std::cell::RefCell;
use std::collections::{BTreeMap, HashMap};
use std::fs::File;
use std::io::{self, BufRead, BufReader, Read, Seek, SeekFrom, Write};
use std::num::NonZeroU64;
use std::path::Path;

use itertools::Itertools;
use tempfile::SpooledTempFile;

use super::results::{is_torn, read_line, unreadable};
use crate::error::Error;
use crate::record::{Shard, Stamp, Stored};
use crate::words::counted;

/// More missing shards than this are not named one by one.
const MOST_NAMED: usize = 1000;

pub(crate) struct Merged {
    spool: RefCell<SpooledTempFile>,
    /// In order of first appearance.
    runs: Vec<Run>,
    /// Where each name is among them.
    places: HashMap<String, usize>,
    /// Lines that were left out, because their instance had one already.
    pub(crate) repeats: usize,
    /// Files and lines that could not be read.
    pub(crate) mistakes: Vec<Error>,
    torn: Vec<String>,
}

struct Run {
    /// Its hash. Results that have none are named for their file.
    name: String,
    stamp: Option<Stamp>,
    /// By index.
    lines: BTreeMap<u64, Line>,
}

/// Where a result is in the spool, and what it is.
struct Line {
    start: u64,
    length: usize,
    worth: Worth,
    instance: u128,
}

/// Of two results for one instance, the greater is kept.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
enum Worth {
    Interrupted,
    Open,
    Finished,
    Disagreement,
}

impl Worth {
    fn of(stored: &Stored<'_>) -> Self {
        match stored {
            _ if stored.is_wrong() => Self::Disagreement,
            _ if stored.was_interrupted() => Self::Interrupted,
            _ if stored.is_open() => Self::Open,
            _ => Self::Finished,
        }
    }
}

impl Merged {
    pub(crate) fn new(spool: SpooledTempFile) -> Self {
        let (runs, places, repeats, mistakes, torn) = Default::default();
        Self { spool: spool.into(), runs, places, repeats, mistakes, torn }
    }

    /// Fails only if the spool does. What is wrong with the file is added to the mistakes.
    pub(crate) fn read(&mut self, path: &Path) -> io::Result<()> {
        if path == Path::new("-") {
            return self.add(std::io::stdin().lock(), "stdin");
        }
        let name = path.display().to_string();
        match File::open(path) {
            Ok(file) => self.add(BufReader::new(file), &name),
            Err(cause) => {
                let error = Error::new(format!("this file cannot be read: {cause}"));
                self.mistakes.push(error.in_file(&name));
                Ok(())
            }
        }
    }

    pub(crate) fn add(&mut self, mut lines: impl BufRead, file: &str) -> io::Result<()> {
        let (mut bytes, mut has_failed) = (Vec::new(), false);
        for number in 1.. {
            match read_line(&mut lines, &mut bytes) {
                Ok(()) if bytes.is_empty() => break,
                Ok(()) => {}
                Err(cause) => {
                    self.mistakes.push(unreadable(file, number, &cause));
                    break;
                }
            }
            let line = bytes.strip_prefix("\u{feff}".as_bytes()).unwrap_or(&bytes).trim_ascii();
            let parsed = Stored::parse(line);
            // Of a stretch of bad lines, such as a whole file of puzzles, the first says it all.
            let is_news = !std::mem::replace(&mut has_failed, parsed.is_err() && !line.is_empty());
            match parsed {
                Ok(stored) => self.keep(&stored, line, file, number as u64)?,
                Err(_) if line.is_empty() => {}
                Err(_) if !bytes.ends_with(b"\n") && is_torn(line) => {
                    self.torn.push(file.to_owned())
                }
                Err(cause) => {
                    self.mistakes.extend(is_news.then(|| Error::new(cause).in_line(file, number)))
                }
            }
        }
        Ok(())
    }

    fn keep(
        &mut self,
        stored: &Stored<'_>,
        line: &[u8],
        file: &str,
        number: u64,
    ) -> io::Result<()> {
        let stamp = stored.stamp();
        // With no hash, one index may be that of two different instances.
        let (name, place) =
            stamp.as_ref().map_or((file, number), |stamp| (&stamp.run, stored.index.get()));
        let at = *self.places.entry(name.to_owned()).or_insert_with(|| {
            self.runs.push(Run {
                name: name.to_owned(),
                stamp: stamp.clone(),
                lines: BTreeMap::new(),
            });
            self.runs.len() - 1
        });
        let known = self.runs[at].lines.get(&place);
        self.repeats += usize::from(known.is_some());
        let worth = Worth::of(stored);
        if known.is_none_or(|known| known.worth < worth) {
            let spool = self.spool.get_mut();
            let start = spool.seek(SeekFrom::End(0))?;
            spool.write_all(line)?;
            let line = Line { start, length: line.len(), worth, instance: stored.instance() };
            self.runs[at].lines.insert(place, line);
        }
        Ok(())
    }

    fn text(&self, line: &Line) -> io::Result<Vec<u8>> {
        let (mut spool, mut text) = (self.spool.borrow_mut(), vec![0; line.length]);
        spool.seek(SeekFrom::Start(line.start))?;
        spool.read_exact(&mut text).map(|()| text)
    }

    pub(crate) fn count(&self) -> usize {
        self.runs.iter().map(|run| run.lines.len()).sum()
    }

    /// Each line as it was.
    pub(crate) fn lines(&self) -> impl Iterator<Item = io::Result<Vec<u8>>> {
        self.runs.iter().flat_map(|run| run.lines.values()).map(|line| self.text(line))
    }

    /// Visits each instance in order of first appearance, with its results and the names of their runs.
    /// The same instance in two runs is one. Twice in one run, it is two.
    pub(crate) fn each_instance(
        &self,
        mut visit: impl FnMut(&[(&str, Stored<'_>)]) -> io::Result<()>,
    ) -> io::Result<()> {
        let (mut places, mut placed) = (HashMap::new(), Vec::with_capacity(self.count()));
        for run in &self.runs {
            let mut met = HashMap::<_, u64>::new();
            for line in run.lines.values() {
                let times = *met.entry(line.instance).and_modify(|times| *times += 1).or_default();
                let next = places.len();
                placed.push((*places.entry((line.instance, times)).or_insert(next), run, line));
            }
        }
        placed.sort_by_key(|&(place, ..)| place);
        for lines in placed.chunk_by(|a, b| a.0 == b.0) {
            let texts: Vec<_> = lines.iter().map(|(.., line)| self.text(line)).try_collect()?;
            let results = texts.iter().map(|text| Stored::parse(text).map_err(io::Error::other));
            let results: Vec<_> = results.try_collect()?;
            visit(&lines.iter().map(|(_, run, _)| &*run.name).zip(results).collect_vec())?;
        }
        Ok(())
    }

    /// A sentence for each thing that is missing.
    pub(crate) fn gaps(&self) -> Vec<String> {
        let torn =
            self.torn.iter().map(|file| format!("{file} ends in a torn line, which is left out"));
        self.runs.iter().flat_map(Run::gaps).chain(torn).collect()
    }
}

impl Run {
    fn gaps(&self) -> Vec<String> {
        let Some(Stamp { run, shard: Shard { of, .. }, total }) = &self.stamp else {
            return Vec::new();
        };
        let mut finished = HashMap::<_, u64>::new();
        for (index, Line { worth, .. }) in &self.lines {
            *finished.entry((index - 1) % of.get() + 1).or_default() +=
                u64::from(*worth != Worth::Interrupted);
        }
        let gap = |part: NonZeroU64| {
            let shard = Shard { part, of: *of };
            let due = counted(shard.size(*total) as usize, "result");
            match finished.get(&part.get()) {
                None => Some(format!("run {run}: shard {shard} is missing")),
                Some(&found) => (found < shard.size(*total))
                    .then(|| format!("run {run}: shard {shard} has only {found} of its {due}")),
            }
        };
        let mut gaps = (1..=of.get().min(*total)).filter_map(NonZeroU64::new).filter_map(gap);
        let named = gaps.by_ref().take(MOST_NAMED).collect_vec();
        named
            .into_iter()
            .chain(gaps.next().map(|_| format!("run {run}: more shards are missing")))
            .collect()
    }
}
