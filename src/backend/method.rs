//! A backend's entry in the registry: its name, its options, and what it promises.

use std::fmt::Display;
use std::ops::RangeInclusive;
use std::str::FromStr;
use std::sync::Arc;

use super::{Backend, Refusal, Search, Spec, SpecError};
use crate::puzzle::Rules;

type Build = dyn Fn(&Options<'_>) -> Result<Arc<dyn Backend>, SpecError> + Send + Sync;

/// A kind of backend, from which a spec such as `sat:encoding=minimal` builds one.
#[derive(Clone)]
pub struct Method {
    name: String,
    aliases: Vec<String>,
    summary: String,
    options: Vec<OptionInfo>,
    build: Arc<Build>,
    takes_any_board: bool,
    pub(crate) polls_meter: bool,
    /// Its grids are right by construction and by the conformance suite, so `solve` need not
    /// check each one. Experiments check them all the same.
    pub(crate) trusted: bool,
    /// How many puzzles it likes at once.
    pub(crate) batch: usize,
}

/// One option of a [`Method`].
#[derive(Clone, Debug, serde::Serialize)]
#[non_exhaustive]
pub struct OptionInfo {
    /// The key in a spec.
    pub name: String,
    /// The values to show in help and to test. The first is the default.
    pub values: Vec<String>,
    /// What it does.
    pub meaning: String,
}

impl Method {
    /// A method that `build` makes from its options.
    pub fn new<B: Backend + 'static>(
        name: &str,
        summary: &str,
        build: impl Fn(&Options<'_>) -> Result<B, SpecError> + Send + Sync + 'static,
    ) -> Self {
        Self {
            name: name.to_owned(),
            aliases: Vec::new(),
            summary: summary.to_owned(),
            options: Vec::new(),
            build: Arc::new(move |options| Ok(Arc::new(build(options)?))),
            takes_any_board: false,
            polls_meter: false,
            trusted: false,
            batch: 1,
        }
    }

    /// Adds another name.
    pub(crate) fn with_alias(mut self, alias: &str) -> Self {
        self.aliases.push(alias.to_owned());
        self
    }

    /// Adds an option, whose default is the first of `values`.
    pub fn with_option(mut self, name: &str, values: &[&str], meaning: &str) -> Self {
        let values = values.iter().map(|&value| value.to_owned()).collect();
        self.options.push(OptionInfo { name: name.to_owned(), values, meaning: meaning.to_owned() });
        self
    }

    /// Promises that the backend polls its [`Meter`](crate::Meter) throughout, so a time limit
    /// holds without a worker process.
    pub fn polling_meter(self) -> Self {
        Self { polls_meter: true, ..self }
    }

    /// Promises that the backend works from the [constraints](Rules::constraints) alone, and does not assume that rows
    /// and columns are houses. Without this, [other boards](Rules::on_board) are refused for it.
    pub fn taking_any_board(self) -> Self {
        Self { takes_any_board: true, ..self }
    }

    /// Adds an option with a fixed set of values, for [`Options::choice`].
    pub(super) fn with_choice<T>(self, name: &str, choices: &[(&str, T)], meaning: &str) -> Self {
        self.with_option(name, &choices.iter().map(|(value, _)| *value).collect::<Vec<_>>(), meaning)
    }

    /// Adds the option that [`Options::patience`] reads.
    pub(super) fn with_patience(self, meaning: &str) -> Self {
        self.with_option("patience", &["endless", "100000"], meaning)
    }

    /// Adds the option of the backends that encode a puzzle's candidates.
    pub(super) fn with_simplify(self) -> Self {
        self.with_option(
            "simplify",
            &["true", "false"],
            "leave out the candidates that the givens rule out in their groups",
        )
    }

    /// A search of our own, which polls its meter and whose grids need no checking.
    pub(super) fn native(self) -> Self {
        Self { trusted: true, ..self.polling_meter() }
    }

    /// Asks for this many puzzles at a time, for a search with its own
    /// [`run_batch`](super::Search::run_batch).
    pub fn with_batch(self, batch: usize) -> Self {
        Self { batch: batch.max(1), ..self }
    }

    /// The name in a spec.
    pub fn name(&self) -> &str {
        &self.name
    }

    /// Its other names.
    pub(crate) fn aliases(&self) -> &[String] {
        &self.aliases
    }

    /// What it does, in a line.
    pub fn summary(&self) -> &str {
        &self.summary
    }

    /// Its options.
    pub fn options(&self) -> &[OptionInfo] {
        &self.options
    }

    pub(super) fn answers_to(&self, name: &str) -> bool {
        self.name == name || self.aliases.iter().any(|alias| alias == name)
    }

    pub(super) fn build(&self, spec: &Spec) -> Result<Arc<dyn Backend>, SpecError> {
        let known: Vec<_> = self.options.iter().map(|option| option.name.as_str()).collect();
        if let Some((key, _)) = spec.options.iter().find(|(key, _)| !known.contains(&key.as_str())) {
            let known = if known.is_empty() { "none".to_owned() } else { known.join(", ") };
            return Err(SpecError::new(format!("`{}` has no option `{key}`; it has: {known}", self.name)));
        }
        let backend = (self.build)(&Options { method: self, spec })?;
        Ok(if self.takes_any_board { backend } else { Arc::new(NeedsLines { name: self.name.clone(), backend }) })
    }
}

/// A backend that may assume rows and columns, and so could answer wrongly on another board.
struct NeedsLines {
    name: String,
    backend: Arc<dyn Backend>,
}

impl Backend for NeedsLines {
    fn prepare(&self, rules: &Arc<Rules>) -> Result<Box<dyn Search>, Refusal> {
        rules.require_ordinary(&self.name).map_err(Refusal::new)?;
        self.backend.prepare(rules)
    }
}

/// The options of one spec, with the defaults filled in.
pub struct Options<'a> {
    method: &'a Method,
    spec: &'a Spec,
}

