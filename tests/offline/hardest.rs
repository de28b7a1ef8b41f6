//! Nested chains, the depth of trial and error, and hunts for hard puzzles.

use std::collections::BTreeSet;
use std::time::Duration;

use ninefold::generate::RatingHunt;
use ninefold::grade::{Grade, Grader};
use ninefold::logic::{Position, Repertoire, Step, Technique};
use ninefold::{Budget, Limit, Meter, Puzzle, Rules, Solver, Status};
use rayon::prelude::*;
use serde_json::{Value, json};

use crate::common::command::*;
use crate::common::replay::replay;
use crate::common::study::Study;
use crate::common::*;

const EASTER_MONSTER: &str = "1.......2.9.4...5...6...7...5.9.3.......7.......85..4.7.....6...3...9.8...2.....1";
/// Loki, the first puzzle that was found to need trial and error of depth 3.
const LOKI: &str = "57....9..........8.1.........168..4......28.9..2.9416.....2.....6.9.82.4...41.6..";

fn grade(puzzle: &Puzzle) -> Grade {
    Grader::new().grade(puzzle).unwrap()
}

fn explained(text: &str) -> Vec<Value> {
    piped("explain --format json", text).exits(0).json()[0]["steps"].as_array().unwrap().clone()
}

/// The techniques of some steps, and of all the steps inside them.
fn techniques_within(value: &Value, names: &mut BTreeSet<String>) {
    match value {
        Value::Array(items) => items.iter().for_each(|item| techniques_within(item, names)),
        Value::Object(fields) => {
            names.extend(fields.get("technique").and_then(Value::as_str).map(str::to_owned));
            fields.values().for_each(|field| techniques_within(field, names));
        }
        _ => {}
    }
}

#[test]
fn famous_puzzles_have_their_ratings_and_depths() {
    let figures = |text| {
        let grade = grade(&puzzle(text));
        (grade.rating, grade.rating_is_bound, grade.trial_depth)
    };
    let expected = [(10.7, false, Some(2)), (11.6, false, Some(2)), (11.9, false, Some(3)), (1.5, false, Some(0))];
    assert_eq!([HARD, EASTER_MONSTER, LOKI, EXAMPLE].map(figures), expected);
    let object = &piped("grade --format json", LOKI).exits(0).json()[0];
    let fields =
        ["rating", "rating_to_first_placement", "rating_of_first_step", "trial_depth"].map(|name| &object[name]);
    assert_eq!(json!(fields), json!([11.9, 1.2, 1.2, 3]));
    let full = grade(&puzzle(EXAMPLE_SOLUTION));
    assert_eq!((full.rating_to_first_placement, full.rating_of_first_step, full.trial_depth), (None, None, Some(0)));
}

#[test]
fn every_claim_of_a_nested_chain_follows_from_the_rules() {
    let mut met = BTreeSet::new();
    for text in [HARD, EASTER_MONSTER, LOKI] {
        let steps = explained(text);
        assert!(replay(text, &steps).unwrap() > 10);
        let links = steps.iter().map(|step| &step["chains"]);
        links.for_each(|chains| techniques_within(chains, &mut met));
    }
    let inner = "alternating-chain cell-forcing-chain claiming dynamic-forcing-chain hidden-pair house-forcing-chain \
                 naked-pair pointing x-wing";
    assert!(inner.split(' ').all(|name| met.contains(name)), "{met:?}");
}

#[test]
fn the_replay_rejects_a_chain_with_any_cause_left_out() {
    let steps = explained(HARD);
    let first_chain = steps[0]["chains"][0].as_array().unwrap();
    assert!(first_chain.iter().any(|link| link.get("inner_step").is_some()));
    for (place, link) in first_chain.iter().enumerate().skip(1) {
        assert_ne!(link["causes"], json!([]));
        let mut broken = steps[0].clone();
        broken["chains"][0][place]["causes"].as_array_mut().unwrap().pop();
        assert!(replay(HARD, &[broken]).unwrap_err().contains("does not follow"), "{link}");
    }
}

