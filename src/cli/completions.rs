//! `gridwright completions`

use clap::{Args, CommandFactory};
use clap_complete::Shell;

use super::{Arguments, Exit, print};
use crate::error::Error;

#[derive(Args)]
pub(super) struct Completions {
    /// The shell that will read the script
    shell: Shell,
}

impl Completions {
    pub(super) fn run(self) -> Result<Exit, Error> {
        let mut script = Vec::new();
        clap_complete::generate(self.shell, &mut Arguments::command(), "gridwright", &mut script);
        print(&String::from_utf8_lossy(&script))
    }
}
