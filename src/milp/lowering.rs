//! A flat model to a program: which columns stand for each variable, and the way back.
//!
//! Columns are made when first needed. A variable with two values is one binary. One that is asked
//! about by value gets a binary for each value. One that is only added up is an integer column.

use super::continuous::{self, Fractions};
use super::cuts::Cuts;
use super::formulation::{Formulation, Subject};
use super::narrow::{Domains, is_sequence, narrow, to_bounds};
use super::program::{COLUMN_BYTES, Col, Meaning, Program, Sum, total};
use super::{connected, disjoint, distinct, forests, linear, sequence, trail};
use crate::budget::{Budget, Limit, Meter};
use crate::flat::{Atom, Constraint, Flat, Global, Linear, Lit, Var};
use crate::instance::{Fraction, Value, fraction};
use crate::record::Halt;

/// What a variable takes for its narrowed domain, and for the numbers of its columns.
const VARIABLE_BYTES: usize = 80;

/// A variable's binaries, which follow each other in order of value.
#[derive(Clone, Copy)]
struct Binaries {
    first: Col,
    /// How many values at the start have none: 1 where a single binary tells two values apart.
    skipped: usize,
}

pub(super) struct Lowering<'a> {
    pub(super) flat: &'a Flat,
    pub(super) domains: Domains,
    /// Narrower domains than the columns have, where a `sequence` is written with arcs.
    finest: Option<Domains>,
    pub(super) program: Program,
    pub(super) cuts: Cuts<'a>,
    pub(super) fractions: Fractions,
    /// Another solver will take the program as it stands.
    pub(super) is_for_export: bool,
    /// The numbers of each `sequence` that is written with arcs, and those arcs.
    pub(super) paths: Vec<(&'a [Var], Vec<Col>)>,
    binaries: Vec<Option<Binaries>>,
    integers: Vec<Option<Col>>,
}

impl<'a> Lowering<'a> {
    /// For export, `flow` stands in for `cuts`, so that the first program is the whole model.
    pub(super) fn new(
        flat: &'a Flat,
        wanted: Option<Formulation>,
        is_for_export: bool,
        budget: Budget<'_>,
    ) -> Result<Self, Halt> {
        let chosen = |global| match Formulation::chosen(wanted, Subject::Global(global)) {
            Formulation::Cuts if is_for_export => Formulation::Flow,
            chosen => chosen,
        };
        let mut meter = Meter::new(budget);
        meter.hold(flat.bytes + VARIABLE_BYTES * flat.domains.len())?;
        let mut narrowed = match flat.is_as_written {
            true => Ok(Domains::as_declared(flat)),
            false => narrow(flat, &mut meter)?,
        };
        let has_arcs = chosen(Global::Sequence) != Formulation::Assignment
            && flat.constraints.iter().any(|(constraint, _)| is_sequence(constraint));
        let finest = narrowed.as_ref().ok().filter(|_| has_arcs && !flat.is_as_written).cloned();
        if let Some(finest) = &finest {
            narrowed = to_bounds(flat, finest, &mut meter)?;
        }
        let refuted = narrowed.as_ref().err().copied();
        let mut lowering = Self {
            flat,
            domains: narrowed.unwrap_or_else(|_| Domains::as_declared(flat)),
            finest,
            program: Program::new(meter),
            cuts: Cuts::default(),
            fractions: Fractions::default(),
            is_for_export,
            paths: Vec::new(),
            binaries: vec![None; flat.domains.len()],
            integers: vec![None; flat.domains.len()],
        };
        continuous::columns(&mut lowering);
        if let Some(origin) = refuted {
            lowering.program.origin = origin;
            lowering.program.at_most("impossible", 1.0, 0.0);
            lowering.program.meter.status()?;
            return Ok(lowering);
        }
        // Sums come last, so that they use the binaries of a variable that has them.
        let is_sum = |(constraint, _): &&(Constraint, usize)| {
            matches!(constraint, Constraint::Linear { .. })
        };
        let (sums, others): (Vec<_>, Vec<_>) = flat.constraints.iter().partition(is_sum);
        for (constraint, origin) in others.into_iter().chain(sums) {
            lowering.program.origin = *origin;
            lowering.program.meter.work(1 + constraint.size())?;
            lowering.constraint(constraint, chosen)?;
        }
        if let Some(objective) = &flat.objective {
            lowering.program.origin = objective.origin;
            lowering.program.cost = linear::exact(&mut lowering, &objective.cost)?.tidy();
        }
        continuous::rows_and_cost(&mut lowering)?;
        lowering.program.meter.status()?;
        Ok(lowering)
    }

