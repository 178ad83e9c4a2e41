//! Keyword arguments, as the library's builders. One that is left out keeps the library's default.

use std::num::NonZeroU64;
use std::time::Duration;

use gridwright::Engine;
use pyo3::exceptions::PyValueError;
use pyo3::prelude::*;
use serde::de::{DeserializeOwned, IntoDeserializer, value};

use crate::calling::interrupt;
use crate::results::Instance;

/// The variant of this name, for the argument `what`.
pub(crate) fn named<T: DeserializeOwned>(what: &str, name: &str) -> PyResult<T> {
    T::deserialize(name.into_deserializer()).map_err(|error: value::Error| {
        PyValueError::new_err(error.to_string().replacen("variant", what, 1))
    })
}

fn maybe_named<T: DeserializeOwned>(what: &str, name: Option<&str>) -> PyResult<Option<T>> {
    name.map(|name| named(what, name)).transpose()
}

/// As on the command line, 0 is no limit.
fn limit(what: &str, limit: Option<f64>) -> PyResult<Option<f64>> {
    match limit {
        None | Some(0.0..) => Ok(limit.filter(|&limit| limit > 0.0)),
        Some(wrong) => Err(PyValueError::new_err(format!("{what} must be 0 or more, not {wrong}"))),
    }
}

fn count(solutions: &Bound<'_, PyAny>) -> PyResult<u64> {
    if solutions.extract::<&str>().is_ok_and(|word| word == "all") {
        return Ok(u64::MAX);
    }
    let wrong = |_| PyValueError::new_err("solutions must be \"all\", or a whole number from 1");
    solutions.extract().map(NonZeroU64::get).map_err(wrong)
}

#[pyclass(frozen, module = "gridwright._core")]
pub(crate) struct Options(pub(crate) gridwright::Options);

#[pymethods]
impl Options {
    #[new]
    #[pyo3(signature = (
        *, engine=None, formulation=None, narrow=true, relax=false, duals=false, unique=false,
        solutions=None, horizon=None, explain=false, thorough=false, time_limit=Some(60.0),
        memory_limit=Some(2048.0),
    ))]
    #[allow(clippy::too_many_arguments, reason = "they are keywords")]
    fn new(
        engine: Option<&str>,
        formulation: Option<&str>,
        narrow: bool,
        relax: bool,
        duals: bool,
        unique: bool,
        solutions: Option<&Bound<'_, PyAny>>,
        horizon: Option<usize>,
        explain: bool,
        thorough: bool,
        time_limit: Option<f64>,
        memory_limit: Option<f64>,
    ) -> PyResult<Self> {
        use gridwright::Options;
        let time = limit("time_limit", time_limit)?;
        let bytes = limit("memory_limit", memory_limit)?.map(|it| (it * 1_048_576.0) as usize);
        let options = Options::default()
            .narrow(narrow)
            .relax(relax)
            .duals(duals)
            .unique(unique)
            .solutions(solutions.map_or(Ok(0), count)?)
            .horizon(horizon.unwrap_or(0))
            .explain(explain)
            .thorough(thorough)
            .time_limit(time.and_then(|seconds| Duration::try_from_secs_f64(seconds).ok()))
            .memory_limit_bytes(bytes)
            .interrupt(&interrupt());
        let implied =
            (formulation.is_some() || !narrow || horizon.is_some()).then_some(Engine::Milp);
        let engine = maybe_named("engine", engine)?.or(implied);
        let options = engine.into_iter().fold(options, Options::engine);
        let formulation = maybe_named("formulation", formulation)?;
        Ok(Self(formulation.into_iter().fold(options, Options::formulation)))
    }
}

#[pyclass(frozen, module = "gridwright._core")]
pub(crate) struct Request(pub(crate) gridwright::Request);

#[pymethods]
impl Request {
    #[new]
    #[allow(clippy::too_many_arguments, reason = "they are keywords")]
    fn new(
        size: Option<(usize, usize)>,
        mask: Option<&Instance>,
        draft: Option<&Instance>,
        difficulty: Option<&str>,
        symmetry: &str,
        hide_ends: bool,
        seed: u64,
        title: Option<&str>,
    ) -> PyResult<Self> {
        use gridwright::Request;
        if [size.is_some(), mask.is_some(), draft.is_some()].iter().filter(|it| **it).count() > 1 {
            return Err(PyValueError::new_err("give only one of size, mask and draft"));
        }
        let symmetry = named("symmetry", symmetry)?;
        let mut it = Request::default().symmetry(symmetry).hide_ends(hide_ends).seed(seed);
        it = size.into_iter().fold(it, |it, (rows, columns)| it.size(rows, columns));
        it = mask.into_iter().fold(it, |it, mask| it.mask(mask.0.clone()));
        it = draft.into_iter().fold(it, |it, draft| it.draft(draft.0.clone()));
        it = maybe_named("difficulty", difficulty)?.into_iter().fold(it, Request::difficulty);
        Ok(Self(title.into_iter().fold(it, Request::title)))
    }
}

#[pyclass(frozen, module = "gridwright._core")]
pub(crate) struct Pages(pub(crate) gridwright::Pages);

#[pymethods]
impl Pages {
    #[new]
    #[pyo3(signature = (
        to, show, title=None, paper=None, per_page=None, cell_size=None, rules=false, captions=true,
        paths=true,
    ))]
    #[allow(clippy::too_many_arguments, reason = "they are keywords")]
    fn new(
        to: &str,
        show: &str,
        title: Option<&str>,
        paper: Option<&str>,
        per_page: Option<usize>,
        cell_size: Option<f32>,
        rules: bool,
        captions: bool,
        paths: bool,
    ) -> PyResult<Self> {
        use gridwright::Pages;
        let mut it = Pages::new(named("format", to)?).show(named("show", show)?);
        it = it.per_page(per_page.unwrap_or(0)).rules(rules).captions(captions).paths(paths);
        it = title.into_iter().fold(it, Pages::title);
        it = maybe_named("paper", paper)?.into_iter().fold(it, Pages::paper);
        Ok(Self(cell_size.into_iter().fold(it, Pages::cell_size)))
    }
}
