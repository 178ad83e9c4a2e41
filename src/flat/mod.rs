//! What the general back ends read: finite variables, constraints over them, and an objective.
//!
//! A flat model has no names, loops or collections left in it. Each constraint remembers the rule
//! and the binding that it came from, so that a back end's refusal points at the user's line.

mod affine;
mod continuous;
mod domain;
mod linear;
mod numbering;
mod space;

use std::ops::{ControlFlow, Not};

use itertools::Itertools;

pub(crate) use affine::{Affine, Interval};
pub(crate) use continuous::{Continuous, Mixed, Operand, Point, Row};
pub(crate) use domain::Domain;
pub(crate) use linear::{Atom, Linear};
pub(crate) use numbering::{Numbering, StateId};
pub(crate) use space::{Packed, Pursuit, Space, Successor, Walk};

use crate::error::{Source, Span};
use crate::instance::{Fraction, Value, fraction};
use crate::record::Halt;

#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub(crate) struct Var(u32);

impl Var {
    pub(crate) fn index(self) -> usize {
        self.0 as usize
    }

    /// Whether none is named twice.
    pub(crate) fn are_distinct(vars: &[Self]) -> bool {
        vars.iter().sorted_unstable().tuple_windows().all(|(a, b)| a != b)
    }
}

/// The statement `var = value`, or its negation.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub(crate) struct Lit {
    pub(crate) var: Var,
    pub(crate) value: i64,
    pub(crate) is_equal: bool,
}

impl Lit {
    /// The first variable of every flat model is fixed at 1.
    pub(crate) const TRUE: Self = Self { var: Var(0), value: 1, is_equal: true };
    pub(crate) const FALSE: Self = Self { is_equal: false, ..Self::TRUE };

    pub(crate) fn constant(truth: bool) -> Self {
        if truth { Self::TRUE } else { Self::FALSE }
    }

    pub(crate) fn holds(self, values: &[i64]) -> bool {
        (values[self.var.index()] == self.value) == self.is_equal
    }
}

impl Not for Lit {
    type Output = Self;

    fn not(self) -> Self {
        Self { is_equal: !self.is_equal, ..self }
    }
}

/// How a sum stands to zero.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub(crate) enum Relation {
    Zero,
    AtMostZero,
}

#[derive(Clone, Debug)]
pub(crate) enum Constraint {
    /// At least one holds.
    Clause(Vec<Lit>),
    Linear {
        when: Lit,
        sum: Linear,
        relation: Relation,
    },
    Distinct(Vec<Var>),
    Sequence(Box<Sequence>),
    Trail(Box<Trail>),
    Connected(Box<Network>),
    /// No two overlap. Each has a variable of its own.
    Disjoint(Vec<Task>),
    /// The chosen edges form no cycle.
    Acyclic(Box<Graph>),
    Sizes(Box<Sizes>),
}

impl Constraint {
    /// How many literals, terms, variables, points and edges it has.
    pub(crate) fn size(&self) -> usize {
        match self {
            Self::Clause(lits) => lits.len(),
            Self::Linear { sum, .. } => sum.terms.len(),
            Self::Distinct(vars) => vars.len(),
            Self::Disjoint(tasks) => tasks.len(),
            Self::Sequence(sequence) => sequence.successors.iter().map(|to| 1 + to.len()).sum(),
            Self::Trail(trail) => trail.graph.points.len() + trail.graph.edges.len(),
            Self::Connected(network) => network.present.len() + network.graph.edges.len(),
            Self::Acyclic(graph) => graph.points.len() + graph.edges.len(),
            Self::Sizes(it) => it.graph.points.len() + it.graph.edges.len() + it.sizes.len(),
        }
    }

    /// Each variable, as often as it is named.
    pub(crate) fn vars(&self) -> Vec<Var> {
        let edges = |graph: &Graph| graph.edges.iter().map(|it| it.chosen.var).collect::<Vec<_>>();
        match self {
            Self::Clause(lits) => lits.iter().map(|lit| lit.var).collect(),
            Self::Linear { when, sum, .. } => {
                sum.terms.iter().map(|(atom, _)| atom.var()).chain([when.var]).collect()
            }
            Self::Distinct(vars) => vars.clone(),
            Self::Disjoint(tasks) => tasks.iter().map(|task| task.start).collect(),
            Self::Sequence(sequence) => sequence.numbers.clone(),
            Self::Trail(trail) => edges(&trail.graph),
            Self::Connected(network) => {
                network.present.iter().map(|lit| lit.var).chain(edges(&network.graph)).collect()
            }
            Self::Acyclic(graph) => edges(graph),
            Self::Sizes(it) => it.sizes.iter().map(|size| size.1).chain(edges(&it.graph)).collect(),
        }
    }
}

