//! Each variant's rule, the derived rules, and models from files.

use ninefold::analysis::Propagator;
use ninefold::{Cell, Puzzle, Regions, Relation, Rule, Rules, Solver, Status, ValueSet};

use crate::common::command::*;
use crate::common::*;

fn cells(names: &str) -> Vec<Cell> {
    names.split_whitespace().map(|name| name.parse().unwrap()).collect()
}

fn cage(names: &str, sum: u32) -> Rule {
    Rule::Cage { cells: cells(names), sum: Some(sum) }
}

fn empty(side: usize, rules: impl IntoIterator<Item = Rule>) -> Puzzle {
    Puzzle::empty(Rules::new(Regions::standard(side).unwrap(), rules).unwrap())
}

fn left(scheme: &str, puzzle: &Puzzle, cell: &str) -> Vec<u8> {
    let propagation = Propagator::new(scheme.parse().unwrap()).run(puzzle).unwrap();
    propagation.candidates()[cells(cell)[0].index(puzzle.side())].iter().collect()
}

#[test]
fn latin_squares_are_counted() {
    for backend in ["auto", "backtrack", "cp", "sat", "coloring"] {
        assert_eq!(
            ninefold(&format!("count --variant latin --backend {backend} {}", ".".repeat(16))).exits(0).out,
            "576\n"
        );
    }
    assert_eq!(ninefold(&format!("count --variant latin {}", ".".repeat(25))).exits(0).out, "161280\n");
}

