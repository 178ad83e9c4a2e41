//! Cross-checks every Hidato in a file or folder: `cargo run --example cross_check -- examples/hidato`.

use gridwright::{Error, Model, Options};

fn main() -> Result<(), Error> {
    let path = std::env::args().nth(1).unwrap_or_else(|| "examples/hidato".to_owned());
    let (hidato, options) = (Model::built_in("hidato")?, Options::default().unique(true));
    for instance in hidato.instances(path) {
        let instance = instance?;
        let comparison = hidato.compare(&instance, &options, &[]);
        let search = &comparison.runs()[0];
        println!(
            "{}: {:?}, {:?}, unique: {:?}",
            instance.id(),
            comparison.verdict(),
            search.status(),
            search.unique()
        );
    }
    Ok(())
}
