//! The puzzle as polynomials whose common zeros are its solutions.
//!
//! Each variable has a polynomial of its own with simple roots, so the ideal is radical and has
//! as many standard monomials as zeros.

mod boolean;
mod cells;
mod nogoods;

use groebner::{Monomial, MonomialOrder, Poly, PrimeField};

use super::diagrams::Compiler;
use super::{Unbuilt, Variables};
use crate::constraint::Constraint;
use crate::model::{Cell, Givens, Grid};
use crate::puzzle::Rules;
use crate::util::bits::ValueSet;
use crate::util::budget::Meter;

/// Large enough that a sum which holds modulo the prime holds outright.
pub(crate) const PRIME: u64 = (1 << 31) - 1;
/// The critical pairs of a larger system take gigabytes before any is reduced.
const MOST_UNKNOWNS: usize = 500;
/// These bound the memory, as each term, and each critical pair, holds an exponent for every unknown.
const MOST_TERMS: usize = 200_000;
const MOST_POLYNOMIALS: usize = 10_000;

pub(crate) type Residue = PrimeField<PRIME>;
pub(crate) type Polynomial = Poly<Residue>;

#[derive(Clone, Copy, PartialEq, Eq)]
pub(crate) enum Form {
    /// An unknown for each candidate, which is 0 or 1.
    Boolean,
    /// An unknown for each cell, which is its value: Gago-Vargas and others, "Sudokus and Gröbner Bases: Not Only a
    /// Divertimento" (2006).
    Cell,
}

impl Form {
    pub const NAMES: &[(&str, Self)] = &[("boolean", Self::Boolean), ("cell", Self::Cell)];
}

/// An unknown stands for a cell's value, or else for whether the cell has one given value.
#[derive(Clone, Copy)]
struct Unknown {
    cell: usize,
    value: Option<u8>,
}

pub(crate) struct System {
    pub polynomials: Vec<Polynomial>,
    unknowns: Vec<Unknown>,
    /// The cells that have a value and no unknown.
    constants: Grid,
    /// The values that each cell's unknowns range over.
    domains: Vec<ValueSet>,
}

impl System {
    /// With `simplify`, givens are constants, and their peers lose their values.
    pub fn new(rules: &Rules, givens: &Givens, form: Form, simplify: bool, meter: &mut Meter) -> Result<Self, Unbuilt> {
        let variables = Variables::new(rules, givens, simplify);
        let domains = variables.domains().to_vec();
        let is_constant = |cell: usize| simplify && domains[cell].contains(givens.grid()[cell]);
        let constants = Grid::collect((0..rules.cells()).map(|cell| givens.grid()[cell] * u8::from(is_constant(cell))));
        let open = (0..rules.cells()).filter(|&cell| constants[cell] == 0);
        let unknowns: Vec<_> = match form {
            Form::Cell => open.map(|cell| Unknown { cell, value: None }).collect(),
            Form::Boolean => open
                .flat_map(|cell| domains[cell].iter().map(move |value| Unknown { cell, value: Some(value) }))
                .collect(),
        };
        at_most(unknowns.len(), MOST_UNKNOWNS, "unknowns")?;
        let system = Self { polynomials: Vec::new(), unknowns, constants, domains };
        let mut builder = Builder { system, terms: 0, meter };
        match form {
            Form::Boolean => boolean::encode(&mut builder, rules, &variables)?,
            Form::Cell => cells::encode(&mut builder, rules, &variables)?,
        }
        Ok(builder.system)
    }

    /// A name for each unknown: `r2c4` for a value, and `r2c4_7` for a candidate.
    pub fn names(&self) -> Vec<String> {
        let name = |&Unknown { cell, value }| {
            let cell = Cell::at(cell, self.constants.side());
            value.map_or(cell.to_string(), |value| format!("{cell}_{value}"))
        };
        self.unknowns.iter().map(name).collect()
    }

    pub fn unknowns(&self) -> usize {
        self.unknowns.len()
    }

    /// The polynomials that each set an unknown to one of its possible values.
    pub fn cases(&self, unknown: usize) -> Vec<Polynomial> {
        let Unknown { cell, value } = self.unknowns[unknown];
        let roots = if value.is_some() { vec![1, 0] } else { self.domains[cell].iter().collect() };
        roots.into_iter().map(|root| self.less(&self.unknown(unknown), root.into())).collect()
    }

    /// The grid at a zero, which has a value for each unknown.
    pub fn grid(&self, zero: &[Residue]) -> Grid {
        let mut values = self.constants.values().to_vec();
        for (&Unknown { cell, value }, root) in self.unknowns.iter().zip(zero).filter(|(_, root)| root.value() != 0) {
            values[cell] = value.unwrap_or(root.value() as u8);
        }
        Grid::collect(values)
    }

    fn constant(&self, value: i64) -> Polynomial {
        Poly::constant(Residue::from_i64(value), self.unknowns.len(), MonomialOrder::GRevLex)
    }

    fn unknown(&self, index: usize) -> Polynomial {
        Poly::monomial(Monomial::var(index, self.unknowns.len()), MonomialOrder::GRevLex)
    }

    fn less(&self, polynomial: &Polynomial, value: i64) -> Polynomial {
        polynomial - &self.constant(value)
    }

