//! An estimate of the number of solutions, for counts that are out of reach. `docs/unfinished.md` has the method.

use super::{Analyst, Undecided};
use crate::backend::{End, Goal};
use crate::cp::{Engine, Halt, Scheme};
use crate::puzzle::Puzzle;
use crate::util::rng;

/// A puzzle with fewer solutions than this is counted, and not sampled.
const MOST_COUNTED: u64 = 1000;
/// The mean is taken to be near normal only if the samples are worth this many of equal weight.
const FEWEST_EFFECTIVE_SAMPLES: f64 = 100.0;
/// A 95% interval reaches this many standard errors either way.
const STANDARD_ERRORS: f64 = 1.96;
/// By Markov's inequality, the mean is this many times the true count in at most 5% of runs, whatever its distribution.
const MARKOV_FACTOR: f64 = 20.0;

/// The number of a puzzle's solutions, with a 95% interval.
#[derive(Clone, Copy, Debug, PartialEq)]
#[non_exhaustive]
pub struct Estimate {
    /// The estimate. It is infinite above about 1.8e308.
    pub estimate: f64,
    /// The lower end of the interval.
    pub low: f64,
    /// Its upper end.
    pub high: f64,
    /// The logarithms to base 10 of those three, which hold counts of any size.
    pub log10: [f64; 3],
    /// Whether every solution was counted.
    pub exact: bool,
    /// Whether too few samples carried the weight for a normal interval. The interval is then far wider, and holds for
    /// any distribution.
    pub rough: bool,
    /// The samples taken.
    pub samples: u64,
}

impl Estimate {
    fn counted(count: u64) -> Self {
        let count = count as f64;
        Self {
            estimate: count,
            low: count,
            high: count,
            log10: [count.log10(); 3],
            exact: true,
            rough: false,
            samples: 0,
        }
    }
}

/// The sums of the weights and of their squares, in units of the greatest weight so that they cannot overflow.
#[derive(Default)]
struct Weights {
    samples: u64,
    log10_unit: f64,
    sum: f64,
    sum_of_squares: f64,
}

impl Weights {
    fn add(&mut self, log10_weight: f64) {
        let unit = self.log10_unit.max(log10_weight);
        let [scale, weight] = [self.log10_unit, log10_weight].map(|log10| 10f64.powf(log10 - unit));
        self.sum = self.sum * scale + weight;
        self.sum_of_squares = self.sum_of_squares * scale * scale + weight * weight;
        (self.log10_unit, self.samples) = (unit, self.samples + 1);
    }

    /// `floor` and `ceiling` are the logarithms of bounds that are certain.
    fn estimate(&self, floor: f64, ceiling: f64) -> Estimate {
        let samples = self.samples as f64;
        let (mean, effective) =
            ((self.sum / samples).log10() + self.log10_unit, self.sum.powi(2) / self.sum_of_squares);
        let rough = self.sum == 0.0 || effective < FEWEST_EFFECTIVE_SAMPLES;
        let log10 = if rough {
            [mean, mean - MARKOV_FACTOR.log10(), ceiling]
        } else {
            // Weights lean to the right, and so the interval is taken about the mean's logarithm.
            let relative_error = ((samples / effective - 1.0).max(0.0) / (samples - 1.0)).sqrt();
            let reach = STANDARD_ERRORS * relative_error * std::f64::consts::LOG10_E;
            [mean, mean - reach, mean + reach]
        };
        let log10 = log10.map(|log10| log10.max(floor).min(ceiling));
        let [estimate, low, high] = log10.map(|log10| 10f64.powf(log10));
        let [estimate, low, high] = [estimate.round(), low.floor(), high.ceil()];
        Estimate { estimate, low, high, log10, exact: false, rough, samples: self.samples }
    }
}

impl Analyst {
    /// Estimates the number of solutions from this many random paths of the search, or from as many as the budget allows.
    /// A puzzle with few solutions is counted exactly.
    ///
    /// ```
    /// let empty = ninefold::Puzzle::empty(ninefold::Rules::standard(6)?);
    /// let found = ninefold::analysis::Analyst::new().estimate(&empty, 2000)?;
    /// assert!((found.estimate / 28_200_960.0 - 1.0).abs() < 0.1 && found.low < found.high);
    /// # Ok::<(), Box<dyn std::error::Error>>(())
    /// ```
    pub fn estimate(&mut self, puzzle: &Puzzle, samples: u64) -> Result<Estimate, Undecided> {
        let meter = &mut self.budget.start();
        self.oracle.solver.set_budget(self.budget.less(self.budget.timeout.unwrap_or_default() / 2));
        let counted = self.oracle.solver.answer(puzzle, Goal::CountUpTo(MOST_COUNTED));
        match counted.end() {
            End::Exhausted => return Ok(Estimate::counted(counted.count())),
            End::Refused(_) => return Err(Undecided::of(&counted)),
            _ => {}
        }
        let mut engine = Engine::new(puzzle.rules(), Scheme { domain: false, house_bounds: true, ..Scheme::SUBSETS });
        match engine.load(puzzle.givens(), meter) {
            Ok(()) => {}
            Err(Halt::Conflict) => return Ok(Estimate::counted(0)),
            Err(Halt::Limit(limit)) => return Err(limit.into()),
        }
        let ceiling = engine.candidates().iter().map(|values| (values.len() as f64).log10()).sum();
        let (mut weights, rng) = (Weights::default(), &mut rng::seeded(self.seed));
        while weights.samples < samples.max(1) {
            match meter.check().and_then(|()| engine.dive(rng, meter)) {
                Ok(weight) => weights.add(weight),
                Err(limit) if weights.sum == 0.0 || self.budget.is_cancelled() => return Err(limit.into()),
                Err(_) => break,
            }
        }
        if weights.sum == 0.0 {
            let seen = counted.count();
            return Err(Undecided::Failed(format!("no sample reached a solution, though there are at least {seen}")));
        }
        Ok(weights.estimate((counted.count().max(1) as f64).log10(), ceiling))
    }
}