    fn constraint(
        &mut self,
        constraint: &'a Constraint,
        chosen: impl Fn(Global) -> Formulation,
    ) -> Result<(), Halt> {
        match constraint {
            Constraint::Clause(lits) => linear::clause(self, lits),
            Constraint::Linear { when, sum, relation } => {
                linear::relation(self, *when, sum, *relation)?
            }
            Constraint::Disjoint(tasks) => disjoint::lower(self, tasks, chosen(Global::Disjoint))?,
            Constraint::Distinct(vars) => distinct::assignment(self, vars)?,
            Constraint::Sequence(numbers) => {
                sequence::lower(self, numbers, chosen(Global::Sequence))?
            }
            Constraint::Trail(links) => trail::lower(self, links, chosen(Global::Loop))?,
            Constraint::Acyclic(graph) => forests::acyclic(self, graph, chosen(Global::Acyclic))?,
            Constraint::Sizes(sizes) => forests::sizes(self, sizes)?,
            Constraint::Connected(network) => {
                connected::lower(self, network, chosen(Global::Connected))?
            }
        }
        Ok(())
    }

    /// Whether narrowing leaves `next` able to be one more than `var`.
    pub(super) fn may_follow(&mut self, var: Var, next: Var) -> Result<bool, Limit> {
        let domains = self.finest.as_ref().unwrap_or(&self.domains);
        self.program.meter.work(domains.of(var).size() as usize)?;
        Ok(domains.of(var).values().any(|value| domains.of(next).contains(value + 1)))
    }

    /// 1 if `var = value`, else 0.
    pub(super) fn is(&mut self, var: Var, value: i64) -> Sum {
        let domain = self.domains.of(var);
        let Some(position) = domain.position(value) else { return 0.0.into() };
        if domain.size() == 1 && !self.has_binaries(var) {
            return 1.0.into();
        }
        let Binaries { first, skipped } = self.binaries(var, usize::from(domain.size() == 2));
        match position.checked_sub(skipped) {
            Some(offset) => Col(first.0 + offset).into(),
            None => Sum::from(1.0) - first,
        }
    }

    /// Gives the variable a binary for each of its values, however few they are.
    pub(super) fn spell_out(&mut self, var: Var) {
        self.binaries(var, 0);
    }

    pub(super) fn lit(&mut self, lit: Lit) -> Sum {
        let is_equal = self.is(lit.var, lit.value);
        if lit.is_equal { is_equal } else { Sum::from(1.0) - is_equal }
    }

    pub(super) fn has_binaries(&self, var: Var) -> bool {
        self.binaries[var.index()].is_some()
    }

    pub(super) fn value(&mut self, var: Var) -> Sum {
        let domain = self.domains.of(var);
        match self.integers[var.index()] {
            Some(integer) => integer.into(),
            None if domain.size() <= 2 || domain.has_gaps() || self.has_binaries(var) => {
                self.weighted(var)
            }
            None => self.integer(var).into(),
        }
    }

    pub(super) fn sum(&mut self, sum: &Linear) -> Sum {
        let term = |&(atom, factor): &(Atom, i64)| match atom {
            Atom::Var(var) => self.value(var) * factor as f64,
            Atom::Is(var, value) => self.is(var, value) * factor as f64,
        };
        total(sum.terms.iter().map(term)) + sum.constant as f64
    }

