//! Shows how tight each formulation of a round trip is, by the bound of its linear relaxation.
//!
//! `cargo run --example formulations`

use gridwright::{Error, Formulation, Model, Options};

const ROADS: &str = "
     .  2  3 20 25 21
     2  .  2 19 22 24
     3  2  . 26 18 23
    20 19 26  .  3  2
    25 22 18  3  .  4
    21 24 23  2  4  .
";

fn main() -> Result<(), Error> {
    let tsp = Model::built_in("tsp")?;
    let formulations = [Formulation::Cuts, Formulation::Flow, Formulation::Mtz];
    let comparison = tsp.compare(&tsp.instance(ROADS)?, &Options::default(), &formulations);
    for run in comparison.runs() {
        if let (Some(name), Some(bound), Some(best)) =
            (run.formulation(), run.lp_bound(), run.objective())
        {
            println!("{name}: the relaxation gives {bound:.2}, and the best trip is {best}");
        }
    }
    println!("the engines {}", comparison.verdict());
    Ok(())
}
