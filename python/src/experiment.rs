//! Running experiments, reading their records, and putting questions to them.

use std::path::PathBuf;

use ninefold::backend::Registry;
use ninefold::experiment::{Experiment, Results};
use pyo3::prelude::*;

use crate::host::{bad_value, interruptible, launch, launch_script, warn};
use crate::plugins::{Failure, Functions};
use crate::puzzle::Puzzle;

/// The arguments of Python's `run_experiment`, from a dictionary.
#[derive(FromPyObject)]
#[pyo3(from_item_all)]
pub struct Campaign {
    /// A file or a bundled study, unless the spec is given as `keys`, in JSON.
    spec: PathBuf,
    keys: Option<String>,
    out: Option<PathBuf>,
    jobs: usize,
    reduced: bool,
    fresh: bool,
}

impl Campaign {
    fn experiment(&self) -> PyResult<Experiment> {
        let experiment = match &self.keys {
            None => Experiment::load(&self.spec),
            Some(keys) => Experiment::parse(&serde_json::from_str::<toml::Table>(keys).map_err(bad_value)?.to_string()),
        };
        let experiment = experiment.map_err(bad_value)?.with_jobs(self.jobs);
        let experiment = if self.reduced { experiment.reduced() } else { experiment };
        Ok(if self.fresh { experiment.afresh() } else { experiment })
    }
}

/// Gives the folder, the summary and the alarms. Any `functions` are also in the file `pickled`, for the workers.
#[pyfunction]
pub fn run_experiment(
    py: Python<'_>,
    campaign: Campaign,
    functions: Functions,
    pickled: Option<PathBuf>,
) -> PyResult<(PathBuf, String, Vec<String>)> {
    let (experiment, mut failure) = (campaign.experiment()?, Failure::default());
    let out = campaign.out.unwrap_or_else(|| PathBuf::from("out").join(experiment.name()));
    let launch = if pickled.is_some() { launch_script(py, "_worker.py", pickled)? } else { launch(py)? };
    let report = interruptible(py, None, |_, cancel| {
        failure.cancel = cancel.clone();
        experiment
            .with_cancel(cancel)
            .run(&functions.registry(&failure)?, &launch, &out, &mut |_| {})
            .map_err(bad_value)
    });
    let report = failure.take().map_or(report, Err)?;
    report.warnings().iter().chain(report.alarms()).try_for_each(|warning| warn(py, warning))?;
    Ok((out, report.summary(), report.alarms().to_vec()))
}

fn results(py: Python<'_>, source: PathBuf) -> PyResult<Results> {
    let results = py.detach(|| Results::read(source)).map_err(bad_value)?;
    results.warnings().iter().try_for_each(|warning| warn(py, warning)).map(|()| results)
}

/// Makes a `plot`, a `table` or a comparison from an order in JSON, and saves it to any `out`. Gives its rows as lines of
/// JSON, and as text.
#[pyfunction]
pub fn fill_order(
    py: Python<'_>,
    kind: &str,
    source: PathBuf,
    order: &str,
    out: Option<PathBuf>,
) -> PyResult<(String, String)> {
    let results = results(py, source)?;
    let exhibit = py.detach(|| -> Result<_, Box<dyn std::error::Error + Send + Sync>> {
        let exhibit = match (kind, &out) {
            ("plot", Some(out)) => return Ok(results.plot(&serde_json::from_str(order)?, out)?),
            ("table", _) => results.table(&serde_json::from_str(order)?)?,
            _ => results.compare(&serde_json::from_str(order)?)?,
        };
        out.iter().try_for_each(|out| exhibit.save(out))?;
        Ok(exhibit)
    });
    let exhibit = exhibit.map_err(bad_value)?;
    exhibit.warnings().iter().try_for_each(|warning| warn(py, warning))?;
    Ok((exhibit.json(), exhibit.to_string()))
}

#[pyfunction]
pub fn experiment_puzzles(py: Python<'_>, source: PathBuf, filters: Vec<String>) -> PyResult<Vec<Puzzle>> {
    let results = results(py, source)?;
    let entries = py.detach(|| results.puzzles(&filters, &Registry::builtin())).map_err(bad_value)?;
    Ok(entries.into_iter().map(Puzzle).collect())
}

#[pyfunction]
pub fn read_records(py: Python<'_>, path: PathBuf) -> PyResult<String> {
    py.detach(|| {
        serde_json::to_string(&ninefold::experiment::read_records(path).map_err(bad_value)?).map_err(bad_value)
    })
}
