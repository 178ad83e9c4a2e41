//! Making puzzles: draw a random [`path`], show all its numbers, and take clues away in a random
//! order for as long as the ladder of the wanted grade can put each one back.
//!
//! A clue that the ladder puts back follows from the others, so the puzzle stays unique. A fiendish
//! puzzle then loses a few that only the search can put back. The result is graded afresh, and if it
//! is not of the grade that was asked, the attempt has failed.
//!
//! An attempt depends on its seed and its number alone. The clock can stop it, but decides nothing.

mod path;
mod symmetry;

use itertools::Itertools;
use path::Path;

use super::graph::Graph;
use super::probe::{Effort, probe};
use super::read::Puzzle;
use super::search::{refute, structure};
use super::{check, ladder};
use crate::budget::Budget;
use crate::error::Error;
use crate::grid::{Adjacency, Grid, Square, Symmetry};
use crate::input::{MOST_SQUARES, Reading};
use crate::instance::{Given, Id, Instance, Setting};
use crate::random::Random;
use crate::record::{Generated, Grade, Halt};

/// How many more clues a fiendish puzzle loses, at most. Each calls for more trials.
const LEAPS: usize = 2;

#[derive(Clone, Copy, Debug)]
pub(crate) struct Recipe {
    pub(crate) grade: Grade,
    pub(crate) symmetry: Symmetry,
    /// Whether 1 and N are always clues, or never.
    pub(crate) shows_ends: bool,
    pub(crate) seed: u64,
}

pub(crate) struct Generator {
    recipe: Recipe,
    reading: Reading,
    params: Vec<Setting>,
    shape: Puzzle,
    graph: Graph,
    pairs: Vec<[usize; 2]>,
    /// The path that every attempt starts by mixing.
    first_path: Vec<usize>,
}

impl Generator {
    /// Takes the cells and the adjacency of `mask`, and none of its clues.
    pub(crate) fn new(
        reading: Reading,
        mask: &Instance,
        recipe: Recipe,
        budget: Budget<'_>,
    ) -> Result<Self, Halt> {
        let mut shape = Puzzle::of(mask);
        shape.clues.fill(0);
        let (graph, pairs) = (Graph::new(&shape, budget)?, recipe.symmetry.pairs(&shape, budget)?);
        let first_path = first_path(&shape, &graph, &mut Random::new(recipe.seed, 0), budget)?;
        Ok(Self {
            recipe,
            reading,
            params: mask.params().to_vec(),
            shape,
            graph,
            pairs,
            first_path,
        })
    }

    /// A puzzle and its solution, unless this attempt misses the grade. Attempts count from 1.
    pub(crate) fn attempt(
        &self,
        attempt: u64,
        budget: Budget<'_>,
    ) -> Result<Option<Generated>, Halt> {
        let mut random = Random::new(self.recipe.seed, attempt);
        let mut path = Path::new(&self.graph, self.first_path.clone());
        path.mix(&mut random, budget)?;
        let mut solved = self.shape.clone();
        path.into_cells()
            .into_iter()
            .zip(1..)
            .for_each(|(cell, number)| solved.clues[cell] = number);
        let Some(puzzle) = self.thin(solved.clone(), &mut random, budget)? else { return Ok(None) };
        let numbers = solved.clues.iter().map(|&number| number as u32).collect_vec();
        check::check(&puzzle, &numbers).map_err(check::refused)?;
        // The search shares no reasoning with the ladder.
        if !probe(&puzzle, 2, Effort::FULL, budget)?.is_unique() {
            return Err(Halt::Fault("a generated puzzle is not unique".to_owned()));
        }
        let rating = ladder::rate(&self.graph, &puzzle.clues, budget)?;
        let [puzzle, key] = [puzzle, solved].map(|puzzle| {
            let givens = vec![Given::Grid(puzzle.grid())];
            self.reading.instance(Id::default(), givens, self.params.clone())
        });
        let made = Generated { puzzle, key: key.text().to_owned(), rating: Some(rating) };
        Ok((rating.grade == self.recipe.grade).then_some(made))
    }

