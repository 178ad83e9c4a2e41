//! Linear relations, both imposed and as literals.
//!
//! A relation becomes clauses where it can: on one small variable, between two, or where it only
//! says "at least one". Clauses need no big-M, and they propagate every removed value.

use super::{Grounded, Grounder, SMALL};
use crate::flat::{Atom, Constraint, Linear, Lit, Relation};

impl Grounder<'_> {
    /// Each value of a small atom, with the condition that the atom has it.
    pub(super) fn small_cases(&self, atom: Atom) -> Option<Vec<(i64, Lit)>> {
        match atom {
            Atom::Is(..) => Some([0, 1].map(|value| (value, self.atom_is(atom, value))).into()),
            Atom::Var(var) => {
                let domain = self.flat.domain(var);
                let cases =
                    || domain.values().map(|value| (value, self.flat.is(var, value))).collect();
                (domain.size() <= SMALL).then(cases)
            }
        }
    }

    fn atom_is(&self, atom: Atom, value: i64) -> Lit {
        match (atom, value) {
            (Atom::Var(var), _) => self.flat.is(var, value),
            (Atom::Is(var, own), 1) => self.flat.is(var, own),
            (Atom::Is(var, own), 0) => !self.flat.is(var, own),
            (Atom::Is(..), _) => Lit::FALSE,
        }
    }

    fn atom_size(&self, atom: Atom) -> u64 {
        match atom {
            Atom::Var(var) => self.flat.domain(var).size(),
            Atom::Is(..) => 2,
        }
    }

    /// The condition that `factor * atom + rest = 0`.
    fn solves(&self, (atom, factor): (Atom, i64), rest: i128) -> Lit {
        let factor = i128::from(factor);
        let value = i64::try_from(-rest / factor).ok().filter(|_| rest % factor == 0);
        value.map_or(Lit::FALSE, |value| self.atom_is(atom, value))
    }

    fn is_by_value(&self, sum: &Linear) -> bool {
        sum.terms.len() <= 2 && sum.terms.iter().all(|&(atom, _)| self.atom_size(atom) <= SMALL)
    }

    /// For each value of the term `own` of two: the condition that it has the value, and that the
    /// other term then makes the sum zero.
    fn partners(&self, sum: &Linear, own: usize) -> Vec<(Lit, Lit)> {
        let ((atom, factor), other) = (sum.terms[own], sum.terms[1 - own]);
        let rest = |value| i128::from(factor) * i128::from(value) + i128::from(sum.constant);
        let cases = self.small_cases(atom).into_iter().flatten();
        cases.map(|(value, lit)| (lit, self.solves(other, rest(value)))).collect()
    }

    /// `sum = 0` or `sum <= 0` as a constant or an existing literal, if it is one.
    fn at_a_glance(&self, sum: &Linear, relation: Relation) -> Option<Lit> {
        let (least, most) = self.flat.bounds(sum);
        match (relation, &sum.terms[..]) {
            _ if least > 0 => Some(Lit::FALSE),
            (Relation::AtMostZero, _) if most <= 0 => Some(Lit::TRUE),
            (Relation::Zero, _) if most < 0 || least == most => Some(Lit::constant(most == 0)),
            (Relation::Zero, &[term]) if self.is_by_value(sum) => {
                Some(self.solves(term, sum.constant.into()))
            }
            _ => None,
        }
    }

    /// `sum <= 0` as a disjunction, or with `true` as a conjunction, if it is one.
    fn as_logic(&self, sum: &Linear) -> Option<(Vec<Lit>, bool)> {
        if let [(atom, factor)] = sum.terms[..] {
            let holds =
                |value| i128::from(factor) * i128::from(value) + i128::from(sum.constant) <= 0;
            let (good, bad): (Vec<_>, Vec<_>) =
                self.small_cases(atom)?.into_iter().partition(|case| holds(case.0));
            return Some(match good.len() < bad.len() {
                true => (good.iter().map(|case| case.1).collect(), false),
                false => (bad.iter().map(|case| !case.1).collect(), true),
            });
        }
        // Each two-valued term is either at its least or a fixed step above it.
        let (mut lows, mut smallest_step) = (Vec::with_capacity(sum.terms.len()), i128::MAX);
        for &(atom, factor) in &sum.terms {
            let ends = (self.atom_size(atom) == 2).then(|| self.flat.ends(atom))?;
            lows.push(self.atom_is(atom, if factor < 0 { ends.1 } else { ends.0 }));
            let step = (i128::from(ends.1) - i128::from(ends.0)).saturating_mul(factor.into());
            smallest_step = smallest_step.min(step.saturating_abs());
        }
        let (least, most) = self.flat.bounds(sum);
        (most <= smallest_step || -least < smallest_step).then_some((lows, most > smallest_step))
    }

    /// An equation that one of its bounds makes an inequality.
    fn one_sided(&mut self, sum: &Linear) -> Grounded<Option<Linear>> {
        match self.flat.bounds(sum) {
            (0, _) => Ok(Some(sum.clone())),
            (_, 0) => self.combine([(sum, -1)]).map(Some),
            _ => Ok(None),
        }
    }

    /// `sum > 0`, as a sum that is at most zero.
    fn above_zero(&mut self, sum: &Linear) -> Grounded<Linear> {
        self.combine([(&Linear::constant(1), 1), (sum, -1)])
    }

    /// `sum < 0`, as a sum that is at most zero.
    pub(super) fn below_zero(&mut self, sum: &Linear) -> Grounded<Linear> {
        self.combine([(sum, 1), (&Linear::constant(1), 1)])
    }

    /// Makes the relation hold if all of `when` do.
    pub(super) fn impose(&mut self, when: &[Lit], sum: Linear, relation: Relation) -> Grounded<()> {
        self.spend(sum.terms.len())?;
        if let Some(lit) = self.at_a_glance(&sum, relation) {
            return self.clause_when(when, [lit]);
        }
        if relation == Relation::Zero && self.is_by_value(&sum) {
            let partners = [0, 1].map(|own| self.partners(&sum, own));
            return partners
                .concat()
                .into_iter()
                .try_for_each(|(own, other)| self.clause_when(when, [!own, other]));
        }
        let is_a_bound = when.iter().all(|&lit| lit == Lit::TRUE) && sum.terms.len() == 1;
        match relation {
            Relation::Zero => {
                if let Some(sum) = self.one_sided(&sum)? {
                    return self.impose(when, sum, Relation::AtMostZero);
                }
            }
            Relation::AtMostZero => match self.as_logic(&sum).filter(|_| !is_a_bound) {
                Some((lits, true)) => {
                    return lits.into_iter().try_for_each(|lit| self.clause_when(when, [lit]));
                }
                Some((lits, false)) => return self.clause_when(when, lits),
                None => {}
            },
        }
        match self.and(when.iter().copied())? {
            Lit::FALSE => Ok(()),
            when => self.add(Constraint::Linear { when, sum, relation }),
        }
    }

    /// Makes the sum other than zero if all of `when` hold.
    pub(super) fn impose_nonzero(&mut self, when: &[Lit], sum: &Linear) -> Grounded<()> {
        if let Some(is_zero) = self.at_a_glance(sum, Relation::Zero) {
            return self.clause_when(when, [!is_zero]);
        }
        if self.is_by_value(sum) {
            return self
                .partners(sum, 0)
                .into_iter()
                .try_for_each(|(own, other)| self.clause_when(when, [!own, !other]));
        }
        let (above, below) = (self.above_zero(sum)?, self.below_zero(sum)?);
        let is_above = self.relation(above, Relation::AtMostZero)?;
        self.impose(&[when, &[!is_above]].concat(), below, Relation::AtMostZero)
    }

    /// The literal that holds just when the relation does.
    pub(super) fn relation(&mut self, sum: Linear, relation: Relation) -> Grounded<Lit> {
        if let Some(lit) = self.at_a_glance(&sum, relation) {
            return Ok(lit);
        }
        let key = (sum, relation);
        if let Some(&lit) = self.relations.get(&key) {
            return Ok(lit);
        }
        let lit = match relation {
            Relation::Zero => self.is_zero(&key.0)?,
            Relation::AtMostZero => self.is_at_most_zero(&key.0)?,
        };
        self.grow(key.0.terms.len())?;
        self.relations.insert(key, lit);
        Ok(lit)
    }

    fn is_zero(&mut self, sum: &Linear) -> Grounded<Lit> {
        if self.is_by_value(sum) {
            let lit = self.new_lit()?;
            self.impose(&[lit], sum.clone(), Relation::Zero)?;
            self.impose_nonzero(&[!lit], sum)?;
            return Ok(lit);
        }
        let negated = self.combine([(sum, -1)])?;
        let sides = [
            self.relation(sum.clone(), Relation::AtMostZero)?,
            self.relation(negated, Relation::AtMostZero)?,
        ];
        self.and(sides)
    }

    fn is_at_most_zero(&mut self, sum: &Linear) -> Grounded<Lit> {
        match self.as_logic(sum) {
            Some((lits, true)) => self.and(lits),
            Some((lits, false)) => self.or(lits),
            None => {
                let (lit, above) = (self.new_lit()?, self.above_zero(sum)?);
                self.impose(&[lit], sum.clone(), Relation::AtMostZero)?;
                self.impose(&[!lit], above, Relation::AtMostZero)?;
                Ok(lit)
            }
        }
    }
}
