//! A series of new puzzles, no two alike.
//!
//! An attempt depends on the seed and on its number alone, and attempts are taken in the order of their
//! numbers. So they may run side by side, and which of them become puzzles does not depend on that.

use std::hash::{DefaultHasher, Hash, Hasher};
use std::time::Instant;

use rustc_hash::FxHashSet;

use crate::error::Error;
use crate::instance::Instance;
use crate::puzzles::hidato::generate::{Generator, Recipe, Symmetry, rectangle};
use crate::record::{Generated, Grade, Halt, Stopped};
use crate::solve::{Model, Options};

/// After this many attempts in a row with no new puzzle, the request is given up.
const PATIENCE: u64 = 5000;

/// The puzzles to make. By default they are 8x8 and of medium grade, from the seed 1.
#[derive(Clone, Debug)]
#[must_use]
pub struct Request {
    size: (usize, usize),
    mask: Option<Instance>,
    recipe: Recipe,
}

impl Default for Request {
    fn default() -> Self {
        let recipe =
            Recipe { grade: Grade::Medium, symmetry: Symmetry::None, shows_ends: true, seed: 1 };
        Self { size: (8, 8), mask: None, recipe }
    }
}

impl Request {
    /// The rows and columns of the grid.
    pub fn size(self, rows: usize, columns: usize) -> Self {
        Self { size: (rows, columns), ..self }
    }

    /// Takes the shape of this grid, and none of its clues, in place of a size.
    pub fn mask(self, mask: Instance) -> Self {
        Self { mask: Some(mask), ..self }
    }

    /// The grade, as an audit gives it.
    pub fn difficulty(self, grade: Grade) -> Self {
        Self { recipe: Recipe { grade, ..self.recipe }, ..self }
    }

    /// The pattern that the clues make.
    pub fn symmetry(self, symmetry: Symmetry) -> Self {
        Self { recipe: Recipe { symmetry, ..self.recipe }, ..self }
    }

    /// Whether the first and the last number of a Hidato are left for the solver to find.
    pub fn hide_ends(self, hides: bool) -> Self {
        Self { recipe: Recipe { shows_ends: !hides, ..self.recipe }, ..self }
    }

    /// The same seed gives the same puzzles.
    pub fn seed(self, seed: u64) -> Self {
        Self { recipe: Recipe { seed, ..self.recipe }, ..self }
    }
}

impl Model {
    /// An endless series of unique puzzles, each made when it is asked for. The limits of `options`
    /// hold for each.
    ///
    /// # Errors
    /// If the model has no generator, or no puzzle has the shape that is asked for.
    pub fn generate(&self, request: &Request, options: &Options) -> Result<Puzzles, Stopped> {
        let (generator, series) = (self.generator(request, options)?, Series::new(request));
        Ok(Puzzles { generator, series: Some(series), attempts: 0, options: options.clone() })
    }

    pub(crate) fn generator(
        &self,
        request: &Request,
        options: &Options,
    ) -> Result<Generator, Halt> {
        let budget = options.budget(Instant::now());
        if !self.hooks.generates {
            return Err(Error::new("only the built-in model hidato has a generator").into());
        }
        let shape = match &request.mask {
            Some(mask) => self.admit(mask).map(|()| mask.clone())?,
            None if request.size.0 == 0 || request.size.1 == 0 => {
                return Err(Error::new("a grid has at least one row and one column").into());
            }
            None => rectangle(request.size, request.recipe.symmetry, &self.reading)?,
        };
        Generator::new(self.reading.clone(), &shape, request.recipe, budget)
    }
}

/// The puzzles of [`Model::generate`]. They end after the first error.
pub struct Puzzles {
    generator: Generator,
    series: Option<Series>,
    attempts: u64,
    options: Options,
}

impl Iterator for Puzzles {
    type Item = Result<Generated, Stopped>;

    fn next(&mut self) -> Option<Self::Item> {
        let (series, budget) = (self.series.as_mut()?, self.options.budget(Instant::now()));
        let attempt = || {
            self.attempts += 1;
            budget.check()?;
            series.offer(self.generator.attempt(self.attempts, budget)?)
        };
        let made = std::iter::repeat_with(attempt).find_map(Result::transpose)?;
        self.series.take_if(|_| made.is_err());
        Some(made.map_err(Stopped::from))
    }
}

/// Picks the new puzzles from the attempts, and gives them their titles.
pub(crate) struct Series {
    seed: u64,
    /// A hash of each puzzle so far.
    seen: FxHashSet<u64>,
    /// The attempts since the latest of them.
    misses: u64,
}

impl Series {
    pub(crate) fn new(request: &Request) -> Self {
        Self { seed: request.recipe.seed, seen: FxHashSet::default(), misses: 0 }
    }

    pub(crate) fn count(&self) -> usize {
        self.seen.len()
    }

    /// Takes the outcome of the next attempt, and gives it back if it is a new puzzle.
    pub(crate) fn offer(&mut self, attempt: Option<Generated>) -> Result<Option<Generated>, Halt> {
        let Some(made) = attempt.filter(|made| self.seen.insert(hash(made.puzzle.text()))) else {
            self.misses += 1;
            let why = || format!("{PATIENCE} attempts in a row gave no new one");
            return if self.misses < PATIENCE { Ok(None) } else { Err(Halt::GaveUp(why())) };
        };
        self.misses = 0;
        let puzzle = made.puzzle.titled(format!("Hidato {}-{}", self.seed, self.count()));
        Ok(Some(Generated { puzzle, ..made }))
    }
}

fn hash(text: &str) -> u64 {
    let mut hasher = DefaultHasher::new();
    text.hash(&mut hasher);
    hasher.finish()
}
