//! Bytes to numbered lines, as a stream with some lookahead.
//!
//! Each line is decoded on its own, since files are joined together and a pipe cannot be read ahead.
//! It ends at LF, CRLF or a lone CR, or at the CRCRLF that comes of converting a file twice.
//!
//! Only so much is read for one instance, so no reader can be made to hold or skip text without end.

pub(super) mod excerpt;
pub(super) mod heading;
pub(super) mod limits;
mod plans;
pub(super) mod punctuation;
mod remarks;

use std::collections::VecDeque;
use std::fmt::Display;
use std::fs::File;
use std::io::{self, BufRead, BufReader, Read};
use std::ops::Range;
use std::path::Path;

use chardetng::{EncodingDetector, Iso2022JpDetection, Utf8Detection};
use encoding_rs::{Encoding, UTF_8, UTF_16BE, UTF_16LE};
use encoding_rs_io::DecodeReaderBytesBuilder;

use self::limits::{LONGEST_LINE, MOST_BYTES, MOST_LINES};
use crate::error::{Error, exceeded};

/// The byte-order mark and the space of no width, which are dropped wherever they stand.
pub(crate) const INVISIBLE: [char; 2] = ['\u{feff}', '\u{200b}'];

const PUZZLE: &str = "the text for one puzzle";

#[derive(Clone, Debug)]
pub(crate) struct Line {
    pub(crate) number: usize,
    pub(crate) text: String,
}

impl Line {
    pub(crate) fn is_blank(&self) -> bool {
        self.text.trim_start().is_empty()
    }

    /// A stray zero byte is a misprint, even where any character or word will do.
    pub(crate) fn refuse_zero(&self) -> Result<(), Error> {
        let blame = |at| self.blame_bytes(Error::new("this zero byte is not text"), at..at + 1);
        memchr::memchr(0, self.text.as_bytes()).map(blame).map_or(Ok(()), Err)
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
    declared: Option<&'static Encoding>,
    ahead: VecDeque<Line>,
    bytes_ahead: usize,
    count: usize,
    stretch: Stretch,
    after_return: bool,
    ended: bool,
    failure: Option<Error>,
}

/// The lines that count together against the limits.
struct Stretch {
    /// What an error calls them.
    name: &'static str,
    first: usize,
    bytes: usize,
}

impl Stretch {
    fn add(&mut self, line: &Line) -> Result<(), Error> {
        self.bytes += line.text.len();
        let (most, unit) = if line.number - self.first >= MOST_LINES {
            (MOST_LINES, "lines")
        } else if self.bytes > MOST_BYTES {
            (MOST_BYTES >> 20, "MiB")
        } else {
            return Ok(());
        };
        Err(cut_off(format_args!("from line {} on, {}", self.first, self.name), most, unit))
    }
}

fn cut_off(subject: impl Display, most: usize, unit: &str) -> Error {
    exceeded(subject, most, unit).help("the rest of the file is not read")
}

impl Lines {
    pub(crate) fn open(bytes: impl Read + Send + 'static) -> io::Result<Self> {
        let mut bytes = BufReader::new(bytes);
        // No decoder knows UTF-16 that lacks its byte-order mark.
        let unmarked = match bytes.fill_buf()? {
            [1..=255, 0, 1..=255, 0, ..] => Some(UTF_16LE),
            [0, 1..=255, 0, 1..=255, ..] => Some(UTF_16BE),
            _ => None,
        };
        let mut decoder = DecodeReaderBytesBuilder::new();
        let decoded =
            decoder.encoding(unmarked).bom_override(true).utf8_passthru(true).build(bytes);
        Ok(Self::new(Box::new(BufReader::with_capacity(1 << 16, decoded))))
    }

    pub(crate) fn of_file(path: &Path) -> Result<Self, Error> {
        File::open(path).and_then(Self::open).map_err(|error| cannot_read(&error))
    }

    pub(crate) fn of(text: String) -> Self {
        Self::new(Box::new(io::Cursor::new(text)))
    }

    /// Numbers the lines as they were in the file that they come from.
    pub(crate) fn starting_at(self, line: usize) -> Self {
        Self { count: line - 1, stretch: Stretch { first: line, ..self.stretch }, ..self }
    }

