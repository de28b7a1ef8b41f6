//! Constraint programming: the propagation engine inside a search.

mod options;

use std::ops::ControlFlow;
use std::sync::Arc;

use super::{Backend, End, Found, Refusal, Run, Search};
use crate::cp::{LearningSearcher, Observer, OwnObserver, Scheme, SearchError, Searcher, Strategy};
use crate::model::Givens;
use crate::puzzle::Rules;
use crate::util::budget::Meter;
pub(super) use options::{NAME, method};

struct Cp {
    scheme: Scheme,
    strategy: Strategy,
    observers: Vec<OwnObserver>,
    learns: bool,
}

impl Backend for Cp {
    fn prepare(&self, rules: &Arc<Rules>) -> Result<Box<dyn Search>, Refusal> {
        if self.learns {
            return Ok(Box::new(Learning(LearningSearcher::new(rules, self.scheme, self.strategy.fail_limit))));
        }
        let searcher = Searcher::new(rules, self.scheme, self.strategy.clone());
        Ok(Box::new(Propagating { searcher, rules: rules.clone(), observers: self.observers.clone() }))
    }
}

struct Learning(LearningSearcher);

impl Search for Learning {
    fn run(&mut self, givens: &Givens, seed: u64, meter: &mut Meter, found: Found<'_>) -> Run {
        let end = End::of_search(self.0.run(givens, seed, meter, found));
        Run::new(end).with_statistics(self.0.statistics())
    }
}

struct Propagating {
    searcher: Searcher,
    rules: Arc<Rules>,
    observers: Vec<OwnObserver>,
}

impl Propagating {
    /// Runs under the observers of the spec, each made afresh, and under the `caller`'s.
    fn run_watched(
        &mut self,
        givens: &Givens,
        seed: u64,
        meter: &mut Meter,
        caller: Option<&mut dyn Observer>,
        found: Found<'_>,
    ) -> Run {
        let mut own: Vec<_> = self.observers.iter().map(|own| (own.make)(&self.rules)).collect();
        let mut observers: Vec<&mut dyn Observer> = Vec::new();
        own.iter_mut().for_each(|observer| observers.push(observer.as_mut()));
        caller.into_iter().for_each(|observer| observers.push(observer));
        let end = end_of(self.searcher.run(givens, seed, meter, &mut observers, found));
        let run = Run::new(end).with_statistics(self.searcher.statistics());
        own.iter().flat_map(|observer| observer.counters()).fold(run, |run, (name, value)| {
            match run.counters.get(name) {
                None => run.counting(name, value),
                Some(_) => Run::new(End::Crashed(format!("an observer's counter `{name}` has the name of another"))),
            }
        })
    }
}

impl Search for Propagating {
    fn run(&mut self, givens: &Givens, seed: u64, meter: &mut Meter, found: Found<'_>) -> Run {
        self.run_watched(givens, seed, meter, None, found)
    }

    fn run_observed(
        &mut self,
        givens: &Givens,
        seed: u64,
        meter: &mut Meter,
        observer: &mut dyn Observer,
        found: Found<'_>,
    ) -> Run {
        self.run_watched(givens, seed, meter, Some(observer), found)
    }
}

fn end_of(result: Result<ControlFlow<()>, SearchError>) -> End {
    match result {
        Ok(flow) => End::of_search(Ok(flow)),
        Err(SearchError::Stopped(stop)) => End::of_search(Err(stop)),
        Err(SearchError::BadDecision(decision)) => End::Crashed(format!(
            "the brancher's decision on cell {} does not split the candidates of an open cell",
            decision.cell()
        )),
    }
}
