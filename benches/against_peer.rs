//! Times the command beside other solvers: whole process, in turns, on one thread.
//! `docs/performance.md` has the method, and the command that runs it.

use std::error::Error;
use std::fs::File;
use std::io::{BufWriter, Write};
use std::path::{Path, PathBuf};
use std::process::Command;
use std::time::Instant;

use clap::Parser;
use ninefold::catalog::Dataset;
use ninefold::format::Reader;
use ninefold::{Puzzle, Solver};
use plotters::prelude::*;

type Result<T> = std::result::Result<T, Box<dyn Error>>;

/// Stands for this program's own loop over the library, one puzzle at a time.
const ONE_BY_ONE: &str = "one at a time";
const GENERATED: u64 = 20_000;
const HUNT_STEPS: u64 = 160;
/// The kind of peer that is another release of ninefold, and so takes our own arguments.
const RELEASE: &str = "release";
/// The kind of peer that our portable path is timed against.
const PORTABLE: &str = "portable";

enum Input {
    /// A public set, and how many times over it is taken so that a peer needs half a second.
    Public(&'static str, u64),
    /// So many minimal puzzles, from `generate` with these options.
    Generated(&'static str, u64),
    /// No input, and so many units of work.
    Units(u64),
}

/// The kind of peer, our command, and its input.
const CASES: &[(&str, &str, Input)] = &[
    ("unique", "solve --unique", Input::Public("royle17", 5)),
    ("unique", "solve --unique", Input::Public("top1465", 40)),
    ("unique", "solve --unique", Input::Public("hardest11", 1)),
    ("count", "count", Input::Public("many-solutions", 1)),
    ("limit", "count --limit 1000", Input::Public("many-solutions", 1)),
    ("marks", "solve --unique", Input::Public("pencilmarks", 1)),
    ("generate", "generate --count {count} --seed 1", Input::Units(GENERATED)),
    (PORTABLE, "solve --unique", Input::Public("royle17", 5)),
    (RELEASE, "redundant", Input::Public("royle17", 1)),
    (RELEASE, "audit", Input::Public("royle17", 1)),
    (RELEASE, "hunt --steps {count} --seed 1", Input::Units(HUNT_STEPS)),
    (RELEASE, "solve --unique --variant diagonal", Input::Generated("--variant diagonal", 5000)),
    (RELEASE, "solve --unique --variant windoku", Input::Generated("--variant windoku", 10_000)),
    (RELEASE, "solve --unique", Input::Generated("--variant jigsaw", 3000)),
    (RELEASE, "solve --unique --variant anti-knight", Input::Generated("--variant anti-knight", 500)),
    (RELEASE, "solve --unique", Input::Generated("--size 6", 100_000)),
    ("single", ONE_BY_ONE, Input::Public("royle17", 2)),
    ("single", ONE_BY_ONE, Input::Public("hardest11", 1)),
];

#[derive(Parser)]
struct Args {
    /// NAME:KINDS:COMMAND. The kinds are unique, count, limit, marks, generate, portable and single, between commas.
    /// In the command, {input} is a file, {count} a number of puzzles, and {output} a file if it needs one. For the kind
    /// release, the command is another build of ninefold
    peers: Vec<String>,
    /// Only the cases whose kind, command or input contains this
    #[arg(long, default_value = "")]
    only: String,
    /// Timed rounds, after one that is not timed
    #[arg(long, default_value_t = 3, value_parser = clap::value_parser!(u32).range(1..))]
    rounds: u32,
    /// Draw the ratios against other solvers into this SVG file
    #[arg(long)]
    chart: Option<PathBuf>,
    /// Prove the puzzles of this file unique through the library, and do nothing else
    #[arg(long, hide = true)]
    one_by_one: Option<PathBuf>,
    /// Cargo passes this.
    #[arg(long, hide = true)]
    bench: bool,
}

struct Runner<'a> {
    name: &'a str,
    words: Vec<String>,
    is_portable: bool,
}

impl Runner<'_> {
    /// Its seconds, and the last field of each line that it wrote.
    fn run(&self, input: &Path, output: &Path, count: u64) -> Result<(f64, Vec<String>)> {
        let filled = |word: &String| match word.as_str() {
            "{input}" => input.into(),
            "{output}" => output.into(),
            "{count}" => count.to_string().into(),
            word => PathBuf::from(word),
        };
        let mut command = Command::new(&self.words[0]);
        let printed =
            if self.words.iter().any(|word| word == "{output}") { output.with_extension("log") } else { output.into() };
        command.args(self.words[1..].iter().map(filled)).stdout(File::create(printed)?);
        command.envs(self.is_portable.then_some(("NINEFOLD_SIMD", "portable")));
        let started = Instant::now();
        let status = command.status().map_err(|error| format!("{}: {error}", self.words[0]))?;
        let seconds = started.elapsed().as_secs_f64();
        // A hunt that finds nothing ends with 1.
        if !status.success() && self.words.get(1).is_none_or(|word| word != "hunt") {
            return Err(format!("{command:?} ended with {status}").into());
        }
        let last_field = |line: &str| line.rsplit([',', ':']).next().map(str::to_owned);
        Ok((seconds, std::fs::read_to_string(output)?.lines().filter_map(last_field).collect()))
    }
}

