//! What to find out, by which engine, and within what limits.

use std::num::{NonZeroU64, NonZeroUsize};
use std::sync::Arc;
use std::time::{Duration, Instant};

use crate::budget::{Budget, Gauge, Interrupt, Limit, cap};
use crate::milp::Formulation;
use crate::record::{Engine, Halt};

/// How to solve. By default: one solution, by search, within 60 seconds and 2 GiB.
#[derive(Clone, Debug)]
#[must_use]
pub struct Options {
    /// `None` leaves it to the model.
    pub(crate) engine: Option<Engine>,
    pub(super) formulation: Option<Formulation>,
    pub(crate) narrows: bool,
    pub(crate) relaxes: bool,
    pub(crate) wants_duals: bool,
    pub(crate) unique: bool,
    pub(crate) explains: bool,
    pub(crate) is_thorough: bool,
    pub(super) count: Option<NonZeroU64>,
    pub(super) horizon: Option<NonZeroUsize>,
    pub(super) time_limit: Option<Duration>,
    pub(super) memory_limit: usize,
    pub(crate) interrupt: Option<Interrupt>,
    pub(super) gauge: Option<Arc<Gauge>>,
}

impl Default for Options {
    fn default() -> Self {
        Self {
            engine: None,
            formulation: None,
            narrows: true,
            relaxes: false,
            wants_duals: false,
            unique: false,
            explains: false,
            is_thorough: false,
            count: None,
            horizon: None,
            time_limit: Some(Duration::from_secs(60)),
            memory_limit: 2048 << 20,
            interrupt: None,
            gauge: None,
        }
    }
}

impl Options {
    /// The engine that [`Model::solve`](super::Model::solve) uses. If none is named it is search, or
    /// MILP where only that applies.
    pub fn engine(self, engine: Engine) -> Self {
        Self { engine: Some(engine), ..self }
    }

    /// The formulation that MILP uses, for each global that has it.
    pub fn formulation(self, formulation: Formulation) -> Self {
        Self { formulation: Some(formulation), ..self }
    }

    /// Whether MILP simplifies the rules and narrows the domains first. If not, each linear rule is one
    /// row as it is written, and the record has the LP bound of that formulation.
    pub fn narrow(self, narrows: bool) -> Self {
        Self { narrows, ..self }
    }

    /// Whether [`Model::solve`](super::Model::solve) solves only the linear relaxation, exactly and with
    /// no narrowing.
    ///
    /// ```
    /// use gridwright::{Model, Options, Status};
    ///
    /// let model = Model::parse("m", "find x: 0..9\nrule \"room\": 4 * x <= 7\nmaximize x")?;
    /// let record = model.solve(&model.instance("")?, &Options::default().relax(true).duals(true));
    /// assert_eq!((record.status(), record.objective_f64()), (Status::Relaxed, Some(1.75)));
    /// assert_eq!((record.duals()[0].rule(), record.duals()[0].dual()), ("room", 0.25));
    /// # Ok::<(), gridwright::Error>(())
    /// ```
    pub fn relax(self, relaxes: bool) -> Self {
        Self { relaxes, ..self }
    }

    /// Whether [`Model::solve`](super::Model::solve) gives each linear rule's slack and dual. A model
    /// that is no pure LP is [relaxed](Self::relax) for it.
    pub fn duals(self, wants_duals: bool) -> Self {
        Self { wants_duals, ..self }
    }

    /// Whether to look for a second solution. With an objective, only optimal ones count.
    pub fn unique(self, unique: bool) -> Self {
        Self { unique, ..self }
    }

    /// Whether an audit also lists the steps by which a person would solve the puzzle.
    pub fn explain(self, explains: bool) -> Self {
        Self { explains, ..self }
    }

    /// Whether an audit goes on up to the time limit where it would stop after a fixed amount of work,
    /// as in making a conflict minimal.
    pub fn thorough(self, is_thorough: bool) -> Self {
        Self { is_thorough, ..self }
    }

    /// Counts the solutions, up to `most`. `u64::MAX` counts them all, and 0 does not count.
    pub fn solutions(self, most: u64) -> Self {
        Self { count: NonZeroU64::new(most), ..self }
    }

    /// Has MILP unroll a model of moves to just this many moves. With 0 it grows its own horizon.
    pub fn horizon(self, moves: usize) -> Self {
        Self { horizon: NonZeroUsize::new(moves), ..self }
    }

    /// The wall time for each instance and engine, or `None` for no limit.
    pub fn time_limit(self, time_limit: Option<Duration>) -> Self {
        Self { time_limit, ..self }
    }

    /// The memory for each instance and engine, or `None` for no limit. `docs/limits.md` says what is
    /// counted.
    pub fn memory_limit_bytes(self, bytes: Option<usize>) -> Self {
        Self { memory_limit: bytes.unwrap_or(usize::MAX), ..self }
    }

    /// Lets `interrupt` stop the solve.
    pub fn interrupt(self, interrupt: &Interrupt) -> Self {
        Self { interrupt: Some(interrupt.clone()), ..self }
    }

    /// Has an optimisation say on `gauge` how it stands.
    pub(crate) fn gauge(self, gauge: Arc<Gauge>) -> Self {
        Self { gauge: Some(gauge), ..self }
    }

    /// The flags that ask for these options, apart from the engine and the formulation.
    pub(crate) fn as_flags(&self) -> String {
        let mebibytes = if self.memory_limit == usize::MAX { 0 } else { self.memory_limit >> 20 };
        let flags = [
            (!self.narrows).then(|| "--narrow off".to_owned()),
            self.relaxes.then(|| "--relax".to_owned()),
            self.wants_duals.then(|| "--duals".to_owned()),
            self.unique.then(|| "--unique".to_owned()),
            self.count.map(|most| match most {
                NonZeroU64::MAX => "--solutions all".to_owned(),
                most => format!("--solutions {most}"),
            }),
            self.horizon.map(|moves| format!("--horizon {moves}")),
            Some(format!("--time-limit {}", self.time_limit.unwrap_or_default().as_secs_f64())),
            Some(format!("--memory-limit {mebibytes}")),
        ];
        flags.into_iter().flatten().collect::<Vec<_>>().join(" ")
    }

    /// How work is said to have ended. Some of it gives up quietly at a limit, such as the search for a
    /// reason, so whatever was under way at an interrupt counts as cut short by it.
    pub(crate) fn unless_interrupted(&self, ending: Result<(), Halt>) -> Result<(), Halt> {
        match (ending, self.interrupt.as_ref().is_some_and(Interrupt::is_triggered)) {
            (Ok(()) | Err(Halt::Limit(_) | Halt::GaveUp(_)), true) => Err(Limit::Interrupt.into()),
            (ending, _) => ending,
        }
    }

    /// The default questions, within what is left of a budget.
    pub(crate) fn within(budget: Budget<'_>) -> Self {
        let (time_limit, memory_limit, interrupt) = budget.left();
        Self { time_limit, memory_limit, interrupt, ..Self::default() }
    }

    pub(crate) fn budget(&self, start: Instant) -> Budget<'_> {
        let bytes = self.memory_limit.min(cap::most_bytes());
        Budget::new(start, self.time_limit, bytes, self.interrupt.as_ref())
            .with_gauge(self.gauge.as_deref())
    }
}
