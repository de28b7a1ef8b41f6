//! A linear or logarithmic axis that fits some values.

use std::ops::Range;

use super::super::axis::Axis;
use super::super::canvas::width_of;
use crate::experiment::orders::Scale;
use crate::experiment::query::column::Unit;
use crate::util::text::{brief_time, thousands};

/// Values that span this factor get a log scale, unless the order says otherwise.
const WIDE_SPAN: f64 = 50.0;
/// Before a band, as a share of the axis.
const BAND_GAP: f64 = 0.05;

/// An axis, and the way from a value to its place there.
pub(super) struct Scaled {
    pub axis: Axis,
    /// On a log scale, the place of 0, which has a tick of its own below all the others.
    zero: Option<f64>,
}

impl Scaled {
    /// For names, the first of which is at 0.
    pub fn categories(names: &[String]) -> Self {
        let ticks = (0..).map(f64::from).zip(names.iter().cloned()).collect();
        Self { axis: Axis { title: "", range: -0.5..names.len() as f64 - 0.5, ticks }, zero: None }
    }

    /// With at most so many `ticks`. Values that are not finite have no part in it.
    pub fn fitted(values: &[f64], unit: Unit, scale: Option<Scale>, ticks: usize) -> Result<Self, String> {
        let finite = || values.iter().copied().filter(|value| value.is_finite());
        let (least, most) = (finite().reduce(f64::min).unwrap_or(0.0), finite().reduce(f64::max).unwrap_or(0.0));
        let least_above_zero = finite().filter(|&value| value > 0.0).reduce(f64::min);
        let is_wide =
            least_above_zero.is_some_and(|low| least >= 0.0 && most >= WIDE_SPAN * low && unit != Unit::Share);
        match (scale.unwrap_or(if is_wide { Scale::Log } else { Scale::Linear }), least_above_zero) {
            (Scale::Log, _) if least < 0.0 => Err("a log scale cannot show values below 0".to_owned()),
            (Scale::Log, Some(low)) => Ok(Self::logarithmic(low, most, least == 0.0, unit, ticks)),
            _ => Ok(Self::linear(least, most, finite().all(|value| value.fract() == 0.0), unit, ticks)),
        }
    }

    fn linear(least: f64, most: f64, are_whole: bool, unit: Unit, ticks: usize) -> Self {
        let (least, most) = if unit == Unit::Share { (least.min(0.0), most.max(1.0)) } else { (least, most) };
        let span = if most > least {
            most - least
        } else if are_whole {
            2.0
        } else {
            most.abs()
        };
        let margin = if most > least { 0.04 * span } else { span / 2.0 };
        let range = least - margin..most + margin;
        let power = (span / ticks as f64).log10().floor() as i32;
        let steps = (power..).flat_map(|power| [1.0, 2.0, 5.0].map(|digit| digit * 10f64.powi(power)));
        let multiples = |step: f64| (range.start / step).ceil() as i64..=(range.end / step).floor() as i64;
        let mut steps = steps.filter(|&step| step >= 1.0 || !are_whole || unit == Unit::Share);
        let step = steps.find(|&step| multiples(step).count() <= ticks).unwrap_or(1.0);
        let places = multiples(step).map(|multiple| multiple as f64 * step).filter(|&at| at >= 0.0 || least < 0.0);
        Self { axis: Axis { title: "", ticks: places.map(|at| (at, label(at, unit))).collect(), range }, zero: None }
    }