fn read(input: impl std::io::Read + Send) -> Result<Vec<Puzzle>> {
    Reader::new(input, Default::default()).map(|entry| Ok(entry?.puzzle().clone())).collect()
}

impl Input {
    fn name(&self) -> &str {
        match self {
            Self::Public(name, _) | Self::Generated(name, _) => name,
            Self::Units(_) => "",
        }
    }

    /// Writes the puzzles, and gives their number. Published forms favour some search orders, so each puzzle of a public
    /// set is put in a random equivalent one.
    fn write(&self, path: &Path) -> Result<u64> {
        match *self {
            Self::Public(set, times) => {
                let puzzles = read(Dataset::named(set).ok_or("no such set")?.open()?)?;
                let copies =
                    (0..times).flat_map(|_| &puzzles).zip(0..).filter_map(|(puzzle, seed)| puzzle.shuffled(seed));
                std::fs::write(path, copies.map(|puzzle| format!("{puzzle}\n")).collect::<String>())?;
                Ok(times * puzzles.len() as u64)
            }
            Self::Generated(options, count) => {
                let arguments = words(&format!("generate {options} --count {count} --seed 1 -q"));
                let words = [vec![env!("CARGO_BIN_EXE_ninefold").to_owned()], arguments].concat();
                Runner { name: "ninefold", words, is_portable: false }.run(path, path, count).map(|_| count)
            }
            Self::Units(count) => Ok(count),
        }
    }
}

fn words(command: &str) -> Vec<String> {
    command.split(' ').map(str::to_owned).collect()
}

fn one_by_one(input: &Path) -> Result<()> {
    let (mut solver, mut out) = (Solver::new("auto")?, BufWriter::new(std::io::stdout().lock()));
    for puzzle in read(File::open(input)?)? {
        writeln!(out, "{}", solver.prove_unique(&puzzle).solution().ok_or("no solution")?)?;
    }
    Ok(())
}

fn arguments(work: &str, input: &Input) -> Vec<String> {
    match (work, input) {
        (ONE_BY_ONE, _) => words("--one-by-one {input}"),
        (_, Input::Units(_)) => words(&format!("{work} --threads 1 -q")),
        _ => words(&format!("{work} {{input}} --threads 1 -q")),
    }
}

fn ours(kind: &str, work: &str, input: &Input) -> Result<Runner<'static>> {
    let program = if work == ONE_BY_ONE { std::env::current_exe()? } else { env!("CARGO_BIN_EXE_ninefold").into() };
    let words = [vec![program.display().to_string()], arguments(work, input)].concat();
    Ok(Runner { name: "ninefold", words, is_portable: kind == PORTABLE })
}

fn peers<'a>(specs: &'a [String], kind: &str, work: &str, input: &Input) -> Result<Vec<Runner<'a>>> {
    let mut peers = Vec::new();
    for spec in specs {
        let [name, kinds, command] = spec.splitn(3, ':').collect::<Vec<_>>()[..] else {
            return Err("a peer is NAME:KINDS:COMMAND".into());
        };
        let words = [words(command), if kind == RELEASE { arguments(work, input) } else { Vec::new() }].concat();
        peers.extend(kinds.split(',').any(|own| own == kind).then_some(Runner { name, words, is_portable: false }));
    }
    Ok(peers)
}

