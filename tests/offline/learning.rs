//! Clause learning inside the engine, and the derived rules for renbans and for equal cells.

use ninefold::backend::{End, Registry};
use ninefold::cp::{Conflict, Inference, Propagator, Reason, Scopes, Store};
use ninefold::rules::{Palindrome, Renban};
use ninefold::{Cell, Goal, Puzzle, Regions, Rule, Rules, Scheme, Solver, Status, ValueSet};

use crate::common::*;

/// A rule that no puzzle states: each of the first two rows starts below the value that it ends on. It acts only once
/// both are fixed.
struct RowsRise {
    side: usize,
    has_a_false_reason: bool,
}

impl Propagator for RowsRise {
    fn scopes(&self) -> Scopes {
        Scopes::of_cells((0..2).map(|row| [row * self.side, (row + 1) * self.side - 1]))
    }

    fn propagate(&mut self, row: usize, store: &mut Store) -> Result<(), Conflict> {
        match (store.value(row * self.side), store.value((row + 1) * self.side - 1)) {
            (Some(first), Some(last)) if first > last => Err(Conflict),
            _ => Ok(()),
        }
    }

    fn explain(&self, inference: &Inference<'_>) -> Reason {
        let mut reason = inference.removed_from_scope();
        reason.truncate(if self.has_a_false_reason { 1 } else { 2 });
        reason
    }
}

fn with_rising_rows(spec: &str, has_a_false_reason: bool) -> Solver {
    let mut registry = Registry::builtin();
    let make = move |rules: &Rules| RowsRise { side: rules.side(), has_a_false_reason };
    registry.add_propagator("rising", make).unwrap();
    Solver::from_registry(&registry, spec).unwrap()
}

fn solver(spec: &str) -> Solver {
    Solver::new(spec).unwrap()
}

fn on_nine(rule: impl Into<Rule>) -> Puzzle {
    Puzzle::empty(Rules::new(Regions::standard(9).unwrap(), [rule.into()]).unwrap())
}

fn cells(indexes: &[usize]) -> Vec<Cell> {
    indexes.iter().map(|&index| Cell::at(index, 9)).collect()
}

fn left_by(scheme: &str, puzzle: &Puzzle) -> Vec<ValueSet> {
    ninefold::analysis::Propagator::new(scheme.parse().unwrap()).run(puzzle).unwrap().candidates().to_vec()
}

#[test]
fn a_propagator_of_your_own_learns_by_the_default_reason() {
    let empty = Puzzle::empty(Rules::standard(4).unwrap());
    let mut expected = 0;
    solver("backtrack").list(&empty, &mut |grid| {
        expected += u64::from(grid[0] < grid[3] && grid[4] < grid[7]);
        std::ops::ControlFlow::Continue(())
    });
    for seed in 0..20 {
        let answer = with_rising_rows("cp:scheme=fc+rising,learn=true", false).with_seed(seed).count(&empty);
        assert_eq!((answer.count(), answer.end()), (expected, &End::Exhausted));
        assert!(answer.counters().get("failures") > Some(0));
    }
}

#[test]
#[cfg_attr(not(debug_assertions), ignore = "reasons are rechecked only in a debug build")]
#[should_panic(expected = "a reason of `rising` is not enough")]
fn a_debug_build_catches_a_reason_that_is_not_enough() {
    with_rising_rows("cp:scheme=fc+rising,learn=true", true).count(&Puzzle::empty(Rules::standard(4).unwrap()));
}

#[test]
fn a_scheme_needs_no_search_with_learning_just_where_it_needs_none_without() {
    let puzzles = &dataset("seventeen")[..60];
    for scheme in Scheme::named().map(|scheme| scheme.to_string()).chain(["fci+shave".to_owned()]) {
        let [plain, learning] = ["false", "true"].map(|learn| {
            let answers = solver(&format!("cp:scheme={scheme},learn={learn}")).answer_batch(puzzles, Goal::Unique);
            assert!(answers.iter().all(|answer| answer.status() == Status::Unique), "{scheme}");
            Vec::from_iter(answers.iter().map(|answer| answer.counters().get("nodes") == Some(0)))
        });
        assert_eq!(plain, learning, "{scheme}");
    }
}

#[test]
fn a_long_count_is_exact() {
    // There are 161,280 Latin squares of order 5.
    let empty = Puzzle::empty(Rules::new(Regions::none(5).unwrap(), []).unwrap());
    for scheme in ["fc", "hac"] {
        let answer = solver(&format!("cp:scheme={scheme},learn=true")).count(&empty);
        assert_eq!((answer.count(), answer.is_exact()), (161_280, true));
    }
}

