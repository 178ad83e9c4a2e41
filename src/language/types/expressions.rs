//! Names, calls, indexing and `for`.

use super::{Checked, Checker, Meaning, Type, literal_type};
use crate::error::{Error, Span};
use crate::instance::{Entries, Shape, Value};
use crate::language::builtins;
use crate::language::program::{Clause, Node, Op, Term};
use crate::language::syntax::tree::{self, Expr, Form, Name};
use crate::words::counted;

impl<'a> Checker<'a> {
    pub(super) fn condition(&mut self, expr: &'a Expr) -> Checked {
        let term = self.expression(expr)?;
        self.fit(term, &Type::Truth)
    }

    fn expressions(&mut self, exprs: &'a [Expr]) -> Checked<Vec<Term>> {
        exprs.iter().map(|expr| self.expression(expr)).collect()
    }

    /// Called only by [`expression`](Self::expression), which holds it to the limits.
    pub(super) fn form(&mut self, &Expr { ref form, span, .. }: &'a Expr) -> Checked {
        match form {
            Form::Literal(number @ Value::Fraction(_)) => {
                Ok(self.constant(number.fraction().into(), Type::Fraction, span))
            }
            Form::Literal(value) => Ok(self.constant(value.clone(), literal_type(value), span)),
            Form::Name(name) => self.name(name),
            Form::Call(name, arguments) => {
                self.note_use(name);
                if let Some(root) = self.rounded_root(name, arguments, span)? {
                    return Ok(root);
                }
                let arguments = self.expressions(arguments)?;
                self.call(name, arguments, span)
            }
            Form::Negate(inner) => self.expression(inner).and_then(|term| self.negate(term, span)),
            Form::Not(inner) => {
                let inner = self.condition(inner)?;
                Ok(self.apply(Op::Not, [inner], Type::Truth, span))
            }
            Form::Binary(operator, operands) => self.binary(*operator, operands, span),
            Form::If(parts) => self.choice(parts, span),
            Form::Tuple(parts) => self.expressions(parts).and_then(|parts| self.tuple(parts, span)),
            Form::Entry(parts) => self.expressions(&parts[..]).map(|it| self.entry(it, span)),
            Form::Map(entries) => self.expression(entries).map(|it| self.known_map(it, span)),
            Form::Index(parts) => {
                let parts = [self.expression(&parts[0])?, self.expression(&parts[1])?];
                self.index(parts, span)
            }
            Form::Field(whole, field) => {
                self.expression(whole).and_then(|t| self.field(t, field, span))
            }
            Form::List(members) => {
                self.expressions(members).and_then(|terms| self.list(terms, span))
            }
            Form::Set(list) => {
                let list = Term { span, ..self.expression(list)? };
                self.as_set(list)
            }
            Form::For(body, clauses) => {
                let outer = self.locals.len();
                let (clauses, body) = (self.clauses(clauses)?, self.expression(body)?);
                self.locals.truncate(outer);
                let kind = Type::list(body.kind.clone());
                Ok(self.term(Node::For(Box::new(body), clauses), kind, span))
            }
        }
    }

    fn choice(&mut self, [test, then, otherwise]: &'a [Expr; 3], span: Span) -> Checked {
        let parts = [self.condition(test)?, self.expression(then)?, self.expression(otherwise)?];
        let kind = self.agree(&parts[1].kind, &parts[2])?;
        Ok(self.term(Node::If(Box::new(parts)), kind, span))
    }

    pub(super) fn list(&mut self, members: Vec<Term>, span: Span) -> Checked {
        let member = members.iter().try_fold(Type::Never, |kind, term| self.agree(&kind, term))?;
        Ok(self.apply(Op::List, members, Type::list(member), span))
    }

    pub(super) fn local(&self, name: &Name) -> Option<usize> {
        self.locals.iter().rposition(|(local, _)| local.text == name.text)
    }

    pub(super) fn defined(&self, name: &Name) -> Option<(usize, Meaning<'a>)> {
        let at = *self.places.get(&*name.text).filter(|&&at| at < self.visible)?;
        Some((at, self.names[at].1.clone()))
    }

    fn name(&mut self, name: &Name) -> Checked {
        self.note_use(name);
        self.unbroken(name)?;
        if let Some(local) = self.local(name) {
            return Ok(self.term(Node::Local(local), self.locals[local].1.clone(), name.span));
        }
        match self.defined(name) {
            Some((_, Meaning::Value(index, kind))) => {
                Ok(self.term(Node::Defined(index), kind, name.span))
            }
            Some((_, Meaning::Function { .. })) => Err(self.needs_arguments(name)),
            None => self.builtin_value(name),
        }
    }

    pub(super) fn needs_arguments(&self, Name { text, span }: &Name) -> Error {
        self.error(*span, format!("`{text}` needs its arguments, as in `{text}(…)`"))
    }

    pub(super) fn takes_no_arguments(&self, Name { text, span }: &Name) -> Error {
        let error = self.error(*span, format!("`{text}` is a value here, and takes no arguments"));
        error.help(format!("to index it, write `{text}[…]`"))
    }

