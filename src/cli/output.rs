//! Where a batch's results go, and which of its instances are still to be solved.

use std::fs::File;
use std::io::{self, Write};
use std::path::{Path, PathBuf};

use clap::Args;

use super::flags::{self, Entries};
use crate::batch::{files, results, survey};
use crate::error::Error;
use crate::record::{Shard, Stamp, Stored};
use crate::render::Format;
use crate::solve::Model;

const RESUME_OR_OVERWRITE: &str = "to go on with it, add --resume; to replace it, add --overwrite";

#[derive(Args)]
#[command(next_help_heading = "Output")]
pub(super) struct OutputFlags {
    /// How to write the results [default: as the name after --out ends, else text]
    #[arg(long)]
    format: Option<Format>,

    /// Write the results to a new file
    #[arg(long, value_name = "FILE")]
    out: Option<PathBuf>,

    /// Go on where that file stops, if it exists. JSON Lines only
    #[arg(long, requires = "out")]
    resume: bool,

    /// Replace that file, if it exists
    #[arg(long, requires = "out", conflicts_with = "resume")]
    overwrite: bool,

    /// Take only the I-th of N parts of the input, from 1
    #[arg(long, value_name = "I/N")]
    shard: Option<Shard>,
}

/// A batch that is ready to start.
pub(super) struct Opened {
    /// Those that are still to be solved.
    pub(super) entries: Entries,
    pub(super) destination: Destination,
    pub(super) format: Format,
    pub(super) shard: Shard,
    /// Only JSON Lines have one, and only in a file or a shard.
    pub(super) stamp: Option<Stamp>,
    /// How many results the file had already.
    pub(super) done: u64,
}

impl OutputFlags {
    /// `settings` are all else that the results depend on. `earlier` sees each one that is kept.
    pub(super) fn open(
        &self,
        model: &Model,
        inputs: &[PathBuf],
        settings: &[&str],
        mut earlier: impl FnMut(&Stored<'_>),
    ) -> Result<Opened, Error> {
        let (format, shard) = (self.format()?, self.shard.unwrap_or(Shard::WHOLE));
        let (out, mut entries) = (self.file(), flags::entries(model, inputs)?);
        let is_stamped = format == Format::Jsonl && (out.is_some() || self.shard.is_some());
        let stamp = match is_stamped {
            false => None,
            true if flags::can_read_twice(inputs) => {
                Some(survey(settings, flags::entries(model, inputs)?, shard))
            }
            true => {
                let held: Vec<_> = entries.collect();
                let stamp = survey(settings, held.iter(), shard);
                entries = Box::new(held.into_iter());
                Some(stamp)
            }
        };
        let mut done = 0;
        let file = out.map(|path| match stamp.as_ref().filter(|_| self.resume) {
            Some(stamp) => results::resume(path, stamp, |stored| {
                done += 1;
                earlier(stored);
            }),
            None if stamp.is_some() => results::create(path, self.overwrite, RESUME_OR_OVERWRITE),
            None => results::create(path, self.overwrite, results::OVERWRITE),
        });
        let destination = Destination(file.transpose()?.zip(out.map(Path::to_owned)));
        let entries = Box::new(shard.take(entries).skip(done as usize));
        Ok(Opened { entries, destination, format, shard, stamp, done })
    }

    pub(super) fn file(&self) -> Option<&Path> {
        self.out.as_deref().filter(|&path| path != Path::new("-"))
    }

    fn format(&self) -> Result<Format, Error> {
        let named = named_format(self.out.as_deref()).unwrap_or(if self.resume {
            Format::Jsonl
        } else {
            Format::Text
        });
        match self.format.unwrap_or(named) {
            Format::Text | Format::Csv if self.resume => {
                Err(Error::new("only JSON Lines can be resumed").help("add --format jsonl"))
            }
            format => Ok(format),
        }
    }
}

/// The format that a file's name asks for.
pub(super) fn named_format(path: Option<&Path>) -> Option<Format> {
    match path?.extension()?.to_ascii_lowercase().to_str()? {
        "jsonl" | "ndjson" | "json" => Some(Format::Jsonl),
        "csv" => Some(Format::Csv),
        _ => None,
    }
}

/// A file with its name, or else standard output.
pub(super) struct Destination(Option<(File, PathBuf)>);

impl Destination {
    /// For output that cannot be resumed. It is never one of the `inputs`.
    pub(super) fn new(
        out: Option<&Path>,
        overwrite: bool,
        inputs: &[PathBuf],
    ) -> Result<Self, Error> {
        let Some(path) = out.filter(|&path| path != Path::new("-")) else { return Ok(Self(None)) };
        files::apart_from(path, inputs)?;
        Ok(Self(Some((results::create(path, overwrite, results::OVERWRITE)?, path.to_owned()))))
    }

    /// Sees the results safely stored, or tells of the `failure` to write them.
    pub(super) fn close(&self, failure: Option<io::Error>) -> Result<(), Error> {
        let Some((file, path)) = &self.0 else {
            return failure.map_or(Ok(()), super::unless_closed);
        };
        // A network disk may tell only now that it is full.
        let is_plain = file.metadata().is_ok_and(|found| found.is_file());
        match failure.or_else(|| is_plain.then(|| file.sync_data().err())?) {
            Some(cause) => Err(files::unwritable(path, &cause)),
            None => Ok(()),
        }
    }
}

impl Write for Destination {
    fn write(&mut self, bytes: &[u8]) -> io::Result<usize> {
        match &mut self.0 {
            Some((file, _)) => file.write(bytes),
            None => io::stdout().write(bytes),
        }
    }

    fn flush(&mut self) -> io::Result<()> {
        if self.0.is_none() { io::stdout().flush() } else { Ok(()) }
    }
}
