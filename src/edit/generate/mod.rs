//! A series of new puzzles, no two alike.
//!
//! An attempt depends on the seed and on its number alone, and attempts are taken in the order of their
//! numbers. So they may run side by side, and which of them become puzzles does not depend on that.

mod anneal;
mod board;
mod clue;
mod rooms;
mod setter;

use std::hash::{DefaultHasher, Hash, Hasher};
use std::path::Path;
use std::time::Instant;

use rustc_hash::FxHashSet;
pub(super) use setter::Setter;

use crate::budget::Budget;
use crate::error::Error;
use crate::grid::Symmetry;
use crate::instance::Instance;
use crate::puzzles::hidato::generate::{self as hidato, Recipe, rectangle};
use crate::record::{Generated, Grade, Halt, Stopped};
use crate::solve::{Model, Options};

const USUAL_HIDATO: Grade = Grade::Medium;

/// In a title, this stands for the puzzle's number.
const NUMBER: &str = "{n}";

/// The puzzles to make. By default they come from the seed 1, and have no symmetry.
#[derive(Clone, Debug)]
#[must_use]
pub struct Request {
    size: Option<(usize, usize)>,
    mask: Option<Instance>,
    draft: Option<Instance>,
    difficulty: Option<Grade>,
    symmetry: Symmetry,
    hides_ends: bool,
    seed: u64,
    title: Option<String>,
}

impl Default for Request {
    fn default() -> Self {
        let (size, mask, draft, difficulty, title) = Default::default();
        Self {
            size,
            mask,
            draft,
            difficulty,
            title,
            symmetry: Symmetry::None,
            hides_ends: false,
            seed: 1,
        }
    }
}

impl Request {
    /// The rows and columns of the grid. By default a `square` is 9x9, and any other grid 8x8.
    pub fn size(self, rows: usize, columns: usize) -> Self {
        Self { size: Some((rows, columns)), ..self }
    }

    /// Takes the shape of this grid, and none of its clues, in place of a size.
    pub fn mask(self, mask: Instance) -> Self {
        Self { mask: Some(mask), ..self }
    }

    /// Keeps this draft's shape, clues and rooms, and adds what it needs.
    pub fn draft(self, draft: Instance) -> Self {
        Self { draft: Some(draft), ..self }
    }

    /// The grade, as an audit gives it. By default any will do, but a Hidato is medium.
    pub fn difficulty(self, grade: Grade) -> Self {
        Self { difficulty: Some(grade), ..self }
    }

    /// The pattern that the clues make.
    pub fn symmetry(self, symmetry: Symmetry) -> Self {
        Self { symmetry, ..self }
    }

    /// Whether the first and the last number of a Hidato are left for the solver to find.
    pub fn hide_ends(self, hides_ends: bool) -> Self {
        Self { hides_ends, ..self }
    }

    /// The same seed gives the same puzzles.
    pub fn seed(self, seed: u64) -> Self {
        Self { seed, ..self }
    }

    /// Each puzzle's title. Its number stands in place of `{n}`, or else at the end.
    pub fn title(self, title: &str) -> Self {
        Self { title: Some(title.split_whitespace().collect::<Vec<_>>().join(" ")), ..self }
    }
}

impl Model {
    /// An endless series of unique puzzles, each made when it is asked for. The limits of `options`
    /// hold for each.
    ///
    /// # Errors
    /// If the model does not say enough about its clues, or no puzzle has the shape that is asked for.
    pub fn generate(&self, request: &Request, options: &Options) -> Result<Puzzles, Stopped> {
        let (generator, series) = (self.generator(request, options)?, Series::new(self, request));
        Ok(Puzzles { generator, series: Some(series), attempts: 0, options: options.clone() })
    }

    pub(crate) fn generator(
        &self,
        request: &Request,
        options: &Options,
    ) -> Result<Generator, Halt> {
        let budget = options.budget(Instant::now());
        let Request { size, symmetry, seed, .. } = *request;
        if size.is_some_and(|(rows, columns)| rows == 0 || columns == 0) {
            return Err(Error::new("a grid has at least one row and one column").into());
        } else if !self.is_tuned_for(request) {
            return Ok(Generator::General(Setter::new(self, request, budget)?.into()));
        }
        let shape = match &request.mask {
            Some(mask) => self.admit(mask).map(|()| mask.clone())?,
            None => rectangle(size.unwrap_or((8, 8)), symmetry, &self.reading)?,
        };
        let grade = request.difficulty.unwrap_or(USUAL_HIDATO);
        let recipe = Recipe { grade, symmetry, shows_ends: !request.hides_ends, seed };
        Ok(Generator::Hidato(
            hidato::Generator::new(self.reading.clone(), &shape, recipe, budget)?.into(),
        ))
    }

    /// The grade that every puzzle of the request will have, if there is one.
    pub(crate) fn grade_for(&self, request: &Request) -> Option<Grade> {
        request.difficulty.or(self.is_tuned_for(request).then_some(USUAL_HIDATO))
    }

    fn is_tuned_for(&self, request: &Request) -> bool {
        self.hooks.generates && request.draft.is_none()
    }
}

pub(crate) enum Generator {
    Hidato(Box<hidato::Generator>),
    General(Box<Setter>),
}

impl Generator {
    /// A puzzle, unless this attempt misses. Attempts count from 1.
    pub(crate) fn attempt(
        &self,
        attempt: u64,
        budget: Budget<'_>,
    ) -> Result<Option<Generated>, Halt> {
        match self {
            Self::Hidato(generator) => generator.attempt(attempt, budget),
            Self::General(setter) => setter.attempt(attempt, budget),
        }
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
    title: String,
    /// After this many attempts in a row with no new puzzle, the request is given up.
    patience: u64,
    /// A hash of each puzzle so far.
    seen: FxHashSet<u64>,
    /// The attempts since the latest of them.
    misses: u64,
}

impl Series {
    pub(crate) fn new(model: &Model, request: &Request) -> Self {
        let mut name =
            Path::new(model.name()).file_stem().unwrap_or_default().display().to_string();
        name.get_mut(..1).into_iter().for_each(str::make_ascii_uppercase);
        let title = match &request.title {
            Some(title) if title.contains(NUMBER) => title.clone(),
            Some(title) => format!("{title} {NUMBER}"),
            None => format!("{name} {}-{NUMBER}", request.seed),
        };
        let patience = if model.is_tuned_for(request) { 5000 } else { 200 };
        Self { title, patience, seen: FxHashSet::default(), misses: 0 }
    }

    pub(crate) fn count(&self) -> usize {
        self.seen.len()
    }

    /// Takes the outcome of the next attempt, and gives it back if it is a new puzzle.
    pub(crate) fn offer(&mut self, attempt: Option<Generated>) -> Result<Option<Generated>, Halt> {
        let Some(made) = attempt.filter(|made| self.seen.insert(hash(made.puzzle.text()))) else {
            self.misses += 1;
            let why = || format!("{} attempts in a row gave no new one", self.patience);
            return if self.misses < self.patience { Ok(None) } else { Err(Halt::GaveUp(why())) };
        };
        self.misses = 0;
        let puzzle = made.puzzle.titled(self.title.replace(NUMBER, &self.count().to_string()));
        Ok(Some(Generated { puzzle, ..made }))
    }
}

fn hash(text: &str) -> u64 {
    let mut hasher = DefaultHasher::new();
    text.hash(&mut hasher);
    hasher.finish()
}
