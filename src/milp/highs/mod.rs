//! The one place that names the MILP solver: one run of HiGHS, held to a budget.
//!
//! The problem is built with good_lp, but run and read through the C interface, because good_lp folds
//! several endings into one status and drops the options. Each run starts afresh, as HiGHS's own do.
//!
//! HiGHS has steps that heed neither its time limit nor an interrupt, so it runs in a [`worker`]
//! process, and reports each better point and bound as it goes. Starting a process takes longer than
//! most puzzles do, so a program in which no step can be long is first given a moment in place.

#![allow(unsafe_code, reason = "HiGHS is called through its C interface, in a forked process")]

mod worker;

use std::ffi::{CStr, c_char, c_int, c_void};
use std::sync::LazyLock;
use std::time::{Duration, Instant};

use good_lp::{Expression, ProblemVariables, SolverModel, variable};
use highs::Model;
use highs_sys::{self as sys, HighsCallbackDataIn, HighsCallbackDataOut};
use serde::{Deserialize, Serialize};

use super::precision::{tolerance, whole_bound};
use super::program::{Col, Column, Outcome, Program};
use super::rational::Place;
use crate::budget::{Budget, Limit};
use crate::record::Halt;

/// Below this many columns, the feasibility-jump heuristic takes longer than the whole solve.
const FEW_COLUMNS: usize = 5000;

/// With either of these rules of presolve, the aggregator and enumeration, HiGHS 1.16.0 often calls a
/// feasible program infeasible.
const UNSOUND_RULES: i32 = 1 << 12 | 1 << 16;

const PRIMAL_SIMPLEX: i32 = 4;

/// How long a small program may run in place.
const MOMENT: Duration = Duration::from_millis(200);

/// What HiGHS takes for each row or column, and for each entry: with integer columns, and without.
const INTEGER_BYTES: [usize; 2] = [600, 200];
const LINEAR_BYTES: [usize; 2] = [300, 100];

/// How one run is to go.
#[derive(Clone, Copy, Default)]
pub(super) struct Settings {
    pub(super) without_presolve: bool,
    /// Every column is continuous.
    pub(super) is_relaxed: bool,
    /// No point is expected, so none is looked for by heuristics, and symmetry is not relied on.
    pub(super) is_check: bool,
    /// Only points that cost less are of interest.
    pub(super) cutoff: Option<f64>,
    pub(super) seed: i32,
    /// A linear program is solved by the primal simplex, and not the dual one.
    pub(super) is_primal: bool,
    pub(super) wants_basis: bool,
    /// No cut can take a point away, so each is shown as the best so far.
    pub(super) shows_points: bool,
}

/// A series of runs on much the same program.
pub(super) struct Highs<'a> {
    budget: Budget<'a>,
    /// One run has outlasted its moment in place, so the others go straight to a worker.
    is_slow: bool,
}

/// What a run has to tell, while it goes on or at its end.
#[derive(Default, Serialize, Deserialize)]
struct Report {
    /// HiGHS's model status, once the run has ended.
    status: Option<sys::HighsInt>,
    point: Option<Vec<f64>>,
    duals: Vec<f64>,
    basis: Vec<sys::HighsInt>,
    bound: Option<f64>,
    nodes: u64,
}

impl Report {
    fn update(&mut self, later: Self) {
        let (point, bound) = (self.point.take(), self.bound);
        *self = Self { point: later.point.or(point), bound: later.bound.or(bound), ..later };
    }
}

pub(crate) fn version() -> &'static str {
    static VERSION: LazyLock<String> = LazyLock::new(|| {
        // SAFETY: it returns a string constant.
        let number = unsafe { CStr::from_ptr(sys::Highs_version()) };
        format!("HiGHS {}", number.to_string_lossy())
    });
    &VERSION
}

impl<'a> Highs<'a> {
    pub(super) fn new(budget: Budget<'a>) -> Self {
        Self { budget, is_slow: false }
    }

