//! The workbench's server. It keeps nothing: each request has the whole model and the whole puzzle.
//!
//! | File | Does |
//! |---|---|
//! | this one | listens, and refuses what does not come from its own page |
//! | [`files`] | the page, which is built in |
//! | [`stream`] | runs a call within the limits, and stops it when the page hangs up |
//! | [`calls`] | each call, through the public library alone |

mod calls;
mod files;
mod stream;

use std::io::{self, Read};
use std::net::{Ipv4Addr, TcpListener};
use std::thread;

use tiny_http::{Header, Method, Request, Response, Server};

use crate::error::Error;

/// In bytes.
const LONGEST_BODY: usize = 4 << 20;

/// They are sent with every file. The page may load nothing from elsewhere, and may not be framed.
const HEADERS: [(&str, &str); 3] = [
    ("Content-Security-Policy", "default-src 'self'; base-uri 'none'; frame-ancestors 'none'"),
    ("X-Content-Type-Options", "nosniff"),
    ("Cache-Control", "no-cache"),
];

pub(crate) struct Workbench {
    server: Server,
    port: u16,
}

/// A status, and a sentence for the user.
struct Refusal(u16, String);

impl Workbench {
    pub(crate) fn listen(port: u16) -> Result<Self, Error> {
        let listen = || {
            let listener = without_delay(TcpListener::bind((Ipv4Addr::LOCALHOST, port))?);
            let port = listener.local_addr()?.port();
            Ok(Self {
                server: Server::from_listener(listener, None).map_err(io::Error::other)?,
                port,
            })
        };
        listen().map_err(|failure: io::Error| {
            let cause = match failure.kind() {
                io::ErrorKind::AddrInUse => {
                    format!("port {port} is in use, perhaps by another workbench")
                }
                _ => format!("port {port} cannot be opened: {failure}"),
            };
            Error::new(cause).help("choose another with --port, or any free one with --port 0")
        })
    }

    pub(crate) fn address(&self) -> String {
        format!("http://127.0.0.1:{}/", self.port)
    }

    /// Returns only if no more connections can be taken.
    pub(crate) fn run(self) -> Error {
        loop {
            match self.server.recv() {
                // A request that gets no thread is dropped, and that answers it with an error.
                Ok(request) => {
                    drop(thread::Builder::new().spawn(move || answer(request, self.port)))
                }
                Err(failure) => return Error::new(format!("the workbench has stopped: {failure}")),
            }
        }
    }
}

fn answer(mut request: Request, port: u16) {
    let path = request.url().split('?').next().unwrap_or_default().to_owned();
    let file = match (admit(&request, port), request.method(), path.as_str()) {
        (Err(refusal), ..) => Err(refusal),
        (_, Method::Post, "/call") => match read_call(&mut request) {
            Ok(call) => return stream::run(request.into_writer(), call),
            Err(refusal) => Err(refusal),
        },
        (_, Method::Get | Method::Head, path) => {
            files::at(path).ok_or_else(|| Refusal(404, "there is no such page".to_owned()))
        }
        _ => Err(Refusal(405, "only /call takes anything but GET".to_owned())),
    };
    let (kind, response) = match file {
        Ok((kind, bytes)) => (kind, Response::from_data(bytes)),
        Err(Refusal(status, why)) => {
            ("text/plain; charset=utf-8", Response::from_data(why).with_status_code(status))
        }
    };
    let headers = HEADERS.into_iter().chain([("Content-Type", kind)]);
    let headers = headers.filter_map(|(name, value)| Header::from_bytes(name, value).ok());
    // The browser may have gone by now.
    let _ = request.respond(headers.fold(response, Response::with_header));
}

/// Another site can have a browser send requests here, under its own origin or its own name for this
/// address.
fn admit(request: &Request, port: u16) -> Result<(), Refusal> {
    let values = |name: &'static str| {
        request.headers().iter().filter(move |it| it.field.equiv(name)).map(|it| it.value.as_str())
    };
    let is_own = |host: &str| {
        let (name, own) = host.split_once(':').unwrap_or((host, "80"));
        matches!(name, "127.0.0.1" | "localhost") && own == port.to_string()
    };
    if values("Host").count() != 1 || !values("Host").all(is_own) {
        return Err(Refusal(
            403,
            format!("the workbench answers only as 127.0.0.1:{port} or localhost:{port}"),
        ));
    }
    match values("Origin").all(|origin| origin.strip_prefix("http://").is_some_and(is_own)) {
        true => Ok(()),
        false => Err(Refusal(403, "the workbench answers only its own page".to_owned())),
    }
}

fn read_call(request: &mut Request) -> Result<calls::Call, Refusal> {
    let unreadable =
        |why: &dyn std::fmt::Display| Refusal(400, format!("this call cannot be read: {why}"));
    let mut body = Vec::new();
    request
        .as_reader()
        .take(LONGEST_BODY as u64 + 1)
        .read_to_end(&mut body)
        .map_err(|it| unreadable(&it))?;
    if body.len() > LONGEST_BODY {
        let most = LONGEST_BODY >> 20;
        return Err(Refusal(
            413,
            format!("this is more than {most} MiB, which is the workbench's limit"),
        ));
    }
    serde_json::from_slice(&body).map_err(|why| unreadable(&why))
}

/// Connections inherit this. Without it, a verdict could wait 40 ms for the line before it to be
/// acknowledged.
fn without_delay(listener: TcpListener) -> TcpListener {
    #[cfg(unix)]
    let listener = {
        use std::os::fd::OwnedFd;
        let socket = std::net::TcpStream::from(OwnedFd::from(listener));
        let _ = socket.set_nodelay(true);
        TcpListener::from(OwnedFd::from(socket))
    };
    listener
}
