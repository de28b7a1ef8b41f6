//! Whether paired measures differ: the mean ratio with its interval, Wilcoxon's test, and Holm's correction.

use statrs::distribution::{ContinuousCDF, Normal};

use super::statistics::mean_interval;
use crate::util::sorting;

// Up to these numbers of pairs the test is exact, as SciPy's is: with no ties or zeros, and with some.
const MOST_FOR_EXACT: usize = 50;
const MOST_FOR_EXACT_WITH_TIES: usize = 13;

/// What the logarithms of the ratios of some pairs show.
#[derive(Clone, Copy)]
pub(in crate::experiment) struct Effect {
    /// The geometric mean.
    pub ratio: f64,
    /// The ends of its 95% interval, by Student's t. One pair has none.
    pub interval: Option<[f64; 2]>,
    /// The two-sided p-value of Wilcoxon's signed-rank test.
    pub p: f64,
    /// Whether the ranks lean to ratios below 1. A few huge ratios can put the mean on the other side.
    pub ranks_below_one: bool,
}

impl Effect {
    pub fn of(logs: &[f64]) -> Option<Self> {
        let pairs = (!logs.is_empty()).then_some(logs.len() as f64)?;
        let mean = logs.iter().sum::<f64>() / pairs;
        let interval = mean_interval(logs).map(|ends| ends.map(f64::exp));
        let (p, ranks_below_one) = signed_rank_test(logs);
        Some(Self { ratio: mean.exp(), interval, p, ranks_below_one })
    }
}

/// Wilcoxon, "Individual comparisons by ranking methods" (1945). Zeros are left out, and ties share their mean rank.
/// Gives the p-value, and whether the negative differences have the greater sum of ranks.
fn signed_rank_test(differences: &[f64]) -> (f64, bool) {
    let mut by_size: Vec<_> = differences.iter().copied().filter(|&difference| difference != 0.0).collect();
    sorting::sort_by(&mut by_size, |a, b| a.abs().total_cmp(&b.abs()));
    // Ranks are doubled, so that the mean rank of a tie is whole.
    let (mut ranks, mut positive, mut has_ties) = (Vec::new(), 0, by_size.len() < differences.len());
    for tied in by_size.chunk_by(|a, b| a.abs() == b.abs()) {
        let rank = 2 * ranks.len() + tied.len() + 1;
        positive += rank * tied.iter().filter(|&&difference| difference > 0.0).count();
        ranks.extend(tied.iter().map(|_| rank));
        has_ties |= tied.len() > 1;
    }
    let total: usize = ranks.iter().sum();
    let smaller = positive.min(total - positive);
    let is_exact = differences.len() <= if has_ties { MOST_FOR_EXACT_WITH_TIES } else { MOST_FOR_EXACT };
    let tail = if is_exact || ranks.is_empty() {
        chance_of_at_most(smaller, &ranks)
    } else {
        let deviation = ranks.iter().map(|&rank| (rank as f64).powi(2) / 4.0).sum::<f64>().sqrt();
        Normal::standard().cdf((smaller as f64 - total as f64 / 2.0) / deviation)
    };
    ((2.0 * tail).min(1.0), 2 * positive < total)
}

/// The chance that the sum of some `ranks`, each taken on the toss of a coin, is at most `most`.
fn chance_of_at_most(most: usize, ranks: &[usize]) -> f64 {
    let mut chances = vec![0.0; most + 1];
    chances[0] = 1.0;
    for &rank in ranks {
        for sum in (0..=most).rev() {
            chances[sum] = (chances[sum] + sum.checked_sub(rank).map_or(0.0, |rest| chances[rest])) / 2.0;
        }
    }
    chances.iter().sum()
}

/// The p-values of a family of tests, adjusted as in Holm, "A simple sequentially rejective multiple test procedure"
/// (1979). A test that could not be made is no member of the family.
pub(in crate::experiment) fn holm(effects: &[Option<Effect>]) -> Vec<Option<f64>> {
    let mut tests: Vec<_> =
        effects.iter().enumerate().filter_map(|(at, effect)| Some((effect.as_ref()?.p, at))).collect();
    sorting::sort_by(&mut tests, |a, b| a.0.total_cmp(&b.0));
    let (mut adjusted, mut greatest) = (vec![None; effects.len()], 0.0f64);
    for (smaller, &(p, at)) in tests.iter().enumerate() {
        greatest = greatest.max(p * (tests.len() - smaller) as f64).min(1.0);
        adjusted[at] = Some(greatest);
    }
    adjusted
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn small_samples_have_their_exact_chances() {
        // Of the 32 ways to sign five ranks, one is all positive, and three have a negative sum of at most 2.
        assert_eq!(signed_rank_test(&[1.0, 2.0, 3.0, 4.0, 5.0]), (2.0 / 32.0, false));
        assert_eq!(signed_rank_test(&[1.0, -2.0, 3.0, 4.0, 5.0, 0.0]), (6.0 / 32.0, false));
        assert_eq!(signed_rank_test(&[-1.0, 2.0, -3.0, -4.0, -5.0, 0.0]), (6.0 / 32.0, true));
        assert_eq!(signed_rank_test(&[0.0; 60]).0, 1.0);
        assert!(Effect::of(&[]).is_none() && Effect::of(&[1.0]).unwrap().interval.is_none());
    }

    #[test]
    fn holm_keeps_the_order_of_the_tests() {
        let tested = |p: f64| Some(Effect { ratio: 1.0, interval: None, p, ranks_below_one: false });
        let adjusted = holm(&[tested(0.25), None, tested(0.0625), tested(0.75), tested(0.078125)]);
        assert_eq!(adjusted, [Some(0.5), None, Some(0.25), Some(0.75), Some(0.25)]);
    }
}
