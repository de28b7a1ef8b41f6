//! The numbers of an experiment's runs. When a spec grows, its new runs are numbered after all those before, so no
//! record ever changes its number.

use std::collections::HashMap;

use serde::{Deserialize, Serialize};

/// What an experiment held at one time, in the order of its spec.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub(super) struct Extent {
    pub suites: Vec<String>,
    /// The names of the configurations that were run.
    pub configs: Vec<String>,
    pub repeats: u32,
    pub throughput: bool,
}

/// The runs of one track on one suite, over some repeats. They are numbered by puzzle, and then by repeat.
struct Block {
    first_number: usize,
    suite: usize,
    track: usize,
    /// The repeats that earlier blocks have numbered.
    repeats_before: u32,
    repeats: u32,
}

#[derive(Default)]
pub(super) struct Numbering {
    /// In the order of their numbers.
    blocks: Vec<Block>,
    /// The places in `blocks` of those of each suite and track.
    places: HashMap<(usize, usize), Vec<usize>>,
    /// The first number that no run has.
    end: usize,
}

impl Numbering {
    /// Numbers those runs of a track on a suite, up to the last of `repeats`, that have no number yet.
    pub fn extend(&mut self, suite: usize, puzzles: usize, track: usize, repeats: u32) {
        let places = self.places.entry((suite, track)).or_default();
        let repeats_before = places.iter().map(|&place| self.blocks[place].repeats).sum();
        if let repeats @ 1.. = repeats.saturating_sub(repeats_before) {
            places.push(self.blocks.len());
            self.blocks.push(Block { first_number: self.end, suite, track, repeats_before, repeats });
            self.end += puzzles * repeats as usize;
        }
    }

    /// `puzzle` is a place in the suite, from 0, and repeats count from 1.
    pub fn number(&self, suite: usize, track: usize, puzzle: usize, repeat: u32) -> usize {
        let mut blocks = self.places[&(suite, track)].iter().map(|&place| &self.blocks[place]);
        let block = blocks.rfind(|block| block.repeats_before < repeat).expect("the first block starts at repeat 1");
        block.first_number + puzzle * block.repeats as usize + (repeat - block.repeats_before - 1) as usize
    }

    /// The suite, the track and the puzzle of the run with this number.
    pub fn locate(&self, number: usize) -> Option<[usize; 3]> {
        let block = &self.blocks[self.blocks.partition_point(|block| block.first_number <= number).checked_sub(1)?];
        (number < self.end).then(|| [block.suite, block.track, (number - block.first_number) / block.repeats as usize])
    }
}
