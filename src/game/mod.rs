//! The game that every front end plays: entries, pencil marks, hints, a clock and a score, with no I/O.
//!
//! On a board whose values do not start at 1, each value in a move or a view is its [number](crate::Board::number).
//!
//! ```
//! use ninefold::game::{Game, Move, Options, Phase};
//!
//! let (options, puzzle) = (Options::default(), "12343412214343..".parse()?);
//! let mut game = Game::new(puzzle, Default::default())?;
//! game.play(Move::Enter { cell: "r4c3".parse()?, value: 2 }, &options)?;
//! game.play(Move::Enter { cell: "r4c4".parse()?, value: 1 }, &options)?;
//! assert_eq!(game.view(&options).phase, Phase::Won);
//! # Ok::<(), Box<dyn std::error::Error>>(())
//! ```

pub(crate) mod deal;
mod hint;
mod marks;
mod moves;
mod options;
#[cfg(feature = "cli")]
pub(crate) mod player;
mod save;
mod score;
mod view;

use std::sync::OnceLock;
use std::time::Duration;

use serde::{Deserialize, Serialize};
use sha2::{Digest, Sha256};

pub use hint::HintView;
pub use moves::Move;
pub use options::Options;
pub use view::{CellView, View};
pub(crate) use view::{clock, level_name};

use crate::analysis::Analyst;
use crate::analysis::grade::Leveller;
use crate::model::{Cell, Grid};
use crate::puzzle::{Fault, Puzzle, Rules};
use crate::util::bits::ValueSet;
use crate::util::budget::Budget;
use crate::util::text::hex;

/// The most values that can be played, and so the largest side of one grid.
pub(crate) const LARGEST_SIDE: usize = 16;
/// The most rows or columns of a board, which are those of a shogun.
pub(crate) const WIDEST_BOARD: usize = 45;

fn check_size(rules: &Rules) -> Result<(), GameError> {
    match rules.value_count() {
        ..=LARGEST_SIDE if rules.side() <= WIDEST_BOARD => Ok(()),
        _ if rules.is_ordinary() => Err(GameError(format!("a game is at most {LARGEST_SIDE}x{LARGEST_SIDE}"))),
        _ => Err(GameError(format!("a game has at most {LARGEST_SIDE} values, and {WIDEST_BOARD} rows and columns"))),
    }
}

/// Why a game did not start, or a move was not made, in words for the player.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
#[error("{0}")]
pub struct GameError(String);

impl GameError {
    pub(crate) fn new(words: impl ToString) -> Self {
        Self(words.to_string())
    }
}

impl From<String> for GameError {
    fn from(words: String) -> Self {
        Self(words)
    }
}

/// Where a game stands.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "kebab-case")]
#[non_exhaustive]
pub enum Phase {
    /// The clock runs.
    #[default]
    Playing,
    /// The clock has stopped, and the board is hidden.
    Paused,
    /// The grid is full, and breaks no rule.
    Won,
    /// The player asked for the answer.
    Revealed,
}

/// All that a player has done to one cell.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
#[serde(default, deny_unknown_fields)]
struct Square {
    value: u8,
    /// Pencil marks made by hand.
    #[serde(skip_serializing_if = "is_empty")]
    marks: ValueSet,
    /// Candidates ruled out by a hint, or rubbed out of the automatic marks.
    #[serde(skip_serializing_if = "is_empty")]
    struck: ValueSet,
}

fn is_empty(values: &ValueSet) -> bool {
    values.is_empty()
}

/// What one move left in the cells that it changed.
type Change = Vec<(Cell, Square)>;

/// What a save holds beside the puzzle.
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
struct Progress {
    title: Option<String>,
    /// `None` if grading ran out of time.
    level: Option<u8>,
    phase: Phase,
    milliseconds: u64,
    mistakes: u32,
    hints: u32,
    history: Vec<Change>,
    /// How many changes of the history are in force. The rest have been undone, and can be redone.
    done: usize,
}

