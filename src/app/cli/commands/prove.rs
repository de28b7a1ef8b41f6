//! `prove`.

use std::path::{Path, PathBuf};

use sha2::{Digest, Sha256};

use super::export::{AmoChoice, at, one_of};
use crate::app::cli::Done;
use crate::app::cli::args::{Common, EachPuzzleArgs};
use crate::app::cli::pipeline::{self, Each, Finding, Item};
use crate::backend::{AUTO, End, Goal, Registry, sat};
use crate::encode::cnf::Style;
use crate::encode::export::{AtMostOne, Clauses, Encoding, ExportError};
use crate::io::format::table::{Value, counted};
use crate::model::Grid;
use crate::puzzle::Puzzle;
use crate::solve::{Solver, Status};
use crate::util::budget::Limit;

#[derive(clap::Args)]
#[command(after_help = "A proof shows that the puzzle's clauses, with one more against its solution, have no model.

Examples:
  ninefold prove --dir proofs puzzles.txt
  ninefold prove --dir proofs --check puzzles.txt")]
pub(in crate::app::cli) struct Args {
    /// Save each formula and its proof in this folder, named by the formula's hash
    #[arg(long, value_name = "FOLDER")]
    dir: Option<PathBuf>,
    /// Verify the proofs that the folder has, and write none
    #[arg(long, requires = "dir")]
    check: bool,
    /// The clauses to use
    #[arg(long, value_parser = one_of(Encoding::NAMES), default_value = "extended", value_name = "NAME")]
    encoding: Encoding,
    /// The clauses of "at most one"
    #[arg(long, value_parser = one_of(AtMostOne::NAMES), default_value = "auto", value_name = "NAME")]
    amo: AmoChoice,
    #[command(flatten)]
    input: EachPuzzleArgs,
    #[command(flatten)]
    common: Common,
}

/// A verified proof that there is no solution but this, or none at all.
struct Proved {
    solution: Option<Grid>,
    bytes: usize,
    file: Option<PathBuf>,
}

struct Unproved {
    status: &'static str,
    reason: Option<String>,
}

impl Unproved {
    fn new(status: &'static str, reason: impl ToString) -> Self {
        Self { status, reason: Some(reason.to_string()) }
    }
}

impl From<Limit> for Unproved {
    fn from(limit: Limit) -> Self {
        Self::new("unknown", limit)
    }
}

impl Args {
    pub fn run(self, registry: &Registry) -> Done {
        let settings = self.common.solver(registry, AUTO)?.settings().clone();
        if let Some(folder) = &self.dir {
            at(folder, if self.check { folder.read_dir().map(drop) } else { std::fs::create_dir_all(folder) })?;
        }
        if self.check {
            hush_checker();
        }
        let args = &self;
        pipeline::run(&self.input, &self.common, || {
            let mut solver = settings.solver();
            Each(move |puzzle: &Puzzle| args.prove(puzzle, &mut solver))
        })
    }

    /// The solver only suggests the solution: the checker and the proof vouch for it.
    fn prove(&self, puzzle: &Puzzle, solver: &mut Solver) -> Result<Proved, Unproved> {
        let meter = &mut self.common.budget().start();
        let answer = solver.answer(puzzle, if self.check { Goal::First } else { Goal::Unique });
        match answer.status() {
            Status::Solved | Status::Unique | Status::Unsolvable => {}
            Status::Multiple => return Err(Unproved::new("multiple", "there is more than one solution")),
            status => return Err(Unproved { status: status.as_str(), reason: answer.reason() }),
        }
        let style = Style { encoding: self.encoding, amo: self.amo };
        let mut clauses = Clauses::new(puzzle, style, false, meter).map_err(|error| match error {
            ExportError::TooLarge(reason) => Unproved::new("unsupported", reason),
            ExportError::Interrupted(limit) => limit.into(),
        })?;
        if let Some(solution) = answer.solution() {
            puzzle.check(solution).map_err(|violation| Unproved::new("unknown", violation))?;
            clauses.forbid(solution);
        }
        let text = self.dir.as_ref().map(|_| clauses.write(meter)).transpose()?.unwrap_or_default();
        let file = self.dir.as_ref().map(|folder| folder.join(&sha256(&text)[..16]).with_extension("proof"));
        let proof = if let Some(file) = file.as_ref().filter(|_| self.check) {
            let proof = load(file).map_err(|error| Unproved::new("unproved", error))?;
            sat::verify(&clauses.formula, &proof, meter)?.map_err(|fault| Unproved::new("unproved", fault))?;
            proof
        } else {
            let failure = |end: End| Unproved { status: "unknown", reason: end.reason() };
            let proof = sat::refute(&clauses.formula, meter).map_err(failure)?;
            file.iter()
                .try_for_each(|file| save(file, &text, &proof))
                .map_err(|error| Unproved::new("unsaved", error))?;
            proof
        };
        Ok(Proved { solution: answer.solution().cloned(), bytes: proof.len(), file })
    }
}

