//! A worksheet as an editor shows it: its picture, the places that can be edited, and what is known.

mod findings;
mod layers;

use findings::{Highlight, Verdict};
use itertools::Itertools;
use serde::Serialize;

use super::picture::screen::{self, Screen};
use crate::edit::{Field, Knowledge, Setting, Size, Worksheet};
use crate::error::Error;
use crate::figure::{Body, Figure, Layer, Place, Ruling};
use crate::record::Stopped;
use crate::solve::{Options, guarded};

/// All that an editor draws for a [`Worksheet`]. Serialize it to read it.
///
/// | Field | Value |
/// |---|---|
/// | `picture` | `svg`, the elements of the printed figure; their `extent`, as a `viewBox`; and the width of a `cell`. |
/// | `size` | The board's `rows` and `columns`, if it can be edited. |
/// | `hex`, `ruled` | Whether its cells are hexagons, and whether lines or dots show where they are. |
/// | `fields` | Each has an `id`, a `name`, a `kind`, what it `holds`, the `keys` that type that, and its `sites`. |
/// | `sites` | Each is `at` a place, has its middle at a `point` of the picture, and has a `name` and a `text`. |
/// | `settings` | Each has a `name`, a `value` and any `choices`. |
/// | `verdict` | Its `kind`, a `title`, and any `grade`. |
/// | `notes`, `marks` | The findings in sentences, and as a `kind` at a `point`. |
/// | `plan` | The frames of a plan, as SVG. |
/// | `error`, `warning` | Why it cannot be solved as it stands, and a likely slip in its model. |
/// | `written` | For a hint, what to give to [`Worksheet::hint`] for the next one. |
#[derive(Clone, Debug, Default, Serialize)]
pub struct View {
    picture: Option<Screen>,
    size: Option<Size>,
    hex: bool,
    ruled: bool,
    fields: Vec<Placed>,
    settings: Vec<Setting>,
    verdict: Option<Verdict>,
    notes: Vec<String>,
    marks: Vec<Highlight>,
    plan: Vec<String>,
    error: Option<Error>,
    warning: Option<Error>,
    written: Vec<usize>,
}

#[derive(Clone, Debug, Serialize)]
struct Placed {
    #[serde(flatten)]
    field: Field,
    sites: Vec<Site>,
}

#[derive(Clone, Debug, Serialize)]
struct Site {
    at: [i64; 2],
    point: [f32; 2],
    name: String,
    text: String,
}

impl Worksheet {
    /// The puzzle alone, with nothing solved.
    pub fn view(&self) -> View {
        self.view_of(None)
    }

    /// Solves and audits the puzzle, and hands `show` a new view whenever more is known: the verdict, then
    /// the grade or the forced values, and then the rest. Each of the three has the limits of `options`.
    pub fn check(&self, options: &Options, mut show: impl FnMut(View)) {
        self.examine(options, |known| show(self.view_of(Some(known))));
    }

    /// The puzzle after its easiest next step. `written` is from the view of the hint before, and is
    /// empty for the first.
    ///
    /// # Errors
    /// If the puzzle is not unique, or a limit is reached.
    pub fn hint(&self, written: &[usize], options: &Options) -> Result<View, Stopped> {
        let known = guarded("the hint", || self.next_hint(written, options)).flatten()?;
        Ok(self.view_of(Some(&known)))
    }

    fn view_of(&self, known: Option<&Knowledge>) -> View {
        let mut view = View {
            size: self.size(),
            settings: self.settings(),
            warning: self.model.doubt(),
            ..View::default()
        };
        if let Some(known) = known {
            (view.verdict, view.notes) = (Some(Verdict::of(known)), findings::notes(known));
            view.error = known.audit.record.mistake().cloned();
            view.written = known.partial.iter().flat_map(|it| it.written.clone()).collect();
        }
        if self.is_small() {
            self.draw(known, &mut view);
        }
        view
    }

    fn draw(&self, known: Option<&Knowledge>, view: &mut View) {
        let clues = layers::of_puzzle(self);
        let fields = self.fields(&clues);
        let figure = |layers| {
            Figure::new(&self.instance, &layers::editable(layers, &fields, &view.settings))
        };
        let mut puzzle = figure(clues.clone());
        let answer = known.and_then(|known| layers::of_answer(self, known)).map(figure);
        let boards = fields.iter().map(|field| board_of(field, &clues, &puzzle)).collect_vec();
        let mut room = vec![Vec::new(); puzzle.panels.len() + 1];
        for (field, &board) in fields.iter().zip(&boards) {
            room[board].extend(field.slots.iter().filter_map(|slot| Place::of(&slot.key)));
        }
        let beneath = answer.as_ref().filter(|_| !fields.is_empty()).map(|_| &puzzle);
        let screen = Screen::new(answer.as_ref().unwrap_or(&puzzle), beneath, &room);
        let placed = fields.into_iter().zip(boards).map(|(mut field, board)| {
            let sites = std::mem::take(&mut field.slots).into_iter().filter_map(|slot| {
                let point = screen.at(board, Place::of(&slot.key)?)?;
                Some(Site { at: slot.at, point, name: slot.key.to_string(), text: slot.text })
            });
            Placed { sites: sites.collect(), field }
        });
        view.fields = placed.collect();
        if let Some(known) = known {
            view.marks = findings::marks(known, &screen);
            view.plan = screen::plan(&known.audit.record).unwrap_or_default();
        }
        view.hex = puzzle.board().is_some_and(|board| board.is_hex);
        view.ruled = puzzle.board().is_some_and(|board| board.ruling != Ruling::None);
        view.picture = Some(screen);
    }
}

/// Which of the figure's boards shows the field. One that is only shown under a caption has its own.
fn board_of(field: &Field, layers: &[Layer], figure: &Figure) -> usize {
    let own =
        layers.iter().filter(|layer| layer.givens.contains(&field.given) && layer.is_placed());
    let caption = own.map(|layer| &layer.caption).min().cloned().flatten();
    let mut boards = figure.panels.iter().filter(|panel| matches!(panel.body, Body::Board(_)));
    boards.position(|panel| panel.caption == caption).unwrap_or(0)
}
