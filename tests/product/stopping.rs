//! Runs that are told to stop, and what their records then say.

use std::time::Duration;

use gridwright::{Engine, Interrupt, Model, Options, Record, Status, StoppedBy};

use crate::command::blank_grid;

fn solve(model: &str, options: &Options) -> Record {
    let model = Model::parse("m.gw", &model.replace("; ", "\n")).unwrap();
    model.solve(&model.instance("").unwrap(), options)
}

fn within_mebibytes(mebibytes: usize) -> Options {
    Options::default().time_limit(None).memory_limit_bytes(Some(mebibytes << 20))
}

#[test]
fn branches_and_learnt_clauses_count_against_the_memory_limit() {
    for model in [
        "find x, y: 0..1000000000; rule 2 * x = 2 * y + 1; minimize x",
        "find s: subset of 1..60; rule sum(i * i * i * 7919 % 1000003 * 2 + 2000000 for i in s) = 90000001",
    ] {
        let record = solve(model, &within_mebibytes(2));
        assert_eq!(record.stopped_by(), Some(StoppedBy::Memory), "{model}");
    }
}

#[test]
#[cfg(target_os = "linux")]
fn what_highs_takes_counts_against_the_memory_limit() {
    let cliques = "find s: subset of 1..6000; rule sum(6000 + i for i in s) <= 18000
maximize sum(6000 + i + (i * 7919) % 100 for i in s)";
    let record = solve(cliques, &within_mebibytes(16).engine(Engine::Milp));
    assert!(record.columns() > Some(0), "HiGHS was not reached");
    assert_eq!(record.stopped_by(), Some(StoppedBy::Memory));
}

#[test]
fn an_interrupt_reaches_the_root_relaxation() {
    let (model, interrupt) = (Model::built_in("hidato").unwrap(), Interrupt::default());
    let options = Options::default().engine(Engine::Milp).time_limit(None).interrupt(&interrupt);
    let blank = model.instance(&blank_grid(14, 14, &["1"])).unwrap();
    let solving = std::thread::spawn(move || model.solve(&blank, &options));
    std::thread::sleep(Duration::from_secs(1));
    interrupt.trigger();
    assert_eq!(solving.join().unwrap().stopped_by(), Some(StoppedBy::Interrupt));
}

#[test]
fn a_record_says_so_whenever_an_interrupt_may_have_cut_it_short() {
    let (model, interrupt) = (Model::built_in("hidato").unwrap(), Interrupt::default());
    interrupt.trigger();
    let options = Options::default().interrupt(&interrupt);
    for text in ["1 . 9\n. . .\n. 3 2", "1 1\n. .", "1 2\n4 3"] {
        let record = model.solve(&model.instance(text).unwrap(), &options);
        assert_eq!(record.stopped_by(), Some(StoppedBy::Interrupt), "{text}");
    }
}

#[test]
fn a_look_for_one_more_that_was_cut_short_does_not_say_that_there_are_more() {
    // With `easy` there is one solution. Without, the pigeons take for ever to rule out.
    let model = "find easy: bool; find x: 1..30 -> 1..29; rule easy implies x[i] = 1 for i in 1..30
rule easy or x[i] != x[j] for i in 1..30, j in 1..i - 1";
    let brief = Options::default().solutions(1).time_limit(Some(Duration::from_secs(1)));
    let cut = solve(model, &brief);
    assert_eq!(cut.stopped_by(), Some(StoppedBy::Time));
    let more = solve("find x: 1..2", &Options::default().solutions(1));
    assert_eq!((more.count(), more.complete(), more.stopped_by()), (Some(1), Some(false), None));
}

#[test]
fn a_tuned_planner_gives_its_bound_at_a_limit() {
    let sample = |name| std::fs::read_to_string(format!("examples/library/{name}.txt")).unwrap();
    let level = "########\n#@     #\n# $ $  #\n#  $ $ #\n#  ##  #\n#..  ..#\n########".to_owned();
    let strip = format!("{0}\n{0}\n", "12".repeat(200));
    for (name, text) in [("sokoban", level), ("crucible", strip), ("stones", sample("stones"))] {
        let model = Model::built_in(name).unwrap();
        let instance = model.instance(text.split("\n\n").next().unwrap()).unwrap();
        let best = model.solve(&instance, &Options::default()).objective();
        // Each stops at some point of its search, or else while its plan is replayed.
        let limits = (8..20).map(|power| Options::default().memory_limit_bytes(Some(1 << power)));
        let limits = limits.chain([Options::default().time_limit(Some(Duration::ZERO))]);
        let records = limits.map(|options| model.solve(&instance, &options));
        let cut = records.filter(|record| record.status() == Status::Unknown);
        let bound = cut.filter_map(|record| record.bound()).max();
        assert!(bound > Some(0) && bound <= best, "{name}: {bound:?}");
    }
}

#[test]
#[cfg(unix)]
fn sigterm_and_sighup_act_as_ctrl_c_unless_hangups_are_ignored() {
    use std::io::{BufRead, BufReader, Write};
    use std::process::{Command, Stdio};

    use nix::sys::signal::{Signal, kill};

    for (launcher, signals, is_stopped) in [
        ("env", &[Signal::SIGTERM, Signal::SIGTERM][..], true),
        ("env", &[Signal::SIGHUP], true),
        ("nohup", &[Signal::SIGHUP], false),
    ] {
        let mut command = Command::new(launcher);
        command.args([crate::command::BINARY, "solve", "-", "--format", "jsonl"]);
        let mut child = command.stdin(Stdio::piped()).stdout(Stdio::piped()).spawn().unwrap();
        let (mut input, output) = (child.stdin.take().unwrap(), child.stdout.take().unwrap());
        let mut output = BufReader::new(output).lines();
        writeln!(input, "{}", "{\"text\":\"1 . 3\"}\n".repeat(2)).unwrap();
        assert!(output.next().unwrap().unwrap().contains("solved"));
        let pid = nix::unistd::Pid::from_raw(child.id() as i32);
        signals.iter().for_each(|&signal| kill(pid, signal).unwrap());
        // Only the end of the input ends a run that goes on.
        let input = is_stopped.then_some(input);
        assert_eq!(
            child.wait().unwrap().code(),
            Some(if is_stopped { 3 } else { 0 }),
            "{signals:?}"
        );
        drop(input);
    }
}
