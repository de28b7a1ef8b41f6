//! One suite for every backend of the registry, under every value of every option.

use std::collections::BTreeSet;

use ninefold::backend::End;
use ninefold::{Answer, Goal, Grid, Puzzle, Regions, Rule, Rules, Status};

use crate::common::{impatient_solver as solver, *};

/// The only refusals allowed, so that a backend cannot pass by refusing.
fn may_refuse(spec: &str, rules: &Rules) -> bool {
    let has = |names: &[&str]| rules.extras().iter().any(|rule| names.contains(&rule.name()));
    spec.starts_with("simd") && rules.side() > 9
        || (spec.starts_with("simd") || spec == "coloring")
            && has(&["killer cage", "thermometer", "arrow", "Kropki dot", "XV", "non-consecutive"])
}

/// Whether a spec's method takes only moments over a puzzle. A Gröbner basis grows fast with the
/// open cells, and faster with blank rows, or with an unknown for what the givens rule out.
fn is_in_reach(spec: &str, puzzle: &Puzzle) -> bool {
    let open = puzzle.rules().cells() - puzzle.clues();
    let is_spread = puzzle.grid().values().chunks(puzzle.side()).all(|row| row.iter().any(|&value| value != 0));
    match spec {
        "groebner:simplify=false" => puzzle.side() <= 4,
        _ if spec.starts_with("groebner") => open <= 17 || puzzle.rules().is_classic() && open <= 42 && is_spread,
        _ => true,
    }
}

/// Holds an answer to the number of solutions that the goal should find, and to whether they are all.
/// A method that may give up must still claim nothing false.
#[track_caller]
fn assert_conforms(spec: &str, puzzle: &Puzzle, answer: &Answer, (count, end): (u64, &End)) {
    let context = format!("{spec}: {:?} on {puzzle}", answer.end());
    for grid in answer.solution().into_iter().chain(answer.second_solution()) {
        assert_eq!(puzzle.check(grid), Ok(()), "{context}");
    }
    match answer.end() {
        End::Refused(_) => assert!(may_refuse(spec, puzzle.rules()), "{context}"),
        End::GaveUp => assert!(may_give_up(spec) && answer.count() <= count, "{context}"),
        _ => assert_eq!((answer.count(), answer.end()), (count, end), "{context}"),
    }
}

#[test]
fn none_one_and_many_solutions() {
    let cases = [
        (puzzle(EXAMPLE), Goal::Unique, 1, End::Exhausted),
        (puzzle(TWO_SOLUTIONS), Goal::Unique, 2, End::CallerStopped),
        (puzzle(TWO_SOLUTIONS), Goal::Count, 2, End::Exhausted),
        (padded(&EXAMPLE_SOLUTION[..45]), Goal::CountUpTo(5), 5, End::CallerStopped),
        (puzzle(EXAMPLE).with_given(2, 6), Goal::First, 0, End::Exhausted),
    ];
    // Without simplifying, a 9x9 has more unknowns than `groebner` takes.
    for spec in specs().into_iter().filter(|spec| spec != "groebner:simplify=false") {
        let mut solver = solver(&spec);
        let one = solver.solve(&puzzle(EXAMPLE));
        assert_eq!(one.status(), Status::Solved, "{spec}");
        assert_eq!(one.solution().unwrap().to_string(), EXAMPLE_SOLUTION, "{spec}");
        for (puzzle, goal, count, end) in cases.iter().filter(|case| is_in_reach(&spec, &case.0)) {
            assert_conforms(&spec, puzzle, &solver.answer(puzzle, *goal), (*count, end));
        }
        let two = solver.prove_unique(&puzzle(TWO_SOLUTIONS));
        if !may_give_up(&spec) {
            let differences = two.solution().unwrap().differences(two.second_solution().unwrap());
            assert_eq!((two.status(), differences.len()), (Status::Multiple, 6), "{spec}");
        }
        for clashing in [puzzle(CLASHING), padded("11")] {
            let answer = solver.solve(&clashing);
            assert_eq!((answer.status(), answer.solution()), (Status::Unsolvable, None), "{spec}");
        }
    }
}

#[test]
fn a_wrong_entry_in_an_open_grid_is_refuted() {
    let open = padded("49675.8..21869375..5.48..69");
    for spec in exhaustive_backends() {
        assert_eq!(solver(&spec).prove_unique(&open).status(), Status::Multiple, "{spec}");
        assert_eq!(solver(&spec).prove_unique(&open.clone().with_given(17, 5)).status(), Status::Unsolvable, "{spec}");
    }
}

#[test]
fn there_are_288_grids_of_side_four() {
    let empty = Puzzle::empty(Rules::standard(4).unwrap());
    for spec in specs() {
        assert_conforms(&spec, &empty, &solver(&spec).count(&empty), (288, &End::Exhausted));
    }
}

