//! The tests that every registered rule must pass. A new rule joins them by its samplers and examples.

use std::ops::{ControlFlow, Range};
use std::sync::Arc;

use rand::RngExt;
use rand::seq::{IteratorRandom, SliceRandom};

use crate::analysis::generate::{Generator, Recipe};
use crate::backend::End;
use crate::io::format::{Syntax, Writer, draw};
use crate::model::{Board, Cell, Grid, Regions};
use crate::puzzle::{Puzzle, Rules, describe_rules};
use crate::rules::{Any, Chaos, KINDS, Rule, Solved};
use crate::solve::Solver;
use crate::util::rng::{self, Rng};

/// Rules of one kind on one layout.
pub(super) struct Case {
    pub file: &'static str,
    pub puzzle: Puzzle,
    /// It fills the houses. If a sampler drew the rules, it obeys them too.
    pub grid: Grid,
    is_sampled: bool,
}

fn layouts() -> Vec<Arc<Rules>> {
    let jigsaw = Regions::jigsaw(b"aaabbacabbcccdbecdddeeeed");
    let squares = [
        Regions::boxes(2, 2),
        Regions::none(4),
        jigsaw,
        Regions::boxes(2, 3),
        Regions::boxes(3, 3),
        Regions::boxes(3, 4),
    ];
    let boards = [
        Board::new(4, 4, 0..=3),
        Board::new(4, 4, 0..=4),
        Board::new(4, 6, 1..=6),
        Board::overlapping(&[Cell::at(0, 6), Cell::at(14, 6)], 1..=4),
    ];
    let squares = squares.into_iter().map(|regions| Rules::new(regions?, []));
    squares.chain(boards.into_iter().map(|board| Rules::on_board(board?, []))).map(Result::unwrap).collect()
}

/// `None` if the rules allow no grid.
fn full_grid(rules: &Arc<Rules>, seed: u64) -> Option<Grid> {
    let mut recipe = Recipe::new(rules.clone());
    recipe.clues = Some(rules.board().cells().count());
    Some(Generator::new(recipe, seed).ok()?.make(0).ok()?.solution)
}

pub(super) fn cases(seeds: Range<u64>) -> Vec<Case> {
    let (mut cases, mut misfits) = (Vec::new(), Vec::new());
    for (layout, seed) in layouts().iter().flat_map(|layout| seeds.clone().map(move |seed| (layout, seed))) {
        let (plain, rng) = (full_grid(layout, seed).unwrap(), &mut rng::seeded(seed));
        // The clues about unknown regions are drawn only where there are some.
        let chaos =
            layout.with_extras([Chaos::new().into()]).ok().filter(|_| layout.side() == 4 && layout.is_ordinary());
        let chaos = chaos.map(|rules| (full_grid(&rules, seed).unwrap(), rules));
        for (file, kind) in KINDS {
            let (grid, under) = match &chaos {
                Some((grid, rules)) if file.starts_with("chaos_") => (grid, rules),
                _ => (&plain, layout),
            };
            for (name, sample) in kind.samplers {
                let rules = sample(Solved { grid, board: under.board(), rules: under.extras() }, rng);
                assert!(rules.iter().all(|rule| rule.name() == *name), "{file} draws other rules than `{name}`");
                let rules = under.with_extras([&rules, under.extras()].concat());
                match rules {
                    Ok(rules) => {
                        cases.push(Case { file, puzzle: Puzzle::empty(rules), grid: grid.clone(), is_sampled: true })
                    }
                    Err(_) if *file == "full_rank" && !layout.is_ordinary() => {}
                    Err(error) => misfits.push(format!("{error}, on a {}", layout.summary())),
                }
            }
            // An example need not fit every layout. A grid that obeys one is looked for only where that is quick.
            for example in kind.examples {
                let Ok(rules) = layout.with_extras([example.clone()]) else { continue };
                let obedient =
                    (layout.side() <= 6 || *file == "dutch_flatmates").then(|| full_grid(&rules, seed)).flatten();
                let Some(grid) = obedient.or((rules.side() == plain.side()).then(|| plain.clone())) else { continue };
                cases.push(Case { file, puzzle: Puzzle::empty(rules), grid, is_sampled: false });
            }
        }
    }
    assert_eq!(misfits, [""; 0]);
    cases.retain(|case| !case.puzzle.rules().extras().is_empty());
    cases
}

/// Whether the rule is one of those that no other rule can hold.
fn is_outermost(rule: &Rule) -> bool {
    matches!(rule, Rule::Chaos(_) | Rule::Doppelganger(_) | Rule::Connected(_) | Rule::FullRankTies(_))
}

