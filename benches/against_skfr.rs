//! Times `grade` beside skfr, the fastest other rater: whole process, in turns, on one thread. It also says how far
//! their ratings agree. `docs/performance.md` has the method, and the command that runs it.

use std::error::Error;
use std::fs::File;
use std::path::{Path, PathBuf};
use std::process::{Command, Stdio};
use std::time::Instant;

use clap::Parser;
use ninefold::format::Reader;

type Result<T> = std::result::Result<T, Box<dyn Error>>;

#[derive(Parser)]
struct Args {
    /// The skfr program
    skfr: PathBuf,
    /// FILE:N, for N puzzles at even intervals from a file
    #[arg(required = true)]
    samples: Vec<String>,
    /// Timed rounds, of which the median is given
    #[arg(long, default_value_t = 3, value_parser = clap::value_parser!(u32).range(1..))]
    rounds: u32,
    /// Cargo passes this.
    #[arg(long, hide = true)]
    bench: bool,
}

/// Writes the sample as `sample.txt`, which is the only kind of name that skfr reads.
fn write_sample(file: &str, count: usize, folder: &Path) -> Result<()> {
    let entries = Reader::new(File::open(file)?, Default::default()).collect::<std::result::Result<Vec<_>, _>>()?;
    if !(1..=entries.len()).contains(&count) {
        return Err(format!("{file} has {} puzzles", entries.len()).into());
    }
    let lines = (0..count).map(|at| format!("{}\n", entries[at * entries.len() / count].puzzle()));
    Ok(std::fs::write(folder.join("sample.txt"), lines.collect::<String>())?)
}

fn seconds(command: &mut Command) -> Result<f64> {
    let started = Instant::now();
    command.stderr(Stdio::null()).status().map_err(|error| format!("{command:?}: {error}"))?;
    Ok(started.elapsed().as_secs_f64())
}

/// The ratings in a file, in tenths. One that is missing or a bound is an error.
fn ratings(path: &Path, count: usize, rating: fn(&str) -> Option<&str>) -> Result<Vec<i32>> {
    let text = std::fs::read_to_string(path)?;
    let tenths: Vec<_> = text.lines().filter_map(|line| rating(line)?.replace('.', "").parse().ok()).collect();
    if tenths.len() == count {
        Ok(tenths)
    } else {
        Err(format!("{} of {count} puzzles were rated", tenths.len()).into())
    }
}

fn median(mut times: Vec<f64>) -> f64 {
    times.sort_by(f64::total_cmp);
    times[times.len() / 2]
}

fn main() -> Result<()> {
    let args = Args::parse();
    let (folder, skfr) = (tempfile::tempdir()?, std::path::absolute(&args.skfr)?);
    let folder = folder.path();
    println!("| Set | Puzzles | ninefold, ms | skfr, ms | Ratio | Within 0.2 |\n|---|--:|--:|--:|--:|--:|");
    for sample in &args.samples {
        let (file, count) = sample.rsplit_once(':').ok_or("a sample is written as FILE:N")?;
        let count: usize = count.parse()?;
        write_sample(file, count, folder)?;
        let (mut ours, mut theirs) = (Vec::new(), Vec::new());
        for _ in 0..args.rounds {
            let mut grade = Command::new(env!("CARGO_BIN_EXE_ninefold"));
            grade.args(["grade", "--threads", "1", "sample.txt"]).stdout(File::create(folder.join("ours.txt"))?);
            ours.push(seconds(grade.current_dir(folder))?);
            theirs.push(seconds(Command::new(&skfr).arg("-isample").stdout(Stdio::null()).current_dir(folder))?);
        }
        let our_ratings = ratings(&folder.join("ours.txt"), count, |line| line.split(' ').next())?;
        let their_ratings = ratings(&folder.join("sample_rat.txt"), count, |line| line.split(['=', '/']).nth(1))?;
        let near = our_ratings.iter().zip(&their_ratings).filter(|(a, b)| (*a - *b).abs() <= 2).count();
        let [ours, theirs] = [ours, theirs].map(|times| median(times) * 1e3 / count as f64);
        let (name, share) = (Path::new(file).file_stem().unwrap_or_default().display(), near as f64 / count as f64);
        println!("| {name} | {count} | {ours:.2} | {theirs:.2} | {:.1}× | {:.1}% |", theirs / ours, 100.0 * share);
    }
    Ok(())
}
