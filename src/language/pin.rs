//! A program with some of its `find`s held at given values.

use std::sync::Arc;

use super::program::{Comparison, Definition, Node, Op, Program, Rule, Term};
use super::types::Type;
use crate::error::Span;
use crate::instance::{Shape, Value};

impl Program {
    /// Those values of a solution, perhaps another model's, that have the name and the type of a `find`
    /// here, in this model's order.
    pub(crate) fn matching(&self, answer: &[(Arc<str>, Value)]) -> Vec<(Arc<str>, Value)> {
        let matched = self.finds().filter_map(|find| {
            let (name, value) = answer.iter().find(|(name, _)| *name == find.name)?;
            Some((name.clone(), self.conformed(value, &find.kind)?))
        });
        matched.collect()
    }

    /// Whether these [`matching`](Self::matching) values leave no unknown open.
    pub(crate) fn is_fixed_by(&self, values: &[(Arc<str>, Value)]) -> bool {
        self.definitions.iter().filter(|it| matches!(it, Definition::Find(_))).count()
            == values.len()
    }

    pub(crate) fn rule_names(&self) -> impl ExactSizeIterator<Item = &str> {
        self.rules.iter().map(|rule| &*rule.name)
    }

    /// Keeps the first `rules` of its rules, and adds one for each of these
    /// [`matching`](Self::matching) values.
    pub(crate) fn pinned(mut self, values: &[(Arc<str>, Value)], rules: usize) -> Self {
        let pin = |(index, definition): (usize, &Definition)| {
            let Definition::Find(find) = definition else { return None };
            let (_, value) = values.iter().find(|(name, _)| *name == find.name)?;
            let sides = [Node::Defined(index), Node::Constant(value.clone())];
            let sides = sides.map(|node| term(node, find.kind.clone(), find.span));
            let equal = Node::Apply(Op::Compare(Comparison::Equal), sides.into());
            let body = term(equal, Type::Truth, find.span);
            Some(Rule { name: find.name.clone(), span: find.span, clauses: Vec::new(), body })
        };
        let pins: Vec<_> = self.definitions.iter().enumerate().filter_map(pin).collect();
        self.rules.truncate(rules);
        self.rules.extend(pins);
        self
    }

    pub(crate) fn without_objective(self) -> Self {
        Self { objective: None, ..self }
    }

    /// The value as the evaluators hold it, if it is of this type.
    fn conformed(&self, value: &Value, kind: &Type) -> Option<Value> {
        let each = |values: &[Value], kind| -> Option<Arc<[Value]>> {
            values.iter().map(|value| self.conformed(value, kind)).collect()
        };
        match (value, kind) {
            (Value::Truth(truth), _) => kind.is_number().then(|| (*truth).into()),
            (Value::Int(_) | Value::Fraction(_), _) => kind.is_number().then(|| value.clone()),
            (Value::Word(_), Type::Word | Type::Entry(_))
            | (Value::Pair(_), Type::Pair)
            | (Value::Corner(_), Type::Corner) => Some(value.clone()),
            (Value::Row(row), Type::Row(given)) => {
                let Shape::Table(columns) = &self.layout.givens[*given].shape else { return None };
                let names = columns.iter().map(|column| &column.name);
                names.eq(row.columns.iter()).then(|| value.clone())
            }
            (Value::Link(ends), Type::Link(end)) => each(&ends[..], end).map(|_| value.clone()),
            (Value::Tuple(parts), Type::Tuple(kinds)) if parts.len() == kinds.len() => {
                let parts = parts.iter().zip(kinds).map(|(part, kind)| self.conformed(part, kind));
                parts.collect::<Option<_>>().map(Value::Tuple)
            }
            (Value::Set(members), Type::Set(member)) => each(members, member).map(Value::Set),
            (Value::List(members), Type::List(member)) => each(members, member).map(Value::List),
            (Value::Map(map), Type::Map { key, value, .. }) => {
                Some(Value::map(each(&map.keys, key)?, each(&map.values, value)?))
            }
            _ => None,
        }
    }
}

/// One that stands in no loop.
fn term(node: Node, kind: Type, span: Span) -> Term {
    let (is_reusable, reads_state) = (false, false);
    Term { node, kind, span, is_reusable, reads_state, height: 2, outermost: usize::MAX }
}
