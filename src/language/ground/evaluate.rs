//! The walk over a term: names, calls, `for`, and the operators that skip what is ruled out.

use super::{Grounded, Grounder, Kept, Stop, Symbol};
use crate::flat::Lit;
use crate::language::program::{Clause, Node, Op, Pattern, Term};

/// How the bindings of a `for` must come.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(super) enum Order {
    Written,
    /// In any order, and with any repeats, as each is only required to hold.
    Any,
}

impl Grounder<'_> {
    pub(super) fn evaluate(&mut self, term: &Term) -> Grounded {
        self.suspended(term).and_then(|value| self.force(value))
    }

    /// The term's value, which may still be [deferred](super::deferred).
    #[inline]
    pub(super) fn suspended(&mut self, term: &Term) -> Grounded {
        match self.named(term) {
            Some(value) => Ok(value.clone()),
            None => self.worked_out(term),
        }
    }

    /// The term's value, if it is a name whose value always exists.
    #[inline]
    fn named(&self, term: &Term) -> Option<&Symbol> {
        match term.node {
            Node::Local(index) => Some(&self.locals[index]),
            Node::Defined(index) => {
                self.defined[index].as_ref().filter(|kept| kept.1.is_empty()).map(|kept| &kept.0)
            }
            _ => None,
        }
    }

    /// The value of a term like `c in shaded`, which is the commonest of all, read in place.
    fn membership(&self, term: &Term) -> Option<Symbol> {
        let Node::Apply(Op::In(wanted), operands) = &term.node else { return None };
        let (member, set) = (self.named(&operands[0])?.known()?, self.named(&operands[1])?);
        let has = set.is_set().then(|| set.has(member))?;
        Some(Symbol::truth(if *wanted { has } else { !has }, set.is_known()))
    }

    fn worked_out(&mut self, term: &Term) -> Grounded {
        if term.is_condition() {
            return self.membership(term).map_or_else(|| self.condition(term), Ok);
        }
        if !term.is_reusable {
            return self.node(term);
        }
        // A missing value is a mistake with no guard, and not with one.
        let key = (std::ptr::from_ref(term), self.is_guarded());
        if !self.reusable.contains_key(&key) {
            let kept = self.keep(|grounder| grounder.node(term))?;
            self.hold(&kept)?;
            self.reusable.insert(key, kept);
        }
        self.recall(self.reusable[&key].clone())
    }

    /// Evaluates the terms, and carries their values while `then` runs. Some may be deferred.
    pub(super) fn with_operands<T>(
        &mut self,
        terms: &[Term],
        then: impl FnOnce(&mut Self, &[Symbol]) -> Grounded<T>,
    ) -> Grounded<T> {
        self.carrying(|grounder| {
            // Most operations have one operand or two, which need no allocation.
            let operands: &[Symbol] = match terms {
                [only] => &[grounder.carried(only)?],
                [left, right] => match grounder.carried(left) {
                    Err(Stop::Absent) if !grounder.is_concrete => {
                        return grounder.carried(right).and(Err(Stop::Absent));
                    }
                    left => &[left?, grounder.carried(right)?],
                },
                _ => &grounder.thoroughly(terms, Self::carried)?,
            };
            grounder.spend(1)?;
            then(grounder, operands)
        })
    }

    /// The term's value, which is carried and may be deferred.
    #[inline]
    fn carried(&mut self, term: &Term) -> Grounded {
        let value = self.suspended(term)?;
        self.carry_operand(&value).map(|()| value)
    }

    /// Evaluates a term, and carries its value.
    pub(super) fn operand(&mut self, term: &Term) -> Grounded {
        let value = self.evaluate(term)?;
        self.carry_operand(&value)?;
        Ok(value)
    }

    /// Goes on past a part that is absent, so that it hides no mistake in a later one.
    pub(super) fn thoroughly<P, T>(
        &mut self,
        parts: &[P],
        mut evaluate: impl FnMut(&mut Self, &P) -> Grounded<T>,
    ) -> Grounded<Vec<T>> {
        let mut values = Vec::with_capacity(parts.len());
        for part in parts {
            match evaluate(self, part) {
                Err(Stop::Absent) if !self.is_concrete => {}
                value => values.push(value?),
            }
        }
        if values.len() == parts.len() { Ok(values) } else { Err(Stop::Absent) }
    }

    /// A truth value, which is false where a value within it does not exist.
    fn condition(&mut self, term: &Term) -> Grounded {
        let mark = self.needs.len();
        let truth = self.node(term);
        if truth.is_ok() && self.needs.len() == mark {
            return truth;
        }
        let mut needs = self.needs.split_off(mark);
        match truth {
            Err(Stop::Absent) => Ok(Symbol::truth(Lit::FALSE, self.is_concrete)),
            truth => {
                needs.push(self.lit(&truth?)?);
                self.and(needs).map(Symbol::Truth)
            }
        }
    }

    /// Runs `evaluate`, and takes for itself the needs that this gives rise to.
    pub(super) fn keep<T>(
        &mut self,
        evaluate: impl FnOnce(&mut Self) -> Grounded<T>,
    ) -> Grounded<Option<(T, Vec<Lit>)>> {
        let mark = self.needs.len();
        let result = evaluate(self);
        let needs = self.needs.split_off(mark);
        match result {
            Ok(value) => Ok(Some((value, needs))),
            Err(Stop::Absent) => Ok(None),
            Err(halt) => Err(halt),
        }
    }

    pub(super) fn recall(&mut self, kept: Kept) -> Grounded {
        let (value, needs) = kept.ok_or(Stop::Absent)?;
        if !needs.is_empty() {
            self.reserve(needs.len())?;
            self.needs.extend(needs);
        }
        Ok(value)
    }

    /// Evaluates what matters only if `guard` holds. `None` if it then has no value, or never holds.
    pub(super) fn guarded<T>(
        &mut self,
        guard: Lit,
        evaluate: impl FnOnce(&mut Self) -> Grounded<T>,
    ) -> Grounded<Option<T>> {
        if guard == Lit::FALSE {
            return Ok(None);
        }
        self.guards.push(guard);
        let kept = self.keep(evaluate);
        self.guards.pop();
        let (value, needs) =
            kept?.map_or((None, vec![Lit::FALSE]), |(value, needs)| (Some(value), needs));
        for need in needs {
            let need = self.or([!guard, need])?;
            self.needs.push(need);
        }
        Ok(value)
    }

    /// Evaluates what matters only if `test` is `wanted`, under a guard if `test` is not known.
    pub(super) fn if_it_is<T>(
        &mut self,
        test: &Symbol,
        wanted: bool,
        evaluate: impl FnOnce(&mut Self) -> Grounded<T>,
    ) -> Grounded<Option<T>> {
        let lit = self.lit(test)?;
        let guard = if wanted { lit } else { !lit };
        match test.is_known() && guard == Lit::TRUE {
            true => evaluate(self).map(Some),
            false => self.guarded(guard, evaluate),
        }
    }

    /// Runs `body` with the arguments as its only local names.
    pub(super) fn call<T>(
        &mut self,
        arguments: &[Term],
        body: impl FnOnce(&mut Self) -> Grounded<T>,
    ) -> Grounded<T> {
        self.carrying(|grounder| {
            let arguments = grounder.thoroughly(arguments, Self::carried)?;
            grounder.spend(1)?;
            let outer = std::mem::replace(&mut grounder.locals, arguments);
            let result = body(grounder);
            grounder.locals = outer;
            result
        })
    }

    fn node(&mut self, term: &Term) -> Grounded {
        match &term.node {
            Node::Constant(value) => Ok(value.clone().into()),
            Node::Defined(index) => self.recall(self.defined[*index].clone()),
            Node::Local(index) => Ok(self.locals[*index].clone()),
            Node::Call(function, arguments) => {
                self.call(arguments, |grounder| grounder.remembered(*function))
            }
            Node::And(parts) => self.connective(parts, true),
            Node::Or(parts) => self.connective(parts, false),
            Node::If(parts) => self.carrying(|grounder| grounder.choice(parts)),
            Node::For(body, clauses) => {
                self.carrying(|grounder| grounder.comprehension(body, clauses))
            }
            Node::Apply(op, operands) => self.with_operands(operands, |grounder, operands| {
                grounder.span = term.span;
                grounder.apply(*op, operands)
            }),
        }
    }

    /// `and` goes on to its second operand if the first is true, and `or` if it is false.
    fn connective(&mut self, [a, b]: &[Term; 2], is_and: bool) -> Grounded {
        let first = self.evaluate(a)?;
        let Some(second) = self.if_it_is(&first, is_and, |grounder| grounder.evaluate(b))? else {
            return Ok(first);
        };
        let lits = [self.lit(&first)?, self.lit(&second)?];
        let lit = if is_and { self.and(lits)? } else { self.or(lits)? };
        Ok(Symbol::truth(lit, first.is_known() && second.is_known()))
    }

    fn choice(&mut self, [test, then, otherwise]: &[Term; 3]) -> Grounded {
        let span = then.span.to(otherwise.span);
        let test = self.evaluate(test)?;
        let then = self.if_it_is(&test, true, |grounder| grounder.operand(then))?;
        let otherwise = self.if_it_is(&test, false, |grounder| grounder.operand(otherwise))?;
        let lit = self.lit(&test)?;
        self.span = span;
        match (then, otherwise) {
            (Some(only), None) | (None, Some(only)) if test.is_known() => Ok(only),
            (Some(only), None) | (None, Some(only)) => self.merge(vec![(only, Lit::TRUE)]),
            (Some(then), Some(otherwise)) => self.merge(vec![(then, lit), (otherwise, !lit)]),
            (None, None) => Err(Stop::Absent),
        }
    }

    fn comprehension(&mut self, body: &Term, clauses: &[Clause]) -> Grounded {
        let (outer, mut members, mut weight) = (self.guards.len(), Vec::new(), 0);
        let is_certain = self.each(clauses, &mut |grounder| {
            let member = grounder.evaluate(body)?;
            let own = member.weight();
            weight += own;
            grounder.spend(own)?;
            grounder.carry(2 + member.own_terms())?;
            members.push((member, grounder.guards_since(outer)?));
            grounder.span = body.span;
            grounder.allow(weight)
        })?;
        Ok(Symbol::list(members, is_certain))
    }

    /// The condition that the guards hold, but for the first `outer` of them.
    #[inline]
    pub(super) fn guards_since(&mut self, outer: usize) -> Grounded<Lit> {
        match self.guards[outer..] {
            [] => Ok(Lit::TRUE),
            ref guards => self.and(guards.to_vec()),
        }
    }

    /// Visits each binding of the clauses, under the guards that make it one. True if no unknown has
    /// a say in which bindings there are.
    pub(super) fn each(
        &mut self,
        clauses: &[Clause],
        visit: &mut dyn FnMut(&mut Self) -> Grounded<()>,
    ) -> Grounded<bool> {
        self.bindings(clauses, Order::Written, visit)
    }

    pub(super) fn bindings(
        &mut self,
        clauses: &[Clause],
        order: Order,
        visit: &mut dyn FnMut(&mut Self) -> Grounded<()>,
    ) -> Grounded<bool> {
        match clauses {
            [] => visit(self).map(|()| true),
            [Clause::Filter(test), rest @ ..] => {
                let test = self.evaluate(test)?;
                let inner =
                    self.if_it_is(&test, true, |grounder| grounder.bindings(rest, order, visit))?;
                Ok(test.is_known() && inner != Some(false))
            }
            [Clause::Bind(pattern, source), rest @ ..] => {
                let source = self.suspended(source)?;
                let mut bind = |grounder: &mut Self, member| {
                    grounder.bind(pattern, member)?;
                    grounder.bindings(rest, order, visit)
                };
                if order == Order::Any && self.each_deferred(&source, &mut bind)? {
                    return Ok(false);
                }
                let source = self.force(source).and_then(|all| self.sifted(all, pattern, rest))?;
                let is_fixed = source.has_known_length();
                let mut is_certain = is_fixed;
                self.each_member(&source, |grounder, member, lit| {
                    let inner = match is_fixed && lit == Lit::TRUE {
                        true => Some(bind(grounder, member)?),
                        false => grounder.guarded(lit, |grounder| bind(grounder, member))?,
                    };
                    is_certain &= inner != Some(false);
                    Ok(())
                })?;
                Ok(is_certain)
            }
        }
    }

    /// Visits each possible member with its condition, and then forgets the names that it bound.
    pub(super) fn each_member(
        &mut self,
        source: &Symbol,
        mut visit: impl FnMut(&mut Self, Symbol, Lit) -> Grounded<()>,
    ) -> Grounded<()> {
        // Only the source is dropped afterwards. What the visits carry is for the caller to drop.
        let (outer, terms) = (self.locals.len(), source.own_terms());
        let visited = self.carry(terms).and_then(|()| {
            (0..source.capacity()).try_for_each(|at| {
                self.spend(1)?;
                let (member, lit) = source.member(at);
                let visited = visit(self, member, lit);
                self.locals.truncate(outer);
                visited
            })
        });
        self.account.carried -= terms;
        visited
    }

    pub(super) fn bind(&mut self, pattern: &Pattern, value: Symbol) -> Grounded<()> {
        match pattern {
            Pattern::Whole => self.locals.push(value),
            Pattern::Parts(parts) => {
                for (index, pattern) in parts.iter().enumerate() {
                    let whole = std::slice::from_ref(&value);
                    let part = match value.known() {
                        Some(value) => value.part(index).into(),
                        None => self.carrying(|grounder| grounder.apply(Op::Part(index), whole))?,
                    };
                    self.bind(pattern, part)?;
                }
            }
        }
        Ok(())
    }
}
