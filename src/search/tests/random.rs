//! Tiny flat models from a seed, with all the awkward cases that a grounder may produce.

use fastrand::Rng;
use itertools::Itertools;

use crate::flat::{
    Atom, Constraint, Domain, Edge, Ends, Flat, Graph, Linear, Lit, Network, Relation, Sequence,
    Sizes, Task, Trail, Var,
};
use crate::instance::Value;

/// New variables are made only while brute force has fewer assignments than this to try.
const ASSIGNMENTS: u64 = 600;

pub(super) struct Maker {
    pub(super) rng: Rng,
    pub(super) flat: Flat,
}

impl Maker {
    fn var_in(&mut self, domain: Domain) -> Var {
        let assignments: u64 = self.flat.domains.iter().map(Domain::size).product();
        if assignments > ASSIGNMENTS || self.rng.u8(..12) == 0 {
            return self.rng.choice(self.flat.vars().collect_vec()).expect("there is always one");
        }
        let var = self.flat.new_var(domain);
        if self.rng.u8(..5) > 0 {
            self.flat.decisions.push(var);
        }
        var
    }

    fn var(&mut self) -> Var {
        let least = self.rng.i64(-2..3);
        let domain = match self.rng.u8(..8) {
            0 => Domain::range(least, least + self.rng.i64(12..20)),
            1 => Domain::of(vec![least, 4, 1_000_000]).expect("it has values"),
            _ => Domain::range(least, least + self.rng.i64(0..4)),
        };
        self.var_in(domain)
    }

    fn lit(&mut self) -> Lit {
        let var = match self.rng.u8(..12) {
            0 => return Lit::FALSE,
            1 => return Lit::TRUE,
            2 => self.var(),
            _ => self.var_in(Domain::range(0, 1)),
        };
        let lit = Lit { var, value: self.value(var), is_equal: true };
        if self.rng.bool() { lit } else { !lit }
    }

    fn value(&mut self, var: Var) -> i64 {
        let value = self.rng.choice(self.flat.domain(var).values().collect_vec());
        value.expect("a domain is never empty") + i64::from(self.rng.u8(..20) == 0)
    }

    fn several<T>(&mut self, most: usize, mut make: impl FnMut(&mut Self) -> T) -> Vec<T> {
        (0..self.rng.usize(..=most)).map(|_| make(self)).collect()
    }

    /// A sum that is zero, or nearly, somewhere in its range.
    fn sum(&mut self) -> Linear {
        let (heaviest, counts) = (if self.rng.bool() { 1 } else { 5 }, self.rng.bool());
        let parts = self.several(9, |maker| {
            let var = if counts { maker.lit().var } else { maker.var() };
            let atom =
                if maker.rng.bool() { Atom::Var(var) } else { Atom::Is(var, maker.value(var)) };
            (Linear::atom(atom), maker.rng.i64(-heaviest..=heaviest))
        });
        let sum = Linear::combine(parts.iter().map(|(part, factor)| (part, *factor)));
        self.near_zero(sum.expect("the factors are small"))
    }

    fn near_zero(&mut self, sum: Linear) -> Linear {
        let somewhere = self.flat.vars().map(|var| self.value(var)).collect_vec();
        Linear { constant: sum.constant - sum.value(&somewhere) as i64, ..sum }
    }

    /// Any sum, or one over all the edges of a trail or the points of a piece.
    pub(super) fn cost(&mut self, constraint: &Constraint) -> Linear {
        let lits = match constraint {
            Constraint::Trail(trail) => trail.graph.edges.iter().map(|edge| edge.chosen).collect(),
            Constraint::Connected(network) => network.present.clone(),
            _ => return self.sum(),
        };
        let weights = [1..2, 1..2, -1..0, -9..20][self.rng.usize(..4)].clone();
        let part = |lit: Lit| {
            (Linear::atom(Atom::Is(lit.var, lit.value)), if lit.is_equal { 1 } else { -1 })
        };
        let parts = lits.into_iter().map(part).collect_vec();
        let parts = parts.iter().map(|(part, sign)| (part, sign * self.rng.i64(weights.clone())));
        Linear::combine(parts).expect("the factors are small")
    }

    pub(super) fn size_of(&mut self, constraint: &Constraint) -> Constraint {
        let (size, relation) = (self.cost(constraint), self.relation());
        Constraint::Linear { when: Lit::TRUE, sum: self.near_zero(size), relation }
    }

    fn relation(&mut self) -> Relation {
        if self.rng.bool() { Relation::Zero } else { Relation::AtMostZero }
    }

    fn graph(&mut self, points: usize, mut chosen: impl FnMut(&mut Self) -> Lit) -> Graph {
        let mut pairs = (0..points).flat_map(|b| (0..b).map(move |a| [a, b])).collect_vec();
        self.rng.shuffle(&mut pairs);
        pairs.truncate(points + self.rng.usize(..5));
        let edges = pairs.into_iter().map(|ends| Edge { ends, chosen: chosen(self) }).collect();
        Graph { points: (0..points as i64).map(Value::Int).collect(), edges }
    }

    pub(super) fn clause(&mut self) -> Constraint {
        Constraint::Clause(self.several(4, Self::lit))
    }

    pub(super) fn linear(&mut self) -> Constraint {
        let when = if self.rng.bool() { Lit::TRUE } else { self.lit() };
        Constraint::Linear { when, sum: self.sum(), relation: self.relation() }
    }

    pub(super) fn distinct(&mut self) -> Constraint {
        Constraint::Distinct(self.several(5, Self::var))
    }

