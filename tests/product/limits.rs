//! Each limit on input, from both sides. `benches/refusals.py` measures what a refusal costs.

use gridwright::Model;
use serde_json::json;

use crate::command::{run, run_in};

const LEVEL: &str = "#####\n#@$.#\n#####\n";

/// What reading says of the text: `read`, or the error.
fn reading(model: &str, text: &str) -> String {
    let read = Model::built_in(model).unwrap().instance(text);
    read.map_or_else(|error| error.to_string(), |_| "read".to_owned())
}

fn checking(model: &str) -> String {
    Model::parse("m.gw", model).map_or_else(|error| error.to_string(), |_| "read".to_owned())
}

/// `try_with` is accepted at `most`, and refused just past it with a message that starts so.
#[track_caller]
fn assert_limit(most: usize, start: &str, try_with: impl Fn(usize) -> String) {
    assert_eq!(try_with(most), "read");
    assert_starts(&try_with(most + 1), start);
}

#[track_caller]
fn assert_starts(message: &str, start: &str) {
    assert!(message.starts_with(start) && message.len() < 400, "{message:.400}");
}

#[test]
fn the_text_for_one_puzzle_is_limited() {
    let lines = "text: from line 1 on, the text for one puzzle has more than 1000000 lines";
    assert_limit(1_000_000, lines, |count| reading("hidato", &("\n".repeat(count - 1) + "1 . 3")));
    let comment = |bytes: usize| format!("//{}\n", " ".repeat(bytes - 2));
    let line = "text: line 1 has more than 16 MiB";
    assert_limit(16 << 20, line, |bytes| reading("tron", &(comment(bytes) + "2 1\n12")));
    let bytes = "text: from line 1 on, the text for one puzzle has more than 32 MiB";
    assert_starts(&reading("tron", &comment(1 << 20).repeat(33)), bytes);
}

