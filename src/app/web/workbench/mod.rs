//! The routes of the workbench. The page edits a draft, and asks its questions of the puzzle that `draw` makes of that.

mod draft;
mod questions;
mod traces;

use std::sync::Arc;
use std::time::Duration;

use axum::extract::State;
use axum::routing::{get, post};
use axum::{Json, Router};
use serde::Deserialize;
use serde_json::{Map, Value, json};

use draft::Draft;
use questions::Question;
pub(super) use traces::Traces;

use super::{Refusal, Reply, Server, Shared};
use crate::analysis::grade::Grader;
use crate::encode::export::{Export, Language};
use crate::game::{WIDEST_BOARD, deal};
use crate::io::catalog;
use crate::io::format::picture::{self, Booklet, Paper};
use crate::io::format::{ReadOptions, Reader, Syntax, Writer, puzzle_object};
use crate::model::BoardKeys;
use crate::puzzle::{Puzzle, Rules, Variant};
use crate::util::budget::Budget;

/// The most values, and so the largest side of one grid.
const LARGEST_SIDE: usize = 25;
const TIME_LIMIT: Duration = Duration::from_secs(3);

type Object = Map<String, Value>;

pub(super) fn routes() -> Router<Arc<Server>> {
    Router::new()
        .route("/choices", get(choices))
        .route("/read", post(read))
        .route("/draw", post(draw))
        .route("/ask", post(ask))
        .route("/export", post(export))
        .route("/trace", post(traces::record))
        .route("/trace/{id}", get(traces::page))
}

async fn choices(State(server): Shared) -> Json<Value> {
    let texts = Syntax::all().filter(|syntax| syntax.is_writable()).map(|syntax| syntax.to_string());
    let others = ["svg", "png", "pdf", "cnf", "lp", "mzn", "dot"].map(str::to_owned);
    // A variant whose puzzles bring their own marks has nothing to add to a draft.
    let variants = catalog::variants().filter(|variant| variant.requires().next().is_none());
    let variant = |variant: Variant| {
        let board = variant.own_board().ok().flatten().map(|board| BoardKeys::of(&board));
        json!({ "name": variant.name(), "description": variant.description(), "board": board })
    };
    Json(json!({
        "backends": server.registry.methods().iter().map(|method| method.name()).collect::<Vec<_>>(),
        "formats": texts.chain(others).collect::<Vec<_>>(),
        "largest_side": LARGEST_SIDE,
        "variants": variants.map(variant).collect::<Vec<_>>(),
        "seconds": TIME_LIMIT.as_secs(),
    }))
}

fn check_size(rules: &Rules) -> Result<(), Refusal> {
    if rules.value_count() > LARGEST_SIDE || rules.side() > WIDEST_BOARD {
        let limits = format!("up to {LARGEST_SIDE} values, and {WIDEST_BOARD} rows and columns");
        return Err(format!("the workbench takes {limits}: the command takes more").into());
    }
    Ok(())
}

fn parse(object: Object) -> Result<Puzzle, Refusal> {
    let puzzle: Puzzle =
        Value::Object(object).to_string().parse().map_err(|error: crate::io::format::ReadError| error.cause)?;
    check_size(puzzle.rules()).map(|()| puzzle)
}

#[derive(Deserialize)]
struct Text {
    text: String,
    variant: String,
}

async fn read(State(server): Shared, Json(Text { text, variant }): Json<Text>) -> Reply {
    let work = move |_: &Server, _| {
        let options = ReadOptions { variants: deal::built_in(&variant)?, ..ReadOptions::default() };
        let mut reader = Reader::new(text.as_bytes(), options);
        let puzzle = reader.next().ok_or("there is no puzzle")??.into_puzzle();
        check_size(puzzle.rules())?;
        let mut notices: Vec<_> = reader.take_warnings().iter().map(ToString::to_string).collect();
        notices.extend(reader.next().map(|_| "The text goes on: only its first puzzle is shown.".to_owned()));
        Ok(Json(json!({ "puzzle": puzzle_object(&puzzle), "draft": Draft::of(&puzzle), "notices": notices })))
    };
    server.job(TIME_LIMIT, work).await
}

async fn draw(State(server): Shared, Json(draft): Json<Object>) -> Reply {
    server.job(TIME_LIMIT, move |_, budget| Draft::read(draft)?.draw(&budget.start()).map(Json)).await
}

#[derive(Deserialize)]
struct Ask {
    puzzle: Object,
    question: Question,
}

async fn ask(State(server): Shared, Json(Ask { puzzle, question }): Json<Ask>) -> Reply {
    server.job(TIME_LIMIT, move |server, budget| question.answer(&parse(puzzle)?, server, budget).map(Json)).await
}

#[derive(Deserialize)]
struct Wanted {
    puzzle: Object,
    to: String,
    paper: Option<String>,
}

async fn export(State(server): Shared, Json(Wanted { puzzle, to, paper }): Json<Wanted>) -> Result<Vec<u8>, Refusal> {
    let work = move |_: &Server, budget: Budget| {
        let puzzle = parse(puzzle)?;
        Ok(match (to.as_str(), to.parse::<Language>()) {
            (_, Ok(language)) => Export::new(language).write(&puzzle, &mut budget.start())?.into_bytes(),
            ("svg", _) => picture::svg(&puzzle.into()).into_bytes(),
            ("png", _) => picture::png(&puzzle.into())?,
            ("pdf", _) => {
                let paper = paper.map_or(Ok(Paper::default()), |name| name.parse())?;
                let mut booklet = Booklet::new("Sudoku").with_paper(paper);
                // The booklet itself says why a puzzle has no answer.
                _ = Grader::new().with_budget(budget).add_to(&mut booklet, puzzle.into());
                booklet.pdf()
            }
            _ => Writer::new(to.parse()?).write(&puzzle.into())?.into_bytes(),
        })
    };
    server.job(TIME_LIMIT, work).await
}
