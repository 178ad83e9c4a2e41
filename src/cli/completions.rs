//! `gridwright completions`

use clap::builder::PossibleValuesParser;
use clap::{Arg, Args, Command, CommandFactory, ValueHint};
use clap_complete::Shell;

use super::{Arguments, Exit, print};
use crate::error::Error;
use crate::puzzles::BuiltIn;

/// The one value of `--model` that `clap_complete` is told of. It can offer either words or files, so
/// what it writes for this word is replaced with what offers both.
const MARK: &str = "NAME_OR_FILE";

#[derive(Args)]
pub(super) struct Completions {
    /// The shell that will read the script
    shell: Shell,
}

impl Completions {
    pub(super) fn run(self) -> Result<Exit, Error> {
        let names: Vec<_> = BuiltIn::all().map(|model| model.name).collect();
        let marked = |arg: Arg| match arg.get_long() {
            Some("model") => arg.value_parser([MARK]).value_hint(ValueHint::FilePath),
            _ => arg,
        };
        let named = |models: Command| {
            models.mut_arg("name", |arg| arg.value_parser(PossibleValuesParser::new(&names)))
        };
        let mut command = Arguments::command()
            .mut_subcommands(|command| command.mut_args(marked))
            .mut_subcommand("models", named);
        let mut script = Vec::new();
        clap_complete::generate(self.shell, &mut command, "gridwright", &mut script);
        let (script, words) = (String::from_utf8_lossy(&script), names.join(" "));
        print(&match self.shell {
            // For the sake of file names, bash splits at line ends alone here.
            Shell::Bash => script
                .replace(&format!("-W \"{MARK}\""), &format!("-f -W $'{}'", names.join("\\n"))),
            Shell::Zsh => {
                script.replace(&format!("({MARK})"), &format!("{{_files; compadd {words}}}"))
            }
            Shell::Fish => {
                let models = "-n \"__fish_gridwright_using_subcommand models\"";
                script.replace(&format!("-f -a \"{MARK}\\t''\""), &format!("-F -a \"{words}\""))
                    + &format!("complete -c gridwright {models} -f -a \"{words}\"\n")
            }
            _ => script.into_owned(),
        })
    }
}
