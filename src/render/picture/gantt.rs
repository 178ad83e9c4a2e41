//! A schedule as a Gantt chart. Bars with the same label have the same grey.

use super::font::Weight;
use super::scene::{Align, Grey, Scene, Style, closed, point};
use crate::figure::Schedule;

/// The height of a row, and of the bars in it.
const ROW: f32 = 0.9;
const BAR: f32 = 0.66;

const GREYS: [Grey; 5] = [Grey::WHITE, Grey::LIGHT, Grey::DARK, Grey::PALE, Grey::SHADE];
const NAME: Style = Style::new(0.44, Weight::Bold, Align::Right);
const LABEL: Style = Style::new(0.38, Weight::Regular, Align::Centre);
/// A bar that has room only for smaller type has no label.
const SMALLEST: f32 = 0.2;

pub(super) fn scene(schedule: &Schedule) -> Scene {
    let (rows, ticks) = (&schedule.rows, schedule.ticks());
    let left = rows.iter().map(|row| NAME.width(&row.0.to_string())).fold(0.0, f32::max) + 0.3;
    let most_bars = rows.iter().map(|row| row.1.len()).max().unwrap_or(0) as f32;
    let overhang = ticks.iter().map(|tick| LABEL.width(&tick.1) / 2.0).fold(0.0, f32::max);
    let length = (1.8 * most_bars).clamp(10.0, 40.0).max(30.0 * overhang);
    let (left, bottom) = (left.max(overhang), ROW * rows.len() as f32);
    let across = |share: f32| left + share * length;

    let mut scene = Scene::new(left + length + overhang, bottom + 0.7);
    for (share, time) in &ticks {
        let x = across(*share);
        scene.stroke(vec![vec![point(x, 0.0), point(x, bottom + 0.12)]], Grey::LIGHT.pen(0.02));
        scene.text(time, point(x, bottom + 0.42), LABEL);
    }
    scene
        .stroke(vec![vec![point(left, bottom), point(across(1.0), bottom)]], Grey::BLACK.pen(0.03));
    for (at, (name, bars)) in rows.iter().enumerate() {
        let middle = ROW * (at as f32 + 0.5);
        scene.text(&name.to_string(), point(left - 0.25, middle), NAME);
        for bar in bars {
            let ([from, to], [top, foot]) =
                (bar.ends.map(across), [-BAR, BAR].map(|it| middle + it / 2.0));
            let outline =
                closed([point(from, top), point(to, top), point(to, foot), point(from, foot)]);
            let grey = GREYS[bar.kind % GREYS.len()];
            scene.fill(vec![outline.clone()], grey);
            scene.stroke(vec![outline], Grey::BLACK.pen(0.03));
            let ink = if grey == Grey::DARK { Grey::WHITE } else { Grey::BLACK };
            let style = Style { grey: ink, ..LABEL.fitted(&bar.label, to - from - 0.06) };
            if style.size >= SMALLEST && !bar.label.is_empty() {
                scene.text(&bar.label, point(from.midpoint(to), middle), style);
            }
        }
    }
    scene
}
