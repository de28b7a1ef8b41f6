//! How `redundant` and `minimize` report on rules.

use serde_json::json;

use crate::io::format::table::Value;
use crate::puzzle::Puzzle;
use crate::rules::Rule;

const ONLY_GIVENS: &str = "only the givens were tried: --rules tries the rules too";

/// What must be said of a result, if the puzzle has rules that were not tried.
pub(super) fn caveat(puzzle: &Puzzle, has_tried_rules: bool) -> Option<&'static str> {
    (!has_tried_rules && !puzzle.rules().extras().is_empty()).then_some(ONLY_GIVENS)
}

/// The `tried` field. A puzzle with no rules to try has none.
pub(super) fn tried(puzzle: &Puzzle, has_tried_rules: bool) -> Value {
    let words = if has_tried_rules { "givens and rules" } else { "givens" };
    (has_tried_rules || !puzzle.rules().extras().is_empty()).then(|| Value::text(words)).into()
}

/// The `shorter_rules` field.
pub(super) fn shorter_field(shorter: &[(usize, Rule)]) -> Value {
    Value::Json(shorter.iter().map(|(place, rule)| json!({ "place": place, "rule": rule })).collect())
}

/// A line for each rule, such as `rule 3 can go: killer cage 5: r1c1 r1c2`.
pub(super) fn listed<'a>(rules: impl Iterator<Item = (usize, &'a Rule)>, verdict: &str) -> String {
    rules.map(|(place, rule)| format!("# rule {place} {verdict}: {}\n", rule.statement())).collect()
}
