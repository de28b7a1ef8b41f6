//! One entry in a spec's list of things to measure: a backend, a scheme, or an outside program.

use std::collections::BTreeMap;
use std::path::Path;

use serde::{Deserialize, Serialize};

use super::Task;
use crate::solve::worker::Launch;

/// More than any page of results could show.
const MOST_COMBINATIONS: usize = 1000;

#[derive(Clone, Debug, Default, Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
pub(super) struct Config {
    #[serde(default)]
    pub spec: String,
    name: Option<String>,
    /// Runs it on only this many puzzles of each suite.
    pub sample: Option<usize>,
    /// Options, each with the values to try.
    #[serde(default, skip_serializing)]
    vary: BTreeMap<String, Vec<toml::Value>>,
    /// The `key=value` of each varied option, once `vary` has been expanded.
    #[serde(skip)]
    pub varied: Vec<String>,
    /// The place in the spec's list of the entry that it was expanded from.
    #[serde(skip)]
    pub entry: usize,
    /// An outside program and its arguments.
    command: Option<Vec<String>>,
    form: Option<Form>,
}

/// What an outside program reads and answers in.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "lowercase")]
pub(super) enum Form {
    Line,
    Dimacs,
    Minizinc,
    Worker,
}

impl From<String> for Config {
    fn from(spec: String) -> Self {
        Self { spec, ..Self::default() }
    }
}

impl Config {
    /// Its name in the results.
    pub fn label(&self) -> &str {
        self.name.as_deref().unwrap_or(&self.spec)
    }

    /// The outside program, which runs in the spec's folder.
    pub fn external(&self, folder: &Path) -> Option<(Launch, Form)> {
        let ((program, arguments), form) = (self.command.as_ref()?.split_first()?, self.form?);
        let folder = std::path::absolute(folder.join(".")).unwrap_or_else(|_| folder.to_owned());
        let program = if Path::new(program).components().count() > 1 { folder.join(program) } else { program.into() };
        Some((Launch::new(program, arguments.iter().map(Into::into)).within(folder), form))
    }

    /// Whether it has all the runs of an `earlier` configuration. Samples nest, so its own may be larger.
    pub fn covers(&self, earlier: &Self) -> bool {
        let is_same = (self.label(), &self.spec, &self.command, self.form)
            == (earlier.label(), &earlier.spec, &earlier.command, earlier.form);
        is_same && self.sample.unwrap_or(usize::MAX) >= earlier.sample.unwrap_or(usize::MAX)
    }

    /// Whether it can take many puzzles at once.
    pub fn takes_batches(&self) -> bool {
        !matches!(self.form, Some(Form::Dimacs | Form::Minizinc))
    }

    /// One configuration for each combination of the options that it varies. `entry` is its place in the list.
    pub fn expanded(mut self, entry: usize, task: Task) -> Result<Vec<Self>, String> {
        self.check(task).map_err(|problem| format!("`{}`: {problem}", self.label()))?;
        let vary = std::mem::take(&mut self.vary);
        let mut configs = vec![Self { entry, ..self }];
        for (key, values) in &vary {
            let with = |config: &Self, value: &toml::Value| {
                let setting = format!("{key}={}", value.as_str().map_or_else(|| value.to_string(), str::to_owned));
                // `cp` takes its first option after a colon. A spec that is only options has no name before it.
                let joint = match config.spec.as_str() {
                    "" => "",
                    spec if spec.contains('=') => ",",
                    _ => ":",
                };
                let name = config.name.as_ref().map(|name| format!("{name} {setting}"));
                let spec = format!("{}{joint}{setting}", config.spec);
                let varied = config.varied.iter().cloned().chain([setting]).collect();
                Self { spec, name, varied, ..config.clone() }
            };
            configs = configs.iter().flat_map(|config| values.iter().map(|value| with(config, value))).collect();
        }
        Ok(configs)
    }

    fn check(&self, task: Task) -> Result<(), String> {
        let combinations = self.vary.values().fold(1usize, |all, values| all.saturating_mul(values.len()));
        let problem = match self {
            Self { sample: Some(0), .. } => "a sample needs at least one puzzle",
            _ if !(1..=MOST_COMBINATIONS).contains(&combinations) => "`vary` must give from 1 to 1,000 combinations",
            Self { command: None, form: Some(_), .. } => "only a `command` has a `form`",
            Self { command: None, .. } if self.spec.is_empty() && self.vary.is_empty() => {
                "it needs `spec` or `command`"
            }
            Self { command: None, .. } => return Ok(()),
            _ if !task.is_solving() => "an outside program can only solve, prove unique or count",
            Self { command: Some(words), .. } if words.is_empty() => "`command` needs a program",
            Self { name: None, .. } => "an outside program needs a `name`",
            Self { form: None, .. } => "an outside program needs a `form`: line, dimacs, minizinc or worker",
            Self { form: Some(Form::Worker | Form::Dimacs), .. } => return Ok(()),
            _ if !self.spec.is_empty() || !self.vary.is_empty() => {
                "only the `worker` and `dimacs` forms take a `spec` or options"
            }
            _ => return Ok(()),
        };
        Err(problem.to_owned())
    }
}
