//! Holds solving paths to the solution.

use ninefold::logic::{Candidate, Position, Repertoire, Step, Technique};
use ninefold::{Grid, Meter, Puzzle, Solver};

pub fn assert_sound(step: &Step, solution: &Grid, puzzle: &Puzzle) {
    let is_true = |candidate: &Candidate| {
        puzzle.rules().board().value(solution[candidate.cell.index(solution.side())]) == candidate.value
    };
    assert!(
        step.placements.iter().all(is_true) && !step.eliminations.iter().any(is_true),
        "{}: {step}\n{puzzle}",
        step.technique
    );
    assert!(!step.placements.is_empty() || !step.eliminations.is_empty());
    assert!(!step.pattern.is_empty() && !step.reason.is_empty() && !step.place().is_empty(), "{step:?}");
}

/// Follows the path to its end. With `thorough`, every step of every technique is checked at the
/// first few places where singles run out. Gives the techniques met.
pub fn follow(puzzle: &Puzzle, repertoire: Repertoire, thorough: bool) -> Vec<Technique> {
    let solution = Solver::new("auto").unwrap().solve(puzzle).solution().cloned().unwrap();
    let (mut position, mut met, mut surveys) =
        (Position::new(puzzle).unwrap(), Vec::new(), 0..2 * usize::from(thorough));
    while let Some(step) = position.next_step(repertoire, &mut Meter::default()).unwrap() {
        let surveyed = Technique::all()
            .filter(|technique| !["forcing", "nested"].iter().any(|kind| technique.name().contains(kind)));
        let is_surveyed = step.rating() > 2.5 && surveys.next().is_some();
        let others = surveyed
            .filter(|_| is_surveyed)
            .flat_map(|technique| position.steps_of(technique, &mut Meter::default()).unwrap());
        for step in others.chain([step.clone()]) {
            assert_sound(&step, &solution, puzzle);
            met.push(step.technique);
        }
        position.apply(&step);
    }
    assert_eq!(position.grid(), &solution);
    met
}
