//! What a player can do.

use serde::Deserialize;

use super::{Change, Game, GameError, Options, Phase, Square};
use crate::model::{Board, Cell};
use crate::techniques::Candidate;
use crate::util::bits::ValueSet;
use crate::util::text::counted;

/// One action of a player.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Deserialize)]
#[serde(tag = "move", rename_all = "kebab-case")]
#[non_exhaustive]
pub enum Move {
    /// Writes a value in. A wrong one is written too, and counts as a mistake.
    Enter {
        /// Where.
        cell: Cell,
        /// What.
        value: u8,
    },
    /// Makes a pencil mark, or rubs it out.
    Mark {
        /// Where.
        cell: Cell,
        /// What.
        value: u8,
    },
    /// Removes a cell's entry, or else its marks.
    Erase {
        /// Where.
        cell: Cell,
    },
    /// Pencils in every candidate.
    FillMarks,
    /// Takes back a move.
    Undo,
    /// Makes it again.
    Redo,
    /// Clears the board, as a move that can be undone. The clock goes on.
    Restart,
    /// Points out the wrong entries.
    Check,
    /// Says where to look, then the technique, then the move, and then makes it.
    Hint,
    /// Makes the step on show, if there is one, and shows the next in full.
    Step,
    /// Shows the answer, which ends the game with no score.
    Reveal,
    /// Stops the clock and hides the board.
    Pause,
    /// Ends a pause.
    Resume,
}

fn out_of_range(board: &Board, value: i64) -> GameError {
    GameError(format!("a value is from {} to {}, not {value}", board.values().start(), board.values().end()))
}

impl Game {
    /// The move for a true value that a player has typed. A 0 erases, unless the board has that value.
    #[cfg(feature = "cli")]
    pub(crate) fn typed(&self, cell: Cell, value: u8, is_mark: bool) -> Result<Move, GameError> {
        match self.puzzle.rules().board().number(value) {
            Some(value) => Ok(if is_mark { Move::Mark { cell, value } } else { Move::Enter { cell, value } }),
            None if value == 0 => Ok(Move::Erase { cell }),
            None => Err(out_of_range(self.puzzle.rules().board(), value.into())),
        }
    }

    /// Makes a move. One that is refused changes nothing.
    pub fn play(&mut self, action: Move, options: &Options) -> Result<(), GameError> {
        self.message = None;
        match (self.progress.phase, action) {
            (Phase::Won | Phase::Revealed, _) => return Err(GameError::new("this game is over")),
            (_, Move::Pause) => self.progress.phase = Phase::Paused,
            (_, Move::Resume) => self.progress.phase = Phase::Playing,
            (Phase::Paused, _) => return Err(GameError::new("the game is paused")),
            (_, Move::Enter { cell, value }) => self.enter(self.open_cell(cell, value)?, value, options),
            (_, Move::Mark { cell, value }) => self.mark(Candidate { cell, value }, options)?,
            (_, Move::Erase { cell }) => self.erase(self.open_cell(cell, 1)?),
            (_, Move::FillMarks) => self.fill_marks(),
            (_, Move::Undo) => self.go_to(self.progress.done.checked_sub(1), "undo")?,
            (_, Move::Redo) => self.go_to(Some(self.progress.done + 1), "redo")?,
            (_, Move::Restart) => self.restart(),
            (_, Move::Check) => self.check(),
            (_, Move::Hint) => self.hint_further(options)?,
            (_, Move::Step) => self.step(options)?,
            (_, Move::Reveal) => self.reveal(),
        }
        Ok(())
    }

    /// The index of a cell that may take `value`.
    pub(super) fn open_cell(&self, cell: Cell, value: u8) -> Result<usize, GameError> {
        let (rules, side) = (self.puzzle.rules(), self.puzzle.side());
        let problem = match cell.index(side) {
            _ if !cell.is_within(side) && rules.is_ordinary() => format!("{cell} is outside the {side}x{side} grid"),
            _ if !rules.board().contains(cell) => format!("{cell} is no cell of the board"),
            _ if !(1..=rules.value_count()).contains(&value.into()) => {
                return Err(out_of_range(rules.board(), i64::from(value) + rules.board().offset()));
            }
            index if self.puzzle.grid()[index] != 0 => format!("{cell} is a given, and cannot be changed"),
            index => return Ok(index),
        };
        Err(GameError(problem))
    }

