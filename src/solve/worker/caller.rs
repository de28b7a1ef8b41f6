//! An outside program that is started afresh for each question.

use std::io::{self, Read, Write};
use std::process::ExitStatus;
use std::sync::mpsc;
use std::time::Instant;

use super::Launch;
use super::group::{Group, Silence, was_interrupted};
use crate::util::budget::{Budget, Limit};

/// An argument that stands for a file with the question.
const INPUT_FILE: &str = "{input}";
/// Far more than any answer. It stops a program that prints for ever from filling our memory.
const MOST_OUTPUT: u64 = 256 << 20;

/// Calls one program under a time limit and a memory limit.
pub(crate) struct Caller {
    /// Starts the worker that leads the program's process group.
    launch: Launch,
    program: Launch,
    memory: Option<u64>,
    /// Kept from one call to the next, unless it had to be killed.
    group: Option<Group>,
}

/// What came of one call.
pub(crate) struct Called {
    /// From its start until it closed its output or was stopped.
    pub seconds: f64,
    /// Unknown if it was stopped.
    pub cpu_seconds: Option<f64>,
    pub output: Result<(String, ExitStatus), Limit>,
}

impl Caller {
    pub fn new(launch: Launch, program: Launch, memory: Option<u64>) -> Self {
        Self { launch, program, memory, group: None }
    }

    /// An error means that the program could not be started.
    pub fn call(&mut self, question: &str, extension: &str, budget: &Budget) -> io::Result<Called> {
        let called = self.call_once(question, extension, budget)?;
        match called.output {
            // A scheduler that is ending the whole job may signal the program just before us. That
            // must not be recorded as a crash, so the program gets a second try.
            Ok((_, status)) if was_interrupted(status) => self.call_once(question, extension, budget),
            _ => Ok(called),
        }
    }

    fn call_once(&mut self, question: &str, extension: &str, budget: &Budget) -> io::Result<Called> {
        let mut group = self.group.take().map_or_else(|| Group::start(&self.launch, self.memory), Ok)?;
        let mut program = self.program.clone();
        // The question goes in a file if an argument asks for one, and otherwise to standard input.
        let mut file = None;
        if let Some(argument) = program.arguments.iter_mut().find(|argument| *argument == INPUT_FILE) {
            let file = file.insert(tempfile::Builder::new().suffix(extension).tempfile()?);
            file.write_all(question.as_bytes())?;
            *argument = file.path().into();
        }
        let piped = if file.is_some() { String::new() } else { question.to_owned() };
        let started = Instant::now();
        let (sender, outputs) = mpsc::channel();
        let child = group.admit(&mut program.command())?;
        let (mut input, output) = child.stdin.take().zip(child.stdout.take()).expect("both were piped");
        // Either pipe can block for ever, so each gets a thread, and this one watches the limits.
        std::thread::spawn(move || input.write_all(piped.as_bytes()));
        std::thread::spawn(move || {
            let mut bytes = Vec::new();
            drop(output.take(MOST_OUTPUT).read_to_end(&mut bytes));
            sender.send(bytes)
        });
        let received = group.receive(&outputs, &budget.start());
        let seconds = started.elapsed().as_secs_f64();
        let (output, cpu_seconds) = match received {
            Ok(bytes) => {
                let (status, cpu_time) = group.reap_member()?;
                (Ok((String::from_utf8_lossy(&bytes).into_owned(), status)), Some(cpu_time.as_secs_f64()))
            }
            Err(Silence::Limit(limit)) => (Err(limit), None),
            Err(Silence::Exited) => return Err(io::Error::other("its output could not be read")),
        };
        self.group = output.is_ok().then_some(group);
        Ok(Called { seconds, cpu_seconds, output })
    }
}
