//! Experiments with other people's programs. Each test shows as ignored where its program is missing.

mod common;

use std::process::Command;

use common::study::*;
use common::*;
use libtest_mimic::{Arguments, Trial};
use ninefold::experiment::Outcome::*;

fn counts_with(command: &[&str], form: &str) -> Study {
    let set = format!("{EXAMPLE}\n{TWO_SOLUTIONS}\n{CLASHING}\n{}\n{}\n", dataset("jigsaw")[0], dataset("kropki")[0]);
    let backends = format!("['cp', {{ name = 'outside', command = {command:?}, form = '{form}' }}]");
    let (study, ran) =
        Study::ran(&format!("task = 'count'\ntimeout = '1min'\nsuites = ['set.txt']\nbackends = {backends}"), &set);
    ran.exits(0);
    assert!(!study.summary("outside")["startup"].is_empty());
    study
}

fn agrees_with_cp(command: &[&str], form: &str) {
    let counts: Vec<_> = counts_with(command, form).records().iter().map(|run| (run.outcome, run.solutions)).collect();
    assert_eq!(counts, [(Unique, 1), (Multiple, 2), (Unsolvable, 0), (Unique, 1), (Unique, 1)].repeat(2));
}

fn a_solvers_own_statistics_are_kept(command: &[&str], form: &str, names: &[&str]) {
    let backends = format!("[{{ name = 'outside', command = {command:?}, form = '{form}' }}]");
    let (study, ran) = Study::ran(&format!("timeout = '1min'\nsuites = ['set.txt']\nbackends = {backends}"), HARD);
    ran.exits(0);
    let record = &study.records()[0];
    assert!(names.iter().all(|name| record.metric(name) > Some(0.0)) && record.cpu_seconds > Some(0.0), "{record:?}");
}

/// Every table of a report, under names that are full of LaTeX's own signs, and a figure with its text.
fn latex_compiles_the_tables_and_takes_the_figure() {
    let spec = r"backends = [{ name = '[a]_#1 & 50% {x} ~^\ $', spec = 'cp', vary = { scheme = ['fc', 'hac'] } }]
        suites = [{ name = '*<b>|', input = 'minimal', first = 60 }]
        figures = [{ x = 'clues', y = 'nodes', stat = 'p95', series = 'scheme', y-label = 'Gröbner ≤ µ' }]
        tables = [{ rows = 'scheme', columns = 'clues:24,26' }]
        comparisons = [{ metric = 'nodes' }]";
    let (study, ran) = Study::ran(spec, "");
    ran.exits(0);
    let tables = ["table-1", "test-1", "summary", "counters", "ranking", "effects", "paired-tests"];
    let body =
        tables.map(|name| format!("\\input{{out/{name}}}\\par\n")).concat() + r"\includegraphics{out/figure-1.pdf}";
    let preamble = r"\documentclass{article}\usepackage{booktabs,graphicx}\AtBeginDocument{\pdfpagewidth=60cm}";
    study.write("paper.tex", format!("{preamble}\\begin{{document}}\n{body}\\end{{document}}"));
    let printed = |program: &str, arguments: &[&str]| {
        let mut command = Command::new(program);
        let output = command.args(arguments).current_dir(study.path("")).output().unwrap();
        let text = String::from_utf8_lossy(&output.stdout).into_owned();
        assert!(output.status.success(), "{text}");
        text
    };
    printed("pdflatex", &["-interaction=nonstopmode", "-halt-on-error", "paper.tex"]);
    let text = printed("pdftotext", &["paper.pdf", "-"]);
    let expected = ["under 24", "24–25", "& 50% {x}", "*<b>|", "PAR-2", "Gröbner ≤ µ", "clues"];
    assert!(expected.iter().all(|words| text.contains(words)), "{text}");
}

fn jq_picks_among_kept_puzzles() {
    let pipe = r#""$0" grade --keep level1 level4 | jq 'select(.level == 4)' | "$0" convert --to line"#;
    let output = Command::new("sh").args(["-c", pipe, env!("CARGO_BIN_EXE_ninefold")]).output().unwrap();
    assert_eq!(String::from_utf8_lossy(&output.stdout), command::ninefold("convert --to line level4").out);
}

fn the_python_worker_counts_and_refuses() {
    let study = counts_with(&["python3", concat!(env!("CARGO_MANIFEST_DIR"), "/examples/worker.py")], "worker");
    let records = &study.records()[5..];
    assert_eq!(
        records.iter().map(|run| run.outcome).collect::<Vec<_>>(),
        [Unique, Multiple, Unsolvable, Unsupported, Unsupported]
    );
    assert!(records.iter().all(|run| run.metric("startup") == records[0].metric("startup")), "it was started again");
}