    pub(super) fn unknown(&self, name: &Name) -> Error {
        if let Some(later) = self.all_names.iter().find(|later| later.text == name.text) {
            let line = self.program.source.line_of(later.span);
            let cause = format!("`{}` is used before its definition on line {line}", name.text);
            return self.error(name.span, cause);
        }
        let locals = self.locals.iter().map(|(local, _)| local.text.as_str());
        let defined = self.names[..self.visible].iter().map(|(known, _)| known.text.as_str());
        let error = self.error(name.span, format!("there is no `{}`", name.text));
        if let Some(help) = builtins::instead_of(&name.text) {
            return error.help(help);
        }
        error
            .suggest(&name.text, locals.chain(defined).chain(builtins::words().map(|it| it.name())))
    }

    fn call(&mut self, name: &Name, arguments: Vec<Term>, span: Span) -> Checked {
        self.unbroken(name)?;
        let (at, parameters) = match (self.local(name), self.defined(name)) {
            (None, Some((at, Meaning::Function { parameters, .. }))) => (at, parameters),
            (None, None) => return self.builtin_call(name, arguments, span),
            _ => return Err(self.takes_no_arguments(name)),
        };
        if arguments.len() != parameters.len() {
            let (wanted, found) = (counted(parameters.len(), "argument"), arguments.len());
            return Err(self.error(span, format!("`{}` takes {wanted}, not {found}", name.text)));
        }
        let kinds = arguments.iter().map(|argument| argument.kind.clone()).collect();
        let function = self.instance(at, kinds).map_err(|error| {
            let line = self.program.source.line_of(span);
            error.or_help(format!("`{}` is called with these types on line {line}", name.text))
        })?;
        let kind = self.program.functions[function].kind.clone();
        Ok(self.term(Node::Call(function, arguments), kind, span))
    }

    fn index(&mut self, operands: [Term; 2], span: Span) -> Checked {
        let [whole, key] = operands;
        match whole.kind.clone() {
            Type::Never => Ok(self.apply(Op::Impossible, [whole, key], Type::Never, span)),
            Type::List(member) if key.kind.is_collection() => {
                let positions = self.fit_members(key, Type::Int)?;
                Ok(self.apply(Op::Select, [whole, positions], Type::List(member), span))
            }
            Type::List(member) => {
                let position = self.fit(key, &Type::Int)?;
                Ok(self.apply(Op::Nth, [whole, position], *member, span))
            }
            Type::Map { key: wanted, value, .. } => {
                if key.kind == Type::Never {
                    Ok(self.apply(Op::Impossible, [whole, key], Type::Never, span))
                } else if self.join(&wanted, &key.kind).is_some() {
                    Ok(self.apply(Op::At, [whole, key], *value, span))
                } else if key.kind.is_collection()
                    && self.join(&wanted, &key.kind.member()).is_some()
                {
                    Ok(self.apply(Op::Select, [whole, key], Type::List(value), span))
                } else {
                    let error = self.mismatch(&key, format!("{wanted}, or a set of them"));
                    Err(match (&*wanted, &key.kind) {
                        (_, Type::Link(end)) if end == &wanted => error.help(
                            "name the link's two ends, as in `for (a, b) in …`, and index by each",
                        ),
                        (Type::Link(_), _) => error.help(
                            "write `m[link(a, b)]`, or `degree(p, m)` for the sum at a point",
                        ),
                        (Type::Pair, _) => error.help("a row and a column go together: `g[2, 3]`"),
                        _ => error,
                    })
                }
            }
            _ => Err(self.mismatch(&whole, "a map or a list to index")),
        }
    }

    fn field(&mut self, whole: Term, field: &Name, span: Span) -> Checked {
        let names = match whole.kind {
            Type::Never => return Ok(self.apply(Op::Impossible, [whole], Type::Never, span)),
            Type::Pair | Type::Corner => vec!["row", "column"],
            Type::Row(table) => match &self.program.layout.givens[table].shape {
                Shape::Table(columns) => columns.iter().map(|column| &*column.name).collect(),
                _ => unreachable!("rows come from tables"),
            },
            _ => return Err(self.mismatch(&whole, "a table row or a cell")),
        };
        if let Some(survey) = &mut self.survey {
            survey.choice(field, &names);
        }
        let Some(part) = names.iter().position(|name| *name == field.text) else {
            let error = self.error(field.span, format!("{} has no `{}`", whole.kind, field.text));
            return Err(error
                .help(format!("it has: {}", names.join(", ")))
                .suggest(&field.text, names));
        };
        let kind = match whole.kind {
            Type::Row(table) => match &self.program.layout.givens[table].shape {
                Shape::Table(columns) if columns[part].entries == Some(Entries::Real) => {
                    Type::Fraction
                }
                _ => Type::Entry((table, part)),
            },
            _ => Type::Int,
        };
        Ok(self.apply(Op::Part(part), [whole], kind, span))
    }

    /// Leaves the binders' names in scope.
    pub(super) fn clauses(&mut self, clauses: &'a [tree::Clause]) -> Checked<Vec<Clause>> {
        let clause = |clause: &'a tree::Clause| match clause {
            tree::Clause::Filter(test) => self.condition(test).map(Clause::Filter),
            tree::Clause::Bind(pattern, source) => {
                let source = self.expression(source).and_then(|term| self.as_members(term))?;
                Ok(Clause::Bind(self.pattern(pattern, source.kind.member())?, source))
            }
        };
        clauses.iter().map(clause).collect()
    }
}
