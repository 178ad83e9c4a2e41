//! TSPLIB's ways to give distances. Published optima depend on each rounding, so these follow
//! Reinelt's "TSPLIB 95" to the letter.

use itertools::Itertools;

pub(super) type Point = [f64; 2];
pub(super) type Metric = fn(Point, Point) -> f64;

/// `EXPLICIT` has none.
pub(super) const METRICS: [(&str, Option<Metric>); 5] = [
    ("EUC_2D", Some(|a, b| (square(a, b).sqrt() + 0.5).floor())),
    ("CEIL_2D", Some(|a, b| square(a, b).sqrt().ceil())),
    ("ATT", Some(|a, b| (square(a, b) / 10.0).sqrt().ceil())),
    ("GEO", Some(on_the_globe)),
    ("EXPLICIT", None),
];

/// Whether the entry in this row and column is written. Half of a symmetric matrix by columns is the
/// other half by rows.
pub(super) type Layout = fn(&usize, &usize) -> bool;

pub(super) const LAYOUTS: [(&str, Layout); 9] = [
    ("FULL_MATRIX", |_, _| true),
    ("UPPER_ROW", usize::lt),
    ("LOWER_ROW", usize::gt),
    ("UPPER_DIAG_ROW", usize::le),
    ("LOWER_DIAG_ROW", usize::ge),
    ("UPPER_COL", usize::gt),
    ("LOWER_COL", usize::lt),
    ("UPPER_DIAG_COL", usize::ge),
    ("LOWER_DIAG_COL", usize::le),
];

/// In kilometres.
const EARTH_RADIUS: f64 = 6378.388;
#[expect(clippy::approx_constant, reason = "the format is defined with just these digits")]
const PI: f64 = 3.141592;

fn square([ax, ay]: Point, [bx, by]: Point) -> f64 {
    (ax - bx) * (ax - bx) + (ay - by) * (ay - by)
}

/// A latitude or longitude is written as degrees, a point, and minutes.
fn radians(written: f64) -> f64 {
    PI * (written.trunc() + 5.0 * written.fract() / 3.0) / 180.0
}

fn on_the_globe(a: Point, b: Point) -> f64 {
    let ([north_a, east_a], [north_b, east_b]) = (a.map(radians), b.map(radians));
    let [q1, q2, q3] = [east_a - east_b, north_a - north_b, north_a + north_b].map(f64::cos);
    let cosine = 0.5 * ((1.0 + q1) * q2 - (1.0 - q1) * q3);
    (EARTH_RADIUS * cosine.clamp(-1.0, 1.0).acos() + 1.0).floor()
}

/// East and north, true to scale at the towns' middle latitude.
pub(super) fn flattened(towns: &[Point]) -> Vec<Point> {
    let middle = towns.iter().map(|town| radians(town[0])).sum::<f64>() / towns.len() as f64;
    towns.iter().map(|town| [radians(town[1]) * middle.cos(), radians(town[0])]).collect()
}

/// The same picture in whole numbers.
pub(super) fn scaled(towns: &[Point]) -> Vec<[i64; 2]> {
    const STEPS: f64 = 1e6;
    let ends = |axis: usize| towns.iter().map(|town| town[axis]).minmax().into_option();
    let [x, y] = [0, 1].map(|axis| ends(axis).unwrap_or_default());
    let extent = (x.1 - x.0).max(y.1 - y.0).max(f64::MIN_POSITIVE);
    let place =
        |town: &Point| [town[0] - x.0, town[1] - y.0].map(|it| (it / extent * STEPS) as i64);
    towns.iter().map(place).collect()
}
