//! The statistics that outside solvers print beside their answers.

use crate::backend::Counters;

/// A solver could print any number of names, and each would be a column of every record.
const MOST_STATISTICS: usize = 100;
const LONGEST_NAME: usize = 60;

/// A solver's figures, by name, over all its starts on one puzzle.
#[derive(Default)]
pub(super) struct Statistics(Vec<(String, f64)>);

impl Statistics {
    /// Adds the figures of one start. Those that are peaks keep their greatest value, and the others are summed.
    pub fn add(&mut self, output: &str) {
        // A solver that reports as it goes has its totals last.
        let mut closing = Self::default();
        output.lines().filter_map(figure).for_each(|(name, value)| closing.set(name, |_| value));
        for (name, value) in closing.0 {
            let is_peak = ["peak", "max"].iter().any(|word| name.contains(word)) || is_size_of_model(&name);
            self.set(name, |earlier| if is_peak { earlier.max(value) } else { earlier + value });
        }
    }

    fn set(&mut self, name: String, value: impl Fn(f64) -> f64) {
        match self.0.iter().position(|(known, _)| *known == name) {
            Some(at) => self.0[at].1 = value(self.0[at].1),
            None if self.0.len() < MOST_STATISTICS => self.0.push((name, value(0.0))),
            None => {}
        }
    }

    /// The figures, with `solver_` before any name that is one of `ours`.
    pub fn beside(self, ours: &Counters) -> Vec<(String, f64)> {
        let is_taken = |name: &str| ours.get(name).is_some() || ["solutions", "seconds", "startup"].contains(&name);
        self.0
            .into_iter()
            .map(|(name, value)| (if is_taken(&name) { format!("solver_{name}") } else { name }, value))
            .collect()
    }
}

/// Each start is given almost the same model, so its sizes are not added up.
fn is_size_of_model(name: &str) -> bool {
    ["variables", "constraints", "propagators", "_vars"].iter().any(|ending| name.ends_with(ending))
}

/// The figure on a line such as `c conflicts: 12  3.5 per second`, from a SAT solver, or `%%%mzn-stat: nodes=631`.
fn figure(line: &str) -> Option<(String, f64)> {
    let (name, rest) = match line.strip_prefix("%%%mzn-stat:") {
        Some(statistic) => statistic.split_once('=')?,
        None => line.strip_prefix("c ")?.split_once(':').filter(|(_, rest)| rest.starts_with([' ', '\t']))?,
    };
    let value = rest.split_whitespace().next()?.parse().ok().filter(|value: &f64| value.is_finite())?;
    let name = name.trim();
    let is_name = name.starts_with(|first: char| first.is_ascii_alphabetic()) && name.len() <= LONGEST_NAME;
    is_name.then(|| (snake_case(name), value))
}

/// Both `peakDepth` and `peak depth` become `peak_depth`.
fn snake_case(name: &str) -> String {
    let mut spaced = String::new();
    for letter in name.chars() {
        if letter.is_ascii_uppercase() && spaced.ends_with(|last: char| last.is_ascii_lowercase()) {
            spaced.push(' ');
        }
        spaced.push(letter);
    }
    let words = spaced.split(|letter: char| !letter.is_ascii_alphanumeric()).filter(|word| !word.is_empty());
    words.collect::<Vec<_>>().join("_").to_lowercase()
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn counts_add_up_over_starts_and_peaks_do_not() {
        let mut statistics = Statistics::default();
        statistics.add(
            "c Nov 14 2022 01:04:19\nc conflicts: 1\nc conflicts:  5  9.5 per second\nc CPU time : 0.25 s\ns x: 1",
        );
        statistics
            .add("c conflicts: 2\n%%%mzn-stat: peakDepth=13\n%%%mzn-stat: method=\"satisfy\"\n%%%mzn-stat: clauses=7");
        statistics.add("%%%mzn-stat: peakDepth=4\nc rate: nan\n");
        let ours = Counters::from_iter([("clauses".to_owned(), 1)]);
        let expected = [("conflicts", 7.0), ("cpu_time", 0.25), ("peak_depth", 13.0), ("solver_clauses", 7.0)];
        assert_eq!(statistics.beside(&ours), expected.map(|(name, value)| (name.to_owned(), value)));
    }
}
