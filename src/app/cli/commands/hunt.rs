//! `hunt`: prints puzzles with few clues or a high rating, as they are found.

use std::ffi::OsString;
use std::ops::RangeInclusive;
use std::time::{Duration, Instant};

use crate::analysis::generate::{GenerateError, Hunt, RatedPuzzle, RatingHunt, Recipe};
use crate::app::cli::args::{Common, RuleArgs};
use crate::app::cli::console::Format;
use crate::app::cli::inputs::{Batch, Inputs, TroubleKind};
use crate::app::cli::{Done, Exit, console};
use crate::io::format::table::{Value, append_csv, append_json};
use crate::io::format::{Alphabet, draw, rule_fields};
use crate::puzzle::Puzzle;
use crate::util::budget::{Budget, Cancel, parse_duration};
use crate::util::parallel;
use crate::util::text::{brief_time, counted};

const CLASSIC_CLUES: usize = 17;
const DEFAULT_TIME: Duration = Duration::from_secs(60);
/// How often a log is told of the progress.
const LOG_INTERVAL: Duration = Duration::from_secs(10);
/// Enough to fill the vector lanes, and few enough to look at the clock often.
const STARTS_AT_ONCE: usize = 256;
const COLUMNS: [&str; 5] = ["index", "puzzle", "clues", "step", "seed"];
/// The column that a hunt by rating adds.
const RATING: &str = "rating";

#[derive(clap::Args)]
#[command(
    after_help = "Each puzzle is printed as it is found, so Ctrl-C loses nothing. With no bound, a hunt lasts a minute.
A seed finds the same puzzles in the same order, whatever the threads. The exit status is 1 if it found
none, or fewer than --count.

Examples:
  ninefold hunt --clues 19 --count 5
  ninefold hunt --rating 10..12
  ninefold hunt --size 6 --variant diagonal --time 2s
  ninefold hunt --time 10min --seed 1 > finds.txt"
)]
pub(in crate::app::cli) struct Args {
    /// Print the puzzles with at most this many clues [default: 17 for classic 9x9, and otherwise fewer than any before]
    #[arg(long, value_name = "N")]
    clues: Option<usize>,
    /// Search towards harder puzzles, and print those with such a rating: 10..12, or 10.. for any from there up
    #[arg(long, value_parser = Recipe::parse_rating, conflicts_with = "clues", value_name = "RANGE")]
    rating: Option<RangeInclusive<f64>>,
    /// Stop after finding this many
    #[arg(long, short = 'n', value_name = "N")]
    count: Option<usize>,
    /// Stop after this many steps, which are taken eight at a time
    #[arg(long, value_name = "N")]
    steps: Option<u64>,
    /// Stop after this long, such as 10min, reading the inputs included. --timeout means the same here
    #[arg(long, value_parser = parse_duration, value_name = "TIME")]
    time: Option<Duration>,
    /// Proper puzzles to start from [default: generated ones]
    #[arg(value_name = "INPUT")]
    starts: Vec<OsString>,
    #[command(flatten)]
    rules: RuleArgs,
    #[command(flatten)]
    common: Common,
}

impl Args {
    pub fn run(self) -> Done {
        let seed = self.common.seed_or_fresh();
        let format = self.common.format();
        let cancel = Cancel::new();
        let (rules, alphabet) = (self.rules.shared_rules()?, self.rules.options()?.alphabet.unwrap_or_default());
        self.rules.warn_of_bare_lines(format);
        let is_unbounded = self.count.is_none() && self.steps.is_none();
        let time = self.time.or(self.common.timeout).or(is_unbounded.then_some(DEFAULT_TIME));
        let started = Instant::now();
        let meter = Budget { timeout: time, cancel: Some(cancel.clone()) }.start();
        let clues = self.clues.or(rules.is_classic().then_some(CLASSIC_CLUES));
        let mut hunt: Box<dyn Search> = match self.rating.clone() {
            Some(range) => Box::new(RatingHunt::new(rules.clone(), range, seed)?.with_meter(meter)),
            None => Box::new(Hunt::under(rules.clone(), clues, seed)?.with_meter(meter)),
        };
        let rule_fields =
            rule_fields(&Puzzle::empty(rules)).into_iter().map(|(name, value)| (name, Value::Json(value)));
        let rule_fields: Vec<_> = rule_fields.collect();
        let has_time = || time.is_none_or(|time| started.elapsed() < time);
        self.add_starts(&mut *hunt, &has_time)?;
        let interrupt = cancel.clone();
        ctrlc::set_handler(move || interrupt.raise())?;
        let threads = parallel::pool(self.common.threads())?;
        if format == Format::Csv {
            let names = COLUMNS
                .into_iter()
                .chain(self.rating.is_some().then_some(RATING))
                .chain(rule_fields.iter().map(|(name, _)| name.as_str()));
            console::print(names.collect::<Vec<_>>().join(",") + "\n");
        }
        let bar = console::spinner(self.common.quiet);
        let wanted = self.count.unwrap_or(usize::MAX);
        let mut found = 0;
        let mut next_log = LOG_INTERVAL;
        let state = |hunt: &dyn Search, found| {
            let best = hunt.best_in_words(alphabet).map(|best| format!("; {best}")).unwrap_or_default();
            let steps = counted(hunt.steps() as usize, "step");
            let time = brief_time(started.elapsed().as_secs_f64());
            format!("{} found in {steps} and {time}{best}", counted(found, "puzzle"))
        };
        while found < wanted && !cancel.is_raised() && self.steps.is_none_or(|steps| hunt.steps() < steps) && has_time()
        {
            for find in threads.install(|| hunt.round()).iter().take(wanted - found) {
                found += 1;
                bar.suspend(|| {
                    console::print(written((format, alphabet), found, find, [hunt.steps(), seed], &rule_fields))
                });
            }
            hunt.failure().cloned().map_or(Ok(()), Err)?;
            bar.set_position(hunt.steps());
            bar.set_message(state(&*hunt, found));
            if bar.is_hidden() && !self.common.quiet && started.elapsed() > next_log {
                console::note(bar.message());
                next_log += LOG_INTERVAL;
            }
        }
        drop(bar);
        let is_enough = found >= self.count.unwrap_or(1);
        if !self.common.quiet || !is_enough {
            console::note(state(&*hunt, found));
        }
        Ok(if is_enough { Exit::Answered } else { Exit::Unanswered })
    }

