//! An integer program that is written row by row, for a puzzle that the language cannot state.
//!
//! Its coefficients are real, so its optimum holds only within the solver's tolerance. The caller
//! leaves room for that, and checks each point exactly.

use super::Milp;
use super::cuts::Cuts;
use super::program::{Col, Meaning, Outcome, Program, Sum};
use crate::record::Halt;

/// Columns by number, each with its coefficient.
pub(crate) type Terms = Vec<(usize, f64)>;

#[derive(Default)]
pub(crate) struct Direct(Program);

fn sum(terms: Terms) -> Sum {
    let terms = terms.into_iter().map(|(column, factor)| (Col(column), factor));
    Sum { terms: terms.collect(), constant: 0.0 }
}

impl Direct {
    /// A new column from 0 to `most`, at this cost for each unit.
    pub(crate) fn integer(&mut self, name: &'static str, most: f64, cost: f64) -> usize {
        let column = self.0.column(Meaning::Helper(name, [None, None]), 0.0, most, true);
        self.0.cost.terms.push((column, cost));
        column.0
    }

    pub(crate) fn at_least(&mut self, family: &'static str, terms: Terms, least: f64) {
        self.0.at_most(family, least, sum(terms));
    }
}

impl Milp<'_> {
    /// The value of each column at a cheapest point, with its cost; or `None` if there is no point.
    pub(crate) fn cheapest(
        &mut self,
        Direct(program): &mut Direct,
    ) -> Result<Option<(Vec<u32>, f64)>, Halt> {
        (self.stats.rows, self.stats.columns) = (program.rows.len(), program.columns.len());
        let Outcome { point, halt, .. } =
            self.prover(self.budget).cheapest(program, &Cuts::default(), f64::NEG_INFINITY);
        halt.map_or(Ok(()), Err)?;
        Ok(point.map(|point| {
            (point.iter().map(|value| *value as u32).collect(), program.cost.value(&point))
        }))
    }
}
