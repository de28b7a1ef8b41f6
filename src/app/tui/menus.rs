//! The boxes that open over the board.

use crate::game::deal::GameRequest;
use crate::game::level_name;
use crate::game::player::{HOW_TO_PLAY, Player, SavedGame};

const KEYS: &str = "\
arrows     move                        h     hint, in stages
1-9, a-g   write a value; a is 10      s     step by step
0, Delete  erase                       k     check
m          pencil marks on or off      x     show the answer
M          fill all marks              R     restart
u, r       undo, redo                  p     pause
n          new game                    o, t  options, statistics
i          your own puzzle, or a file  w, l  save, load";

pub(super) enum Menu {
    New { request: GameRequest, row: usize },
    Open(String),
    Save(String),
    Replace(SavedGame),
    Load { saves: Vec<SavedGame>, row: usize },
    Options { row: usize },
    Reveal,
    Page { title: &'static str, text: String, scroll: usize },
}

/// A menu as text, ready to draw.
pub(super) struct Shown {
    pub title: &'static str,
    /// The help on its bottom edge.
    pub keys: &'static str,
    pub lines: Vec<String>,
    /// The line to highlight.
    pub chosen: Option<usize>,
    pub scroll: usize,
}

impl Menu {
    pub fn for_key(symbol: char, player: &Player) -> Option<Self> {
        Some(match symbol {
            'n' => Self::New { request: player.profile().request.clone(), row: 0 },
            'i' => Self::Open(String::new()),
            'w' => Self::Save(String::new()),
            'l' => Self::Load { saves: player.saves(), row: 0 },
            'o' => Self::Options { row: 0 },
            'x' => Self::Reveal,
            't' => Self::Page { title: "Statistics", text: player.profile().statistics().text(), scroll: 0 },
            '?' => Self::Page { title: "How to play", text: format!("{KEYS}\n\n{HOW_TO_PLAY}"), scroll: 0 },
            _ => return None,
        })
    }

    pub fn shown(&self, player: &Player) -> Shown {
        let shown = |title, keys, lines, chosen| Shown { title, keys, lines, chosen, scroll: 0 };
        let lines = |text: &str| text.lines().map(str::to_owned).collect();
        match self {
            Self::New { request: GameRequest { size, variant, level }, row } => {
                let text =
                    format!("Size     ‹ {size} ›\nVariant  ‹ {variant} ›\nLevel    ‹ {} ›", level_name(Some(*level)));
                shown("New game", "arrows choose, Enter starts", lines(&text), Some(*row))
            }
            Self::Open(text) => {
                shown("A puzzle, a link, a file or a dataset", "Enter starts", lines(&format!("{text}_")), None)
            }
            Self::Save(name) => shown("Save as", "Enter saves", vec![format!("{name}_")], None),
            Self::Replace(save) => {
                shown("Replace this unfinished save?", "y replaces it", vec![save.to_string()], None)
            }
            Self::Load { saves, .. } if saves.is_empty() => shown("Saved games", "", lines("There are none."), None),
            Self::Load { saves, row } => {
                let lines = saves.iter().map(ToString::to_string).collect();
                shown("Saved games", "Enter loads, Delete deletes", lines, Some(*row))
            }
            Self::Options { row } => {
                let line = |(_, label, is_on)| format!("[{}] {label}", if is_on { 'x' } else { ' ' });
                let lines = player.profile().options.list().into_iter().map(line).collect();
                shown("Options", "Space changes", lines, Some(*row))
            }
            Self::Reveal => shown("Show the answer?", "y shows it", lines("That ends the game with no score."), None),
            Self::Page { title, text, scroll } => {
                Shown { scroll: *scroll, ..shown(title, "arrows scroll", lines(text), None) }
            }
        }
    }
}
