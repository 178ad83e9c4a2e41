//! The part of a flat model that is linear in the solver's variables.

use itertools::Itertools;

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

    /// The same row, with each variable named by its place among the columns.
    pub(super) fn over(mut self, columns: &[Int]) -> Option<Self> {
        for (variable, _) in &mut self.factors {
            *variable =
                columns.binary_search_by_key(variable, |column| column.variable).ok()? as u32;
        }
        Some(self)
    }

    /// The simplex sees the row divided by this.
    pub(super) fn scale(&self) -> f64 {
        self.factors.iter().map(|&(_, factor)| factor.unsigned_abs()).fold(1, u64::max) as f64
    }

    pub(super) fn dense(&self, columns: usize) -> Vec<f64> {
        let (mut dense, scale) = (vec![0.0; columns], self.scale());
        self.factors
            .iter()
            .for_each(|&(column, factor)| dense[column as usize] += factor as f64 / scale);
        dense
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

/// The sums and the degrees, which bound a cost the most. One that cannot be a row is `None`.
pub(super) fn arithmetic(flat: &Flat, numbers: &Numbers) -> impl Iterator<Item = Option<Row>> {
    let row = |sum, relation| {
        let sum = Sum::new(numbers, sum, 1).ok()?;
        let limit = sum.limit()?;
        Row::new(&sum.terms, if relation == Relation::Zero { limit } else { 0 }, limit)
    };
    flat.constraints.iter().flat_map(move |(constraint, _)| match constraint {
        Constraint::Linear { when, sum, relation } if numbers.fact(*when) == Fact::TRUE => {
            vec![row(sum, *relation)]
        }
        Constraint::Trail(trail) => degrees(trail, numbers).collect(),
        _ => Vec::new(),
    })
}

fn degrees(trail: &Trail, numbers: &Numbers) -> impl Iterator<Item = Option<Row>> {
    trail.graph.incidence().into_iter().enumerate().map(|(point, incident)| {
        let (low, high) = match trail.ends {
            Ends::From(start) if point == start => (0, 1),
            Ends::Between(start, end) if point == start || point == end => (1, 1),
            _ => (0, 2),
        };
        let edges = incident.iter().map(|&(edge, _)| numbers.fact(trail.graph.edges[edge].chosen));
        Row::count(edges, low, high)
    })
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
            let rivals = numbers.claims(vars).unwrap_or_default().into_values();
            rivals.map(|rivals| Row::count(rivals.into_iter(), 0, 1)).collect()
        }
        _ => Vec::new(),
    });
    choices.chain(rules)
}
