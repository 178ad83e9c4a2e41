//! The language server under a client that breaks the protocol. `tests/editors` has a real one.

use std::io::Cursor;

use serde_json::{Value as Json, json};

use crate::command::{Run, run};

fn framed(body: impl ToString) -> String {
    let body = body.to_string();
    format!("Content-Length: {}\r\n\r\n{body}", body.len())
}

fn request(method: &str, params: Json) -> String {
    framed(json!({ "id": 1, "method": method, "params": params }))
}

fn notice(method: &str, params: Json) -> String {
    framed(json!({ "method": method, "params": params }))
}

fn open() -> String {
    notice("textDocument/didOpen", json!({ "textDocument": { "uri": "m", "text": "param k = 1" } }))
}

fn hover(character: i64) -> String {
    let position = json!({ "line": 0, "character": character });
    request("textDocument/hover", json!({ "textDocument": { "uri": "m" }, "position": position }))
}

/// The error code of each response, or 0; and the text of each message for the user.
fn replies(run: &Run) -> Json {
    let mut out = Cursor::new(&run.out);
    let messages = std::iter::from_fn(|| lsp_server::Message::read(&mut out).unwrap());
    let reply = |message: Json| match message.get("id") {
        Some(_) => Some(message.pointer("/error/code").cloned().unwrap_or(json!(0))),
        None => message.pointer("/params/message").cloned(),
    };
    messages.map(|message| json!(message)).filter_map(reply).collect()
}

#[test]
fn a_wrong_request_is_refused_and_the_session_goes_on() {
    let (session, codes): (String, Vec<_>) = [
        (hover(6), -32002),
        (request("initialize", json!({})) + &open(), 0),
        (request("initialize", json!({})), -32600),
        (notice("$/unknown", json!(1)) + &request("unknown", json!({})), -32601),
        (request("textDocument/hover", json!([1])), -32602),
        (hover(-1), -32602),
        (hover(i64::MAX), 0),
        (request("shutdown", Json::Null), 0),
        (hover(6) + &notice("exit", Json::Null) + &hover(6), -32600),
    ]
    .into_iter()
    .unzip();
    let served = run("lsp", &session);
    assert_eq!((replies(&served), served.status), (json!(codes), 0));
    assert_eq!(
        [notice("exit", Json::Null), String::new()].map(|it| run("lsp", &it).status),
        [1, 1]
    );
}

#[test]
fn after_a_skipped_message_no_answer_comes_from_an_old_text() {
    let partial = json!({ "contentChanges": [{ "range": {}, "text": "" }] });
    for (bad, why) in [
        (framed("{"), "EOF while parsing"),
        (framed(" ".repeat((64 << 20) + 1)), "more than 64 MiB"),
        (notice("textDocument/didOpen", json!({})), "`/textDocument/text` is lacking"),
        (notice("textDocument/didChange", partial), "must be the whole text"),
    ] {
        let session = [request("initialize", json!({})), open(), bad, hover(6), open(), hover(6)];
        let replies = replies(&run("lsp", &session.concat()));
        assert!(replies[1].as_str().unwrap().contains(why), "{replies}");
        assert_eq!([&replies[2], &replies[3]], [-32803, 0]);
    }
}

#[test]
fn input_that_is_not_the_protocol_is_an_error() {
    for input in ["hello\n", "Content-Length: -1\r\n\r\n", &"A: b\r\n".repeat(1000)] {
        let served = run("lsp", input);
        assert!(served.status == 2 && served.err.contains("`Content-Length`"), "{served:?}");
    }
}