/// The constraints that back ends may treat in ways of their own.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Global {
    Distinct,
    Sequence,
    Path,
    Loop,
    Circuit,
    Disjoint,
    Connected,
    Acyclic,
}

/// The cells take the numbers 1, 2, 3, …, and each number's cell leads to the next one's.
#[derive(Clone, Debug)]
pub(crate) struct Sequence {
    pub(crate) numbers: Vec<Var>,
    /// For each cell, the other cells that are one step on. Steps need not be reversible.
    pub(crate) successors: Vec<Vec<usize>>,
    pub(crate) cells: Vec<Value>,
}

impl Sequence {
    pub(crate) fn arcs(&self) -> impl Iterator<Item = (usize, usize)> {
        self.successors
            .iter()
            .enumerate()
            .flat_map(|(from, to)| to.iter().map(move |&to| (from, to)))
    }

    pub(crate) fn predecessors(&self) -> Vec<Vec<usize>> {
        let mut predecessors = vec![Vec::new(); self.numbers.len()];
        self.arcs().for_each(|(from, to)| predecessors[to].push(from));
        predecessors
    }
}

/// It takes up the times from its start to just before `start + length`. The length is at least 1.
#[derive(Clone, Copy, Debug)]
pub(crate) struct Task {
    pub(crate) start: Var,
    pub(crate) length: i64,
}

impl Task {
    /// How long after the start of the `next` it ends.
    pub(crate) fn overrun(&self, next: &Self) -> Linear {
        let mut terms = vec![(Atom::Var(self.start), 1), (Atom::Var(next.start), -1)];
        terms.sort();
        Linear { terms, constant: self.length }
    }
}

/// An undirected graph with no loops or repeated edges. Each edge may be chosen or not.
#[derive(Clone, Debug)]
pub(crate) struct Graph {
    pub(crate) points: Vec<Value>,
    pub(crate) edges: Vec<Edge>,
}

#[derive(Clone, Copy, Debug)]
pub(crate) struct Edge {
    pub(crate) ends: [usize; 2],
    pub(crate) chosen: Lit,
}

impl Graph {
    /// For each point, its edges and the points at their other ends.
    pub(crate) fn incidence(&self) -> Vec<Vec<(usize, usize)>> {
        let mut incidence = vec![Vec::new(); self.points.len()];
        for (edge, &Edge { ends: [a, b], .. }) in self.edges.iter().enumerate() {
            incidence[a].push((edge, b));
            incidence[b].push((edge, a));
        }
        incidence
    }

    /// Of a point's own edges, those that have it as their first end, and as their second.
    pub(crate) fn out_and_in(&self, point: usize, incident: &[(usize, usize)]) -> [Vec<usize>; 2] {
        let edges = || incident.iter().map(|&(edge, _)| edge);
        [0, 1].map(|end| edges().filter(|&edge| self.edges[edge].ends[end] == point).collect())
    }
}

