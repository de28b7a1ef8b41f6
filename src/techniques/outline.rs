//! A nested chain as a tree of text: its cases, their numbered claims, and under a claim the step that gives it.

use std::fmt::Write;

use super::{Link, Step, list};

impl Step {
    /// Whether a claim of its chains rests on a step of its own.
    pub fn is_nested(&self) -> bool {
        self.chains.iter().flatten().any(|link| link.inner_step.is_some())
    }

    /// The step in words. A nested one takes many lines: it is a tree, with a branch for each assumption.
    pub fn outline(&self) -> String {
        let mut text = String::new();
        self.write_outline(&mut text, "");
        text.truncate(text.trim_end().len());
        text
    }

    /// Ends the current line. Any further lines start with `margin`.
    fn write_outline(&self, text: &mut String, margin: &str) {
        if !self.is_nested() {
            _ = writeln!(text, "{self}");
            return;
        }
        let cases = self.cases();
        _ = writeln!(text, "{}, so {}.", self.gist(), self.action());
        for (at, claims) in cases.iter().enumerate() {
            let (branch, trunk) = if at + 1 == cases.len() { ("└─", "  ") } else { ("├─", "│ ") };
            let width = claims.len().to_string().len();
            _ = writeln!(text, "{margin}{branch} {:>width$}. Suppose that {}.", 1, claims[0].link);
            for (number, claim) in (1..).zip(claims).skip(1) {
                _ = write!(text, "{margin}{trunk} {number:>width$}. ");
                claim.write(text, &format!("{margin}{trunk} {:width$}  ", ""));
            }
        }
    }

    /// What the chains of a step that has some come to, without their claims.
    pub(crate) fn gist(&self) -> String {
        let (first, last) = (&self.chains[0][0], &self.chains[0][self.chains[0].len() - 1]);
        let second_assumption = self.chains.get(1).map(|chain| &chain[0]);
        match (second_assumption, self.houses.first()) {
            // The last sentence of a reason says how its chain ends.
            (None, _) => format!("If {first}, then {last}. {}", self.reason.rsplit(". ").next().unwrap_or_default()),
            (Some(second), _) if second == first => {
                format!("If {first}, then {} both is and is not {}", last.candidate.cell, last.candidate.value)
            }
            (Some(second), _) if second.candidate == first.candidate => format!("Whether or not {first}, {last}"),
            (_, Some(house)) => format!("Each place of {} in {house} ends alike", first.candidate.value),
            (_, None) => format!("Each value of {} ends alike", first.candidate.cell),
        }
    }

    /// The claims under each assumption. The two chains of a contradiction have one, so what they share is told once.
    pub(super) fn cases(&self) -> Vec<Vec<Numbered<'_>>> {
        self.chains.chunk_by(|a, b| a.first() == b.first()).map(merged).collect()
    }
}

/// A claim, with the numbers of its causes among those of its case.
pub(super) struct Numbered<'a> {
    pub link: &'a Link,
    pub causes: Vec<usize>,
}

fn merged(chains: &[Vec<Link>]) -> Vec<Numbered<'_>> {
    let mut claims: Vec<Numbered<'_>> = Vec::new();
    for chain in chains {
        let mut numbers = Vec::new();
        for link in chain {
            let is_same =
                |known: &Numbered<'_>| (known.link.candidate, known.link.holds) == (link.candidate, link.holds);
            let place = claims.iter().position(is_same).unwrap_or_else(|| {
                let mut causes: Vec<_> = link.causes.iter().map(|&cause| numbers[cause]).collect();
                causes.sort_unstable();
                claims.push(Numbered { link, causes });
                claims.len() - 1
            });
            numbers.push(place + 1);
        }
    }
    claims
}

impl Numbered<'_> {
    fn write(&self, text: &mut String, margin: &str) {
        let last_in = match &self.link.last_in {
            Some(name) if *name == self.link.candidate.cell.to_string() => ", its last value".to_owned(),
            Some(name) => format!(", the last place in {name}"),
            None => String::new(),
        };
        let causes = if self.causes.is_empty() { String::new() } else { format!(", by {}", list(&self.causes)) };
        _ = writeln!(text, "{}{last_in}{causes}.", self.link);
        if let Some(step) = &self.link.inner_step {
            _ = write!(text, "{margin}└─ {}: ", step.technique);
            step.write_outline(text, &format!("{margin}   "));
        }
    }
}
