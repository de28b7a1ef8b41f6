//! Explanations, hints and grades.

use std::collections::HashSet;

use ninefold::grade::Grader;
use ninefold::logic::{Position, Repertoire, Technique};
use ninefold::{Meter, Puzzle, Solver, Status};
use rayon::prelude::*;
use serde_json::json;

use crate::common::command::*;
use crate::common::*;

const VARIANTS: &str = "jigsaw diagonal windoku latin anti-knight anti-king non-consecutive killer odd-even thermometer arrow kropki xv pencil-mark";
const MISTAKEN: &str = "8..9....3..1..4....9.521...9.......6.2...5.....5143...1.82.....43...6.2..6.....1.";

#[test]
fn no_step_removes_a_true_candidate_in_any_variant() {
    let small = (0..400).map(random::variant).chain((0..40).map(random::killer));
    let proper = small.filter_map(|puzzle| Some(ninefold::analysis::Analyst::new().minimize(&puzzle).ok()?.puzzle));
    let proper = proper.chain([random::proper_with_general_rules(0, 6)]);
    let puzzles: Vec<_> =
        proper.chain(VARIANTS.split(' ').chain(["minimal", "six", "level4", "level5"]).flat_map(dataset)).collect();
    let met: HashSet<_> =
        puzzles.par_iter().flat_map_iter(|puzzle| paths::follow(puzzle, Repertoire::All, true)).collect();
    let unmet: Vec<_> = Technique::all().filter(|technique| !met.contains(technique)).collect();
    // The tests of the hardest puzzles meet the nested chains.
    assert!(
        unmet.iter().all(|technique| *technique == Technique::Mistake
            || technique.name().starts_with("nested")
            || technique.name().ends_with("plus")),
        "{unmet:?}"
    );
    dataset("sixteen").iter().for_each(|large| drop(paths::follow(large, Repertoire::All, false)));
}

#[test]
fn techniques_use_only_the_puzzles_own_rules() {
    for puzzle in dataset("latin") {
        let steps = Position::new(&puzzle).unwrap().explain(Repertoire::All, &mut Meter::default()).unwrap();
        assert!(steps.iter().all(|step| !step.reason.contains("box")));
    }
    for name in ["anti-knight", "killer", "pencil-mark"] {
        let met =
            dataset(name).iter().flat_map(|puzzle| paths::follow(puzzle, Repertoire::All, true)).collect::<Vec<_>>();
        assert!(met.iter().all(|technique| {
            !["unique", "hidden-rectangle", "avoidable", "bug"].iter().any(|word| technique.name().starts_with(word))
        }));
    }
    let both = ".......1.....2...3.........4....3.......5...6....1.........78......6........32...";
    let steps = piped("explain --format json --variant diagonal --variant windoku", both).exits(0).json().remove(0);
    let placed = steps["steps"].as_array().unwrap().iter().flat_map(|step| step["placements"].as_array().unwrap());
    assert!(placed.into_iter().any(|placement| *placement == json!({ "cell": "r1c6", "value": 4 })));
}

#[test]
fn a_hint_first_points_out_a_wrong_entry() {
    let typed = format!("85{}", &MISTAKEN[2..]);
    for options in
        ["--enter r1c2=5 --stage 1".to_owned(), format!("--state {typed}"), "--entry r1c2=5 --by scheme".to_owned()]
    {
        assert!(piped(&format!("hint {options}"), MISTAKEN).exits(0).out.contains("the 5 at r1c2 is wrong"));
    }
    let saved = format!(":0000:1:8+5{}:::", &MISTAKEN[2..]);
    let step = piped("hint --format json", saved).exits(0).json()[0]["steps"][0].clone();
    assert_eq!(
        (&step["technique"], &step["eliminations"]),
        (&json!("mistake"), &json!([{ "cell": "r1c2", "value": 5 }]))
    );
    assert!(piped("hint --remove r1c3=8", EXAMPLE).exits(0).out.contains("without the 8 at r1c3"));
    piped("hint", typed).exits(1).says("has one without any one of r1c2");
    piped("hint --enter r1c1=5", MISTAKEN).exits(2).says("r1c1 has the given 8");
    piped("hint --enter r10c1=5", MISTAKEN).exits(2).says("does not fit");
    assert_eq!(piped("hint", TWO_SOLUTIONS).exits(1).out, "multiple\n");
}

