//! The ant colony system of Lloyd and Amos, "Solving Sudoku with Ant Colony Optimization" (2019).
//!
//! Each ant fills a copy of the grid, choosing values by their pheromone and following the singles.
//! The best grid so far is reinforced, and its score evaporates so that it cannot lead for ever.

use std::marker::PhantomData;
use std::sync::Arc;

use rand::RngExt;

use super::singles::{ConstraintGraph, PartialAssignment};
use super::{Backend, End, Found, Method, Refusal, Run, Search};
use crate::cp::with_word;
use crate::model::{Givens, Grid};
use crate::puzzle::Rules;
use crate::util::bits::Bits;
use crate::util::budget::{Limit, Meter};
use crate::util::rng::{self, Rng};

/// How far a choice moves its own pheromone back towards the initial amount, to send the next ant elsewhere.
const LOCAL_DECAY: f32 = 0.1;

pub(super) fn method() -> Method {
    Method::new("ants", "Lloyd and Amos's ant colony system; finds one solution, or gives up", |options| {
        Ok(Ants {
            count: options.within("ants", 1..=1000)?,
            greed: options.within("greed", 0.0..=1.0)?,
            rho: options.within("rho", 0.0..=1.0)?,
            evaporation: options.within("evaporation", 0.0..=1.0)?,
            most_rounds: options.patience()?,
        })
    })
    .with_option("ants", &["10", "30"], "the number of ants in the colony")
    .with_option(
        "greed",
        &["0.1", "0.9"],
        "the chance that an ant takes the value with most pheromone, instead of drawing one",
    )
    .with_option("rho", &["0.9", "0.5"], "how far the best grid's pheromone moves towards its score in each round")
    .with_option(
        "evaporation",
        &["0.005", "0"],
        "the share of the best score that is forgotten in each round, which may be 0",
    )
    .with_option("patience", &["200000", "200"], "give up after this many rounds, or never if `endless`")
    .polling_meter()
}

#[derive(Clone, Copy)]
struct Ants {
    count: usize,
    greed: f32,
    rho: f32,
    evaporation: f32,
    most_rounds: u64,
}

impl Backend for Ants {
    fn prepare(&self, rules: &Arc<Rules>) -> Result<Box<dyn Search>, Refusal> {
        let (options, rules) = (*self, rules.clone());
        Ok(with_word!(rules.value_count(), Word => Box::new(AntSearch::<Word> { options, rules, word: PhantomData })))
    }
}

struct AntSearch<B> {
    options: Ants,
    rules: Arc<Rules>,
    word: PhantomData<B>,
}

impl<B: Bits> Search for AntSearch<B> {
    fn run(&mut self, givens: &Givens, seed: u64, meter: &mut Meter, found: Found<'_>) -> Run {
        let mut colony = Colony {
            options: self.options,
            value_count: self.rules.value_count(),
            initial_pheromone: 1.0 / self.rules.cells() as f32,
            pheromone: Vec::new(),
            rng: rng::seeded(seed),
            rounds: 0,
            choices: 0,
        };
        let end = self.search(&mut colony, givens, meter, found).unwrap_or_else(End::from);
        Run::new(end).counting("rounds", colony.rounds).counting("choices", colony.choices)
    }
}

impl<B: Bits> AntSearch<B> {
    fn search(&self, colony: &mut Colony, givens: &Givens, meter: &mut Meter, found: Found<'_>) -> Result<End, Limit> {
        let mut graph = ConstraintGraph::new(&self.rules, meter)?;
        // Singles keep every solution, so what they settle alone is proved.
        let Some(start) = PartialAssignment::<B>::new(&graph, givens) else { return Ok(End::Exhausted) };
        if start.is_full() {
            return Ok(Ok(found(&start.grid())).into());
        }
        graph.drop_idle_peers(&start);
        let solution = colony.forage(&graph, &start, meter)?;
        Ok(if solution.is_some_and(|grid| found(&grid).is_break()) { End::CallerStopped } else { End::GaveUp })
    }
}

struct Colony {
    options: Ants,
    value_count: usize,
    initial_pheromone: f32,
    /// By cell, and then by value.
    pheromone: Vec<f32>,
    rng: Rng,
    rounds: u64,
    choices: u64,
}

impl Colony {
    /// Sends the ants out round after round, until one fills its grid or the rounds run out.
    fn forage<B: Bits>(
        &mut self,
        graph: &ConstraintGraph,
        start: &PartialAssignment<B>,
        meter: &mut Meter,
    ) -> Result<Option<Grid>, Limit> {
        let cells = start.values.len();
        self.pheromone = vec![self.initial_pheromone; cells * self.value_count];
        let mut ants = vec![start.clone(); self.options.count];
        let mut positions = vec![0; self.options.count];
        let (mut best, mut best_score) = (start.clone(), 0.0);
        while self.rounds < self.options.most_rounds {
            self.rounds += 1;
            ants.iter_mut().for_each(|ant| ant.reset_to(start));
            positions.fill_with(|| self.rng.random_range(0..cells));
            // The ants move in step, so that each feels the others' local updates.
            for _ in 0..cells {
                meter.tick(ants.len() * (self.value_count + graph.narrowing_work))?;
                for (ant, cell) in ants.iter_mut().zip(&mut positions) {
                    if ant.candidates[*cell].any() {
                        ant.choose(graph, *cell, self.pick(*cell, ant.candidates[*cell]));
                    }
                    *cell = if *cell + 1 == cells { 0 } else { *cell + 1 };
                }
            }
            let leader = ants.iter().max_by_key(|ant| ant.filled).expect("there is an ant");
            if leader.is_full() {
                return Ok(Some(leader.grid()));
            }
            let score = cells as f32 / (cells - leader.filled) as f32;
            if score > best_score {
                best.reset_to(leader);
                best_score = score;
            }
            // The global update.
            for (cell, &value) in best.values.iter().enumerate().filter(|&(_, &value)| value != 0) {
                let trail = &mut self.pheromone[cell * self.value_count + usize::from(value) - 1];
                *trail += self.options.rho * (best_score - *trail);
            }
            best_score *= 1.0 - self.options.evaporation;
        }
        Ok(None)
    }

    /// Takes the candidate with most pheromone, or draws one in proportion to it, and makes the local update.
    fn pick<B: Bits>(&mut self, cell: usize, candidates: B) -> usize {
        self.choices += 1;
        let trails = &mut self.pheromone[cell * self.value_count..][..self.value_count];
        let value = if self.rng.random::<f32>() < self.options.greed {
            candidates.ones().reduce(|best, value| if trails[value] > trails[best] { value } else { best })
        } else {
            let mut left = self.rng.random::<f32>() * candidates.ones().map(|value| trails[value]).sum::<f32>();
            candidates.ones().find(|&value| {
                left -= trails[value];
                left < 0.0
            })
        };
        // Rounding can carry the draw past the last value.
        let value = value.unwrap_or(candidates.highest());
        trails[value] += LOCAL_DECAY * (self.initial_pheromone - trails[value]);
        value
    }
}