/// One puzzle being played.
#[derive(Clone, Debug)]
pub struct Game {
    puzzle: Puzzle,
    solution: Grid,
    progress: Progress,
    /// The state of each cell, which follows from the history.
    squares: Vec<Square>,
    /// What is wrong with the entries, once a view has asked.
    faults: OnceLock<Vec<Fault>>,
    hint: Option<hint::Hint>,
    /// The wrong entries that a check has pointed out.
    checked: Vec<(usize, u8)>,
    message: Option<String>,
}

impl Game {
    /// Starts a puzzle, once it is proved within `budget` to have one solution.
    pub fn new(puzzle: Puzzle, budget: Budget) -> Result<Self, GameError> {
        check_size(puzzle.rules())?;
        if let Some(clash) = puzzle.clashes().first() {
            return Err(GameError::new(format!("the puzzle has no solution: {clash}")));
        }
        if puzzle.clues() >= puzzle.rules().board().cells().count() {
            return Err(GameError::new("the grid is already full"));
        }
        let solution = Analyst::new().with_budget(budget.clone()).only_solution(&puzzle).map_err(GameError::new)?;
        let level = Leveller::new().level(&puzzle, &solution, &mut budget.start()).ok().map(|level| level.level);
        Ok(Self::from_parts(puzzle, solution, Progress { level, ..Progress::default() }))
    }

    fn from_parts(puzzle: Puzzle, solution: Grid, progress: Progress) -> Self {
        let (squares, faults, checked) = Default::default();
        let mut game = Self { puzzle, solution, progress, squares, faults, hint: None, checked, message: None };
        game.replay();
        game
    }

    /// The puzzle as it was given.
    pub fn puzzle(&self) -> &Puzzle {
        &self.puzzle
    }

    /// Adds to the clock, unless the game is paused or over.
    pub fn advance(&mut self, time: Duration) {
        if self.progress.phase == Phase::Playing {
            self.progress.milliseconds = self.progress.milliseconds.saturating_add(time.as_millis() as u64);
        }
    }

    pub(crate) fn seconds(&self) -> u64 {
        self.progress.milliseconds / 1000
    }

    pub(crate) fn is_over(&self) -> bool {
        matches!(self.progress.phase, Phase::Won | Phase::Revealed)
    }

    /// Whether there is work to lose.
    pub(crate) fn is_under_way(&self) -> bool {
        !self.is_over() && !self.progress.history.is_empty()
    }

    /// Whether the player has done more than look at it.
    #[cfg(feature = "cli")]
    pub(crate) fn is_touched(&self) -> bool {
        !self.progress.history.is_empty() || self.progress.hints > 0
    }

    /// Whether it has every move of another game of its puzzle.
    #[cfg(feature = "cli")]
    pub(crate) fn continues(&self, earlier: &Self) -> bool {
        self.puzzle == earlier.puzzle && self.progress.history.starts_with(&earlier.progress.history)
    }

    /// Takes the later clock, if that is all in which two games differ. It says whether it was.
    #[cfg(feature = "cli")]
    pub(crate) fn share_clock_with(&mut self, other: &Self) -> bool {
        let timed_alike = Progress { milliseconds: self.progress.milliseconds, ..other.progress.clone() };
        let is_same = self.puzzle == other.puzzle && self.progress == timed_alike;
        if is_same {
            self.progress.milliseconds = self.progress.milliseconds.max(other.progress.milliseconds);
        }
        is_same
    }

    /// The givens and the entries.
    fn grid(&self) -> Grid {
        Grid::collect(self.squares.iter().map(|square| square.value))
    }

    /// The squares before any move. A place that is no cell holds 1, as it does in the solution.
    fn starting_squares(&self) -> Vec<Square> {
        let start = self.puzzle.rules().board().refitted(self.puzzle.grid(), 1);
        start.values().iter().map(|&value| Square { value, ..Square::default() }).collect()
    }

    /// Works out the squares afresh from the givens and the history.
    fn replay(&mut self) {
        (self.squares, self.faults) = (self.starting_squares(), OnceLock::new());
        for &(cell, square) in self.progress.history[..self.progress.done].iter().flatten() {
            self.squares[cell.index(self.puzzle.side())] = square;
        }
    }
}

/// Tells puzzles apart, in a few characters that saves and statistics can hold.
pub(crate) fn fingerprint(puzzle: &Puzzle) -> String {
    hex(&Sha256::digest(puzzle.to_string())[..8])
}
