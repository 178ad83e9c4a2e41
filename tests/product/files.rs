//! Nothing is lost when a file is written.

#![cfg(unix)]

use std::fs;
use std::os::unix::fs::{PermissionsExt, symlink};
use std::path::Path;
use std::process::Command;

use crate::command::{BINARY, run_in};

const PUZZLE: &str = "6 . 9\n. 2 8\n1 . .\n";
const MAP: &str = "5 3\n#####\n#1 2#\n#####\n";

/// The exit status and the messages of a line of shell, in which `$G` is gridwright.
fn shell(folder: &Path, line: &str) -> (Option<i32>, String) {
    let done = Command::new("sh").args(["-c", line]).env("G", BINARY).current_dir(folder).output();
    done.map(|done| (done.status.code(), String::from_utf8(done.stderr).unwrap())).unwrap()
}

#[test]
fn a_failed_write_leaves_the_old_file_whole_and_no_draft() {
    let folder = tempfile::tempdir().unwrap();
    let folder = folder.path();
    fs::write(folder.join("in.txt"), format!("{PUZZLE}\n").repeat(9)).unwrap();
    fs::write(folder.join("map.txt"), MAP).unwrap();
    run_in(folder, "solve in.txt --out r.jsonl", "");
    for (command, name) in [
        ("draw in.txt --out", "old.pdf"),
        ("report r.jsonl --out", "old.html"),
        ("report r.jsonl --overwrite --out", "old.jsonl"),
        ("tron match true true map.txt --replay", "replay.html"),
    ] {
        fs::write(folder.join(name), "old").unwrap();
        let files = || fs::read_dir(folder).unwrap().count();
        let before = files();
        let (status, said) =
            shell(folder, &format!("trap '' XFSZ; ulimit -f 1; $G {command} {name}"));
        assert!(status == Some(2) && said.contains("could not be written"), "{command}: {said}");
        assert_eq!((&*fs::read_to_string(folder.join(name)).unwrap(), files()), ("old", before));
    }
}

#[test]
fn a_file_that_is_replaced_keeps_its_permissions_and_its_symbolic_link() {
    let folder = tempfile::tempdir().unwrap();
    let path = |name| folder.path().join(name);
    fs::write(path("real.svg"), "old").unwrap();
    fs::set_permissions(path("real.svg"), fs::Permissions::from_mode(0o640)).unwrap();
    symlink("real.svg", path("link.svg")).unwrap();
    assert_eq!(run_in(folder.path(), "draw - --out link.svg", PUZZLE).status, 0);
    assert!(
        path("link.svg").is_symlink()
            && fs::read_to_string(path("real.svg")).unwrap().contains("<svg")
    );
    assert_eq!(path("real.svg").metadata().unwrap().permissions().mode() & 0o777, 0o640);
}

#[test]
fn no_input_is_written_over_by_any_name() {
    let folder = tempfile::tempdir().unwrap();
    let folder = folder.path();
    fs::create_dir(folder.join("all")).unwrap();
    fs::write(folder.join("all/in.txt"), PUZZLE).unwrap();
    fs::write(folder.join("map.html"), MAP).unwrap();
    run_in(folder, "solve all --out r.jsonl", "");
    for name in ["twin.jsonl", "twin.pdf", "page-1.svg"] {
        fs::hard_link(folder.join("all/in.txt"), folder.join(name)).unwrap();
    }
    let state =
        || ["twin.pdf", "map.html", "r.jsonl"].map(|name| fs::read(folder.join(name)).unwrap());
    let before = state();
    for line in [
        "solve - --overwrite --out all/in.txt < all/in.txt",
        "check /dev/stdin --overwrite --out all/in.txt < all/in.txt",
        "solve all/in.txt --overwrite --out twin.jsonl",
        "compare all --overwrite --out twin.jsonl",
        "draw all/in.txt --out twin.pdf",
        "draw - --out twin.pdf < twin.pdf",
        "draw all --out 'page-{page}.svg'",
        "report - --overwrite --out r.jsonl < r.jsonl",
        "tron match true true map.html --replay map.html",
    ] {
        let (status, said) = shell(folder, &format!("$G {line}"));
        assert!(status == Some(2) && said.contains("one of the inputs"), "{line}: {said}");
        assert_eq!(state(), before, "{line}");
    }
}

#[test]
fn a_solution_in_csv_is_as_inert_as_other_text() {
    let table = "9\nname weight value\nta\u{202e}il 1 1\n";
    let csv = run_in(Path::new("."), "solve - --model knapsack --format csv", table).out;
    assert!(csv.contains("ta\u{fffd}il") && !csv.contains('\u{202e}'), "{csv}");
}
