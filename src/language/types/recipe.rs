//! `generate`: each clue must be of the type that its `given` holds.

use itertools::Itertools;

use super::{Checked, Checker, Type};
use crate::instance::Shape;
use crate::language::program::{Clause, Term};
use crate::language::recipe::{Part, Pattern, Writing};
use crate::language::syntax::recipe::{self as tree, Generate};
use crate::language::syntax::tree::{Expr, Name};

impl<'a> Checker<'a> {
    pub(super) fn generate(&mut self, statement: &'a Generate) -> Checked<()> {
        match statement {
            Generate::Rule { name, body } => {
                let rule = self.rule(name.as_deref(), body)?;
                self.program.recipe.rules.push(rule);
            }
            Generate::Pattern(names, pattern) => {
                let givens: Vec<_> =
                    names.iter().map(|name| self.generated_grid(name)).try_collect()?;
                let pattern = match pattern {
                    Pattern::Holes => Pattern::Holes,
                    Pattern::Rooms(sizes) => Pattern::Rooms(self.known_set(sizes, &Type::Int)?),
                    Pattern::Marks(marks) => {
                        let mut set = None;
                        for &given in &givens {
                            set = Some(self.known_set(marks, &self.key_and_value(given).1)?);
                        }
                        Pattern::Marks(set.expect("there is a name"))
                    }
                };
                self.program.recipe.patterns.push((givens, pattern));
            }
            Generate::Clues { is_optional, parts, clauses } => {
                let clauses = self.clauses(clauses)?;
                let parts: Vec<_> =
                    parts.iter().map(|part| self.generated_part(part)).try_collect()?;
                self.locals.clear();
                let terms = parts.iter().flat_map(|part| part.key.iter().chain([&part.value]));
                let needs_answer = self
                    .program
                    .needs_answer(terms.chain(clauses.iter().map(Clause::term)).collect());
                let writing = Writing { clauses, parts, is_optional: *is_optional, needs_answer };
                self.program.recipe.writings.push(writing);
            }
        }
        Ok(())
    }

    fn generated_given(&mut self, name: &Name) -> Checked<usize> {
        self.note_use_among(name, 0);
        let names = self.program.layout.givens.iter().map(|input| input.name.as_str());
        names.clone().position(|known| known == name.text).ok_or_else(|| {
            let cause = format!("only a `given` can be generated, and `{}` is not one", name.text);
            self.error(name.span, cause).suggest(&name.text, names)
        })
    }

    fn generated_grid(&mut self, name: &Name) -> Checked<usize> {
        let given = self.generated_given(name)?;
        match self.program.layout.givens[given].shape.is_grid() {
            true => Ok(given),
            false => {
                Err(self.error(name.span, "only a grid can be drawn as holes, marks or rooms"))
            }
        }
    }

    /// The types of a `given`'s keys, if it is a map, and of what it holds.
    fn key_and_value(&self, given: usize) -> (Option<Type>, Type) {
        match &self.program.given_kinds[given] {
            Type::Map { key, value, .. } => (Some((**key).clone()), (**value).clone()),
            whole => (None, whole.clone()),
        }
    }

    fn known_set(&mut self, expr: &'a Expr, member: &Type) -> Checked {
        let set = self.expression(expr).and_then(|term| self.as_set(term))?;
        if self.program.needs_answer(vec![&set]) {
            return Err(self.error(
                expr.span,
                "the board is drawn first, so this cannot depend on the answer",
            ));
        }
        self.fit(set, &Type::set(member.clone()))
    }

    fn generated_part(&mut self, part: &'a tree::Part) -> Checked<Part<Term>> {
        let (given, Name { text, span }) = (self.generated_given(&part.given)?, &part.given);
        let (key_kind, kind) = self.key_and_value(given);
        let key = match (&part.key, key_kind) {
            _ if matches!(self.program.layout.givens[given].shape, Shape::Table(_)) => {
                return Err(self.error(*span, "a table cannot be generated"));
            }
            (Some(key), Some(kind)) => {
                Some(self.expression(key).and_then(|key| self.fit(key, &kind))?)
            }
            (None, None) => None,
            (Some(key), None) => {
                return Err(
                    self.error(key.span, format!("`{text}` is not a map, so it has no keys"))
                );
            }
            (None, Some(_)) => {
                let help = format!("write `{text}[c] = … for c in …`");
                return Err(self
                    .error(*span, format!("`{text}` is generated one clue at a time"))
                    .help(help));
            }
        };
        let value = self.expression(&part.value).and_then(|value| self.fit(value, &kind))?;
        Ok(Part { given, key, value })
    }
}
