//! Named saves, and the unfinished games that are kept when another takes their place.

use std::fmt;
use std::time::{Duration, UNIX_EPOCH};

use super::{AUTOSAVE, Player, folder};
use crate::game::{Game, GameError};

/// The latest unfinished game that a new one replaced. Earlier ones have this name and a number.
const PREVIOUS: &str = "previous";

#[derive(serde::Serialize)]
pub(crate) struct SavedGame {
    pub name: String,
    /// Its kind, time and progress, or why it cannot be read.
    summary: String,
    /// When it was written, in seconds since 1970.
    saved_at: u64,
    /// Whether saving the current game under this name would replace an unfinished one.
    pub would_be_replaced: bool,
}

impl fmt::Display for SavedGame {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let time = humantime::format_rfc3339_seconds(UNIX_EPOCH + Duration::from_secs(self.saved_at)).to_string();
        write!(f, "{}: {}, saved {} {} UTC", self.name, self.summary, &time[..10], &time[11..16])
    }
}

impl Player {
    /// Replaces an earlier save of the same puzzle, but never one of another.
    pub fn save_as(&mut self, name: &str) -> Result<(), GameError> {
        let _lock = self.catch_up();
        let name = name.trim();
        let game = self.game.as_ref().ok_or_else(|| GameError::new("there is no game to save"))?;
        let path = self.folder.save(name)?;
        match self.read_save(name) {
            _ if [AUTOSAVE, PREVIOUS].contains(&name) => Err(format!("the name `{name}` is the game's own"))?,
            Ok(other) if other.puzzle() != game.puzzle() => {
                Err(format!("another puzzle is saved as `{name}`: choose another name, or delete that save"))?
            }
            Err(cause) if path.exists() => self.notices.push(folder::set_aside(&path, &cause.to_string())),
            _ => {}
        }
        self.folder.write(&path, &game.to_json())?;
        self.notices.push(format!("Saved as {name}."));
        Ok(())
    }

    pub fn load(&mut self, name: &str) -> Result<(), GameError> {
        let _lock = self.catch_up();
        self.replace(self.read_save(name.trim())?);
        Ok(())
    }

    pub fn delete(&mut self, name: &str) -> Result<(), GameError> {
        let removed = std::fs::remove_file(self.folder.save(name.trim())?);
        Ok(removed.map_err(|error| format!("`{name}` was not deleted: {error}"))?)
    }

    pub fn saves(&self) -> Vec<SavedGame> {
        let describe = |(time, name): (std::time::SystemTime, String)| {
            let saved = self.read_save(&name);
            let is_replaceable = |saved: &Game| {
                name != PREVIOUS && !saved.is_over() && self.game().is_some_and(|game| game.puzzle() == saved.puzzle())
            };
            SavedGame {
                would_be_replaced: saved.as_ref().is_ok_and(is_replaceable),
                summary: saved.map_or_else(|error| error.to_string(), |saved| saved.summary()),
                saved_at: time.duration_since(UNIX_EPOCH).map_or(0, |since| since.as_secs()),
                name,
            }
        };
        self.folder.saves().into_iter().filter(|(_, name)| name != AUTOSAVE).map(describe).collect()
    }

    fn read_save(&self, name: &str) -> Result<Game, GameError> {
        let path = self.folder.save(name)?;
        let damaged = |cause| format!("{} cannot be read, and is left as it is: {cause}", path.display());
        let text = folder::read(&path).map_err(damaged)?.ok_or_else(|| format!("no game is saved as `{name}`"))?;
        Ok(Game::from_json(&text).map_err(|error| damaged(error.to_string()))?)
    }

    /// Makes a game the current one. An unfinished one before it is kept as a save.
    pub(super) fn replace(&mut self, game: Game) {
        if let Some(old) = self.game.replace(game).filter(Game::is_under_way) {
            let kept =
                self.make_room_for(&old).and_then(|()| self.folder.write(&self.folder.save(PREVIOUS)?, &old.to_json()));
            self.tell(kept.err().unwrap_or_else(|| format!("The unfinished game is saved as {PREVIOUS}.")));
        }
        self.store();
    }

    /// Gives the save called [`PREVIOUS`] another name, unless the game that ends or the one that starts has all its moves.
    fn make_room_for(&self, outgoing: &Game) -> Result<(), String> {
        let is_superseded = |saved: Game| self.game().into_iter().chain([outgoing]).any(|game| game.continues(&saved));
        let path = self.folder.save(PREVIOUS)?;
        if !path.exists() || self.read_save(PREVIOUS).is_ok_and(is_superseded) {
            return Ok(());
        }
        let is_free = |name: &String| self.folder.save(name).is_ok_and(|path| !path.exists());
        let name = (2..).map(|number| format!("{PREVIOUS}-{number}")).find(is_free).expect("the numbers do not end");
        std::fs::rename(&path, self.folder.save(&name)?).map_err(|error| format!("{PREVIOUS} was not moved: {error}"))
    }
}
