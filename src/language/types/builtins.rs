//! The built-in words and their types.

use std::ops::RangeInclusive;

use itertools::Itertools;

use super::fitting::has_never;
use super::{Checked, Checker, Type};
use crate::error::Span;
use crate::flat::Global;
use crate::grid::{Adjacency, Cell};
use crate::instance::Value;
use crate::language::board::{GridWord, Whole, step_set, unknown_steps};
use crate::language::program::{Definition, Node, Op, Term};
use crate::language::syntax::tree::Name;
use crate::words::counted;

const VALUES: [&str; 16] = [
    "cells", "width", "height", "rows", "columns", "boxes", "borders", "links", "compass", "north",
    "east", "south", "west", "true", "false", "bool",
];

/// Each function, with how many arguments it takes.
const FUNCTIONS: [(&str, Op, RangeInclusive<usize>); 25] = [
    ("sum", Op::Sum, 1..=1),
    ("size", Op::Size, 1..=1),
    ("any", Op::Any, 1..=1),
    ("all", Op::All, 1..=1),
    ("min", Op::Min, 1..=usize::MAX),
    ("max", Op::Max, 1..=usize::MAX),
    ("abs", Op::Abs, 1..=1),
    ("first", Op::First, 1..=1),
    ("last", Op::Last, 1..=1),
    ("keys", Op::Keys, 1..=1),
    ("link", Op::Link, 2..=2),
    ("corner", Op::Corner, 1..=1),
    ("area", Op::Grid(GridWord::Area(0)), 1..=1),
    ("regions", Op::Grid(GridWord::Regions(None)), 1..=1),
    ("windows", Op::Grid(GridWord::Windows), 2..=2),
    ("beside", Op::Grid(GridWord::Beside), 1..=1),
    ("around", Op::Grid(GridWord::Around), 1..=1),
    ("ray", Op::Grid(GridWord::Ray), 2..=3),
    ("steps", Op::Grid(GridWord::Steps), 1..=1),
    ("sides", Op::Grid(GridWord::Sides), 1..=1),
    ("distinct", Op::Global(Global::Distinct), 1..=1),
    ("sequence", Op::Global(Global::Sequence), 2..=2),
    ("path", Op::Global(Global::Path), 2..=3),
    ("loop", Op::Global(Global::Loop), 1..=1),
    ("connected", Op::Global(Global::Connected), 1..=1),
];

/// What other languages call things, and what to write here.
const HABITS: [(&str, &str); 7] = [
    ("int integer positive digit", "a domain is finite, as in `0..100`"),
    ("alldifferent alldiff all_different unique", "write `distinct(…)`"),
    ("forall", "write `all(… for x in …)`, or end the rule with `for x in …`"),
    ("exists", "write `any(… for x in …)`"),
    (
        "count len length card",
        "write `size(…)` for a collection, or `sum(…)` to count what is true",
    ),
    ("cols", "write `columns`"),
    ("neighbours neighbors", "write `beside(c)`, or `around(c)` with the diagonals"),
];

pub(super) fn instead_of(name: &str) -> Option<&'static str> {
    HABITS.iter().find(|(names, _)| names.split(' ').contains(&name)).map(|(_, help)| *help)
}

pub(super) fn names<'a>() -> impl Iterator<Item = &'a str> {
    VALUES.into_iter().chain(FUNCTIONS.map(|(name, ..)| name))
}

fn cell_set() -> Type {
    Type::set(Type::Pair)
}

