//! What an answer cost, as the commands that search print it.

use crate::io::format::table::Value;
use crate::solve::Answer;
use crate::util::text::brief_time;

/// The backend, its time and its counters, for a line under a drawing.
pub(super) fn effort(answer: &Answer) -> String {
    let counters: String = answer.counters().iter().map(|(name, value)| format!(", {name} {value}")).collect();
    format!("by {} in {}{counters}", answer.backend(), brief_time(answer.seconds()))
}

/// The `backend`, `seconds` and `counters` fields.
pub(super) fn effort_fields(answer: &Answer) -> [Value; 3] {
    let counters: serde_json::Map<_, _> =
        answer.counters().iter().map(|(name, value)| (name.to_owned(), value.into())).collect();
    [
        answer.backend().into(),
        Value::Seconds(answer.seconds()),
        (!counters.is_empty()).then(|| Value::json(counters)).into(),
    ]
}