fn median(numbers: impl Iterator<Item = f64>) -> f64 {
    let mut numbers: Vec<_> = numbers.collect();
    numbers.sort_by(f64::total_cmp);
    numbers[numbers.len() / 2]
}

fn draw(ratios: &[(String, f64)], path: &Path) -> Result<()> {
    const FONT: &str = "DejaVu Sans, Verdana, sans-serif";
    let page = SVGBackend::new(path, (900, 70 + 40 * ratios.len() as u32)).into_drawing_area();
    page.fill(&WHITE)?;
    let scale = 420.0 / ratios.iter().map(|(_, ratio)| *ratio).fold(1.0, f64::max);
    let (font, across) = (TextStyle::from((FONT, 18)), |ratio: f64| 400 + (ratio * scale) as i32);
    page.draw_text("Speed against the fastest peer; the line is equal speed", &(FONT, 22).into(), (16, 14))?;
    for ((name, ratio), top) in ratios.iter().zip((58..).step_by(40)) {
        page.draw_text(name, &font, (16, top + 7))?;
        page.draw(&Rectangle::new(
            [(across(0.0), top), (across(*ratio), top + 28)],
            RGBColor(0x56, 0xB4, 0xE9).filled(),
        ))?;
        page.draw_text(&format!("{ratio:.1}×"), &font, (across(ratio.max(1.0)) + 8, top + 7))?;
    }
    page.draw(&PathElement::new([(across(1.0), 50), (across(1.0), 54 + 40 * ratios.len() as i32)], BLACK))?;
    Ok(page.present()?)
}

fn main() -> Result<()> {
    let (args, folder, mut ratios) = (Args::parse(), tempfile::tempdir()?, Vec::new());
    if let Some(input) = args.one_by_one {
        return one_by_one(&input);
    }
    let [input, output] = ["input", "output"].map(|name| folder.path().join(name));
    println!(
        "| Work | Set | Puzzles | Ours, µs each | Peers, µs each | Against the fastest |\n|---|---|--:|--:|---|--:|"
    );
    for &(kind, work, ref source) in CASES {
        let set = source.name();
        let runners: Vec<_> =
            [ours(kind, work, source)?].into_iter().chain(peers(&args.peers, kind, work, source)?).collect();
        if runners.len() == 1 || !format!("{kind} {work} {set}").contains(&args.only) {
            continue;
        }
        let count = source.write(&input)?;
        let answers = runners[0].run(&input, &output, count)?.1;
        for peer in &runners[1..] {
            let theirs = peer.run(&input, &output, count)?.1;
            if theirs.len() != answers.len() || kind != "generate" && theirs != answers {
                return Err(format!("the answers of {} differ from ours on {set}", peer.name).into());
            }
        }
        let round =
            |_| runners.iter().map(|runner| Ok(runner.run(&input, &output, count)?.0)).collect::<Result<Vec<_>>>();
        let rounds: Vec<_> = (0..args.rounds).map(round).collect::<Result<_>>()?;
        let each = |runner: usize| median(rounds.iter().map(|round| round[runner])) * 1e6 / count as f64;
        let theirs: Vec<_> =
            (1..runners.len()).map(|peer| format!("{} {:.2}", runners[peer].name, each(peer))).collect();
        let against = |peer: usize| median(rounds.iter().map(|round| round[peer] / round[0]));
        let ratio = (1..runners.len()).map(against).fold(f64::INFINITY, f64::min);
        let path = if kind == PORTABLE { ", portable" } else { "" };
        let work = work.replace(" --count {count} --seed 1", "");
        println!("| {work}{path} | {set} | {count} | {:.3} | {} | {ratio:.2} |", each(0), theirs.join(", "));
        if kind != RELEASE && kind != "single" {
            ratios.push((format!("{work} {set}{path}"), ratio));
        }
    }
    args.chart.map_or(Ok(()), |path| draw(&ratios, &path))
}
