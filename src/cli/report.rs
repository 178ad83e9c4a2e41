//! `gridwright report`

use std::io;
use std::path::{Path, PathBuf};

use clap::Args;
use itertools::Itertools;
use tempfile::SpooledTempFile;
use walkdir::WalkDir;

use super::{Exit, say, stream};
use crate::batch::files::{self, Target};
use crate::batch::{Merged, results};
use crate::error::Error;
use crate::render::Summary;
use crate::render::report::{Page, Puzzle};
use crate::words::{counted, printable};

/// So many bytes of results wait in memory, and more than that on the disk.
const IN_MEMORY: usize = 4 << 20;

#[derive(Args)]
pub(super) struct Report {
    /// Results as JSON Lines: files, folders of .jsonl files, or `-` for standard input
    #[arg(value_name = "RESULTS", required = true)]
    inputs: Vec<PathBuf>,

    /// An .html page, or a .jsonl file of all the results
    #[arg(long, value_name = "FILE")]
    out: PathBuf,

    /// Replace a .jsonl file that exists
    #[arg(long)]
    overwrite: bool,
}

impl Report {
    pub(super) fn run(self) -> Result<Exit, Error> {
        let is_page = match self.out.extension().unwrap_or_default().to_ascii_lowercase().to_str() {
            Some("html" | "htm") => true,
            Some("jsonl") => false,
            _ => return Err(Error::new("the name after --out must end in .html or .jsonl")),
        };
        let inputs = self.inputs.iter().flat_map(|path| files_below(path)).collect_vec();
        let target = Target::new(&self.out, &inputs)?;
        // A page can always be made again, but results may have taken hours.
        if !is_page && !self.overwrite && self.out.is_file() {
            return Err(results::exists(&self.out, results::OVERWRITE));
        }
        let mut merged = Merged::new(self.spool());
        let read = inputs.iter().try_for_each(|file| merged.read(file));
        read.map_err(|cause| files::unwritable(&self.out, &cause))?;
        merged.mistakes.iter().for_each(|error| say(format_args!("{error:#}")));
        let (count, gaps) = (merged.count(), merged.gaps());
        if count == 0 {
            return Err(Error::new("there are no results to report")
                .help("write some with --out FILE.jsonl"));
        }
        gaps.iter().for_each(|gap| say(format_args!("warning: {gap}")));
        let notes = gaps.iter().cloned().chain(merged.mistakes.iter().map(Error::to_string));
        let Conflicts { count: conflicts, first } = target.write(|out| {
            if !is_page {
                merged
                    .lines()
                    .try_for_each(|line| out.write_all(&line?).and(out.write_all(b"\n")))?;
                return conflicts(&merged, |_| Ok(()));
            }
            let mut page = Page::start(out, &notes.collect_vec(), self.spool())?;
            let conflicts = conflicts(&merged, |puzzle| page.add(puzzle))?;
            page.finish().map(|()| conflicts)
        })?;
        if let Some(first) = first {
            let count = counted(conflicts, "disagreement");
            say(printable(&format!("warning: {count}, the first on {first}")));
        }
        let repeats = match merged.repeats {
            0 => String::new(),
            repeats => format!(", without {}", counted(repeats, "repeat")),
        };
        say(format_args!("{} in {}{repeats}", counted(count, "result"), self.out.display()));
        let mut summary = Summary::default();
        (summary.has_wrong, summary.has_mistake) = (conflicts > 0, !merged.mistakes.is_empty());
        Ok(stream::exit(&summary, !gaps.is_empty()))
    }

    /// It is beside the output, where there must be room, since the usual place may be in memory.
    fn spool(&self) -> SpooledTempFile {
        tempfile::spooled_tempfile_in(IN_MEMORY, Path::new(".").join(&self.out).with_file_name(""))
    }
}

#[derive(Default)]
struct Conflicts {
    count: usize,
    /// Its instance, and what differs.
    first: Option<String>,
}

/// Holds each instance's results against each other, and shows them to `visit`.
fn conflicts(
    merged: &Merged,
    mut visit: impl FnMut(&Puzzle<'_>) -> io::Result<()>,
) -> io::Result<Conflicts> {
    let mut conflicts = Conflicts::default();
    merged.each_instance(|results| {
        let puzzle = Puzzle::of(results);
        if let Some(conflict) = &puzzle.conflict {
            conflicts.count += 1;
            conflicts.first.get_or_insert_with(|| format!("{}: {conflict}", puzzle.id));
        }
        visit(&puzzle)
    })?;
    Ok(conflicts)
}

/// The path itself, or the results files below it in order of name.
fn files_below(path: &Path) -> Vec<PathBuf> {
    if !path.is_dir() {
        return vec![path.to_owned()];
    }
    let found = WalkDir::new(path).sort_by_file_name().into_iter().map(|entry| match entry {
        Ok(entry) => Some(entry.into_path())
            .filter(|file| file.extension().is_some_and(|end| end == "jsonl")),
        // Reading it will say what is wrong.
        Err(error) => error.path().map(Path::to_owned),
    });
    found.flatten().collect()
}
