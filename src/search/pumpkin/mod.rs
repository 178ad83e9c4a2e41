//! The adapter to Pumpkin, a solver that learns clauses from propagators too.
//!
//! It takes what clauses cannot say briefly: wide variables and large weights. Pumpkin
//! keeps the clauses, the trail and the analysis of conflicts. It does no arithmetic for us, as its
//! sums have only 32 bits.

mod propagators;

use std::cell::RefCell;
use std::rc::Rc;

use pumpkin_conflict_resolvers::resolvers::{AnalysisMode, ResolutionResolver};
use pumpkin_core::branching::{Brancher, BrancherEvent, SelectionContext};
use pumpkin_core::options::{RestartOptions, SequenceGeneratorType, SolverOptions};
use pumpkin_core::predicates::{Predicate, PredicateType};
use pumpkin_core::proof::ConstraintTag;
use pumpkin_core::results::{ProblemSolution, SatisfactionResultUnderAssumptions as Outcome};
use pumpkin_core::variables::DomainId;

use self::propagators::{Shared, Unplugged};
use super::branching::Order;
use super::fact::{Assignment, Fact, Test};
use super::formula::Formula;
use super::solver::{Propagator, Solver};
use crate::budget::{Limit, Meter};

/// About what Pumpkin spends on each of these, beyond what the formula has counted.
const VARIABLE_BYTES: usize = 950;
const CONSTRAINT_BYTES: usize = 250;
const PROPAGATOR_BYTES: usize = 600;
const FACT_BYTES: usize = 32;

/// What stays of each clause that Pumpkin learns, and of each fact in it, even once it is out of use.
const LEARNT_CLAUSE_BYTES: usize = 350;
const LEARNT_FACT_BYTES: usize = 14;

/// The search starts again after this many conflicts, times the terms of Luby's sequence.
const RESTART_UNIT: u64 = 100;

/// Once it has met a limit or a contradiction, it ignores what is added, and `solve` says which.
pub(super) struct Pumpkin {
    engine: pumpkin_core::Solver,
    resolver: ResolutionResolver,
    tag: ConstraintTag,
    order: Order,
    shared: Rc<Shared>,
}

fn predicate(&Fact { variable, test, position }: &Fact) -> Predicate {
    let (kind, position) = match test {
        Test::Above => (PredicateType::LowerBound, position + 1),
        Test::AtMost => (PredicateType::UpperBound, position),
        Test::Is => (PredicateType::Equal, position),
        Test::IsNot => (PredicateType::NotEqual, position),
    };
    Predicate::new(DomainId::new(variable), kind, position)
}

impl Pumpkin {
    pub(super) fn new(formula: Formula) -> Self {
        let restart_options = RestartOptions {
            sequence_generator_type: SequenceGeneratorType::Luby,
            base_interval: RESTART_UNIT,
            min_num_conflicts_before_first_restart: RESTART_UNIT,
            lbd_coef: 0.0,
            ..RestartOptions::default()
        };
        let options =
            SolverOptions { memory_preallocated: 0, restart_options, ..SolverOptions::default() };
        let mut engine = pumpkin_core::Solver::with_options(options);
        let (tag, mut order) = (engine.new_constraint_tag(), Order::default());
        order.push(1); // Pumpkin's first variable is the constant 1, as ours is.
        let resolver = ResolutionResolver::new(AnalysisMode::OneUIP, true, false);
        let shared = Rc::new(Shared::new(formula.meter.clone(), order.suggestion.clone()));
        let mut solver = Self { engine, resolver, tag, order, shared };
        formula.variables[1..].iter().for_each(|&last| solver.add_variable(last));
        formula.each_clause(|clause| solver.require(clause));
        formula.inequalities.into_iter().for_each(|inequality| solver.add(inequality));
        formula.aparts.into_iter().for_each(|apart| solver.add(apart));
        formula.forests.into_iter().for_each(|forest| solver.add(forest));
        formula.measures.into_iter().for_each(|measure| solver.add(measure));
        formula.machines.into_iter().for_each(|machine| solver.add(machine));
        formula.pieces.into_iter().for_each(|piece| solver.add(piece));
        solver
    }

    fn accepts(&mut self, bytes: usize) -> bool {
        self.shared.meter.borrow_mut().hold(bytes).is_ok() && !self.engine.is_inconsistent()
    }

    fn add_variable(&mut self, last: i32) {
        if self.accepts(VARIABLE_BYTES) {
            self.order.push(last);
            self.engine.new_bounded_integer(0, last);
        }
    }

