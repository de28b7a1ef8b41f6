//! A player's place in a proper puzzle, and the way on from it.

use crate::analysis::{Analyst, Improper, Propagator};
use crate::cp::Scheme;
use crate::model::Grid;
use crate::puzzle::Puzzle;
use crate::techniques::{Candidate, CandidateGrid, Path, Repertoire, Step, Technique, Walk, list, repertoire};
use crate::util::bits::{Bits, ValueSet};
use crate::util::budget::{Budget, Limit, Meter};

/// What a propagation scheme finds in a position.
#[derive(Clone, Debug, PartialEq)]
#[non_exhaustive]
pub struct SchemeHint {
    /// The scheme.
    pub scheme: Scheme,
    /// The values that it places.
    pub placed: Vec<Candidate>,
    /// The other candidates that it rules out.
    pub removed: Vec<Candidate>,
}

/// A puzzle with a player's entries and candidates. The puzzle has exactly one solution, which
/// serves only to catch mistakes and to settle a trial.
#[derive(Clone)]
pub struct Position {
    puzzle: Puzzle,
    solution: Grid,
    grid: CandidateGrid,
    wrong_entries: Vec<Candidate>,
    /// True candidates that the player has removed.
    wrong_removals: Vec<Candidate>,
}

impl Position {
    /// The start of a puzzle, once it is proved proper.
    pub fn new(puzzle: &Puzzle) -> Result<Self, Improper> {
        Self::within(puzzle, Budget::default())
    }

    /// As [`Position::new`], with a limit on the proof.
    pub fn within(puzzle: &Puzzle, budget: Budget) -> Result<Self, Improper> {
        Ok(Self::solved_by(puzzle, Analyst::new().with_budget(budget).only_solution(puzzle)?))
    }

    pub(crate) fn solved_by(puzzle: &Puzzle, solution: Grid) -> Self {
        Self {
            puzzle: puzzle.clone(),
            solution,
            grid: CandidateGrid::new(puzzle),
            wrong_entries: Vec::new(),
            wrong_removals: Vec::new(),
        }
    }

    /// Writes a value in. A wrong one is kept aside, for the next step to point out.
    pub fn enter(&mut self, entry: Candidate) -> Result<(), String> {
        let (cell, number) = self.locate(entry)?;
        if self.solution[cell] == number {
            self.grid.place(cell, usize::from(number) - 1);
        } else if let Some(given) = self.puzzle.rules().board().value_at(self.puzzle.grid(), entry.cell) {
            return Err(format!("{} has the given {given}, and cannot take {}", entry.cell, entry.value));
        } else {
            self.wrong_entries.push(entry);
        }
        Ok(())
    }

    /// Rubs a candidate out. If it is the true value, the next step points that out.
    pub fn remove(&mut self, candidate: Candidate) -> Result<(), String> {
        let (cell, number) = self.locate(candidate)?;
        if self.solution[cell] != number {
            self.grid.remove(cell, usize::from(number) - 1);
        } else if self.grid.values[cell] == 0 {
            self.wrong_removals.push(candidate);
        }
        Ok(())
    }

    /// The index of a candidate's cell, and the number of its value.
    fn locate(&self, Candidate { cell, value }: Candidate) -> Result<(usize, u8), String> {
        let (rules, side) = (self.puzzle.rules(), self.puzzle.side());
        let number = rules.board().number(value).filter(|_| rules.board().contains(cell));
        number.map(|number| (cell.index(side), number)).ok_or_else(|| match rules.is_ordinary() {
            true => format!("{value} at {cell} does not fit a {side}x{side} grid"),
            false => format!("{value} at {cell} does not fit a {}", rules.board().summary()),
        })
    }

    /// The givens and the right entries.
    pub fn grid(&self) -> &Grid {
        &self.grid.values
    }

    /// What each cell can still hold, in reading order.
    pub fn candidates(&self) -> Vec<ValueSet> {
        (0..self.grid.cell_count()).map(|cell| self.grid.allowed(cell).to_values()).collect()
    }

    /// The player's mistakes, as a step that undoes them.
    pub fn mistake(&self) -> Option<Step> {
        let named = |candidates: &[Candidate]| {
            list(candidates.iter().map(|Candidate { cell, value }| format!("the {value} at {cell}")))
        };
        let verb = |candidates: &[Candidate]| if candidates.len() > 1 { "are" } else { "is" };
        match (&self.wrong_entries[..], &self.wrong_removals[..]) {
            ([], []) => None,
            ([], lost) => Some(Step {
                placements: lost.to_vec(),
                ..Step::new(Technique::Mistake, format!("No solution is left without {}", named(lost)))
            }),
            (wrong, _) => Some(Step {
                eliminations: wrong.to_vec(),
                ..Step::new(Technique::Mistake, format!("First of all, {} {} wrong", named(wrong), verb(wrong)))
            }),
        }
    }

