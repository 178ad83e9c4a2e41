//! `gridwright export`

use std::num::NonZeroUsize;
use std::path::PathBuf;

use clap::Args;

use super::flags::{self, LimitFlags, ModelFlags, NarrowFlag};
use super::{Exit, print, say};
use crate::error::Error;
use crate::instance::Instance;
use crate::milp::{FileFormat, Formulation};
use crate::record::Halt;
use crate::solve::{Model, Options};

#[derive(Args)]
pub(super) struct Export {
    /// A file, or `-` for standard input
    input: Option<PathBuf>,

    /// The file format, or `url` for a puzz.link address for each instance
    #[arg(long, value_parser = ["lp", "mps", "url"])]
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
    fn addresses(&self, model: &Model) -> Result<Exit, Error> {
        let address = |instance: Instance| print(&format!("{}\n", model.address(&instance)?));
        if self.index.is_some() {
            return address(flags::only_instance(model, self.input.as_slice(), self.index)?);
        }
        let entries = flags::entries(model, self.input.as_slice())?
            .map(|entry| entry.read(&model.reading).map_err(|unreadable| unreadable.error));
        let errors = entries.filter_map(|read| read.and_then(address).err());
        let failures = errors.inspect(|error| say(format_args!("{error:#}"))).count();
        Ok(if failures == 0 { Exit::Fine } else { Exit::Mistake })
    }

    pub(super) fn run(self) -> Result<Exit, Error> {
        let model = self.model.load(self.input.as_slice())?;
        if self.to == "url" {
            return self.addresses(&model);
        }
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
