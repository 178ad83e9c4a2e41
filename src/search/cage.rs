//! Different numbers with a known total, as in Kakuro and Killer Sudoku.
//!
//! Apart, `distinct` and a sum never see that three different digits make 7 only as 1, 2 and 4. So
//! where a sum's variables all lie in one `distinct`, the sum is replaced by a choice among the sets
//! of values that have its total.

use itertools::Itertools;

use super::count;
use super::fact::Fact;
use super::formula::Formula;
use super::numbers::Numbers;
use crate::flat::{Atom, Constraint, Flat, Linear, Var};

/// A set of values is a bit mask, and all the sets are tried.
const MOST_VALUES: usize = 12;

/// For each variable, the `distinct` constraints that it is in, in ascending order.
pub(super) struct Houses(Vec<Vec<usize>>);

impl Houses {
    pub(super) fn new(flat: &Flat) -> Self {
        let mut houses = vec![Vec::new(); flat.domains.len()];
        for (house, (constraint, _)) in flat.constraints.iter().enumerate() {
            if let Constraint::Distinct(vars) = constraint {
                vars.iter().for_each(|var| houses[var.index()].push(house));
            }
        }
        Self(houses)
    }

    fn keep_apart(&self, vars: &[Var]) -> bool {
        let has_all =
            |house| vars.iter().all(|var| self.0[var.index()].binary_search(house).is_ok());
        self.0[vars[0].index()].iter().any(has_all)
    }
}

pub(super) struct Cage {
    size: u32,
    total: i128,
    /// Each value, with the facts that one of the variables has it.
    values: Vec<(i64, Vec<Fact>)>,
}

impl Cage {
    /// The cage that `sum = 0` describes, if it is one.
    pub(super) fn of(sum: &Linear, houses: &Houses, numbers: &Numbers) -> Option<Self> {
        let sign =
            sum.terms.first().map(|term| term.1).filter(|factor| matches!(factor, -1 | 1))?;
        let var = |&(atom, factor): &(Atom, i64)| match atom {
            Atom::Var(var) if factor == sign => Some(var),
            _ => None,
        };
        let vars: Vec<_> = sum.terms.iter().map(var).collect::<Option<_>>()?;
        if vars.len() > MOST_VALUES || !houses.keep_apart(&vars) {
            return None;
        }
        let values = numbers.claims(&vars)?;
        let total = -i128::from(sum.constant) * i128::from(sign);
        (values.len() <= MOST_VALUES).then_some(Self { size: vars.len() as u32, total, values })
    }

    pub(super) fn post(&self, formula: &mut Formula) {
        let has = |set: u32, at: usize| set >> at & 1 == 1;
        let total = |set| {
            let members = self.values.iter().enumerate().filter(|&(at, _)| has(set, at));
            members.map(|(_, entry)| i128::from(entry.0)).sum::<i128>()
        };
        let sets = (0..1_u32 << self.values.len()).filter(|set| set.count_ones() == self.size);
        let sets = sets.filter(|&set| total(set) == self.total).collect_vec();
        let choices = sets.iter().copied().zip(count::choice(formula, sets.len())).collect_vec();
        for (at, (_, claims)) in self.values.iter().enumerate() {
            let (with, without): (Vec<_>, Vec<_>) =
                choices.iter().partition(|choice| has(choice.0, at));
            let [with, without] =
                [with, without].map(|sets: Vec<(u32, Fact)>| sets.into_iter().map(|set| set.1));
            let is_used = if with.len() == 0 {
                Fact::FALSE
            } else if without.len() == 0 {
                Fact::TRUE
            } else {
                formula.flag()
            };
            with.clone().for_each(|set| formula.clause([!set, is_used]));
            without.clone().for_each(|set| formula.clause([!set, !is_used]));
            formula.clause(with.chain([!is_used]));
            formula.clause(without.chain([is_used]));
            claims.iter().for_each(|&claim| formula.clause([!claim, is_used]));
            formula.clause(claims.iter().copied().chain([!is_used]));
        }
    }
}
