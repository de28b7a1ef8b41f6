//! The relations between two cells that dots, letters and thermometers state.

use std::fmt;
use std::str::FromStr;

/// How two values must stand to each other. Written `different`, `less`, `difference 1`,
/// `not ratio 2` and so on.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, serde::Serialize, serde::Deserialize)]
#[serde(try_from = "String", into = "String")]
#[non_exhaustive]
pub enum Relation {
    /// They differ.
    Different,
    /// The first is the smaller.
    Less,
    /// They are this far apart: a white Kropki dot is 1.
    Difference(u8),
    /// One is this many times the other: a black Kropki dot is 2.
    Ratio(u8),
    /// They add up to this: V is 5 and X is 10.
    Sum(u8),
    /// They are not this far apart.
    NotDifference(u8),
    /// Neither is this many times the other.
    NotRatio(u8),
    /// They do not add up to this.
    NotSum(u8),
}

impl Relation {
    /// Whether the first value `a` and the second `b` satisfy the relation.
    pub fn holds(self, a: u8, b: u8) -> bool {
        let (low, high) = (u32::from(a.min(b)), u32::from(a.max(b)));
        match self {
            Self::Different => a != b,
            Self::Less => a < b,
            Self::Difference(gap) => high - low == u32::from(gap),
            Self::Ratio(factor) => high == low * u32::from(factor),
            Self::Sum(total) => low + high == u32::from(total),
            Self::NotDifference(gap) => !Self::Difference(gap).holds(a, b),
            Self::NotRatio(factor) => !Self::Ratio(factor).holds(a, b),
            Self::NotSum(total) => !Self::Sum(total).holds(a, b),
        }
    }

    /// Such as `r1c1 is less than r1c2`.
    pub(crate) fn in_words(self, a: impl fmt::Display, b: impl fmt::Display) -> String {
        match self {
            Self::Different => format!("{a} and {b} differ"),
            Self::Less => format!("{a} is less than {b}"),
            Self::Difference(0) => format!("{a} and {b} are equal"),
            Self::Difference(gap) => format!("{a} and {b} differ by {gap}"),
            Self::Ratio(factor) => format!("{a} and {b} are in the ratio {factor}"),
            Self::Sum(total) => format!("{a} and {b} add up to {total}"),
            Self::NotDifference(gap) => format!("{a} and {b} do not differ by {gap}"),
            Self::NotRatio(factor) => format!("{a} and {b} are not in the ratio {factor}"),
            Self::NotSum(total) => format!("{a} and {b} do not add up to {total}"),
        }
    }

    /// Whether this ban gives way where two cells carry `mark`: dots lift the bans on
    /// differences and ratios, and an X or a V those on sums.
    pub(crate) fn yields_to(self, mark: Self) -> bool {
        matches!(
            (self, mark),
            (Self::NotDifference(_) | Self::NotRatio(_), Self::Difference(_) | Self::Ratio(_))
                | (Self::NotSum(_), Self::Sum(_))
        )
    }
}

impl fmt::Display for Relation {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self {
            Self::Different => write!(f, "different"),
            Self::Less => write!(f, "less"),
            Self::Difference(gap) => write!(f, "difference {gap}"),
            Self::Ratio(factor) => write!(f, "ratio {factor}"),
            Self::Sum(total) => write!(f, "sum {total}"),
            Self::NotDifference(gap) => write!(f, "not difference {gap}"),
            Self::NotRatio(factor) => write!(f, "not ratio {factor}"),
            Self::NotSum(total) => write!(f, "not sum {total}"),
        }
    }
}

impl FromStr for Relation {
    type Err = String;

    fn from_str(text: &str) -> Result<Self, String> {
        let words: Vec<_> = text.split_whitespace().collect();
        let number = words.last().and_then(|word| word.parse().ok());
        Ok(match (words.as_slice(), number) {
            (["different"], _) => Self::Different,
            (["less"], _) => Self::Less,
            (["difference", _], Some(gap)) => Self::Difference(gap),
            (["ratio", _], Some(factor)) => Self::Ratio(factor),
            (["sum", _], Some(total)) => Self::Sum(total),
            (["not", "difference", _], Some(gap)) => Self::NotDifference(gap),
            (["not", "ratio", _], Some(factor)) => Self::NotRatio(factor),
            (["not", "sum", _], Some(total)) => Self::NotSum(total),
            _ => {
                return Err(format!(
                    "unknown relation `{text}`: use different, less, or [not] difference N, ratio N or sum N"
                ));
            }
        })
    }
}

crate::util::text::stored_as_text!(Relation);
