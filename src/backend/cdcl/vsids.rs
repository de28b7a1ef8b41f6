//! VSIDS: branch on the variable that has had most to do with recent conflicts.
//!
//! It is from Moskewicz and others, "Chaff: Engineering an Efficient SAT Solver" (2001). As in MiniSat, the scores
//! decay by making each bump larger than the last.

use smallvec::SmallVec;

use super::trail::Trail;

/// What a score is worth after each conflict.
const DECAY: f32 = 0.98;
/// How many of the most active variables a decision chooses among.
const SHORTLIST: usize = 8;
/// Past this increment all the scores are scaled down, before they can overflow.
const RESCALE_AT: f32 = 1e25;
const NOT_IN_HEAP: u32 = u32::MAX;

/// A binary heap of variables, with the highest score on top.
pub(super) struct Vsids {
    scores: Vec<f32>,
    heap: Vec<u32>,
    /// For each variable, its index in the heap.
    indexes: Vec<u32>,
    increment: f32,
}

impl Vsids {
    pub fn new(variables: usize) -> Self {
        let all = || (0..variables as u32).collect();
        Self { scores: vec![0.0; variables], heap: all(), indexes: all(), increment: 1.0 }
    }

    #[inline]
    pub fn bump(&mut self, variable: usize, weight: f32) {
        self.scores[variable] += self.increment * weight;
        if self.indexes[variable] != NOT_IN_HEAP {
            self.sift_up(self.indexes[variable] as usize, variable as u32);
        }
    }

    pub fn decay(&mut self) {
        self.increment /= DECAY;
        if self.increment > RESCALE_AT {
            self.scores.iter_mut().for_each(|score| *score /= self.increment);
            self.increment = 1.0;
        }
    }

    /// Puts a variable back in the heap, unless it is there.
    #[inline]
    pub fn insert(&mut self, variable: usize) {
        if self.indexes[variable] == NOT_IN_HEAP {
            self.heap.push(0);
            self.sift_up(self.heap.len() - 1, variable as u32);
        }
    }

    /// Of the most active open variables, the one with the highest score for its number of alternatives. As with
    /// dom/wdeg, a decision that has few is soon followed by the last of them.
    pub fn choose(&mut self, trail: &Trail) -> Option<usize> {
        let mut shortlist = SmallVec::<[usize; SHORTLIST]>::new();
        let (mut choice, mut best) = (None, -1.0);
        while let Some(variable) = std::iter::from_fn(|| self.pop()).find(|&variable| trail.is_open(variable)) {
            shortlist.push(variable);
            let merit = self.scores[variable] / trail.exactly_one.fewest_alternatives(variable) as f32;
            if merit > best {
                (choice, best) = (Some(variable), merit);
            }
            if shortlist.len() == SHORTLIST || self.scores[variable] <= best {
                break;
            }
        }
        shortlist.into_iter().for_each(|variable| self.insert(variable));
        choice
    }

    fn pop(&mut self) -> Option<usize> {
        let top = *self.heap.first()?;
        let last = self.heap.pop()?;
        if top != last {
            self.sift_down(0, last);
        }
        self.indexes[top as usize] = NOT_IN_HEAP;
        Some(top as usize)
    }

    fn score(&self, variable: u32) -> f32 {
        self.scores[variable as usize]
    }

    /// Puts a variable in the heap at `index` or above.
    fn sift_up(&mut self, mut index: usize, variable: u32) {
        while index > 0 {
            let parent = (index - 1) / 2;
            if self.score(self.heap[parent]) >= self.score(variable) {
                break;
            }
            self.put(index, self.heap[parent]);
            index = parent;
        }
        self.put(index, variable);
    }

    /// Puts a variable in the heap at `index` or below.
    fn sift_down(&mut self, mut index: usize, variable: u32) {
        while let Some(&left) = self.heap.get(2 * index + 1) {
            let goes_right = self.heap.get(2 * index + 2).is_some_and(|&right| self.score(right) > self.score(left));
            let child = 2 * index + 1 + usize::from(goes_right);
            if self.score(self.heap[child]) <= self.score(variable) {
                break;
            }
            self.put(index, self.heap[child]);
            index = child;
        }
        self.put(index, variable);
    }

    fn put(&mut self, index: usize, variable: u32) {
        self.heap[index] = variable;
        self.indexes[variable as usize] = index as u32;
    }
}
