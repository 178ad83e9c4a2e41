//! The adapter to Pumpkin, a solver that learns clauses from its conflicts.
//!
//! Pumpkin keeps the clauses, the trail and the analysis of conflicts. It does no arithmetic for
//! us: its integers have 32 bits, so they only ever hold a position within a domain, and sums are
//! left to our own propagators.

use std::ops::Not;

use pumpkin_conflict_resolvers::resolvers::{AnalysisMode, ResolutionResolver};
use pumpkin_core::branching::{Brancher, BrancherEvent, SelectionContext};
use pumpkin_core::options::SolverOptions;
use pumpkin_core::predicates::{Predicate, PredicateConstructor, PredicateType};
use pumpkin_core::proof::{ConstraintTag, InferenceCode};
use pumpkin_core::propagation::{
    self as engine, DomainEvents, EventsToRegister, ExplanationContext, LazyExplanation, LocalId,
    Priority, PropagationContext, PropagatorConstructor, PropagatorConstructorContext,
    PropagatorSpec, ReadDomains, RuntimeCheckers, TrailedInteger,
};
use pumpkin_core::results::{SatisfactionResultUnderAssumptions as Outcome, SolutionReference};
pub(super) use pumpkin_core::state::Conflict;
use pumpkin_core::state::propagator_conflict;
use pumpkin_core::termination::TerminationCondition;
use pumpkin_core::variables::DomainId;

use super::branching::{Branch, Order};
use crate::budget::{Budget, Limit};

/// About what Pumpkin spends on each of these, in bytes.
const VARIABLE_BYTES: usize = 1200;
const CLAUSE_BYTES: usize = 250;
const FACT_BYTES: usize = 32;

/// A statement about one variable. During search it is true, false or open.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub(super) struct Fact(Predicate);

impl Fact {
    pub(super) fn constant(truth: bool) -> Self {
        let always = Self(Predicate::trivially_true());
        if truth { always } else { !always }
    }
}

impl Not for Fact {
    type Output = Self;

    fn not(self) -> Self {
        Self(!self.0)
    }
}

/// A variable over the positions from 0 to `last`.
#[derive(Clone, Copy, Debug)]
pub(super) struct Int {
    id: DomainId,
    pub(super) last: i32,
}

impl Int {
    /// Pumpkin counts one past each end of a domain.
    pub(super) const MOST_VALUES: u64 = i32::MAX as u64 - 1;

    pub(super) fn is(self, position: i32) -> Fact {
        Fact(self.id.equality_predicate(position))
    }

    pub(super) fn at_least(self, position: i32) -> Fact {
        Fact(self.id.lower_bound_predicate(position))
    }

    pub(super) fn at_most(self, position: i32) -> Fact {
        Fact(self.id.upper_bound_predicate(position))
    }
}

/// What is known at one node of the search, or in a solution.
pub(super) trait Knowledge {
    fn truth(&self, fact: Fact) -> Option<bool>;
    fn bounds(&self, int: Int) -> (i32, i32);
    /// After how many branches a true fact became known.
    fn depth(&self, fact: Fact) -> usize;

    fn holds(&self, fact: Fact) -> bool {
        self.truth(fact) == Some(true)
    }

    fn fails(&self, fact: Fact) -> bool {
        self.truth(fact) == Some(false)
    }
}

impl<Domains: ReadDomains> Knowledge for Domains {
    fn truth(&self, fact: Fact) -> Option<bool> {
        self.evaluate_predicate(fact.0)
    }

    fn bounds(&self, int: Int) -> (i32, i32) {
        (self.lower_bound(&int.id), self.upper_bound(&int.id))
    }

    fn depth(&self, fact: Fact) -> usize {
        self.get_checkpoint_for_predicate(fact.0).unwrap_or(0)
    }
}

/// A constraint that is not written out as clauses, but gives each clause when it is needed.
///
/// It must fail on every full assignment that breaks it. It must also fail as soon as it can: a
/// conflict that was already there before the last branch cannot be analysed.
pub(super) trait Propagator: Clone + 'static {
    /// A slow propagator waits until all the others are done.
    const IS_SLOW: bool = false;

    /// It runs when one of these becomes true, or when the bound that one speaks of tightens.
    fn triggers(&self) -> Vec<Fact>;

    fn propagate(&mut self, state: &mut State<'_>) -> Result<(), Conflict>;
}