/// The chosen edges form one cycle or one simple path.
#[derive(Clone, Debug)]
pub(crate) struct Trail {
    pub(crate) graph: Graph,
    pub(crate) ends: Ends,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Ends {
    /// A cycle, which is not empty.
    Closed,
    /// A cycle that takes each edge from its first end to its second. Only here may two points have two
    /// edges, one each way, and those are a cycle too.
    Circuit,
    /// A path from this point, which may be empty.
    From(usize),
    /// A path between two different points.
    Between(usize, usize),
}

impl Ends {
    pub(crate) fn is_cycle(self) -> bool {
        matches!(self, Self::Closed | Self::Circuit)
    }
}

/// The present points form one piece, or none. An edge counts if it is chosen and both of its ends
/// are present.
#[derive(Clone, Debug)]
pub(crate) struct Network {
    pub(crate) graph: Graph,
    pub(crate) present: Vec<Lit>,
}

/// The chosen edges join the points into pieces. Each variable is the size of its point's piece.
#[derive(Clone, Debug)]
pub(crate) struct Sizes {
    pub(crate) graph: Graph,
    pub(crate) sizes: Vec<(usize, Var)>,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Sense {
    Minimize,
    Maximize,
}

impl Sense {
    /// The factor that turns this objective into one to minimise, and back.
    pub(crate) fn sign(self) -> i64 {
        match self {
            Self::Minimize => 1,
            Self::Maximize => -1,
        }
    }
}

#[derive(Clone, Debug)]
pub(crate) struct Objective {
    /// To be minimised: the model's objective times its sense's sign, and times `scale`.
    pub(crate) cost: Linear,
    /// What makes an objective of fractions whole.
    pub(crate) scale: Fraction,
    pub(crate) sense: Sense,
    pub(crate) origin: usize,
}

impl Objective {
    /// The model's objective at this cost.
    pub(crate) fn at(&self, cost: &Fraction) -> Fraction {
        cost * fraction::whole(self.sense.sign()) / &self.scale
    }
}

/// One statement of the model, with values for its `for`.
#[derive(Clone, Debug)]
pub(crate) struct Origin {
    pub(crate) name: std::sync::Arc<str>,
    pub(crate) span: Span,
    pub(crate) binding: Vec<Value>,
}

/// Turns one [`Origin`]'s requirements on and off.
#[derive(Clone, Copy, Debug)]
pub(crate) struct Switch {
    pub(crate) is_on: Lit,
    pub(crate) origin: usize,
}

#[derive(Clone, Debug)]
pub(crate) struct Flat {
    pub(crate) source: Source,
    pub(crate) domains: Vec<Domain>,
    /// The variables of the `find`s. Two solutions differ only if they differ in these.
    pub(crate) decisions: Vec<Var>,
    /// Each with its index in `origins`.
    pub(crate) constraints: Vec<(Constraint, usize)>,
    pub(crate) origins: Vec<Origin>,
    pub(crate) objective: Option<Objective>,
    pub(crate) continuous: Continuous,
    /// Its linear rules are rows as the user wrote them, and MILP is not to narrow its domains.
    pub(crate) is_as_written: bool,
    /// The cost less its optimum, once [`hold_cost`](Self::hold_cost) has made that a constraint.
    pub(crate) held_cost: Option<Linear>,
    /// About what it takes in memory, which a back end must leave room for.
    pub(crate) bytes: usize,
}

/// How the user knows a variable of a `find`.
pub(crate) struct Label<'a> {
    pub(crate) operand: Operand,
    pub(crate) name: &'a str,
    pub(crate) keys: Vec<&'a Value>,
    /// What its values 0, 1, 2, … stand for, if they are not numbers.
    pub(crate) members: Option<&'a [Value]>,
}

/// Takes each solution, as a value for every variable, and says whether to look for another.
pub(crate) type Visitor<'a> = dyn FnMut(&[i64]) -> ControlFlow<()> + 'a;

/// How far an optimisation has come. It is filled in as it goes, so it survives a limit.
#[derive(Clone, Debug, Default)]
pub(crate) struct Progress {
    pub(crate) best: Option<Vec<i64>>,
    /// No solution costs less.
    pub(crate) bound: Option<i64>,
}

impl Flat {
    pub(crate) fn new(source: Source) -> Self {
        Self {
            source,
            domains: vec![Domain::range(1, 1)],
            decisions: Vec::new(),
            constraints: Vec::new(),
            origins: Vec::new(),
            objective: None,
            continuous: Continuous::default(),
            is_as_written: false,
            held_cost: None,
            bytes: 0,
        }
    }

    pub(crate) fn new_var(&mut self, domain: Domain) -> Var {
        self.domains.push(domain);
        Var(self.domains.len() as u32 - 1)
    }

    pub(crate) fn vars(&self) -> impl Iterator<Item = Var> + use<> {
        (0..self.domains.len() as u32).map(Var)
    }

    pub(crate) fn domain(&self, var: Var) -> &Domain {
        &self.domains[var.index()]
    }

    /// The literal `var = value`, in the one form that it has.
    pub(crate) fn is(&self, var: Var, value: i64) -> Lit {
        let domain = self.domain(var);
        match domain.size() {
            _ if !domain.contains(value) => Lit::FALSE,
            1 => Lit::TRUE,
            2 => Lit { var, value: domain.max(), is_equal: value == domain.max() },
            _ => Lit { var, value, is_equal: true },
        }
    }

    /// The least and the greatest value that the domains allow.
    pub(crate) fn bounds(&self, sum: &Linear) -> (i128, i128) {
        sum.bounds(|atom| self.ends(atom))
    }

    pub(crate) fn ends(&self, atom: Atom) -> (i64, i64) {
        match atom {
            Atom::Var(var) => (self.domain(var).min(), self.domain(var).max()),
            Atom::Is(..) => (0, 1),
        }
    }

    /// Keeps only the solutions that cost exactly `cost`, and drops the objective.
    pub(crate) fn hold_cost(&mut self, cost: i64) -> Option<()> {
        let Objective { cost: mut sum, origin, .. } = self.objective.take()?;
        sum.constant = sum.constant.checked_sub(cost)?;
        self.held_cost = Some(sum.clone());
        let held = Constraint::Linear { when: Lit::TRUE, sum, relation: Relation::Zero };
        self.constraints.push((held, origin));
        Some(())
    }

    /// The error for a statement that a back end cannot take.
    pub(crate) fn refuse(&self, origin: usize, cause: &str, help: &str) -> Halt {
        Halt::Mistake(self.source.error(self.origins[origin].span, cause).help(help))
    }
}
