//! The command-line contract: inputs, order, formats, limits, signals and exit statuses.

use std::fs;
use std::io::{BufRead, BufReader, Read, Write};
use std::process::{Child, Command, Stdio};

use serde_json::json;

use crate::command::{BINARY, blank_grid, run, run_in};

const EASY: &str = "6 . 9\n. 2 8\n1 . .\n";
const IMPOSSIBLE: &str = "1 . 2\n. . .\n. . .\n";

#[test]
fn a_record_has_the_fields_of_the_contract() {
    let line = r#"{"id": "monday", "text": "1 . .\n. # 4\n4 . .", "set": {"adjacency": "rook"}, "other": 1}"#;
    for engine in ["search", "milp"] {
        let run = run(&format!("solve - --format jsonl --unique --engine {engine}"), line);
        let mut record = run.records().remove(0);
        let stats = record.as_object_mut().unwrap().remove("stats").unwrap();
        assert_eq!(
            record,
            json!({"version": 1, "id": "monday", "index": 1, "model": "hidato", "engine": engine,
                   "status": "infeasible", "reason": "the clue 4 is both at row 2, column 3 and at row 3, column 1", "text": "1 . .\n. # 4\n4 . .\n",
                   "set": {"adjacency": "rook"}})
        );
        assert!(stats["seconds"].is_f64() && stats["nodes"].is_u64());
        assert_eq!(
            stats["formulation"] == "assignment" && stats["solver"].is_string(),
            engine == "milp"
        );
        assert_eq!(run.status, 0);
    }
    let solved = run("solve - --format jsonl --unique", "1 . .\n8 # 4\n. 6 .").records().remove(0);
    assert_eq!(solved["solution"], json!({"n": [[1, 2, 3], [8, null, 4], [7, 6, 5]]}));
    assert_eq!((&solved["id"], &solved["unique"]), (&json!("stdin#1"), &json!(true)));
}

#[test]
fn results_are_valid_input() {
    let first = run("solve examples/hidato --format jsonl --unique", "");
    let second = run("solve - --format jsonl --unique", &first.out);
    for field in ["id", "text", "set", "status", "solution", "unique"] {
        assert_eq!(first.column(field), second.column(field));
    }
}

#[test]
fn one_bad_puzzle_never_stops_the_rest() {
    let folder = tempfile::tempdir().unwrap();
    fs::create_dir(folder.path().join("week")).unwrap();
    fs::write(folder.path().join("week/b.txt"), format!("{EASY}\n9 . l7\n. . .\n\n{IMPOSSIBLE}"))
        .unwrap();
    fs::write(folder.path().join("week/a.jsonl"), "{\"text\": \"1 . 3\"}\nnot json\n").unwrap();
    let run = run_in(folder.path(), "solve week gone.txt - --format jsonl", EASY);
    assert_eq!(
        run.column("id"),
        json!(["a.jsonl#1", "a.jsonl#2", "b.txt#1", "b.txt#2", "b.txt#3", "gone.txt", "stdin#1"])
    );
    assert_eq!(
        run.column("status"),
        json!(["solved", "error", "solved", "error", "infeasible", "error", "solved"])
    );
    assert_eq!(run.column("index"), json!([1, 2, 3, 4, 5, 6, 7]));
    assert!(run.err.contains("b.txt:5:5") && run.err.contains("did you mean 17?"), "{}", run.err);
    assert!(run.err.contains("7 instances: 3 solved, 3 error, 1 infeasible"), "{}", run.err);
    assert_eq!(run.status, 2);
}

#[test]
fn output_does_not_depend_on_the_number_of_jobs() {
    let input: String = (1..=150)
        .map(|clue| blank_grid(4, 5, &[".", &(clue % 23 + 1).to_string()]) + "\n")
        .collect();
    let results = |jobs| {
        let mut records =
            run(&format!("solve - --format jsonl --unique --jobs {jobs}"), &input).records();
        records.iter_mut().for_each(|record| record["stats"]["seconds"] = json!(0));
        records
    };
    assert_eq!(results(1).len(), 150);
    assert_eq!(results(1), results(7));
}

#[test]
fn a_limit_is_unknown_and_never_infeasible() {
    for flags in [
        "--engine milp --memory-limit 1",
        "--engine milp --time-limit 0.000001",
        "--model models/hidato.gw --memory-limit 1",
    ] {
        let run = run(&format!("solve - --format jsonl {flags}"), &blank_grid(20, 20, &["1"]));
        assert_eq!((run.column("status"), run.status), (json!(["unknown"]), 3), "{flags}");
        assert!(run.records()[0]["reason"].as_str().unwrap().contains("limit"));
    }
    let run = run("compare - --format jsonl --memory-limit 1", &blank_grid(12, 12, &["1"]));
    assert_eq!((run.column("verdict"), run.status), (json!(["inconclusive"]), 3));
}

#[test]
fn lowering_keeps_to_the_memory_limit() {
    let folder = tempfile::tempdir().unwrap();
    fs::write(folder.path().join("m.gw"), "find q: 1..30000 -> 1..30000\nrule distinct(q)")
        .unwrap();
    let run = run_in(
        folder.path(),
        "solve --model m.gw --engine milp --memory-limit 50 --format jsonl",
        "",
    );
    assert_eq!(run.column("reason"), json!(["the memory limit was reached"]));
}