impl Checker<'_> {
    pub(super) fn builtin_value(&self, name: &Name) -> Checked {
        let constant = |value, kind| Ok(self.constant(value, kind, name.span));
        let step = |step| constant(Value::Pair(step), Type::Pair);
        let whole =
            |whole, kind| self.on_board(GridWord::Whole(whole), Vec::new(), kind, name.span);
        match name.text.as_str() {
            "cells" => whole(Whole::Cells, cell_set()),
            "width" => whole(Whole::Width, Type::Int),
            "height" => whole(Whole::Height, Type::Int),
            "rows" => whole(Whole::Rows, Type::list(cell_set())),
            "columns" => whole(Whole::Columns, Type::list(cell_set())),
            "boxes" => whole(Whole::Boxes, Type::list(cell_set())),
            "borders" => whole(Whole::Borders, Type::set(Type::link(Type::Corner))),
            "links" => whole(Whole::Links, Type::set(Type::link(Type::Pair))),
            "compass" => constant(step_set(Adjacency::Rook), cell_set()),
            "north" => step(Cell::NORTH),
            "east" => step(Cell::EAST),
            "south" => step(Cell::SOUTH),
            "west" => step(Cell::WEST),
            "true" => constant(true.into(), Type::Truth),
            "false" => constant(false.into(), Type::Truth),
            "bool" => constant(Value::set([false.into(), true.into()]), Type::set(Type::Truth)),
            text if names().contains(&text) => Err(self.needs_arguments(name)),
            _ => Err(self.unknown(name)),
        }
    }

    pub(super) fn builtin_call(
        &mut self,
        name: &Name,
        arguments: Vec<Term>,
        span: Span,
    ) -> Checked {
        let Some((_, op, count)) = FUNCTIONS.into_iter().find(|(known, ..)| *known == name.text)
        else {
            let is_value = VALUES.contains(&name.text.as_str());
            return Err(if is_value { self.takes_no_arguments(name) } else { self.unknown(name) });
        };
        if !count.contains(&arguments.len()) {
            let wanted = match count.into_inner() {
                (least, usize::MAX) => format!("at least {}", counted(least, "argument")),
                (least, most) if least == most => counted(least, "argument"),
                (least, most) => format!("{least} or {most} arguments"),
            };
            let error = self
                .error(span, format!("`{}` takes {wanted}, not {}", name.text, arguments.len()));
            let gathers = matches!(op, Op::Sum | Op::Any | Op::All | Op::Global(Global::Distinct));
            return Err(if gathers {
                error.help("put several values in a list: `[a, b]`")
            } else {
                error
            });
        }
        let is_condition = matches!(op, Op::Any | Op::All | Op::Global(_));
        if has_never(&arguments) {
            return Ok(self.impossible(arguments, is_condition, span));
        }
        match op {
            Op::Grid(word) => self.grid_word(word, arguments, span),
            Op::Global(global) => self.global(global, arguments, span),
            Op::Link => self.link(arguments, span),
            Op::Min | Op::Max if arguments.len() > 1 => {
                let list = self.list(arguments, span)?;
                self.of_one(op, list, span)
            }
            _ => self.of_one(op, arguments.into_iter().next().expect("it was counted"), span),
        }
    }

    fn of_one(&mut self, op: Op, argument: Term, span: Span) -> Checked {
        let mut of_values = |wanted: Type, argument| {
            let values = self.as_values(argument)?;
            Ok((self.fit_members(values, wanted.clone())?, wanted))
        };
        let (operand, kind) = match op {
            Op::Sum => of_values(Type::Int, argument)?,
            Op::Any | Op::All => of_values(Type::Truth, argument)?,
            Op::Abs => (self.fit(argument, &Type::Int)?, Type::Int),
            Op::Corner => (self.fit(argument, &Type::Pair)?, Type::Corner),
            Op::Size => (self.as_members(argument)?, Type::Int),
            Op::Keys if matches!(argument.kind, Type::Map { .. }) => {
                return self.as_members(argument);
            }
            Op::Keys => return Err(self.mismatch(&argument, "a map")),
            Op::First | Op::Last => {
                let members = self.as_members(argument)?;
                let member = members.kind.member();
                (members, member)
            }
            _ => {
                let values = self.as_values(argument)?;
                if !matches!(values.kind.member(), Type::Int | Type::Truth) {
                    let end = if op == Op::Min { Op::First } else { Op::Last };
                    return self.of_one(end, self.as_set(values)?, span);
                }
                (values, Type::Int)
            }
        };
        Ok(self.apply(op, [operand], kind, span))
    }

    fn link(&mut self, ends: Vec<Term>, span: Span) -> Checked {
        let end = self.agree(&ends[0].kind, &ends[1])?;
        let end = if end.is_number() {
            self.agree(&Type::Int, &ends[0]).and(self.agree(&Type::Int, &ends[1]))?
        } else {
            end
        };
        if !matches!(end, Type::Int | Type::Pair | Type::Corner) {
            return Err(self.mismatch(&ends[0], "a number, a cell or a corner"));
        }
        Ok(self.apply(Op::Link, ends, Type::link(end), span))
    }

    fn on_board(&self, word: GridWord, operands: Vec<Term>, kind: Type, span: Span) -> Checked {
        if !self.has_grid {
            let error =
                self.error(span, "this describes the first grid, but the model has no grid");
            return Err(error.help("add one, as in `given clue: grid of int`"));
        }
        Ok(self.apply(Op::Grid(word), operands, kind, span))
    }

    fn fit_each(&mut self, arguments: Vec<Term>, wanted: &[Type]) -> Checked<Vec<Term>> {
        let fit = |(term, wanted): (Term, &Type)| {
            let term = if wanted.is_collection() { self.as_set(term)? } else { term };
            self.fit(term, wanted)
        };
        arguments.into_iter().zip(wanted).map(fit).collect()
    }

    fn grid_word(&mut self, word: GridWord, mut arguments: Vec<Term>, span: Span) -> Checked {
        let (wanted, kind) = match (word, arguments[0].kind.clone()) {
            (GridWord::Area(_), Type::Map { grid: Some(given), .. }) => {
                return self.on_board(GridWord::Area(given), Vec::new(), cell_set(), span);
            }
            (GridWord::Area(_), _) => return Err(self.mismatch(&arguments[0], "a given grid")),
            (GridWord::Regions(_), Type::Map { key, grid, .. }) => {
                let word = Op::Grid(GridWord::Regions(grid));
                return Ok(self.apply(word, arguments, Type::list(Type::Set(key)), span));
            }
            (GridWord::Regions(_), _) => {
                return Err(self.mismatch(&arguments[0], "a grid of labels"));
            }
            (GridWord::Windows, _) => (vec![Type::Int, Type::Int], Type::list(cell_set())),
            (GridWord::Beside | GridWord::Around, _) => (vec![Type::Pair], cell_set()),
            (GridWord::Sides, _) => (vec![Type::Pair], Type::set(Type::link(Type::Corner))),
            (GridWord::Ray, _) => {
                (vec![Type::Pair, Type::Pair, cell_set()], Type::list(Type::Pair))
            }
            (GridWord::Steps, Type::Set(_)) => return self.fit(arguments.remove(0), &cell_set()),
            (GridWord::Steps, _) => {
                self.restrict_to_steps(&arguments[0])?;
                (vec![Type::Word], cell_set())
            }
            (GridWord::Whole(_), _) => unreachable!("these take no arguments"),
        };
        if arguments.len() < wanted.len() {
            arguments.push(self.on_board(
                GridWord::Whole(Whole::Cells),
                Vec::new(),
                cell_set(),
                span,
            )?);
        }
        let operands = self.fit_each(arguments, &wanted)?;
        match word {
            GridWord::Windows | GridWord::Beside | GridWord::Around => {
                self.on_board(word, operands, kind, span)
            }
            _ => Ok(self.apply(Op::Grid(word), operands, kind, span)),
        }
    }

    /// Catches a wrong name for `steps` before any instance is read, also in `--set`.
    fn restrict_to_steps(&mut self, name: &Term) -> Checked<()> {
        let word = match &name.node {
            Node::Constant(word) => word.clone(),
            Node::Defined(index) => match self.program.definitions[*index] {
                Definition::Param(param) => {
                    let param = &mut self.program.layout.params[param];
                    param.choices = Adjacency::ALL.map(Adjacency::name).into();
                    param.default.clone()
                }
                _ => return Ok(()),
            },
            _ => return Ok(()),
        };
        match word {
            Value::Word(word) if Adjacency::named(&word).is_none() => {
                Err(self.error(name.span, unknown_steps(&word)))
            }
            _ => Ok(()),
        }
    }

    fn global(&mut self, global: Global, mut arguments: Vec<Term>, span: Span) -> Checked {
        let takes_a_set = matches!(global, Global::Connected | Global::Loop | Global::Path);
        if takes_a_set && matches!(arguments[0].kind, Type::Map { .. }) {
            let help = "find a `subset of …`, or write `{k for k in m if m[k]}` or `keys(m)`";
            return Err(self.mismatch(&arguments[0], "a set").help(help));
        }
        let operands = match global {
            Global::Distinct => vec![self.as_values(arguments.remove(0))?],
            Global::Connected => self.fit_each(arguments, &[cell_set()])?,
            Global::Sequence => {
                self.fit_each(arguments, &[Type::map(Type::Pair, Type::Int, None), cell_set()])?
            }
            Global::Loop | Global::Path => {
                let links = self.as_set(arguments.remove(0))?;
                let end = match links.kind.member() {
                    Type::Link(end) => *end,
                    Type::Never => Type::Never,
                    _ => return Err(self.mismatch(&links, "a set of links")),
                };
                arguments.iter().try_fold(end, |end, point| self.agree(&end, point))?;
                arguments.insert(0, links);
                arguments
            }
        };
        if !self.program.globals.contains(&global) {
            self.program.globals.push(global);
        }
        Ok(self.apply(Op::Global(global), operands, Type::Truth, span))
    }
}
