//! Outside programs as backends: this one, and scripts that misbehave.
#![cfg(unix)]

use ninefold::experiment::Outcome::{self, *};

use crate::common::study::*;
use crate::common::*;

fn outcomes(task: &str, command: &[&str], form: &str, set: &str) -> Vec<Outcome> {
    let spec = format!(
        "task = '{task}'\nsuites = ['set.txt']\nbackends = [{{ name = 'x', command = {command:?}, form = '{form}' }}]"
    );
    Study::ran(&spec, set).0.records().iter().map(|record| record.outcome).collect()
}

#[test]
fn a_program_that_reads_lines_stands_in_the_table() {
    let (program, set) =
        (env!("CARGO_BIN_EXE_ninefold"), format!("{EXAMPLE}\n{TWO_SOLUTIONS}\n{CLASHING}\n{}\n", dataset("killer")[0]));
    assert_eq!(outcomes("first", &[program, "solve", "-q"], "line", &set), [Solved, Solved, Unsolvable, Unsupported]);
    assert_eq!(
        outcomes("count", &[program, "count", "-q", "{input}"], "line", &set),
        [Unique, Multiple, Unsolvable, Unsupported]
    );
    let spec = format!(
        "task = 'unique'\nthroughput = true\nsuites = [{{ input = 'sixteen', first = 3 }}]
        backends = ['cp', {{ name = 'itself', command = ['{program}', 'solve', '--unique', '-q'], form = 'line' }}]"
    );
    let (study, ran) = Study::ran(&spec, "");
    ran.exits(0);
    assert!(study.records().len() == 12 && study.records().iter().all(|record| record.outcome == Unique));
    assert!(
        study.summary("itself")["startup"].parse::<f64>().unwrap() > 0.0 && study.summary("cp")["startup"].is_empty()
    );
}

#[test]
fn a_programs_claims_are_checked() {
    let solution = ninefold::Solver::new("auto").unwrap().solve(&puzzle(TWO_SOLUTIONS)).solution().unwrap().to_string();
    for (task, reply, form, set, outcome) in [
        ("first", "unsolvable", "line", EXAMPLE, Wrong),
        ("first", &solution, "line", EXAMPLE, Wrong),
        ("unique", &solution, "line", TWO_SOLUTIONS, Wrong),
        ("unique", &format!("{TWO_SOLUTIONS}:2:{solution}"), "line", TWO_SOLUTIONS, Multiple),
        ("unique", "multiple", "line", EXAMPLE, Wrong),
        ("count", "3", "line", TWO_SOLUTIONS, Wrong),
        ("first", "1", "line", EXAMPLE, Crashed),
        ("first", "unknown", "line", EXAMPLE, GaveUp),
        ("first", "$(touch hacked)", "line", EXAMPLE, Crashed),
        ("first", "s UNSATISFIABLE", "dimacs", EXAMPLE, Wrong),
        ("first", "s SATISFIABLE", "dimacs", EXAMPLE, Wrong),
        ("first", "=====UNKNOWN=====", "minizinc", EXAMPLE, GaveUp),
    ] {
        assert_eq!(outcomes(task, &["echo", reply], form, set), [outcome], "{task} {reply}");
    }
    let spec = "suites = ['easy']\nbackends = [{ name = 'x', command = ['./absent'], form = 'line' }]";
    Study::ran(spec, "").1.exits(2).says("`x`: cannot start");
}

#[test]
#[cfg(target_os = "linux")]
fn a_program_and_its_children_die_at_the_limit_and_with_the_runner() {
    let script = "sleep 1000 & echo $! > sleeper; wait";
    let spec = |limit| {
        format!(
            "timeout = '{limit}'\nsuites = ['set.txt']\nbackends = [{{ name = 'x', command = ['sh', '-c', '{script}'], form = 'line' }}]"
        )
    };
    let sleeper = |study: &Study| std::fs::read_to_string(study.path("sleeper")).unwrap_or_default().trim().to_owned();
    let is_gone = |id: &str| std::fs::read(format!("/proc/{id}/cmdline")).unwrap_or_default().is_empty();
    let (study, _) = Study::ran(&spec("200ms"), EXAMPLE);
    assert_eq!(study.records()[0].outcome, Timeout);
    wait_until(|| is_gone(&sleeper(&study)));
    let study = Study::new(&spec("10min"), EXAMPLE);
    let mut runner = study.command("run study.toml").spawn().unwrap();
    wait_until(|| !sleeper(&study).is_empty());
    runner.kill().and_then(|()| runner.wait()).unwrap();
    wait_until(|| is_gone(&sleeper(&study)));
}

#[test]
fn a_sat_solvers_exit_code_is_its_verdict_and_silence_is_giving_up() {
    let model = "awk '/^p/ { printf \"v\"; for (v = 1; v <= $3; v++) printf \" %d\", v; print \" 0\" }'";
    let nearly_full = format!(".{}", &EXAMPLE_SOLUTION[1..]);
    for (script, set, outcome) in [
        ("echo c interrupted", EXAMPLE, GaveUp),
        ("exit 3", EXAMPLE, Crashed),
        ("exit 20", CLASHING, Unsolvable),
        ("exit 20", EXAMPLE, Wrong),
        (&format!("{model}; exit 10"), &nearly_full, Solved),
        ("exit 10", EXAMPLE, Unsupported),
        ("echo s UNSATISFIABLE; exit 10", CLASHING, Crashed),
    ] {
        assert_eq!(outcomes("first", &["sh", "-c", script], "dimacs", set), [outcome], "{script}");
    }
}
