//! A player's current game, saves, options and records, kept in step with the data folder that
//! all front ends share.

mod folder;
mod profile;
mod saves;

use std::path::Path;
use std::time::{Duration, Instant};

use folder::Folder;
pub(crate) use profile::Profile;
pub(crate) use saves::SavedGame;

use crate::game::deal::{self, GameRequest};
use crate::game::{Game, GameError, Move, View};
use crate::io::format::ReadOptions;
use crate::util::budget::Budget;

const AUTOSAVE: &str = "autosave";

/// How to play, whatever the front end.
pub(crate) const HOW_TO_PLAY: &str = include_str!("how_to_play.txt");

pub(crate) struct Player {
    folder: Folder,
    profile: Profile,
    game: Option<Game>,
    /// The autosave as this front end last read or wrote it. Any other text is another front end's work.
    autosaved: Option<String>,
    /// The seconds on the clock of that autosave.
    autosaved_seconds: u64,
    /// The moment up to which the game's clock has been advanced.
    timed_to: Instant,
    /// A longer time between two calls is not play: a browser's tab can be closed with no notice.
    longest_silence: Duration,
    notices: Vec<String>,
}

impl Player {
    pub fn open(longest_silence: Duration) -> Result<Self, String> {
        let mut player = Self {
            folder: Folder::of_user()?,
            profile: Profile::default(),
            game: None,
            autosaved: None,
            autosaved_seconds: 0,
            timed_to: Instant::now(),
            longest_silence,
            notices: Vec::new(),
        };
        player.tick();
        Ok(player)
    }

    pub fn profile(&self) -> &Profile {
        &self.profile
    }

    pub fn game(&self) -> Option<&Game> {
        self.game.as_ref()
    }

    pub fn view(&self) -> Option<View> {
        Some(self.game.as_ref()?.view(&self.profile.options))
    }

    /// What the player should be told, since the last call.
    pub fn take_notices(&mut self) -> Vec<String> {
        std::mem::take(&mut self.notices)
    }

    /// Runs the clock, and takes up what other front ends have done.
    pub fn tick(&mut self) {
        let _lock = self.catch_up();
        // The server can be killed at any time, so each second that the clock shows is saved.
        if self.game.as_ref().is_some_and(|game| game.seconds() != self.autosaved_seconds) {
            self.autosave();
        }
    }

    /// Saves the clock as a front end ends, and gives the lines to print on the way out.
    pub fn close(&mut self) -> Vec<String> {
        let _lock = self.catch_up();
        self.autosave();
        let is_saved = self.game.as_ref().map(Game::to_json) == self.autosaved;
        let goodbye = is_saved.then(|| "The game is saved: `ninefold play` goes on with it.".to_owned());
        self.view().and_then(|view| view.verdict()).or(goodbye).into_iter().chain(self.take_notices()).collect()
    }

    /// Makes a move. `seen` is the id of the game that the player was looking at: the move is refused if
    /// another front end has replaced that game.
    pub fn play(&mut self, action: Move, seen: &str) -> Result<(), GameError> {
        let _lock = self.catch_up();
        let game = self.game.as_mut().filter(|game| crate::game::fingerprint(game.puzzle()) == seen);
        let game = game.ok_or_else(|| GameError::new("another window has changed the game"))?;
        game.play(action, &self.profile.options)?;
        self.store();
        Ok(())
    }

    /// Makes a game the current one, unless its puzzle is already being played.
    pub fn start(&mut self, game: Game, notices: Vec<String>) {
        let _lock = self.catch_up();
        self.notices.extend(notices);
        if !self.game.as_ref().is_some_and(|old| old.puzzle() == game.puzzle() && !old.is_over()) {
            self.replace(game);
        }
    }

    /// Starts a generated game.
    pub fn deal(&mut self, request: &GameRequest, seed: u64) -> Result<(), GameError> {
        let game = request.deal(seed, &|id| self.profile.has_played(id), Budget::timeout(deal::LONGEST_WAIT))?;
        self.start_requested(game, request);
        Ok(())
    }

    /// Starts a game, and keeps the request for the next one if its variant is built in.
    pub fn start_requested(&mut self, game: Game, request: &GameRequest) {
        self.start(game, Vec::new());
        let _lock = self.catch_up();
        if deal::built_in(&request.variant).is_ok() {
            self.change_profile(|profile| profile.request = request.clone());
        }
    }

