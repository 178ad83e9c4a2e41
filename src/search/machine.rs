//! Tasks that share a machine: what follows from their load as a whole.
//!
//! Taken two at a time, ten tasks of ten minutes never see that they cannot fit in an hour and a half.
//! This goes through the windows from one task's earliest start to another's latest end. The tasks
//! that must lie within a window have to fit there, and a further task that does not fit beside them
//! comes after them all: *edge finding* (Carlier and Pinson, 1989). The same is done with time running
//! backwards. With tasks of length 1, these are the Hall intervals of a `distinct`.

use std::cmp::Reverse;

use super::fact::{Fact, Int};
use super::formula::Formula;
use super::numbers::{Number, Numbers};
use super::solver::{Propagator, State};
use crate::flat::Task;

/// A pass takes time in the square of the tasks.
const MOST_TASKS: usize = 500;
/// Within this, no sum of times overflows.
const LATEST: u64 = 1 << 50;

/// It only adds to what keeps the tasks apart, so it may leave out those whose starts are listed.
pub(super) fn post(formula: &mut Formula, numbers: &Numbers, tasks: impl Iterator<Item = Task>) {
    let window = |Task { start, length }| match *numbers.of(start) {
        Number::Ranged { least, above } if least.unsigned_abs().max(length as u64) < LATEST => {
            Some(Window { above, least, length, opens: 0, closes: 0 })
        }
        _ => None,
    };
    let windows: Vec<_> = tasks.filter_map(window).collect();
    if (3..=MOST_TASKS).contains(&windows.len()) {
        formula.machines.push(Machine { windows, is_backward: false });
    }
}

/// A task that starts at `least + above`, and the time in which it can still take place.
#[derive(Clone, Copy)]
struct Window {
    above: Int,
    least: i64,
    length: i64,
    opens: i64,
    closes: i64,
}

#[derive(Clone)]
pub(super) struct Machine {
    /// The last to open comes first.
    windows: Vec<Window>,
    is_backward: bool,
}

/// The tasks that lie between two times, and their total length.
#[derive(Clone, Copy)]
struct Load {
    opens: i64,
    closes: i64,
    length: i64,
}

impl Machine {
    fn starts_from(&self, task: &Window, time: i64) -> Fact {
        let Window { above, least, length, .. } = *task;
        let position = |start: i64| (start - least).clamp(-1, i64::from(above.last) + 1) as i32;
        match self.is_backward {
            false if position(time) > 0 => above.at_least(position(time)),
            true if position(-time - length) < above.last => {
                above.at_most(position(-time - length))
            }
            _ => Fact::TRUE,
        }
    }

    /// The facts that the load's tasks start within it and end by `deadline`.
    fn explain(&self, load: Load, deadline: i64) -> Vec<Fact> {
        let within = |task: &&Window| task.opens >= load.opens && task.closes <= load.closes;
        let ends = |task: &Window| {
            let can_be_late = self.can_start(task, deadline - task.length + 1);
            can_be_late.then(|| !self.starts_from(task, deadline - task.length + 1))
        };
        let facts = |task| [Some(self.starts_from(task, load.opens)), ends(task)];
        let facts = self.windows.iter().filter(within).flat_map(facts).flatten();
        facts.filter(|&fact| fact != Fact::TRUE).collect()
    }

    /// Whether the task's whole domain has a start as late as this.
    fn can_start(&self, &Window { above, least, length, .. }: &Window, time: i64) -> bool {
        time <= if self.is_backward { -least - length } else { least + i64::from(above.last) }
    }

    /// Looks at each window that closes at this time, from the shortest up.
    fn sweep<S: State>(&self, closes: i64, state: &mut S) -> Result<(), S::Conflict> {
        let (mut load, mut longest_outside) = (Load { opens: closes, closes, length: 0 }, 0);
        for (at, task) in self.windows.iter().enumerate() {
            if task.closes > closes {
                longest_outside = task.length.max(longest_outside);
                self.push_past(load, task, state)?;
                continue;
            }
            (load.opens, load.length) = (task.opens, load.length + task.length);
            let spare = closes - load.opens - load.length;
            if spare < 0 {
                return Err(state.conflict(&self.explain(load, closes - spare - 1)));
            } else if spare < longest_outside {
                let mut outside = self.windows[..at].iter().filter(|task| task.closes > closes);
                outside.try_for_each(|task| self.push_past(load, task, state))?;
            }
        }
        Ok(())
    }

    /// A task that cannot end within the load's window starts after all of the load.
    fn push_past<S: State>(
        &self,
        load: Load,
        task: &Window,
        state: &mut S,
    ) -> Result<(), S::Conflict> {
        let (opens, done) = (task.opens.min(load.opens), load.opens + load.length);
        let end = opens + load.length + task.length;
        if load.length == 0 || end <= load.closes || task.opens >= done {
            return Ok(());
        }
        let is_after = self.starts_from(task, done);
        if state.holds(is_after) {
            return Ok(());
        }
        let mut reason = self.explain(load, end - 1);
        reason.push(self.starts_from(task, opens));
        state.infer(&[is_after], &reason)
    }
}

impl Propagator for Machine {
    const IS_SLOW: bool = true;

    fn triggers(&self) -> Vec<Fact> {
        self.windows
            .iter()
            .flat_map(|task| [task.above.at_least(1), task.above.at_most(0)])
            .collect()
    }

    fn propagate<S: State>(&mut self, state: &mut S) -> Result<(), S::Conflict> {
        for is_backward in [false, true] {
            for task in &mut self.windows {
                let (low, high) = state.bounds(task.above);
                let (first, last) = (task.least + i64::from(low), task.least + i64::from(high));
                let end = last + task.length;
                (task.opens, task.closes) = if is_backward { (-end, -first) } else { (first, end) };
            }
            self.windows.sort_by_key(|task| Reverse(task.opens));
            self.is_backward = is_backward;
            self.windows.iter().try_for_each(|task| self.sweep(task.closes, state))?;
        }
        Ok(())
    }
}
