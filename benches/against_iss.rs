//! Times proofs of uniqueness beside Interactive Sudoku Solver (ISS), in turns, on one thread.
//! `docs/performance.md` has the method, and the command that runs it.

use std::error::Error;
use std::io::{BufRead, BufReader, Write};
use std::path::PathBuf;
use std::process::{Command, Stdio};
use std::time::{Duration, Instant};

use clap::Parser;
use ninefold::{Puzzle, Solver};
use rand::rngs::ChaCha8Rng;
use rand::{RngExt, SeedableRng};
use serde::Deserialize;

type Result<T> = std::result::Result<T, Box<dyn Error>>;

const LIMIT: Duration = Duration::from_secs(20);
/// A puzzle that takes ISS less than this says little about a search.
const LEAST_PEER_SECONDS: f64 = 0.01;
/// A loss is listed if it is by more than this factor, and we take at least this long.
const WORST_RATIO: f64 = 3.0;
const LEAST_LOSING_SECONDS: f64 = 0.05;
/// A puzzle that takes us under a second is solved in this many forms, and the median counts.
const FORMS: usize = 3;

#[derive(Parser)]
struct Arguments {
    /// ISS's corpus: a JSON object on each line, with a `name` and a `text`.
    corpus: PathBuf,
    /// A command that reads a text, as a JSON string, from each line, and answers with its `status` and `seconds`.
    #[arg(required = true)]
    peer: Vec<String>,
    /// Where to write records, from which `ninefold experiment report` draws its plots.
    #[arg(long)]
    records: PathBuf,
    #[arg(long, default_value_t = 1)]
    seed: u64,
    /// Passed by `cargo bench`.
    #[arg(long, hide = true)]
    bench: bool,
}

#[derive(Deserialize)]
struct Entry {
    name: String,
    text: String,
}

#[derive(Deserialize)]
struct Timing {
    status: String,
    seconds: f64,
}

impl Timing {
    fn is_settled(&self) -> bool {
        self.status != "unknown"
    }

    /// A timeout counts as twice the limit.
    fn penalised(&self) -> f64 {
        if self.is_settled() { self.seconds } else { 2.0 * LIMIT.as_secs_f64() }
    }
}

struct Race {
    name: String,
    puzzle: Puzzle,
    theirs: Timing,
    ours: Timing,
    /// Our time to read the text and to prepare the search, which `seconds` leaves out.
    set_up: f64,
}

/// One of the eight symmetries of the square, or the puzzle itself where its board has none.
fn reflected(puzzle: &Puzzle, rng: &mut ChaCha8Rng) -> Puzzle {
    let turn = |form: Puzzle, step| if step % 2 == 0 { form.mirrored() } else { form.transposed() };
    (0..rng.random_range(0..8)).try_fold(puzzle.clone(), turn).unwrap_or_else(|_| puzzle.clone())
}

fn race(Entry { name, text }: Entry, theirs: Timing, rng: &mut ChaCha8Rng) -> Result<Race> {
    let started = Instant::now();
    let puzzle: Puzzle = text.parse()?;
    let (reading, mut runs) = (started.elapsed().as_secs_f64(), Vec::<(Timing, f64)>::new());
    while runs.len() < FORMS && runs.first().is_none_or(|(first, _)| first.seconds < 1.0) {
        let (form, mut solver) =
            (reflected(&puzzle, rng), Solver::new("auto")?.with_timeout(LIMIT).with_seed(rng.random()));
        let started = Instant::now();
        let answer = solver.prove_unique(&form);
        let set_up = reading + started.elapsed().as_secs_f64() - answer.seconds();
        answer.solution().map(|solution| form.check(solution)).transpose()?;
        runs.push((Timing { status: answer.status().as_str().to_owned(), seconds: answer.seconds() }, set_up));
    }
    runs.sort_by(|a, b| a.0.seconds.total_cmp(&b.0.seconds));
    let (ours, set_up) = runs.swap_remove(runs.len() / 2);
    Ok(Race { name, puzzle, theirs, ours, set_up })
}

