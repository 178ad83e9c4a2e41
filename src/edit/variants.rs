//! What the variants of any puzzle say about its clues: each finding changes a few, and solves again.
//!
//! | The puzzle has | Findings |
//! |---|---|
//! | no solution | its suspects and their mends |
//! | several | the values that are forced already, and clues to add |
//! | one | its spare clues |
//!
//! A large puzzle has too many variants. Each finding is allowed a fixed amount of work, and is left out
//! if that is not enough.

use itertools::Itertools;

use super::clues::{Draft, Entry, Site, holds_clues};
use super::flattened::{Flattened, PATIENCE};
use super::generate::Setter;
use crate::budget::Budget;
use crate::grid::Square;
use crate::instance::{Instance, Value};
use crate::language::{self, Pattern};
use crate::record::{Clue, Findings, Halt, Mend, Record, Solution, Status};
use crate::search::{Inquiry, Reply};
use crate::solve::Model;

/// The work for one finding: about two seconds. A variant counts its bytes, and so much for a conflict.
const ALLOWANCE: u64 = 100_000_000;
const WORK_A_CONFLICT: u64 = 1000;

/// Why a finding was not made.
enum Stop {
    Spent,
    Halt(Halt),
}

impl<T: Into<Halt>> From<T> for Stop {
    fn from(halt: T) -> Self {
        Self::Halt(halt.into())
    }
}

pub(super) struct Variants<'a> {
    model: &'a Model,
    draft: Draft<'a>,
    /// Every site that has a clue. Labels are none.
    sites: Vec<Site>,
    patterns: Vec<(Vec<usize>, Pattern)>,
    allowance: u64,
    left: u64,
    budget: Budget<'a>,
}

impl<'a> Variants<'a> {
    pub(super) fn new(
        model: &'a Model,
        instance: &Instance,
        is_thorough: bool,
        budget: Budget<'a>,
    ) -> Result<Self, Halt> {
        let draft = Draft::new(&model.program.layout, instance);
        let inputs = draft.layout.givens.iter().enumerate();
        let givens = inputs.filter(|(_, it)| it.part == 0 && holds_clues(it));
        let sites = givens
            .flat_map(|(given, _)| draft.sites(given))
            .filter(|site| draft.has_clue(site))
            .collect();
        let patterns = language::patterns(&model.program, instance, budget)?;
        let allowance = if is_thorough { u64::MAX } else { ALLOWANCE };
        Ok(Self { model, draft, sites, patterns, allowance, left: allowance, budget })
    }

    pub(super) fn examine(&mut self, record: &Record, findings: &mut Findings) -> Result<(), Halt> {
        match (&record.solution, record.unique) {
            (Some(solution), Some(false)) => {
                if findings.forced.is_none() {
                    findings.forced = self.only_forced(solution)?;
                }
                findings.add = self.within_allowance(|own| own.clues_to_add(solution))?.flatten();
            }
            _ if self.sites.is_empty() => {}
            (Some(solution), Some(true)) => {
                findings.spare = self.within_allowance(|own| own.spare(solution))?
            }
            (None, _) if record.status == Status::Infeasible => {
                let Some(suspects) = self.within_allowance(Self::suspects)? else { return Ok(()) };
                findings.suspects = Some(self.present(&suspects));
                findings.mends = self.within_allowance(|own| own.mends(&suspects))?.flatten();
            }
            _ => {}
        }
        Ok(())
    }

    /// Only the values that are forced already.
    pub(super) fn only_forced(&mut self, solution: &Solution) -> Result<Option<Vec<Clue>>, Halt> {
        self.within_allowance(|own| own.forced(solution))
    }

    fn within_allowance<T>(
        &mut self,
        find: impl FnOnce(&mut Self) -> Result<T, Stop>,
    ) -> Result<Option<T>, Halt> {
        self.left = self.allowance;
        match find(self) {
            Ok(finding) => Ok(Some(finding)),
            Err(Stop::Spent) => Ok(None),
            Err(Stop::Halt(halt)) => Err(halt),
        }
    }

    fn spend(&mut self, work: u64) -> Result<(), Stop> {
        self.left = self.left.checked_sub(work).ok_or(Stop::Spent)?;
        Ok(())
    }

