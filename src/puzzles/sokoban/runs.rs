//! Run lengths, which boards and moves share: `3#` is `###`, and `2(ur)` is `urur`.

use crate::error::{Error, exceeded};

/// A character, and the byte of the text where it stands.
pub(super) type Placed = (char, usize);

/// How many brackets may be open at once.
const DEEPEST: usize = 100;

/// The text spelt out, if that takes no more than `most` characters. An error comes with its byte.
pub(super) fn expand(text: &str, most: usize) -> Result<Vec<Placed>, (Error, usize)> {
    let mut spelt = Vec::with_capacity(text.len().min(most));
    // For each open bracket: its byte, its count, and where its contents start in `spelt`.
    let mut groups = Vec::new();
    let mut signs = text.char_indices().peekable();
    while let Some(&(first, _)) = signs.peek() {
        let fail = |cause: &str| Err((Error::new(cause), first));
        let mut count = None::<usize>;
        while let Some(digit) = signs.peek().and_then(|(_, sign)| sign.to_digit(10)) {
            count = Some(count.unwrap_or(0).saturating_mul(10).saturating_add(digit as usize));
            signs.next();
        }
        let (count, start) = match (count, signs.next()) {
            (Some(0), _) => return fail("a run cannot have length 0"),
            (Some(_), Some((_, ')'))) | (_, None) => return fail("this number repeats nothing"),
            (None, Some((_, ')'))) => match groups.pop() {
                Some((_, count, start)) => (count, start),
                None => return fail("this `)` closes no `(`"),
            },
            (_, Some((at, '('))) if groups.len() == DEEPEST => {
                return Err((exceeded("this", DEEPEST, "brackets open"), at));
            }
            (_, Some((at, '('))) => {
                groups.push((at, count.unwrap_or(1), spelt.len()));
                continue;
            }
            (_, Some((at, sign))) => {
                spelt.push((sign, at));
                (count.unwrap_or(1), spelt.len() - 1)
            }
        };
        let end = (spelt.len() - start).saturating_mul(count).saturating_add(start);
        if end > most {
            return fail(&format!("this comes to more than {most} characters, which is the limit"));
        }
        (start..).take(end - spelt.len()).for_each(|earlier| spelt.push(spelt[earlier]));
    }
    match groups.pop() {
        Some((at, ..)) => Err((Error::new("this `(` is never closed"), at)),
        None => Ok(spelt),
    }
}
