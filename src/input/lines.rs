//! Bytes to numbered lines, as a stream with some lookahead.
//!
//! UTF-16 is known by its byte-order mark or its zero bytes. Any other line is UTF-8 if it can be,
//! and Windows-1252 if not. A line ends at LF, CRLF or a lone CR, or at the CRCRLF that comes
//! of converting a file twice.

use std::collections::VecDeque;
use std::fs::File;
use std::io::{self, BufRead, BufReader, Read};
use std::ops::Range;
use std::path::Path;

use encoding_rs::{UTF_16BE, UTF_16LE, WINDOWS_1252};
use encoding_rs_io::DecodeReaderBytesBuilder;

use crate::error::Error;

/// The longest line, in bytes. One JSON line holds a whole instance.
const LONGEST_LINE: usize = 64 << 20;

#[derive(Clone, Debug)]
pub(crate) struct Line {
    pub(crate) number: usize,
    pub(crate) text: String,
}

impl Line {
    pub(crate) fn is_blank(&self) -> bool {
        self.text.trim_start().is_empty()
    }

    /// Points `error` at the whole line.
    pub(crate) fn blame(&self, error: Error) -> Error {
        let start = self.text.len() - self.text.trim_start().len();
        self.blame_bytes(error, start..self.text.trim_end().len().max(start))
    }

    pub(crate) fn blame_bytes(&self, error: Error, bytes: Range<usize>) -> Error {
        error.at(self.number, &self.text, bytes)
    }
}

pub(crate) struct Lines {
    bytes: Box<dyn BufRead + Send>,
    ahead: VecDeque<Line>,
    count: usize,
    after_return: bool,
    ended: bool,
    failure: Option<Error>,
}

impl Lines {
    pub(crate) fn open(bytes: impl Read + Send + 'static) -> io::Result<Self> {
        let mut bytes = BufReader::with_capacity(1 << 16, bytes);
        let utf16 = match bytes.fill_buf()? {
            [0xff, 0xfe, ..] | [1..=255, 0, 1..=255, 0, ..] => UTF_16LE,
            [0xfe, 0xff, ..] | [0, 1..=255, 0, 1..=255, ..] => UTF_16BE,
            _ => return Ok(Self::new(Box::new(bytes))),
        };
        let decoded = DecodeReaderBytesBuilder::new().encoding(Some(utf16)).build(bytes);
        Ok(Self::new(Box::new(BufReader::new(decoded))))
    }

    pub(crate) fn of(text: String) -> Self {
        Self::new(Box::new(io::Cursor::new(text)))
    }

    /// Numbers the lines as they were in the file that they come from.
    pub(super) fn starting_at(self, line: usize) -> Self {
        Self { count: line - 1, ..self }
    }

    fn new(bytes: Box<dyn BufRead + Send>) -> Self {
        let ahead = VecDeque::with_capacity(16);
        Self { bytes, ahead, count: 0, after_return: false, ended: false, failure: None }
    }

    /// The line `offset` places ahead, if the input is that long.
    pub(crate) fn peek(&mut self, offset: usize) -> Option<&Line> {
        while self.ahead.len() <= offset && !self.ended {
            match self.read_line() {
                Ok(Some(line)) => self.ahead.push_back(line),
                Ok(None) => self.ended = true,
                Err(error) => (self.ended, self.failure) = (true, Some(error)),
            }
        }
        self.ahead.get(offset)
    }

    /// The next `count` lines, or as many as there are.
    pub(crate) fn window(&mut self, count: usize) -> &[Line] {
        self.peek(count.saturating_sub(1));
        let ahead = self.ahead.make_contiguous();
        &ahead[..count.min(ahead.len())]
    }

    pub(crate) fn advance(&mut self, count: usize) {
        self.ahead.drain(..count.min(self.ahead.len()));
    }

    pub(crate) fn pop(&mut self) -> Option<Line> {
        self.peek(0)?;
        self.ahead.pop_front()
    }

