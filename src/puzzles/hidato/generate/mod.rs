//! Making puzzles: draw a random [`path`], show all its numbers, and take clues away in a random
//! order for as long as the ladder of the wanted grade can put each one back.
//!
//! If the ladder puts a clue back, it finishes as it did when the clue was there. So the puzzle stays
//! unique and never gets harder than was asked. It may end up easier, and then the attempt has failed.
//!
//! An attempt depends on its seed and its number alone. The clock can stop it, but decides nothing.

mod path;
mod symmetry;

use itertools::Itertools;
use path::Path;
pub(crate) use symmetry::Symmetry;

use super::graph::Graph;
use super::probe::{Effort, probe};
use super::random::Random;
use super::read::Puzzle;
use super::{check, ladder};
use crate::budget::Budget;
use crate::error::Error;
use crate::grid::Grid;
use crate::record::{Grade, Halt, Instance, Value};

/// What a fiendish puzzle may cost the search to prove unique, while its clues are being chosen.
const FIENDISH_EFFORT: Effort = Effort(0);

#[derive(Clone, Copy, Debug)]
pub(crate) struct Request {
    pub(crate) grade: Grade,
    pub(crate) symmetry: Symmetry,
    /// Whether 1 and N are always clues, or never.
    pub(crate) shows_ends: bool,
    pub(crate) seed: u64,
}

pub(crate) struct Generator {
    request: Request,
    shape: Puzzle,
    graph: Graph,
    pairs: Vec<Vec<usize>>,
    /// The path that every attempt starts by mixing.
    first_path: Vec<usize>,
}

impl Generator {
    /// Takes the cells and the adjacency of `mask`, and none of its clues.
    pub(crate) fn new(mask: &Instance, request: Request, budget: Budget<'_>) -> Result<Self, Halt> {
        let shape = Puzzle::of(mask).keeping(&[]);
        budget.afford(shape.cells.len().saturating_mul(Graph::BYTES_PER_CELL))?;
        let (graph, pairs) = (Graph::new(&shape), request.symmetry.pairs(&shape)?);
        let first_path = first_path(&shape, &graph, &mut Random::new(request.seed, 0), budget)?;
        Ok(Self { request, shape, graph, pairs, first_path })
    }

    /// A puzzle and its solution, unless this attempt misses the grade. Attempts count from 1.
    pub(crate) fn attempt(
        &self,
        attempt: u64,
        budget: Budget<'_>,
    ) -> Result<Option<[Grid<Value>; 2]>, Halt> {
        let mut random = Random::new(self.request.seed, attempt);
        let mut path = Path::new(&self.graph, self.first_path.clone());
        path.mix(&mut random, budget)?;
        let mut solved = self.shape.clone();
        path.into_cells().into_iter().zip(1..).for_each(|(cell, number)| solved.clues[cell] = number);
        let Some(puzzle) = self.thin(solved.clone(), &mut random, budget)? else { return Ok(None) };
        if ladder::grade(&self.graph, &puzzle.clues, budget)? != self.request.grade {
            return Ok(None);
        }
        // The search shares no reasoning with the ladder, so it is a check on it.
        let found = probe(&puzzle, 2, Effort::FULL, budget)?;
        if !found.is_unique() {
            return Err(Halt::Fault("a generated puzzle is not unique".to_owned()));
        }
        check::check(&solved, &found.solutions[0]).map_err(check::refused)?;
        Ok(Some([puzzle.grid(), solved.grid()]))
    }

    /// Takes away every clue that the grade can do without. `None` if the ends must go, and cannot.
    fn thin(
        &self,
        mut puzzle: Puzzle,
        random: &mut Random,
        budget: Budget<'_>,
    ) -> Result<Option<Puzzle>, Halt> {
        let is_end = |&cell: &usize| [1, self.graph.size() as i64].contains(&puzzle.clues[cell]);
        let (ends, mut pairs): (Vec<_>, Vec<_>) =
            self.pairs.iter().partition(|pair| pair.iter().any(is_end));
        if !self.request.shows_ends {
            let ends = ends.into_iter().flatten().copied().collect_vec();
            if !self.take_away(&mut puzzle, &ends, self.request.grade.min(Grade::Hard), budget)? {
                return Ok(None);
            }
        }
        random.shuffle(&mut pairs);
        for pair in pairs {
            self.take_away(&mut puzzle, pair, self.request.grade, budget)?;
        }
        Ok(Some(puzzle))
    }

    /// Takes the clues of these cells away if the puzzle stays within the grade, and says so.
    fn take_away(
        &self,
        puzzle: &mut Puzzle,
        cells: &[usize],
        grade: Grade,
        budget: Budget<'_>,
    ) -> Result<bool, Halt> {
        let thinner = puzzle.without(cells);
        let is_fair = ladder::fills(&self.graph, &thinner.clues, cells, grade, budget)?
            || grade == Grade::Fiendish && probe(&thinner, 2, FIENDISH_EFFORT, budget)?.is_unique();
        if is_fair {
            *puzzle = thinner;
        }
        Ok(is_fair)
    }
}

/// Growing a path is quick on any roomy shape. Only the search can show that there is none.
fn first_path(
    shape: &Puzzle,
    graph: &Graph,
    random: &mut Random,
    budget: Budget<'_>,
) -> Result<Vec<usize>, Halt> {
    if let Some(path) = Path::grow(graph, random, budget)? {
        return Ok(path.into_cells());
    }
    let Some(numbers) = probe(shape, 1, Effort::FULL, budget)?.solutions.pop() else {
        let adjacency = shape.adjacency.name();
        let error = Error::new(format!("no {adjacency} path visits every cell of this shape"));
        return Err(super::search::refute(shape).into_iter().fold(error, Error::help).into());
    };
    Ok((0..graph.size()).sorted_by_key(|&cell| numbers[cell]).collect())
}
