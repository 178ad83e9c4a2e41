//! `gridwright compare`

use clap::Args;
use clap::builder::PossibleValuesParser;
use itertools::Itertools;

use super::flags::BatchFlags;
use super::{Exit, stream};
use crate::error::Error;
use crate::milp::Formulation;
use crate::record::Engine;

#[derive(Args)]
pub(super) struct Compare {
    /// The MILP formulations to run, with commas between them
    #[arg(long, value_name = "NAMES", value_delimiter = ',', value_parser = names())]
    formulation: Vec<String>,

    #[command(flatten)]
    batch: BatchFlags,
}

impl Compare {
    pub(super) fn run(self) -> Result<Exit, Error> {
        let model = self.batch.load()?;
        let requests = |name: &String| match Formulation::named(name) {
            Ok(formulation) => vec![Some(formulation)],
            Err(_) => Formulation::all_for(&model.subjects()),
        };
        let requests = self.formulation.iter().flat_map(requests).pad_using(1, |_| None);
        let formulations = requests
            .unique_by(|&wanted| Formulation::choices(wanted, &model.subjects()))
            .collect_vec();
        stream::run(
            &self.batch,
            model,
            self.batch.options(),
            move |model, options, read| match read {
                Ok(instance) => model.compare_under(&instance, options, &formulations),
                Err(unreadable) => model.unreadable(unreadable, Engine::Search).into(),
            },
        )
    }
}

fn names() -> PossibleValuesParser {
    PossibleValuesParser::new(Formulation::ALL.map(Formulation::name).into_iter().chain(["all"]))
}