#[test]
fn a_hint_comes_in_stages() {
    let [place, technique, whole] =
        [1, 2, 3].map(|stage| piped(&format!("hint --stage {stage}"), EXAMPLE).exits(0).out.trim().to_owned());
    assert!(place.starts_with("Look at box") && !place.contains("single"));
    assert!(
        technique == format!("{place} Try hidden-single (1.2).")
            && whole.starts_with(&technique)
            && whole.contains("so place ")
    );
    assert_eq!(piped("hint --stage 1 --format json", EXAMPLE).json()[0]["steps"][0].get("placements"), None);
    assert_eq!(piped(&format!("hint --state {EXAMPLE_SOLUTION}"), EXAMPLE).exits(0).out, "The grid is solved.\n");
}

#[test]
fn a_hint_by_scheme_names_the_weakest_that_helps() {
    for puzzle in dataset("seventeen").iter().take(20) {
        let ninefold::logic::SchemeHint { scheme, placed, removed, .. } =
            Position::new(puzzle).unwrap().weakest_scheme(&Meter::default()).unwrap().unwrap();
        let left = |scheme| ninefold::analysis::Propagator::new(scheme).run(puzzle).unwrap();
        assert!(
            ninefold::Scheme::named()
                .take_while(|&weaker| weaker != scheme)
                .all(|weaker| left(weaker).grid() == *puzzle.grid())
        );
        assert!(placed.len() == left(scheme).grid().filled() - 17 && placed.len() + removed.len() > 0);
    }
    assert_eq!(piped("hint --by scheme --format json", GENEROUS).exits(0).json()[0]["scheme"], "fc");
}

#[test]
fn past_the_last_technique_the_rating_is_a_bound_and_the_step_a_trial() {
    let hard = dataset("non-consecutive")
        .into_iter()
        .chain(dataset("anti-knight"))
        .find(|puzzle| Grader::new().grade(puzzle).unwrap().rating_is_bound)
        .unwrap();
    assert!(piped("grade", hard.to_string()).exits(0).out.ends_with("+ 5\n"));
    assert!(piped("explain", hard.to_string()).exits(0).out.contains("trial (9.0): No technique here makes progress"));
    assert_eq!(piped("grade --timeout 1ns", hard.to_string()).exits(1).out, "unknown\n");
}

#[test]
fn a_grade_is_repeatable_and_its_level_is_the_same_in_every_form() {
    let larger =
        ninefold("generate --size 16 --level 4 --count 2 --seed 1").out.lines().map(puzzle).collect::<Vec<_>>();
    let puzzles = [
        dataset("minimal"),
        dataset("six"),
        dataset("level4"),
        dataset("level5"),
        dataset("seventeen")[..60].to_vec(),
        larger,
    ]
    .concat();
    puzzles.par_iter().enumerate().for_each_init(Grader::new, |grader, (seed, puzzle)| {
        let grade = grader.grade(puzzle).unwrap();
        assert_eq!(grade, grader.grade(puzzle).unwrap());
        assert_eq!(grade.level, grader.grade(&puzzle.shuffled(seed as u64).unwrap()).unwrap().level, "{puzzle}");
        // Few clues alone never make a puzzle hard.
        assert_eq!(grade.level.level <= 2, grade.schemes.contains(&"fci".parse().unwrap()));
    });
}

#[test]
fn grade_lists_exactly_the_schemes_that_solve() {
    for (puzzle, object) in dataset("level4").iter().zip(ninefold("grade level4 --format json").exits(0).json()) {
        let names = ninefold::Scheme::named().flat_map(|scheme| [scheme.to_string(), format!("{scheme}+shave")]);
        let solves =
            |name: &String| ninefold::analysis::Propagator::new(name.parse().unwrap()).run(puzzle).unwrap().is_solved();
        assert_eq!(
            serde_json::from_value::<HashSet<String>>(object["schemes"].clone()).unwrap(),
            names.filter(solves).collect()
        );
        assert!(
            object["level"] == 4 && object["rating_is_bound"] == false && object["human_score"].as_f64() > Some(100.0)
        );
        assert!(object["factors"]["search"]["score"].is_number());
    }
}

fn generated(options: &str) -> Vec<Puzzle> {
    let puzzles: Vec<_> =
        ninefold(&format!("generate --seed 1 --format json {options}")).exits(0).out.lines().map(puzzle).collect();
    assert!(
        puzzles.iter().all(|puzzle| Solver::new("sat").unwrap().prove_unique(puzzle).status() == Status::Unique),
        "{options}"
    );
    puzzles
}

#[test]
fn the_generator_hits_each_level() {
    for options in [
        "--count 5",
        "--size 16",
        "--variant jigsaw",
        "--variant killer",
        "--variant diagonal --symmetry rotate180",
        "--variant latin",
    ] {
        for level in 1..=5 {
            assert!(
                generated(&format!("{options} --level {level}")).iter().all(|puzzle| Grader::new()
                    .grade(puzzle)
                    .unwrap()
                    .level
                    .level
                    == level),
                "{options}"
            );
        }
    }
    assert_eq!(generated("--size 25 --level medium")[0].side(), 25);
}

