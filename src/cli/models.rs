//! `gridwright models`

use clap::Args;

use super::{Exit, print};
use crate::error::Error;
use crate::puzzles::{BUILT_INS, BuiltIn};

#[derive(Args)]
pub(super) struct Models {
    /// The model to print, as a file that you can save and change
    name: Option<String>,
}

impl Models {
    pub(super) fn run(self) -> Result<Exit, Error> {
        if let Some(name) = self.name {
            return print(BuiltIn::named(&name)?.text);
        }
        let width = BUILT_INS.iter().map(|model| model.name.len()).max().unwrap_or(0);
        let line = |model: &BuiltIn| format!("{:width$}  {}\n", model.name, model.summary());
        print(&BUILT_INS.iter().map(line).collect::<String>())
    }
}
