//! The puzzle as clauses, after Lynce and Ouaknine, "Sudoku as a SAT Problem" (2006).
//!
//! One grid may have several models, which differ in their auxiliary variables. So solutions are counted by
//! [blocking clauses](blocking_clause) on the cells' variables alone.

mod at_most_one;
mod diagram;
mod size;
mod writer;

use varisat::{ExtendFormula, Lit};

pub use at_most_one::AtMostOne;

use super::diagrams::Compiler;
use super::{Unbuilt, Variables, implications};
use crate::constraint::{Constraint, Formula};
use crate::model::Grid;
use crate::puzzle::Rules;
use crate::util::bits::ValueSet;
use crate::util::budget::{Limit, Meter};
use writer::Writer;

/// Which clauses say the rules of groups and cells.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
#[non_exhaustive]
pub enum Encoding {
    /// Each cell has a value, and no group has one twice.
    Minimal,
    /// Also what that implies: no cell has two values, and each house has every value.
    #[default]
    Extended,
    /// The same as `Extended`, with "at most one of n" in about 2n clauses instead of n²/2.
    Compact,
}

impl Encoding {
    pub(crate) const NAMES: &[(&str, Self)] =
        &[("extended", Self::Extended), ("minimal", Self::Minimal), ("compact", Self::Compact)];
}

impl std::str::FromStr for Encoding {
    type Err = String;

    fn from_str(name: &str) -> Result<Self, String> {
        crate::util::text::choice(name, Self::NAMES)
    }
}

/// All the choices of how clauses are written.
#[derive(Clone, Copy, Debug, Default)]
pub(crate) struct Style {
    pub encoding: Encoding,
    /// `None` is pairs, or for the long lists of the compact encoding, the product encoding.
    pub amo: Option<AtMostOne>,
}

impl Style {
    fn is_extended(self) -> bool {
        self.encoding != Encoding::Minimal
    }
}

/// The size of a formula. Its auxiliary variables count too.
#[derive(Clone, Copy)]
pub(crate) struct Size {
    pub variables: usize,
    pub clauses: usize,
}

pub(crate) fn positive(variable: usize) -> Lit {
    Lit::from_index(variable, true)
}

/// The clause that rules out one solution and no other.
pub(crate) fn blocking_clause(variables: &Variables, solution: &Grid) -> Vec<Lit> {
    variables.chosen_in(solution).map(|variable| !positive(variable)).collect()
}

/// Adds the puzzle's clauses to `formula`.
pub(crate) fn encode(
    rules: &Rules,
    variables: &Variables,
    style: Style,
    formula: &mut impl ExtendFormula,
    meter: &mut Meter,
) -> Result<Size, Unbuilt> {
    let compiled = size::check_other_rules(rules, variables, meter)?;
    size::check_groups(rules, variables, style)?;
    let mut encoder = Encoder { rules, variables, style, writer: Writer::new(formula, variables.len(), meter) };
    encoder.cells()?;
    encoder.constraints(&compiled, Houses::Written)
}

/// Adds the clauses of all but the cells and the houses, for a solver that counts those itself.
pub(crate) fn encode_beyond_houses(
    rules: &Rules,
    variables: &Variables,
    formula: &mut impl ExtendFormula,
    meter: &mut Meter,
) -> Result<Size, Unbuilt> {
    let compiled = size::check_other_rules(rules, variables, meter)?;
    let style = Style { encoding: Encoding::Compact, amo: None };
    let mut encoder = Encoder { rules, variables, style, writer: Writer::new(formula, variables.len(), meter) };
    encoder.constraints(&compiled, Houses::LeftOut)
}

/// Whether the clauses of [`encode_beyond_houses`] would fit in memory.
pub(crate) fn fits_beyond_houses(rules: &Rules, variables: &Variables) -> bool {
    size::check_other_rules(rules, variables, &Meter::default()).is_ok()
}

#[derive(Clone, Copy, PartialEq)]
enum Houses {
    Written,
    LeftOut,
}

struct Encoder<'a, F> {
    rules: &'a Rules,
    variables: &'a Variables,
    style: Style,
    writer: Writer<'a, F>,
}

