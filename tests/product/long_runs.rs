//! Results files, shards, and going on after a crash.

use std::fs;
use std::path::Path;
use std::process::{Command, Stdio};

use serde_json::Value as Json;
use tempfile::TempDir;

use crate::command::{BINARY, run_in};

/// A folder with `in.txt`, which holds this many puzzles. The third has no solution.
pub fn puzzles(count: usize) -> TempDir {
    let folder = tempfile::tempdir().unwrap();
    let puzzle =
        |at| format!("title: p{at}\n1 . .\n. . {}\n\n", if at == 3 { 2 } else { 4 + at % 3 });
    fs::write(folder.path().join("in.txt"), (1..=count).map(puzzle).collect::<String>()).unwrap();
    folder
}

/// The results in a file, without what may differ between two runs of the same.
pub fn facts(folder: &Path, name: &str) -> Vec<Json> {
    let fact = |line| {
        let mut record: serde_json::Map<_, _> = serde_json::from_str(line).unwrap();
        record.retain(|name, _| name != "stats" && name != "shard");
        record.into()
    };
    fs::read_to_string(folder.join(name)).unwrap().lines().map(fact).collect()
}

#[test]
fn a_file_cut_at_any_byte_is_resumed_to_the_same_results() {
    let folder = puzzles(4);
    let folder = folder.path();
    assert_eq!(run_in(folder, "solve in.txt --unique --out all.jsonl", "").out, "");
    let whole = fs::read(folder.join("all.jsonl")).unwrap();
    let ends = (0..whole.len()).filter(|&at| whole[at] == b'\n').flat_map(|at| at..at + 4);
    for (cut, zeros) in (0..whole.len()).step_by(41).chain(ends).zip([0, 0, 9].into_iter().cycle())
    {
        let kept = &whole[..cut.min(whole.len())];
        fs::write(folder.join("cut.jsonl"), [kept, &vec![0; zeros]].concat()).unwrap();
        let resumed = run_in(folder, "solve in.txt --unique --out cut.jsonl --resume --jobs 3", "");
        assert_eq!(
            (resumed.status, facts(folder, "cut.jsonl")),
            (0, facts(folder, "all.jsonl")),
            "{cut}"
        );
        let lines = kept.iter().rposition(|&byte| byte == b'\n').unwrap_or(0);
        assert!(fs::read(folder.join("cut.jsonl")).unwrap().starts_with(&kept[..lines]));
    }
}

#[test]
fn nothing_is_lost_or_repeated_by_a_kill() {
    let folder = puzzles(20_000);
    let folder = folder.path();
    let arguments = "solve in.txt --out killed.jsonl --resume";
    for round in 1..=3 {
        let mut command = Command::new(BINARY);
        let mut child = command
            .current_dir(folder)
            .args(arguments.split(' '))
            .stderr(Stdio::null())
            .spawn()
            .unwrap();
        let size = || folder.join("killed.jsonl").metadata().map_or(0, |found| found.len());
        while size() < round * 500_000 && child.try_wait().unwrap().is_none() {
            std::thread::yield_now();
        }
        child.kill().and_then(|()| child.wait()).unwrap();
    }
    run_in(folder, arguments, "");
    run_in(folder, "solve in.txt --out all.jsonl", "");
    assert!(facts(folder, "killed.jsonl") == facts(folder, "all.jsonl"));
}

#[test]
fn what_ctrl_c_cut_short_is_solved_again_and_the_exit_status_is_the_whole_runs() {
    let folder = puzzles(5);
    let folder = folder.path();
    assert_eq!(run_in(folder, "solve in.txt missing.txt --out all.jsonl", "").status, 2);
    assert_eq!(run_in(folder, "solve in.txt missing.txt --out all.jsonl --resume", "").status, 2);
    let whole = fs::read_to_string(folder.join("all.jsonl")).unwrap();
    let cut = whole.replacen("\"solved\"", "\"unknown\",\"stopped_by\":\"interrupt\"", 1);
    fs::write(folder.join("cut.jsonl"), cut).unwrap();
    run_in(folder, "solve in.txt missing.txt --out cut.jsonl --resume", "");
    assert_eq!(facts(folder, "cut.jsonl"), facts(folder, "all.jsonl"));
}

