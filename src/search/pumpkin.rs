//! The adapter to Pumpkin, a solver that learns clauses from propagators too.
//!
//! It takes what clauses cannot say briefly: wide variables and large weights. Pumpkin
//! keeps the clauses, the trail and the analysis of conflicts. It does no arithmetic for us, as its
//! sums have only 32 bits.
//!
//! Pumpkin asks whether to stop only between rounds of propagation, and one round can take minutes.
//! So the propagators share the meter, and rest once it is spent. Whatever Pumpkin then says is ignored.

use std::cell::{Cell, OnceCell, RefCell};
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
use super::solver::{Propagator, Solver, State};
use crate::budget::{Limit, Meter};

/// About what Pumpkin spends on each of these, beyond what the formula has counted.
const VARIABLE_BYTES: usize = 950;
const CONSTRAINT_BYTES: usize = 250;
const PROPAGATOR_BYTES: usize = 600;
const FACT_BYTES: usize = 32;
const INFERENCE_BYTES: usize = 160;

/// Once it has met a limit or a contradiction, it ignores what is added, and `solve` says which.
pub(super) struct Pumpkin {
    engine: pumpkin_core::Solver,
    resolver: ResolutionResolver,
    tag: ConstraintTag,
    order: Order,
    shared: Rc<Shared>,
}

/// What the solver and all its propagators have in common.
struct Shared {
    meter: RefCell<Meter>,
    suggestion: Rc<Cell<Option<Fact>>>,
    /// How many inferences stand on the trail, and the most that ever did.
    inferences: OnceCell<TrailedInteger>,
    most_inferences: Cell<usize>,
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
        let options = SolverOptions { memory_preallocated: 0, ..SolverOptions::default() };
        let mut engine = pumpkin_core::Solver::with_options(options);
        let (tag, mut order) = (engine.new_constraint_tag(), Order::default());
        order.push(); // Pumpkin's first variable is the constant 1, as ours is.
        let resolver = ResolutionResolver::new(AnalysisMode::OneUIP, true, false);
        let shared = Rc::new(Shared {
            meter: RefCell::new(formula.meter.clone()),
            suggestion: order.suggestion.clone(),
            inferences: OnceCell::new(),
            most_inferences: Cell::new(0),
        });
        let mut solver = Self { engine, resolver, tag, order, shared };
        formula.variables[1..].iter().for_each(|&last| solver.add_variable(last));
        formula.clauses().for_each(|clause| solver.require(clause));
        formula.inequalities.into_iter().for_each(|inequality| solver.add(inequality));
        formula.aparts.into_iter().for_each(|apart| solver.add(apart));
        formula.pieces.into_iter().for_each(|piece| solver.add(piece));
        solver
    }

    fn accepts(&mut self, bytes: usize) -> bool {
        self.shared.meter.borrow_mut().hold(bytes).is_ok() && !self.engine.is_inconsistent()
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

    pub(super) fn solve_assuming(&mut self, facts: &[Fact]) -> Result<Option<Assignment>, Limit> {
        let Self { engine, resolver, order, shared, .. } = self;
        shared.meter.borrow_mut().check()?;
        let (variables, assumed) =
            (0..order.len(), facts.iter().map(predicate).collect::<Vec<_>>());
        let mut stop = &**shared;
        let outcome = engine.satisfy_under_assumptions(order, &mut stop, resolver, &assumed);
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

impl TerminationCondition for &Shared {
    fn should_stop(&mut self) -> bool {
        self.meter.borrow_mut().check().is_err()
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

struct Unplugged<P> {
    propagator: P,
    triggers: Vec<Fact>,
    tag: ConstraintTag,
    shared: Rc<Shared>,
}

#[derive(Clone)]
struct Plugged<P> {
    propagator: P,
    /// The work of one pass over its facts.
    size: usize,
    reasons: Reasons,
    shared: Rc<Shared>,
}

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
        let Self { propagator, triggers, tag, shared } = self;
        let mut registration = EventsToRegister::empty();
        for (index, trigger) in (0..).zip(&triggers) {
            let events = match trigger.test {
                Test::Above => DomainEvents::LOWER_BOUND,
                Test::AtMost => DomainEvents::UPPER_BOUND,
                Test::Is => DomainEvents::ASSIGN,
                Test::IsNot => DomainEvents::ANY_INT,
            };
            registration.add(&DomainId::new(trigger.variable), events, LocalId::from(index));
        }
        let (in_use, code) = (context.new_trailed_integer(0), InferenceCode::unknown_label(tag));
        shared.inferences.get_or_init(|| context.new_trailed_integer(0));
        let reasons = Reasons { facts: Vec::new(), in_use, code };
        let propagator = Plugged { propagator, size: triggers.len(), reasons, shared };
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
        let Self { propagator, size, reasons, shared } = self;
        let mut meter = shared.meter.borrow_mut();
        let status = if P::IS_SLOW { meter.check() } else { meter.work(*size) };
        if status.is_err() {
            return Ok(());
        }
        let mut node = Node { context, reasons, shared, meter: &mut meter, size: *size };
        match propagator.propagate(&mut node) {
            Err(Stop::Conflict(conflict)) => Err(conflict),
            Ok(()) | Err(Stop::Spent) => Ok(()),
        }
    }

    fn propagate_from_scratch(&self, context: PropagationContext) -> Result<(), Conflict> {
        self.clone().propagate(context)
    }

    fn lazy_explanation(&mut self, place: u64, _: ExplanationContext) -> LazyExplanation<'_> {
        let predicates = &self.reasons.facts[(place >> 32) as usize..place as u32 as usize];
        LazyExplanation { predicates, inference_code: self.reasons.code.clone() }
    }
}

struct Node<'a> {
    context: PropagationContext<'a>,
    reasons: &'a mut Reasons,
    shared: &'a Shared,
    meter: &'a mut Meter,
    size: usize,
}