    fn ask(&mut self, inquiry: &mut Inquiry<'_>) -> Result<Option<Vec<i64>>, Stop> {
        let before = inquiry.conflicts();
        let reply = inquiry.ask(&[], self.left / WORK_A_CONFLICT)?;
        self.spend(WORK_A_CONFLICT * (1 + inquiry.conflicts() - before))?;
        match reply {
            Reply::Solution(values) => Ok(Some(values)),
            Reply::Core(_) => Ok(None),
            Reply::Open => Err(Stop::Spent),
        }
    }

    /// Up to `most` solutions of a variant. One that is no proper puzzle has none.
    fn solutions(&mut self, variant: &Draft<'_>, most: usize) -> Result<Vec<Vec<Value>>, Stop> {
        let (program, instance, budget) = (&*self.model.program, &variant.instance, self.budget);
        if language::unmet_requirement(program, instance, budget)?.is_some() {
            return Ok(Vec::new());
        }
        let prepared = Flattened::new(program, instance, budget)
            .and_then(|it| Ok((Inquiry::new(&it.flat, budget)?, it)));
        let (mut inquiry, puzzle) = match prepared {
            Err(Halt::Mistake(_)) => return Ok(Vec::new()),
            prepared => prepared?,
        };
        self.spend(puzzle.flat.bytes as u64)?;
        let mut found = Vec::new();
        while found.len() < most
            && let Some(values) = self.ask(&mut inquiry)?
        {
            let answer = puzzle.unknowns.decode(&values);
            language::judge(program, instance, &answer, budget)?
                .map_err(|why| Halt::Fault(format!("the judge refused an answer: {why}")))?;
            inquiry.require(puzzle.other_than(&puzzle.filling(&values)));
            found.push(program.present(&answer).into_iter().map(|(_, value)| value).collect());
        }
        Ok(found)
    }

    /// What is left of a site without its clue, where the model draws one kind of wall for it.
    fn wall(&self, site: &Site) -> Option<Entry> {
        let (_, pattern) = self.patterns.iter().find(|(givens, _)| givens.contains(&site.given))?;
        let square = match pattern {
            Pattern::Holes => Square::Hole,
            Pattern::Marks(marks) => {
                Square::Filled(marks.members().iter().exactly_one().ok()?.clone())
            }
            Pattern::Rooms(_) => return None,
        };
        Some(vec![square; self.draft.parts(site.given).len()])
            .filter(|_| self.draft.values(site.given).is_none_or(|it| it.len() > 1))
    }

