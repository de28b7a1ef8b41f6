//! Statistics of plain numbers: quantiles, means and rank correlation, with their 95% intervals.

use std::str::FromStr;

use statrs::distribution::{ContinuousCDF, StudentsT};

use crate::util::sorting;
use crate::util::text::quote;

/// 95% of a normal distribution lies within so many standard deviations of its mean.
const NORMAL_MARGIN: f64 = 1.959_963_984_540_054;

/// How many numbers are made into one.
#[derive(Clone, Copy, Debug, PartialEq)]
pub(in crate::experiment) enum Statistic {
    /// From 0, the least, to 1, the greatest.
    Quantile(f64),
    Mean,
    Sum,
    Count,
    /// None at all: each number is shown.
    Points,
}

impl Statistic {
    pub const MEDIAN: Self = Self::Quantile(0.5);

    /// The words for this statistic of something, such as `nodes, 95th percentile`.
    pub fn of(self, subject: &str) -> String {
        let name = match self {
            Self::Quantile(0.0) => "minimum".to_owned(),
            Self::Quantile(0.5) => "median".to_owned(),
            Self::Quantile(1.0) => "maximum".to_owned(),
            Self::Quantile(share) => {
                let percent = ((share * 1e8).round() / 1e6).to_string();
                let is_teen = percent.len() == 2 && percent.starts_with('1');
                let endings = [('1', "st"), ('2', "nd"), ('3', "rd")].into_iter().filter(|_| !is_teen);
                let ending =
                    endings.into_iter().find(|&(digit, _)| percent.ends_with(digit)).map_or("th", |(_, ending)| ending);
                format!("{percent}{ending} percentile")
            }
            Self::Mean => "mean".to_owned(),
            Self::Sum => "total".to_owned(),
            Self::Count => return "runs".to_owned(),
            Self::Points => return subject.to_owned(),
        };
        format!("{subject}, {name}")
    }
}

impl FromStr for Statistic {
    type Err = String;

    fn from_str(text: &str) -> Result<Self, String> {
        let word = text.trim().to_lowercase();
        let share = match word.as_str() {
            "mean" | "average" => return Ok(Self::Mean),
            "sum" | "total" => return Ok(Self::Sum),
            "count" => return Ok(Self::Count),
            "points" | "all" => return Ok(Self::Points),
            "min" | "minimum" => Some(0.0),
            "median" => Some(0.5),
            "max" | "maximum" => Some(1.0),
            _ => match word.strip_prefix('p').or(word.strip_suffix('%')) {
                Some(percent) => percent.parse().ok().map(|percent: f64| percent / 100.0),
                None => word.parse().ok(),
            },
        };
        let known = "median, mean, a quantile such as p95 or 0.95, min, max, sum, count or points";
        let quantile = share.filter(|share| (0.0..=1.0).contains(share)).map(Self::Quantile);
        quantile.ok_or_else(|| format!("{} is not a statistic: use {known}", quote(text)))
    }
}

/// Spearman's rank correlation, with ties given their mean rank. `None` if either side is constant.
pub(in crate::experiment) fn rank_correlation(pairs: &[[f64; 2]]) -> Option<f64> {
    let centred_ranks = |side: usize| {
        let Sample(sorted) = Sample::new(pairs.iter().map(|pair| pair[side]))?;
        // Twice a number's mean rank, less one. Neither the scale nor the shift changes a correlation.
        let twice =
            |at: f64| sorted.partition_point(|&other| other < at) + sorted.partition_point(|&other| other <= at);
        Some(pairs.iter().map(|pair| twice(pair[side]) as f64 - pairs.len() as f64).collect::<Vec<_>>())
    };
    let dot = |a: &[f64], b: &[f64]| a.iter().zip(b).map(|(a, b)| a * b).sum::<f64>();
    let (a, b) = (centred_ranks(0)?, centred_ranks(1)?);
    Some(dot(&a, &b) / (dot(&a, &a) * dot(&b, &b)).sqrt()).filter(|correlation| correlation.is_finite())
}

