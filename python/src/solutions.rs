//! A puzzle's solutions, one at a time.

use std::ops::ControlFlow;
use std::sync::Mutex;
use std::sync::mpsc::{self, Receiver, RecvTimeoutError};

use ninefold::backend::End;
use ninefold::{Answer, Cancel};
use pyo3::exceptions::{PyRuntimeError, PyTimeoutError};
use pyo3::prelude::*;

use crate::host::{SIGNAL_POLL, bad_value, budget};
use crate::listed;
use crate::puzzle::Puzzle;
use crate::solve::{limited, solver};

/// The search runs no further ahead of its reader than this.
const MOST_UNREAD: usize = 256;

enum News {
    Solution(Vec<Option<u8>>),
    Ended(Box<Answer>),
}

/// An iterator, whose search runs on a thread of its own until the iterator is dropped.
#[pyclass(frozen, module = "ninefold")]
pub struct Solutions {
    news: Mutex<Receiver<News>>,
    cancel: Cancel,
}

impl Drop for Solutions {
    fn drop(&mut self) {
        self.cancel.raise();
    }
}

#[pymethods]
impl Solutions {
    #[new]
    fn new(py: Python<'_>, puzzle: &Puzzle, backend: &str, timeout: Option<f64>, seed: u64) -> PyResult<Self> {
        let (cancel, puzzle) = (Cancel::new(), puzzle.0.puzzle().clone());
        let mut solver = limited(solver(py, backend, seed)?, &budget(timeout)?, cancel.clone());
        let (sender, news) = mpsc::sync_channel(MOST_UNREAD);
        std::thread::spawn(move || {
            let answer = solver.list(&puzzle, &mut |solution| match sender
                .send(News::Solution(listed::values(puzzle.rules(), solution)))
            {
                Ok(()) => ControlFlow::Continue(()),
                Err(_) => ControlFlow::Break(()),
            });
            drop(sender.send(News::Ended(Box::new(answer))));
        });
        Ok(Self { news: Mutex::new(news), cancel })
    }

    fn __iter__(this: Py<Self>) -> Py<Self> {
        this
    }

    /// It ends quietly only once every solution has been given.
    fn __next__(&self, py: Python<'_>) -> PyResult<Option<Vec<Option<u8>>>> {
        loop {
            match py.detach(|| self.news.lock().expect("nothing panics under the lock").recv_timeout(SIGNAL_POLL)) {
                Ok(News::Solution(values)) => return Ok(Some(values)),
                Ok(News::Ended(answer)) => {
                    return match (answer.end(), answer.reason()) {
                        (_, None) => Ok(None),
                        (End::Interrupted(_), Some(reason)) => Err(PyTimeoutError::new_err(reason)),
                        (End::Refused(_), Some(reason)) => Err(bad_value(reason)),
                        (_, Some(reason)) => Err(PyRuntimeError::new_err(reason)),
                    };
                }
                Err(RecvTimeoutError::Timeout) => py.check_signals()?,
                Err(RecvTimeoutError::Disconnected) => return Ok(None),
            }
        }
    }
}
