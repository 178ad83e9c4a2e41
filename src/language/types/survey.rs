//! What the type check learns of each name, noted for an editor.
//!
//! A survey is the ordinary check, so its scopes and its types cannot differ from the real ones. But it
//! goes on within a statement: an expression that has a mistake gets the type that fits everywhere.

use std::collections::BTreeMap;
use std::ops::Range;

use itertools::Itertools;

use super::{Checker, Meaning, Type};
use crate::error::{File, MOST_ERRORS, Source, Span};
use crate::language::program::{Definition, Op, Term};
use crate::language::syntax::{self, tree::Name};

/// How many of a name's types are kept. Within a function it has one for each kind of call.
const MOST_SIGNATURES: usize = 8;

/// The names of a model. Each is known by the byte at which it starts.
#[derive(Clone, Debug, Default)]
pub(crate) struct Survey {
    /// Each name where it is defined or used, with its end.
    pub(crate) mentions: BTreeMap<usize, (usize, Target)>,
    pub(crate) definitions: BTreeMap<usize, Defined>,
    /// What could stand in place of the name at the cursor, if there is one.
    pub(crate) offer: Option<Offer>,
    cursor: Option<usize>,
    forgiven: usize,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Target {
    /// One of the [`Survey::definitions`].
    Defined(usize),
    /// A built-in word, or nothing at all.
    Outside,
}

#[derive(Clone, Debug)]
pub(crate) struct Defined {
    pub(crate) bytes: Range<usize>,
    /// The word of its statement, or `""` for a binder or a parameter.
    pub(crate) keyword: &'static str,
    pub(crate) is_function: bool,
    /// Like `: set of cells`, or `(c: cell): number`.
    pub(crate) signatures: Vec<String>,
    /// Some of the types in its one signature are not known.
    is_vague: bool,
}

#[derive(Clone, Debug)]
pub(crate) enum Offer {
    /// The definitions in scope, the innermost first.
    Scope(Vec<usize>),
    /// A field, or a style.
    OneOf(Vec<String>),
    /// A name is being made up here.
    Nothing,
}

impl Survey {
    pub(crate) fn of(source: &Source, cursor: Option<usize>) -> Self {
        let statements = syntax::parse_leniently(source);
        let mut checker = Checker::new(source.clone(), &statements);
        checker.survey = Some(Self { cursor, ..Self::default() });
        // The strict check is the one that reports mistakes.
        let _ = checker.every_statement(&statements);
        checker.survey.unwrap_or_default()
    }

    /// Notes that the name must be one of these words.
    pub(super) fn choice(&mut self, name: &Name, words: &[&str]) {
        if self.is_at_cursor(name) {
            self.offer = Some(Offer::OneOf(words.iter().map(|&word| word.to_owned()).collect()));
        }
    }

    fn is_at_cursor(&self, name: &Name) -> bool {
        let Span { start, end, .. } = name.span;
        is_typed(name) && self.cursor.is_some_and(|at| (start..end).contains(&at))
    }

    fn define(&mut self, name: &Name, keyword: &'static str, signature: String, is_vague: bool) {
        if self.is_at_cursor(name) {
            self.offer = Some(Offer::Nothing);
        }
        let (Span { start, end, .. }, is_function) = (name.span, signature.starts_with('('));
        self.mentions.insert(start, (end, Target::Defined(start)));
        let signatures = Vec::new();
        let fresh = Defined { bytes: start..end, keyword, is_function, signatures, is_vague };
        let own = self.definitions.entry(start).or_insert(fresh);
        if own.is_vague {
            (own.signatures, own.is_vague) = (vec![signature], is_vague);
        } else if !is_vague
            && own.signatures.len() < MOST_SIGNATURES
            && !own.signatures.contains(&signature)
        {
            own.signatures.push(signature);
        }
    }
}

/// It is neither in the prelude, nor the stand-in for a name that is lacking.
fn is_typed(name: &Name) -> bool {
    name.span.file == File::Model && !name.text.is_empty()
}

fn is_vague(kind: &Type) -> bool {
    kind.has(|part| *part == Type::Never)
}

/// As in the signature of a built-in word.
fn annotation(kind: &Type) -> String {
    match is_vague(kind) {
        true => String::new(),
        false => format!(": {}", kind.to_string().trim_start_matches("a ")),
    }
}

impl Checker<'_> {
    /// The term that takes the place of a mistake, in a survey that has not met too many.
    pub(super) fn forgiven(&mut self, span: Span) -> Option<Term> {
        let is_full = self.is_full();
        let survey = self.survey.as_mut().filter(|it| it.forgiven < MOST_ERRORS && !is_full)?;
        survey.forgiven += 1;
        Some(self.apply(Op::Impossible, [], Type::Never, span))
    }

    /// Notes `names[at]`, unless it is a function, which is noted for each of its instances.
    pub(super) fn note_global(&mut self, at: usize) {
        let (name, Meaning::Value(index, kind)) = &self.names[at] else { return };
        let Some(survey) = self.survey.as_mut().filter(|_| is_typed(name)) else { return };
        let keyword = match &self.program.definitions[*index] {
            Definition::Given(_) => "given",
            Definition::Param(_) => "param",
            Definition::Let(_) => "let",
            Definition::Find(find) if find.is_helper => "helper",
            Definition::Find(_) => "find",
            Definition::State(..) => "state",
        };
        survey.define(name, keyword, annotation(kind), is_vague(kind));
    }

    pub(super) fn note_instance(
        &mut self,
        name: &Name,
        inputs: &[Name],
        kinds: &[Type],
        at: usize,
    ) {
        let Some(survey) = self.survey.as_mut().filter(|_| is_typed(name)) else { return };
        let result = &self.program.functions[at].kind;
        let inputs = inputs.iter().zip(kinds).map(|(it, kind)| it.text.clone() + &annotation(kind));
        let signature = format!("({}){}", inputs.format(", "), annotation(result));
        survey.define(name, "let", signature, kinds.iter().chain([result]).any(is_vague));
    }

    pub(super) fn note_local(&mut self, name: &Name, kind: &Type) {
        if let Some(survey) = self.survey.as_mut().filter(|_| is_typed(name)) {
            survey.define(name, "", annotation(kind), is_vague(kind));
        }
    }

    pub(super) fn note_use(&mut self, name: &Name) {
        self.note_use_among(name, self.locals.len());
    }

    /// Notes a use that sees only so many of the locals.
    pub(super) fn note_use_among(&mut self, name: &Name, locals: usize) {
        let Some(mut survey) = self.survey.take_if(|_| is_typed(name)) else { return };
        let local = self.local(name).filter(|&at| at < locals).map(|at| self.locals[at].0);
        let definition = local.or_else(|| self.defined(name).map(|(at, _)| self.names[at].0));
        let target = definition.map_or(Target::Outside, |it| Target::Defined(it.span.start));
        survey.mentions.insert(name.span.start, (name.span.end, target));
        if survey.is_at_cursor(name) {
            let globals = self.names[..self.visible].iter().map(|(name, _)| *name);
            let scope = globals.chain(self.locals[..locals].iter().map(|(name, _)| *name));
            let starts = scope.rev().filter(|it| is_typed(it)).map(|it| it.span.start);
            survey.offer = Some(Offer::Scope(starts.collect()));
        }
        self.survey = Some(survey);
    }
}
