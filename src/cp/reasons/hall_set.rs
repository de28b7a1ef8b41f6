//! Hall's theorem as a reason: where no matching exists, some cells have fewer values between them than there are cells.
//! See Downing, Feydy and Stuckey, "Explaining alldifferent" (2012).

use crate::cp::matching::Matcher;
use crate::cp::words::{Word, with_word};
use crate::cp::{Inference, Reason};
use crate::util::bits::Bits;

/// Some left vertices, and their too few neighbours, if not all can be matched. The `last` vertex is matched after the
/// others, so that the set is the least one around it.
pub fn violated<B: Bits>(edges: &[B], last: Option<usize>) -> Option<(B, B)> {
    let mut matcher = Matcher::new(8 * size_of::<B>());
    matcher.edges.extend_from_slice(edges);
    matcher.violated_set((0..edges.len()).filter(|&left| Some(left) != last).chain(last))
}

/// The reason of an inference from one group of cells that all differ.
pub fn of_group<B: Word>(inference: &Inference<'_>) -> Reason {
    let cells = inference.cells;
    let mut edges: Vec<B> = cells.iter().map(|&cell| inference.word(cell.into())).collect();
    let narrowed = inference.removal().and_then(|(narrowed, removed)| {
        let place = cells.iter().position(|&cell| usize::from(cell) == narrowed)?;
        edges[place] = B::from_values(removed);
        Some(place)
    });
    let Some((places, values)) = violated(&edges, narrowed) else { return inference.removed_from_scope() };
    inference.rule_out(values);
    let outside = (inference.all::<B>() & !values).to_values();
    places.ones().filter(|&place| Some(place) != narrowed).map(|place| (cells[place].into(), outside)).collect()
}

pub fn of_group_of_any_size(inference: &Inference<'_>) -> Reason {
    with_word!(inference.all_values.len(), B => of_group::<B>(inference))
}
