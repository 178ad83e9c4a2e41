//! What is printed above a puzzle and above its answer.

use itertools::Itertools;

use super::slots::Caption;
use super::{Book, Exhibit};
use crate::grid::Adjacency;
use crate::instance::Setting;
use crate::record::{Record, Status};

impl Book {
    /// With the grade, any unusual setting and the author; and the rules, if they are asked for or the
    /// book has more than one type of puzzle.
    pub(super) fn puzzle_caption(&self, exhibit: &Exhibit, is_mixed: bool) -> Caption {
        if !self.pages.has_captions {
            return Caption::default();
        }
        let grade = exhibit.grade.map(|grade| grade.name().to_owned());
        let settings = exhibit.instance.params().iter().filter_map(setting);
        let author = exhibit.instance.author().map(|author| format!("by {author}"));
        let remark = grade.into_iter().chain(settings).chain(author).join(" · ");
        let has_rules = self.pages.has_rules || is_mixed;
        let rules =
            if has_rules { rules(&exhibit.model.program.source.text) } else { String::new() };
        Caption { title: self.title_of(exhibit), remark, rules }
    }

    /// An answer that is not simply the answer says so, even in a book with no captions.
    pub(super) fn answer_caption(&self, exhibit: &Exhibit, record: &Record) -> Caption {
        let unit = if exhibit.model.has_moves() { "cost" } else { "objective" };
        let objective = record.objective_text().filter(|_| self.pages.has_captions);
        let objective = objective.map(|objective| format!("{unit} {objective}"));
        let remark = objective.into_iter().chain(caveat(record).map(String::from)).join(" · ");
        Caption { title: self.title_of(exhibit), remark, rules: String::new() }
    }

    /// Numbers lead from the puzzles to their answers, and one puzzle needs none.
    fn title_of(&self, Exhibit { number, instance, .. }: &Exhibit) -> String {
        match instance.title() {
            _ if !self.pages.has_captions => String::new(),
            title if self.exhibits.len() == 1 => title.unwrap_or_default().to_owned(),
            Some(title) => format!("{number}. {title}"),
            None => format!("Puzzle {number}"),
        }
    }
}

/// The first paragraph of the comment that opens a model.
fn rules(model: &str) -> String {
    let comments = model.trim_start().lines().map_while(|line| line.strip_prefix('#'));
    comments.map(str::trim).take_while(|line| !line.is_empty()).join(" ").replace('`', "")
}

/// What a reader must know of a setting that is not the usual one. Hexagons speak for themselves.
fn setting(setting: &Setting) -> Option<String> {
    match Setting::adjacency(std::slice::from_ref(setting)) {
        _ if setting.is_default => None,
        Some(Adjacency::Hex) => None,
        Some(Adjacency::Rook) => Some("no diagonal steps".to_owned()),
        Some(Adjacency::Knight) => Some("knight’s moves".to_owned()),
        _ => Some(format!("{} = {}", setting.name, setting.value)),
    }
}

/// Why a record is not simply the answer, if it is not.
pub(crate) fn caveat(record: &Record) -> Option<&'static str> {
    match record.status {
        Status::Infeasible => Some("no solution"),
        Status::Unbounded => Some("the objective is unbounded"),
        Status::Error | Status::Relaxed => Some("not solved"),
        Status::Unknown if record.solution.is_none() => Some("not solved within the limits"),
        Status::Unknown => Some("not proved to be the best"),
        _ if record.unique == Some(false) => Some("one of several solutions"),
        _ if record.is_open() => Some("not proved to be the only solution"),
        _ => None,
    }
}
