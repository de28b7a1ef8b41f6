//! A game as text. `docs/playing.md` has the format.

use serde::{Deserialize, Serialize};
use serde_json::{Map, Value};

use super::{Game, GameError, Phase, Progress, Square, check_size};
use crate::io::format::puzzle_object;
use crate::model::{Cell, Grid};
use crate::puzzle::Puzzle;
use crate::util::bits::ValueSet;
use crate::util::stored::parse_json;

const FORMAT: u32 = 1;

#[derive(Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
struct Save {
    format: u32,
    puzzle: Map<String, Value>,
    solution: Grid,
    progress: Progress,
}

impl Game {
    /// The whole game, with its history, as JSON that every later release reads.
    pub fn to_json(&self) -> String {
        let (solution, progress) = (self.solution.clone(), self.progress.clone());
        let save = Save { format: FORMAT, puzzle: puzzle_object(&self.puzzle), solution, progress };
        serde_json::to_string(&save).expect("every key is a string") + "\n"
    }

    /// Reads what [`Game::to_json`] wrote, and checks that it holds together.
    pub fn from_json(text: &str) -> Result<Self, GameError> {
        let Save { puzzle, solution, progress, .. } = parse_json(text, FORMAT).map_err(GameError)?;
        let puzzle: Puzzle = Value::Object(puzzle).to_string().parse().map_err(GameError::new)?;
        puzzle.check(&solution).map_err(|fault| GameError(format!("the solution is wrong: {fault}")))?;
        let (side, board) = (puzzle.side(), puzzle.rules().board());
        let fits = |(cell, square): &(Cell, Square)| {
            let values = square.marks | square.struck;
            board.contains(*cell)
                && puzzle.grid()[cell.index(side)] == 0
                && usize::from(square.value) <= board.value_count()
                && values.without(ValueSet::up_to(board.value_count())).is_empty()
        };
        let is_sound = check_size(puzzle.rules()).is_ok()
            && progress.done <= progress.history.len()
            && progress.level.is_none_or(|level| (1..=5).contains(&level))
            && progress.history.iter().flatten().all(fits);
        let misfit = || GameError::new("the moves do not fit the puzzle");
        if !is_sound {
            return Err(misfit());
        }
        let game = Self::from_parts(puzzle, solution, progress);
        if game.progress.phase == Phase::Won && game.grid() != game.solution {
            return Err(misfit());
        }
        Ok(game)
    }
}