fn agrees_with_backtrack(puzzles: &[Puzzle]) {
    let goal = Goal::CountUpTo(12);
    let expected = solver("backtrack").answer_parallel(puzzles, goal);
    for spec in specs() {
        let (puzzles, expected): (Vec<_>, Vec<_>) =
            puzzles.iter().cloned().zip(&expected).filter(|(puzzle, _)| is_in_reach(&spec, puzzle)).unzip();
        let kinds: BTreeSet<_> = expected.iter().map(|answer| answer.status()).collect();
        if spec != "groebner:simplify=false" || !puzzles.is_empty() {
            assert_eq!(kinds, [Status::Unique, Status::Multiple, Status::Unsolvable].into(), "{spec}");
        }
        let answers = solver(&spec).with_seed(7).answer_parallel(&puzzles, goal);
        for ((puzzle, answer), expected) in puzzles.iter().zip(&answers).zip(&expected) {
            assert_conforms(&spec, puzzle, answer, (expected.count(), expected.end()));
        }
        // Nor can a backend pass by giving up.
        let solved = |answers: &mut dyn Iterator<Item = &Answer>| answers.filter(|answer| answer.count() > 0).count();
        let (found, solvable) = (solved(&mut answers.iter()), solved(&mut expected.iter().copied()));
        if spec.starts_with("an") {
            assert!(10 * found >= 9 * solvable, "{spec} solves {found} of {solvable}");
        } else if may_give_up(&spec) {
            let proper = expected.iter().filter(|answer| answer.status() == Status::Unique).count();
            assert!(2 * found >= proper, "{spec} solves {found} of {proper}");
        }
    }
}

#[test]
fn random_classic_puzzles_agree_with_backtrack() {
    agrees_with_backtrack(&(0..60).map(|seed| random::classic(seed, 30..50)).collect::<Vec<_>>());
}

#[test]
fn random_variants_agree_with_backtrack() {
    agrees_with_backtrack(&(0..300).map(random::variant).collect::<Vec<_>>());
}

#[test]
fn lanes_that_share_a_search_keep_its_order_and_its_count_of_nodes() {
    let loosened =
        (0..81).filter(|&cell| puzzle(HARD).grid()[cell] != 0).step_by(4).map(|cell| puzzle(HARD).with_given(cell, 0));
    for puzzle in loosened.chain([puzzle(HARD), puzzle(HARD).with_given(1, 2)]) {
        for (goal, patience) in
            [(Goal::First, "endless"), (Goal::Unique, "5"), (Goal::CountUpTo(30), "12"), (Goal::Count, "endless")]
        {
            let essence = |answer: &Answer| {
                let nodes = answer.counters().get("nodes").filter(|_| *answer.end() != End::GaveUp);
                (
                    answer.count(),
                    answer.end().clone(),
                    answer.solution().cloned(),
                    answer.second_solution().cloned(),
                    nodes,
                )
            };
            let mut solver = solver(&format!("simd:patience={patience}"));
            // Copies finish together, and so leave each other no idle lane.
            let crowded = solver.answer_batch(&vec![puzzle.clone(); 32], goal);
            assert_eq!(essence(&solver.answer(&puzzle, goal)), essence(&crowded[0]), "{puzzle} {goal:?}");
        }
    }
}

#[test]
fn learning_counts_as_clauses_do_through_restarts_and_forgetting() {
    // With some clues barred from their cells, the known solution is gone.
    let bar = |puzzle: Puzzle, (cell, value)| puzzle.with_given(cell, 0).excluding(cell, ninefold::ValueSet::of(value));
    let barred =
        dataset("sixteen").into_iter().map(|proper| proper.grid().entries().step_by(23).fold(proper.clone(), bar));
    let mut most_failures = [0; 2];
    for hard in barred.chain(dataset("non-consecutive").into_iter().take(2)) {
        let expected = solver("sat").answer(&hard, Goal::CountUpTo(300));
        for (spec, most) in ["cdcl", "cp:scheme=fci,learn=true"].into_iter().zip(&mut most_failures) {
            let learned = solver(spec).answer(&hard, Goal::CountUpTo(300));
            assert_eq!((learned.count(), learned.end()), (expected.count(), expected.end()), "{spec} on {hard}");
            assert!(learned.solution().is_none_or(|solution| hard.check(solution).is_ok()));
            *most = learned.counters().get("failures").unwrap().max(*most);
        }
    }
    assert!(most_failures.iter().all(|&most| most > 1000), "{most_failures:?} failures are too few to forget a clause");
}

