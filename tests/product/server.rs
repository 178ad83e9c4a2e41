//! The workbench's server, without a browser. Each test starts its own.

use std::io::{BufRead, BufReader, Read, Write};
use std::net::TcpStream;
use std::process::{Child, Command, Stdio};

use base64::prelude::{BASE64_STANDARD, Engine};
use serde_json::{Value as Json, json};

use crate::command::{BINARY, ROOT, run};

/// A Golomb ruler that no engine proves shortest within the time limit.
const ENDLESS: &str = "find x: 1..24 -> 0..999
rule x[i] < x[i + 1] for i in 1..23
rule distinct([x[j] - x[i] for i in 1..24, j in i + 1..24])
minimize x[24]";

struct Server {
    process: Child,
    host: String,
}

impl Server {
    fn start() -> Self {
        let mut command = Command::new(BINARY);
        command.args(["serve", "--port", "0", "--no-open"]).current_dir(ROOT);
        let mut process = command.stdout(Stdio::piped()).stderr(Stdio::null()).spawn().unwrap();
        let address =
            BufReader::new(process.stdout.take().unwrap()).lines().next().unwrap().unwrap();
        let port = address.strip_prefix("http://127.0.0.1:").unwrap().trim_end_matches('/');
        Self { process, host: format!("127.0.0.1:{port}") }
    }

    fn send(&self, start: &str, headers: &str, body: &str) -> BufReader<TcpStream> {
        let mut stream = TcpStream::connect(&self.host).unwrap();
        let rest = format!("Connection: close\r\nContent-Length: {}\r\n\r\n{body}", body.len());
        stream.write_all(format!("{start} HTTP/1.1\r\n{headers}\r\n{rest}").as_bytes()).unwrap();
        BufReader::new(stream)
    }

    /// The status and the body.
    fn fetch(&self, start: &str, headers: &str, body: &str) -> (u16, String) {
        let mut answer = String::new();
        self.send(start, headers, body).read_to_string(&mut answer).unwrap();
        (answer[9..12].parse().unwrap(), answer.split_once("\r\n\r\n").unwrap().1.to_owned())
    }

    /// The lines of the answer. To drop them is to hang up.
    fn call(&self, call: &Json) -> impl Iterator<Item = Json> + use<> {
        let lines =
            self.send("POST /call", &format!("Host: {}", self.host), &call.to_string()).lines();
        let lines = lines.map(Result::unwrap).filter(|line| line.starts_with('{'));
        lines.map(|line| serde_json::from_str(&line).unwrap())
    }
}

impl Drop for Server {
    fn drop(&mut self) {
        let _ = (self.process.kill(), self.process.wait());
    }
}

#[test]
fn only_its_own_page_is_answered() {
    let server = Server::start();
    let own = format!("Host: {}", server.host);
    let call = r#"{"ask": "blank", "name": "hidato"}"#;
    for (start, headers, body, status) in [
        ("GET /", own.clone(), "", 200),
        ("GET /", own.replace("127.0.0.1", "localhost"), "", 200),
        ("POST /call", format!("{own}\r\nOrigin: http://{}", server.host), call, 200),
        ("GET /", own.replace("127.0.0.1", "example.org"), "", 403),
        ("GET /", "Accept: */*".to_owned(), "", 403),
        ("POST /call", format!("{own}\r\nOrigin: http://example.org"), call, 403),
        ("POST /call", format!("{own}\r\nOrigin: http://127.0.0.1:1"), call, 403),
        ("POST /call", format!("{own}\r\nOrigin: null"), call, 403),
        ("GET /Cargo.toml", own.clone(), "", 404),
        ("GET /../mod.rs", own.clone(), "", 404),
        ("PUT /", own.clone(), "", 405),
        ("POST /call", own.clone(), "{", 400),
    ] {
        assert_eq!(server.fetch(start, &headers, body).0, status, "{start} {headers}");
    }
    let refusal = server.fetch("POST /call", &own, &" ".repeat((4 << 20) + 1));
    assert_eq!(
        refusal,
        (413, "this is more than 4 MiB, which is the workbench's limit".to_owned())
    );
}

#[test]
fn every_file_of_the_page_is_built_in() {
    let server = Server::start();
    for file in std::fs::read_dir(format!("{ROOT}/src/serve/page")).unwrap().map(Result::unwrap) {
        let start = format!("GET /{}", file.file_name().display());
        let served = server.fetch(&start, &format!("Host: {}", server.host), "");
        assert!(served == (200, std::fs::read_to_string(file.path()).unwrap()), "{start}");
    }
}

#[test]
fn a_path_in_a_call_is_never_opened() {
    let server = Server::start();
    let (model, puzzle) = ("models/sudoku.gw", "examples/hidato/monday.txt");
    let open = |text: String| json!({"ask": "open", "name": "hidato", "file": puzzle, "bytes": BASE64_STANDARD.encode(text)});
    for (call, message) in [
        (json!({"ask": "blank", "name": model}), "there is no built-in model"),
        (open(String::new()), "there is no puzzle in it"),
        (open(format!("model: {model}\n1 .\n. .")), "this puzzle is for the model"),
        (open(json!({"file": puzzle}).to_string()), "this line has no `text` field"),
    ] {
        let answer = Json::from_iter(server.call(&call)).to_string();
        assert!(answer.contains(message), "{answer}");
    }
}

#[test]
fn a_fifth_solve_is_refused_until_one_is_cancelled() {
    let server = Server::start();
    let endless = json!({"ask": "compare", "narrow": true, "name": "ruler", "source": ENDLESS});
    let quick = json!({"ask": "check", "name": "hidato", "text": "1 2"});
    let last = || server.call(&quick).last().unwrap();
    let busy: Vec<_> = (0..4).map(|_| server.call(&endless)).collect();
    let refusal =
        std::iter::repeat_with(last).take(2000).find(|line| line["done"].is_null()).unwrap();
    assert_eq!(
        refusal["errors"][0]["message"],
        "4 solves are under way already, which is the workbench's limit"
    );

    // Left to themselves they would go on for a minute, which is thirty refusals.
    drop(busy);
    assert!(std::iter::repeat_with(last).take(10).any(|line| line["done"] == true));
}

#[test]
fn a_port_in_use_is_an_error() {
    let server = Server::start();
    let port = server.host.rsplit(':').next().unwrap();
    let second = run(&format!("serve --port {port} --no-open"), "");
    assert!(
        second.status == 2 && second.err.contains(&format!("port {port} is in use")),
        "{second:?}"
    );
}
