//! Where one value can go, seen from two families of houses at once.
//!
//! The value is once in each house of either family, so its places form a flow of one unit from
//! each house of the first to a house of the second. With unit capacities that flow is a perfect
//! matching. Rows against columns is the cardinality rule, which covers every fish; rows or
//! columns against regions is the flow model. Both are from Simonis, "Sudoku as a Constraint Problem" (2005).

use crate::constraint::Role;
use crate::cp::matching::Matcher;
use crate::cp::reasons::hall_set;
use crate::cp::words::Word;
use crate::cp::{Conflict, Inference, Propagator, Reason, Scopes, Store};
use crate::puzzle::{GridHouses, Rules};
use crate::util::bits::Bits;
use crate::util::lists::Lists;

pub(super) struct Placement<B> {
    sources: Lists<u16>,
    /// For each cell, the bit of its house in the second family.
    sink_of: Vec<B>,
    matcher: Matcher<B>,
}

impl<B: Bits> Placement<B> {
    /// `None` if the grid lacks either family.
    pub fn new(rules: &Rules, grid: &GridHouses, from: Role, to: Role) -> Option<Self> {
        let (sources, sinks) = (grid.family(from)?, grid.family(to)?);
        let mut sink_of = vec![B::NONE; rules.cells()];
        for (sink, cells) in sinks.iter().enumerate() {
            cells.iter().for_each(|&cell| sink_of[cell] = B::bit(sink));
        }
        let sources = sources.iter().map(|cells| cells.iter().map(|&cell| cell as u16)).collect();
        Some(Self { sources, sink_of, matcher: Matcher::new(rules.value_count()) })
    }
}

impl<B: Word> Propagator for Placement<B> {
    fn scopes(&self) -> Scopes {
        Scopes::of_values()
    }

    fn cost(&self) -> usize {
        2 * self.sink_of.len()
    }

    /// A fish: in some houses of the first family, the value had left every cell outside as many of the second.
    fn explain(&self, inference: &Inference<'_>) -> Reason {
        let value = inference.scope();
        let narrowed = inference.removal().map(|(cell, _)| cell as u16);
        let sinks = |cells: &[u16]| match narrowed.filter(|cell| cells.contains(cell)) {
            Some(cell) => self.sink_of[usize::from(cell)],
            None => {
                let holders =
                    cells.iter().map(|&cell| usize::from(cell)).filter(|&cell| inference.word::<B>(cell).has(value));
                holders.fold(B::NONE, |all, cell| all | self.sink_of[cell])
            }
        };
        let edges: Vec<_> = self.sources.iter().map(sinks).collect();
        let Some((sources, sinks)) = hall_set::violated(&edges, None) else { return inference.removed_from_scope() };
        let houses = sources.ones().map(|source| &self.sources[source]);
        let cells = houses.filter(|cells| narrowed.is_none_or(|cell| !cells.contains(&cell))).flatten();
        let outside = cells.map(|&cell| usize::from(cell)).filter(|&cell| !(self.sink_of[cell] & sinks).any());
        outside.map(|cell| (cell, B::bit(value).to_values())).collect()
    }

    fn propagate(&mut self, value: usize, store: &mut Store) -> Result<(), Conflict> {
        let store = B::view(store);
        let sink_if_held =
            |&cell: &u16| if store[usize::from(cell)].has(value) { self.sink_of[usize::from(cell)] } else { B::NONE };
        let sinks = |cells: &[u16]| cells.iter().map(sink_if_held).fold(B::NONE, |all, sink| all | sink);
        self.matcher.edges.clear();
        self.matcher.edges.extend(self.sources.iter().map(sinks));
        if self.matcher.prune()? {
            for (cells, &usable) in self.sources.iter().zip(&self.matcher.edges) {
                for cell in cells.iter().map(|&cell| usize::from(cell)) {
                    if !(self.sink_of[cell] & usable).any() {
                        store.keep(cell, !B::bit(value))?;
                    }
                }
            }
        }
        Ok(())
    }
}
