//! VSIDS (Moskewicz and others, "Chaff", 2001): the search tries the candidate whose loss has had most to do with recent
//! conflicts, and prefers cells that have few.

use rand::RngExt;

use super::clauses::Literal;
use crate::cp::Engine;
use crate::cp::words::WordStore;
use crate::util::bits::Bits;
use crate::util::rng::Rng;

/// What a score is worth after each conflict. As in MiniSat, scores decay by making each bump larger than the last.
const DECAY: f32 = 0.93;
/// Past this increment all the scores are scaled down, before they can overflow.
const RESCALE_AT: f32 = 1e20;
/// What every candidate starts with, and what the cells of a sum or of a general constraint share on top of that.
const FIRST_SCORE: f32 = 1e-3;
const PRIOR_SCORE: f32 = 1e-2;

pub(super) struct Vsids {
    value_count: usize,
    /// By cell and then by value.
    scores: Vec<f32>,
    /// For each cell, the highest of its scores.
    highest: Vec<f32>,
    increment: f32,
    /// For a literal of n values, the share of a bump that each gets: n to the power -1/2.
    shares: Vec<f32>,
    /// For a cell of n candidates, what its scores are multiplied by: n to the power -3/4.
    weights: Vec<f32>,
}

impl Vsids {
    pub fn new(engine: &Engine, rng: &mut Rng) -> Self {
        let value_count = engine.value_count;
        // A little chance breaks the first ties by the seed.
        let mut highest: Vec<_> =
            (0..engine.store.cells()).map(|_| FIRST_SCORE * rng.random_range(1.0..1.01)).collect();
        let scopes =
            engine.posted.queues.iter().filter(|queue| queue.draws_the_search).flat_map(|queue| queue.scopes.iter());
        for scope in scopes {
            scope.iter().for_each(|&cell| highest[usize::from(cell)] += PRIOR_SCORE / scope.len() as f32);
        }
        let scores = highest.iter().flat_map(|&score| std::iter::repeat_n(score, value_count)).collect();
        let shares = (0..=value_count).map(|count| 1.0 / (count as f32).sqrt()).collect();
        let weights = (0..=value_count).map(|count| (count as f32).sqrt().sqrt() / count as f32).collect();
        Self { value_count, scores, highest, increment: 1.0, shares, weights }
    }

    #[inline]
    pub fn bump<B: Bits>(&mut self, cell: usize, values: B) {
        let share = self.increment * self.shares[values.count()];
        for value in values.ones() {
            let score = &mut self.scores[cell * self.value_count + value];
            *score += share;
            self.highest[cell] = self.highest[cell].max(*score);
        }
    }

    pub fn decay(&mut self) {
        self.increment /= DECAY;
        if self.increment > RESCALE_AT {
            // No score becomes 0, which would lose the preference for cells with few candidates.
            let scale = |score: &mut f32| *score = (*score / self.increment).max(1.0 / RESCALE_AT);
            self.scores.iter_mut().chain(&mut self.highest).for_each(scale);
            self.increment = 1.0;
        }
    }

    /// A cell that is open, and one of its candidates.
    pub fn choose<B: Bits>(&self, store: &WordStore<B>) -> Literal<B> {
        let (mut choice, mut best) = ((0, 0), 0.0);
        for (cell, (&candidates, &highest)) in store.cells().iter().zip(&self.highest).enumerate() {
            if candidates.several() & (highest * self.weights[2] > best) {
                let (scores, weight) = (&self.scores[cell * self.value_count..], self.weights[candidates.count()]);
                for value in candidates.ones() {
                    if scores[value] * weight > best {
                        (choice, best) = ((cell, value), scores[value] * weight);
                    }
                }
            }
        }
        Literal { cell: choice.0 as u16, values: B::bit(choice.1) }
    }
}
