//! The parent's side: starts a worker, reuses it, and kills and replaces it when it overruns.

use std::io::{self, BufRead, BufReader, Write};
use std::ops::ControlFlow;
use std::sync::mpsc::{self, Receiver, Sender};
use std::time::{Duration, Instant};

use super::Launch;
use super::group::{Group, Silence, was_interrupted};
use super::protocol::{Job, Reply, Request, Timed};
use crate::backend::{End, Found, Goal, SearchResult};
use crate::util::budget::{Budget, Limit};
use crate::util::text::printable;

/// How long past its limit a backend may take to stop by itself, and then to answer a stop.
const GRACE: Duration = Duration::from_millis(100);
/// How long a worker may take to acknowledge a request.
const START_LIMIT: Duration = Duration::from_secs(60);
/// Bounds the size of a request, and what is sent again after a kill.
const MOST_CELLS_AT_ONCE: usize = 256 * 81;
/// A worker waits once this many of its replies are unread, so that a long list of solutions does not fill the memory.
const MOST_UNREAD: usize = 8192;

/// The parent's handle on a worker, whose process is started when first needed.
pub(crate) struct Worker {
    launch: Launch,
    /// An outside program that speaks the protocol in the worker's place.
    program: Option<Launch>,
    memory: Option<u64>,
    process: Option<Process>,
    /// The seconds from the last start of a process to its first reply.
    startup: f64,
}

/// What is asked of a worker.
#[derive(Clone, Copy)]
pub(crate) struct Order<'a> {
    pub backend: &'a str,
    pub goal: Goal,
    pub budget: &'a Budget,
    /// Whether the jobs are timed as one batch.
    pub together: bool,
}

/// A search after which the process cannot be used again: it crashed, or had to be stopped.
struct Lost {
    result: Box<Timed>,
    /// Whether a user or a scheduler ended the process.
    was_interrupted: bool,
}

impl Worker {
    pub fn new(launch: Launch) -> Self {
        Self::limited(launch, None, None)
    }

    /// A worker that may hold at most `memory` bytes, or an outside `program` in its place.
    pub fn limited(launch: Launch, program: Option<Launch>, memory: Option<u64>) -> Self {
        Self { launch, program, memory, process: None, startup: 0.0 }
    }

    /// Passes each job's result to `done`, in order. Overruns and crashes are results; an error
    /// means that no worker could be had.
    pub fn run(&mut self, order: Order<'_>, mut jobs: &[Job<'_>], done: &mut dyn FnMut(Timed)) -> io::Result<()> {
        let mut is_second_try = false;
        while let Some(first) = jobs.first() {
            if order.budget.is_cancelled() {
                jobs.iter().for_each(|_| done(SearchResult::new(Limit::Cancelled.into()).into()));
                break;
            }
            let most = if order.together { jobs.len() } else { MOST_CELLS_AT_ONCE / first.puzzle.rules().cells() };
            let mut waiting = jobs.len().min(most);
            let request =
                Request::new(order.backend, order.goal, order.budget.timeout, order.together, &jobs[..waiting]);
            let mut process = self.start(&request)?;
            let outcome = loop {
                // The jobs that share one wait, and so also share the fate of a process that is lost.
                let sharing = if order.together { waiting } else { 1 };
                match process.next_result(order.budget, sharing, &mut |_| ControlFlow::Continue(())) {
                    Ok(result) => done(result),
                    Err(lost) => break Err((lost, sharing)),
                }
                jobs = &jobs[1..];
                waiting -= 1;
                is_second_try = false;
                if waiting == 0 {
                    break Ok(process);
                }
            };
            match outcome {
                Ok(process) => self.process = Some(process),
                // A scheduler that is ending the whole job may signal the worker just before us. That
                // must not be recorded as a crash, so the jobs get a second try.
                Err((lost, _)) if lost.was_interrupted && !is_second_try => {
                    is_second_try = true;
                    std::thread::sleep(GRACE);
                }
                Err((lost, sharing)) => {
                    (0..sharing).for_each(|_| done(*lost.result.clone()));
                    jobs = &jobs[sharing..];
                    is_second_try = false;
                }
            }
        }
        Ok(())
    }

    /// Runs one job, and passes each of its solutions to `found` until that breaks.
    pub fn list(&mut self, order: Order<'_>, job: Job<'_>, found: Found<'_>) -> io::Result<SearchResult> {
        let mut request = Request::new(order.backend, order.goal, order.budget.timeout, false, &[job]);
        request.lists = true;
        let mut process = self.start(&request)?;
        let ended = process.next_result(order.budget, 1, found);
        self.process = ended.is_ok().then_some(process);
        Ok(ended.unwrap_or_else(|lost| *lost.result).result)
    }

    /// What it costs to start the process, which no result counts.
    pub fn startup(&mut self, order: Order<'_>) -> io::Result<f64> {
        self.process = Some(self.start(&Request::new(order.backend, order.goal, order.budget.timeout, false, &[]))?);
        Ok(self.startup)
    }

    /// Sends a request to the process in hand, or to a new one if there is none or it does not reply.
    fn start(&mut self, request: &Request) -> io::Result<Process> {
        let line = serde_json::to_string(request)? + "\n";
        if let Some(mut process) = self.process.take()
            && process.start(line.clone()).is_ok()
        {
            return Ok(process);
        }
        let mut group = Group::start(&self.launch, self.memory)?;
        let started = Instant::now();
        if let Some(program) = &self.program {
            group.admit(&mut program.command())?;
        }
        let mut process = Process::new(group);
        process.start(line).map_err(|reason| match (reason, &self.program) {
            (Some(reason), _) => io::Error::other(format!("the worker says: {reason}")),
            (None, Some(_)) => io::Error::other("the program did not answer a request with {\"say\": \"started\"}"),
            (None, None) => io::Error::other(
                "the worker did not answer: its `main` must first call `ninefold::worker::serve_if_requested`",
            ),
        })?;
        self.startup = started.elapsed().as_secs_f64();
        Ok(process)
    }
}

