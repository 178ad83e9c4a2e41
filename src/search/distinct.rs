//! `distinct`: each value is taken at most once.
//!
//! When there are only as many values as variables, each is also taken at least once. That is the
//! solver's "only one place left for a 7".

use itertools::Itertools;

use super::count;
use super::numbers::{Number, Numbers};
use super::solver::{Conflict, Fact, Knowledge, Propagator, Solver, State};
use crate::flat::Var;

pub(super) fn post(solver: &mut Solver<'_>, numbers: &Numbers, vars: &[Var]) {
    if !vars.iter().all_unique() {
        return solver.clause([]);
    }
    let mut claims = Vec::new();
    for &var in vars {
        match numbers.of(var) {
            Number::Listed(values) => claims.extend_from_slice(values),
            Number::Ranged { .. } => {
                return solver
                    .add(Apart(vars.iter().map(|&var| numbers.of(var).clone()).collect()));
            }
        }
    }
    claims.sort_by_key(|&(value, _)| value);
    let by_value = claims.chunk_by(|a, b| a.0 == b.0).collect_vec();
    if by_value.len() < vars.len() {
        return solver.clause([]);
    }
    for rivals in &by_value {
        let rivals = rivals.iter().map(|&(_, fact)| fact).collect_vec();
        if by_value.len() == vars.len() {
            count::exactly_one(solver, &rivals);
        } else {
            count::at_most(solver, Fact::constant(true), &rivals, 1);
        }
    }
}

/// For domains too wide to list: once a variable is fixed, its value leaves the others.
#[derive(Clone)]
struct Apart(Vec<Number>);

impl Propagator for Apart {
    fn triggers(&self) -> Vec<Fact> {
        let fixings = |number: &Number| match number {
            Number::Listed(values) => values.iter().map(|&(_, fact)| fact).collect(),
            Number::Ranged { above, .. } => vec![above.is(0)],
        };
        self.0.iter().flat_map(fixings).collect()
    }

    fn propagate(&mut self, state: &mut State<'_>) -> Result<(), Conflict> {
        for (at, number) in self.0.iter().enumerate() {
            let Some(value) = number.value(state.known()) else { continue };
            let others = self.0[..at].iter().chain(&self.0[at + 1..]).map(|other| !other.is(value));
            let news = others.filter(|&fact| !state.known().holds(fact)).collect_vec();
            if let Some(&clash) = news.iter().find(|&&fact| state.known().fails(fact)) {
                return state.fail(&[number.is(value), !clash]);
            }
            if !news.is_empty() {
                state.infer(news, &[number.is(value)])?;
            }
        }
        Ok(())
    }
}
