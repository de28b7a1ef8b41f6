//! What the keys do, on the board and in a menu.

use ratatui::crossterm::event::{KeyCode, KeyEvent, KeyModifiers};

use super::app::App;
use super::menus::Menu;
use crate::game::deal::{self, GameRequest, SIDES};
use crate::game::{Move, Phase};
use crate::io::format::ReadOptions;
use crate::model::Cell;

impl App<'_> {
    pub fn paste(&mut self, text: &str) {
        let text = text.replace("\r\n", "\n").replace('\r', "\n");
        match &mut self.menu {
            Some(Menu::Open(typed) | Menu::Save(typed)) => typed.push_str(&text),
            _ => self.menu = Some(Menu::Open(text)),
        }
    }

    pub fn press(&mut self, key: KeyEvent) {
        if !matches!(key.code, KeyCode::Up | KeyCode::Down | KeyCode::Left | KeyCode::Right) {
            self.messages.clear();
        }
        match (key.code, self.menu.take()) {
            (KeyCode::Char('c'), _) if key.modifiers.contains(KeyModifiers::CONTROL) => self.has_quit = true,
            (_, menu) if key.modifiers == KeyModifiers::CONTROL => self.menu = menu,
            (KeyCode::Esc, _) => {}
            (code, Some(menu)) => self.menu = menu.press(code, self),
            (KeyCode::Up, _) => self.shift(-1, 0),
            (KeyCode::Down, _) => self.shift(1, 0),
            (KeyCode::Left, _) => self.shift(0, -1),
            (KeyCode::Right, _) => self.shift(0, 1),
            (KeyCode::Delete | KeyCode::Backspace, _) => self.play(Move::Erase { cell: self.cursor }),
            (KeyCode::Char(symbol), _) => self.type_symbol(symbol),
            _ => {}
        }
    }

    /// Moves the cursor to the next cell, over any gap and round at the edges.
    fn shift(&mut self, down: isize, right: isize) {
        let Some(board) = self.board() else { return };
        let around = |line: u8, step: isize| (isize::from(line) + step).rem_euclid(board.side() as isize) as u8;
        let after = |steps| Cell {
            row: around(self.cursor.row, steps * down),
            column: around(self.cursor.column, steps * right),
        };
        self.cursor =
            (1..=board.side() as isize).map(after).find(|&place| board.contains(place)).unwrap_or(self.cursor);
    }

    fn type_symbol(&mut self, symbol: char) {
        let cell = self.cursor;
        let is_paused = self.view.as_ref().is_some_and(|view| view.phase == Phase::Paused);
        // In base 17, the letters `a` to `g` are the values 10 to 16.
        match (symbol, symbol.to_digit(17).map(|value| value as u8)) {
            ('.' | ' ', _) => self.play(Move::Erase { cell }),
            (_, Some(value)) => match self.player.game().map(|game| game.typed(cell, value, self.is_marking)) {
                Some(Ok(action)) => self.play(action),
                Some(Err(problem)) => self.report(Err(problem)),
                None => {}
            },
            ('m', _) => self.is_marking = !self.is_marking,
            ('M', _) => self.play(Move::FillMarks),
            ('u', _) => self.play(Move::Undo),
            ('r', _) => self.play(Move::Redo),
            ('R', _) => self.play(Move::Restart),
            ('h', _) => self.play(Move::Hint),
            ('s', _) => self.play(Move::Step),
            ('k', _) => self.play(Move::Check),
            ('p', _) => self.play(if is_paused { Move::Resume } else { Move::Pause }),
            ('q', _) => self.has_quit = true,
            _ => self.menu = Menu::for_key(symbol, self.player),
        }
    }
}

impl Menu {
    /// The menu after the key, or `None` if that closes it.
    fn press(mut self, key: KeyCode, app: &mut App<'_>) -> Option<Self> {
        use KeyCode::*;
        let options = app.player.profile().options.list();
        match (&mut self, key) {
            (Self::New { row, .. }, Up | Down | Tab) => *row = turn(*row, 3, key),
            (Self::New { request, row }, Left | Right) => adjust(request, *row, key),
            (Self::Open(text) | Self::Save(text), Char(symbol)) => text.push(symbol),
            (Self::Open(text) | Self::Save(text), Backspace) => drop(text.pop()),
            (Self::Load { saves, row }, Up | Down) => *row = turn(*row, saves.len(), key),
            (Self::Load { saves, row }, Delete) => {
                let result = app.player.delete(&saves.get(*row)?.name);
                app.report(result);
                return Self::for_key('l', app.player);
            }
            (Self::Options { row }, Up | Down) => *row = turn(*row, options.len(), key),
            (Self::Options { row }, Enter | Char(' ')) => {
                let (name, _, is_on) = options[*row];
                let result = app.player.set_option(name, !is_on);
                app.report(result);
            }
            (Self::Page { scroll, .. }, Up) => *scroll = scroll.saturating_sub(1),
            (Self::Page { scroll, .. }, Down) => *scroll += 1,
            (Self::Reveal | Self::Replace(_), Char('y')) | (_, Enter) => return self.accept(app),
            (Self::Reveal | Self::Replace(_) | Self::Page { .. }, _) | (_, Char('q')) => return None,
            _ => {}
        }
        Some(self)
    }

    /// Does what the menu is for, or gives the question that must come first.
    fn accept(self, app: &mut App<'_>) -> Option<Self> {
        let mut result = Ok(());
        match self {
            Self::New { request, .. } => app.later(move |player| player.deal(&request, rand::random())),
            Self::Open(text) => {
                app.later(move |player| player.open_input(text.trim().as_ref(), ReadOptions::default(), rand::random()))
            }
            Self::Save(name) => {
                match app.player.saves().into_iter().find(|save| save.name == name.trim() && save.would_be_replaced) {
                    Some(save) => return Some(Self::Replace(save)),
                    None => result = app.player.save_as(&name),
                }
            }
            Self::Replace(save) => result = app.player.save_as(&save.name),
            Self::Load { saves, row } => result = saves.get(row).map_or(Ok(()), |save| app.player.load(&save.name)),
            Self::Reveal => app.play(Move::Reveal),
            Self::Options { .. } | Self::Page { .. } => {}
        }
        app.report(result);
        None
    }
}

/// The place before `at` for Up or Left, and otherwise the one after, wrapping round among `count`.
fn turn(at: usize, count: usize, key: KeyCode) -> usize {
    let count = count.max(1);
    (at + if matches!(key, KeyCode::Up | KeyCode::Left) { count - 1 } else { 1 }) % count
}

/// Steps the size, the variant or the level, whichever is on this row of the menu.
fn adjust(request: &mut GameRequest, row: usize, key: KeyCode) {
    match row {
        0 => request.size = SIDES.start() + turn(request.size.saturating_sub(*SIDES.start()), SIDES.count(), key),
        1 => {
            let mut names = deal::variant_names();
            let at = names.iter().position(|name| *name == request.variant).unwrap_or(0);
            request.variant = names.swap_remove(turn(at, names.len(), key));
        }
        _ => request.level = 1 + turn(usize::from(request.level.saturating_sub(1)), 5, key) as u8,
    }
}
