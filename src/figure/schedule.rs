//! A Gantt chart: tasks as bars along an axis of time, with a row for each machine.

use std::collections::BTreeMap;

use itertools::Itertools;

use super::magnitude;
use crate::instance::Value;

/// The axis has at most this many steps.
const MOST_TICKS: f64 = 10.0;

#[derive(Clone, Debug)]
pub(crate) struct Schedule {
    /// Each with its name. Tasks that overlap go on further rows of the same name.
    pub(crate) rows: Vec<(Value, Vec<Bar>)>,
    /// The times at the two ends of the axis.
    span: [f64; 2],
}

/// Its ends are shares of the axis.
#[derive(Clone, Debug)]
pub(crate) struct Bar {
    pub(crate) ends: [f32; 2],
    pub(crate) label: String,
    /// The rank of its label among all the labels.
    pub(crate) kind: usize,
}

impl Schedule {
    /// From tuples of a row, a start, a length and perhaps a label. `None` if none takes any time.
    pub(super) fn new(tasks: &[Value]) -> Option<Self> {
        let mut by_row = BTreeMap::<_, Vec<_>>::new();
        for parts in tasks.iter().map(Value::members) {
            let (start, length) = (magnitude(&parts[1])?, magnitude(&parts[2])?);
            let task = (length > 0.0).then(|| ([start, start + length], parts.get(3)));
            by_row.entry(&parts[0]).or_default().extend(task);
        }
        let times = by_row.values().flatten().flat_map(|task| task.0);
        let (first, last) = times.minmax().into_option().filter(|(first, last)| first < last)?;
        // An axis starts at zero, unless that would leave most of it empty.
        let first = if first < last / 2.0 { first.min(0.0) } else { first };
        let labels = by_row.values().flatten().map(|task| task.1).sorted().dedup().collect_vec();
        let mut schedule = Self { rows: Vec::new(), span: [first, last] };
        for (name, mut tasks) in by_row {
            tasks.sort_by(|a, b| a.0[0].total_cmp(&b.0[0]));
            let mut lanes = vec![Vec::<Bar>::new()];
            for (times, label) in tasks {
                let (ends, kind) =
                    (times.map(|it| schedule.share(it)), labels.partition_point(|it| *it < label));
                let bar =
                    Bar { ends, kind, label: label.map(Value::to_string).unwrap_or_default() };
                match lanes
                    .iter_mut()
                    .find(|lane| lane.last().is_none_or(|it| it.ends[1] <= ends[0] + 1e-6))
                {
                    Some(lane) => lane.push(bar),
                    None => lanes.push(vec![bar]),
                }
            }
            schedule.rows.extend(lanes.into_iter().map(|lane| (name.clone(), lane)));
        }
        Some(schedule)
    }

    fn share(&self, time: f64) -> f32 {
        ((time - self.span[0]) / (self.span[1] - self.span[0])) as f32
    }

    /// Round times and the time of the end, each with its share of the axis.
    pub(crate) fn ticks(&self) -> Vec<(f32, String)> {
        let [first, last] = self.span;
        let least = ((last - first) / MOST_TICKS).max(1.0);
        let power = 10_f64.powf(least.log10().floor());
        let step =
            power * [1.0, 2.0, 5.0].into_iter().find(|it| it * power >= least).unwrap_or(10.0);
        let round =
            (0..=MOST_TICKS as u8).map(|count| ((first / step).ceil() + f64::from(count)) * step);
        let times = round.filter(|&time| self.share(time) < 0.93).chain([last]);
        times
            .map(|time| (self.share(time), ((time * 1e6).round() / 1e6 + 0.0).to_string()))
            .collect()
    }
}
