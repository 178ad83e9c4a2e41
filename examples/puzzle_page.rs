//! Makes four Hidato puzzles, audits each, and draws them with their answers.
//!
//! `cargo run --example puzzle_page -- page.pdf`

use std::error::Error;
use std::{env, fs};

use gridwright::{FileKind, Grade, Model, Options, Pages, Request, Symmetry};

fn main() -> Result<(), Box<dyn Error>> {
    let (hidato, options) = (Model::built_in("hidato")?, Options::default());
    let request = Request::default().size(7, 7).difficulty(Grade::Hard).symmetry(Symmetry::Turn);

    let mut puzzles = Vec::new();
    for made in hidato.generate(&request, &options)?.take(4) {
        let puzzle = made?.puzzle().clone();
        let audit = hidato.audit(&puzzle, &options);
        if audit.is_flawed() {
            return Err(audit.to_string().into());
        }
        println!("{audit}");
        puzzles.push(puzzle);
    }

    let drawing = hidato.draw(&puzzles, &Pages::new(FileKind::Pdf).title("Sunday"), &options)?;
    let path = env::args_os().nth(1).map_or(env::temp_dir().join("page.pdf"), Into::into);
    fs::write(&path, drawing.bytes())?;
    println!("{}: {} pages", path.display(), drawing.pages());
    Ok(())
}
