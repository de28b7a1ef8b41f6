//! Grading the puzzles of a suite, and generating and grading new ones under their rules.

use std::time::Instant;

use super::{Measured, Trial, outcome_of, read_scheme};
use crate::analysis::generate::{GenerateError, Generator, Recipe};
use crate::analysis::grade::{Grade, Grader, Level};
use crate::analysis::{Improper, Undecided};
use crate::backend::{Registry, Spec};
use crate::cp::Scheme;
use crate::experiment::Outcome;
use crate::puzzle::{Puzzle, Rules};
use crate::util::budget::Budget;

/// The task `grade`.
pub(super) struct Grading {
    grader: Grader,
    used: String,
}

impl Grading {
    pub fn new(spec: &str, budget: Budget) -> Result<Self, String> {
        Ok(Self { grader: Grader::new().with_repertoire(spec.parse()?).with_budget(budget), used: spec.to_owned() })
    }

    fn measured(&self, graded: Result<Grade, Improper>, seconds: f64) -> Measured {
        let metrics = graded.iter().flat_map(metrics).map(|(name, value)| (name.to_owned(), value)).collect();
        let (outcome, solutions, note) = outcome_of(
            graded.and_then(|grade| grade.cut_short.map_or(Ok(()), |limit| Err(Undecided::from(limit).into()))),
        );
        Measured { used: self.used.clone(), outcome, seconds, cpu_seconds: None, solutions, metrics, note }
    }

    pub fn measure(&mut self, trial: &Trial<'_>) -> Measured {
        let started = Instant::now();
        let graded = self.grader.grade(trial.puzzle);
        self.measured(graded, started.elapsed().as_secs_f64())
    }
}

fn metrics(grade: &Grade) -> impl Iterator<Item = (&'static str, f64)> + use<> {
    // The schemes are numbered from 1, weakest first. One past the last means that none solves the puzzle.
    let too_weak = Scheme::ladder().take_while(|scheme| !grade.schemes.contains(scheme)).count();
    let always = [
        ("rating", grade.rating),
        ("rating_is_bound", u8::from(grade.rating_is_bound).into()),
        ("level", grade.level.level.into()),
        ("scheme", too_weak as f64 + 1.0),
        ("human_score", grade.human_score.round()),
        ("givens", grade.level.givens.value),
    ];
    let where_known = [
        ("rating_to_first_placement", grade.rating_to_first_placement),
        ("rating_of_first_step", grade.rating_of_first_step),
        ("trial_depth", grade.trial_depth.map(f64::from)),
    ];
    always.into_iter().chain(where_known.into_iter().filter_map(|(name, value)| Some((name, value?))))
}

/// The task `generate`. Each new puzzle is graded too, but only the generating is timed.
pub(in crate::experiment) struct Generating {
    recipe: Recipe,
    grading: Grading,
}

impl Generating {
    /// From a recipe written as `key=value,...`.
    pub fn new(registry: &Registry, spec: &str, budget: Budget) -> Result<Self, String> {
        let mut recipe = Recipe { budget: budget.clone(), ..Recipe::new(Rules::classic()) };
        // A backend's spec has the same syntax after its name.
        let parsed = format!("recipe:{spec}").parse::<Spec>().map_err(|error| error.to_string())?;
        for (key, value) in parsed.options {
            match key.as_str() {
                "order" => recipe.order = value.parse()?,
                "symmetry" => recipe.symmetry = value.parse()?,
                "level" => recipe.level = Some(Level::parse(&value)?),
                "rating" => recipe.rating = Some(Recipe::parse_rating(&value)?),
                "technique" => recipe.technique = Some(value.parse()?),
                "scheme" => recipe.scheme = Some(read_scheme(registry, &value)?),
                "clues" => {
                    recipe.clues = Some(value.parse().map_err(|_| format!("`{value}` is not a number of clues"))?)
                }
                _ => {
                    return Err(format!(
                        "a recipe has no `{key}`: use order, symmetry, level, rating, technique, scheme or clues"
                    ));
                }
            }
        }
        Ok(Self { recipe, grading: Grading { used: spec.to_owned(), ..Grading::new("sukaku", budget)? } })
    }

    /// The new puzzle of a trial.
    pub fn make(&self, trial: &Trial<'_>) -> Result<Puzzle, GenerateError> {
        let recipe = Recipe { rules: trial.puzzle.rules().clone(), ..self.recipe.clone() };
        Ok(Generator::new(recipe, trial.seed)?.make(0)?.puzzle)
    }

    pub(super) fn measure(&mut self, trial: &Trial<'_>) -> Measured {
        let started = Instant::now();
        let made = self.make(trial);
        let seconds = started.elapsed().as_secs_f64();
        let (outcome, note) = match made {
            Ok(made) => {
                let graded = self.grading.grader.grade(&made);
                return self.grading.measured(graded, seconds);
            }
            Err(GenerateError::NotReached { cause: Undecided::Limit(_), reached }) => (Outcome::Timeout, reached),
            Err(error @ GenerateError::NotReached { .. }) => (Outcome::GaveUp, error.to_string()),
            Err(GenerateError::Impossible(cause)) => (Outcome::Unsupported, cause),
        };
        Measured {
            used: self.grading.used.clone(),
            outcome,
            seconds,
            cpu_seconds: None,
            solutions: 0,
            metrics: Vec::new(),
            note,
        }
    }
}
