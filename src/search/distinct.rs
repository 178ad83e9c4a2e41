//! `distinct`: each value is taken at most once.
//!
//! When there are only as many values as variables, each is also taken at least once. That is the
//! solver's "only one place left for a 7".

use std::cmp::Ordering;

use itertools::Itertools;

use super::count;
use super::fact::Fact;
use super::formula::Formula;
use super::machine;
use super::numbers::{Number, Numbers};
use super::solver::{Propagator, State};
use crate::flat::{Task, Var};

pub(super) fn post(formula: &mut Formula, numbers: &Numbers, vars: &[Var]) {
    if !Var::are_distinct(vars) {
        return formula.clause([]);
    }
    let Some(by_value) = numbers.claims(vars) else {
        machine::post(formula, numbers, vars.iter().map(|&start| Task { start, length: 1 }));
        return formula
            .aparts
            .push(Apart(vars.iter().map(|&var| numbers.of(var).clone()).collect()));
    };
    for (_, rivals) in &by_value {
        match by_value.len().cmp(&vars.len()) {
            Ordering::Less => return formula.clause([]),
            Ordering::Equal => count::exactly_one(formula, rivals),
            Ordering::Greater => count::at_most(formula, Fact::TRUE, rivals, 1),
        }
    }
}

/// For domains too wide to list: once a variable is fixed, its value leaves the others.
#[derive(Clone)]
pub(super) struct Apart(Vec<Number>);

impl Propagator for Apart {
    fn triggers(&self) -> Vec<Fact> {
        let fixings = |number: &Number| match number {
            Number::Listed(values) => values.iter().map(|&(_, fact)| fact).collect(),
            Number::Ranged { above, .. } => vec![above.is(0)],
        };
        self.0.iter().flat_map(fixings).collect()
    }

    fn propagate<S: State>(&mut self, state: &mut S) -> Result<(), S::Conflict> {
        for (at, number) in self.0.iter().enumerate() {
            let Some(value) = number.value(state) else { continue };
            let others = self.0[..at].iter().chain(&self.0[at + 1..]).map(|other| !other.is(value));
            let news = others.filter(|&fact| !state.holds(fact)).collect_vec();
            if let Some(&clash) = news.iter().find(|&&fact| state.fails(fact)) {
                return Err(state.conflict(&[number.is(value), !clash]));
            }
            state.infer(&news, &[number.is(value)])?;
        }
        Ok(())
    }
}
