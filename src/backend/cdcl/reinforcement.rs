//! Local search by reinforced belief propagation: each variable's prior follows its own marginal, so that beliefs
//! harden until nearly every cell has a value. See Braunstein and Zecchina, "Learning by Message Passing in Networks of
//! Discrete Synapses" (2006).
//!
//! The strength of this feedback is steered so that a few cells stay in doubt. The beliefs then never freeze short of
//! a solution, but wander from one nearly full grid to another.

use rand::RngExt;
use wide::f32x8;

use super::beliefs::{BeliefPropagation, LANES};
use crate::util::rng::Rng;

/// The discounts of belief propagation for a Latin square, and for a grid with boxes. A box shares several cells with a
/// line, so their evidence is counted twice.
const LATIN_DISCOUNT: f32 = 0.98;
const BOXED_DISCOUNT: f32 = 0.88;
/// The number of constraints on a variable of a Latin square.
const LATIN_DEGREE: usize = 3;
/// A variable of odds `x` has the confidence `x / (1 + SATURATION * x)`, and is sure above `SURE`.
const SATURATION: f32 = 0.9;
const SURE: f32 = 0.6;
/// The share of the cells that are kept in doubt.
const DOUBT: f32 = 0.06;
/// The strength of the feedback at first, and its bounds.
const FIRST_STRENGTH: f32 = 0.5;
const STRENGTHS: (f32, f32) = (-2.5, 10.0);
/// What a round adds to the strength, times the share of the cells in doubt beyond `DOUBT`.
const GAIN: f32 = 0.0025;
/// How far a field moves towards its aim in a round.
const FIELD_RATE: f32 = 0.6;
/// A variable that stays undecided is held back by up to a quarter of this, which breaks lasting ties.
const FATIGUE: f32 = 0.5;
const FATIGUE_RATE: f32 = 0.004;
/// The most that a round adds to a field at random, or takes from it.
const NOISE: f32 = 0.12;
/// Noise is drawn once, and each round reads it from one of this many places.
const NOISE_OFFSETS: usize = 1024;
const ROUNDS_A_STEP: usize = 16;

pub(super) struct Reinforcement {
    beliefs: BeliefPropagation,
    discount: f32,
    strength: f32,
    /// By vector of variables: the logarithm of the prior, and what is taken from it for being long undecided.
    fields: Vec<f32x8>,
    fatigues: Vec<f32x8>,
    noise: Vec<f32x8>,
}

impl Reinforcement {
    pub fn new(beliefs: BeliefPropagation, rng: &mut Rng) -> Self {
        let memberships: usize = beliefs.constraints.iter().map(<[_]>::len).sum();
        let has_boxes = 2 * memberships > (2 * LATIN_DEGREE + 1) * beliefs.variables.len();
        let vectors = beliefs.prior_vectors();
        let draw = || f32x8::new([(); LANES].map(|()| rng.random_range(-NOISE..NOISE)));
        Self {
            beliefs,
            discount: if has_boxes { BOXED_DISCOUNT } else { LATIN_DISCOUNT },
            strength: FIRST_STRENGTH,
            fields: vec![f32x8::ZERO; vectors],
            fatigues: vec![f32x8::ZERO; vectors],
            noise: std::iter::repeat_with(draw).take(vectors + NOISE_OFFSETS).collect(),
        }
    }

    pub fn work_a_step(&self) -> usize {
        ROUNDS_A_STEP * self.beliefs.slots()
    }

    /// Searches on for a little. If that satisfies every exactly-one constraint, it gives the true variables, by their
    /// numbers in the trail, and starts afresh.
    pub fn step(&mut self, rng: &mut Rng) -> Option<Vec<usize>> {
        (0..ROUNDS_A_STEP).for_each(|_| self.round(rng));
        let solution = self.solution()?;
        self.beliefs.reset();
        self.fields.fill(f32x8::ZERO);
        Some(solution)
    }

    fn round(&mut self, rng: &mut Rng) {
        let noise = &self.noise[rng.random_range(0..NOISE_OFFSETS as u32) as usize..];
        let mut sure = f32x8::ZERO;
        self.beliefs.round(self.discount, |vector, odds| {
            let (field, fatigue) = (&mut self.fields[vector], &mut self.fatigues[vector]);
            let confidence = odds / (1.0 + SATURATION * odds);
            sure += confidence.simd_gt(f32x8::splat(SURE)) & f32x8::ONE;
            *field += FIELD_RATE * (self.strength * confidence - *fatigue - *field) + noise[vector];
            *fatigue += FATIGUE_RATE * (FATIGUE * confidence * (1.0 - confidence) - *fatigue);
            rough_exp(*field)
        });
        let doubt = 1.0 - sure.reduce_add() / self.beliefs.cells as f32;
        self.strength = (self.strength + GAIN * (doubt - DOUBT)).clamp(STRENGTHS.0, STRENGTHS.1);
    }

    /// The likeliest variable of each cell, if together they are a solution.
    fn solution(&self) -> Option<Vec<usize>> {
        let BeliefPropagation { variables, constraints, cells, .. } = &self.beliefs;
        let mut is_chosen = vec![false; variables.len()];
        for members in constraints.iter().take(*cells) {
            // The bits of a positive float are in the order of its value.
            let likeliest = members.iter().max_by_key(|&&member| self.beliefs.marginal(member as usize).to_bits())?;
            is_chosen[*likeliest as usize] = true;
        }
        let holds = |members: &[u32]| members.iter().filter(|&&member| is_chosen[member as usize]).count() == 1;
        let chosen =
            variables.iter().zip(&is_chosen).filter_map(|(&variable, &is_chosen)| is_chosen.then_some(variable));
        constraints.iter().skip(*cells).all(holds).then(|| chosen.collect())
    }
}

/// `(1 + x/8)^8`, kept positive. It is quicker than the exponential, and the same on every machine.
#[inline(always)]
fn rough_exp(x: f32x8) -> f32x8 {
    let base = (1.0 + 0.125 * x).fast_max(f32x8::splat(0.3));
    let square = base * base;
    (square * square) * (square * square)
}
