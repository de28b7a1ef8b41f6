//! Techniques against HoDoKu's library, ratings against published ones, and scores against players.

use std::collections::BTreeSet;

use ninefold::Meter;
use ninefold::format::Entry;
use ninefold::grade::{Grade, Grader};
use ninefold::logic::{Candidate, Position, Repertoire, Step, Technique};
use rayon::prelude::*;

use crate::common::*;
use crate::{entries, puzzles, table};

const TWO_LINKS: &str = "skyscraper kite turbot-fish empty-rectangle";
const X_CHAINS: &str = "x-chain x-cycle";
const XY_CHAINS: &str = "xy-chain xy-cycle";
const ALTERNATING: &str = "alternating-chain alternating-cycle";

/// HoDoKu's codes, our techniques for them, and whether one step must match exactly. If not,
/// the case is several of our steps at once, or a chain whose ends another may join.
const CODES: [(&str, &str, bool); 37] = [
    ("0000", "full-house", true),
    ("0002", "hidden-single", true),
    ("0003", "naked-single", true),
    ("0100", "pointing", true),
    ("0101", "claiming", true),
    ("0110 0200", "naked-pair", true),
    ("0111 0201", "naked-triple", true),
    ("0202", "naked-quad", true),
    ("0210", "hidden-pair", true),
    ("0211", "hidden-triple", true),
    ("0212", "hidden-quad", true),
    ("0300", "x-wing", true),
    ("0301", "swordfish", true),
    ("0302", "jellyfish", true),
    ("0310 0320", "finned-x-wing", true),
    ("0311 0321", "finned-swordfish", true),
    ("0312 0322", "finned-jellyfish", true),
    ("03111 03211", "finned-swordfish", false),
    ("03121 03221", "finned-jellyfish", false),
    ("0400", "skyscraper", true),
    ("0401", "kite", true),
    ("0402 0403", TWO_LINKS, true),
    ("0404 0405", TWO_LINKS, false),
    ("0500 0501", "simple-colouring", true),
    ("0502", "multi-colouring", false),
    ("0503", "multi-colouring", true),
    ("0600 0601 0602 0603 0604 0605", "unique-rectangle", true),
    ("0606", "hidden-rectangle", true),
    ("0607 0608", "avoidable-rectangle", true),
    ("0610", "bug", true),
    ("0701", X_CHAINS, false),
    ("0702 0703", XY_CHAINS, false),
    ("0706", ALTERNATING, false),
    ("0707 0708", ALTERNATING, false),
    ("0800", "xy-wing", true),
    ("0801", "xyz-wing", true),
    ("0803", "w-wing", true),
];

fn field<'a>(entry: &'a Entry, wanted: &str) -> &'a str {
    entry.fields().find(|&(name, _)| name == wanted).map_or("", |(_, value)| value)
}

fn candidates(text: &str) -> BTreeSet<Candidate> {
    let candidate = |word: &str| {
        word.split_once('=')
            .map(|(cell, value)| Candidate { cell: cell.parse().unwrap(), value: value.parse().unwrap() })
    };
    text.split_whitespace().filter_map(candidate).collect()
}

/// What a step rules out, a placement ruling out the cell's other candidates.
fn ruled_out(step: &Step, position: &Position) -> BTreeSet<Candidate> {
    let left = position.candidates();
    let displaced = step.placements.iter().flat_map(|&Candidate { cell, value }| {
        left[cell.index(9)].iter().filter(move |&other| other != value).map(move |value| Candidate { cell, value })
    });
    step.eliminations.iter().copied().chain(displaced).collect()
}

pub fn the_cases_of_hodokus_library_pass() {
    let (mut passed, mut failed) = (0, Vec::new());
    for entry in entries("graded/hodoku-reglib.txt") {
        let (code, variant) = field(&entry, "technique").split_once('-').unwrap_or((field(&entry, "technique"), ""));
        let Some(&(_, techniques, is_exact)) =
            CODES.iter().find(|(codes, ..)| codes.split(' ').any(|known| known == code))
        else {
            continue;
        };
        let mut position = Position::new(entry.puzzle()).unwrap();
        let state = puzzle(field(&entry, "state"));
        state
            .grid()
            .entries()
            .for_each(|(cell, value)| position.enter(Candidate { cell: ninefold::Cell::at(cell, 9), value }).unwrap());
        candidates(field(&entry, "rubbed_out")).into_iter().for_each(|candidate| position.remove(candidate).unwrap());
        let find = |name: &str| position.steps_of(name.parse::<Technique>().unwrap(), &mut Meter::default()).unwrap();
        let steps: Vec<_> = techniques.split(' ').flat_map(find).collect();
        let (removed, placed) = (candidates(field(&entry, "eliminations")), candidates(field(&entry, "placements")));
        let is_found = match is_exact {
            true => {
                steps.iter().any(|step| removed.iter().eq(&step.eliminations) && placed.iter().eq(&step.placements))
            }
            false => {
                placed.is_empty()
                    && removed.is_subset(&steps.iter().flat_map(|step| ruled_out(step, &position)).collect())
            }
        };
        let passes = if variant == "x" { !is_found && (steps.is_empty() || !removed.is_empty()) } else { is_found };
        if passes { passed += 1 } else { failed.push(format!("{}@{}", field(&entry, "technique"), entry.line())) }
    }
    assert_eq!((failed.join(" "), passed), (String::new(), 864));
}