impl<F: ExtendFormula> Encoder<'_, F> {
    fn cells(&mut self) -> Result<(), Limit> {
        for (variable, value) in self.variables.decided() {
            self.writer.clause(&[Lit::from_index(variable, value)])?;
        }
        let mut literals = Vec::new();
        for cell in 0..self.rules.cells() {
            literals.clear();
            literals.extend(self.variables.of_cell(cell).map(|(_, variable)| positive(variable)));
            self.writer.clause(&literals)?;
            if self.style.is_extended() {
                self.writer.at_most_one(&literals, self.style)?;
            }
        }
        Ok(())
    }

    /// `compiled` has the diagrams that have been built already, in the order of their constraints.
    fn constraints(&mut self, compiled: &[(usize, Vec<Formula>)], houses: Houses) -> Result<Size, Unbuilt> {
        let (rules, variables) = (self.rules, self.variables);
        let mut compiled = compiled.iter().peekable();
        for (index, constraint) in rules.constraints().iter().enumerate() {
            match constraint {
                Constraint::AllDifferent { cells, .. } if houses == Houses::LeftOut && rules.is_house(cells) => {}
                Constraint::AllDifferent { cells, .. } => self.group(cells)?,
                Constraint::Pair { a, b, relation } => {
                    self.pair(*a, *b, &|first, second| relation.holds(first, second))?
                }
                Constraint::OneOf { cell, values } => {
                    let mut banned = variables.of_cell(*cell).filter(|&(value, _)| !values.contains(value));
                    banned.try_for_each(|(_, variable)| self.writer.clause(&[!positive(variable)]))?;
                }
                Constraint::Connected(_) | Constraint::Partition(_) => {
                    implications::write(constraint, variables, &mut self.writer)?;
                }
                Constraint::Table(table) if table.cells().len() == 2 => {
                    self.pair(table.cells()[0], table.cells()[1], &|first, second| table.allows(&[first, second]))?;
                }
                Constraint::Linear { .. }
                | Constraint::Table(_)
                | Constraint::Automaton(_)
                | Constraint::Count(_)
                | Constraint::LinearRange(_)
                | Constraint::Any(_) => match compiled.next_if(|(at, _)| *at == index) {
                    Some((_, formulas)) => self.writer.formulas(formulas, None, variables)?,
                    // A plain sum was measured without its diagram, so only one of those is held at a time.
                    None => {
                        let mut compiler = Compiler::new(rules, variables).with_most_edges(size::MOST_CLAUSES / 2);
                        let formulas = compiler.compile(index, self.writer.meter())?;
                        self.writer.formulas(&formulas, None, variables)?;
                    }
                },
            }
        }
        Ok(self.writer.size())
    }

    fn group(&mut self, cells: &[usize]) -> Result<(), Limit> {
        let needs_each_value = self.style.is_extended() && self.rules.is_house(cells);
        let mut literals = Vec::new();
        for value in ValueSet::up_to(self.rules.value_count()).iter() {
            literals.clear();
            literals.extend(self.variables.of_value(cells, value).map(positive));
            if needs_each_value {
                self.writer.clause(&literals)?;
            }
            self.writer.at_most_one(&literals, self.style)?;
        }
        Ok(())
    }

    /// Each value of either cell needs a partner in the other. That is the support encoding of Gent, "Arc Consistency
    /// in SAT" (2002), but a value that clashes with few others is shorter as a clause against each.
    fn pair(&mut self, a: usize, b: usize, is_allowed: &dyn Fn(u8, u8) -> bool) -> Result<(), Limit> {
        for (cell, other, forwards) in [(a, b, true), (b, a, false)] {
            for (value, variable) in self.variables.of_cell(cell) {
                let holds = |partner| if forwards { is_allowed(value, partner) } else { is_allowed(partner, value) };
                let (supports, clashes): (Vec<_>, Vec<_>) =
                    self.variables.of_cell(other).partition(|&(partner, _)| holds(partner));
                let chosen = positive(variable);
                if clashes.len() <= 2 {
                    clashes.into_iter().try_for_each(|(_, clash)| self.writer.clause(&[!chosen, !positive(clash)]))?;
                } else {
                    self.writer.implies(&[chosen], supports.into_iter().map(|(_, support)| positive(support)))?;
                }
            }
        }
        Ok(())
    }
}
