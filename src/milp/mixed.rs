//! Models with real unknowns, solved with no tolerance in any answer.
//!
//! HiGHS only proposes values for the whole variables. With those fixed, what is left is a linear
//! program, which is solved [exactly](super::rational). If it costs what HiGHS said, that is the optimum.
//! If it costs more, or has no point, then HiGHS leant on its tolerance, so those values are cut off and
//! it is asked again. Other optima are looked for in the same way. A pure LP needs no proposal.

use itertools::Itertools;
use num::Zero;
use rustc_hash::FxHashSet;

use super::Milp;
use super::continuous::exact;
use super::exclude::Exclusions;
use super::lowering::Lowering;
use super::program::{Outcome, Sum};
use super::rational::{Lp, Optimum, Solved};
use crate::budget::{Budget, Meter};
use crate::flat::{Affine, Flat, Interval, Operand, Point};
use crate::instance::{Fraction, fraction};
use crate::record::Halt;

/// HiGHS cannot tell apart two costs that differ by less than this, or by this share of their size.
const CLOSE: [f64; 2] = [2e-6, 1e-9];

/// What is known of a model with reals. It is filled in as it goes, so it survives a limit.
#[derive(Default)]
pub(crate) struct Found {
    /// The cheapest so far. Each differs from the others in a `find`.
    pub(crate) points: Vec<Point>,
    pub(crate) cost: Option<Fraction>,
    /// No point costs less. Once that is `cost`, the points are optimal.
    pub(crate) bound: Option<Fraction>,
    /// From the first point, the cost falls without end along this.
    pub(crate) ray: Option<Vec<Fraction>>,
    /// Of a pure LP: for each row, what one more unit in its sum would add to the cost.
    pub(crate) duals: Vec<Fraction>,
    /// Two of the points have the same whole values, so all between them are as good.
    has_segment: bool,
    seen: FxHashSet<(Vec<i64>, Vec<Fraction>)>,
    /// What the points take in memory.
    bytes: usize,
}

impl Milp<'_> {
    /// Finds up to `wanted` optima. If this is `Ok` with fewer, there are no more.
    pub(crate) fn mixed(
        &mut self,
        flat: &Flat,
        wanted: u64,
        found: &mut Found,
    ) -> Result<(), Halt> {
        let mut lowering = self.lower(flat)?;
        if flat.is_pure_lp() {
            found.try_out(flat, lowering.decode(&[]), wanted, self.budget)?;
            found.bound = found.cost.clone();
            self.note_lp_bound(flat, found.bound.as_ref());
        } else {
            if self.stats.wants_lp_bound {
                found.bound = self.lp_bound(&mut lowering)?;
            }
            if has_ray(&lowering, self.budget)? {
                lowering.program.cost = Sum::default();
            }
            self.propose(&mut lowering, wanted, found)?;
        }
        match found.has_segment && (found.points.len() as u64) < wanted {
            true => Err(Halt::GaveUp("there are infinitely many solutions".to_owned())),
            false => Ok(()),
        }
    }

    fn propose(
        &mut self,
        lowering: &mut Lowering<'_>,
        wanted: u64,
        found: &mut Found,
    ) -> Result<(), Halt> {
        let (flat, budget, scale) =
            (lowering.flat, self.budget, lowering.fractions.cost_scale.clone());
        let (mut prover, mut exclusions, linked) = (
            self.prover(budget.unshown()),
            Exclusions::default(),
            flat.continuous.vars().unique().collect_vec(),
        );
        let is_flat = lowering.program.cost.terms.is_empty();
        let enough = if is_flat { f64::INFINITY } else { f64::NEG_INFINITY };
        loop {
            let Outcome { point, bound, halt, .. } =
                prover.cheapest(&mut lowering.program, &lowering.cuts, enough);
            let is_safe = lowering.fractions.are_safe || lowering.program.is_contradictory;
            let halt = match halt {
                Some(Halt::GaveUp(_)) => Some(too_wide()),
                halt => halt.or_else(|| (!(is_safe || is_flat && point.is_some())).then(too_wide)),
            };
            let whole = point.as_ref().map(|point| lowering.decode(point));
            let time =
                if matches!(halt, Some(Halt::Limit(_))) { budget.with_grace() } else { budget };
            let tried = whole.clone().map(|whole| found.try_out(flat, whole, wanted, time));
            let is_tie = tried.transpose()? == Some(true);
            if found.ray.is_some() {
                return Ok(());
            }
            // All that had not been cut off costs about this much or more.
            let [low, high] = [-1.0, 1.0].map(|side| {
                let bound = bound.filter(|_| is_safe || is_flat)?;
                Some(exact(bound + side * (CLOSE[0] + CLOSE[1] * bound.abs()))? / &scale)
            });
            let is_exhausted = halt.is_none() && point.is_none();
            let is_proved =
                is_exhausted || halt.is_none() && found.cost.is_some() && found.cost <= high;
            let least = [low.clone().map(tidy), found.cost.clone()].into_iter().flatten().min();
            let least =
                if is_proved { found.cost.clone() } else { least.filter(|_| low.is_some()) };
            found.bound = found.bound.take().filter(|_| !is_exhausted).max(least);
            let has_enough = found.points.len() as u64 >= wanted || found.has_segment;
            let is_optimal = found.cost.is_some() && found.bound == found.cost;
            if is_exhausted || is_optimal && (has_enough || halt.is_none() && found.cost < low) {
                return Ok(());
            }
            halt.map_or(Ok(()), Err)?;
            let (point, whole) =
                point.zip(whole).expect("there is a point unless all are exhausted");
            let others = flat.decisions.iter().filter(|_| is_tie && wanted > 1);
            let vars = linked.iter().chain(others).copied().unique().collect_vec();
            exclusions.exclude(lowering, &vars, &point, &whole);
        }
    }
}

