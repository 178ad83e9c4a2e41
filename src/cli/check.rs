//! `gridwright check`

use std::path::PathBuf;
use std::sync::Arc;

use clap::Args;

use super::flags::{self, BatchFlags};
use super::{Exit, say, stream};
use crate::error::Error;
use crate::input::{KeyFile, Keys};
use crate::record::{Audit, Engine};

#[derive(Args)]
#[command(mut_arg("unique", |flag| flag.hide(true)), mut_arg("horizon", |flag| flag.hide(true)))]
pub(super) struct Check {
    /// The published answers, in the order of the puzzles or under their titles
    #[arg(long, value_name = "FILE")]
    key: Option<PathBuf>,

    /// Solve each unique puzzle as a person would, and print the steps
    #[arg(long)]
    explain: bool,

    /// Work on a conflict and on the findings about clues up to the time limit, and not only for a fixed amount of work
    #[arg(long)]
    thorough: bool,

    #[command(flatten)]
    batch: BatchFlags,
}

impl Check {
    pub(super) fn run(self) -> Result<Exit, Error> {
        let Self { key, explain, thorough, batch } = self;
        let mut model = batch.load(key.as_ref())?;
        if explain && !model.has_steps() {
            say("note: --explain has no effect where the answer is a best one");
        }
        model.reading.keys = match key {
            None => Keys::Attached,
            Some(path) => {
                let can_count = flags::can_read_twice(&batch.inputs);
                let entries = can_count.then(|| flags::entries(&model, &batch.inputs));
                let puzzles: Option<Vec<_>> = entries
                    .transpose()?
                    .map(|entries| entries.map(|entry| entry.id(&model.reading)).collect());
                let file = KeyFile::read(
                    &path,
                    &model.reading.layout,
                    model.reading.notation,
                    model.reading.hole.as_deref(),
                    model.has_moves(),
                    puzzles.as_deref(),
                )?;
                Keys::Filed(Arc::new(file))
            }
        };
        let task = if explain { "check --explain" } else { "check" };
        let task = format!("{task}{}", if thorough { " --thorough" } else { "" });
        let options = batch.options().explain(explain).thorough(thorough);
        stream::run(&task, &batch, model, options, move |model, options, read| match read {
            Ok(instance) => model.audit(&instance, options),
            Err(failure) => {
                Audit { explains: explain, ..Audit::new(model.failure(failure, Engine::Search)) }
            }
        })
    }
}
