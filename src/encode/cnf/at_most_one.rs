//! Five ways to say that at most one of some literals is true.
//!
//! In each of them, unit propagation from one true literal makes all the others false.

use varisat::{ExtendFormula, Lit};

use super::{Encoding, Style, Writer};
use crate::util::budget::Limit;

/// No encoding has fewer clauses than the pairs of so few literals.
const ALWAYS_IN_PAIRS: usize = 3;
/// Up to this many literals, the pairs are fewer than the clauses of the product encoding.
const COMPACT_IN_PAIRS: usize = 7;
/// The size of a commander's group that Klieber and Kwon recommend.
const GROUP: usize = 3;

/// How clauses say that at most one of n literals is true.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum AtMostOne {
    /// A clause against each pair: n(n − 1)/2 clauses, and no new variable.
    Pairwise,
    /// A variable for "one of the first i is true": 3n − 4 clauses. See Sinz, "Towards an Optimal CNF Encoding of
    /// Boolean Cardinality Constraints" (2005).
    Sequential,
    /// A variable for each group of three, of which at most one is true in turn: about 3.5n clauses. See Klieber and
    /// Kwon, "Efficient CNF Encoding for Selecting 1 from N Objects" (2007).
    Commander,
    /// The literals fill a table, of which at most one row and one column are used: about 2n + 4√n clauses. See Chen,
    /// "A New SAT Encoding of the At-Most-One Constraint" (2010).
    Product,
    /// A true literal spells its place in ⌈log₂ n⌉ new variables, with a clause for each. See Frisch, Peugniez, Doggett
    /// and Nightingale, "Solving Non-Boolean Satisfiability Problems with Stochastic Local Search" (2005).
    Binary,
}

impl AtMostOne {
    /// `auto` leaves the choice to the [`Encoding`].
    pub(crate) const NAMES: &[(&str, Option<Self>)] = &[
        ("auto", None),
        ("pairwise", Some(Self::Pairwise)),
        ("sequential", Some(Self::Sequential)),
        ("commander", Some(Self::Commander)),
        ("product", Some(Self::Product)),
        ("binary", Some(Self::Binary)),
    ];
}

impl std::str::FromStr for AtMostOne {
    type Err = String;

    fn from_str(name: &str) -> Result<Self, String> {
        crate::util::text::choice(name, Self::NAMES)?.ok_or_else(|| "`auto` is a choice among the others".to_owned())
    }
}

impl Style {
    fn for_list_of(self, literals: usize) -> AtMostOne {
        match (self.encoding, self.amo) {
            (Encoding::Compact, amo) if literals > COMPACT_IN_PAIRS => amo.unwrap_or(AtMostOne::Product),
            (Encoding::Minimal | Encoding::Extended, Some(amo)) if literals > ALWAYS_IN_PAIRS => amo,
            _ => AtMostOne::Pairwise,
        }
    }

    /// The number of clauses that [`Writer::at_most_one`] writes for so many literals.
    pub(super) fn at_most_one_clauses(self, literals: usize) -> usize {
        let pairs = |literals: usize| literals * literals.saturating_sub(1) / 2;
        match self.for_list_of(literals) {
            AtMostOne::Pairwise => pairs(literals),
            AtMostOne::Sequential => 3 * literals - 4,
            AtMostOne::Commander => {
                let of_group = |size: usize| if size > 1 { pairs(size) + size + 1 } else { 0 };
                let in_groups = literals / GROUP * of_group(GROUP) + of_group(literals % GROUP);
                in_groups + self.at_most_one_clauses(literals.div_ceil(GROUP))
            }
            AtMostOne::Product => {
                let [rows, columns] = table_shape(literals);
                2 * literals + self.at_most_one_clauses(rows) + self.at_most_one_clauses(columns)
            }
            AtMostOne::Binary => literals * bits_to_number(literals),
        }
    }
}

/// The rows and columns of a nearly square table with room for `items`.
fn table_shape(items: usize) -> [usize; 2] {
    [items.isqrt(), items.div_ceil(items.isqrt())]
}

fn bits_to_number(items: usize) -> usize {
    items.next_power_of_two().ilog2() as usize
}

