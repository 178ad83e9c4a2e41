//! Narrowing domains before any column is made.
//!
//! Only what one constraint implies at a time is used. No value is ever guessed and followed up, and
//! none of it is shared with the search engines, so the cross-check stays a real one.

use itertools::Itertools;

use super::layers::Layers;
use crate::budget::{Limit, Meter};
use crate::flat::{Atom, Constraint, Domain, Flat, Linear, Lit, Relation, Sequence, Var};

/// Bounds can creep towards each other one step a round for a very long time.
const MOST_ROUNDS: usize = 64;

/// A gap is not worth making in a domain larger than this.
const MOST_LISTED: u64 = 4096;

#[derive(Clone)]
pub(super) struct Domains(Vec<Domain>);

struct Narrowing<'a> {
    domains: Domains,
    has_changed: bool,
    meter: &'a mut Meter,
}

enum Stop {
    Empty,
    Limit(Limit),
}

impl From<Limit> for Stop {
    fn from(limit: Limit) -> Self {
        Self::Limit(limit)
    }
}

type Narrowed = Result<(), Stop>;

/// The narrowed domains, or the origin of a constraint that cannot hold.
pub(super) type Outcome = Result<Domains, usize>;

pub(super) fn narrow(flat: &Flat, meter: &mut Meter) -> Result<Outcome, Limit> {
    // A sequence is far cheaper once its clues are in.
    let order = flat.constraints.iter().sorted_by_key(|(constraint, _)| is_sequence(constraint));
    to_fixpoint(flat.domains.clone(), &order.collect_vec(), meter)
}

/// The bounds of `narrowed`, without the gaps that a `sequence` made, so that its numbers can be plain
/// integer columns.
pub(super) fn to_bounds(
    flat: &Flat,
    narrowed: &Domains,
    meter: &mut Meter,
) -> Result<Outcome, Limit> {
    let mut bounded = flat.domains.clone();
    for (domain, narrowed) in bounded.iter_mut().zip(&narrowed.0) {
        let within = domain.within(narrowed.min(), narrowed.max());
        domain.set(within.expect("narrowing adds no value"), meter)?;
    }
    let others = flat.constraints.iter().filter(|(constraint, _)| !is_sequence(constraint));
    to_fixpoint(bounded, &others.collect_vec(), meter)
}

pub(super) fn is_sequence(constraint: &Constraint) -> bool {
    matches!(constraint, Constraint::Sequence(_))
}

fn to_fixpoint(
    domains: Vec<Domain>,
    order: &[&(Constraint, usize)],
    meter: &mut Meter,
) -> Result<Outcome, Limit> {
    let mut narrowing = Narrowing { domains: Domains(domains), has_changed: true, meter };
    for _ in 0..MOST_ROUNDS {
        if !std::mem::take(&mut narrowing.has_changed) {
            break;
        }
        for (constraint, origin) in order {
            match narrowing.apply(constraint) {
                Ok(()) => {}
                Err(Stop::Empty) => return Ok(Err(*origin)),
                Err(Stop::Limit(limit)) => return Err(limit),
            }
        }
    }
    Ok(Ok(narrowing.domains))
}

impl Domains {
    pub(super) fn as_declared(flat: &Flat) -> Self {
        Self(flat.domains.clone())
    }

    pub(super) fn of(&self, var: Var) -> &Domain {
        &self.0[var.index()]
    }

    pub(super) fn truth(&self, lit: Lit) -> Option<bool> {
        let domain = self.of(lit.var);
        let is_equal = domain.contains(lit.value);
        (!is_equal || domain.size() == 1).then_some(is_equal == lit.is_equal)
    }

    pub(super) fn bounds(&self, sum: &Linear) -> (i128, i128) {
        sum.bounds(|atom| self.atom_bounds(atom))
    }

    fn atom_bounds(&self, atom: Atom) -> (i64, i64) {
        match atom {
            Atom::Var(var) => (self.of(var).min(), self.of(var).max()),
            Atom::Is(var, value) => match self.truth(Lit { var, value, is_equal: true }) {
                Some(truth) => (truth.into(), truth.into()),
                None => (0, 1),
            },
        }
    }
}

