//! Taking an unknown apart into its possible values, and putting the results together again.
//!
//! This is how any operation on known values is made to work on unknown ones.

use std::collections::BTreeMap;

use itertools::Itertools;

use super::account::OVERHEAD;
use super::{Grounded, Grounder, Stop, Symbol};
use crate::flat::{Domain, Linear, Lit};
use crate::instance::Value;

/// The most values that an unknown number is taken apart into.
pub(super) const MOST_CASES: u64 = 10_000;

type Operation<'o, 'a> = dyn FnMut(&mut Grounder<'a>, &[Value]) -> Grounded + 'o;

impl<'a> Grounder<'a> {
    /// Each possible value with its condition. Exactly one of the conditions holds.
    pub(super) fn cases(&mut self, symbol: &Symbol) -> Grounded<Vec<(Value, Lit)>> {
        match symbol {
            Symbol::Known(value) => return Ok(vec![(value.clone(), Lit::TRUE)]),
            Symbol::Choice(cases) => return self.spend(cases.len()).map(|()| cases.to_vec()),
            Symbol::Fraction(_) => return self.fraction_cases(symbol),
            Symbol::Truth(_) | Symbol::Number(_) => {}
            Symbol::Set(_) | Symbol::List { .. } | Symbol::Map(..) | Symbol::Deferred(_) => {
                let help =
                    "a grid word needs known collections, and only a list can hold unknown ones";
                return Err(self.mistake_with("an unknown collection cannot stand here", help));
            }
        }
        let sum = self.linear(symbol)?;
        let cases = match self.listed(&sum) {
            Some(cases) => cases,
            None if self.domain_of([&sum])?.size() > MOST_CASES => {
                let cause =
                    format!("an unknown here has more than {MOST_CASES} values to go through");
                return Err(self.mistake_with(&cause, "give it a smaller domain"));
            }
            None => {
                let var = self.variable(sum)?;
                self.flat
                    .domain(var)
                    .values()
                    .map(|value| (value, self.flat.is(var, value)))
                    .collect()
            }
        };
        self.spend(cases.len())?;
        Ok(cases.into_iter().map(|(value, lit)| (Value::Int(value), lit)).collect())
    }

    /// Applies `operation` to every combination of the operands' values.
    pub(super) fn by_cases(
        &mut self,
        operands: &[Symbol],
        operation: &mut Operation<'_, 'a>,
    ) -> Grounded {
        match operands {
            [Symbol::Known(only)] => return operation(self, std::slice::from_ref(only)),
            [Symbol::Known(a), Symbol::Known(b)] => {
                return operation(self, &[a.clone(), b.clone()]);
            }
            _ if operands.iter().all(Symbol::is_known) => {
                let known = operands.iter().filter_map(Symbol::known).cloned().collect_vec();
                return operation(self, &known);
            }
            _ => {}
        }
        let cases: Vec<_> = operands.iter().map(|operand| self.cases(operand)).try_collect()?;
        self.allow(cases.iter().map(Vec::len).fold(1, usize::saturating_mul))?;
        let mut results = Vec::new();
        let mut lacking = Vec::new();
        for combination in cases.iter().multi_cartesian_product() {
            let (values, lits): (Vec<_>, Vec<_>) = combination.into_iter().cloned().unzip();
            let lit = self.and(lits)?;
            match self.guarded(lit, |grounder| operation(grounder, &values))? {
                Some(result) => {
                    self.carry(2 + result.own_terms())?;
                    results.push((result, lit));
                }
                None => lacking.push(lit),
            }
        }
        let lacking = self.or(lacking)?;
        self.merge_or_any(results, lacking)?.ok_or(Stop::Absent)
    }

    /// The value of the one case that holds, if one does, and the condition that one does.
    pub(super) fn merge_some(
        &mut self,
        mut cases: Vec<(Symbol, Lit)>,
    ) -> Grounded<Option<(Symbol, Lit)>> {
        cases.retain(|(_, lit)| *lit != Lit::FALSE);
        let any = match self.index_of(&cases) {
            Some(_) => Lit::TRUE,
            None => self.or(cases.iter().map(|(_, lit)| *lit))?,
        };
        Ok(self.merge_or_any(cases, !any)?.map(|value| (value, any)))
    }

    /// Where `none` holds the value is never used, so the first case stands in for it.
    fn merge_or_any(
        &mut self,
        mut cases: Vec<(Symbol, Lit)>,
        none: Lit,
    ) -> Grounded<Option<Symbol>> {
        let Some((_, first)) = cases.first_mut() else { return Ok(None) };
        *first = self.or([*first, none])?;
        self.merge(cases).map(Some)
    }

    /// The value of whichever case holds. Exactly one must.
    pub(super) fn merge(&mut self, mut cases: Vec<(Symbol, Lit)>) -> Grounded {
        if cases.iter().any(|(_, lit)| *lit != Lit::FALSE) {
            cases.retain(|(_, lit)| *lit != Lit::FALSE);
        }
        self.spend(cases.len())?;
        let first = &cases[0].0;
        if cases.iter().all(|(value, _)| value.is_number()) {
            self.merge_numbers(cases)
        } else if cases.iter().any(|(value, _)| value.is_fractional()) {
            self.merge_fractions(cases)
        } else if first.is_map() {
            self.merge_maps(&cases)
        } else if first.is_list() || first.is_set() {
            let (mut members, mut weight) = (Vec::new(), 0);
            for (collection, lit) in &cases {
                weight += collection.weight();
                self.allow(weight)?;
                for (member, present) in collection.members() {
                    members.push((member, self.and([*lit, present])?));
                }
            }
            let list = Symbol::list(members, false);
            if first.is_set() { self.set_of(&list) } else { Ok(list) }
        } else {
            self.gather(cases).map(|cases| Symbol::Choice(cases.into()))
        }
    }

    /// Each value that a present member may have, ascending, with the conditions that give it.
    pub(super) fn by_value(
        &mut self,
        members: impl IntoIterator<Item = (Symbol, Lit)>,
    ) -> Grounded<BTreeMap<Value, Vec<Lit>>> {
        let mut ways: BTreeMap<Value, Vec<Lit>> = BTreeMap::new();
        let mut count = 0;
        for (member, present) in members {
            if let Symbol::Known(value) = member {
                ways.entry(value).or_default().push(present);
                count += 1;
            } else {
                for (value, lit) in self.cases(&member)? {
                    ways.entry(value).or_default().push(self.and([present, lit])?);
                    count += 1;
                }
            }
            self.allow(ways.len())?;
            self.reserve(count / 2 + OVERHEAD * ways.len())?;
        }
        Ok(ways)
    }

    /// Each value that a present member may have, ascending, with the condition that one has it.
    pub(super) fn gather(
        &mut self,
        members: impl IntoIterator<Item = (Symbol, Lit)>,
    ) -> Grounded<Vec<(Value, Lit)>> {
        let ways = self.by_value(members)?;
        ways.into_iter().map(|(value, ways)| Ok((value, self.or(ways)?))).collect()
    }

    fn merge_numbers(&mut self, cases: Vec<(Symbol, Lit)>) -> Grounded {
        if let Ok(Some(only)) = cases.iter().map(|(value, _)| value.known()).all_equal_value() {
            return Ok(Linear::constant(only.int()).into());
        }
        let is_truth =
            |value: &Symbol| matches!(value, Symbol::Truth(_) | Symbol::Known(Value::Int(0 | 1)));
        if cases.iter().all(|(value, _)| is_truth(value)) {
            let mut ways = Vec::new();
            for (value, lit) in cases {
                let holds = self.lit(&value)?;
                ways.push(self.and([lit, holds])?);
            }
            return self.or(ways).map(Symbol::Truth);
        }
        if cases.iter().all(|(value, _)| value.is_known()) {
            let entries = cases.iter().filter_map(|(it, lit)| Some((lit.value, it.known()?.int())));
            let is_varied = entries.clone().map(|(_, entry)| entry).unique().nth(2).is_some();
            if let Some(index) = self.index_of(&cases).filter(|_| is_varied) {
                return self.look_up_entry(index, entries.collect());
            }
            let cases = self.gather(cases)?;
            return self.merge_constants(&cases);
        }
        self.reserve(cases.iter().map(|(value, _)| 2 + value.weight()).sum())?;
        let sums: Vec<_> = cases.iter().map(|(value, _)| self.linear(value)).try_collect()?;
        if sums.iter().all_equal() {
            return Ok(sums[0].clone().into());
        }
        let result = self.domain_of(&sums).and_then(|domain| self.new_var(domain))?;
        sums.iter().zip(cases).try_for_each(|(sum, (_, lit))| self.tie(&[lit], result, sum))?;
        Ok(self.value_of(result).into())
    }

    fn merge_constants(&mut self, cases: &[(Value, Lit)]) -> Grounded {
        let values = cases.iter().map(|(value, _)| value.int()).collect_vec();
        if let [(_, _), (_, is_second)] = cases {
            let (first, second) = (self.indicator(!*is_second), self.indicator(*is_second));
            return self.combine([(&first, values[0]), (&second, values[1])]).map(Symbol::from);
        }
        let result = self.new_var(Domain::of(values).ok_or(Stop::Absent)?)?;
        for (value, lit) in cases {
            let has_it = self.flat.is(result, value.int());
            self.clause([!*lit, has_it])?;
            self.clause([*lit, !has_it])?;
        }
        Ok(self.value_of(result).into())
    }

    fn merge_maps(&mut self, cases: &[(Symbol, Lit)]) -> Grounded {
        let Ok(keys) = cases.iter().map(|(map, _)| map.keys()).all_equal_value() else {
            let help = "index each map first, and choose between the values";
            return Err(self
                .mistake_with("an unknown cannot choose between maps with different keys", help));
        };
        let value =
            |at| self.merge(cases.iter().map(|(map, lit)| (map.value_at(at), *lit)).collect());
        Ok(Symbol::Map(keys.clone(), (0..keys.len()).map(value).try_collect()?))
    }
}
