//! `audit`: one report on a whole set.

use std::collections::HashSet;
use std::ffi::OsString;
use std::sync::{Arc, Mutex};

use indicatif::ProgressBar;

use super::improper::{analysts, why_improper};
use crate::analysis::Analyst;
use crate::analysis::audit::{Audit, AuditGroup, AuditOptions, AuditReport, Examined, Offender, Place};
use crate::analysis::classes::Class;
use crate::app::cli::args::{BackendArg, Common, InputArgs};
use crate::app::cli::console::Format;
use crate::app::cli::inputs::{Batch, Inputs, Trouble, TroubleKind};
use crate::app::cli::pipeline::{self, Each, Item, Sheet, Task};
use crate::app::cli::{Done, Exit, console, prompt};
use crate::backend::Registry;
use crate::io::format::table::{Table, Value};
use crate::puzzle::Puzzle;
use crate::util::columns;
use crate::util::parallel::lock;
use crate::util::text::{counted, printable, thousands};

/// The groups of each kind that a report for people names.
const GROUPS_SHOWN: usize = 5;

#[derive(clap::Args)]
#[command(
    after_help = "An offender has no solution or many, has a clue to spare, or repeats an earlier puzzle in another
form. The exit status is 1 if there is any. Ctrl-C prints the report on the puzzles examined so far.

Examples:
  ninefold audit seventeen --clues 17 --group-by grid,pattern
  ninefold audit my-finds.txt --against royle17 --backend sat"
)]
pub(in crate::app::cli) struct Args {
    /// Also say which proper puzzles are in no form in this set. Repeatable
    #[arg(long, value_name = "SET")]
    against: Vec<OsString>,
    /// Also flag each puzzle that has any other number of clues
    #[arg(long, value_name = "N")]
    clues: Option<usize>,
    /// Group the puzzles by solution grid or by pattern of cells, up to equivalence. Repeatable
    #[arg(long, value_delimiter = ',', ignore_case = true, hide_possible_values = true, value_name = "grid|pattern")]
    group_by: Vec<Grouping>,
    #[command(flatten)]
    backend: BackendArg,
    #[command(flatten)]
    input: InputArgs,
    #[command(flatten)]
    common: Common,
}

#[derive(Clone, Copy, PartialEq, Eq, clap::ValueEnum)]
enum Grouping {
    #[value(alias = "solution")]
    Grid,
    Pattern,
}

impl Args {
    pub fn run(self, registry: &Registry) -> Done {
        let new_analyst = analysts(&self.backend, registry, &self.common)?;
        let known = (!self.against.is_empty()).then(|| self.known_classes()).transpose()?;
        let mut inputs = prompt::inputs(&self.input)?;
        let [by_grid, by_pattern] = [Grouping::Grid, Grouping::Pattern].map(|kind| self.group_by.contains(&kind));
        let options = AuditOptions { clues: self.clues, by_grid, by_pattern };
        let auditing = Arc::new(Mutex::new(Auditing {
            audit: Audit::new(options),
            known,
            format: self.common.format(),
            exit: Exit::Answered,
            bar: console::ticking(console::spinner(self.common.quiet)),
            has_ended: false,
        }));
        let shared = auditing.clone();
        console::on_interrupt(move || {
            let mut auditing = lock(&shared);
            auditing.end(true);
            // The lock is never released, so that nothing else is printed before the process ends.
            std::mem::forget(auditing);
        });
        let new_task = || Examining { analyst: new_analyst(), options, is_compared: !self.against.is_empty() };
        pipeline::drive(&mut inputs, &self.common, new_task, Notes::new, |notes| lock(&auditing).add(notes))?;
        Ok(lock(&auditing).end(false))
    }

    /// The classes of the `--against` sets. An unreadable record there is an error, as it could make a
    /// puzzle look new.
    fn known_classes(&self) -> Result<HashSet<Class>, Box<dyn std::error::Error>> {
        let (mut known, mut failure) = (HashSet::new(), None);
        let add = |notes: Notes<Class>| {
            for (_, note) in notes.notes {
                match note {
                    Ok(class) => drop(known.insert(class)),
                    Err(trouble) if trouble.kind == TroubleKind::Warning => console::note(trouble.message),
                    Err(trouble) => drop(failure.get_or_insert(trouble.message)),
                }
            }
        };
        let mut inputs = Inputs::new(&self.against, self.input.rules.options()?);
        pipeline::drive(&mut inputs, &self.common, || Each(Class::of), Notes::new, add)?;
        failure.map_or(Ok(known), |failure| Err(failure.into()))
    }
}

/// An audit under way. Whichever comes first, the end of the input or Ctrl-C, prints its report.
struct Auditing {
    audit: Audit,
    /// The classes of the `--against` sets, if there are any.
    known: Option<HashSet<Class>>,
    format: Format,
    exit: Exit,
    bar: ProgressBar,
    has_ended: bool,
}

impl Auditing {
    fn add(&mut self, notes: Notes<Examined>) {
        for (place, note) in notes.notes {
            match note {
                Ok(examined) => self.audit.add(place, examined),
                Err(trouble) => {
                    self.bar.suspend(|| console::note(&trouble.message));
                    self.exit = self.exit.max(trouble.exit());
                    if trouble.kind == TroubleKind::InvalidRecord {
                        self.audit.offenders.push(Offender { place, problem: "invalid", detail: trouble.cause });
                    }
                }
            }
        }
        self.bar.set_position(self.audit.puzzles as u64);
    }