#[test]
fn a_sparse_puzzle_takes_little_search_in_any_form() {
    let sparse = puzzle("..1......2..........3......4.......5..5...6..6......4...71.3...8..........9.2....");
    let mut solver = solver("auto");
    for seed in 0..2000 {
        let answer = solver.prove_unique(&sparse.shuffled(seed).unwrap());
        assert_eq!(answer.status(), Status::Multiple);
        assert!(answer.counters().get("nodes").unwrap() < 20_000, "seed {seed}: {:?}", answer.counters());
    }
}

#[test]
fn auto_hands_a_sparse_dead_end_to_matching() {
    // The impossible puzzle of Peter Norvig's essay, rearranged and slightly changed. Three values have two places
    // between them.
    let dead_end = puzzle(".5..7.....1634..........2...61.........5..3....5.....1............4........16.5.3");
    let forms: Vec<_> = (0..50).map(|seed| dead_end.shuffled(seed).unwrap()).collect();
    let answers = solver("auto").answer_batch(&forms, Goal::Unique);
    assert!(answers.iter().all(|answer| answer.status() == Status::Unsolvable));
    assert!(answers.iter().any(|answer| answer.backend() == "cp"));
}

#[test]
fn auto_gives_variants_to_the_vector_engine_and_takes_back_the_hardest() {
    for name in ["six", "diagonal", "windoku", "jigsaw", "latin", "odd-even"] {
        let answer = solver("auto").prove_unique(&dataset(name)[0]);
        assert_eq!((answer.status(), answer.backend()), (Status::Unique, "simd"), "{name}");
    }
    let dead_end = puzzle(".5..7.....1634..........2...61.........5..3....5.....1............4........16.5.3");
    let with_a_group =
        dead_end.with_extras([Rule::Group { cells: vec!["r1c1".parse().unwrap(), "r9c2".parse().unwrap()] }]);
    let answer = solver("auto").prove_unique(&with_a_group.unwrap());
    assert_eq!((answer.status(), answer.backend()), (Status::Unsolvable, "cdcl"));
}

#[test]
fn sides_around_the_word_sizes() {
    for side in [1, 2, 3, 6, 7, 8, 9, 10, 31, 32, 33, 63, 64, 65, 100] {
        let rules = Rules::standard(side).unwrap();
        let (height, width) = rules.regions().box_shape().unwrap();
        let value =
            |cell: usize| ((cell / side % height * width + cell / side / height + cell % side) % side + 1) as u8;
        let full = Grid::new(&(0..side * side).map(value).collect::<Vec<_>>()).unwrap();
        let holes = (0..side * side).step_by(side + 1).chain(0..side);
        let puzzle = holes.fold(Puzzle::new(rules, full.clone()).unwrap(), |puzzle, cell| puzzle.with_given(cell, 0));
        for spec in backends().iter().filter(|spec| !may_refuse(spec, puzzle.rules())) {
            // Annealing alone proves nothing.
            let (goal, status) =
                if spec == "anneal" { (Goal::First, Status::Solved) } else { (Goal::Unique, Status::Unique) };
            let answer = solver(spec).answer(&puzzle, goal);
            assert_eq!((answer.status(), answer.solution()), (status, Some(&full)), "{spec}, side {side}");
        }
    }
}

#[test]
fn a_well_formed_jigsaw_can_have_no_solution() {
    let layout = b"000000001223411101223415111223455556223444566233334566777374566787774566788888888";
    let empty = Puzzle::empty(Rules::new(Regions::jigsaw(layout).unwrap(), []).unwrap());
    assert_eq!(
        solver("auto").with_timeout(std::time::Duration::from_secs(30)).solve(&empty).status(),
        Status::Unsolvable
    );
}

#[test]
fn a_seed_repeats_a_random_search() {
    for spec in ["backtrack:values=random", "cp:values=random", "anneal", "ants"] {
        let fill = |seed| solver(spec).with_seed(seed).solve(&padded("")).solution().cloned();
        assert_eq!(fill(1), fill(1));
        assert_ne!(fill(1), fill(2));
    }
}

#[test]
fn the_checker_names_each_kind_of_failure() {
    let (example, solution) = (puzzle(EXAMPLE), puzzle(EXAMPLE_SOLUTION));
    let complaint = |puzzle: &Puzzle, changed: Puzzle| puzzle.check(changed.grid()).unwrap_err().to_string();
    assert_eq!(complaint(&example, solution.clone().with_given(80, 0)), "r9c9 is blank");
    assert_eq!(complaint(&example, solution.clone().with_given(0, 1)), "r1c1 holds 1, not its given 2");
    assert_eq!(complaint(&example, solution.clone().with_given(2, 5)), "5 at r1c2 and r1c3, in one row");
    let crossed = Puzzle::empty(ninefold::catalog::variant("diagonal").unwrap().rules_for(9).unwrap());
    assert!(complaint(&crossed, solution).ends_with("in one diagonal"));
}