impl Options<'_> {
    /// The value of an option, parsed.
    pub fn get<T: FromStr<Err: Display>>(&self, name: &str) -> Result<T, SpecError> {
        self.parsed(name, str::parse)
    }

    pub(super) fn parsed<T, E: Display>(
        &self,
        name: &str,
        parse: impl FnOnce(&str) -> Result<T, E>,
    ) -> Result<T, SpecError> {
        parse(self.text(name)?).map_err(|error| self.error(name, error))
    }

    /// What stands in `choices` beside the value of an option.
    pub fn choice<T: Copy>(&self, name: &str, choices: &[(&str, T)]) -> Result<T, SpecError> {
        self.cloned_choice(name, choices)
    }

    pub(super) fn cloned_choice<T: Clone>(&self, name: &str, choices: &[(&str, T)]) -> Result<T, SpecError> {
        self.parsed(name, |text| crate::util::text::choice(text, choices))
    }

    pub(super) fn patience(&self) -> Result<u64, SpecError> {
        if self.text("patience")? == "endless" { Ok(u64::MAX) } else { self.get("patience") }
    }

    /// The value of an option that is a number within `range`.
    pub(super) fn within<T>(&self, name: &str, range: RangeInclusive<T>) -> Result<T, SpecError>
    where
        T: FromStr<Err: Display> + PartialOrd + Display,
    {
        let outside = || self.error(name, format!("it must be from {} to {}", range.start(), range.end()));
        Some(self.get(name)?).filter(|value| range.contains(value)).ok_or_else(outside)
    }

    fn text(&self, name: &str) -> Result<&str, SpecError> {
        let given = self.spec.options.iter().find(|(key, _)| key == name).map(|(_, value)| value);
        let default = || self.method.options.iter().find(|option| option.name == name)?.values.first();
        given.or_else(default).map(String::as_str).ok_or_else(|| self.error(name, "it needs a value"))
    }

    fn error(&self, name: &str, problem: impl Display) -> SpecError {
        SpecError::new(format!("option `{name}` of `{}`: {problem}", self.method.name))
    }
}
