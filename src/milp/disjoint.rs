//! `disjoint`: no two tasks overlap.

use std::collections::BTreeSet;

use itertools::Itertools;

use super::formulation::Formulation;
use super::linear;
use super::lowering::{Lowering, along};
use super::program::{Sum, total};
use crate::flat::Task;
use crate::instance::Value;
use crate::record::Halt;

pub(super) fn lower(
    lowering: &mut Lowering<'_>,
    tasks: &[Task],
    formulation: Formulation,
) -> Result<(), Halt> {
    if formulation == Formulation::Time { time(lowering, tasks) } else { order(lowering, tasks) }
}

/// Manne's rows: s_a + l_a ≤ s_b + M·(1 − z_ab) and s_b + l_b ≤ s_a + M·z_ab.
fn order(lowering: &mut Lowering<'_>, tasks: &[Task]) -> Result<(), Halt> {
    for [(i, a), (j, b)] in (1..).zip(tasks).array_combinations() {
        lowering.program.meter.work(1)?;
        let overruns = [a.overrun(b), b.overrun(a)];
        let big_ms = overruns.each_ref().map(|overrun| lowering.domains.bounds(overrun).1);
        if big_ms.iter().any(|&big_m| big_m <= 0) {
            continue;
        }
        let z = Sum::from(lowering.program.binary(along("before", &Value::Int(i), &Value::Int(j))));
        for ((overrun, big_m), slack) in overruns.iter().zip(big_ms).zip([Sum::from(1.0) - &z, z]) {
            linear::allow_big_m(lowering, big_m)?;
            let overrun = linear::exact(lowering, overrun)?;
            lowering.program.at_most("order", overrun, slack * big_m as f64);
        }
    }
    Ok(())
}

/// At each time t when a task could start, one at most is under way: Σ_a Σ_{t − l_a < s ≤ t} x_as ≤ 1.
fn time(lowering: &mut Lowering<'_>, tasks: &[Task]) -> Result<(), Halt> {
    let mut times = BTreeSet::new();
    for task in tasks {
        lowering.spell_out(task.start);
        lowering.program.meter.status()?;
        times.extend(lowering.domains.of(task.start).values());
    }
    for time in times {
        lowering.program.meter.work(tasks.len())?;
        let starts = |task: &Task| {
            let (start, earliest) = (task.start, time.saturating_sub(task.length - 1));
            let starts = lowering.domains.of(start).within(earliest, time)?;
            Some(total(starts.values().map(|value| lowering.is(start, value))))
        };
        let under_way = tasks.iter().filter_map(starts).collect_vec();
        if under_way.len() > 1 {
            lowering.program.at_most("one_at_a_time", total(under_way), 1.0);
        }
    }
    Ok(())
}
