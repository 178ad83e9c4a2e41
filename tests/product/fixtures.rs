//! Files of format 1, which every later release must still open.

use serde_json::json;

use crate::command::{ROOT, run};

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
