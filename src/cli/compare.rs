//! `gridwright compare`

use std::path::PathBuf;

use clap::Args;
use clap::builder::PossibleValuesParser;
use itertools::Itertools;

use super::flags::{self, BatchFlags};
use super::{Exit, say, stream};
use crate::error::Error;
use crate::milp::Formulation;
use crate::record::{Comparison, Engine, Verdict};

#[derive(Args)]
pub(super) struct Compare {
    /// The MILP formulations to run, with commas between them
    #[arg(long, value_name = "NAMES", value_delimiter = ',', value_parser = names())]
    formulation: Vec<String>,

    /// Where to save what it takes to repeat a disagreement
    #[arg(long, value_name = "FOLDER", default_value = "gridwright-disagreements")]
    evidence: PathBuf,

    #[command(flatten)]
    batch: BatchFlags,
}

impl Compare {
    pub(super) fn run(self) -> Result<Exit, Error> {
        let model = self.batch.load(None)?;
        let named = self.formulation.iter().filter_map(|name| Formulation::named(name).ok());
        named.for_each(|formulation| flags::note_if_unused(formulation, &model));
        let requests = |name: &String| match Formulation::named(name) {
            Ok(formulation) => vec![Some(formulation)],
            Err(_) => Formulation::all_for(&model.subjects()),
        };
        let requests = self.formulation.iter().flat_map(requests).pad_using(1, |_| None);
        let formulations = requests
            .unique_by(|&wanted| Formulation::choices(wanted, &model.subjects()))
            .collect_vec();
        let names = formulations.iter().map(|wanted| wanted.map_or("", Formulation::name));
        let (task, evidence) = (format!("compare {}", names.format(",")), self.evidence);
        stream::run(&task, &self.batch, model, self.batch.options(), move |model, options, read| {
            let comparison = match read {
                Ok(instance) => model.compare_under(&instance, options, &formulations),
                Err(failure) => Comparison::of_failure(model.failure(failure, Engine::Search)),
            };
            if comparison.verdict() == Verdict::Disagree {
                match model.save_evidence(&comparison, options, &formulations, &evidence) {
                    Ok(folder) => {
                        say(format_args!("note: a disagreement is saved in {}", folder.display()))
                    }
                    Err(cause) => say(format_args!(
                        "warning: nothing could be saved in {}: {cause}",
                        evidence.display()
                    )),
                }
            }
            comparison
        })
    }
}

fn names() -> PossibleValuesParser {
    PossibleValuesParser::new(Formulation::ALL.map(Formulation::name).into_iter().chain(["all"]))
}