#[test]
fn the_generator_hits_ratings_techniques_and_schemes() {
    for (range, low, high) in [("..1.2", 1.0, 1.2), ("3..3.4", 3.0, 3.4), ("7.1", 7.1, 7.1)] {
        assert!(
            generated(&format!("--count 3 --rating {range}"))
                .iter()
                .all(|puzzle| (low..=high).contains(&Grader::new().grade(puzzle).unwrap().rating))
        );
    }
    for technique in [Technique::XWing, Technique::WWing] {
        assert!(
            paths::follow(&generated(&format!("--technique {technique}"))[0], Repertoire::All, false)
                .contains(&technique)
        );
    }
    let by_scheme = generated("--count 5 --scheme fc").iter().map(|puzzle| format!("{puzzle}\n")).collect::<String>();
    assert_eq!(piped("redundant --scheme fc", by_scheme).exits(0).lines(), [""; 5]);
}

#[test]
fn each_order_digs_where_it_says() {
    let blanks = |order| {
        let made = puzzle(&ninefold(&format!("generate --seed 1 --holes 11 --order {order}")).exits(0).out);
        (0..81).filter(|&cell| made.grid()[cell] == 0).collect::<Vec<_>>()
    };
    assert_eq!(blanks("reading"), [0, 1, 2, 3, 4, 5, 6, 7, 8, 9, 10]);
    assert_eq!(blanks("snake"), [0, 1, 2, 3, 4, 5, 6, 7, 8, 16, 17]);
    assert_eq!(blanks("jump"), [0, 2, 4, 6, 8, 10, 12, 14, 16, 18, 20]);
    assert_eq!(generated("--order snake --count 2").len(), 2);
}

#[test]
fn variants_get_fresh_marks_and_the_same_ones_on_any_threads() {
    let jigsaws = generated("--variant jigsaw --count 6");
    assert!(
        jigsaws.iter().all(|puzzle| puzzle.rules().regions().box_shape().is_none()
            && puzzle.rules().regions().detached_cell().is_none())
    );
    assert_eq!(jigsaws.iter().map(|puzzle| puzzle.rules().regions().labels()).collect::<HashSet<_>>().len(), 6);
    for options in [
        "--variant killer --variant jigsaw --size 6",
        "--variant kropki-negative --size 6",
        "--variant xv-negative",
        "--level 4",
    ] {
        assert_eq!(
            generated(&format!("{options} --count 4 --threads 1")),
            generated(&format!("{options} --count 4 --threads 3"))
        );
    }
    assert_eq!(puzzle(&ninefold("generate --variant latin --size 30 --holes 320").exits(0).out).clues(), 580);
}

#[test]
fn a_batch_has_no_repeats_and_an_impossible_one_ends() {
    let full = |threads| {
        ninefold(&format!("generate --size 4 --clues 16 --count 300 --seed 1 --threads {threads}"))
            .exits(1)
            .says("only 288 puzzles")
            .out
    };
    assert!(full(1).lines().collect::<HashSet<_>>().len() == 288 && full(1) == full(2));
    let mut distinct = ninefold::generate::Distinct::default();
    assert!(
        dataset("minimal")
            .iter()
            .all(|puzzle| distinct.insert(puzzle) && !distinct.insert(&puzzle.shuffled(1).unwrap()))
    );
    assert_eq!(
        ninefold("generate --size 4 --level 5 --count 9").exits(1).says("the levels reached were 1 to 2").out,
        "unknown\n"
    );
    ninefold("generate --technique hidden-quad --clues 70 --timeout 200ms")
        .exits(1)
        .says("none that fitted used hidden-quad");
    ninefold("generate --rating 11..12").exits(2).says("below 10");
    ninefold("generate --level 6").exits(2).says("from 1 to 5");
}

#[test]
fn grading_and_generating_are_tasks_of_an_experiment() {
    use crate::common::study::Study;
    let (folder, ran) = Study::ran("task = 'grade'\nsuites = ['level2', 'level4']", "");
    ran.exits(0);
    assert!(folder.records().iter().all(|record| record.suite == format!("level{}", record.metric("level").unwrap())));
    assert!(folder.file("grades.svg").contains("level4"));
    let (folder, ran) = Study::ran(
        "task = 'generate'\nrecipes = ['level=3', 'order=jump,clues=30']\nsuites = [{ sweep = { to = 0, each = 3 } }]",
        "",
    );
    ran.exits(0);
    assert_eq!((folder.records()[0].metric("level"), folder.records()[5].metric("givens")), (Some(3.0), Some(30.0)));
}
