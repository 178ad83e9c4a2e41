//! A plan in characters: a strip of frames from the start to the end, and then its moves.

use std::iter::once;

use itertools::Itertools;

use super::level::Metric;
use super::{lurd, read};
use crate::instance::Instance;
use crate::record::Solution;

/// The strip has as many frames as fit in this many columns.
const COLUMNS: usize = 76;

const GUTTER: usize = 3;

pub(super) fn sketch(instance: &Instance, solution: &Solution) -> String {
    let (level, _) = read::puzzle(instance);
    let moves = solution.plan.as_ref().map_or(Vec::new(), |plan| super::moves(&plan.steps));
    let start = level.draw(&level.start);
    if moves.is_empty() {
        return start + "solved as it stands\n";
    }
    let caption = |moment| if moment == 0 { "start".to_owned() } else { format!("move {moment}") };
    let width = start.lines().map(str::len).fold(caption(moves.len()).len(), usize::max) + GUTTER;

    // The frames are spread evenly over the pushes.
    let pushes = moves.iter().positions(|step| step.is_push).collect_vec();
    let later = ((COLUMNS + GUTTER) / width).saturating_sub(1).min(pushes.len());
    let moments = (1..=later).map(|frame| pushes[frame * pushes.len() / later - 1] + 1);
    let mut rows = vec![String::new(); start.lines().count() + 1];
    let (mut position, mut played) = (level.start.clone(), 0);
    for moment in once(0).chain(moments) {
        for step in &moves[played..moment] {
            level.play(&mut position, step.direction).expect("the judge has replayed the plan");
        }
        played = moment;
        let frame = format!("{}\n{}", caption(moment), level.draw(&position));
        for (row, line) in rows.iter_mut().zip(frame.lines()) {
            *row += &format!("{line:width$}");
        }
    }
    let [moved, pushed] = Metric::ALL.map(|metric| metric.counted(metric.cost(&moves) as usize));
    format!("{}\n{moved}, {pushed}: {}\n", rows.join("\n"), lurd::write(&moves))
}
