//! The one file that names the MILP solver.
//!
//! The problem is built with good_lp, but solved through `highs`, because good_lp folds several
//! endings into one status and drops the options. Each solve starts afresh, as HiGHS's own do.

#![allow(unsafe_code, reason = "the node count and the interrupt are only in the C interface")]

use std::ffi::{CStr, c_char, c_int, c_void};
use std::sync::LazyLock;

use good_lp::{Expression, ProblemVariables, SolverModel, variable};
use highs::{HighsModelStatus as Status, HighsSolutionStatus, Model, SolvedModel};
use highs_sys::{HighsCallbackDataIn, HighsCallbackDataOut};

use super::precision::WIDE;
use super::program::{Col, Program};
use crate::budget::{Budget, Limit, Meter};
use crate::record::Halt;

/// Below this many columns, the feasibility-jump heuristic takes longer than the whole solve.
const SMALL: usize = 5000;

/// With either of these rules of presolve, the aggregator and enumeration, HiGHS 1.16.0 calls some
/// feasible programs infeasible.
const UNSOUND_RULES: i32 = 1 << 12 | 1 << 16;

const FEW_NODES: i32 = 50;

/// What HiGHS takes for each row or column, and for each entry: with integer columns, and without.
const INTEGER_BYTES: [usize; 2] = [600, 200];
const LINEAR_BYTES: [usize; 2] = [300, 100];

/// What a solve found. With no `halt`, the point is optimal, or there is none.
#[derive(Default)]
pub(super) struct Outcome {
    pub(super) point: Option<Vec<f64>>,
    /// No point costs less.
    pub(super) bound: Option<f64>,
    pub(super) halt: Option<Halt>,
    pub(super) nodes: u64,
}

#[derive(Clone, Copy, PartialEq, Eq)]
pub(super) enum Method {
    Usual,
    WithoutPresolve,
    /// Without presolve, and only for a few nodes.
    SecondOpinion,
    /// Every column is continuous.
    Relaxed,
}

pub(crate) fn version() -> &'static str {
    static VERSION: LazyLock<String> = LazyLock::new(|| {
        // SAFETY: it returns a string constant.
        let number = unsafe { CStr::from_ptr(highs_sys::Highs_version()) };
        format!("HiGHS {}", number.to_string_lossy())
    });
    &VERSION
}

pub(super) fn solve(
    program: &Program,
    method: Method,
    budget: Budget<'_>,
) -> Result<Outcome, Halt> {
    program.meter.status()?;
    budget.check()?;
    // HiGHS calls a program with no columns "empty", even if it has the row 0 >= 1.
    if program.is_contradictory {
        return Ok(Outcome::default());
    } else if program.columns.is_empty() {
        return Ok(Outcome {
            point: Some(Vec::new()),
            bound: Some(program.cost.constant),
            ..Outcome::default()
        });
    }
    budget.afford(program.meter.bytes() + bytes(program))?;
    let attempt = |method| {
        let mut model = build(program, method, budget)?;
        configure(&mut model, program, method, &budget);
        let solved = model.try_solve().map_err(|status| gave_up(&format!("{status:?}")))?;
        Ok(read(&solved, program, budget))
    };
    match attempt(method) {
        // HiGHS fails when the answer to the presolved program does not fit the real one.
        Err(Halt::GaveUp(_)) if method == Method::Usual => attempt(Method::WithoutPresolve),
        outcome => outcome,
    }
}

/// About what HiGHS needs for the program, before it has a tree of any size.
fn bytes(program: &Program) -> usize {
    let has_integers = program.columns.iter().any(|column| column.is_integer);
    let [line, entry] = if has_integers { INTEGER_BYTES } else { LINEAR_BYTES };
    line * (program.rows.len() + program.columns.len()) + entry * program.entries
}

fn build(program: &Program, method: Method, budget: Budget<'_>) -> Result<Model, Halt> {
    let mut problem = ProblemVariables::new();
    let define = |column: &super::program::Column| {
        let bounded = variable().min(column.min).max(column.max);
        problem.add(if column.is_integer && method != Method::Relaxed {
            bounded.integer()
        } else {
            bounded
        })
    };
    let variables: Vec<_> = program.columns.iter().map(define).collect();
    let expression = |terms: &[(Col, f64)]| {
        let mut sum = Expression::with_capacity(terms.len());
        terms.iter().for_each(|&(col, factor)| sum.add_mul(factor, variables[col.0]));
        sum
    };
    let mut problem = problem.minimise(expression(&program.cost.terms)).using(good_lp::highs);
    let mut meter = Meter::new(budget);
    for row in &program.rows {
        meter.work(1 + row.terms.len())?;
        let sum = expression(&row.terms);
        problem.add_constraint(if row.is_equation {
            sum.eq(row.limit)
        } else {
            sum.leq(row.limit)
        });
    }
    problem.try_into_inner().map_err(|error| gave_up(&error.to_string()))
}

