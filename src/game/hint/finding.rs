//! The search for a hint, and what it must show to be checked on the board.

use std::time::Duration;

use super::{Guide, Hint, LAST_STAGE, focus_of, is_about_candidates};
use crate::analysis::Position;
use crate::game::{Game, GameError, Options};
use crate::model::Cell;
use crate::techniques::{Candidate, Step, Technique, Walk, capitalised};
use crate::util::budget::{Budget, Meter};

/// If no technique has found a step in this time, the hint is a trial.
const THINKING_TIME: Duration = Duration::from_secs(5);
/// The time in which a trial that can be followed is sought.
const TRIAL_TIME: Duration = Duration::from_secs(2);

impl Game {
    /// The position with the player's entries, and no candidate removed.
    fn bare_position(&self) -> Result<Position, String> {
        let (mut position, board) =
            (Position::solved_by(&self.puzzle, self.solution.clone()), self.puzzle.rules().board());
        for cell in board.cells() {
            let index = cell.index(board.side());
            if self.squares[index].value != self.puzzle.grid()[index] {
                position.enter(Candidate { cell, value: board.value(self.squares[index].value) })?;
            }
        }
        Ok(position)
    }

    /// The candidates that hints or the player have struck out, and that a position still has.
    fn struck_in(&self, position: &Position, options: &Options) -> Vec<Candidate> {
        let mut struck = Vec::new();
        for (index, (square, left)) in self.squares.iter().zip(position.candidates()).enumerate() {
            // Striking out the true value counts as a mistake only while the game keeps the cell's marks.
            let counts = |&value: &u8| self.keeps_marks(index, options) || value != self.solution[index];
            let values = (square.struck & left).iter().filter(counts).filter(|_| position.grid()[index] == 0);
            struck.extend(values.map(|value| Candidate { cell: Cell::at(index, self.puzzle.side()), value }));
        }
        struck
    }

    pub(super) fn find_hint(&mut self, stage: u8, options: &Options) -> Result<(), GameError> {
        let (bare, board) = (self.bare_position()?, self.puzzle.rules().board());
        let (mut position, mut removed) = (bare.clone(), self.struck_in(&bare, options));
        for &Candidate { cell, value } in &removed {
            position.remove(Candidate { cell, value: board.value(value) })?;
        }
        let (mut step, walk) = next_hint(&position).ok_or_else(|| GameError::new("there is nothing left to find"))?;
        let stage = if step.technique == Technique::Mistake { LAST_STAGE } else { stage };
        self.progress.hints = self.progress.hints.saturating_add(1);
        let (text, summary) = in_words(&step, walk.as_ref());
        let walk = walk.map_or_else(Vec::new, |walk| walk.stations);
        let rests_on_removals = rests_on_removals(&step, &removed, &bare);
        let links = step.chains.iter_mut().flatten().map(|link| &mut link.candidate);
        for candidate in step.placements.iter_mut().chain(&mut step.eliminations).chain(&mut step.pattern).chain(links)
        {
            candidate.value = board.number(candidate.value).expect("a step has only the board's values");
        }
        // Only a single is made plainer by what is gone. Around a larger pattern it would be clutter.
        let focus = focus_of(&step);
        let is_telling = |gone: &Candidate| match step.technique {
            Technique::HiddenSingle => focus.contains(&gone.cell) && gone.value == step.placements[0].value,
            Technique::NakedSingle => focus.contains(&gone.cell),
            _ => false,
        };
        removed.retain(|gone| rests_on_removals && is_telling(gone));
        let guide = Guide { summary, sketch: std::mem::take(&mut step.sketch), walk, removed_earlier: removed };
        self.hint = Some(Hint { step, text, guide, stage, candidates: position.candidates(), rests_on_removals });
        Ok(())
    }
}

/// `None` if the grid is full.
fn next_hint(position: &Position) -> Option<(Step, Option<Walk>)> {
    let step =
        position.plainest_step(&mut Budget::timeout(THINKING_TIME).start()).unwrap_or_else(|_| position.trial())?;
    if step.technique == Technique::Trial
        && let Some((step, walk)) = position.refutation(&mut Budget::timeout(TRIAL_TIME).start())
    {
        return Some((step, Some(walk)));
    }
    let walk = position.walk(&step);
    Some((step, walk))
}

/// Whether a step needs the `removed` candidates to be gone. `bare` is its position with none removed.
fn rests_on_removals(step: &Step, removed: &[Candidate], bare: &Position) -> bool {
    let is_same = |other: &Step| {
        (&other.placements, &other.houses, &other.pattern) == (&step.placements, &step.houses, &step.pattern)
    };
    match step.technique {
        Technique::Mistake | Technique::FullHouse => false,
        // A sum that places a value has only one blank cell.
        Technique::Sum if step.eliminations.is_empty() => false,
        _ if removed.is_empty() || is_about_candidates(step) => !removed.is_empty(),
        technique => !bare.steps_of(technique, &mut Meter::default()).is_ok_and(|steps| steps.iter().any(is_same)),
    }
}

/// The text of a hint, and its summary if it has a walk. That can be long, so its conclusion comes first.
fn in_words(step: &Step, walk: Option<&Walk>) -> (String, Option<String>) {
    let technique = capitalised(&step.technique.title());
    let Some(Walk { gist, .. }) = walk else { return (format!("{technique}. {step}"), None) };
    let conclusion = format!("{technique}: {}.", step.action());
    (format!("{conclusion} {}.", step.reason), Some(format!("{conclusion} {gist}.")))
}
