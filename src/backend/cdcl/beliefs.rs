//! Belief propagation between the exactly-one constraints, which estimates each variable's marginal: the share of the
//! solutions in which it is true. Where there are many solutions, deciding on the largest marginal each time often
//! needs no backtracking.
//!
//! See Kschischang, Frey and Loeliger, "Factor Graphs and the Sum-Product Algorithm" (2001). Messages and marginals
//! are kept as odds.

use super::trail::Trail;

/// How much of a variable's message to a constraint is left out of the constraint's message back. Exact belief
/// propagation has 1, and grows overconfident on the short cycles of a grid.
const DISCOUNT: f32 = 0.9;
/// A bound on messages, which keeps their products finite.
const LARGEST_MESSAGE: f32 = 1e5;

pub(super) struct BeliefPropagation {
    /// For each variable, the product of the messages to it.
    marginals: Vec<f32>,
    /// From each constraint to each of its members, in the order of the constraints.
    messages_out: Vec<f32>,
    /// Working space: the messages to one constraint from its open members.
    messages_in: Vec<f32>,
    /// Each open member of each constraint, with the index of the message to it.
    edges: Vec<(u32, u32)>,
    /// Where the edges of each constraint end, for those that have any.
    ends: Vec<usize>,
    pub messages_sent: u64,
}

impl BeliefPropagation {
    /// For the first `variables`, which are those of the exactly-one constraints.
    pub fn new(variables: usize, trail: &Trail) -> Self {
        let memberships = trail.exactly_one.members.iter().map(<[_]>::len).sum();
        Self {
            marginals: vec![1.0; variables],
            messages_out: vec![1.0; memberships],
            messages_in: Vec::new(),
            edges: Vec::new(),
            ends: Vec::new(),
            messages_sent: 0,
        }
    }

    pub fn reset(&mut self) {
        self.marginals.fill(1.0);
        self.messages_out.fill(1.0);
    }

    pub fn messages_a_round(&self) -> usize {
        self.edges.len()
    }

    /// In each round, every constraint in turn takes the messages of its open members and answers them.
    pub fn pass_messages(&mut self, trail: &Trail, rounds: usize) {
        self.list_edges(trail);
        self.messages_sent += (self.messages_out.len() + rounds * self.edges.len()) as u64;
        for _ in 0..rounds {
            let mut start = 0;
            for &end in &self.ends {
                let edges = &self.edges[start..end];
                start = end;
                // A variable passes on what all its other constraints have told it.
                let message_in = |&(variable, index): &(u32, u32)| {
                    self.marginals[variable as usize] / self.messages_out[index as usize]
                };
                self.messages_in.clear();
                self.messages_in.extend(edges.iter().map(message_in));
                let total: f32 = self.messages_in.iter().sum();
                for (&(variable, index), &message_in) in edges.iter().zip(&self.messages_in) {
                    let message_out = 1.0 / (total - DISCOUNT * message_in);
                    let message_out = message_out.clamp(1.0 / LARGEST_MESSAGE, LARGEST_MESSAGE);
                    self.messages_out[index as usize] = message_out;
                    self.marginals[variable as usize] = message_in * message_out;
                }
            }
        }
    }

    fn list_edges(&mut self, trail: &Trail) {
        self.ends.clear();
        self.edges.clear();
        let mut first = 0;
        for members in trail.exactly_one.members.iter() {
            let edges = members.iter().copied().zip(first..);
            self.edges.extend(edges.filter(|&(variable, _)| trail.is_open(variable as usize)));
            first += members.len() as u32;
            if self.edges.len() > *self.ends.last().unwrap_or(&0) {
                self.ends.push(self.edges.len());
            }
        }
    }

    /// The open variable that is most likely to be true, once `noise` is added to each probability.
    pub fn largest_marginal(&self, trail: &Trail, mut noise: impl FnMut() -> f32) -> Option<usize> {
        let open = self.marginals.iter().enumerate().filter(|&(variable, _)| trail.is_open(variable));
        let chances = open.map(|(variable, odds)| (variable, odds / (1.0 + DISCOUNT * odds) + noise()));
        chances.reduce(|best, next| if next.1 > best.1 { next } else { best }).map(|(variable, _)| variable)
    }
}
