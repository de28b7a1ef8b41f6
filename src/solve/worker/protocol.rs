//! The messages between a parent and its worker: one JSON object a line. Other programs speak this
//! too, so `docs/external.md` describes it, and fields may only be added.

use std::sync::Arc;
use std::time::Duration;

use serde::{Deserialize, Serialize};
use serde_json::{Map, Value};

use crate::backend::{End, Goal, Refusal, SearchResult};
use crate::model::{Board, BoardKeys, Grid, ModelError, Regions};
use crate::puzzle::{Puzzle, Rules};
use crate::rules::Rule;
use crate::util::bits::ValueSet;
use crate::util::budget::Limit;

const VERSION: u32 = 1;

/// A puzzle to time, and the seed for its run.
#[derive(Clone, Copy)]
pub(crate) struct Job<'a> {
    pub puzzle: &'a Puzzle,
    pub seed: u64,
}

/// A search's result, with what else was measured of the process that made it.
#[derive(Clone)]
pub(crate) struct Timed {
    pub result: SearchResult,
    pub cpu_seconds: Option<f64>,
    /// An outside program's own figures, which need not be whole numbers.
    pub statistics: Vec<(String, f64)>,
}

impl From<SearchResult> for Timed {
    fn from(result: SearchResult) -> Self {
        Self { result, cpu_seconds: None, statistics: Vec::new() }
    }
}

/// What the parent asks. Many puzzles go at once, so that the worker does not sleep between microsecond solves.
#[derive(Serialize, Deserialize)]
pub(super) struct Request {
    protocol: u32,
    pub backend: String,
    /// The number of solutions that ends a search.
    limit: Option<u64>,
    /// In seconds, for each puzzle.
    timeout: Option<f64>,
    /// Whether they are timed as one batch.
    pub together: bool,
    /// Whether each solution is sent as it is found. It is never asked of an outside program.
    #[serde(default, skip_serializing_if = "std::ops::Not::not")]
    pub lists: bool,
    puzzles: Vec<SentPuzzle>,
}

/// One puzzle of a request, with its rules and its seed.
#[derive(Serialize, Deserialize)]
struct SentPuzzle {
    puzzle: Grid,
    seed: u64,
    /// Left out for classic 9x9 boxes.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    regions: Option<Vec<u8>>,
    #[serde(default, skip_serializing_if = "Vec::is_empty")]
    rules: Vec<Rule>,
    #[serde(default, skip_serializing_if = "Vec::is_empty")]
    excluded: Vec<(usize, ValueSet)>,
    /// Left out for an ordinary square. It is never sent to an outside program.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    board: Option<SentBoard>,
}

/// A [`Board`] as it is sent, with its boxes or its pieces.
#[derive(Serialize, Deserialize)]
struct SentBoard {
    keys: BoardKeys,
    boxes: Option<(usize, usize)>,
    pieces: Option<Vec<Option<u16>>>,
}

impl SentBoard {
    fn of(board: &Board) -> Self {
        Self { keys: BoardKeys::of(board), boxes: board.box_shape(), pieces: board.pieces().map(<[_]>::to_vec) }
    }

    fn into_board(self) -> Result<Board, ModelError> {
        let (height, width) = self.boxes.unwrap_or((1, 1));
        let board = self.keys.board()?.with_boxes(height, width)?;
        if let Some(pieces) = self.pieces { board.with_pieces(&pieces) } else { Ok(board) }
    }
}

impl Request {
    pub fn new(backend: &str, goal: Goal, timeout: Option<Duration>, together: bool, jobs: &[Job<'_>]) -> Self {
        let send = |&Job { puzzle, seed }: &Job<'_>| SentPuzzle {
            puzzle: puzzle.grid().clone(),
            seed,
            regions: Some(puzzle.rules().regions())
                .filter(|&regions| regions != Rules::classic().regions())
                .map(|regions| regions.labels().to_vec()),
            rules: puzzle.rules().extras().to_vec(),
            excluded: puzzle.givens().excluded().to_vec(),
            board: (!puzzle.rules().is_ordinary()).then(|| SentBoard::of(puzzle.rules().board())),
        };
        Self {
            protocol: VERSION,
            backend: backend.to_owned(),
            limit: Some(goal.limit()).filter(|&limit| limit < u64::MAX),
            timeout: timeout.map(|timeout| timeout.as_secs_f64()),
            together,
            lists: false,
            puzzles: jobs.iter().map(send).collect(),
        }
    }

    pub fn goal(&self) -> Goal {
        match self.limit {
            Some(1) => Goal::First,
            Some(2) => Goal::Unique,
            limit => limit.map_or(Goal::Count, Goal::CountUpTo),
        }
    }

    pub fn timeout(&self) -> Option<Duration> {
        Duration::try_from_secs_f64(self.timeout?).ok()
    }

