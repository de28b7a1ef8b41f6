//! From the trees of all assumptions to the shortest argument against each candidate.

use smallvec::SmallVec;

use super::grower::{Care, Grower};
use super::measure::Measured;
use super::set::Set;
use super::state::{Network, State};
use super::tree::Tree;
use crate::util::budget::{Limit, Meter};

/// The assumptions that an argument starts from.
#[derive(Clone, Copy)]
pub(super) enum Cases {
    /// The candidate to be removed, which leads to a contradiction.
    Itself,
    /// Each member of this choice.
    MembersOf(usize),
}

#[derive(Clone, Copy)]
pub(super) struct Argument<const WORDS: usize> {
    pub removed: usize,
    pub cases: Cases,
    /// The number of its claims, those of inner steps included.
    pub length: usize,
    /// Every candidate that it says something of, or takes to be false already.
    pub rests_on: Set<WORDS>,
}

/// What follows from each open candidate being true.
pub(super) struct Forest<'a, const WORDS: usize> {
    grower: Grower<'a, WORDS>,
    /// The candidates that lead to a contradiction.
    refuted: Set<WORDS>,
    /// Each choice whose members all make some candidates false, with those.
    agreements: Vec<(usize, Set<WORDS>)>,
}

impl<'a, const WORDS: usize> Forest<'a, WORDS> {
    pub fn grow(
        network: &'a Network<'a, WORDS>,
        start: &'a State<WORDS>,
        level: u8,
        meter: &mut Meter,
    ) -> Result<Self, Limit> {
        let (mut grower, mut tree) = (Grower::new(network, start, level), Tree::new(start));
        let mut refuted = Set::EMPTY;
        let mut agreed = vec![start.open; start.left.len()];
        for candidate in start.open.members() {
            grower.grow(&mut tree, candidate, Care::Rough, meter)?;
            if tree.is_contradictory {
                refuted.insert(candidate);
            }
            network.choices_of[candidate].iter().for_each(|&choice| agreed[usize::from(choice)] &= tree.false_ones);
        }
        let agreements = start.open_choices().map(|choice| (choice, agreed[choice]));
        Ok(Self { grower, refuted, agreements: agreements.filter(|(_, agreed)| agreed.any()).collect() })
    }

    pub fn removed(&self) -> Set<WORDS> {
        self.agreements.iter().fold(self.refuted, |all, &(_, agreed)| all | agreed)
    }

    /// The shortest argument against each candidate that can be removed.
    pub fn arguments(&mut self, meter: &mut Meter) -> Result<Vec<Argument<WORDS>>, Limit> {
        let (network, start) = (self.grower.network, self.grower.start);
        let cases_of = |choice: usize| network.members[choice] & start.open;
        let useful = self.agreements.iter().fold(self.refuted, |all, &(choice, _)| all | cases_of(choice));
        let mut tree = Tree::new(start);
        let mut if_true: Vec<_> = network.rivals.iter().map(|_| Measured::default()).collect();
        for candidate in useful.members() {
            self.grower.grow(&mut tree, candidate, Care::Measured, meter)?;
            if_true[candidate] = Measured::new(network, start, &tree);
        }
        let refutation = |(removed, tree): (usize, &Measured<WORDS>)| {
            tree.contradiction.map(|(length, rests_on)| Argument { removed, cases: Cases::Itself, length, rests_on })
        };
        let mut shortest: Vec<_> = if_true.iter().enumerate().map(refutation).collect();
        for &(choice, _) in &self.agreements {
            let trees: SmallVec<[_; 9]> = cases_of(choice).members().map(|member| &if_true[member]).collect();
            for removed in trees.iter().fold(start.open, |all, tree| all & tree.false_ones).members() {
                let length = trees.iter().map(|tree| tree.length(removed)).sum();
                if shortest[removed].as_ref().is_none_or(|known| length < known.length) {
                    let rests_on = trees.iter().fold(network.members[choice], |all, tree| all | tree.rests_on(removed));
                    shortest[removed] = Some(Argument { removed, cases: Cases::MembersOf(choice), length, rests_on });
                }
            }
        }
        Ok(shortest.into_iter().flatten().collect())
    }
}