#[test]
fn a_file_that_is_not_this_runs_is_left_alone() {
    let folder = puzzles(4);
    let folder = folder.path();
    run_in(folder, "solve in.txt --out r.jsonl", "");
    let whole = fs::read_to_string(folder.join("r.jsonl")).unwrap();
    fs::write(folder.join("gap.jsonl"), whole.split_once('\n').unwrap().1).unwrap();
    fs::write(folder.join("notes.jsonl"), "{\"version\":\"mine\"}").unwrap();
    fs::write(folder.join("m.gw"), "find x: 1..2").unwrap();
    fs::create_dir(folder.join("new")).unwrap();
    let changed = fs::read_to_string(folder.join("in.txt")).unwrap().replace('6', "3");
    fs::write(folder.join("new/in.txt"), changed).unwrap();
    let state = || {
        ["r.jsonl", "gap.jsonl", "notes.jsonl", "in.txt"]
            .map(|name| fs::read(folder.join(name)).unwrap())
    };
    let before = state();
    for (arguments, why) in [
        ("solve in.txt --out r.jsonl", "--overwrite"),
        (
            "solve new/in.txt --out r.jsonl --resume",
            "r.jsonl:1: these results were made with other",
        ),
        ("solve in.txt --out r.jsonl --resume --unique", "other inputs or settings"),
        ("solve in.txt --out r.jsonl --resume --engine milp", "other inputs or settings"),
        ("solve in.txt --out r.jsonl --resume --time-limit 5", "other inputs or settings"),
        ("solve in.txt --out r.jsonl --resume --set adjacency=rook", "other inputs or settings"),
        ("compare in.txt --out r.jsonl --resume", "other inputs or settings"),
        ("check in.txt --out r.jsonl --resume", "other inputs or settings"),
        ("solve in.txt --out r.jsonl --resume --shard 1/2", "of shard 1/1, not 1/2"),
        ("solve in.txt --out r.jsonl --resume --format csv", "only JSON Lines"),
        ("solve in.txt --out gap.jsonl --resume", "out of place"),
        ("solve in.txt --out notes.jsonl --resume", "not a result"),
        ("solve in.txt --out ./in.txt --overwrite", "one of the inputs"),
        ("check new --key in.txt --out in.txt --overwrite", "one of the inputs"),
        ("solve --model m.gw --out m.gw --overwrite", "one of the inputs"),
        ("solve new --out new/r.jsonl", "in the input folder"),
    ] {
        let refused = run_in(folder, arguments, "");
        assert!(refused.status == 2 && refused.err.contains(why), "{arguments}: {refused:?}");
        assert!(state() == before, "{arguments}");
    }
    assert_eq!(run_in(folder, "solve in.txt --out notes.jsonl --overwrite", "").status, 0);
    assert_eq!(facts(folder, "notes.jsonl"), facts(folder, "r.jsonl"));
}

#[test]
fn standard_input_is_resumed_too() {
    let folder = puzzles(4);
    let (folder, arguments) = (folder.path(), "solve - --out r.jsonl --resume");
    let text = fs::read_to_string(folder.join("in.txt")).unwrap();
    assert_eq!(
        [&text, &text, "1 . 3"].map(|text| run_in(folder, arguments, text).status),
        [0, 0, 2]
    );
    assert_eq!(facts(folder, "r.jsonl").len(), 4);
}

#[test]
#[cfg(target_os = "linux")]
fn a_full_disk_is_an_error() {
    let full = run_in(puzzles(4).path(), "solve in.txt --out /dev/full", "");
    assert!(
        full.status == 2 && full.err.contains("/dev/full: this file could not be written"),
        "{full:?}"
    );
}

