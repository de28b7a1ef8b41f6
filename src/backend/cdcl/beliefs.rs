//! Belief propagation between the exactly-one constraints, which estimates each variable's marginal: the share of the
//! solutions in which it is true.
//!
//! See Kschischang, Frey and Loeliger, "Factor Graphs and the Sum-Product Algorithm" (2001). Messages and marginals
//! are kept as odds. Constraints that share no variable are updated together, one in each lane of a vector.

use wide::f32x8;

use super::trail::Trail;
use crate::util::lists::Lists;

pub(super) const LANES: usize = 8;
/// A bound on messages, which keeps their products finite.
const LARGEST_MESSAGE: f32 = 1e5;

/// The factor graph of the variables that were open when it was made, which it numbers from 0.
///
/// A variable has a *slot* for its prior, and one for each of its constraints. The priors come first, in the order of
/// the variables. A round goes through the slots in order: each takes the marginal from the variable's previous slot,
/// and puts its own new message in place of its old one.
#[derive(Clone)]
pub(super) struct BeliefPropagation {
    /// For each variable, its number in the trail.
    pub variables: Vec<usize>,
    /// The members of each constraint. Those of the first `cells` hold every variable once.
    pub constraints: Lists<u32>,
    pub cells: usize,
    /// By slot, the variable's previous slot. For a lane that is not in use, it is one whose marginal is 0.
    sources: Vec<[u32; LANES]>,
    /// By slot, the marginal after its update.
    marginals: Vec<f32>,
    /// By slot, the prior, or the reciprocal of the constraint's message.
    factors: Vec<f32x8>,
    /// For each block of constraints that are updated together, the most members that one has.
    block_lengths: Vec<usize>,
    /// Working space: the messages to a block.
    messages_in: Vec<f32x8>,
}

impl BeliefPropagation {
    /// For the first `candidates` variables of a trail that is at level 0, and fully propagated.
    pub fn new(candidates: usize, trail: &Trail) -> Self {
        let variables: Vec<_> = (0..candidates).filter(|&variable| trail.is_open(variable)).collect();
        let mut numbers = vec![None; candidates];
        (0..).zip(&variables).for_each(|(number, &variable)| numbers[variable] = Some(number));
        let open = trail.exactly_one.members.iter().map(|members| members.iter().filter_map(|&m| numbers[m as usize]));
        let constraints: Lists<u32> = open.filter(|members| members.clone().next().is_some()).collect();
        let layers = layers(&constraints, variables.len());

        let prior_vectors = variables.len() / LANES + 1;
        let unused = [variables.len() as u32; LANES];
        let (mut sources, mut block_lengths) = (vec![unused; prior_vectors], Vec::new());
        let mut last_slots: Vec<_> = (0..variables.len() as u32).collect();
        for block in layers.iter().flat_map(|layer| layer.chunks(LANES)) {
            let (start, length) = (sources.len(), constraints[block[block.len() - 1]].len());
            sources.resize(start + length, unused);
            block_lengths.push(length);
            for (lane, &constraint) in block.iter().enumerate() {
                for (vector, &member) in (start..).zip(&constraints[constraint]) {
                    let slot = (vector * LANES + lane) as u32;
                    sources[vector][lane] = std::mem::replace(&mut last_slots[member as usize], slot);
                }
            }
        }
        sources.as_flattened_mut()[..variables.len()].copy_from_slice(&last_slots);

        let mut beliefs = Self {
            cells: layers.first().map_or(0, Vec::len),
            marginals: vec![0.0; sources.len() * LANES],
            factors: vec![f32x8::ONE; sources.len()],
            messages_in: vec![f32x8::ZERO; block_lengths.iter().copied().max().unwrap_or(0)],
            variables,
            constraints,
            sources,
            block_lengths,
        };
        beliefs.reset();
        beliefs
    }

    pub fn reset(&mut self) {
        self.factors.fill(f32x8::ONE);
        self.marginals.fill(1.0);
        self.marginals[self.variables.len()] = 0.0;
    }

    /// The work of a round.
    pub fn slots(&self) -> usize {
        self.marginals.len()
    }

    /// The vectors that the priors fill. The last has at least one lane to spare.
    pub fn prior_vectors(&self) -> usize {
        self.variables.len() / LANES + 1
    }

