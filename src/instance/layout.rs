//! What a model expects of an instance: its `given`s and its `param`s.

use std::hash::BuildHasher;
use std::sync::Arc;

use itertools::Itertools;
use rustc_hash::FxBuildHasher;

use super::{Entries, LONGEST_TITLE, Setting, Shape, Value, fraction};
use crate::error::{Error, exceeded};
use crate::words::quoted;

#[derive(Clone, Debug, Default, Hash)]
pub(crate) struct Layout {
    pub(crate) givens: Vec<Input>,
    pub(crate) params: Vec<Param>,
    /// A `require` may have to point at a clue.
    pub(crate) has_requirements: bool,
}

/// One `given`.
#[derive(Clone, Debug, Hash)]
pub(crate) struct Input {
    pub(crate) name: String,
    pub(crate) shape: Shape,
    /// Which of the shape's [parts](Entries::parts) it is. The `given`s of the others are beside it.
    pub(crate) part: usize,
}

#[derive(Clone, Debug, Hash)]
pub(crate) struct Param {
    pub(crate) name: Arc<str>,
    pub(crate) default: Value,
    /// The words that it may be. Empty allows any.
    pub(crate) choices: Vec<&'static str>,
    /// Runs of its model were stored before it had this `param`. At its default it is no part of a
    /// run's identity, so that those still resume.
    pub(crate) is_newer: bool,
}

impl Input {
    /// What its own value holds: of entries in parts, only its own part.
    pub(crate) fn entries(&self) -> Option<&Entries> {
        self.shape.entries().map(|entries| &entries.parts()[self.part])
    }
}

impl Layout {
    /// That of a model with one `given`, and nothing else.
    pub(crate) fn of(name: &str, shape: Shape) -> Self {
        Self { givens: vec![Input { name: name.to_owned(), shape, part: 0 }], ..Self::default() }
    }

    pub(crate) fn has_grid(&self) -> bool {
        self.givens.iter().any(|input| input.shape.is_grid())
    }

    pub(crate) fn margin(&self) -> Option<usize> {
        self.givens.iter().position(|input| matches!(input.shape, Shape::Margin(_)))
    }

    /// The `given` in whose text this one is typed: its own first part, or the grid whose gaps it is in.
    pub(crate) fn typed_with(&self, index: usize) -> usize {
        let is_gap =
            |at: usize| matches!(self.givens[at].shape, Shape::Links(_) | Shape::Corners(_));
        let has_gaps = |&at: &usize| matches!(&self.givens[at].shape, Shape::Grid(it) | Shape::Square(it) if *it != Entries::Char);
        let at = (0..=index).rfind(|&at| !is_gap(at)).filter(has_gaps).unwrap_or(index);
        at - self.givens[at].part
    }

    /// The links and the corners that are typed in the gaps of this grid.
    pub(crate) fn in_gaps_of(&self, grid: usize) -> [Option<usize>; 2] {
        let within = (grid + 1..self.givens.len()).take_while(|&at| self.typed_with(at) == grid);
        let find = |is: fn(&Shape) -> bool| within.clone().find(|&at| is(&self.givens[at].shape));
        [find(|it| matches!(it, Shape::Links(_))), find(|it| matches!(it, Shape::Corners(_)))]
    }

    pub(crate) fn fingerprint(&self) -> u64 {
        FxBuildHasher.hash_one(self)
    }

    pub(crate) fn defaults(&self) -> Vec<Setting> {
        self.params.iter().map(|param| param.setting(param.default.clone())).collect()
    }

    pub(crate) fn has_param(&self, name: &str) -> bool {
        self.param_names().contains(name)
    }

    pub(crate) fn param_names(&self) -> impl Iterator<Item = &str> + Clone {
        self.params.iter().map(|param| &*param.name)
    }

    /// Changes the setting `name` to the value that `text` spells.
    pub(crate) fn set(
        &self,
        settings: &mut [Setting],
        name: &str,
        text: &str,
    ) -> Result<(), Error> {
        let Some(index) = self.param_names().position(|known| known == name) else {
            let known = match self.params.is_empty() {
                true => "it has none".to_owned(),
                false => format!("it has: {}", self.param_names().format(", ")),
            };
            return Err(Error::new(format!("this model has no param {}", quoted(name)))
                .help(known)
                .suggest(name, self.param_names()));
        };
        settings[index] = self.params[index].parse(text)?;
        Ok(())
    }
}

impl Param {
    fn setting(&self, value: Value) -> Setting {
        let is_default = value == self.default;
        Setting {
            name: self.name.clone(),
            is_default,
            is_tacit: is_default && self.is_newer,
            value,
        }
    }

    fn parse(&self, text: &str) -> Result<Setting, Error> {
        let text = text.trim().trim_matches('"');
        if text.len() > LONGEST_TITLE {
            return Err(exceeded(
                format_args!("this value of `{}`", self.name),
                LONGEST_TITLE,
                "bytes",
            ));
        }
        let (value, expected) = match self.default {
            Value::Int(_) => (text.parse().ok().map(Value::Int), "a whole number".to_owned()),
            Value::Fraction(_) => {
                let number = fraction::parse(text).map(|it| Value::Fraction(it.fraction().into()));
                (number, "a number, like 0.09".to_owned())
            }
            Value::Truth(_) => (text.parse().ok().map(Value::Truth), "true or false".to_owned()),
            _ if self.choices.is_empty() => return Ok(self.setting(Value::word(text))),
            _ => {
                let choice = self.choices.iter().find(|choice| choice.eq_ignore_ascii_case(text));
                (choice.copied().map(Value::word), format!("one of {}", self.choices.join(", ")))
            }
        };
        value.map(|value| self.setting(value)).ok_or_else(|| {
            Error::new(format!("`{}` must be {expected}, not {}", self.name, quoted(text)))
                .suggest(text, self.choices.iter().copied())
        })
    }
}
