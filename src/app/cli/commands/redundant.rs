//! `redundant`: the clues that each puzzle can lose, any one alone.

use super::improper::{Diagnosis, OracleArgs};
use super::spare_rules;
use crate::analysis::{Analyst, Improper, RedundantRules};
use crate::app::cli::Done;
use crate::app::cli::args::{Common, EachPuzzleArgs};
use crate::app::cli::console::Format;
use crate::app::cli::pipeline::{self, Finding, Item, Task};
use crate::backend::Registry;
use crate::io::format::draw_marked;
use crate::io::format::table::Value;
use crate::model::{Cell, Grid};
use crate::puzzle::Puzzle;
use crate::util::text::counted;

#[derive(clap::Args)]
#[command(after_help = "Each listed clue can go alone. To remove as many as possible together, use `minimize`.
A rule goes by its place, from 0, in the list `rules` of the puzzle's JSON.

Examples:
  ninefold redundant easy
  ninefold redundant --why r1c4 004300209005009001070060043006002087190007400050083000600000105003508690042910300")]
pub(in crate::app::cli) struct Args {
    /// Show the second solution that appears without this clue, such as r1c4. Repeatable
    #[arg(long, value_name = "CELL")]
    why: Vec<Cell>,
    /// Also try each cage, line, dot and other rule, and whether a line can be shorter
    #[arg(long)]
    rules: bool,
    #[command(flatten)]
    oracle: OracleArgs,
    #[command(flatten)]
    input: EachPuzzleArgs,
    #[command(flatten)]
    common: Common,
}

impl Args {
    pub fn run(self, registry: &Registry) -> Done {
        let new_analyst = self.oracle.analysts(registry, &self.common)?;
        // The line format has no room for a second grid.
        let format = match self.input.format(&self.common)? {
            Format::Line if !self.why.is_empty() => Format::Pretty,
            format => format,
        };
        pipeline::run_as(format, &self.input, &self.common, || Listing { analyst: new_analyst(), args: &self })
    }
}

struct Listing<'a> {
    analyst: Analyst,
    args: &'a Args,
}

struct Spare {
    cells: Vec<Cell>,
    /// For each cell asked about, the solution that appears without its clue.
    reasons: Vec<(Cell, Option<Grid>)>,
    /// `None` if they were not tried.
    rules: Option<RedundantRules>,
}

struct Listed(Result<Spare, Box<Diagnosis>>);

impl Task for Listing<'_> {
    type Finding = Listed;

    fn least_batch(&self, puzzle: &Puzzle) -> usize {
        self.analyst.batch_for(puzzle)
    }

    fn run(&mut self, puzzles: &[Puzzle], mut take: impl FnMut(Listed)) {
        for (puzzle, cells) in puzzles.iter().zip(self.analyst.redundant_batch(puzzles)) {
            let spare = cells.and_then(|cells| {
                let reason = |&cell: &Cell| Ok((cell, self.analyst.solution_without(puzzle, cell)?));
                let reasons = self.args.why.iter().map(reason).collect::<Result<_, Improper>>()?;
                Ok(Spare {
                    cells,
                    reasons,
                    rules: self.args.rules.then(|| self.analyst.redundant_rules(puzzle)).transpose()?,
                })
            });
            let diagnose = |improper| Diagnosis::new(&self.analyst, self.args.common.timeout, puzzle, improper);
            take(Listed(spare.map_err(diagnose)));
        }
    }
}

impl Finding for Listed {
    const COLUMNS: &[&str] = &[
        "status",
        "clues",
        "redundant",
        "second_solutions",
        "conflict",
        "candidates",
        "add",
        "reason",
        "tried",
        "redundant_rules",
        "shorter_rules",
        "rules",
    ];

    fn status(&self) -> (&'static str, bool) {
        match &self.0 {
            Ok(spare) if spare.cells.is_empty() && spare.rules.iter().all(|spare| spare.rules.is_empty()) => {
                ("minimal", true)
            }
            Ok(_) => ("not-minimal", true),
            Err(diagnosis) => (diagnosis.improper.status(), false),
        }
    }

