//! The flags that commands share.

use std::ffi::{OsStr, OsString};
use std::io::IsTerminal;
use std::path::Path;
use std::sync::Arc;
use std::time::Duration;

use clap::Args;
use clap::builder::RangedU64ValueParser;
use same_file::Handle;

use super::console::{self, Format};
use crate::backend::Registry;
use crate::io::catalog::{self, Dataset};
use crate::io::format::{Alphabet, ReadOptions, Syntax};
use crate::model::{MAX_SIDE, Regions};
use crate::puzzle::{Rules, Variant};
use crate::solve::Solver;
use crate::solve::worker::Launch;
use crate::util::budget::{Budget, parse_duration};

const MOST_THREADS: u64 = 1024;

#[derive(Args)]
#[command(next_help_heading = "Output and limits")]
pub(super) struct Common {
    /// How results are written [default: pretty on a terminal, line in a pipe]
    #[arg(long, short, hide_possible_values = true, value_name = "pretty|line|json|csv")]
    format: Option<Format>,
    /// The time allowed for each puzzle, such as 10s or 250ms
    #[arg(long, value_parser = parse_duration, value_name = "TIME")]
    pub timeout: Option<Duration>,
    /// The number of threads [default: all cores]
    #[arg(long, value_parser = RangedU64ValueParser::<usize>::new().range(1..=MOST_THREADS), value_name = "N")]
    pub threads: Option<usize>,
    /// The seed of every random choice
    #[arg(long, value_name = "N")]
    pub seed: Option<u64>,
    /// Leave out progress and the summary
    #[arg(long, short)]
    pub quiet: bool,
}

impl Common {
    pub fn format(&self) -> Format {
        self.format.unwrap_or(if std::io::stdout().is_terminal() { Format::Pretty } else { Format::Line })
    }

    pub fn threads(&self) -> usize {
        self.threads.unwrap_or_else(|| std::thread::available_parallelism().map_or(1, usize::from))
    }

    pub fn budget(&self) -> Budget {
        Budget { timeout: self.timeout, cancel: None }
    }

    /// The seed given, or a fresh one, which is printed so that the run can be repeated.
    pub fn seed_or_fresh(&self) -> u64 {
        self.seed.unwrap_or_else(|| {
            // Short enough to survive as a number in JSON.
            let seed = rand::random::<u64>() >> 16;
            console::note(format_args!("seed {seed}"));
            seed
        })
    }

    /// A solver whose time limit holds whatever the backend does.
    pub fn solver(&self, registry: &Registry, spec: &str) -> Result<Solver, Box<dyn std::error::Error>> {
        let solver = Solver::from_registry(registry, spec)?.with_seed(self.seed.unwrap_or(0));
        Ok(match self.timeout {
            Some(timeout) => solver.with_timeout(timeout).with_worker(Launch::this_program()?),
            None => solver,
        })
    }
}

#[derive(Args)]
#[command(next_help_heading = "Rules")]
pub(super) struct RuleArgs {
    /// Rules that the input does not state: latin, diagonal, windoku, anti-knight, ..., or a model file. Repeatable
    #[arg(long = "variant", value_name = "NAME")]
    variants: Vec<String>,
    /// The side of the grid
    #[arg(long, value_parser = RangedU64ValueParser::<usize>::new().range(1..=MAX_SIDE as u64), value_name = "N")]
    size: Option<usize>,
    /// The height and width of the boxes, such as 3x2 [default: as square as possible, wider than high]
    #[arg(long = "box", value_parser = Regions::parse_box_shape, value_name = "HxW")]
    boxes: Option<(usize, usize)>,
    /// The symbols of grids above 9x9: 1-9A, 0-9A, A-Z, numbers or two-digits
    #[arg(long, value_name = "NAME")]
    alphabet: Option<Alphabet>,
}

impl RuleArgs {
    pub fn options(&self) -> Result<ReadOptions, String> {
        let variants = self.variants.iter().map(|name| catalog::variant(name)).collect::<Result<_, _>>()?;
        Ok(ReadOptions { syntax: None, variants, boxes: self.boxes, size: self.size, alphabet: self.alphabet })
    }