    /// Gives the hunt the puzzles of the inputs, for as long as there is time.
    fn add_starts(&self, hunt: &mut dyn Search, has_time: &dyn Fn() -> bool) -> Result<(), String> {
        let (mut inputs, mut batch) = (Inputs::new(&self.starts, self.rules.options()?), Batch::default());
        while !self.starts.is_empty() && inputs.fill(&mut batch, &|_| STARTS_AT_ONCE) {
            if !has_time() && !batch.puzzles.is_empty() {
                let read = counted(batch.records_before, "puzzle");
                console::note(format_args!("warning: the time ran out after {read} of those to start from"));
                break;
            }
            for trouble in batch.troubles.drain(..) {
                if trouble.kind == TroubleKind::Warning {
                    console::note(trouble.message)
                } else {
                    return Err(trouble.message);
                }
            }
            let placed = |(at, error): (usize, _)| format!("{}:{}: {error}", batch.source, batch.labels[at].line);
            hunt.start_from_all(&batch.puzzles).map_err(placed)?;
        }
        Ok(())
    }
}

/// A puzzle, with its rating if the hunt is by rating.
type Find = (Puzzle, Option<f64>);

/// What the command asks of either kind of hunt.
trait Search: Send {
    fn start_from_all(&mut self, puzzles: &[Puzzle]) -> Result<(), (usize, GenerateError)>;
    fn round(&mut self) -> Vec<Find>;
    fn steps(&self) -> u64;
    fn failure(&self) -> Option<&GenerateError>;
    /// The best that it has reached.
    fn best_in_words(&self, alphabet: Alphabet) -> Option<String>;
}

/// The methods that both hunts have under the same names.
macro_rules! alike_in_both {
    () => {
        fn start_from_all(&mut self, puzzles: &[Puzzle]) -> Result<(), (usize, GenerateError)> {
            self.start_from_all(puzzles)
        }

        fn steps(&self) -> u64 {
            self.steps()
        }

        fn failure(&self) -> Option<&GenerateError> {
            self.failure()
        }
    };
}

impl Search for Hunt {
    alike_in_both!();

    fn round(&mut self) -> Vec<Find> {
        self.round().into_iter().map(|puzzle| (puzzle, None)).collect()
    }

    fn best_in_words(&self, _: Alphabet) -> Option<String> {
        self.fewest_clues().map(|clues| format!("the fewest clues reached are {clues}"))
    }
}

impl Search for RatingHunt {
    alike_in_both!();

    fn round(&mut self) -> Vec<Find> {
        self.round().into_iter().map(|RatedPuzzle { puzzle, rating }| (puzzle, Some(rating))).collect()
    }

    fn best_in_words(&self, alphabet: Alphabet) -> Option<String> {
        let RatedPuzzle { puzzle, rating } = self.hardest()?;
        Some(format!("the hardest reached is rated {rating:.1}: {}", alphabet.line(puzzle.grid())))
    }
}

/// A find. The `rule_fields` follow the usual columns, so that it reads back under its rules.
fn written(
    (format, alphabet): (Format, Alphabet),
    index: usize,
    (puzzle, rating): &Find,
    [step, seed]: [u64; 2],
    rule_fields: &[(String, Value)],
) -> Vec<u8> {
    let (grid, line, mut out) = (puzzle.grid(), alphabet.line(puzzle.grid()), Vec::new());
    let row = [
        index.into(),
        Value::Grid(grid.clone(), alphabet),
        puzzle.clues().into(),
        Value::Count(step),
        Value::Count(seed),
    ];
    let rated = rating.map(Value::Number);
    let fields = COLUMNS
        .into_iter()
        .zip(&row)
        .chain(rated.iter().map(|rating| (RATING, rating)))
        .chain(rule_fields.iter().map(|(name, value)| (name.as_str(), value)));
    match format {
        Format::Line => out.extend((line + "\n").bytes()),
        Format::Pretty => {
            let drawing = draw(puzzle.rules(), grid, alphabet);
            let rated = rating.map(|rating| format!(", rated {rating:.1}")).unwrap_or_default();
            out.extend(format!("{drawing}# {} clues{rated}: {line}\n\n", puzzle.clues()).bytes());
        }
        Format::Json => append_json(fields, &mut out),
        Format::Csv => append_csv(fields.map(|(_, value)| value), &mut out),
    }
    out
}