    /// What HiGHS says of the program. None of it has been checked.
    pub(super) fn solve(&mut self, program: &Program, settings: Settings) -> Outcome {
        let mut report = Report::default();
        let ending = self.hold(program, settings, &mut report);
        let Report { status, point, duals, basis, bound, nodes } = report;
        let halt = status.map_or(ending, |status| self.ending(status)).err();
        // HiGHS never sees the cost's constant.
        let bound = bound.filter(|_| !matches!(halt, Some(Halt::GaveUp(_))));
        let bound = bound.map(|bound| bound + program.cost.constant);
        let place = |status| match status {
            sys::kHighsBasisStatusBasic => Place::Basic,
            sys::kHighsBasisStatusUpper => Place::AtMax,
            _ => Place::AtMin,
        };
        let basis = basis.into_iter().map(place).collect();
        Outcome { point, duals, basis, bound, halt, is_exact: false, nodes }
    }

    /// Runs HiGHS until it reports its status, or else fails.
    fn hold(
        &mut self,
        program: &Program,
        settings: Settings,
        report: &mut Report,
    ) -> Result<(), Halt> {
        let budget = self.budget.beside(program.meter.bytes());
        program.meter.status()?;
        budget.check()?;
        // HiGHS calls a program with no columns "empty", even if it has the row 0 >= 1.
        if program.is_contradictory {
            return Ok(());
        } else if program.columns.is_empty() {
            (report.point, report.bound) = (Some(Vec::new()), Some(0.0));
            return Ok(());
        }
        budget.afford(bytes(program))?;
        let shown = |news: Report| {
            let point = news.point.as_ref().filter(|_| settings.shows_points);
            let bound = news.bound.map(|bound| whole_bound(bound + program.cost.constant));
            budget.show(point.map(|point| program.cost.value(point).round() as i64), bound);
            news
        };
        if !self.is_slow && is_small(program) {
            let moment = budget.until(Some(Instant::now() + MOMENT));
            run(program, settings, moment, &mut |later| report.update(shown(later)));
            self.is_slow = report.status.take_if(|status| is_cut_short(*status)).is_some();
            if !self.is_slow {
                return Ok(());
            }
            budget.check()?;
        }
        let work = |tell: &mut dyn FnMut(Report)| run(program, settings, budget, tell);
        worker::run(budget, work, &mut |later| report.update(shown(later)))
    }

    fn ending(&self, status: sys::HighsInt) -> Result<(), Halt> {
        match status {
            // No caller heeds this of a cost that can fall for ever, so it is not "unbounded".
            sys::MODEL_STATUS_OPTIMAL
            | sys::MODEL_STATUS_INFEASIBLE
            | sys::MODEL_STATUS_UNBOUNDED_OR_INFEASIBLE
            | sys::MODEL_STATUS_OBJECTIVE_BOUND => Ok(()),
            sys::MODEL_STATUS_REACHED_MEMORY_LIMIT => Err(Limit::Memory.into()),
            _ if is_cut_short(status) => {
                Err(self.budget.check().err().unwrap_or(Limit::Time).into())
            }
            _ => Err(Halt::GaveUp(format!("HiGHS gave up, with the model status {status}"))),
        }
    }
}

fn is_cut_short(status: sys::HighsInt) -> bool {
    matches!(status, sys::MODEL_STATUS_REACHED_TIME_LIMIT | sys::MODEL_STATUS_REACHED_INTERRUPT)
}

/// Whether every step of HiGHS is short. Some go through all pairs of a row's entries, and some move a
/// bound by one value at a time.
fn is_small(program: &Program) -> bool {
    let program_has_integers = program.has_integers();
    program.entries + program.columns.len() <= 20_000
        && program.rows.iter().map(|row| row.terms.len().pow(2)).sum::<usize>() <= 1_000_000
        && program
            .columns
            .iter()
            .all(|column| column.max - column.min <= 1000.0 || !program_has_integers)
}