    fn logarithmic(low: f64, most: f64, has_zero: bool, unit: Unit, ticks: usize) -> Self {
        let (low, high) = (low.log10(), most.log10());
        let margin = (0.04 * (high - low)).max(0.05);
        // A short scale reaches to round numbers at both ends, so that it has at least two ticks.
        let (digits, is_short): (&[f64], _) = if high - low < 2.0 { (&[1.0, 2.0, 5.0], true) } else { (&[1.0], false) };
        let powers = low.floor() as i32..=high.ceil() as i32;
        let round: Vec<_> =
            powers.flat_map(|power| digits.iter().map(move |digit| digit * 10f64.powi(power))).collect();
        let below = round.iter().map(|value| value.log10()).rfind(|&at| is_short && at <= low).unwrap_or(low);
        let above = round.iter().map(|value| value.log10()).find(|&at| is_short && at >= high).unwrap_or(high);
        let mut range = below - margin..above + margin;
        let label = |value: f64| {
            if unit == Unit::Plain && !is_short && high >= 5.0 { power_of_ten(value) } else { label(value, unit) }
        };
        let within = round.into_iter().filter(|value| range.contains(&value.log10()));
        let marked = within.map(|value| (value.log10(), label(value))).collect();
        let mut axis =
            Axis { title: "", range: range.clone(), ticks: marked }.with_at_most(ticks - usize::from(has_zero));
        let zero = range.start - (range.end - range.start) / (ticks as f64).min(9.0);
        if has_zero {
            range.start = zero - margin;
            axis.ticks.insert(0, (zero, "0".to_owned()));
        }
        Self { axis: Axis { range, ..axis }, zero: Some(zero) }
    }

    /// Adds a band with these words, as wide as this `share` of the axis, beyond its end. Gives the band.
    pub fn add_band(&mut self, words: &str, share: f64) -> Range<f64> {
        let Axis { range, ticks, .. } = &mut self.axis;
        let (length, end) = (range.end - range.start, range.end);
        range.end += (BAND_GAP + share) * length;
        let band = end + BAND_GAP * length..range.end;
        ticks.push((band.start.midpoint(band.end), words.to_owned()));
        band
    }

    /// Lengthens a level axis that is this `wide`, until its last label reaches no more than `spare` beyond its end.
    pub fn keep_last_label_within(&mut self, wide: f64, spare: f64, size: f64) {
        let Axis { range, ticks, .. } = &mut self.axis;
        let Some((at, label)) = ticks.last() else { return };
        let furthest_share = (1.0 - (width_of(label, size) / 2.0 - spare) / wide).max(0.5);
        range.end = range.end.max(range.start + (at - range.start) / furthest_share);
    }

    pub fn place(&self, value: f64) -> f64 {
        self.zero.map_or(value, |zero| if value == 0.0 { zero } else { value.log10() })
    }
}

fn label(value: f64, unit: Unit) -> String {
    // Twelve figures hide what multiplying by a step has left in the last place.
    let tidy = |value: f64| format!("{value:.11e}").parse().unwrap_or(value);
    match unit {
        Unit::Seconds if value > 0.0 => brief_time(value),
        Unit::Share => format!("{}%", tidy(100.0 * value)),
        _ if value >= 1000.0 && tidy(value).fract() == 0.0 => thousands(value.round() as u64),
        _ => tidy(value).to_string(),
    }
}

/// Such as `10⁵`.
fn power_of_ten(value: f64) -> String {
    let raised =
        |symbol: char| symbol.to_digit(10).and_then(|digit| "⁰¹²³⁴⁵⁶⁷⁸⁹".chars().nth(digit as usize)).unwrap_or('⁻');
    format!("10{}", (value.log10().round() as i32).to_string().chars().map(raised).collect::<String>())
}

#[cfg(test)]
mod tests {
    use super::*;

    fn labels(values: &[f64], unit: Unit) -> Vec<String> {
        Scaled::fitted(values, unit, None, 6).unwrap().axis.ticks.into_iter().map(|(_, label)| label).collect()
    }

    #[test]
    fn ticks_are_round_and_zero_has_a_place_on_a_log_scale() {
        assert_eq!(labels(&[17.0, 45.0], Unit::Plain), ["20", "25", "30", "35", "40", "45"]);
        assert_eq!(labels(&[0.0, 1.0, 900.0, f64::INFINITY], Unit::Plain), ["0", "1", "10", "100", "1,000"]);
        assert_eq!(labels(&[10.0, 2e5], Unit::Plain), ["10¹", "10²", "10³", "10⁴", "10⁵"]);
        assert_eq!(labels(&[1e-5, 2e-3], Unit::Seconds), ["10 µs", "100 µs", "1 ms"]);
        assert_eq!(labels(&[0.3], Unit::Share), ["0%", "20%", "40%", "60%", "80%", "100%"]);
        assert_eq!(
            (labels(&[0.0], Unit::Plain), labels(&[f64::NAN], Unit::Seconds).len()),
            (vec!["0".to_owned(), "1".to_owned()], 2)
        );
    }
}
