//! Rows that say how few of a knapsack's items fit.
//!
//! A *cover* is a set of items that together weigh more than the limit, so one of them stays out. An
//! item from outside that weighs as much as the cover's k heaviest counts as k of them (Balas, 1975).

use itertools::Itertools;

use super::rows::Row;
use crate::search::fact::Int;

/// A row that is broken by less than this is not worth adding.
const NOTICEABLE: f64 = 0.1;

/// Among more items than this, others take the place of the one that a cover keeps out.
const MOST_ITEMS: usize = 2000;

/// A flag, or its negation if its factor is negative.
struct Item {
    column: u32,
    sign: i64,
    weight: i128,
    share: f64,
}

/// A row that follows from the upper end of this one, and that these values of the columns break.
pub(super) fn broken(row: &Row, columns: &[Int], value: impl Fn(u32) -> f64) -> Option<Row> {
    let are_flags = row.factors.iter().all(|&(column, _)| columns[column as usize].last == 1);
    if !are_flags
        || row.factors.len() > MOST_ITEMS
        || row.factors.iter().map(|(_, factor)| factor.unsigned_abs()).all_equal()
    {
        return None;
    }
    let item = |&(column, factor): &(u32, i64)| {
        let share = if factor > 0 { value(column) } else { 1.0 - value(column) };
        Item { column, sign: factor.signum(), weight: factor.unsigned_abs().into(), share }
    };
    let (mut cover, mut rest): (Vec<_>, Vec<_>) =
        row.factors.iter().map(item).partition(|item| item.share > 1e-6);
    let negated = cover.iter().chain(&rest).filter(|item| item.sign < 0);
    let limit = i128::from(row.high) + negated.map(|item| item.weight).sum::<i128>();

    // Items leave for as long as the others still cover, starting with those that are least packed.
    let mut weight: i128 = cover.iter().map(|item| item.weight).sum();
    cover.sort_by(|a, b| a.share.total_cmp(&b.share).then(a.weight.cmp(&b.weight)));
    rest.extend(cover.extract_if(.., |item| {
        let is_spare = weight - item.weight > limit;
        weight -= if is_spare { item.weight } else { 0 };
        is_spare
    }));
    if weight <= limit || cover.is_empty() {
        return None;
    }

    let mut heaviest = cover.iter().map(|item| item.weight).sorted().rev().collect_vec();
    (1..heaviest.len()).for_each(|at| heaviest[at] += heaviest[at - 1]);
    let lifted = |item: &Item| heaviest.partition_point(|&sum| sum <= item.weight) as i64;
    let counts = cover.iter().map(|item| (item, 1)).chain(rest.iter().map(|it| (it, lifted(it))));
    let (counts, most) = (counts.filter(|entry| entry.1 > 0), cover.len() as i64 - 1);
    let packed: f64 = counts.clone().map(|(item, count)| item.share * count as f64).sum();
    let offset: i64 = counts.clone().map(|(item, count)| count * i64::from(item.sign < 0)).sum();
    (packed > most as f64 + NOTICEABLE).then(|| Row {
        factors: counts.map(|(item, count)| (item.column, item.sign * count)).collect(),
        low: -offset,
        high: most - offset,
    })
}
