//! Messages on standard input and output.
//!
//! `lsp_server` would set aside as much memory as any header asks for, and its own reading thread ends
//! at the first message that it cannot read. So the header is looked at here first.

use std::io::{self, BufRead, Read};
use std::sync::mpsc::{Receiver, channel};
use std::thread;

use lsp_server::Message;

const LONGEST_HEADER: u64 = 1 << 10;
const LONGEST_MESSAGE: u64 = 64 << 20;

/// A message, or why it was skipped.
type Incoming = Result<Message, String>;

/// Each message up to `exit` or the end of the input. After an error there are no more.
pub(super) fn incoming() -> Receiver<io::Result<Incoming>> {
    let (sender, receiver) = channel();
    thread::spawn(move || {
        let mut input = io::stdin().lock();
        while let Some(next) = read(&mut input).transpose() {
            let is_exit = matches!(&next, Ok(Ok(Message::Notification(it))) if it.method == "exit");
            let is_last = next.is_err();
            if is_exit || sender.send(next).is_err() || is_last {
                break;
            }
        }
    });
    receiver
}

fn read(input: &mut impl BufRead) -> io::Result<Option<Incoming>> {
    let (mut header, mut start) = (String::new(), input.take(LONGEST_HEADER));
    while start.read_line(&mut header)? > 0 && header.ends_with("\r\n") {
        if header.ends_with("\r\n\r\n") {
            break;
        }
    }
    if header.is_empty() {
        return Ok(None);
    }
    let mut fields = header.lines().filter_map(|line| line.split_once(':'));
    let length = fields.find(|(name, _)| name.eq_ignore_ascii_case("Content-Length"));
    let length = length.and_then(|(_, length)| length.trim().parse().ok());
    let Some(length) = length.filter(|_| header.ends_with("\r\n\r\n")) else {
        return Err(io::Error::other("a message does not start with a `Content-Length` header"));
    };
    let mut body = input.take(length);
    if length > LONGEST_MESSAGE {
        io::copy(&mut body, &mut io::sink())?;
        let most = LONGEST_MESSAGE >> 20;
        return Ok(Some(Err(format!("it has more than {most} MiB, which is the limit"))));
    }
    let mut bytes = Vec::new();
    body.read_to_end(&mut bytes)?;
    Ok(Some(serde_json::from_slice(&bytes).map_err(|error| error.to_string())))
}

pub(super) fn send(message: impl Into<Message>) -> io::Result<()> {
    message.into().write(&mut io::stdout().lock())
}
