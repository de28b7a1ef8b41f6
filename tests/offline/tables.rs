//! Tables to order, and the ranking of a sweep.

use crate::common::study::*;

fn schemes_by_suite() -> Study {
    Study::of_records(&[
        "easy cp:scheme=fc 1 30 solved 0.001 nodes=10",
        "easy cp:scheme=hac 1 30 solved 0.002 nodes=10",
        "easy sat 1 30 solved 0.003",
        "50%_hard cp:scheme=fc 1 20 timeout 10 nodes=99",
        "50%_hard cp:scheme=hac 1 20 solved 0.0005 nodes=1234",
        "50%_hard sat 1 20 gave-up 0.025",
    ])
}

#[test]
fn any_measure_is_pivoted_with_the_best_in_bold() {
    let study = schemes_by_suite();
    study.experiment("table out --rows scheme --columns suite --out out/t").exits(0);
    assert_eq!(study.file("t.csv"), "scheme,easy,50%_hard\nfc,0.001,inf\nhac,0.002,0.0005\nsat,0.003,\n");
    let rows = "Scheme & easy & 50\\%\\_hard \\\\\n\\midrule\nfc & \\textbf{1 ms} & \\textgreater{} limit \\\\\n\
        hac & 2 ms & \\textbf{500 \\ensuremath{\\mu}s} \\\\\nsat & 3 ms & no answer \\\\\n\\bottomrule";
    assert!(study.file("t.tex").contains(rows), "{}", study.file("t.tex"));
    study
        .experiment("table out --rows suite --columns scheme --metric nodes --out out/t.md")
        .exits(0)
        .says("`sat` has no `nodes`");
    let cells: Vec<_> = study.file("t.md").lines().skip(2).take(2).map(|line| line.replace(' ', "")).collect();
    assert_eq!(cells, ["|easy|**10**|**10**|-|", "|50%\\_hard|>limit|**1,234**|-|"]);
}

#[test]
fn a_share_is_best_when_highest_and_measures_can_be_the_columns() {
    let study = schemes_by_suite();
    study.experiment("table out --columns none --metric solved --metric par2 --out out/t.md").exits(0);
    let page = study.file("t.md").replace(' ', "");
    assert!(
        page.starts_with("|Backend|Solved|PAR-2|")
            && page.contains("|cp:scheme=hac|**100%**|**1.25ms**|\n|sat|50.0%|10s|"),
        "{page}"
    );
    let ran = study.experiment("table out --metric elapsed --filter outcome=gave-up --format json").exits(0);
    assert_eq!(ran.json(), [serde_json::json!({ "config": "sat", "50%_hard": 0.025 })]);
    study.experiment("table out --stat points").exits(2).says("cannot hold every point");
}

#[test]
fn values_from_unequal_samples_are_not_compared_in_silence() {
    let study = Study::of_records(&["s a 1 30 solved 1", "s a 2 30 solved 9", "s b 1 30 solved 2"]);
    study.experiment("table out").exits(0).says("rest on different numbers of runs");
}

#[test]
fn a_sweep_is_ranked_and_each_option_has_its_effect() {
    // `x=slow` takes 4 times as long as `x=fast`, and `y=2` half as long as `y=1`, whatever the other option.
    let settings = [("x=fast,y=1", 2), ("x=fast,y=2", 1), ("x=slow,y=1", 8), ("x=slow,y=2", 4)];
    let runs = settings.map(|(options, time)| {
        (1..=6).map(move |puzzle| format!("s cp:{options} {puzzle} 30 solved {}e-3", time * puzzle))
    });
    let study = Study::of_records(&runs.into_iter().flatten().collect::<Vec<_>>());
    assert!(study.experiment("report out").exits(0).out.contains("The effect of each option"));
    let rows =
        |name| csv::Reader::from_reader(study.file(name).as_bytes()).records().map(Result::unwrap).collect::<Vec<_>>();
    let number = |text: &str| (text.parse::<f64>().unwrap() * 1e6).round() / 1e6;
    let ranking: Vec<_> =
        rows("ranking.csv").iter().map(|row| format!("{} {} {}", &row[0], &row[1], number(&row[6]))).collect();
    assert_eq!(ranking, ["1 cp:x=fast,y=2 1", "2 cp:x=fast,y=1 2", "3 cp:x=slow,y=2 4", "4 cp:x=slow,y=1 8"]);
    let effect = |row: &csv::StringRecord| {
        format!("{} {} {}", row.iter().take(6).collect::<Vec<_>>().join(" "), number(&row[6]), &row[10])
    };
    assert_eq!(
        rows("effects.csv").iter().map(effect).collect::<Vec<_>>(),
        ["cp x slow fast 2 6 4 0.0625", "cp y 2 1 2 6 0.5 0.0625"]
    );
}

#[test]
fn every_metric_has_a_column_of_its_own() {
    let study = schemes_by_suite();
    study.experiment("report out").exits(0);
    let measures = study.file("measures.csv");
    assert!(
        measures.lines().next().unwrap().ends_with(",seconds,cpu_seconds,solutions,note,nodes")
            && measures.contains(",0.0005,,1,,1234\n")
    );
}
