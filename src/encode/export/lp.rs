//! The CPLEX LP format.

use crate::encode::ilp::{self, Row};
use crate::encode::{Unbuilt, Variables};
use crate::puzzle::Rules;
use crate::util::budget::Meter;

/// The text of a larger linear program takes gigabytes.
const MOST_TERMS: usize = 40_000_000;
/// Some readers limit the length of a line.
const TERMS_IN_A_LINE: usize = 10;

const AUXILIARIES: &str = "\\ Variables aux1, aux2 and so on are flows through decision diagrams, choices of a branch, and paths in an area.\n";
const OPENING: &str = "\
\\ Variable r2c4_7 is 1 if row 2, column 4 holds 7. `zero` stands in where a sum has no other term.
Minimize
 nothing: zero
Subject To
 pinned: zero = 0
";

pub(super) fn write(rules: &Rules, variables: &Variables, meter: &mut Meter) -> Result<String, Unbuilt> {
    let model = ilp::encode(rules, variables, MOST_TERMS, meter)?;
    let auxiliaries = model.variable_count - variables.len();
    let names: Vec<_> = variables.names().chain((1..=auxiliaries).map(|number| format!("aux{number}"))).collect();
    let mut text = if auxiliaries > 0 { AUXILIARIES } else { "" }.to_owned() + OPENING;
    let givens = variables.decided().map(|(variable, value)| Row::exactly(value.into(), [variable]));
    let rows = givens.chain(model.rows).filter(|row| !row.terms.is_empty() || row.is_absurd());
    for (number, row) in (1..).zip(rows) {
        meter.tick(8 * row.terms.len())?;
        let term = |&(variable, weight): &(usize, i64)| match weight {
            1 => format!("+ {}", names[variable]),
            _ if weight < 0 => format!("- {} {}", -weight, names[variable]),
            _ => format!("+ {weight} {}", names[variable]),
        };
        let terms: Vec<_> = row.terms.iter().map(term).collect();
        let sum = if terms.is_empty() { "zero".to_owned() } else { wrapped(&terms) };
        let sense = if row.is_equation { "=" } else { "<=" };
        text += &format!(" row{number}: {} {sense} {}\n", sum.trim_start_matches("+ "), row.bound);
    }
    Ok(text + &format!("Binary\n zero\n   {}\nEnd\n", wrapped(&names)))
}

fn wrapped(words: &[String]) -> String {
    super::joined(words.chunks(TERMS_IN_A_LINE).map(|line| line.join(" ")), "\n   ")
}
