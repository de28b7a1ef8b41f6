//! `scan`: every minimal proper puzzle with few clues in each grid, printed as it is found.

use std::path::PathBuf;
use std::sync::{Arc, Mutex};
use std::time::{Duration, Instant};

use clap::builder::RangedU64ValueParser;
use indicatif::ProgressBar;

use super::improper::why_improper;
use crate::analysis::{Improper, Scan, ScanEvent, Scanned};
use crate::app::cli::args::{Common, EachPuzzleArgs};
use crate::app::cli::console::Format;
use crate::app::cli::inputs::Batch;
use crate::app::cli::pipeline::{Finding, Form, Item, Page, Totals};
use crate::app::cli::{Done, Exit, console, prompt};
use crate::io::catalog;
use crate::io::format::table::Value;
use crate::util::budget::{Budget, Cancel};
use crate::util::parallel::lock;
use crate::util::text::{brief_time, counted};

/// How often a log is told of the progress.
const LOG_INTERVAL: Duration = Duration::from_secs(10);

#[derive(clap::Args)]
#[command(
    after_help = "An input is a full grid, or a proper puzzle whose solution is scanned. The line format has a line for
each puzzle as it is found, and then `unknown` if the scan was cut short: so no output is a proof that
there is none. The json and csv formats have a record for each grid, and note the finds on standard error.

A scan saves its progress every second. After Ctrl-C, a kill or --timeout, the same command goes on.

Examples:
  ninefold scan --clues 17 639241785284765193517983624123857946796432851458619237342178569861594372975326418
  ninefold scan --clues 8 --format json --timeout 10s six"
)]
pub(in crate::app::cli) struct Args {
    /// List the puzzles with at most this many clues
    #[arg(long, value_name = "N")]
    clues: usize,
    /// Stop each grid after this many puzzles
    #[arg(long, value_parser = RangedU64ValueParser::<usize>::new().range(1..), value_name = "N")]
    limit: Option<usize>,
    /// The folder for the saved progress [default: scans, in the cache folder]
    #[arg(long, value_name = "DIR")]
    checkpoints: Option<PathBuf>,
    /// Neither save any progress, nor go on from any
    #[arg(long, conflicts_with = "checkpoints")]
    no_checkpoints: bool,
    #[command(flatten)]
    input: EachPuzzleArgs,
    #[command(flatten)]
    common: Common,
}

impl Args {
    fn scan(&self, cancel: Cancel) -> Scan {
        let budget = Budget { cancel: Some(cancel), ..self.common.budget() };
        let scan = Scan::new(self.clues).with_budget(budget).with_threads(self.common.threads());
        let scan = self.limit.into_iter().fold(scan, Scan::with_limit);
        let folder = self.checkpoints.clone().or_else(|| Some(catalog::cache_folder()?.join("scans")));
        folder.into_iter().filter(|_| !self.no_checkpoints).fold(scan, Scan::with_checkpoints)
    }

    pub fn run(self) -> Done {
        let form = Form { format: self.input.format(&self.common)?, keeps_input: self.input.keep };
        self.input.rules.warn_of_bare_lines(form.format);
        let (mut inputs, mut batch) = (prompt::inputs(&self.input)?, Batch::default());
        // Ctrl-C cancels the scan, and ends the process once that has saved its progress and written its record.
        let (cancel, at_work) = (Cancel::new(), Arc::new(Mutex::new(())));
        let (scan, shared) = (self.scan(cancel.clone()), (cancel.clone(), at_work.clone()));
        console::on_interrupt(move || {
            shared.0.raise();
            std::mem::forget(lock(&shared.1));
        });
        let mut totals = Totals::start(form, Found::COLUMNS);
        let (mut finished_files, mut can_go_on) = (Vec::new(), false);
        // Grids go one at a time, as each has all the threads.
        while !cancel.is_raised() && inputs.fill(&mut batch, &|_| 1) {
            let _at_work = lock(&at_work);
            let mut page = Page::new(form, batch.source.clone(), batch.records_before, 1);
            batch.troubles.iter().for_each(|trouble| page.add_trouble(trouble, Found::COLUMNS));
            for (puzzle, label) in batch.puzzles.iter().zip(&batch.labels) {
                totals.emit(page.take());
                let item = Item { puzzle, label };
                let found = Display::new(&self, form.format, &item).watch(&scan);
                if let Ok(Scanned { checkpoint: Some(file), exact, cut_short, .. }) = &found.scanned {
                    finished_files.extend(exact.then(|| file.clone()));
                    can_go_on |= cut_short.is_some();
                }
                page.add(&item, &found);
            }
            totals.emit(page);
        }
        // The files of finished grids stay while there is more to do, so that going on does not scan those again.
        if !can_go_on && !cancel.is_raised() {
            finished_files.iter().for_each(|file| drop(std::fs::remove_file(file)));
        }
        Ok(totals.finish(self.common.quiet).max(if cancel.is_raised() { Exit::Unanswered } else { Exit::Answered }))
    }
}

