//! Rules to constraints.
//!
//! A condition that must hold needs no literal of its own. So its outer `and`s, `or`s and `all`s are
//! taken apart, and what they lead to is imposed directly, under the guards collected on the way.

use super::evaluate::Order;
use super::{Grounded, Grounder, Symbol};
use crate::flat::Lit;
use crate::language::program::{Clause, Node, Op, Rule, Term};

/// What a posted condition is known to be, as a truth value to guard what comes after it. Where it
/// is not known it has just been required, so the guard is true.
fn outcome(known: Option<bool>) -> Symbol {
    Symbol::truth(Lit::constant(known != Some(false)), known.is_some())
}

/// The condition's value, if no unknown is involved in it.
type Posted = Grounded<Option<bool>>;

impl Grounder<'_> {
    pub(super) fn rule(&mut self, rule: &Rule) -> Grounded<()> {
        self.begin(rule.name.clone(), rule.span);
        let post = |grounder: &mut Self| {
            grounder.post_each(&rule.clauses, &mut |grounder| {
                if !rule.clauses.is_empty() {
                    grounder.begin(rule.name.clone(), rule.span);
                }
                grounder.switched(|grounder| grounder.post(&rule.body))
            })
        };
        let needs = self.keep(post)?.map_or(vec![Lit::FALSE], |(_, needs)| needs);
        if needs.is_empty() {
            return Ok(());
        }
        // What its `for` reads must exist too, which is no one binding's demand.
        self.begin(rule.name.clone(), rule.span);
        self.switched(|grounder| needs.iter().try_for_each(|&need| grounder.require([need])))
    }

    /// Makes the condition hold under the guards in force.
    fn post(&mut self, condition: &Term) -> Posted {
        self.require_to_exist(|grounder| grounder.post_parts(condition))
    }

    /// Runs `post`, and requires every value that it reads to exist.
    fn require_to_exist(&mut self, post: impl FnOnce(&mut Self) -> Posted) -> Posted {
        let (known, needs) = self.keep(post)?.unwrap_or_else(|| (None, vec![Lit::FALSE]));
        needs.iter().try_for_each(|&need| self.require([need]))?;
        Ok(known.filter(|_| needs.is_empty()))
    }

    /// Posts `condition` where `test` is `wanted`. Elsewhere the whole has the value `otherwise`.
    fn post_if(
        &mut self,
        test: &Symbol,
        wanted: bool,
        condition: &Term,
        otherwise: bool,
    ) -> Posted {
        let known = self.if_it_is(test, wanted, |grounder| grounder.post(condition))?;
        Ok(known.unwrap_or(Some(otherwise)).filter(|_| test.is_known()))
    }

    fn post_each(
        &mut self,
        clauses: &[Clause],
        post: &mut dyn FnMut(&mut Self) -> Posted,
    ) -> Posted {
        let mut all = Some(true);
        let is_certain = self.bindings(clauses, Order::Any, &mut |grounder| {
            all = all.zip(post(grounder)?).map(|(all, this)| all && this);
            Ok(())
        })?;
        Ok(all.filter(|_| is_certain))
    }

    fn post_parts(&mut self, condition: &Term) -> Posted {
        match &condition.node {
            Node::And(parts) => {
                let first = outcome(self.post(&parts[0])?);
                self.post_if(&first, true, &parts[1], false)
            }
            Node::Or(parts) if self.rests_on_reals(&parts[0])? => self.post_either(parts),
            Node::Or(parts) => {
                let first = self.evaluate(&parts[0])?;
                self.post_if(&first, false, &parts[1], true)
            }
            Node::If(parts) => {
                let test = self.evaluate(&parts[0])?;
                let then = self.post_if(&test, true, &parts[1], true)?;
                let otherwise = self.post_if(&test, false, &parts[2], true)?;
                Ok(then.zip(otherwise).map(|(a, b)| a && b))
            }
            Node::Call(function, arguments) => {
                let body = &self.program.functions[*function];
                self.call(arguments, |grounder| grounder.post(body))
            }
            Node::Apply(op, operands) => match (op, &operands[..]) {
                (Op::Not, [Term { node: Node::And(parts), .. }])
                    if parts.iter().all(Term::is_condition) =>
                {
                    self.post_not_both(parts)
                }
                (Op::All, [Term { node: Node::For(body, clauses), .. }]) => {
                    self.post_each(clauses, &mut |grounder| grounder.post(body))
                }
                (Op::Any, [Term { node: Node::For(body, clauses), .. }])
                    if self.rests_on_reals(body)? =>
                {
                    self.post_any(clauses, &mut |grounder| grounder.chosen(body))
                }
                (Op::Any, [Term { node: Node::For(body, clauses), is_reusable: false, .. }]) => {
                    self.post_any(clauses, &mut |grounder| grounder.evaluate(body))
                }
                (_, terms) => self.with_operands(terms, |grounder, operands| {
                    grounder.span = condition.span;
                    match *op {
                        Op::Compare(how) if grounder.require_row(how, terms, operands)? => Ok(None),
                        _ => grounder.post_operation(*op, operands),
                    }
                }),
            },
            _ => self.evaluate(condition).and_then(|truth| self.post_truth(&truth)),
        }
    }

    /// As one clause, with no gate for the `and`.
    fn post_not_both(&mut self, [first, second]: &[Term; 2]) -> Posted {
        let first = self.evaluate(first)?;
        let known = self.if_it_is(&first, true, |grounder| {
            let second = grounder.evaluate(second)?;
            let holds = grounder.lit(&second)?;
            grounder.post_truth(&Symbol::truth(!holds, second.is_known()))
        })?;
        Ok(known.unwrap_or(Some(true)).filter(|_| first.is_known()))
    }

    /// An `or` whose first part can only be required. It is, unless the second holds or is chosen.
    fn post_either(&mut self, [first, second]: &[Term; 2]) -> Posted {
        let is_met = if self.rests_on_reals(second)? {
            self.chosen(second).and_then(|is_chosen| self.lit(&is_chosen))?
        } else {
            let truth = self.guarded(Lit::TRUE, |grounder| grounder.evaluate(second))?;
            truth.map_or(Ok(Lit::FALSE), |truth| self.lit(&truth))?
        };
        self.guarded(!is_met, |grounder| grounder.post(first)).map(|_| None)
    }

    /// Stands for a condition that can only be required: if this is chosen, the condition holds.
    fn chosen(&mut self, condition: &Term) -> Grounded {
        let is_chosen = self.new_lit()?;
        self.guarded(is_chosen, |grounder| grounder.post(condition))?;
        Ok(Symbol::Truth(is_chosen))
    }

    /// One clause, with a literal for the `member` at each binding.
    fn post_any(
        &mut self,
        clauses: &[Clause],
        member: &mut dyn FnMut(&mut Self) -> Grounded,
    ) -> Posted {
        let (outer, mut ways, mut are_known) = (self.guards.len(), Vec::new(), true);
        let is_certain = self.each(clauses, &mut |grounder| {
            let truth = member(grounder)?;
            let way = [grounder.guards_since(outer)?, grounder.lit(&truth)?];
            are_known &= truth.is_known();
            ways.push(grounder.and(way)?);
            grounder.allow(ways.len())
        })?;
        let known = (is_certain && are_known).then(|| ways.contains(&Lit::TRUE));
        self.require(ways).map(|()| known)
    }

    fn post_operation(&mut self, op: Op, operands: &[Symbol]) -> Posted {
        let is_known = operands.iter().all(Symbol::is_known);
        let is_deferred = operands.iter().any(|operand| operand.recipe().is_some());
        match op {
            Op::Compare(how) if is_deferred => self.require_deferred(how, operands)?,
            Op::Global(_) if is_deferred => {
                return self.force_all(operands).and_then(|all| self.post_operation(op, &all));
            }
            Op::Compare(how) if !is_known => {
                self.require_comparison(how, &operands[0], &operands[1])?
            }
            Op::Global(global) if !is_known => self.require_global(global, operands)?,
            Op::Any if !is_known => {
                self.witnesses(&operands[0], true).and_then(|lits| self.require(lits))?
            }
            _ => return self.apply(op, operands).and_then(|truth| self.post_truth(&truth)),
        }
        Ok(None)
    }

    fn post_truth(&mut self, truth: &Symbol) -> Posted {
        let holds = self.lit(truth)?;
        self.require([holds])?;
        Ok(truth.is_known().then_some(holds == Lit::TRUE))
    }
}