fn the_memory_of_a_threads_child_counts() {
    let child = "import time; held = b'x' * (300 << 20); time.sleep(60)";
    let parent = format!(
        "import subprocess, sys, threading; threading.Thread(target=subprocess.run, args=([sys.executable, '-c', {child:?}],)).start()"
    );
    let backend = format!("{{ name = 'x', form = 'line', command = ['python3', '-c', {parent:?}] }}");
    let (study, _) = Study::ran(
        &format!("memory = '100MiB'\ntimeout = '30s'\nsuites = ['set.txt']\nbackends = [{backend}]"),
        EXAMPLE,
    );
    assert_eq!(study.records()[0].outcome, OutOfMemory);
}

fn slurm_is_sent_only_what_a_killed_task_left() {
    let spec = "task = 'count'\nbackends = ['cp']\ntimeout = '250ms'\nsuites = [{ sweep = { to = 0, each = 48 } }]";
    let study = Study::new(spec, "");
    let submit = |flags: &str| {
        let mut command = study.command(&format!("submit study.toml --out out --shards 3 {flags}"));
        command::finish(command.env("SQUEUE_PARTITION", "local").env("SQUEUE_STATES", "failed"), "").exits(0)
    };
    let job = submit("-- --time 5 --partition hidden --array %2").says("48 runs to make: 3 shards sent").out;
    submit("").says("0 shards sent");
    let shown = Command::new("scontrol").args(["--all", "show", "job", job.trim()]).output().unwrap().stdout;
    assert!(
        ["ArrayTaskThrottle=2", "MinMemoryNode=4.50G"]
            .iter()
            .all(|asked| String::from_utf8_lossy(&shown).contains(asked))
    );
    wait_until(|| study.file("shards/1-of-3.csv").lines().count() > 3);
    assert!(Command::new("scancel").args(["--signal=KILL", &format!("{}_1", job.trim())]).status().unwrap().success());
    wait_until(|| Command::new("squeue").args(["--all", "--noheader"]).output().unwrap().stdout.is_empty());
    let kept = study.file("shards/1-of-3.csv");
    assert!(kept.lines().count() < 17);
    submit("--wait").says("1 shard sent");
    study.has_each_run_once(48);
    assert!(kept.lines().all(|line| study.file("records.csv").contains(line)));
    assert!(study.file("report.html").contains("<table>"));
}

fn main() {
    let has = |program: &str| Command::new(program).arg("--version").output().is_ok();
    let tests: [(&str, bool, fn()); 9] = [
        ("cadicals_statistics_are_kept", has("cadical"), || {
            a_solvers_own_statistics_are_kept(&["cadical"], "dimacs", &["conflicts", "decisions", "propagations"])
        }),
        ("gecodes_statistics_are_kept", has("minizinc"), || {
            let command = ["minizinc", "--solver", "gecode", "--statistics", "{input}"];
            a_solvers_own_statistics_are_kept(&command, "minizinc", &["nodes", "peak_depth", "solve_time"])
        }),
        (
            "latex_compiles_the_tables_and_takes_the_figure",
            has("pdflatex") && has("pdftotext"),
            latex_compiles_the_tables_and_takes_the_figure,
        ),
        ("jq_picks_among_kept_puzzles", has("jq"), jq_picks_among_kept_puzzles),
        ("cadical_is_a_backend", has("cadical"), || agrees_with_cp(&["cadical", "-q"], "dimacs")),
        ("gecode_is_a_backend", has("minizinc"), || {
            agrees_with_cp(&["minizinc", "--solver", "gecode", "{input}"], "minizinc")
        }),
        ("the_python_worker_counts_and_refuses", has("python3"), the_python_worker_counts_and_refuses),
        (
            "the_memory_of_a_threads_child_counts",
            has("python3") && cfg!(target_os = "linux"),
            the_memory_of_a_threads_child_counts,
        ),
        // Only ever the private Slurm of `scripts/with-slurm`, never a cluster that others share.
        (
            "slurm_is_sent_only_what_a_killed_task_left",
            std::env::var_os("NINEFOLD_PRIVATE_SLURM").is_some(),
            slurm_is_sent_only_what_a_killed_task_left,
        ),
    ];
    let trial = |(name, is_possible, test): (&str, bool, fn())| {
        let run = move || {
            test();
            Ok(())
        };
        Trial::test(name, run).with_ignored_flag(!is_possible)
    };
    libtest_mimic::run(&Arguments::from_args(), tests.map(trial).into()).exit();
}