#[test]
fn a_file_of_puzzles_is_not_limited() {
    let gap = "\n".repeat(600_000);
    for (arguments, puzzle) in [
        ("solve - --format jsonl", "1 . 3"),
        ("solve - --format jsonl", r#"{"text": "1 . 3"}"#),
        ("tron bot --move-time 0.01", "3 1\n1.2"),
    ] {
        let run = run(arguments, &[puzzle; 3].join(&gap));
        assert_eq!((run.status, run.out.lines().count()), (0, 3), "{}", run.err);
    }
}

#[test]
fn a_file_of_keys_is_limited() {
    let folder = tempfile::tempdir().unwrap();
    std::fs::write(folder.path().join("keys"), "\n".repeat(1_000_000) + "1 2 3").unwrap();
    let run = run_in(folder.path(), "check - --key keys", "");
    assert_eq!(run.status, 2);
    assert_starts(&run.err, "error: keys: from line 1 on, this file of keys has more than 1000000");
}

#[test]
fn titles_and_values_are_limited() {
    let puzzles = [("hidato", "1 . 3"), ("sokoban", LEVEL), ("stones", "024/775/364 .7./2.2")];
    for (model, puzzle) in puzzles {
        assert_limit(1000, "text: from line 1 on, the title `aaa", |bytes| {
            reading(model, &format!("title: {}\n{puzzle}", "a".repeat(bytes)))
        });
    }
    let long = "a".repeat(1001);
    let set = reading("hidato", &format!("adjacency: {long}\n1 . 3"));
    assert_starts(&set, "text:1:1: this value of `adjacency` has more than 1000 bytes");

    let lines = [&long[1..], &long].map(|id| json!({ "id": id, "text": "1 . 3" }).to_string());
    let ids = run("solve - --format jsonl", &lines.join("\n")).column("id");
    assert_eq!(ids, json!([long[1..], "stdin#2"]));
    let under_prose = run("solve - --format jsonl", &format!("{long}\n1 . 3"));
    assert_eq!((under_prose.status, under_prose.column("id")), (0, json!(["stdin#1"])));
}

#[test]
fn grids_and_tables_are_limited() {
    let squares = "text:1:1: this grid has more than 4000000 squares";
    assert_starts(&reading("crucible", &("1".repeat(2001) + "\n").repeat(2000)), squares);
    assert_starts(&reading("hidato", "2001x2000:1"), squares);
    assert_limit(2000, "text:1:1: this hex grid has more than 2000 rows", |rows| {
        reading("hidato", &format!("1x{rows}mH:{}", "a".repeat(rows)))
    });
    assert_limit(64, "text:5:3: this word has more than 64 characters", |length| {
        reading("killer", &format!("3 .\n. .\n\na a\na {}", "é".repeat(length)))
    });
    let table = format!("9\ntent,1,2{}", ",".repeat(4_000_000));
    assert_starts(
        &reading("knapsack", &table),
        "text:2:1: this table has more than 4000000 fields",
    );
}

#[test]
fn an_error_far_along_a_line_is_still_placed() {
    let row = ". ".repeat(50_000) + "z";
    assert_starts(&reading("hidato", &row), "text:1:100001: `z` is not a number");
    let level =
        |indent: usize| reading("sokoban", &(" ".repeat(indent) + "<Level><L>z</L></Level>"));
    assert_starts(&level(1900), "text:1:1911: `z` is not a Sokoban sign");
    assert_starts(&level(5000), "text: line 1, byte 5011: `z` is not a Sokoban sign");
}

#[test]
fn no_control_character_reaches_an_error() {
    let hidato = Model::built_in("hidato").unwrap();
    for error in [hidato.instance("1 \u{9b}2J\x1b 3").err(), Model::parse("m.gw", "\u{9b}2J").err()]
    {
        let shown = format!("{0} {0:#}", error.unwrap());
        assert!(!shown.contains(['\u{9b}', '\x1b']), "{shown:?}");
    }
}

#[test]
fn levels_and_hands_are_limited() {
    assert_limit(100, "text:2:102: this has more than 100 brackets open", |depth| {
        let (open, close) = ("(".repeat(depth), ")".repeat(depth));
        reading("sokoban", &LEVEL.replace('@', &format!("{open}@{close}")))
    });
    let spaces = reading("sokoban", &LEVEL.replace('\n', "100000-\n"));
    assert_starts(&spaces, "text:1:1: this level has more than 65000 squares");
    assert_limit(128 << 10, "text:1:1: this board with its hand has more than 128 KiB", |bytes| {
        reading("stones", &format!("024/775/364\n7{}", " ".repeat(bytes - 12)))
    });
}

#[test]
fn an_slc_file_keeps_the_levels_within_its_limits() {
    let wide = format!("<L>{}</L><L>#@$.#</L>{}", "#".repeat(250), "<L>####</L>".repeat(248));
    for (rows, most, limit) in [("", 100_000, "100000 levels"), (&*wide, 160, "10000000 squares")] {
        let file = tempfile::NamedTempFile::new().unwrap();
        std::fs::write(&file, format!("<Level>{rows}</Level>\n").repeat(most + 9)).unwrap();
        let levels = Model::built_in("sokoban").unwrap().instances(file.path());
        let (place, last) = levels.enumerate().last().unwrap();
        let message = last.unwrap_err().to_string();
        assert!(place == most && message.contains(limit), "{place}: {message}");
    }
}

#[test]
fn a_model_is_limited() {
    let names = |count: usize| (0..count).map(|at| format!("a{at}")).collect::<Vec<_>>().join(",");
    let past = "this takes the model past the limit of";
    assert_limit(100, "m.gw:1:6: this name has more than 100 characters", |length| {
        checking(&format!("find {}: bool", "é".repeat(length)))
    });
    assert_limit(5000, &format!("m.gw:2:6: {past} 5000 names"), |count| {
        checking(&format!("find {}: bool\nfind b: bool", names(count - 1)))
    });
    assert_limit(200, &format!("m.gw:2:7: {past} 200 `given`s and `param`s"), |count| {
        checking(&format!("given {}: int\nparam b = 1", names(count - 1)))
    });
    assert_limit(200, &format!("m.gw:1:7: {past} 200 columns"), |count| {
        checking(&format!("given t: table of {}", names(count)))
    });
}

#[test]
fn a_short_model_cannot_make_a_vast_program() {
    let ones = format!("[{}]", "1,".repeat(5000));
    let each = |line: fn(usize) -> String| (0..300).map(line).collect::<String>();
    let doubled: String =
        (0..15).map(|at| format!("find m{}: {{m{at}}} -> {{m{at}}}\n", at + 1)).collect();
    for model in [
        format!("find {}b: {ones}", each(|at| format!("a{at},"))),
        format!(
            "state s: {ones} = 1\ngoal true\n{}",
            each(|at| format!("action a{at} then s = 1\n"))
        ),
        format!(
            "let f(a) = {ones}\n{}",
            each(|at| {
                let nested = (0..9).fold("1".to_owned(), |inner, bit| match at >> bit & 1 {
                    0 => format!("[{inner}]"),
                    _ => format!("{{{inner}}}"),
                });
                format!("let a{at} = f({nested})\n")
            })
        ),
        format!("find m0: bool\n{doubled}{}", "rule m15 = m15\n".repeat(300)),
    ] {
        let message = checking(&model);
        assert!(message.contains("past the limit of 1000000 parts"), "{message}");
    }
}

#[test]
#[cfg(target_os = "linux")]
fn a_cap_on_address_space_is_a_memory_limit_and_no_crash() {
    let folder = tempfile::tempdir().unwrap();
    let model = "find x: 1..3000 -> 0..1\nrule x[a] + x[b] < 2 for a in 1..3000, b in 1..3000";
    std::fs::write(folder.path().join("m.gw"), model).unwrap();
    let script = r#"ulimit -v 400000 && exec "$0" solve --model m.gw --jobs 64 --format jsonl"#;
    let mut shell = std::process::Command::new("sh");
    let ended =
        shell.args(["-c", script, crate::command::BINARY]).current_dir(&folder).output().unwrap();
    let record: serde_json::Value = serde_json::from_slice(&ended.stdout).unwrap();
    assert_eq!((ended.status.code(), record["stopped_by"].as_str()), (Some(3), Some("memory")));
}