fn write_records(races: &[&Race], arguments: &Arguments) -> Result<()> {
    let mut records = csv::Writer::from_path(&arguments.records)?;
    let header = "format,run,suite,puzzle,id,side,clues,group,task,timing,config,used,repeat,seed,limit,outcome,seconds,\
                  solutions,metrics,note";
    records.write_record(header.split(','))?;
    for (number, race) in (1..).zip(races) {
        // A record's time includes the set-up, as in any experiment.
        let runs = [(2 * number - 1, "auto", &race.ours, race.set_up), (2 * number, "ISS", &race.theirs, 0.0)];
        for (run, config, timing, set_up) in runs {
            let outcome = if timing.is_settled() { &timing.status } else { "timeout" };
            let solutions = ["unique", "multiple"].iter().position(|&status| status == outcome).map_or(0, |at| at + 1);
            let (side, clues, limit) = (race.puzzle.rules().side(), race.puzzle.clues(), LIMIT.as_secs_f64());
            let puzzle = (1, run, "iss", number, &race.name, side, clues, "");
            let run = ("unique", "latency", config, config, 1, arguments.seed, limit);
            records.serialize((puzzle, run, (outcome, timing.seconds + set_up, solutions, "", "")))?;
        }
    }
    Ok(records.flush()?)
}

fn report(races: &[Race]) {
    let long: Vec<_> =
        races.iter().filter(|race| race.theirs.is_settled() && race.theirs.seconds >= LEAST_PEER_SECONDS).collect();
    let mean_ratio = |ours: fn(&Race) -> f64| {
        (long.iter().map(|race| (race.theirs.seconds / ours(race)).ln()).sum::<f64>() / long.len() as f64).exp()
    };
    let (searching, in_all) =
        (mean_ratio(|race| race.ours.penalised()), mean_ratio(|race| race.ours.penalised() + race.set_up));
    println!("{} puzzles take ISS 10 ms or more: {searching:.2} times as fast, or {in_all:.2} with set-up", long.len());
    let (open, settled): (Vec<_>, Vec<_>) = races.iter().partition(|race| !race.theirs.is_settled());
    println!(
        "ISS leaves {}, of which we settle {}",
        open.len(),
        open.iter().filter(|race| race.ours.is_settled()).count()
    );
    for Race { name, theirs, ours, .. } in settled {
        if ours.is_settled() && ours.status != theirs.status {
            println!("{name}: ISS says {}, and we say {}", theirs.status, ours.status);
        }
        if ours.penalised() >= LEAST_LOSING_SECONDS.max(WORST_RATIO * theirs.seconds) {
            println!("{name}: {} after {:.3} s, against {:.3} s", ours.status, ours.seconds, theirs.seconds);
        }
    }
}

fn main() -> Result<()> {
    let arguments = Arguments::parse();
    let mut command = Command::new(&arguments.peer[0]);
    let mut peer = command.args(&arguments.peer[1..]).stdin(Stdio::piped()).stdout(Stdio::piped()).spawn()?;
    let mut questions = peer.stdin.take().ok_or("the peer has no input")?;
    let mut answers = BufReader::new(peer.stdout.take().ok_or("the peer has no output")?).lines();
    let (rng, mut races) = (&mut ChaCha8Rng::seed_from_u64(arguments.seed), Vec::new());
    for line in std::fs::read_to_string(&arguments.corpus)?.lines() {
        let entry: Entry = serde_json::from_str(line)?;
        writeln!(questions, "{}", serde_json::to_string(&entry.text)?)?;
        let theirs = serde_json::from_str(&answers.next().ok_or("the peer has stopped")??)?;
        races.push(race(entry, theirs, rng)?);
    }
    drop(questions);
    peer.wait()?;
    report(&races);
    write_records(&Vec::from_iter(races.iter().filter(|race| race.theirs.seconds >= LEAST_PEER_SECONDS)), &arguments)
}
