//! `gridwright report`

use std::io::{BufWriter, Write};
use std::path::{Path, PathBuf};

use clap::Args;
use itertools::Itertools;
use walkdir::WalkDir;

use super::{Exit, say, stream};
use crate::batch::{Merged, results};
use crate::error::Error;
use crate::record::Stored;
use crate::render::{Summary, report};
use crate::words::{counted, printable};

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
        let (files, mut merged) =
            (self.inputs.iter().flat_map(|path| files(path)).collect_vec(), Merged::default());
        results::apart_from(&self.out, &files)?;
        files.iter().for_each(|file| merged.read(file));
        merged.mistakes.iter().for_each(|error| say(format_args!("{error:#}")));
        let (count, gaps) = (merged.lines().count(), merged.gaps());
        if count == 0 {
            return Err(Error::new("there are no results to report")
                .help("write some with --out FILE.jsonl"));
        }
        gaps.iter().for_each(|gap| say(format_args!("warning: {gap}")));
        let stored =
            merged.lines().filter_map(|(run, line)| Some((run, Stored::parse(line).ok()?)));
        let puzzles = report::gather(stored);
        // A page can always be made again, but results may have taken hours.
        let file = results::create(&self.out, self.overwrite || is_page, results::OVERWRITE)?;
        let mut out = BufWriter::new(file);
        let written = if is_page {
            let notes = gaps.iter().cloned().chain(merged.mistakes.iter().map(Error::to_string));
            report::write(&puzzles, &notes.collect_vec(), &mut out)
        } else {
            merged
                .lines()
                .flat_map(|(_, line)| [line, b"\n"])
                .try_for_each(|part| out.write_all(part))
        };
        written
            .and_then(|()| out.flush())
            .map_err(|cause| results::unwritable(&self.out, &cause))?;

        let conflicts =
            puzzles.iter().filter_map(|it| Some((&it.id, it.conflict.as_ref()?))).collect_vec();
        if let Some((id, conflict)) = conflicts.first() {
            let count = counted(conflicts.len(), "disagreement");
            say(printable(&format!("warning: {count}, the first on {id}: {conflict}")));
        }
        let repeats = match merged.repeats {
            0 => String::new(),
            repeats => format!(", without {}", counted(repeats, "repeat")),
        };
        say(format_args!("{} in {}{repeats}", counted(count, "result"), self.out.display()));
        let mut summary = Summary::default();
        (summary.has_wrong, summary.has_mistake) =
            (!conflicts.is_empty(), !merged.mistakes.is_empty());
        Ok(stream::exit(&summary, !gaps.is_empty()))
    }
}

/// The path itself, or the results files below it in order of name.
fn files(path: &Path) -> Vec<PathBuf> {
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
