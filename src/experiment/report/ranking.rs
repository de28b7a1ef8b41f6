//! The configurations from best to worst, and the effect of each option that a sweep varies.

use std::collections::{BTreeMap, HashMap};

use super::contest::on_common_puzzles;
use super::paired::{EFFECT_COLUMNS, effect_values, treatment};
use super::section::Section;
use crate::experiment::query::column::Column;
use crate::experiment::query::options::{method, options};
use crate::experiment::query::pairing::{Pairing, Pairs};
use crate::experiment::query::runs::{grouped, time};
use crate::experiment::query::significance::holm;
use crate::experiment::query::statistics::Sample;
use crate::experiment::{Record, Task};
use crate::io::format::table::{Table, Value};
use crate::util::sorting;

/// The value of an option that a configuration does not set.
const UNSET: &str = "default";

/// How one configuration did on the puzzles that all were given.
pub(super) struct Standing<'a> {
    pub config: &'a str,
    pub puzzles: usize,
    pub solved: usize,
    pub median: f64,
    par2: f64,
}

/// Backends go by PAR-2, and schemes by the puzzles that they solve and then by time. Other tasks have no best.
pub(super) fn standings<'a>(runs: &[&'a Record]) -> Vec<Standing<'a>> {
    let ranked = runs.iter().copied().filter(|run| run.task.is_solving() || run.task == Task::Propagate);
    let standing = |(config, runs): (&'a str, Vec<&Record>)| {
        let median = Sample::new(runs.iter().map(|run| time(run)))?.quantile(0.5);
        let par2 = Sample::new(runs.iter().map(|run| run.penalised()))?.mean();
        Some(Standing {
            config,
            puzzles: runs.len(),
            solved: runs.iter().filter(|run| run.is_solved()).count(),
            median,
            par2,
        })
    };
    let mut standings: Vec<_> = on_common_puzzles(ranked).into_iter().filter_map(standing).collect();
    let unsolved =
        |standing: &Standing<'_>| (runs[0].task == Task::Propagate).then(|| standing.puzzles - standing.solved);
    sorting::sort_by(&mut standings, |a, b| unsolved(a).cmp(&unsolved(b)).then(a.par2.total_cmp(&b.par2)));
    standings
}

pub(super) fn ranking(
    standings: &[Standing<'_>],
    pairing: &Pairing<'_>,
    measure: &Column,
    task: Task,
) -> Option<Section> {
    let [first, _, ..] = standings else { return None };
    let mut table = Table::new(&["rank", "config", "puzzles", "solved", "par2", "median", "ratio_to_first"]);
    for (rank, Standing { config, puzzles, solved, median, par2 }) in (1usize..).zip(standings) {
        let effect = pairing.pairs(&[[pairing.place(config)?, pairing.place(first.config)?]]).effect();
        let counts = [rank.into(), (*config).into(), (*puzzles).into(), (*solved).into()];
        let figures =
            [Value::Seconds(*par2), Value::Seconds(*median), effect.map(|effect| Value::Amount(effect.ratio)).into()];
        table.rows.push(counts.into_iter().chain(figures).collect());
    }
    let legend = format!(
        "By {}, on the puzzles of all suites that every configuration was given. A refusal counts as no answer here. \
        ratio_to_first is the geometric mean, over puzzles, of the {} over that of the first.",
        if task == Task::Propagate { "the puzzles solved" } else { "PAR-2" },
        measure.heading
    );
    Some(Section::new("ranking", "Ranking", &legend, table))
}

/// What a configuration is made of.
#[derive(Clone, PartialEq, Eq, Hash)]
struct Setting<'a> {
    method: String,
    options: BTreeMap<&'a str, &'a str>,
}

/// Each value of an option against its first, over the configurations that differ in nothing else.
pub(super) fn effects(runs: &[&Record], pairing: &Pairing<'_>, measure: &Column) -> Option<Section> {
    let configs = grouped(runs.iter().copied(), |run| run.config.as_str());
    // A configuration that chooses its backend for each puzzle has no one setting.
    let constant = configs.iter().filter(|(_, runs)| runs.iter().all(|run| run.used == runs[0].used));
    let setting = |run| Setting { method: method(run), options: options(run).collect() };
    let settings: Vec<_> =
        constant.filter_map(|(config, runs)| Some((setting(runs[0]), pairing.place(config)?))).collect();
    let places: HashMap<_, _> = settings.iter().rev().map(|(setting, place)| (setting, *place)).collect();
    let mut contrasts = Vec::new();
    for (method, settings) in grouped(&settings, |(setting, _)| setting.method.as_str()) {
        for (key, _) in grouped(settings.iter().flat_map(|(setting, _)| setting.options.keys().copied()), |key| *key) {
            let values = grouped(settings.iter().copied(), |(setting, _)| setting.options.get(key).copied());
            for (value, having) in &values[1..] {
                // The baseline is the first value that these configurations have a match in.
                let earlier = values.iter().map(|(value, _)| *value).take_while(|earlier| earlier != value);
                let mut matched = earlier.map(|baseline| (baseline, matches(having, key, baseline, &places)));
                if let Some((baseline, matches)) = matched.find(|(_, matches)| !matches.is_empty()) {
                    let names = [method, key, value.unwrap_or(UNSET), baseline.unwrap_or(UNSET)];
                    contrasts.push((names, matches.len(), pairing.pairs(&matches)));
                }
            }
        }
    }
    let effects: Vec<_> = contrasts.iter().map(|(.., pairs)| Pairs::effect(pairs)).collect();
    let mut table = Table::new(&[&["method", "option", "value", "baseline", "matches"], &EFFECT_COLUMNS[..]].concat());
    for (((names, matches, pairs), &effect), p_holm) in contrasts.iter().zip(&effects).zip(holm(&effects)) {
        let names = names.iter().map(|&name| Value::from(name));
        table.rows.push(names.chain([(*matches).into()]).chain(effect_values(pairs, effect, p_holm)).collect());
    }
    let legend = format!(
        "ratio is the {} with a value over that with the baseline, as a geometric mean over the puzzles of all suites and \
        over the matches: the pairs of configurations that differ in nothing else. p_holm corrects for all these rows. {}",
        measure.heading,
        treatment(measure)
    );
    (!table.rows.is_empty()).then(|| Section::new("effects", "The effect of each option", &legend, table))
}

/// Each of these configurations that has a twin whose `key` is `baseline`, with that twin.
fn matches<'a>(
    having: &[&(Setting<'a>, usize)],
    key: &'a str,
    baseline: Option<&'a str>,
    places: &HashMap<&Setting<'a>, usize>,
) -> Vec<[usize; 2]> {
    let with_twin = |(setting, place): &&(Setting<'a>, usize)| {
        let mut twin = setting.clone();
        twin.options.remove(key);
        twin.options.extend(baseline.map(|value| (key, value)));
        Some([*place, *places.get(&twin)?])
    };
    having.iter().filter_map(with_twin).collect()
}
