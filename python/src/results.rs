//! What the library gives back. Anything with many fields crosses as its JSON.

use std::fmt::Display;
use std::sync::Mutex;

use pyo3::exceptions::PyValueError;
use pyo3::prelude::*;
use serde::Serialize;

use crate::calling::{attempt, call, mistake, unless_failed};

fn json(value: &impl Serialize) -> String {
    serde_json::to_string(value).expect("every key is a string")
}

/// A result as JSON, and as the command line prints it.
pub(crate) type Written = (String, String);

pub(crate) fn written(value: &(impl Serialize + Display)) -> Written {
    (json(value), value.to_string())
}

#[pyclass(frozen, module = "gridwright._core")]
pub(crate) struct Instance(pub(crate) gridwright::Instance);

#[pymethods]
impl Instance {
    fn id(&self) -> &str {
        self.0.id()
    }

    fn text(&self) -> &str {
        self.0.text()
    }
}

#[pyclass(frozen, module = "gridwright._core")]
pub(crate) struct Record(pub(crate) gridwright::Record);

#[pymethods]
impl Record {
    fn id(&self) -> &str {
        self.0.id()
    }

    fn status(&self) -> String {
        self.0.status().to_string()
    }

    fn unique(&self) -> Option<bool> {
        self.0.unique()
    }

    fn json(&self) -> String {
        json(&self.0)
    }

    fn exactly(&self) -> String {
        json(&self.0.exactly())
    }

    fn text(&self, py: Python<'_>) -> PyResult<String> {
        call(py, || self.0.to_string())
    }

    fn raise_if_failed(&self) -> PyResult<()> {
        unless_failed(&self.0)
    }
}

type Reading = Box<dyn Iterator<Item = Result<gridwright::Instance, gridwright::Error>> + Send>;

/// The instances at a path.
#[pyclass(frozen, module = "gridwright._core")]
pub(crate) struct Instances(pub(crate) Mutex<Reading>);

impl Instances {
    pub(crate) fn read(
        &self,
        py: Python<'_>,
    ) -> PyResult<Option<Result<gridwright::Instance, gridwright::Error>>> {
        call(py, || self.0.lock().ok()?.next())
    }
}

#[pymethods]
impl Instances {
    fn next(&self, py: Python<'_>) -> PyResult<Option<Instance>> {
        self.read(py)?.map(|read| read.map(Instance).map_err(|error| mistake(&error))).transpose()
    }
}

#[pyclass(frozen, module = "gridwright._core")]
pub(crate) struct Puzzles(pub(crate) Mutex<gridwright::Puzzles>);

#[pymethods]
impl Puzzles {
    /// A puzzle, its key and its grade.
    fn next(&self, py: Python<'_>) -> PyResult<(Instance, String, Option<String>)> {
        let made = attempt(py, || self.0.lock().ok().and_then(|mut it| it.next()).transpose())?;
        let made = made.ok_or_else(|| PyValueError::new_err("this series has ended"))?;
        let grade = made.grade().map(|grade| grade.to_string());
        Ok((Instance(made.puzzle().clone()), made.key().to_owned(), grade))
    }
}