    /// The puzzles, and their seeds.
    pub fn take_puzzles(&mut self) -> Result<(Vec<Puzzle>, Vec<u64>), ModelError> {
        // Neighbours with the same rules share them, so that they can be solved as one batch.
        let mut last: Arc<Rules> = Rules::classic();
        let receive = |sent: SentPuzzle| {
            let classic = || Ok(Rules::classic().regions().clone());
            let regions = sent.regions.map_or_else(classic, |labels| Regions::jigsaw(&labels))?;
            if let Some(board) = sent.board {
                last = Rules::on_board(board.into_board()?, sent.rules)?;
            } else if !last.is_ordinary() || *last.regions() != regions || last.extras() != sent.rules {
                last = Rules::new(regions, sent.rules)?;
            }
            let mut puzzle = Puzzle::new(last.clone(), sent.puzzle)?;
            for (cell, values) in sent.excluded {
                puzzle = puzzle.excluding(cell, values);
            }
            Ok((puzzle, sent.seed))
        };
        self.puzzles.drain(..).map(receive).collect()
    }
}

/// What the worker says.
#[derive(Serialize, Deserialize)]
#[serde(tag = "say", rename_all = "kebab-case")]
pub(super) enum Reply {
    /// The request is read, and the first puzzle's clock starts.
    Started,
    /// A solution, if the request lists them.
    Found { solution: Grid },
    /// The result of the next puzzle.
    Done(Box<Done>),
    /// The worker's input closed during a search, which had seen `count` solutions.
    Stopped { count: u64 },
    /// The request cannot be run at all.
    Error { reason: String },
}

/// A [`SearchResult`] as it is sent.
#[derive(Serialize, Deserialize)]
pub(super) struct Done {
    end: Ending,
    seconds: f64,
    #[serde(default, skip_serializing_if = "Option::is_none")]
    cpu_seconds: Option<f64>,
    /// The first two at most.
    #[serde(default)]
    solutions: Vec<Vec<u8>>,
    count: Option<u64>,
    #[serde(default, skip_serializing_if = "String::is_empty")]
    reason: String,
    #[serde(default)]
    counters: Map<String, Value>,
}

/// An [`End`] as it is sent, without its reason.
#[derive(Serialize, Deserialize)]
#[serde(rename_all = "kebab-case")]
enum Ending {
    Exhausted,
    Enough,
    Timeout,
    GaveUp,
    Unsupported,
    Crashed,
    Wrong,
}

impl Reply {
    pub fn done(result: SearchResult, cpu_seconds: Option<f64>) -> Self {
        let (end, reason) = match result.end {
            End::Exhausted => (Ending::Exhausted, String::new()),
            End::CallerStopped => (Ending::Enough, String::new()),
            End::Interrupted(_) => (Ending::Timeout, String::new()),
            End::GaveUp => (Ending::GaveUp, String::new()),
            End::Refused(refusal) => (Ending::Unsupported, refusal.to_string()),
            End::Crashed(cause) => (Ending::Crashed, cause),
            End::Wrong(cause) => (Ending::Wrong, cause),
        };
        Self::Done(Box::new(Done {
            end,
            seconds: result.seconds.max(0.0),
            cpu_seconds,
            solutions: result.first.iter().chain(result.second.as_deref()).map(|grid| grid.values().to_vec()).collect(),
            count: Some(result.count),
            reason,
            counters: result.counters.iter().map(|(name, value)| (name.to_owned(), value.into())).collect(),
        }))
    }
}

impl Done {
    pub fn into_timed(self) -> Timed {
        let fractions = self.counters.iter().filter(|(_, value)| !value.is_u64());
        let statistics = fractions.filter_map(|(name, value)| Some((name.clone(), value.as_f64()?))).collect();
        Timed {
            cpu_seconds: self.cpu_seconds.filter(|&seconds| seconds >= 0.0),
            statistics,
            result: self.into_result(),
        }
    }

    /// An outside program may have written it, so one that contradicts itself ends as [`End::Wrong`].
    fn into_result(self) -> SearchResult {
        let wrong = |cause: String| SearchResult::new(End::Wrong(cause));
        let grids: Result<Vec<_>, _> = self.solutions.iter().take(2).map(|values| Grid::new(values)).collect();
        let mut grids = match grids {
            Ok(grids) => grids.into_iter(),
            Err(error) => return wrong(format!("a solution is not a grid: {error}")),
        };
        let count = self.count.unwrap_or(self.solutions.len() as u64);
        if (count == 0) != self.solutions.is_empty() || self.seconds < 0.0 {
            return wrong(format!("it counts {count} solutions in {} s, and gives {}", self.seconds, grids.len()));
        }
        let end = match self.end {
            Ending::Exhausted => End::Exhausted,
            Ending::Enough => End::CallerStopped,
            Ending::Timeout => Limit::Time.into(),
            Ending::GaveUp => End::GaveUp,
            Ending::Unsupported => End::Refused(Refusal::new(self.reason)),
            Ending::Crashed => End::Crashed(self.reason),
            Ending::Wrong => End::Wrong(self.reason),
        };
        let counters = self.counters.into_iter().filter_map(|(name, value)| Some((name, value.as_u64()?))).collect();
        let (first, second) = (grids.next(), grids.next().map(Box::new));
        SearchResult { count, first, second, seconds: self.seconds, counters, ..SearchResult::new(end) }
    }
}