    /// A `distinct`, and a total for some of its variables.
    pub(super) fn cage(&mut self) -> Vec<Constraint> {
        let house = self.several(5, |maker| {
            let least = maker.rng.i64(-1..3);
            maker.var_in(Domain::range(least, least + 4))
        });
        let sign = if self.rng.bool() { 1 } else { -1 };
        let cage = house.iter().skip(self.rng.usize(..2)).copied().sorted().dedup().collect_vec();
        let total: i64 = cage.iter().map(|&var| self.value(var)).sum();
        let terms = cage.into_iter().map(|var| (Atom::Var(var), sign)).collect();
        let sum = Linear { terms, constant: -sign * total };
        vec![
            Constraint::Distinct(house),
            Constraint::Linear { when: Lit::TRUE, sum, relation: Relation::Zero },
        ]
    }

    pub(super) fn sequence(&mut self) -> Constraint {
        let cells = self.rng.usize(..=5);
        let number = |maker: &mut Self| {
            let clue = maker.rng.i64(1..=cells as i64);
            let domain = match maker.rng.u8(..10) {
                0..=2 => Domain::range(clue, clue),
                3 => Domain::range(-1, 14),
                _ => Domain::range(1, cells as i64),
            };
            maker.var_in(domain)
        };
        let numbers = (0..cells).map(|_| number(self)).collect();
        let mut steps =
            |from| (0..cells).filter(|&to| to != from && self.rng.u8(..4) > 0).collect();
        let successors = (0..cells).map(&mut steps).collect();
        let cells = (0..cells as i64).map(Value::Int).collect();
        Constraint::Sequence(Box::new(Sequence { numbers, successors, cells }))
    }

    pub(super) fn trail(&mut self) -> Constraint {
        let points = self.rng.usize(..8);
        let ends = match self.rng.usize(..3).min(points) {
            0 => Ends::Closed,
            1 => Ends::From(0),
            _ => Ends::Between(1, 0),
        };
        Constraint::Trail(Box::new(Trail { graph: self.graph(points, Self::lit), ends }))
    }

    pub(super) fn circuit(&mut self) -> Constraint {
        let points = self.rng.usize(..6);
        let mut arcs = (0..points).permutations(2).map(|ends| [ends[0], ends[1]]).collect_vec();
        self.rng.shuffle(&mut arcs);
        arcs.truncate(points + self.rng.usize(..7));
        let edges = arcs.into_iter().map(|ends| Edge { ends, chosen: self.lit() }).collect();
        let graph = Graph { points: (0..points as i64).map(Value::Int).collect(), edges };
        Constraint::Trail(Box::new(Trail { graph, ends: Ends::Circuit }))
    }

    /// Mostly with starts so wide that they are kept as bounds, and with little time to spare.
    pub(super) fn disjoint(&mut self) -> Constraint {
        let start = |maker: &mut Self| match (maker.rng.u8(..6), maker.rng.i64(-3..3)) {
            (0, _) => maker.var(),
            (_, least) => maker.var_in(Domain::range(least, least + 12)),
        };
        let starts = self.several(5, start).into_iter().unique();
        Constraint::Disjoint(
            starts.map(|start| Task { start, length: self.rng.i64(1..10) }).collect(),
        )
    }

    pub(super) fn connected(&mut self) -> Constraint {
        let present = self.several(9, Self::lit);
        let rarity = self.rng.u8(2..30);
        let chosen =
            |maker: &mut Self| if maker.rng.u8(..rarity) == 0 { maker.lit() } else { Lit::TRUE };
        let graph = self.graph(present.len(), chosen);
        Constraint::Connected(Box::new(Network { graph, present }))
    }

    /// Bounds on one count, from both sides, each under a condition.
    pub(super) fn counts(&mut self) -> Vec<Constraint> {
        let flags = (0..8).map(|_| self.flat.new_var(Domain::range(0, 1))).collect_vec();
        self.flat.decisions.extend(&flags);
        let signs = flags.iter().map(|_| if self.rng.u8(..4) == 0 { -1 } else { 1 }).collect_vec();
        let bound = |_| {
            let (side, guard) = (if self.rng.bool() { 1 } else { -1 }, flags[self.rng.usize(..8)]);
            let terms =
                flags.iter().zip(&signs).map(|(&flag, &sign)| (Atom::Var(flag), sign * side));
            let sum = self.near_zero(Linear { terms: terms.collect(), constant: 0 });
            let when = self.flat.is(guard, self.rng.i64(0..2));
            Constraint::Linear { when, sum, relation: Relation::AtMostZero }
        };
        (0..8).map(bound).collect()
    }

    pub(super) fn acyclic(&mut self) -> Constraint {
        let points = self.rng.usize(..8);
        Constraint::Acyclic(Box::new(self.graph(points, Self::lit)))
    }

    pub(super) fn sizes(&mut self) -> Constraint {
        let points = self.rng.usize(1..8);
        let sizes = self.several(4, |maker| (maker.rng.usize(..points), maker.var()));
        Constraint::Sizes(Box::new(Sizes { graph: self.graph(points, Self::lit), sizes }))
    }

    pub(super) fn any(&mut self) -> Constraint {
        let kinds = [
            Self::clause,
            Self::linear,
            Self::distinct,
            Self::sequence,
            Self::trail,
            Self::circuit,
            Self::disjoint,
            Self::connected,
            Self::acyclic,
            Self::sizes,
        ];
        kinds[self.rng.usize(..kinds.len())](self)
    }
}
