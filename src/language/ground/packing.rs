//! A state as bit fields.
//!
//! A number or a member is its position in its domain, in as few bits as hold any. A subset has a bit
//! for each candidate. A map is its values, one after another.

use super::unknowns::Range;
use crate::instance::Value;

/// At most 64 bits of a packed state.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub(super) struct Field {
    pub(super) offset: usize,
    width: usize,
    bits: u64,
}

impl Field {
    pub(super) fn write(self, words: &mut [u64]) {
        let flips =
            u128::from(read(words, self.offset, self.width) ^ self.bits) << (self.offset % 64);
        for (word, flips) in words[self.offset / 64..].iter_mut().zip([flips, flips >> 64]) {
            *word ^= flips as u64;
        }
    }
}

fn read(words: &[u64], offset: usize, width: usize) -> u64 {
    let word = |at: usize| u128::from(words.get(offset / 64 + at).copied().unwrap_or(0));
    ((word(0) | word(1) << 64) >> (offset % 64) & ((1 << width) - 1)) as u64
}

impl Range {
    /// How many numbers, members and candidates one value has, at any depth.
    pub(super) fn weight(&self) -> usize {
        match self {
            Self::Numbers(_) | Self::Members(_) | Self::Reals(_) => 1,
            Self::Subsets(members) => members.len(),
            Self::Maps(keys, values) => keys.len().saturating_mul(values.weight().max(1)),
        }
    }

    /// The bits that a value takes.
    pub(super) fn width(&self) -> usize {
        let bits = |last: u64| (u64::BITS - last.leading_zeros()) as usize;
        match self {
            Self::Numbers(None) | Self::Reals(_) => 0,
            Self::Numbers(Some(numbers)) => bits(numbers.size() - 1),
            Self::Members(members) => bits(members.len() as u64 - 1),
            Self::Subsets(members) => members.len(),
            Self::Maps(keys, values) => keys.len() * values.width(),
        }
    }

    /// The range at these keys within a value, with the bits that come before it.
    pub(super) fn at<'k>(
        &self,
        keys: impl IntoIterator<Item = &'k Value>,
    ) -> Option<(&Self, usize)> {
        keys.into_iter().try_fold((self, 0), |(range, offset), key| match range {
            Self::Maps(keys, values) => {
                Some((&**values, offset + keys.binary_search(key).ok()? * values.width()))
            }
            _ => None,
        })
    }

    /// Adds the fields of `value`, unless it is outside the range.
    pub(super) fn pack(&self, value: &Value, offset: usize, fields: &mut Vec<Field>) -> Option<()> {
        let position = match self {
            Self::Numbers(numbers) => numbers.as_ref()?.position(value.int())?,
            Self::Reals(_) => return None,
            Self::Members(members) => members.binary_search(value).ok()?,
            Self::Subsets(members) => {
                let first = fields.len();
                let empty = |at: usize| Field {
                    offset: offset + at,
                    width: (members.len() - at).min(64),
                    bits: 0,
                };
                fields.extend((0..members.len()).step_by(64).map(empty));
                return value.members().iter().try_for_each(|member| {
                    let at = members.binary_search(member).ok()?;
                    fields[first + at / 64].bits |= 1 << (at % 64);
                    Some(())
                });
            }
            Self::Maps(keys, values) => {
                let (map, width) =
                    (Some(value.as_map()).filter(|map| map.keys == *keys)?, values.width());
                let mut parts = map.values.iter().enumerate();
                return parts
                    .try_for_each(|(at, part)| values.pack(part, offset + at * width, fields));
            }
        };
        let field = Field { offset, width: self.width(), bits: position as u64 };
        fields.extend(Some(field).filter(|field| field.width > 0));
        Some(())
    }

    pub(super) fn unpack(&self, words: &[u64], offset: usize) -> Value {
        match self {
            Self::Numbers(numbers) => {
                let numbers = numbers.as_ref().expect("the start is one of them");
                Value::Int(numbers.nth(read(words, offset, self.width())))
            }
            Self::Reals(_) => unreachable!("no state is real"),
            Self::Members(members) => members[read(words, offset, self.width()) as usize].clone(),
            Self::Subsets(members) => {
                let present = (offset..)
                    .zip(&**members)
                    .filter(|&(at, _)| words[at / 64] >> (at % 64) & 1 == 1);
                Value::Set(present.map(|(_, member)| member.clone()).collect())
            }
            Self::Maps(keys, values) => {
                let width = values.width();
                let parts = (0..keys.len()).map(|at| values.unpack(words, offset + at * width));
                Value::map(keys.clone(), parts.collect())
            }
        }
    }

    /// Why `value` is outside the range, if it is.
    pub(super) fn refusal(&self, value: &Value) -> Option<String> {
        let stranger = |these: &[Value], among: &[Value]| {
            these.iter().find(|one| among.binary_search(one).is_err()).cloned()
        };
        match self {
            Self::Subsets(members) => {
                stranger(value.members(), members).map(|member| format!("it cannot hold {member}"))
            }
            Self::Maps(keys, values) => {
                let map = value.as_map();
                let within = |(key, part)| Some(format!("at {key}, {}", values.refusal(part)?));
                stranger(keys, &map.keys)
                    .map(|key| format!("it has no value at {key}"))
                    .or_else(|| {
                        stranger(&map.keys, keys).map(|key| format!("it cannot have the key {key}"))
                    })
                    .or_else(|| map.iter().find_map(within))
            }
            _ => self
                .pack(value, 0, &mut Vec::new())
                .is_none()
                .then(|| format!("it cannot be {value}")),
        }
    }
}
