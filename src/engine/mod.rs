//! Any model by either engine: ground it, run a back end, put every answer before the judge, and count.
//!
//! | File | Does |
//! |---|---|
//! | [`constraints`] | solves a constraint model |
//! | [`reals`] | solves one with real unknowns, or only its relaxation |
//! | [`plans`], [`horizon`] | solve a model of moves |
//! | [`back_end`] | gives MILP and the general search one interface |
//! | [`tally`] | says what a count of solutions proves |

mod back_end;
pub(crate) mod constraints;
mod horizon;
pub(crate) mod plans;
mod reals;
mod tally;

pub(crate) use back_end::{BackEnd, Search};
pub(crate) use tally::{Answers, Tally};

use crate::budget::Budget;
use crate::milp::{Formulation, Milp};
use crate::record::{Engine, Stats};

/// One way to an answer.
#[derive(Clone, Copy, Debug, Default)]
pub(crate) struct Route {
    pub(crate) engine: Engine,
    pub(crate) formulation: Option<Formulation>,
    pub(crate) without_presolve: bool,
    pub(crate) wants_lp_bound: bool,
    pub(crate) is_as_written: bool,
    pub(crate) is_relaxed: bool,
    pub(crate) wants_duals: bool,
}

impl Route {
    pub(crate) fn new(engine: Engine, formulation: Option<Formulation>) -> Self {
        Self { engine, formulation, ..Self::default() }
    }
}

/// A MILP run that counts its work in `stats`.
pub(crate) fn milp<'a>(
    formulation: Option<Formulation>,
    budget: Budget<'a>,
    stats: &'a mut Stats,
) -> Milp<'a> {
    Milp { formulation, budget, stats: stats.milp.get_or_insert_default(), nodes: &mut stats.nodes }
}
