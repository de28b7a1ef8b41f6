//! How `explain` and `hint` write what they find.

use std::fmt::Write;

use serde_json::json;

use crate::analysis::{Improper, Undecided};
use crate::app::cli::pipeline::{Finding, Item};
use crate::cp::Scheme;
use crate::io::format::draw_marked;
use crate::io::format::table::Value;
use crate::model::Grid;
use crate::techniques::{Candidate, Step, Technique};
use crate::util::budget::Limit;

/// What there is to say about one position.
pub(super) enum Advice {
    /// The grid that the steps start from, the steps, and for a hint its stage.
    Steps(Grid, Vec<Step>, Option<u8>),
    /// The weakest scheme that makes progress, with what it places and what it removes.
    Scheme(Box<Scheme>, Vec<Candidate>, Vec<Candidate>),
    /// No scheme makes progress.
    NoScheme,
    /// There is no advice: the word for the status, and the reason.
    None(&'static str, String),
}

impl From<Improper> for Advice {
    fn from(improper: Improper) -> Self {
        Self::None(improper.status(), improper.to_string())
    }
}

impl From<Limit> for Advice {
    fn from(limit: Limit) -> Self {
        Improper::from(Undecided::from(limit)).into()
    }
}

/// Whether the words for a puzzle must keep to one line.
#[derive(Clone, Copy, PartialEq)]
enum Room {
    OneLine,
    ManyLines,
}

impl Room {
    fn separator(self) -> &'static str {
        if self == Self::OneLine { " " } else { "\n" }
    }
}

/// A step as far as the stage gives it away. A mistake is never held back.
fn in_words(step: &Step, stage: Option<u8>, room: Room) -> String {
    if step.technique == Technique::Mistake {
        return step.to_string();
    }
    let technique = format!("{} ({:.1})", step.technique, step.rating());
    let reasoning = if room == Room::OneLine { step.to_string() } else { step.outline() };
    let Some(stage) = stage else { return format!("{technique}: {reasoning}") };
    let stages = [format!("Look at {}.", step.place()), format!("Try {technique}."), reasoning];
    stages[..stage.into()].join(room.separator())
}

impl Advice {
    fn text(&self, room: Room) -> String {
        match self {
            Self::Steps(_, steps, _) if steps.is_empty() => "The grid is solved.".to_owned(),
            Self::Steps(_, steps, stage) => {
                steps.iter().map(|step| in_words(step, *stage, room)).collect::<Vec<_>>().join(room.separator())
            }
            Self::Scheme(scheme, placed, removed) => {
                // A step is made only to put the changes into words.
                let mut found = Step::new(Technique::Trial, String::new());
                found.placements = placed.clone();
                found.eliminations = removed.clone();
                format!("{scheme} is the weakest scheme that makes progress: {}.", found.action())
            }
            Self::NoScheme => "No scheme makes progress here without search.".to_owned(),
            Self::None(status, _) => (*status).to_owned(),
        }
    }
}

impl Finding for Advice {
    const COLUMNS: &[&str] = &["status", "steps", "scheme", "reason"];

    fn status(&self) -> (&'static str, bool) {
        match self {
            Self::Steps(_, steps, _) if steps.is_empty() => ("solved", true),
            Self::Steps(_, steps, _) if steps[0].technique == Technique::Mistake => ("mistake", true),
            Self::Steps(..) | Self::Scheme(..) => ("explained", true),
            Self::NoScheme => ("stalled", true),
            Self::None(status, _) => (status, false),
        }
    }

    fn line(&self, _: &Item<'_>, out: &mut Vec<u8>) {
        out.extend(self.text(Room::OneLine).bytes());
    }

    fn pretty(&self, item: &Item<'_>) -> String {
        match self {
            Self::Steps(grid, steps, stage) => {
                // Only a hint's last stage gives its cells away.
                let shown = steps.iter().filter(|_| *stage == Some(3));
                let changes = shown.flat_map(|step| step.placements.iter().chain(&step.eliminations));
                let cells: Vec<_> = changes.map(|change| change.cell).collect();
                let mut text = draw_marked(item.puzzle.rules(), grid, &cells, item.label.alphabet);
                if stage.is_some() || steps.is_empty() {
                    return text + &self.text(Room::ManyLines) + "\n";
                }
                for (number, step) in (1..).zip(steps) {
                    _ = writeln!(
                        text,
                        "{number:>3}. {}",
                        in_words(step, None, Room::ManyLines).replace('\n', "\n     ")
                    );
                }
                text
            }
            Self::None(..) => String::new(),
            _ => self.text(Room::ManyLines) + "\n",
        }
    }

    fn fields(&self, _: &Item<'_>) -> Vec<Value> {
        let object = |step: &Step, stage: Option<u8>| match stage.filter(|_| step.technique != Technique::Mistake) {
            Some(1) => json!({ "where": step.place() }),
            Some(2) => json!({ "where": step.place(), "technique": step.technique, "rating": step.rating() }),
            _ => {
                let mut whole = json!(step);
                whole["where"] = step.place().into();
                whole["text"] = step.to_string().into();
                whole
            }
        };
        match self {
            Self::Steps(_, steps, stage) => vec![Value::Json(steps.iter().map(|step| object(step, *stage)).collect())],
            Self::Scheme(scheme, placed, removed) => {
                vec![
                    Value::Json(json!([{ "technique": scheme, "placements": placed, "eliminations": removed }])),
                    Value::text(scheme),
                ]
            }
            Self::NoScheme => vec![Value::Json(json!([]))],
            Self::None(..) => Vec::new(),
        }
    }

    fn reason(&self, _: &Item<'_>) -> Option<String> {
        if let Self::None(_, reason) = self { Some(reason.clone()) } else { None }
    }
}
