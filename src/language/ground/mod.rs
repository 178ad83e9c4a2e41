//! A program and an instance to a flat model.
//!
//! The grounder evaluates the model as far as it is known. What depends on an unknown becomes a
//! [`Symbol`], and each collection becomes a list of (member, condition) pairs, so that one mechanism
//! gives conditional sums, optional `distinct` and connectivity.
//!
//! Two kinds of constraint are written. A *definition* ties a new helper variable to its meaning and
//! rules no solution out. A *requirement* comes from a rule, and holds under the *guards* in force:
//! the conditions of every `implies`, filter and unknown set that evaluation has passed through.

mod account;
mod cases;
mod choices;
mod collections;
mod compare;
mod deferred;
mod evaluate;
mod fractions;
mod gates;
mod globals;
mod graphs;
mod lookups;
mod machine;
mod memo;
mod misfits;
mod moves;
mod multiplication;
mod numbers;
mod operations;
mod packing;
mod partitions;
mod pieces;
mod post;
mod products;
mod reals;
mod relations;
mod runs;
mod switches;
mod symbol;
mod tasks;
mod terrain;
mod unknowns;
mod unroll;

use std::sync::Arc;

use rustc_hash::FxHashMap;

use account::Account;
pub(crate) use choices::Choices;
pub(crate) use machine::Machine;
pub(crate) use switches::ground_with_switches;
use symbol::Symbol;
pub(crate) use unknowns::Unknowns;
pub(crate) use unroll::{Unrolled, unroll};

use super::board::Board;
use super::inputs;
use super::program::{Definition, Program, Term};
use crate::budget::{Budget, Limit};
use crate::error::{Error, Span};
use crate::flat::{
    Constraint, Domain, Flat, Linear, Lit, Objective, Origin, Relation, Sense, Switch, Var,
};
use crate::instance::{Instance, fraction};
use crate::record::Halt;

/// A variable with at most this many values is compared value by value, with no big-M.
const SMALL: u64 = 256;

/// Why an evaluation has no result.
#[derive(Debug)]
enum Stop {
    /// The value does not exist, and an unknown is involved. The nearest condition is false.
    Absent,
    /// The value does not exist, and no unknown is involved. That is the user's mistake.
    Missing(Error),
    Halt(Halt),
}

impl Stop {
    /// For a place where no value can be absent.
    fn into_halt(self) -> Halt {
        match self {
            Self::Absent => Halt::Fault("a value went missing outside any condition".to_owned()),
            Self::Missing(error) => error.into(),
            Self::Halt(halt) => halt,
        }
    }
}

impl From<Limit> for Stop {
    fn from(limit: Limit) -> Self {
        Self::Halt(limit.into())
    }
}

type Grounded<T = Symbol> = Result<T, Stop>;

/// A value, with the conditions under which it exists. `None` if it never does.
type Kept = Option<(Symbol, Vec<Lit>)>;

struct Grounder<'a> {
    program: &'a Program,
    board: Board<'a>,
    budget: Budget<'a>,
    flat: Flat,
    unknowns: Unknowns,
    defined: Vec<Kept>,
    locals: Vec<Symbol>,
    guards: Vec<Lit>,
    /// One for each binding of a rule so far, if they are wanted.
    switches: Option<Vec<Switch>>,
    /// What must hold for the values evaluated so far to exist. The nearest condition takes these.
    needs: Vec<Lit>,
    reusable: FxHashMap<(*const Term, bool), Kept>,
    disjunctions: FxHashMap<Vec<Lit>, Lit>,
    relations: FxHashMap<(Linear, Relation), Lit>,
    variables: FxHashMap<Linear, Var>,
    is_worth_remembering: Vec<bool>,
    memo: memo::Memo,
    pieces: pieces::Pieces,
    lookups: Vec<lookups::Lookup>,
    states: Vec<moves::State>,
    /// Every state has a known value, and so has every term.
    is_concrete: bool,
    extremes: Vec<reals::Extreme>,
    /// Where errors point.
    span: Span,
    account: Account,
}

/// For any engine, and so with no real unknowns.
pub(crate) fn ground(
    program: &Program,
    instance: &Instance,
    budget: Budget<'_>,
) -> Result<(Flat, Unknowns), Halt> {
    let (flat, unknowns) = ground_for_milp(program, instance, false, budget)?;
    // A map of reals may have no keys in this instance.
    if flat.has_reals() {
        program.refuse_reals()?;
    }
    Ok((flat, unknowns))
}

/// Perhaps with [rows](crate::flat::Row): for the reals, or for each linear rule as it is written.
pub(crate) fn ground_for_milp(
    program: &Program,
    instance: &Instance,
    is_as_written: bool,
    budget: Budget<'_>,
) -> Result<(Flat, Unknowns), Halt> {
    let mut grounder = Grounder::new(program, instance, budget);
    grounder.flat.is_as_written = is_as_written;
    match grounder.constraint_model() {
        Ok(()) => {}
        // An unknown has no value to take, or the objective never has one.
        Err(Stop::Absent) => {
            let origin = grounder.flat.origins.len() - 1;
            grounder.flat.constraints.push((Constraint::Clause(Vec::new()), origin));
        }
        Err(stop) => return Err(stop.into_halt()),
    }
    grounder.finish()
}

