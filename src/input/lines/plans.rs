//! The lines of a published plan: the heading that announces it, and its moves without their remarks.
//!
//! A level file and a file of keys write these alike. What is neither a label nor a remark is kept as
//! moves, so that a misprint is reported and never passed over.

use std::ops::Range;

use super::Line;

impl Line {
    /// Like `[Solution]`, `Best solution:`, `Solution (1/2)`, `Solution/Moves` or `Solution: 3R`.
    pub(crate) fn announces_plan(&self) -> bool {
        let text = self.text[self.label()].to_lowercase();
        let words = text.split(|sign: char| !sign.is_alphabetic());
        let words: Vec<_> = words.filter(|word| !word.is_empty()).collect();
        let Some(at) = words.iter().position(|word| matches!(*word, "solution" | "solutions"))
        else {
            return false;
        };
        let is_ranked = |word: &&str| {
            ["best", "optimal", "shortest", "move", "moves", "push", "pushes"].contains(word)
        };
        let after = text.split_once(words[at]).map_or("", |(_, after)| after.trim_start());
        let goes_on = after.starts_with(char::is_alphabetic)
            && !after.starts_with("by ")
            && !words[at + 1..].iter().all(is_ranked);
        words[..at].iter().all(is_ranked) && (!goes_on || self.plan().is_some())
    }

    /// The moves alone, each in its own column. `None` if the line only describes a plan.
    pub(crate) fn plan(&self) -> Option<Self> {
        let label = self.label();
        let label_text = self.text[label.clone()].to_ascii_lowercase();
        let start = if label.end < self.uncommented().end && !is_lurd(&label_text) {
            label.end + 1
        } else if let Some(at) = label_text.find("solution") {
            let rest = label_text[at..].trim_start_matches(char::is_alphabetic);
            let tally = rest.split_once(')').filter(|(tally, _)| is_tally(tally));
            let rest = tally.map_or(rest, |(_, rest)| rest).trim_start_matches([' ', '-', ']']);
            is_mostly_moves(without_tally(rest)).then_some(label.end - rest.len())?
        } else {
            label.start
        };
        let moves = without_tally(&self.text[start..self.uncommented().end]);
        let first = moves.split_whitespace().next()?.to_lowercase();
        let is_denial = ["no", "none", "not", "unknown", "n/a", "?", "-"].contains(&&*first);
        let text = " ".repeat(self.text[..start].chars().count()) + moves;
        (!is_denial && !is_tally(moves)).then_some(Self { number: self.number, text })
    }

    pub(crate) fn is_lurd(&self) -> bool {
        is_lurd(&self.text)
    }

    pub(crate) fn is_mostly_moves(&self) -> bool {
        is_mostly_moves(&self.text)
    }

    /// Whether it starts with `;`, as a comment in a level file does.
    pub(crate) fn is_aside(&self) -> bool {
        self.text.trim_start().starts_with(';')
    }

    /// After any `;` that opens the line, and before any `;` or `//` that follows.
    fn uncommented(&self) -> Range<usize> {
        let text = self.content();
        let rest = text.trim_start_matches(|sign: char| sign == ';' || sign.is_whitespace());
        let start = text.len() - rest.len();
        start..start + rest.find(';').unwrap_or(rest.len())
    }

    /// Up to the first `:` or `=` that is not in brackets.
    fn label(&self) -> Range<usize> {
        let (Range { start, end }, mut depth) = (self.uncommented(), 0_isize);
        let length = self.text[start..end].find(|sign| {
            depth += isize::from(sign == '(') - isize::from(sign == ')');
            depth <= 0 && matches!(sign, ':' | '=')
        });
        start..length.map_or(end, |length| start + length)
    }
}

fn is_move(sign: char) -> bool {
    "lurdLURD".contains(sign)
}

fn is_mostly_moves(text: &str) -> bool {
    2 * text.matches(is_move).count() > text.matches(char::is_alphabetic).count()
}

fn is_lurd(text: &str) -> bool {
    text.contains(is_move)
        && text.chars().all(|sign| is_move(sign) || "0123456789(), \t".contains(sign))
}

/// Like `33 moves, 8 pushes` or `33/8`.
fn is_tally(text: &str) -> bool {
    let words = text.split(|sign: char| !sign.is_alphabetic()).filter(|word| !word.is_empty());
    let is_unit = |word: &str| ["move", "moves", "push", "pushes"].contains(&&*word.to_lowercase());
    text.contains(|sign: char| sign.is_ascii_digit()) && words.into_iter().all(is_unit)
}

/// Without a full stop or a bracketed tally at its end.
fn without_tally(text: &str) -> &str {
    let text = text.trim_end().trim_end_matches('.');
    let last = text.strip_suffix(')').and_then(|text| text.rsplit_once('('));
    last.filter(|(_, inside)| is_tally(inside)).map_or(text, |(moves, _)| moves.trim_end())
}
