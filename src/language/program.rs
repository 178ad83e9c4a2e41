//! A model after the type check: every name resolved, and every operator given its one meaning.

use std::collections::BTreeSet;
use std::sync::Arc;

use super::board::GridWord;
use super::recipe::Recipe;
use super::show::Shown;
use super::types::Type;
use crate::error::{Error, Source, Span};
use crate::flat::{Global, Sense};
use crate::instance::{Layout, Value};

#[derive(Debug)]
pub(crate) struct Program {
    pub(crate) source: Source,
    pub(crate) layout: Layout,
    /// The global constraints that the model uses.
    pub(crate) globals: Vec<Global>,
    /// Groups of (table, column) whose entries the model compares, or puts in one collection.
    pub(super) mixed: Vec<Vec<(usize, usize)>>,
    /// The named values, in the order in which they can be evaluated.
    pub(super) definitions: Vec<Definition>,
    /// One body for each `let` with parameters, and each list of types that it is called with.
    pub(super) functions: Vec<Term>,
    pub(super) requirements: Vec<Requirement>,
    /// In a model of moves, these are the goal.
    pub(super) rules: Vec<Rule>,
    pub(super) actions: Vec<Action>,
    pub(super) objective: Option<(Sense, Term)>,
    pub(super) shown: Vec<Shown>,
    pub(super) recipe: Recipe,
    /// The type of each `given`.
    pub(super) given_kinds: Vec<Type>,
}

#[derive(Debug)]
pub(super) enum Definition {
    Given(usize),
    Param(usize),
    Let(Term),
    Find(Find),
    /// With its value at the start.
    State(Find, Term),
}

/// An unknown, or a state.
#[derive(Debug)]
pub(super) struct Find {
    pub(super) name: Arc<str>,
    pub(super) span: Span,
    pub(super) kind: Type,
    pub(super) domain: Domain,
    /// It is no part of a solution, and need only have some value that fits.
    pub(super) is_helper: bool,
}

/// Each term is a set.
#[derive(Clone, Debug)]
pub(super) enum Domain {
    Member(Term),
    Subset(Term),
    Map(Term, Box<Domain>),
    /// Of these cells, and perhaps into these sets. It is only ever the whole domain of an unknown.
    Partition(Term, Option<Box<Term>>),
    /// But this is a list: of no bounds, of the least value, or of the least and the greatest.
    Real(Term),
}

#[derive(Debug)]
pub(super) struct Rule {
    /// The user's name for it, or else its line.
    pub(super) name: Arc<str>,
    pub(super) span: Span,
    pub(super) clauses: Vec<Clause>,
    pub(super) body: Term,
}

/// A `require`.
#[derive(Debug)]
pub(super) struct Requirement {
    /// Its name is the message.
    pub(super) rule: Rule,
    /// The definitions that it reads, at any remove.
    pub(super) needs: BTreeSet<usize>,
    /// The `given`s among them, in the order in which it speaks of them.
    pub(super) givens: Vec<usize>,
}

#[derive(Debug)]
pub(super) struct Action {
    pub(super) name: Arc<str>,
    pub(super) span: Span,
    /// Its binders, and then its `when` as a filter.
    pub(super) clauses: Vec<Clause>,
    /// The type of each name that the binders bind.
    pub(super) parameters: Vec<Type>,
    pub(super) writes: Vec<Write>,
    pub(super) cost: Term,
}

/// `state[key][key]… = value`, once for each binding of the clauses.
#[derive(Debug)]
pub(super) struct Write {
    /// Which of the model's states, from 0.
    pub(super) state: usize,
    pub(super) keys: Vec<Term>,
    pub(super) value: Term,
    pub(super) clauses: Vec<Clause>,
    pub(super) span: Span,
}

#[derive(Clone, Debug)]
pub(super) struct Term {
    pub(super) node: Node,
    pub(super) kind: Type,
    pub(super) span: Span,
    /// A collection, or the total of one, that is built inside a loop but does not depend on it.
    pub(super) is_reusable: bool,
    /// Directly, or through a `let`.
    pub(super) reads_state: bool,
    pub(super) height: usize,
    /// The outermost local name that it reads.
    pub(super) outermost: usize,
}

