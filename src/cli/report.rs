//! `gridwright report`

use std::fs::File;
use std::io::{self, BufWriter, Write};
use std::path::{Path, PathBuf};

use clap::Args;
use itertools::Itertools;
use walkdir::WalkDir;

use super::{Exit, say};
use crate::batch::{Merged, results};
use crate::error::{Error, counted, printable};
use crate::record::Stored;
use crate::render::report;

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
        gaps.iter().for_each(|gap| say(format_args!("warning: {}", printable(gap))));
        // A page can always be made again, but results may have taken hours.
        let file = results::create(&self.out, self.overwrite || is_page)?;
        write(&merged, is_page, &gaps, file)
            .map_err(|cause| results::unwritable(&self.out, &cause))?;
        let repeats = match merged.repeats {
            0 => String::new(),
            repeats => format!(", without {}", counted(repeats, "repeat")),
        };
        say(format_args!("{} in {}{repeats}", counted(count, "result"), self.out.display()));
        Ok(match (merged.mistakes.is_empty(), gaps.is_empty()) {
            (false, _) => Exit::Mistake,
            (true, false) => Exit::Open,
            (true, true) => Exit::Fine,
        })
    }
}

fn write(merged: &Merged, is_page: bool, gaps: &[String], file: File) -> io::Result<()> {
    let mut out = BufWriter::new(file);
    if is_page {
        let results =
            merged.lines().filter_map(|(run, line)| Some((run, Stored::parse(line).ok()?)));
        let notes =
            gaps.iter().cloned().chain(merged.mistakes.iter().map(Error::to_string)).collect_vec();
        report::write(results, &notes, &mut out)?;
    } else {
        merged
            .lines()
            .try_for_each(|(_, line)| out.write_all(line).and_then(|()| out.write_all(b"\n")))?;
    }
    out.flush()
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
