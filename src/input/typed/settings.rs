//! The `param`s that a file sets, with lines like `adjacency: hex`, and the model that it names.

use crate::error::Error;
use crate::grid::Adjacency;
use crate::input::lines::limits::LOOKAHEAD;
use crate::input::lines::punctuation::bare;
use crate::input::lines::{Line, Lines, heading};
use crate::instance::{Layout, Setting};
use crate::words::{quoted, shortened};

const MODEL: &str = "model";

/// A setting holds until the file changes it.
pub(crate) struct Settings {
    current: Vec<Setting>,
    /// A setting that could not be read spoils every instance that it would have applied to.
    spoilt: Vec<(String, Error)>,
    /// The latest line like `model: sudoku`.
    model: Option<Line>,
}

impl Settings {
    pub(crate) fn new(current: Vec<Setting>) -> Self {
        Self { current, spoilt: Vec::new(), model: None }
    }

    /// Applies the line, if it sets a `param`, misspells one or names a model.
    pub(crate) fn take(&mut self, line: &Line, layout: &Layout) -> bool {
        let Some((name, value)) = heading::assignment(line) else { return false };
        let name = name.to_lowercase();
        let is_given = layout.givens.iter().any(|input| input.name.to_lowercase() == name);
        let exact = layout.param_names().find(|known| known.to_lowercase() == name);
        if name == MODEL && !is_given && exact.is_none() && !value.is_empty() {
            self.model = Some(line.clone());
            return true;
        }
        let suits = |known: &str| layout.set(&mut self.current.clone(), known, value).is_ok();
        let is_meant =
            |known: &&str| is_typo(&name, known) || is_slip(&name, known) && suits(known);
        let near = || layout.param_names().filter(|_| !is_given).find(is_meant);
        let Some(param) = exact.or_else(near) else { return false };
        self.spoilt.retain(|(spoilt, _)| spoilt != param);
        if let Err(error) = layout.set(&mut self.current, exact.unwrap_or(&name), value) {
            self.spoilt.push((param.to_owned(), line.blame(error)));
        }
        true
    }

    /// Takes a `model:` line from the top of what is left, for a reader that knows no settings.
    pub(crate) fn take_model(&mut self, lines: &mut Lines, layout: &Layout) {
        let at = (0..LOOKAHEAD).find(|&at| !lines.peek(at).is_some_and(Line::is_idle)).unwrap_or(0);
        let names_model = |line: &&Line| {
            heading::assignment(line).is_some_and(|(name, _)| name.eq_ignore_ascii_case(MODEL))
        };
        if lines.peek(at).filter(names_model).is_some_and(|line| self.take(line, layout)) {
            lines.advance(at + 1);
        }
    }

    /// The error for an instance that the file has said is for another model. The one that is reading
    /// goes by any of `names`, the usual one first.
    pub(crate) fn other_model(&self, names: &[String]) -> Option<Error> {
        let (line, usual) = (self.model.as_ref()?, names.first()?);
        let named = bare(heading::assignment(line)?.1);
        let cause = format!("this puzzle is for the model {}, not `{usual}`", quoted(named));
        let help = format!("solve it with --model {}", shortened(named).replace(' ', ""));
        (!is_among(named, names)).then(|| line.blame(Error::new(cause).help(help)))
    }

    pub(crate) fn is_hex(&self, named: Option<Adjacency>) -> bool {
        named.or(Setting::adjacency(&self.current)) == Some(Adjacency::Hex)
    }

    /// The settings of one instance, whose own header may have `named` an adjacency.
    pub(crate) fn with(
        &self,
        named: Option<Adjacency>,
        layout: &Layout,
    ) -> Result<Vec<Setting>, Error> {
        if let Some((_, error)) = self.spoilt.first() {
            return Err(error.clone());
        }
        let mut settings = self.current.clone();
        let matters = |&named: &_| named != Adjacency::King || layout.has_param(Adjacency::PARAM);
        if let Some(adjacency) = named.filter(matters) {
            layout.set(&mut settings, Adjacency::PARAM, adjacency.name())?;
        }
        Ok(settings)
    }
}

/// Whether it is one of a model's names, whatever its folder, its case and its spacing.
pub(crate) fn is_among(named: &str, names: &[String]) -> bool {
    let spelling = |name: &str| {
        let stem = name.rsplit(['/', '\\']).next().unwrap_or(name).trim_end_matches(".gw");
        stem.to_lowercase().replace([' ', '-', '_'], "")
    };
    names.iter().any(|name| spelling(name) == spelling(named))
}

/// Whether `name` is near enough to a long name to be no title, whatever value follows it.
pub(crate) fn is_typo(name: &str, known: &str) -> bool {
    known.len() > 5 && is_within(2, name, known)
}

/// A short name is near to many other words, so it takes a value that suits it to tell a slip.
fn is_slip(name: &str, known: &str) -> bool {
    known.len() > 2 && is_within(1, name, known)
}

fn is_within(edits: usize, name: &str, known: &str) -> bool {
    name.len().abs_diff(known.len()) <= edits
        && strsim::damerau_levenshtein(&name.to_lowercase(), &known.to_lowercase()) <= edits
}
