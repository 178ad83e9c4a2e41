//! Rows with large coefficients, written as in long addition so that all coefficients are small.
//!
//! HiGHS scales each row, and cuts that it derives from 99,993·x + 99,998·y + … then turn on
//! differences far below any tolerance: it loses the optimum of about 1 in 100 such knapsacks. So each
//! coefficient is split into digits, as `BASE·high + low`, and one row becomes two with a new integer
//! column between them:
//!
//! ```text
//! Σ low·x − low limit ≤ BASE·carry        Σ high·x + carry ≤ high limit
//! ```
//!
//! The second is split in its turn. The integer points are just those of the row, and likewise for an
//! equation.

use super::precision::LARGEST_SUM;
use super::program::{COLUMN_BYTES, Meaning, Program, Row, Sum, widest};
use crate::budget::Limit;

const LARGEST_BASE: f64 = 1024.0;
const LEAST_BASE: f64 = 4.0;

/// The same program with its wide rows split, or `None` if it has none. The carries are its last columns.
pub(super) fn with_carries(program: &Program) -> Result<Option<Program>, Limit> {
    if !program.rows.iter().any(|row| base(program, row).is_some()) {
        return Ok(None);
    }
    let mut split = Program::new(program.meter.clone());
    split.meter.hold(COLUMN_BYTES * program.columns.len())?;
    (split.columns, split.cost) = (program.columns.clone(), program.cost.clone());
    for row in &program.rows {
        let mut rest = Sum { terms: row.terms.clone(), constant: -row.limit };
        while let Some(base) = base(program, row).filter(|&base| widest(&rest.terms) > base) {
            let digit = |number: f64| (number / base).round();
            let terms = rest.terms.iter().map(|&(col, factor)| (col, digit(factor))).collect();
            let high = Sum { terms, constant: digit(rest.constant) };
            let low = (rest - &high * base).tidy();
            let [least, most] = split.bounds(&low).map(|end| (end / base).ceil());
            let carry = split.column(Meaning::Helper("carry", [None, None]), least, most, true);
            split.row(row.family, low - carry * base, row.is_equation);
            split.meter.status()?;
            rest = high + carry;
        }
        split.row(row.family, rest, row.is_equation);
    }
    split.meter.status().map(|()| Some(split))
}

/// The power of two in which to write the row, if it needs one. Over wide columns it is smaller, so
/// that each new row's sum stays within what HiGHS is trusted with.
fn base(program: &Program, row: &Row) -> Option<f64> {
    let reach: f64 = row.terms.iter().map(|(col, _)| program.columns[col.0].reach()).sum();
    let base = (LARGEST_SUM / 2.0 / reach).log2().floor().exp2().clamp(LEAST_BASE, LARGEST_BASE);
    let is_wide = widest(&row.terms) > base;
    (is_wide && program.is_whole(&row.terms, row.limit)).then_some(base)
}

#[cfg(test)]
mod tests {
    use itertools::Itertools;

    use super::*;
    use crate::milp::program::Col;

    /// Whether the columns after `start` have values with which every row holds.
    fn extends(program: &Program, start: &[f64]) -> bool {
        let Some(column) = program.columns.get(start.len()) else {
            return program.rows.iter().all(|row| row.holds(start));
        };
        let mut values = column.min as i64..=column.max as i64;
        values.any(|value| extends(program, &[start, &[value as f64]].concat()))
    }

    #[test]
    fn a_split_row_has_the_same_points_and_small_coefficients() {
        let mut rng = fastrand::Rng::with_seed(1);
        for _ in 0..200 {
            let mut program = Program::default();
            let size = 10_i64.pow(rng.u32(4..10));
            let mut sum = Sum::default();
            for at in 0..3 {
                program.column(Meaning::Helper("x", [None, None]), -1.0, 1.0, true);
                sum.terms
                    .push((Col(at), ((size - rng.i64(0..3)) * [1, -1][rng.usize(..2)]) as f64));
            }
            sum.constant = (size * rng.i64(-1..=1) + rng.i64(-2..=2)) as f64;
            program.row("wide", sum, rng.bool());
            let split = with_carries(&program).unwrap().unwrap();
            assert!(split.widest() <= LARGEST_BASE);
            for point in [[-1.0, 0.0, 1.0]; 3].into_iter().multi_cartesian_product() {
                assert_eq!(extends(&split, &point), extends(&program, &point), "{program:?}");
            }
        }
    }
}
