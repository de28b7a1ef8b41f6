//! `generate`: new puzzles to a recipe, made on several threads and written in order.

use std::ops::{Range, RangeInclusive};
use std::path::Path;
use std::sync::atomic::{AtomicBool, Ordering};

use crate::analysis::generate::{Distinct, GenerateError, Generated, Generator, MOST_REPEATS, Order, Recipe};
use crate::analysis::grade::Level;
use crate::app::cli::args::{Common, RuleArgs};
use crate::app::cli::console::Format;
use crate::app::cli::pipeline::{Finding, Item, Page, Totals};
use crate::app::cli::{Done, Exit, console};
use crate::backend::Registry;
use crate::io::format::table::Value;
use crate::io::format::{LARGEST_RECORD, Label, read_pattern, read_text};
use crate::model::{Regions, Symmetry};
use crate::puzzle::{Puzzle, Rules};
use crate::techniques::Technique;
use crate::util::parallel::{self, Worker};
use crate::util::text::counted;

#[derive(clap::Args)]
#[command(
    group = clap::ArgGroup::new("amount").args(["clues", "pattern"]).multiple(true),
    after_help = "Each puzzle has a minute, unless --timeout says otherwise, and the first that fails ends the batch.

Examples:
  ninefold generate --count 10 --level 3 --symmetry rotate180
  ninefold generate --variant killer --technique innies-and-outies --format json
  ninefold generate --size 6 --pattern x....x.x..x...xx....xx...x..x.x....x
  ninefold generate --variant latin --size 30 --holes 320"
)]
pub(in crate::app::cli) struct Args {
    /// How many puzzles to make
    #[arg(long, short = 'n', default_value_t = 1, value_name = "N")]
    count: u64,
    /// The level: 1 to 5, or its name
    #[arg(long, value_parser = Level::parse, value_name = "1..5")]
    level: Option<u8>,
    /// A rating, or a range such as 3..4.5
    #[arg(long, value_parser = Recipe::parse_rating, value_name = "RANGE")]
    rating: Option<RangeInclusive<f64>>,
    /// A technique that `explain` must use, such as x-wing
    #[arg(long, value_name = "NAME")]
    technique: Option<Technique>,
    /// A scheme that must solve the puzzle without search
    #[arg(long, value_name = "SCHEME")]
    scheme: Option<String>,
    /// How many clues to leave [default: as few as digging reaches]
    #[arg(long, value_name = "N")]
    clues: Option<usize>,
    /// The cells that get clues: a puzzle, or a line or a file with x for a clue and . for a blank
    #[arg(long, conflicts_with = "holes", allow_hyphen_values = true, value_name = "MASK")]
    pattern: Option<String>,
    /// Remove clues with no test of uniqueness
    #[arg(long, requires = "amount")]
    allow_multiple: bool,
    /// Remove this many clues with no test of uniqueness, as for a quasigroup with holes
    #[arg(long, conflicts_with = "clues", value_name = "N")]
    holes: Option<usize>,
    /// The pattern of the clues: none, rotate180, rotate90, mirror, flip, diagonal, anti-diagonal or full
    #[arg(long, default_value = "none", value_name = "NAME")]
    symmetry: Symmetry,
    /// The order of digging: random, reading, snake or jump
    #[arg(long, default_value = "random", value_name = "NAME")]
    order: Order,
    #[command(flatten)]
    rules: RuleArgs,
    #[command(flatten)]
    common: Common,
}

