//! The game and the workbench in a browser: transport only, on loopback.

mod game;
mod guard;
mod workbench;

use std::net::{Ipv4Addr, TcpListener};
use std::sync::{Arc, Mutex};
use std::time::Duration;

use axum::extract::{DefaultBodyLimit, State};
use axum::http::{StatusCode, header};
use axum::response::{IntoResponse, Response};
use axum::routing::get;
use axum::{Json, Router};
use tokio::sync::Semaphore;

use crate::backend::Registry;
use crate::game::player::Player;
use crate::util::budget::{Budget, Cancel};
use crate::util::parallel::lock;

const LARGEST_REQUEST: usize = 1 << 20;
/// The page calls every second while it is in view, so a longer silence means that it is not.
const LONGEST_SILENCE: Duration = Duration::from_secs(4);
/// The most searches that run at once. Others wait their turn.
const MOST_JOBS: usize = 4;

/// Each file's path on the server, with its text built in.
macro_rules! page {
    ($($name:literal),*) => { [$((concat!("/", $name), include_str!(concat!("page/", $name)))),*] };
}

const PAGE: &[(&str, &str)] = &page![
    "index.html",
    "icon.svg",
    "board.css",
    "board.js",
    "dom.js",
    "draft.js",
    "link.js",
    "main.js",
    "overlay.js",
    "page.css",
    "places.js",
    "server.js",
    "typing.js",
    "game/dialogs.js",
    "game/game.css",
    "game/game.js",
    "game/hint.js",
    "workbench/analysis.js",
    "workbench/bench.js",
    "workbench/board-tool.js",
    "workbench/draw-tool.js",
    "workbench/fields.js",
    "workbench/race.js",
    "workbench/regions-tool.js",
    "workbench/rule-editor.js",
    "workbench/rule-geometry.js",
    "workbench/rule-kinds.js",
    "workbench/rule-list.js",
    "workbench/schemes.js",
    "workbench/select-tool.js",
    "workbench/strokes.js",
    "workbench/transfer.js",
    "workbench/values-tool.js",
    "workbench/workbench.css",
    "workbench/workbench.js"
];

struct Server {
    player: Mutex<Player>,
    registry: Registry,
    jobs: Arc<Semaphore>,
    traces: workbench::Traces,
}

type Shared = State<Arc<Server>>;
type Reply = Result<Json<serde_json::Value>, Refusal>;

/// A request that was not carried out, with the reason in plain text.
struct Refusal(String);

impl<E: std::fmt::Display> From<E> for Refusal {
    fn from(error: E) -> Self {
        Self(error.to_string())
    }
}

impl IntoResponse for Refusal {
    fn into_response(self) -> Response {
        (StatusCode::UNPROCESSABLE_ENTITY, self.0).into_response()
    }
}

impl Server {
    /// Runs a search for at most `time`, and stops it if the page no longer waits.
    async fn job<T: Send + 'static>(
        self: Arc<Self>,
        time: Duration,
        work: impl FnOnce(&Self, Budget) -> Result<T, Refusal> + Send + 'static,
    ) -> Result<T, Refusal> {
        struct RaiseOnDrop(Cancel);
        impl Drop for RaiseOnDrop {
            fn drop(&mut self) {
                self.0.raise();
            }
        }
        let permit = self.jobs.clone().acquire_owned().await?;
        // This future is dropped if the connection closes, and that stops the search.
        let stop = RaiseOnDrop(Cancel::new());
        let budget = Budget { timeout: Some(time), cancel: Some(stop.0.clone()) };
        let job = move || {
            let _permit = permit;
            work(&self, budget)
        };
        tokio::task::spawn_blocking(job).await?
    }

    fn player(&self) -> std::sync::MutexGuard<'_, Player> {
        lock(&self.player)
    }
}

pub(crate) fn listen(port: u16) -> std::io::Result<TcpListener> {
    TcpListener::bind((Ipv4Addr::LOCALHOST, port))
}

/// Serves until the process ends. Every move is saved as it is made, so there is nothing to wind up.
pub(crate) fn serve(listener: TcpListener, registry: Registry) -> Result<(), Box<dyn std::error::Error>> {
    let player = Mutex::new(Player::open(LONGEST_SILENCE)?);
    let jobs = Arc::new(Semaphore::new(MOST_JOBS));
    let server = Arc::new(Server { player, registry, jobs, traces: Default::default() });
    let mut router = Router::new().nest("/api/game", game::routes()).nest("/api/workbench", workbench::routes());
    for &(path, text) in PAGE {
        let kind = match path.rsplit('.').next() {
            Some("html") => "text/html; charset=utf-8",
            Some("css") => "text/css; charset=utf-8",
            Some("svg") => "image/svg+xml",
            _ => "text/javascript; charset=utf-8",
        };
        let path = path.trim_end_matches("index.html");
        router = router.route(path, get(move || async move { ([(header::CONTENT_TYPE, kind)], text) }));
    }
    let guard = axum::middleware::from_fn_with_state(listener.local_addr()?.port(), guard::only_our_page);
    let router = router.layer(DefaultBodyLimit::max(LARGEST_REQUEST)).layer(guard).with_state(server);
    listener.set_nonblocking(true)?;
    let runtime = tokio::runtime::Builder::new_current_thread().enable_all().build()?;
    Ok(runtime.block_on(async { axum::serve(tokio::net::TcpListener::from_std(listener)?, router).await })?)
}
