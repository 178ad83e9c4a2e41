//! The variables of each `find`, and the way back from their values to the user's.

use std::sync::Arc;

use itertools::Itertools;

use super::account::OVERHEAD;
use super::partitions::joined;
use super::{Grounded, Grounder, Stop, Symbol};
use crate::flat::{self, Atom, Interval, Label, Lit, Operand, Var};
use crate::instance::{Fraction, Value, fraction};
use crate::language::program::{Domain, Find, Node, Op, Term};

#[derive(Debug, Default)]
pub(crate) struct Unknowns {
    pub(super) finds: Vec<(Arc<str>, Unknown)>,
    helpers: Vec<(Arc<str>, Unknown)>,
}

#[derive(Debug)]
pub(super) enum Unknown {
    Number(Var),
    Real(usize),
    /// The variable is a position among the values, from 0.
    Member(Var, Arc<[Value]>),
    Subset(Vec<(Value, Lit)>),
    Map(Arc<[Value]>, Vec<Unknown>),
    /// A partition, by the sets that are its parts.
    Parts(Vec<(Value, Lit)>),
    /// A partition of these cells, by the links that lie within a part.
    Joins(Arc<[Value]>, Vec<(Value, Lit)>),
}

/// A domain with its sets evaluated.
#[derive(Clone)]
pub(super) enum Range {
    /// `None` if there are none.
    Numbers(Option<flat::Domain>),
    /// `None` likewise.
    Reals(Option<Box<Interval>>),
    Members(Arc<[Value]>),
    Subsets(Arc<[Value]>),
    Maps(Arc<[Value]>, Box<Range>),
}

impl Unknowns {
    /// The value of each `find` and then each helper, given the value of each flat variable.
    pub(crate) fn decode(&self, values: &[i64]) -> Vec<Value> {
        self.decode_with(values, &[])
    }

    /// The same, given those of the real variables too.
    pub(crate) fn decode_with(&self, values: &[i64], reals: &[Fraction]) -> Vec<Value> {
        self.all().map(|(_, unknown)| unknown.decode(values, reals)).collect()
    }

    /// Each `find` in a relaxation. A choice or a subset is a map to the shares that are not zero.
    pub(crate) fn relaxed(
        &self,
        of: &mut dyn FnMut(Operand) -> Fraction,
    ) -> Vec<(Arc<str>, Value)> {
        self.finds.iter().map(|(name, unknown)| (name.clone(), unknown.relaxed(of))).collect()
    }

    fn all(&self) -> impl Iterator<Item = &(Arc<str>, Unknown)> {
        self.finds.iter().chain(&self.helpers)
    }

    pub(crate) fn labels(&self) -> Vec<Label<'_>> {
        let mut labels = Vec::new();
        self.all().for_each(|(name, unknown)| unknown.label(name, &[], &mut labels));
        labels
    }
}

impl Unknown {
    fn relaxed(&self, of: &mut dyn FnMut(Operand) -> Fraction) -> Value {
        let shares: Vec<_> = match self {
            Self::Number(var) => return of(Operand::Whole(Atom::Var(*var))).into(),
            Self::Real(real) => return of(Operand::Real(*real)).into(),
            Self::Map(keys, parts) => {
                return Value::map(keys.clone(), parts.iter().map(|it| it.relaxed(of)).collect());
            }
            Self::Member(var, members) => {
                members.iter().zip((0..).map(|at| Atom::Is(*var, at))).collect()
            }
            Self::Subset(members) | Self::Parts(members) | Self::Joins(_, members) => {
                members.iter().map(|(it, lit)| (it, Atom::Var(lit.var))).collect()
            }
        };
        let shares = shares.into_iter().map(|(member, atom)| (member, of(Operand::Whole(atom))));
        let (keys, values): (Vec<_>, Vec<_>) = shares
            .filter(|(_, share)| *share != fraction::whole(0))
            .map(|(member, share)| (member.clone(), Value::from(share)))
            .unzip();
        Value::map(keys.into(), values.into())
    }

    fn decode(&self, values: &[i64], reals: &[Fraction]) -> Value {
        match self {
            Self::Real(real) => reals[*real].clone().into(),
            Self::Number(var) => Value::Int(values[var.index()]),
            Self::Member(var, members) => members[values[var.index()] as usize].clone(),
            Self::Subset(members) => Value::Set(chosen(members, values).cloned().collect()),
            Self::Parts(parts) => Value::List(chosen(parts, values).cloned().collect()),
            Self::Joins(cells, links) => joined(cells, chosen(links, values)),
            Self::Map(keys, parts) => Value::map(
                keys.clone(),
                parts.iter().map(|part| part.decode(values, reals)).collect(),
            ),
        }
    }

    fn label<'a>(&'a self, name: &'a str, keys: &[&'a Value], labels: &mut Vec<Label<'a>>) {
        let label = |var, keys, members| Label {
            operand: Operand::Whole(Atom::Var(var)),
            name,
            keys,
            members,
        };
        let within = |key: &'a Value| [keys, &[key]].concat();
        match self {
            Self::Real(real) => {
                labels.push(Label {
                    operand: Operand::Real(*real),
                    name,
                    keys: keys.to_vec(),
                    members: None,
                });
            }
            Self::Number(var) => labels.push(label(*var, keys.to_vec(), None)),
            Self::Member(var, members) => labels.push(label(*var, keys.to_vec(), Some(members))),
            Self::Subset(members) | Self::Parts(members) | Self::Joins(_, members) => {
                labels.extend(
                    members.iter().map(|(member, lit)| label(lit.var, within(member), None)),
                );
            }
            Self::Map(own, parts) => {
                own.iter()
                    .zip(parts)
                    .for_each(|(key, part)| part.label(name, &within(key), labels));
            }
        }
    }
}

