//! Writes the rules of a puzzle, counts its solutions, and reads the values of one.
//!
//! `cargo run --example own_model`

use gridwright::{Model, Options};

const QUEENS: &str = "
param size = 8
find column: 1..size -> 1..size

rule distinct(column[row] for row in 1..size)
rule distinct(column[row] + row for row in 1..size)
rule distinct(column[row] - row for row in 1..size)
";

fn main() -> Result<(), Box<dyn std::error::Error>> {
    let queens = Model::parse("queens", QUEENS)?.set("size", "6")?;
    let record = queens.solve(&queens.instance("")?, &Options::default().solutions(u64::MAX));
    println!("{record}");

    // A value of any kind can be had as JSON. This one is a list of `[row, column]`.
    let solution = serde_json::to_value(record.solution())?;
    println!("the first queen stands in column {}", solution["column"][0][1]);
    Ok(())
}
