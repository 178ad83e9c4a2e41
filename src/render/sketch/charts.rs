//! Tours and schedules in text.

use std::collections::BTreeMap;

use itertools::Itertools;
use unicode_width::UnicodeWidthStr;

use super::shown;
use crate::figure::{Graph, Schedule};
use crate::instance::Value;
use crate::words::printable;

/// The length of a schedule's axis, in columns.
const AXIS: f32 = 64.0;

pub(super) fn graph(graph @ Graph { name, links, names, is_directed, .. }: &Graph) -> String {
    let called = |point: &Value| shown(&names[point]);
    let (long, short) = if *is_directed { (" → ", "→") } else { (" ─ ", "-") };
    match in_order(graph) {
        Some(points) => points.into_iter().map(called).join(long) + "\n",
        None if links.is_empty() => format!("{name}: {}\n", names.keys().map(called).format(", ")),
        None => format!(
            "{name} = {{{}}}\n",
            links.iter().map(|it| it.iter().map(called).join(short)).format(", ")
        ),
    }
}

/// The points in order, if the links form one path or one cycle.
fn in_order(Graph { links, is_directed, .. }: &Graph) -> Option<Vec<&Value>> {
    let (mut unused, mut entering) = (BTreeMap::<_, Vec<_>>::new(), BTreeMap::<_, usize>::new());
    for [a, b] in links.iter().rev() {
        for (from, to) in [(a, b), (b, a)].into_iter().take(if *is_directed { 1 } else { 2 }) {
            unused.entry(from).or_default().push(to);
            *entering.entry(to).or_default() += 1;
        }
    }
    let mut here = *unused.keys().min_by_key(|point| entering.get(*point))?;
    let mut points = vec![here];
    while let Some(next) = unused.get_mut(here).and_then(Vec::pop) {
        if !is_directed {
            unused.get_mut(next)?.retain(|&back| back != here);
        }
        points.push(next);
        here = next;
    }
    (points.len() == links.len() + 1).then_some(points)
}

/// A bar is `[`, its label and a line, as far as there is room.
pub(super) fn gantt(schedule: &Schedule) -> String {
    let column = |share: f32| (share * AXIS).round() as usize;
    let pad = |line: &mut String, width: usize, sign| {
        line.extend(std::iter::repeat_n(sign, width.saturating_sub(line.width())))
    };
    let names = schedule.rows.iter().map(|row| shown(&row.0)).collect_vec();
    let left = names.iter().map(|name| name.width()).max().unwrap_or(0) + 1;
    let mut lines = Vec::new();
    for (mut line, (_, bars)) in names.into_iter().zip(&schedule.rows) {
        for bar in bars {
            let ([from, to], label) =
                (bar.ends.map(|end| left + column(end)), printable(&bar.label));
            pad(&mut line, from, ' ');
            match to.saturating_sub(line.width()) {
                0 => {}
                room if room > label.width() => line += &format!("[{label}"),
                _ => line.push('['),
            }
            pad(&mut line, to, '═');
        }
        lines.push(line);
    }
    let (mut axis, mut times) = (" ".repeat(left), String::new());
    for (share, time) in schedule.ticks() {
        let at = left + column(share);
        if times.len() < at {
            pad(&mut axis, at, '─');
            pad(&mut times, at, ' ');
            axis.push('┬');
            times += &time;
        }
    }
    lines.into_iter().chain([axis, times]).map(|line| line + "\n").collect()
}
