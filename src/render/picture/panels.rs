//! A whole figure in print: its pictures next to one another, and beneath them what is written.

use super::scene::{Scene, point};
use super::{board, gantt, lists, tour};
use crate::figure::{Board, Body, Figure, Panel};

/// Between two pictures, in cells.
const GAP: f32 = 1.2;

pub(super) fn scene(figure: &Figure) -> Scene {
    beneath(pictures(figure), written(figure).collect())
}

pub(super) fn pictures(figure: &Figure) -> Scene {
    pictures_with(figure, |own| board::scene(own, &[]))
}

/// `draw` is given each board, in order.
pub(super) fn pictures_with(figure: &Figure, mut draw: impl FnMut(&Board) -> Scene) -> Scene {
    let is_named =
        |panel: &Panel| panel.caption.is_some() && !matches!(panel.body, Body::Text { .. });
    let has_names = figure.panels.iter().any(is_named);
    let picture = |Panel { caption, body }: &Panel| {
        let picture = match body {
            Body::Board(own) => draw(own),
            Body::Table { rows, chosen } => {
                lists::rows(rows, chosen.as_deref().unwrap_or_default())
            }
            Body::Graph(graph) => tour::scene(graph),
            Body::Schedule(schedule) => gantt::scene(schedule),
            Body::Text { .. } => return None,
        };
        Some(if has_names {
            lists::named(caption.as_deref().unwrap_or(""), picture)
        } else {
            picture
        })
    };
    figure.panels.iter().filter_map(picture).reduce(join).unwrap_or_default()
}

/// A strip, such as a fleet, goes below the board, and is smaller if it has no text. Any other part
/// goes beside it.
fn join(mut whole: Scene, part: Scene) -> Scene {
    if part.width <= part.height + 2.0 || 2.0 * part.height >= whole.height + 2.0 {
        return Scene::row([whole, part], GAP);
    }
    let scale = if part.smallest_type() == f32::MAX { 0.6 } else { 1.0 };
    let left = (whole.width - part.width * scale).max(0.0) / 2.0;
    whole.place(part, point(left, whole.height + GAP / 2.0), scale);
    whole
}

pub(super) fn written(figure: &Figure) -> impl Iterator<Item = String> {
    figure.panels.iter().filter_map(|Panel { caption, body }| match (body, caption) {
        (Body::Text { value, .. }, Some(caption)) => Some(format!("{caption}: {value}")),
        (Body::Text { name, value }, None) => Some(format!("{name} = {value}")),
        _ => None,
    })
}

pub(super) fn beneath(picture: Scene, lines: Vec<String>) -> Scene {
    let text = lists::block(lines, picture.width);
    Scene::column([picture, text].into_iter().filter(|part| part.height > 0.0), 0.4)
}