/// A running worker, with a thread for each of its pipes.
struct Process {
    group: Group,
    /// Dropping it closes the worker's input.
    requests: Option<Sender<String>>,
    replies: Receiver<Reply>,
}

impl Process {
    fn new(mut group: Group) -> Self {
        let child = group.working();
        let (mut input, output) = child.stdin.take().zip(child.stdout.take()).expect("both were piped");
        let (requests, unsent) = mpsc::channel::<String>();
        let (sender, replies) = mpsc::sync_channel(MOST_UNREAD);
        // On a thread, because a program that does not read would block the writer for ever.
        std::thread::spawn(move || unsent.iter().try_for_each(|line| input.write_all(line.as_bytes())));
        std::thread::spawn(move || {
            for line in BufReader::new(output).split(b'\n').map_while(Result::ok).filter(|line| !line.is_empty()) {
                match serde_json::from_slice(&line) {
                    Ok(reply) => drop(sender.send(reply)),
                    Err(error) if line.starts_with(b"{\"say\"") => {
                        drop(sender.send(Reply::Error { reason: format!("unreadable reply: {error}") }))
                    }
                    // A backend's own printing.
                    Err(_) => drop(writeln!(io::stderr(), "{}", printable(&String::from_utf8_lossy(&line)))),
                }
            }
        });
        Self { group, requests: Some(requests), replies }
    }

    /// Sends a request, and waits until it is acknowledged. An error has the worker's reason, if it gave one.
    fn start(&mut self, request: String) -> Result<(), Option<String>> {
        self.requests.iter().for_each(|requests| drop(requests.send(request.clone())));
        match self.receive(&Budget::timeout(START_LIMIT)) {
            Ok(Reply::Started) => Ok(()),
            Ok(Reply::Error { reason }) => Err(Some(reason)),
            Err(Silence::Limit(Limit::Memory)) => Err(Some("the memory limit is too low to start in".to_owned())),
            _ => Err(None),
        }
    }

    fn receive(&mut self, budget: &Budget) -> Result<Reply, Silence> {
        self.group.receive(&self.replies, &budget.start())
    }

    /// Waits for the next result, for as long as the budget of `sharing` puzzles allows. Any solutions that are
    /// listed on the way go to `found`.
    fn next_result(&mut self, budget: &Budget, sharing: usize, found: Found<'_>) -> Result<Timed, Lost> {
        let started = Instant::now();
        let timeout = budget.timeout.map(|timeout| timeout.saturating_mul(sharing as u32).saturating_add(GRACE));
        let meter = Budget { timeout, ..budget.clone() }.start();
        let reply = loop {
            match self.group.receive(&self.replies, &meter) {
                Ok(Reply::Found { solution }) if found(&solution).is_break() => break Ok(Reply::Found { solution }),
                Ok(Reply::Found { .. }) => match meter.check() {
                    Ok(()) => {}
                    Err(limit) => break Err(Silence::Limit(limit)),
                },
                other => break other,
            }
        };
        let seconds = started.elapsed().as_secs_f64() / sharing as f64;
        let mut interrupted = false;
        let unanswered = |end, count| Timed::from(SearchResult { count, seconds, ..SearchResult::new(end) });
        let result = match reply {
            Ok(Reply::Done(done)) => return Ok(done.into_timed()),
            Ok(Reply::Found { .. }) => unanswered(End::CallerStopped, 0),
            Ok(Reply::Error { reason }) => unanswered(End::Crashed(reason), 0),
            Ok(_) => unanswered(End::Crashed("the worker answered out of turn".to_owned()), 0),
            Err(Silence::Exited) => {
                let status = self.group.exit_status();
                interrupted = status.as_ref().is_ok_and(|&status| was_interrupted(status));
                let status = status.map_or_else(|error| error.to_string(), |status| status.to_string());
                unanswered(End::Crashed(format!("the worker ended with {status}")), 0)
            }
            Err(Silence::Limit(limit)) => {
                // Closing its input asks the worker to say how far it came, and to exit.
                self.requests = None;
                match self.receive(&Budget::timeout(GRACE)) {
                    Ok(Reply::Done(done)) if sharing == 1 && limit != Limit::Memory => done.into_timed(),
                    Ok(Reply::Stopped { count }) => unanswered(limit.into(), count),
                    _ => unanswered(limit.into(), 0),
                }
            }
        };
        Err(Lost { result: Box::new(result), was_interrupted: interrupted })
    }
}
