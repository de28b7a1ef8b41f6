//! `count --estimate`: the number of solutions, with a 95% interval.

use crate::analysis::{Analyst, Estimate, Improper};
use crate::app::cli::pipeline::{Finding, Item, Task};
use crate::io::format::table::Value;
use crate::puzzle::Puzzle;
use crate::util::text::thousands;

pub(super) struct Estimating {
    pub analyst: Analyst,
    pub samples: u64,
}

pub(super) struct Estimated(Result<Estimate, Improper>);

impl Task for Estimating {
    type Finding = Estimated;

    fn run(&mut self, puzzles: &[Puzzle], take: impl FnMut(Estimated)) {
        let estimate = |puzzle| Estimated(self.analyst.estimate(puzzle, self.samples).map_err(Improper::from));
        puzzles.iter().map(estimate).for_each(take);
    }
}

/// The estimate and the ends of its interval, such as `6.671e21`.
fn in_words(found: &Estimate) -> [String; 3] {
    let scientific = |log10: f64| match 10f64.powf(log10.fract()) {
        mantissa if mantissa >= 9.9995 => format!("1.000e{}", log10.floor() + 1.0),
        mantissa => format!("{mantissa:.3}e{}", log10.floor()),
    };
    if found.exact { [(); 3].map(|()| found.estimate.to_string()) } else { found.log10.map(scientific) }
}

impl Finding for Estimated {
    const COLUMNS: &[&str] = &["status", "estimate", "low", "high", "log10", "exact", "rough", "samples", "reason"];

    fn status(&self) -> (&'static str, bool) {
        match &self.0 {
            Ok(found) => (if found.exact { "counted" } else { "estimated" }, true),
            Err(improper) => (improper.status(), false),
        }
    }

    fn line(&self, _: &Item<'_>, out: &mut Vec<u8>) {
        out.extend(self.0.as_ref().map_or(self.status().0.to_owned(), |found| in_words(found).join(" ")).bytes());
    }

    fn pretty(&self, _: &Item<'_>) -> String {
        let Ok(found) = &self.0 else { return String::new() };
        let ([estimate, low, high], samples) = (in_words(found), thousands(found.samples));
        let caution =
            if found.rough { "The samples differ too much for a close interval: more may help.\n" } else { "" };
        match found.exact {
            true => format!("exactly {estimate} solution{}\n", if found.estimate == 1.0 { "" } else { "s" }),
            false => {
                format!("about {estimate} solutions; 95% interval {low} to {high}, from {samples} samples\n{caution}")
            }
        }
    }

    fn fields(&self, _: &Item<'_>) -> Vec<Value> {
        let Ok(found) = &self.0 else { return Vec::new() };
        let numbers = [found.estimate, found.low, found.high].map(Value::json);
        let rest =
            [Value::json(found.log10), Value::Bool(found.exact), Value::Bool(found.rough), Value::Count(found.samples)];
        numbers.into_iter().chain(rest).collect()
    }

    fn reason(&self, _: &Item<'_>) -> Option<String> {
        self.0.as_ref().err().map(ToString::to_string)
    }
}
