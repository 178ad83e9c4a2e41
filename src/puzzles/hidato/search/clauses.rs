//! Clause learning, for tight puzzles that are too large for plain branching.
//!
//! Depth-first search finds the same local contradiction again under every choice made elsewhere in
//! the grid. A SAT solver learns it once.
//!
//! There is a variable for each number in each cell that can hold it, and one for each link between
//! two cells. The clauses on places are the rules themselves, and those on links follow from them.
//! Each solution is forbidden once it is found, so an unsatisfiable formula means that none is left.

use std::ops::Range;

use super::graph::Graph;
use super::ledger::{Engine, Ledger, Stop};
use super::reach::{Reach, Span};
use super::sat::{Literal, Solver, Verdict};
use crate::budget::{Budget, Limit};

/// What one place, a number in a cell, costs with all its clauses.
const TICKS_PER_PLACE: usize = 300;
/// Hardly a formula takes less, so one that would not fit even at this rate is not begun.
const LEAST_BYTES_PER_PLACE: usize = 1500;
/// More places than this could overflow the solver's 32-bit variables.
const MOST_PLACES: usize = 1 << 26;

/// The engine. It saves up its turns until they would pay for writing the formula, because on a
/// loose grid the formula is huge and local search is done long before.
pub(super) struct Learner<'a> {
    graph: &'a Graph,
    places: usize,
    saved_ticks: u64,
    formula: Option<Formula<'a>>,
    /// How much of the solver's memory the ledger has been told of.
    reserved: usize,
    too_large: bool,
}

impl<'a> Learner<'a> {
    pub(super) fn new(graph: &'a Graph, budget: Budget<'_>) -> Result<Self, Limit> {
        let mut places = 0;
        each_span(graph, budget, |span| places = span.numbers.len().saturating_add(places))?;
        Ok(Self { graph, places, saved_ticks: 0, formula: None, reserved: 0, too_large: false })
    }

    /// Whether the formula has turned out not to fit in memory.
    pub(super) fn is_too_large(&self) -> bool {
        self.too_large
    }

    fn save_up(&mut self, ledger: &mut Ledger<'_>) -> Result<(), Limit> {
        self.saved_ticks = self.saved_ticks.saturating_add(ledger.ticks_left());
        if self.saved_ticks / TICKS_PER_PLACE as u64 >= self.places.min(MOST_PLACES) as u64 {
            match self.write(ledger) {
                Err(Limit::Memory) => self.too_large = true,
                written => self.formula = Some(written?),
            }
        }
        Ok(())
    }

    fn write(&self, ledger: &Ledger<'_>) -> Result<Formula<'a>, Limit> {
        if self.places > MOST_PLACES {
            return Err(Limit::Memory);
        }
        ledger.afford(self.places.saturating_mul(LEAST_BYTES_PER_PLACE))?;
        Formula::new(self.graph, ledger)
    }
}

impl Engine for Learner<'_> {
    fn take_turn(&mut self, ledger: &mut Ledger<'_>) -> Result<(), Stop> {
        if self.formula.is_none() && !self.too_large {
            self.save_up(ledger)?;
        }
        let Some(formula) = &mut self.formula else { return Ok(()) };
        let ticks_per_conflict = 2000 + self.places as u64;
        while ledger.has_time() {
            let allowed = (ledger.ticks_left() / ticks_per_conflict).clamp(100, 100_000);
            let (verdict, conflicts) = formula.solver.solve(allowed, ledger.budget)?;
            ledger.count_nodes(conflicts + 1);
            match verdict {
                Verdict::Satisfied => ledger.record(formula.take_solution())?,
                Verdict::Unsatisfiable => return Err(Stop::Finished),
                Verdict::Undecided => {}
            }
            let growth = formula.solver.bytes().saturating_sub(self.reserved);
            ledger.reserve(growth)?;
            self.reserved += growth;
            ledger.spend((conflicts * ticks_per_conflict) as usize + self.places)?;
        }
        Ok(())
    }
}

/// Visits the span of each clue and the spans of each gap.
fn each_span(graph: &Graph, budget: Budget<'_>, mut visit: impl FnMut(Span)) -> Result<(), Limit> {
    let mut reach = Reach::new(graph);
    for gap in graph.gaps() {
        budget.check()?;
        if let Some(cell) = gap.ends[0] {
            visit(Span { cell, numbers: gap.first - 1..gap.first });
        }
        reach.spans(gap).into_iter().for_each(&mut visit);
    }
    Ok(())
}