fn chosen<'a>(members: &'a [(Value, Lit)], values: &[i64]) -> impl Iterator<Item = &'a Value> {
    members.iter().filter(|(_, lit)| lit.holds(values)).map(|(member, _)| member)
}

impl Grounder<'_> {
    /// `Absent` if the unknown has no value to take.
    pub(super) fn find(&mut self, find: &Find) -> Grounded {
        let (decisions, reals) = (self.flat.decisions.len(), self.flat.continuous.decisions.len());
        let symbol = if let Domain::Partition(cells, family) = &find.domain {
            let cells = self.known_set(cells)?;
            let (unknown, symbol) = match family {
                Some(family) => {
                    self.known_set(family).and_then(|it| self.partition_into(&cells, &it, find))
                }
                None => self.partition(cells),
            }?;
            self.unknowns.finds.push((find.name.clone(), unknown));
            symbol
        } else {
            let range = self.domain(&find.domain)?;
            self.named_unknown(find.name.clone(), &range)?
        };
        if find.is_helper {
            self.flat.decisions.truncate(decisions);
            self.flat.continuous.decisions.truncate(reals);
            self.unknowns.helpers.extend(self.unknowns.finds.pop());
        }
        Ok(symbol)
    }

    pub(super) fn named_unknown(&mut self, name: Arc<str>, range: &Range) -> Grounded {
        self.reserve(range.weight().saturating_mul(OVERHEAD))?;
        let (unknown, symbol) = self.unknown(range)?;
        self.unknowns.finds.push((name, unknown));
        Ok(symbol)
    }

    pub(super) fn known(&mut self, term: &Term) -> Grounded<Value> {
        let kept = self.keep(|grounder| grounder.evaluate(term))?;
        self.hold(&kept)?;
        if let Some((Symbol::Known(value), needs)) = kept
            && needs.is_empty()
        {
            return Ok(value);
        }
        self.span = term.span;
        Err(self.mistake_with(
            "a domain must be known before solving",
            "take a larger one, and narrow it with a rule",
        ))
    }

    fn known_set(&mut self, term: &Term) -> Grounded<Arc<[Value]>> {
        match self.known(term)? {
            Value::Set(members) => Ok(members),
            other => unreachable!("{other} is not a set"),
        }
    }

    pub(super) fn domain(&mut self, domain: &Domain) -> Grounded<Range> {
        Ok(match domain {
            Domain::Partition(..) => unreachable!("a partition is the whole domain of an unknown"),
            Domain::Member(Term { node: Node::Apply(Op::Range, ends), .. }) => {
                let (least, most) = (self.known(&ends[0])?.int(), self.known(&ends[1])?.int());
                Range::Numbers((least <= most).then(|| flat::Domain::range(least, most)))
            }
            Domain::Member(set) => match self.known_set(set)? {
                members if members.iter().any(|member| !matches!(member, Value::Int(_))) => {
                    Range::Members(members)
                }
                numbers => {
                    Range::Numbers(flat::Domain::of(numbers.iter().map(Value::int).collect()))
                }
            },
            Domain::Real(bounds) => {
                let bounds = self.known(bounds)?;
                let [min, max] = [0, 1].map(|at| bounds.members().get(at).map(Value::fraction));
                Range::Reals(bounds.members().is_sorted().then(|| Box::new(Interval { min, max })))
            }
            Domain::Subset(set) => Range::Subsets(self.known_set(set)?),
            Domain::Map(keys, values) => {
                Range::Maps(self.known_set(keys)?, Box::new(self.domain(values)?))
            }
        })
    }

    fn decision(&mut self, domain: flat::Domain) -> Grounded<Var> {
        let var = self.new_var(domain)?;
        self.flat.decisions.push(var);
        Ok(var)
    }

    /// A decision that is true or false.
    pub(super) fn choice_lit(&mut self) -> Grounded<Lit> {
        self.decision(flat::Domain::range(0, 1)).map(|var| self.flat.is(var, 1))
    }

    fn unknown(&mut self, range: &Range) -> Grounded<(Unknown, Symbol)> {
        match range {
            Range::Numbers(domain) => {
                let var = self.decision(domain.clone().ok_or(Stop::Absent)?)?;
                // The sum that stands for it.
                self.grow(0)?;
                Ok((Unknown::Number(var), self.value_of(var).into()))
            }
            Range::Reals(domain) => {
                let (real, sum) = self.new_real(domain.as_deref().ok_or(Stop::Absent)?.clone())?;
                self.flat.continuous.decisions.push(real);
                Ok((Unknown::Real(real), sum.into()))
            }
            Range::Members(members) => {
                self.grow(members.len() + members.len() / 4)?;
                let var = self.decision(flat::Domain::range(0, members.len() as i64 - 1))?;
                let cases = (0..)
                    .zip(members.iter())
                    .map(|(at, member)| (member.clone().into(), self.flat.is(var, at)));
                Ok((Unknown::Member(var, members.clone()), self.merge(cases.collect())?))
            }
            Range::Subsets(members) => {
                self.grow(members.len())?;
                let member = |member: &Value| Ok((member.clone(), self.choice_lit()?));
                let members = members.iter().map(member).collect::<Grounded<Vec<_>>>()?;
                Ok((Unknown::Subset(members.clone()), Symbol::set(members, false)))
            }
            Range::Maps(keys, values) => {
                self.grow(0)?;
                let parts = keys.iter().map(|_| self.unknown(values));
                let (unknowns, symbols): (Vec<_>, Vec<_>) = parts.try_collect()?;
                Ok((
                    Unknown::Map(keys.clone(), unknowns),
                    Symbol::Map(keys.clone(), symbols.into()),
                ))
            }
        }
    }
}
