//! The reader, through the public interface: what people type, and what it must be read as.

mod data;
mod files;
mod formats;
mod forms;
mod givens;
mod headings;
mod matrices;
mod outside;
mod properties;
mod shapes;
mod styles;
mod workbooks;

use gridwright::{Error, Instance, Model, Options, Status};
use itertools::Itertools;

fn model(name: &str) -> Model {
    Model::built_in(name).unwrap()
}

/// A model that has these `given`s, and asks nothing of them.
fn model_of(givens: &str) -> Model {
    Model::parse("test.gw", &format!("{givens}\nfind unused: 0..1\n")).unwrap()
}

fn hex() -> Model {
    model("hidato").set("adjacency", "hex").unwrap()
}

/// The clean text on one line, with `/` for each line end and no size header. An adjacency that the
/// file has set comes first.
fn brief(model: &Model, instance: &Instance) -> String {
    let is_size =
        |line: &&str| line.split('x').map(str::parse::<u32>).filter(Result::is_ok).count() == 2;
    let lines = instance.text().lines().filter(|line| !is_size(line));
    let usual = model.instance("1").ok().and_then(|plain| plain.param("adjacency"));
    let own = instance.param("adjacency").filter(|own| usual.as_ref() != Some(own));
    own.into_iter().chain(lines.map(|line| line.split_whitespace().join(" "))).join("/")
}

/// Everything in a file of this name and these bytes.
fn read_file(model: &Model, name: &str, bytes: impl AsRef<[u8]>) -> Vec<Result<Instance, Error>> {
    let folder = tempfile::tempdir().unwrap();
    let path = folder.path().join(name);
    std::fs::write(&path, bytes).unwrap();
    model.instances(path).collect()
}

/// Each instance in brief, and `error` in the place of one that could not be read.
fn briefs(model: &Model, read: &[Result<Instance, Error>]) -> Vec<String> {
    read.iter()
        .map(|instance| instance.as_ref().map_or("error".to_owned(), |it| brief(model, it)))
        .collect()
}

/// Each text is one instance, with that brief.
#[track_caller]
fn assert_reads(model: &Model, cases: &[(&str, &str)]) {
    let read =
        |text| model.instance(text).map_or_else(|error| error.to_string(), |it| brief(model, &it));
    let wrong = cases.iter().filter(|(text, expected)| read(text) != *expected);
    let wrong = wrong.map(|(text, _)| format!("{text:?} gave {}", read(text))).join("\n");
    assert!(wrong.is_empty(), "{wrong}");
}

/// Each text is refused, with a message that starts so after the file's name.
#[track_caller]
fn assert_refuses(model: &Model, cases: &[(&str, &str)]) {
    let read =
        |text| model.instance(text).map_or_else(|error| error.to_string(), |it| brief(model, &it));
    let wrong =
        cases.iter().filter(|(text, start)| !read(text).starts_with(&format!("text:{start}")));
    let wrong = wrong.map(|(text, _)| format!("{text:?} gave {}", read(text))).join("\n");
    assert!(wrong.is_empty(), "{wrong}");
}

/// Each text is a file of instances, with those briefs.
#[track_caller]
fn assert_holds(model: &Model, cases: &[(&str, &[&str])]) {
    let read = |text| briefs(model, &read_file(model, "puzzles.txt", text));
    let wrong = cases.iter().filter(|(text, expected)| read(text) != *expected);
    let wrong = wrong.map(|(text, _)| format!("{text:?} gave {:?}", read(text))).join("\n");
    assert!(wrong.is_empty(), "{wrong}");
}

/// The text is one instance of these `given`s, whose values make the condition true.
#[track_caller]
fn assert_means(givens: &str, text: &str, condition: &str) {
    let model = model_of(&format!("{givens}\nrule {condition}"));
    let instance = model.instance(text).unwrap_or_else(|error| panic!("{text:?} gave {error}"));
    let record = model.solve(&instance, &Options::default());
    assert_eq!(record.status(), Status::Solved, "{text:?} gave {record:?}");
}
