//! A backend in a process of its own, so that a time limit holds even if it loops.
//!
//! A worker is a second copy of the running program, because a backend of your own exists only
//! there. Call [`serve_if_requested`] first thing in `main`.

mod caller;
mod child;
mod group;
mod parent;
mod protocol;

use std::ffi::OsString;
use std::path::PathBuf;

pub(crate) use caller::{Called, Caller};
pub use child::serve_if_requested;
pub(crate) use parent::{Order, Worker};
pub(crate) use protocol::{Job, Timed};

/// Set in a worker's environment.
const WORKER_VARIABLE: &str = "NINEFOLD_WORKER";

/// How to start another copy of this program, if its executable alone will not do.
static THIS_PROGRAM: std::sync::OnceLock<Launch> = std::sync::OnceLock::new();

/// The command that starts a worker.
#[derive(Clone, Debug)]
pub struct Launch {
    program: PathBuf,
    arguments: Vec<OsString>,
    folder: Option<PathBuf>,
}

impl Launch {
    /// Another copy of the running program.
    pub fn this_program() -> std::io::Result<Self> {
        THIS_PROGRAM.get().cloned().map_or_else(|| Ok(Self::new(std::env::current_exe()?, [])), Ok)
    }

    /// Makes this the command that [`Launch::this_program`] gives. Under Python, the running executable
    /// is only the interpreter.
    pub(crate) fn stand_for_this_program(self) {
        THIS_PROGRAM.get_or_init(|| self);
    }

    /// The program and its arguments.
    pub(crate) fn words(self) -> impl Iterator<Item = OsString> {
        [self.program.into()].into_iter().chain(self.arguments)
    }

    /// A program that calls [`serve_if_requested`] when given these arguments. No shell is used.
    pub fn new(program: impl Into<PathBuf>, arguments: impl IntoIterator<Item = OsString>) -> Self {
        Self { program: program.into(), arguments: arguments.into_iter().collect(), folder: None }
    }

    fn command(&self) -> std::process::Command {
        let mut command = std::process::Command::new(&self.program);
        command.args(&self.arguments);
        if let Some(folder) = &self.folder {
            command.current_dir(folder);
        }
        command
    }

    /// Starts it in another folder.
    pub(crate) fn within(self, folder: PathBuf) -> Self {
        Self { folder: Some(folder), ..self }
    }
}