    /// The rules that the flags give, for a command that has no puzzle to bring marks. The default side is 9.
    pub fn shared_rules(&self) -> Result<Arc<Rules>, String> {
        let options = self.options()?;
        let of_boxes = self.boxes.map(|(height, width)| height.saturating_mul(width));
        let of_layout = options.variants.iter().find_map(Variant::side);
        options.rules(self.size.or(of_boxes).or(of_layout).unwrap_or(9), None, Vec::new(), false)
    }

    /// Puzzles in the `line` format leave out the rules that flags gave, so the next command would not have them.
    pub fn warn_of_bare_lines(&self, format: Format) {
        let boxes = self.boxes.map(|(height, width)| format!("--box {height}x{width}"));
        let flags: Vec<_> = self.variants.iter().map(|name| format!("--variant {name}")).chain(boxes).collect();
        if format == Format::Line && !flags.is_empty() && !std::io::stdout().is_terminal() {
            console::note(format_args!(
                "warning: a line may not state its rules: use --format json, or give {} to whatever reads these",
                flags.join(" ")
            ));
        }
    }
}

#[derive(Args)]
pub(super) struct InputArgs {
    /// Files, datasets' names, or puzzles typed in place; - or nothing for standard input
    #[arg(value_name = "INPUT", help_heading = "Arguments")]
    pub inputs: Vec<OsString>,
    /// The format of the input, in place of the one detected: line, grid, pencilmarks, csv, json, fpuzzles,
    /// iss, sumocue, short-killer, sudokuwiki, solo, hodoku, opensudoku, dzn or layout
    #[arg(long = "from", value_name = "FORMAT", help_heading = "Arguments")]
    pub syntax: Option<Syntax>,
    #[command(flatten)]
    pub rules: RuleArgs,
}

impl InputArgs {
    /// Refuses `out` if it is one of the inputs, under whatever name.
    pub fn check_not_input(&self, out: &Path) -> Result<(), String> {
        // Opening anything else, such as a named pipe, could wait for ever.
        let file = |path: &Path| path.is_file().then(|| Handle::from_path(path).ok()).flatten();
        let Some(existing) = file(out) else { return Ok(()) };
        let handle = |word: &OsStr| match word.to_str() {
            Some("-") => Handle::stdin().ok(),
            name => file(word.as_ref()).or_else(|| file(&Dataset::named(name?)?.path()?)),
        };
        let stdin = self.inputs.is_empty().then_some(OsStr::new("-"));
        let words = self.inputs.iter().map(OsString::as_os_str).chain(self.rules.variants.iter().map(OsStr::new));
        if words.chain(stdin).filter_map(handle).any(|input| input == existing) {
            return Err(format!("{}: left as it was, because it is an input; write to another file", out.display()));
        }
        Ok(())
    }

    pub fn options(&self) -> Result<ReadOptions, String> {
        Ok(ReadOptions { syntax: self.syntax, ..self.rules.options()? })
    }
}

/// The inputs of a command that answers for each puzzle.
#[derive(Args)]
pub(super) struct EachPuzzleArgs {
    /// Add the puzzle to each answer as `input`, so that the output can be read again. The format is then json, or csv
    #[arg(long, help_heading = "Output and limits")]
    pub keep: bool,
    #[command(flatten)]
    pub source: InputArgs,
}

impl EachPuzzleArgs {
    pub fn format(&self, common: &Common) -> Result<Format, &'static str> {
        match common.format.filter(|_| self.keep) {
            Some(Format::Line | Format::Pretty) => Err("--keep needs --format json, its default, or csv"),
            None if self.keep => Ok(Format::Json),
            _ => Ok(common.format()),
        }
    }
}

impl std::ops::Deref for EachPuzzleArgs {
    type Target = InputArgs;

    fn deref(&self) -> &InputArgs {
        &self.source
    }
}

#[derive(Args)]
pub(super) struct BackendArg {
    /// The solver, as NAME or NAME:key=value,... (see `ninefold backends`)
    #[arg(long = "backend", short = 'b', default_value = "auto", value_name = "SPEC")]
    pub spec: String,
}
