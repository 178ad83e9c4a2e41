//! JSON that is safe to show on a terminal.

use std::io::{self, Write};

use serde::Serialize;
use serde_json::ser::{CompactFormatter, Formatter, Serializer};

/// Most of a solution is small numbers, which are written sooner if their length is known.
struct Compact;

impl Formatter for Compact {
    #[inline]
    fn write_i64<W: ?Sized + Write>(&mut self, out: &mut W, number: i64) -> io::Result<()> {
        match number {
            0..10 => out.write_all(&[b'0' + number as u8]),
            10..100 => out.write_all(&[b'0' + number as u8 / 10, b'0' + number as u8 % 10]),
            _ => CompactFormatter.write_i64(out, number),
        }
    }
}

/// The value on one line, with its line end, and with every control character escaped.
pub(crate) fn json_line(value: &impl Serialize) -> Vec<u8> {
    let mut line = Vec::with_capacity(1024);
    value
        .serialize(&mut Serializer::with_formatter(&mut line, Compact))
        .expect("every key is a string");
    // JSON allows U+007F to U+009F as they are, but a terminal takes U+009B to start a command.
    if memchr::memchr2(0x7f, 0xc2, &line).is_some() {
        let escaped = |c: char| match c.is_control() {
            true => format!("\\u{:04x}", u32::from(c)),
            false => c.to_string(),
        };
        line = String::from_utf8_lossy(&line).chars().map(escaped).collect::<String>().into();
    }
    line.push(b'\n');
    line
}

/// The same as a field of something else.
pub(super) fn field(value: &impl Serialize) -> String {
    String::from_utf8_lossy(json_line(value).trim_ascii_end()).into_owned()
}
