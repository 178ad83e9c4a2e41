//! The type check, which turns a syntax tree into a [`Program`].
//!
//! Nobody writes a type: each follows from the `given`s and the domains. A `let` with parameters is
//! checked again for each list of types that it is called with. A name is known from its definition
//! onwards, and hides a built-in word of the same spelling.

mod builtins;
mod domains;
mod expressions;
mod fitting;
mod fractions;
mod givens;
mod kind;
mod limits;
mod moves;
mod operators;
mod recipe;
mod recovery;
mod requirements;
mod show;
mod survey;
mod tuples;

use rustc_hash::FxHashMap;

pub(super) use kind::Type;
use recovery::Recovery;
pub(crate) use survey::{Offer, Survey, Target};

use super::program::{Definition, Domain, Find, Program, Rule, Term};
use super::syntax::tree::{Declared, Expr, Form, Name, Statement};
use crate::error::{Error, File, Source, Span};
use crate::instance::{Entries, Layout, Param, Value};

type Checked<T = Term> = Result<T, Error>;

#[derive(Clone)]
enum Meaning<'a> {
    /// The definition's index.
    Value(usize, Type),
    Function {
        parameters: &'a [Name],
        body: &'a Expr,
    },
}

struct Checker<'a> {
    program: Program,
    names: Vec<(&'a Name, Meaning<'a>)>,
    /// Where each is among the `names`.
    places: FxHashMap<&'a str, usize>,
    /// How many of the names are in scope. A function's body sees only those before it.
    visible: usize,
    locals: Vec<(&'a Name, Type)>,
    /// The function for each (name, argument types) seen so far.
    instances: FxHashMap<(usize, Vec<Type>), usize>,
    /// Every name that the file defines, for the hint that one is used too early.
    all_names: Vec<&'a Name>,
    /// Where the model uses the derived word that is being checked.
    caller: Span,
    recovery: Recovery<'a>,
    /// Only for an editor.
    survey: Option<Survey>,
    has_grid: bool,
    /// A `state` has been declared.
    has_state: bool,
    /// How deep the expression being checked lies, and how much has been made so far.
    depth: usize,
    parts: usize,
}

pub(super) fn check(source: Source, statements: &[Statement]) -> Checked<Program> {
    let mut checker = Checker::new(source, statements);
    if statements.is_empty() {
        let error = Error::new("this model has no statements");
        return Err(error.in_file(&checker.program.source.name));
    }
    checker.one_kind(statements)?;
    checker.every_statement(statements)?;
    Ok(checker.program)
}

fn has_board(statement: &Statement) -> bool {
    matches!(statement, Statement::Given(_, Declared::Of { shape, .. })
        if shape(Entries::Int).has_board())
}

fn defined_names(statement: &Statement) -> Vec<&Name> {
    match statement {
        Statement::Given(names, _)
        | Statement::Find(names, _)
        | Statement::Helper(names, _)
        | Statement::State { names, .. } => names.iter().collect(),
        Statement::Params(params) => params.iter().map(|(name, _)| name).collect(),
        Statement::Let { name, .. } => vec![name],
        Statement::Require { .. }
        | Statement::Rule { .. }
        | Statement::Objective(..)
        | Statement::Action(_)
        | Statement::Goal { .. }
        | Statement::Generate(_)
        | Statement::Show { .. } => Vec::new(),
    }
}

impl<'a> Checker<'a> {
    fn new(source: Source, statements: &'a [Statement]) -> Self {
        Self {
            program: Program {
                source,
                layout: Layout::default(),
                globals: Vec::new(),
                mixed: Vec::new(),
                definitions: Vec::new(),
                functions: Vec::new(),
                requirements: Vec::new(),
                rules: Vec::new(),
                actions: Vec::new(),
                objective: None,
                shown: Vec::new(),
                recipe: Default::default(),
                given_kinds: Vec::new(),
            },
            names: Vec::new(),
            places: FxHashMap::default(),
            visible: 0,
            locals: Vec::new(),
            instances: FxHashMap::default(),
            all_names: statements.iter().flat_map(defined_names).collect(),
            has_grid: statements.iter().any(has_board),
            caller: Span::default(),
            recovery: Recovery::default(),
            survey: None,
            has_state: false,
            depth: 0,
            parts: 0,
        }
    }

    fn error(&self, span: Span, cause: impl Into<String>) -> Error {
        self.program.source.error(self.located(span), cause)
    }

    /// Users never see the prelude, so all of a derived word stands where they use it.
    fn located(&self, span: Span) -> Span {
        if span.file == File::Prelude { self.caller } else { span }
    }

