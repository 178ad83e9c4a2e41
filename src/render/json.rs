//! JSON that is safe to show on a terminal.

use serde::Serialize;

/// The value on one line, with its line end, and with every control character escaped.
pub(crate) fn json_line(value: &impl Serialize) -> Vec<u8> {
    let mut line = Vec::with_capacity(1024);
    serde_json::to_writer(&mut line, value).expect("every key is a string");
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