    fn find(&self, cell: usize, value: Option<u8>) -> Option<Polynomial> {
        let index = self.unknowns.binary_search_by_key(&(cell, value), |unknown| (unknown.cell, unknown.value));
        index.ok().map(|index| self.unknown(index))
    }

    /// The weighted sum of polynomials, less `total`.
    fn sum(&self, terms: impl Iterator<Item = (i64, Polynomial)>, total: i64) -> Polynomial {
        terms.fold(self.constant(-total), |sum, (weight, term)| &sum + &term.scale(&Residue::from_i64(weight)))
    }
}

fn at_most(count: usize, most: usize, what: &str) -> Result<(), Unbuilt> {
    if count > most { Err(Unbuilt::TooLarge(format!("the system would have more than {most} {what}"))) } else { Ok(()) }
}

struct Builder<'a> {
    system: System,
    terms: usize,
    meter: &'a mut Meter,
}

impl Builder<'_> {
    fn add(&mut self, polynomial: Polynomial) -> Result<(), Unbuilt> {
        self.terms += polynomial.terms.len();
        self.spend(&polynomial)?;
        self.system.polynomials.extend(Some(polynomial).filter(|polynomial| !polynomial.is_zero()));
        at_most(self.system.polynomials.len(), MOST_POLYNOMIALS, "polynomials")?;
        at_most(self.terms, MOST_TERMS, "terms")
    }

    fn spend(&mut self, polynomial: &Polynomial) -> Result<(), Unbuilt> {
        self.meter.tick((polynomial.terms.len() + 1) * self.system.unknowns.len()).map_err(Unbuilt::from)
    }

    /// Adds a product for each nogood of the constraint at `index`. `among` gives the polynomial that is zero just
    /// where a cell holds none of some values.
    fn add_nogoods(
        &mut self,
        rules: &Rules,
        index: usize,
        compiler: &mut Compiler<'_>,
        among: fn(&System, usize, ValueSet) -> Polynomial,
    ) -> Result<(), Unbuilt> {
        let formulas = compiler.compile_deterministic(index, self.meter)?;
        let mut add_all = || {
            for nogood in nogoods::of_all(&formulas, &self.system.domains, self.meter)? {
                let mut product = self.system.constant(1);
                for (cell, values) in nogood {
                    let factor = among(&self.system, cell, values);
                    at_most(self.terms + product.terms.len() * factor.terms.len(), MOST_TERMS, "terms")?;
                    product = &product * &factor;
                    self.spend(&product)?;
                }
                self.add(product)?;
            }
            Ok(())
        };
        add_all().map_err(|unbuilt| match unbuilt {
            Unbuilt::TooLarge(reason) => Unbuilt::TooLarge(format!("with the {} rule, {reason}", rules.origin(index))),
            Unbuilt::Interrupted(_) => unbuilt,
        })
    }

    /// Adds each stated sum, given the polynomial that is a cell's value.
    fn add_sums(&mut self, rules: &Rules, value_of: impl Fn(&System, usize) -> Polynomial) -> Result<(), Unbuilt> {
        for (index, constraint) in rules.constraints().iter().enumerate() {
            let Constraint::Linear { terms, total } = constraint else { continue };
            let reach: u64 = terms.iter().map(|(_, weight)| weight.unsigned_abs() * rules.value_count() as u64).sum();
            if 2 * reach >= PRIME {
                return Err(Unbuilt::TooLarge(format!("the {} rule has sums beyond the field", rules.origin(index))));
            }
            let terms = terms.iter().map(|&(cell, weight)| (weight, value_of(&self.system, cell)));
            // A total out of reach could come within it modulo the prime.
            self.add(if total.unsigned_abs() > reach {
                self.system.constant(1)
            } else {
                self.system.sum(terms, *total)
            })?;
        }
        Ok(())
    }
}

/// Each two cells that must differ, once.
fn differing(rules: &Rules) -> Vec<(usize, usize)> {
    let peers = rules.peer_lists();
    let pairs = peers.iter().enumerate().flat_map(|(cell, peers)| peers.iter().map(move |&peer| (cell, peer.into())));
    pairs.filter(|(cell, peer)| cell < peer).collect()
}

/// A polynomial as algebra systems read it, with each coefficient nearest to zero.
pub(crate) fn write(polynomial: &Polynomial, names: &[String]) -> String {
    let mut text = String::new();
    for (monomial, coefficient) in &polynomial.terms {
        let (is_negative, size) =
            (coefficient.value() > PRIME / 2, coefficient.value().min(PRIME - coefficient.value()));
        let powers = names.iter().zip(monomial.exps()).filter(|&(_, &power)| power > 0);
        let powers = powers.map(|(name, &power)| if power == 1 { name.clone() } else { format!("{name}^{power}") });
        let factors: Vec<_> =
            (size != 1 || monomial.is_one()).then(|| size.to_string()).into_iter().chain(powers).collect();
        text += match (text.is_empty(), is_negative) {
            (true, true) => "-",
            (true, false) => "",
            (false, true) => " - ",
            (false, false) => " + ",
        };
        text += &factors.join("*");
    }
    text
}