impl<F: ExtendFormula> Writer<'_, F> {
    pub fn at_most_one(&mut self, literals: &[Lit], style: Style) -> Result<(), Limit> {
        match style.for_list_of(literals.len()) {
            AtMostOne::Pairwise => self.pairwise(literals),
            AtMostOne::Sequential => self.sequential(literals),
            AtMostOne::Commander => self.commander(literals, style),
            AtMostOne::Product => self.product(literals, style),
            AtMostOne::Binary => self.binary(literals),
        }
    }

    fn pairwise(&mut self, literals: &[Lit]) -> Result<(), Limit> {
        for (index, &first) in literals.iter().enumerate() {
            literals[..index].iter().try_for_each(|&second| self.clause(&[!first, !second]))?;
        }
        Ok(())
    }

    fn sequential(&mut self, literals: &[Lit]) -> Result<(), Limit> {
        // `seen[i]` is true if one of the literals up to i is.
        let seen = self.new_variables(literals.len() - 1);
        for (index, &so_far) in seen.iter().enumerate() {
            self.clause(&[!literals[index], so_far])?;
            self.clause(&[!so_far, !literals[index + 1]])?;
            if let Some(&next) = seen.get(index + 1) {
                self.clause(&[!so_far, next])?;
            }
        }
        Ok(())
    }

    fn commander(&mut self, literals: &[Lit], style: Style) -> Result<(), Limit> {
        let mut commanders = Vec::new();
        for group in literals.chunks(GROUP) {
            if let [alone] = *group {
                commanders.push(alone);
                continue;
            }
            let commander = self.new_variable();
            self.pairwise(group)?;
            group.iter().try_for_each(|&member| self.clause(&[!member, commander]))?;
            self.implies(&[commander], group.iter().copied())?;
            commanders.push(commander);
        }
        self.at_most_one(&commanders, style)
    }

    fn product(&mut self, literals: &[Lit], style: Style) -> Result<(), Limit> {
        let [rows, columns] = table_shape(literals.len()).map(|length| self.new_variables(length));
        for (index, &literal) in literals.iter().enumerate() {
            self.clause(&[!literal, rows[index / columns.len()]])?;
            self.clause(&[!literal, columns[index % columns.len()]])?;
        }
        self.at_most_one(&rows, style)?;
        self.at_most_one(&columns, style)
    }

    fn binary(&mut self, literals: &[Lit]) -> Result<(), Limit> {
        let bits = self.new_variables(bits_to_number(literals.len()));
        for (index, &literal) in literals.iter().enumerate() {
            for (place, &bit) in bits.iter().enumerate() {
                self.clause(&[!literal, if index >> place & 1 == 1 { bit } else { !bit }])?;
            }
        }
        Ok(())
    }
}

#[cfg(test)]
mod tests {
    use varisat::{CnfFormula, Solver};

    use super::*;
    use crate::encode::cnf::{Size, positive};
    use crate::util::budget::Meter;

    fn styles() -> impl Iterator<Item = Style> {
        let with_each_amo = |encoding| AtMostOne::NAMES.iter().map(move |&(_, amo)| Style { encoding, amo });
        [Encoding::Extended, Encoding::Compact].into_iter().flat_map(with_each_amo)
    }

    fn written(inputs: usize, style: Style) -> (CnfFormula, Size) {
        let (mut formula, mut meter) = (CnfFormula::new(), Meter::default());
        let mut writer = Writer::new(&mut formula, inputs, &mut meter);
        writer.at_most_one(&Vec::from_iter((0..inputs).map(positive)), style).unwrap();
        let size = writer.size();
        (formula, size)
    }

    #[test]
    fn the_inputs_that_extend_to_a_model_are_those_with_at_most_one_true() {
        for (style, inputs) in styles().flat_map(|style| (0..=11).map(move |inputs| (style, inputs))) {
            let mut solver = Solver::new();
            solver.add_formula(&written(inputs, style).0);
            for true_ones in 0..1u32 << inputs {
                let literal = |input| Lit::from_index(input, true_ones >> input & 1 == 1);
                solver.assume(&Vec::from_iter((0..inputs).map(literal)));
                assert_eq!(solver.solve().unwrap(), true_ones.count_ones() <= 1, "{style:?} {inputs} {true_ones:b}");
            }
        }
    }

    /// The literals that unit propagation makes true from `first`. It must meet no conflict.
    fn propagated(formula: &CnfFormula, first: Lit) -> Vec<Lit> {
        let mut known = vec![first];
        loop {
            let before = known.len();
            for clause in formula.iter() {
                let open: Vec<_> = clause.iter().filter(|&&literal| !known.contains(&!literal)).collect();
                match open[..] {
                    [] => panic!("{clause:?} is false after {first:?}"),
                    [unit] if !known.contains(unit) => known.push(*unit),
                    _ => {}
                }
            }
            if known.len() == before {
                return known;
            }
        }
    }

    #[test]
    fn one_true_input_falsifies_the_others_by_unit_propagation() {
        for (style, inputs) in styles().flat_map(|style| (1..=17).chain([28]).map(move |inputs| (style, inputs))) {
            let (formula, _) = written(inputs, style);
            for chosen in 0..inputs {
                let known = propagated(&formula, positive(chosen));
                let is_settled = |input| known.contains(&Lit::from_index(input, input == chosen));
                assert!((0..inputs).all(is_settled), "{style:?}: {chosen} of {inputs}");
            }
        }
    }

    #[test]
    fn the_sizes_are_as_predicted_and_as_published() {
        for (style, inputs) in styles().flat_map(|style| (0..=100).map(move |inputs| (style, inputs))) {
            assert_eq!(written(inputs, style).0.len(), style.at_most_one_clauses(inputs), "{style:?} {inputs}");
        }
        let of_nine = AtMostOne::NAMES[1..].iter().map(|&(_, amo)| written(9, Style { amo, ..Style::default() }).1);
        let sizes: Vec<_> = of_nine.map(|size| (size.variables - 9, size.clauses)).collect();
        assert_eq!(sizes, [(0, 36), (8, 23), (3, 24), (6, 24), (4, 36)]);
    }
}
