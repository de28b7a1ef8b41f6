//! What the commands that need a proper puzzle share: their flags, and the account of one that is not.

use std::time::Duration;

use serde_json::json;

use crate::analysis::{Ambiguity, Analyst, Improper, Undecided};
use crate::app::cli::args::{BackendArg, Common};
use crate::app::cli::pipeline::Item;
use crate::backend::{AUTO, Registry};
use crate::io::format::table::Value;
use crate::io::format::{draw_candidates, draw_marked};
use crate::model::Cell;
use crate::puzzle::Puzzle;
use crate::util::budget::Budget;

/// The diagnosis is an extra, so it must not hold up the verdict for ever.
const DIAGNOSIS_LIMIT: Duration = Duration::from_secs(10);
/// The most clashes that one message lists.
const MOST_CLASHES: usize = 10;

// The flags that say what it takes for a puzzle to stay proper.
#[derive(clap::Args)]
pub(super) struct OracleArgs {
    /// Keep the puzzle solvable without search by this scheme (see `ninefold propagate --help`)
    #[arg(long, short, value_name = "SCHEME")]
    scheme: Option<String>,
    #[command(flatten)]
    backend: BackendArg,
}

impl OracleArgs {
    /// Makes an analyst for each thread.
    pub fn analysts(
        &self,
        registry: &Registry,
        common: &Common,
    ) -> Result<impl Fn() -> Analyst + Sync + use<>, Box<dyn std::error::Error>> {
        let new_analyst = analysts(&self.backend, registry, common)?;
        let scheme = self.scheme.as_deref().map(|text| registry.scheme(text)).transpose()?;
        Ok(move || match scheme {
            Some(scheme) => new_analyst().with_scheme(scheme),
            None => new_analyst(),
        })
    }
}

/// Makes an analyst for each thread.
pub(super) fn analysts(
    backend: &BackendArg,
    registry: &Registry,
    common: &Common,
) -> Result<impl Fn() -> Analyst + Sync + use<>, Box<dyn std::error::Error>> {
    let solver = common.solver(registry, &backend.spec)?;
    // Under `auto` the analyst keeps its own solver, and its shortcuts.
    let chosen = (backend.spec != AUTO).then(|| solver.settings().clone());
    let (budget, seed) = (common.budget(), common.seed.unwrap_or(0));
    Ok(move || {
        let analyst = Analyst::new().with_budget(budget.clone()).with_seed(seed);
        match &chosen {
            Some(settings) => analyst.with_solver(settings.solver()),
            None => analyst,
        }
    })
}

/// The givens that break a rule between them, if any do.
pub(super) fn clashes(puzzle: &Puzzle) -> Option<String> {
    let clashes: Vec<_> = puzzle.clashes().iter().take(MOST_CLASHES).map(ToString::to_string).collect();
    (!clashes.is_empty()).then(|| format!("the givens clash: {}", clashes.join("; ")))
}

/// Why a puzzle is not proper, with any givens that clash. Unlike a [`Diagnosis`], it takes no search.
pub(super) fn why_improper(improper: &Improper, puzzle: &Puzzle) -> String {
    match clashes(puzzle).filter(|_| *improper == Improper::Unsolvable) {
        Some(clashes) => format!("{improper}: {clashes}"),
        None => improper.to_string(),
    }
}

/// Why a puzzle is not proper, with the clues that conflict or those that would make it so.
pub(super) struct Diagnosis {
    pub improper: Improper,
    conflict: Option<Vec<Cell>>,
    ambiguity: Option<Ambiguity>,
    cut_short: Option<Undecided>,
}

impl Diagnosis {
    pub fn new(analyst: &Analyst, timeout: Option<Duration>, puzzle: &Puzzle, improper: Improper) -> Box<Self> {
        let mut analyst = analyst.clone().with_budget(Budget::timeout(timeout.unwrap_or(DIAGNOSIS_LIMIT)));
        let (mut conflict, mut ambiguity) = (None, None);
        let examined = match improper {
            Improper::Unsolvable => analyst.conflict(puzzle).map(|found| conflict = found),
            Improper::Multiple => analyst.ambiguity(puzzle).map(|found| ambiguity = found),
            Improper::NeedsSearch(_) | Improper::Undecided(_) => Ok(()),
        };
        Box::new(Self { improper, conflict, ambiguity, cut_short: examined.err() })
    }

    pub fn pretty(&self, item: &Item<'_>) -> String {
        let (rules, alphabet) = (item.puzzle.rules(), item.label.alphabet);
        match &self.ambiguity {
            Some(ambiguity) => {
                draw_candidates(rules, &ambiguity.candidates, alphabet) + "# the values that each cell can take\n"
            }
            None => draw_marked(rules, item.puzzle.grid(), self.conflict.as_deref().unwrap_or_default(), alphabet),
        }
    }

    /// The `conflict`, `candidates` and `add` fields.
    pub fn fields(&self, item: &Item<'_>) -> [Value; 3] {
        let board = item.puzzle.rules().board();
        let additions = |ambiguity: &Ambiguity| {
            Value::Json(
                ambiguity
                    .additions
                    .iter()
                    .map(|&(cell, number)| json!({ "cell": cell, "value": board.value(number) }))
                    .collect(),
            )
        };
        let candidates = self.ambiguity.as_ref().map(|ambiguity| item.notation().candidates(&ambiguity.candidates));
        [self.conflict.clone().map(Value::Cells), candidates, self.ambiguity.as_ref().map(additions)].map(Value::from)
    }

    pub fn reason(&self, item: &Item<'_>) -> String {
        let side = item.puzzle.side();
        let clue = |cell: Cell, value| format!("{cell}={}", item.notation().symbol(value));
        let more = match (&self.conflict, &self.ambiguity, &self.cut_short) {
            (Some(cells), ..) if cells.is_empty() => ", even with no clues".to_owned(),
            (Some(cells), ..) => {
                let clues: Vec<_> =
                    cells.iter().map(|&cell| clue(cell, item.puzzle.grid()[cell.index(side)])).collect();
                format!("; these clues conflict: {}", clues.join(" "))
            }
            (_, Some(ambiguity), _) => {
                let clues: Vec<_> = ambiguity.additions.iter().map(|&(cell, value)| clue(cell, value)).collect();
                format!("; to make it proper, add {}", clues.join(" "))
            }
            (.., Some(cause)) => format!("; the search for the cause stopped: {cause}"),
            _ => String::new(),
        };
        format!("{}{more}", self.improper)
    }
}