#[derive(Clone, Debug)]
pub(super) enum Node {
    Constant(Value),
    Defined(usize),
    /// Counted from the first parameter of the enclosing function.
    Local(usize),
    Call(usize, Vec<Term>),
    And(Box<[Term; 2]>),
    Or(Box<[Term; 2]>),
    If(Box<[Term; 3]>),
    /// A list.
    For(Box<Term>, Vec<Clause>),
    /// Evaluates every operand first.
    Apply(Op, Vec<Term>),
}

#[derive(Clone, Debug)]
pub(super) enum Clause {
    Bind(Pattern, Term),
    Filter(Term),
}

#[derive(Clone, Debug)]
pub(super) enum Pattern {
    Whole,
    Parts(Vec<Pattern>),
}

/// "Members" below is a set or a list.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) enum Op {
    Not,
    Compare(Comparison),
    /// Whether a value is among members, or with `false` whether it is not.
    In(bool),
    /// The same for the two ends of a range, which is never written out.
    Between(bool),

    Add,
    Subtract,
    Multiply,
    Divide,
    Remainder,
    Abs,
    Exact(Exact),

    Pair,
    Tuple,
    /// A pair plus a pair.
    Shift,
    /// A number times a pair.
    Scale,
    Corner,
    Link,
    Ends,
    Part(usize),

    Range,
    List,
    Set,
    Union,
    Difference,
    Intersection,
    Concatenate,
    /// The map that has one value at each of these keys.
    Fill,
    /// The map from these keys to the members of a list, in order.
    Zip,
    /// The map that has these entries, each a list of a key and its value.
    Map,
    Keys,
    Values,
    /// A map's value at a key.
    At,
    /// A map's values at those members that are its keys, or a list's at those that are positions.
    Select,
    /// A list's member at a position, from 1.
    Nth,

    Size,
    Sum,
    Product,
    Runs,
    Min,
    Max,
    First,
    Last,
    Any,
    All,

    Degree,
    Ray(Through),
    Piece(Through),
    Global(Global),
    Grid(GridWord),
    /// Has an operand that can have no value, such as `first({})`, and so is never applied.
    Impossible,
}

/// What the last operand of a ray or a piece is.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) enum Through {
    Cells,
    Links,
    /// A map, through whose equal values it goes.
    Equals,
    /// Sets of cells, such as a partition.
    Parts,
}

/// Arithmetic on fractions and reals.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) enum Exact {
    Add,
    Subtract,
    Multiply,
    Divide,
    Abs,
    Sum,
    Min,
    Max,
    /// To a whole number, or to as many decimal places as a second operand says.
    Round(Rounding),
    /// The square root, rounded likewise.
    Root(Rounding),
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) enum Rounding {
    Down,
    Up,
    /// A half goes away from zero.
    Nearest,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) enum Comparison {
    Equal,
    NotEqual,
    Less,
    AtMost,
}

impl Program {
    pub(crate) fn sense(&self) -> Option<Sense> {
        let of_plans = self.has_moves().then_some(Sense::Minimize);
        self.objective.as_ref().map(|(sense, _)| *sense).or(of_plans)
    }

    pub(crate) fn has_reals(&self) -> bool {
        self.first_real().is_some()
    }

    /// For all that is done by search.
    pub(super) fn refuse_reals(&self) -> Result<(), Error> {
        let Some(span) = self.first_real() else { return Ok(()) };
        let error =
            self.source.error(span, "this unknown is real, and search needs finite domains");
        Err(error.help("only MILP applies: `solve` picks it, and `compare` and `export` use it"))
    }

    fn first_real(&self) -> Option<Span> {
        self.definitions.iter().find_map(|definition| match definition {
            Definition::Find(find) if find.kind.has(|kind| *kind == Type::Real) => Some(find.span),
            _ => None,
        })
    }

    /// Whether its objective or a solution can be other than whole.
    pub(crate) fn has_fractions(&self) -> bool {
        let objective = self.objective.iter().map(|(_, term)| &term.kind);
        self.finds().map(|find| &find.kind).chain(objective).any(|it| it.has(Type::is_fractional))
    }

    pub(crate) fn has_moves(&self) -> bool {
        !self.actions.is_empty()
    }

    /// The column, and all that the model mixes with it.
    pub(super) fn mixed_with(&self, column: (usize, usize)) -> Vec<(usize, usize)> {
        self.mixed
            .iter()
            .find(|group| group.contains(&column))
            .cloned()
            .unwrap_or_else(|| vec![column])
    }