/// A propagator's hold on the search.
pub(super) struct State<'a> {
    context: PropagationContext<'a>,
    reasons: &'a mut Reasons,
}

/// One propagator's reasons, end to end. Backtracking shortens the part in use.
#[derive(Clone)]
struct Reasons {
    facts: Vec<Predicate>,
    in_use: TrailedInteger,
    code: InferenceCode,
}

impl State<'_> {
    pub(super) fn known(&self) -> &impl Knowledge {
        &self.context
    }

    /// Makes each conclusion true, because every fact in `reason` is.
    pub(super) fn infer(
        &mut self,
        conclusions: impl IntoIterator<Item = Fact>,
        reason: &[Fact],
    ) -> Result<(), Conflict> {
        let Reasons { facts, in_use, .. } = self.reasons;
        let start = self.context.read_trailed_integer(*in_use) as usize;
        facts.truncate(start);
        facts.extend(reason.iter().map(|fact| fact.0));
        self.context.write_trailed_integer(*in_use, facts.len() as i64);
        let place = (start as u64) << 32 | facts.len() as u64;
        conclusions.into_iter().try_for_each(|fact| Ok(self.context.post(fact.0, place)?))
    }

    /// Reports that these true facts cannot all hold.
    pub(super) fn fail(&self, reason: &[Fact]) -> Result<(), Conflict> {
        propagator_conflict(reason.iter().map(|fact| fact.0).collect(), &self.reasons.code)
    }
}

struct Unplugged<P>(P, ConstraintTag);

#[derive(Clone)]
struct Plugged<P>(P, Reasons);

impl<P: Propagator> PropagatorConstructor for Unplugged<P> {
    type PropagatorImpl = Plugged<P>;

    fn create(self, mut context: PropagatorConstructorContext) -> PropagatorSpec<Plugged<P>> {
        let mut registration = EventsToRegister::empty();
        for (index, Fact(trigger)) in (0..).zip(self.0.triggers()) {
            let events = match trigger.get_predicate_type() {
                PredicateType::LowerBound => DomainEvents::LOWER_BOUND,
                PredicateType::UpperBound => DomainEvents::UPPER_BOUND,
                PredicateType::Equal => DomainEvents::ASSIGN,
                PredicateType::NotEqual => DomainEvents::ANY_INT,
            };
            registration.add(&trigger.get_domain(), events, LocalId::from(index));
        }
        let (in_use, code) = (context.new_trailed_integer(0), InferenceCode::unknown_label(self.1));
        let propagator = Plugged(self.0, Reasons { facts: Vec::new(), in_use, code });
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
        self.0.propagate(&mut State { context, reasons: &mut self.1 })
    }

    fn propagate_from_scratch(&self, context: PropagationContext) -> Result<(), Conflict> {
        self.clone().propagate(context)
    }

    fn lazy_explanation(&mut self, place: u64, _: ExplanationContext) -> LazyExplanation<'_> {
        let predicates = &self.1.facts[(place >> 32) as usize..place as u32 as usize];
        LazyExplanation { predicates, inference_code: self.1.code.clone() }
    }
}

impl Brancher for Order {
    fn next_decision(&mut self, context: &mut SelectionContext) -> Option<Predicate> {
        let id = |variable| DomainId::new(variable as u32);
        let bounds =
            |variable| (context.lower_bound(id(variable)), context.upper_bound(id(variable)));
        Some(match self.branch(bounds)? {
            Branch::AtLeast(variable, position) => id(variable).lower_bound_predicate(position),
            Branch::AtMost(variable, position) => id(variable).upper_bound_predicate(position),
        })
    }

    fn on_appearance_in_conflict_predicate(&mut self, predicate: Predicate) {
        self.blame(predicate.get_domain().id() as usize);
    }

    fn on_conflict(&mut self) {
        self.age();
    }

    fn on_unassign_integer(&mut self, variable: DomainId, position: i32) {
        self.release(variable.id() as usize, position);
    }

    fn is_restart_pointless(&mut self) -> bool {
        false
    }

    fn subscribe_to_events(&self) -> Vec<BrancherEvent> {
        use BrancherEvent::{AppearanceInConflictPredicate, Conflict, UnassignInteger};
        vec![AppearanceInConflictPredicate, Conflict, UnassignInteger]
    }
}

