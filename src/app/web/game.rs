//! The routes of the game.

use std::sync::Arc;

use axum::body::Bytes;
use axum::extract::{DefaultBodyLimit, Path, State};
use axum::routing::{get, post};
use axum::{Json, Router};
use serde::Deserialize;
use serde_json::{Value, json};

use super::{Reply, Server, Shared};
use crate::game::deal::{self, GameRequest, LONGEST_WAIT};
use crate::game::player::{HOW_TO_PLAY, Player};
use crate::game::{GameError, Move};
use crate::io::format::{ReadOptions, picture, puzzle_object};
use crate::puzzle::Rules;
use crate::rules::Margins;

/// Room for the largest public collections.
const LARGEST_FILE: usize = 16 << 20;

pub(super) fn routes() -> Router<Arc<Server>> {
    Router::new()
        .route("/choices", get(choices))
        .route("/act", post(act))
        .route("/new", post(new))
        .route("/own/{variant}", post(own).layer(DefaultBodyLimit::max(LARGEST_FILE)))
        .route("/records", get(records))
}

async fn choices() -> Json<Value> {
    Json(json!({
        "sizes": deal::SIDES.collect::<Vec<_>>(),
        "variants": deal::variant_names(),
        "levels": crate::analysis::grade::LEVEL_NAMES,
        "how_to_play": HOW_TO_PLAY,
    }))
}

#[derive(Deserialize)]
#[serde(rename_all = "kebab-case")]
enum Action {
    Tick,
    Play(Move),
    Option { name: String, on: bool },
    Save(String),
    Load(String),
    Delete(String),
}

#[derive(Deserialize)]
struct Act {
    /// The id of the game on the page.
    #[serde(default)]
    seen: String,
    action: Action,
}

async fn act(State(server): Shared, Json(Act { seen, action }): Json<Act>) -> Reply {
    let act = move || {
        let mut player = server.player();
        player.tick();
        let result = match action {
            Action::Tick => Ok(()),
            Action::Play(action) => player.play(action, &seen),
            Action::Option { name, on } => player.set_option(&name, on),
            Action::Save(name) => player.save_as(&name),
            Action::Load(name) => player.load(&name),
            Action::Delete(name) => player.delete(&name),
        };
        state(&mut player, &seen, result.err())
    };
    Ok(tokio::task::spawn_blocking(act).await?)
}

/// Starts a generated game.
async fn new(State(server): Shared, Json(request): Json<GameRequest>) -> Reply {
    let work = move |server: &Server, budget| {
        let profile = server.player().profile().clone();
        let game = request.deal(rand::random(), &|id| profile.has_played(id), budget)?;
        let mut player = server.player();
        player.start_requested(game, &request);
        Ok(state(&mut player, "", None))
    };
    server.job(LONGEST_WAIT, work).await
}

/// Starts a game from the player's own text or file.
async fn own(State(server): Shared, Path(variant): Path<String>, input: Bytes) -> Reply {
    let work = move |server: &Server, budget| {
        let options = ReadOptions { variants: deal::built_in(&variant)?, ..ReadOptions::default() };
        let profile = server.player().profile().clone();
        let (game, notices) =
            deal::from_input(&input[..], options, rand::random(), &|id| profile.has_played(id), budget)?;
        let mut player = server.player();
        player.start(game, notices);
        Ok(state(&mut player, "", None))
    };
    server.job(LONGEST_WAIT, work).await
}

/// The saved games and the statistics.
async fn records(State(server): Shared) -> Reply {
    let records = move || {
        let player = server.player();
        let table = player.profile().statistics();
        let rows: Vec<Vec<_>> = table.rows.iter().map(|row| row.iter().map(|value| value.brief()).collect()).collect();
        Json(json!({ "saves": player.saves(), "columns": table.columns, "rows": rows }))
    };
    Ok(tokio::task::spawn_blocking(records).await?)
}

/// Where the page puts cells, and what it writes in them.
pub(super) fn shape(rules: &Rules) -> Value {
    let (board, (rows, columns)) = (rules.board(), rules.board().extent());
    json!({
        "rows": rows,
        "columns": columns,
        "cells": board.cells().map(|cell| cell.index(rules.side())).collect::<Vec<_>>(),
        "values": board.values().collect::<Vec<_>>(),
        "margins": Margins::of(&rules.glyphs(), board).longest().map(|text| usize::from(text > 0)),
        "height": board.height(),
        "width": board.width(),
        "is_ordinary": rules.is_ordinary(),
    })
}

/// All that the page shows. What never changes in a game is sent only if the page has not `seen` it.
fn state(player: &mut Player, seen: &str, refusal: Option<GameError>) -> Json<Value> {
    let view = player.view();
    let board = player.game().filter(|_| view.as_ref().is_some_and(|view| view.id != seen)).map(|game| {
        let rules = game.puzzle().rules();
        let notes: Vec<_> = (0..rules.cells()).map(|cell| crate::puzzle::describe_cell(rules, cell)).collect();
        let peers: Vec<_> = rules.peer_lists().iter().map(<[u16]>::to_vec).collect();
        let (backdrop, puzzle) = (picture::backdrop(rules), puzzle_object(game.puzzle()));
        json!({
            "side": rules.side(),
            "shape": shape(rules),
            "backdrop": backdrop,
            "glyphs": rules.glyphs(),
            "peers": peers,
            "notes": notes,
            "puzzle": puzzle,
        })
    });
    let options = player.profile().options.list().into_iter();
    let options: Vec<_> = options.map(|(name, label, on)| json!({ "name": name, "label": label, "on": on })).collect();
    Json(json!({
        "heading": view.as_ref().map(|view| view.heading()),
        "verdict": view.as_ref().and_then(|view| view.verdict()),
        "view": view,
        "board": board,
        "options": options,
        "wish": player.profile().request,
        "refusal": refusal.map(|error| error.to_string()),
        "notices": player.take_notices(),
    }))
}
