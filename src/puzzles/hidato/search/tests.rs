//! Every engine and every argument, held to brute force on small grids and to planted paths on
//! large ones.

use std::time::{Duration, Instant};

use fastrand::Rng;

use super::super::check::check;
use super::ledger::Engine;
use super::*;
use crate::grid::{Adjacency, Cell};

type Solutions = Vec<Vec<u32>>;

/// Reads rows of marks: `.` for a blank, `#` for a hole, or a clue. A `/` ends a row.
fn grid(adjacency: Adjacency, text: &str) -> Puzzle {
    let rows: Vec<Vec<_>> = text.split('/').map(|row| row.split_whitespace().collect()).collect();
    let (height, width) = (rows.len(), rows[0].len());
    let marks = Cell::rectangle(height, width).zip(rows.concat()).filter(|&(_, mark)| mark != "#");
    let (cells, clues) = marks.map(|(cell, mark)| (cell, mark.parse().unwrap_or(0))).unzip();
    Puzzle { height, width, adjacency, cells, clues }
}

fn blank(adjacency: Adjacency, height: usize, width: usize) -> Puzzle {
    let cells = Cell::rectangle(height, width).collect();
    Puzzle { height, width, adjacency, cells, clues: vec![0; height * width] }
}

fn neighbours(puzzle: &Puzzle, cell: usize) -> Vec<usize> {
    let steps = puzzle.adjacency.steps().iter();
    let targets = steps.filter_map(|&step| puzzle.cells[cell].plus(step));
    targets.filter_map(|target| puzzle.cells.binary_search(&target).ok()).collect()
}

/// Tries every path. It shares no code with the search.
fn brute_force(puzzle: &Puzzle) -> Solutions {
    fn step(puzzle: &Puzzle, cell: usize, number: u32, numbers: &mut [u32], all: &mut Solutions) {
        let clued = puzzle.clues.iter().position(|&clue| clue == i64::from(number));
        if numbers[cell] != 0 || clued.map_or(puzzle.clues[cell] != 0, |clued| clued != cell) {
            return;
        }
        numbers[cell] = number;
        if number as usize == numbers.len() {
            all.push(numbers.to_vec());
        }
        for next in neighbours(puzzle, cell) {
            step(puzzle, next, number + 1, numbers, all);
        }
        numbers[cell] = 0;
    }
    let (size, mut all) = (puzzle.cells.len(), Vec::new());
    (0..size).for_each(|cell| step(puzzle, cell, 1, &mut vec![0; size], &mut all));
    sorted(all)
}

fn sorted(mut solutions: Solutions) -> Solutions {
    solutions.sort_unstable();
    solutions
}

/// A walk of up to `steps` steps that repeats no cell.
fn random_walk(frame: &Puzzle, steps: usize, rng: &mut Rng) -> Vec<usize> {
    let mut path = vec![rng.usize(..frame.cells.len())];
    for _ in 0..steps {
        let mut onward = neighbours(frame, path[path.len() - 1]);
        onward.retain(|next| !path.contains(next));
        path.extend(rng.choice(onward));
    }
    path
}

/// A grid of at most a dozen cells around a random walk, with some of its numbers as clues. Half
/// are then spoilt, by a stray cell or a moved clue.
fn small_puzzle(seed: u64) -> Puzzle {
    let mut rng = Rng::with_seed(seed);
    let adjacency = Adjacency::ALL[rng.usize(..4)];
    let frame = blank(adjacency, rng.usize(1..=6), rng.usize(1..=6));
    let mut path = random_walk(&frame, rng.usize(..=20).min(10), &mut rng);
    let stray = rng.usize(..frame.cells.len() * 2);
    if stray < frame.cells.len() && !path.contains(&stray) {
        path.push(stray);
    }
    if rng.usize(..3) == 0 {
        let (one, other) = (rng.usize(..path.len()), rng.usize(..path.len()));
        path.swap(one, other);
    }
    let share = rng.u32(5..60);
    along(frame, &path, share, &mut rng)
}

