//! Which clues of an unsolvable puzzle are at fault.
//!
//! Clues are taken away for as long as the rest stay unsolvable. The fewer are left, the harder that
//! can be to prove. So at first only quick proofs are accepted, which also leads to a conflict that
//! is small and local, and the effort is raised for the clues that are still in doubt. Some
//! would take hours, so unless the audit is thorough, that ends after a fixed amount of work.
//!
//! A *suspect* is a clue without which the whole puzzle is solvable. It is in every conflict, so only
//! the first conflict's clues need be tried.

use std::ops::Range;

use itertools::Itertools;

use super::super::graph::Graph;
use super::super::ladder;
use super::super::probe::{Effort, probe};
use super::super::read::Puzzle;
use crate::budget::Budget;
use crate::record::{Clue, Findings, Halt, Mend, RuleInstance};

/// The work for settling the doubtful clues, in slight efforts: at most about half a second on a 10x10.
const WORK: u64 = 256;

pub(super) fn examine(
    puzzle: &Puzzle,
    is_thorough: bool,
    budget: Budget<'_>,
    findings: &mut Findings,
) -> Result<(), Halt> {
    budget.check()?;
    let clues = puzzle.clued().map(|cell| (puzzle.clues[cell], cell)).sorted_unstable();
    let clues = clues.map(|(_, cell)| cell).collect();
    let work = if is_thorough { u64::MAX } else { WORK * Effort::slight(puzzle).work() };
    let mut conflict = Conflict { puzzle, budget, work, needed: Vec::new(), doubtful: clues };
    conflict.thin_by_runs()?;
    conflict.report(findings);

    let suspects = conflict.take_suspects()?;
    findings.suspects = Some(
        suspects.iter().map(|&cell| Clue::number(puzzle.cells[cell], puzzle.clues[cell])).collect(),
    );

    // Either of the last two findings can take hours, so the conflict gets only a quick turn first.
    conflict.settle(0..1, findings)?;
    let mends = suspects.iter().map(|&cell| mends(puzzle, cell, budget));
    findings.mends = Some(mends.flatten_ok().try_collect()?);
    conflict.settle(1..u32::MAX, findings)
}

/// Together, the needed and the doubtful clues have no solution.
struct Conflict<'a> {
    puzzle: &'a Puzzle,
    budget: Budget<'a>,
    /// How much [work](Effort::work) is left for single clues.
    work: u64,
    /// Without any one of these, the others have a solution.
    needed: Vec<usize>,
    /// In the order of the path.
    doubtful: Vec<usize>,
}

impl Conflict<'_> {
    /// Takes away runs of clues, from the whole path down to pairs.
    fn thin_by_runs(&mut self) -> Result<(), Halt> {
        let (mut length, effort) = (self.doubtful.len(), Effort::slight(self.puzzle));
        while length > 1 {
            let mut start = 0;
            while start < self.doubtful.len() {
                let run = start..self.doubtful.len().min(start + length);
                match self.is_solvable_without(run.clone(), effort)? {
                    Some(false) => drop(self.doubtful.drain(run)),
                    _ => start = run.end,
                }
            }
            length = length.div_ceil(2);
        }
        Ok(())
    }

    /// Tries each of these efforts in turn, until no clue is in doubt or no work is left.
    fn settle(&mut self, rounds: Range<u32>, findings: &mut Findings) -> Result<(), Halt> {
        for effort in rounds.map(Effort) {
            let ending = self.thin_singly(effort);
            self.report(findings);
            if ending.is_err() || self.doubtful.is_empty() || self.work == 0 {
                return ending;
            }
        }
        Ok(())
    }

    /// Settles every doubtful clue that this effort can.
    fn thin_singly(&mut self, effort: Effort) -> Result<(), Halt> {
        for at in (0..self.doubtful.len()).rev() {
            self.work = self.work.saturating_sub(effort.work());
            if self.work == 0 {
                break;
            }
            match self.is_solvable_without(at..at + 1, effort)? {
                Some(true) => self.needed.push(self.doubtful.remove(at)),
                Some(false) => _ = self.doubtful.remove(at),
                None => {}
            }
        }
        Ok(())
    }

    fn is_solvable_without(&self, run: Range<usize>, effort: Effort) -> Result<Option<bool>, Halt> {
        let kept = [&self.needed, &self.doubtful[..run.start], &self.doubtful[run.end..]].concat();
        Ok(probe(&self.puzzle.keeping(&kept), 1, effort, self.budget)?.is_solvable())
    }

    /// The suspects, in reading order. They are needed, and no longer in doubt.
    fn take_suspects(&mut self) -> Result<Vec<usize>, Halt> {
        for &cell in &self.doubtful {
            let found = probe(&self.puzzle.without(&[cell]), 1, Effort::FULL, self.budget)?;
            self.needed.extend((!found.solutions.is_empty()).then_some(cell));
        }
        self.doubtful.retain(|cell| !self.needed.contains(cell));
        Ok(self.needed.iter().copied().sorted().collect())
    }

    /// With no clue to blame, the shape is at fault. The names are those of the model's rules.
    fn report(&self, findings: &mut Findings) {
        let instance_of = |rule: &str, at| RuleInstance {
            rule: rule.to_owned(),
            at,
            binding: None,
            values: Vec::new(),
        };
        let cells = self.needed.iter().chain(&self.doubtful).sorted();
        let clues = cells.map(|&cell| instance_of("clue", vec![self.puzzle.cells[cell]]));
        let rules = Some(clues.pad_using(1, |_| instance_of("one chain", Vec::new())).collect());
        (findings.conflict, findings.core) =
            if self.doubtful.is_empty() { (rules, None) } else { (None, rules) };
    }
}

/// The values that a suspect has in the solutions of the other clues.
fn mends(puzzle: &Puzzle, suspect: usize, budget: Budget<'_>) -> Result<Vec<Mend>, Halt> {
    let (mut mended, mut mends) = (puzzle.without(&[suspect]), Vec::new());
    let graph = Graph::new(&mended, budget)?;
    for value in ladder::within_reach(&graph, &mended.clues, suspect, budget)? {
        mended.clues[suspect] = value;
        let found = probe(&mended, 2, Effort::FULL, budget)?;
        if !found.solutions.is_empty() {
            let clue = Clue::number(puzzle.cells[suspect], value);
            mends.push(Mend { clue, unique: found.is_unique() });
        }
    }
    Ok(mends)
}
