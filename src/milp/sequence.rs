//! `sequence`: N cells take the numbers 1 to N, each one step from the last.
//!
//! Narrowing has already fixed the clues and kept every number within 1 to N.

use itertools::Itertools;

use super::distinct::takers;
use super::formulation::Formulation;
use super::lowering::{Lowering, along, at};
use super::program::{Col, Program, Sum, total};
use crate::budget::Limit;
use crate::flat::Sequence;
use crate::record::Halt;

pub(super) fn lower<'a>(
    lowering: &mut Lowering<'a>,
    sequence: &'a Sequence,
    formulation: Formulation,
) -> Result<(), Halt> {
    if formulation == Formulation::Assignment {
        sequence.numbers.iter().for_each(|&cell| lowering.spell_out(cell));
        each_number_once(lowering, sequence)?;
        neighbour_holds(lowering, sequence, "next", 1, &sequence.successors)?;
        return neighbour_holds(lowering, sequence, "previous", -1, &sequence.predecessors());
    }
    let arcs = Arcs::new(lowering, sequence)?;
    let program = &mut lowering.program;
    arcs.one_in_and_one_out(program);
    if formulation == Formulation::Flow {
        arcs.no_two_cycles(program)?;
        arcs.lifted_order(program)?;
        arcs.flow_from_the_first(lowering)?;
        if lowering.flat.objective.is_none() {
            lowering.program.cost = total(arcs.x.iter().copied()) + &lowering.program.cost;
        }
    } else {
        program.equal("arcs", total(arcs.x.iter().copied()), arcs.n - 1.0);
        arcs.order(program)?;
    }
    lowering.paths.push((&sequence.numbers, arcs.x));
    Ok(())
}

/// Σ_c x[c, k] = 1. That each cell has one number comes with its binaries.
fn each_number_once(lowering: &mut Lowering<'_>, sequence: &Sequence) -> Result<(), Halt> {
    let mut takers = takers(lowering, &sequence.numbers)?;
    for number in 1..=sequence.numbers.len() as i64 {
        lowering.program.equal("once", total(takers.remove(&number).unwrap_or_default()), 1.0);
    }
    Ok(())
}

/// x[c, k] ≤ Σ x[d, k + change] over the neighbours d of c.
fn neighbour_holds(
    lowering: &mut Lowering<'_>,
    Sequence { numbers, .. }: &Sequence,
    family: &'static str,
    change: i64,
    neighbours: &[Vec<usize>],
) -> Result<(), Halt> {
    for (&cell, neighbours) in numbers.iter().zip(neighbours) {
        for number in lowering.domains.of(cell).values() {
            lowering.program.meter.work(1 + neighbours.len())?;
            let (wanted, domains) = (number + change, &lowering.domains);
            let is_certain =
                neighbours.iter().any(|&d| domains.of(numbers[d]).fixed() == Some(wanted));
            if (1..=numbers.len() as i64).contains(&wanted) && !is_certain {
                let beside = total(neighbours.iter().map(|&d| lowering.is(numbers[d], wanted)));
                let here = lowering.is(cell, number);
                lowering.program.at_most(family, here, beside);
            }
        }
    }
    Ok(())
}

/// A binary x for each arc, and an order variable u for each cell, which is the cell's number.
struct Arcs<'a> {
    sequence: &'a Sequence,
    n: f64,
    /// Ascending.
    ends: Vec<(usize, usize)>,
    x: Vec<Col>,
    u: Vec<Col>,
}

impl<'a> Arcs<'a> {
    fn new(lowering: &mut Lowering<'_>, sequence: &'a Sequence) -> Result<Self, Limit> {
        let Sequence { numbers, cells, .. } = sequence;
        let u = numbers.iter().map(|&var| lowering.integer(var)).collect();
        let ends = sequence.arcs().sorted().collect_vec();
        let arc = |&(i, j): &(usize, usize)| {
            let most = u8::from(lowering.may_follow(numbers[i], numbers[j])?).into();
            Ok(lowering.program.column(along("arc", &cells[i], &cells[j]), 0.0, most, true))
        };
        let x = ends.iter().map(arc).collect::<Result<_, Limit>>()?;
        Ok(Self { sequence, n: numbers.len() as f64, x, ends, u })
    }