/// The cells of `path`, with about `percent` of its numbers as clues.
fn along(frame: Puzzle, path: &[usize], percent: u32, rng: &mut Rng) -> Puzzle {
    let mut clue = |number| if rng.u32(..100) < percent { number } else { 0 };
    let mut marks: Vec<_> =
        path.iter().zip(1..).map(|(&at, n)| (frame.cells[at], clue(n))).collect();
    marks.sort_unstable();
    let (cells, clues) = marks.into_iter().unzip();
    Puzzle { cells, clues, ..frame }
}

/// A full rectangle with a solution: a snake, tangled by reversing its tail again and again.
fn planted(adjacency: Adjacency, height: usize, width: usize, percent: u32) -> Puzzle {
    let (frame, mut rng) = (blank(adjacency, height, width), Rng::with_seed(percent.into()));
    let mut path: Vec<_> = (0..height * width).collect();
    path.chunks_mut(width).skip(1).step_by(2).for_each(<[usize]>::reverse);
    for _ in 0..4000 {
        let pivot = rng.choice(neighbours(&frame, path[path.len() - 1]));
        let at = path.iter().position(|&cell| Some(cell) == pivot).unwrap();
        path[at + 1..].reverse();
    }
    along(frame, &path, percent, &mut rng)
}

/// Up to `most` solutions in the order found, and how the search ended.
fn solve_within(
    puzzle: &Puzzle,
    budget: Budget<'_>,
    most: usize,
) -> (Solutions, Result<(), Limit>) {
    let mut found = Vec::new();
    let end = search(puzzle, budget, &mut 0, &mut |numbers| {
        assert_eq!(check(puzzle, numbers), Ok(()));
        found.push(numbers.to_vec());
        if found.len() < most { ControlFlow::Continue(()) } else { ControlFlow::Break(()) }
    });
    (found, end)
}

fn solve(puzzle: &Puzzle, most: usize) -> Solutions {
    let (found, end) = solve_within(puzzle, Budget::UNLIMITED, most);
    assert_eq!(end, Ok(()));
    found
}

/// What one engine finds alone in `ticks`, and whether it claims that to be all.
fn run(engine: &mut dyn Engine, ticks: u64) -> (Solutions, bool) {
    let mut found = Vec::new();
    let mut visit = |numbers: &[u32]| {
        found.push(numbers.to_vec());
        ControlFlow::Continue(())
    };
    let end = Ledger::new(Budget::UNLIMITED, &mut 0, &mut visit).give_turn(engine, ticks);
    (sorted(found), end == Err(Stop::Finished))
}

fn graph(puzzle: &Puzzle) -> Graph {
    Graph::new(puzzle, Budget::UNLIMITED).unwrap()
}

fn reason(puzzle: &Puzzle) -> Option<String> {
    refute(puzzle, Budget::UNLIMITED).unwrap()
}

fn learn(puzzle: &Puzzle) -> (Solutions, bool) {
    run(&mut Learner::new(&graph(puzzle), Budget::UNLIMITED).unwrap(), u64::MAX)
}

#[test]
fn a_blank_3x3_has_784_solutions_and_138_from_a_corner() {
    assert_eq!(solve(&blank(Adjacency::King, 3, 3), usize::MAX).len(), 784);
    assert_eq!(solve(&grid(Adjacency::King, "1 . . / . . . / . . ."), usize::MAX).len(), 138);
}

#[test]
fn a_long_count_reports_each_solution_once() {
    let puzzle = blank(Adjacency::King, 3, 4);
    assert_eq!(sorted(solve(&puzzle, usize::MAX)), brute_force(&puzzle));
}

#[test]
fn the_search_agrees_with_brute_force() {
    for puzzle in (0..1500).map(small_puzzle) {
        assert_eq!(sorted(solve(&puzzle, usize::MAX)), brute_force(&puzzle), "{puzzle:?}");
    }
}

