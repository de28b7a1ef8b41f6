//! A weighted sum that lies in a range.

use std::collections::BTreeMap;

use rand::RngExt;
use rand::seq::IndexedRandom;

use super::kit::LARGEST_PLAIN_WEIGHT;
use super::kit::prelude::*;
use crate::constraint::LinearRange;
use crate::util::text::counted;

const NAME: &str = "linear";
/// Keeps every total far from overflow, and exact in the floating point of an ILP solver.
const LARGEST_WEIGHT: i64 = 1_000_000;

pub(super) const KIND: Kind = Kind {
    aliases: &[Alias::Iss("Sum", from_iss)],
    samplers: &[(NAME, |solved, rng| scatter(solved, solved.usual_count(), rng, &sample))],
    examples: &[],
};

/// The cells' values, each times its weight, add up to a number in a range.
#[derive(Clone, Debug, PartialEq, Eq, Hash, serde::Serialize, serde::Deserialize)]
#[serde(deny_unknown_fields)]
#[non_exhaustive]
pub struct Linear {
    /// The cells. One that is listed twice counts twice.
    pub cells: Vec<Cell>,
    /// A weight for each cell, from -1,000,000 to 1,000,000. `None` is 1 for them all.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub weights: Option<Vec<i64>>,
    /// The least total.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub min: Option<i64>,
    /// The greatest total.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub max: Option<i64>,
}

impl Linear {
    /// The values of `cells` add up to at least `min` and at most `max`.
    pub fn new(cells: Vec<Cell>, min: Option<i64>, max: Option<i64>) -> Self {
        Self { cells, weights: None, min, max }
    }

    /// The same, with a weight for each cell.
    pub fn with_weights(self, weights: Vec<i64>) -> Self {
        Self { weights: Some(weights), ..self }
    }

    fn weight(&self, place: usize) -> i64 {
        self.weights.as_ref().map_or(1, |weights| weights[place])
    }
}

/// The total, which `_=_` and the weights may follow, and then the cells.
fn from_iss(arguments: &mut Arguments) -> Result<Vec<Rule>, String> {
    let text = arguments.text();
    let (total, weights) = text.split_once("_=_").map_or((text, None), |(total, weights)| (total, Some(weights)));
    let total = Some(Arguments { rest: &[total], ..*arguments }.number()?);
    let weights = weights.map(|weights| Arguments { rest: &[weights], ..*arguments }.joined_numbers()).transpose()?;
    arguments.rule_on(|cells| Linear { cells, weights, min: total, max: total })
}

/// Small weights, and a range at or near the true total.
fn sample(canvas: &mut Canvas, start: Cell, rng: &mut Rng) -> Option<Rule> {
    let cells = canvas.claim_line(start, 4, rng)?;
    let weights: Vec<i64> = cells.iter().map(|_| [-1, 1, 1, 2].choose(rng).copied()).collect::<Option<_>>()?;
    let total: i64 = cells.iter().zip(&weights).map(|(&cell, weight)| weight * i64::from(canvas.value(cell))).sum();
    let (min, max) = (total - rng.random_range(0..2), total + rng.random_range(0..2));
    let &(min, max) = [(Some(min), Some(max)), (Some(min), None), (None, Some(max))].choose(rng)?;
    Some(Linear::new(cells, min, max).with_weights(weights).into())
}

impl Definition for Linear {
    general_rule!();

    fn name(&self) -> &'static str {
        NAME
    }

    fn cells(&self, _: &Board) -> Vec<Cell> {
        self.cells.clone()
    }

    fn check(&self, check: &mut Check) {
        check.require(&self.cells, |values| {
            let total: i64 =
                values.iter().enumerate().map(|(place, &value)| self.weight(place) * i64::from(value)).sum();
            self.min.is_none_or(|min| total >= min) && self.max.is_none_or(|max| total <= max)
        });
    }

    fn lower(&self, context: &Context) -> Lowered {
        let cells = context.indexes(&self.cells)?;
        if let Some(weights) = self.weights.as_ref().filter(|weights| weights.len() != cells.len()) {
            return Err(format!("it has {} for {}", counted(weights.len(), "weight"), counted(cells.len(), "cell")));
        }
        let (min, max) = (self.min.unwrap_or(i64::MIN), self.max.unwrap_or(i64::MAX));
        if min > max {
            return Err(format!("`min` is {min}, which is more than the `max` of {max}"));
        }
        let mut merged = BTreeMap::new();
        for (place, &cell) in cells.iter().enumerate() {
            let weight: &mut i64 = merged.entry(cell).or_default();
            *weight = weight.saturating_add(self.weight(place));
            if !(-LARGEST_WEIGHT..=LARGEST_WEIGHT).contains(weight) {
                return Err(format!("the weight of {} is beyond ±{LARGEST_WEIGHT}", self.cells[place]));
            }
        }
        let terms: Vec<_> = merged.into_iter().filter(|&(_, weight)| weight != 0).collect();
        if terms.is_empty() {
            return Ok(if (min..=max).contains(&0) { vec![] } else { vec![context.never()] });
        }
        let shift = context.board.offset() * terms.iter().map(|&(_, weight)| weight).sum::<i64>();
        let (min, max) = (min.saturating_sub(shift), max.saturating_sub(shift));
        let sum = LinearRange::new(terms, min..=max, context.value_count());
        // A total that the cells cannot reach stays a range, which is cut to a size that cannot overflow.
        Ok(vec![match min == max && sum.range().contains(&min) {
            true => Constraint::Linear { terms: sum.terms().to_vec(), total: min },
            false => Constraint::LinearRange(sum),
        }])
    }

    fn explanation(&self, _: &Board) -> String {
        wording::FOOTNOTES.to_owned()
    }

    fn statement(&self) -> String {
        let mut sum = String::new();
        for (place, cell) in self.cells.iter().enumerate() {
            let weight = self.weight(place);
            sum += match (place, weight < 0) {
                (0, false) => "",
                (0, true) => "-",
                (_, false) => " + ",
                (_, true) => " - ",
            };
            sum += &if weight.abs() == 1 { cell.to_string() } else { format!("{}×{cell}", weight.abs()) };
        }
        format!("{sum} is {}", wording::range(self.min, self.max))
    }

    fn glyphs(&self, board: &Board) -> Vec<Glyph> {
        vec![Glyph::Footnote { cells: self.cells(board) }]
    }

    fn spelling(&self, _: &Context) -> Spelling {
        let is_plain = self.weights.iter().flatten().all(|weight| weight.abs() <= LARGEST_PLAIN_WEIGHT);
        let total = self.min.filter(|_| self.min == self.max && is_plain);
        let weights =
            self.weights.as_ref().map(|weights| format!("_=_{}", wording::joined(weights, "_"))).unwrap_or_default();
        Spelling::iss(total.map(|total| IssItem::new("Sum").text(format!("{total}{weights}")).cells(&self.cells)))
    }

    fn moved(&self, motion: Motion, _: &Board) -> Vec<Rule> {
        vec![Self { cells: motion.cells(&self.cells), ..self.clone() }.into()]
    }
}
