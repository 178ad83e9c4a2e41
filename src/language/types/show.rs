//! `show`: the types that each style can draw, and the style that a type gets by itself.

use std::sync::Arc;

use super::{Checked, Checker, Type};
use crate::figure::Style;
use crate::language::program::{Clause, Definition, Find, Node, Op, Pattern, Term};
use crate::language::show::Shown;
use crate::language::syntax::tree;
use crate::words::listed;

/// The most values that a model may show.
const MOST_SHOWN: usize = 200;

impl<'a> Checker<'a> {
    pub(super) fn show(&mut self, caption: Option<&str>, shown: &'a tree::Shown) -> Checked<()> {
        let span = shown.value.span;
        if self.program.shown.len() == MOST_SHOWN {
            let cause = format!("this takes the model past the limit of {MOST_SHOWN} shown values");
            return Err(self.error(span, cause));
        }
        let term = match shown.clauses.is_empty() {
            true => self.expression(&shown.value)?,
            false => self.at_each_place(shown)?,
        };
        let reads = self.program.definitions_behind(vec![&term]);
        for &at in &reads {
            if let Definition::Find(Find { name, is_helper: true, .. }) =
                &self.program.definitions[at]
            {
                let cause = format!("`{name}` is a helper, so it is no part of an answer to show");
                return Err(self
                    .error(span, cause)
                    .help("make it a `find`, or show what it decides"));
            }
        }
        let style = match &shown.style {
            Some(name) => self.style(name, &term)?,
            None => self.program.usual_style(&term.kind, &reads),
        };
        let is_unknown = |&at: &usize| {
            matches!(self.program.definitions[at], Definition::Find(_) | Definition::State(..))
        };
        let (is_clue, name) = (!reads.iter().any(is_unknown), self.spelling(&shown.value).into());
        let caption = caption.map(Arc::from);
        self.program.shown.push(Shown { name, caption, style, term, reads, is_clue });
        Ok(())
    }

    /// `value for place in places` is a map from the places, or if the value is the place a list.
    fn at_each_place(&mut self, shown: &'a tree::Shown) -> Checked {
        let (mut clauses, span) = (self.clauses(&shown.clauses)?, shown.value.span);
        let (value, place) = (self.expression(&shown.value)?, self.locals[0].1.clone());
        let is_one_name = self.locals.len() == 1;
        self.locals.clear();
        let list = |own: &Self, body: Term, clauses| {
            let kind = Type::list(body.kind.clone());
            own.term(Node::For(Box::new(body), clauses), kind, span)
        };
        if !is_one_name || matches!(value.node, Node::Local(0)) {
            return Ok(list(self, value, clauses));
        }
        let places = self.as_set(clauses[0].term().clone())?;
        clauses[0] = Clause::Bind(Pattern::Whole, places);
        let kind = Type::map(place.clone(), value.kind.clone(), None);
        let keys = list(self, self.term(Node::Local(0), place, span), clauses.clone());
        Ok(self.apply(Op::Zip, [keys, list(self, value, clauses)], kind, span))
    }

    fn style(&mut self, name: &tree::Name, term: &Term) -> Checked<Style> {
        let names = || Style::ALL.iter().map(|(name, _)| *name);
        if let Some(survey) = &mut self.survey {
            let fits = |style: Style| term.kind == Type::Never || takes(style, &term.kind).0;
            let fitting = Style::ALL.iter().filter(|(_, style)| fits(*style));
            survey.choice(name, &fitting.map(|(name, _)| *name).collect::<Vec<_>>());
        }
        let Some(style) = Style::named(&name.text) else {
            let error = self.error(name.span, format!("there is no style `{}`", name.text));
            let help = format!("the styles are {}", listed(names(), "and"));
            return Err(error.help(help).suggest(&name.text, names()));
        };
        let (fits, wanted) = takes(style, &term.kind);
        if fits || term.kind == Type::Never {
            return Ok(style);
        }
        let cause = format!("the style `{}` draws {wanted}, but this is {}", name.text, term.kind);
        let others = Style::ALL.iter().filter(|(_, other)| takes(*other, &term.kind).0);
        let others = listed(others.map(|(name, _)| format!("`{name}`")), "or");
        Err(self.error(term.span, cause).help(format!("it can be shown as {others}")))
    }
}