    pub(super) fn flag(&mut self) -> Fact {
        self.add_variable(1);
        Fact::flag(self.order.len() - 1)
    }

    pub(super) fn add(&mut self, propagator: impl Propagator) {
        if !self.accepts(PROPAGATOR_BYTES) {
            return;
        }
        let triggers = propagator.triggers();
        if self.accepts(FACT_BYTES * triggers.len()) {
            let (tag, shared) = (self.tag, self.shared.clone());
            self.engine.add_propagator(Unplugged { propagator, triggers, tag, shared });
        }
    }

    /// Has the search try this bound before its opposite.
    pub(super) fn prefer(&mut self, bound: Fact) {
        if self.accepts(0) {
            self.order.release(bound.variable, predicate(&bound).get_right_hand_side());
        }
    }

    /// Has the search try this solution's values first from now on.
    pub(super) fn aim_at(&mut self, solution: &Assignment) {
        self.order.aim_at(&solution.0);
    }

    pub(super) fn solve_assuming(&mut self, facts: &[Fact]) -> Result<Option<Assignment>, Limit> {
        let Self { engine, resolver, order, shared, .. } = self;
        shared.meter.borrow_mut().check()?;
        let (variables, assumed) =
            (0..order.len(), facts.iter().map(predicate).collect::<Vec<_>>());
        let (mut stop, mut branching) =
            (&**shared, Branching { order, meter: &shared.meter, blamed: Vec::new() });
        let outcome =
            engine.satisfy_under_assumptions(&mut branching, &mut stop, resolver, &assumed);
        shared.meter.borrow().status()?;
        match outcome {
            Outcome::Satisfiable(found) => {
                let position =
                    |variable| found.solution().get_integer_value(DomainId::new(variable));
                Ok(Some(Assignment(variables.map(position).collect())))
            }
            Outcome::Unsatisfiable(_) | Outcome::UnsatisfiableUnderAssumptions(_) => Ok(None),
            Outcome::Unknown(_) => unreachable!("only the meter stops a search"),
        }
    }
}

impl Solver for Pumpkin {
    fn solve(&mut self) -> Result<Option<Assignment>, Limit> {
        self.solve_assuming(&[])
    }

    fn require(&mut self, clause: &[Fact]) {
        if self.accepts(CONSTRAINT_BYTES + FACT_BYTES * clause.len()) {
            self.engine.add_clause(clause.iter().map(predicate), self.tag);
        }
    }

    fn conflicts(&self) -> u64 {
        self.order.conflicts()
    }
}

/// The order of branching as Pumpkin sees it. It hears of each conflict, so it counts what is learnt.
#[derive(Debug)]
struct Branching<'a> {
    order: &'a mut Order,
    meter: &'a RefCell<Meter>,
    /// The facts in the conflict at hand.
    blamed: Vec<Predicate>,
}

impl Brancher for Branching<'_> {
    fn next_decision(&mut self, context: &mut SelectionContext) -> Option<Predicate> {
        let suggested = self.order.suggestion.take().as_ref().map(predicate);
        if let Some(open) = suggested.filter(|&branch| !context.is_predicate_assigned(branch)) {
            return Some(open);
        }
        let bounds = |id| (context.lower_bound(id), context.upper_bound(id));
        self.order.branch(|variable| bounds(DomainId::new(variable))).as_ref().map(predicate)
    }

    fn on_appearance_in_conflict_predicate(&mut self, predicate: Predicate) {
        self.order.blame(predicate.get_domain().id());
        self.blamed.push(predicate);
    }

    /// The facts that the jump back from a conflict leaves standing are those of the learnt clause.
    fn synchronise(&mut self, context: &mut SelectionContext) {
        self.blamed.retain(|&fact| context.is_predicate_assigned(fact));
    }

    fn on_conflict(&mut self) {
        self.order.age();
        let bytes = LEARNT_CLAUSE_BYTES + LEARNT_FACT_BYTES * self.blamed.drain(..).len();
        // The meter remembers a limit, and the search asks it next.
        let _ = self.meter.borrow_mut().hold(bytes);
    }

    fn on_unassign_integer(&mut self, variable: DomainId, position: i32) {
        self.order.release(variable.id(), position);
    }

    fn is_restart_pointless(&mut self) -> bool {
        false
    }

    fn subscribe_to_events(&self) -> Vec<BrancherEvent> {
        use BrancherEvent::{
            AppearanceInConflictPredicate, Conflict, Synchronise, UnassignInteger,
        };
        vec![AppearanceInConflictPredicate, Conflict, Synchronise, UnassignInteger]
    }
}