    /// Why the input ended early, once every line before that point has been taken.
    pub(crate) fn take_failure(&mut self) -> Option<Error> {
        self.failure.take_if(|_| self.ahead.is_empty())
    }

    fn read_line(&mut self) -> Result<Option<Line>, Error> {
        let number = self.count + 1;
        let Some(bytes) =
            self.read_bytes().map_err(|e| Error::new(format!("line {number}: {e}")))?
        else {
            return Ok(None);
        };
        let text = String::from_utf8(bytes);
        // One stray zero in a text file is a misprint like any other, and spoils only its instance.
        let suspect = match &text {
            Ok(text) if number == 1 => text.as_bytes(),
            Ok(_) => &[],
            Err(not_utf8) => not_utf8.as_bytes(),
        };
        if suspect.contains(&0) {
            return Err(Error::new(format!("line {number} is not text"))
                .help("save a spreadsheet as CSV, and a document as plain text"));
        }
        let mut text = text.unwrap_or_else(|not_utf8| {
            WINDOWS_1252.decode_without_bom_handling(not_utf8.as_bytes()).0.into_owned()
        });
        // Files that were joined together have byte-order marks in the middle too.
        if !text.is_ascii() {
            text.retain(|c| !matches!(c, '\u{feff}' | '\u{200b}'));
        }
        if text == "\x1a" {
            text.clear(); // DOS marks the end of a file so.
        }
        self.count = number;
        Ok(Some(Line { number, text }))
    }

    fn read_bytes(&mut self) -> io::Result<Option<Vec<u8>>> {
        if self.is_empty_after_return()? {
            return Ok(Some(Vec::new()));
        }
        let mut line = Vec::new();
        loop {
            let buffer = self.bytes.fill_buf()?;
            if buffer.is_empty() {
                return Ok((!line.is_empty()).then_some(line));
            }
            let end = memchr::memchr2(b'\n', b'\r', buffer);
            let length = end.unwrap_or(buffer.len());
            line.extend_from_slice(&buffer[..length]);
            self.after_return = buffer.get(length) == Some(&b'\r');
            self.bytes.consume(length + usize::from(end.is_some()));
            if line.len() > LONGEST_LINE {
                let cause = format!("it is longer than the limit of {} MiB", LONGEST_LINE >> 20);
                return Err(io::Error::other(cause));
            }
            if end.is_some() {
                return Ok(Some(line));
            }
        }
    }

    /// Takes the rest of a line end that began with CR. True if it was a second, lone CR.
    fn is_empty_after_return(&mut self) -> io::Result<bool> {
        if !std::mem::take(&mut self.after_return) {
            return Ok(false);
        }
        let is_doubled = self.take_byte(b'\r')?;
        Ok(!self.take_byte(b'\n')? && is_doubled)
    }

    fn take_byte(&mut self, byte: u8) -> io::Result<bool> {
        let is_next = self.bytes.fill_buf()?.first() == Some(&byte);
        self.bytes.consume(usize::from(is_next));
        Ok(is_next)
    }
}

/// The longest model file, in bytes.
const LONGEST_MODEL: usize = 1 << 20;

/// A model file as text, with LF line ends.
pub(crate) fn read_model(path: &Path) -> Result<String, Error> {
    let mut lines = File::open(path).and_then(Lines::open).map_err(|error| cannot_read(&error))?;
    let mut text = String::new();
    while let Some(line) = lines.pop() {
        text.extend([&line.text, "\n"]);
        if text.len() > LONGEST_MODEL {
            return Err(Error::new(format!("a model is limited to {} MiB", LONGEST_MODEL >> 20)));
        }
    }
    lines.take_failure().map_or(Ok(text), Err)
}

pub(super) fn cannot_read(error: &io::Error) -> Error {
    let message = error.to_string();
    let cause = message.split(" (os error").next().unwrap_or(&message).to_lowercase();
    Error::new(format!("cannot be read: {cause}"))
}
