//! What only MILP can do: real unknowns, relaxations and duals.

use num::Zero;

use super::constraints::Grounded;
use super::{Answers, Tally};
use crate::flat::{Flat, Interval, Operand, Point};
use crate::instance::{Fraction, Value, fraction};
use crate::language;
use crate::milp::{Found, Milp, Relaxation};
use crate::record::{Dual, Halt, Record, Solution, Status};

/// How many steps along a ray the judge is shown.
const FAR: [i64; 2] = [1, 1_000_000_000_000_000_000];

impl Grounded<'_> {
    /// Offers `tally` every solution, or with an objective every optimal one, until it has enough.
    pub(super) fn with_reals(
        &self,
        milp: &mut Milp<'_>,
        tally: &mut Tally,
        record: &mut Record,
    ) -> Result<(), Halt> {
        let mut found = Found::default();
        let ending = milp.mixed(&self.flat, tally.wanted(), &mut found);
        let at = |cost: &Option<_>| Some(self.flat.objective.as_ref()?.at(cost.as_ref()?));
        let (objective, mut points) = (at(&found.cost), found.points.iter());
        if let Some(ray) = &found.ray {
            tally.best = Some(self.judge_ray(&found.points[0], ray)?);
            record.status = Status::Unbounded;
            return ending;
        }
        let judged = |point: &Point| self.judge_point(point, objective.clone());
        if self.flat.objective.is_some() {
            record.score(None, at(&found.bound));
            tally.best = found.points.first().map(judged).transpose()?;
            record.score(objective.clone(), at(&found.bound));
            if found.cost.is_none() || found.cost != found.bound {
                return ending;
            }
            record.status = Status::Optimal;
        }
        if let Some(point) = found.points.first().filter(|_| record.duals.is_some()) {
            let value = |operand| match operand {
                Operand::Whole(atom) => fraction::whole(atom.value(&point.whole)),
                Operand::Real(real) => point.real[real].clone(),
            };
            record.duals = Some(duals(&self.flat, value, |row| found.duals[row].clone()));
        }
        while let Some(answer) = points.next().map(judged).transpose()?
            && tally.accept(&|| answer.clone()).is_continue()
        {}
        ending
    }

    /// The point, if the judge accepts it and those far along the ray, each as good as is claimed.
    fn judge_ray(&self, start: &Point, ray: &[Fraction]) -> Result<Vec<Value>, Halt> {
        let objective = self.flat.objective.as_ref().expect("only an objective is unbounded");
        let (cost, sign) = (self.flat.continuous.cost.given(&start.whole), objective.sense.sign());
        for steps in [0].into_iter().chain(FAR).map(fraction::whole) {
            let real: Vec<_> =
                start.real.iter().zip(ray).map(|(at, step)| at + step * &steps).collect();
            let answer = self.unknowns.decode_with(&start.whole, &real);
            let ruling =
                language::judge(self.program, self.instance, &answer, self.budget.with_grace())?;
            let is_as_good = |it: Value| it.fraction() * fraction::whole(sign) <= cost.value(&real);
            if !ruling.is_ok_and(|objective| objective.is_some_and(is_as_good)) {
                return Err(Halt::Fault("the judge refused a ray".to_owned()));
            }
        }
        Ok(self.program.without_helpers(self.unknowns.decode_with(&start.whole, &start.real)))
    }

    fn judge_point(&self, point: &Point, claimed: Option<Fraction>) -> Result<Vec<Value>, Halt> {
        self.judge(self.unknowns.decode_with(&point.whole, &point.real), claimed)
    }

    /// Writes the optimum of the linear relaxation into the record. It is no solution of the model.
    pub(super) fn relax(&self, milp: &mut Milp<'_>, record: &mut Record) -> Result<(), Halt> {
        let relaxation = milp.relax(&self.flat)?;
        record.status = Status::Relaxed;
        match relaxation {
            Relaxation::Infeasible => record.status = Status::Infeasible,
            Relaxation::Unbounded => {
                record.refutation =
                    Some("the relaxation is unbounded, so it gives no bound".into());
            }
            Relaxation::Optimal(vertex) => {
                let objective = self.flat.objective.as_ref().map(|it| it.at(&vertex.cost));
                record.score(objective.clone(), objective);
                let values = self.unknowns.relaxed(&mut |operand| vertex.value(operand));
                let board = self.instance.board_size();
                record.relaxed = Some(Box::new(Solution { values, board, plan: None }));
                if let Some(wanted) = &mut record.duals {
                    *wanted =
                        duals(&self.flat, |operand| vertex.value(operand), |row| vertex.dual(row));
                }
            }
        }
        Ok(())
    }
}

/// One for each rule that is a row as it was written.
fn duals(
    flat: &Flat,
    value: impl Fn(Operand) -> Fraction,
    dual: impl Fn(usize) -> Fraction,
) -> Vec<Dual> {
    let written = flat.continuous.rows.iter().enumerate().filter_map(|(at, row)| {
        let (origin, change) =
            (&flat.origins[row.origin], dual(at) * fraction::whole(row.right_side?));
        Some(Dual {
            rule: origin.name.clone(),
            binding: origin.binding.clone(),
            slack: -row.sum.range(|operand| Interval::point(value(operand))).min?,
            dual: flat.objective.as_ref().map_or_else(Fraction::zero, |it| it.at(&change)),
        })
    });
    written.collect()
}
