//! The routes of the workbench. A puzzle comes and goes as our JSON object.

use std::sync::Arc;
use std::time::Duration;

use axum::extract::State;
use axum::routing::{get, post};
use axum::{Json, Router};
use serde::Deserialize;
use serde_json::{Map, Value, json};

use super::{Refusal, Server};
use crate::analysis::grade::Grader;
use crate::analysis::{Analyst, Propagator};
use crate::backend::{AUTO, Goal};
use crate::cp::Scheme;
use crate::encode::export::{Export, Language};
use crate::game::deal;
use crate::io::format::picture::{self, Booklet};
use crate::io::format::{ReadOptions, Reader, Syntax, Writer, puzzle_object};
use crate::model::{Grid, Regions};
use crate::puzzle::{Puzzle, Rules, describe_rules};
use crate::rules::Rule;
use crate::solve::worker::Launch;
use crate::solve::{Solver, Status};
use crate::util::budget::Budget;

const LARGEST_SIDE: usize = 25;
const TIME_LIMIT: Duration = Duration::from_secs(3);
const MOST_COUNTED: u64 = 10_000;

type Shared = State<Arc<Server>>;
type Reply = Result<Json<Value>, Refusal>;
type Object = Map<String, Value>;

pub(super) fn routes() -> Router<Arc<Server>> {
    Router::new()
        .route("/choices", get(choices))
        .route("/read", post(read))
        .route("/draw", post(draw))
        .route("/ask", post(ask))
        .route("/export", post(export))
}

async fn choices(State(server): Shared) -> Json<Value> {
    let texts = Syntax::all().filter(|syntax| syntax.is_writable()).map(|syntax| syntax.to_string());
    let others = ["svg", "png", "pdf", "cnf", "lp", "mzn", "dot"].map(str::to_owned);
    Json(json!({
        "backends": server.registry.methods().iter().map(|method| method.name()).collect::<Vec<_>>(),
        "formats": texts.chain(others).collect::<Vec<_>>(),
        "largest_side": LARGEST_SIDE,
    }))
}

/// Refuses a puzzle that is too large for the page.
fn fitting(puzzle: Puzzle) -> Result<Puzzle, Refusal> {
    puzzle.rules().require_ordinary("the workbench")?;
    if puzzle.side() > LARGEST_SIDE {
        return Err(format!("the workbench takes sides up to {LARGEST_SIDE}: the command takes larger ones").into());
    }
    Ok(puzzle)
}

fn parse(object: Object) -> Result<Puzzle, Refusal> {
    fitting(Value::Object(object).to_string().parse().map_err(|error: crate::io::format::ReadError| error.cause)?)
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
        let puzzle = fitting(reader.next().ok_or("there is no puzzle")??.into_puzzle())?;
        let mut notices: Vec<_> = reader.take_warnings().iter().map(ToString::to_string).collect();
        notices.extend(reader.next().map(|_| "The text goes on: only its first puzzle is shown.".to_owned()));
        Ok(Json(json!({ "puzzle": puzzle_object(&puzzle), "notices": notices })))
    };
    server.job(TIME_LIMIT, work).await
}

/// The picture of a draft's rules. One whose regions are half drawn is not a valid puzzle yet, so it is
/// drawn with no regions, and with its other rules if those are valid.
async fn draw(State(server): Shared, Json(draft): Json<Object>) -> Reply {
    let work = move |_: &Server, _| {
        let (rules, problem, clashes) = match parse(draft.clone()) {
            Ok(puzzle) => (puzzle.rules().clone(), None, puzzle.clashes()),
            Err(Refusal(problem)) => {
                let side = fitting(Puzzle::standard(Grid::deserialize(draft.get("puzzle").ok_or(&problem)?)?))?.side();
                let extras = draft.get("rules").and_then(|rules| Vec::<Rule>::deserialize(rules).ok());
                let none = Regions::none(side)?;
                let rules = Rules::new(none.clone(), extras.unwrap_or_default()).or_else(|_| Rules::new(none, []))?;
                (rules, Some(problem), Vec::new())
            }
        };
        Ok(Json(json!({
            "backdrop": picture::backdrop(&rules),
            "glyphs": rules.glyphs(),
            "shape": super::game::shape(&rules),
            "labels": rules.regions().labels(),
            "rules": describe_rules(rules.board(), rules.extras()),
            "clashes": clashes.iter().flat_map(crate::Violation::cells).collect::<Vec<_>>(),
            "problem": problem,
        })))
    };
    server.job(TIME_LIMIT, work).await
}

