//! The pencil marks that are on show.

use super::{Game, Options, Square};
use crate::util::bits::ValueSet;

impl Game {
    /// For each blank cell, what the puzzle allows, less the values that it sees and those struck out.
    pub(super) fn automatic_marks(&self) -> Vec<ValueSet> {
        let (allowed, peers) = (self.puzzle.candidates(), self.puzzle.rules().peer_lists());
        let marks = |(cell, square): (usize, &Square)| {
            let seen: ValueSet = peers[cell].iter().map(|&peer| self.squares[usize::from(peer)].value).collect();
            if square.value == 0 { allowed[cell].without(seen | square.struck) } else { ValueSet::EMPTY }
        };
        self.squares.iter().enumerate().map(marks).collect()
    }

    /// Whether the game keeps a cell's marks, so that the player only rubs out. It always keeps those that come with the
    /// puzzle, as they are its clues.
    pub(super) fn keeps_marks(&self, cell: usize, options: &Options) -> bool {
        options.automatic_marks || self.puzzle.givens().excluded().iter().any(|&(own, _)| own == cell)
    }

    /// The pencil marks of each cell, while no hint shows its own.
    pub(super) fn marks(&self, options: &Options) -> Vec<ValueSet> {
        // Every view asks, so the peers are not worked out for a game that keeps no marks.
        if !(0..self.squares.len()).any(|cell| self.keeps_marks(cell, options)) {
            return self.squares.iter().map(|square| square.marks).collect();
        }
        let (automatic, allowed) = (self.automatic_marks(), self.puzzle.candidates());
        let marks = |(cell, square): (usize, &Square)| match self.keeps_marks(cell, options) {
            true if options.automatic_marks || options.tidy_marks => automatic[cell],
            true => allowed[cell].without(square.struck),
            false => square.marks,
        };
        self.squares.iter().enumerate().map(marks).collect()
    }
}
