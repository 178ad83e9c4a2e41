//! Calls of the built-in words, checked against their signatures.

use itertools::Itertools;

use super::fitting::has_never;
use super::{Checked, Checker, Type};
use crate::error::{Error, Span};
use crate::flat::Global;
use crate::grid::Adjacency;
use crate::instance::Value;
use crate::language::board::{GridWord, Whole, unknown_steps};
use crate::language::builtins::{self, Operation, Sort, Word};
use crate::language::program::{Definition, Exact, Node, Op, Term, Through};
use crate::language::syntax::tree::Name;
use crate::words::{counted, listed};

fn forms(name: &Name) -> Vec<&'static Word> {
    builtins::words().filter(|word| word.name() == name.text).collect()
}

/// An argument that a form does not take.
struct Misfit {
    position: usize,
    sort: &'static str,
    /// The argument as the parameter would have it, and what `T` was by then.
    term: Term,
    same: Type,
}

impl Checker<'_> {
    pub(super) fn builtin_value(&mut self, name: &Name) -> Checked {
        match forms(name).first() {
            Some(word) if word.is_value() => {
                self.applied(word, Vec::new(), &Type::Never, name.span)
            }
            Some(_) => Err(self.needs_arguments(name)),
            None => Err(self.unknown(name)),
        }
    }

    pub(super) fn builtin_call(
        &mut self,
        name: &Name,
        mut arguments: Vec<Term>,
        span: Span,
    ) -> Checked {
        let forms = self.forms_taking(name, arguments.len(), span)?;
        if has_never(&arguments) {
            return Ok(self.impossible(arguments, forms[0].result() == "truth", span));
        }
        if let Some(term) = self.irregular(forms[0], &mut arguments, span)? {
            return Ok(term);
        }
        let mut misfits = Vec::new();
        for form in forms {
            match self.fit_arguments(form, &arguments) {
                Ok((operands, same)) => return self.applied(form, operands, &same, span),
                Err(misfit) => misfits.push(*misfit),
            }
        }
        Err(self.refusal(misfits.into_iter().max_set_by_key(|misfit| misfit.position)))
    }

    /// The forms of a word that take this many arguments. There is at least one.
    fn forms_taking(&self, name: &Name, count: usize, span: Span) -> Checked<Vec<&'static Word>> {
        let mut forms = forms(name);
        let Some(&first) = forms.first() else { return Err(self.unknown(name)) };
        if first.is_value() {
            let error = self.takes_no_arguments(name);
            let help = "the links at `c` are `{l for l in links if c in l}`, and `degree(c, …)` counts them";
            return Err(if name.text == "links" { error.help(help) } else { error });
        }
        let ends = forms.iter().flat_map(|form| <[_; 2]>::from(form.arity().into_inner()));
        let wanted = match ends.minmax().into_option().unwrap_or_default() {
            (least, usize::MAX) => format!("at least {}", counted(least, "argument")),
            (least, most) if least == most => counted(least, "argument"),
            (least, most) => format!("{least} or {most} arguments"),
        };
        forms.retain(|form| form.arity().contains(&count));
        if !forms.is_empty() {
            return Ok(forms);
        }
        let error = self.error(span, format!("`{}` takes {wanted}, not {count}", name.text));
        Err(error.help(match first.parameters().exactly_one() {
            Ok((_, sort)) if sort.starts_with("list") => {
                "put several values in a list: `[a, b]`".to_owned()
            }
            _ => {
                let names = first.parameters().map(|(name, _)| name).join(", ");
                format!("write `{}({names})`", name.text)
            }
        }))
    }

    /// The operands for this form, and the type that its `T` stands for.
    fn fit_arguments(
        &mut self,
        form: &Word,
        arguments: &[Term],
    ) -> Result<(Vec<Term>, Type), Box<Misfit>> {
        let mut same = Type::Never;
        let fit = |(position, (argument, (_, text))): (usize, (&Term, (&str, &'static str)))| {
            let sort = Sort::parse(text);
            let term = self.coerced(argument, &sort);
            match self.admits(&sort, &term.kind, &mut same) {
                true => Ok(term),
                false => Err(Box::new(Misfit { position, sort: text, term, same: same.clone() })),
            }
        };
        let operands =
            arguments.iter().zip(form.parameters()).enumerate().map(fit).try_collect()?;
        Ok((operands, same))
    }

    /// A map never stands for a set, since a map of truth values would stand for all of its keys.
    fn coerced(&self, argument: &Term, sort: &Sort) -> Term {
        let term = argument.clone();
        let coerced = match sort {
            Sort::Set(_) if !matches!(term.kind, Type::Map { .. }) => self.as_set(term).ok(),
            Sort::List(_) => self.as_values(term).ok(),
            Sort::Collection(_) => self.as_members(term).ok(),
            _ => Some(term),
        };
        coerced.unwrap_or_else(|| argument.clone())
    }

    fn admits(&mut self, sort: &Sort, kind: &Type, same: &mut Type) -> bool {
        match (sort, kind) {
            (Sort::Anything, _) | (_, Type::Never) => true,
            (Sort::Plain(wanted), _) => self.join(kind, wanted).as_ref() == Some(wanted),
            (Sort::Same, _) => self.join(same, kind).map(|joined| *same = joined).is_some(),
            (Sort::Link(sort), Type::Link(kind))
            | (Sort::Set(sort), Type::Set(kind))
            | (Sort::List(sort) | Sort::Collection(sort), Type::Set(kind) | Type::List(kind)) => {
                self.admits(sort, kind, same)
            }
            (Sort::Arc(sort), Type::Pair) => self.admits(sort, &Type::Int, same),
            (Sort::Arc(sort), Type::Tuple(ends)) if ends.len() == 2 => {
                ends.iter().all(|end| self.admits(sort, end, same))
            }
            (Sort::Map(sorts), Type::Map { key, value, .. }) => {
                self.admits(&sorts[0], key, same) && self.admits(&sorts[1], value, same)
            }
            _ => false,
        }
    }

    /// The error for an argument that none of these forms takes.
    fn refusal(&mut self, misfits: Vec<Misfit>) -> Error {
        let Misfit { sort, term, same, .. } = &misfits[0];
        let (sort, is_only) = (Sort::parse(sort), misfits.iter().map(|it| it.sort).all_equal());
        let fitted = match (&sort, &term.kind) {
            _ if !is_only => None,
            (Sort::Set(_), Type::Map { .. }) => {
                let help = "find a `subset of …`, or write `{k for k in m if m[k]}` or `keys(m)`";
                return self.mismatch(term, "a set").help(help);
            }
            (Sort::Set(_) | Sort::List(_) | Sort::Collection(_), kind) if !kind.is_collection() => {
                return self.mismatch(term, "a set or a list");
            }
            (Sort::List(member), _) => Some(self.fit_members(term.clone(), member.with(same))),
            (Sort::Plain(_) | Sort::Same, _) => Some(self.fit(term.clone(), &sort.with(same))),
            _ => None,
        };
        let wanted = |misfit: &Misfit| match misfit.sort {
            "map from T to anything" => "a map".to_owned(),
            sort if misfit.same == Type::Never || sort.ends_with("anything") => {
                format!("a {}", sort.replace(" between T", "").replace(" of T", ""))
            }
            sort => Sort::parse(sort).with(&misfit.same).to_string(),
        };
        let wanted = listed(misfits.iter().map(wanted).unique(), "or");
        fitted.and_then(Result::err).unwrap_or_else(|| self.mismatch(term, wanted))
    }

    fn applied(&mut self, word: &Word, operands: Vec<Term>, same: &Type, span: Span) -> Checked {
        let kind = Sort::parse(word.result()).with(same);
        match word.operation {
            Operation::Constant(value) => Ok(self.constant(value(), kind, span)),
            Operation::OnBoard(word) => self.on_board(word, operands, kind, span),
            Operation::Derived(index) => self.derived(index, operands, kind, span),
            Operation::Apply(op) => {
                match op {
                    Op::Global(global) => self.uses(global),
                    Op::Piece(through) if through != Through::Parts => self.uses(Global::Connected),
                    _ => {}
                }
                Ok(self.apply(op, operands, kind, span))
            }
        }
    }

    pub(super) fn uses(&mut self, global: Global) {
        if !self.program.globals.contains(&global) {
            self.program.globals.push(global);
        }
    }

    /// Each use gets a body of its own, all of whose spans are that use.
    fn derived(&mut self, index: usize, arguments: Vec<Term>, kind: Type, span: Span) -> Checked {
        let (parameters, body) = builtins::definition(index);
        let (caller, kinds) = (self.located(span), arguments.iter().map(|it| it.kind.clone()));
        let outer = std::mem::replace(&mut self.caller, caller);
        let function = self.function(parameters, body, kinds.collect(), 0);
        self.caller = outer;
        Ok(self.term(Node::Call(function?, arguments), kind, span))
    }

    fn on_board(&self, word: GridWord, operands: Vec<Term>, kind: Type, span: Span) -> Checked {
        if !self.has_grid {
            let error =
                self.error(span, "this describes the first grid, but the model has no grid");
            return Err(error.help("add one, as in `given clue: grid of int`"));
        }
        Ok(self.apply(Op::Grid(word), operands, kind, span))
    }

    /// What a signature cannot say. It gives the whole call, or else readies the arguments.
    fn irregular(
        &mut self,
        form: &Word,
        arguments: &mut Vec<Term>,
        span: Span,
    ) -> Checked<Option<Term>> {
        let op = match form.operation {
            Operation::Apply(op) => op,
            Operation::OnBoard(word) => Op::Grid(word),
            Operation::Constant(_) | Operation::Derived(_) => return Ok(None),
        };
        if let [only] = &arguments[..]
            && let Some(term) = self.exact_word(op, only, span)
        {
            return Ok(Some(term));
        }
        let cells = Type::set(Type::Pair);
        Ok(Some(match (op, arguments[0].kind.clone()) {
            (Op::Keys, Type::Map { .. }) => self.as_members(arguments.remove(0))?,
            (Op::Min | Op::Max, _) => self.extreme(op, std::mem::take(arguments), span)?,
            (Op::Exact(Exact::Root(_)), _) => return Err(self.bare_root(span)),
            (Op::Link, _) => self.link(std::mem::take(arguments), span)?,
            (Op::Grid(GridWord::Area(_)), Type::Map { grid: Some(given), .. }) => {
                self.on_board(GridWord::Area(given), Vec::new(), cells, span)?
            }
            (Op::Grid(GridWord::Labels(_, which)), Type::Map { grid: Some(given), .. }) => self
                .on_board(
                    GridWord::Labels(given, which),
                    Vec::new(),
                    Type::list(Type::Word),
                    span,
                )?,
            (Op::Grid(GridWord::Area(_) | GridWord::Labels(..)), _) => {
                return Err(self.mismatch(&arguments[0], "a given grid"));
            }
            (Op::Grid(GridWord::Regions(_)), Type::Map { key, grid, .. }) => {
                let (op, kind) = (Op::Grid(GridWord::Regions(grid)), Type::list(Type::Set(key)));
                self.apply(op, std::mem::take(arguments), kind, span)
            }
            (Op::Grid(GridWord::Regions(_)), _) => {
                return Err(self.mismatch(&arguments[0], "a grid of labels"));
            }
            (Op::Grid(GridWord::Steps), Type::Set(_)) => self.fit(arguments.remove(0), &cells)?,
            (Op::Grid(GridWord::Steps), _) => {
                return self.restrict_to_steps(&arguments[0]).map(|()| None);
            }
            (Op::Ray(_), _) if arguments.len() == 2 => {
                arguments.push(self.on_board(
                    GridWord::Whole(Whole::Cells),
                    vec![],
                    cells,
                    span,
                )?);
                let name = Name { text: form.name().to_owned(), span };
                self.builtin_call(&name, std::mem::take(arguments), span)?
            }
            // Here a grid may stand for its filled cells.
            (Op::Ray(_) | Op::Global(Global::Sequence), _) => {
                let is_grid = |last: &mut Term| matches!(&last.kind, Type::Map { key, .. } if **key == Type::Pair);
                let keys = arguments.pop_if(is_grid).map(|grid| self.as_members(grid));
                arguments.extend(keys.transpose()?);
                return Ok(None);
            }
            _ => return Ok(None),
        }))
    }

    /// Of anything but numbers, `min` and `max` are the ends of a set.
    fn extreme(&mut self, op: Op, mut arguments: Vec<Term>, span: Span) -> Checked {
        let values = match arguments.len() {
            1 => self.as_values(arguments.remove(0))?,
            _ => self.list(arguments, span)?,
        };
        if let Some(term) = self.exact_word(op, &values, span) {
            return Ok(term);
        }
        Ok(match values.kind.member() {
            Type::Int | Type::Truth => self.apply(op, [values], Type::Int, span),
            member => {
                let end = if op == Op::Min { Op::First } else { Op::Last };
                self.apply(end, [self.as_set(values)?], member, span)
            }
        })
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
}
