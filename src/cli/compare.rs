//! `gridwright compare`

use std::path::PathBuf;

use clap::builder::PossibleValuesParser;
use clap::{ArgAction, Args};
use itertools::Itertools;

use super::flags::{self, BatchFlags, NarrowFlag};
use super::{Exit, say, stream};
use crate::error::Error;
use crate::instance::Instance;
use crate::milp::Formulation;
use crate::record::{Comparison, Engine, Verdict};
use crate::solve::Model;

#[derive(Args)]
#[command(mut_arg("model", |flag| flag.action(ArgAction::Append)
    .help("A built-in model or a .gw file. Repeat it to compare models of one problem")))]
pub(super) struct Compare {
    /// The MILP formulations to run, with commas between them
    #[arg(long, value_name = "NAMES", value_delimiter = ',', value_parser = names())]
    formulation: Vec<String>,

    /// Where to save what it takes to repeat a disagreement
    #[arg(long, value_name = "FOLDER", default_value = "gridwright-disagreements")]
    evidence: PathBuf,

    #[command(flatten)]
    narrow: NarrowFlag,

    #[command(flatten)]
    batch: BatchFlags,
}

impl Compare {
    pub(super) fn run(self) -> Result<Exit, Error> {
        let mut others = self.batch.load_all(None)?;
        let model = others.remove(0);
        let named = self.formulation.iter().filter_map(|name| Formulation::named(name).ok());
        named.filter(|_| others.is_empty()).for_each(|it| flags::note_if_unused(it, &model));
        let Self { formulation: names, evidence, narrow, batch } = self;
        let own =
            formulations(&names, &model).into_iter().map(|it| it.map_or("", Formulation::name));
        let mut task = format!("compare {}", own.format(","));
        others
            .iter()
            .for_each(|other| task += &format!("\0{}\0{}", other.identity(), names.join(",")));
        let options = batch.options().narrow(narrow.is_on());
        stream::run(&task, &batch, model, options, move |model, options, read| {
            let compare = |model: &Model, instance: &Instance| {
                let formulations = formulations(&names, model);
                let comparison = model.compare_under(instance, options, &formulations);
                if comparison.verdict() == Verdict::Disagree {
                    say(
                        match model.save_evidence(&comparison, options, &formulations, &evidence) {
                            Ok(folder) => {
                                format!("note: a disagreement is saved in {}", folder.display())
                            }
                            Err(cause) => format!(
                                "warning: nothing could be saved in {}: {cause}",
                                evidence.display()
                            ),
                        },
                    );
                }
                comparison
            };
            match read {
                Ok(instance) => model.compare_among(&others, &instance, options, compare),
                Err(failure) => Comparison::of_failure(model.failure(failure, Engine::Search)),
            }
        })
    }
}

/// What these names come to for one model, each different MILP once.
fn formulations(names: &[String], model: &Model) -> Vec<Option<Formulation>> {
    let requests = |name: &String| match Formulation::named(name) {
        Ok(formulation) => vec![Some(formulation)],
        Err(_) => Formulation::all_for(&model.subjects()),
    };
    let requests = names.iter().flat_map(requests).pad_using(1, |_| None);
    requests.unique_by(|&wanted| Formulation::choices(wanted, &model.subjects())).collect()
}

fn names() -> PossibleValuesParser {
    PossibleValuesParser::new(Formulation::ALL.map(Formulation::name).into_iter().chain(["all"]))
}
