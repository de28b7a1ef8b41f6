//! Conditions on records, such as `clues>=20` or `suite=top95|royle17`. A condition is a filter, or else a measure.

use std::cmp::Ordering::{self, Equal, Greater, Less};
use std::rc::Rc;

use super::column::{Column, Unit};
use crate::experiment::Record;
use crate::util::budget::parse_duration;
use crate::util::text::quote;

/// Each sign, with how a record's value may stand to the given one. A longer sign comes before its own start.
const SIGNS: [(&str, &[Ordering]); 7] = [
    ("!=", &[Less, Greater]),
    ("<=", &[Less, Equal]),
    (">=", &[Greater, Equal]),
    ("==", &[Equal]),
    ("=", &[Equal]),
    ("<", &[Less]),
    (">", &[Greater]),
];
const SIGN_STARTS: [char; 4] = ['=', '!', '<', '>'];
const MOST_VALUES_LISTED: usize = 20;
/// Any run may have these, so one that no run has is no mistake.
const OUTCOMES: [&str; 11] = [
    "solved",
    "unique",
    "multiple",
    "unsolvable",
    "stalled",
    "timeout",
    "out-of-memory",
    "gave-up",
    "unsupported",
    "crashed",
    "wrong",
];

/// A condition as it is written, before there are records to apply it to.
pub(in crate::experiment) struct Condition<'a> {
    column: &'a str,
    sign: &'a str,
    allowed: &'static [Ordering],
    values: Vec<&'a str>,
}

impl<'a> Condition<'a> {
    pub fn parse(text: &'a str) -> Result<Self, String> {
        let (column, rest) = text.split_at(text.find(SIGN_STARTS).unwrap_or(0));
        let sign = SIGNS.into_iter().find(|(sign, _)| rest.starts_with(sign)).filter(|_| !column.is_empty());
        let (sign, allowed) = sign.ok_or_else(|| {
            format!("{} is not a filter: write one such as `suite=top95` or `clues>=20`", quote(text))
        })?;
        Ok(Self { column, sign, allowed, values: rest[sign.len()..].split('|').map(str::trim).collect() })
    }

    /// Removes the `runs` that do not meet it. A name that none of `all` has is an error, as it must be a slip.
    pub fn apply(&self, all: &[&Record], runs: &mut Vec<&Record>) -> Result<(), String> {
        let column = Column::parse(self.column, all)?;
        if column.is_numeric(all) {
            let test = self.test_of_numbers(&column)?;
            runs.retain(|run| column.number(run).is_some_and(&*test));
            return Ok(());
        } else if self.sign.contains(['<', '>']) {
            return Err(format!("`{}` does not hold numbers, so it can be filtered only by `=` and `!=`", column.name));
        }
        let labels = match column.name.as_str() {
            "outcome" => OUTCOMES.map(str::to_owned).to_vec(),
            _ => column.split(all).into_iter().map(|(label, _)| label).collect(),
        };
        let wanted: Vec<_> =
            self.values.iter().map(|value| one_of(value, &labels, &column.name)).collect::<Result<_, _>>()?;
        runs.retain(|run| {
            let own = column.label(run).unwrap_or_else(|| "-".to_owned());
            holds(self.allowed, wanted.iter().map(|given| own.as_str().cmp(given)))
        });
        Ok(())
    }

    fn test_of_numbers(&self, column: &Column) -> Result<Rc<dyn Fn(f64) -> bool>, String> {
        let numbers: Vec<_> = self.values.iter().map(|value| number(value, column)).collect::<Result<_, _>>()?;
        let allowed = self.allowed;
        Ok(Rc::new(move |own| holds(allowed, numbers.iter().map(|given| own.total_cmp(given)))))
    }
}

/// Of several values, `!=` must hold for all, and any other sign for one.
fn holds(allowed: &[Ordering], orderings: impl Iterator<Item = Ordering>) -> bool {
    let mut each = orderings.map(|ordering| allowed.contains(&ordering));
    if allowed == [Less, Greater] { each.all(|holds| holds) } else { each.any(|holds| holds) }
}

/// A column that holds numbers, or a condition on one, such as `nodes>100`, for the share of the runs that meet it.
pub(in crate::experiment) fn measure_or_share(text: &str, records: &[&Record]) -> Result<Column, String> {
    let plain = Column::measure(text, records);
    if plain.is_ok() || !text.contains(SIGN_STARTS) {
        return plain;
    }
    let condition = Condition::parse(text)?;
    let column = Column::measure(condition.column, records)?;
    let test = condition.test_of_numbers(&column)?;
    Ok(column.share_passing(text.trim(), test))
}

fn number(text: &str, column: &Column) -> Result<f64, String> {
    let time = || parse_duration(text).ok().filter(|_| column.unit() == Unit::Seconds).map(|time| time.as_secs_f64());
    let number = text.parse().ok().filter(|number: &f64| number.is_finite()).or_else(time);
    number.ok_or_else(|| format!("`{}` holds numbers, and {} is not one", column.name, quote(text)))
}

/// The label that a user means, in whatever letter case.
pub(in crate::experiment) fn one_of<'a>(
    wanted: &str,
    labels: &'a [impl AsRef<str>],
    kind: &str,
) -> Result<&'a str, String> {
    let labels = || labels.iter().map(AsRef::as_ref);
    let found = labels().find(|&label| label == wanted).or(labels().find(|label| label.eq_ignore_ascii_case(wanted)));
    found.ok_or_else(|| {
        let listed: Vec<_> = labels().take(MOST_VALUES_LISTED).map(|label| format!("`{label}`")).collect();
        let more = if labels().nth(MOST_VALUES_LISTED).is_some() { ", and more" } else { "" };
        format!("no {kind} is {}; there are {}{more}", quote(wanted), listed.join(", "))
    })
}