/// About what HiGHS needs for the program, before it has a tree of any size.
fn bytes(program: &Program) -> usize {
    let [line, entry] = if program.has_integers() { INTEGER_BYTES } else { LINEAR_BYTES };
    line * (program.rows.len() + program.columns.len()) + entry * program.entries
}

/// One run in this thread. The last report has its status.
fn run(program: &Program, settings: Settings, budget: Budget<'_>, tell: &mut dyn FnMut(Report)) {
    let Some(mut model) = build(program, settings) else {
        return tell(Report { status: Some(sys::MODEL_STATUS_LOAD_ERROR), ..Report::default() });
    };
    configure(&mut model, program, settings, budget);
    let mut listener = Listener { budget, tell, bound: None, nodes: 0 };
    let highs = model.as_mut_ptr();
    // SAFETY: `highs` is a live model, and the listener outlives its only run.
    unsafe {
        sys::Highs_setCallback(highs, Some(listen), (&raw mut listener).cast());
        sys::Highs_startCallback(highs, sys::kHighsCallbackSimplexInterrupt);
        sys::Highs_startCallback(highs, sys::kHighsCallbackMipInterrupt);
        sys::Highs_startCallback(highs, sys::kHighsCallbackMipImprovingSolution);
        // Every failure shows in the model status too, and only there is it told from a lack of memory.
        sys::Highs_run(highs);
    }
    let basis = if settings.wants_basis { basis(&model) } else { Vec::new() };
    tell(Report { basis, ..read(&model, program.has_integers() && !settings.is_relaxed) });
}

fn build(program: &Program, settings: Settings) -> Option<Model> {
    let mut problem = ProblemVariables::new();
    let define = |column: &Column| {
        let bounded = variable().min(column.min).max(column.max);
        let is_integer = column.is_integer && !settings.is_relaxed;
        problem.add(if is_integer { bounded.integer() } else { bounded })
    };
    let variables: Vec<_> = program.columns.iter().map(define).collect();
    let expression = |terms: &[(Col, f64)]| {
        let mut sum = Expression::with_capacity(terms.len());
        terms.iter().for_each(|&(col, factor)| sum.add_mul(factor, variables[col.0]));
        sum
    };
    let mut problem = problem.minimise(expression(&program.cost.terms)).using(good_lp::highs);
    for row in &program.rows {
        let sum = expression(&row.terms);
        let relation = if row.is_equation { sum.eq(row.limit) } else { sum.leq(row.limit) };
        problem.add_constraint(relation);
    }
    problem.try_into_inner().ok()
}

fn configure(model: &mut Model, program: &Program, settings: Settings, budget: Budget<'_>) {
    // Each calling thread would get a pool of its own, so instances run side by side instead.
    model.set_option("threads", 1);
    model.set_option("random_seed", settings.seed);
    // At the default gap, "optimal" means within 0.01%.
    model.set_option("mip_rel_gap", 0.0);
    model.set_option("mip_feasibility_tolerance", tolerance(program));
    model.set_option("presolve_rule_off", UNSOUND_RULES);
    let jumps = program.columns.len() >= FEW_COLUMNS && !settings.is_check;
    model.set_option("mip_heuristic_run_feasibility_jump", jumps);
    if settings.without_presolve {
        model.set_option("presolve", "off");
        // Otherwise the root LP is still presolved, and by every rule.
        model.set_option("mip_root_presolve_only", true);
    }
    if settings.is_check {
        model.set_option("mip_heuristic_run_rins", false);
        model.set_option("mip_heuristic_run_rens", false);
        model.set_option("mip_heuristic_run_root_reduced_cost", false);
        model.set_option("mip_detect_symmetry", false);
    }
    if settings.is_primal {
        model.set_option("simplex_strategy", PRIMAL_SIMPLEX);
    }
    if let Some(cutoff) = settings.cutoff {
        model.set_option("objective_bound", cutoff - program.cost.constant);
    }
    if let Some(left) = budget.time_left() {
        model.set_option("time_limit", left.as_secs_f64());
    }
}