fn configure(model: &mut Model, program: &Program, method: Method, budget: &Budget<'_>) {
    // Each calling thread would get a pool of its own, so instances run side by side instead.
    model.set_option("threads", 1);
    // At the default gap, "optimal" means within 0.01%.
    model.set_option("mip_rel_gap", 0.0);
    model.set_option("mip_heuristic_run_feasibility_jump", program.columns.len() >= SMALL);
    model.set_option("presolve_rule_off", UNSOUND_RULES);
    if matches!(method, Method::WithoutPresolve | Method::SecondOpinion) {
        model.set_option("presolve", "off");
    }
    if method == Method::SecondOpinion {
        model.set_option("mip_max_nodes", FEW_NODES);
    }
    if program.widest() > WIDE {
        model.set_option("mip_feasibility_tolerance", 1e-9);
    }
    if let Some(left) = budget.time_left() {
        model.set_option("time_limit", left.as_secs_f64());
    }
    let (highs, budget) = (model.as_mut_ptr(), std::ptr::from_ref(budget).cast_mut().cast());
    // SAFETY: `highs` is a live model. `solve` holds the budget until the only run is over, and the
    // callback only reads it.
    unsafe {
        highs_sys::Highs_setCallback(highs, Some(stop_if_spent), budget);
        highs_sys::Highs_startCallback(highs, highs_sys::kHighsCallbackMipInterrupt);
        highs_sys::Highs_startCallback(highs, highs_sys::kHighsCallbackSimplexInterrupt);
    }
}

unsafe extern "C" fn stop_if_spent(
    _: c_int,
    _: *const c_char,
    _: *const HighsCallbackDataOut,
    reply: *mut HighsCallbackDataIn,
    budget: *mut c_void,
) {
    // SAFETY: HiGHS passes its own reply or null, and the pointer that `configure` gave it.
    let pointees = unsafe { (reply.as_mut(), budget.cast::<Budget<'_>>().as_ref()) };
    if let (Some(reply), Some(budget)) = pointees {
        reply.user_interrupt = budget.check().is_err().into();
    }
}

fn read(solved: &SolvedModel, program: &Program, budget: Budget<'_>) -> Outcome {
    let halt = match solved.status() {
        // Every column is bounded, so "unbounded or infeasible" is infeasible.
        Status::Optimal | Status::Infeasible | Status::UnboundedOrInfeasible => None,
        Status::ReachedTimeLimit | Status::ReachedInterrupt => {
            Some(budget.check().err().unwrap_or(Limit::Time).into())
        }
        Status::ReachedMemoryLimit => Some(Limit::Memory.into()),
        other => Some(gave_up(&format!("{other:?}"))),
    };
    // With no incumbent, the columns are all zero. An optimum is judged whatever HiGHS says of it.
    let is_optimal = solved.status() == Status::Optimal;
    let has_incumbent =
        halt.is_some() && solved.primal_solution_status() == HighsSolutionStatus::Feasible;
    let point = (is_optimal || has_incumbent).then(|| solved.get_solution().columns().to_vec());
    let mut nodes = -1;
    // SAFETY: the model is live, and the call only reads it.
    unsafe {
        highs_sys::Highs_getInt64InfoValue(
            solved.as_ptr(),
            c"mip_node_count".as_ptr(),
            &raw mut nodes,
        )
    };
    let bound = match halt {
        None => is_optimal.then(|| solved.objective_value()),
        Some(Halt::Limit(_)) if nodes >= 0 => solved.double_info_value(c"mip_dual_bound").ok(),
        Some(_) => None,
    };
    // HiGHS never sees the cost's constant.
    let bound = bound.filter(|bound| bound.is_finite()).map(|bound| bound + program.cost.constant);
    Outcome { point, bound, halt, nodes: nodes.try_into().unwrap_or(0) }
}

fn gave_up(why: &str) -> Halt {
    Halt::GaveUp(format!("HiGHS gave up: {why}"))
}
