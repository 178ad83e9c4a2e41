//! The `gridwright` command.

fn main() -> std::process::ExitCode {
    gridwright::run_command_line()
}
