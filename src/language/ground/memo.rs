//! What is looked up again and again is worked out once, so that the natural model is the fast one.
//!
//! A call of a `let` is remembered by its arguments. A filter such as `r for r in rooms if c in r` is
//! answered from an index of `rooms`, as a database answers a join. Either only saves time, so once
//! the memo is full nothing more goes into it.

use std::rc::Rc;
use std::sync::Arc;

use itertools::Itertools;
use rustc_hash::FxHashMap;

use super::account::OVERHEAD;
use super::{Grounded, Grounder, Kept, Stop, Symbol};
use crate::instance::Value;
use crate::language::program::{Clause, Comparison, Node, Op, Pattern, Term};

const MOST_TERMS: usize = 2_000_000;

const LARGEST_BY_VALUE: usize = 64;

/// A collection with fewer members is gone through.
const FEWEST_INDEXED: usize = 12;

/// For each key, the positions of the members that have it, ascending.
type Index = FxHashMap<Value, Vec<usize>>;

type Indexed = (Symbol, Option<Rc<Index>>);

type Call = (usize, bool, Vec<Identity>);

/// Tells a symbol from others at once. Whoever keeps an address keeps its symbol too.
#[derive(PartialEq, Eq, Hash)]
pub(super) enum Identity {
    Value(Value),
    /// A set and a list may share their members, so this also says whether it is a set.
    Address(*const (), bool),
}

impl Identity {
    fn terms(&self) -> usize {
        2 + if let Self::Value(Value::Set(members)) = self { members.len() } else { 0 }
    }
}

/// Each entry has the symbols that its key was made of.
#[derive(Default)]
pub(super) struct Memo {
    calls: FxHashMap<Call, (Vec<Symbol>, Kept)>,
    /// By the term that gives a member's keys, or null where they are the member's own members.
    indexes: FxHashMap<(*const Term, Identity), Indexed>,
    pub(super) terms: usize,
}

impl Symbol {
    /// `None` if nothing else holds it, as it will then not be met again.
    pub(super) fn identity(&self) -> Option<Identity> {
        let (address, holders) = match self {
            Self::Known(Value::Set(it) | Value::List(it)) => {
                (Arc::as_ptr(it).cast(), Arc::strong_count(it))
            }
            Self::Known(Value::Map(it)) => (Arc::as_ptr(it).cast(), Arc::strong_count(it)),
            Self::Known(value) => return Some(Identity::Value(value.clone())),
            Self::Set(it) => (Rc::as_ptr(it).cast(), Rc::strong_count(it)),
            Self::List { members: it, .. } => (Rc::as_ptr(it).cast(), Rc::strong_count(it)),
            Self::Map(_, it) => (Rc::as_ptr(it).cast(), Rc::strong_count(it)),
            Self::Deferred(it) => (Rc::as_ptr(it).cast(), Rc::strong_count(it)),
            Self::Truth(_) | Self::Number(_) | Self::Fraction(_) | Self::Choice(_) => return None,
        };
        (holders > 1).then(|| Identity::Address(address, self.is_set()))
    }

    /// A small known set, such as a cell's room, may be built anew for each call and still be the same.
    fn as_argument(&self) -> Option<Identity> {
        let is_small = |members: &[Value]| {
            members.len() <= LARGEST_BY_VALUE
                && members.iter().all(|it| matches!(it, Value::Pair(_)))
        };
        match self {
            Self::Known(set @ Value::Set(members)) if is_small(members) => {
                Some(Identity::Value(set.clone()))
            }
            _ => self.identity(),
        }
    }
}

/// One side of a filter, which gives one key or a collection of them.
#[derive(Clone, Copy)]
enum Side<'t> {
    One(&'t Term),
    Many(&'t Term),
}

impl<'t> Side<'t> {
    fn term(self) -> &'t Term {
        let (Self::One(term) | Self::Many(term)) = self;
        term
    }

    /// Two sides that must have a key in common for the test to hold.
    fn both(test: &'t Term) -> Option<[Self; 2]> {
        let is_empty = |set: &Term| matches!(&set.node, Node::Apply(Op::Set, list) if matches!(&list[0].node, Node::Apply(Op::List, none) if none.is_empty()));
        match &test.node {
            Node::And(parts) => Self::both(&parts[0]),
            Node::Apply(Op::In(true), it) => Some([Self::One(&it[0]), Self::Many(&it[1])]),
            Node::Apply(Op::Compare(Comparison::Equal), it) => {
                Some([Self::One(&it[0]), Self::One(&it[1])])
            }
            Node::Apply(Op::Compare(Comparison::NotEqual), it) if is_empty(&it[1]) => {
                let Node::Apply(Op::Intersection, it) = &it[0].node else { return None };
                Some([Self::Many(&it[0]), Self::Many(&it[1])])
            }
            _ => None,
        }
    }
}

