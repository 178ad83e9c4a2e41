//! Puzzles from any model's rules, in three stages.
//!
//! | Stage | Does |
//! |---|---|
//! | [`board`](super::board) | draws the rooms, holes and marks that the model asks for |
//! | [`anneal`](super::anneal) | finds an answer that all its clues together leave no doubt about |
//! | [`clue`](super::clue) | writes those clues, and then takes away as many as it can |
//!
//! What comes out is read back from its text, solved and graded like anyone's puzzle.

use itertools::Itertools;

use super::Request;
use crate::budget::Budget;
use crate::edit::clues::{Draft, Site, position};
use crate::error::{Error, exceeded};
use crate::grid::{Cell, Grid, Square, Symmetry};
use crate::instance::{Given, Id, Input, Instance, Shape, Value};
use crate::language::{self, Pattern, Program};
use crate::random::Random;
use crate::record::{Generated, Grade, Halt};
use crate::solve::{Model, Options};

/// Larger boards would take hours.
const MOST_SQUARES: usize = 10_000;

pub(crate) struct Setter {
    pub(super) model: Model,
    /// The rules that an answer must obey before its clues are written.
    pub(super) bare: Program,
    /// The rules that read the `inferred` `given`s.
    pub(super) clued: Program,
    /// The blank board, or the author's draft.
    pub(super) start: Instance,
    pub(super) is_drafted: bool,
    /// The `given`s that have a pattern.
    pub(super) drawn: Vec<usize>,
    /// The `given`s whose clues are found by trying each value that the model declares.
    pub(super) inferred: Vec<usize>,
    /// Whether any clue depends on the answer.
    pub(super) has_clues: bool,
    pub(super) difficulty: Option<Grade>,
    symmetry: Symmetry,
    seed: u64,
}

impl Setter {
    pub(crate) fn new(model: &Model, request: &Request, budget: Budget<'_>) -> Result<Self, Halt> {
        let (program, inputs) = (&*model.program, &model.program.layout.givens);
        let refusal =
            |why: String| Error::new(format!("{} cannot be generated, since {why}", model.name()));
        if model.is_native() || program.sense().is_some() {
            return Err(refusal(
                "its answer is a best one, and not one that clues single out".to_owned(),
            )
            .into());
        } else if !inputs.iter().any(|input| input.shape.has_board()) {
            return Err(refusal("it has no board to put clues on".to_owned()).into());
        }
        let mut draft = Draft::new(
            &program.layout,
            &match &request.draft {
                Some(draft) => model.admit(draft).map(|()| draft.clone())?,
                None => blank(model, request)?,
            },
        );
        for written in language::written(program, &draft.instance, None, budget)? {
            written
                .parts
                .into_iter()
                .filter(|_| request.draft.is_none())
                .for_each(|part| draft.write(part));
        }
        let patterns = language::patterns(program, &draft.instance, budget)?;
        let drawn = patterns.iter().flat_map(|(givens, _)| givens.clone()).collect_vec();
        let is_filled = |given: usize| {
            patterns.iter().any(|(givens, pattern)| {
                givens.contains(&given) && !matches!(pattern, Pattern::Holes)
            })
        };
        let is_written = |given: usize| program.written_givens().any(|(own, _)| own == given);
        let is_in_draft = |given: usize| {
            let is_single =
                matches!(inputs[given].shape, Shape::Single(_) | Shape::List(_) | Shape::Table(_));
            request.draft.is_some()
                && (is_single || draft.sites(given).iter().any(|site| draft.has_clue(site)))
        };
        let mut inferred = Vec::new();
        for (given, input) in inputs.iter().enumerate().filter(|(_, input)| input.part == 0) {
            match &input.shape {
                _ if draft.parts(given).any(is_written) || draft.parts(given).all(is_filled) => {}
                shape if shape.has_board() && draft.entries(given).is_some() => {
                    inferred.push(given)
                }
                _ if is_in_draft(given) || drawn.contains(&given) => {}
                Shape::List(_) => {}
                _ => {
                    let why = format!("its model does not say what `{}` may hold", input.name);
                    let help = "declare a range or a set of words for it, write a `generate` for it, or give it with --from";
                    return Err(refusal(why).help(help).into());
                }
            }
        }
        let awaited = program
            .written_givens()
            .filter(|&(_, needs_answer)| needs_answer)
            .map(|it| it.0)
            .collect_vec();
        let unread = awaited
            .iter()
            .copied()
            .filter(|&given| !is_filled(given) && !is_in_draft(given))
            .collect_vec();
        let fresh = || language::compile(program.source.clone());
        let setter = Self {
            model: model.clone(),
            bare: fresh()?.before_writing(&unread),
            clued: fresh()?
                .about(&inferred.iter().flat_map(|&given| draft.parts(given)).collect_vec()),
            start: draft.instance,
            is_drafted: request.draft.is_some(),
            has_clues: !inferred.is_empty() || !awaited.is_empty(),
            drawn,
            inferred,
            difficulty: request.difficulty,
            symmetry: request.symmetry,
            seed: request.seed,
        };
        let board = setter.start.board().expect("one of its shapes has a board");
        if let Some((cell, _)) = board
            .cells()
            .find(|&(cell, _)| board.get(setter.image(cell)).is_hole())
            .filter(|_| !setter.is_drafted)
        {
            return Err(Symmetry::lacking(cell).into());
        }
        Ok(setter)
    }