/// Remembers the first limit that was reached.
struct Meter<'a> {
    budget: Budget<'a>,
    bytes: usize,
    ticks: u32,
    status: Result<(), Limit>,
}

impl Meter<'_> {
    /// Whether work may go on, once these bytes are spent too.
    fn allows(&mut self, bytes: usize) -> bool {
        self.bytes = self.bytes.saturating_add(bytes);
        self.status = self.status.and(self.budget.afford(self.bytes));
        if self.ticks.is_multiple_of(8) {
            self.status = self.status.and(self.budget.check());
        }
        self.ticks = self.ticks.wrapping_add(1);
        self.status.is_ok()
    }
}

impl TerminationCondition for Meter<'_> {
    fn should_stop(&mut self) -> bool {
        !self.allows(0)
    }
}

/// Once it has met a limit or a contradiction, it ignores what is added, and `solve` says which.
pub(super) struct Solver<'a> {
    engine: pumpkin_core::Solver,
    resolver: ResolutionResolver,
    tag: ConstraintTag,
    order: Order,
    meter: Meter<'a>,
}

impl<'a> Solver<'a> {
    pub(super) fn new(budget: Budget<'a>) -> Self {
        let options = SolverOptions { memory_preallocated: 0, ..SolverOptions::default() };
        let mut engine = pumpkin_core::Solver::with_options(options);
        let (tag, mut order) = (engine.new_constraint_tag(), Order::default());
        order.push(); // Pumpkin's own first variable is the constant 1.
        let resolver = ResolutionResolver::new(AnalysisMode::OneUIP, true, false);
        let meter = Meter { budget, bytes: 0, ticks: 0, status: Ok(()) };
        Self { engine, resolver, tag, order, meter }
    }

    pub(super) fn within_budget(&self) -> Result<(), Limit> {
        self.meter.status
    }

    pub(super) fn nodes(&self) -> u64 {
        self.order.branches()
    }

    fn accepts(&mut self, bytes: usize) -> bool {
        self.meter.allows(bytes) && !self.engine.is_inconsistent()
    }

    pub(super) fn int(&mut self, last: i32) -> Int {
        if !self.accepts(VARIABLE_BYTES) {
            return Int { id: Predicate::trivially_true().get_domain(), last };
        }
        self.order.push();
        Int { id: self.engine.new_bounded_integer(0, last), last }
    }

    pub(super) fn flag(&mut self) -> Fact {
        self.int(1).at_least(1)
    }

    /// Has the search try this bound before its opposite.
    pub(super) fn prefer(&mut self, Fact(bound): Fact) {
        self.order.release(bound.get_domain().id() as usize, bound.get_right_hand_side());
    }

    pub(super) fn clause(&mut self, facts: impl IntoIterator<Item = Fact>) {
        let facts = facts.into_iter().filter(|&fact| fact != Fact::constant(false));
        let facts: Vec<_> = facts.map(|fact| fact.0).collect();
        let is_needed = !facts.contains(&Predicate::trivially_true());
        if is_needed && self.accepts(CLAUSE_BYTES + FACT_BYTES * facts.len()) {
            self.engine.add_clause(facts, self.tag);
        }
    }

    pub(super) fn add(&mut self, propagator: impl Propagator) {
        if self.accepts(CLAUSE_BYTES + 4 * FACT_BYTES * propagator.triggers().len()) {
            self.engine.add_propagator(Unplugged(propagator, self.tag));
        }
    }

    /// Looks for a solution in which `assumption` holds, and reads it.
    pub(super) fn solve<T>(
        &mut self,
        assumption: Option<Fact>,
        read: impl FnOnce(&dyn Knowledge) -> T,
    ) -> Result<Option<T>, Limit> {
        self.within_budget()?;
        let Self { engine, resolver, order, meter, .. } = self;
        let assumed = assumption.map(|fact| fact.0);
        match engine.satisfy_under_assumptions(order, meter, resolver, assumed.as_slice()) {
            Outcome::Satisfiable(found) => Ok(Some(read(&found.solution() as &SolutionReference))),
            Outcome::Unsatisfiable(_) | Outcome::UnsatisfiableUnderAssumptions(_) => Ok(None),
            Outcome::Unknown(_) => Err(meter.status.expect_err("only the meter stops a search")),
        }
    }
}
