//! The rule-based solver: human techniques, easiest first, and nothing else.
//!
//! With guessing it is the method of Crook, "A Pencil-and-Paper Algorithm for Solving Sudoku
//! Puzzles" (2009): singles, preemptive sets, and then a choice that can be rubbed out.

use std::sync::Arc;

use super::{Backend, End, Found, Method, Refusal, Run, Search};
use crate::model::Givens;
use crate::puzzle::{Puzzle, Rules};
use crate::techniques::{CandidateGrid, Technique, step_among};
use crate::util::budget::{Limit, Meter};

/// The singles that Crook uses before his preemptive sets, and what a variant's own rules say directly.
const PLAIN: [Technique; 6] = [
    Technique::FullHouse,
    Technique::HiddenSingle,
    Technique::NakedSingle,
    Technique::RelatedCells,
    Technique::Sum,
    Technique::VariantRule,
];

/// Each guess keeps a copy of the grid, of some 66 bytes a cell, and every open cell may need a guess.
const MOST_CELLS_KEPT: usize = 30_000_000;

pub(super) fn method() -> Method {
    Method::new("rules", "human techniques alone, or Crook's pencil-and-paper method", |options| {
        let guess: bool = options.get("guess")?;
        let upto = match options.get::<String>("upto")?.as_str() {
            "auto" if guess => None,
            "auto" => Some(Technique::DynamicForcingChain),
            _ => Some(options.get("upto")?),
        };
        Ok(Reasoner { upto, guess, is_proper: options.get("proper")? })
    })
    .with_option(
        "upto",
        &["auto", "naked-single", "hidden-triple", "xy-chain"],
        "the hardest technique to use, where `auto` is `dynamic-forcing-chain`, or just singles if `guess` is true",
    )
    .with_option("guess", &["false", "true"], "when the techniques run out, look for preemptive sets and then guess")
    .with_option(
        "proper",
        &["false", "true"],
        "assume that there is one solution, which allows the uniqueness techniques",
    )
    .polling_meter()
}

#[derive(Clone, Copy)]
struct Reasoner {
    /// The hardest technique to use. `None` is just those of [`PLAIN`].
    upto: Option<Technique>,
    guess: bool,
    is_proper: bool,
}

impl Backend for Reasoner {
    fn prepare(&self, rules: &Arc<Rules>) -> Result<Box<dyn Search>, Refusal> {
        Ok(Box::new(RuleSearch { options: *self, rules: rules.clone() }))
    }
}

struct RuleSearch {
    options: Reasoner,
    rules: Arc<Rules>,
}

impl Search for RuleSearch {
    fn run(&mut self, givens: &Givens, _seed: u64, meter: &mut Meter, found: Found<'_>) -> Run {
        let puzzle = Puzzle::new(self.rules.clone(), givens.clone()).expect("the givens are for these rules");
        let cells = self.rules.cells();
        if self.options.guess && cells * (cells - puzzle.clues()) > MOST_CELLS_KEPT {
            return Run::new(End::Refused(Refusal::new("a board for each guess would not fit in memory")));
        }
        let mut player =
            Player { options: self.options, steps: 0, hardest: 0, sets: 0, guesses: 0, has_assumed_uniqueness: false };
        let end = player.play(&puzzle, meter, found).unwrap_or_else(End::from);
        let run = Run::new(end).counting("steps", player.steps).counting("hardest", player.hardest.into());
        if self.options.guess { run.counting("sets", player.sets).counting("guesses", player.guesses) } else { run }
    }
}

struct Player {
    options: Reasoner,
    steps: u64,
    /// The rating of the hardest step, in tenths.
    hardest: u16,
    sets: u64,
    guesses: u64,
    has_assumed_uniqueness: bool,
}

impl Player {
    fn play(&mut self, puzzle: &Puzzle, meter: &mut Meter, found: Found<'_>) -> Result<End, Limit> {
        if !puzzle.clashes().is_empty() {
            return Ok(End::Exhausted);
        }
        let work_a_step = 4 * puzzle.rules().cells() + puzzle.rules().constraints().len();
        let mut untried = vec![CandidateGrid::unproved(puzzle, self.options.is_proper)];
        while let Some(mut grid) = untried.pop() {
            while !grid.is_dead_end() {
                meter.tick(work_a_step)?;
                let Some(cell) = grid.narrowest_cell() else {
                    // Singles can fill a grid against a variant's rule, before its own technique has had a turn.
                    if puzzle.check(&grid.values).is_ok() && found(&grid.values).is_break() {
                        return Ok(End::CallerStopped);
                    }
                    break;
                };
                if self.deduce(&mut grid, meter)? {
                    continue;
                } else if !self.options.guess {
                    return Ok(End::GaveUp);
                } else if grid.cross_out_preemptive_set(meter)? {
                    self.sets += 1;
                } else {
                    self.guesses += 1;
                    untried.push(grid.guess(cell));
                }
            }
        }
        // A step that assumed one solution may have thrown others away.
        Ok(if self.has_assumed_uniqueness { End::GaveUp } else { End::Exhausted })
    }

    /// Takes the easiest step, and says whether there was one.
    fn deduce(&mut self, grid: &mut CandidateGrid, meter: &mut Meter) -> Result<bool, Limit> {
        let is_known = |technique: Technique| match self.options.upto {
            Some(hardest) => technique.rank() <= hardest.rank(),
            None => PLAIN.contains(&technique),
        };
        let Some(step) = step_among(grid, is_known, meter)? else { return Ok(false) };
        self.steps += 1;
        self.hardest = self.hardest.max(step.tenths);
        self.has_assumed_uniqueness |= step.technique.assumes_uniqueness();
        grid.apply(&step);
        Ok(true)
    }
}
