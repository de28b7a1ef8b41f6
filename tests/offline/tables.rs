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

/// Ten puzzles, on which `cp` takes 1 to 10 ms and as many nodes, and `sat` times out on the last.
fn ten_puzzles() -> Study {
    let runs = (1..=10).flat_map(|n| {
        let outcome = if n == 10 { "timeout" } else { "solved" };
        [format!("s cp {n} 30 solved {n}e-3 nodes={n}"), format!("s sat {n} 30 {outcome} 0.001")]
    });
    Study::of_records(&Vec::from_iter(runs))
}

#[test]
fn each_kind_of_statistic_has_its_interval() {
    let study = ten_puzzles();
    // The ends are SciPy's: `t.interval` for the mean, and `binomtest(..).proportion_ci(method="wilson")` for the shares.
    for (order, expected) in [
        ("--metric nodes --stat mean", [5.5, 3.334_149, 7.665_851]),
        ("--metric nodes>3", [0.7, 0.396_778, 0.892_209]),
        ("--metric solved", [1.0, 0.722_467, 1.0]),
        ("--metric nodes", [5.5, 2.0, 9.0]),
    ] {
        let row = study.experiment(&format!("table out {order} --interval --format json")).exits(0).json().remove(0);
        let found = ["s", "s_low", "s_high"].map(|key| row[key].as_f64().unwrap());
        assert!(found.iter().zip(expected).all(|(a, b)| (a - b).abs() < 1e-6), "{order}: {found:?}");
    }
    study.experiment("table out --stat mean --interval --out out/t").exits(0);
    assert!(
        study
            .file("t.tex")
            .contains("cp & \\textbf{5.5 ms (3.33 ms to 7.67 ms)} \\\\\nsat & \\textgreater{} limit \\\\")
    );
    assert!(
        study.file("t.csv").starts_with("config,s,s_low,s_high\n") && study.file("t.csv").ends_with("\nsat,inf,,\n")
    );
    study.experiment("table out --stat max --interval").exits(2).says("`interval` needs a mean");
}

#[test]
fn a_condition_is_a_share_in_which_a_timeout_ranks_above_every_value() {
    let study = ten_puzzles();
    let rows = study.experiment("table out --metric time>5ms --format json").exits(0).json();
    assert_eq!([&rows[0]["s"], &rows[1]["s"]], [0.5, 0.1]);
    study.experiment("table out --metric suite=s").exits(2).says("`suite` does not hold numbers");
    study.experiment("plot out --x clues --y nodes<=2 --out out/f.svg").exits(0).says("`sat` has no `nodes<=2`");
    assert!(study.file("f.csv").contains("\ncp,30,0.2,"), "{}", study.file("f.csv"));
}

#[test]
fn one_command_redraws_a_folder_of_experiments() {
    let study = ten_puzzles();
    for (name, records) in
        [("a", study.file("records.csv")), ("b", "nonsense".to_owned()), ("c", study.file("records.csv"))]
    {
        std::fs::create_dir_all(study.path("all").join(name)).unwrap();
        study.write(&format!("all/{name}/records.csv"), records);
    }
    study.experiment("report all --out out").exits(2).says("b/records.csv: line 1");
    assert!(["a", "c"].iter().all(|name| study.file(&format!("{name}/cactus.png")).contains("PNG")));
    study.experiment("report all --against out").exits(2).says("name one of them");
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
