//! The language server: the protocol, and nothing about models that the public `Analysis` does not say.
//!
//! The editor sends a document's whole text at each change. It is checked only once no message is
//! waiting, so typing in a large model does not pile up checks of texts that are already old.

mod document;
mod positions;
mod transport;

use std::collections::{BTreeSet, HashMap};
use std::io;
use std::panic::{AssertUnwindSafe, catch_unwind, resume_unwind};
use std::thread;

use document::Document;
use lsp_server::{ErrorCode, Message, Notification, Request, Response};
use serde::de::DeserializeOwned;
use serde_json::{Value as Json, json};
use transport::send;

use crate::budget::STACK;

type Refusal = (ErrorCode, String);

#[derive(Clone, Copy, Default, PartialEq)]
enum Phase {
    #[default]
    Starting,
    Serving,
    ShutDown,
}

#[derive(Default)]
struct Server {
    phase: Phase,
    /// By their URIs.
    documents: HashMap<String, Document>,
    /// Those whose diagnostics have yet to be sent.
    changed: BTreeSet<String>,
}

/// Serves standard input and output until the editor leaves, and says whether it asked to shut down first.
pub(crate) fn serve() -> io::Result<bool> {
    let server = thread::Builder::new().stack_size(STACK).spawn(converse)?;
    server.join().unwrap_or_else(|panic| resume_unwind(panic))
}

fn converse() -> io::Result<bool> {
    let (messages, mut server) = (transport::incoming(), Server::default());
    loop {
        let mut next = messages.try_recv().ok();
        if next.is_none() {
            server.publish()?;
            next = messages.recv().ok();
        }
        let Some(message) = next else { return Ok(server.phase == Phase::ShutDown) };
        match message? {
            Ok(Message::Request(Request { id, method, params })) => {
                send(match guarded(|| server.answer(&method, &params)) {
                    Ok(result) => Response::new_ok(id, result),
                    Err((code, why)) => Response::new_err(id, code as i32, why),
                })?;
            }
            Ok(Message::Notification(Notification { method, params })) => {
                server.heed(&method, &params).or_else(|(_, why)| server.lose_track(&why))?;
            }
            Ok(Message::Response(_)) => {}
            Err(why) => server.lose_track(&why)?,
        }
    }
}

impl Server {
    fn answer(&mut self, method: &str, params: &Json) -> Result<Json, Refusal> {
        let refusal = |code, why: &str| Err((code, why.to_owned()));
        let answer = match (self.phase, method) {
            (Phase::Starting, "initialize") => {
                self.phase = Phase::Serving;
                return Ok(introduction());
            }
            (Phase::Starting, _) => {
                return refusal(ErrorCode::ServerNotInitialized, "`initialize` must come first");
            }
            (Phase::ShutDown, _) | (_, "initialize") => {
                return refusal(ErrorCode::InvalidRequest, "it is too late for this request");
            }
            (_, "shutdown") => {
                *self = Self { phase: Phase::ShutDown, ..Self::default() };
                return Ok(Json::Null);
            }
            (_, "textDocument/hover") => Document::hover,
            (_, "textDocument/completion") => Document::completion,
            (_, "textDocument/definition") => Document::definition,
            (_, "textDocument/references") => Document::references,
            (_, "textDocument/rename") => Document::rename,
            _ => return refusal(ErrorCode::MethodNotFound, "the server has no such method"),
        };
        match self.documents.get(&field::<String>(params, "/textDocument/uri")?) {
            Some(document) => answer(document, params),
            None => refusal(ErrorCode::RequestFailed, "this document is not open"),
        }
    }

    fn heed(&mut self, method: &str, params: &Json) -> Result<(), Refusal> {
        let text = match (self.phase, method) {
            (Phase::Serving, "textDocument/didOpen") => Some(field(params, "/textDocument/text")?),
            (Phase::Serving, "textDocument/didChange") => {
                let changes = params["contentChanges"].as_array();
                let Some(last) = changes.and_then(|all| all.last()) else { return Ok(()) };
                if !last["range"].is_null() {
                    return Err((
                        ErrorCode::InvalidParams,
                        "a change must be the whole text".into(),
                    ));
                }
                Some(field(last, "/text")?)
            }
            (Phase::Serving, "textDocument/didClose") => None,
            _ => return Ok(()),
        };
        let uri: String = field(params, "/textDocument/uri")?;
        let version = params["textDocument"]["version"].as_i64();
        match text {
            Some(text) => self.documents.insert(uri.clone(), Document::new(&uri, version, text)),
            None => self.documents.remove(&uri),
        };
        self.changed.insert(uri);
        Ok(())
    }

    /// A message that was not understood may have been a change, and an edit to an old text would spoil
    /// the new one. So each document is forgotten until its text is sent again.
    fn lose_track(&mut self, why: &str) -> io::Result<()> {
        self.documents.clear();
        complain(&format!("a message from the editor was skipped: {why}"))
    }

    fn publish(&mut self) -> io::Result<()> {
        for uri in std::mem::take(&mut self.changed) {
            let closed = || json!({ "uri": uri, "diagnostics": [] });
            let document = self.documents.get(&uri);
            match guarded(|| Ok(document.map_or_else(closed, Document::diagnostics))) {
                Ok(all) => send(Notification::new("textDocument/publishDiagnostics".into(), all))?,
                Err((_, why)) => complain(&why)?,
            }
        }
        Ok(())
    }
}

fn introduction() -> Json {
    json!({
        "serverInfo": { "name": "gridwright", "version": env!("CARGO_PKG_VERSION") },
        "capabilities": {
            "textDocumentSync": { "openClose": true, "change": 1 },
            "hoverProvider": true,
            "completionProvider": {},
            "definitionProvider": true,
            "referencesProvider": true,
            "renameProvider": true,
        },
    })
}

fn complain(why: &str) -> io::Result<()> {
    let params = json!({ "type": 1, "message": format!("gridwright: {why}") });
    send(Notification::new("window/showMessage".into(), params))
}

/// A panic fails only the work at hand.
fn guarded(work: impl FnOnce() -> Result<Json, Refusal>) -> Result<Json, Refusal> {
    let fault = "this text has met a fault in gridwright itself";
    catch_unwind(AssertUnwindSafe(work)).unwrap_or(Err((ErrorCode::InternalError, fault.into())))
}

/// The parameter at this JSON pointer.
fn field<T: DeserializeOwned>(params: &Json, pointer: &str) -> Result<T, Refusal> {
    let value = params.pointer(pointer).and_then(|value| T::deserialize(value).ok());
    value.ok_or_else(|| (ErrorCode::InvalidParams, format!("`{pointer}` is lacking or malformed")))
}
