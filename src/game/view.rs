//! What a front end shows. It holds nothing that the player is not meant to see.

use serde::Serialize;

use super::{Game, HintView, Options, Phase, fingerprint};
use crate::model::Cell;
use crate::puzzle::Fault;
use crate::util::bits::ValueSet;
use crate::util::text;

/// One cell, as the player sees it.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize)]
#[non_exhaustive]
pub struct CellView {
    /// 0 for a blank.
    pub value: u8,
    /// Whether the value came with the puzzle.
    pub given: bool,
    /// The pencil marks of a blank cell.
    pub marks: ValueSet,
    /// Whether it is marked for breaking a rule.
    pub duplicate: bool,
    /// Whether it is marked for differing from the solution.
    pub wrong: bool,
}

/// A game, as the player sees it.
#[derive(Clone, Debug, PartialEq, Serialize)]
#[non_exhaustive]
pub struct View {
    /// The same for every game of one puzzle.
    pub id: String,
    /// The puzzle's title, if it came with one.
    pub title: Option<String>,
    /// Such as `9x9 jigsaw`.
    pub kind: String,
    /// The rules in words.
    pub rules: String,
    /// From 1 to 5, unless grading ran out of time.
    pub level: Option<u8>,
    /// Where the game stands.
    pub phase: Phase,
    /// The time played.
    pub seconds: u64,
    /// The wrong entries made. `None` while the count would give one away.
    pub mistakes: Option<u32>,
    /// The hints taken.
    pub hints: u32,
    /// The points, once the game is over.
    pub score: Option<u32>,
    /// Whether there is a move to take back.
    pub can_undo: bool,
    /// Whether there is a move to make again.
    pub can_redo: bool,
    /// The cells in reading order. There are none during a pause. On any other board than an ordinary square, these are
    /// the places of the square that it lies in, and one that is no cell is blank.
    pub cells: Vec<CellView>,
    /// The marked duplicates, and the other rules that are broken or can no longer hold, in words.
    pub broken: Vec<String>,
    /// The hint on show.
    pub hint: Option<HintView>,
    /// What the last move has to say.
    pub message: Option<String>,
}

impl Game {
    /// What to show.
    pub fn view(&self, options: &Options) -> View {
        let progress = &self.progress;
        let (is_playing, is_hidden) = (progress.phase == Phase::Playing, progress.phase == Phase::Paused);
        let faults = || self.faults.get_or_init(|| self.puzzle.with_grid(self.grid()).faults()).as_slice();
        let broken = if options.mark_duplicates && is_playing { faults() } else { &[] };
        View {
            id: fingerprint(&self.puzzle),
            title: progress.title.clone(),
            kind: self.puzzle.kind(),
            rules: self.puzzle.rules_in_words(),
            level: progress.level,
            phase: progress.phase,
            seconds: self.seconds(),
            mistakes: (options.mark_wrong || self.is_over()).then_some(progress.mistakes),
            hints: progress.hints,
            score: self.score(),
            can_undo: is_playing && progress.done > 0,
            can_redo: is_playing && progress.done < progress.history.len(),
            cells: if is_hidden { Vec::new() } else { self.cells(options, broken) },
            broken: broken.iter().map(|fault| fault.words.clone()).collect(),
            hint: self.hint.as_ref().filter(|_| is_playing).map(|hint| hint.view()),
            message: self.message.clone(),
        }
    }

    fn cells(&self, options: &Options, broken: &[Fault]) -> Vec<CellView> {
        let culprits: Vec<Cell> = broken.iter().flat_map(|fault| fault.cells.clone()).collect();
        let shown = self.hint.as_ref().and_then(|hint| hint.marks()).map_or_else(|| self.marks(options), Vec::from);
        let cell = |(index, square): (usize, &super::Square)| {
            if !self.puzzle.rules().board().contains(Cell::at(index, self.puzzle.side())) {
                return CellView::default();
            }
            let (value, marks) = (square.value, shown[index]);
            let is_told = options.mark_wrong || self.checked.contains(&(index, value));
            CellView {
                value,
                given: self.puzzle.grid()[index] != 0,
                marks: if value == 0 { marks } else { ValueSet::EMPTY },
                duplicate: culprits.contains(&Cell::at(index, self.puzzle.side())),
                wrong: is_told && value != 0 && value != self.solution[index],
            }
        };
        self.squares.iter().enumerate().map(cell).collect()
    }

    /// Such as `9x9 jigsaw, medium, 4:07, 12 of 45 cells filled`.
    #[cfg(feature = "cli")]
    pub(crate) fn summary(&self) -> String {
        let count_blanks = |squares: &[super::Square]| squares.iter().filter(|square| square.value == 0).count();
        let (at_first, now) = (count_blanks(&self.starting_squares()), count_blanks(&self.squares));
        let progress = match self.progress.phase {
            Phase::Won => "solved".to_owned(),
            Phase::Revealed => "answer shown".to_owned(),
            Phase::Playing | Phase::Paused => format!("{} of {at_first} cells filled", at_first - now),
        };
        let (level, time) = (level_name(self.progress.level), clock(self.seconds()));
        format!("{}, {level}, {time}, {progress}", self.puzzle.kind())
    }
}

impl View {
    /// Such as `9x9 jigsaw, medium`.
    pub(crate) fn heading(&self) -> String {
        format!("{}, {}", self.kind, level_name(self.level))
    }

    /// How a game that is over ended, in words.
    pub(crate) fn verdict(&self) -> Option<String> {
        let score = self.score?;
        let counted = |count: u32, noun| text::counted(count as usize, noun);
        let (mistakes, hints) = (counted(self.mistakes?, "mistake"), counted(self.hints, "hint"));
        Some(match self.phase {
            Phase::Won => format!("Solved in {}, with {mistakes} and {hints}. Score: {score}.", clock(self.seconds)),
            _ => format!("The answer was shown. Score: {score}."),
        })
    }
}

pub(crate) fn level_name(level: Option<u8>) -> &'static str {
    level
        .and_then(|level| crate::analysis::grade::LEVEL_NAMES.get(usize::from(level).checked_sub(1)?))
        .unwrap_or(&"ungraded")
}

/// Such as `4:07` or `1:02:03`.
pub(crate) fn clock(seconds: u64) -> String {
    match (seconds / 3600, seconds / 60 % 60, seconds % 60) {
        (0, minutes, seconds) => format!("{minutes}:{seconds:02}"),
        (hours, minutes, seconds) => format!("{hours}:{minutes:02}:{seconds:02}"),
    }
}
