//! The two or three sentences that open a report, made from its numbers.

use super::paired::Test;
use super::ranking::Standing;
use super::tables::{correlation, ordered_groups};
use crate::experiment::query::column::Column;
use crate::experiment::query::pairing::Pairing;
use crate::experiment::query::runs::{configs, grouped, sample_of_times};
use crate::experiment::query::statistics::Sample;
use crate::experiment::{Outcome, Record, Task};
use crate::io::format::table::Value;
use crate::util::text::{brief_chance, brief_number, brief_time, counted, thousands};

/// A difference counts as shown if its p-value is below this.
const SIGNIFICANCE: f64 = 0.05;

/// What the findings are drawn from.
pub(super) struct Evidence<'a> {
    /// One for each configuration and puzzle.
    pub runs: &'a [&'a Record],
    pub standings: &'a [Standing<'a>],
    /// In the task's main measure, as are the `tests`.
    pub pairing: &'a Pairing<'a>,
    pub tests: &'a [Test<'a>],
}

impl Evidence<'_> {
    pub fn findings(&self) -> String {
        let Some(task) = self.runs.first().map(|run| run.task) else { return String::new() };
        let [first, second] = match task {
            Task::First | Task::Unique | Task::Count => [self.fastest(), self.margin()],
            Task::Propagate => [self.strongest(), self.hardest_suite()],
            Task::Grade => [self.spread_of("rating"), self.agreement()],
            Task::Generate => [self.spread_of("givens"), self.spread_of("level")],
            Task::Redundancy => [self.minimal(), self.spread_of("singly")],
            Task::Scan => [Some(self.finds()), None],
            Task::Fewest => [Some(self.proofs()), None],
        };
        [first, second, Some(self.unanswered())].into_iter().flatten().collect::<Vec<_>>().join(" ")
    }

    fn fastest(&self) -> Option<String> {
        let record = |Standing { solved, median, .. }: &Standing<'_>| match median.is_finite() {
            true => format!("{} answered and a median of {}", thousands(*solved as u64), brief_time(*median)),
            false => format!("{} answered", thousands(*solved as u64)),
        };
        let puzzles = counted(self.standings.first()?.puzzles, "puzzle");
        Some(match self.standings {
            [first, _, ..] if first.solved == 0 => {
                format!("No backend answered any of the {puzzles} that all were given.")
            }
            [first, .., last] => format!(
                "On the {puzzles} that all were given, {} ranks first by PAR-2, with {}, and {} last, with {}.",
                first.config,
                record(first),
                last.config,
                record(last)
            ),
            [only, ..] => format!("{} was given {puzzles}, with {}.", only.config, record(only)),
            [] => return None,
        })
    }

    /// The lead of the first over the second, or the tail of a backend that is alone.
    fn margin(&self) -> Option<String> {
        let [first, second, ..] = self.standings else {
            let slowest = sample_of_times(self.runs)?.quantile(1.0);
            return slowest.is_finite().then(|| format!("The slowest took {}.", brief_time(slowest)));
        };
        let pairs_of = |[slower, faster]: [&str; 2]| {
            Some(self.pairing.pairs(&[[self.pairing.place(slower)?, self.pairing.place(faster)?]]))
        };
        // The first by PAR-2, which a few hard puzzles decide, may be the slower on most.
        let is_upset = pairs_of([second.config, first.config])?.effect().filter(|_| first.solved > 0)?.ratio < 1.0;
        let [faster, slower] = if is_upset { [second.config, first.config] } else { [first.config, second.config] };
        let pairs = pairs_of([slower, faster])?;
        let effect = pairs.effect()?;
        let basis = match pairs.left_out {
            0 => "puzzle by puzzle".to_owned(),
            _ => format!("on the {} where both have a time", counted(pairs.logs.len(), "puzzle")),
        };
        let interval = effect.interval.map(|ends| format!("95% interval {}; ", ends.map(brief_number).join(" to ")));
        let p = brief_chance(effect.p);
        let p = if p.starts_with('<') { format!("p {p}") } else { format!("p = {p}") };
        let suites = grouped(self.tests.iter().filter(|test| test.sides.contains(&first.config)), |test| &test.suite);
        let is_won = |test: &&Test<'_>| {
            let is_a = test.sides[0] == first.config;
            let is_faster = test.effect.is_some_and(|effect| [effect.ratio < 1.0, effect.ranks_below_one] == [is_a; 2]);
            is_faster && test.p_holm.is_some_and(|p| p < SIGNIFICANCE)
        };
        let won = suites.iter().filter(|(_, tests)| tests.iter().all(is_won)).count();
        let (denial, scope) = match (won, suites.len()) {
            (0, 1) => ("not ", String::new()),
            (0, _) => ("not ", " on any suite".to_owned()),
            (_, 1) => ("", String::new()),
            (_, all) if won == all => ("", " on every suite".to_owned()),
            (_, all) => ("", format!(" on {won} of the {all} suites")),
        };
        Some(format!(
            "Of the first two, {faster} is {} times as fast as {slower} {basis} ({}{p}), and {} is {denial}significantly \
            faster than all the others{scope}.",
            brief_number(effect.ratio),
            interval.unwrap_or_default(),
            first.config,
        ))
    }

    fn strongest(&self) -> Option<String> {
        let (first, last) = (self.standings.first()?, self.standings.last()?);
        let share = |standing: &Standing<'_>| Value::Share(standing.solved as f64 / standing.puzzles as f64).brief();
        let others = match first.solved == last.solved {
            true if self.standings.len() == 1 => String::new(),
            true => ", and no other scheme solves fewer".to_owned(),
            false => format!(", which no other scheme betters, and {} the fewest, {}", last.config, share(last)),
        };
        Some(format!(
            "With no search, {} solves {} of {}{others}.",
            first.config,
            share(first),
            counted(first.puzzles, "puzzle")
        ))
    }

    fn hardest_suite(&self) -> Option<String> {
        let first = self.standings.first()?.config;
        let own: Vec<_> = self.runs.iter().copied().filter(|run| run.config == first).collect();
        let share = |runs: &[&Record]| runs.iter().filter(|run| run.is_solved()).count() as f64 / runs.len() as f64;
        let suites: Vec<_> =
            Column::known("suite").split(&own).into_iter().map(|(suite, runs)| (suite, share(&runs))).collect();
        let (suite, least) = suites.iter().min_by(|a, b| a.1.total_cmp(&b.1))?;
        let differ = suites.iter().any(|(_, share)| share != least);
        differ.then(|| format!("It does worst on {suite}, with {}.", Value::Share(*least).brief()))
    }

    /// The least and the greatest mean of a metric, among the suites and the configurations.
    fn spread_of(&self, metric: &str) -> Option<String> {
        let names_configs = configs(self.runs).len() > 1;
        let finished = self.runs.iter().filter(|run| run.outcome == Outcome::Unique);
        let mean = |((suite, config), runs): ((&str, &str), Vec<&&Record>)| {
            let mean = Sample::new(runs.iter().filter_map(|run| run.exact_metric(metric)))?.mean();
            let config = if names_configs { format!(" under {config}") } else { String::new() };
            Some((mean, format!("{} on {suite}{config}", brief_number(mean))))
        };
        let means: Vec<_> =
            grouped(finished, |run| (run.suite.as_str(), run.config.as_str())).into_iter().filter_map(mean).collect();
        let least = means.iter().min_by(|a, b| a.0.total_cmp(&b.0))?;
        let most = means.iter().max_by(|a, b| a.0.total_cmp(&b.0))?;
        let subject = match metric {
            "singly" => "number of clues that can each go alone",
            "givens" => "number of givens",
            other => other,
        };
        Some(match means.len() {
            1 => format!("The mean {subject} is {}.", least.1),
            _ => format!("The mean {subject} goes from {} to {}.", least.1, most.1),
        })
    }

    fn agreement(&self) -> Option<String> {
        let each: Vec<_> = ordered_groups(self.runs).iter().filter_map(|runs| correlation(runs, "rating")).collect();
        let each = Sample::new(each.into_iter().map(|(strength, _)| strength))?;
        let [least, most] = [0.0, 1.0].map(|share| format!("{:.2}", each.quantile(share)));
        let range = if least == most { least } else { format!("from {least} to {most}") };
        Some(format!("Its rank correlation with the suites' own grades is {range}."))
    }

    fn minimal(&self) -> Option<String> {
        let counted_through: Vec<_> = self.runs.iter().filter(|run| run.outcome == Outcome::Unique).collect();
        let minimal = counted_through.iter().filter(|run| run.metric("singly") == Some(0.0)).count();
        let share = Value::Share(minimal as f64 / counted_through.len() as f64).brief();
        let runs = counted(counted_through.len(), "run");
        (!counted_through.is_empty())
            .then(|| format!("In {share} of the {runs} that were counted, the puzzle has no clue to spare."))
    }

    fn finds(&self) -> String {
        let sentence = |(config, runs): (&str, Vec<&&Record>)| {
            let found: Vec<_> =
                runs.iter().filter_map(|run| run.metric("found")).filter(|&found| found > 0.0).collect();
            let (puzzles, grids) = (counted(found.iter().sum::<f64>() as usize, "puzzle"), counted(runs.len(), "grid"));
            match found.len() {
                0 => format!("With {config}, no puzzle was found in {grids}."),
                rich => format!("With {config}, the scans found {puzzles}, in {} of {grids}.", thousands(rich as u64)),
            }
        };
        grouped(self.runs.iter(), |run| run.config.as_str()).into_iter().map(sentence).collect::<Vec<_>>().join(" ")
    }

    fn proofs(&self) -> String {
        let count = |outcome| self.runs.iter().filter(|run| run.outcome == outcome).count();
        let without_grids = match count(Outcome::Unsolvable) {
            0 => String::new(),
            rules => format!(", and no grid obeys the rules in {rules}"),
        };
        format!(
            "The fewest clues are proved in {} of {}{without_grids}.",
            count(Outcome::Solved),
            counted(self.runs.len(), "case")
        )
    }

    fn unanswered(&self) -> String {
        let endings = [
            (Outcome::Timeout, "timed out"),
            (Outcome::GaveUp, "gave up"),
            (Outcome::OutOfMemory, "ran out of memory"),
            (Outcome::Unsupported, "were refused"),
            (Outcome::Crashed, "crashed"),
            (Outcome::Wrong, "were wrong"),
        ];
        let tally =
            |(outcome, words): (Outcome, &str)| match self.runs.iter().filter(|run| run.outcome == outcome).count() {
                0 => None,
                1 => Some(format!("1 {}", words.replace("were", "was"))),
                count => Some(format!("{} {words}", thousands(count as u64))),
            };
        let results = counted(self.runs.len(), "result");
        match endings.into_iter().filter_map(tally).collect::<Vec<_>>().as_slice() {
            [] => format!("Of the {results}, none lacks an answer."),
            [only] => format!("Of the {results}, {only}."),
            [others @ .., last] => format!("Of the {results}, {} and {last}.", others.join(", ")),
        }
    }
}