/// Why a propagator ends early.
enum Stop {
    Conflict(Conflict),
    Spent,
}

impl Node<'_> {
    /// Counts the memory of this many more inferences on the trail, if it was never so long before.
    fn lengthen_trail(&mut self, more: usize) -> Result<(), Limit> {
        let counter = *self.shared.inferences.get().expect("the first propagator made it");
        let now = self.context.read_trailed_integer(counter) as usize + more;
        self.context.write_trailed_integer(counter, now as i64);
        let most = self.shared.most_inferences.get();
        self.shared.most_inferences.set(most.max(now));
        self.meter.hold(INFERENCE_BYTES * now.saturating_sub(most))
    }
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
    type Conflict = Stop;

    fn depth(&self, fact: Fact) -> usize {
        self.context.get_checkpoint_for_predicate(predicate(&fact)).unwrap_or(0)
    }

    fn infer(&mut self, conclusions: &[Fact], reason: &[Fact]) -> Result<(), Stop> {
        self.meter.work(self.size).or(Err(Stop::Spent))?;
        if conclusions.is_empty() {
            return Ok(());
        }
        self.lengthen_trail(conclusions.len()).or(Err(Stop::Spent))?;
        let Reasons { facts, in_use, .. } = self.reasons;
        let (start, room) = (self.context.read_trailed_integer(*in_use) as usize, facts.capacity());
        facts.truncate(start);
        facts.extend(reason.iter().map(predicate));
        self.meter.hold(size_of::<Predicate>() * (facts.capacity() - room)).or(Err(Stop::Spent))?;
        self.context.write_trailed_integer(*in_use, facts.len() as i64);
        let place = (start as u64) << 32 | facts.len() as u64;
        let post = |fact| self.context.post(predicate(fact), place);
        conclusions.iter().try_for_each(post).map_err(|empty| Stop::Conflict(empty.into()))
    }

    fn suggest(&mut self, branch: Option<Fact>) {
        self.shared.suggestion.set(branch);
    }

    /// Pumpkin can only analyse a conflict that involves the last branch. One that was found late is
    /// given some fact from that branch, which it does not need.
    fn conflict(&self, reason: &[Fact]) -> Stop {
        let depth = self.context.get_checkpoint();
        let bounds = (1..self.context.number_of_domains()).flat_map(|variable| {
            let int = Int { variable, last: 0 };
            let (low, high) = self.bounds(int);
            [int.at_least(low), int.at_most(high)]
        });
        let recent = reason.iter().copied().chain(bounds).find(|&fact| self.depth(fact) == depth);
        let extra = recent.filter(|fact| !reason.contains(fact));
        let conjunction = reason.iter().chain(&extra).map(predicate).collect();
        let inference_code = self.reasons.code.clone();
        Stop::Conflict(PropagatorConflict { conjunction, inference_code }.into())
    }
}
