//! Short proofs that a puzzle has no solution, each in a sentence that its author can act on.
//!
//! A search would find the same out, but on a sparse grid only after trying every way to fill the
//! parts that are not at fault. The sentence that each function returns is its proof.

use super::graph::{Gap, Graph};
use super::reach::Reach;
use super::{Puzzle, doors, place};
use crate::budget::{Budget, Limit};

/// The first argument that refutes the puzzle, among those that take one pass or little more.
pub(in super::super) fn obstacle(
    puzzle: &Puzzle,
    graph: &Graph,
    budget: Budget<'_>,
) -> Result<Option<String>, Limit> {
    for argument in [pieces, dead_ends, colours] {
        budget.check()?;
        if let Some(reason) = argument(puzzle, graph) {
            return Ok(Some(reason));
        }
    }
    match distances(puzzle, graph, budget)? {
        None => doors::single(puzzle, graph, budget),
        reason => Ok(reason),
    }
}

fn pieces(puzzle: &Puzzle, graph: &Graph) -> Option<String> {
    let rooms = graph.rooms(&[]);
    let apart = rooms.of.iter().position(|&room| room != rooms.of[0])?;
    Some(format!(
        "the grid is in {} pieces: no path leads from {} to {}",
        rooms.sizes.len(),
        place(puzzle, 0),
        place(puzzle, apart)
    ))
}

/// A cell with one neighbour holds the first number or the last.
fn dead_ends(puzzle: &Puzzle, graph: &Graph) -> Option<String> {
    let size = graph.size();
    let is_end = |cell: usize| [1, size].contains(&(graph.clues[cell] as usize));
    let dead_ends = (0..size).filter(|&cell| graph.beside(cell).len() == 1);
    if let Some(cell) = dead_ends.clone().find(|&cell| !graph.is_blank(cell) && !is_end(cell)) {
        return Some(format!(
            "the clue {} at {} is in a dead end, where only 1 or {size} can be",
            graph.clues[cell],
            place(puzzle, cell)
        ));
    }
    let clued_ends = (0..size).filter(|&cell| is_end(cell));
    let mut ends = clued_ends.chain(dead_ends.filter(|&cell| graph.is_blank(cell))).map(|cell| {
        match graph.clues[cell] {
            0 => format!("the dead end at {}", place(puzzle, cell)),
            clue => format!("the clue {clue} at {}", place(puzzle, cell)),
        }
    });
    let (first, second, third) = (ends.next()?, ends.next()?, ends.next()?);
    Some(format!("a path has two ends, but this one needs three: {first}; {second}; and {third}"))
}

/// If every step changes colour, the odd numbers have one colour and the even numbers the other.
fn colours(puzzle: &Puzzle, graph: &Graph) -> Option<String> {
    const CHESSBOARD: &str = "every step changes colour, as on a chessboard";
    let dark = two_colouring(graph)?;
    let darks = dark.iter().filter(|&&dark| dark).count();
    let lights = graph.size() - darks;
    if darks.abs_diff(lights) > 1 {
        let (more, fewer) = (darks.max(lights), darks.min(lights));
        return Some(format!(
            "{CHESSBOARD}, but {more} cells have one colour and only {fewer} the other"
        ));
    }
    let odd_is_dark = |cell: usize| dark[cell] == (graph.clues[cell] % 2 == 1);
    let clue = |cell: usize| format!("the clue {} at {}", graph.clues[cell], place(puzzle, cell));
    let mut clued = (0..graph.size()).filter(|&cell| !graph.is_blank(cell));
    let (first, other) = if darks == lights {
        let first = clued.next()?;
        (first, clued.find(|&cell| odd_is_dark(cell) != odd_is_dark(first))?)
    } else {
        let wrong = clue(clued.find(|&cell| odd_is_dark(cell) != (darks > lights))?);
        return Some(format!(
            "{CHESSBOARD}, so the odd numbers take the commoner colour, and {wrong} is on the \
             wrong one"
        ));
    };
    Some(format!("{CHESSBOARD}, so {} and {} cannot both be right", clue(first), clue(other)))
}

/// Colours a connected graph so that neighbours differ, if that can be done.
fn two_colouring(graph: &Graph) -> Option<Vec<bool>> {
    let mut colours = vec![None; graph.size()];
    colours[0] = Some(true);
    let mut stack = vec![(0, true)];
    while let Some((cell, dark)) = stack.pop() {
        for next in graph.beside(cell) {
            match colours[next].replace(!dark) {
                None => stack.push((next, !dark)),
                Some(colour) if colour == dark => return None,
                Some(_) => {}
            }
        }
    }
    colours.into_iter().collect()
}

/// Each clue must be within reach of the one before, and each blank cell within reach of some gap.
fn distances(puzzle: &Puzzle, graph: &Graph, budget: Budget<'_>) -> Result<Option<String>, Limit> {
    let mut reach = Reach::new(graph);
    let mut reached: Vec<bool> = graph.clues.iter().map(|&clue| clue != 0).collect();
    for gap in graph.gaps() {
        budget.check()?;
        let spans = reach.spans(gap);
        if let Gap { first, length, ends: [Some(from), Some(to)] } = gap
            && spans.is_empty()
            && !(length == 0 && graph.touch(from, to))
        {
            let (low, high) = (first - 1, first + length);
            let (from, to) = (place(puzzle, from), place(puzzle, to));
            return Ok(Some(match length {
                0 => format!("the clue {low} at {from} does not touch the clue {high} at {to}"),
                _ => format!(
                    "no route of {} steps over empty cells leads from the clue {low} at {from} \
                     to the clue {high} at {to}",
                    length + 1
                ),
            }));
        }
        spans.iter().for_each(|span| reached[span.cell] = true);
    }
    let missed = reached.iter().position(|reached| !reached);
    Ok(missed.map(|cell| format!("no missing number can get as far as {}", place(puzzle, cell))))
}
