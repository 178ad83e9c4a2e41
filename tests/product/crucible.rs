//! The crucible's search, against a walk one step at a time, the general planner and MILP.

use std::cmp::Reverse;
use std::collections::{BinaryHeap, HashSet};

use fastrand::Rng;
use gridwright::{Engine, Interrupt, Model, Options, Record, Status};

use crate::command::{ROOT, run};

const STEPS: [(isize, isize); 4] = [(0, 1), (1, 0), (0, -1), (-1, 0)];

#[derive(Debug)]
struct Case {
    rows: Vec<Vec<u8>>,
    least: usize,
    most: usize,
}

impl Case {
    fn random(rng: &mut Rng, side: usize) -> Self {
        let signs =
            ["123456789", "0123456789", "0", "09", "0001", "789", "19", "1234567#", "0019."];
        let signs = signs[rng.usize(..signs.len())].as_bytes();
        let (height, width) = (rng.usize(1..=side), rng.usize(1..=side));
        let mut sign = || signs[rng.usize(..signs.len())];
        let mut rows: Vec<Vec<_>> =
            (0..height).map(|_| (0..width).map(|_| sign()).collect()).collect();
        (rows[0][0], rows[height - 1][width - 1]) = (signs[0], signs[0]);
        let least = rng.usize(1..=2) * rng.usize(1..=2);
        Self { rows, least, most: least + rng.usize(..=7) - 1 }
    }

    fn solve(&self, model: &Model, options: &Options) -> Record {
        let model = model.clone().set("least", &self.least.to_string()).unwrap();
        let model = model.set("most", &self.most.to_string()).unwrap();
        let text = String::from_utf8(self.rows.join(&b'\n')).unwrap();
        model.solve(&model.instance(&text).unwrap(), options)
    }

    /// Dijkstra over (cell, direction, steps so far).
    fn plain(&self) -> Option<i64> {
        let goal = (self.rows.len() - 1, self.rows[0].len() - 1);
        let mut queue = BinaryHeap::from([0, 1].map(|way| Reverse((0, (0, 0), way, 0))));
        let mut seen = HashSet::new();
        while let Some(Reverse((cost, at, way, steps))) = queue.pop() {
            if at == goal && (steps == 0 || steps >= self.least) {
                return Some(cost);
            } else if !seen.insert((at, way, steps)) {
                continue;
            }
            let turns = [(way + 1) % 4, (way + 3) % 4].map(|way| (way, 1));
            let turns = turns.into_iter().filter(|_| steps >= self.least);
            for (way, steps) in turns.chain([(way, steps + 1)]).filter(|run| run.1 <= self.most) {
                let (down, across) = STEPS[way];
                let to = (at.0.wrapping_add_signed(down), at.1.wrapping_add_signed(across));
                if let Some(toll @ b'0'..=b'9') = self.rows.get(to.0).and_then(|row| row.get(to.1))
                {
                    queue.push(Reverse((cost + i64::from(toll - b'0'), to, way, steps)));
                }
            }
        }
        None
    }

    fn assert_solved_by(&self, model: &Model, options: &Options) -> bool {
        let (record, cost) = (self.solve(model, options), self.plain());
        let status = if cost.is_some() { Status::Optimal } else { Status::Infeasible };
        assert_eq!((record.status(), record.objective()), (status, cost), "{self:?}");
        cost.is_some()
    }
}

#[test]
fn search_matches_a_walk_one_step_at_a_time() {
    let (model, mut rng) = (Model::built_in("crucible").unwrap(), Rng::with_seed(1));
    let sides = [4, 9, 16].repeat(500).into_iter().chain([60; 10]);
    let cases = sides.map(|side| Case::random(&mut rng, side));
    let solved = cases.filter(|case| case.assert_solved_by(&model, &Options::default())).count();
    assert!((500..1200).contains(&solved), "{solved}");
}

#[test]
fn the_model_file_gives_the_same_costs_by_both_engines() {
    let (model, mut rng) =
        (Model::load(format!("{ROOT}/models/crucible.gw")).unwrap(), Rng::with_seed(2));
    for _ in 0..120 {
        let case = Case::random(&mut rng, 7);
        for engine in [Engine::Search, Engine::Milp] {
            case.assert_solved_by(&model, &Options::default().engine(engine));
        }
    }
}

#[test]
fn limits_on_runs_may_be_any_numbers() {
    let (low, high) = (i64::MIN + 1, i64::MAX);
    for (least, most, found) in [
        (0, 3, "objective 3"),
        (low, high, "objective 3"),
        (high, high, "no runs of"),
        (3, 2, "`least` is 3, but `most` is only 2"),
        (low, low, "allows no step"),
    ] {
        let flags = format!("--model crucible --set least={least} --set most={most}");
        let out = run(&format!("compare - {flags}"), "119\n911\n").out;
        assert!(out.contains(": agree") && out.contains(found), "{out}");
    }
}

#[test]
fn the_route_is_drawn_on_the_grid() {
    let drawn = |flags: &str, text| {
        let out = run(&format!("solve - --model crucible {flags}"), text).out;
        out.lines().skip(1).map(str::trim).collect::<Vec<_>>().join(" ")
    };
    assert_eq!(drawn("", "119\n#1.\n911\n"), "1>9 #v. 9v>");
    assert_eq!(drawn("", "7\n"), "7");
    assert_eq!(drawn("", "02\n19\n11\n"), "02 v9 v>", "the first row is no size header");
    // The first turn south would end a run too soon, so the route has to loop.
    assert_eq!(
        drawn(
            "--set least=3 --set most=6",
            "1######\n1#1111#\n1#1##1#\n1#1##1#\n111111#\n##1####\n##11111"
        ),
        "1###### v#<<<^# v#v##^# v#v##^# v>+>>># ##v#### ##v>>>>"
    );
}

#[test]
fn a_limit_is_unknown() {
    let (model, interrupt) = (Model::built_in("crucible").unwrap(), Interrupt::default());
    let case = Case { rows: vec![vec![b'1'; 50]; 50], least: 1, most: 3 };
    interrupt.trigger();
    for options in [
        Options::default().memory_limit_bytes(Some(9000)),
        Options::default().interrupt(&interrupt),
    ] {
        assert_eq!(case.solve(&model, &options).status(), Status::Unknown);
    }
}

#[test]
fn a_long_route_counts_against_the_memory_limit() {
    let model = Model::built_in("crucible").unwrap();
    let zigzag = Case { rows: vec![vec![b'1'; 2000]; 2], least: 1, most: 1 };
    let within =
        |bytes| zigzag.solve(&model, &Options::default().memory_limit_bytes(Some(bytes))).status();
    assert_eq!([within(500_000), within(5_000_000)], [Status::Unknown, Status::Optimal]);
}

#[test]
fn a_misspelt_setting_is_an_error_but_a_title_is_not() {
    let solve = |above: &str| run("solve - --model crucible", &format!("{above}\n111\n111\n"));
    for (above, meant) in [("most: 10\nleats: 4", "least"), ("mst = 2", "most")] {
        let run = solve(above);
        assert!(
            run.status == 2 && run.err.contains(&format!("did you mean `{meant}`?")),
            "{run:?}"
        );
    }
    assert_eq!(solve("Post: Monday").status, 0);
}
