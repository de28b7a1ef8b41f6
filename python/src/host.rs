//! Living inside an interpreter: its global lock (the GIL), its signals, its errors, and workers that are copies of it.

use std::ffi::{CString, OsString};
use std::fmt::Display;
use std::path::PathBuf;
use std::sync::{Mutex, mpsc};
use std::time::Duration;

use ninefold::backend::Registry;
use ninefold::worker::Launch;
use ninefold::{Budget, Cancel};
use pyo3::exceptions::{PyUserWarning, PyValueError};
use pyo3::prelude::*;

pub const SIGNAL_POLL: Duration = Duration::from_millis(20);

/// A `ValueError`.
pub fn bad_value(error: impl Display) -> PyErr {
    PyValueError::new_err(error.to_string())
}

/// Issues a `UserWarning`, blamed on the caller of the package's function.
pub fn warn(py: Python<'_>, warning: impl Display) -> PyResult<()> {
    PyErr::warn(py, &py.get_type::<PyUserWarning>(), &CString::new(warning.to_string().replace('\0', " "))?, 2)
}

/// The command that starts a worker: this interpreter, on the package's `__main__.py`. The file is named
/// by its path, because `-m ninefold` could find some other folder of that name first.
pub fn launch(py: Python<'_>) -> PyResult<Launch> {
    launch_script(py, "__main__.py", None)
}

/// This interpreter, on one of the package's files, with any `argument`.
pub fn launch_script(py: Python<'_>, script: &str, argument: Option<PathBuf>) -> PyResult<Launch> {
    let package: PathBuf = py.import("ninefold")?.getattr("__file__")?.extract()?;
    let interpreter: PathBuf = py.import("sys")?.getattr("executable")?.extract()?;
    Ok(Launch::new(interpreter, [package.with_file_name(script)].into_iter().chain(argument).map(Into::into)))
}

pub fn budget(timeout: Option<f64>) -> PyResult<Budget> {
    let mut budget = Budget::default();
    if let Some(seconds) = timeout {
        let time = Duration::try_from_secs_f64(seconds).ok().filter(|time| !time.is_zero());
        budget.timeout = Some(time.ok_or_else(|| bad_value("a timeout is a number of seconds above zero"))?);
    }
    Ok(budget)
}

/// Runs `work` on another thread, with the GIL released. Python handles signals only on its own thread, so
/// that one watches for them, and on Ctrl-C raises the flag that `work` is given.
pub fn interruptible<T: Send>(
    py: Python<'_>,
    timeout: Option<f64>,
    work: impl FnOnce(Budget, Cancel) -> PyResult<T> + Send,
) -> PyResult<T> {
    let cancel = Cancel::new();
    let flag = cancel.clone();
    let mut budget = budget(timeout)?;
    budget.cancel = Some(cancel.clone());
    let (sender, results) = mpsc::channel();
    // `detach` takes only what can be shared between threads, which a bare receiver cannot.
    let results = Mutex::new(results);
    let wait = |time| py.detach(|| results.lock().expect("only this thread locks it").recv_timeout(time));
    std::thread::scope(|scope| {
        scope.spawn(move || drop(sender.send(work(budget, flag))));
        loop {
            match wait(SIGNAL_POLL) {
                Ok(result) => return result,
                Err(mpsc::RecvTimeoutError::Disconnected) => return Err(bad_value("the solver failed")),
                Err(mpsc::RecvTimeoutError::Timeout) => {}
            }
            if let Err(signal) = py.check_signals() {
                cancel.raise();
                drop(wait(Duration::MAX));
                return Err(signal);
            }
        }
    })
}

/// Runs the `ninefold` command, and gives its exit status.
#[pyfunction]
pub fn command(py: Python<'_>, arguments: Vec<OsString>) -> PyResult<u8> {
    let launch = launch(py)?;
    Ok(py.detach(|| ninefold::cli::run_hosted(&Registry::builtin(), launch, arguments)))
}
