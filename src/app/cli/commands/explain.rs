//! `explain` and `hint`: their flags, and the player's position that these describe.

use super::advice::Advice;
use super::improper::why_improper;
use crate::analysis::{Improper, Position, SchemeHint};
use crate::app::cli::Done;
use crate::app::cli::args::{Common, EachPuzzleArgs};
use crate::app::cli::pipeline::{self, Task};
use crate::io::format::Label;
use crate::model::Cell;
use crate::puzzle::Puzzle;
use crate::solve::{Solver, Status};
use crate::techniques::{Candidate, Repertoire};
use crate::util::budget::Meter;

#[derive(clap::Args)]
pub(in crate::app::cli) struct PositionArgs {
    /// A value that the player has written in, such as r1c2=5. Repeatable, or separated by commas
    #[arg(long, alias = "entry", value_parser = candidate, value_delimiter = ',', value_name = "CELL=VALUE")]
    enter: Vec<Candidate>,
    /// A candidate that the player has rubbed out
    #[arg(long, value_parser = candidate, value_delimiter = ',', value_name = "CELL=VALUE")]
    remove: Vec<Candidate>,
    /// The player's whole grid on one line, givens and entries together
    #[arg(long, value_name = "GRID")]
    state: Option<String>,
    /// The techniques to use: all, sukaku (those that `grade` rates with) or se121
    #[arg(long, default_value = "all", value_name = "SET")]
    techniques: Repertoire,
    #[command(flatten)]
    input: EachPuzzleArgs,
    #[command(flatten)]
    common: Common,
}

fn candidate(text: &str) -> Result<Candidate, String> {
    let parse =
        |(cell, value): (&str, &str)| Some(Candidate { cell: cell.parse().ok()?, value: value.trim().parse().ok()? });
    text.split_once('=').and_then(parse).ok_or_else(|| "write a cell and a value, such as r1c2=5".to_owned())
}

#[derive(Clone, Copy, PartialEq, clap::ValueEnum)]
enum By {
    /// The easiest step that a person could take
    Technique,
    /// The weakest propagation scheme that makes progress
    Scheme,
}

#[derive(clap::Args)]
#[command(after_help = "Examples:
  ninefold hint --stage 1 puzzle.sdk
  ninefold hint --enter r1c2=5,r3c3=4 8..9....3..1..4....9.521...9.......6.2...5.....5143...1.82.....43...6.2..6.....1.")]
pub(in crate::app::cli) struct HintArgs {
    /// How much to give away: 1 says where to look, 2 which technique, and 3 the move
    #[arg(long, default_value_t = 3, value_parser = clap::value_parser!(u8).range(1..=3), value_name = "1..3")]
    stage: u8,
    /// What kind of hint to give
    #[arg(long, default_value = "technique")]
    by: By,
    #[command(flatten)]
    position: PositionArgs,
}

impl HintArgs {
    pub fn run(self) -> Done {
        let PositionArgs { input, common, .. } = &self.position;
        pipeline::run(input, common, || Explaining { args: &self.position, hint: Some((self.stage, self.by)) })
    }
}

impl PositionArgs {
    pub fn run(self) -> Done {
        pipeline::run(&self.input, &self.common, || Explaining { args: &self, hint: None })
    }
}

struct Explaining<'a> {
    args: &'a PositionArgs,
    /// The stage and the kind of a hint. `None` for the whole path.
    hint: Option<(u8, By)>,
}

impl Task for Explaining<'_> {
    type Finding = Advice;

    fn run_labelled(&mut self, puzzles: &[Puzzle], labels: &[Label], mut take: impl FnMut(Advice)) {
        for (puzzle, label) in puzzles.iter().zip(labels) {
            let (Ok(advice) | Err(advice)) = self.advise(puzzle, label);
            take(advice);
        }
    }

    fn run(&mut self, puzzles: &[Puzzle], take: impl FnMut(Advice)) {
        self.run_labelled(puzzles, &vec![Label::new(Default::default()); puzzles.len()], take);
    }
}