#[test]
fn a_count_says_whether_it_is_all() {
    for engine in ["search", "milp"] {
        for (asked, count, complete) in
            [("1", 1, false), ("5", 5, false), ("6", 6, true), ("all", 6, true)]
        {
            let run = run(
                &format!("solve - --format jsonl --engine {engine} --solutions {asked}"),
                "1 .\n. .",
            );
            assert_eq!(
                (run.column("count"), run.column("complete"), run.status),
                (json!([count]), json!([complete]), 0)
            );
        }
    }
}

#[test]
fn compare_runs_each_formulation_that_is_asked_for() {
    for (flag, expected) in [
        ("", json!([null, "assignment"])),
        ("--formulation mtz,flow", json!([null, "mtz", "flow"])),
        ("--formulation all", json!([null, "assignment", "flow", "mtz"])),
    ] {
        let run = run(&format!("compare - --unique --format jsonl {flag}"), EASY);
        let record = run.records().remove(0);
        let formulations = record["runs"]
            .as_array()
            .unwrap()
            .iter()
            .map(|run| run["stats"]["formulation"].clone());
        assert_eq!(
            (&record["verdict"], formulations.collect(), run.status),
            (&json!("agree"), expected, 0)
        );
    }
    let run = run("compare - --format jsonl", "1 . ?!");
    assert_eq!((run.column("verdict"), run.status), (json!(["error"]), 2));
}

#[test]
fn csv_has_one_header_and_no_formulas() {
    let run = run("solve - --format csv --unique", &format!("title: =1+1\n{EASY}\n{IMPOSSIBLE}"));
    let mut reader = csv::Reader::from_reader(run.out.as_bytes());
    let header = reader.headers().unwrap().iter().collect::<Vec<_>>().join(",");
    assert_eq!(
        header,
        "version,id,index,model,engine,status,reason,objective,bound,unique,count,complete,stopped_by,seconds,nodes,solution"
    );
    let rows: Vec<_> = reader.records().map(Result::unwrap).collect();
    assert_eq!(
        [&rows[0][1], &rows[0][9], &rows[0][15]],
        ["'=1+1", "true", r#"{"n":[[6,7,9],[5,2,8],[1,4,3]]}"#]
    );
    assert_eq!((rows.len(), &rows[1][5]), (2, "infeasible"));
}

#[test]
fn text_marks_the_clues_and_passes_no_escape_codes() {
    let run = run("solve -", &format!("title: \x1b[31mred\n{EASY}"));
    assert!(run.out.ends_with("  [6]  7  [9]\n   5  [2] [8]\n  [1]  4   3\n"), "{}", run.out);
    assert!(!run.out.contains('\x1b'));
}

#[test]
fn wrong_usage_says_what_to_do() {
    for (arguments, message) in [
        ("solve", "needs an input"),
        ("solve - --model hidoto", "did you mean `hidato`?"),
        ("solve - --model gone.gw", "gone.gw: cannot be read"),
        ("solve - --set adjacancy=hex", "did you mean `adjacency`?"),
        ("solve - --set adjacency=bishop", "one of king, rook, knight, hex"),
        ("solve - --formulation flaw", "flow"),
        ("solve - --time-limit -1", "0 or more"),
        ("solve - --solutions 0", "from 1"),
        ("solve - --jobs 0", "--jobs"),
        ("solve models/hidato.gw", "write --model models/hidato.gw"),
        ("models sudoko", "did you mean `sudoku`?"),
    ] {
        let run = run(arguments, "");
        assert!(
            run.status == 2 && run.out.is_empty() && run.err.contains(message),
            "{arguments}: {run:?}"
        );
    }
}

fn start(arguments: &str) -> Child {
    let mut command = Command::new(BINARY);
    command
        .args(arguments.split(' '))
        .stdin(Stdio::piped())
        .stdout(Stdio::piped())
        .stderr(Stdio::piped());
    command.spawn().unwrap()
}

#[test]
fn results_stream_and_a_closed_pipe_ends_quietly() {
    let mut child = start("solve - --format jsonl");
    let (mut input, mut line) = (child.stdin.take().unwrap(), String::new());
    writeln!(input, "{EASY}").unwrap();
    BufReader::new(child.stdout.take().unwrap()).read_line(&mut line).unwrap();
    assert!(line.contains("\"solved\""));
    while writeln!(input, "{EASY}").is_ok() {}
    let output = child.wait_with_output().unwrap();
    assert_eq!((output.status.code(), &output.stderr[..]), (Some(0), &b""[..]));
}

#[cfg(unix)]
#[test]
fn ctrl_c_keeps_what_was_finished() {
    for engine in ["search", "milp"] {
        let mut child = start(&format!(
            "solve - --format jsonl --solutions all --time-limit 0 --engine {engine}"
        ));
        // Counting the second never ends, and neither does the input.
        let mut input = child.stdin.take().unwrap();
        writeln!(input, "{EASY}\n{}", blank_grid(6, 6, &[])).unwrap();
        let (mut output, mut first, mut rest) =
            (BufReader::new(child.stdout.take().unwrap()), String::new(), String::new());
        output.read_line(&mut first).unwrap();
        assert!(
            Command::new("sh")
                .arg("-c")
                .arg(format!("kill -INT {}", child.id()))
                .status()
                .unwrap()
                .success()
        );
        output.read_to_string(&mut rest).unwrap();
        assert!(first.contains("\"count\":1,\"complete\":true"), "{first}");
        assert!(
            rest.lines().all(|line| line.contains("interrupted") && line.ends_with('}')),
            "{rest}"
        );
        assert_eq!(child.wait().unwrap().code(), Some(3));
    }
}
