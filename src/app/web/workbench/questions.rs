//! What the workbench asks about a puzzle. A grid in an answer is the square that the board lies in, of numbers from 1.

use serde::Deserialize;
use serde_json::{Value, json};

use super::{Refusal, Server};
use crate::analysis::grade::Grader;
use crate::analysis::{Analyst, Improper, Propagator};
use crate::backend::{AUTO, Goal};
use crate::cp::Scheme;
use crate::puzzle::Puzzle;
use crate::solve::Solver;
use crate::solve::worker::Launch;
use crate::techniques::{Technique, list};
use crate::util::budget::Budget;

const MOST_COUNTED: u64 = 10_000;
const SAMPLES: u64 = 5000;

#[derive(Deserialize)]
#[serde(rename_all = "kebab-case")]
pub(super) enum Question {
    Count,
    Estimate,
    Candidates,
    Conflict,
    Grade,
    Redundant,
    RedundantRules,
    Schemes,
    Race(String),
}

impl Question {
    pub fn answer(self, puzzle: &Puzzle, server: &Server, budget: Budget) -> Result<Value, Refusal> {
        let mut analyst = Analyst::new().with_budget(budget.clone());
        Ok(match self {
            Self::Count => {
                let answer = solver(server, AUTO, budget)?.answer(puzzle, Goal::CountUpTo(MOST_COUNTED));
                let reason = answer.reason();
                json!({ "count": answer.count(), "exact": answer.is_exact(), "solution": answer.solution(), "reason": reason })
            }
            Self::Estimate => {
                let estimate = analyst.estimate(puzzle, SAMPLES)?;
                json!({ "log10": estimate.log10, "rough": estimate.rough })
            }
            Self::Candidates => json!(analyst.true_candidates(puzzle, 1)?.candidates),
            Self::Conflict => json!(analyst.conflict_with_rules(puzzle)?.ok_or("the puzzle has a solution")?),
            Self::Grade => {
                let grade = Grader::new().with_budget(budget).grade(puzzle)?;
                json!({
                    "rating": grade.rating,
                    "rating_is_bound": grade.rating_is_bound,
                    "level": grade.level.name(),
                    "hardest": grade.hardest,
                    "hardest_in_words": grade.hardest.map(Technique::title),
                })
            }
            Self::Redundant => match analyst.redundant(puzzle) {
                Err(Improper::Multiple) => json!(analyst.implied_givens(puzzle)?),
                cells => json!(cells?),
            },
            Self::RedundantRules => redundant_rules(&mut analyst, puzzle)?,
            Self::Schemes => schemes(puzzle, &budget),
            Self::Race(backend) => {
                // A name alone, so that the page cannot set options.
                let known = server.registry.methods().iter().find(|method| method.name() == backend);
                let answer = solver(server, known.ok_or("there is no such backend")?.name(), budget)?.solve(puzzle);
                json!({ "status": answer.status().as_str(), "seconds": answer.seconds(), "reason": answer.reason() })
            }
        })
    }
}

fn solver(server: &Server, spec: &str, budget: Budget) -> Result<Solver, Refusal> {
    let mut solver = Solver::from_registry(&server.registry, spec)?.with_worker(Launch::this_program()?);
    solver.set_budget(budget);
    Ok(solver)
}

fn redundant_rules(analyst: &mut Analyst, puzzle: &Puzzle) -> Result<Value, Refusal> {
    let (rules, shorter) = match analyst.redundant_rules(puzzle) {
        Err(Improper::Multiple) => {
            let too_many = "the solutions are too many to compare";
            (analyst.implied_rules(puzzle, MOST_COUNTED)?.ok_or(too_many)?, Vec::new())
        }
        found => found.map(|found| (found.rules, found.shorter))?,
    };
    Ok(json!({ "rules": rules, "shorter": shorter }))
}

/// What each scheme leaves, from the weakest to the strongest. They share the budget.
fn schemes(puzzle: &Puzzle, budget: &Budget) -> Value {
    let meter = &mut budget.start();
    let run = |scheme: Scheme| {
        let (name, meaning) = (scheme.to_string(), meaning_of(scheme));
        match Propagator::new(scheme).run_on(puzzle, meter) {
            Ok(left) => {
                json!({ "scheme": name, "meaning": meaning, "solved": left.is_solved(), "candidates": left.candidates() })
            }
            Err(limit) => json!({ "scheme": name, "meaning": meaning, "reason": limit.to_string() }),
        }
    };
    Scheme::ladder().map(run).collect()
}

/// What a named scheme finds, shaving apart, as a player knows it.
fn meaning_of(scheme: Scheme) -> String {
    let finds = [
        (!scheme.channelling && !scheme.domain, "naked singles"),
        (scheme.channelling || scheme.domain, "all singles"),
        (scheme.bounds, "subsets of consecutive values"),
        (scheme.domain, "all subsets"),
        (scheme.intersections, "intersections"),
        (scheme.cardinality, "fish"),
    ];
    list(finds.into_iter().filter_map(|(is_on, words)| is_on.then_some(words)))
}
