//! Hints, given a stage at a time.

use std::time::Duration;

use serde::Serialize;

use super::{Game, GameError, Options};
use crate::analysis::Position;
use crate::model::Cell;
use crate::techniques::{Candidate, Link, Repertoire, Step, Technique, capitalised};
use crate::util::bits::ValueSet;
use crate::util::budget::Budget;

const LAST_STAGE: u8 = 3;
/// If no technique has found a step in this time, the hint is a trial.
const THINKING_TIME: Duration = Duration::from_secs(5);

#[derive(Clone, Debug)]
pub(super) struct Hint {
    /// With numbers for its values.
    step: Step,
    /// The step in words, with the true values.
    text: String,
    stage: u8,
    /// The candidates that the step reasons about.
    candidates: Vec<ValueSet>,
}

/// As much of a hint as its stage gives away.
#[derive(Clone, Debug, Default, PartialEq, Serialize)]
#[non_exhaustive]
pub struct HintView {
    /// 1 says where to look, 2 the technique, and 3 the move.
    pub stage: u8,
    /// The hint in words.
    pub text: String,
    /// Where to look.
    pub focus: Vec<Cell>,
    /// The candidates that make the pattern.
    pub pattern: Vec<Candidate>,
    /// The values to write in.
    pub placements: Vec<Candidate>,
    /// The candidates or entries to remove.
    pub eliminations: Vec<Candidate>,
    /// The lines of reasoning.
    pub chains: Vec<Vec<Link>>,
}

impl Hint {
    pub fn removes(&self, candidate: Candidate) -> bool {
        self.step.eliminations.contains(&candidate)
    }

    /// The pencil marks to show in place of the player's, if the step cannot be followed without them.
    pub fn marks(&self) -> Option<&[ValueSet]> {
        let is_needed = match self.step.technique {
            Technique::Mistake => false,
            Technique::NakedSingle => true,
            _ => !self.step.eliminations.is_empty() || !self.step.chains.is_empty(),
        };
        (is_needed && self.stage > 1).then_some(&self.candidates)
    }

    pub fn view(&self) -> HintView {
        let Self { step, stage, .. } = self;
        let mut focus: Vec<_> = step.houses.iter().flat_map(|house| house.cells.clone()).collect();
        if focus.is_empty() {
            focus.extend(step.cells());
        }
        let technique = step.technique.name().replace('-', " ");
        let mut view = HintView { stage: *stage, focus, ..HintView::default() };
        match stage {
            1 => view.text = format!("Look at {}.", step.place()),
            2 => {
                view.text = format!("Look at {} for this: {technique}.", step.place());
                // The pattern of a single is the move itself.
                view.pattern = step.pattern.iter().filter(|at| !step.placements.contains(at)).copied().collect();
            }
            _ => {
                view.text = format!("{}. {}", capitalised(&technique), self.text);
                view.pattern = step.pattern.clone();
                view.chains = step.chains.clone();
                view.placements = step.placements.clone();
                view.eliminations = step.eliminations.clone();
            }
        }
        view
    }
}

impl Game {
    /// Starts a hint, gives its next stage, or after the last makes its move.
    pub(super) fn hint_further(&mut self, options: &Options) -> Result<(), GameError> {
        match &mut self.hint {
            None => self.find_hint(1, options)?,
            Some(hint) if hint.stage < LAST_STAGE => hint.stage += 1,
            Some(_) => self.follow_hint(options),
        }
        Ok(())
    }

    /// Shows a whole hint. If one is on show, its move is made first.
    pub(super) fn step(&mut self, options: &Options) -> Result<(), GameError> {
        match &mut self.hint {
            Some(hint) if hint.stage < LAST_STAGE => hint.stage = LAST_STAGE,
            _ => {
                self.follow_hint(options);
                if !self.is_over() {
                    self.find_hint(LAST_STAGE, options)?;
                }
            }
        }
        Ok(())
    }

    fn position(&self, options: &Options) -> Result<Position, String> {
        let mut position = Position::solved_by(&self.puzzle, self.solution.clone());
        let board = self.puzzle.rules().board();
        let cells = board.cells().map(|cell| (cell, cell.index(board.side())));
        for (cell, index) in cells.filter(|&(_, index)| self.puzzle.grid()[index] == 0) {
            let square = self.squares[index];
            if square.value != 0 {
                position.enter(Candidate { cell, value: board.value(square.value) })?;
            }
            // Striking out the true value counts as a mistake only while the automatic pencil marks are on show.
            let counts = |&value: &u8| options.automatic_marks || value != self.solution[index];
            for value in square.struck.iter().filter(counts) {
                position.remove(Candidate { cell, value: board.value(value) })?;
            }
        }
        Ok(position)
    }

    fn find_hint(&mut self, stage: u8, options: &Options) -> Result<(), GameError> {
        let position = self.position(options).map_err(GameError)?;
        let found = position.next_step(Repertoire::All, &mut Budget::timeout(THINKING_TIME).start());
        let Some(mut step) = found.unwrap_or_else(|_| position.trial()) else {
            return Err(GameError::new("there is nothing left to find"));
        };
        let stage = if step.technique == Technique::Mistake { LAST_STAGE } else { stage };
        self.progress.hints = self.progress.hints.saturating_add(1);
        let (text, board) = (step.to_string(), self.puzzle.rules().board());
        let links = step.chains.iter_mut().flatten().map(|link| &mut link.candidate);
        for candidate in step.placements.iter_mut().chain(&mut step.eliminations).chain(&mut step.pattern).chain(links)
        {
            candidate.value = board.number(candidate.value).expect("a step has only the board's values");
        }
        self.hint = Some(Hint { step, text, stage, candidates: position.candidates() });
        Ok(())
    }

    fn follow_hint(&mut self, options: &Options) {
        let Some(Hint { step, .. }) = self.hint.take() else { return };
        let side = self.puzzle.side();
        self.edit(|game, squares| {
            for &Candidate { cell, value } in &step.eliminations {
                let (square, one) = (&mut squares[cell.index(side)], ValueSet::of(value));
                if step.technique == Technique::Mistake {
                    square.value = 0;
                } else {
                    (square.marks, square.struck) = (square.marks.without(one), square.struck | one);
                }
            }
            for &Candidate { cell, value } in &step.placements {
                game.write(squares, cell.index(side), value, options);
            }
        });
    }
}
