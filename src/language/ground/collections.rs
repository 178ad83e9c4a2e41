//! Sets, lists and maps whose members may be optional.

use std::sync::Arc;

use itertools::{EitherOrBoth, Itertools};

use super::{Grounded, Grounder, Stop, Symbol};
use crate::flat::{Linear, Lit, Relation};
use crate::instance::Value;
use crate::language::program::{Comparison, Op};

impl Grounder<'_> {
    pub(super) fn range(&mut self, least: &Symbol, most: &Symbol) -> Grounded {
        let (first, _) = self.linear(least).and_then(|sum| self.bounds(&sum))?;
        let (_, last) = self.linear(most).and_then(|sum| self.bounds(&sum))?;
        let size =
            (i128::from(last) - i128::from(first) + 1).clamp(0, usize::MAX as i128 / 64) as usize;
        self.allow(size)?;
        self.reserve(size)?;
        let values = (first..=last).map(Value::Int);
        if least.is_known() && most.is_known() {
            return Ok(Value::Set(values.collect()).into());
        }
        let member = |value: Value| {
            let above = self.compare(Comparison::AtMost, least, &value.clone().into())?;
            let below = self.compare(Comparison::AtMost, &value.clone().into(), most)?;
            Ok((value, self.and([above, below])?))
        };
        Ok(Symbol::set(values.map(member).collect::<Grounded<Vec<_>>>()?, false))
    }

    pub(super) fn set_of(&mut self, members: &Symbol) -> Grounded {
        match members {
            Symbol::Known(Value::List(list)) => {
                self.spend(list.len())?;
                Ok(Value::set(list.iter().cloned()).into())
            }
            Symbol::List { .. } => Ok(Symbol::set(self.gather(members.members())?, false)),
            set => Ok(set.clone()),
        }
    }

    pub(super) fn on_sets(&mut self, op: Op, a: &Symbol, b: &Symbol) -> Grounded {
        let is_certain = a.is_known() && b.is_known();
        let members: Vec<_> = if op == Op::Union {
            let merged = a.candidates().merge_join_by(b.candidates(), |a, b| a.0.cmp(b.0));
            let member = |entry| match entry {
                EitherOrBoth::Both((value, a), (_, b)) => {
                    self.or([a, b]).map(|lit| (Value::clone(value), lit))
                }
                EitherOrBoth::Left((value, lit)) | EitherOrBoth::Right((value, lit)) => {
                    Ok((value.clone(), lit))
                }
            };
            merged.map(member).try_collect()?
        } else {
            // Only the first set is walked, so `beside(c) & shaded` costs four look-ups.
            let swap = op == Op::Intersection && b.capacity() < a.capacity();
            let (walked, other) = if swap { (b, a) } else { (a, b) };
            let member = |(value, lit): (&Value, Lit)| {
                let shared = other.has(value);
                let kept = if op == Op::Intersection { shared } else { !shared };
                self.and([lit, kept]).map(|lit| (value.clone(), lit))
            };
            walked.candidates().map(member).try_collect()?
        };
        let set = Symbol::set(members, is_certain);
        if op == Op::Union {
            self.allow(set.weight())?;
        }
        Ok(set)
    }

    /// The map from these keys to the members of a list, which must be as many.
    pub(super) fn zip(&mut self, keys: &Symbol, values: &Symbol) -> Grounded {
        let keys: Arc<[Value]> = keys.candidates().map(|(key, _)| key.clone()).collect();
        if values.has_known_length() && values.capacity() != keys.len() {
            let cause = || format!("this has {} values for {} keys", values.capacity(), keys.len());
            return Err(self.missing(cause));
        }
        if let Symbol::Known(Value::List(values)) = values {
            return Ok(Value::map(keys, values.clone()).into());
        }
        let size = self.size(values)?;
        let fits = self.equal(&size, &Value::Int(keys.len() as i64).into())?;
        self.needs.push(fits);
        let value = |position| self.nth(values, &Value::Int(position).into());
        let values = (1..=keys.len() as i64).map(value).try_collect()?;
        Ok(Symbol::Map(keys, values))
    }

    pub(super) fn map_of(&mut self, entries: &Symbol) -> Grounded {
        self.reserve(2 * entries.capacity())?;
        let entry = |(it, _): (Symbol, _)| Some((it.member(0).0.known()?.clone(), it.member(1)));
        let known: Option<Vec<_>> = entries.members().map(entry).collect();
        let Some(mut entries) = known.filter(|_| entries.has_known_length()) else {
            let help = "only its values can depend on an unknown";
            return Err(self.mistake_with("the keys of a map must be known", help));
        };
        entries.sort_by(|a, b| a.0.cmp(&b.0));
        let (keys, values): (Vec<_>, Vec<_>) = entries.into_iter().unzip();
        if let Some(pair) = keys.windows(2).find(|pair| pair[0] == pair[1]) {
            return Err(self.missing(|| format!("this map has the key {} twice", pair[0])));
        }
        self.zip(&Value::Set(keys.into()).into(), &Symbol::list(values, true))
    }

    pub(super) fn contains(&mut self, members: &Symbol, wanted: &Symbol) -> Grounded<Lit> {
        if let Some(value) = wanted.known().filter(|_| members.is_set()) {
            return Ok(members.has(value));
        }
        self.spend(members.capacity())?;
        let way = |(member, present): (Symbol, Lit)| {
            let is_it = self.equal(&member, wanted)?;
            self.and([present, is_it])
        };
        let ways: Vec<_> = members.members().map(way).try_collect()?;
        self.or(ways)
    }

    /// A map's value at a key, if it can have one, and the condition that it does.
    fn look_up(&mut self, map: &Symbol, key: &Symbol) -> Grounded<Option<(Symbol, Lit)>> {
        let keys = map.keys();
        if let Some(key) = key.known() {
            return Ok(key.position_in(keys).map(|at| (map.value_at(at), Lit::TRUE)));
        }
        self.spend(keys.len())?;
        let case = |at: usize| {
            self.equal(key, &keys[at].clone().into()).map(|lit| (map.value_at(at), lit))
        };
        let cases = (0..keys.len()).map(case).try_collect()?;
        self.merge_some(cases)
    }

    /// The value that was found, which is needed to exist.
    fn needed(&mut self, found: Option<(Symbol, Lit)>) -> Grounded {
        let (value, exists) = found.ok_or(Stop::Absent)?;
        self.needs.extend(Some(exists).filter(|&lit| lit != Lit::TRUE));
        Ok(value)
    }

    pub(super) fn at(&mut self, map: &Symbol, key: &Symbol) -> Grounded {
        match (self.look_up(map, key)?, key.known()) {
            // An action may look past the edge of a state, and then does not apply.
            (None, Some(key))
                if !self.is_guarded() && (map.is_known() || self.states.is_empty()) =>
            {
                let why = match (key, &map.keys()[..]) {
                    (Value::Pair(_), _) => ": it is blank, or off the grid".to_owned(),
                    (_, [first, .., last]) => format!(": the keys run from {first} to {last}"),
                    _ => String::new(),
                };
                let help =
                    "go through the map's own keys with `for`, or test the key with `in` first";
                let cause = format!("there is no value at {key}{why}");
                Err(Stop::Missing(self.program.source.error(self.span, cause).help(help)))
            }
            (found, _) => self.needed(found),
        }
    }

    /// The values of a map at these keys, or of a list at these positions.
    pub(super) fn select(&mut self, map: &Symbol, keys: &Symbol) -> Grounded {
        let (mut values, mut weight) = (Vec::with_capacity(keys.capacity()), 0);
        for (key, present) in keys.members() {
            let found =
                if map.is_map() { self.look_up(map, &key) } else { self.member_at(map, &key) };
            if let Some((value, exists)) = found? {
                weight += value.weight();
                self.allow(weight)?;
                values.push((value, self.and([present, exists])?));
            }
        }
        self.spend(weight)?;
        Ok(Symbol::list(values, keys.is_known() && map.has_known_length()))
    }

    /// The member at a position from 1, if there can be one, and the condition that there is.
    pub(super) fn member_at(
        &mut self,
        list: &Symbol,
        position: &Symbol,
    ) -> Grounded<Option<(Symbol, Lit)>> {
        if let Some(position) = position.known().filter(|_| list.has_known_length()) {
            let at = usize::try_from(position.int()).ok().and_then(|at| at.checked_sub(1));
            return Ok(at.filter(|&at| at < list.capacity()).map(|at| list.member(at)));
        }
        let position = self.linear(position)?;
        let mut offset = self.combine([(&Linear::constant(1), 1), (&position, -1)])?;
        let mut cases = Vec::new();
        for (member, present) in list.members() {
            let is_here = self.relation(offset.clone(), Relation::Zero)?;
            cases.push((member, self.and([present, is_here])?));
            offset = self.combine([(&offset, 1), (&self.indicator(present), 1)])?;
        }
        self.merge_some(cases)
    }

    pub(super) fn nth(&mut self, list: &Symbol, position: &Symbol) -> Grounded {
        match (self.member_at(list, position)?, position.known()) {
            (None, Some(position)) if list.has_known_length() => Err(self.missing(|| {
                format!(
                    "a list of {} has no position {position}; positions count from 1",
                    list.capacity()
                )
            })),
            (found, _) => self.needed(found),
        }
    }

    pub(super) fn end(&mut self, members: &Symbol, is_first: bool) -> Grounded {
        let size = members.capacity();
        let order = (0..size).map(|at| members.member(if is_first { at } else { size - 1 - at }));
        if members.has_known_length() {
            let end = order.into_iter().next().map(|(member, _)| member);
            return end.ok_or_else(|| {
                self.missing(|| "this is empty, so it has no such member".to_owned())
            });
        }
        let (mut cases, mut none_before) = (Vec::new(), Lit::TRUE);
        for (member, present) in order {
            cases.push((member, self.and([none_before, present])?));
            none_before = self.and([none_before, !present])?;
        }
        let found = self.merge_some(cases)?;
        self.needed(found)
    }
}
