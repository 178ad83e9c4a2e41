//! What grounding spends, and the limits on it.
//!
//! Memory is counted in *terms* of 32 bytes. What is *kept* stays to the end: the flat model, and the
//! value of each `let`. What is *carried* is a value that waits while another is evaluated.
//!
//! Time is counted in steps of *work*, only to know when to read the clock. Every loop must spend some.

use std::rc::Rc;
use std::sync::Arc;

use super::fractions::FRACTION;
use super::{Grounded, Grounder, Kept, Symbol};
use crate::instance::Value;

/// The most members that one set or list may have.
const MOST_MEMBERS: usize = 2_000_000;

/// The most terms that may be kept and carried at one time.
const MOST_TERMS: usize = 12_000_000;
const BYTES_A_TERM: usize = 32;

/// What a variable, a constraint or a sum takes beside its terms.
pub(super) const OVERHEAD: usize = 4;

/// What an operation may take for a moment, for each member of a collection.
const WORKING_TERMS: usize = 3;

const WORK_A_LOOK: usize = 4096;

#[derive(Clone, Copy, Default)]
pub(super) struct Account {
    pub(super) kept: usize,
    pub(super) carried: usize,
    /// What is left until the limits are next looked at.
    work: usize,
}

impl Account {
    pub(super) fn kept_bytes(&self) -> usize {
        self.kept * BYTES_A_TERM
    }
}

impl Grounder<'_> {
    /// Counts work done, and looks at the limits after each stretch of it.
    #[inline]
    pub(super) fn spend(&mut self, work: usize) -> Grounded<()> {
        self.account.work = self.account.work.saturating_sub(work);
        if self.account.work == 0 { self.look(0, 0) } else { Ok(()) }
    }

    /// Looks at the limits, as if `more` terms were carried and `working` ones in use for a moment.
    fn look(&mut self, more: usize, working: usize) -> Grounded<()> {
        self.account.work = WORK_A_LOOK;
        let terms =
            (self.account.kept + self.account.carried + self.needs.len()).saturating_add(more);
        if terms > MOST_TERMS {
            self.span = self.flat.origins.last().map_or(self.span, |origin| origin.span);
            let cause = format!("this takes the flat model past the limit of {MOST_TERMS} terms");
            let help = "use smaller domains, or a global such as `distinct`";
            return Err(self.mistake_with(&cause, help));
        }
        self.budget.check()?;
        Ok(self.budget.afford((terms + working + self.memo.terms) * BYTES_A_TERM)?)
    }

    /// Fails unless this many terms can be made.
    pub(super) fn reserve(&mut self, terms: usize) -> Grounded<()> {
        if terms < WORK_A_LOOK { self.spend(terms) } else { self.look(terms, 0) }
    }

    /// Keeps a variable, a constraint or a value of this many terms.
    pub(super) fn grow(&mut self, terms: usize) -> Grounded<()> {
        self.account.kept += terms + OVERHEAD;
        self.spend(terms + 1)
    }

    /// Keeps a value to the end.
    pub(super) fn hold(&mut self, kept: &Kept) -> Grounded<()> {
        self.grow(kept.as_ref().map_or(0, |(value, needs)| value.own_terms() + needs.len()))
    }

    /// Keeps the local names' values. Those that are members of a collection count the first time.
    pub(super) fn hold_locals(&mut self) {
        let terms = |local: &Symbol| 1 + local.known().map_or(0, |value| own_terms(value, 2));
        self.account.kept += OVERHEAD + self.locals.iter().map(terms).sum::<usize>();
    }

    /// Carries this many terms, until the [`carrying`](Self::carrying) around it ends.
    pub(super) fn carry(&mut self, terms: usize) -> Grounded<()> {
        self.account.carried += terms;
        self.spend(terms)
    }

    /// Carries an operand, and makes sure that there is time and room to go through it.
    #[inline]
    pub(super) fn carry_operand(&mut self, operand: &Symbol) -> Grounded<()> {
        let members = match operand {
            Symbol::Known(Value::Set(members) | Value::List(members)) => members.len(),
            Symbol::Known(Value::Map(map)) => map.keys.len(),
            Symbol::Known(_) | Symbol::Truth(_) | Symbol::Deferred(_) => return Ok(()),
            Symbol::Number(sum) => return self.carry(sum.terms.len()),
            Symbol::Fraction(sum) => return self.carry(FRACTION * sum.terms.len()),
            Symbol::Choice(members) | Symbol::Set(members) => members.len(),
            Symbol::List { members, .. } => members.len(),
            Symbol::Map(keys, _) => keys.len(),
        };
        self.account.carried += operand.own_terms();
        // Its members may be collections too, so even a short one can take milliseconds.
        if members < WORK_A_LOOK {
            self.spend(members.max(128))
        } else {
            self.look(0, WORKING_TERMS * members)
        }
    }

    /// Runs `run`, and then drops what it has carried.
    #[inline]
    pub(super) fn carrying<T>(&mut self, run: impl FnOnce(&mut Self) -> T) -> T {
        let carried = self.account.carried;
        let result = run(self);
        self.account.carried = carried;
        result
    }

    /// Accepts a set or list of this many members, counting those of collections within it.
    pub(super) fn allow(&mut self, members: usize) -> Grounded<()> {
        if members > MOST_MEMBERS {
            let cause = format!("this has more than {MOST_MEMBERS} members, which is the limit");
            return Err(self.mistake(cause));
        }
        Ok(self.budget.afford((self.account.kept + members) * BYTES_A_TERM)?)
    }
}

impl Symbol {
    /// The terms of memory that it shares with nothing else. Finding them takes no longer than making
    /// them did.
    pub(super) fn own_terms(&self) -> usize {
        match self {
            Self::Known(value) => own_terms(value, 1),
            Self::Number(sum) if Rc::strong_count(sum) == 1 => OVERHEAD + sum.terms.len(),
            Self::Fraction(sum) if Rc::strong_count(sum) == 1 => FRACTION * (1 + sum.terms.len()),
            Self::Choice(members) | Self::Set(members) if Rc::strong_count(members) == 1 => {
                members.len() / 4
                    + members.iter().map(|(it, _)| 1 + own_terms(it, 1)).sum::<usize>()
            }
            Self::List { members, .. } if Rc::strong_count(members) == 1 => {
                members.iter().map(|(member, _)| 2 + member.own_terms()).sum()
            }
            Self::Map(keys, values) if Rc::strong_count(values) == 1 => {
                within(keys, 1) + values.iter().map(|value| 1 + value.own_terms()).sum::<usize>()
            }
            _ => 0,
        }
    }
}

/// The terms of memory behind a value, unless more than `holders` share them.
#[inline]
fn own_terms(value: &Value, holders: usize) -> usize {
    match value {
        Value::Int(_) | Value::Pair(_) => 0,
        _ => terms_behind(value, holders),
    }
}

fn terms_behind(value: &Value, holders: usize) -> usize {
    match value {
        Value::Fraction(number) if Arc::strong_count(number) <= holders => FRACTION,
        Value::Link(ends) if Arc::strong_count(ends) <= holders => 3,
        Value::Set(members) | Value::List(members) | Value::Tuple(members) => {
            within(members, holders)
        }
        Value::Map(map) if Arc::strong_count(map) <= holders => {
            2 + within(&map.keys, 1) + within(&map.values, 1)
        }
        _ => 0,
    }
}

fn within(members: &Arc<[Value]>, holders: usize) -> usize {
    match Arc::strong_count(members) <= holders {
        true => 1 + members.iter().map(|member| 1 + own_terms(member, 1)).sum::<usize>(),
        false => 0,
    }
}
