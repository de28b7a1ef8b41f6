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
