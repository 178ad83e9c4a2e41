//! The built-in words, each declared once.
//!
//! A *primitive* is a row of the [`table`], and names an operation that both evaluators know. A
//! *derived* word is a `let` in `prelude.gw`, and costs no Rust. The type check reads their
//! signatures, and the reference, the editor grammar, the fuzz dictionary and the random models all
//! come from [`words`].

#[cfg(test)]
mod generated;
#[cfg(test)]
mod geometry;
mod prelude;
mod signature;
mod table;
#[cfg(test)]
mod tests;

use std::sync::LazyLock;

pub(super) use prelude::definition;
pub(super) use signature::Sort;

use super::board::GridWord;
use super::program::Op;
use crate::instance::Value;

/// One form of a word. A word has several if it takes different numbers or types of arguments.
#[derive(Clone, Copy)]
pub(crate) struct Word {
    /// As in `windows(h: number, w: number): list of sets of cells`.
    pub(crate) signature: &'static str,
    pub(super) operation: Operation,
    pub(crate) help: &'static str,
    /// One on each line, as `expression → value`, on the grid that the reference shows.
    examples: &'static str,
}

#[derive(Clone, Copy)]
pub(super) enum Operation {
    Constant(fn() -> Value),
    Apply(Op),
    /// It describes the first grid, so the model must have one.
    OnBoard(GridWord),
    /// This `let` of the prelude, counted from 0.
    Derived(usize),
}

impl Word {
    /// Each expression, with its value.
    fn each_example(&self) -> impl Iterator<Item = (&str, &str)> {
        self.examples.lines().filter_map(|line| line.trim_start_matches("# ").split_once(" → "))
    }

    /// As Markdown.
    pub(crate) fn examples_in_prose(&self) -> String {
        let example = |(expression, value)| format!("`{expression}` is `{value}`");
        self.each_example().map(example).collect::<Vec<_>>().join(", and ")
    }
}

/// Every form of every word, the primitives first.
pub(crate) fn words() -> impl Iterator<Item = &'static Word> + Clone {
    static DERIVED: LazyLock<Vec<Word>> = LazyLock::new(prelude::words);
    table::PRIMITIVES.iter().chain(&*DERIVED)
}

/// What other languages call things, and what to write here.
const HABITS: [(&str, &str); 10] = [
    ("int integer positive digit", "a domain is finite, as in `0..100`"),
    ("alldifferent alldiff all_different unique", "write `distinct(…)`"),
    ("forall", "write `all(… for x in …)`, or end the rule with `for x in …`"),
    ("exists", "write `any(… for x in …)`"),
    (
        "count len length card",
        "write `size(…)` for a collection, or `sum(…)` to count what is true",
    ),
    ("tree forest", "write `acyclic(links)`, and for one tree `connected(points, links)` too"),
    ("component", "write `piece(c, …)`"),
    ("real float double continuous", "`real`, `real(0)` or `real(0, 1)` is the domain of a `find`"),
    ("cols", "write `columns`"),
    ("neighbours neighbors", "write `beside(c)`, or `around(c)` with the diagonals"),
];

pub(super) fn instead_of(name: &str) -> Option<&'static str> {
    let is_habit = |(names, _): &&(&str, _)| names.split(' ').any(|habit| habit == name);
    HABITS.iter().find(is_habit).map(|(_, help)| *help)
}
