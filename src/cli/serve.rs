//! `gridwright serve`

use clap::Args;

use super::{Exit, print, say};
use crate::error::Error;
use crate::serve::Workbench;

#[derive(Args)]
pub(super) struct Serve {
    /// The port on 127.0.0.1, or 0 for any free one. The browser keeps your work for each port apart
    #[arg(long, value_name = "N", default_value_t = 7341)]
    port: u16,

    /// Do not open the page in a browser
    #[arg(long)]
    no_open: bool,
}

impl Serve {
    pub(super) fn run(self) -> Result<Exit, Error> {
        let workbench = Workbench::listen(self.port)?;
        let address = workbench.address();
        print(&format!("{address}\n"))?;
        say("The workbench is at that address. Ctrl-C stops it.");
        if !self.no_open && open::that_detached(&address).is_err() {
            say("No browser could be started, so open the address yourself.");
        }
        Err(workbench.run())
    }
}