/// A panic in varisat's checker is caught and becomes a verdict, so it need not be printed as a crash.
fn hush_checker() {
    let usual = std::panic::take_hook();
    std::panic::set_hook(Box::new(move |panic| {
        if !panic.location().is_some_and(|place| place.file().contains("varisat")) {
            usual(panic);
        }
    }));
}

fn sha256(bytes: impl AsRef<[u8]>) -> String {
    crate::util::text::hex(&Sha256::digest(bytes))
}

fn save(file: &Path, formula: &str, proof: &[u8]) -> Result<(), String> {
    let checksum = sha256(proof) + "\n";
    let parts = [("cnf", formula.as_bytes()), ("proof", proof), ("sha256", checksum.as_bytes())];
    parts.into_iter().try_for_each(|(extension, bytes)| {
        let path = file.with_extension(extension);
        at(&path, std::fs::write(&path, bytes))
    })
}

/// The checksum tells a file that was damaged from a proof that is wrong.
fn load(file: &Path) -> Result<Vec<u8>, String> {
    let read = |path: &Path| at(path, std::fs::read(path));
    let (proof, checksum) = (read(file)?, read(&file.with_extension("sha256"))?);
    let is_intact = checksum.starts_with(sha256(&proof).as_bytes());
    is_intact.then_some(proof).ok_or_else(|| format!("{}: it does not match its checksum", file.display()))
}

impl Finding for Result<Proved, Unproved> {
    const COLUMNS: &[&str] = &["status", "solution", "proof_bytes", "proof", "reason"];

    fn status(&self) -> (&'static str, bool) {
        match self {
            Ok(Proved { solution: Some(_), .. }) => ("unique", true),
            Ok(_) => ("unsolvable", false),
            Err(unproved) => (unproved.status, false),
        }
    }

    fn line(&self, _: &Item<'_>, out: &mut Vec<u8>) {
        out.extend(self.status().0.bytes());
        if let Ok(Proved { file: Some(file), .. }) = self {
            out.extend(format!(" {}", file.display()).bytes());
        }
    }

    fn pretty(&self, item: &Item<'_>) -> String {
        let Ok(Proved { solution, bytes, file }) = self else { return item.draw(item.puzzle.grid()) };
        let place = file.as_ref().map(|file| format!(", in {}", file.display())).unwrap_or_default();
        let drawing = item.draw(solution.as_ref().unwrap_or(item.puzzle.grid()));
        format!("{drawing}# {}, by a verified proof of {}{place}\n", self.status().0, counted(*bytes, "byte"))
    }

    fn fields(&self, item: &Item<'_>) -> Vec<Value> {
        let Ok(Proved { solution, bytes, file }) = self else { return Vec::new() };
        let file = file.as_ref().map(|file| Value::text(file.display()));
        vec![solution.as_ref().map(|grid| item.field(grid)).into(), (*bytes).into(), file.into()]
    }

    fn reason(&self, _: &Item<'_>) -> Option<String> {
        self.as_ref()
            .map_or_else(|unproved| unproved.reason.clone(), |_| Some("it is proved to have no solution".to_owned()))
    }
}
