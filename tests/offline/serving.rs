//! The server's guards and limits, with no browser.

use serde_json::{Value, json};

use crate::common::command::*;
use crate::common::server::Server;
use crate::common::*;

#[test]
fn only_the_servers_own_page_is_answered() {
    let server = Server::start();
    let (own, port) = (format!("Host: {}\r\n", server.address), server.address.strip_prefix("127.0.0.1:").unwrap());
    let cases = [
        (own.clone(), 200),
        (format!("Host: localhost:{port}\r\nOrigin: http://localhost:{port}\r\n"), 200),
        (format!("Host: other.invalid:{port}\r\n"), 403),
        (format!("Host: localhost.other.invalid:{port}\r\n"), 403),
        (String::new(), 403),
        (format!("{own}Origin: http://other.invalid\r\n"), 403),
        (format!("{own}Origin: http://127.0.0.1:1\r\n"), 403),
        (format!("{own}Origin: null\r\n"), 403),
    ];
    for (headers, status) in cases {
        for request in ["GET /", "GET /api/game/records"] {
            assert_eq!(server.send(request, &headers, "").0, status, "{request} {headers}");
        }
    }
    ninefold(&format!("serve --no-open --port {port}")).exits(2).says("port");
}

#[test]
fn requests_are_capped_in_size_and_time_and_name_no_files() {
    let server = Server::start();
    assert_eq!(
        server.post("workbench/read", &json!({ "text": ".".repeat((1 << 20) + 1), "variant": "classic" })).0,
        413
    );
    let (status, reason) =
        server.post("game/new", &json!({ "size": 9, "level": 1, "variant": "models/variants/latin.toml" }));
    assert!(status == 422 && reason.contains("is not a variant"), "{reason}");
    assert_eq!(server.post("workbench/read", &json!({ "text": "datasets/easy.txt", "variant": "classic" })).0, 422);
    let lap = server.ask("workbench/ask", json!({ "puzzle": { "puzzle": HARD }, "question": { "race": "groebner" } }));
    assert_eq!((&lap["status"], &lap["reason"]), (&json!("unknown"), &json!("the time limit was reached")));
}

#[test]
fn a_move_meant_for_another_game_is_refused() {
    let server = Server::start();
    let start = |text: &str| server.ask("game/own/classic", json!({ "puzzle": text }))["view"]["id"].clone();
    let (old, new) = (start(EXAMPLE), start(GENEROUS));
    let enter = |seen: &Value| {
        server.ask(
            "game/act",
            json!({ "seen": seen, "action": { "play": { "move": "enter", "cell": "r2c2", "value": 2 } } }),
        )
    };
    let refused = enter(&old);
    assert!(
        refused["refusal"].is_string() && refused["board"].is_object() && refused["view"]["cells"][10]["value"] == 0
    );
    assert_eq!(enter(&new)["view"]["cells"][10]["value"], 2);
}

fn draft_of_4x4(givens: Value, rules: Value) -> Value {
    json!({ "board": { "height": 4, "width": 4 }, "givens": givens, "rules": rules })
}

#[test]
fn a_draft_is_drawn_whatever_is_wrong_with_it_and_each_fault_is_named() {
    let server = Server::start();
    let rules = json!([
        { "type": "cage", "cells": ["r1c1", "r1c2", "r1c3", "r1c4", "r2c1"] },
        { "type": "cage", "cells": ["r3c1", "r3c2"], "sum": 8 },
        { "type": "teapot" },
    ]);
    let drawn = server.ask("workbench/draw", draft_of_4x4(json!({ "r9c9": 1 }), rules));
    let text = |path: &str| drawn.pointer(path).and_then(Value::as_str).unwrap_or_default().to_owned();
    assert_eq!(text("/items/0/problem"), "killer cage: 5 cells cannot all differ with 4 values");
    assert!(text("/faults/0/words").ends_with("as its cells add up to at most 7"), "{drawn}");
    assert!(text("/items/2/problem").contains("teapot") && text("/warnings/0").contains("r9c9"), "{drawn}");
    assert!(drawn["puzzle"].is_null() && drawn["glyphs"].as_array().unwrap().len() == 1);
}

#[test]
fn every_bundled_kind_of_puzzle_comes_back_from_its_draft() {
    let server = Server::start();
    for name in ["six", "latin", "jigsaw", "killer", "pencil-mark", "samurai", "chaos", "outside", "custom"] {
        let puzzle = dataset(name).remove(0);
        let read = server.ask("workbench/read", json!({ "text": puzzle.to_string(), "variant": "classic" }));
        let drawn = server.ask("workbench/draw", read["draft"].clone());
        assert_eq!(drawn["puzzle"], read["puzzle"], "{name}");
    }
}

#[test]
fn an_unfinished_puzzle_has_its_redundant_givens_and_rules_and_its_conflict() {
    let server = Server::start();
    let ask = |givens: Value, rules: &Value, question: &str| {
        let puzzle = server.ask("workbench/draw", draft_of_4x4(givens, rules.clone()))["puzzle"].clone();
        server.ask("workbench/ask", json!({ "puzzle": puzzle, "question": question }))
    };
    let rules = json!([
        { "type": "odd", "cell": "r4c4" },
        { "type": "cage", "cells": ["r1c1", "r1c2"], "sum": 3 },
        { "type": "cage", "cells": ["r1c3", "r1c4"], "sum": 7 },
    ]);
    assert_eq!(ask(json!({ "r1c1": 1, "r1c2": 2, "r3c1": 2 }), &rules, "redundant"), json!(["r1c1", "r1c2"]));
    assert_eq!(ask(json!({}), &rules, "redundant-rules")["rules"], json!([1, 2]));
    assert_eq!(ask(json!({ "r2c1": 1, "r3c3": 2 }), &rules, "conflict"), json!({ "clues": ["r2c1"], "rules": [2] }));
}
