//! Python functions as backends, branchers and propagators. `_plugins.py` gives them the forms that are called here.

use std::collections::BTreeMap;
use std::ops::ControlFlow;
use std::sync::{Arc, Mutex};

use ninefold::backend::{Backend, End, Found, Method, Refusal, Registry, Run, Search};
use ninefold::cp::{Brancher, Conflict, Decision, Propagator, Scopes, Store};
use ninefold::{Cancel, Givens, Grid, Meter, Rules, ValueSet};
use pyo3::prelude::*;

use crate::host::bad_value;
use crate::puzzle::Puzzle;

/// The backends, the branchers and the propagators, each by name.
#[derive(FromPyObject)]
pub struct Functions(BTreeMap<String, Py<PyAny>>, BTreeMap<String, Py<PyAny>>, BTreeMap<String, Py<PyAny>>);

/// A brancher or a propagator has no way to return an error, so the first is kept here, and the experiment is cancelled.
#[derive(Clone, Default)]
pub struct Failure {
    error: Arc<Mutex<Option<PyErr>>>,
    pub cancel: Cancel,
}

impl Failure {
    pub fn take(&self) -> Option<PyErr> {
        self.error.lock().ok()?.take()
    }
}

#[derive(Clone)]
struct Function {
    function: Arc<Py<PyAny>>,
    failure: Failure,
}

impl Function {
    /// Calls it with the candidates of each cell.
    fn ask<T: for<'a, 'py> FromPyObject<'a, 'py, Error: Into<PyErr>>>(&self, store: &Store) -> Option<T> {
        let candidates: Vec<Vec<u32>> =
            (0..store.cells()).map(|cell| store.candidates(cell).iter().map(u32::from).collect()).collect();
        let answer =
            Python::attach(|py| self.function.bind(py).call1((candidates,))?.extract::<T>().map_err(Into::into));
        let keep = |error| {
            drop(self.failure.error.lock().map(|mut first| _ = first.get_or_insert(error)));
            self.failure.cancel.raise();
        };
        answer.map_err(keep).ok()
    }
}

impl Functions {
    pub fn registry(self, failure: &Failure) -> PyResult<Registry> {
        let mut registry = Registry::builtin();
        let shared = |(name, function)| (name, Function { function: Arc::new(function), failure: failure.clone() });
        for (name, function) in self.0.into_iter().map(shared) {
            registry.add(Method::new(&name, "a Python function", move |_| Ok(function.clone()))).map_err(bad_value)?;
        }
        for (name, function) in self.1.into_iter().map(shared) {
            registry.add_brancher(&name, move |_| function.clone()).map_err(bad_value)?;
        }
        for (name, function) in self.2.into_iter().map(shared) {
            let make = move |rules: &Rules| OnWholeGrid { function: function.clone(), cells: rules.cells() };
            registry.add_propagator(&name, make).map_err(bad_value)?;
        }
        Ok(registry)
    }
}

impl Brancher for Function {
    fn choose(&mut self, store: &Store) -> Option<Decision> {
        let (cell, value): (usize, Option<u8>) = self.ask::<Option<_>>(store)??;
        Some(value.map_or(Decision::on(cell), |value| Decision::assign(cell, value)))
    }
}

/// A propagator that is run again whenever any cell changes.
struct OnWholeGrid {
    function: Function,
    cells: usize,
}

impl Propagator for OnWholeGrid {
    fn scopes(&self) -> Scopes {
        Scopes::of_cells(std::iter::once(0..self.cells))
    }

    fn propagate(&mut self, _: usize, store: &mut Store) -> Result<(), Conflict> {
        let removals: Vec<(usize, u8)> = self.function.ask(store).unwrap_or_default();
        removals.into_iter().try_for_each(|(cell, value)| store.remove(cell, ValueSet::of(value)))
    }
}

impl Backend for Function {
    fn prepare(&self, rules: &Arc<Rules>) -> Result<Box<dyn Search>, Refusal> {
        Ok(Box::new(Solving { function: self.function.clone(), rules: rules.clone() }))
    }
}

struct Solving {
    function: Arc<Py<PyAny>>,
    rules: Arc<Rules>,
}

impl Search for Solving {
    fn run(&mut self, givens: &Givens, seed: u64, meter: &mut Meter, found: Found<'_>) -> Run {
        Python::attach(|py| {
            self.try_run(py, givens, seed, meter, found)
                .unwrap_or_else(|error| Run::new(End::Crashed(error.to_string())))
        })
    }
}

impl Solving {
    fn try_run(&self, py: Python<'_>, givens: &Givens, seed: u64, meter: &Meter, found: Found<'_>) -> PyResult<Run> {
        let puzzle = ninefold::Puzzle::new(self.rules.clone(), givens.grid().clone()).map_err(bad_value)?;
        let puzzle = givens.excluded().iter().fold(puzzle, |puzzle, &(cell, values)| puzzle.excluding(cell, values));
        let search = self.function.bind(py).call1((Puzzle(puzzle.into()), seed))?;
        let mut solutions = search.try_iter()?;
        let end = loop {
            let Some(values) = solutions.next() else { break ending(&search)? };
            match Grid::new(&values?.extract::<Vec<u8>>()?).map(|grid| (found(&grid), meter.check())) {
                Err(error) => break End::Wrong(format!("a solution is not a grid: {error}")),
                Ok((ControlFlow::Break(()), _)) => break End::CallerStopped,
                Ok((_, Err(limit))) => break limit.into(),
                Ok(_) => {}
            }
        };
        let mut run = Run::new(end);
        run.counters = search.getattr("counters")?.extract::<BTreeMap<String, u64>>()?.into_iter().collect();
        Ok(run)
    }
}

/// How a search ended that has no more solutions to give.
fn ending(search: &Bound<'_, PyAny>) -> PyResult<End> {
    Ok(match search.getattr("refusal")?.extract::<Option<String>>()? {
        Some(reason) => End::Refused(Refusal::new(reason)),
        None if search.getattr("is_complete")?.is_truthy()? => End::Exhausted,
        None => End::GaveUp,
    })
}

/// Serves an experiment as its worker, with these functions beside the built-in backends.
#[pyfunction]
pub fn serve(functions: Functions) -> PyResult<()> {
    ninefold::worker::serve_if_requested(&functions.registry(&Failure::default())?);
    Ok(())
}