#[test]
fn the_three_figures_are_those_of_the_explanation() {
    let hard =
        [HARD, EASTER_MONSTER].into_iter().flat_map(|text| (0..4).filter_map(|seed| puzzle(text).shuffled(seed)));
    let puzzles: Vec<_> = hard.chain(dataset("level5")).chain(dataset("diagonal")).collect();
    puzzles.par_iter().for_each(|puzzle| {
        let steps = Position::new(puzzle).unwrap().explain(Repertoire::Sukaku, &mut Meter::default()).unwrap();
        let hardest = |steps: &[Step]| steps.iter().map(Step::rating).reduce(f64::max);
        let placing = steps.iter().position(|step| !step.placements.is_empty()).unwrap();
        let grade = grade(puzzle);
        assert_eq!(
            [Some(grade.rating), grade.rating_to_first_placement, grade.rating_of_first_step],
            [&steps[..], &steps[..=placing], &steps[..1]].map(hardest),
            "{puzzle}"
        );
    });
}

#[test]
fn a_nested_chain_is_printed_as_a_tree() {
    let printed = piped("explain --format pretty", HARD).exits(0).out;
    let steps = Position::new(&puzzle(HARD)).unwrap().explain(Repertoire::All, &mut Meter::default()).unwrap();
    let step = steps.iter().find(|step| step.technique == Technique::NestedChain).unwrap();
    let outline = step.outline();
    assert!(printed.contains(&outline.replace('\n', "\n     ")));
    let lines: Vec<_> = outline.lines().collect();
    assert!(lines[0].ends_with(&format!("so {}.", step.action())), "{outline}");
    assert!(lines[1].ends_with(&format!("1. Suppose that {}.", step.chains[0][0])), "{outline}");
    for link in step.chains.iter().flatten() {
        assert!(outline.contains(&link.to_string()));
        assert!(link.inner_step.iter().all(|inner| outline.contains(&format!("└─ {}: {inner}", inner.technique))));
    }
    assert_eq!(steps.last().map(Step::outline), steps.last().map(Step::to_string));
    assert_eq!(piped("explain --format line", HARD).exits(0).lines().len(), 1);
}

#[test]
fn equivalent_puzzles_have_one_depth() {
    let puzzles = [HARD, LOKI, GENEROUS].map(puzzle).into_iter().chain(dataset("level5").into_iter().take(5));
    let depths = |puzzle: Puzzle| {
        BTreeSet::from_iter((0..3).map(|seed| grade(&puzzle.shuffled(seed).unwrap()).trial_depth.unwrap()))
    };
    let depths: Vec<_> = puzzles.map(depths).collect();
    assert_eq!(depths, [2, 3, 0, 1, 1, 1, 1, 1].map(|depth| BTreeSet::from([depth])));
}

#[test]
fn a_time_limit_leaves_the_hardest_step_so_far_as_a_bound() {
    let loki = puzzle(LOKI);
    let within =
        |power: u32| Grader::new().with_budget(Budget::timeout(Duration::from_micros(1 << power))).grade(&loki);
    let cut_short = (0..).filter_map(|power| within(power).ok()).take_while(|grade| grade.rating_is_bound);
    let bounds: Vec<_> = cut_short.collect();
    let steps = Position::new(&loki).unwrap().explain(Repertoire::Sukaku, &mut Meter::default()).unwrap();
    assert!(!bounds.is_empty());
    for bound in bounds {
        assert_eq!((bound.cut_short, bound.trial_depth), (Some(Limit::Time), None));
        assert!(steps.iter().any(|step| (step.rating(), Some(step.technique)) == (bound.rating, bound.hardest)));
    }
    let printed = (0..20).map(|power| piped(&format!("grade --timeout {}ms", 1 << power), LOKI));
    printed.into_iter().find(|ran| ran.out != "unknown\n").filter(|ran| ran.out.ends_with("+ 5\n")).unwrap().exits(1);
}

