//! Figures to order, and what the report's own figures must not do.

use crate::common::study::*;
use crate::common::*;

/// Two backends on five puzzles of 20 clues and two of 21, of which `b` times out on one and gives up on another.
fn two_backends() -> Study {
    let a = (1..=5).map(|puzzle| format!("s a {puzzle} 20 solved {puzzle} nodes={}", 100 * puzzle));
    let b = (1..=5).map(|puzzle| format!("s b {puzzle} 20 solved 0.5 nodes=0"));
    let others = [
        "s a 6 21 solved 1 nodes=7",
        "s a 7 22 solved 1 nodes=9",
        "s b 6 21 timeout 10 nodes=5",
        "s b 7 22 gave-up 0.025",
    ];
    Study::of_records(&a.chain(b).chain(others.map(str::to_owned)).collect::<Vec<_>>())
}

fn numbers(study: &Study, flags: &str) -> String {
    study.experiment(&format!("plot out --out out/figure.svg {flags}")).exits(0);
    study.file("figure.csv")
}

/// The attributes of each line with a series' width, in an SVG, and the number of its points.
fn curves(svg: &str, width: &str) -> Vec<(String, usize)> {
    let paths = svg.lines().filter(|line| line.contains(&format!("stroke-width=\"{width}\"")));
    paths.map(|path| (path.split_once("\" ").unwrap().1.to_owned(), path.matches('L').count() + 1)).collect()
}

#[test]
fn a_statistic_is_plotted_and_its_numbers_are_written() {
    let study = two_backends();
    let expected = "config,clues,nodes,runs,unanswered\na,20,480,5,0\na,21,7,1,0\na,22,9,1,0\nb,20,0,5,0\nb,21,inf,1,1\nb,22,,1,1\n";
    assert_eq!(numbers(&study, "--x clues --y nodes --stat p95"), expected);
    let svg = study.file("figure.svg");
    assert!(
        [">nodes, 95th percentile<", ">&gt; limit<", ">gave up<", ">0<", ">100<"].iter().all(|text| svg.contains(text)),
        "{svg}"
    );
    for (stat, value) in [("median", "3"), ("mean", "3"), ("0.25", "2"), ("max", "5"), ("sum", "15"), ("count", "5")] {
        let flags = format!("--x Clues --y time --stat {stat} --filter backend=a --filter clues<21");
        assert_eq!(numbers(&study, &flags).lines().nth(1), Some(&*format!("a,20,{value},5,0")));
    }
    assert_eq!(
        numbers(&study, "--x nodes --y elapsed --stat points --filter outcome=timeout"),
        "config,puzzle,nodes,elapsed,runs,unanswered\nb,6,5,10,1,1\n"
    );
    assert_eq!(numbers(&study, "--x clues:21 --y solved --series none").lines().last(), Some("21 or more,0.5,4,2"));
}

#[test]
fn figures_and_tables_of_a_share_have_the_same_legend() {
    let orders = "x = 'clues'\ny = 'solved'\nfilter = ['clues>1', 'clues<81']\n\
        [[tables]]\nmetric = 'solved'\nfilter = ['clues>1', 'clues<81']";
    let spec = format!("backends = ['cp']\nsuites = [{{ input = 'easy', first = 2 }}]\n[[figures]]\n{orders}");
    let (study, _) = Study::ran(&spec, "");
    let legend = "Only runs with clues&gt;1 and clues&lt;81 are taken. A run with no answer counts as not solved.</p>";
    assert_eq!(study.file("report.html").matches(legend).count(), 2);
}

#[test]
fn a_series_keeps_its_row_among_the_timeouts_in_every_suite() {
    let study = Study::of_records(&["s a 1 20 timeout 10", "t a 1 30 timeout 10", "u a 1 40 solved 1"]);
    numbers(&study, "--x clues --y time");
    let svg = study.file("figure.svg");
    let markers = svg.lines().filter(|line| line.contains("fill=\"#0072b2\""));
    let heights: Vec<_> = markers.map(|path| path.split([' ', 'L']).nth(2).unwrap()).collect();
    // The first marker is the legend's.
    assert!(heights.len() == 4 && heights[1] == heights[2] && heights[2] != heights[3], "{svg}");
}