/// The 95% interval of a rank correlation, by Fisher's transformation with the variance of Bonett and Wright (2000).
/// A perfect correlation has none, and nor has one of fewer than four pairs.
pub(in crate::experiment) fn correlation_interval(correlation: f64, pairs: usize) -> Option<[f64; 2]> {
    let margin = NORMAL_MARGIN * ((1.0 + correlation.powi(2) / 2.0) / (pairs as f64 - 3.0)).sqrt();
    (pairs > 3 && correlation.abs() < 1.0).then(|| [-margin, margin].map(|step| (correlation.atanh() + step).tanh()))
}

/// The 95% interval of the mean of some numbers, by Student's t. One number has none.
pub(in crate::experiment) fn mean_interval(numbers: &[f64]) -> Option<[f64; 2]> {
    let size = numbers.len() as f64;
    let mean = numbers.iter().sum::<f64>() / size;
    let variance = numbers.iter().map(|number| (number - mean).powi(2)).sum::<f64>() / (size - 1.0);
    let margin = StudentsT::new(0.0, 1.0, size - 1.0).ok()?.inverse_cdf(0.975) * (variance / size).sqrt();
    Some([mean - margin, mean + margin])
}

/// The chance that at least `least` of `draws` succeed, each with a chance strictly between 0 and 1.
fn binomial_tail(draws: usize, chance: f64, least: usize) -> f64 {
    let log_odds = (chance / (1.0 - chance)).ln();
    // The chance of exactly so many successes is kept as a logarithm, as it can be too small for a float.
    let mut log_term = draws as f64 * (-chance).ln_1p();
    let mut below = 0.0;
    for successes in 0..least {
        below += f64::exp(log_term);
        log_term += log_odds + ((draws - successes) as f64 / (successes + 1) as f64).ln();
    }
    1.0 - below
}

/// Numbers in rising order, and then infinity, and then NaN. A statistic that depends on one of those two is that one.
pub(in crate::experiment) struct Sample(Vec<f64>);

impl Sample {
    pub fn new(numbers: impl IntoIterator<Item = f64>) -> Option<Self> {
        let mut numbers: Vec<_> = numbers.into_iter().collect();
        sorting::sort_by(&mut numbers, f64::total_cmp);
        (!numbers.is_empty()).then_some(Self(numbers))
    }

    /// By linear interpolation, as R and NumPy do by default.
    pub fn quantile(&self, share: f64) -> f64 {
        let place = share * (self.0.len() - 1) as f64;
        let (below, above) = (self.0[place.floor() as usize], self.0[place.ceil() as usize]);
        if above.is_finite() { below + (above - below) * place.fract() } else { above }
    }

    /// The median, and the ends of its interval.
    pub fn median_with_interval(&self) -> [f64; 3] {
        let [low, high] = self.quantile_interval(0.5);
        [self.quantile(0.5), low, high]
    }

    /// The 95% percentile bootstrap interval of a quantile (Efron, "Bootstrap methods: another look at the jackknife",
    /// 1979). It is exact, with no resamples drawn: a resample's `rank`th number is at most our `j`th if `rank` of its
    /// draws are, and the chance of that is binomial.
    fn quantile_interval(&self, share: f64) -> [f64; 2] {
        let (size, places) = (self.0.len(), Vec::from_iter(1..self.0.len()));
        let percentile = |rank: f64, level: f64| {
            self.0[places.partition_point(|&j| binomial_tail(size, j as f64 / size as f64, rank as usize) < level)]
        };
        // A quantile between two numbers takes the lower for its low end, and the higher for its high end.
        let rank = 1.0 + share * (size - 1) as f64;
        [percentile(rank.floor(), 0.025), percentile(rank.ceil(), 0.975)]
    }

    /// Wilson's 95% interval (1927) of the share of ones, in a sample of ones and zeros.
    pub fn share_interval(&self) -> [f64; 2] {
        let (size, share, square) = (self.0.len() as f64, self.mean(), NORMAL_MARGIN.powi(2));
        let margin = NORMAL_MARGIN * (size * share * (1.0 - share) + square / 4.0).sqrt();
        let end = |step: f64| (size * share + square / 2.0 + step) / (size + square);
        // Rounding must not keep the interval of "none" from 0, nor that of "all" from 1.
        [if share == 0.0 { 0.0 } else { end(-margin) }, if share == 1.0 { 1.0 } else { end(margin) }]
    }

