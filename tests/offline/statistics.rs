//! Paired tests, runs with no answer, and processor time. `python/tests` checks the tests against SciPy.

use serde_json::Value;

use crate::common::study::*;
use crate::common::*;

fn compared(study: &Study, flags: &str) -> Vec<Value> {
    study.experiment(&format!("compare out {flags} --format json")).exits(0).json()
}

#[track_caller]
fn has(row: &Value, expected: &[(&str, f64)]) {
    for (key, value) in expected {
        assert!((row[key].as_f64().unwrap() / value - 1.0).abs() < 1e-6, "{key} in {row}");
    }
}

#[test]
fn a_steady_ratio_is_found_however_much_the_puzzles_differ() {
    let times = [(1e-6, 2.0), (1e-4, 3.0), (1e-2, 1.5), (1.0, 2.5), (2.0, 4.0), (1e-3, 0.9)];
    let runs = (1..).zip(times).flat_map(|(at, (time, factor))| {
        [format!("s a {at} 30 solved {}", time * factor), format!("s b {at} 30 solved {time}")]
    });
    let study = Study::of_records(&runs.collect::<Vec<_>>());
    let [row] = &compared(&study, "a B")[..] else { panic!() };
    // The interval is from `scipy.stats.ttest_1samp`, and 4 of the 64 ways to sign six ranks are as extreme.
    has(
        row,
        &[
            ("pairs", 6.0),
            ("ratio", 81f64.powf(1.0 / 6.0)),
            ("low", 1.19238429),
            ("high", 3.62865290),
            ("p", 4.0 / 64.0),
        ],
    );
    has(&compared(&study, "b a")[0], &[("low", 1.0 / 3.62865290), ("p", 4.0 / 64.0), ("a_lower", 5.0)]);
    study.experiment("compare out a c").exits(2).says("no configuration is `c`; there are `a`, `b`");
    study.experiment("compare out a a").exits(2).says("two different configurations");
}

#[test]
fn a_timeout_enters_at_its_limit_and_a_give_up_not_at_all() {
    let a = [
        "s a 1 30 timeout 10.1 nodes=50",
        "s a 2 30 timeout 10.1",
        "s a 3 30 gave-up 0.025",
        "s a 4 30 solved 8 nodes=0",
    ];
    let b = [
        "s b 1 30 solved 2.5 nodes=1",
        "s b 2 30 timeout 10.2",
        "s b 3 30 solved 1 nodes=1",
        "s b 4 30 solved 4 nodes=3",
    ];
    let study = Study::of_records(
        &[&a[..], &b, &["s c 1 30 solved 1", "t a 1 30 unsupported 0", "t b 1 30 solved 1"]].concat(),
    );
    let rows = compared(&study, "a b");
    has(&rows[0], &[("pairs", 3.0), ("ratio", 2.0), ("timeouts", 2.0), ("left_out", 1.0)]);
    assert!(rows[1]["suite"] == "t" && rows[1]["pairs"] == 0 && rows[1]["ratio"].is_null() && rows[1]["p"].is_null());
    has(&compared(&study, "a b --metric nodes")[0], &[("pairs", 1.0), ("ratio", 0.25), ("left_out", 3.0)]);
    study.experiment("compare out a c --metric nodes").exits(2).says("`c` has no `nodes`");
    let solved = &compared(&study, "a b --metric solved")[0];
    assert!(solved["ratio"].is_null() && solved["a_lower"] == 2 && solved["p"] == 0.5);
}

#[test]
fn a_test_that_leans_against_the_mean_shows_no_win() {
    // `a` is a little slower on 19 puzzles, and a million times as fast on the last.
    let times = |at: u32| if at < 20 { [100 + at, 100] } else { [1, 1_000_000] };
    let runs = (1..=20)
        .flat_map(|at| [0, 1].map(|side| format!("s {} {at} 30 solved {}e-6", ["a", "b"][side], times(at)[side])));
    let study = Study::of_records(&runs.collect::<Vec<_>>());
    study.experiment("report out").exits(0);
    let page = study.file("summary.md");
    assert!(page.contains("a ranks first") && page.contains("a is not significantly faster"), "{page}");
}

