//! A whole instance on one line, as other programs pass it around: a puzz.link address or a game id.

use std::fs::File;
use std::io::{self, BufRead, Read};
use std::path::Path;

use super::data;
use super::formats::clues::Clues;
use super::formats::puzzlink::{self, Address};
use super::formats::tatham::GameId;
use super::givens::Givens;
use super::lines::limits::LOOKAHEAD;
use super::lines::punctuation::bare;
use super::lines::{Line, Lines, heading};
use super::reading::Reading;
use super::typed::settings::is_among;
use crate::error::Error;
use crate::instance::{Given, Instance, Typed};

/// How many bytes at the start of an input are searched for the model that it names.
const PREFACE: u64 = 1 << 16;

/// Its text, if the line is one word.
fn word(line: &Line) -> &str {
    line.content().trim().trim_matches(['"', '<', '>'])
}

impl Reading {
    fn is_model(&self, name: &str) -> bool {
        is_among(name, &self.names)
    }

    /// Whether the next line holds a whole instance. Right above a grid, an address only says where
    /// that is from.
    pub(super) fn is_exchanged(&self, lines: &mut Lines) -> bool {
        let is_whole = |line: &Line| {
            Address::find(bare(word(line))).is_some()
                || GameId::find(word(line), |name| self.is_model(name)).is_some()
        };
        let is_row = |line: &Line| {
            let has_word =
                line.tokens().any(|token| token.matches(char::is_alphabetic).count() > 2);
            let is_prose = has_word || line.text.contains(':');
            !(line.is_idle() || line.is_empty_row() || is_prose || is_whole(line))
        };
        lines.peek(0).is_some_and(is_whole)
            && (!lines.peek(1).is_some_and(is_row) || lines.peek(2).is_some_and(is_whole))
    }

    fn decode(&self, line: &Line) -> Result<Clues, Error> {
        let Some(address) = Address::find(bare(word(line))) else {
            let id = GameId::find(word(line), |name| self.is_model(name))
                .expect("it is one or the other");
            return id.read().map_err(|flaw| {
                line.blame(Error::new(format!("this game id cannot be read: {flaw}")))
            });
        };
        // A model of the user's own may take the `given`s of any type.
        let usual = self.names.first().filter(|name| !name.contains(['.', '/', '\\']));
        if let Some((named, usual)) =
            address.model().filter(|named| !self.is_model(named)).zip(usual)
        {
            let error =
                Error::new(format!("this puzzle is for the model `{named}`, not `{usual}`"));
            return Err(line.blame(error.help(format!("solve it with --model {named}"))));
        }
        address.read().map_err(|(flaw, rest)| {
            let at = line
                .text
                .rfind(rest)
                .filter(|_| !rest.is_empty())
                .unwrap_or(line.text.trim_end().len());
            line.blame_bytes(
                Error::new(format!("this address cannot be read: {flaw}")),
                at.saturating_sub(1)..at + rest.len(),
            )
        })
    }

    /// The instance's puzz.link address.
    pub(crate) fn address(&self, instance: &Instance) -> Result<String, Error> {
        puzzlink::write(instance, &self.layout, |name| self.is_model(name))
            .map_err(|flaw| Error::new(format!("{} has no address: {flaw}", instance.id())))
    }
}

impl Givens<'_> {
    /// Takes the next line, if it holds a whole instance.
    pub(super) fn take_exchanged(&mut self) -> bool {
        let Some(line) = self.reading.is_exchanged(self.lines).then(|| self.lines.pop()).flatten()
        else {
            return false;
        };
        let givens = self.reading.decode(&line).and_then(|clues| {
            self.parts.own_params = clues.params;
            data::read(&clues.data.into(), self.reading, false).map_err(|error| line.blame(error))
        });
        match givens {
            Ok(givens) => {
                *self.last_height =
                    givens.iter().find_map(Given::board).map_or(0, |board| board.height());
                let place =
                    Typed { lines: vec![(line.number, line.text.clone())], spots: Vec::new() };
                (self.parts.places, self.parts.givens) = (vec![place; givens.len()], givens);
            }
            Err(error) => self.parts.fail(error),
        }
        self.parts.last = Some(line);
        true
    }
}

/// The model that an input names for its first puzzle, by a `model:` line or by an address. Standard
/// input is looked at and not consumed, and any other pipe is left alone.
pub(crate) fn named_model(path: &Path) -> Option<String> {
    let mut start = Vec::new();
    if path == Path::new("-") {
        start.extend(io::stdin().lock().fill_buf().ok()?);
    } else if path.is_file() {
        File::open(path).ok()?.take(PREFACE).read_to_end(&mut start).ok()?;
    }
    model_named_in(&start)
}

/// The same, of an input's contents.
pub(crate) fn model_named_in(contents: &[u8]) -> Option<String> {
    let start = contents[..contents.len().min(PREFACE as usize)].to_vec();
    let mut lines = Lines::open(io::Cursor::new(start)).ok()?;
    let preface = lines.window(LOOKAHEAD).iter().filter(|line| !line.is_idle());
    for line in preface {
        let json: serde_json::Value = serde_json::from_str(&line.text).unwrap_or_default();
        match (
            heading::assignment(line),
            Address::find(json["text"].as_str().unwrap_or(bare(word(line))).trim()),
        ) {
            (_, Some(address)) => return address.model().map(str::to_owned),
            (Some((name, model)), _) if name.eq_ignore_ascii_case("model") => {
                return Some(bare(model).to_owned());
            }
            // The first puzzle has begun.
            _ if !json.is_null() || !line.text.contains(char::is_alphabetic) => break,
            _ => {}
        }
    }
    None
}