/// Whether the style can draw the type, and in words what it can.
fn takes(style: Style, kind: &Type) -> (bool, &'static str) {
    let anything = |_: &Type| true;
    let are_cells = holds(kind, is_cell) || is_cell(kind) || maps(kind, is_cell, anything);
    let are_places = holds(kind, is_point) || is_point(kind) || maps(kind, is_place, anything);
    let are_walks = is_walk(kind) || holds(kind, is_walk) || maps(kind, anything, is_walk);
    let is_group = |kind: &Type| holds(kind, is_cell) || *kind == Type::link(Type::Pair);
    let is_way = |kind: &Type| is_cell(kind) || is_word(kind);
    let is_between = |kind: &Type| matches!(kind, Type::Link(_) | Type::Never);
    match style {
        Style::Numbers => (maps(kind, is_place, anything), "a map from cells, corners or links"),
        Style::Notes | Style::Totals | Style::Matrix => {
            (maps(kind, is_cell, anything), "a map from cells")
        }
        Style::Chain | Style::Tiles | Style::Down | Style::Across => {
            (maps(kind, is_cell, is_number), "a map from cells to numbers")
        }
        Style::Walls | Style::Shading | Style::Crates | Style::Goals | Style::Player => {
            (are_cells, "cells, or a map from them")
        }
        Style::Circles
        | Style::Dots
        | Style::Stones
        | Style::Stars
        | Style::Lamps
        | Style::Mines
        | Style::Tents
        | Style::Trees => (are_places, "cells, corners or links, or a map from them"),
        Style::Signs => (maps(kind, is_place, is_word), "a map from cells or links to words"),
        Style::Triangles => (maps(kind, is_cell, is_word), "a map from cells to words"),
        Style::Arrows => (maps(kind, is_place, is_way) || are_walks, WAYS),
        Style::Thermometers => (maps(kind, is_cell, is_way) || are_walks, WAYS),
        Style::Ships => (
            holds(kind, is_cell) || holds(kind, is_number) || maps(kind, is_cell, is_word),
            "a set of cells, a map from cells to words, or a list of lengths",
        ),
        Style::Boxes if kind.is_collection() && kind.member() == Type::link(Type::Corner) => {
            (true, "links between corners")
        }
        Style::Boxes | Style::Cages | Style::Pills => (
            holds(kind, is_group) || holds(kind, is_cell) || maps(kind, is_cell, anything),
            "sets of cells, or a map from cells to labels",
        ),
        Style::Line | Style::Fence | Style::Bridges => (
            holds(kind, is_between) || maps(kind, is_between, is_number) || are_walks,
            "a set of links, a map from links to numbers, or lists of cells",
        ),
        Style::Tour => (
            holds(kind, is_step) || maps(kind, is_step, |used| *used == Type::Truth),
            "links, or pairs `(from, to)`",
        ),
        Style::Towns => (maps(kind, anything, is_position), "a map from towns to `(x, y)`"),
        Style::Gantt => (holds(kind, is_task), "tuples `(row, start, length, label)`"),
        Style::Table => (holds(kind, |row| matches!(row, Type::Row(_))), "rows of a table"),
        Style::Text => (true, "anything"),
    }
}

const WAYS: &str = "a map from cells to directions, or lists of cells";

impl Type {
    /// The style of a value that is shown with no `as`.
    pub(in crate::language) fn style(&self) -> Style {
        let candidates: &[Style] = match self {
            Self::Map { key, value, .. } => match (&**key, &**value) {
                (Self::Pair, Self::Truth) => &[Style::Shading],
                (Self::Link(_), Self::Truth) => &[Style::Line],
                (Self::Link(end), Self::Int) if is_point(end) => &[Style::Bridges],
                (Self::Link(_) | Self::Set(_), Self::Word) => &[Style::Signs],
                (_, Self::Truth) => &[Style::Dots],
                (Self::Pair, Self::Pair) => &[Style::Arrows],
                _ => &[Style::Numbers],
            },
            Self::Set(member) | Self::List(member) => match **member {
                Self::Never => &[],
                Self::Pair if matches!(self, Self::Set(_)) => &[Style::Shading],
                _ => &[Style::Line, Style::Boxes, Style::Dots, Style::Table],
            },
            Self::Never => &[],
            _ => &[Style::Circles],
        };
        candidates.iter().copied().find(|&style| takes(style, self).0).unwrap_or(Style::Text)
    }
}

fn holds(kind: &Type, is_member: impl Fn(&Type) -> bool) -> bool {
    kind.is_collection() && is_member(&kind.member())
}

fn maps(kind: &Type, is_key: impl Fn(&Type) -> bool, is_value: impl Fn(&Type) -> bool) -> bool {
    matches!(kind, Type::Map { key, value, .. } if is_key(key) && is_value(value))
}

fn is_cell(kind: &Type) -> bool {
    matches!(kind, Type::Pair | Type::Never)
}

fn is_word(kind: &Type) -> bool {
    matches!(kind, Type::Word | Type::Entry(_) | Type::Never)
}

fn is_number(kind: &Type) -> bool {
    kind.is_number() || *kind == Type::Never
}

/// A cell, a corner, or the middle of a link between two of either.
fn is_point(kind: &Type) -> bool {
    match kind {
        Type::Link(end) => is_point(end),
        other => is_cell(other) || *other == Type::Corner,
    }
}

/// As the key of a map, a set of cells stands for the point between them.
fn is_place(kind: &Type) -> bool {
    is_point(kind) || *kind == Type::set(Type::Pair)
}

fn is_step(kind: &Type) -> bool {
    matches!(kind, Type::Link(_))
        || is_cell(kind)
        || matches!(kind, Type::Tuple(ends) if ends.len() == 2)
}

fn is_position(kind: &Type) -> bool {
    is_cell(kind)
        || matches!(kind, Type::Tuple(parts) if parts.len() == 2 && parts.iter().all(is_number))
}

/// Its label may be left out.
fn is_task(kind: &Type) -> bool {
    matches!(kind, Type::Tuple(parts) if (3..=4).contains(&parts.len()) && parts[1..3].iter().all(is_number))
}

fn is_walk(kind: &Type) -> bool {
    matches!(kind, Type::List(member) if is_cell(member))
}
