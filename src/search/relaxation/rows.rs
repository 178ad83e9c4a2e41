//! The part of a flat model that is linear in the solver's variables.

use std::iter::repeat_n;

use itertools::Itertools;

use super::simplex::Sparse;
use crate::flat::{Constraint, Ends, Flat, Lit, Relation, Trail};
use crate::search::fact::{Fact, Int, Test};
use crate::search::inequality::Term;
use crate::search::linear::Sum;
use crate::search::numbers::{Number, Numbers};

/// Says that the sum of these variables, each times its factor, lies in a range.
#[derive(Clone, Debug)]
pub(super) struct Row {
    pub(super) factors: Vec<(u32, i64)>,
    pub(super) low: i64,
    pub(super) high: i64,
}

impl Row {
    /// The row that terms add up to between `low` and `high`. `None` if one is not linear.
    pub(super) fn new(terms: &[Term], low: i64, high: i64) -> Option<Self> {
        let mut row = Self { factors: Vec::new(), low, high };
        for term in terms {
            match *term {
                Term::Flag(weight, fact) => row.add_flag(weight, fact)?,
                Term::Table(ref entries) => {
                    entries.iter().try_for_each(|&(weight, fact)| row.add_flag(weight, fact))?
                }
                Term::Rising(weight, int) => row.factors.push((int.variable, weight)),
                Term::Falling(weight, int) => {
                    row.factors.push((int.variable, -weight));
                    row.add_constant(term.greatest())?;
                }
            }
        }
        Some(row)
    }

    /// The same row, with each variable named once, by its place among the columns.
    pub(super) fn over(self, columns: &[Int]) -> Option<Self> {
        let mut factors = Vec::with_capacity(self.factors.len());
        for like in self.factors.into_iter().sorted().collect_vec().chunk_by(|a, b| a.0 == b.0) {
            let column = columns.binary_search_by_key(&like[0].0, |column| column.variable).ok()?;
            let factor = like.iter().try_fold(0_i64, |sum, entry| sum.checked_add(entry.1))?;
            factors.extend((factor != 0).then_some((column as u32, factor)));
        }
        Some(Self { factors, ..self })
    }

    /// The simplex sees the row divided by this.
    pub(super) fn scale(&self) -> f64 {
        self.factors.iter().map(|&(_, factor)| factor.unsigned_abs()).fold(1, u64::max) as f64
    }

    pub(super) fn scaled(&self) -> Sparse {
        let scale = self.scale();
        let scaled = |&(column, factor): &(u32, i64)| (column as usize, factor as f64 / scale);
        self.factors.iter().map(scaled).collect()
    }

    fn add_flag(&mut self, weight: i64, fact: Fact) -> Option<()> {
        let (factor, constant) = match fact.test {
            Test::Above => (weight, 0),
            Test::AtMost => (-weight, weight),
            Test::Is | Test::IsNot => return None,
        };
        if fact.is_constant() {
            return self.add_constant(factor + constant);
        }
        self.factors.push((fact.variable, factor));
        self.add_constant(constant)
    }

    fn add_constant(&mut self, constant: i64) -> Option<()> {
        (self.low, self.high) = (self.low.checked_sub(constant)?, self.high.checked_sub(constant)?);
        Some(())
    }

    pub(super) fn count(
        facts: impl Iterator<Item = Fact>,
        low: usize,
        high: usize,
    ) -> Option<Self> {
        Self::new(&facts.map(|fact| Term::Flag(1, fact)).collect_vec(), low as i64, high as i64)
    }
}

/// The sums that always hold. One that cannot be a row is `None`.
pub(super) fn sums(flat: &Flat, numbers: &Numbers) -> impl Iterator<Item = Option<Row>> {
    flat.constraints.iter().map(|(constraint, _)| match constraint {
        Constraint::Linear { when, sum, relation } if numbers.fact(*when) == Fact::TRUE => {
            let sum = Sum::new(numbers, sum, 1).ok()?;
            let limit = sum.limit()?;
            Row::new(&sum.terms, if *relation == Relation::Zero { limit } else { 0 }, limit)
        }
        _ => None,
    })
}

pub(super) fn trails(flat: &Flat) -> impl Iterator<Item = &Trail> {
    flat.constraints.iter().filter_map(|(constraint, _)| match constraint {
        Constraint::Trail(trail) => Some(&**trail),
        _ => None,
    })
}

/// A visited point has two edges, or fewer where a path may end. In a circuit it has one each way.
pub(super) fn degrees(trail: &Trail, visited: &[Fact], numbers: &Numbers) -> Vec<Option<Row>> {
    let rows = |(point, incident): (usize, &Vec<(usize, usize)>)| {
        let row = |edges: Vec<usize>, usual: usize, [low, high]: [usize; 2]| {
            let edges = edges.into_iter().map(|edge| numbers.fact(trail.graph.edges[edge].chosen));
            Row::count(edges.chain(repeat_n(!visited[point], usual)), low, high)
        };
        let range = match trail.ends {
            Ends::From(start) if point == start => [0, 1],
            Ends::From(_) => [1, 2],
            Ends::Between(start, end) if point == start || point == end => [1, 1],
            Ends::Between(..) | Ends::Closed => [2, 2],
            Ends::Circuit => {
                return trail
                    .graph
                    .out_and_in(point, incident)
                    .map(|arcs| row(arcs, 1, [1, 1]))
                    .into();
            }
        };
        vec![row(incident.iter().map(|&(edge, _)| edge).collect(), 2, range)]
    };
    trail.graph.incidence().iter().enumerate().flat_map(rows).collect()
}

/// One value for each variable, each value at most once in a `distinct`, and the clauses.
pub(super) fn logic(flat: &Flat, numbers: &Numbers) -> impl Iterator<Item = Option<Row>> {
    let choices = flat.vars().map(|var| match numbers.of(var) {
        Number::Listed(values) if values.len() > 2 => Row::count(values.iter().map(|e| e.1), 1, 1),
        _ => None,
    });
    let clause =
        |lits: &[Lit]| Row::count(lits.iter().map(|&lit| numbers.fact(lit)), 1, lits.len());
    let rules = flat.constraints.iter().flat_map(move |(constraint, _)| match constraint {
        Constraint::Clause(lits) => vec![clause(lits)],
        Constraint::Distinct(vars) => {
            let rivals = numbers.claims(vars).unwrap_or_default().into_iter();
            rivals.map(|(_, rivals)| Row::count(rivals.into_iter(), 0, 1)).collect()
        }
        _ => Vec::new(),
    });
    choices.chain(rules)
}