/// Each rule against its plain meaning, over all 288 grids of side 4.
#[test]
fn each_rule_means_what_players_take_it_to() {
    let mut grids = Vec::new();
    while grids.len() < 288 {
        grids.extend((0..6000).filter_map(|seed| random::full_grid(&Regions::standard(4).unwrap(), &[], seed)));
        grids.sort();
        grids.dedup();
    }
    let pair = |names, relation| Rule::Pair { cells: cells(names).try_into().unwrap(), relation };
    let no_pairs = |g: &[u8], step: (usize, usize), bad: fn(usize, u8, u8) -> bool| {
        let apart = |a: usize, b: usize| [(a / 4).abs_diff(b / 4), (a % 4).abs_diff(b % 4)];
        !(0..16).any(|a| {
            (0..a).any(|b| [[step.0, step.1], [step.1, step.0]].contains(&apart(a, b)) && bad(a + b, g[a], g[b]))
        })
    };
    type Meaning<'a> = &'a dyn Fn(&[u8]) -> bool;
    let cases: [(Vec<Rule>, Meaning<'_>); 10] = [
        (Rule::DIAGONALS.into(), &|g| {
            [[0, 5, 10, 15], [3, 6, 9, 12]]
                .iter()
                .all(|line| line.iter().map(|&cell| g[cell]).collect::<ValueSet>().len() == 4)
        }),
        (vec![Rule::ANTI_KNIGHT], &|g| no_pairs(g, (1, 2), |_, a, b| a == b)),
        (vec![cage("r1c2 r1c3 r2c3", 7)], &|g| g[1] + g[2] + g[6] == 7 && g[1] != g[6]),
        (vec![Rule::Odd { cell: cells("r1c1")[0] }, Rule::Even { cell: cells("r4c4")[0] }], &|g| {
            g[0] % 2 == 1 && g[15] % 2 == 0
        }),
        (vec![Rule::Thermometer { cells: cells("r2c2 r3c3 r3c4") }], &|g| g[5] < g[10] && g[10] < g[11]),
        (vec![Rule::Arrow { bulb: cells("r1c1"), shaft: cells("r2c2 r3c3") }], &|g| g[0] == g[5] + g[10]),
        (vec![pair("r1c1 r1c2", Relation::Ratio(2)), pair("r3c3 r4c3", Relation::Difference(1))], &|g| {
            g[0].max(g[1]) == 2 * g[0].min(g[1]) && g[10].abs_diff(g[14]) == 1
        }),
        (vec![pair("r1c2 r1c3", Relation::Sum(5))], &|g| g[1] + g[2] == 5),
        (vec![Rule::DisjointGroups {}], &|g| {
            [0, 1, 4, 5]
                .iter()
                .all(|at| [0, 2, 8, 10].iter().map(|corner| g[at + corner]).collect::<ValueSet>().len() == 4)
        }),
        (vec![pair("r1c2 r1c3", Relation::Sum(7)), Rule::Move { step: [0, 1], relation: Relation::NotSum(7) }], &|g| {
            g[1] + g[2] == 7 && no_pairs(g, (0, 1), |place, a, b| a + b == 7 && place != 3)
        }),
    ];
    for (rules, holds) in cases {
        let (puzzle, expected) =
            (empty(4, rules.clone()), grids.iter().filter(|grid| holds(grid.values())).count() as u64);
        assert!(grids.iter().all(|grid| puzzle.check(grid).is_ok() == holds(grid.values())), "{rules:?}");
        for backend in ["backtrack", "cp", "sat", "ilp"] {
            assert_eq!(Solver::new(backend).unwrap().count(&puzzle).count(), expected, "{backend} on {rules:?}");
        }
    }
}

#[test]
fn variants_combine_on_the_command_line() {
    let both = ".......1.....2...3.........4....3.......5...6....1.........78......6........32...";
    assert_eq!(piped("solve --unique --variant diagonal --variant windoku", both).exits(0).out.as_bytes()[5], b'4');
    assert_eq!(piped("solve --unique --variant diagonal", both).exits(1).out, "multiple\n");
    piped("solve --variant killer", both).exits(2).says("needs each puzzle to bring its own marks");
}

#[test]
fn a_model_file_defines_a_new_variant() {
    let folder = tempfile::tempdir().unwrap();
    let count = |model: &str| {
        std::fs::write(folder.path().join("mine.toml"), model).unwrap();
        finish(command("count --variant mine.toml ................").current_dir(folder.path()), "")
    };
    let model = "format = 1\nname = 'mine'\nregions = 'none'\nrules = [{ type = 'thermometer', cells = ['r1c1', 'r1c2', 'r1c3', 'r1c4'] }]";
    assert_eq!(count(model).exits(0).out, "24\n");
    count(&model.replace("thermometer", "barometer")).exits(2).says("line 4: unknown variant `barometer`");
    count(&model.replace("r1c4", "r1c5")).exits(2).says("r1c5 is outside the 4x4 grid");
    count(&model.replace("format = 1", "format = 3")).exits(2).says("format 3");
}

#[test]
fn combinations_see_what_bounds_do_not() {
    let puzzle = empty(9, [cage("r1c1 r1c2", 4), cage("r5c1 r5c2 r5c3", 7)]);
    assert_eq!([left("fc", &puzzle, "r1c1"), left("fc+combinations", &puzzle, "r1c1")], [vec![1, 2, 3], vec![1, 3]]);
    assert_eq!(left("fc+combinations", &puzzle, "r5c9"), [3, 5, 6, 7, 8, 9]);
}

#[test]
fn innies_and_outies_give_the_cell_left_over() {
    let innie = empty(9, [cage("r1c1 r1c2 r1c3 r1c4", 20), cage("r1c5 r1c6 r1c7 r1c8", 18)]);
    assert_eq!(
        [left("hac+combinations", &innie, "r1c9").len() > 1, left("fc+innies", &innie, "r1c9") == [7]],
        [true; 2]
    );
    let outie = empty(9, [cage("r1c1 r1c2 r1c3 r1c4", 20), cage("r1c5 r1c6 r1c7 r1c8 r1c9 r2c9", 28)]);
    assert_eq!(left("fc+innies", &outie, "r2c9"), [3]);
}

#[test]
fn leftovers_carry_a_value_across_the_pieces() {
    // The first two rows are pieces a and b, with r2c2 in place of r3c1.
    let regions = Regions::jigsaw(b"aaabbacbbbaccddeccddeeeed").unwrap();
    let puzzle = Puzzle::empty(Rules::new(regions, []).unwrap()).with_given(6, 4);
    assert_eq!([left("fci", &puzzle, "r3c1").len() > 1, left("fc+leftovers", &puzzle, "r3c1") == [4]], [true; 2]);
}

#[test]
fn derived_rules_never_remove_a_solution() {
    let (mut oracle, mut propagator) =
        (Solver::new("backtrack").unwrap(), Propagator::new("fc+combinations+innies+leftovers".parse().unwrap()));
    for puzzle in (0..600).map(random::variant).chain((0..100).map(random::killer)) {
        let Some(solution) = oracle.solve(&puzzle).solution().cloned() else { continue };
        let left = propagator.run(&puzzle).unwrap();
        assert!(solution.entries().all(|(cell, value)| left.candidates()[cell].contains(value)), "{puzzle}");
    }
}

#[test]
fn killers_are_counted_alike_with_each_derived_rule_off() {
    let killers: Vec<_> = (0..60).map(random::killer).collect();
    let counts = |spec: &str| {
        Solver::new(spec)
            .unwrap()
            .answer_parallel(&killers, ninefold::Goal::Count)
            .iter()
            .map(|answer| answer.count())
            .collect::<Vec<_>>()
    };
    let expected = counts("sat");
    for spec in ["auto", "cp", "cp:combinations=false", "cp:innies=false", "cp:leftovers=false"] {
        assert_eq!(counts(spec), expected, "{spec}");
    }
}

#[test]
fn an_empty_64x64_is_filled() {
    let puzzle = empty(64, []);
    let answer = Solver::new("auto").unwrap().solve(&puzzle);
    assert_eq!((answer.status(), puzzle.check(answer.solution().unwrap())), (Status::Solved, Ok(())));
}

#[test]
fn layouts_are_checked() {
    let unfillable = "000000001223411101223415111223455556223444566233334566777374566787774566788888888";
    let ran =
        piped("layout", format!("{}\n{unfillable}\naaaaabbbccccdddd\nabbabaabcddcdccd\n", random::JIGSAW_6)).exits(2);
    assert_eq!(
        ran.says("has 5 cells, but needs 4").says("cut off").lines(),
        ["fillable", "unfillable", "invalid", "disconnected"]
    );
}

#[test]
fn the_drawing_shows_regions_cages_and_other_rules() {
    let puzzle = empty(4, [cage("r1c2 r1c3", 5), cage("r2c1", 3), Rule::ANTI_KNIGHT]);
    let drawing = ninefold::format::draw(puzzle.rules(), puzzle.grid(), Default::default());
    assert_eq!(
        drawing.lines().take(3).collect::<Vec<_>>(),
        ["┏━━━━5━━┳━━━━━━━┓", "┃ . │ . : . │ . ┃", "┃3──┼───┃───┘   ┃"]
    );
    assert!(drawing.ends_with("# Cells a knight's move apart differ.\n"));
}

#[test]
fn minimize_keeps_a_variants_rules_in_every_format() {
    let killer = (0..)
        .map(random::killer)
        .find(|killer| Solver::new("cp").unwrap().prove_unique(killer).status() == Status::Multiple)
        .unwrap();
    let solution = Solver::new("cp").unwrap().solve(&killer).solution().cloned().unwrap();
    let full = Puzzle::new(killer.rules().clone(), solution).unwrap().to_string();
    for format in ["line", "json", "csv"] {
        let reduced = puzzle(&piped(&format!("minimize --format {format}"), &full).exits(0).out);
        assert!(reduced.rules() == killer.rules() && (1..8).contains(&reduced.clues()), "{format}");
    }
}
