//! `require`: a condition on the instance alone, which is tested before any solving.

use std::collections::{BTreeSet, VecDeque};

use super::{Checked, Checker};
use crate::language::program::{Clause, Definition, Node, Requirement, Term};
use crate::language::syntax::tree::Expr;

impl<'a> Checker<'a> {
    pub(super) fn requirement(&mut self, message: Option<&str>, expr: &'a Expr) -> Checked<()> {
        let spelt = format!("this model requires `{}`", self.spelling(expr));
        let rule = self.rule(Some(message.unwrap_or(&spelt)), expr)?;
        let program = &self.program;
        let (mut needs, mut functions, mut givens) = (BTreeSet::new(), BTreeSet::new(), Vec::new());
        // An error points into the first `given` that fits, so those that it names itself come first.
        let mut waiting = VecDeque::from([&rule.body]);
        waiting.extend(rule.clauses.iter().map(Clause::term));
        while let Some(outer) = waiting.pop_front() {
            let mut terms: Vec<_> = Term::all_within(vec![outer]).collect();
            terms.sort_by_key(|term| term.span.start);
            for term in terms {
                match term.node {
                    Node::Call(function, _) if functions.insert(function) => {
                        waiting.push_back(&program.functions[function]);
                    }
                    Node::Defined(index) if needs.insert(index) => {
                        match &program.definitions[index] {
                            Definition::Given(given) => givens.push(*given),
                            Definition::Param(_) => {}
                            Definition::Let(meaning) => waiting.push_back(meaning),
                            Definition::Find(unknown) | Definition::State(unknown, _) => {
                                let name = &unknown.name;
                                let cause = format!("a `require` cannot depend on `{name}`");
                                let help = "it tests the instance; for the answer, write a `rule`";
                                return Err(self.error(expr.span, cause).help(help));
                            }
                        }
                    }
                    _ => {}
                }
            }
        }
        self.program.layout.has_requirements = true;
        self.program.requirements.push(Requirement { rule, needs, givens });
        Ok(())
    }

    pub(super) fn spelling(&self, expr: &Expr) -> String {
        let text = &self.program.source.text[expr.span.start..expr.span.end];
        text.split_whitespace().collect::<Vec<_>>().join(" ")
    }
}
