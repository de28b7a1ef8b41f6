//! Constructive disjunction: a cell keeps the values that some branch keeps when it is propagated alone.

use crate::constraint::{Formula, Reachability};
use crate::cp::words::Word;
use crate::cp::{Conflict, Inference, Propagator, Reason, Scopes, Store};
use crate::puzzle::Rules;
use crate::util::bits::Bits;

/// A short reason takes one run for each cell, so a larger formula gives the default.
pub(crate) const MOST_CELLS_OF_AN_EXPLAINED_DISJUNCTION: usize = 20;

pub(super) struct Disjunctions<B> {
    /// Each with its cells.
    formulas: Vec<(Vec<usize>, Formula)>,
    reachability: Reachability,
    /// The branches are tried on this copy, which is up to date only in the cells in hand.
    candidates: Vec<B>,
}

impl<B: Bits> Disjunctions<B> {
    pub fn new(rules: &Rules, formulas: Vec<(Vec<usize>, Formula)>) -> Option<Self> {
        let reachability = Reachability::default();
        (!formulas.is_empty()).then(|| Self { formulas, reachability, candidates: vec![B::NONE; rules.cells()] })
    }
}

impl<B: Word> Propagator for Disjunctions<B> {
    fn scopes(&self) -> Scopes {
        Scopes::of_cells(self.formulas.iter().map(|(cells, _)| cells.iter().copied()))
    }

    fn cost(&self) -> usize {
        self.formulas.iter().map(|(_, formula)| 4 * formula.edge_count()).max().unwrap_or(0)
    }

    /// Gives each cell back, in turn, the values that the formula would remove again.
    fn explain(&self, inference: &Inference<'_>) -> Reason {
        let (cells, formula) = &self.formulas[inference.scope()];
        if cells.len() > MOST_CELLS_OF_AN_EXPLAINED_DISJUNCTION {
            return inference.removed_from_scope();
        }
        let (mut allowed, mut reachability) = (vec![B::NONE; self.candidates.len()], Reachability::default());
        cells.iter().for_each(|&cell| allowed[cell] = inference.word(cell));
        let narrowed = inference.removal().map(|(cell, removed)| {
            allowed[cell] = B::from_values(removed);
            cell
        });
        let mut trial = allowed.clone();
        let widen = |&cell: &usize| {
            let costly = inference.costly::<B>(cell) & !allowed[cell];
            if costly.any() {
                cells.iter().for_each(|&cell| trial[cell] = allowed[cell]);
                trial[cell] = costly;
                let supported = formula.narrow(&mut trial, &mut reachability).map_or(B::NONE, |_| trial[cell]);
                allowed[cell] |= costly & !supported;
            }
            (cell, (inference.all::<B>() & !allowed[cell]).to_values())
        };
        cells.iter().filter(|&&cell| Some(cell) != narrowed).map(widen).collect()
    }

    fn propagate(&mut self, formula: usize, store: &mut Store) -> Result<(), Conflict> {
        let store = B::view(store);
        let (cells, formula) = &self.formulas[formula];
        cells.iter().for_each(|&cell| self.candidates[cell] = store[cell]);
        formula.narrow(&mut self.candidates, &mut self.reachability).ok_or(Conflict)?;
        cells.iter().try_for_each(|&cell| store.keep(cell, self.candidates[cell]))
    }
}
