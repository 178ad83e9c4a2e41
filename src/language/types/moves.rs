//! States, actions and goals.

use super::{Checked, Checker, Type};
use crate::error::Span;
use crate::language::program::{Action, Definition, Domain, Node, Op, Term, Write};
use crate::language::syntax::tree::{self, Expr, Form, Name, Statement};

impl<'a> Checker<'a> {
    /// A model describes constraints or moves, and a plan needs all three of its statements.
    pub(super) fn one_kind(&self, statements: &[Statement]) -> Checked<()> {
        let first = |wanted| statements.iter().filter_map(role).find(|(word, _)| *word == wanted);
        let moves = ["state", "action", "goal"];
        let Some((word, span)) = moves.into_iter().find_map(first) else { return Ok(()) };
        for (other, help) in [
            ("find", "what a move changes is a `state`"),
            ("helper", "name what follows from the states with `let`"),
            ("rule", "put it in an action's `when`, or make it a `goal`"),
            ("objective", "give each action a `cost`; the cheapest plan is the one found"),
        ] {
            if let Some((_, span)) = first(other) {
                let cause = format!("a model with `{word}` describes moves, so it has no {other}");
                return Err(self.error(span, cause).help(help));
            }
        }
        match moves.into_iter().find(|wanted| first(wanted).is_none()) {
            Some(lacking) => Err(self
                .error(span, format!("this model of moves has no `{lacking}`"))
                .help("it needs at least one `state`, one `action` and one `goal`")),
            None => Ok(()),
        }
    }

    pub(super) fn before_any_move(&self, term: &Term, what: &str) -> Checked<()> {
        match term.reads_state {
            true => Err(self
                .error(term.span, format!("{what} cannot depend on a state"))
                .help("name the value with `let`, and use that name in both places")),
            false => Ok(()),
        }
    }

    pub(super) fn state(
        &mut self,
        names: &'a [Name],
        domain: &'a tree::Domain,
        start: &'a Expr,
    ) -> Checked<()> {
        let (domain, kind) = self.domain(domain)?;
        if kind.has(Type::is_fractional) {
            let error = self.error(names[0].span, "a state cannot hold fractions or reals");
            return Err(error.help("count in a smaller unit, such as cents"));
        }
        let start = self.expression(start)?;
        self.before_any_move(&start, "a start")?;
        let start = self.value_for(&domain, &kind, start)?;
        self.has_state = true;
        names.iter().try_for_each(|name| {
            self.allow_copy(&start, name.span)?;
            let state = Definition::State(self.variable(name, &kind, &domain)?, start.clone());
            self.define(name, kind.clone(), state)
        })
    }

    /// Accepts `term` as a value of the domain. A map may be given as the one value of all its keys,
    /// or as a list of its values.
    fn value_for(&mut self, domain: &Domain, kind: &Type, term: Term) -> Checked {
        let span = term.span;
        match (domain, kind, &term.kind) {
            (Domain::Map(..), _, Type::Map { .. } | Type::Never) => self.fit(term, kind),
            (Domain::Map(keys, inner), Type::Map { value, .. }, own) => {
                let is_listed = matches!(own, Type::List(_)) && own.depth() > value.depth();
                let (op, term) = match is_listed {
                    true => (Op::Zip, self.fit(term, &Type::List(value.clone()))?),
                    false => (Op::Fill, self.value_for(inner, value, term)?),
                };
                Ok(self.apply(op, [keys.clone(), term], kind.clone(), span))
            }
            (Domain::Subset(_), ..) => self.as_set(term).and_then(|set| self.fit(set, kind)),
            _ => self.fit(term, kind),
        }
    }

    pub(super) fn action(&mut self, action: &'a tree::Action) -> Checked<()> {
        let Name { text, span } = &action.name;
        if let Some(earlier) = self.program.actions.iter().find(|known| *known.name == *text) {
            let line = self.program.source.line_of(earlier.span);
            return Err(
                self.error(*span, format!("there is already an action `{text}`, on line {line}"))
            );
        }
        self.allow_name(&action.name)?;
        let clauses = self.clauses(&action.clauses)?;
        let parameters = self.locals.iter().map(|(_, kind)| kind.clone()).collect();
        let writes = action.writes.iter().map(|write| self.write(write)).collect::<Checked<_>>()?;
        let cost = match &action.cost {
            Some(cost) => self.expression(cost).and_then(|cost| self.fit(cost, &Type::Int))?,
            None => self.number(1, *span),
        };
        self.locals.clear();
        let name = text.as_str().into();
        self.program.actions.push(Action { name, span: *span, clauses, parameters, writes, cost });
        Ok(())
    }

    fn write(&mut self, tree::Write { target, value, clauses }: &'a tree::Write) -> Checked<Write> {
        let outer = self.locals.len();
        let clauses = self.clauses(clauses)?;
        let Place { state, keys, domain, kind } = self.place(target)?;
        let value = self.expression(value).and_then(|term| self.value_for(&domain, &kind, term))?;
        self.locals.truncate(outer);
        Ok(Write { state, keys, span: target.span.to(value.span), value, clauses })
    }

    fn place(&mut self, target: &'a Expr) -> Checked<Place> {
        let Form::Index(parts) = &target.form else { return self.whole_state(target) };
        let Place { state, mut keys, domain, kind } = self.place(&parts[0])?;
        let (Domain::Map(_, inner), Type::Map { key: wanted, value, .. }) = (domain, kind) else {
            return Err(self
                .error(target.span, "only a state that is a map can be written at a key")
                .help("write the whole state, as in `s = s + {c}`"));
        };
        let key = self.expression(&parts[1])?;
        if key.kind.is_collection() && !wanted.is_collection() {
            return Err(self.mismatch(&key, wanted).help("write `m[c] = … for c in …`"));
        }
        keys.push(self.fit(key, &wanted)?);
        Ok(Place { state, keys, domain: *inner, kind: *value })
    }

    fn whole_state(&mut self, target: &'a Expr) -> Checked<Place> {
        if let Node::Defined(index) = self.expression(target)?.node
            && let Definition::State(found, _) = &self.program.definitions[index]
        {
            let state = self.program.states().take_while(|other| other.name != found.name).count();
            let (domain, kind) = (found.domain.clone(), found.kind.clone());
            self.allow_copy_of_domain(&domain, target.span)?;
            return Ok(Place { state, keys: Vec::new(), domain, kind });
        }
        Err(self.error(target.span, "an action can change only a state, and this is not one"))
    }
}

/// A state, or what lies at these keys within it.
struct Place {
    state: usize,
    keys: Vec<Term>,
    domain: Domain,
    kind: Type,
}

/// The statements that belong to one kind of model, each with its name and a place to point at.
fn role(statement: &Statement) -> Option<(&'static str, Span)> {
    Some(match statement {
        Statement::Find(names, _) => ("find", names[0].span),
        Statement::Helper(names, _) => ("helper", names[0].span),
        Statement::Rule { body, .. } => ("rule", body.span),
        Statement::Objective(_, body) => ("objective", body.span),
        Statement::State { names, .. } => ("state", names[0].span),
        Statement::Action(action) => ("action", action.name.span),
        Statement::Goal { body, .. } => ("goal", body.span),
        Statement::Show { .. }
        | Statement::Generate(_)
        | Statement::Given(..)
        | Statement::Require { .. }
        | Statement::Params(_)
        | Statement::Let { .. } => return None,
    })
}
