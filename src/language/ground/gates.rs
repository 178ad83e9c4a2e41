//! Logic: literals that stand for `and` and `or`, and clauses.

use super::{Grounded, Grounder, Symbol};
use crate::flat::{Constraint, Domain, Lit};
use crate::instance::Value;

/// The literals of a disjunction, sorted and with no constants. `None` if it always holds.
fn simplified(mut lits: Vec<Lit>) -> Option<Vec<Lit>> {
    if lits.contains(&Lit::TRUE) {
        return None;
    }
    lits.retain(|&lit| lit != Lit::FALSE);
    lits.sort_unstable();
    lits.dedup();
    lits.windows(2).all(|pair| pair[0] != !pair[1]).then_some(lits)
}

impl Grounder<'_> {
    pub(super) fn new_lit(&mut self) -> Grounded<Lit> {
        let var = self.new_var(Domain::range(0, 1))?;
        Ok(self.flat.is(var, 1))
    }

    /// The literal for a truth value.
    pub(super) fn lit(&mut self, truth: &Symbol) -> Grounded<Lit> {
        match truth {
            Symbol::Truth(lit) => Ok(*lit),
            Symbol::Known(value) => Ok(Lit::constant(value.int() != 0)),
            number => self.equal(number, &Value::from(true).into()),
        }
    }

    #[inline]
    pub(super) fn or(&mut self, lits: impl IntoIterator<Item = Lit>) -> Grounded<Lit> {
        self.spend(1)?;
        // Nearly always there is one open literal at most, which needs no list and no gate.
        let (mut lits, mut only) = (lits.into_iter(), Lit::FALSE);
        while let Some(lit) = lits.next() {
            match (only, lit) {
                (_, Lit::TRUE) => return Ok(Lit::TRUE),
                (_, Lit::FALSE) => {}
                (Lit::FALSE, _) => only = lit,
                _ => return self.gate([only, lit].into_iter().chain(lits).collect()),
            }
        }
        Ok(only)
    }

    fn gate(&mut self, lits: Vec<Lit>) -> Grounded<Lit> {
        let Some(lits) = simplified(lits) else { return Ok(Lit::TRUE) };
        if let [only] = lits[..] {
            return Ok(only);
        }
        self.spend(lits.len())?;
        if let Some(&gate) = self.disjunctions.get(&lits) {
            return Ok(gate);
        }
        let gate = self.new_lit()?;
        lits.iter().try_for_each(|&lit| self.clause([!lit, gate]))?;
        self.clause(lits.iter().copied().chain([!gate]))?;
        self.disjunctions.insert(lits, gate);
        Ok(gate)
    }

    #[inline]
    pub(super) fn and(&mut self, lits: impl IntoIterator<Item = Lit>) -> Grounded<Lit> {
        self.or(lits.into_iter().map(|lit| !lit)).map(|any_fails| !any_fails)
    }

    pub(super) fn same(&mut self, a: Lit, b: Lit) -> Grounded<Lit> {
        let (both, neither) = (self.and([a, b])?, self.and([!a, !b])?);
        self.or([both, neither])
    }

    /// Writes a clause that holds whatever the guards are.
    pub(super) fn clause(&mut self, lits: impl IntoIterator<Item = Lit>) -> Grounded<()> {
        self.spend(1)?;
        let Some(lits) = simplified(Vec::from_iter(lits)) else { return Ok(()) };
        self.pieces.note_clause(&lits);
        self.add(Constraint::Clause(lits))
    }

    /// Writes a clause that holds if all of `when` do.
    pub(super) fn clause_when(
        &mut self,
        when: &[Lit],
        lits: impl IntoIterator<Item = Lit>,
    ) -> Grounded<()> {
        self.clause(when.iter().map(|&lit| !lit).chain(lits))
    }

    /// Writes a clause that holds under the guards in force.
    pub(super) fn require(&mut self, lits: impl IntoIterator<Item = Lit>) -> Grounded<()> {
        self.clause(Vec::from_iter(self.guards.iter().map(|&lit| !lit).chain(lits)))
    }
}