    fn statement(&mut self, statement: &'a Statement) -> Checked<()> {
        match statement {
            Statement::Given(names, declared) => self.givens(names, declared),
            Statement::Require { message, body } => self.requirement(message.as_deref(), body),
            Statement::Params(params) => {
                params.iter().try_for_each(|(name, v)| self.param(name, v))
            }
            Statement::Let { name, parameters: None, body } => {
                let term = self.expression(body)?;
                self.define(name, term.kind.clone(), Definition::Let(term))
            }
            Statement::Let { name, parameters: Some(parameters), body } => {
                self.declare(name, Meaning::Function { parameters, body })?;
                // This finds the mistakes that do not depend on the arguments, even if it is unused.
                self.instance(self.names.len() - 1, vec![Type::Never; parameters.len()]).map(drop)
            }
            Statement::Find(names, domain) | Statement::Helper(names, domain) => {
                let is_helper = matches!(statement, Statement::Helper(..));
                let (domain, kind) = self.unknown_domain(domain)?;
                names.iter().try_for_each(|name| {
                    let find = Find { is_helper, ..self.variable(name, &kind, &domain)? };
                    self.define(name, kind.clone(), Definition::Find(find))
                })
            }
            Statement::State { names, domain, start } => self.state(names, domain, start),
            Statement::Generate(statement) => self.generate(statement),
            Statement::Action(action) => self.action(action),
            Statement::Show { caption, values } => {
                values.iter().try_for_each(|value| self.show(caption.as_deref(), value))
            }
            Statement::Rule { name, body } | Statement::Goal { name, body } => {
                self.rule(name.as_deref(), body).map(|rule| self.program.rules.push(rule))
            }
            Statement::Objective(_, expr) if self.program.objective.is_some() => {
                Err(self.error(expr.span, "a model has one objective at most"))
            }
            Statement::Objective(sense, expr) => {
                let term = self.expression(expr)?;
                self.program.objective = Some((*sense, self.quantity(term)?));
                Ok(())
            }
        }
    }

    fn declare(&mut self, name: &'a Name, meaning: Meaning<'a>) -> Checked<()> {
        if let Some(&earlier) = self.places.get(&*name.text) {
            let line = self.program.source.line_of(self.names[earlier].0.span);
            return Err(self
                .error(name.span, format!("`{}` is already defined, on line {line}", name.text)));
        }
        self.allow_name(name)?;
        self.places.insert(&name.text, self.names.len());
        self.names.push((name, meaning));
        self.visible = self.names.len();
        self.note_global(self.visible - 1);
        Ok(())
    }

    fn define(&mut self, name: &'a Name, kind: Type, definition: Definition) -> Checked<()> {
        self.program.definitions.push(definition);
        self.declare(name, Meaning::Value(self.program.definitions.len() - 1, kind))
    }

    fn bind(&mut self, name: &'a Name, kind: Type) {
        self.note_local(name, &kind);
        self.locals.push((name, kind));
    }

    fn param(&mut self, name: &'a Name, default: &Value) -> Checked<()> {
        self.allow_input(name, None)?;
        let params = &mut self.program.layout.params;
        let index = params.len();
        params.push(Param {
            name: name.text.as_str().into(),
            default: default.clone(),
            choices: Vec::new(),
            is_newer: false,
        });
        self.define(name, literal_type(default), Definition::Param(index))
    }

    /// One of the names of a `find` or a `state`.
    fn variable(&mut self, name: &Name, kind: &Type, domain: &Domain) -> Checked<Find> {
        self.allow_copy_of_domain(domain, name.span)?;
        let (kind, domain) = (kind.clone(), domain.clone());
        Ok(Find {
            name: name.text.as_str().into(),
            span: name.span,
            kind,
            domain,
            is_helper: false,
        })
    }

    fn rule(&mut self, name: Option<&str>, expr: &'a Expr) -> Checked<Rule> {
        let (body, clauses) = match &expr.form {
            Form::For(body, clauses) => (&**body, self.clauses(clauses)?),
            _ => (expr, Vec::new()),
        };
        let body = self.condition(body)?;
        self.locals.clear();
        let line = || format!("line {}", self.program.source.line_of(expr.span)).into();
        let name = name.map_or_else(line, Into::into);
        Ok(Rule { name, span: expr.span, clauses, body })
    }

    /// The body of the function `names[at]` for these argument types.
    fn instance(&mut self, at: usize, kinds: Vec<Type>) -> Checked<usize> {
        let key = (at, kinds);
        if let Some(&function) = self.instances.get(&key) {
            return Ok(function);
        }
        let Meaning::Function { parameters, body } = self.names[at].1 else {
            unreachable!("only functions have instances")
        };
        self.allow_name(self.names[at].0)?;
        let function = self.function(parameters, body, key.1.clone(), at)?;
        self.note_instance(self.names[at].0, parameters, &key.1, function);
        self.instances.insert(key, function);
        Ok(function)
    }

    /// Adds a function's body for these argument types. It sees only the first `visible` names.
    fn function(
        &mut self,
        parameters: &'a [Name],
        body: &'a Expr,
        kinds: Vec<Type>,
        visible: usize,
    ) -> Checked<usize> {
        let locals = std::mem::take(&mut self.locals);
        parameters.iter().zip(kinds).for_each(|(name, kind)| self.bind(name, kind));
        let visible = std::mem::replace(&mut self.visible, visible);
        let body = self.expression(body);
        (self.locals, self.visible) = (locals, visible);
        self.program.functions.push(body?);
        Ok(self.program.functions.len() - 1)
    }
}

fn literal_type(value: &Value) -> Type {
    match value {
        Value::Int(_) => Type::Int,
        Value::Fraction(_) => Type::Fraction,
        Value::Truth(_) => Type::Truth,
        _ => Type::Word,
    }
}
