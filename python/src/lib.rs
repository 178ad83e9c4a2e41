//! The library's calls, as Python can make them. The package `gridwright` gives them their public form.

mod batch;
mod calling;
mod model;
mod requests;
mod results;

use pyo3::prelude::*;

#[pymodule]
mod _core {
    use std::ffi::OsString;
    use std::io::{self, Write};

    use pyo3::prelude::*;

    #[pymodule_export]
    use crate::batch::Batch;
    #[pymodule_export]
    use crate::model::Model;
    #[pymodule_export]
    use crate::requests::{Options, Pages, Request};
    #[pymodule_export]
    use crate::results::{Instance, Instances, Puzzles, Record};

    #[pymodule_export]
    const VERSION: &str = env!("CARGO_PKG_VERSION");

    #[pyfunction]
    fn built_in_names() -> Vec<&'static str> {
        gridwright::Model::listings().map(|listing| listing.name).collect()
    }

    #[pyfunction]
    fn run_command(py: Python<'_>, arguments: Vec<OsString>) -> u8 {
        let status = py.detach(|| gridwright::run_command(arguments));
        // Only a Rust program does this as it exits.
        let _ = io::stdout().flush();
        status
    }
}
