//! Writing a file with nothing lost: no input is written over, and a failed write leaves the old file
//! whole.

use std::fs::{self, File, TryLockError};
use std::io::{self, BufWriter, Write};
use std::path::{Path, PathBuf};

use same_file::Handle;
use tempfile::NamedTempFile;
use walkdir::WalkDir;

use crate::error::Error;

/// A file that is to be written in one piece, and that is none of the inputs.
pub(crate) struct Target<'a>(&'a Path);

impl<'a> Target<'a> {
    /// Refuses a path that is one of the `inputs` or cannot be written, before any work is done for it.
    pub(crate) fn new(path: &'a Path, inputs: &[PathBuf]) -> Result<Self, Error> {
        spare(path, inputs)?;
        if !is_special(path) {
            draft(path)?;
        }
        Ok(Self(path))
    }

    /// Writes a draft beside the file, which takes its place only once it is all on the disk.
    pub(crate) fn write<T>(
        &self,
        contents: impl FnOnce(&mut dyn Write) -> io::Result<T>,
    ) -> Result<T, Error> {
        let fill = |file: &File| {
            let mut out = BufWriter::new(file);
            let value = contents(&mut out)?;
            out.flush().map(|()| value)
        };
        let written = if is_special(self.0) {
            File::options().write(true).open(self.0).and_then(|file| fill(&file))
        } else {
            let (draft, place) = draft(self.0)?;
            fill(draft.as_file()).and_then(|value| {
                draft.as_file().sync_data()?;
                draft.persist(place)?;
                Ok(value)
            })
        };
        written.map_err(|cause| unwritable(self.0, &cause))
    }
}

/// A device or a pipe has nothing to lose, and must not be replaced.
pub(super) fn is_special(path: &Path) -> bool {
    path.metadata().is_ok_and(|found| !found.is_file() && !found.is_dir())
}

/// An empty file that may take the place of this one, and that place, with links followed.
fn draft(path: &Path) -> Result<(NamedTempFile, PathBuf), Error> {
    let failed = |cause: io::Error| unwritable(path, &cause.kind().into());
    let place = path.canonicalize().unwrap_or_else(|_| Path::new(".").join(path));
    let mut builder = tempfile::Builder::new();
    // As for any new file, and not the owner's alone.
    #[cfg(unix)]
    builder.permissions(std::os::unix::fs::PermissionsExt::from_mode(0o666));
    let draft = builder.tempfile_in(place.parent().unwrap_or(&place)).map_err(failed)?;
    if place.exists() {
        let old = File::options().write(true).open(&place).map_err(failed)?;
        lock(&old, path)?;
        // Some file systems have no permissions to keep.
        let _ = old.metadata().and_then(|old| fs::set_permissions(&draft, old.permissions()));
    }
    Ok((draft, place))
}

/// Refuses to write over an input, by whatever name it is read: through a link, from within a folder,
/// or as standard input.
fn spare(out: &Path, inputs: &[PathBuf]) -> Result<(), Error> {
    // Opening a pipe would wait for its other end.
    let open = |path: &Path| path.is_file().then(|| Handle::from_path(path).ok())?;
    let (Some(own), Ok(place)) = (open(out), out.canonicalize()) else { return Ok(()) };
    let is_own = |path: &Path| open(path).is_some_and(|other| other == own);
    let is_read = |input: &PathBuf| match input.canonicalize() {
        _ if input.as_os_str() == "-" => Handle::stdin().is_ok_and(|stdin| stdin == own),
        // Under its own name, it is what an earlier run wrote there.
        Ok(folder) if folder.is_dir() => (WalkDir::new(folder).into_iter().flatten())
            .any(|entry| entry.path() != place && is_own(entry.path())),
        _ => is_own(input),
    };
    match inputs.iter().any(is_read) {
        true => Err(in_file(out, "this is one of the inputs").help("write it elsewhere")),
        false => Ok(()),
    }
}

/// Refuses to write results where the inputs are: it would destroy one, or add to a folder of them.
pub(crate) fn apart_from(out: &Path, inputs: &[PathBuf]) -> Result<(), Error> {
    let place =
        out.canonicalize().or_else(|_| Path::new(".").join(out).with_file_name("").canonicalize());
    let holds_it = |folder: &&PathBuf| match (&place, folder.canonicalize()) {
        (Ok(place), Ok(folder)) => folder.is_dir() && place.starts_with(folder),
        _ => false,
    };
    match inputs.iter().find(holds_it) {
        Some(folder) => {
            Err(in_file(out, format!("this is in the input folder {}", folder.display()))
                .help("write it elsewhere"))
        }
        None => spare(out, inputs),
    }
}

/// Some cluster file systems have no locks, and then there is none.
pub(super) fn lock(file: &File, path: &Path) -> Result<(), Error> {
    match file.try_lock() {
        Err(TryLockError::WouldBlock) => Err(in_file(path, "another run is writing to this file")),
        _ => Ok(()),
    }
}

pub(crate) fn in_file(path: &Path, cause: impl Into<String>) -> Error {
    Error::new(cause).in_file(&path.display().to_string())
}

pub(crate) fn unwritable(path: &Path, cause: &io::Error) -> Error {
    in_file(path, format!("this file could not be written: {cause}"))
}
