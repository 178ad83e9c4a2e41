//! A known table that is read at an unknown, as in `cost[i, site[i]]`.
//!
//! The entry gets a variable of its own, which can be compared value by value. But a total of such
//! entries is better written as Σ cost·[site = s], the usual assignment model, whose relaxation needs
//! no further rows. So at the end each total is rewritten, and an entry that nothing else needs goes.

use std::ops::Range;

use itertools::Itertools;
use rustc_hash::FxHashMap;

use super::{Grounded, Grounder, Stop, Symbol};
use crate::flat::{Atom, Constraint, Domain, Linear, Lit, Var};

/// A sum with fewer terms than this is a comparison, and not a total.
const FEWEST_TERMS: usize = 4;

pub(super) struct Lookup {
    entry: Var,
    index: Var,
    /// Each value of the index, with the entry there.
    table: Vec<(i64, i64)>,
    /// The places of the clauses that tie the two.
    definition: Range<usize>,
}

impl Grounder<'_> {
    /// The variable whose values these cases are, if they are each of them once.
    pub(super) fn index_of(&self, cases: &[(Symbol, Lit)]) -> Option<Var> {
        let lits = || cases.iter().map(|(_, lit)| lit);
        let var = lits().map(|lit| lit.var).all_equal_value().ok()?;
        let is_whole = self.flat.domain(var).size() == cases.len() as u64
            && lits().all(|lit| lit.is_equal)
            && lits().map(|lit| lit.value).all_unique();
        is_whole.then_some(var)
    }

    pub(super) fn look_up_entry(&mut self, index: Var, table: Vec<(i64, i64)>) -> Grounded {
        let by_entry = table.iter().map(|&(at, entry)| (entry, at)).sorted().collect_vec();
        let values = by_entry.iter().map(|&(entry, _)| entry).dedup().collect();
        let entry = self.new_var(Domain::of(values).ok_or(Stop::Absent)?)?;
        let first = self.flat.constraints.len();
        for like in by_entry.chunk_by(|a, b| a.0 == b.0) {
            let has_it = self.flat.is(entry, like[0].0);
            let ways = like.iter().map(|&(_, at)| self.flat.is(index, at)).collect_vec();
            ways.iter().try_for_each(|&way| self.clause([!way, has_it]))?;
            self.clause(ways.into_iter().chain([!has_it]))?;
        }
        self.grow(table.len())?;
        let definition = first..self.flat.constraints.len();
        self.lookups.push(Lookup { entry, index, table, definition });
        Ok(self.value_of(entry).into())
    }

    /// The last step of grounding.
    pub(super) fn spell_out_totals(&mut self) -> Grounded<()> {
        let lookups = std::mem::take(&mut self.lookups);
        if lookups.is_empty() {
            return Ok(());
        }
        let tables = lookups.iter().map(|it| (Atom::Var(it.entry), it)).collect();
        let totals =
            self.flat.constraints.iter_mut().filter_map(|(constraint, _)| match constraint {
                Constraint::Linear { when: Lit::TRUE, sum, .. }
                    if sum.terms.len() >= FEWEST_TERMS =>
                {
                    Some(sum)
                }
                _ => None,
            });
        let mut terms = 0;
        for total in totals.chain(self.flat.objective.as_mut().map(|it| &mut it.cost)) {
            if let Some(longer) = spelt_out(total, &tables) {
                terms += longer.terms.len();
                *total = longer;
            }
            self.budget.check()?;
        }
        self.drop_unused(&lookups);
        self.grow(terms)
    }

    fn drop_unused(&mut self, lookups: &[Lookup]) {
        let flat = &mut self.flat;
        let mut uses = vec![0_usize; flat.domains.len()];
        let costs = flat.objective.iter().flat_map(|it| &it.cost.terms).map(|(atom, _)| atom.var());
        let rules = flat.constraints.iter().flat_map(|(constraint, _)| constraint.vars());
        costs.chain(rules).chain(flat.continuous.vars()).for_each(|var| uses[var.index()] += 1);
        let mut is_kept = vec![true; flat.constraints.len()];
        for Lookup { entry, definition, .. } in lookups {
            let own = flat.constraints[definition.clone()].iter().flat_map(|(it, _)| it.vars());
            if own.filter(|var| var == entry).count() == uses[entry.index()] {
                is_kept[definition.clone()].fill(false);
                flat.domains[entry.index()] = Domain::range(0, 0);
            }
        }
        let mut is_kept = is_kept.into_iter();
        flat.constraints.retain(|_| is_kept.next() == Some(true));
    }
}

/// The sum with each entry as its least value plus the way up, unless it has none or that overflows.
fn spelt_out(sum: &Linear, tables: &FxHashMap<Atom, &Lookup>) -> Option<Linear> {
    if !sum.terms.iter().any(|(atom, _)| tables.contains_key(atom)) {
        return None;
    }
    let mut longer = Linear::constant(sum.constant);
    for &(atom, factor) in &sum.terms {
        let Some(Lookup { index, table, .. }) = tables.get(&atom) else {
            longer.terms.push((atom, factor));
            continue;
        };
        let scaled: Vec<_> =
            table.iter().map(|it| it.1.checked_mul(factor)).collect::<Option<_>>()?;
        let least = *scaled.iter().min()?;
        longer.constant = longer.constant.checked_add(least)?;
        for (&(at, _), value) in table.iter().zip(scaled) {
            longer.terms.push((Atom::Is(*index, at), value.checked_sub(least)?));
        }
    }
    Linear::combine([(&longer, 1)])
}