impl Args {
    fn recipe(&self, registry: &Registry) -> Result<Recipe, Box<dyn std::error::Error>> {
        let options = self.rules.options()?;
        let boxes = options.boxes.map(|(height, width)| Regions::boxes(height, width)).transpose()?;
        let pattern = self.pattern.as_deref().map(pattern).transpose()?;
        let of_pattern = pattern.as_ref().map(|cells| cells.len().isqrt());
        let side = options.size.or(boxes.as_ref().map(Regions::side)).or(of_pattern).unwrap_or(9);
        let clues_left = |holes| (side * side).checked_sub(holes).ok_or("there are more holes than cells");
        let left = self.holes.map(clues_left).transpose()?;
        let mut recipe = Recipe::for_variants(side, boxes, &options.variants)?;
        recipe.clues = self.clues.or(left);
        recipe.pattern = pattern;
        recipe.unique = !self.allow_multiple && left.is_none();
        recipe.level = self.level;
        recipe.rating = self.rating.clone();
        recipe.technique = self.technique;
        recipe.scheme = self.scheme.as_deref().map(|text| registry.scheme(text)).transpose()?;
        recipe.symmetry = self.symmetry;
        recipe.order = self.order;
        recipe.budget.timeout = self.common.timeout.or(recipe.budget.timeout);
        // An impossible recipe is refused here, before any output.
        Generator::new(recipe.clone(), 0)?;
        Ok(recipe)
    }

    pub fn run(self, registry: &Registry) -> Done {
        let recipe = self.recipe(registry)?;
        let (format, threads) = (self.common.format(), self.common.threads());
        let seed = self.common.seed_or_fresh();
        let mut label = Label::new(self.rules.options()?.alphabet.unwrap_or_default());
        label.states_rules = recipe.has_marks();
        if !label.states_rules && Rules::standard(recipe.rules.side()).as_ref() != Ok(&recipe.rules) {
            self.rules.warn_of_bare_lines(format);
        }
        let mut totals = Totals::start(format.into(), Made::COLUMNS);
        let bar = console::ticking(console::progress_bar(self.count, self.common.quiet));
        let has_failed = AtomicBool::new(false);
        let mut batch = Batch {
            recipe: &recipe,
            format,
            label,
            seed,
            distinct: Distinct::default(),
            written: 0,
            repeats: 0,
            has_failed: &has_failed,
        };
        let mut next = 0;
        // A puzzle that repeats an earlier one is left out, so it may take several rounds to reach the count.
        while batch.written < self.count && batch.repeats < MOST_REPEATS && !has_failed.load(Ordering::Relaxed) {
            let missing = self.count - batch.written;
            let mut indexes = next..next + missing;
            let size = recipe.batch().min(missing.div_ceil(threads as u64));
            let workers = threads.min(missing as usize);
            let new_worker = || Making {
                generator: Generator::new(recipe.clone(), seed).expect("the recipe has been checked"),
                size,
                indexes: 0..0,
                has_failed: &has_failed,
            };
            next = indexes.end;
            parallel::in_order(workers, &mut indexes, &|| Box::new(new_worker()), &mut |made| {
                let page = batch.page(made);
                bar.suspend(|| totals.emit(page));
                bar.set_position(batch.written);
            })?;
        }
        drop(bar);
        let is_exhausted = batch.repeats >= MOST_REPEATS;
        if is_exhausted {
            console::note(format_args!(
                "only {} came out different; the rest were repeats",
                counted(batch.written as usize, "puzzle")
            ));
        }
        Ok(totals.finish(self.common.quiet).max(if is_exhausted { Exit::Unanswered } else { Exit::Answered }))
    }
}

/// The pattern in a file, or typed in place.
fn pattern(word: &str) -> Result<Vec<bool>, String> {
    let in_file = Path::new(word).is_file().then(|| read_text(word.as_ref(), LARGEST_RECORD));
    let text = in_file.transpose().map_err(|error| format!("{word}: {error}"))?;
    read_pattern(text.as_deref().unwrap_or(word)).map_err(|error| match text {
        Some(_) => format!("{word}:{}: {}", error.line, error.cause),
        None => format!("--pattern is no file, and no pattern: {}", error.cause),
    })
}

type Results = Vec<Result<Generated, GenerateError>>;

/// The puzzles written so far.
struct Batch<'a> {
    recipe: &'a Recipe,
    format: Format,
    label: Label,
    seed: u64,
    distinct: Distinct,
    written: u64,
    /// The repeats since the last puzzle that was written.
    repeats: u64,
    has_failed: &'a AtomicBool,
}