    /// Makes an edit one move of the history, unless it changes nothing.
    pub(super) fn edit(&mut self, edit: impl FnOnce(&Self, &mut [Square])) {
        let mut after = self.squares.clone();
        edit(self, &mut after);
        let changed = (0..after.len()).filter(|&cell| after[cell] != self.squares[cell]);
        let change: Change = changed.map(|cell| (Cell::at(cell, self.puzzle.side()), after[cell])).collect();
        if change.is_empty() {
            return;
        }
        self.progress.history.truncate(self.progress.done);
        self.progress.history.push(change);
        self.progress.done += 1;
        self.squares = after;
        self.faults.take();
        self.hint = None;
        if self.puzzle.check(&self.grid()).is_ok() {
            self.progress.phase = Phase::Won;
        } else if self.squares.iter().all(|square| square.value != 0) {
            self.message = Some("The grid is full, but a rule is broken.".to_owned());
        }
    }

    /// Puts a value in a cell, and rubs it out of the peers' pencil marks if the options say so.
    pub(super) fn write(&self, squares: &mut [Square], cell: usize, value: u8, options: &Options) {
        squares[cell].value = value;
        if options.tidy_marks {
            for &peer in &self.puzzle.rules().peer_lists()[cell] {
                let marks = &mut squares[usize::from(peer)].marks;
                *marks = marks.without(ValueSet::of(value));
            }
        }
    }

    fn enter(&mut self, cell: usize, value: u8, options: &Options) {
        if self.squares[cell].value != value {
            self.progress.mistakes = self.progress.mistakes.saturating_add((self.solution[cell] != value).into());
            self.edit(|game, squares| game.write(squares, cell, value, options));
        }
    }

    /// Makes a pencil mark that is not on show, or rubs out one that is.
    fn mark(&mut self, mark: Candidate, options: &Options) -> Result<(), GameError> {
        let cell = self.open_cell(mark.cell, mark.value)?;
        let one = ValueSet::of(mark.value);
        let mut square = self.squares[cell];
        if square.value != 0 {
            return Err(GameError(format!("{} has an entry: erase it first", mark.cell)));
        }
        let is_kept = self.keeps_marks(cell, options);
        if self.marks(options)[cell].contains(mark.value) {
            square.marks = square.marks.without(one);
            // Marks made by hand are seldom complete, so rubbing one out does not rule its value out,
            // unless the hint on show says to.
            if is_kept || self.hint.as_ref().is_some_and(|hint| hint.removes(mark)) {
                square.struck = square.struck | one;
            }
        } else if is_kept && !square.struck.contains(mark.value) {
            return Err(GameError(format!(
                "{} is ruled out at {}",
                self.puzzle.rules().board().value(mark.value),
                mark.cell
            )));
        } else {
            square.marks = square.marks | one;
            square.struck = square.struck.without(one);
        }
        self.edit(|_, squares| squares[cell] = square);
        Ok(())
    }

    fn erase(&mut self, cell: usize) {
        let square = self.squares[cell];
        let left = if square.value == 0 { Square::default() } else { Square { value: 0, ..square } };
        self.edit(|_, squares| squares[cell] = left);
    }

    fn fill_marks(&mut self) {
        let marks = self.automatic_marks();
        self.edit(|_, squares| squares.iter_mut().zip(marks).for_each(|(square, marks)| square.marks = marks));
    }

    /// Moves through the history until `done` changes are in force. `verb` names the move, for the error.
    fn go_to(&mut self, done: Option<usize>, verb: &str) -> Result<(), GameError> {
        let done = done.filter(|&done| done <= self.progress.history.len());
        self.progress.done = done.ok_or_else(|| GameError(format!("there is nothing to {verb}")))?;
        self.hint = None;
        self.replay();
        Ok(())
    }

    fn restart(&mut self) {
        self.edit(|game, squares| squares.copy_from_slice(&game.starting_squares()));
    }

    fn check(&mut self) {
        let grid = self.grid();
        self.checked = grid.entries().filter(|&(cell, value)| value != self.solution[cell]).collect();
        let wrong: Vec<_> = self.checked.iter().map(|&(cell, _)| Cell::at(cell, grid.side())).collect();
        self.message = Some(match wrong.len() {
            0 => format!("All is right so far, with {} to go.", counted(grid.values().len() - grid.filled(), "cell")),
            _ => format!("Wrong: {}.", Cell::list(&wrong)),
        });
    }

    fn reveal(&mut self) {
        self.edit(|game, squares| game.solution.entries().for_each(|(cell, value)| squares[cell].value = value));
        self.progress.phase = Phase::Revealed;
    }
}
