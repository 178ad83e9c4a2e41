//! Running the binary.

use std::path::Path;

use serde_json::Value as Json;

pub const ROOT: &str = env!("CARGO_MANIFEST_DIR");
pub const BINARY: &str = env!("CARGO_BIN_EXE_gridwright");

#[derive(Debug)]
pub struct Run {
    pub status: i32,
    pub out: String,
    pub err: String,
}

impl Run {
    pub fn records(&self) -> Vec<Json> {
        self.out.lines().map(|line| serde_json::from_str(line).unwrap()).collect()
    }

    /// One field of each record.
    pub fn column(&self, name: &str) -> Json {
        self.records().iter().map(|record| record[name].clone()).collect()
    }
}

/// Runs the words of `arguments` in the project's folder.
pub fn run(arguments: &str, input: &str) -> Run {
    run_in(Path::new(ROOT), arguments, input)
}

/// The same, with `model` as the file `m.gw`.
pub fn run_model(model: &str, arguments: &str, input: &str) -> Run {
    let folder = tempfile::tempdir().unwrap();
    std::fs::write(folder.path().join("m.gw"), model).unwrap();
    run_in(folder.path(), &format!("{arguments} --model m.gw"), input)
}

pub fn run_in(folder: &Path, arguments: &str, input: &str) -> Run {
    let mut command = assert_cmd::Command::new(BINARY);
    let output = command
        .current_dir(folder)
        .args(arguments.split_whitespace())
        .write_stdin(input)
        .output()
        .unwrap();
    let text = |bytes| String::from_utf8(bytes).unwrap();
    Run {
        status: output.status.code().unwrap(),
        out: text(output.stdout),
        err: text(output.stderr),
    }
}

/// A grid of blanks, with these clues at the start of its first row.
pub fn blank_grid(height: usize, width: usize, clues: &[&str]) -> String {
    let marks: Vec<_> =
        clues.iter().copied().chain(std::iter::repeat(".")).take(height * width).collect();
    marks.chunks(width).map(|row| row.join(" ") + "\n").collect()
}
