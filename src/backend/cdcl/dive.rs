//! Decimation by belief propagation: decide on the largest marginal, propagate every rule, and update the beliefs. Where
//! there are many solutions, this often needs no backtracking.

use rand::RngExt;
use wide::f32x8;

use super::beliefs::{BeliefPropagation, LANES};
use super::trail::{Literal, Trail, Truth};
use crate::util::rng::Rng;

const DISCOUNT: f32 = 0.9;
/// The rounds of belief propagation at the start of a dive, and after its decisions.
const FIRST_ROUNDS: usize = 8;
const LATER_ROUNDS: usize = 2;
/// If a round has more slots than this, a dive makes several decisions between rounds.
const SLOTS_A_DECISION: usize = 12_000;
/// The most that is added at random to a marginal, so that each dive differs from the last.
const NOISE: f32 = 0.05;
/// Stands for 0, by which the next round could not divide.
const PRIOR_IF_FALSE: f32 = 1e-9;

pub(super) struct Dive {
    beliefs: BeliefPropagation,
    priors: Vec<f32>,
}

impl Dive {
    pub fn new(beliefs: BeliefPropagation) -> Self {
        Self { priors: vec![1.0; beliefs.prior_vectors() * LANES], beliefs }
    }

    /// The next decision of a dive that began at level 0, and the work that it took.
    pub fn choose(&mut self, trail: &Trail, rng: &mut Rng) -> (Option<usize>, usize) {
        let decisions_a_round = 1 + self.beliefs.slots() / SLOTS_A_DECISION;
        let rounds = match trail.level() as usize {
            0 => {
                self.beliefs.reset();
                FIRST_ROUNDS
            }
            level if level.is_multiple_of(decisions_a_round) => LATER_ROUNDS,
            _ => 0,
        };
        if rounds > 0 {
            self.pass_messages(trail, rounds);
        }
        (self.largest_marginal(trail, rng), self.priors.len() + rounds * self.beliefs.slots())
    }

    fn pass_messages(&mut self, trail: &Trail, rounds: usize) {
        for (prior, &variable) in self.priors.iter_mut().zip(&self.beliefs.variables) {
            *prior = if trail.truth(Literal::new(variable, true)) == Truth::False { PRIOR_IF_FALSE } else { 1.0 };
        }
        for _ in 0..rounds {
            self.beliefs.round(DISCOUNT, |vector, _| f32x8::new(self.priors.as_chunks().0[vector]));
        }
    }

    /// The open variable that is most likely to be true, once noise is added to each probability.
    fn largest_marginal(&self, trail: &Trail, rng: &mut Rng) -> Option<usize> {
        let open = self.beliefs.variables.iter().enumerate().filter(|&(_, &variable)| trail.is_open(variable));
        let chances = open.map(|(number, &variable)| {
            let odds = self.beliefs.marginal(number);
            (variable, odds / (1.0 + DISCOUNT * odds) + NOISE * rng.random::<f32>())
        });
        chances.reduce(|best, next| if next.1 > best.1 { next } else { best }).map(|(variable, _)| variable)
    }
}
