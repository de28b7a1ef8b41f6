//! `experiment run`, from a spec to its files.

use ninefold::experiment::{Outcome, read_records};

use crate::common::study::*;
use crate::common::*;

#[test]
fn the_quick_study_runs_by_name_outside_the_checkout() {
    let folder = Study::new("", "");
    let ran = folder.experiment("run quick --timeout 20s --out out").exits(0);
    let (records, plot) = (folder.records(), folder.file("time-vs-clues.svg"));
    assert!(records.iter().all(|record| record.outcome == Outcome::Solved && record.seconds > 0.0));
    for backend in ["backtrack", "cp", "sat", "ilp", "coloring", "simd"] {
        assert_eq!(6 * records.iter().filter(|record| record.config == backend).count(), records.len());
        assert!(ran.out.contains(backend) && plot.contains(backend));
    }
    assert!(["time-vs-clues.png", "time-vs-clues-panels.png"].iter().all(|name| folder.file(name).contains("PNG")));
}

#[test]
fn timeouts_and_refusals_are_results() {
    let set = format!("{TWO_SOLUTIONS}\n{CLASHING}\n{}\n{}\n", ".".repeat(81), dataset("sixteen")[0]);
    let (folder, ran) =
        Study::ran("task = 'count'\nbackends = ['simd', 'sat']\nsuites = ['set.txt']\ntimeout = '400ms'", &set);
    assert!(ran.exits(0).out.contains("limit 400 ms"));
    use Outcome::*;
    let outcomes: Vec<_> = folder.records().iter().map(|record| record.outcome).collect();
    assert_eq!(outcomes, [Multiple, Unsolvable, Timeout, Unique, Multiple, Unsolvable, Timeout, Unsupported]);
    assert!(folder.records()[0].metric("clauses").is_some() && folder.records()[0].metric("nodes").is_none());
    assert!(folder.file("time-vs-size.svg").contains("1 timeout") && folder.file("summary.md").contains("unsupported"));
}

#[test]
fn a_sweep_covers_every_clue_count_and_samples_nest() {
    let spec = "backends = ['cp', { spec = 'auto', sample = 20 }, { spec = 'simd', sample = 9 }]
        repeats = 2\nsuites = [{ sweep = { each = 1 } }]";
    let (folder, ran) = Study::ran(spec, "");
    ran.exits(0);
    let records = folder.records();
    let clues = |config: &str| {
        records.iter().filter(|run| run.config == config && run.repeat == 2).map(|run| run.clues).collect::<Vec<_>>()
    };
    assert_eq!(clues("cp"), (0..=81).collect::<Vec<_>>());
    assert!(
        clues("auto").len() == 20
            && clues("simd").len() == 9
            && clues("simd").iter().all(|count| clues("auto").contains(count))
    );
    assert!(records[0].used.starts_with("simd"));
}

#[test]
fn names_stay_text() {
    let spec = "title = '<script>&'\nbackends = [{ spec = 'cp', name = '<b>\\input{x}%' }]\nsuites = [{ input = 'set.txt', name = '=cmd()' }]";
    let (folder, ran) = Study::ran(spec, &format!("@id {EXAMPLE}"));
    ran.exits(0);
    let first = folder.file("records.csv");
    assert!(
        first.contains("'=cmd(),1,'@id,") && !first.contains(EXAMPLE) && folder.file("summary.csv").contains("'=cmd()")
    );
    assert_eq!((&*folder.records()[0].suite, &*folder.records()[0].id), ("=cmd()", "@id"));
    assert!(
        folder.file("time-vs-clues.svg").contains("&lt;script&gt;&amp;")
            && folder.file("summary.md").starts_with("# \\<script>")
    );
    let (page, latex) = (folder.file("report.html"), folder.file("summary.tex"));
    assert!(page.contains("<h1>&lt;script&gt;&amp;</h1>") && !page.contains("<script") && !page.contains("<b>"));
    assert!(latex.contains("\n=cmd() & \\textless{}b\\textgreater{}\\textbackslash{}input\\{x\\}\\% & 1 &"), "{latex}");
}

#[test]
fn a_bad_spec_or_suite_stops_the_run_before_it_starts() {
    for (spec, complaint) in [
        ("backends = ['cp']\nsuites = ['set.txt']", "set.txt:2: the puzzle has 80 characters"),
        ("backends = ['cq']\nsuites = ['easy']", "unknown backend `cq`"),
        ("backends = ['cp']\nsuites = [{ input = 'easy', group_by = 'level' }]", "no field `level`"),
        ("backends = ['cp']\nsuites = [{ sweep = { to = 82, each = 1 } }]", "within 81 clues"),
    ] {
        let (folder, ran) = Study::ran(spec, &format!("{EXAMPLE}\n{}\n", &EXAMPLE[1..]));
        ran.exits(2).says(complaint);
        assert!(!folder.path("out").exists());
    }
}

#[test]
fn records_of_format_1_are_read_and_newer_ones_refused() {
    let folder = tempfile::tempdir().unwrap();
    let read = |format| {
        let path = folder.path().join("records.csv");
        std::fs::write(
            &path,
            format!(
                "{HEADER}{format},0,easy,3,007,9,36,,first,latency,lp,ilp,1,5,0.5,gave-up,0.25,0,rows=7;programs=1,\n"
            ),
        )
        .unwrap();
        read_records(path)
    };
    let record = read(1).unwrap().remove(0);
    assert_eq!((&*record.id, record.outcome, record.metric("programs")), ("007", Outcome::GaveUp, Some(1.0)));
    assert!(read(2).unwrap_err().to_string().contains("format 2"));
}

#[test]
fn propagation_gives_the_share_solved_by_scheme_and_suite() {
    let (folder, ran) =
        Study::ran("task = 'propagate'\nschemes = ['fc', 'fci+shave']\nsuites = ['seventeen', 'minimal']", "");
    ran.exits(0);
    let size = dataset("seventeen").len();
    let table = folder.file("summary.csv");
    assert!(table.contains(&format!("seventeen,fc,{size},0,0,")), "{table}");
    assert!(table.contains(&format!("seventeen,fci+shave,{size},{size},1,{},", 81 * size)), "{table}");
    assert!(folder.file("share-solved.svg").contains("100%"));
    let (folder, _) = Study::ran("task = 'propagate'\nschemes = ['fci']\nsuites = ['minimal']", "");
    assert!(folder.file("share-vs-clues.svg").contains("solved without search"));
}

#[test]
fn redundancy_gives_the_spare_clues_by_grade() {
    let set = format!("{GENEROUS} level=easy\n{} level=hard\n{TWO_SOLUTIONS} level=easy\n", dataset("seventeen")[0]);
    let (folder, ran) =
        Study::ran("task = 'redundancy'\nexact = true\nsuites = [{ input = 'set.txt', group_by = 'Level' }]", &set);
    ran.exits(0);
    let records = folder.records();
    assert_eq!([0, 1, 2].map(|at| records[at].metric("singly")), [Some(28.0), Some(0.0), None]);
    assert!(records[0].metric("greedy") <= records[0].metric("exact") && records[0].metric("exact") < Some(28.0));
    assert!(folder.file("summary.csv").contains("set,easy,search,2,1,1,0,35,28,"));
    assert!(folder.file("spare-clues.svg").contains("set: hard"));
}
