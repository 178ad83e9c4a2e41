//! How parsing and grounding grow with the flat model: `cargo bench --bench grounding`.
//!
//! Each model gets `rule false` before its own rules. All of it is still grounded, but MILP gives up
//! at its first constraint, so the time of a solve is the time of grounding. Each size runs in a
//! process of its own, so that its peak memory is its own.

use std::process::Command;
use std::time::{Duration, Instant};

use gridwright::{Engine, Model, Options, Status};

/// Each second side has about ten times the cells of the first.
const CASES: [(&str, &str, [usize; 2]); 4] = [
    ("sudoku", include_str!("../models/sudoku.gw"), [9, 30]),
    ("hidato", include_str!("../models/hidato.gw"), [100, 316]),
    ("slitherlink", include_str!("../models/slitherlink.gw"), [60, 190]),
    ("hitori", include_str!("../models/hitori.gw"), [60, 190]),
];

fn kib(field: &str) -> f64 {
    let status = std::fs::read_to_string("/proc/self/status").unwrap_or_default();
    let line = status.lines().find_map(|line| line.strip_prefix(field));
    line.and_then(|line| line.split_whitespace().next()?.parse().ok()).unwrap_or(f64::NAN)
}

fn measure(name: &str, text: &str, side: usize) {
    let text = text.replacen("\nrule ", "\nrule false\nrule ", 1);
    let mark = |at: usize| {
        if at.is_multiple_of(3) || name == "hitori" {
            (at * at % 7 % 3 + 1).to_string()
        } else {
            ".".to_owned()
        }
    };
    let grid: String = (0..side * side)
        .map(|at| mark(at) + if (at + 1) % side == 0 { "\n" } else { " " })
        .collect();
    let instance = Model::parse(name, &text).and_then(|model| model.instance(&grid)).unwrap();
    let (before, begun, mut times) = (kib("VmRSS:"), Instant::now(), Vec::new());
    while times.len() < 5 || begun.elapsed() < Duration::from_millis(300) {
        let start = Instant::now();
        let record = Model::parse(name, &text)
            .unwrap()
            .solve(&instance, &Options::default().engine(Engine::Milp));
        times.push(start.elapsed());
        assert_eq!(record.status(), Status::Infeasible);
    }
    times.sort();
    let (time, memory) =
        (times[times.len() / 2].as_secs_f64() * 1e3, (kib("VmHWM:") - before) / 1024.0);
    println!("{name:12} {:7} cells {time:9.3} ms {memory:7.1} MiB", side * side);
}

fn main() {
    let wanted = std::env::var("GRIDWRIGHT_CASE").ok();
    for (name, text, sides) in CASES {
        for side in sides {
            let case = format!("{name} {side}");
            if wanted.is_none() {
                let mut own = Command::new(std::env::current_exe().unwrap());
                assert!(own.env("GRIDWRIGHT_CASE", case).status().unwrap().success());
            } else if wanted == Some(case) {
                measure(name, text, side);
            }
        }
    }
}
