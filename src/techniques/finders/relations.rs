//! Two related cells, as at a dot or along a thermometer: a candidate of one needs a partner in the other.

use crate::constraint::Relation;
use crate::techniques::layout::RelatedPair;
use crate::techniques::sink::{Flow, Sink};
use crate::techniques::{CandidateGrid, Technique};
use crate::util::bits::Bits;

pub(in crate::techniques) fn find(grid: &CandidateGrid, sink: &mut Sink<'_>) -> Flow {
    let technique = Technique::RelatedCells;
    for &RelatedPair { index, a, b, relation } in &grid.layout.related_pairs {
        let holds = |x: usize, y: usize| relation.holds(x as u8 + 1, y as u8 + 1) && (x != y || !grid.sees(a, b));
        let from_a = grid.candidates_in([a]).filter(|&(_, x)| !grid.allowed(b).ones().any(|y| holds(x, y)));
        let from_b = grid.candidates_in([b]).filter(|&(_, y)| !grid.allowed(a).ones().any(|x| holds(x, y)));
        sink.remove(technique.tenths(), from_a.chain(from_b), || {
            let demand = if relation == Relation::Less || grid.value(0) == 1 {
                relation.in_words(grid.name(a), grid.name(b))
            } else {
                // The relation is one of the values' numbers, and would mislead.
                format!("{} fit each other", grid.names([a, b]))
            };
            let reason =
                format!("{}Here {demand}, and some candidates have no partner for that", grid.rule_in_words(index));
            grid.step(technique, &[], grid.candidates_in([a, b]), reason)
        })?;
    }
    Ok(())
}
