//! `gridwright hint`

use std::path::PathBuf;

use clap::Args;

use super::flags::{self, LimitFlags, ModelFlags};
use super::{Exit, print, say};
use crate::error::Error;
use crate::input;
use crate::record::Halt;
use crate::render::json_line;

#[derive(Args)]
#[command(mut_arg("horizon", |flag| flag.hide(true)))]
pub(super) struct Hint {
    /// A file with the puzzle, or `-` for standard input
    input: Option<PathBuf>,

    /// What has been filled in so far, typed as a key is, with blanks for the rest
    #[arg(long, value_name = "FILE")]
    progress: Option<PathBuf>,

    /// Which puzzle, from 1, if the input holds several
    #[arg(long, value_name = "N")]
    index: Option<std::num::NonZeroUsize>,

    /// How to write the hint
    #[arg(long, default_value = "text", value_parser = ["text", "jsonl"])]
    format: String,

    #[command(flatten)]
    model: ModelFlags,

    #[command(flatten)]
    limits: LimitFlags,
}

impl Hint {
    pub(super) fn run(self) -> Result<Exit, Error> {
        let model = self.model.load(self.input.as_slice())?;
        let instance = flags::only_instance(&model, self.input.as_slice(), self.index)?;
        let progress = self.progress.map(|path| {
            let name = path.display().to_string();
            input::read_model(&path)
                .map(|text| model.progress(&name, &text))
                .map_err(|error| error.in_file(&name))
        });
        match model.hint_from(&instance, progress.transpose()?.as_ref(), &self.limits.options()) {
            Ok(hint) if self.format == "text" => print(&format!("{hint}\n")),
            Ok(hint) => print(&String::from_utf8_lossy(&json_line(&hint))),
            Err(Halt::Mistake(error)) => Err(error),
            Err(halt) => {
                say(format_args!("there is no hint: {halt}"));
                Ok(if matches!(halt, Halt::Fault(_)) { Exit::Wrong } else { Exit::Open })
            }
        }
    }
}