    /// The variable as a column of its own.
    pub(super) fn integer(&mut self, var: Var) -> Col {
        if let Some(integer) = self.integers[var.index()] {
            return integer;
        }
        let domain = self.domains.of(var).clone();
        let integer = self.program.column(
            Meaning::Value(var),
            domain.min() as f64,
            domain.max() as f64,
            true,
        );
        if domain.has_gaps() || self.has_binaries(var) {
            let weighted = self.weighted(var);
            self.program.equal("value", integer, weighted);
        }
        *self.integers[var.index()].insert(integer)
    }

    fn binaries(&mut self, var: Var, skipped: usize) -> Binaries {
        if let Some(binaries) = self.binaries[var.index()] {
            return binaries;
        }
        let binaries = Binaries { first: Col(self.program.columns.len()), skipped };
        self.binaries[var.index()] = Some(binaries);
        let domain = self.domains.of(var);
        if self.program.meter.afford(COLUMN_BYTES * domain.size() as usize).is_err() {
            return binaries;
        }
        let values = domain.values().skip(skipped);
        let sum = total(values.map(|value| self.program.binary(Meaning::Is(var, value))));
        if skipped == 0 {
            self.program.equal("one_value", sum, 1.0);
        }
        if let Some(integer) = self.integers[var.index()] {
            let weighted = self.weighted(var);
            self.program.equal("value", integer, weighted);
        }
        binaries
    }

    /// The variable as its least value, plus each binary times the way up to its value.
    fn weighted(&mut self, var: Var) -> Sum {
        let domain = self.domains.of(var).clone();
        if self.program.meter.work(domain.size() as usize).is_err() {
            return Sum::default();
        }
        let rise = |value: i64| self.is(var, value) * value.abs_diff(domain.min()) as f64;
        total(domain.values().skip(1).map(rise)) + domain.min() as f64
    }

    /// The value of every variable at a point. One with no column is free, and takes its least.
    pub(super) fn decode(&self, point: &[f64]) -> Vec<i64> {
        let value = |var: Var| {
            let domain = self.domains.of(var);
            match (self.binaries[var.index()], self.integers[var.index()]) {
                (Some(Binaries { first, skipped }), _) => {
                    let values = domain.values().skip(skipped);
                    values
                        .zip(&point[first.0..])
                        .find(|(_, share)| **share > 0.5)
                        .map_or(domain.min(), |(value, _)| value)
                }
                (None, Some(integer)) => point[integer.0].round() as i64,
                (None, None) => domain.min(),
            }
        };
        self.flat.vars().map(value).collect()
    }

    /// The same for an atom at a point of the relaxation, where a variable is a blend of its values.
    pub(super) fn share(&self, atom: Atom, point: &[Fraction]) -> Fraction {
        let (var, domain) = (atom.var(), self.domains.of(atom.var()));
        let at = |value| match atom {
            Atom::Var(_) => fraction::whole(value),
            Atom::Is(_, own) => fraction::whole((own == value).into()),
        };
        match (self.binaries[var.index()], self.integers[var.index()], atom) {
            (Some(Binaries { first, skipped }), ..) => {
                let shares = domain.values().skip(skipped).zip(&point[first.0..]);
                let rise = shares.map(|(value, share)| (at(value) - at(domain.min())) * share);
                at(domain.min()) + rise.sum::<Fraction>()
            }
            (None, Some(integer), Atom::Var(_)) => point[integer.0].clone(),
            _ => at(domain.min()),
        }
    }
}

/// The meaning of a formulation's own column at one point.
pub(super) fn at(family: &'static str, point: &Value) -> Meaning {
    Meaning::Helper(family, [Some(point.clone()), None])
}

/// The meaning of a formulation's own column on an arc.
pub(super) fn along(family: &'static str, from: &Value, to: &Value) -> Meaning {
    Meaning::Helper(family, [Some(from.clone()), Some(to.clone())])
}
