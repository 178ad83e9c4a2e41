//! What reaches a terminal or a spreadsheet: no user's text may command either.

use std::fs;

use serde_json::json;

use crate::command::{BINARY, run, run_in};

/// It would set a window's title and clear the screen, by codes of seven bits and of eight.
const HOSTILE: &str = "\u{1b}]0;x\u{7}\u{1b}[2J\u{9b}2J\u{7f}\u{8}";

fn is_inert(text: &str) -> bool {
    !text.contains(|c: char| c.is_control() && c != '\n')
}

#[test]
#[cfg(unix)]
fn no_command_passes_on_an_escape_code() {
    let folder = tempfile::tempdir().unwrap();
    let save = |name: &str, text: &str| fs::write(folder.path().join(name), text).unwrap();
    let lines = [
        json!({"id": HOSTILE, "text": "1 . 3", "key": format!("1 {HOSTILE} 3")}),
        json!({"id": HOSTILE, "text": "1 . .\n. . ."}),
        json!({"text": format!("1 {HOSTILE} 3")}),
        json!({"text": "1 . 3", "set": {HOSTILE: HOSTILE}}),
    ];
    save(&format!("{HOSTILE}.jsonl"), &lines.map(|line| format!("{line}\n")).concat());
    save(&format!("{HOSTILE}.txt"), &format!("title: {HOSTILE}\n1 2 1\n\n1 {HOSTILE} 3"));
    save(&format!("{HOSTILE}.gw"), "given g: grid of word\nfind x: cells -> values(g)");
    save("words.txt", "a\u{1b}b\u{9b}c");
    save("bad.gw", &format!("find x: 1..2 # {HOSTILE}\nrule y # {HOSTILE}"));
    save("rule.gw", &format!("find x: 1..2\nrule \"{HOSTILE}\": x > 2"));
    save("level.xsb", &format!("title: {HOSTILE}\n#####\n#@$.#\n#####"));

    let inputs = [
        format!("{HOSTILE}.jsonl {HOSTILE}.txt gone{HOSTILE}"),
        format!("--model {HOSTILE}.gw words.txt"),
        "--model bad.gw".to_owned(),
        "--model rule.gw".to_owned(),
        "--model sokoban level.xsb".to_owned(),
    ];
    let batches =
        itertools::iproduct!(["solve", "compare", "check"], &inputs, ["text", "jsonl", "csv"])
            .map(|(command, input, format)| format!("{command} {input} --format {format}"));
    let others = [
        format!("draw {} --out {HOSTILE}.svg", inputs[0]),
        format!("export {HOSTILE}.jsonl --index 2 --to lp"),
        format!("export {} --to mps", inputs[1]),
        format!("solve {HOSTILE}.jsonl --out out{HOSTILE}.jsonl"),
        format!("report out{HOSTILE}.jsonl {HOSTILE}.txt --out {HOSTILE}.html"),
        format!("models {HOSTILE}"),
        "sokoban label level.xsb".to_owned(),
        format!("solve - --shard {HOSTILE}"),
    ];
    for arguments in batches.chain(others) {
        let done = run_in(folder.path(), &arguments, "");
        let said = format!("{}{}", done.out, done.err);
        assert!(!said.is_empty() && is_inert(&said), "{arguments:?}: {done:?}");
    }
}

#[test]
fn json_keeps_every_character() {
    let id = format!("{HOSTILE}£\u{a0}");
    let line = json!({"id": id, "text": "1 . 3"}).to_string();
    assert_eq!(run("solve - --format jsonl", &line).column("id"), json!([id]));
}

#[test]
fn no_csv_field_is_a_formula() {
    for id in ["=1+1", "+A1", "-A1", "@SUM(A1)", " =1", "\t=1", "\r=1", "\n=1"] {
        let out = run("check - --format csv", &json!({"id": id, "text": "1 . 3"}).to_string()).out;
        let row = csv::Reader::from_reader(out.as_bytes()).records().next().unwrap().unwrap();
        assert!(row[1].starts_with('\''), "{out:?}");
    }
}

#[test]
fn no_color_wins_over_a_terminal_that_takes_colour() {
    let is_coloured = |no_color: &str| {
        let mut command = assert_cmd::Command::new(BINARY);
        command.env("CLICOLOR_FORCE", "1").env("NO_COLOR", no_color).arg("--help");
        command.output().unwrap().stdout.contains(&0x1b)
    };
    assert_eq!(["", "1"].map(is_coloured), [true, false]);
}

#[test]
fn each_shell_has_completions_and_the_version_names_highs() {
    for shell in ["bash", "zsh", "fish", "elvish", "powershell"] {
        let script = run(&format!("completions {shell}"), "").out;
        assert!(["compare", "time-limit"].iter().all(|word| script.contains(word)), "{shell}");
    }
    assert!(run("--version", "").out.contains("(HiGHS 1."));
}

#[test]
fn completions_offer_both_built_in_models_and_files() {
    for (shell, files) in [("zsh", "{_files; compadd hidato "), ("fish", "-F -a \"hidato ")] {
        let script = run(&format!("completions {shell}"), "").out;
        assert!(script.contains(files) && !script.contains("NAME_OR_FILE"), "{shell}");
    }
    let folder = tempfile::tempdir().unwrap();
    std::fs::write(folder.path().join("sud oku.gw"), "").unwrap();
    let offered = |words: &str, before: &str| {
        let script = run("completions bash", "").out
            + &format!(
                "COMP_WORDS=(gridwright {words} sud); COMP_CWORD=$((${{#COMP_WORDS[@]}} - 1))
                _gridwright gridwright sud {before}; printf '%s,' \"${{COMPREPLY[@]}}\""
            );
        let mut bash = assert_cmd::Command::new("bash");
        String::from_utf8(bash.current_dir(&folder).write_stdin(script).unwrap().stdout).unwrap()
    };
    assert_eq!(offered("solve --model", "--model"), "sud oku.gw,sudoku,");
    assert_eq!(offered("models", "models"), "sudoku,");
}

#[test]
#[cfg(target_os = "linux")]
fn a_long_solve_shows_its_best_its_bound_and_its_gap() {
    // Ten knapsacks at once: either engine soon has a bag, and neither can prove one the best.
    let model = "find bag: subset of 1..150
let weight(i, k) = 100 + (i * i * 31 + k * k * 17 + i * k * 7919) % 797
rule sum(weight(i, k) for i in bag) <= 30000 for k in 1..10
maximize sum(i + sum(weight(i, k) for k in 1..10) for i in bag)";
    let folder = tempfile::tempdir().unwrap();
    fs::write(folder.path().join("m.gw"), model).unwrap();
    for engine in ["search", "milp"] {
        // `script` gives the command a terminal.
        let solve =
            format!("stty cols 120; {BINARY} solve --model m.gw --engine {engine} --time-limit 4");
        let mut script = std::process::Command::new("script");
        script.args(["-qc", &solve, "/dev/null"]).env("TERM", "xterm").current_dir(&folder);
        let screen = String::from_utf8(script.output().unwrap().stdout).unwrap();
        let (_, last) = screen.rsplit_once("#1: best ").unwrap_or_else(|| panic!("{screen}"));
        let words = last.split([' ', ',', '%']).filter_map(|word| word.parse().ok());
        let [best, bound, gap]: [f64; 3] = words.take(3).collect::<Vec<_>>().try_into().unwrap();
        assert!(0.0 < best && best <= bound, "{last}");
        assert!((100.0 * (bound - best) / best - gap).abs() < 0.06, "{last}");
    }
}
