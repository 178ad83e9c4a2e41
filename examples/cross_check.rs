//! Solves every Hidato in a file or folder by both engines, and says whether they agree.
//!
//! `cargo run --example cross_check -- examples/hidato`

use gridwright::{Error, Model, Options, Verdict};

fn main() -> Result<(), Error> {
    let path = std::env::args().nth(1).unwrap_or_else(|| "examples/hidato".to_owned());
    let (hidato, options) = (Model::built_in("hidato")?, Options::default().unique(true));
    for instance in hidato.instances(path) {
        let instance = instance?;
        let comparison = hidato.compare(&instance, &options, &[]);
        match comparison.verdict() {
            Verdict::Agree => println!("{}: {}", instance.id(), comparison.runs()[0].status()),
            _ => println!("{comparison}"),
        }
    }
    Ok(())
}