/// The variables of one cell: a row of them for each span, in ascending order.
#[derive(Clone, Default)]
struct Places(Vec<(Range<usize>, Literal)>);

impl Places {
    fn get(&self, number: usize) -> Option<Literal> {
        let (numbers, first) = self.0.get(self.0.partition_point(|(row, _)| row.end <= number))?;
        Some(first.plus(number.checked_sub(numbers.start)?))
    }

    /// The variables of the numbers just below and just above.
    fn around(&self, number: usize) -> impl Iterator<Item = Literal> {
        self.get(number - 1).into_iter().chain(self.get(number + 1))
    }

    fn iter(&self) -> impl Iterator<Item = (usize, Literal)> {
        self.0.iter().flat_map(|(numbers, first)| {
            numbers.clone().enumerate().map(|(offset, number)| (number, first.plus(offset)))
        })
    }
}

struct Formula<'a> {
    graph: &'a Graph,
    solver: Solver,
    places: Vec<Places>,
}

impl<'a> Formula<'a> {
    /// Fails as soon as it outgrows the memory that the ledger has left.
    fn new(graph: &'a Graph, ledger: &Ledger<'_>) -> Result<Self, Limit> {
        let (size, budget) = (graph.size(), ledger.budget);
        let mut solver = Solver::new();
        let mut places = vec![Places::default(); size];
        let mut by_number = vec![Vec::new(); size];
        each_span(graph, budget, |Span { cell, numbers }| {
            let first = solver.variables(numbers.len());
            for (offset, number) in numbers.clone().enumerate() {
                by_number[number - 1].push(first.plus(offset));
            }
            places[cell].0.push((numbers, first));
        })?;
        let mut formula = Self { graph, solver, places };
        for cells in by_number {
            budget.check()?;
            formula.exactly_one(&cells);
            ledger.afford(formula.solver.bytes())?;
        }
        let mut links = vec![Vec::new(); size];
        for cell in 0..size {
            budget.check()?;
            let numbers: Vec<_> = formula.places[cell].iter().map(|(_, place)| place).collect();
            formula.exactly_one(&numbers);
            formula.neighbours_follow(cell);
            for other in graph.beside(cell).filter(|&other| other > cell) {
                if let Some(link) = formula.link(cell, other) {
                    links[cell].push(link);
                    links[other].push(link);
                }
            }
            formula.two_links(cell, std::mem::take(&mut links[cell]));
            ledger.afford(formula.solver.bytes())?;
        }
        Ok(formula)
    }

    fn exactly_one(&mut self, literals: &[Literal]) {
        self.solver.at_least_one(literals.iter().copied());
        self.solver.at_most_one(literals);
    }

    /// A number in this cell has the number before it, and the number after it, beside it.
    fn neighbours_follow(&mut self, cell: usize) {
        for (number, place) in self.places[cell].iter() {
            for next in [number - 1, number + 1] {
                if (1..=self.graph.size()).contains(&next) {
                    let beside = self.graph.beside(cell).filter_map(|to| self.places[to].get(next));
                    self.solver.at_least_one(beside.chain([!place]));
                }
            }
        }
    }

    /// A variable that is true only if two cells hold consecutive numbers, unless they never can.
    fn link(&mut self, one: usize, other: usize) -> Option<Literal> {
        let (one, other) = (&self.places[one], &self.places[other]);
        one.iter().find_map(|(number, _)| other.around(number).next())?;
        let link = self.solver.variables(1);
        for (from, to) in [(one, other), (other, one)] {
            for (number, place) in from.iter() {
                self.solver.at_least_one(to.around(number).chain([!link, !place]));
            }
        }
        Some(link)
    }

    /// A cell has two links, where being first or last counts as one. On sparse grids the links save
    /// a third of the time.
    fn two_links(&mut self, cell: usize, mut links: Vec<Literal>) {
        links.extend(
            [1, self.graph.size()].into_iter().filter_map(|end| self.places[cell].get(end)),
        );
        for at in 0..links.len() {
            self.solver.at_least_one(links[..at].iter().chain(&links[at + 1..]).copied());
        }
    }

    /// Reads the solver's answer, and forbids it.
    fn take_solution(&mut self) -> Vec<u32> {
        let held = self.places.iter().map(|places| {
            let held = places.iter().find(|&(_, place)| self.solver.holds(place));
            held.map(|(number, place)| (number as u32, !place)).expect("each cell holds a number")
        });
        let (numbers, elsewhere): (Vec<_>, Vec<_>) = held.unzip();
        self.solver.at_least_one(elsewhere);
        numbers
    }
}