/// The same small puzzles, at a random place in a frame that calls for each width of board, or for
/// none.
#[test]
fn every_width_of_board_agrees_with_brute_force() {
    let frames = [(8, 8), (8, 16), (11, 11), (16, 16), (6, 42), (32, 16), (22, 23), (30, 30)];
    for (seed, &(height, width)) in (0..1200).zip(frames.iter().cycle()) {
        let (mut puzzle, mut rng) = (small_puzzle(seed), Rng::with_seed(seed));
        let mut shift = |room: usize| rng.usize(..=room * 2).min(room) as i64;
        let shift = Cell::new(shift(height - puzzle.height), shift(width - puzzle.width));
        puzzle.cells.iter_mut().for_each(|cell| *cell = cell.plus(shift).unwrap());
        let puzzle = Puzzle { height, width, ..puzzle };
        let expected = brute_force(&puzzle);
        if let Some(mut tree) = branch::engine(&puzzle) {
            assert_eq!(run(&mut *tree, u64::MAX), (expected, true), "{puzzle:?}");
        } else if expected.len() < 200 {
            assert_eq!(sorted(solve(&puzzle, usize::MAX)), expected, "{puzzle:?}");
        }
    }
}

/// The same small puzzles again, anywhere in the largest frame that the sprint takes.
#[test]
fn the_sprint_agrees_with_brute_force() {
    let mut finished = 0;
    for seed in 0..3000 {
        let (mut puzzle, mut rng) = (small_puzzle(seed), Rng::with_seed(seed));
        let mut shift = |room: usize| rng.usize(..=room * 2).min(room) as i64;
        let shift = Cell::new(shift(10 - puzzle.height), shift(11 - puzzle.width));
        puzzle.cells.iter_mut().for_each(|cell| *cell = cell.plus(shift).unwrap());
        let puzzle = Puzzle { height: 10, width: 11, ..puzzle };
        if let (found, true) = run(&mut Sprint::new(&puzzle), u64::MAX) {
            assert_eq!(found, brute_force(&puzzle), "{puzzle:?}");
            finished += 1;
        }
    }
    assert!(finished > 400, "{finished}");
}

#[test]
fn the_sprint_agrees_with_the_tree_search_and_claims_nothing_when_cut_short() {
    let mut cut_short = 0;
    for (percent, (height, width)) in (55..80).zip([(10, 11), (7, 7), (9, 4)].into_iter().cycle()) {
        let puzzle = planted(Adjacency::King, height, width, percent);
        if solve(&puzzle, 100).len() < 100 {
            let all = run(&mut *branch::engine(&puzzle).unwrap(), u64::MAX);
            assert_eq!(run(&mut Sprint::new(&puzzle), u64::MAX), all, "{puzzle:?}");
            let (some, complete) = run(&mut Sprint::new(&puzzle), 200);
            assert!(!complete || some == all.0, "{puzzle:?}");
            cut_short += usize::from(!complete);
        }
    }
    assert!(cut_short > 0);
}

/// The order of a blank shape's solutions decides what each seed generates on it.
#[test]
fn the_sprint_leaves_a_blank_shape_alone() {
    let puzzle = blank(Adjacency::King, 2, 2);
    assert_eq!(run(&mut Sprint::new(&puzzle), u64::MAX), (Vec::new(), false));
}

#[test]
fn clause_learning_agrees_with_brute_force() {
    for puzzle in (0..600).map(small_puzzle) {
        let expected = brute_force(&puzzle);
        if expected.len() < 200 {
            assert_eq!(learn(&puzzle), (expected, true), "{puzzle:?}");
        }
    }
}

#[test]
fn the_complete_engines_agree_beyond_the_reach_of_brute_force() {
    for adjacency in [Adjacency::King, Adjacency::Rook, Adjacency::Hex] {
        for (height, width, percent) in [(6, 7, 55), (10, 10, 62), (9, 20, 65), (20, 20, 75)] {
            let puzzle = planted(adjacency, height, width, percent);
            let (found, complete) = run(&mut *branch::engine(&puzzle).unwrap(), u64::MAX);
            assert!(complete && !found.is_empty());
            assert_eq!(sorted(solve(&puzzle, usize::MAX)), found);
            assert_eq!(learn(&puzzle), (found, true));
        }
    }
}

