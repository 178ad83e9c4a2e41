//! A results file that survives a crash at any moment.
//!
//! Results are only ever appended, in input order, so whatever is on the disk is a true beginning of the
//! run with at most one torn line after it. To go on, that beginning is checked line by line, the rest
//! is cut off, and as many instances are skipped.

use std::fs::File;
use std::io::{self, BufRead, BufReader, Read, Seek, SeekFrom};
use std::path::Path;

use serde::de::IgnoredAny;

use super::files::{in_file, is_special, lock, unwritable};
use crate::error::Error;
use crate::record::{Stamp, Stored};

/// How every line begins.
const OPENING: &[u8] = b"{\"version\":1,\"id\":\"";

/// Room for several solutions of the largest grid.
const LONGEST_LINE: u64 = 256 << 20;

pub(crate) const OVERWRITE: &str = "to replace it, add --overwrite";

/// Makes a new file, or with `overwrite` empties an old one. Without, it refuses with this `help`.
pub(crate) fn create(path: &Path, overwrite: bool, help: &str) -> Result<File, Error> {
    if is_special(path) || path.is_dir() {
        return File::options().write(true).open(path).map_err(|cause| unwritable(path, &cause));
    }
    let file =
        File::options().write(true).create(true).truncate(false).create_new(!overwrite).open(path);
    let file = file.map_err(|cause| match cause.kind() {
        io::ErrorKind::AlreadyExists => exists(path, help),
        _ => unwritable(path, &cause),
    })?;
    lock(&file, path)?;
    file.set_len(0).map_err(|cause| unwritable(path, &cause))?;
    Ok(file)
}

pub(crate) fn exists(path: &Path, help: &str) -> Error {
    in_file(path, "this file exists").help(help)
}

/// Opens the file at the end of its finished results, and shows each to `visit`. A missing file is made.
/// One that is refused is left as it was.
pub(crate) fn resume(
    path: &Path,
    stamp: &Stamp,
    mut visit: impl FnMut(&Stored<'_>),
) -> Result<File, Error> {
    let failed = |cause| unwritable(path, &cause);
    if path.metadata().is_ok_and(|found| !found.is_file()) {
        return Err(in_file(path, "only a plain file can be resumed"));
    }
    let mut file = File::options()
        .read(true)
        .write(true)
        .create(true)
        .truncate(false)
        .open(path)
        .map_err(failed)?;
    lock(&file, path)?;
    let (mut lines, mut line) = (BufReader::new(&file), Vec::new());
    let (name, mut kept, mut is_keeping) = (path.display().to_string(), 0, true);
    for number in 1.. {
        read_line(&mut lines, &mut line).map_err(|cause| unreadable(&name, number, &cause))?;
        let is_whole = line.ends_with(b"\n");
        let refuse = |cause: String| {
            let error = Error::new(cause).in_line(&name, number);
            error.help("name another file, or start afresh with --overwrite in place of --resume")
        };
        let stored = match Stored::parse(&line) {
            Err(_) if !is_whole && is_torn(&line) => break,
            parsed => parsed.map_err(refuse)?,
        };
        belongs(&stored, stamp, number as u64).map_err(refuse)?;
        // What Ctrl-C cut short is solved again, and so is all that came after it.
        is_keeping &= is_whole && !stored.was_interrupted();
        if is_keeping {
            kept += line.len() as u64;
            visit(&stored);
        }
    }
    file.set_len(kept).and_then(|()| file.seek(SeekFrom::End(0))).map_err(failed)?;
    Ok(file)
}

/// Puts the next line, with its end, in place of `line`. At the end of the file it is empty.
pub(super) fn read_line(lines: &mut impl BufRead, line: &mut Vec<u8>) -> io::Result<()> {
    line.clear();
    if lines.take(LONGEST_LINE).read_until(b'\n', line)? as u64 == LONGEST_LINE {
        let cause = format!("it is longer than {} MiB, which is the limit", LONGEST_LINE >> 20);
        return Err(io::Error::other(cause));
    }
    Ok(())
}

pub(super) fn unreadable(file: &str, line: usize, cause: &io::Error) -> Error {
    Error::new(format!("this line cannot be read: {cause}")).in_line(file, line)
}

/// Whether this could be the start of a result. After a power cut it may end in zeros.
pub(super) fn is_torn(line: &[u8]) -> bool {
    line.iter().zip(OPENING).all(|(&byte, &due)| byte == due || byte == 0)
        && serde_json::from_slice::<IgnoredAny>(line).is_err()
}

fn belongs(stored: &Stored<'_>, stamp: &Stamp, nth: u64) -> Result<(), String> {
    let Some(found) = stored.stamp().filter(|found| found.run == stamp.run) else {
        return Err("these results were made with other inputs or settings".to_owned());
    };
    let (index, due) = (stored.index.get(), stamp.shard.index(nth));
    if found.shard != stamp.shard {
        Err(format!("these results are of shard {}, not {}", found.shard, stamp.shard))
    } else if index != due || index > stamp.total {
        Err(format!("the result of instance {index} is out of place here"))
    } else {
        Ok(())
    }
}