    /// Prints the report, unless that has been done or there is nothing in it.
    fn end(&mut self, is_interrupted: bool) -> Exit {
        self.bar.finish_and_clear();
        let audit = &self.audit;
        if !self.has_ended && (audit.puzzles > 0 || !audit.offenders.is_empty()) {
            let found = audit.report(self.known.as_ref());
            match self.format {
                Format::Pretty | Format::Line => console::print(report(&found, is_interrupted)),
                format => console::print_table(&table(&found, is_interrupted), format),
            }
        }
        self.has_ended = true;
        self.exit.max(if audit.offenders.is_empty() { Exit::Answered } else { Exit::Unanswered })
    }
}

struct Examining {
    analyst: Analyst,
    options: AuditOptions,
    is_compared: bool,
}

impl Task for Examining {
    type Finding = Examined;

    fn least_batch(&self, puzzle: &Puzzle) -> usize {
        self.analyst.batch_for(puzzle)
    }

    fn run(&mut self, puzzles: &[Puzzle], take: impl FnMut(Examined)) {
        self.analyst.examine(puzzles, self.options, self.is_compared, &why_improper).into_iter().for_each(take);
    }
}

/// The findings of one batch, each with its place.
struct Notes<F> {
    file: Arc<str>,
    index: usize,
    notes: Vec<(Place, Result<F, Trouble>)>,
}

impl<F> Notes<F> {
    fn new(batch: &Batch) -> Self {
        Self { file: batch.source.clone(), index: batch.records_before, notes: Vec::new() }
    }

    fn push(&mut self, line: usize, id: Option<&str>, note: Result<F, Trouble>) {
        self.notes.push((Place { index: self.index, file: self.file.clone(), line, id: id.map(str::to_owned) }, note));
    }
}

impl<F: Send> Sheet<F> for Notes<F> {
    fn add(&mut self, item: &Item<'_>, finding: F) {
        self.index += 1;
        self.push(item.label.line, item.label.id(), Ok(finding));
    }

    fn add_trouble(&mut self, trouble: &Trouble) {
        self.index += usize::from(trouble.kind == TroubleKind::InvalidRecord);
        self.push(trouble.line, None, Err(trouble.clone()));
    }

    fn bytes(&self) -> usize {
        size_of_val(self.notes.as_slice())
    }
}

fn table(audit: &AuditReport, is_interrupted: bool) -> Table {
    let fields: [(&str, Value); 14] = [
        ("puzzles", audit.puzzles.into()),
        ("unique", audit.unique.into()),
        ("minimal", audit.minimal.into()),
        ("distinct", audit.distinct.into()),
        ("new", audit.new.into()),
        ("grids", audit.by_grid.as_ref().map(Vec::len).into()),
        ("patterns", audit.by_pattern.as_ref().map(Vec::len).into()),
        ("compared_as_written", audit.compared_as_written.into()),
        ("clues", Value::json(&audit.clues)),
        ("new_puzzles", audit.new_puzzles.as_ref().map(Value::json).into()),
        ("by_grid", audit.by_grid.as_ref().map(Value::json).into()),
        ("by_pattern", audit.by_pattern.as_ref().map(Value::json).into()),
        ("offenders", Value::json(&audit.offenders)),
        ("interrupted", is_interrupted.then_some(Value::Bool(true)).into()),
    ];
    let (names, row): (Vec<_>, Vec<_>) = fields.into_iter().unzip();
    let mut table = Table::new(&names);
    table.rows.push(row);
    table.without_empty_columns()
}

fn report(audit: &AuditReport, is_interrupted: bool) -> String {
    let count = |name: &str, count: usize| vec![name.to_owned(), thousands(count as u64)];
    let mut totals = vec![
        count("puzzles", audit.puzzles),
        count("unique", audit.unique),
        count("minimal", audit.minimal),
        count("distinct", audit.distinct),
    ];
    totals.extend(audit.new.map(|new| count("new", new)));
    totals.push(count("offenders", audit.offenders.len()));
    let spread: Vec<_> =
        audit.clues.iter().map(|(clues, &count)| format!("{} with {clues}", thousands(count as u64))).collect();
    totals.push(vec!["clues".to_owned(), spread.join(", ")]);

    let mut lines = Vec::new();
    for (name, groups) in [("grid", &audit.by_grid), ("pattern", &audit.by_pattern)] {
        let Some(groups) = groups else { continue };
        let alike = groups.chunk_by(|a, b| a.puzzles.len() == b.puzzles.len());
        let sizes: Vec<_> = alike
            .rev()
            .map(|alike| format!("{} with {}", thousands(alike.len() as u64), alike[0].puzzles.len()))
            .collect();
        totals.push(vec![format!("{name}s"), format!("{}: {}", thousands(groups.len() as u64), sizes.join(", "))]);
        let describe = |AuditGroup { form, puzzles }: &AuditGroup| {
            format!("{} have the {name} {form}", counted(puzzles.len(), "puzzle"))
        };
        lines.extend(groups.iter().filter(|group| group.puzzles.len() > 1).take(GROUPS_SHOWN).map(describe));
    }
    if let Some(as_written) = audit.compared_as_written {
        let puzzles = counted(as_written, "puzzle");
        lines.push(format!("With no minlex form, and so compared only as written: {puzzles}"));
    }
    let at = |Place { file, line, id, .. }: &Place| {
        format!("{file}:{line}{}", id.as_ref().map(|id| format!(" ({id})")).unwrap_or_default())
    };
    lines.extend(audit.new_puzzles.iter().flatten().map(|place| format!("{}: new", at(place))));
    for Offender { place, problem, detail } in &audit.offenders {
        lines.push(format!("{}: {problem}: {detail}", at(place)));
    }
    if is_interrupted {
        lines.push(format!("Interrupted: this covers only the first {}.", counted(audit.puzzles, "puzzle")));
    }
    let lines: String = lines.iter().map(|line| printable(line) + "\n").collect();
    columns::aligned(totals, &|_| false) + &lines
}
