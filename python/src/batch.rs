//! Many instances on every core. The Python side decides how far to read ahead.

use std::iter::from_fn;

use pyo3::prelude::*;

use crate::calling::call;
use crate::model::Source;
use crate::results::{Instances, Record};

/// Empty once it is closed.
#[pyclass(module = "gridwright._core")]
pub(crate) struct Batch(pub(crate) Option<gridwright::Batch>);

#[pymethods]
impl Batch {
    /// Adds one instance, or the next at a path. It is false if that has no more.
    fn push(&mut self, source: &Bound<'_, PyAny>) -> PyResult<bool> {
        let Some(batch) = &mut self.0 else { return Ok(false) };
        if let Ok(instances) = source.cast::<Instances>() {
            let read = instances.get().read(source.py())?;
            return Ok(read.map(|read| batch.push(|_| read)).is_some());
        }
        let source = Source::of(source)?;
        batch.push(move |model| source.read(model));
        Ok(true)
    }

    fn pending(&self) -> usize {
        self.0.as_ref().map_or(0, gridwright::Batch::pending)
    }

    /// The records that are ready. If it `waits`, there is at least one unless none is pending.
    fn take(&mut self, py: Python<'_>, waits: bool) -> PyResult<Vec<Record>> {
        let Some(batch) = &mut self.0 else { return Ok(Vec::new()) };
        let first = if waits { call(py, || batch.next())? } else { None };
        Ok(first.into_iter().chain(from_fn(|| batch.try_next())).map(Record).collect())
    }

    fn close(&mut self, py: Python<'_>) {
        py.detach(|| self.0 = None);
    }
}
