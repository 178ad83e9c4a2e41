//! A model, with one method for each of the library's.

use std::num::NonZeroUsize;
use std::path::PathBuf;

use pyo3::exceptions::PyValueError;
use pyo3::prelude::*;
use pyo3::types::PyString;

use crate::batch::Batch;
use crate::calling::{Error, attempt, call, unless_failed};
use crate::requests::{Options, Pages, Request, named};
use crate::results::{Instance, Instances, Puzzles, Record, Written, written};

/// An instance that may have yet to be read.
pub(crate) enum Source {
    Text(String),
    Data(serde_json::Value),
    Read(gridwright::Instance),
}

impl Source {
    /// Data comes as the bytes of its JSON.
    pub(crate) fn of(source: &Bound<'_, PyAny>) -> PyResult<Self> {
        if let Ok(text) = source.cast::<PyString>() {
            return Ok(Self::Text(text.to_str()?.to_owned()));
        } else if let Ok(instance) = source.cast::<Instance>() {
            return Ok(Self::Read(instance.get().0.clone()));
        }
        let data = serde_json::from_slice(source.extract()?);
        data.map(Self::Data).map_err(|error| PyValueError::new_err(error.to_string()))
    }

    pub(crate) fn read(
        self,
        model: &gridwright::Model,
    ) -> Result<gridwright::Instance, gridwright::Error> {
        match self {
            Self::Text(text) => model.instance(&text),
            Self::Data(data) => model.instance_of(&data),
            Self::Read(instance) => Ok(instance),
        }
    }
}

/// This only decides the help for a text that has failed.
fn is_like_path(text: &str) -> bool {
    !text.contains('\n')
        && text.rsplit_once(['.', '/']).is_some_and(|(_, end)| end.starts_with(char::is_alphabetic))
}

#[pyclass(frozen, module = "gridwright._core")]
pub(crate) struct Model(gridwright::Model);

impl Model {
    /// Reads an instance and works on it, in one spell without the GIL.
    fn with<T: Send>(
        &self,
        source: &Bound<'_, PyAny>,
        work: impl FnOnce(gridwright::Instance) -> Result<T, gridwright::Stopped> + Send,
    ) -> PyResult<T> {
        let (py, source) = (source.py(), Source::of(source)?);
        let is_like_path = matches!(&source, Source::Text(text) if is_like_path(text));
        attempt(py, || work(source.read(&self.0)?)).inspect_err(|error| {
            if is_like_path && error.is_instance_of::<Error>(py) {
                let _ = error.add_note(py, "A str is an instance's text. For a file, give a Path.");
            }
        })
    }
}

#[pymethods]
impl Model {
    #[staticmethod]
    fn built_in(py: Python<'_>, name: &str) -> PyResult<Self> {
        attempt(py, || gridwright::Model::built_in(name)).map(Self)
    }

    #[staticmethod]
    fn load(py: Python<'_>, path: PathBuf) -> PyResult<Self> {
        attempt(py, || gridwright::Model::load(path)).map(Self)
    }

    #[staticmethod]
    fn parse(py: Python<'_>, name: &str, text: &str) -> PyResult<Self> {
        attempt(py, || gridwright::Model::parse(name, text)).map(Self)
    }

    fn set(&self, py: Python<'_>, name: &str, value: &str) -> PyResult<Self> {
        attempt(py, || self.0.clone().set(name, value)).map(Self)
    }

    fn hole(&self, mark: &str) -> Self {
        Self(self.0.clone().hole(mark))
    }

    fn blank(&self, mark: &str) -> Self {
        Self(self.0.clone().blank(mark))
    }

    fn read_keys(&self) -> Self {
        Self(self.0.clone().read_keys())
    }

    fn mask_reader(&self) -> Self {
        Self(self.0.mask_reader())
    }

    fn name(&self) -> &str {
        self.0.name()
    }

    fn text(&self) -> &str {
        self.0.text()
    }

    fn formulations(&self) -> Vec<String> {
        self.0.formulations().iter().map(ToString::to_string).collect()
    }

