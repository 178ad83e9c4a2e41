//! The ladder one deduction at a time, each in a sentence.
//!
//! Many true deductions lead nowhere. So the next step is the lowest one after which a number can be
//! written in, and only failing that the lowest one that rubs out the most.
//!
//! The order can matter: a number that is written in cuts its gap in two, and an argument about the
//! whole gap may then hold for neither half. So the climb that gave the grade is kept in reserve,
//! and where nothing else is left, the first of its deductions that is still news comes next.

use itertools::Itertools;

use super::super::graph::Graph;
use super::super::read::Puzzle;
use super::marks::{Gap, Marks, Place, Snag};
use super::{Deduction, RUNGS, Rung, Stop, Why, climb, trial};
use crate::budget::{Budget, Pacer};
use crate::record::{Clue, Grade, Halt, Inference};
use crate::words::listed;

/// A sentence names at most so many cells.
const MOST_NAMED: usize = 3;

/// The steps that solve a unique puzzle of this grade. Each is held against the solution.
pub(in super::super) fn explain(
    puzzle: &Puzzle,
    graph: &Graph,
    solution: &[u32],
    grade: Grade,
    budget: Budget<'_>,
) -> Result<Vec<Inference>, Halt> {
    let pacer = Pacer::new(budget);
    let mut marks = Marks::new(graph, &puzzle.clues, &pacer)?;
    let (words, mut steps) = (Words(puzzle), Vec::new());
    let is_true = |place: &Place| solution[place.cell] as usize == place.number;
    marks.settle().map_err(astray)?;
    let mut reserve = climbed(marks.clone(), grade).map_err(astray)?.into_iter();
    while !marks.is_solved() {
        let is_news = |(_, deduction): &Named| deduction.is_news(&marks);
        let (rung, deduction) =
            match plain_step(&marks, grade).map_err(astray)?.or_else(|| reserve.find(is_news)) {
                Some(step) => step,
                None => trial_step(&marks, grade)?,
            };
        let text = words.sentence(&deduction, &marks);
        if !deduction.writes.iter().all(is_true) || deduction.strikes.iter().any(is_true) {
            return Err(Halt::Fault(format!("the solution contradicts the step \"{text}\"")));
        }
        deduction.apply(&mut marks)?;
        marks.settle().map_err(astray)?;
        let (writes, strikes) = (words.clues(&deduction.writes), words.clues(&deduction.strikes));
        steps.push(Inference { rung, text, writes, strikes, rules: Vec::new(), known: Vec::new() });
    }
    Ok(steps)
}

/// The puzzle has a solution, so a snag is our own fault.
fn astray(stop: Stop) -> Halt {
    match stop {
        Stop::Snag(snag) => Halt::Fault(format!("the deductions lost the solution, at {snag:?}")),
        Stop::Limit(limit) => limit.into(),
    }
}

/// A deduction, with the name of its rung.
type Named = (&'static str, Deduction);

fn climbed(mut marks: Marks<'_>, grade: Grade) -> Result<Vec<Named>, Stop> {
    let mut steps = Vec::new();
    let note = |rung: &Rung, deduction| steps.push((rung.name, deduction));
    climb(&mut marks, grade, Marks::is_solved, note)?;
    Ok(steps)
}

fn plain_step(marks: &Marks<'_>, grade: Grade) -> Result<Option<Named>, Stop> {
    let mut fallback = None;
    for rung in RUNGS.iter().filter(|rung| rung.grade <= grade) {
        let mut deductions = (rung.deduce)(marks)?;
        deductions.sort_by_key(|deduction| std::cmp::Reverse(deduction.strikes.len()));
        for deduction in deductions {
            if !deduction.writes.is_empty() || leaves_a_single(marks, &deduction)? {
                return Ok(Some((rung.name, deduction)));
            }
            fallback.get_or_insert((rung.name, deduction));
        }
    }
    Ok(fallback)
}

fn trial_step(marks: &Marks<'_>, grade: Grade) -> Result<Named, Halt> {
    let deepest = if grade == Grade::Fiendish { marks.last() } else { 0 };
    let step = trial::trial(marks, deepest)?.map(|deduction| (trial::NAME, deduction));
    step.ok_or_else(|| Halt::Fault("the deductions of the puzzle's grade ran out".to_owned()))
}

fn leaves_a_single(marks: &Marks<'_>, deduction: &Deduction) -> Result<bool, Stop> {
    let mut after = marks.clone();
    deduction.apply(&mut after)?;
    after.settle()?;
    for rung in RUNGS.iter().filter(|rung| rung.grade == Grade::Easy) {
        if !(rung.deduce)(&after)?.is_empty() {
            return Ok(true);
        }
    }
    Ok(false)
}

/// What holds a missing number in place: the written numbers on either side of its gap.
fn ties(number: usize, marks: &Marks<'_>) -> String {
    let gap =
        marks.gaps().into_iter().find(|gap| gap.contains(&number)).unwrap_or(number..number + 1);
    let ends = [gap.start - 1, gap.end].into_iter().filter(|end| (1..=marks.last()).contains(end));
    let tie = |end: usize| match end.abs_diff(number) {
        1 => format!("touch the {end}"),
        steps => format!("be {steps} steps from the {end}"),
    };
    match ends.collect_vec()[..] {
        [] => "join the numbers beside it".to_owned(),
        [below, above] if above - below == 2 => format!("touch both the {below} and the {above}"),
        ref ends => ends.iter().copied().map(tie).join(" and "),
    }
}

/// Puts deductions in the puzzle's own terms.
struct Words<'a>(&'a Puzzle);