impl Found {
    /// Solves what is left once the whole variables have these values. True if nothing found is cheaper.
    fn try_out(
        &mut self,
        flat: &Flat,
        whole: Vec<i64>,
        wanted: u64,
        budget: Budget<'_>,
    ) -> Result<bool, Halt> {
        let budget = budget.beside(flat.bytes + self.bytes);
        let lp = given(flat, &whole, Meter::new(budget))?;
        let optimum = match lp.solve(budget)? {
            Solved::Infeasible(_) => return Ok(false),
            Solved::Unbounded { point, ray } => {
                let points = vec![Point { whole, real: point }];
                *self = Self { points, ray: Some(ray), ..Self::default() };
                return Ok(true);
            }
            Solved::Optimal(optimum) => optimum,
        };
        let cost = Some(lp.cost.value(&optimum.point));
        if self.cost.is_none() || cost < self.cost {
            let bound = self.bound.take().min(cost.clone());
            *self = Self { cost, bound, duals: optimum.duals.clone(), ..Self::default() };
        } else if cost > self.cost {
            return Ok(false);
        }
        self.keep_ties(
            flat,
            &lp,
            Point { whole, real: optimum.point.clone() },
            &optimum,
            wanted,
            budget,
        )?;
        Ok(true)
    }

    fn keep_ties(
        &mut self,
        flat: &Flat,
        lp: &Lp,
        point: Point,
        optimum: &Optimum,
        wanted: u64,
        budget: Budget<'_>,
    ) -> Result<(), Halt> {
        let whole = point.whole.clone();
        self.keep(flat, point);
        if (self.points.len() as u64) < wanted
            && let Some(real) =
                lp.rival(optimum, &flat.continuous.decisions, |lp| lp.solve(budget))?
        {
            self.keep(flat, Point { whole, real });
            self.has_segment = true;
        }
        Ok(())
    }

    fn keep(&mut self, flat: &Flat, point: Point) {
        let whole = flat.decisions.iter().map(|var| point.whole[var.index()]).collect();
        let real = flat.continuous.decisions.iter().map(|&at| point.real[at].clone()).collect();
        if self.seen.insert((whole, real)) {
            self.bytes += 2 * (size_of_val(&*point.whole) + Lp::ENTRY_BYTES * point.real.len());
            self.points.push(point);
        }
    }
}

/// The linear program over the real variables, once the whole ones have these values.
fn given(flat: &Flat, whole: &[i64], mut meter: Meter) -> Result<Lp, Halt> {
    let (continuous, mut rows) = (&flat.continuous, Vec::new());
    for row in continuous.rows.iter().filter(|row| row.when.holds(whole)) {
        meter.hold(Lp::ENTRY_BYTES * (1 + row.sum.terms.len()))?;
        rows.push((row.sum.given(whole), row.relation));
    }
    Ok(Lp { columns: continuous.domains.clone(), rows, cost: continuous.cost.given(whole) })
}

/// Whether the cost can fall for ever with no row or bound in the way. If so, it does from every
/// solution, since the whole variables are bounded, and so is every row that they can switch off.
fn has_ray(lowering: &Lowering<'_>, budget: Budget<'_>) -> Result<bool, Halt> {
    let (flat, continuous) = (lowering.flat, &lowering.flat.continuous);
    if flat.range(&continuous.cost).min.is_some() {
        return Ok(false);
    }
    let slope = |sum: &Affine<Operand>| Affine {
        terms: sum.reals().map(|(real, factor)| (real, factor.clone())).collect(),
        constant: Fraction::zero(),
    };
    let cone = |Interval { min, max }: &Interval| {
        let [min, max] = [min, max].map(|end| end.as_ref().map(|_| Fraction::zero()));
        Interval { min, max }
    };
    let rows = continuous.rows.iter().filter(|row| lowering.domains.truth(row.when) == Some(true));
    let rays = Lp {
        columns: continuous.domains.iter().map(cone).collect(),
        rows: rows.map(|row| (slope(&row.sum), row.relation)).collect(),
        cost: slope(&continuous.cost),
    };
    Ok(matches!(rays.solve(budget)?, Solved::Unbounded { .. }))
}

/// A bound from HiGHS, rounded down to millionths.
fn tidy(bound: Fraction) -> Fraction {
    let million = fraction::whole(1_000_000);
    (bound * &million).floor() / million
}

fn too_wide() -> Halt {
    let why =
        "the numbers are too large or too small for MILP to prove this; choose units nearer to 1";
    Halt::GaveUp(why.to_owned())
}
