//! The adapter to Pumpkin, a solver that learns clauses from propagators too.
//!
//! It takes what clauses cannot say briefly: wide variables and large weights. Pumpkin
//! keeps the clauses, the trail and the analysis of conflicts. It does no arithmetic for us, as its
//! sums have only 32 bits.

use std::cell::Cell;
use std::rc::Rc;

use pumpkin_conflict_resolvers::resolvers::{AnalysisMode, ResolutionResolver};
use pumpkin_core::branching::{Brancher, BrancherEvent, SelectionContext};
use pumpkin_core::options::SolverOptions;
use pumpkin_core::predicates::{Predicate, PredicateType};
use pumpkin_core::proof::{ConstraintTag, InferenceCode};
use pumpkin_core::propagation::{
    self as engine, DomainEvents, EventsToRegister, ExplanationContext, LazyExplanation, LocalId,
    Priority, PropagationContext, PropagatorConstructor, PropagatorConstructorContext,
    PropagatorSpec, ReadDomains, RuntimeCheckers, TrailedInteger,
};
use pumpkin_core::results::{ProblemSolution, SatisfactionResultUnderAssumptions as Outcome};
use pumpkin_core::state::{Conflict, PropagatorConflict};
use pumpkin_core::termination::TerminationCondition;
use pumpkin_core::variables::DomainId;

use super::branching::Order;
use super::fact::{Assignment, Fact, Int, Knowledge, Test};
use super::formula::Formula;
use super::solver::{Meter, Propagator, Solver, State};
use crate::budget::Limit;

/// About what Pumpkin spends on each of these.
const VARIABLE_BYTES: usize = 1200;
const CONSTRAINT_BYTES: usize = 250;
const FACT_BYTES: usize = 32;

/// Once it has met a limit or a contradiction, it ignores what is added, and `solve` says which.
pub(super) struct Pumpkin<'a> {
    engine: pumpkin_core::Solver,
    resolver: ResolutionResolver,
    tag: ConstraintTag,
    order: Order,
    meter: Meter<'a>,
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

impl<'a> Pumpkin<'a> {
    pub(super) fn new(formula: Formula<'a>) -> Self {
        let options = SolverOptions { memory_preallocated: 0, ..SolverOptions::default() };
        let mut engine = pumpkin_core::Solver::with_options(options);
        let (tag, mut order) = (engine.new_constraint_tag(), Order::default());
        order.push(); // Pumpkin's first variable is the constant 1, as ours is.
        let resolver = ResolutionResolver::new(AnalysisMode::OneUIP, true, false);
        let mut solver = Self { engine, resolver, tag, order, meter: formula.meter };
        formula.variables[1..].iter().for_each(|&last| solver.add_variable(last));
        formula.clauses().for_each(|clause| solver.require(clause));
        formula.inequalities.into_iter().for_each(|inequality| solver.add(inequality));
        formula.aparts.into_iter().for_each(|apart| solver.add(apart));
        formula.pieces.into_iter().for_each(|piece| solver.add(piece));
        solver
    }

    fn accepts(&mut self, bytes: usize) -> bool {
        self.meter.allows(bytes) && !self.engine.is_inconsistent()
    }

    fn add_variable(&mut self, last: i32) {
        if self.accepts(VARIABLE_BYTES) {
            self.order.push();
            self.engine.new_bounded_integer(0, last);
        }
    }

    pub(super) fn flag(&mut self) -> Fact {
        self.add_variable(1);
        Fact::flag(self.order.len() - 1)
    }

    pub(super) fn add(&mut self, propagator: impl Propagator) {
        if self.accepts(CONSTRAINT_BYTES + FACT_BYTES * propagator.triggers().len()) {
            self.engine.add_propagator(Unplugged(
                propagator,
                self.tag,
                self.order.suggestion.clone(),
            ));
        }
    }

    /// Has the search try this bound before its opposite.
    pub(super) fn prefer(&mut self, bound: Fact) {
        if self.accepts(0) {
            self.order.release(bound.variable, predicate(&bound).get_right_hand_side());
        }
    }

    pub(super) fn solve_assuming(&mut self, facts: &[Fact]) -> Result<Option<Assignment>, Limit> {
        self.meter.check()?;
        let Self { engine, resolver, order, meter, .. } = self;
        let (variables, assumed) =
            (0..order.len(), facts.iter().map(predicate).collect::<Vec<_>>());
        match engine.satisfy_under_assumptions(order, meter, resolver, &assumed) {
            Outcome::Satisfiable(found) => {
                let position =
                    |variable| found.solution().get_integer_value(DomainId::new(variable));
                Ok(Some(Assignment(variables.map(position).collect())))
            }
            Outcome::Unsatisfiable(_) | Outcome::UnsatisfiableUnderAssumptions(_) => Ok(None),
            Outcome::Unknown(_) => Err(meter.status().expect_err("only the meter stops a search")),
        }
    }
}

impl Solver for Pumpkin<'_> {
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

impl TerminationCondition for Meter<'_> {
    fn should_stop(&mut self) -> bool {
        self.check().is_err()
    }
}

impl Brancher for Order {
    fn next_decision(&mut self, context: &mut SelectionContext) -> Option<Predicate> {
        let suggested = self.suggestion.take().as_ref().map(predicate);
        if let Some(open) = suggested.filter(|&branch| !context.is_predicate_assigned(branch)) {
            return Some(open);
        }
        let bounds = |id| (context.lower_bound(id), context.upper_bound(id));
        self.branch(|variable| bounds(DomainId::new(variable))).as_ref().map(predicate)
    }