    /// Starts a puzzle typed in place, or one from a file or a dataset.
    pub fn open_input(&mut self, word: &std::ffi::OsStr, options: ReadOptions, seed: u64) -> Result<(), GameError> {
        let bytes = crate::io::catalog::open(word, Path::new("")).map_err(GameError::new)?.bytes;
        let is_played = |id: &str| self.profile.has_played(id);
        let (game, notices) = deal::from_input(bytes, options, seed, &is_played, Budget::timeout(deal::LONGEST_WAIT))?;
        self.start(game, notices);
        Ok(())
    }

    pub fn set_option(&mut self, name: &str, is_on: bool) -> Result<(), GameError> {
        let _lock = self.catch_up();
        self.change_profile(|profile| profile.options.set(name, is_on))
    }

    /// Saves the game, and notes it in the statistics.
    fn store(&mut self) {
        self.autosave();
        let is_touched = self.game.as_ref().is_some_and(Game::is_touched);
        if self.view().is_some_and(|view| self.change_profile(|profile| profile.record(&view, is_touched))) {
            self.tell("A new high score!".to_owned());
        }
        // Time spent making a puzzle, or a hint, is not the player's.
        self.timed_to = Instant::now();
    }

    fn autosave(&mut self) {
        self.autosaved_seconds = self.game.as_ref().map_or(0, Game::seconds);
        let Some(text) = self.game.as_ref().map(Game::to_json) else { return };
        if self.autosaved.as_ref() == Some(&text) {
            return;
        }
        match self.folder.save(AUTOSAVE).and_then(|path| self.folder.write(&path, &text)) {
            Ok(()) => self.autosaved = Some(text),
            Err(problem) => self.tell(problem),
        }
    }

    /// Applies `change`, and writes the profile if that has altered it.
    fn change_profile<T>(&mut self, change: impl FnOnce(&mut Profile) -> T) -> T {
        let before = self.profile.clone();
        let result = change(&mut self.profile);
        if self.profile != before
            && let Err(problem) = self.folder.write(&self.folder.profile(), &self.profile.to_json())
        {
            self.tell(problem);
        }
        result
    }

    fn tell(&mut self, notice: String) {
        if !self.notices.contains(&notice) {
            self.notices.push(notice);
        }
    }

    /// Runs the clock, and reads what other front ends have written. Gives the lock under which the files
    /// were read, so that the caller can write before anyone else does.
    fn catch_up(&mut self) -> Option<std::fs::File> {
        let lock = self.folder.lock();
        self.run_clock();
        self.reload_profile();
        self.reload_game();
        lock
    }

    fn run_clock(&mut self) {
        // The game counts whole milliseconds. The rest is left for the next call, so that none is lost.
        let elapsed = Duration::from_millis(self.timed_to.elapsed().as_millis() as u64);
        self.timed_to += elapsed;
        if let Some(game) = self.game.as_mut().filter(|_| elapsed <= self.longest_silence) {
            game.advance(elapsed);
        }
    }

    fn reload_profile(&mut self) {
        let path = self.folder.profile();
        match folder::read(&path).and_then(|text| text.map(|text| Profile::from_json(&text)).transpose()) {
            Ok(Some(profile)) => self.profile = profile,
            Ok(None) => {}
            Err(cause) => self.tell(folder::set_aside(&path, &cause)),
        }
    }

    /// Adopts the autosave, if another front end has changed it.
    fn reload_game(&mut self) {
        let Ok(path) = self.folder.save(AUTOSAVE) else { return };
        let adopt = |text: String| Ok((Game::from_json(&text).map_err(|error| error.to_string())?, text));
        let changed = folder::read(&path).map(|text| text.filter(|text| Some(text) != self.autosaved.as_ref()));
        match changed.and_then(|text| text.map(adopt).transpose()) {
            Ok(Some((game, text))) => {
                (self.autosaved, self.autosaved_seconds) = (Some(text), game.seconds());
                // A hint is in no save, and must outlast the ticks of another front end's clock.
                if !self.game.as_mut().is_some_and(|own| own.share_clock_with(&game)) {
                    self.game = Some(game);
                }
            }
            Ok(None) => {}
            Err(cause) => {
                self.autosaved = None;
                self.tell(folder::set_aside(&path, &cause));
            }
        }
    }
}
