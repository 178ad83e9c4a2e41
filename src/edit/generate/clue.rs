//! All the clues that are true of an answer, and then as few of them as will do.

use itertools::Itertools;

use super::Setter;
use crate::budget::Budget;
use crate::edit::clues::{Draft, Site};
use crate::edit::flattened::{Flattened, PATIENCE};
use crate::grid::Square;
use crate::instance::Value;
use crate::language::{self, Written};
use crate::random::Random;
use crate::record::{Grade, Halt, Solution};
use crate::search::{Reach, Reply};

/// An answer, and a puzzle with every clue that is true of it.
pub(super) struct Clued<'a> {
    pub(super) draft: Draft<'a>,
    /// The clues that may be taken away.
    pub(super) optional: Vec<Site>,
    pub(super) solution: Solution,
    /// The same as the judge takes it, with its helpers.
    pub(super) answer: Vec<Value>,
}

impl Setter {
    /// The draft with every clue that `answer` allows, and the sites of those that may go again.
    pub(super) fn clue<'a>(
        &self,
        mut draft: Draft<'a>,
        answer: &[Value],
        random: &mut Random,
        budget: Budget<'_>,
    ) -> Result<(Draft<'a>, Vec<Site>), Halt> {
        let (board, start, mut optional) = (draft.clone(), self.draft(), Vec::new());
        let mut written =
            language::written(&self.model.program, &draft.instance, Some(answer), budget)?;
        written.retain(|it| it.parts.iter().all(|part| draft.admits(part)));
        random.shuffle(&mut written);
        for Written { parts, is_optional } in
            written.into_iter().unique_by(|it| it.parts[0].place())
        {
            let (given, at) = parts[0].place();
            let site = at.map(|at| Site { given: draft.parts(given).start, at });
            if site.as_ref().map_or(!self.is_drafted, |site| !start.has_clue(site)) {
                parts.into_iter().for_each(|part| draft.write(part));
                optional.extend(site.filter(|_| is_optional));
            }
        }
        for &given in &self.inferred {
            let (mut sites, entries) =
                (self.free_sites(&board, given), draft.entries(given).unwrap_or_default());
            random.shuffle(&mut sites);
            for site in sites {
                let before = draft.entry(&site);
                let mut entries =
                    entries.iter().filter(|entry| extends(entry, &before)).collect_vec();
                let size = |entry: &[Square<Value>]| entry.iter().filter_map(Square::value).count();
                entries
                    .chunk_by_mut(|a, b| size(a) == size(b))
                    .for_each(|alike| random.shuffle(alike));
                let is_true = |entry: &&Vec<_>| {
                    draft.put(&site, entry);
                    self.allows(&draft, answer, budget)
                };
                match entries.into_iter().find(is_true) {
                    Some(_) => optional.push(site),
                    None => draft.put(&site, &before),
                }
            }
        }
        // A clue whose image has none would break the symmetry.
        let paired = self.orbits(optional.clone()).concat().into_iter().sorted().collect_vec();
        for site in optional.iter().filter(|site| paired.binary_search(site).is_err()) {
            draft.put(site, &board.entry(site));
        }
        budget.check()?;
        Ok((draft, paired))
    }

    /// Where clues may be added. If the board has holes or marks for this `given`, they stand on those.
    fn free_sites(&self, board: &Draft<'_>, given: usize) -> Vec<Site> {
        let (start, is_drawn) =
            (self.draft(), board.parts(given).any(|part| self.drawn.contains(&part)));
        let is_free = |site: &Site| {
            !start.has_clue(site) && (!is_drawn || board.entry(site) != board.blank(site))
        };
        start.sites(given).into_iter().filter(is_free).collect()
    }

    /// Whether the draft's clues are well formed, and true of the answer.
    fn allows(&self, draft: &Draft<'_>, answer: &[Value], budget: Budget<'_>) -> bool {
        let (program, instance) = (&self.clued, &draft.instance);
        matches!(language::judge(program, instance, answer, budget), Ok(Ok(_)))
            && matches!(language::unmet_requirement(program, instance, budget), Ok(None))
    }

    /// The author's draft with a few more clues, which leave only this answer, and the sites of those.
    pub(in crate::edit) fn complete(
        &self,
        solution: &Solution,
        answer: &[Value],
        budget: Budget<'_>,
    ) -> Result<Option<(Draft<'_>, Vec<Site>)>, Halt> {
        let (start, random) = (self.draft(), &mut Random::default());
        let (draft, _) = self.clue(start.clone(), answer, random, budget)?;
        let givens =
            (0..start.layout.givens.len()).filter(|&given| start.parts(given).start == given);
        let sites = givens.flat_map(|given| start.sites(given));
        let added = |draft: &Draft<'_>| {
            sites.clone().filter(|site| draft.entry(site) != start.entry(site)).collect_vec()
        };
        let full = Clued {
            optional: added(&draft),
            draft,
            solution: solution.clone(),
            answer: answer.to_vec(),
        };
        if !self.is_fair(&full.draft, &full, budget)? {
            return Ok(None);
        }
        let draft = self.thin(&full, &start, random, budget)?;
        Ok(Some((draft.clone(), added(&draft))))
    }

    /// Takes clues away in a random order, in runs that halve with each failure. What is left of each
    /// is what the `board` has there.
    pub(super) fn thin<'a>(
        &self,
        full: &Clued<'a>,
        board: &Draft<'_>,
        random: &mut Random,
        budget: Budget<'_>,
    ) -> Result<Draft<'a>, Halt> {
        let (mut draft, mut orbits) = (full.draft.clone(), self.orbits(full.optional.clone()));
        random.shuffle(&mut orbits);
        let (mut rest, mut run) = (&orbits[..], orbits.len().div_ceil(4));
        while !rest.is_empty() {
            run = run.min(rest.len().div_ceil(4));
            let mut thinner = draft.clone();
            rest[..run].iter().flatten().for_each(|site| thinner.put(site, &board.entry(site)));
            if self.is_fair(&thinner, full, budget)? {
                (draft, rest) = (thinner, &rest[run..]);
            } else if run == 1 {
                rest = &rest[1..];
            } else {
                run /= 2;
            }
        }
        Ok(draft)
    }

    /// Whether the answer is still the only one, and can be reached at the grade that is wanted.
    fn is_fair(
        &self,
        draft: &Draft<'_>,
        full: &Clued<'_>,
        budget: Budget<'_>,
    ) -> Result<bool, Halt> {
        let (program, instance) = (&*self.model.program, &draft.instance);
        if language::unmet_requirement(program, instance, budget)?.is_some()
            || language::judge(program, instance, &full.answer, budget)?.is_err()
        {
            return Ok(false);
        }
        let puzzle = Flattened::new(program, instance, budget)?;
        let filling = puzzle.filling_of(&full.solution);
        if !matches!(puzzle.rival(&filling, PATIENCE, budget)?, Reply::Core(_)) {
            return Ok(false);
        }
        let Some(grade) = self.difficulty.filter(|&grade| grade < Grade::Fiendish) else {
            return Ok(true);
        };
        let deduction = puzzle.deduce(&filling, &[], Reach::to(grade.longest_trial()), budget)?;
        Ok(deduction.is_some_and(|deduction| deduction.open.is_empty()))
    }
}

/// Whether `entry` says all that `before` does, and more.
fn extends(entry: &[Square<Value>], before: &[Square<Value>]) -> bool {
    entry != before
        && entry.iter().zip(before).all(|(new, old)| old.value().is_none() || new == old)
}