pub fn no_step_removes_a_true_candidate_in_the_graded_sets() {
    let exchange = ["easy", "medium", "hard", "diabolical"].map(|grade| format!("exchange-{grade}.txt"));
    let others = [
        "sudoku-exchange.csv",
        "unbiased.csv",
        "nikoli100.csv",
        "human-times.csv",
        "human-344.csv",
        "hodoku-reglib.txt",
    ]
    .map(String::from);
    let files =
        exchange.iter().chain(&others).map(|name| format!("graded/{name}")).chain(["variants/mixed.jsonl".to_owned()]);
    for file in files {
        let steps: usize = puzzles(&file)
            .par_iter()
            .enumerate()
            .map(|(index, puzzle)| paths::follow(puzzle, Repertoire::All, index % 100 == 0).len())
            .sum();
        assert!(steps > 0);
    }
}

fn grades(entries: &[Entry], repertoire: Repertoire) -> Vec<Grade> {
    entries
        .par_iter()
        .map_init(|| Grader::new().with_repertoire(repertoire), |grader, entry| grader.grade(entry.puzzle()).unwrap())
        .collect()
}

fn numbers(entries: &[Entry], name: &str) -> Vec<f64> {
    entries.iter().map(|entry| field(entry, name).parse().unwrap()).collect()
}

/// Spearman's, with ties given their mean rank.
fn rank_correlation(a: &[f64], b: &[f64]) -> f64 {
    let centred_ranks = |numbers: &[f64]| {
        let mut sorted = numbers.to_vec();
        sorted.sort_by(f64::total_cmp);
        let rank = |number: &f64| {
            (sorted.partition_point(|other| other < number) + sorted.partition_point(|other| other <= number)) as f64
        };
        numbers.iter().map(|number| rank(number) - numbers.len() as f64).collect::<Vec<_>>()
    };
    let (a, b, dot) =
        (centred_ranks(a), centred_ranks(b), |a: &[f64], b: &[f64]| a.iter().zip(b).map(|(a, b)| a * b).sum::<f64>());
    dot(&a, &b) / (dot(&a, &a) * dot(&b, &b)).sqrt()
}

pub fn ratings_match_the_published_ones() {
    for (file, repertoire) in
        [("graded/sudoku-exchange.csv", Repertoire::Sukaku), ("graded/unbiased.csv", Repertoire::Explainer)]
    {
        let entries = entries(file);
        let (published, ours): (_, Vec<_>) =
            (numbers(&entries, "rating"), grades(&entries, repertoire).iter().map(|grade| grade.rating).collect());
        let equal_up_to = |most: f64| {
            let pairs = || published.iter().zip(&ours).filter(|(published, _)| **published <= most);
            pairs().filter(|(a, b)| a == b).count() as f64 / pairs().count() as f64
        };
        let correlation = rank_correlation(&published, &ours);
        println!(
            "{file}: equal {:.3} up to 6.2 and {:.3} of all; rank correlation {correlation:.4}",
            equal_up_to(6.2),
            equal_up_to(20.0)
        );
        assert!(equal_up_to(6.2) >= 0.98 && equal_up_to(20.0) >= 0.938 && correlation >= 0.998);
    }
}

