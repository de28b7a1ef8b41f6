//! Nogoods from restarts (Lecoutre, Saïs, Tabary and Vidal, "Nogood Recording from Restarts", 2007). A decision that was
//! refuted under some others stays refuted wherever those hold, so a restart does not search that subtree again.

use std::collections::VecDeque;

use crate::cp::words::Author;
use crate::cp::{Decision, Engine, Halt, Store};
use crate::util::budget::Meter;

/// Every path is read at every node, so only the latest are kept.
const MOST_PATHS: usize = 32;

#[derive(Clone, Copy)]
enum Step {
    Taken(Decision),
    Refuted(Decision),
}

#[derive(Default)]
pub(super) struct Nogoods {
    /// From the root to the node in hand.
    path: Vec<Step>,
    /// The paths at which the search restarted.
    recorded: VecDeque<Vec<Step>>,
}

impl Nogoods {
    pub fn clear(&mut self) {
        self.path.clear();
        self.recorded.clear();
    }

    /// Follows a branch that leaves the node at `depth - 1` of the path.
    pub fn follow(&mut self, decision: Decision, is_refutation: bool, depth: usize) {
        self.path.truncate(depth - 1);
        self.path.push(if is_refutation { Step::Refuted(decision) } else { Step::Taken(decision) });
    }

    /// Records the path, on a restart. No solution may have been found, or a refuted subtree could have one.
    pub fn record(&mut self) {
        if self.recorded.len() == MOST_PATHS {
            self.recorded.pop_front();
        }
        self.recorded.push_back(self.path.clone());
    }

    /// Removes all that the nogoods rule out, and propagates that.
    pub fn propagate(&self, engine: &mut Engine, meter: &mut Meter) -> Result<(), Halt> {
        while let Some(refuted) = self.recorded.iter().find_map(|path| first_to_refute(path, &engine.store)) {
            let others = engine.store.candidates(refuted.cell()).without(refuted.values());
            engine.narrow(Author::NOGOOD, refuted.cell(), others, meter)?;
        }
        Ok(())
    }
}

/// A refuted decision that is still possible, though all those that were taken before it hold.
fn first_to_refute(path: &[Step], store: &Store) -> Option<Decision> {
    for &step in path {
        match step {
            Step::Taken(taken) if !store.candidates(taken.cell()).without(taken.values()).is_empty() => break,
            Step::Refuted(refuted) if !(store.candidates(refuted.cell()) & refuted.values()).is_empty() => {
                return Some(refuted);
            }
            _ => {}
        }
    }
    None
}