#[test]
fn local_search_finds_only_solutions_and_claims_nothing() {
    let (mut solvable, mut solved) = (0, 0);
    for puzzle in (0..400).map(small_puzzle) {
        let (graph, expected) = (graph(&puzzle), brute_force(&puzzle));
        let Some(mut negotiation) = Negotiation::new(&puzzle, &graph, Budget::UNLIMITED).unwrap()
        else {
            assert!(expected.is_empty(), "{puzzle:?}");
            continue;
        };
        let (found, complete) = run(&mut negotiation, 20_000);
        assert!(!complete && found.iter().all(|numbers| expected.contains(numbers)), "{puzzle:?}");
        solvable += usize::from(!expected.is_empty());
        solved += usize::from(!found.is_empty());
    }
    assert!(solved * 10 > solvable * 9, "{solved} of {solvable}");
}

#[test]
fn no_argument_refutes_a_puzzle_that_has_a_solution() {
    for puzzle in (0..4000).map(small_puzzle) {
        if let Some(reason) = reason(&puzzle) {
            assert!(brute_force(&puzzle).is_empty(), "{reason}: {puzzle:?}");
        }
    }
}

/// The cells of a long walk form rooms and corridors, so these puzzles are full of doors.
#[test]
fn no_argument_refutes_a_winding_path() {
    for (seed, adjacency) in (0..400).zip(Adjacency::ALL.into_iter().cycle()) {
        let (frame, mut rng) = (blank(adjacency, 12, 12), Rng::with_seed(seed));
        let path = random_walk(&frame, 80, &mut rng);
        let puzzle = along(frame, &path, rng.u32(..40), &mut rng);
        assert_eq!(reason(&puzzle), None, "{puzzle:?}");
    }
}

#[test]
fn each_argument_gives_its_reason() {
    use Adjacency::{King, Rook};
    let cases = [
        (King, ". # .", "in 2 pieces: no path leads from row 1, column 1 to row 1, column 3"),
        (King, "2 . .", "the clue 2 at row 1, column 1 is in a dead end, where only 1 or 3 can be"),
        (King, ". 1 . .", "needs three: the clue 1 at row 1, column 2; the dead end at row 1,"),
        (Rook, "# . . . / . . . . / . . . . / . . . #", "8 cells have one colour and only 6"),
        (Rook, ". 1 . / . . . / . . .", "the clue 1 at row 1, column 2 is on the wrong one"),
        (Rook, "1 . / . 4", "and the clue 4 at row 2, column 2 cannot both be right"),
        (King, "1 . 2 / . . .", "the clue 1 at row 1, column 1 does not touch the clue 2"),
        (King, "1 . . 3 / . . . .", "no route of 2 steps over empty cells leads from the clue 1"),
        (King, "1 3 5 . . / 7 . 9 . .", "no missing number can get as far as row 1, column 5"),
        (King, "1 . # . . / . . . . . / 13 . # . .", "its one door, at row 2, column 3, cannot"),
        (King, ". . # . . / . . 6 . . / . . # . .", "and the clues fit neither order"),
        (King, ". . # . . / . . # . . / # # . # # / . . # # # / . . # # #", "between 3 rooms"),
    ];
    for (adjacency, text, words) in cases {
        let puzzle = grid(adjacency, text);
        let reason = reason(&puzzle).unwrap_or_default();
        assert!(reason.contains(words), "{text}: {reason}");
        assert!(brute_force(&puzzle).is_empty(), "{text}");
    }
}

#[test]
fn a_ring_of_rooms_has_no_path_between_opposite_ones() {
    let mut puzzle = blank(Adjacency::King, 15, 15);
    let is_wall = |along, across| along == 8 && across != 2 && across != 14;
    puzzle.cells.retain(|cell| !is_wall(cell.row, cell.column) && !is_wall(cell.column, cell.row));
    puzzle.clues = vec![0; 200];
    (puzzle.clues[0], puzzle.clues[199]) = (1, 200);
    assert!(solve(&puzzle, 1).is_empty());
    assert!(reason(&puzzle).unwrap().contains("divide the grid into 4 rooms"));

    puzzle.clues.swap(199, 13);
    assert_eq!(reason(&puzzle), None);
}

