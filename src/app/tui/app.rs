//! The state of the full screen.

use super::menus::Menu;
use crate::game::player::Player;
use crate::game::{GameError, Move, View};
use crate::model::{Board, Cell};

type Work = Box<dyn FnOnce(&mut Player) -> Result<(), GameError>>;

pub(super) struct App<'a> {
    pub player: &'a mut Player,
    pub view: Option<View>,
    pub cursor: Cell,
    /// Whether a typed value makes a pencil mark.
    pub is_marking: bool,
    pub menu: Option<Menu>,
    /// What the last key has to say.
    pub messages: Vec<String>,
    pub has_quit: bool,
    /// Work that is put off for one frame, so that the screen can first say why it is about to freeze.
    slow_work: Option<Work>,
}

impl<'a> App<'a> {
    pub fn new(player: &'a mut Player) -> Self {
        Self {
            player,
            view: None,
            cursor: Cell::at(0, 1),
            is_marking: false,
            menu: None,
            messages: Vec::new(),
            has_quit: false,
            slow_work: None,
        }
    }

    pub fn board(&self) -> Option<&Board> {
        self.player.game().map(|game| game.puzzle().rules().board())
    }

    pub fn tick(&mut self) {
        self.player.tick();
        self.messages.extend(self.player.take_notices());
        self.view = self.player.view();
        if let Some(first) =
            self.board().filter(|board| !board.contains(self.cursor)).and_then(|board| board.cells().next())
        {
            self.cursor = first;
        }
    }

    /// Does the search for a puzzle after the next frame.
    pub fn later(&mut self, work: impl FnOnce(&mut Player) -> Result<(), GameError> + 'static) {
        self.messages.push("Finding a puzzle…".to_owned());
        self.slow_work = Some(Box::new(work));
    }

    /// Does the work that was put off, and says whether there was any.
    pub fn do_slow_work(&mut self) -> bool {
        let Some(work) = self.slow_work.take() else { return false };
        let result = work(self.player);
        self.messages.clear();
        self.report(result);
        true
    }

    pub fn report(&mut self, result: Result<(), GameError>) {
        self.messages.extend(result.err().map(|error| format!("Sorry: {error}.")));
    }

    pub fn play(&mut self, action: Move) {
        let result = self.player.play(action, self.view.as_ref().map_or("", |view| &view.id));
        self.report(result);
    }
}
