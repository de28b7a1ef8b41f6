//! What lasts from game to game: options, the puzzles played, and their results.

use std::collections::BTreeMap;

use serde::{Deserialize, Serialize};

use crate::game::deal::GameRequest;
use crate::game::{Options, Phase, View, clock, level_name};
use crate::io::format::table::{Table, Value};

const FORMAT: u32 = 1;

#[derive(Clone, Default, PartialEq, Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
pub(crate) struct Profile {
    format: u32,
    pub options: Options,
    /// The last kind of game asked for.
    #[serde(rename = "wish")]
    pub request: GameRequest,
    /// By the puzzle's fingerprint.
    games: BTreeMap<String, Played>,
}

#[derive(Clone, PartialEq, Serialize, Deserialize)]
struct Played {
    kind: String,
    level: Option<u8>,
    /// Whether it was only dealt. It is not dealt again, and is in no statistic.
    #[serde(default, skip_serializing_if = "std::ops::Not::not")]
    untouched: bool,
    /// How it first ended. Playing a puzzle again changes no record.
    end: Option<Ending>,
}

#[derive(Clone, Copy, PartialEq, Serialize, Deserialize)]
struct Ending {
    won: bool,
    seconds: u64,
    mistakes: u32,
    hints: u32,
    score: u32,
}

impl Profile {
    pub fn from_json(text: &str) -> Result<Self, String> {
        crate::util::stored::parse_json(text, FORMAT)
    }

    pub fn to_json(&self) -> String {
        serde_json::to_string(&Self { format: FORMAT, ..self.clone() }).expect("every key is a string") + "\n"
    }

    pub fn has_played(&self, fingerprint: &str) -> bool {
        self.games.contains_key(fingerprint)
    }

    /// Notes that a game has been dealt, touched or ended. True if it sets a high score.
    pub fn record(&mut self, view: &View, is_touched: bool) -> bool {
        let rivals = self.games.values().filter(|played| (&played.kind, played.level) == (&view.kind, view.level));
        let best = rivals.filter_map(|played| Some(played.end?.score)).max().unwrap_or(0);
        let dealt = Played { kind: view.kind.clone(), level: view.level, untouched: true, end: None };
        let played = self.games.entry(view.id.clone()).or_insert(dealt);
        played.untouched &= !is_touched;
        // Nothing more is noted of a game that is not over, or of a puzzle that has ended before.
        let (Some(score), None) = (view.score, played.end) else { return false };
        let (won, mistakes) = (view.phase == Phase::Won, view.mistakes.unwrap_or(0));
        played.end = Some(Ending { won, seconds: view.seconds, mistakes, hints: view.hints, score });
        score > best
    }

    /// A row for each kind of puzzle and level. A best time is one made with no hint.
    pub fn statistics(&self) -> Table {
        let mut groups: BTreeMap<_, Vec<_>> = BTreeMap::new();
        for played in self.games.values().filter(|played| !played.untouched) {
            groups.entry((&played.kind, played.level)).or_default().push(played.end);
        }
        let mut table = Table::new(&["Puzzle", "Level", "Played", "Won", "Best time", "Mean time", "High score"]);
        for ((kind, level), games) in groups {
            let wins: Vec<_> = games.iter().flatten().filter(|end| end.won).collect();
            let best = wins.iter().filter(|end| end.hints == 0).map(|end| end.seconds).min();
            let total = wins.iter().fold(0, |total: u64, end| total.saturating_add(end.seconds));
            let mean = total.checked_div(wins.len() as u64);
            let high = wins.iter().map(|end| end.score).max();
            let row = [
                Some(kind.clone()),
                Some(level_name(level).to_owned()),
                Some(games.len().to_string()),
                Some(wins.len().to_string()),
                best.map(clock),
                mean.map(clock),
                high.map(|score| score.to_string()),
            ];
            table.rows.push(row.map(|text| Value::text(text.as_deref().unwrap_or("-"))).into());
        }
        table
    }
}