/// Passes on a run's progress, and remembers what it last told.
struct Listener<'a> {
    budget: Budget<'a>,
    tell: &'a mut dyn FnMut(Report),
    bound: Option<f64>,
    nodes: u64,
}

unsafe extern "C" fn listen(
    event: c_int,
    _: *const c_char,
    news: *const HighsCallbackDataOut,
    reply: *mut HighsCallbackDataIn,
    listener: *mut c_void,
) {
    // SAFETY: HiGHS passes its own two records, and the pointer that `run` gave it.
    let pointees = unsafe { (news.as_ref(), reply.as_mut(), listener.cast::<Listener>().as_mut()) };
    let (Some(news), Some(reply), Some(listener)) = pointees else { return };
    let nodes = news.mip_node_count.try_into().unwrap_or(0);
    if event == sys::kHighsCallbackMipImprovingSolution {
        // SAFETY: this event comes with a value for each column.
        let point = unsafe {
            std::slice::from_raw_parts(news.mip_solution, news.mip_solution_size as usize)
        };
        return (listener.tell)(Report { point: Some(point.to_vec()), nodes, ..Report::default() });
    }
    reply.user_interrupt = listener.budget.check().is_err().into();
    let bound = Some(news.mip_dual_bound).filter(|bound| bound.is_finite());
    let is_news = bound > listener.bound || nodes > listener.nodes + listener.nodes / 100;
    if event == sys::kHighsCallbackMipInterrupt && is_news {
        (listener.bound, listener.nodes) = (bound, nodes);
        (listener.tell)(Report { bound, nodes, ..Report::default() });
    }
}

fn read(model: &Model, is_mip: bool) -> Report {
    let (highs, unwanted) = (model.as_ptr(), std::ptr::null_mut());
    let (mut point, mut duals) = (vec![0.0; model.num_cols()], vec![0.0; model.num_rows()]);
    let (mut primal_status, mut nodes, mut dual_bound) = (0, -1, f64::NAN);
    // SAFETY: the model is live, the calls only read it, and each list has the length that is filled.
    let (status, cost) = unsafe {
        sys::Highs_getSolution(highs, point.as_mut_ptr(), unwanted, unwanted, duals.as_mut_ptr());
        sys::Highs_getIntInfoValue(
            highs,
            c"primal_solution_status".as_ptr(),
            &raw mut primal_status,
        );
        sys::Highs_getInt64InfoValue(highs, c"mip_node_count".as_ptr(), &raw mut nodes);
        sys::Highs_getDoubleInfoValue(highs, c"mip_dual_bound".as_ptr(), &raw mut dual_bound);
        (sys::Highs_getModelStatus(highs), sys::Highs_getObjectiveValue(highs))
    };
    let is_optimal = status == sys::MODEL_STATUS_OPTIMAL;
    let has_point = is_optimal || primal_status == sys::SOLUTION_STATUS_FEASIBLE;
    let has_bound = is_mip && nodes >= 0 && is_cut_short(status);
    let bound = is_optimal.then_some(cost).or(has_bound.then_some(dual_bound));
    Report {
        status: Some(status),
        point: has_point.then_some(point),
        duals: if is_optimal && !is_mip { duals } else { Vec::new() },
        basis: Vec::new(),
        bound: bound.filter(|bound| bound.is_finite()),
        nodes: nodes.try_into().unwrap_or(0),
    }
}

/// The status of each column and then each row. If HiGHS has no basis, none of them is basic.
fn basis(model: &Model) -> Vec<sys::HighsInt> {
    let mut statuses = vec![sys::kHighsBasisStatusLower; model.num_cols() + model.num_rows()];
    let (columns, rows) = statuses.split_at_mut(model.num_cols());
    // SAFETY: the model is live, and the call fills in at most one status for each column and row.
    unsafe { sys::Highs_getBasis(model.as_ptr(), columns.as_mut_ptr(), rows.as_mut_ptr()) };
    statuses
}