impl Batch<'_> {
    /// The output for the next results, without repeats, and with nothing after the first failure.
    fn page(&mut self, results: Results) -> Page {
        let mut page = Page::new(self.format.into(), "puzzle".into(), self.written as usize, results.len());
        for made in results {
            if self.has_failed.load(Ordering::Relaxed) || self.repeats >= MOST_REPEATS {
                break;
            } else if made.as_ref().is_ok_and(|made| !self.distinct.admits(&made.puzzle, self.recipe)) {
                self.repeats += 1;
                continue;
            }
            self.has_failed.store(made.is_err(), Ordering::Relaxed);
            self.written += 1;
            self.repeats = 0;
            self.label.line = self.written as usize;
            let puzzle =
                made.as_ref().map_or_else(|_| Puzzle::empty(self.recipe.rules.clone()), |made| made.puzzle.clone());
            page.add(&Item { puzzle: &puzzle, label: &self.label }, &Made { made, seed: self.seed });
        }
        page
    }
}

/// One thread's generator, and the indexes of the puzzles that it has taken on.
struct Making<'a> {
    generator: Generator,
    /// How many indexes to take at once.
    size: u64,
    indexes: Range<u64>,
    has_failed: &'a AtomicBool,
}

impl Worker<Range<u64>> for Making<'_> {
    type Done = Results;

    fn take(&mut self, left: &mut Range<u64>) -> bool {
        self.indexes = left.start..left.end.min(left.start.saturating_add(self.size));
        left.start = self.indexes.end;
        !self.indexes.is_empty() && !self.has_failed.load(Ordering::Relaxed)
    }

    fn work(&mut self) -> Results {
        let results = self.generator.make_many(self.indexes.clone());
        if results.iter().any(Result::is_err) {
            // Nothing after a failure is written, so this thread need make no more.
            self.size = 0;
        }
        results
    }

    fn bytes(&self, results: &Results) -> usize {
        size_of_val(results.as_slice())
    }
}

/// One puzzle, or the failure to make it.
struct Made {
    made: Result<Generated, GenerateError>,
    seed: u64,
}

impl Finding for Made {
    const COLUMNS: &[&str] = &[
        "status",
        "puzzle",
        "solution",
        "clues",
        "seed",
        "box_height",
        "box_width",
        "regions",
        "rules",
        "excluded",
        "reason",
    ];

    fn status(&self) -> (&'static str, bool) {
        match self.made {
            Ok(_) => ("generated", true),
            Err(GenerateError::Impossible(_)) => ("unsolvable", false),
            Err(GenerateError::NotReached { .. }) => ("unknown", false),
        }
    }

    fn line(&self, item: &Item<'_>, out: &mut Vec<u8>) {
        out.extend(if self.made.is_ok() { item.write(item.puzzle) } else { self.status().0.to_owned() }.bytes());
    }

    fn pretty(&self, item: &Item<'_>) -> String {
        let puzzle = item.puzzle;
        let drawing = match puzzle.givens().excluded() {
            _ if self.made.is_err() => return String::new(),
            [] => item.draw(puzzle.grid()),
            _ => crate::io::format::draw_candidates(puzzle.rules(), &puzzle.candidates(), item.label.alphabet),
        };
        format!("{drawing}# {}\n", counted(puzzle.clues(), "clue"))
    }

    fn fields(&self, item: &Item<'_>) -> Vec<Value> {
        let Ok(Generated { puzzle, solution }) = &self.made else { return Vec::new() };
        [item.puzzle_field(puzzle), item.field(solution), puzzle.clues().into(), Value::Count(self.seed)]
            .into_iter()
            .chain(Item::rule_fields(puzzle))
            .collect()
    }

    fn reason(&self, _: &Item<'_>) -> Option<String> {
        self.made.as_ref().err().map(ToString::to_string)
    }
}
