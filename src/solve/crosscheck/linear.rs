//! Random linear and mixed programs, against the enumeration of their vertices in fractions.
//!
//! The enumeration knows nothing of the grounder or the simplex. It tries every value of the whole
//! unknowns and every side of each `or`, and solves every choice of tight rows by Cramer's rule. An
//! infinite bound is a very distant one, and an optimum that moves with it is unbounded.

use std::collections::BTreeSet;

use fastrand::Rng;
use itertools::Itertools;
use num::{Signed, Zero};

use crate::budget::Budget;
use crate::instance::fraction::{parse, whole};
use crate::instance::{Fraction, Value};
use crate::language::judge;
use crate::record::Status;
use crate::solve::{Model, Options};

/// A factor for each unknown, the reals first, and then a constant.
type Sum = Vec<Fraction>;

#[derive(Clone)]
struct Row {
    sum: Sum,
    is_equation: bool,
}

struct Problem {
    /// How many bounds each real has: none, −1 below, or also 2.5 above.
    reals: Vec<usize>,
    /// Each is from 0 to 2.
    wholes: usize,
    /// One of the rows in each must hold.
    rules: Vec<Vec<Row>>,
    cost: Sum,
}

fn number(text: &str) -> Fraction {
    parse(text).unwrap().fraction()
}

fn value(sum: &Sum, point: &[Fraction]) -> Fraction {
    sum.iter().zip(point).map(|(a, b)| a * b).sum::<Fraction>() + &sum[point.len()]
}

fn determinant(rows: &[Vec<Fraction>]) -> Fraction {
    let Some((top, rest)) = rows.split_first() else { return whole(1) };
    let minor = |at: usize| rest.iter().map(|it| [&it[..at], &it[at + 1..]].concat()).collect_vec();
    let terms = top.iter().enumerate().filter(|(_, factor)| !factor.is_zero());
    terms.map(|(at, factor)| factor * determinant(&minor(at)) * whole(1 - at as i64 % 2 * 2)).sum()
}

impl Problem {
    fn random(rng: &mut Rng) -> Self {
        let (wholes, has_choices) = (rng.usize(..3), rng.u8(..3) == 0);
        let is_pure = wholes == 0 && !has_choices;
        let count = rng.usize(1..if wholes == 0 { 4 } else { 3 });
        let reals = (0..count).map(|_| if has_choices { 2 } else { rng.usize(..3) }).collect_vec();
        let factors = ["0", "0", "1", "1", "-1", "-1", "2", "-3", "0.5", "1/3", "-0.7"];
        let sum = |rng: &mut Rng| -> Sum {
            let mut sum =
                (0..=count + wholes).map(|_| number(rng.choice(factors).unwrap())).collect_vec();
            // This is far below the tolerances of HiGHS, on which a pure LP does not rest.
            sum[count + wholes] += number(if is_pure && rng.bool() { "1e-9" } else { "0" });
            sum
        };
        let rule = |rng: &mut Rng| {
            let ways = if has_choices { rng.usize(1..3) } else { 1 };
            (0..ways).map(|_| Row { sum: sum(rng), is_equation: rng.u8(..5) == 0 }).collect()
        };
        Self {
            rules: (0..rng.usize(1..4)).map(|_| rule(rng)).collect(),
            cost: sum(rng),
            reals,
            wholes,
        }
    }

    fn text(&self) -> String {
        let domains = self.reals.iter().map(|&it| ["real", "real(-1)", "real(-1, 2.5)"][it]);
        let domains = domains.chain(vec!["0..2"; self.wholes]);
        let finds = domains.enumerate().map(|(at, domain)| format!("find x{at}: {domain}\n"));
        let sum = |sum: &Sum| {
            let term = |(at, factor): (usize, &Fraction)| {
                let unknown = if at + 1 < sum.len() { format!(" * x{at}") } else { String::new() };
                format!("{}.0 / {}{unknown}", factor.numer(), factor.denom())
            };
            sum.iter().enumerate().map(term).join(" + ")
        };
        let row =
            |row: &Row| format!("{} {} 0", sum(&row.sum), if row.is_equation { "=" } else { "<=" });
        let rules =
            self.rules.iter().map(|rule| format!("rule {}\n", rule.iter().map(row).join(" or ")));
        finds.chain(rules).chain([format!("minimize {}\n", sum(&self.cost))]).collect()
    }