#[test]
fn merged_shards_are_one_plain_run_and_gaps_are_named() {
    let folder = puzzles(8);
    let folder = folder.path();
    run_in(folder, "solve in.txt --out all.jsonl", "");
    for part in 1..=3 {
        run_in(folder, &format!("solve in.txt --shard {part}/3 --out {part}.jsonl"), "");
    }
    let merged = run_in(folder, "report 3.jsonl 1.jsonl 2.jsonl 1.jsonl --out merged.jsonl", "");
    assert_eq!((merged.status, facts(folder, "merged.jsonl")), (0, facts(folder, "all.jsonl")));

    let first = fs::read_to_string(folder.join("1.jsonl")).unwrap();
    fs::write(folder.join("1.jsonl"), &first[..first.len() - 20]).unwrap();
    let partial = run_in(folder, "report 1.jsonl 3.jsonl --out page.html", "");
    let page = fs::read_to_string(folder.join("page.html")).unwrap();
    for gap in
        ["shard 1/3 has only 2 of its 3", "shard 2/3 is missing", "1.jsonl ends in a torn line"]
    {
        assert!(
            partial.status == 3 && partial.err.contains(gap) && page.contains(gap),
            "{partial:?}"
        );
    }
    let mixed = run_in(folder, "report 2.jsonl in.txt --out page.html", "");
    assert!(
        mixed.status == 2 && mixed.err.contains("in.txt:1: this line is not a result"),
        "{mixed:?}"
    );

    let csv = run_in(folder, "solve in.txt --shard 2/3 --format csv", "").out;
    assert!(csv.lines().map(|line| line.split(',').nth(2).unwrap()).eq(["index", "2", "5", "8"]));
}

#[test]
fn an_audit_that_was_left_open_is_still_open_when_resumed() {
    let folder = tempfile::tempdir().unwrap();
    let model = "find x: 1..3\nfind y: 0..100000000000\nrule y = 1\nrule x > 1\nrule x < 2\nrule y + x < 50";
    fs::write(folder.path().join("m.gw"), model).unwrap();
    let check = || run_in(folder.path(), "check --model m.gw --out r.jsonl --resume", "").status;
    assert_eq!([check(), check()], [3, 3]);
}

#[test]
fn a_model_is_known_by_its_text_and_not_by_its_path() {
    let folder = tempfile::tempdir().unwrap();
    let run = |arguments: &str| run_in(folder.path(), arguments, "").status;
    let save = |name: &str, text: &str| fs::write(folder.path().join(name), text).unwrap();
    save("m.gw", "find x: 1..5\nmaximize x");
    assert_eq!(run("solve --model m.gw --out five.jsonl"), 0);
    assert_eq!(run("solve --model ./m.gw --out five.jsonl --resume"), 0);
    run("solve --model ./m.gw --engine milp --out same.jsonl");
    save("m.gw", "find x: 1..6\nmaximize x");
    run("solve --model m.gw --engine milp --out six.jsonl");
    assert_eq!(run("report five.jsonl same.jsonl six.jsonl --out page.html"), 0);

    let same = fs::read_to_string(folder.path().join("same.jsonl")).unwrap();
    save("wrong.jsonl", &same.replace("\"objective\":5", "\"objective\":4"));
    assert_eq!(run("report five.jsonl wrong.jsonl --out all.jsonl"), 4);
}

#[test]
fn of_two_results_for_one_instance_the_one_that_says_more_is_kept() {
    let folder = puzzles(1);
    let folder = folder.path();
    run_in(folder, "compare in.txt --out agree.jsonl", "");
    let read = |name: &str| fs::read_to_string(folder.join(name)).unwrap();
    let agree = read("agree.jsonl");
    fs::write(folder.join("open.jsonl"), agree.replace("\"solved\"", "\"unknown\"")).unwrap();
    fs::write(folder.join("wrong.jsonl"), agree.replace("\"agree\"", "\"disagree\"")).unwrap();
    for (less, more, status) in [("open", "agree", 0), ("agree", "wrong", 4)] {
        for files in [format!("{less}.jsonl {more}.jsonl"), format!("{more}.jsonl {less}.jsonl")] {
            let merged = run_in(folder, &format!("report {files} --out m.jsonl --overwrite"), "");
            assert_eq!((merged.status, read("m.jsonl")), (status, read(&format!("{more}.jsonl"))));
        }
    }
}