#[test]
fn a_search_that_learns_and_gives_up_proves_nothing() {
    let answer = solver("cp:scheme=fc,learn=true,patience=2").prove_unique(&puzzle(HARD));
    assert_eq!((answer.status(), answer.end()), (Status::Unknown, &End::GaveUp));
}

#[test]
fn a_value_in_every_run_of_a_renban_leaves_the_cells_that_see_the_line() {
    // Every run of five of nine values has the 5.
    let puzzle = on_nine(Renban::new(cells(&[0, 1, 2, 3, 4])));
    let (without, with) = (left_by("hac", &puzzle), left_by("hac+value-sets", &puzzle));
    for cell in 0..81 {
        let lost = if (5..9).contains(&cell) { ValueSet::of(5) } else { ValueSet::EMPTY };
        assert_eq!((without[cell], with[cell]), (ValueSet::up_to(9), ValueSet::up_to(9).without(lost)), "{cell}");
    }
}

#[test]
fn value_sets_remove_all_that_the_diagram_does_and_no_solution() {
    use rand::RngExt;
    for seed in 0..300 {
        let rng = &mut random::rng(seed);
        let line = &[0, 1, 2, 11, 20][..rng.random_range(2..=5)];
        let mut puzzle = on_nine(Renban::new(cells(line)));
        for &cell in line {
            puzzle = puzzle.excluding(cell, (0..5).map(|_| rng.random_range(1..=9)).collect());
        }
        let (without, with) = (left_by("fc", &puzzle), left_by("fc+value-sets", &puzzle));
        let Some(solution) = solver("cp:value-sets=false").solve(&puzzle).solution().cloned() else { continue };
        assert!(
            (0..81).all(|cell| with[cell].without(without[cell]).is_empty() && with[cell].contains(solution[cell]))
        );
    }
}

#[test]
fn equal_cells_share_their_peers() {
    // The cage holds a 1 and a 2. R3C3 sees its first cell, and R5C5, which equals R3C3, sees its second.
    let cage = Rule::Cage { cells: cells(&[23, 32]), sum: Some(3) };
    let rules = [Palindrome::new(cells(&[20, 30, 40])).into(), cage];
    let puzzle = Puzzle::empty(Rules::new(Regions::standard(9).unwrap(), rules).unwrap());
    let all = ValueSet::up_to(9);
    assert_eq!(left_by("fc+combinations", &puzzle)[20], all);
    assert_eq!(left_by("fc+combinations+equal-cells", &puzzle)[20], all.without(ValueSet::up_to(2)));
}

#[test]
fn equal_cells_that_see_each_other_have_no_solution() {
    for spec in ["cp", "cp:learn=true"] {
        assert_eq!(solver(spec).solve(&on_nine(Palindrome::new(cells(&[0, 1, 2])))).status(), Status::Unsolvable);
    }
}

#[test]
fn a_long_innie_near_its_bound_prunes() {
    // Seven cages take 121 of the 180 in the top four rows. That leaves 59 for four cells in each outer column.
    let cage = |(column, sum): (usize, _)| Rule::Cage {
        cells: cells(&[0, 9, 18, 27].map(|row| row + column)),
        sum: Some(sum),
    };
    let rules: Vec<_> = (1..8).zip([16, 16, 19, 19, 20, 16, 15]).map(cage).collect();
    let puzzle = Puzzle::empty(Rules::new(Regions::standard(9).unwrap(), rules).unwrap());
    assert_eq!(left_by("fc+combinations+innies", &puzzle)[0], ValueSet::up_to(9));
    assert_eq!(left_by("fc+house-bounds", &puzzle)[0], (5..=9).collect());
}

#[test]
fn nogoods_from_restarts_save_failures_and_lose_no_solution() {
    let mut failures = [0; 2];
    for (seed, hard) in (0..20).map(|seed| (seed, puzzle(HARD).shuffled(seed).unwrap())) {
        // Without a clue it has many solutions, and with that clue barred it has all but one of them.
        let (cell, value) = hard.grid().entries().next().unwrap();
        let barred = hard.clone().with_given(cell, 0).excluding(cell, ValueSet::of(value));
        let expected = solver("simd").answer(&barred, Goal::CountUpTo(20_000)).count();
        for (restarts, failures) in ["luby", "luby+nogoods"].into_iter().zip(&mut failures) {
            let restarting = &mut solver(&format!("cp:scheme=fc,restarts={restarts}")).with_seed(seed);
            let answer = restarting.prove_unique(&hard);
            assert_eq!(answer.status(), Status::Unique, "seed {seed}");
            *failures += answer.counters().get("failures").unwrap();
            assert_eq!(restarting.answer(&barred, Goal::CountUpTo(20_000)).count(), expected, "seed {seed}");
        }
    }
    assert!(failures[1] < failures[0], "{failures:?}");
}
