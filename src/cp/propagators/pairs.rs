//! Arc consistency for relations between two cells, by AC-3 on bit sets (Mackworth, "Consistency in Networks of
//! Relations", 1977).

use crate::constraint::{Relation, Table};
use crate::cp::words::Word;
use crate::cp::{Conflict, Inference, Propagator, Reason, Scopes, Store};
use crate::puzzle::Rules;
use crate::util::bits::{Bits, ValueSet};
use crate::util::lists::Lists;

/// The pairs of values that two cells may hold.
#[derive(Clone, Copy)]
pub(super) enum Allowed<'a> {
    Relation(Relation),
    Table(&'a Table),
}

impl Allowed<'_> {
    fn holds(self, first: u8, second: u8) -> bool {
        match self {
            Self::Relation(relation) => relation.holds(first, second),
            Self::Table(table) => table.allows(&[first, second]),
        }
    }

    fn is_same(self, other: Self) -> bool {
        match (self, other) {
            (Self::Relation(own), Self::Relation(other)) => own == other,
            (Self::Table(own), Self::Table(other)) => own.shares_tuples_with(other),
            _ => false,
        }
    }
}

/// Each scope is a cell, and revises the cells related to it.
pub(super) struct Pairs<B> {
    /// For each cell, a related cell and the table for that direction.
    arcs: Lists<(usize, usize)>,
    /// For each value at one end, the values that it allows at the other.
    tables: Lists<B>,
}

impl<B: Bits> Pairs<B> {
    pub fn new(rules: &Rules, pairs: &[(usize, usize, Allowed)]) -> Option<Self> {
        let values = ValueSet::up_to(rules.value_count()).iter();
        let allowed =
            |holds: &dyn Fn(u8) -> bool| B::from_values(values.clone().filter(|&value| holds(value)).collect());
        // Relation `i` has table `2 * i` forwards, and the next one backwards.
        let mut relations = Vec::new();
        let mut tables = Lists::new();
        let mut arcs = Vec::new();
        for &(a, b, relation) in pairs {
            let known = relations.iter().rposition(|&known| relation.is_same(known)).unwrap_or_else(|| {
                tables.push(values.clone().map(|first| allowed(&|second| relation.holds(first, second))));
                tables.push(values.clone().map(|second| allowed(&|first| relation.holds(first, second))));
                relations.push(relation);
                relations.len() - 1
            });
            arcs.extend([(a, (b, 2 * known)), (b, (a, 2 * known + 1))]);
        }
        (!arcs.is_empty()).then(|| Self { arcs: Lists::by_key(rules.cells(), arcs.into_iter()), tables })
    }

    /// All that some `values` at one end allow at the other.
    #[inline]
    fn allowed(&self, table: usize, values: B) -> B {
        let table = &self.tables[table];
        values.ones().fold(B::NONE, |allowed, value| allowed | table[value])
    }
}

impl<B: Word> Propagator for Pairs<B> {
    fn scopes(&self) -> Scopes {
        Scopes::of_cells(self.arcs.iter().enumerate().map(|(cell, arcs)| (!arcs.is_empty()).then_some(cell)))
    }

    fn cost(&self) -> usize {
        self.tables[0].len()
    }

    fn propagate(&mut self, cell: usize, store: &mut Store) -> Result<(), Conflict> {
        let store = B::view(store);
        for &(other, table) in &self.arcs[cell] {
            store.keep(other, self.allowed(table, store[cell]))?;
        }
        Ok(())
    }

    /// The cell had lost all the values that go with those removed.
    fn explain(&self, inference: &Inference<'_>) -> Reason {
        let (cell, (narrowed, removed)) = (inference.scope(), inference.removal().expect("it only removes"));
        let arcs = self.arcs[cell].iter().filter(|&&(other, _)| other == narrowed);
        let partners = |&(_, table): &(usize, usize)| (self.allowed(table ^ 1, B::from_values(removed)), table);
        let mut choices = arcs.map(partners).filter(|&(partners, _)| !(partners & inference.word(cell)).any());
        let (partners, table) = choices.next().expect("one of the relations has made the removal");
        inference.rule_out(!self.allowed(table, inference.all::<B>() & !partners));
        vec![(cell, partners.to_values())]
    }
}
