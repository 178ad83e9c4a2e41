//! Files of format 1, which every later release must still open.

use serde_json::json;

use crate::command::{ROOT, run};

/// The input of the run that the results file starts with.
const PUZZLES: &str = "title: corner\n1 1\n1 .\n\ntitle: none\n3 .\n. 1\n";

#[test]
fn a_model_of_format_1_still_solves() {
    let solved = run("solve --model tests/fixtures/format-1.gw - --format jsonl", "1 1\n1 .");
    assert_eq!(solved.column("solution"), json!([{"mines": [[2, 2]]}]));
}

#[test]
fn results_of_format_1_still_open_whole() {
    let folder = tempfile::tempdir().unwrap();
    let report = |name: &str| {
        let out = folder.path().join(name);
        let made =
            run(&format!("report tests/fixtures/format-1.jsonl --out {}", out.display()), "");
        assert_eq!(made.status, 0, "{made:?}");
        std::fs::read_to_string(out).unwrap()
    };
    let stored = std::fs::read_to_string(format!("{ROOT}/tests/fixtures/format-1.jsonl")).unwrap();
    assert_eq!(report("merged.jsonl"), stored);
    let page = report("page.html");
    assert!(
        ["corner", "sokoban", "resilience"]
            .iter()
            .all(|word| page.contains(&format!(":\"{word}\"")))
    );
}

#[test]
fn a_run_of_format_1_is_still_resumed() {
    let stored = std::fs::read_to_string(format!("{ROOT}/tests/fixtures/format-1.jsonl")).unwrap();
    let (first, file) = (stored.lines().next().unwrap(), tempfile::NamedTempFile::new().unwrap());
    std::fs::write(&file, format!("{first}\n")).unwrap();
    let command = "compare --model tests/fixtures/format-1.gw - --unique --resume --out";
    let resumed = run(&format!("{command} {}", file.path().display()), PUZZLES);
    assert!(resumed.status == 0 && resumed.err.contains("after 1 result"), "{resumed:?}");
}