#[test]
fn a_bound_is_never_averaged() {
    let spec = "format = 1\ntask = \"grade\"\n[[suites]]\nname = \"mixed\"\ninput = \"set.txt\"\n";
    let bound = dataset("non-consecutive").into_iter().find(|puzzle| grade(puzzle).rating_is_bound).unwrap();
    let set = piped("convert --to json", format!("{HARD}\n{EXAMPLE}\n")).out
        + &piped("convert --to json", bound.to_string()).out;
    let (study, _) = Study::ran(spec, &set);
    let summary = study.file("summary.csv");
    let mut rows = csv::Reader::from_reader(summary.as_bytes());
    let row: std::collections::HashMap<String, String> = rows.deserialize().next().unwrap().unwrap();
    assert_eq!((&*row["graded"], &*row["bounds"]), ("3", "1"));
    assert!((row["rating"].parse::<f64>().unwrap() - (10.7 + 1.5) / 2.0).abs() < 1e-9, "{summary}");
    study.experiment("plot out --out out/figure.svg --x suite --y rating").exits(0);
    assert!(study.file("figure.csv").contains("6.1"), "{}", study.file("figure.csv"));
    assert_eq!(study.records().iter().filter_map(|run| run.metric("trial_depth")).take(2).sum::<f64>(), 2.0);
}

#[test]
fn nested_steps_are_sound_wherever_they_are_asked_for() {
    let puzzles = ["level5", "diagonal", "jigsaw", "latin", "six"].map(|name| dataset(name).swap_remove(0));
    puzzles.par_iter().for_each(|puzzle| {
        let solution = Solver::new("auto").unwrap().solve(puzzle).solution().cloned().unwrap();
        for technique in [Technique::DynamicForcingChainPlus, Technique::NestedChain, Technique::NestedForcingChain] {
            let steps = Position::new(puzzle).unwrap().steps_of(technique, &mut Meter::default()).unwrap();
            assert!(!steps.is_empty());
            steps.iter().for_each(|step| paths::assert_sound(step, &solution, puzzle));
        }
    });
}

#[test]
fn the_rules_backend_nests_chains_only_when_told_to() {
    let status = |spec: &str| Solver::new(spec).unwrap().prove_unique(&puzzle(HARD)).status();
    assert_eq!(["rules", "rules:upto=nested-chain"].map(status), [Status::Unknown, Status::Unique]);
}

#[test]
fn a_hunt_climbs_and_reports_the_hardest_that_it_reached() {
    let ran = ninefold("hunt --rating 9.2..9.4 --count 3 --seed 1 --format json --threads 1").exits(0);
    for find in ran.json() {
        let graded = &piped("grade --format json", find.to_string()).json()[0];
        assert!(graded["rating"] == find["rating"] && (9.2..=9.4).contains(&find["rating"].as_f64().unwrap()));
        assert_eq!(piped("redundant --format json", find.to_string()).json()[0]["redundant"], json!([]));
    }
    assert_eq!(ran.json().len(), 3);
    assert_eq!(ninefold("hunt --rating 9.2..9.4 --count 3 --seed 1 --format json --threads 2").out, ran.out);
    assert_eq!(
        ninefold("hunt --rating 12.. --steps 16 --seed 1").exits(1).says("the hardest reached is rated").out,
        ""
    );
}

#[test]
fn a_hunt_goes_on_from_the_puzzles_that_it_is_given() {
    let mut hunt = RatingHunt::new(Rules::classic(), 10.0..=12.0, 1).unwrap();
    hunt.start_from(&puzzle(HARD)).unwrap();
    let found: Vec<_> = (0..4).flat_map(|_| hunt.round()).collect();
    let start = ninefold::analysis::canonical_form(&puzzle(HARD)).unwrap().grid;
    assert!(!found.is_empty() && found.iter().all(|find| find.puzzle.grid() != &start));
    assert_eq!(hunt.hardest().map(|hardest| hardest.rating), found.iter().map(|find| find.rating).reduce(f64::max));
}

#[test]
fn what_is_out_of_reach_is_refused_with_the_way_on() {
    ninefold("generate --rating 10..12").exits(2).says("hunt --rating");
    ninefold("generate --rating 9.9..12 --timeout 500ms").exits(1).says("hunt --rating");
    assert!(!ninefold("generate --rating 11..12 --variant killer").exits(2).err.contains("hunt"));
    assert!(!ninefold("generate --level 5 --rating 1..1.2 --timeout 200ms").exits(1).err.contains("hunt"));
    ninefold("hunt --rating 10.. --size 16").exits(2).says("up to 9x9");
    ninefold("hunt --rating ..0.5").exits(2).says("the least is 1.0");
    ninefold("hunt --rating 10.. --clues 20").exits(2).says("cannot be used with");
}
