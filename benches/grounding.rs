//! How parsing and grounding grow with the flat model: `cargo bench --bench grounding`.
//!
//! Each model gets `rule false` before its own rules. All of it is still grounded, but MILP gives up
//! before it writes a row, so the time of a solve is the time of grounding. Each size runs in a
//! process of its own, so that its peak memory is its own.

use std::collections::HashSet;
use std::process::Command;
use std::time::{Duration, Instant};

use gridwright::{Engine, Model, Options, Status};
use itertools::Itertools;

/// The grids of an instance whose side is so many cells.
type Grids = fn(usize) -> Vec<String>;

/// Each second side has about ten times the cells of the first.
const CASES: [(&str, [usize; 2], Grids); 9] = [
    ("sudoku", [9, 30], |side| vec![numbers(side, 3)]),
    ("hidato", [100, 316], |side| vec![numbers(side, 3)]),
    ("slitherlink", [60, 190], |side| vec![numbers(side, 3)]),
    ("hitori", [60, 190], |side| vec![numbers(side, 1)]),
    ("heyawake", [36, 114], |side| vec![totals(side, 2), rooms(side)]),
    ("lits", [36, 114], |side| vec![rooms(side)]),
    ("hashi", [36, 114], |side| vec![islands(side)]),
    ("shikaku", [36, 114], |side| vec![totals(side, 6)]),
    ("galaxies", [36, 114], |side| vec![dots(side)]),
];

/// A square grid, with a blank wherever there is no mark.
fn grid(side: usize, mark: impl Fn(usize, usize) -> Option<String>) -> String {
    let mark = |row, column| mark(row, column).unwrap_or_else(|| ".".to_owned());
    (0..side).map(|row| (0..side).map(|column| mark(row, column)).join(" ") + "\n").collect()
}

/// A number from 1 to 3 in every so many cells.
fn numbers(side: usize, every: usize) -> String {
    let mark = |at: usize| at.is_multiple_of(every).then(|| (at * at % 7 % 3 + 1).to_string());
    grid(side, |row, column| mark(row * side + column))
}

/// Rooms of two rows by three columns.
fn rooms(side: usize) -> String {
    grid(side, |row, column| Some((row / 2 * side + column / 3 + 1).to_string()))
}

/// This number in one cell of each of those rooms.
fn totals(side: usize, total: usize) -> String {
    grid(side, |row, column| (row % 2 == 0 && column % 3 == row / 2 % 3).then(|| total.to_string()))
}

/// Islands five cells apart, whose bridges can cross in every other cell.
fn islands(side: usize) -> String {
    grid(side, |row, column| (row + 2 * column).is_multiple_of(5).then(|| "2".to_owned()))
}

/// A dot for every five cells, at random, and no two that touch one cell.
fn dots(side: usize) -> String {
    let (mut rng, mut dots, mut taken) =
        (fastrand::Rng::with_seed(1), HashSet::new(), HashSet::new());
    while dots.len() < side * side / 5 {
        let [row, column] = [(); 2].map(|()| rng.usize(..2 * side - 1));
        let cells = (row / 2..=row.div_ceil(2)).cartesian_product(column / 2..=column.div_ceil(2));
        if cells.clone().all(|cell| !taken.contains(&cell)) {
            taken.extend(cells);
            dots.insert((row, column));
        }
    }
    grid(2 * side - 1, |row, column| dots.contains(&(row, column)).then(|| "o".to_owned()))
}

fn kib(field: &str) -> f64 {
    let status = std::fs::read_to_string("/proc/self/status").unwrap_or_default();
    let line = status.lines().find_map(|line| line.strip_prefix(field));
    line.and_then(|line| line.split_whitespace().next()?.parse().ok()).unwrap_or(f64::NAN)
}

fn measure(name: &str, side: usize, grid: &str) {
    let text = std::fs::read_to_string(format!("{}/models/{name}.gw", env!("CARGO_MANIFEST_DIR")));
    let text = text.unwrap().replacen("\nfind ", "\nrule false\nfind ", 1);
    let instance = Model::parse(name, &text).and_then(|model| model.instance(grid)).unwrap();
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
    for (name, sides, grids) in CASES {
        for side in sides {
            let case = format!("{name} {side}");
            if wanted.is_none() {
                let mut own = Command::new(std::env::current_exe().unwrap());
                assert!(own.env("GRIDWRIGHT_CASE", case).status().unwrap().success());
            } else if wanted == Some(case) {
                measure(name, side, &grids(side).join("\n"));
            }
        }
    }
}
