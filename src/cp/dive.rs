//! Random paths down the search tree, whose weights estimate the number of solutions (Knuth, "Estimating the efficiency
//! of backtrack programs", 1975).

use rand::RngExt;

use super::engine::{Engine, Halt};
use crate::util::bits::ValueSet;
use crate::util::budget::{Limit, Meter};
use crate::util::rng::Rng;

impl Engine {
    /// Goes from the loaded puzzle to a solution or a dead end, and back. The weight of a solution is the product of
    /// the numbers of choices on the way, and that of a dead end is 0, so the mean weight is the number of solutions.
    /// This gives the weight's logarithm to base 10.
    pub fn dive(&mut self, rng: &mut Rng, meter: &mut Meter) -> Result<f64, Limit> {
        let (root, mut weight) = (self.store.mark(), 0.0);
        while let Some(cell) = self.store.open_cells().min_by_key(|&cell| self.store.size(cell)) {
            meter.tick(self.store.cells())?;
            // Leaving out the values that fail at once keeps the mean, and makes dead ends rare.
            let (mark, mut choices) = (self.store.mark(), Vec::new());
            for value in self.store.candidates(cell).iter() {
                choices.extend(self.goes_on_with(cell, value, meter)?.then_some(value));
                self.undo(mark);
            }
            weight += (choices.len() as f64).log10();
            if choices.is_empty() {
                break;
            }
            self.goes_on_with(cell, choices[rng.random_range(0..choices.len() as u32) as usize], meter)?;
        }
        self.undo(root);
        Ok(weight)
    }

    fn goes_on_with(&mut self, cell: usize, value: u8, meter: &mut Meter) -> Result<bool, Limit> {
        match self.decide(cell, ValueSet::of(value), meter) {
            Ok(()) => Ok(true),
            Err(Halt::Conflict) => Ok(false),
            Err(Halt::Limit(limit)) => Err(limit),
        }
    }
}
