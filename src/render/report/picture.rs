//! The pictures of a report. Each stored result is read again by its model, and its figure is drawn.

use std::path::Path;
use std::time::{Duration, Instant};

use rustc_hash::FxHashMap;
use serde::Serialize;
use serde_json::value::RawValue;
use serde_json::{Map, Value as Json};

use super::Puzzle;
use crate::budget::Budget;
use crate::figure::{Figure, Moment};
use crate::instance::Instance;
use crate::render::{picture, sketch};
use crate::solve::Model;

/// Once a page has this many bytes of SVG, only a disagreement gets more. The rest are in characters,
/// which take a twentieth of the room.
const MOST_SVG: usize = 4 << 20;
/// A larger puzzle has no picture.
const MOST_SQUARES: usize = 40_000;

/// For replaying one plan.
const TIME: Duration = Duration::from_secs(10);
const BYTES: usize = 1 << 28;

#[derive(Serialize)]
#[serde(rename_all = "lowercase")]
enum Picture {
    Svg(String),
    Text(String),
}

#[derive(Default, Serialize)]
pub(super) struct Pictures {
    /// Only if it has no answer that could be drawn.
    puzzle: Option<Picture>,
    answers: Vec<Option<Picture>>,
}

#[derive(Default)]
pub(super) struct Artist {
    /// By name and hash. A file that is gone, or has changed, is no model.
    models: FxHashMap<(String, Option<String>), Option<Model>>,
    svg: usize,
}

impl Artist {
    pub(super) fn pictures(&mut self, puzzle: &Puzzle<'_>) -> Pictures {
        let Some((model, instance)) = self.read(puzzle) else { return Pictures::default() };
        let is_svg = self.svg < MOST_SVG || puzzle.conflict.is_some();
        let mut draw = |moment| {
            let figure = Figure::new(&instance, &model.illustrator().layers(&instance, moment));
            if !is_svg {
                return Picture::Text(sketch::figure(&figure));
            }
            let svg = picture::inline(&figure);
            self.svg += svg.len();
            Picture::Svg(svg)
        };
        let solution = |stored: &&RawValue| {
            let budget = Budget::new(Instant::now(), Some(TIME), BYTES, None);
            model.program.read_solution(
                &instance,
                &serde_json::from_str(stored.get()).ok()?,
                budget,
            )
        };
        let solutions: Vec<_> = puzzle.details.solutions.iter().map(solution).collect();
        let answers = solutions.iter().map(|solution| {
            let solution = solution.as_ref()?;
            Some(match (&solution.plan, model.hooks.sketch) {
                (Some(_), Some(own)) => Picture::Text(own(&instance, solution)),
                (Some(plan), None) => Picture::Text(crate::render::plan::steps(&instance, plan)),
                (None, _) => draw(Moment::Answer(&solution.values)),
            })
        });
        let answers = answers.collect();
        let is_drawn = solutions.iter().flatten().any(|solution| solution.plan.is_none());
        Pictures { puzzle: (!is_drawn).then(|| draw(Moment::Puzzle)), answers }
    }

    fn read(&mut self, puzzle: &Puzzle<'_>) -> Option<(Model, Instance)> {
        let (name, hash) = (&puzzle.model, &puzzle.model_hash);
        let load = || match hash {
            None => Model::built_in(name).ok(),
            Some(_) if !Path::new(name).is_file() => None,
            Some(hash) => Model::load(name).ok().filter(|model| model.hash() == Some(hash)),
        };
        let mut model =
            self.models.entry((name.clone(), hash.clone())).or_insert_with(load).clone()?;
        let settings = puzzle.details.set.map(|set| serde_json::from_str::<Map<_, _>>(set.get()));
        for (param, value) in settings.transpose().ok()?.iter().flatten() {
            let text =
                if let Json::String(word) = value { word.clone() } else { value.to_string() };
            model = model.set(param, &text).ok()?;
        }
        let text: String = serde_json::from_str(puzzle.details.text?.get()).ok()?;
        let instance = model.instance(&text).ok()?;
        let is_small = instance.board().is_none_or(|board| board.squares().len() <= MOST_SQUARES);
        is_small.then_some((model, instance))
    }
}
