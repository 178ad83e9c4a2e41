//! Our propagators, as Pumpkin sees them.
//!
//! Pumpkin asks whether to stop only between rounds of propagation, and one round can take minutes.
//! So the propagators share the meter, and rest once it is spent. Whatever Pumpkin then says is ignored.

use std::cell::{Cell, OnceCell, RefCell};
use std::rc::Rc;
use std::time::Duration;

use pumpkin_core::predicates::Predicate;
use pumpkin_core::proof::{ConstraintTag, InferenceCode};
use pumpkin_core::propagation::{
    self as engine, DomainEvents, EventsToRegister, ExplanationContext, LazyExplanation, LocalId,
    Priority, PropagationContext, PropagatorConstructor, PropagatorConstructorContext,
    PropagatorSpec, ReadDomains, RuntimeCheckers, TrailedInteger,
};
use pumpkin_core::state::{Conflict, PropagatorConflict};
use pumpkin_core::termination::TerminationCondition;
use pumpkin_core::variables::DomainId;

use super::predicate;
use crate::budget::{Limit, Meter};
use crate::search::fact::{Fact, Int, Knowledge, Test};
use crate::search::solver::{Propagator, State};

/// About what Pumpkin spends on each inference on its trail.
const INFERENCE_BYTES: usize = 160;

/// A branch stands on the trail too, and with its checkpoint it takes as much as this many inferences.
const INFERENCES_A_BRANCH: usize = 2;

/// Pumpkin cannot be stopped while it analyses a conflict or undoes its trail, which takes up to this
/// long for each inference on it.
const INFERENCE_NANOSECONDS: u64 = 1000;

/// What the solver and all its propagators have in common.
pub(super) struct Shared {
    pub(super) meter: RefCell<Meter>,
    suggestion: Rc<Cell<Option<Fact>>>,
    /// How many inferences stand on the trail, and the most that ever did.
    inferences: OnceCell<TrailedInteger>,
    most_inferences: Cell<usize>,
}

impl Shared {
    pub(super) fn new(meter: Meter, suggestion: Rc<Cell<Option<Fact>>>) -> Self {
        let (inferences, most_inferences) = Default::default();
        Self { meter: RefCell::new(meter), suggestion, inferences, most_inferences }
    }
}

impl TerminationCondition for &Shared {
    fn should_stop(&mut self) -> bool {
        self.meter.borrow_mut().check().is_err()
    }
}

pub(super) struct Unplugged<P> {
    pub(super) propagator: P,
    pub(super) triggers: Vec<Fact>,
    pub(super) tag: ConstraintTag,
    pub(super) shared: Rc<Shared>,
}

#[derive(Clone)]
pub(super) struct Plugged<P> {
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
        // A dive may take millions of branches with no inference between them.
        let measured = node.lengthen_trail(0).or(Err(Stop::Spent));
        match measured.and_then(|()| propagator.propagate(&mut node)) {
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
    /// Counts this many more inferences on the trail. They take new memory if it was never so long.
    fn lengthen_trail(&mut self, more: usize) -> Result<(), Limit> {
        let counter = *self.shared.inferences.get().expect("the first propagator made it");
        let inferences = self.context.read_trailed_integer(counter) as usize + more;
        self.context.write_trailed_integer(counter, inferences as i64);
        let now = inferences + INFERENCES_A_BRANCH * self.context.get_checkpoint();
        self.meter.wind_up_in(Duration::from_nanos(INFERENCE_NANOSECONDS * now as u64));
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
