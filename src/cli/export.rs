//! `gridwright export`

use std::num::NonZeroUsize;
use std::path::PathBuf;

use clap::Args;

use super::flags::{self, LimitFlags, ModelFlags, NarrowFlag};
use super::{Exit, print, say};
use crate::error::Error;
use crate::milp::{FileFormat, Formulation};
use crate::record::Halt;
use crate::solve::Options;

#[derive(Args)]
pub(super) struct Export {
    /// A file, or `-` for standard input
    input: Option<PathBuf>,

    /// The file format
    #[arg(long, value_parser = ["lp", "mps"])]
    to: String,

    /// Which instance, from 1, if the input holds several
    #[arg(long, value_name = "N")]
    index: Option<NonZeroUsize>,

    /// How to write the moves, or each global that has this formulation. `cuts` is written as `flow`
    #[arg(long, value_name = "NAME", value_parser = flags::formulation())]
    formulation: Option<Formulation>,

    #[command(flatten)]
    narrow: NarrowFlag,

    #[command(flatten)]
    model: ModelFlags,

    #[command(flatten)]
    limits: LimitFlags,
}

impl Export {
    pub(super) fn run(self) -> Result<Exit, Error> {
        let model = self.model.load()?;
        let instance = flags::only_instance(&model, self.input.as_slice(), self.index)?;
        if Formulation::needs_cuts(self.formulation, &model.subjects()) {
            say("note: cuts need a solver in the loop, so the compact form, flow, is written");
        }
        let options = self.limits.options().narrow(self.narrow.is_on());
        let options = self.formulation.into_iter().fold(options, Options::formulation);
        let format = if self.to == "lp" { FileFormat::Lp } else { FileFormat::Mps };
        match model.export(&instance, &options, format).map_err(|stopped| stopped.0) {
            Ok(text) => print(&text),
            Err(Halt::Mistake(error)) => Err(error),
            Err(halt) => {
                say(format_args!("nothing was written: {halt}"));
                Ok(Exit::Open)
            }
        }
    }
}