    fn each(&self) -> impl Iterator<Item = (usize, usize, Col)> {
        self.ends.iter().zip(&self.x).map(|(&(i, j), &x)| (i, j, x))
    }

    fn between(&self, from: usize, to: usize) -> Option<Col> {
        self.ends.binary_search(&(from, to)).ok().map(|arc| self.x[arc])
    }

    /// For each cell, the sums over the arcs into it and out of it.
    fn in_and_out(&self, on_arcs: &[Col]) -> Vec<(Sum, Sum)> {
        let mut sums = vec![(Sum::default(), Sum::default()); self.u.len()];
        for (&(i, j), &col) in self.ends.iter().zip(on_arcs) {
            sums[j].0.terms.push((col, 1.0));
            sums[i].1.terms.push((col, 1.0));
        }
        sums
    }

    /// Σ_j x_ji ≤ 1 and Σ_j x_ij ≤ 1
    fn one_in_and_one_out(&self, program: &mut Program) {
        for (into, out) in self.in_and_out(&self.x) {
            program.at_most("one_in", into, 1.0);
            program.at_most("one_out", out, 1.0);
        }
    }

    /// x_ij + x_ji ≤ 1
    fn no_two_cycles(&self, program: &mut Program) -> Result<(), Limit> {
        for (i, j, x) in self.each().filter(|(i, j, _)| i < j) {
            if let Some(back) = self.between(j, i) {
                program.at_most("no_two_cycle", total([x, back]), 1.0);
            }
            program.meter.status()?;
        }
        Ok(())
    }

    /// u_i − u_j + N·x_ij ≤ N − 1
    fn order(&self, program: &mut Program) -> Result<(), Limit> {
        for (i, j, x) in self.each() {
            program.at_most("order", x * self.n + self.u[i] - self.u[j], self.n - 1.0);
            program.meter.status()?;
        }
        Ok(())
    }

    /// u_i − u_j + N·x_ij + (N − 2)·x_ji ≤ N − 1
    fn lifted_order(&self, program: &mut Program) -> Result<(), Limit> {
        for (i, j, x) in self.each() {
            let back = total(self.between(j, i)) * (self.n - 2.0);
            program.at_most("order", x * self.n + back + self.u[i] - self.u[j], self.n - 1.0);
            program.meter.status()?;
        }
        Ok(())
    }

    /// The cell of 1 supplies one unit, every cell uses 1/N of it, and f_ij ≤ x_ij. Where the 1 is
    /// not given, a binary s_i chooses its cell: Σ s_i = 1 and u_i ≤ N − (N − 1)·s_i.
    fn flow_from_the_first(&self, lowering: &mut Lowering<'_>) -> Result<(), Limit> {
        let (Sequence { numbers, cells, .. }, program) = (self.sequence, &mut lowering.program);
        let carrier = |(i, j, x): (usize, usize, Col)| {
            let flow = program.column(along("flow", &cells[i], &cells[j]), 0.0, 1.0, false);
            program.at_most("capacity", flow, x);
            program.meter.status().map(|()| flow)
        };
        let flows: Vec<_> = self.each().map(carrier).try_collect()?;
        let mut sources = Vec::new();
        for (i, (into, out)) in self.in_and_out(&flows).into_iter().enumerate() {
            let source = lowering
                .domains
                .of(numbers[i])
                .contains(1)
                .then(|| program.binary(at("source", &cells[i])));
            if let Some(source) = source {
                program.at_most("source_is_first", source * (self.n - 1.0) + self.u[i], self.n);
                sources.push(source);
            }
            program.equal("balance", total(source) + into - out, 1.0 / self.n);
        }
        program.equal("one_source", total(sources), 1.0);
        Ok(())
    }
}