impl Explaining<'_> {
    /// An error is advice too: it lets `?` end the work early.
    fn advise(&self, puzzle: &Puzzle, label: &Label) -> Result<Advice, Advice> {
        let meter = &mut self.args.common.budget().start();
        let mut position = Position::within(puzzle, meter.rest()).map_err(|improper| match improper {
            Improper::Unsolvable | Improper::Multiple => {
                Advice::None(improper.status(), self.diagnosis(&improper, puzzle, meter))
            }
            other => other.into(),
        })?;
        self.play(&mut position, puzzle, label).map_err(|problem| Advice::None("invalid", problem))?;
        let start = position.grid().clone();
        Ok(match self.hint {
            None => Advice::Steps(start, position.explain(self.args.techniques, meter)?, None),
            Some((_, By::Scheme)) if position.mistake().is_none() && start.values().contains(&0) => {
                position.weakest_scheme(meter)?.map_or(Advice::NoScheme, |SchemeHint { scheme, placed, removed }| {
                    Advice::Scheme(Box::new(scheme), placed, removed)
                })
            }
            Some((stage, _)) => {
                let step = position.next_step(self.args.techniques, meter)?;
                Advice::Steps(start, step.into_iter().collect(), Some(stage))
            }
        })
    }

    /// Why a puzzle is improper, and whatever clashes among its givens and the player's entries.
    fn diagnosis(&self, improper: &Improper, puzzle: &Puzzle, meter: &Meter) -> String {
        let side = puzzle.side();
        let mut reason = why_improper(improper, puzzle);
        if *improper == Improper::Unsolvable {
            reason += &suspects(puzzle, meter);
        }
        let board = puzzle.rules().board();
        let entries = self.args.enter.iter().filter(|entry| board.contains(entry.cell));
        let entries = entries.filter_map(|entry| Some((entry.cell.index(side), board.number(entry.value)?)));
        let played = entries
            .filter(|&(cell, _)| puzzle.grid()[cell] == 0)
            .fold(puzzle.clone(), |played, (cell, number)| played.with_given(cell, number));
        let (known, all) = (puzzle.clashes(), played.clashes());
        let added: Vec<_> = all.iter().filter(|clash| !known.contains(clash)).map(ToString::to_string).collect();
        if added.is_empty() { reason } else { format!("{reason}. The entries clash: {}", added.join("; ")) }
    }

    /// Makes the moves that the record has saved, and then those of the flags.
    fn play(&self, position: &mut Position, puzzle: &Puzzle, label: &Label) -> Result<(), String> {
        let field = |wanted: &str| label.fields().find(|&(name, _)| name == wanted).map(|(_, value)| value);
        let side = position.grid().side();
        for text in field("state").into_iter().chain(self.args.state.as_deref()) {
            puzzle
                .rules()
                .require_ordinary("a state")
                .map_err(|problem| problem + ": give the entries with --enter")?;
            let state: Puzzle = text.parse().map_err(|error| format!("the state: {error}"))?;
            if state.side() != side {
                return Err(format!("the state is not {side}x{side}"));
            }
            for (cell, value) in state.grid().entries() {
                position.enter(Candidate { cell: Cell::at(cell, side), value })?;
            }
        }
        self.args.enter.iter().try_for_each(|&entry| position.enter(entry))?;
        let saved = field("rubbed_out").into_iter().flat_map(str::split_whitespace).map(candidate);
        saved.chain(self.args.remove.iter().copied().map(Ok)).try_for_each(|removed| position.remove(removed?))
    }
}

/// Advice for an unsolvable puzzle. A player may have typed the grid as it stands, with a wrong entry among
/// the givens, so this names each value without which the puzzle would be proper.
fn suspects(puzzle: &Puzzle, meter: &Meter) -> String {
    let mut solver = Solver::auto();
    let is_culprit = |&(cell, _): &(usize, u8)| {
        solver.set_budget(meter.rest());
        solver.prove_unique(&puzzle.clone().with_given(cell, 0)).status() == Status::Unique
    };
    let culprits: Vec<_> =
        puzzle.grid().entries().filter(is_culprit).map(|(cell, _)| Cell::at(cell, puzzle.side())).collect();
    let advice = "If some values are your own entries, give them with --enter or --state";
    if culprits.is_empty() {
        format!(". {advice}")
    } else {
        format!(". It has one without any one of {}. {advice}", Cell::list(&culprits))
    }
}
