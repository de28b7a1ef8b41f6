//! Hints, given a stage at a time.

use std::time::Duration;

use serde::Serialize;

use super::{Game, GameError, Options};
use crate::analysis::Position;
use crate::model::Cell;
use crate::techniques::{Candidate, Link, Sketch, Station, Step, Technique, Walk, capitalised};
use crate::util::bits::ValueSet;
use crate::util::budget::{Budget, Meter};

const LAST_STAGE: u8 = 3;
/// If no technique has found a step in this time, the hint is a trial.
const THINKING_TIME: Duration = Duration::from_secs(5);
/// The time in which a trial that can be followed is sought.
const TRIAL_TIME: Duration = Duration::from_secs(2);

#[derive(Clone, Debug)]
pub(super) struct Hint {
    /// With numbers for its values.
    step: Step,
    /// The step in words, with the true values.
    text: String,
    guide: Guide,
    stage: u8,
    /// The candidates that the step reasons about.
    candidates: Vec<ValueSet>,
    /// Whether the step can be seen only once earlier removals are.
    rests_on_removals: bool,
}

/// What a board needs, beyond the step, to lead a player through it.
#[derive(Clone, Debug, Default, PartialEq, Serialize)]
pub(crate) struct Guide {
    /// For a step with a walk, the words to show in place of all its reasoning.
    summary: Option<String>,
    #[serde(flatten)]
    sketch: Sketch,
    walk: Vec<Station>,
    /// The rivals of a single that the values on the board allow, and that earlier steps have removed.
    removed_earlier: Vec<Candidate>,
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
    #[serde(flatten)]
    pub(crate) guide: Guide,
}

impl Hint {
    pub fn removes(&self, candidate: Candidate) -> bool {
        self.step.eliminations.contains(&candidate)
    }

    /// The pencil marks to show in place of the player's, if the step cannot be followed without them.
    pub fn marks(&self) -> Option<&[ValueSet]> {
        let is_shown = self.rests_on_removals || self.stage > 1 && is_about_candidates(&self.step);
        is_shown.then_some(&self.candidates)
    }

    pub fn view(&self) -> HintView {
        let Self { step, stage, .. } = self;
        let mut view = HintView { stage: *stage, focus: focus_of(step), ..HintView::default() };
        let technique = step.technique.title();
        let aside = if self.rests_on_removals { " The board shows the candidates that are left." } else { "" };
        match stage {
            1 => view.text = format!("Look at {}.{aside}", step.place()),
            2 => {
                view.text = format!("Look at {} for this: {technique}.{aside}", step.place());
                // The pattern of a single is the move itself.
                view.pattern = step.pattern.iter().filter(|at| !step.placements.contains(at)).copied().collect();
                view.guide.sketch = self.guide.sketch.clone();
            }
            _ => {
                view.text = self.text.clone();
                view.pattern = step.pattern.clone();
                view.chains = step.chains.clone();
                view.placements = step.placements.clone();
                view.eliminations = step.eliminations.clone();
                view.guide = self.guide.clone();
            }
        }
        view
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

fn focus_of(step: &Step) -> Vec<Cell> {
    let in_houses: Vec<_> = step.houses.iter().flat_map(|house| house.cells.clone()).collect();
    if in_houses.is_empty() { step.cells().collect() } else { in_houses }
}

/// Whether a step speaks of candidates. Any other can be seen from the values on the board, unless it rests on removals.
fn is_about_candidates(step: &Step) -> bool {
    match step.technique {
        Technique::Mistake => false,
        Technique::NakedSingle | Technique::Trial => true,
        _ => !step.eliminations.is_empty() || !step.chains.is_empty(),
    }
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

    fn find_hint(&mut self, stage: u8, options: &Options) -> Result<(), GameError> {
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
