//! Passes clauses to a solver or a formula, numbers the auxiliary variables, and keeps to the time limit.

use varisat::{ExtendFormula, Lit};

use super::{Size, positive};
use crate::encode::implications::Implications;
use crate::util::budget::{Limit, Meter};

pub(super) struct Writer<'a, F> {
    formula: &'a mut F,
    meter: &'a mut Meter,
    size: Size,
    /// Reused, so that a clause costs no allocation.
    literals: Vec<Lit>,
}

impl<'a, F: ExtendFormula> Writer<'a, F> {
    /// The auxiliary variables come after the first `variables`.
    pub fn new(formula: &'a mut F, variables: usize, meter: &'a mut Meter) -> Self {
        Self { formula, meter, size: Size { variables, clauses: 0 }, literals: Vec::new() }
    }

    pub fn size(&self) -> Size {
        self.size
    }

    pub fn meter(&self) -> &Meter {
        self.meter
    }

    pub fn new_variable(&mut self) -> Lit {
        self.size.variables += 1;
        positive(self.size.variables - 1)
    }

    pub fn new_variables(&mut self, count: usize) -> Vec<Lit> {
        (0..count).map(|_| self.new_variable()).collect()
    }

    pub fn clause(&mut self, literals: &[Lit]) -> Result<(), Limit> {
        self.formula.add_clause(literals);
        self.size.clauses += 1;
        self.meter.tick(8 * literals.len())
    }

    /// If all the `conditions` are true, so is one of the `options`.
    pub fn implies(&mut self, conditions: &[Lit], options: impl IntoIterator<Item = Lit>) -> Result<(), Limit> {
        let mut literals = std::mem::take(&mut self.literals);
        literals.clear();
        literals.extend(conditions.iter().map(|&condition| !condition));
        literals.extend(options);
        let written = self.clause(&literals);
        self.literals = literals;
        written
    }
}

impl<F: ExtendFormula> Implications for Writer<'_, F> {
    fn new_auxiliary(&mut self) -> usize {
        self.new_variable().index()
    }

    fn imply(&mut self, conditions: &[usize], options: &[usize]) -> Result<(), Limit> {
        let unmet = conditions.iter().map(|&variable| !positive(variable));
        self.implies(&[], unmet.chain(options.iter().copied().map(positive)))
    }
}
