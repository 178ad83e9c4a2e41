//! What is best shown as text: tables, values, and the names of pictures. The unit is still a cell.

use itertools::Itertools;

use super::font::Weight;
use super::scene::{Align, Grey, Scene, Style, point};
use crate::instance::Value;

const TEXT: Style = Style::new(0.44, Weight::Regular, Align::Left);
const LEADING: f32 = 0.7;
const PADDING: f32 = 0.3;

/// Text may be this wide under a picture that is narrower.
const NARROWEST: f32 = 8.0;

/// A longer table goes on in a further column.
const MOST_ROWS: usize = 50;

pub(super) fn named(name: &str, picture: Scene) -> Scene {
    let room = picture.width.max(NARROWEST / 2.0);
    let name = paragraph([name.to_owned()], room);
    // A picture with no name stays level with those beside it.
    Scene::column([Scene { height: name.height.max(LEADING), ..name }, picture], 0.1)
}

/// Much text makes a block, and not a thin strip.
pub(super) fn block(texts: Vec<String>, width: f32) -> Scene {
    let area: f32 = texts.iter().map(|text| TEXT.width(text) * LEADING).sum();
    paragraph(texts, width.max(NARROWEST).max(area.sqrt()))
}

/// Each text starts a line, and takes as many as it needs.
pub(super) fn paragraph(texts: impl IntoIterator<Item = String>, room: f32) -> Scene {
    let mut scene = Scene::default();
    let lines = |text: String| TEXT.weight.wrap(&text, room / TEXT.size, usize::MAX);
    for line in texts.into_iter().flat_map(lines) {
        scene.text(&line, point(0.0, scene.height + LEADING / 2.0), TEXT);
        (scene.width, scene.height) = (scene.width.max(TEXT.width(&line)), scene.height + LEADING);
    }
    scene
}

/// The rows of a table, of which those that are `chosen` stand out.
pub(super) fn rows(rows: &[Value], chosen: &[Value]) -> Scene {
    let (mut heading, mut lines) = (Vec::new(), Vec::new());
    for value in rows {
        if let Value::Row(row) = value {
            heading = row.columns.to_vec();
            lines.push((row.entries.clone(), chosen.binary_search(value).is_ok()));
        }
    }
    table(&heading, &lines)
}

/// Each line has its entries, and whether it stands out.
pub(super) fn table(heading: &[String], lines: &[(Vec<Value>, bool)]) -> Scene {
    let column = |(index, name): (usize, &String)| {
        let entries = lines.iter().map(|(entries, _)| &entries[index]);
        let are_numbers =
            entries.clone().all(|entry| matches!(entry, Value::Int(_) | Value::Fraction(_)));
        let texts = entries.map(Value::to_string).chain([name.clone()]);
        let widest = texts.map(|text| Weight::Bold.width(&text)).fold(0.0, f32::max);
        (widest * TEXT.size + 2.0 * PADDING, if are_numbers { Align::Right } else { Align::Left })
    };
    let columns = heading.iter().enumerate().map(column).collect_vec();
    let width = columns.iter().map(|(width, _)| width).sum();
    let across = |y| vec![vec![point(0.0, y), point(width, y)]];

    let part = |lines: &[(Vec<Value>, bool)]| {
        let mut scene = Scene::new(width, LEADING * (lines.len() + 1) as f32);
        let body = lines.iter().map(|(entries, is_chosen)| {
            (entries.iter().map(Value::to_string).collect_vec(), *is_chosen)
        });
        for (row, (texts, is_bold)) in
            [(heading.to_vec(), true)].into_iter().chain(body).enumerate()
        {
            let (mut left, y) = (0.0, LEADING * (row as f32 + 0.5));
            if is_bold && row > 0 {
                scene.stroke(across(y), Grey::PALE.pen(LEADING));
            }
            let weight = if is_bold { Weight::Bold } else { Weight::Regular };
            for (text, &(width, align)) in texts.iter().zip(&columns) {
                let x = left + if align == Align::Right { width - PADDING } else { PADDING };
                scene.text(text, point(x, y), Style { weight, align, ..TEXT });
                left += width;
            }
        }
        scene.stroke(across(LEADING), Grey::BLACK.pen(0.02));
        scene.stroke([across(0.0), across(scene.height)].concat(), Grey::BLACK.pen(0.05));
        scene
    };
    // The columns of a very long table grow too, so that the whole keeps the shape of a page.
    let square = (lines.len() as f32 * width / LEADING).sqrt() as usize;
    Scene::row(lines.chunks(MOST_ROWS.max(square)).map(part), 0.6)
}