    fn line(&self, _: &Item<'_>, out: &mut Vec<u8>) {
        match &self.0 {
            Ok(spare) => {
                let rules = spare.rules.iter().flat_map(|spare| &spare.rules).map(|place| format!("rule{place}"));
                let words: Vec<_> = spare.cells.iter().map(Cell::to_string).chain(rules).collect();
                out.extend(words.join(" ").bytes());
            }
            Err(_) => out.extend(self.status().0.bytes()),
        }
    }

    fn pretty(&self, item: &Item<'_>) -> String {
        let Spare { cells, reasons, rules } = match &self.0 {
            Ok(spare) => spare,
            Err(diagnosis) => return diagnosis.pretty(item),
        };
        let (puzzle, clues) = (item.puzzle, counted(item.puzzle.clues(), "clue"));
        let marked = |grid, cells: &[Cell]| draw_marked(puzzle.rules(), grid, cells, item.label.alphabet);
        let mut text = marked(puzzle.grid(), cells);
        text += &match cells.len() {
            0 if puzzle.clues() == 0 => "it has no givens\n".to_owned(),
            0 if puzzle.rules().extras().is_empty() => format!("minimal: it needs all its {clues}\n"),
            0 => format!("it needs all its {}\n", counted(puzzle.clues(), "given")),
            count => format!("{count} of {clues} can go, any one alone: {}\n", Cell::list(cells)),
        };
        text.extend(self.caveat(item).map(|caveat| format!("{caveat}\n")));
        if let Some(RedundantRules { rules, shorter }) = rules {
            let extras = puzzle.rules().extras();
            text += &format!("{} of {} can go, any one alone\n", rules.len(), counted(extras.len(), "rule"));
            text += &spare_rules::listed(rules.iter().map(|&place| (place, &extras[place])), "can go");
            text += &spare_rules::listed(shorter.iter().map(|(place, rule)| (*place, rule)), "can be shorter");
        }
        for (cell, second) in reasons {
            let is_clue = cell.is_within(puzzle.side()) && puzzle.grid()[cell.index(puzzle.side())] != 0;
            text += &match second {
                Some(grid) => format!("without {cell}, this is a solution too:\n{}", marked(grid, &[*cell])),
                None if is_clue => format!("without {cell}, there is still only one solution\n"),
                None => format!("{cell} is not a clue\n"),
            };
        }
        text
    }

    fn fields(&self, item: &Item<'_>) -> Vec<Value> {
        let clues = item.puzzle.clues().into();
        match &self.0 {
            Ok(Spare { cells, reasons, rules }) => {
                let by_cell = reasons.iter().map(|(cell, second)| (cell, second.as_ref().map(|grid| item.field(grid))));
                let seconds =
                    (!reasons.is_empty()).then(|| Value::json(by_cell.collect::<std::collections::BTreeMap<_, _>>()));
                let mut fields = vec![clues, Value::Cells(cells.clone()), seconds.into()];
                // The three columns of a diagnosis stay empty.
                fields.resize(6, Value::Missing);
                fields.push(spare_rules::tried(item.puzzle, rules.is_some()));
                if let Some(RedundantRules { rules, shorter }) = rules {
                    let all = Value::json(item.puzzle.rules().extras());
                    fields.extend([Value::json(rules), spare_rules::shorter_field(shorter), all]);
                }
                fields
            }
            Err(diagnosis) => {
                [clues, Value::Missing, Value::Missing].into_iter().chain(diagnosis.fields(item)).collect()
            }
        }
    }

    fn caveat(&self, item: &Item<'_>) -> Option<&'static str> {
        spare_rules::caveat(item.puzzle, self.0.as_ref().ok()?.rules.is_some())
    }

    fn reason(&self, item: &Item<'_>) -> Option<String> {
        self.0.as_ref().err().map(|diagnosis| diagnosis.reason(item))
    }
}