    /// The least cost and the vertices that have it, with `far` for each infinite bound.
    fn optima(&self, far: i64) -> Option<(Fraction, BTreeSet<Vec<Fraction>>)> {
        let (count, size) = (self.reals.len(), self.reals.len() + self.wholes);
        let bound = |at: usize, sign: i64, end: Fraction| {
            let mut sum = vec![whole(0); size + 1];
            (sum[at], sum[size]) = (whole(sign), -end * whole(sign));
            Row { sum, is_equation: false }
        };
        let bounds = self.reals.iter().enumerate().flat_map(|(at, &bounds)| {
            let most = if bounds > 1 { number("2.5") } else { whole(far) };
            [bound(at, -1, whole(if bounds > 0 { -1 } else { -far })), bound(at, 1, most)]
        });
        let (bounds, mut points) = (bounds.collect_vec(), BTreeSet::new());
        let values = vec![[0, 1, 2].map(whole); self.wholes].into_iter().multi_cartesian_product();
        for (values, chosen) in
            values.cartesian_product(self.rules.iter().multi_cartesian_product())
        {
            let rows = chosen.into_iter().chain(&bounds).collect_vec();
            let origin = [vec![whole(0); count], values.clone()].concat();
            for tight in rows.iter().combinations(count) {
                let with = |column: Option<usize>| {
                    let entry = |row: &Row, at| match column == Some(at) {
                        true => -value(&row.sum, &origin),
                        false => row.sum[at].clone(),
                    };
                    let row = |row: &&&Row| (0..count).map(|at| entry(row, at)).collect();
                    determinant(&tight.iter().map(row).collect_vec())
                };
                let Some(common) = Some(with(None)).filter(|it| !it.is_zero()) else { continue };
                let point = (0..count)
                    .map(|at| with(Some(at)) / &common)
                    .chain(values.clone())
                    .collect_vec();
                let holds = |row: &&Row| {
                    let value = value(&row.sum, &point);
                    value.is_zero() || !row.is_equation && value.is_negative()
                };
                points.extend(rows.iter().all(holds).then_some(point.clone()));
            }
        }
        let least = points.iter().map(|point| value(&self.cost, point)).min()?;
        points.retain(|point| value(&self.cost, point) == least);
        Some((least, points))
    }
}

#[test]
fn random_linear_and_mixed_programs_have_the_result_of_enumeration() {
    let count = super::setting("GRIDWRIGHT_MODELS", 120);
    let mut endings = Vec::new();
    for seed in 0..count {
        let problem = Problem::random(&mut Rng::with_seed(seed));
        let (text, near) = (problem.text(), problem.optima(1 << 30));
        let is_bounded = |least: &Fraction| {
            problem.reals.iter().all(|&it| it == 2) || problem.optima(1 << 31).unwrap().0 == *least
        };
        let expected = match &near {
            None => (Status::Infeasible, None, None),
            Some((least, _)) if !is_bounded(least) => (Status::Unbounded, None, None),
            Some((least, all)) => (Status::Optimal, Some(least.to_string()), Some(all.len() == 1)),
        };
        let model = Model::parse("random.gw", &text).unwrap();
        let options = Options::default().unique(true).narrow(seed % 2 == 0);
        let record = model.solve(&model.instance("").unwrap(), &options);
        let found = (record.status(), record.objective_fraction(), record.unique());
        assert_eq!((&found, record.reason()), (&expected, None), "seed {seed}:\n{text}");
        endings.push((expected.0, expected.2, problem.wholes > 0));
    }
    assert_eq!(endings.iter().unique().count(), 8, "{:?}", endings.iter().counts());
}

#[test]
fn the_judge_refuses_a_point_that_is_off_by_a_billionth() {
    let text = "find x, y: real(0, 0.3)\nrule \"a\": 3 * x + y <= 1\nrule \"b\": x + 5 * y = 1\nmaximize x + y";
    let model = Model::parse("m.gw", text).unwrap();
    let ruling = |x: Fraction, y: Fraction| {
        let (instance, answer) = (model.instance("").unwrap(), [x, y].map(Value::from));
        judge(&model.program, &instance, &answer, Budget::UNLIMITED).unwrap()
    };
    let (x, y, error) = (number("2/7"), number("1/7"), number("1e-9"));
    assert_eq!(ruling(x.clone(), y.clone()), Ok(parse("3/7")));
    assert_eq!(ruling(&x + &error, y.clone()), Err("the rule \"a\" is broken".into()));
    assert_eq!(ruling(x, y - &error), Err("the rule \"b\" is broken".into()));
    assert_eq!(ruling(-error, number("0.2")), Err("`x` is outside its domain".into()));
}