impl Case {
    /// A few of its rules, each alone, so that one broken rule does not hide a fault in another.
    fn single_rules(&self) -> impl Iterator<Item = Puzzle> {
        let rules = self.puzzle.rules();
        let step = rules.extras().len().div_ceil(4);
        let chaos = rules.extras().iter().filter(|rule| matches!(rule, Rule::Chaos(_)));
        let alone = move |rule| self.puzzle.with_extras([rule].into_iter().chain(chaos.clone()).cloned()).unwrap();
        rules.extras().iter().step_by(step).map(alone)
    }

    /// Its own grid, and others that fill the same houses: with two values exchanged, or with all relabelled.
    fn grids(&self, rng: &mut Rng) -> Vec<Grid> {
        let board = self.puzzle.rules().board();
        let side = board.value_count();
        let relabelled = |round: usize| {
            let mut labels: Vec<u8> = (1..=side as u8).collect();
            if round.is_multiple_of(2) {
                labels.swap(rng.random_range(0..side), rng.random_range(0..side));
            } else {
                labels.shuffle(rng);
            }
            // Every third round leaves the extra cells as they are.
            let is_moved = |cell| board.is_in_grid(cell) || board.contains(cell) && !round.is_multiple_of(3);
            let label = |(cell, value): (usize, u8)| {
                if is_moved(Cell::at(cell, board.side())) { labels[usize::from(value) - 1] } else { value }
            };
            Grid::collect(self.grid.entries().map(label))
        };
        (0..16).map(relabelled).chain([self.grid.clone()]).collect()
    }
}

fn satisfies_constraints(puzzle: &Puzzle, grid: &Grid) -> bool {
    puzzle.rules().constraints().iter().all(|constraint| constraint.holds(grid.values()))
}

#[test]
fn predicates_and_lowerings_accept_the_same_grids() {
    let (cases, rng) = (cases(0..3), &mut rng::seeded(1));
    for (file, _) in KINDS {
        let (mut accepted, mut rejected) = (0, 0);
        for case in cases.iter().filter(|case| case.file == *file) {
            assert!(!case.is_sampled || case.puzzle.check(&case.grid).is_ok(), "{}", case.puzzle);
            let mut grids = case.grids(rng);
            grids.extend(full_grid(&case.puzzle.rules().with_extras([]).unwrap(), rng.random()));
            for puzzle in case.single_rules().chain([case.puzzle.clone()]) {
                for grid in &grids {
                    let holds = puzzle.check(grid).is_ok();
                    assert_eq!(holds, satisfies_constraints(&puzzle, grid), "{puzzle} on {grid}");
                    *(if holds { &mut accepted } else { &mut rejected }) += 1;
                }
            }
        }
        assert!(accepted > 0 && rejected > 0, "{file} accepted {accepted} grids and rejected {rejected}");
    }
}

#[test]
fn a_rule_means_the_same_inside_any() {
    let rng = &mut rng::seeded(2);
    for case in cases(0..1).iter().filter(|case| case.puzzle.rules().value_count() <= 6) {
        let rules = case.puzzle.rules();
        let inside = rules.with_extras([Any::new(vec![rules.extras().to_vec()]).into()]);
        if inside.is_err() {
            assert!(rules.extras().iter().any(is_outermost), "{}", case.puzzle);
            continue;
        }
        let inside = Puzzle::empty(inside.unwrap());
        for grid in case.grids(rng) {
            let holds = case.puzzle.check(&grid).is_ok();
            assert_eq!([inside.check(&grid).is_ok(), satisfies_constraints(&inside, &grid)], [holds; 2], "{inside}");
        }
    }
}

#[test]
fn blanks_break_no_rule() {
    let rng = &mut rng::seeded(3);
    for case in cases(0..1).iter().filter(|case| case.puzzle.check(&case.grid).is_ok()) {
        for blanks in [1, 5, 10] {
            let kept = case.grid.values().iter().map(|&value| if rng.random_ratio(blanks, 10) { 0 } else { value });
            assert_eq!(case.puzzle.with_grid(Grid::collect(kept)).clashes(), [], "{}", case.puzzle);
        }
    }
}

#[test]
fn a_format_keeps_a_rule_or_refuses_it() {
    use Syntax::*;
    let rng = &mut rng::seeded(4);
    for case in cases(0..1) {
        let rules = case.puzzle.rules();
        let spellings: Vec<_> = rules.extras().iter().map(|rule| rule.spelling(&rules.context())).collect();
        let unspelt = spellings.iter().position(|spelling| spelling.fpuzzles.is_none());
        for syntax in [
            Json,
            Line,
            Csv,
            Fpuzzles,
            FpuzzlesLink,
            SudokuPad,
            Solo,
            SudokuWiki,
            Grid,
            Sdk,
            PencilMarks,
            Iss,
            IssLink,
            SumoCue,
        ] {
            match (Writer::new(syntax).write(&case.puzzle.clone().into()), syntax, unspelt) {
                (Ok(text), Json | Line | Csv, _) => assert_eq!(text.parse::<Puzzle>().unwrap(), case.puzzle),
                (Ok(text), ..) => {
                    let back: Puzzle = text.parse().unwrap();
                    for grid in case.grids(rng) {
                        assert_eq!(back.check(&grid).is_ok(), case.puzzle.check(&grid).is_ok(), "{text}");
                    }
                }
                (Err(refusal), Json | Line | Csv, _) => panic!("{refusal}: {}", case.puzzle),
                (Err(_), ..) if !rules.is_ordinary() => {}
                (Err(refusal), Fpuzzles, None) => panic!("{refusal}: {}", case.puzzle),
                (Err(refusal), Fpuzzles | FpuzzlesLink, Some(at)) => {
                    assert!(refusal.to_string().contains(rules.extras()[at].name()), "{refusal}");
                }
                (Err(refusal), Grid | Sdk | PencilMarks, _) => {
                    assert!(refusal.to_string().contains(rules.extras()[0].name()), "{refusal}");
                }
                // These also refuse some sizes and shapes, whatever the rule.
                (Err(_), ..) => {}
            }
        }
    }
}