pub fn the_hardest_ratings_are_near_those_of_skfr() {
    let (hardest, rows) = (puzzles("classic/hardest11.txt"), table("../reference/ratings-top.csv"));
    let rate = |row: &std::collections::HashMap<String, String>| {
        let add = |puzzle: ninefold::Puzzle, clue: Candidate| puzzle.with_given(clue.cell.index(9), clue.value);
        let puzzle = hardest[row["puzzle"].parse::<usize>().unwrap() - 1].clone();
        let puzzle = candidates(&row["added_clue"]).into_iter().fold(puzzle, add);
        (Grader::new().grade(&puzzle).unwrap().rating, row["rating"].parse::<f64>().unwrap())
    };
    let (ours, theirs): (Vec<_>, Vec<_>) = rows.par_iter().map(rate).unzip();
    let near = ours.iter().zip(&theirs).filter(|(a, b)| (*a - *b).abs() < 0.25).count() as f64 / rows.len() as f64;
    let correlation = rank_correlation(&ours, &theirs);
    println!("ratings-top.csv: {near:.3} within 0.2; rank correlation {correlation:.4}");
    assert!(near >= 0.85 && correlation >= 0.9);
}

pub fn the_hardest_puzzles_are_rated_and_explained_without_trial() {
    let all = entries("classic/hardest11.txt");
    let sample: Vec<_> = (0..500).map(|at| all[at * all.len() / 500].clone()).collect();
    let grades = grades(&sample, Repertoire::Sukaku);
    assert!(grades.iter().all(|grade| !grade.rating_is_bound && grade.rating >= 10.5 && grade.trial_depth == Some(2)));
    println!("hardest11: {} of 500 are rated 11.0 or more", grades.iter().filter(|grade| grade.rating >= 11.0).count());
    sample.par_iter().step_by(25).for_each(|entry| {
        let text = entry.puzzle().to_string();
        let advice = command::piped("explain --format json", &text).exits(0).json();
        assert!(replay::replay(&text, advice[0]["steps"].as_array().unwrap()).unwrap() > 0);
    });
}

/// The least-squares fit of the last column to the other three.
fn fit<'a>(rows: impl Iterator<Item = &'a [f64; 4]> + Clone) -> [f64; 3] {
    let mut normal = [0, 1, 2].map(|a| [0, 1, 2, 3].map(|b| rows.clone().map(|row| row[a] * row[b]).sum::<f64>()));
    for pivot in 0..3 {
        let leading = normal[pivot].map(|entry| entry / normal[pivot][pivot]);
        normal = normal.map(|row| [0, 1, 2, 3].map(|column| row[column] - row[pivot] * leading[column]));
        normal[pivot] = leading;
    }
    normal.map(|row| row[3])
}

pub fn the_human_score_is_the_fit_and_predicts_unseen_puzzles() {
    let entries = entries("graded/human-times.csv");
    let (grades, seconds) = (grades(&entries, Repertoire::Sukaku), numbers(&entries, "mean_seconds"));
    let rows: Vec<_> = grades
        .iter()
        .zip(&seconds)
        .map(|(grade, seconds)| [1.0, grade.scanning.ln(), grade.rating.ln(), seconds.ln()])
        .collect();
    let predict =
        |row: &[f64; 4], weights: [f64; 3]| weights.iter().zip(row).map(|(weight, value)| weight * value).sum::<f64>();
    let folds: Vec<_> = (0..10)
        .map(|fold| fit(rows.iter().enumerate().filter(|(index, _)| index % 10 != fold).map(|(_, row)| row)))
        .collect();
    let unseen: Vec<_> = rows.iter().enumerate().map(|(index, row)| predict(row, folds[index % 10])).collect();
    let (whole, correlation) = (fit(rows.iter()), rank_correlation(&unseen, &seconds));
    println!("fit {whole:.3?}; cross-validated rank correlation {correlation:.3}");
    assert!(correlation >= 0.62);
    assert!(
        rows.iter().zip(&grades).all(|(row, grade)| (predict(row, whole) - grade.human_score.ln()).abs() < 0.005),
        "refit: {whole:.3?}"
    );
}

pub fn the_study_of_grades_scores_no_puzzle_that_was_fitted() {
    let study = crate::common::study::Study::new("", "");
    let data = std::path::absolute(crate::data("")).unwrap();
    let run =
        |arguments| crate::common::command::finish(study.command(arguments).env("NINEFOLD_DATA", &data), "").exits(0);
    run("run 06-setters --out out --jobs 2");
    let fitted = puzzles("graded/human-times.csv");
    let mut unseen = puzzles("graded/human-344.csv");
    unseen.retain(|puzzle| !fitted.contains(puzzle));
    let expected: Vec<_> = unseen.iter().map(ToString::to_string).collect();
    assert_eq!(expected.len(), 158);
    assert_eq!(run("puzzles out --filter suite!=nikoli100|exchange").lines(), [&expected[..], &expected].concat());
}