impl Grounder<'_> {
    /// Known states come by the million, and are not met again.
    fn may_remember(&self) -> bool {
        !self.is_concrete && self.memo.terms < MOST_TERMS
    }

    /// The value of a function, whose arguments are the local names.
    pub(super) fn remembered(&mut self, function: usize) -> Grounded {
        let body = &self.program.functions[function];
        let is_worth_it = self.is_worth_remembering[function] && !self.is_concrete;
        let arguments = || self.locals.iter().map(Symbol::as_argument).collect::<Option<_>>();
        let Some(arguments) = is_worth_it.then(arguments).flatten() else {
            return self.suspended(body);
        };
        // A missing value is a mistake with no guard, and not with one.
        let key = (function, self.is_guarded(), arguments);
        if let Some((_, kept)) = self.memo.calls.get(&key) {
            return self.recall(kept.clone());
        }
        let kept = self.keep(|grounder| grounder.suspended(body))?;
        let own = kept.as_ref().map_or(0, |(value, needs)| value.own_terms() + needs.len());
        if self.may_remember() && own < MOST_TERMS / 4 {
            self.memo.terms += own + OVERHEAD + key.2.iter().map(Identity::terms).sum::<usize>();
            self.memo.calls.insert(key, (self.locals.clone(), kept.clone()));
        }
        self.recall(kept)
    }

    /// The index of a collection, if it is worth one and `keys_of` knows the keys of every member.
    fn index(
        &mut self,
        by: *const Term,
        source: &Symbol,
        mut keys_of: impl FnMut(&mut Self, Symbol) -> Grounded<Option<Vec<Value>>>,
    ) -> Grounded<Option<Rc<Index>>> {
        let Some(key) = source.identity().map(|identity| (by, identity)) else { return Ok(None) };
        if let Some((_, index)) = self.memo.indexes.get(&key) {
            return Ok(index.clone());
        }
        if !self.may_remember() {
            return Ok(None);
        }
        let mut index = Some(Index::default());
        for (position, (member, _)) in source.members().enumerate() {
            let keys = keys_of(self, member)?.filter(|_| self.may_remember());
            let (Some(keys), Some(index)) = (keys, &mut index) else {
                index = None;
                break;
            };
            self.memo.terms += 2 * keys.len();
            self.spend(1 + keys.len())?;
            keys.into_iter().for_each(|key| index.entry(key).or_default().push(position));
        }
        self.memo.terms += OVERHEAD + source.capacity();
        let index = index.map(Rc::new);
        self.memo.indexes.insert(key, (source.clone(), index.clone()));
        Ok(index)
    }

    /// Those of a collection's links or sets that may hold `point`, each with its condition.
    pub(super) fn holders(&mut self, all: &Symbol, point: &Value) -> Grounded<Vec<usize>> {
        let within = |holder: Symbol| match holder {
            Symbol::Known(holder) => holder.members().iter().dedup().cloned().collect_vec(),
            holder => holder.candidates().map(|(member, _)| member.clone()).collect(),
        };
        if all.capacity() >= FEWEST_INDEXED
            && let Some(index) = self.index(std::ptr::null(), all, |_, it| Ok(Some(within(it))))?
        {
            return Ok(index.get(point).cloned().unwrap_or_default());
        }
        self.spend(all.capacity())?;
        Ok(all.members().positions(|(holder, _)| within(holder).contains(point)).collect())
    }

    /// A binder's set, less members that the filter after it is known to drop.
    pub(super) fn sifted(&mut self, all: Symbol, pattern: &Pattern, rest: &[Clause]) -> Grounded {
        let sides = match rest.first() {
            Some(Clause::Filter(test)) if all.capacity() >= FEWEST_INDEXED => Side::both(test),
            _ => None,
        };
        let Some([a, b]) = sides.filter(|_| !self.is_concrete) else { return Ok(all) };
        let bound = self.locals.len()..self.locals.len() + pattern.names();
        let is_bound = |it: &Term| matches!(it.node, Node::Local(name) if bound.contains(&name));
        let is_join = |[own, other]: &[Side<'_>; 2]| {
            own.term().outermost >= bound.start
                && !own.term().reads_state
                && !Term::all_within(vec![other.term()]).any(is_bound)
        };
        let Some([own, other]) = [[a, b], [b, a]].into_iter().find(is_join) else { return Ok(all) };
        let index = self.index(own.term(), &all, |it, member| it.keys(own, pattern, member))?;
        let Some(index) = index else { return Ok(all) };
        // The other side ignores the member, but its own binders are numbered after the member's.
        let Some(wanted) = self.keys(other, pattern, all.member(0).0)? else { return Ok(all) };
        let positions = wanted.iter().filter_map(|key| index.get(key)).flatten().sorted().dedup();
        let members = positions.map(|&position| all.member(position)).collect_vec();
        self.spend(wanted.len() + members.len())?;
        Ok(Symbol::list(members, all.has_known_length()))
    }

    /// The keys that a side gives for this member, if they are known.
    fn keys(
        &mut self,
        side: Side<'_>,
        pattern: &Pattern,
        member: Symbol,
    ) -> Grounded<Option<Vec<Value>>> {
        if !member.is_known() {
            return Ok(None);
        }
        let outer = self.locals.len();
        let kept =
            self.keep(|it| it.bind(pattern, member).and_then(|()| it.suspended(side.term())));
        self.locals.truncate(outer);
        match (kept, side) {
            (Err(halt @ Stop::Halt(_)), _) => Err(halt),
            (Ok(Some((_, needs))), _) if !needs.is_empty() => Ok(None),
            (Ok(Some((Symbol::Known(key), _))), Side::One(_)) => Ok(Some(vec![key])),
            (Ok(Some((Symbol::Known(keys), _))), Side::Many(_)) => Ok(Some(keys.members().into())),
            _ => Ok(None),
        }
    }
}
