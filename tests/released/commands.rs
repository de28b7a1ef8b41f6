//! The flags, output fields, seeds and routes of earlier releases.

use serde_json::Value;
use sha2::{Digest, Sha256};

use crate::common::command::*;
use crate::common::server::Server;
use crate::frozen;
use crate::likeness::{Likeness, loss};

fn objects(lines: impl IntoIterator<Item: AsRef<str>>) -> Vec<Value> {
    lines.into_iter().map(|line| serde_json::from_str(line.as_ref()).unwrap()).collect()
}

/// What has changed in a command's result, of that which its case `keeps`.
fn change(case: &Value) -> Option<String> {
    let [keeps, arguments, stdin, old] = ["keeps", "arguments", "stdin", "out"].map(|key| case[key].as_str().unwrap());
    let home = tempfile::tempdir().unwrap();
    let ran = finish(
        command(arguments).current_dir(&home).env_remove("NINEFOLD_DATA").env("NINEFOLD_CACHE", home.path()),
        stdin,
    );
    let differs = |is_same: bool| (!is_same).then(|| format!("it prints {:.500}", ran.out));
    let lost = |likeness| loss(&objects(old.lines()).into(), &ran.json().into(), likeness);
    let change = match keeps {
        _ if case["status"] != ran.code => Some(format!("its status is {}: {}", ran.code, ran.err)),
        "status" => None,
        "text" => differs(ran.out == old),
        "digest" => {
            differs(Sha256::digest(&ran.out).iter().map(|byte| format!("{byte:02x}")).collect::<String>() == old)
        }
        // New columns may follow the old ones.
        "header" => differs(ran.out.replacen('\n', ",", 1).starts_with(&format!("{old},"))),
        "fields" => lost(Likeness::Values),
        "listing" => lost(Likeness::Listing),
        "shape" => lost(Likeness::Shape).or(differs(!ran.out.is_empty())),
        other => panic!("a case cannot keep `{other}`"),
    };
    change.map(|change| format!("{arguments}: {change}"))
}

fn changes(is_wanted: fn(&Value) -> bool) -> Vec<String> {
    objects(frozen("commands.jsonl")).iter().filter(|case| is_wanted(case)).filter_map(change).collect()
}

#[test]
fn seeds_and_bundled_suites_give_the_same_puzzles() {
    assert_eq!(changes(|case| case["keeps"] == "digest"), [""; 0]);
}

#[test]
fn answers_keep_their_fields_and_statuses() {
    assert_eq!(changes(|case| case["keeps"] != "digest"), [""; 0]);
}

#[test]
fn every_flag_is_still_taken() {
    for line in frozen("flags.txt") {
        match line.strip_suffix(" VALUE") {
            Some(flag) => drop(ninefold(flag).exits(2).says("a value is required")),
            None => drop(ninefold(&format!("{line} --help")).exits(0)),
        }
    }
}

#[test]
fn routes_keep_their_fields() {
    let server = Server::start();
    for case in objects(frozen("routes.jsonl")) {
        let route = case["route"].as_str().unwrap();
        let reply = if case["body"].is_null() { server.get(route) } else { server.ask(route, case["body"].clone()) };
        assert_eq!(loss(&case["reply"], &reply, Likeness::Shape), None, "{route}");
    }
}
