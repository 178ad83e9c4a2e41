//! Any puzzle, solved as a person would solve it, to find the order of its steps and how hard they are.
//!
//! Values are written in *waves*: all those that some one rule forces, given what was written before.
//! When none is left, a *trial* supposes a value and follows it to a contradiction. Its *length* is the
//! number of unknowns on the way there, and no longer trial is made while a shorter one would do. When no
//! trial fails either, a person must search, and one value is copied from the solution.
//!
//! The solution only says which values are worth trying. All else follows from the rules, so a puzzle
//! that is finished with no search has been proved unique.

mod pencil;

use itertools::Itertools;
use pencil::{Contradiction, Pencil};

use super::acyclic::Forest;
use super::connected::OnePiece;
use super::fact::{Fact, Knowledge};
use super::numbers::Number;
use super::sizes::Measure;
use super::solver::Propagator;
use super::totalizer::{self, Clauses};
use super::translate_within;
use crate::budget::{Budget, Meter, Pacer};
use crate::flat::{Flat, Var};
use crate::record::Halt;

/// The length of a step that needs a search.
pub(crate) const SEARCH: usize = usize::MAX;

/// No step is more effort than a trial of this length. Otherwise one search would outweigh all the rest.
const LONGEST_COUNTED: usize = 16;

/// How far to go.
#[derive(Clone, Copy)]
pub(crate) struct Reach {
    /// The longest trial, or [`SEARCH`].
    pub(crate) length: usize,
    /// It stops after the wave in which it has made so many steps.
    pub(crate) steps: usize,
    /// It gives up after looking at so many clauses.
    pub(crate) work: usize,
}

impl Reach {
    /// To the end, with trials of up to this length, and for about a second at most.
    pub(crate) fn to(length: usize) -> Self {
        Self { length, steps: usize::MAX, work: 200_000_000 }
    }
}

#[derive(Default)]
pub(crate) struct Deduction {
    /// The variables in the order in which they were written, each with the length of the longest trial
    /// since the wave before.
    pub(crate) steps: Vec<(Var, usize)>,
    /// 1 for each wave, and the square of the length of the trial that it needed.
    pub(crate) effort: u64,
    /// The variables that are still open, each with the count of the values that it may have.
    pub(crate) open: Vec<(Var, usize)>,
}

struct Unknown {
    var: Var,
    /// That it has its value in the solution, and that it has each other value.
    right: Fact,
    wrong: Vec<Fact>,
}

struct Person<'a> {
    pencil: Pencil,
    graphs: Graphs,
    unknowns: Vec<Unknown>,
    /// For each flag, the unknown whose value it is about.
    owners: Vec<Option<usize>>,
    deduction: Deduction,
    /// The longest trial since the last wave.
    length: usize,
    pacer: Pacer<'a>,
}

/// Starts with the `known` variables written. `None` if the model is more than clauses can say, or the
/// work is more than `reach` allows.
pub(crate) fn deduce(
    flat: &Flat,
    solution: &[i64],
    known: &[Var],
    reach: Reach,
    budget: Budget<'_>,
) -> Result<Option<Deduction>, Halt> {
    let Some(mut person) = Person::new(flat, solution, budget)? else { return Ok(None) };
    let given = person.unknowns.iter().filter(|unknown| known.binary_search(&unknown.var).is_ok());
    given.for_each(|unknown| person.pencil.write(unknown.right));
    let mut patience = 1;
    person.write_waves(reach)?;
    while person.deduction.steps.len() < reach.steps && person.open().next().is_some() {
        match person.sweep(patience, reach)? {
            _ if person.pencil.work > reach.work => return Ok(None),
            Some(shortest) if shortest <= reach.length => patience = patience.max(shortest),
            _ if reach.length == SEARCH => person.search(reach)?,
            _ => break,
        }
    }
    let open = person.open().map(|(unknown, values)| (unknown.var, values)).collect();
    Ok(Some(Deduction { open, ..person.deduction }))
}

impl<'a> Person<'a> {
    fn new(flat: &Flat, solution: &[i64], budget: Budget<'a>) -> Result<Option<Self>, Halt> {
        // Narrowing would make the first steps unseen.
        let (formula, numbers) = translate_within(flat, flat.domains.clone(), Meter::new(budget))?;
        if !formula.has_only_flags() || !formula.inequalities.iter().all(totalizer::fits) {
            return Ok(None);
        }
        let mut pencil = Pencil::new(formula.variables.len());
        formula.each_clause(|clause| pencil.clause(clause));
        for inequality in &formula.inequalities {
            budget.check()?;
            totalizer::write(&mut pencil, inequality);
        }
        let (mut owners, mut unknowns) = (vec![None; formula.variables.len()], Vec::new());
        for &var in flat.decisions.iter().filter(|&&var| flat.domain(var).fixed().is_none()) {
            let Number::Listed(values) = numbers.of(var) else { return Ok(None) };
            let (right, facts) =
                (numbers.of(var).is(solution[var.index()]), values.iter().map(|it| it.1));
            facts.clone().for_each(|fact| owners[fact.variable as usize] = Some(unknowns.len()));
            pencil.withhold(right);
            unknowns.push(Unknown { var, right, wrong: facts.filter(|&it| it != right).collect() });
        }
        let graphs =
            Graphs { pieces: formula.pieces, forests: formula.forests, measures: formula.measures };
        let (deduction, pacer) = (Deduction::default(), Pacer::new(budget));
        Ok(Some(Self { pencil, graphs, unknowns, owners, deduction, length: 0, pacer }))
    }

