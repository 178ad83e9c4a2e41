//! Hidato by every route, against a brute force that knows only the rules.

use fastrand::Rng;
use gridwright::{Engine, Formulation, Model, Options, Status, Verdict};

use crate::command::{ROOT, blank_grid, run};

const FORMULATIONS: [Formulation; 3] =
    [Formulation::Assignment, Formulation::Flow, Formulation::Mtz];

type Cell = (i64, i64);

struct Puzzle {
    adjacency: &'static str,
    size: Cell,
    /// Each cell, with its clue or 0.
    cells: Vec<(Cell, usize)>,
}

impl Puzzle {
    fn touch(&self, a: Cell, b: Cell) -> bool {
        let (down, right) = (b.0 - a.0, b.1 - a.1);
        match self.adjacency {
            "king" => down.abs().max(right.abs()) == 1,
            "rook" => down.abs() + right.abs() == 1,
            "knight" => (down * right).abs() == 2,
            _ => down.abs() + right.abs() + (down + right).abs() == 2,
        }
    }

    /// Every path through all the cells that keeps the clues, as positions in `cells`.
    fn paths(&self, path: &mut Vec<usize>, found: &mut Vec<Vec<usize>>) {
        if path.len() == self.cells.len() {
            found.push(path.clone());
        }
        for (next, &(cell, clue)) in self.cells.iter().enumerate() {
            let follows = path.last().is_none_or(|&last| self.touch(self.cells[last].0, cell));
            if follows && !path.contains(&next) && (clue == 0 || clue == path.len() + 1) {
                path.push(next);
                self.paths(path, found);
                path.pop();
            }
        }
    }

    fn solutions(&self) -> Vec<Vec<usize>> {
        let mut found = Vec::new();
        self.paths(&mut Vec::new(), &mut found);
        found
    }

    fn random(rng: &mut Rng, adjacency: &'static str) -> Self {
        let size = if adjacency == "knight" { (3, 4) } else { (rng.i64(1..4), rng.i64(1..4)) };
        let squares = (0..size.0).flat_map(|row| (0..size.1).map(move |column| ((row, column), 0)));
        let cells = squares.filter(|&(cell, _)| cell == (0, 0) || rng.u8(..7) > 0).collect();
        let mut puzzle = Self { adjacency, size, cells };
        // Clues from a solution until few are left, and sometimes one at random.
        while let solutions @ [_, _, _, _, _, _, _, ..] = &puzzle.solutions()[..] {
            let (path, number) =
                (&solutions[rng.usize(..solutions.len())], rng.usize(..puzzle.cells.len()));
            puzzle.cells[path[number]].1 = number + 1;
        }
        if rng.u8(..3) == 0 {
            let (cell, clue) =
                (rng.usize(..puzzle.cells.len()), rng.usize(1..puzzle.cells.len() + 2));
            puzzle.cells[cell].1 = clue;
        }
        puzzle
    }

    fn text(&self) -> String {
        let mark = |cell| match self.cells.iter().find(|entry| entry.0 == cell) {
            None => "   #".to_owned(),
            Some((_, 0)) => "   .".to_owned(),
            Some((_, clue)) => format!("{clue:4}"),
        };
        let row = |row: i64| {
            let stagger =
                if self.adjacency == "hex" { "  ".repeat(row as usize) } else { String::new() };
            stagger + &(0..self.size.1).map(|column| mark((row, column))).collect::<String>() + "\n"
        };
        format!(
            "{}x{}\n{}",
            self.size.0,
            self.size.1,
            (0..self.size.0).map(row).collect::<String>()
        )
    }
}

#[test]
fn every_route_counts_what_brute_force_counts() {
    let options = Options::default().solutions(u64::MAX);
    let models = [
        Model::built_in("hidato").unwrap(),
        Model::load(format!("{ROOT}/models/hidato.gw")).unwrap(),
    ];
    for adjacency in ["king", "rook", "knight", "hex"] {
        let [tuned, general] =
            models.clone().map(|model| model.set("adjacency", adjacency).unwrap());
        let mut seen = [0; 3];
        for seed in 0..40 {
            let puzzle = Puzzle::random(&mut Rng::with_seed(seed), adjacency);
            let (text, expected) = (puzzle.text(), puzzle.solutions().len());
            let instance = tuned.instance(&text).unwrap();
            let comparison = tuned.compare(&instance, &options, &FORMULATIONS);
            assert_eq!(comparison.verdict(), Verdict::Agree, "{adjacency}\n{text}{comparison:?}");
            for record in comparison.runs().iter().chain([&general.solve(&instance, &options)]) {
                assert_eq!(
                    (record.count(), record.complete()),
                    (Some(expected as u64), Some(true)),
                    "{adjacency}\n{text}"
                );
            }
            seen[expected.min(2)] += 1;
        }
        assert!(!seen.contains(&0), "{adjacency}: none, one and many came up {seen:?} times");
    }
}

#[test]
fn a_blank_three_by_three_has_784_solutions() {
    let options = Options::default().solutions(u64::MAX);
    for model in [
        Model::built_in("hidato").unwrap(),
        Model::load(format!("{ROOT}/models/hidato.gw")).unwrap(),
    ] {
        let count = |clues| {
            model.solve(&model.instance(&blank_grid(3, 3, clues)).unwrap(), &options).count()
        };
        assert_eq!((count(&[]), count(&["1"])), (Some(784), Some(138)));
    }
}

#[test]
fn a_misprint_is_infeasible_with_its_place() {
    let model = Model::built_in("hidato").unwrap();
    for (text, reason) in [
        ("1 . 5\n. . .\n5 . .", "the clue 5 is both at row 1, column 3 and at row 3, column 1"),
        ("1 . .\n. # 9\n. . .", "the clue 9 at row 2, column 3 is above 8, the number of cells"),
    ] {
        for engine in [Engine::Search, Engine::Milp] {
            let record =
                model.solve(&model.instance(text).unwrap(), &Options::default().engine(engine));
            assert_eq!(
                (record.status(), record.reason().as_deref()),
                (Status::Infeasible, Some(reason))
            );
        }
    }
}

#[test]
fn the_samples_are_unique_by_both_engines() {
    let run = run("compare examples/hidato --unique --format jsonl", "");
    assert!(run.status == 0 && run.records().len() >= 5, "{run:?}");
    for record in run.records() {
        assert!(record["verdict"] == "agree" && record["runs"][1]["unique"] == true, "{record}");
    }
}