#[test]
fn a_figure_has_its_size_on_paper_in_every_format() {
    let study = two_backends();
    study.experiment("plot out --x clues --y nodes --width 3in --height 7,62cm --out out/new/figure").exits(0);
    assert!(study.file("new/figure.svg").contains("width=\"216pt\" height=\"216pt\""));
    let pdf = study.file("new/figure.pdf");
    assert!(
        pdf.starts_with("%PDF")
            && pdf.contains("/MediaBox [0 0 216")
            && pdf.contains("/FontFile2")
            && pdf.contains("/ToUnicode")
    );
    let png = std::fs::read(study.path("out/new/figure.png")).unwrap();
    assert_eq!(png[16..20], 1800u32.to_be_bytes(), "600 dots an inch");
}

#[test]
fn a_backend_keeps_its_colour_and_dash() {
    let runs =
        ["cp", "mine", "sat"].map(|config| [1, 2].map(|puzzle| format!("s {config} {puzzle} 2{puzzle} solved 1")));
    let styles = |runs: &[String], filter: &str| {
        let study = Study::of_records(runs);
        numbers(&study, &format!("--x clues --y time {filter}"));
        let mut styles: Vec<_> =
            curves(&study.file("figure.svg"), "0.94").into_iter().map(|(style, _)| style).collect();
        styles.split_off(styles.len() / 2)
    };
    let all = styles(runs.as_flattened(), "");
    assert_eq!(styles(runs.as_flattened(), "--filter backend!=cp"), all[1..]);
    assert_eq!(styles(&runs[2], ""), all[2..], "in another experiment");
    let dashes: std::collections::HashSet<_> =
        all.iter().map(|style| style.split_once("dasharray").map(|(_, dash)| dash)).collect();
    assert_eq!(dashes.len(), 3, "{all:?}");
}

#[test]
fn no_line_joins_two_suites() {
    let suite = |name: &'static str, first: usize| {
        (0..4).map(move |at| format!("{name} a {} {} solved 1", at + 1, first + 2 * at))
    };
    let study =
        Study::of_records(&suite("odd", 21).chain(suite("even", 20)).chain(suite("full", 60)).collect::<Vec<_>>());
    study.experiment("report out").exits(0);
    let lengths =
        |name, width| curves(&study.file(name), width).into_iter().map(|(_, points)| points).collect::<Vec<_>>();
    assert_eq!(
        lengths("time-vs-clues.svg", "1.7"),
        [4, 4, 4, 4, 4, 4, 2],
        "a median and a tail for each, and the legend"
    );
    assert!(
        numbers(&study, "--x clues --y time").starts_with("suite,config,clues")
            && study.file("figure.svg").contains(">odd<")
    );
    numbers(&study, "--x clues --y time --filter suite!=odd");
    assert!(lengths("figure.svg", "0.94") == [2, 4, 4] && !study.file("figure.svg").contains(">even<"));
    numbers(&study, "--x clues --y time --panels none");
    assert_eq!(lengths("figure.svg", "0.94"), [2, 12]);
}

#[test]
fn each_figure_of_a_report_has_its_own_title() {
    let study = two_backends();
    study.experiment("report out").exits(0);
    let page = study.file("summary.md");
    let titles: Vec<_> = page.lines().filter_map(|line| line.strip_prefix("![")?.split_once("](<")).collect();
    assert!(
        titles.len() > 5
            && titles.len() == titles.iter().map(|(title, _)| title).collect::<std::collections::HashSet<_>>().len()
    );
    assert!(
        titles.iter().all(|(title, file)| study.file(&file.replace(".png>)", ".svg")).contains(&format!(">{title}<")))
    );
}

#[test]
fn a_refused_puzzle_is_no_win_and_a_short_axis_has_several_ticks() {
    let runs = ["s a 1 30 solved 0.002", "s a 2 30 solved 0.002", "s b 1 30 solved 0.003", "s b 2 30 unsupported 0"];
    let study = Study::of_records(&runs);
    study.experiment("report out").exits(0);
    assert!(study.file("pairs.svg").contains(">faster on 1, slower on 0<"));
    let plot = study.file("time-by-backend.svg");
    assert!([">5 ms<", ">10 ms<", ">20 ms<"].iter().all(|tick| plot.contains(tick)) && !plot.contains(">1 s<"));
}