    /// Each unknown that is not yet written, with the count of the values that it may have.
    fn open(&self) -> impl Iterator<Item = (&Unknown, usize)> {
        let open = self.unknowns.iter().filter(|unknown| !self.pencil.holds(unknown.right));
        open.map(|it| (it, 1 + it.wrong.iter().filter(|&&fact| !self.pencil.fails(fact)).count()))
    }

    fn write_waves(&mut self, reach: Reach) -> Result<(), Halt> {
        while self.deduction.steps.len() < reach.steps {
            self.pacer.spend(self.owners.len())?;
            self.graphs
                .follow(&mut self.pencil)
                .map_err(|_| Halt::Fault("a deduction has contradicted the solution".to_owned()))?;
            let found = self.pencil.take_found();
            if !self.write(found) {
                break;
            }
        }
        Ok(())
    }

    /// Writes these right values as one wave, unless none of them is new.
    fn write(&mut self, mut wave: Vec<Fact>) -> bool {
        wave.retain(|&fact| !self.pencil.holds(fact));
        if wave.is_empty() {
            return false;
        }
        let length = std::mem::take(&mut self.length);
        self.deduction.effort += 1 + length.min(LONGEST_COUNTED).pow(2) as u64;
        for owner in wave.iter().filter_map(|it| self.owners[it.variable as usize]).sorted().dedup()
        {
            self.pencil.write(self.unknowns[owner].right);
            self.deduction.steps.push((self.unknowns[owner].var, length));
        }
        true
    }

    /// Tries every wrong value, and strikes it out if that fails within `patience`. Gives the length of
    /// the shortest trial that failed.
    fn sweep(&mut self, patience: usize, reach: Reach) -> Result<Option<usize>, Halt> {
        let mut shortest = None::<usize>;
        let wrong = self.open().flat_map(|(unknown, _)| unknown.wrong.iter().copied());
        for fact in wrong.collect_vec() {
            if self.deduction.steps.len() >= reach.steps || self.pencil.work > reach.work {
                break;
            } else if self.pencil.fails(fact) {
                continue;
            }
            let work = self.pencil.work;
            let chain = self.pencil.trial(fact, |pencil| self.graphs.follow(pencil));
            self.pacer.spend(self.pencil.work - work)?;
            let Some(chain) = chain else { continue };
            let owners = chain.into_iter().filter_map(|flag| *self.owners.get(flag)?);
            let length = owners.sorted_unstable().dedup().count();
            shortest = Some(shortest.map_or(length, |known| known.min(length)));
            if length <= patience {
                self.length = self.length.max(length);
                // Of two values, to strike one out is to write the other.
                match self.owners[fact.variable as usize].map(|owner| &self.unknowns[owner]) {
                    Some(unknown) if unknown.right == !fact => _ = self.write(vec![!fact]),
                    _ => self.pencil.write(!fact),
                }
                self.write_waves(reach)?;
            }
        }
        Ok(shortest)
    }

    fn search(&mut self, reach: Reach) -> Result<(), Halt> {
        let fewest = self.open().min_by_key(|(_, values)| *values).map(|(it, _)| it.right);
        self.length = SEARCH;
        self.write(fewest.into_iter().collect());
        self.write_waves(reach)
    }
}

/// The constraints that are not written out as clauses.
struct Graphs {
    pieces: Vec<OnePiece>,
    forests: Vec<Forest>,
    measures: Vec<Measure>,
}

impl Graphs {
    /// Draws every conclusion that they and the clauses allow.
    fn follow(&mut self, pencil: &mut Pencil) -> Result<(), Contradiction> {
        loop {
            pencil.propagate()?;
            let written = pencil.written();
            let bytes = self
                .pieces
                .iter()
                .map(OnePiece::bytes)
                .chain(self.forests.iter().map(Forest::bytes));
            pencil.work +=
                bytes.chain(self.measures.iter().map(Measure::bytes)).sum::<usize>() / 32;
            self.pieces.iter_mut().try_for_each(|piece| piece.propagate(pencil))?;
            self.forests.iter_mut().try_for_each(|forest| forest.propagate(pencil))?;
            self.measures.iter_mut().try_for_each(|measure| measure.propagate(pencil))?;
            if pencil.written() == written {
                return Ok(());
            }
        }
    }
}