#[derive(Deserialize)]
#[serde(rename_all = "kebab-case")]
enum Question {
    Count,
    Grade,
    Redundant,
    Schemes,
    Race(String),
}

#[derive(Deserialize)]
struct Ask {
    puzzle: Object,
    question: Question,
}

async fn ask(State(server): Shared, Json(Ask { puzzle, question }): Json<Ask>) -> Reply {
    let work = move |server: &Server, budget: Budget| {
        let puzzle = parse(puzzle)?;
        Ok(Json(match question {
            Question::Count => {
                let answer = solver(server, AUTO, budget)?.answer(&puzzle, Goal::CountUpTo(MOST_COUNTED));
                let reason = answer.reason();
                json!({ "count": answer.count(), "exact": answer.is_exact(), "solution": answer.solution(), "reason": reason })
            }
            Question::Grade => {
                let grade = Grader::new().with_budget(budget).grade(&puzzle)?;
                let (bound, level) = (grade.rating_is_bound, grade.level.name());
                json!({ "rating": grade.rating, "rating_is_bound": bound, "level": level, "hardest": grade.hardest })
            }
            Question::Redundant => json!(Analyst::new().with_budget(budget).redundant(&puzzle)?),
            Question::Schemes => schemes(&puzzle, &budget),
            Question::Race(backend) => {
                // A name alone, so that the page cannot set options.
                let known = server.registry.methods().iter().find(|method| method.name() == backend);
                let answer = solver(server, known.ok_or("there is no such backend")?.name(), budget)?.solve(&puzzle);
                json!({ "status": answer.status().as_str(), "seconds": answer.seconds(), "reason": answer.reason() })
            }
        }))
    };
    server.job(TIME_LIMIT, work).await
}

fn solver(server: &Server, spec: &str, budget: Budget) -> Result<Solver, Refusal> {
    let mut solver = Solver::from_registry(&server.registry, spec)?.with_worker(Launch::this_program()?);
    solver.set_budget(budget);
    Ok(solver)
}

/// What each scheme leaves, from the weakest to the strongest. They share the budget.
fn schemes(puzzle: &Puzzle, budget: &Budget) -> Value {
    let meter = &mut budget.start();
    let run = |scheme: Scheme| match Propagator::new(scheme).run_on(puzzle, meter) {
        Ok(left) => {
            json!({ "scheme": scheme.to_string(), "solved": left.is_solved(), "candidates": left.candidates() })
        }
        Err(limit) => json!({ "scheme": scheme.to_string(), "reason": limit.to_string() }),
    };
    Scheme::ladder().map(run).collect()
}

#[derive(Deserialize)]
struct Wanted {
    puzzle: Object,
    to: String,
}

async fn export(State(server): Shared, Json(Wanted { puzzle, to }): Json<Wanted>) -> Result<Vec<u8>, Refusal> {
    let work = move |server: &Server, budget: Budget| {
        let puzzle = parse(puzzle)?;
        Ok(match (to.as_str(), to.parse::<Language>()) {
            (_, Ok(language)) => Export::new(language).write(&puzzle, &mut budget.start())?.into_bytes(),
            ("svg", _) => picture::svg(&puzzle.into()).into_bytes(),
            ("png", _) => picture::png(&puzzle.into())?,
            ("pdf", _) => {
                let answer = solver(server, AUTO, budget)?.prove_unique(&puzzle);
                let mut booklet = Booklet::new("Sudoku");
                let only = answer.solution().filter(|_| answer.status() == Status::Unique).cloned();
                booklet.add(puzzle.into(), only.ok_or_else(|| format!("No one answer: {}.", answer.status())));
                booklet.pdf()
            }
            _ => Writer::new(to.parse()?).write(&puzzle.into())?.into_bytes(),
        })
    };
    server.job(TIME_LIMIT, work).await
}