    /// Takes away every clue that the grade can do without. `None` if the ends must go, and cannot.
    fn thin(
        &self,
        mut puzzle: Puzzle,
        random: &mut Random,
        budget: Budget<'_>,
    ) -> Result<Option<Puzzle>, Halt> {
        let is_end = |&cell: &usize| [1, self.graph.size() as i64].contains(&puzzle.clues[cell]);
        let (ends, mut pairs): (Vec<&[usize; 2]>, Vec<_>) =
            self.pairs.iter().partition(|pair| pair.iter().any(is_end));
        let ends = ends.into_iter().flatten().copied().collect_vec();
        if !self.recipe.shows_ends && !self.take_away(&mut puzzle, &ends, budget)? {
            return Ok(None);
        }
        random.shuffle(&mut pairs);
        let mut kept = Vec::new();
        for pair in pairs {
            if !self.take_away(&mut puzzle, pair, budget)? {
                kept.push(pair);
            }
        }
        let mut leaps = if self.recipe.grade == Grade::Fiendish { LEAPS } else { 0 };
        while leaps > 0
            && let Some(pair) = kept.pop()
        {
            let thinner = puzzle.without(pair);
            if probe(&thinner, 2, Effort::modest(&thinner), budget)?.is_unique() {
                (puzzle, leaps) = (thinner, leaps - 1);
            }
        }
        Ok(Some(puzzle))
    }

    /// Takes the clues of these cells away if the ladder puts them back, and says so.
    fn take_away(
        &self,
        puzzle: &mut Puzzle,
        cells: &[usize],
        budget: Budget<'_>,
    ) -> Result<bool, Halt> {
        let thinner = puzzle.without(cells);
        let is_fair = ladder::fills(&self.graph, &thinner.clues, cells, self.recipe.grade, budget)?;
        if is_fair {
            *puzzle = thinner;
        }
        Ok(is_fair)
    }
}

/// A blank grid of this many rows and columns. Hex rows are indented by turns, and the indented ones
/// are a cell shorter if the symmetry needs it.
pub(crate) fn rectangle(
    (height, width): (usize, usize),
    symmetry: Symmetry,
    reading: &Reading,
) -> Result<Instance, Error> {
    let is_hex = Setting::adjacency(&reading.settings) == Some(Adjacency::Hex);
    let is_even = symmetry == Symmetry::None || symmetry == Symmetry::Turn && height % 2 == 0;
    let (slant, shortened) = (usize::from(is_hex), usize::from(is_hex && !is_even));
    let start = |row: usize| slant * ((height - 1) / 2 - row / 2);
    let columns = |row: usize| start(row)..start(row) + width - shortened * (row % 2);
    if height.saturating_mul(start(0).saturating_add(width)) > MOST_SQUARES {
        return Err(Error::new(format!("a grid has at most {MOST_SQUARES} squares")));
    }
    let square = |(row, column)| match columns(row).contains(&column) {
        true => Square::Blank,
        false => Square::Hole,
    };
    let squares = (0..height).cartesian_product(0..columns(0).end).map(square).collect();
    let givens = vec![Given::Grid(Grid::new(columns(0).end, squares))];
    Ok(reading.instance(Id::default(), givens, reading.settings.clone()))
}

/// Growing a path is quick on any roomy shape. Only the search can show that there is none.
fn first_path(
    shape: &Puzzle,
    graph: &Graph,
    random: &mut Random,
    budget: Budget<'_>,
) -> Result<Vec<usize>, Halt> {
    if structure::obstacle(shape, graph, budget)?.is_none()
        && let Some(path) = Path::grow(graph, random, budget)?
    {
        return Ok(path.into_cells());
    }
    let Some(numbers) = probe(shape, 1, Effort::FULL, budget)?.solutions.pop() else {
        let adjacency = shape.adjacency.name();
        let error = Error::new(format!("no {adjacency} path visits every cell of this shape"));
        let reason = refute(shape, budget).ok().flatten();
        return Err(reason.into_iter().fold(error, Error::help).into());
    };
    let mut cells = vec![0; numbers.len()];
    numbers.into_iter().enumerate().for_each(|(cell, number)| cells[number as usize - 1] = cell);
    Ok(cells)
}