#[test]
fn lines_of_any_length_have_a_solution_each_way() {
    for length in [1, 2, 32, 33, 64, 65, 256, 257, 300] {
        for (height, width) in [(1, length), (length, 1)] {
            let mut puzzle = blank(Adjacency::King, height, width);
            puzzle.clues[length / 2] = if length > 100 { length as i64 / 2 + 1 } else { 0 };
            let expected = if length == 1 || length > 100 && length % 2 == 0 { 1 } else { 2 };
            assert_eq!(solve(&puzzle, usize::MAX).len(), expected, "{height} x {width}");
        }
    }
}

#[test]
fn drafts_and_large_grids_are_solved_the_same_way_each_time() {
    use Adjacency::{Hex, King, Knight, Rook};
    let puzzles = [
        planted(King, 18, 18, 8),
        planted(Hex, 15, 15, 8),
        planted(Rook, 12, 12, 4),
        blank(Knight, 12, 12),
        blank(King, 60, 60),
        planted(King, 100, 100, 50),
    ];
    for puzzle in puzzles {
        let budget = Budget::new(Instant::now(), None, 256 << 20, None);
        let (found, end) = solve_within(&puzzle, budget, 2);
        assert!(end.is_ok() && found.len() == 2 && found[0] != found[1]);
        assert_eq!(solve(&puzzle, 2), found);
    }
}

#[test]
fn a_limit_is_never_taken_for_the_end() {
    for side in [8, 25] {
        let puzzle = blank(Adjacency::King, side, side);
        let hurried =
            Budget::new(Instant::now(), Some(Duration::from_millis(30)), usize::MAX, None);
        assert_eq!(solve_within(&puzzle, hurried, usize::MAX).1, Err(Limit::Time));
        let cramped = Budget::new(Instant::now(), None, 50_000, None);
        assert_eq!(solve_within(&puzzle, cramped, usize::MAX).1, Err(Limit::Memory));
    }
    // Local search fits and finds the one solution, but the proof that it is alone does not fit.
    let cramped = Budget::new(Instant::now(), None, 600_000, None);
    let (found, end) = solve_within(&planted(Adjacency::Rook, 25, 25, 90), cramped, usize::MAX);
    assert_eq!((found.len(), end), (1, Err(Limit::Memory)));
}

#[test]
fn a_refutation_keeps_to_the_budget() {
    let puzzle = grid(Adjacency::King, ". # .");
    let hurried = Budget::new(Instant::now(), Some(Duration::ZERO), usize::MAX, None);
    assert_eq!(refute(&puzzle, hurried), Err(Limit::Time));
    assert_eq!(refute(&puzzle, Budget::new(Instant::now(), None, 100, None)), Err(Limit::Memory));
}

/// Its 4,096 places pass the first, rough test against 7 MB, but their clauses do not fit.
#[test]
fn a_formula_is_given_up_once_it_outgrows_the_memory() {
    let graph = graph(&blank(Adjacency::King, 8, 8));
    for (bytes, is_too_large) in [(7_000_000, true), (70_000_000, false)] {
        let budget = Budget::new(Instant::now(), None, bytes, None);
        let mut learner = Learner::new(&graph, budget).unwrap();
        let mut enough = |_: &[u32]| ControlFlow::Break(());
        let end = Ledger::new(budget, &mut 0, &mut enough).give_turn(&mut learner, 2_000_000);
        assert!(matches!(end, Ok(()) | Err(Stop::Finished)));
        assert_eq!(learner.is_too_large(), is_too_large);
    }
}

#[test]
fn the_checker_refuses_wrong_answers() {
    let puzzle = grid(Adjacency::Rook, "1 . / . .");
    assert_eq!(check(&puzzle, &[1, 2, 4, 3]), Ok(()));
    let cases = [
        ([2, 1, 3, 4], "its clue is 1"),
        ([1, 2, 5, 3], "out of range"),
        ([1, 2, 0, 3], "out of range"),
        ([1, 2, 2, 3], "4 is missing, and 2 is repeated"),
        ([1, 2, 3, 4], "does not touch"),
    ];
    for (numbers, words) in cases {
        assert!(check(&puzzle, &numbers).unwrap_err().contains(words), "{numbers:?}");
    }
}