#[test]
fn a_mistaken_order_is_named_and_nothing_is_written_over() {
    let study = two_backends();
    let before = study.file("records.csv");
    for (flags, complaint) in [
        ("--x clues --y nodez --out f.pdf", "no column `nodez`; they have suite,"),
        ("--x clues --y suite --out f.pdf", "`suite` does not hold numbers"),
        ("--x clues --y nodes --stat p200 --out f.pdf", "is not a statistic"),
        ("--x clues --y nodes --width 8 --out f.pdf", "not a length with its unit"),
        ("--x clues --y nodes --width 9000cm --out f.pdf", "from 3cm to 100cm"),
        ("--x clues --y nodes --width 3cm --height 3cm --panels backend --out f.pdf", "too small"),
        ("--x clues --y nodes --filter suite=t --out f.pdf", "no suite is `t`; there are `s`"),
        ("--x clues --y nodes --filter clues>99 --out f.pdf", "no run has clues>99"),
        ("--x clues --y nodes --filter clues --out f.pdf", "is not a filter"),
        ("--x clues --y cpu_seconds --filter outcome=solved --out f.pdf", "none of these runs has `cpu_seconds`"),
        ("--x backend --y nodes --x-scale log --out f.pdf", "no numbers for a log scale"),
        ("--x clues --y nodes --out f.jpg", "must end in .pdf or .svg or .png"),
        ("--x clues --y nodes --out out/records.pdf", "holds something else"),
    ] {
        study.experiment(&format!("plot out {flags}")).exits(2).says(complaint);
    }
    study.experiment("table out --out out/records.csv").exits(2).says("it holds records");
    assert!(study.file("records.csv") == before && !study.path("f.csv").exists());
}

#[test]
fn one_short_spec_gives_a_figure_a_table_and_a_test() {
    let spec = std::fs::read_to_string(concat!(env!("CARGO_MANIFEST_DIR"), "/experiments/paper.toml")).unwrap();
    assert!(spec.lines().count() < 30);
    let (study, ran) = Study::ran(&spec.replace("each = 100", "each = 3"), "");
    assert!(ran.exits(0).out.contains("Paired tests of nodes"));
    assert!(
        study.file("nodes.pdf").contains("/MediaBox [0 0 240.9")
            && study.file("nodes.csv").lines().count() == 1 + 3 * 24
    );
    assert!(study.file("schemes.tex").contains("Scheme & minimal & seventeen & 17 to 40 clues \\\\\n\\midrule\nfc & "));
    assert!(study.file("test-1.csv").contains("\nminimal,cp:scheme=fci,cp:scheme=hac,nodes,200,"));
    assert!(study.file("report.html").contains("<figcaption>Nodes, 95th percentile, against clues"));
    study.experiment("report out --out out/again").exits(0);
    assert_eq!(study.file("again/nodes.pdf"), study.file("nodes.pdf"));
}

#[test]
fn a_specs_orders_are_checked_and_can_change_with_no_new_run() {
    let with = |order: &str| format!("backends = ['cp']\nsuites = ['set.txt']\n[[figures]]\nx = 'clues'\n{order}");
    for (order, complaint) in [
        ("y = 'nodes'\nout = '../up.pdf'", "with no folder"),
        ("y = 'nodes'\nout = 'Records.pdf'", "would be called `records.csv`"),
        ("y = 'nodes'\nwidth = 8", "not a length with its unit"),
        ("y = 'nodes'\ncolour = 'red'", "unknown field `colour`"),
    ] {
        let (study, ran) = Study::ran(&with(order), EXAMPLE);
        ran.exits(2).says(complaint);
        assert!(!study.path("out").exists());
    }
    let (study, ran) = Study::ran(&with("y = 'nodez'"), EXAMPLE);
    ran.exits(2).says("`figure-1` is not made: the records have no column `nodez`");
    let records = study.file("records.csv");
    assert!(study.file("report.html").contains("is not made"));
    study.write("study.toml", with("y = 'nodes'\nstat = 0.9\ny_label = '<b>&'\nx-scale = 'log'"));
    study.run("").exits(0);
    assert!(study.file("figure-1.svg").contains(">&lt;b&gt;&amp;<") && study.file("records.csv") == records);
}