impl<'a> Grounder<'a> {
    fn new(program: &'a Program, instance: &'a Instance, budget: Budget<'a>) -> Self {
        Self {
            program,
            board: Board::new(instance),
            budget,
            flat: Flat::new(program.source.clone()),
            unknowns: Unknowns::default(),
            defined: Vec::new(),
            locals: Vec::new(),
            guards: Vec::new(),
            switches: None,
            needs: Vec::new(),
            reusable: FxHashMap::default(),
            disjunctions: FxHashMap::default(),
            relations: FxHashMap::default(),
            variables: FxHashMap::default(),
            is_worth_remembering: program.worth_remembering(),
            memo: memo::Memo::default(),
            pieces: pieces::Pieces::default(),
            lookups: Vec::new(),
            states: Vec::new(),
            is_concrete: false,
            extremes: Vec::new(),
            span: Span::default(),
            account: Account::default(),
        }
    }

    fn finish(mut self) -> Result<(Flat, Unknowns), Halt> {
        self.close_pieces().and_then(|()| self.spell_out_totals()).map_err(Stop::into_halt)?;
        Ok((Flat { bytes: self.account.kept_bytes(), ..self.flat }, self.unknowns))
    }

    fn constraint_model(&mut self) -> Grounded<()> {
        let program = self.program;
        self.define()?;
        program.rules.iter().try_for_each(|rule| self.rule(rule))?;
        program.objective.iter().try_for_each(|(sense, term)| self.objective(*sense, term))?;
        self.tie_extremes()
    }

    /// Evaluates the definitions. Those that read a state have no value until one is entered.
    fn define(&mut self) -> Grounded<()> {
        let (program, instance) = (self.program, self.board.instance);
        for definition in &program.definitions {
            let kept = match definition {
                Definition::Given(index) => {
                    let given = Symbol::Known(inputs::given(program, &self.board, *index));
                    self.account.kept += given.own_terms();
                    Some((given, Vec::new()))
                }
                Definition::Param(index) => {
                    Some((inputs::param(instance, *index).into(), Vec::new()))
                }
                Definition::Let(term) if term.reads_state => None,
                Definition::Let(term) => {
                    self.begin("let".into(), term.span);
                    let kept = self.keep(|grounder| grounder.suspended(term))?;
                    self.hold(&kept)?;
                    kept
                }
                Definition::Find(find) => {
                    self.begin(find.name.clone(), find.span);
                    Some((self.find(find)?, Vec::new()))
                }
                Definition::State(state, start) => {
                    self.begin(state.name.clone(), state.span);
                    self.declare(state, start).map(|()| None)?
                }
            };
            self.defined.push(kept);
        }
        Ok(())
    }

    fn objective(&mut self, sense: Sense, term: &Term) -> Grounded<()> {
        self.begin("objective".into(), term.span);
        let value = self.evaluate(term)?;
        let needs = std::mem::take(&mut self.needs);
        self.switched(|grounder| needs.into_iter().try_for_each(|need| grounder.require([need])))?;
        self.span = term.span;
        let (cost, scale) = if self.flat.has_reals() {
            self.flat.continuous.cost = self.mixed(&value)?.times(&fraction::whole(sense.sign()));
            (Linear::default(), 1.into())
        } else if value.is_fractional() {
            let (whole, scale) = self.scaled(&[value])?;
            (self.linear(&whole[0])?, scale)
        } else {
            (self.linear(&value)?, 1.into())
        };
        let (cost, origin) = (self.combine([(&cost, sense.sign())])?, self.flat.origins.len() - 1);
        self.flat.objective = Some(Objective { cost, scale: scale.into(), sense, origin });
        Ok(())
    }

    /// Starts a statement, or a binding of one. What is written from now on comes from it.
    fn begin(&mut self, name: Arc<str>, span: Span) {
        self.hold_locals();
        let binding = self.locals.iter().filter_map(Symbol::known).cloned().collect();
        self.flat.origins.push(Origin { name, span, binding });
        self.span = span;
    }

    fn add(&mut self, constraint: Constraint) -> Grounded<()> {
        self.grow(constraint.size())?;
        self.flat.constraints.push((constraint, self.flat.origins.len() - 1));
        Ok(())
    }

    fn new_var(&mut self, domain: Domain) -> Grounded<Var> {
        self.grow(0)?;
        Ok(self.flat.new_var(domain))
    }

    fn mistake(&self, cause: impl Into<String>) -> Stop {
        Stop::Halt(self.program.source.error(self.span, cause).into())
    }

    fn mistake_with(&self, cause: &str, help: &str) -> Stop {
        Stop::Halt(self.program.source.error(self.span, cause).help(help).into())
    }

    /// A value that does not exist is the user's mistake, unless an unknown guards it.
    fn missing(&self, cause: impl FnOnce() -> String) -> Stop {
        match self.is_guarded() {
            true => Stop::Absent,
            false => Stop::Missing(self.program.source.error(self.span, cause())),
        }
    }

    /// Known states count as guards: what is missing without them has been looked for already.
    fn is_guarded(&self) -> bool {
        self.is_concrete || !self.guards.is_empty()
    }

    fn overflow(&self) -> Stop {
        self.mistake("this can overflow 64 bits")
    }
}
