//! What to branch on: the variable that recent conflicts blamed most, towards its last value.
//!
//! Blame keeps the search where the model is tight. Going back to the last value keeps the parts
//! of a puzzle that were already solved when a conflict elsewhere undid them. In an optimisation a flag
//! goes back to its value in the best solution, near which a better one tends to lie.

use std::cell::Cell;
use std::rc::Rc;

use super::fact::{Fact, Int};

/// Each conflict counts this many times as much as the one before.
const GROWTH: f64 = 1.05;
/// A wide variable gets only this share of its blame, since a flag, such as which of two tasks comes
/// first, settles more than halving a range does.
const WIDE_SHARE: f64 = 0.05;
const RESCALE_AT: f64 = 1e100;

#[derive(Debug)]
struct Variable {
    blame: f64,
    is_flag: bool,
    last_value: i32,
    /// Its place in the heap.
    place: Option<usize>,
}

#[derive(Debug)]
pub(super) struct Order {
    variables: Vec<Variable>,
    /// Every variable that is not fixed, and some that are, with the most blamed on top.
    heap: Vec<usize>,
    /// The best solution so far.
    best: Vec<i32>,
    increment: f64,
    conflicts: u64,
    /// A propagator may know better than blame does.
    pub(super) suggestion: Rc<Cell<Option<Fact>>>,
}

impl Default for Order {
    fn default() -> Self {
        Self {
            variables: Vec::new(),
            heap: Vec::new(),
            best: Vec::new(),
            increment: 1.0,
            conflicts: 0,
            suggestion: Rc::default(),
        }
    }
}

impl Order {
    /// Adds a variable with the positions up to `last`. They are numbered from 0.
    pub(super) fn push(&mut self, last: i32) {
        self.variables.push(Variable {
            is_flag: last == 1,
            blame: 0.0,
            last_value: 0,
            place: None,
        });
        self.release(self.len() - 1, 0);
    }

    pub(super) fn len(&self) -> u32 {
        self.variables.len() as u32
    }

    pub(super) fn conflicts(&self) -> u64 {
        self.conflicts
    }

    pub(super) fn aim_at(&mut self, solution: &[i32]) {
        solution.clone_into(&mut self.best);
    }

    /// Halves a domain. `None` means that every variable is fixed.
    pub(super) fn branch(&mut self, bounds: impl Fn(u32) -> (i32, i32)) -> Option<Fact> {
        loop {
            let variable = *self.heap.first()?;
            let (low, high) = bounds(variable as u32);
            if low < high {
                let middle = low.midpoint(high);
                let lower = Int { variable: variable as u32, last: high }.at_most(middle);
                let Variable { is_flag, last_value, .. } = self.variables[variable];
                let best = self.best.get(variable).copied().filter(|_| is_flag);
                return Some(if best.unwrap_or(last_value) <= middle { lower } else { !lower });
            }
            self.pop();
        }
    }

    /// Notes that a variable had this value, and is free again.
    pub(super) fn release(&mut self, variable: u32, value: i32) {
        let variable = variable as usize;
        self.variables[variable].last_value = value;
        if self.variables[variable].place.is_none() {
            self.heap.push(variable);
            self.rise(variable, self.heap.len() - 1);
        }
    }

    pub(super) fn blame(&mut self, variable: u32) {
        let variable = variable as usize;
        let share = if self.variables[variable].is_flag { 1.0 } else { WIDE_SHARE };
        self.variables[variable].blame += share * self.increment;
        if let Some(place) = self.variables[variable].place {
            self.rise(variable, place);
        }
    }

    /// Ends a conflict, which makes all blame so far count for less.
    pub(super) fn age(&mut self) {
        self.conflicts += 1;
        self.increment *= GROWTH;
        if self.increment > RESCALE_AT {
            self.increment /= RESCALE_AT;
            self.variables.iter_mut().for_each(|variable| variable.blame /= RESCALE_AT);
        }
    }

    fn precedes(&self, a: usize, b: usize) -> bool {
        (self.variables[a].blame, b) > (self.variables[b].blame, a)
    }

    fn put(&mut self, variable: usize, place: usize) {
        self.heap[place] = variable;
        self.variables[variable].place = Some(place);
    }

    fn rise(&mut self, variable: usize, mut place: usize) {
        while place > 0 && self.precedes(variable, self.heap[(place - 1) / 2]) {
            self.put(self.heap[(place - 1) / 2], place);
            place = (place - 1) / 2;
        }
        self.put(variable, place);
    }

    fn pop(&mut self) {
        let top = self.heap.swap_remove(0);
        self.variables[top].place = None;
        let Some(&moved) = self.heap.first() else { return };
        let mut place = 0;
        while let Some(&left) = self.heap.get(2 * place + 1) {
            let right = self.heap.get(2 * place + 2);
            let goes_right = right.is_some_and(|&right| self.precedes(right, left));
            let child = 2 * place + 1 + usize::from(goes_right);
            self.put(self.heap[child], place);
            place = child;
        }
        self.rise(moved, place);
    }
}
