//! The traces of the workbench's searches. Each is a page of its own, so it needs an address.

use std::collections::VecDeque;
use std::sync::Mutex;

use axum::Json;
use axum::extract::{Path, State};
use axum::http::header;
use axum::response::{Html, IntoResponse, Response};
use serde::Deserialize;
use serde_json::json;

use super::{Object, Refusal, Reply, Server, Shared, TIME_LIMIT, parse};
use crate::analysis::trace::{self, Names, Tracer, Tree};
use crate::backend::Goal;
use crate::cp::Scheme;
use crate::io::format::Label;
use crate::util::parallel::lock;

const MOST_KEPT: usize = 8;
const MOST_NODES: usize = 20_000;
/// The page states its own policy, which lets it run its one script and load nothing. Only a header can say this.
const POLICY: &str = "frame-ancestors 'none'";

/// The latest pages, each with the number in its address.
#[derive(Default)]
pub(in crate::app::web) struct Traces(Mutex<VecDeque<(u32, String)>>);

#[derive(Deserialize)]
pub(super) struct Wanted {
    puzzle: Object,
    scheme: Option<Scheme>,
}

/// Traces the proof of uniqueness by `cp`.
pub(super) async fn record(State(server): Shared, Json(Wanted { puzzle, scheme }): Json<Wanted>) -> Reply {
    let work = move |server: &Server, budget| {
        let spec = scheme.map_or("cp".to_owned(), |scheme| format!("cp:scheme={scheme}"));
        let backend = server.registry.configure(&spec)?;
        let (puzzle, label, mut tree) = (parse(puzzle)?, Label::new(Default::default()), Tree::new(true));
        let tracer = Tracer { backend, goal: Goal::Unique, seed: 0, budget, most_nodes: MOST_NODES };
        let report = tracer.run(&puzzle, &mut tree)?;
        let (id, page) = (rand::random(), trace::html(&tree, &Names::new(&puzzle, &label, 1), &report));
        let mut kept = lock(&server.traces.0);
        kept.push_front((id, page));
        kept.truncate(MOST_KEPT);
        Ok(Json(json!({ "address": format!("api/workbench/trace/{id}"), "summary": report.summary() })))
    };
    server.job(TIME_LIMIT, work).await
}

pub(super) async fn page(State(server): Shared, Path(id): Path<u32>) -> Result<Response, Refusal> {
    let page = lock(&server.traces.0).iter().find(|(own, _)| *own == id).map(|(_, page)| page.clone());
    let page = page.ok_or("this trace is no longer kept: ask the workbench for it again")?;
    Ok(([(header::CONTENT_SECURITY_POLICY, POLICY)], Html(page)).into_response())
}