impl Narrowing<'_> {
    fn apply(&mut self, constraint: &Constraint) -> Narrowed {
        self.meter.work(1 + constraint.size())?;
        match constraint {
            Constraint::Clause(lits) => self.clause(lits),
            Constraint::Linear { when, sum, relation } => self.linear(*when, sum, *relation),
            Constraint::Distinct(vars) => self.distinct(vars),
            Constraint::Sequence(sequence) => self.sequence(sequence),
            Constraint::Trail(_)
            | Constraint::Disjoint(_)
            | Constraint::Connected(_)
            | Constraint::Acyclic(_)
            | Constraint::Sizes(_) => Ok(()),
        }
    }

    fn replace(&mut self, var: Var, domain: Option<Domain>) -> Narrowed {
        let domain = domain.ok_or(Stop::Empty)?;
        self.has_changed |= domain.size() != self.domains.of(var).size();
        Ok(self.domains.0[var.index()].set(domain, self.meter)?)
    }

    fn assume(&mut self, lit: Lit) -> Narrowed {
        let Lit { var, value, is_equal } = lit;
        let domain = self.domains.of(var);
        let narrower = match self.domains.truth(lit) {
            Some(truth) => return if truth { Ok(()) } else { Err(Stop::Empty) },
            None if is_equal => domain.within(value, value),
            None if domain.size() > MOST_LISTED => return Ok(()),
            None => Domain::of(domain.values().filter(|&other| other != value).collect()),
        };
        self.replace(var, narrower)
    }

    fn clause(&mut self, lits: &[Lit]) -> Narrowed {
        match lits.iter().filter(|&&lit| self.domains.truth(lit) != Some(false)).at_most_one() {
            Ok(Some(&only)) => self.assume(only),
            Ok(None) => Err(Stop::Empty),
            Err(_) => Ok(()),
        }
    }

    fn linear(&mut self, when: Lit, sum: &Linear, relation: Relation) -> Narrowed {
        let (least, most) = self.domains.bounds(sum);
        let is_equation = relation == Relation::Zero;
        if least > 0 || is_equation && most < 0 {
            return self.assume(!when);
        }
        if self.domains.truth(when) != Some(true) {
            return Ok(());
        }
        // How far the sum may rise above its least value, and fall below its greatest.
        let (rise, fall) = (-least, if is_equation { most } else { i128::MAX });
        let before =
            sum.terms.iter().map(|&(atom, _)| self.domains.atom_bounds(atom)).collect_vec();
        for (&(atom, factor), (low, high)) in sum.terms.iter().zip(before) {
            let (up, down) = if factor > 0 { (rise, fall) } else { (fall, rise) };
            let steps =
                |room: i128| (room / i128::from(factor).abs()).min(high.abs_diff(low).into());
            let min = (i128::from(high) - steps(down)) as i64;
            let max = (i128::from(low) + steps(up)) as i64;
            match atom {
                _ if (min, max) == (low, high) => {}
                Atom::Var(var) => self.replace(var, self.domains.of(var).within(min, max))?,
                Atom::Is(..) if min > max => return Err(Stop::Empty),
                Atom::Is(var, value) => self.assume(Lit { var, value, is_equal: min == 1 })?,
            }
        }
        Ok(())
    }

    fn distinct(&mut self, vars: &[Var]) -> Narrowed {
        let taken =
            vars.iter().filter_map(|&var| self.domains.of(var).fixed()).sorted().collect_vec();
        if !taken.is_sorted_by(|a, b| a < b) {
            return Err(Stop::Empty);
        }
        for &var in vars.iter().filter(|_| !taken.is_empty()) {
            if self.domains.of(var).fixed().is_none() {
                self.meter.work(self.domains.of(var).size() as usize)?;
                let free = self
                    .domains
                    .of(var)
                    .values()
                    .filter(|value| taken.binary_search(value).is_err());
                self.replace(var, Domain::of(free.collect()))?;
            }
        }
        Ok(())
    }

    fn sequence(&mut self, sequence: &Sequence) -> Narrowed {
        let (numbers, size) = (&sequence.numbers, sequence.numbers.len());
        let domains = numbers.iter().map(|&var| self.domains.of(var)).collect_vec();
        let mut layers = Layers::within_reach(sequence, &domains, self.meter)?;
        layers.keep_routes(self.meter)?;
        let layers = layers.cells;
        let mut values = vec![Vec::new(); size];
        for (number, layer) in (1..).zip(&layers) {
            self.meter.work(layer.len())?;
            layer.iter().for_each(|&cell| values[cell].push(number));
        }
        for (&var, values) in numbers.iter().zip(values) {
            self.replace(var, Domain::of(values))?;
        }
        for (value, layer) in (1..).zip(&layers) {
            if let [only] = layer[..] {
                self.assume(Lit { var: numbers[only], value, is_equal: true })?;
            }
        }
        Ok(())
    }
}