    fn on_appearance_in_conflict_predicate(&mut self, predicate: Predicate) {
        self.blame(predicate.get_domain().id());
    }

    fn on_conflict(&mut self) {
        self.age();
    }

    fn on_unassign_integer(&mut self, variable: DomainId, position: i32) {
        self.release(variable.id(), position);
    }

    fn is_restart_pointless(&mut self) -> bool {
        false
    }

    fn subscribe_to_events(&self) -> Vec<BrancherEvent> {
        use BrancherEvent::{AppearanceInConflictPredicate, Conflict, UnassignInteger};
        vec![AppearanceInConflictPredicate, Conflict, UnassignInteger]
    }
}

type Suggestion = Rc<Cell<Option<Fact>>>;

struct Unplugged<P>(P, ConstraintTag, Suggestion);

#[derive(Clone)]
struct Plugged<P>(P, Reasons, Suggestion);

/// One propagator's reasons, end to end. Backtracking shortens the part in use.
#[derive(Clone)]
struct Reasons {
    facts: Vec<Predicate>,
    in_use: TrailedInteger,
    code: InferenceCode,
}

impl<P: Propagator> PropagatorConstructor for Unplugged<P> {
    type PropagatorImpl = Plugged<P>;

    fn create(self, mut context: PropagatorConstructorContext) -> PropagatorSpec<Plugged<P>> {
        let mut registration = EventsToRegister::empty();
        for (index, trigger) in (0..).zip(self.0.triggers()) {
            let events = match trigger.test {
                Test::Above => DomainEvents::LOWER_BOUND,
                Test::AtMost => DomainEvents::UPPER_BOUND,
                Test::Is => DomainEvents::ASSIGN,
                Test::IsNot => DomainEvents::ANY_INT,
            };
            registration.add(&DomainId::new(trigger.variable), events, LocalId::from(index));
        }
        let (in_use, code) = (context.new_trailed_integer(0), InferenceCode::unknown_label(self.1));
        let propagator = Plugged(self.0, Reasons { facts: Vec::new(), in_use, code }, self.2);
        PropagatorSpec { registration, checkers: RuntimeCheckers::empty(), propagator }
    }
}

impl<P: Propagator> engine::Propagator for Plugged<P> {
    fn name(&self) -> &str {
        std::any::type_name::<P>()
    }

    fn priority(&self) -> Priority {
        if P::IS_SLOW { Priority::VeryLow } else { Priority::Medium }
    }

    fn propagate(&mut self, context: PropagationContext) -> Result<(), Conflict> {
        self.0.propagate(&mut Node { context, reasons: &mut self.1, suggestion: &self.2 })
    }

    fn propagate_from_scratch(&self, context: PropagationContext) -> Result<(), Conflict> {
        self.clone().propagate(context)
    }

    fn lazy_explanation(&mut self, place: u64, _: ExplanationContext) -> LazyExplanation<'_> {
        let predicates = &self.1.facts[(place >> 32) as usize..place as u32 as usize];
        LazyExplanation { predicates, inference_code: self.1.code.clone() }
    }
}

struct Node<'a> {
    context: PropagationContext<'a>,
    reasons: &'a mut Reasons,
    suggestion: &'a Suggestion,
}

impl Knowledge for Node<'_> {
    fn truth(&self, fact: Fact) -> Option<bool> {
        self.context.evaluate_predicate(predicate(&fact))
    }

    fn bounds(&self, int: Int) -> (i32, i32) {
        let id = DomainId::new(int.variable);
        (self.context.lower_bound(&id), self.context.upper_bound(&id))
    }
}

impl State for Node<'_> {
    type Conflict = Conflict;

    fn depth(&self, fact: Fact) -> usize {
        self.context.get_checkpoint_for_predicate(predicate(&fact)).unwrap_or(0)
    }

    fn infer(&mut self, conclusions: &[Fact], reason: &[Fact]) -> Result<(), Conflict> {
        let Reasons { facts, in_use, .. } = self.reasons;
        let start = self.context.read_trailed_integer(*in_use) as usize;
        facts.truncate(start);
        facts.extend(reason.iter().map(predicate));
        self.context.write_trailed_integer(*in_use, facts.len() as i64);
        let place = (start as u64) << 32 | facts.len() as u64;
        conclusions.iter().try_for_each(|fact| Ok(self.context.post(predicate(fact), place)?))
    }

    fn suggest(&mut self, branch: Option<Fact>) {
        self.suggestion.set(branch);
    }

    /// Pumpkin can only analyse a conflict that involves the last branch. One that was found late is
    /// given some fact from that branch, which it does not need.
    fn conflict(&self, reason: &[Fact]) -> Conflict {
        let depth = self.context.get_checkpoint();
        let bounds = (1..self.context.number_of_domains()).flat_map(|variable| {
            let int = Int { variable, last: 0 };
            let (low, high) = self.bounds(int);
            [int.at_least(low), int.at_most(high)]
        });
        let recent = reason.iter().copied().chain(bounds).find(|&fact| self.depth(fact) == depth);
        let extra = recent.filter(|fact| !reason.contains(fact));
        let conjunction = reason.iter().chain(&extra).map(predicate).collect();
        PropagatorConflict { conjunction, inference_code: self.reasons.code.clone() }.into()
    }
}