impl Words<'_> {
    fn sentence(
        &self,
        Deduction { why, writes, strikes }: &Deduction,
        marks: &Marks<'_>,
    ) -> String {
        let Place { number, cell } = *writes.first().unwrap_or_else(|| &strikes[0]);
        let cell = self.0.cells[cell];
        let struck = || listed(strikes.iter().map(|place| place.number), "or");
        match why {
            Why::OnlyCell => {
                format!("{number} must {}, so it can only go at {cell}.", ties(number, marks))
            }
            Why::OnlyNumber => format!("Only {number} can still reach {cell}."),
            Why::DeadEnd => {
                format!("{cell} cannot hold {}: the way in would be the only way out.", struck())
            }
            Why::OnlyRoute { gap, own } => {
                let duty = match own.is_empty() {
                    true => String::new(),
                    false => format!(" that takes in {}, as no other gap can", self.cells(own)),
                };
                let route = match writes.len() {
                    ..=MOST_NAMED => format!(": {}", self.places(writes)),
                    _ => format!(", and it puts {}", self.places(&writes[..1])),
                };
                format!("{} has one route{duty}{route}.", self.gap("The", gap))
            }
            Why::Unavoidable { gap } => {
                let gap = self.gap("the", gap);
                format!("Every route for {gap} uses {cell}, so it cannot hold {}.", struck())
            }
            Why::OwnCell { gap, cell } => format!(
                "Only {} can reach {}, and going there rules out {}.",
                self.gap("the", gap),
                self.0.cells[*cell],
                self.places(strikes)
            ),
            Why::Trial { depth, snag } => format!(
                "{number} cannot go at {cell}: a trial of depth {depth} leaves {}.",
                self.snag(snag)
            ),
        }
    }

    fn gap(&self, article: &str, gap: &Gap) -> String {
        match (gap.start - 1, gap.end) {
            (0, above) => format!("{article} gap before {above}"),
            (below, above) if above > self.0.cells.len() => format!("{article} gap after {below}"),
            (below, above) => format!("{article} gap from {below} to {above}"),
        }
    }

    fn snag(&self, snag: &Snag) -> String {
        match snag {
            Snag::Homeless { number } => format!("no cell for {number}"),
            Snag::Vacant { cell } => format!("no number for {}", self.0.cells[*cell]),
            Snag::Blocked(gap) => format!("no route for {}", self.gap("the", gap)),
        }
    }

    fn cells(&self, cells: &[usize]) -> String {
        if cells.len() > MOST_NAMED {
            return format!("the {} cells", cells.len());
        }
        listed(cells.iter().sorted().map(|&cell| self.0.cells[cell]), "and")
    }

    /// Like `7 at (1, 2) or (2, 2), and 8 at (1, 3)`.
    fn places(&self, places: &[Place]) -> String {
        if places.len() > MOST_NAMED {
            let numbers = listed(places.iter().map(|place| place.number).dedup(), "and");
            return format!("{} places for {numbers}", places.len());
        }
        let of_one_number = |places: &[Place]| {
            let cells = places.iter().map(|place| self.0.cells[place.cell]).sorted();
            format!("{} at {}", places[0].number, listed(cells, "or"))
        };
        listed(places.chunk_by(|one, other| one.number == other.number).map(of_one_number), "and")
    }

    fn clues(&self, places: &[Place]) -> Vec<Clue> {
        let clue = |place: &Place| Clue::number(self.0.cells[place.cell], place.number as i64);
        places.iter().map(clue).collect()
    }
}
