//! Answers that lie on no grid, written as lists: the items in a bag, the towns of a tour, or values in order.

use std::sync::Arc;

use itertools::Itertools;
use rustc_hash::FxHashMap;

use super::{Fault, Reader};
use crate::instance::Value;
use crate::language::Choices;
use crate::words::{counted, quoted};

/// A row goes by its first field.
fn name(value: &Value) -> String {
    match value {
        Value::Row(row) => row.entries[0].to_string(),
        other => other.to_string(),
    }
}

fn words(line: &str) -> impl Iterator<Item = &str> {
    let words = line.split(|sign: char| sign.is_whitespace() || ",;:{}[]\"".contains(sign));
    words.filter(|word| !word.is_empty())
}

impl Reader<'_> {
    /// What follows `name =` if the key has that, and otherwise all of `lines`.
    fn list<'a>(&'a self, lines: &[&'a str]) -> Vec<&'a str> {
        let after_name = |line: &'a str| {
            line.trim_start().strip_prefix(self.name)?.trim_start().strip_prefix('=')
        };
        self.key.text.lines().find_map(after_name).map_or_else(|| lines.to_vec(), |rest| vec![rest])
    }

    fn unknown_name(&self, name: &str) -> Fault {
        self.unreadable(name, format!("{} is not among the things to choose from", quoted(name)))
            .into()
    }

    /// One value, or one for each key of a map, perhaps each after its key.
    pub(super) fn values(
        &self,
        keys: Option<&Arc<[Value]>>,
        choices: &Choices,
    ) -> Result<Value, Fault> {
        let value = |word: &str| match choices {
            Choices::Numbers(_) => {
                let truth = word.parse::<bool>().map(i64::from);
                word.parse().or(truth).map(Value::Int).map_err(|_| self.unknown_name(word))
            }
            Choices::Members(members) => members
                .iter()
                .find(|member| name(member) == word)
                .cloned()
                .ok_or_else(|| self.unknown_name(word)),
            _ => Err(self.only_as_json()),
        };
        let lines = self.key.text.lines().filter(|line| !line.trim_start().starts_with("//"));
        let (words, count) = (
            self.list(&lines.collect_vec()).into_iter().flat_map(words).collect_vec(),
            keys.map_or(1, |keys| keys.len()),
        );
        let by_key: FxHashMap<_, _> =
            words.iter().copied().tuples().filter(|_| words.len() == 2 * count).collect();
        let keyed = keys.and_then(|keys| {
            keys.iter().map(|key| by_key.get(&*name(key)).copied()).collect::<Option<Vec<_>>>()
        });
        let words = keyed.unwrap_or(words);
        if words.len() != count {
            let cause = format!("this key has {}, not {count}", counted(words.len(), "value"));
            return Err(self.unreadable("", cause).into());
        }
        let mut values: Vec<_> = words.into_iter().map(value).try_collect()?;
        Ok(match keys {
            Some(keys) => Value::map(keys.clone(), values.into()),
            None => values.remove(0),
        })
    }

    /// Some of `members`: their names, or whole rows of a table, one to a line.
    pub(super) fn members(&self, members: &[Value]) -> Result<Value, Fault> {
        let spelling = |text: &str| words(text).join(" ");
        let mut unused = FxHashMap::<String, Vec<&Value>>::default();
        for member in members.iter().rev() {
            unused.entry(spelling(&name(member))).or_default().push(member);
            if let Value::Row(row) = member
                && row.entries.len() > 1
            {
                unused.entry(spelling(&row.entries.iter().join(" "))).or_default().push(member);
            }
        }
        let heading = if let Some(Value::Row(row)) = members.first() {
            row.columns.join(" ")
        } else {
            String::new()
        };
        let mut chosen = Vec::new();
        for line in self.list(&self.lines).into_iter().filter(|line| spelling(line) != heading) {
            let fields =
                line.split([',', ';', '\t']).map(spelling).filter(|field| !field.is_empty());
            let names = match spelling(line) {
                whole if unused.contains_key(&whole) => vec![whole],
                _ if fields.clone().all(|field| unused.contains_key(&field)) => fields.collect(),
                _ => words(line).map(str::to_owned).collect(),
            };
            for name in names {
                let twice = || Fault::Differs(format!("{} is chosen too often", quoted(&name)));
                chosen.push(
                    unused
                        .get_mut(&name)
                        .ok_or_else(|| self.unknown_name(&name))?
                        .pop()
                        .ok_or_else(twice)?
                        .clone(),
                );
            }
        }
        Ok(Value::set(chosen))
    }

    /// Some of `links`, as the points of one walk. A round trip need not name its start again.
    pub(super) fn walk(&self, links: &[Value]) -> Result<Value, Fault> {
        let labels = self.instance.board().and_then(|matrix| matrix.labels());
        let labels =
            labels.map_or(&[][..], |it| if it.side.is_empty() { &it.top } else { &it.side });
        let label = |point: &Value| match point {
            Value::Int(at) => labels.get(usize::try_from(at.checked_sub(1)?).ok()?).cloned(),
            _ => None,
        };
        let points = links.iter().flat_map(Value::members);
        let points: FxHashMap<_, _> =
            points.map(|point| (label(point).unwrap_or_else(|| name(point)), point)).collect();
        let text = self.list(&self.lines).join("\n").replace("->", "\n").replace(" - ", "\n");
        let pieces = text
            .split(['\n', ',', ';', '─', '→', '–'])
            .map(|piece| piece.trim_matches([' ', '"', '[', ']']));
        let names = pieces.flat_map(|piece| match points.contains_key(piece) {
            true => vec![piece],
            false => piece.split('-').flat_map(words).collect(),
        });
        let mut walk: Vec<_> = names
            .map(|name| points.get(name).copied().ok_or_else(|| self.unknown_name(name)))
            .try_collect()?;
        let is_round = matches!(self.known, Some(Value::Set(known)) if known.iter().flat_map(Value::members).unique().count() == known.len());
        if is_round && walk.first() != walk.last() {
            walk.push(walk[0]);
        }
        let steps = walk
            .into_iter()
            .tuple_windows()
            .map(|(a, b)| Value::link(a.clone(), b.clone()))
            .collect_vec();
        match steps.iter().duplicates().next() {
            Some(twice) => Err(Fault::Differs(format!("{twice} is used twice"))),
            None => Ok(Value::set(steps)),
        }
    }
}
