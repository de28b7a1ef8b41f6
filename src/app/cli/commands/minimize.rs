//! `minimize`: a minimal sub-puzzle of each puzzle, or the smallest.

use super::improper::{Diagnosis, OracleArgs};
use super::spare_rules;
use crate::analysis::{Analyst, Minimized};
use crate::app::cli::Done;
use crate::app::cli::args::{Common, EachPuzzleArgs};
use crate::app::cli::pipeline::{self, Finding, Item, Task};
use crate::backend::Registry;
use crate::io::format::table::Value;
use crate::io::format::{draw, write_line};
use crate::model::{Cell, Symmetry};
use crate::puzzle::Puzzle;
use crate::util::text::counted;

#[derive(clap::Args)]
#[command(
    after_help = "--seed sets the order in which clues are tried. Under --timeout the puzzle printed is still proper,
and the exit status is 1 if it is not proved minimal, or with --exact smallest.

Examples:
  ninefold minimize --seed 7 --symmetry rotate180 easy
  ninefold minimize --exact --timeout 10s --format json easy"
)]
pub(in crate::app::cli) struct Args {
    /// Find the smallest proper sub-puzzle, and prove it so
    #[arg(long)]
    exact: bool,
    /// After the givens, also remove cages, lines, dots and other rules
    #[arg(long, conflicts_with = "exact")]
    rules: bool,
    /// Cut each line that is left as short as it can be
    #[arg(long, requires = "rules")]
    shorten: bool,
    /// Remove a clue only together with its images (see `ninefold generate --help`)
    #[arg(long, default_value = "none", value_name = "NAME")]
    symmetry: Symmetry,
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
        self.input.rules.warn_of_bare_lines(self.input.format(&self.common)?);
        pipeline::run(&self.input, &self.common, || Reducing {
            analyst: new_analyst().with_symmetry(self.symmetry),
            args: &self,
        })
    }
}

struct Reducing<'a> {
    analyst: Analyst,
    args: &'a Args,
}

struct Reduced<'a> {
    result: Result<Minimized, Box<Diagnosis>>,
    args: &'a Args,
}

impl<'a> Task for Reducing<'a> {
    type Finding = Reduced<'a>;

    fn least_batch(&self, puzzle: &Puzzle) -> usize {
        if self.args.exact || self.args.rules { 1 } else { self.analyst.batch_for(puzzle) }
    }

    fn run(&mut self, puzzles: &[Puzzle], mut take: impl FnMut(Reduced<'a>)) {
        let results = match self.args.exact {
            true => puzzles.iter().map(|puzzle| self.analyst.minimum(puzzle)).collect(),
            false if self.args.rules => {
                puzzles.iter().map(|puzzle| self.analyst.minimize_rules(puzzle, self.args.shorten)).collect()
            }
            false => self.analyst.minimize_batch(puzzles),
        };
        for (puzzle, result) in puzzles.iter().zip(results) {
            let diagnose = |improper| Diagnosis::new(&self.analyst, self.args.common.timeout, puzzle, improper);
            take(Reduced { result: result.map_err(diagnose), args: self.args });
        }
    }
}

impl Finding for Reduced<'_> {
    const COLUMNS: &'static [&'static str] = &[
        "status",
        "puzzle",
        "clues",
        "removed",
        "exact",
        "lower_bound",
        "box_height",
        "box_width",
        "regions",
        "rules",
        "excluded",
        "conflict",
        "candidates",
        "add",
        "reason",
        "tried",
        "removed_rules",
        "shorter_rules",
    ];

    fn status(&self) -> (&'static str, bool) {
        match &self.result {
            Ok(reduced) if reduced.is_exact() => ("minimum", true),
            Ok(reduced) if reduced.cut_short.is_none() => ("minimal", true),
            Ok(_) => ("unknown", false),
            Err(diagnosis) => (diagnosis.improper.status(), false),
        }
    }

    fn line(&self, item: &Item<'_>, out: &mut Vec<u8>) {
        match &self.result {
            // Flags cannot restate rules of which some have gone.
            Ok(reduced) if reduced.puzzle.rules() != item.puzzle.rules() => {
                out.extend(write_line(&reduced.puzzle, item.label.alphabet, true).bytes())
            }
            Ok(reduced) => out.extend(item.write(&reduced.puzzle).bytes()),
            Err(_) => out.extend(self.status().0.bytes()),
        }
    }

    fn pretty(&self, item: &Item<'_>) -> String {
        let Minimized { puzzle, removed, removed_rules, shorter_rules, .. } = match &self.result {
            Ok(reduced) => reduced,
            Err(diagnosis) => return diagnosis.pretty(item),
        };
        let lost = if removed.is_empty() { "none".to_owned() } else { Cell::list(removed) };
        let claim = if let (word, true) = self.status() { word } else { "proper" };
        let mut text = draw(puzzle.rules(), puzzle.grid(), item.label.alphabet);
        text += &format!("# {claim}, with {}; removed: {lost}\n", counted(puzzle.clues(), "clue"));
        text.extend(self.caveat(item).map(|caveat| format!("# {caveat}\n")));
        text += &spare_rules::listed(
            removed_rules.iter().map(|&place| (place, &item.puzzle.rules().extras()[place])),
            "is removed",
        );
        let verdict = if self.args.shorten { "is now shorter" } else { "can be shorter" };
        text + &spare_rules::listed(shorter_rules.iter().map(|(place, rule)| (*place, rule)), verdict)
    }

    fn fields(&self, item: &Item<'_>) -> Vec<Value> {
        match &self.result {
            Ok(reduced @ Minimized { puzzle, removed, lower_bound, .. }) => [
                item.puzzle_field(puzzle),
                puzzle.clues().into(),
                Value::Cells(removed.clone()),
                Value::Bool(reduced.is_exact()),
                (*lower_bound).into(),
            ]
            .into_iter()
            .chain(Item::rule_fields(puzzle))
            // The three columns of a diagnosis stay empty.
            .chain(std::iter::repeat_n(Value::Missing, 3))
            .chain([spare_rules::tried(item.puzzle, self.args.rules)])
            .chain(self.args.rules.then(|| Value::json(&reduced.removed_rules)))
            .chain(self.args.rules.then(|| spare_rules::shorter_field(&reduced.shorter_rules)))
            .collect(),
            // The ten columns from `puzzle` to `excluded` stay empty.
            Err(diagnosis) => std::iter::repeat_n(Value::Missing, 10).chain(diagnosis.fields(item)).collect(),
        }
    }

    fn caveat(&self, item: &Item<'_>) -> Option<&'static str> {
        spare_rules::caveat(item.puzzle, self.args.rules).filter(|_| self.result.is_ok())
    }

    fn reason(&self, item: &Item<'_>) -> Option<String> {
        match &self.result {
            Ok(Minimized { puzzle, lower_bound: Some(bound), cut_short, .. }) => {
                Some(format!("{}; the smallest has from {bound} to {} clues", cut_short.as_ref()?, puzzle.clues()))
            }
            Ok(Minimized { cut_short, .. }) => Some(format!("{}; more clues may be able to go", cut_short.as_ref()?)),
            Err(diagnosis) => Some(diagnosis.reason(item)),
        }
    }
}