    fn doubt(&self) -> Option<String> {
        self.0.doubt().map(|doubt| doubt.to_string())
    }

    fn instance(&self, source: &Bound<'_, PyAny>) -> PyResult<Instance> {
        self.with(source, Ok).map(Instance)
    }

    fn instances(&self, py: Python<'_>, path: PathBuf) -> PyResult<Instances> {
        call(py, || Instances(std::sync::Mutex::new(Box::new(self.0.instances(path)))))
    }

    fn solve(&self, source: &Bound<'_, PyAny>, options: &Options) -> PyResult<Record> {
        let record = self.with(source, |it| Ok(self.0.solve(&it, &options.0)))?;
        unless_failed(&record).map(|()| Record(record))
    }

    fn batch(&self, options: &Options, jobs: Option<NonZeroUsize>) -> Batch {
        Batch(Some(self.0.batch(&options.0, jobs)))
    }

    /// That only one engine fails is a finding of the comparison, and is not raised.
    fn compare(
        &self,
        source: &Bound<'_, PyAny>,
        others: Vec<PyRef<'_, Self>>,
        formulations: Vec<String>,
        options: &Options,
    ) -> PyResult<(Written, Vec<Record>)> {
        let others: Vec<_> = others.iter().map(|other| other.0.clone()).collect();
        let listed = formulations.iter().map(|name| named("formulation", name));
        let listed = listed.collect::<PyResult<Vec<_>>>()?;
        let (written, runs) = self.with(source, |it| {
            let comparison = self.0.compare_with(&others, &it, &options.0, &listed);
            Ok((written(&comparison), comparison.runs().to_vec()))
        })?;
        if runs.iter().all(|run| run.mistake().is_some()) {
            runs.iter().try_for_each(unless_failed)?;
        }
        Ok((written, runs.into_iter().map(Record).collect()))
    }

    /// With its record, and whether the puzzle is flawed.
    fn audit(
        &self,
        source: &Bound<'_, PyAny>,
        options: &Options,
    ) -> PyResult<(Written, Record, bool)> {
        let (written, record, is_flawed) = self.with(source, |it| {
            let audit = self.0.audit(&it, &options.0);
            Ok((written(&audit), audit.record().clone(), audit.is_flawed()))
        })?;
        unless_failed(&record).map(|()| (written, Record(record), is_flawed))
    }

    fn hint(
        &self,
        source: &Bound<'_, PyAny>,
        progress: Option<&str>,
        options: &Options,
    ) -> PyResult<Written> {
        self.with(source, |it| self.0.hint(&it, progress, &options.0).map(|hint| written(&hint)))
    }

    fn generate(&self, py: Python<'_>, request: &Request, options: &Options) -> PyResult<Puzzles> {
        attempt(py, || self.0.generate(&request.0, &options.0)).map(|it| Puzzles(it.into()))
    }

    /// The file, its count of pages, and its warnings.
    fn draw(
        &self,
        py: Python<'_>,
        instances: Vec<PyRef<'_, Instance>>,
        pages: &Pages,
        options: &Options,
    ) -> PyResult<(Vec<u8>, usize, Vec<String>)> {
        let instances: Vec<_> = instances.iter().map(|instance| instance.0.clone()).collect();
        let drawing = attempt(py, || self.0.draw(&instances, &pages.0, &options.0))?;
        Ok((drawing.bytes().to_vec(), drawing.pages(), drawing.warnings().to_vec()))
    }

    fn picture(&self, py: Python<'_>, record: &Record) -> PyResult<Option<String>> {
        call(py, || self.0.picture(&record.0))
    }

    fn export(&self, source: &Bound<'_, PyAny>, to: &str, options: &Options) -> PyResult<String> {
        let format = (to != "url").then(|| named("format", to)).transpose()?;
        self.with(source, |it| match format {
            Some(format) => self.0.export(&it, &options.0, format),
            None => Ok(self.0.address(&it)?),
        })
    }
}
