//! Hints, given a stage at a time.

mod finding;

use serde::Serialize;

use super::{Game, GameError, Options};
use crate::model::Cell;
use crate::techniques::{Candidate, Link, Sketch, Station, Step, Technique};
use crate::util::bits::ValueSet;

const LAST_STAGE: u8 = 3;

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
