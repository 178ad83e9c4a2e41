//! Whether a linear program has a second optimum.
//!
//! By complementary slackness, the optima are the feasible points that keep tight whatever has a dual
//! or a reduced cost. They form a *face*, and the optimum is a vertex of it. If the face lets nothing
//! move off the bounds that make that vertex, there is no other point, and one program shows it.

use itertools::Itertools;
use num::{One, Zero};

use super::{Lp, Optimum, Place, Solved};
use crate::flat::{Affine, Interval, Relation};
use crate::instance::Fraction;
use crate::record::Halt;

impl Lp {
    /// Another optimum that differs in one of the columns that `count`.
    pub(in crate::milp) fn rival(
        &self,
        optimum: &Optimum,
        count: &[usize],
        mut solve: impl FnMut(&Lp) -> Result<Solved, Halt>,
    ) -> Result<Option<Vec<Fraction>>, Halt> {
        let (mut face, own) = (self.face(optimum), &optimum.point);
        let differs = |point: &Vec<Fraction>| count.iter().any(|&at| point[at] != own[at]);
        let is_held = |at: usize| match face.columns.get(at) {
            Some(column) => column.is_point(),
            None => face.rows[at - face.columns.len()].1 == Relation::Zero,
        };
        if optimum.basis.iter().positions(|&place| place != Place::Basic).all(is_held) {
            return Ok(None);
        }
        let open = count.iter().filter(|&&at| !face.columns[at].is_point()).collect_vec();
        let mut furthest = |cost| {
            face.cost = cost;
            Ok(match solve(&face)? {
                Solved::Optimal(optimum) => optimum.point,
                Solved::Unbounded { point, .. } if differs(&point) => point,
                Solved::Unbounded { point, ray } => {
                    point.iter().zip(ray).map(|(start, step)| start + step).collect()
                }
                Solved::Infeasible(_) => return Err(Halt::Fault("an optimum was lost".to_owned())),
            })
        };
        if let Some(tightness) = self.tightness(optimum).filter(|_| !open.is_empty()) {
            let (there, point) = (tightness.value(own), furthest(tightness.clone())?);
            if differs(&point) || tightness.value(&point) == there {
                return Ok(Some(point).filter(differs));
            }
        }
        // Only columns that do not count were seen to move, so each that does is tried both ways.
        for (&at, sign) in open.into_iter().cartesian_product([Fraction::one(), -Fraction::one()]) {
            let point = furthest(Affine::of(at).times(&sign))?;
            if differs(&point) {
                return Ok(Some(point));
            }
        }
        Ok(None)
    }

    fn face(&self, Optimum { point, duals, .. }: &Optimum) -> Self {
        let mut face = self.clone();
        for (column, _) in self.lagrangian(&self.cost, duals).terms {
            face.columns[column] = Interval::point(point[column].clone());
        }
        for (row, _) in face.rows.iter_mut().zip(duals).filter(|(_, dual)| !dual.is_zero()) {
            row.1 = Relation::Zero;
        }
        face
    }

    /// A sum that is greatest at the optimum and nowhere else, unless a free column is outside its basis.
    fn tightness(&self, Optimum { point, basis, .. }: &Optimum) -> Option<Affine<usize>> {
        let tightness = |at: usize| match self.columns.get(at) {
            Some(column) if column.max.as_ref() == Some(&point[at]) => Some(Affine::of(at)),
            Some(column) => column.min.as_ref().map(|_| Affine::of(at).negated()),
            None => Some(self.rows[at - self.columns.len()].0.clone()),
        };
        let tight = basis.iter().positions(|&place| place != Place::Basic);
        tight.map(tightness).collect::<Option<Vec<_>>>().map(Affine::sum)
    }
}
