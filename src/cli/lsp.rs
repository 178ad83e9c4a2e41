//! `gridwright lsp`

use clap::Args;

use super::Exit;
use crate::error::Error;
use crate::lsp;
use crate::words::relayed;

#[derive(Args)]
pub(super) struct Lsp {
    /// Has no effect, but some editors pass it
    #[arg(long)]
    stdio: bool,
}

impl Lsp {
    pub(super) fn run(self) -> Result<Exit, Error> {
        match lsp::serve() {
            Ok(true) => Ok(Exit::Fine),
            // The protocol asks for the status 1 here.
            Ok(false) => Ok(Exit::Flawed),
            Err(cause) => Err(Error::new(format!("the editor was lost: {}", relayed(cause)))
                .help("this command is for an editor to start, and speaks only its protocol")),
        }
    }
}