    pub(in crate::edit) fn for_draft(
        model: &Model,
        draft: &Instance,
        budget: Budget<'_>,
    ) -> Result<Self, Halt> {
        Self::new(model, &Request::default().draft(draft.clone()), budget)
    }

    /// A puzzle, unless this attempt comes to nothing or misses the grade. Attempts count from 1.
    pub(crate) fn attempt(
        &self,
        attempt: u64,
        budget: Budget<'_>,
    ) -> Result<Option<Generated>, Halt> {
        let mut random = Random::new(self.seed, attempt);
        let Some(full) = self.anneal(&mut random, budget)? else { return Ok(None) };
        let draft = self.thin(&full.clued, &full.board.draft, &mut random, budget)?.instance;
        let (model, id) = (&self.model, Id::default());
        let written = model.reading.instance(id, draft.givens().to_vec(), draft.params().to_vec());
        let puzzle = model.reread(&written, model).map_err(|error| {
            error.help("each clue that `generate` works out must be one that its `given` allows")
        })?;
        let mut record = model.solve(&puzzle, &Options::within(budget).unique(true));
        record.halt.take().map_or(Ok(()), Err)?;
        let (Some(solution), Some(true)) = (&record.solution, record.unique) else {
            return Err(Halt::Fault("a generated puzzle is not unique".to_owned()));
        };
        let (rating, key) =
            (model.rate(&puzzle, solution, budget)?, model.key_text(&puzzle, solution));
        let is_wanted =
            self.difficulty.is_none_or(|wanted| rating.is_some_and(|it| it.grade == wanted));
        Ok(is_wanted.then_some(Generated { puzzle, key, rating }))
    }

    pub(super) fn draft(&self) -> Draft<'_> {
        Draft { layout: &self.model.program.layout, instance: self.start.clone() }
    }

    /// The middle of a random cell, in half cells.
    pub(super) fn anywhere(&self, random: &mut Random) -> Cell {
        let (height, width) = self.size();
        let mut half = |size: i64| 2 + 2 * random.below(size as usize) as i64;
        Cell::new(half(height), half(width))
    }

    fn size(&self) -> (i64, i64) {
        self.start.board().map_or((1, 1), |board| (board.height() as i64, board.width() as i64))
    }

    pub(super) fn image(&self, cell: Cell) -> Cell {
        let image = self.opposite(Cell::new(2 * cell.row, 2 * cell.column));
        Cell::new(image.row / 2, image.column / 2)
    }

    /// The image of a position, in half cells.
    fn opposite(&self, at: Cell) -> Cell {
        let (height, width) = self.size();
        let (row, column) =
            self.symmetry.image((at.row, at.column), (2 * height + 2, 2 * width + 2));
        Cell::new(row, column)
    }

    /// The sites in groups that are each other's images. One whose image is not among them is left out.
    pub(super) fn orbits(&self, sites: Vec<Site>) -> Vec<Vec<Site>> {
        let ends = |site: &Site| {
            let at = position(&site.at).unwrap_or(Cell::new(0, 0));
            (site.given, at.min(self.opposite(at)), at.max(self.opposite(at)))
        };
        let sites = sites.into_iter().sorted_by_key(ends).collect_vec();
        let orbits = sites.chunk_by(|one, other| ends(one) == ends(other));
        orbits
            .filter(|orbit| orbit.len() > 1 || ends(&orbit[0]).1 == ends(&orbit[0]).2)
            .map(<[_]>::to_vec)
            .collect()
    }
}

/// An instance with no clues. A single value is a stand-in, until `generate` gives it.
fn blank(model: &Model, request: &Request) -> Result<Instance, Error> {
    let inputs = &model.program.layout.givens;
    let is_square = inputs.iter().any(|input| matches!(input.shape, Shape::Square(_)));
    let board = match (request.mask.as_ref().and_then(Instance::board), request.size) {
        (Some(mask), _) => {
            let square =
                |square: &Square<_>| if square.is_hole() { Square::Hole } else { Square::Blank };
            Grid::new(mask.width(), mask.squares().iter().map(square).collect())
        }
        (None, size) => {
            let (height, width) = size.unwrap_or(if is_square { (9, 9) } else { (8, 8) });
            if height.saturating_mul(width) > MOST_SQUARES {
                return Err(exceeded("a board to generate", MOST_SQUARES, "squares"));
            }
            Grid::new(width, vec![Square::Blank; height * width])
        }
    };
    let has_grid = inputs.iter().any(|input| input.shape.is_grid());
    if is_square && board.height() != board.width() {
        return Err(Error::new(format!("the board of {} is a square", model.name()))
            .help("give a size like 9x9"));
    } else if board.squares().iter().any(Square::is_hole) && (is_square || !has_grid) {
        return Err(Error::new(format!("the board of {} has no holes", model.name()))
            .help("use --size in place of --mask"));
    }
    let given = |input: &Input| match &input.shape {
        shape if shape.is_grid() => Given::Grid(board.clone()),
        Shape::Single(entries) if entries.are_numbers() => Given::Value(Value::Int(0)),
        Shape::Single(_) => Given::Value(Value::word("")),
        Shape::List(_) => Given::Value(Value::List([].into())),
        Shape::Table(_) => Given::Value(Value::set([])),
        _ => Given::Clues {
            map: Value::map([].into(), [].into()),
            board: (!has_grid).then(|| board.clone()),
        },
    };
    let settings = model.reading.settings.clone();
    Ok(model.reading.instance(Id::default(), inputs.iter().map(given).collect(), settings))
}