    /// The 95% interval of a quantile or a mean. Other statistics have none, nor does a single number or a timeout.
    pub fn interval(&self, statistic: Statistic) -> Option<[f64; 2]> {
        match statistic {
            _ if self.0.len() == 1 || !self.statistic(statistic).is_finite() => None,
            Statistic::Quantile(share) => Some(self.quantile_interval(share)),
            Statistic::Mean => mean_interval(&self.0),
            Statistic::Sum | Statistic::Count | Statistic::Points => None,
        }
    }

    pub fn mean(&self) -> f64 {
        self.sum() / self.0.len() as f64
    }

    fn sum(&self) -> f64 {
        self.0.iter().sum()
    }

    /// For [`Statistic::Points`], the one number of a sample of one.
    pub fn statistic(&self, statistic: Statistic) -> f64 {
        match statistic {
            Statistic::Quantile(share) => self.quantile(share),
            Statistic::Mean | Statistic::Points => self.mean(),
            Statistic::Sum => self.sum(),
            Statistic::Count => self.0.len() as f64,
        }
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn timeouts_count_against_quantiles_and_means() {
        let sample = Sample::new([3.0, f64::INFINITY, 1.0, 2.0]).unwrap();
        assert_eq!([0.0, 0.5, 0.75, 1.0].map(|share| sample.quantile(share)), [1.0, 2.5, f64::INFINITY, f64::INFINITY]);
        assert_eq!(sample.mean(), f64::INFINITY);
        let sample = Sample::new([f64::NAN, f64::INFINITY, 1.0]).unwrap();
        assert!(sample.quantile(0.5) == f64::INFINITY && sample.quantile(1.0).is_nan() && sample.mean().is_nan());
    }

    #[test]
    fn statistics_are_read_and_named() {
        let named = ["P95", "0.01", "12%", "p99.9", "max"].map(|text| text.parse::<Statistic>().unwrap().of("n"));
        let expected = ["95th percentile", "1st percentile", "12th percentile", "99.9th percentile", "maximum"];
        assert_eq!(named, expected.map(|words| format!("n, {words}")));
        assert!(["95", "p101", "nan", ""].iter().all(|text| text.parse::<Statistic>().is_err()));
    }

    #[test]
    fn the_interval_is_that_of_resampling() {
        use rand::RngExt;
        let mut rng = crate::util::rng::seeded(1);
        let mut median = || Sample::new((0..31).map(|_| rng.random_range(0..31).into())).unwrap().quantile(0.5);
        let medians = Sample::new((0..20_000).map(|_| median())).unwrap();
        let exact = Sample::new((0..31).map(f64::from)).unwrap().median_with_interval();
        assert_eq!(exact, [0.5, 0.025, 0.975].map(|share| medians.quantile(share)));
        assert_eq!(Sample::new([7.0]).unwrap().median_with_interval(), [7.0; 3]);
    }

    #[test]
    fn the_interval_of_any_quantile_is_that_of_resampling() {
        use rand::RngExt;
        let mut rng = crate::util::rng::seeded(2);
        let mut ninth = || Sample::new((0..41).map(|_| rng.random_range(0..41).into())).unwrap().quantile(0.9);
        let ninths = Sample::new((0..20_000).map(|_| ninth())).unwrap();
        let exact = Sample::new((0..41).map(f64::from)).unwrap().interval(Statistic::Quantile(0.9));
        assert_eq!(exact, Some([0.025, 0.975].map(|share| ninths.quantile(share))));
    }

    #[test]
    fn ties_share_their_rank() {
        assert_eq!(rank_correlation(&[[1.0, 9.0], [2.0, 5.0], [3.0, 0.0]]), Some(-1.0));
        assert!((rank_correlation(&[[1.0, 1.0], [1.0, 2.0], [2.0, 3.0]]).unwrap() - 0.75f64.sqrt()).abs() < 1e-12);
        assert_eq!(rank_correlation(&[[1.0, 1.0], [1.0, 2.0]]), None);
    }
}