/// What is shown of one grid's scan while it runs.
struct Display<'a> {
    args: &'a Args,
    format: Format,
    item: &'a Item<'a>,
    bar: ProgressBar,
    found: usize,
    logged: Instant,
    is_resumed: bool,
}

impl<'a> Display<'a> {
    fn new(args: &'a Args, format: Format, item: &'a Item<'a>) -> Self {
        let bar = console::ticking(console::share_bar(args.common.quiet));
        Self { args, format, item, bar, found: 0, logged: Instant::now(), is_resumed: false }
    }

    fn watch(mut self, scan: &Scan) -> Found<'a> {
        let started = Instant::now();
        let scanned = scan.run_watched(self.item.puzzle, &mut |event| self.show(event));
        Found { scanned, is_resumed: self.is_resumed, args: self.args, seconds: started.elapsed().as_secs_f64() }
    }

    fn show(&mut self, event: ScanEvent<'_>) {
        let is_quiet = self.args.common.quiet;
        self.is_resumed |= matches!(event, ScanEvent::Resumed(_));
        match event {
            ScanEvent::Found(puzzle) => {
                self.found += 1;
                self.bar.set_message(format!("{} found", counted(self.found, "puzzle")));
                let line = self.item.write(puzzle);
                self.bar.suspend(|| match self.format {
                    Format::Line => console::print(line + "\n"),
                    Format::Pretty => {
                        console::print(format!(
                            "{}# {}: {line}\n\n",
                            self.item.draw(puzzle.grid()),
                            counted(puzzle.clues(), "clue")
                        ));
                    }
                    Format::Json | Format::Csv if is_quiet => {}
                    Format::Json | Format::Csv => console::note(format_args!("found {line}")),
                });
            }
            ScanEvent::Progress(share) => {
                console::set_share(&self.bar, share);
                if !is_quiet && self.logged.elapsed() > LOG_INTERVAL && self.bar.is_hidden() {
                    self.logged = Instant::now();
                    console::note(format_args!(
                        "about {:.0}% scanned, {} found",
                        100.0 * share,
                        counted(self.found, "puzzle")
                    ));
                }
            }
            ScanEvent::Resumed(_) if is_quiet => {}
            ScanEvent::Resumed(share) => {
                self.bar
                    .suspend(|| console::note(format_args!("resuming a saved scan, about {:.0}% done", 100.0 * share)));
            }
            ScanEvent::Warning(warning) => self.bar.suspend(|| console::note(format_args!("warning: {warning}"))),
        }
    }
}

struct Found<'a> {
    scanned: Result<Scanned, Improper>,
    /// If so, the `seconds` are only those of this run.
    is_resumed: bool,
    args: &'a Args,
    seconds: f64,
}

impl Finding for Found<'_> {
    const COLUMNS: &'static [&'static str] = &["status", "puzzles", "exact", "count", "seconds", "resumed", "reason"];

    fn status(&self) -> (&'static str, bool) {
        match &self.scanned {
            Ok(scanned) if scanned.exact => ("scanned", true),
            Ok(scanned) if Some(scanned.puzzles.len()) == self.args.limit => ("stopped", true),
            Ok(_) => ("unknown", false),
            Err(improper) => (improper.status(), false),
        }
    }

    /// The finds have had their lines.
    fn has_line(&self) -> bool {
        !self.status().1
    }

    fn line(&self, _: &Item<'_>, out: &mut Vec<u8>) {
        out.extend(self.status().0.bytes());
    }

    fn pretty(&self, _: &Item<'_>) -> String {
        let Ok(Scanned { puzzles, exact, .. }) = &self.scanned else { return String::new() };
        let (bound, found) = (if *exact { "exactly" } else { "at least" }, counted(puzzles.len(), "minimal puzzle"));
        let (clues, time) = (counted(self.args.clues, "clue"), brief_time(self.seconds));
        format!("# its grid holds {bound} {found} with at most {clues}, in {time}\n")
    }

    fn fields(&self, item: &Item<'_>) -> Vec<Value> {
        let Ok(Scanned { puzzles, exact, .. }) = &self.scanned else { return vec![Value::Missing, Value::Bool(false)] };
        let grids = item.notation().fields(&puzzles.iter().map(|puzzle| puzzle.grid().clone()).collect::<Vec<_>>());
        vec![
            grids,
            Value::Bool(*exact),
            puzzles.len().into(),
            Value::Seconds(self.seconds),
            self.is_resumed.then_some(Value::Bool(true)).into(),
        ]
    }

    fn reason(&self, item: &Item<'_>) -> Option<String> {
        Some(match &self.scanned {
            Ok(Scanned { puzzles, cut_short, checkpoint, .. }) => {
                let cause =
                    cut_short.as_ref().map_or("the list is as long as a scan allows".to_owned(), ToString::to_string);
                let advice =
                    if checkpoint.is_some() && cut_short.is_some() { ", and the same command goes on" } else { "" };
                format!("{cause}, with {} found; there may be more{advice}", counted(puzzles.len(), "puzzle"))
            }
            Err(improper) => why_improper(improper, item.puzzle),
        })
    }
}