    /// The puzzle without this clue. `None` if the site has only a wall.
    fn without(&self, site: &Site) -> Option<Draft<'a>> {
        let erased = self.wall(site).unwrap_or_else(|| self.draft.blank(site));
        (erased != self.draft.entry(site)).then(|| self.draft.with(site, &erased))
    }

    fn spare(&mut self, solution: &Solution) -> Result<Vec<Clue>, Stop> {
        let puzzle = Flattened::new(&self.model.program, &self.draft.instance, self.budget)?;
        // There is no use in starting what cannot be finished.
        if (puzzle.flat.bytes * self.sites.len()) as u64 > self.left {
            return Err(Stop::Spent);
        }
        let (own, mut spare) =
            (solution.values.iter().map(|it| it.1.clone()).collect_vec(), Vec::new());
        for site in self.sites.clone() {
            let Some(thinner) = self.without(&site) else { continue };
            if self.solutions(&thinner, 2)? == std::slice::from_ref(&own) {
                spare.push(site);
            }
        }
        Ok(self.present(&spare))
    }

    /// The clues that leave a solvable puzzle when they alone are taken away or, where a clue is part
    /// of the board, changed.
    fn suspects(&mut self) -> Result<Vec<Site>, Stop> {
        let mut suspects = Vec::new();
        for site in self.sites.clone() {
            let mut parts = self.draft.parts(site.given);
            let is_relaxed = self.wall(&site).is_some()
                || parts.all(|it| self.model.program.is_relaxed_without(it));
            let thinner = self.without(&site);
            let is_erasable = thinner.as_ref().is_some_and(|it| {
                matches!(
                    language::unmet_requirement(&self.model.program, &it.instance, self.budget),
                    Ok(None)
                )
            });
            let others = if is_relaxed && (is_erasable || thinner.is_none()) {
                Vec::new()
            } else {
                self.others(&site).unwrap_or_default()
            };
            let draft = self.draft.clone();
            for variant in
                thinner.into_iter().chain(others.iter().map(|entry| draft.with(&site, entry)))
            {
                if !self.solutions(&variant, 1)?.is_empty() {
                    suspects.push(site.clone());
                    break;
                }
            }
        }
        Ok(suspects)
    }

    /// The other clues that could stand at a site, unless there is no end to them.
    fn others(&self, site: &Site) -> Option<Vec<Entry>> {
        let (mut entries, own) = (self.draft.entries(site.given)?, self.draft.entry(site));
        // A misprint changes one part.
        entries.retain(|entry| entry.iter().zip(&own).filter(|(new, old)| new != old).count() == 1);
        let wall = self.wall(site);
        entries.retain(|entry| Some(entry) != wall.as_ref());
        Some(entries)
    }

    fn mends(&mut self, suspects: &[Site]) -> Result<Option<Vec<Mend>>, Stop> {
        let mut mends = Vec::new();
        for site in suspects {
            let Some(others) = self.others(site) else { return Ok(None) };
            for entry in others {
                let variant = self.draft.with(site, &entry);
                let found = self.solutions(&variant, 2)?.len();
                mends.extend(
                    (found > 0).then(|| Mend { clue: variant.clue(site), unique: found == 1 }),
                );
            }
        }
        Ok(Some(mends))
    }

    /// The values that every solution has, but for those that are printed as clues.
    fn forced(&mut self, solution: &Solution) -> Result<Vec<Clue>, Stop> {
        let puzzle = Flattened::new(&self.model.program, &self.draft.instance, self.budget)?;
        let (filling, mut inquiry) =
            (puzzle.filling_of(solution), Inquiry::new(&puzzle.flat, self.budget)?);
        let printed = puzzle.printed(&self.draft.instance, &filling);
        let open = puzzle.variables.iter().filter(|it| printed.binary_search(&it.var).is_err());
        let mut steady =
            open.filter_map(|it| Some((it, puzzle.as_in(&filling, it)?))).collect_vec();
        loop {
            inquiry.require(steady.iter().map(|&(_, is)| !is));
            self.spend(puzzle.flat.bytes as u64 / 4)?;
            let Some(values) = self.ask(&mut inquiry)? else { break };
            steady.retain(|(_, is)| is.holds(&values));
        }
        Ok(steady.into_iter().map(|(it, _)| it.entry(&filling[&it.name], solution)).collect())
    }

    /// `None` if the model does not say what its clues may be, or all of them together would not do.
    fn clues_to_add(&mut self, solution: &Solution) -> Result<Option<Vec<Clue>>, Stop> {
        let Ok(setter) = Setter::for_draft(self.model, &self.draft.instance, self.budget) else {
            return Ok(None);
        };
        let puzzle = Flattened::new(&self.model.program, &self.draft.instance, self.budget)?;
        self.spend(
            (puzzle.flat.bytes * self.draft.instance.board().map_or(0, |it| it.squares().len()))
                as u64,
        )?;
        let filling = puzzle.filling_of(solution);
        let assumed =
            puzzle.variables.iter().filter_map(|it| puzzle.as_in(&filling, it)).collect_vec();
        let Reply::Solution(values) =
            Inquiry::new(&puzzle.flat, self.budget)?.ask(&assumed, PATIENCE)?
        else {
            return Err(Stop::Spent);
        };
        let fuller = setter.complete(solution, &puzzle.unknowns.decode(&values), self.budget)?;
        Ok(fuller
            .map(|(draft, sites)| sites.iter().map(|site| draft.clue(site)).sorted().collect()))
    }

    fn present(&self, sites: &[Site]) -> Vec<Clue> {
        let place = |clue: &Clue| -> (Value, _) { (clue.at.clone(), clue.of.clone()) };
        sites.iter().map(|site| self.draft.clue(site)).sorted_by_key(place).collect()
    }
}
