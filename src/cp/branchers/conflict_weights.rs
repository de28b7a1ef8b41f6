//! The cell with the most failures for the square of its candidates. It is a relative of dom/wdeg that weighs cells
//! instead of constraints, and lets old failures fade.

use crate::cp::words::{Words, each_word};
use crate::cp::{Brancher, Decision, Engine, Node, Probe, Store};
use crate::util::bits::Bits;
use crate::util::budget::Limit;

/// Failures between halvings of the weights, so that recent trouble counts most.
const HALF_LIFE: u64 = 1 << 12;
/// What the cells of a sum or of a general constraint share from the start.
const PRIOR_WEIGHT: f32 = 10.0;
/// What the cells of a scope share when it fails. The cell last decided gains 1.
const FAILURE_WEIGHT: f32 = 4.0;
/// The score of a fixed cell. The least score is chosen.
const FIXED: i32 = i32::MAX;

pub(super) struct ConflictWeights {
    /// What each cell weighs before any failure.
    priors: Vec<f32>,
    /// Whether those are all the same, on a grid that [`fewest_candidates`] takes.
    starts_level: bool,
    weights: Vec<f32>,
    /// Working space.
    scores: Vec<i32>,
    failures: u64,
}

impl ConflictWeights {
    pub fn new(engine: &Engine) -> Self {
        let mut priors = vec![1.0; engine.store.cells()];
        for queue in engine.posted.queues.iter().filter(|queue| queue.draws_the_search) {
            for cells in queue.scopes.iter() {
                share(&mut priors, cells.iter().map(|&cell| cell.into()), PRIOR_WEIGHT);
            }
        }
        let is_small = priors.len() <= 1 << u8::BITS && engine.value_count <= u16::BITS as usize;
        let starts_level = is_small && priors.iter().all(|&prior| prior == priors[0]);
        Self { starts_level, weights: priors.clone(), scores: vec![FIXED; priors.len()], priors, failures: 0 }
    }
}

impl Brancher for ConflictWeights {
    fn choose(&mut self, store: &Store) -> Option<Decision> {
        if let (true, 0, Words::Narrow(words)) = (self.starts_level, self.failures, &store.words) {
            return fewest_candidates(words.cells(), store.first_cell).map(Decision::on);
        }
        // Scoring every cell, with no branch, lets the compiler use vectors.
        each_word!(&store.words, words => {
            for ((score, candidates), weight) in self.scores.iter_mut().zip(words.cells()).zip(&self.weights) {
                let size = candidates.count() as i32;
                // The bits of positive floats sort as the floats do.
                *score = if size > 1 { ((size * size) as f32 / weight).to_bits() as i32 } else { FIXED };
            }
        });
        let least = self.scores.iter().copied().fold(FIXED, i32::min);
        let (before, after) = self.scores.split_at(store.first_cell);
        let find = |scores: &[i32]| scores.iter().position(|&score| score == least);
        let cell = find(after).map(|place| before.len() + place).or_else(|| find(before));
        cell.filter(|_| least != FIXED).map(Decision::on)
    }

    fn start(&mut self, _: &mut Probe<'_>) -> Result<(), Limit> {
        self.weights.copy_from_slice(&self.priors);
        self.failures = 0;
        Ok(())
    }

    fn propagated(&mut self, node: &Node<'_>) {
        let Some(cause) = node.conflict() else { return };
        self.weights[node.decision().cell()] += 1.0;
        if !cause.is_forward_checking() {
            share(&mut self.weights, cause.cells(), FAILURE_WEIGHT);
        }
        self.failures += 1;
        if self.failures.is_multiple_of(HALF_LIFE) {
            for (weight, prior) in self.weights.iter_mut().zip(&self.priors) {
                *weight = (*weight + prior) / 2.0;
            }
        }
    }
}

/// The choice while all weights are equal, as they are for most of the filling of an empty grid: the first open cell from
/// `first_cell` on that has the fewest candidates. Keys of 16 bits make it faster than the scores.
fn fewest_candidates(cells: &[u32], first_cell: usize) -> Option<usize> {
    let key = |(cell, &candidates): (usize, &u32)| {
        let size = (candidates as u16).count_ones() as i16;
        if size > 1 { size << u8::BITS | i16::from((cell as u8).wrapping_sub(first_cell as u8)) } else { i16::MAX }
    };
    let least = cells.iter().enumerate().map(key).fold(i16::MAX, i16::min);
    (least != i16::MAX).then(|| usize::from((least as u8).wrapping_add(first_cell as u8)))
}

fn share(weights: &mut [f32], cells: impl Iterator<Item = usize> + Clone, weight: f32) {
    let each = weight / cells.clone().count() as f32;
    cells.for_each(|cell| weights[cell] += each);
}