#[test]
fn reflections_keep_a_rule_true() {
    let rng = &mut rng::seeded(5);
    for case in cases(0..1).iter().filter(|case| case.puzzle.rules().is_ordinary()) {
        let grids = case.grids(rng);
        for reflect in [Puzzle::transposed, Puzzle::mirrored] {
            let reflected = reflect(&case.puzzle).unwrap();
            for grid in &grids {
                let image = reflect(&Puzzle::standard(grid.clone())).unwrap();
                assert_eq!(reflected.check(image.grid()).is_ok(), case.puzzle.check(grid).is_ok(), "{}", case.puzzle);
            }
        }
    }
}

#[test]
fn every_rule_shows_in_words_and_drawings() {
    for case in cases(0..1) {
        for puzzle in case.single_rules() {
            let (rules, side) = (puzzle.rules(), puzzle.side());
            let (rule, plain) = (&rules.extras()[0], rules.with_extras([]).unwrap());
            assert!(describe_rules(rules.board(), rules.extras()).contains(&rule.explanation(rules.board())));
            let text = |rules: &Rules| draw(rules, puzzle.grid(), Default::default());
            assert_ne!(text(rules), text(&plain), "{puzzle}");
            let cells = rule.cells(rules.board());
            assert!(cells.iter().all(|cell: &Cell| cell.is_within(side)), "{puzzle}");
            // Extra cells show themselves.
            if !rules.board().extra_cells().is_empty() {
                continue;
            }
            assert_eq!(rules.glyphs().is_empty(), cells.is_empty(), "{puzzle}");
            #[cfg(feature = "pictures")]
            {
                use crate::io::format::picture::backdrop;
                assert_eq!(backdrop(rules) == backdrop(&plain), cells.is_empty(), "{puzzle}");
            }
        }
    }
}

#[test]
fn a_shorter_line_is_of_the_same_kind_with_fewer_cells() {
    let mut shortened = 0;
    for case in cases(0..1) {
        for rule in case.puzzle.rules().extras() {
            let board = case.puzzle.rules().board();
            for shorter in rule.shorter() {
                assert!(
                    shorter.name() == rule.name() && shorter.cells(board).len() < rule.cells(board).len(),
                    "{shorter:?}"
                );
                shortened += 1;
            }
        }
    }
    assert!(shortened > 100);
}

/// The blanks are few enough to try every way of filling them.
#[test]
fn backends_count_what_the_checker_accepts() {
    let rng = &mut rng::seeded(6);
    let mut solvers = ["backtrack", "cp", "cp:learn=true", "cdcl", "sat", "ilp", "dlx"]
        .map(|spec| (spec, Solver::new(spec).unwrap()));
    for case in
        cases(0..1).iter().filter(|case| case.puzzle.rules().value_count() <= 5 || case.file == "dutch_flatmates")
    {
        let board = case.puzzle.rules().board();
        let blanks = board.cells().sample(rng, 12).into_iter().map(|cell| cell.index(board.side()));
        let puzzle = blanks.fold(case.puzzle.with_grid(case.grid.clone()), |puzzle, cell| puzzle.with_given(cell, 0));
        if board.extra_cells().iter().filter(|cell| puzzle.grid()[cell.index(board.side())] == 0).count() > 7 {
            continue;
        }
        let (houses_alone, mut expected) = (puzzle.with_extras([]).unwrap(), 0);
        solvers[0].1.list(&houses_alone, &mut |grid| {
            expected += u64::from(puzzle.check(grid).is_ok());
            ControlFlow::Continue(())
        });
        for (spec, solver) in &mut solvers {
            let answer = solver.count(&puzzle);
            let may_refuse = *spec == "dlx";
            assert!(
                may_refuse && matches!(answer.end(), End::Refused(_))
                    || answer.is_exact() && answer.count() == expected,
                "{spec} on {puzzle}: {answer:?}"
            );
        }
    }
}