    /// A mistake, or else the easiest step, or else a trial. `None` when the grid is full.
    pub fn next_step(&self, repertoire: Repertoire, meter: &mut Meter) -> Result<Option<Step>, Limit> {
        self.next_by(|| self.step_within(repertoire, u16::MAX, meter))
    }

    /// As [`Position::next_step`] with every technique, but in the order that suits a player and not a rating.
    pub(crate) fn plainest_step(&self, meter: &mut Meter) -> Result<Option<Step>, Limit> {
        self.next_by(|| self.grid.plainest_step(meter))
    }

    /// A mistake, or else what `find` gives, or else a trial. `None` when the grid is full.
    fn next_by(&self, find: impl FnOnce() -> Result<Option<Step>, Limit>) -> Result<Option<Step>, Limit> {
        match self.mistake() {
            None if !self.grid.is_full() => Ok(find()?.or_else(|| self.trial())),
            mistake => Ok(mistake),
        }
    }

    /// The chains of a step that this position gave, a sentence at a time.
    pub(crate) fn walk(&self, step: &Step) -> Option<Walk> {
        self.grid.walk(step)
    }

    /// A trial with every move from its supposition to a contradiction, if plain moves lead to one.
    pub(crate) fn refutation(&self, meter: &mut Meter) -> Option<(Step, Walk)> {
        self.grid.refutation(&self.solution, meter)
    }

    /// The easiest step among the techniques that start at no more than `ceiling` tenths. It is never a trial.
    pub(crate) fn step_within(
        &self,
        repertoire: Repertoire,
        ceiling: u16,
        meter: &mut Meter,
    ) -> Result<Option<Step>, Limit> {
        repertoire::next_step(&self.grid, repertoire, ceiling, meter)
    }

    /// Every step of one technique that is open here, whatever easier ones there are.
    pub fn steps_of(&self, technique: Technique, meter: &mut Meter) -> Result<Vec<Step>, Limit> {
        repertoire::all_steps(&self.grid, technique, meter)
    }

    /// The first scheme, from weakest to strongest, that finds anything here.
    pub fn weakest_scheme(&self, meter: &Meter) -> Result<Option<SchemeHint>, Limit> {
        let (before, board) = (self.candidates(), self.puzzle.rules().board());
        let all = ValueSet::up_to(self.puzzle.rules().value_count());
        let restrict = |puzzle: Puzzle, (cell, &left)| puzzle.excluding(cell, all.without(left));
        let marked = before.iter().enumerate().fold(self.puzzle.with_grid(self.grid().clone()), restrict);
        for scheme in Scheme::ladder() {
            let after = Propagator::new(scheme).with_budget(meter.rest()).run(&marked)?;
            let (mut placed, mut removed) = (Vec::new(), Vec::new());
            for (cell, &left) in after.candidates().iter().enumerate().filter(|&(cell, _)| self.grid()[cell] == 0) {
                let candidate = |number| Candidate { cell: self.grid.name(cell), value: board.value(number) };
                match left.single() {
                    Some(value) => placed.push(candidate(value)),
                    None => removed.extend(before[cell].without(left).iter().map(candidate)),
                }
            }
            if !placed.is_empty() || !removed.is_empty() {
                return Ok(Some(SchemeHint { scheme, placed, removed }));
            }
        }
        Ok(None)
    }

    /// Makes the moves of a step that this position gave.
    pub fn apply(&mut self, step: &Step) {
        if step.technique == Technique::Mistake {
            self.wrong_entries.retain(|entry| !step.eliminations.contains(entry));
            self.wrong_removals.retain(|removed| !step.placements.contains(removed));
        }
        self.grid.apply(step);
    }

    /// Every step to the solution, each the easiest at its turn. Past the dynamic forcing chains, a search gives all its
    /// steps that are no harder than one already taken. These are the steps that a grade is of.
    pub fn explain(mut self, repertoire: Repertoire, meter: &mut Meter) -> Result<Vec<Step>, Limit> {
        let solution = self.solution.clone();
        let (mut path, mut steps) = (Path::explained(&solution, repertoire), Vec::new());
        loop {
            let Some(step) = self.next_by(|| path.next(&self.grid, meter))? else { return Ok(steps) };
            self.apply(&step);
            steps.push(step);
        }
    }

    /// The last resort: places the solution's value in the cell with the fewest candidates. Its claim is true, because
    /// the proof of uniqueness has searched from every other value.
    pub(crate) fn trial(&self) -> Option<Step> {
        let cell = self.grid.narrowest_cell()?;
        let values = self.grid.candidates[cell];
        let value = usize::from(self.solution[cell]) - 1;
        let others = self.grid.value_list(values & !u128::bit(value));
        let reason = format!(
            "No technique here makes progress. By trial, a search from {others} at {} finds no solution",
            self.grid.name(cell)
        );
        let step = self.grid.step(Technique::Trial, &[], self.grid.candidates_in([cell]), reason);
        Some(Step { placements: self.grid.named([(cell, value)]), ..step })
    }
}
