//! `gridwright models`

use clap::Args;
use itertools::Itertools;

use super::{Exit, print};
use crate::error::Error;
use crate::puzzles::{BuiltIn, GROUPS};
use crate::words::listed;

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
        let width = BuiltIn::all().map(|model| model.name.len()).max().unwrap_or(0);
        let line = |model: &BuiltIn| {
            let others =
                listed(model.other_names().filter(|it| !model.summary().starts_with(it)), "and");
            let others = if others.is_empty() { others } else { format!(" Also called {others}.") };
            format!("  {:width$}  {}{others}\n", model.name, model.summary())
        };
        let group = |(heading, models): &(&str, &[BuiltIn])| {
            format!("{heading}\n{}", models.iter().map(line).join(""))
        };
        print(&GROUPS.iter().map(group).join("\n"))
    }
}
