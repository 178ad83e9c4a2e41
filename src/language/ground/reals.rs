//! Real unknowns, and the rows that hold them.
//!
//! The points where a real comparison fails form an open set, which no linear program can describe. So
//! such a comparison never gets a literal of its own. It can only be *required*, perhaps under guards.
//!
//! The greatest of some reals is a new variable that is at least each of them. That is enough where
//! the model only ever wants it smaller, as a makespan or an error to be minimised, and the model stays
//! an LP. Only elsewhere must it also be one of them, which takes binaries and bounds.

use itertools::Itertools;
use num::Signed;
use rustc_hash::FxHashMap;

use super::fractions::FRACTION;
use super::{Grounded, Grounder, Stop, Symbol};
use crate::error::Span;
use crate::flat::{Interval, Lit, Mixed, Operand, Relation, Row};
use crate::instance::fraction;
use crate::language::program::{Comparison, Node, Op, Term};
use crate::language::types::Type;

/// A `min`, `max` or `abs` of reals, which so far is only bounded by its members.
pub(super) struct Extreme {
    real: usize,
    is_min: bool,
    /// By how much each member passes it, which is at most zero, if that member is present.
    excesses: Vec<(Mixed, Lit)>,
    span: Span,
}

impl Grounder<'_> {
    pub(super) fn new_real(&mut self, domain: Interval) -> Grounded<(usize, Mixed)> {
        self.grow(3 * FRACTION)?;
        let domains = &mut self.flat.continuous.domains;
        domains.push(domain);
        Ok((domains.len() - 1, Mixed::of(Operand::Real(domains.len() - 1))))
    }

    pub(super) fn not_for_reals(&self) -> Stop {
        self.mistake_with(
            "a real unknown cannot stand here",
            "it can only be required to be `<=`, `>=` or `=` something, also after `implies` or \
             within `or`; a strict or negated comparison has no optimum",
        )
    }

    fn row(
        &mut self,
        when: Lit,
        sum: Mixed,
        relation: Relation,
        right_side: Option<i64>,
    ) -> Grounded<()> {
        self.grow(FRACTION * (1 + sum.terms.len()))?;
        let origin = self.flat.origins.len() - 1;
        let row = Row { when, sum, relation, origin, right_side };
        self.flat.continuous.rows.extend((when != Lit::FALSE).then_some(row));
        Ok(())
    }

    /// Requires the comparison as one row, if it has reals in it or is to be kept as it is written.
    pub(super) fn require_row(
        &mut self,
        how: Comparison,
        terms: &[Term],
        sides: &[Symbol],
    ) -> Grounded<bool> {
        if how == Comparison::Equal
            && sides.iter().all(Symbol::is_map)
            && terms.iter().any(|term| term.kind.has(|kind| *kind == Type::Real))
            && sides[0].keys() == sides[1].keys()
        {
            for at in 0..sides[0].keys().len() {
                let pair = [sides[0].value_at(at), sides[1].value_at(at)];
                if !self.require_row(how, terms, &pair)? {
                    self.require_comparison(how, &pair[0], &pair[1])?;
                }
            }
            return Ok(true);
        }
        let are_numbers = sides.iter().all(|side| side.is_number() || side.is_fractional());
        let is_kept = self.flat.is_as_written
            && are_numbers
            && how != Comparison::NotEqual
            && self.guards.iter().all(|&guard| guard == Lit::TRUE)
            && !sides.iter().all(Symbol::is_known);
        let has_reals = sides.iter().any(Symbol::has_reals);
        if !is_kept && !has_reals {
            return Ok(false);
        }
        let sides = self.force_all(sides)?;
        let mut sum = self.mixed(&sides[0])?.minus(&self.mixed(&sides[1])?);
        match how {
            Comparison::Equal | Comparison::AtMost => {}
            Comparison::Less if !has_reals => {
                let step = fraction::common_denominator(sum.numbers());
                sum.constant += fraction::whole(1) / step;
            }
            Comparison::Less | Comparison::NotEqual => {
                return Err(self.mistake_with(
                    "a real unknown cannot be compared by `<`, `>` or `!=`",
                    "use `<=` or `>=`, with a margin if one is needed",
                ));
            }
        }
        let relation = if how == Comparison::Equal { Relation::Zero } else { Relation::AtMostZero };
        // The type check has turned `a >= b` round.
        let right_side = if terms[0].span.start > terms[1].span.start { 1 } else { -1 };
        let when = self.and(self.guards.clone())?;
        self.row(when, sum, relation, (when == Lit::TRUE).then_some(right_side)).map(|()| true)
    }

    /// Whether the condition can be met by a comparison of reals, so that it can only be required.
    pub(super) fn rests_on_reals(&mut self, condition: &Term) -> Grounded<bool> {
        if !self.flat.has_reals() {
            return Ok(false);
        }
        self.spend(1)?;
        let parts = match &condition.node {
            Node::Apply(Op::Compare(_), sides) => {
                return Ok(sides.iter().any(|side| side.kind == Type::Real));
            }
            Node::And(parts) | Node::Or(parts) => &parts[..],
            Node::If(parts) => &parts[1..],
            Node::Apply(Op::All | Op::Any, members) => members,
            Node::For(body, _) => std::slice::from_ref(&**body),
            Node::Call(function, _) => &self.program.functions[*function..=*function],
            _ => &[],
        };
        parts.iter().map(|part| self.rests_on_reals(part)).fold_ok(false, |a, b| a || b)
    }

    /// A new real that lies wherever any of the numbers can, and by how much each of them passes it.
    fn among(&mut self, numbers: Vec<(Symbol, Lit)>) -> Grounded<(usize, Vec<(Mixed, Lit)>)> {
        let sums: Vec<_> = numbers.iter().map(|(number, _)| self.mixed(number)).try_collect()?;
        let hull = sums.iter().map(|sum| self.flat.range(sum)).reduce(Interval::hull);
        let (real, own) = self.new_real(hull.unwrap_or_default())?;
        let excesses = sums.into_iter().zip(numbers).map(|(sum, (_, lit))| (sum.minus(&own), lit));
        Ok((real, excesses.collect()))
    }

    /// The value of whichever case holds.
    pub(super) fn merge_reals(&mut self, mut cases: Vec<(Symbol, Lit)>) -> Grounded {
        if cases.len() == 1 {
            return Ok(cases.remove(0).0);
        }
        let (real, excesses) = self.among(cases)?;
        for (excess, when) in excesses {
            self.row(when, excess, Relation::Zero, None)?;
        }
        Ok(Mixed::of(Operand::Real(real)).into())
    }

    pub(super) fn real_extreme(&mut self, members: Vec<(Symbol, Lit)>, is_min: bool) -> Grounded {
        let any = self.or(members.iter().map(|(_, present)| *present))?;
        self.needs.extend((any != Lit::TRUE).then_some(any));
        let (real, mut excesses) = self.among(members)?;
        for (excess, present) in &mut excesses {
            if is_min {
                *excess = excess.negated();
            }
            self.row(*present, excess.clone(), Relation::AtMostZero, None)?;
        }
        self.extremes.push(Extreme { real, is_min, excesses, span: self.span });
        Ok(Mixed::of(Operand::Real(real)).into())
    }

    /// Makes each extreme one of its members, if anything but those would gain by its being further out.
    /// The outermost go first, since their new rows may press on those within.
    pub(super) fn tie_extremes(&mut self) -> Grounded<()> {
        if self.extremes.is_empty() {
            return Ok(());
        }
        // How many sums would gain by each real's rise, and by its fall.
        let mut pressures = FxHashMap::<(usize, bool), usize>::default();
        let press = |pressures: &mut FxHashMap<_, _>, sum: &Mixed, is_equation: bool| {
            for ((real, factor), rises) in sum.reals().cartesian_product([true, false]) {
                let gains = is_equation || factor.is_negative() == rises;
                *pressures.entry((real, rises)).or_default() += usize::from(gains);
            }
        };
        press(&mut pressures, &self.flat.continuous.cost, false);
        let mut counted = 0;
        while let Some(Extreme { real, is_min, excesses, span }) = self.extremes.pop() {
            let rows = &self.flat.continuous.rows;
            for row in &rows[std::mem::replace(&mut counted, rows.len())..] {
                press(&mut pressures, &row.sum, row.relation == Relation::Zero);
            }
            if pressures.get(&(real, !is_min)).is_none_or(|&count| count <= excesses.len()) {
                continue;
            }
            self.begin("extreme".into(), span);
            let mut reached = vec![!self.or(excesses.iter().map(|(_, present)| *present))?];
            for (excess, present) in excesses {
                let is_it = self.new_lit()?;
                self.row(is_it, excess.negated(), Relation::AtMostZero, None)?;
                reached.push(self.and([present, is_it])?);
            }
            self.clause(reached)?;
        }
        Ok(())
    }
}
