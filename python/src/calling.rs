//! Calling the library without the GIL, and turning whatever stops it into an exception.
//!
//! Python runs its signal handlers only when the main thread asks it to. So the work stays on the calling
//! thread, and its interrupt takes the GIL now and then to ask. Handing each solve to another thread
//! would take longer than most puzzles do.

use std::cell::{Cell, RefCell};
use std::panic::{AssertUnwindSafe, catch_unwind};
use std::process;
use std::time::{Duration, Instant};

use gridwright::{Interrupt, StoppedBy};
use pyo3::prelude::*;

pyo3::import_exception!(gridwright._errors, Error);
pyo3::import_exception!(gridwright._errors, Stopped);

const BETWEEN_LOOKS: Duration = Duration::from_millis(100);

thread_local! {
    /// While this thread is in a call: when to look for signals next, and in which process.
    static DUE: Cell<Option<(Instant, u32)>> = const { Cell::new(None) };
    /// What a signal's handler has raised.
    static RAISED: RefCell<Option<PyErr>> = const { RefCell::new(None) };
}

/// It stops the work that is under way in [`call`] when a signal's handler raises.
pub(crate) fn interrupt() -> Interrupt {
    Interrupt::polling(has_raised)
}

fn has_raised() -> bool {
    let Some((_, caller)) = DUE.get().filter(|(due, _)| Instant::now() >= *due) else {
        return false;
    };
    // A fork for HiGHS has no interpreter that works.
    let is_caller = process::id() == caller;
    let raised = is_caller.then(|| Python::try_attach(|py| py.check_signals())?.err()).flatten();
    DUE.set((is_caller && raised.is_none()).then(|| (Instant::now() + BETWEEN_LOOKS, caller)));
    raised.map(|error| RAISED.set(Some(error))).is_some()
}

pub(crate) fn call<T: Send>(py: Python<'_>, work: impl FnOnce() -> T + Send) -> PyResult<T> {
    let outer = DUE.replace(Some((Instant::now() + BETWEEN_LOOKS, process::id())));
    let ending = py.detach(|| catch_unwind(AssertUnwindSafe(work)));
    DUE.set(outer);
    RAISED.take().map_or(Ok(()), Err)?;
    ending.map_err(|_| {
        let message = "the call crashed; this is a fault in gridwright, so please report it";
        Stopped::new_err((message, StoppedBy::Fault.to_string()))
    })
}

/// As [`call`], for work that can fail.
pub(crate) fn attempt<T: Send, E: Into<gridwright::Stopped> + Send>(
    py: Python<'_>,
    work: impl FnOnce() -> Result<T, E> + Send,
) -> PyResult<T> {
    call(py, work)?.map_err(Into::into).map_err(|stopped| match stopped.mistake() {
        Some(error) => mistake(error),
        None => Stopped::new_err((stopped.to_string(), stopped.by().to_string())),
    })
}

pub(crate) fn mistake(error: &gridwright::Error) -> PyErr {
    let shown = format!("{error:#}");
    let shown = shown.strip_prefix("error: ").unwrap_or(&shown).to_owned();
    let [message, hint, file] =
        [Some(error.message()), error.hint(), error.file()].map(|it| it.map(str::to_owned));
    Error::new_err((shown, message, hint, file, error.line(), error.column()))
}

/// Raises the reason for a record whose status is `error`.
pub(crate) fn unless_failed(record: &gridwright::Record) -> PyResult<()> {
    match (record.mistake(), record.stopped_by()) {
        (Some(error), _) => Err(mistake(error)),
        (_, Some(by @ StoppedBy::Fault)) => {
            Err(Stopped::new_err((record.reason(), by.to_string())))
        }
        _ => Ok(()),
    }
}
