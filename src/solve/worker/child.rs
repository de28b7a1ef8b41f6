//! The worker's side: times each puzzle on fresh state, and reports it at once.

use std::error::Error;
use std::io::{self, Write};
use std::sync::atomic::{AtomicU64, Ordering};
use std::sync::{Arc, mpsc};
use std::time::Instant;

use super::WORKER_VARIABLE;
use super::group::end_own_group;
use super::protocol::{Reply, Request};
use crate::backend::{Backend, End, Goal, Registry, Run, SearchResult};
use crate::model::Grid;
use crate::puzzle::Puzzle;
use crate::util::budget::Budget;
use crate::util::cpu_clock::{CpuClock, busy_seconds};

/// If this process was started as a worker, serves its parent and exits. Otherwise returns at once.
pub fn serve_if_requested(registry: &Registry) {
    if std::env::var_os(WORKER_VARIABLE).is_none() {
        return;
    }
    // The solutions of the current search so far, to report if it is stopped.
    let count = Arc::new(AtomicU64::new(0));
    for request in listen(count.clone()) {
        if let Err(error) = serve(registry, request, &count) {
            send(&Reply::Error { reason: error.to_string() });
        }
    }
    end_own_group();
}

/// Reads requests on a thread of its own, which can end the process while a backend loops. So a
/// worker also dies with its parent.
fn listen(count: Arc<AtomicU64>) -> mpsc::Receiver<Request> {
    let (sender, requests) = mpsc::channel();
    std::thread::spawn(move || {
        for line in io::stdin().lines().map_while(Result::ok) {
            match serde_json::from_str(&line) {
                Ok(request) => drop(sender.send(request)),
                Err(error) => send(&Reply::Error { reason: format!("unreadable request: {error}") }),
            }
        }
        send(&Reply::Stopped { count: count.load(Ordering::Relaxed) });
        end_own_group();
    });
    requests
}

fn serve(registry: &Registry, mut request: Request, count: &AtomicU64) -> Result<(), Box<dyn Error>> {
    let backend = registry.configure(&request.backend)?.backend;
    let goal = request.goal();
    let budget = Budget { timeout: request.timeout(), cancel: None };
    let (puzzles, seeds) = request.take_puzzles()?;
    send(&Reply::Started);
    if request.together {
        let watch = CpuClock::Process.start();
        let results = time_together(backend.as_ref(), &puzzles, goal, seeds[0], &budget);
        let idle = watch.idle_seconds().map(|idle| idle / puzzles.len() as f64);
        results.into_iter().for_each(|result| send_result(result, idle));
        return Ok(());
    }
    let on_solution = |puzzle: &Puzzle, solution: &Grid| {
        // Only this thread writes the count, so it needs no atomic addition, which is slower.
        count.store(count.load(Ordering::Relaxed) + 1, Ordering::Relaxed);
        if request.lists && puzzle.check(solution).is_ok() {
            send(&Reply::Found { solution: solution.clone() });
        }
    };
    for (puzzle, seed) in puzzles.iter().zip(seeds) {
        let watch = CpuClock::Process.start();
        let result = time(backend.as_ref(), puzzle, goal, seed, &budget, on_solution);
        let idle = watch.idle_seconds();
        count.store(0, Ordering::Relaxed);
        send_result(result, idle);
    }
    Ok(())
}

fn send_result(result: SearchResult, idle_seconds: Option<f64>) {
    let cpu_seconds = busy_seconds(result.seconds, idle_seconds);
    send(&Reply::done(result, cpu_seconds));
}

/// Preparation is timed with the run, so that encoding is counted and nothing learned survives.
fn time(
    backend: &dyn Backend,
    puzzle: &Puzzle,
    goal: Goal,
    seed: u64,
    budget: &Budget,
    on_solution: impl Fn(&Puzzle, &Grid),
) -> SearchResult {
    // The clock's first reading after a system call is slow, and would land inside the timer.
    std::hint::black_box(Instant::now());
    let mut meter = budget.start().supervised();
    SearchResult::collect_checked(puzzle, goal, |found| match backend.prepare(puzzle.rules()) {
        Ok(mut search) => search.run(puzzle.givens(), seed, &mut meter, &mut |grid| {
            on_solution(puzzle, grid);
            found(grid)
        }),
        Err(refusal) => Run::new(End::Refused(refusal)),
    })
}

/// Each puzzle is given an equal share of the whole time.
fn time_together(
    backend: &dyn Backend,
    puzzles: &[Puzzle],
    goal: Goal,
    seed: u64,
    budget: &Budget,
) -> Vec<SearchResult> {
    let mut results = Vec::with_capacity(puzzles.len());
    let started = Instant::now();
    for alike in puzzles.chunk_by(|a, b| a.rules() == b.rules()) {
        let wanted = results.len() + alike.len();
        // How any puzzle that is left without a result has ended.
        let missing = match backend.prepare(alike[0].rules()) {
            Ok(mut search) => {
                search.run_batch(alike, goal, seed, budget, &mut results);
                End::Wrong("the batch gave no answer".to_owned())
            }
            Err(refusal) => End::Refused(refusal),
        };
        results.resize(wanted, SearchResult::new(missing));
    }
    let share = started.elapsed().as_secs_f64() / puzzles.len() as f64;
    results.iter_mut().for_each(|result| result.seconds = share);
    results
}

fn send(reply: &Reply) {
    // The first line feed ends anything that a backend has printed.
    let line = serde_json::to_string(reply).map(|json| format!("\n{json}\n"));
    if !line.is_ok_and(|line| io::stdout().write_all(line.as_bytes()).is_ok()) {
        end_own_group();
    }
}