#[test]
fn a_margin_says_when_it_rests_on_only_some_puzzles() {
    let runs = ["s a 1 30 solved 1", "s a 2 30 solved 1", "s b 1 30 solved 2", "s b 2 30 gave-up 0.1"];
    let study = Study::of_records(&runs);
    study.experiment("report out").exits(0);
    let page = study.file("summary.md");
    assert!(page.contains("a is 2 times as fast as b on the 1 puzzle where both have a time"), "{page}");
}

#[test]
fn a_report_opens_with_findings_and_corrects_all_pairs() {
    let runs = [("a", 1), ("b", 2), ("c", 6)]
        .map(|(config, factor)| (1..=8).map(move |at| format!("s {config} {at} 30 solved {}e-3", at * factor)));
    let study = Study::of_records(&runs.into_iter().flatten().collect::<Vec<_>>());
    study.experiment("report out").exits(0);
    let findings = "On the 8 puzzles that all were given, a ranks first by PAR-2, with 8 answered and a median of 4.5 ms, and c last, with 8 \
        answered and a median of 27 ms. Of the first two, a is 2 times as fast as b puzzle by puzzle (95% interval 2 to 2; p = 0.0078), and a is \
        significantly faster than all the others. Of the 24 results, none lacks an answer.";
    assert_eq!(study.file("summary.md").lines().nth(2), Some(findings));
    assert_eq!(study.file("paired-tests.csv").matches(",0.0078125,0.0234375,8,0,0,0\n").count(), 3);
}

#[test]
fn giving_up_is_not_a_timeout() {
    let study = Study::of_records(&["s a 1 30 gave-up 0.025", "s b 1 30 solved 1"]);
    let ran = study.experiment("report out").exits(0);
    assert!(ran.out.contains("no answer") && ran.out.contains("25 ms") && ran.out.contains("1 gave up"), "{}", ran.out);
    let files = ["summary.md", "summary.tex", "report.html", "time-by-backend.svg", "ranking.csv", "summary.csv"]
        .map(|name| study.file(name));
    assert!(
        files
            .iter()
            .chain([&ran.out])
            .all(|text| ["> limit", "&gt; limit", "{} limit", ",inf"].iter().all(|mark| !text.contains(mark)))
    );
    let row = study.summary("a");
    assert_eq!(["median", "timeouts", "gave_up", "gave_up_after"].map(|column| &row[column]), ["", "0", "1", "0.025"]);
}

#[test]
fn each_measure_is_the_median_of_its_own_repeats() {
    let study = Study::of_records(&[
        "s a 1 30 solved 1 nodes=90",
        "s a 1 30 solved 2 nodes=10",
        "s a 1 30 solved 4 nodes=70",
        "s a 1 30 solved 9 nodes=20",
    ]);
    let ran = study.experiment("table out --metric seconds --metric nodes --columns none --format csv").exits(0);
    assert_eq!(ran.out, "config,seconds,nodes\na,3,45\n");
}

#[test]
#[cfg(unix)]
fn processor_time_is_kept_and_waiting_is_warned_of() {
    let sleeper =
        format!("{{ name = 'sleeper', form = 'line', command = ['sh', '-c', 'sleep 0.3; echo {EXAMPLE_SOLUTION}'] }}");
    let (study, ran) = Study::ran(&format!("backends = ['sat', {sleeper}]\nsuites = ['set.txt']"), EXAMPLE);
    ran.exits(0).says("`sleeper` took").says("of CPU time: the machine was busy");
    let [sat, sleeper] = &study.records()[..] else { panic!() };
    assert!(
        sat.cpu_seconds.is_some() && sleeper.cpu_seconds.is_some_and(|cpu| cpu > 0.0 && cpu < sleeper.seconds - 0.25)
    );
    assert_eq!(compared(&study, "sat sleeper --metric cpu")[0]["metric"], "cpu_seconds");
    let (study, _) = Study::ran("task = 'grade'\nsuites = ['set.txt']", EXAMPLE);
    assert!(study.records()[0].cpu_seconds.is_some());
}
