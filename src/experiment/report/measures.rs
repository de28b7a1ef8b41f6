//! The records again, with a column for each metric, for a spreadsheet or R.

use crate::experiment::Record;
use crate::experiment::query::runs::metric_names;
use crate::io::format::table::{Value, append_csv};

pub(super) const NAME: &str = "measures.csv";
const FIELDS: [&str; 18] = [
    "run",
    "suite",
    "puzzle",
    "id",
    "side",
    "clues",
    "group",
    "timing",
    "config",
    "used",
    "repeat",
    "seed",
    "limit",
    "outcome",
    "seconds",
    "cpu_seconds",
    "solutions",
    "note",
];

pub(super) fn csv(records: &[&Record]) -> Vec<u8> {
    let (metrics, mut out) = (metric_names(records), Vec::new());
    let header = |name: &&str| if FIELDS.contains(name) { format!("metric_{name}") } else { (*name).to_owned() };
    append_csv(
        &FIELDS.map(str::to_owned).into_iter().chain(metrics.iter().map(header)).map(Value::Text).collect::<Vec<_>>(),
        &mut out,
    );
    for record in records {
        let mut object = serde_json::to_value(record).expect("a record has only text and numbers");
        let fields = FIELDS.map(|name| match object[name].take() {
            serde_json::Value::Null => Value::Missing,
            serde_json::Value::String(text) => Value::Text(text),
            number => Value::Json(number),
        });
        let values: Vec<_> = metrics.iter().map(|name| record.metric(name).map(Value::Amount).into()).collect();
        append_csv(fields.iter().chain(&values), &mut out);
    }
    out
}