    /// Names the encoding of the lines still to be read. Those that are valid UTF-8 have been saved
    /// again since, and stay UTF-8.
    pub(crate) fn declare_encoding(&mut self, label: &str) {
        let named = Encoding::for_label(label.as_bytes());
        self.declared = named.filter(|encoding| encoding.output_encoding() != UTF_8);
    }

    /// Counts against the limits afresh, from the next line.
    pub(crate) fn begin(&mut self, name: &'static str) {
        self.stretch = Stretch { name, first: self.next_number(), bytes: self.bytes_ahead };
    }

    pub(crate) fn begin_puzzle(&mut self) {
        self.begin(PUZZLE);
    }

    pub(crate) fn next_number(&self) -> usize {
        self.ahead.front().map_or(self.count + 1, |line| line.number)
    }

    fn new(bytes: Box<dyn BufRead + Send>) -> Self {
        Self {
            bytes,
            declared: None,
            ahead: VecDeque::with_capacity(16),
            bytes_ahead: 0,
            count: 0,
            stretch: Stretch { name: PUZZLE, first: 1, bytes: 0 },
            after_return: false,
            ended: false,
            failure: None,
        }
    }

    /// The line `offset` places ahead, if the input is that long.
    pub(crate) fn peek(&mut self, offset: usize) -> Option<&Line> {
        while self.ahead.len() <= offset && !self.ended {
            match self.read_line() {
                Ok(Some(line)) => {
                    (self.count, self.bytes_ahead) =
                        (line.number, self.bytes_ahead + line.text.len());
                    self.ahead.push_back(line);
                }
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
        let taken = self.ahead.drain(..count.min(self.ahead.len()));
        self.bytes_ahead -= taken.map(|line| line.text.len()).sum::<usize>();
    }

    /// Puts `lines` in the place of the next `count`.
    pub(crate) fn replace(&mut self, count: usize, lines: Vec<Line>) {
        self.advance(count);
        for line in lines.into_iter().rev() {
            self.bytes_ahead += line.text.len();
            self.ahead.push_front(line);
        }
    }

    pub(crate) fn pop(&mut self) -> Option<Line> {
        self.bytes_ahead -= self.peek(0)?.text.len();
        self.ahead.pop_front()
    }

    /// Whether the input ends early, just after the next `count` lines.
    pub(crate) fn fails_after(&self, count: usize) -> bool {
        self.failure.is_some() && self.ahead.len() == count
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
        if bytes.len() > LONGEST_LINE {
            return Err(cut_off(format_args!("line {number}"), LONGEST_LINE >> 20, "MiB"));
        }
        let text = String::from_utf8(bytes);
        // One stray zero in a text file is a misprint like any other, and spoils only its instance.
        let suspect = match &text {
            Ok(text) if number == 1 => text.as_bytes(),
            Ok(_) => &[],
            Err(not_utf8) => not_utf8.as_bytes(),
        };
        if suspect.contains(&0) {
            return Err(Error::new(format!("line {number} is not text"))
                .help("save a spreadsheet as .xlsx, .ods or CSV, and a document as plain text"));
        }
        let mut text = text.unwrap_or_else(|not_utf8| decode(not_utf8.as_bytes(), self.declared));
        // Files that were joined together have byte-order marks in the middle too.
        if !text.is_ascii() {
            text.retain(|c| !INVISIBLE.contains(&c));
        }
        if text == "\x1a" {
            text.clear(); // DOS marks the end of a file so.
        }
        let line = Line { number, text };
        self.stretch.add(&line).map(|()| Some(line))
    }

    /// A line that is too long is cut short, soon after the limit.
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
            if end.is_some() || line.len() > LONGEST_LINE {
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

/// One line is little evidence, so the detector is told to expect Western European text.
fn decode(bytes: &[u8], declared: Option<&'static Encoding>) -> String {
    let encoding = declared.unwrap_or_else(|| {
        let mut detector = EncodingDetector::new(Iso2022JpDetection::Deny);
        detector.feed(bytes, true);
        detector.guess(Some(b"fr"), Utf8Detection::Deny)
    });
    encoding.decode_without_bom_handling(bytes).0.into_owned()
}

pub(crate) fn cannot_read(error: &io::Error) -> Error {
    let message = error.to_string();
    let cause = message.split(" (os error").next().unwrap_or(&message).to_lowercase();
    Error::new(format!("cannot be read: {cause}"))
}