    /// The odds of a variable after the last round.
    #[inline]
    pub fn marginal(&self, variable: usize) -> f32 {
        self.marginals[self.sources.as_flattened()[variable] as usize]
    }

    /// Gives each vector of variables the positive priors that `prior` makes from its number and its marginals. Then
    /// every constraint takes the messages of its members, and answers them.
    ///
    /// The `discount` is how much of a variable's message to a constraint is left out of the answer. Exact belief
    /// propagation has 1, and grows overconfident on the short cycles of a grid.
    #[inline]
    pub fn round(&mut self, discount: f32, mut prior: impl FnMut(usize, f32x8) -> f32x8) {
        for vector in 0..self.prior_vectors() {
            let marginal = gather(&self.marginals, &self.sources[vector]);
            let factor = prior(vector, marginal);
            let old_factor = std::mem::replace(&mut self.factors[vector], factor);
            self.marginals.as_chunks_mut().0[vector] = (marginal * factor / old_factor).to_array();
        }
        self.update_constraints(f32x8::splat(discount));
    }

    fn update_constraints(&mut self, discount: f32x8) {
        let (least, most) = (f32x8::splat(1.0 / LARGEST_MESSAGE), f32x8::splat(LARGEST_MESSAGE));
        let mut start = self.prior_vectors();
        for &length in &self.block_lengths {
            let (factors, messages_in) = (&mut self.factors[start..][..length], &mut self.messages_in[..length]);
            let mut total = f32x8::ZERO;
            // A variable passes on what all its other constraints have told it.
            for ((message, &factor), sources) in messages_in.iter_mut().zip(&*factors).zip(&self.sources[start..]) {
                *message = gather(&self.marginals, sources) * factor;
                total += *message;
            }
            let marginals = &mut self.marginals.as_chunks_mut().0[start..];
            for ((&message, factor), marginal) in messages_in.iter().zip(factors).zip(marginals) {
                *factor = (total - discount * message).fast_max(least).fast_min(most);
                *marginal = (message / *factor).to_array();
            }
            start += length;
        }
    }
}

/// The constraints in layers, within which no two share a variable. A layer is sorted by size, so that few lanes idle.
fn layers(constraints: &Lists<u32>, variables: usize) -> Vec<Vec<usize>> {
    let (mut layers, mut first_free) = (Vec::new(), vec![0; variables]);
    for (constraint, members) in constraints.iter().enumerate() {
        let layer = members.iter().map(|&member| first_free[member as usize]).max().unwrap_or(0);
        members.iter().for_each(|&member| first_free[member as usize] = layer + 1);
        layers.resize_with(layers.len().max(layer + 1), Vec::new);
        layers[layer].push(constraint);
    }
    layers.iter_mut().for_each(|layer| layer.sort_by_key(|&constraint| constraints[constraint].len()));
    layers
}

/// This is written out because `map` is not inlined here, which more than doubles the time of a round.
#[inline(always)]
fn gather(values: &[f32], slots: &[u32; LANES]) -> f32x8 {
    let at = |lane: usize| values[slots[lane] as usize];
    f32x8::new([at(0), at(1), at(2), at(3), at(4), at(5), at(6), at(7)])
}

#[cfg(test)]
mod tests {
    use super::super::exactly_one::ExactlyOne;
    use super::*;

    #[test]
    fn marginals_are_exact_where_there_is_no_cycle() {
        // Of the seven solutions, one has variable 2. Each of the others has 0 or 1, and 3, 4 or 5.
        let members: Lists<u32> = [vec![0, 1, 2], vec![2, 3, 4, 5]].into_iter().collect();
        let mut beliefs = BeliefPropagation::new(6, &Trail::new(6, ExactlyOne::new(6, members)));
        (0..3).for_each(|_| beliefs.round(1.0, |_, _| f32x8::ONE));
        for (variable, solutions) in [3.0, 3.0, 1.0, 2.0, 2.0, 2.0].into_iter().enumerate() {
            let odds = beliefs.marginal(variable);
            assert!((odds - solutions / (7.0 - solutions)).abs() < 1e-5, "{odds} for variable {variable}");
        }
    }
}
