//! What the fuzz targets do with their bytes. It is compiled as part of the library, and only by
//! cargo-fuzz, because it reaches parsers that are private.

use std::path::Path;
use std::sync::Arc;
use std::time::Duration;
use std::{env, fs, io, process};

use crate::batch::{Merged, results};
use crate::input::{self, KeyFile, Keys, Lines, Reader, Reading, Sources};
use crate::instance::Entries;
use crate::puzzles::tron;
use crate::record::{Shard, Stamp, Stored};
use crate::render::report;
use crate::{Analysis, Error, Instance, Model, Options};

/// Parses and checks a model file, and then asks about it as an editor would.
pub fn model(bytes: &[u8]) {
    with_file(bytes, |path| Model::load(path).map_or_else(|error| shows(&error), drop));
    let (analysis, middle) = (Analysis::new(&String::from_utf8_lossy(bytes)), bytes.len() / 2);
    let _ = (analysis.symbol(middle), analysis.completions(middle), analysis.rename(middle, "x"));
}

/// Reads a file of instances with their keys, and then reads each one's clean text.
pub fn instances(model: &Model, bytes: &[u8]) {
    let reading = Reading { keys: Keys::Attached, ..model.reading.clone() };
    with_file(bytes, |path| {
        let entries = Sources::new(&[path.to_owned()], reading.clone());
        for entry in entries {
            match entry.read(&reading) {
                Ok(instance) => {
                    reads_back(model, &instance);
                    key_grid(model, &instance);
                }
                Err(unreadable) => shows(&unreadable.error),
            }
        }
    });
}

/// Reads a file of keys for the puzzles at `puzzles`, and gives each puzzle with its key.
pub fn keys(model: &Model, puzzles: &Path, bytes: &[u8]) -> Vec<Instance> {
    let mut model = model.clone();
    let ids: Vec<_> = model.instances(puzzles).map(|it| it.unwrap().id().to_owned()).collect();
    let read = |path: &Path| {
        KeyFile::read(
            path,
            &model.reading.layout,
            model.reading.notation,
            model.reading.hole.as_deref(),
            model.has_moves(),
            Some(&ids),
        )
    };
    let Ok(file) = with_file(bytes, read).inspect_err(shows) else { return Vec::new() };
    model.reading.keys = Keys::Filed(Arc::new(file));
    let keyed = model.instances(puzzles).map(Result::unwrap);
    keyed.inspect(|instance| key_grid(&model, instance)).collect()
}

/// Marks the key of a puzzle that is quickly solved.
pub fn check(model: &Model, instance: &Instance) {
    let options = Options::default().time_limit(Some(Duration::from_secs(1)));
    model.audit(instance, &options);
}

/// Takes maps as the Tron bot does.
pub fn protocol(bytes: &[u8]) {
    let mut lines = Lines::open(io::Cursor::new(bytes.to_vec())).unwrap();
    while tron::skip_to_map(&mut lines) {
        if let Err(error) = tron::next_map(&mut lines) {
            return shows(&error);
        }
    }
}

/// Merges a results file into a page, and resumes it.
pub fn results(bytes: &[u8]) {
    let spool = || tempfile::spooled_tempfile(usize::MAX);
    let (mut merged, mut out, mut stamp) = (Merged::new(spool()), io::sink(), None);
    merged.add(bytes, "results").unwrap();
    merged.mistakes.iter().for_each(shows);
    let mut page = report::Page::start(&mut out, &merged.gaps(), spool()).unwrap();
    let add = |results: &[(&str, Stored<'_>)]| {
        stamp = stamp.take().or_else(|| results.iter().find_map(|(_, stored)| stored.stamp()));
        page.add(&report::Puzzle::of(results))
    };
    merged.each_instance(add).unwrap();
    page.finish().unwrap();

    let stamp = stamp.unwrap_or(Stamp { run: String::new(), shard: Shard::WHOLE, total: 1 });
    with_file(bytes, |path| {
        let mut kept = 0;
        let resumed = results::resume(path, &stamp, |_| kept += 1).inspect_err(shows);
        let left = fs::read(path).unwrap();
        let lines = bytes.split_inclusive(|&byte| byte == b'\n');
        match resumed {
            Ok(_) => assert_eq!(left, lines.take(kept).collect::<Vec<_>>().concat()),
            Err(_) => assert_eq!(left, bytes, "a file that is refused is left as it was"),
        }
    });
}

fn reads_back(model: &Model, instance: &Instance) {
    let reading = Reading { hole: None, blank: None, ..model.reading.clone() };
    let mut reader = Reader::of(instance.text().to_owned(), instance.params().to_vec());
    let again = std::iter::from_fn(|| reader.next(&reading, "clean", "clean"));
    let again: Vec<_> = again.map(|read| read.map(|it| it.givens().to_vec())).collect();
    let is_same = matches!(&again[..], [Ok(givens)] if givens == instance.givens());
    assert!(is_same, "the clean text {:?} reads as {again:?}", instance.text());
}

fn key_grid(model: &Model, instance: &Instance) {
    let (Some(Ok(key)), Some(board)) = (instance.key(), instance.board()) else { return };
    for entries in [Entries::Positive, Entries::Word].into_iter().filter(|_| !model.has_moves()) {
        match input::key_grid(key, entries, instance) {
            Ok(grid) => drop(input::misfit(&grid, board)),
            Err(error) => shows(&error),
        }
    }
}

/// An error prints in both of its forms, with nothing that a terminal would obey.
fn shows(error: &Error) {
    let (short, long) = (error.to_string(), format!("{error:#}"));
    assert!(!short.contains(char::is_control), "{short:?}");
    assert!(!long.contains(|sign: char| sign.is_control() && sign != '\n'), "{long:?}");
}

fn with_file<T>(bytes: &[u8], read: impl FnOnce(&Path) -> T) -> T {
    let path = env::temp_dir().join(format!("gridwright-fuzz-{}", process::id()));
    fs::write(&path, bytes).unwrap();
    let read = read(&path);
    fs::remove_file(path).unwrap();
    read
}
