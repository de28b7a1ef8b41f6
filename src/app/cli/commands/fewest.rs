//! `fewest`: the least number of clues for a size and a variant, proved or bounded.

use std::time::Duration;

use crate::analysis::{Fewest, Undecided};
use crate::app::cli::args::{Common, RuleArgs};
use crate::app::cli::console::Format;
use crate::app::cli::pipeline::{Finding, Item, Page, Totals};
use crate::app::cli::{Done, console};
use crate::io::format::Label;
use crate::io::format::table::Value;
use crate::puzzle::Puzzle;
use crate::util::budget::{Budget, Cancel};
use crate::util::parallel;
use crate::util::text::{counted, thousands};

const DEFAULT_TIME: Duration = Duration::from_secs(60);

#[derive(clap::Args)]
#[command(
    after_help = "The proof lists one full grid of each class, and scans each. If that is out of reach, the answer is a
lower bound and the best puzzle found, and the exit status is 1. It has a minute, unless --timeout says
otherwise, and Ctrl-C prints what is known by then.

Examples:
  ninefold fewest --size 4
  ninefold fewest --size 6 --variant diagonal --format json"
)]
pub(in crate::app::cli) struct Args {
    #[command(flatten)]
    rules: RuleArgs,
    #[command(flatten)]
    common: Common,
}

impl Args {
    pub fn run(self) -> Done {
        let (rules, format) = (self.rules.shared_rules()?, self.common.format());
        let cancel = Cancel::new();
        let budget = Budget { timeout: self.common.timeout.or(Some(DEFAULT_TIME)), cancel: Some(cancel.clone()) };
        ctrlc::set_handler(move || cancel.raise())?;
        let mut totals = Totals::start(format.into(), Fewest::COLUMNS);
        let bar = console::ticking(console::status_line(self.common.quiet));
        bar.set_message(format!("the fewest clues of a {} puzzle", rules.summary()));
        let seed = self.common.seed.unwrap_or(0);
        let found = parallel::pool(self.common.threads())?.install(|| Fewest::prove(&rules, &budget, seed));
        drop(bar);
        let mut label = Label::new(self.rules.options()?.alphabet.unwrap_or_default());
        label.line = 1;
        let puzzle = found.puzzle.clone().unwrap_or_else(|| Puzzle::empty(rules));
        let item = Item { puzzle: &puzzle, label: &label };
        let mut page = Page::new(format.into(), "fewest".into(), 0, 1);
        page.add(&item, &found);
        totals.emit(page);
        if format == Format::Line && found.is_exact() && !self.common.quiet {
            console::note(verdict(&found));
        }
        Ok(totals.finish(true))
    }
}

fn verdict(found: &Fewest) -> String {
    let classes = |grids: usize| {
        format!("{} {} of full grids", thousands(grids as u64), if grids == 1 { "class" } else { "classes" })
    };
    let over = found.grids.map(|grids| format!(", over {}", classes(grids))).unwrap_or_default();
    match found.clues() {
        None if found.is_exact() => "no grid obeys these rules".to_owned(),
        None => format!("a proper puzzle has at least {}, and none was found", counted(found.lower_bound, "clue")),
        Some(clues) if found.is_exact() => format!("the fewest clues are {clues}, proved{over}"),
        Some(clues) => format!("the fewest clues are from {} to {clues}{over}", found.lower_bound),
    }
}

impl Finding for Fewest {
    const COLUMNS: &[&str] = &[
        "status",
        "clues",
        "exact",
        "lower_bound",
        "grids",
        "puzzle",
        "box_height",
        "box_width",
        "regions",
        "rules",
        "excluded",
        "reason",
    ];

    fn status(&self) -> (&'static str, bool) {
        match (self.is_exact(), &self.puzzle) {
            (true, Some(_)) => ("proved", true),
            (true, None) => ("unsolvable", false),
            _ if matches!(self.cut_short, Some(Undecided::Unsupported(_))) => ("unsupported", false),
            (false, _) => ("unknown", false),
        }
    }

    /// The clues, as a range if they are not proved, and then the puzzle.
    fn line(&self, item: &Item<'_>, out: &mut Vec<u8>) {
        let Some(clues) = self.clues() else { return out.extend(self.status().0.bytes()) };
        let from = if self.is_exact() { String::new() } else { format!("{}..", self.lower_bound) };
        out.extend(format!("{from}{clues} {}", item.write(item.puzzle)).bytes());
    }

    fn pretty(&self, item: &Item<'_>) -> String {
        let drawing = self.puzzle.as_ref().map(|puzzle| item.draw(puzzle.grid())).unwrap_or_default();
        if self.status().1 { format!("{drawing}# {}\n", verdict(self)) } else { drawing }
    }

    fn fields(&self, item: &Item<'_>) -> Vec<Value> {
        let puzzle = self.puzzle.as_ref().map(|puzzle| item.field(puzzle.grid()));
        let bound = (self.grids != Some(0)).then_some(self.lower_bound);
        let found = [self.clues().into(), Value::Bool(self.is_exact()), bound.into(), self.grids.into(), puzzle.into()];
        found.into_iter().chain(Item::rule_fields(item.puzzle)).collect()
    }

    fn reason(&self, item: &Item<'_>) -> Option<String> {
        let known = item.puzzle.rules().is_classic().then(|| ". McGuire, Tugemann and Civario proved 17".to_owned());
        Some(self.cut_short.iter().map(|cause| format!("{cause}; ")).chain([verdict(self)]).chain(known).collect())
    }
}