    /// The unknowns that make up a solution, which the helpers do not.
    pub(super) fn finds(&self) -> impl Iterator<Item = &Find> {
        self.definitions.iter().filter_map(|definition| match definition {
            Definition::Find(find) if !find.is_helper => Some(find),
            _ => None,
        })
    }

    pub(super) fn states(&self) -> impl Iterator<Item = &Find> {
        self.definitions.iter().filter_map(|definition| match definition {
            Definition::State(state, _) => Some(state),
            _ => None,
        })
    }

    /// The values of the `find`s, from those of the `find`s and then the helpers.
    pub(crate) fn without_helpers(&self, mut values: Vec<Value>) -> Vec<Value> {
        values.truncate(self.finds().count());
        values
    }

    /// Names the values of the `find`s, and shows their truth values as such.
    pub(crate) fn present(&self, values: &[Value]) -> Vec<(Arc<str>, Value)> {
        let named = |(find, value): (&Find, _)| (find.name.clone(), find.kind.present(value));
        self.finds().zip(values).map(named).collect()
    }

    /// For each function, whether its value takes long enough to be worth keeping, and stays the same.
    pub(super) fn worth_remembering(&self) -> Vec<bool> {
        let is_slow = |term: &Term| matches!(term.node, Node::For(..) | Node::Call(..));
        let is_worth_it = |body: &Term| {
            !body.reads_state
                && (body.kind.is_collection() || Term::all_within(vec![body]).any(is_slow))
        };
        self.functions.iter().map(is_worth_it).collect()
    }

    /// The term itself, or what it stands for if it is the name of a `let`.
    pub(super) fn spelt_out<'a>(&'a self, mut term: &'a Term) -> &'a Term {
        while let Node::Defined(index) = term.node
            && let Definition::Let(meaning) = &self.definitions[index]
        {
            term = meaning;
        }
        term
    }

    /// Every term that is part of no other, but for what actions write and cost.
    pub(super) fn outermost_terms(&self) -> Vec<&Term> {
        let mut terms: Vec<_> = self.functions.iter().collect();
        terms.extend(self.objective.iter().map(|(_, term)| term));
        terms.extend(self.definitions.iter().filter_map(|definition| match definition {
            Definition::Let(term) => Some(term),
            Definition::Find(find) | Definition::State(find, _) => {
                Some(find.domain.outermost_set())
            }
            Definition::Given(_) | Definition::Param(_) => None,
        }));
        for rule in &self.rules {
            terms.extend(rule.clauses.iter().map(Clause::term).chain([&rule.body]));
        }
        terms.extend(self.actions.iter().flat_map(|action| &action.clauses).map(Clause::term));
        terms
    }
}

impl Domain {
    /// The set of its members, its candidates or its keys.
    pub(super) fn outermost_set(&self) -> &Term {
        let (Self::Member(set)
        | Self::Subset(set)
        | Self::Map(set, _)
        | Self::Partition(set, _)
        | Self::Real(set)) = self;
        set
    }
}

impl Term {
    /// The terms, and their parts at any depth.
    pub(super) fn all_within(mut terms: Vec<&Self>) -> impl Iterator<Item = &Self> {
        std::iter::from_fn(move || {
            let term = terms.pop()?;
            match &term.node {
                Node::Apply(_, parts) | Node::Call(_, parts) => terms.extend(parts),
                Node::And(parts) | Node::Or(parts) => terms.extend(&**parts),
                Node::If(parts) => terms.extend(&**parts),
                Node::For(body, clauses) => {
                    terms.extend(clauses.iter().map(Clause::term).chain([&**body]));
                }
                Node::Constant(_) | Node::Defined(_) | Node::Local(_) => {}
            }
            Some(term)
        })
    }

    /// A value that does not exist makes the nearest condition around it false.
    pub(super) fn is_condition(&self) -> bool {
        matches!(self.kind, Type::Truth)
    }
}

impl Pattern {
    /// How many names it binds.
    pub(super) fn names(&self) -> usize {
        match self {
            Self::Whole => 1,
            Self::Parts(parts) => parts.iter().map(Self::names).sum(),
        }
    }
}

impl Clause {
    /// The set of a binder, or the test of a filter.
    pub(super) fn term(&self) -> &Term {
        let (Self::Bind(_, term) | Self::Filter(term)) = self;
        term
    }
}

impl Definition {
    pub(super) fn reads_state(&self) -> bool {
        matches!(self, Self::State(..) | Self::Let(Term { reads_state: true, .. }))
    }
}
