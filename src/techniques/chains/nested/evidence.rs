//! An argument as a [`Step`]: its chains, with a step of its own inside each claim that needs one.

use super::argument::Cases;
use super::grower::{Care, Grower};
use super::measure::Measured;
use super::reach::{Partners, Reach};
use super::state::{Network, State};
use super::technique_of;
use super::tree::{Cause, Claim, InnerStep, Proof, Tree};
use crate::constraint::Role;
use crate::techniques::chains::{AGREEMENT, CONTRADICTION, rating, reason_from};
use crate::techniques::{Link, Step, Technique, list};
use crate::util::budget::{Limit, Meter};

/// Puts the steps that are found in one state into words.
pub(super) struct Evidence<'a, const WORDS: usize> {
    pub network: &'a Network<'a, WORDS>,
    pub state: &'a State<WORDS>,
}

impl<const WORDS: usize> Evidence<'_, WORDS> {
    /// A dynamic forcing chain. Its trees are grown again, since few of those in a search are ever shown.
    pub fn dynamic(&self, removed: usize, cases: Cases, level: u8, meter: &mut Meter) -> Result<Step, Limit> {
        let (assumptions, choices, outcome) = match cases {
            Cases::Itself => (vec![removed], vec![], CONTRADICTION),
            Cases::MembersOf(choice) => (self.left_in(choice).collect(), vec![choice], AGREEMENT),
        };
        let (mut grower, mut tree) = (Grower::new(self.network, self.state, level), Tree::new(self.state));
        let mut chains = Vec::new();
        for assumption in assumptions {
            grower.grow(&mut tree, assumption, Care::Measured, meter)?;
            let measured = Measured::new(self.network, self.state, &tree);
            let last = tree.claims.len() - 1;
            let ends = match cases {
                Cases::Itself => vec![measured.place(tree.claims[last].candidate.into()), last],
                Cases::MembersOf(_) => vec![measured.place(removed)],
            };
            for end in ends {
                chains.push(self.chain(&tree, &measured, end, meter)?);
            }
        }
        Ok(self.chained(technique_of(level), removed, chains, &choices, outcome))
    }

    /// The claims of a tree that lead to the one at `end`.
    fn chain(
        &self,
        tree: &Tree<WORDS>,
        measured: &Measured<WORDS>,
        end: usize,
        meter: &mut Meter,
    ) -> Result<Vec<Link>, Limit> {
        let causes = |place: usize| (tree.premises(self.network, tree.claims[place]) & self.state.open).members();
        let earlier = causes(end).flat_map(|cause| (measured.rests_on(cause) & self.state.open).members());
        let mut places: Vec<_> = earlier.map(|candidate| measured.place(candidate)).chain([end]).collect();
        places.sort_unstable();
        places.dedup();
        let mut chain = Vec::new();
        for &place in &places {
            let Claim { candidate, holds, cause } = tree.claims[place];
            let mut link = self.link(candidate.into(), holds);
            link.causes = causes(place).filter_map(|cause| places.binary_search(&measured.place(cause)).ok()).collect();
            link.causes.sort_unstable();
            match cause {
                Cause::LastOf(choice) => link.last_in = Some(self.name_of(choice.into())),
                Cause::Inner(step) => {
                    let state = &tree.state_before(self.network, self.state, step.into());
                    let inside = Evidence { network: self.network, state };
                    let step = inside.inner(candidate.into(), &tree.inner_steps[usize::from(step)], meter)?;
                    link.inner_step = Some(Box::new(step));
                }
                Cause::Assumed | Cause::Rival(_) => {}
            }
            chain.push(link);
        }
        Ok(chain)
    }

    fn inner(&self, removed: usize, step: &InnerStep<WORDS>, meter: &mut Meter) -> Result<Step, Limit> {
        let described = match step.proof {
            Proof::Locked(choice) => self.locked(removed, choice),
            Proof::Ring(first, second) => self.ring(removed, [first, second]),
            Proof::Chain => {
                let chains = self.alternating(removed, [removed]);
                self.chained(Technique::AlternatingChain, removed, chains, &[], "That contradicts the start")
            }
            Proof::ForcingChain(choice) => {
                let is_cell = self.network.graph.is_cell_choice(choice);
                let technique = if is_cell { Technique::CellForcingChain } else { Technique::HouseForcingChain };
                self.chained(technique, removed, self.alternating(removed, self.left_in(choice)), &[choice], AGREEMENT)
            }
            Proof::Dynamic(cases, level) => self.dynamic(removed, cases, level, meter)?,
        };
        Ok(Step { tenths: rating(described.technique, step.length), ..described })
    }

    /// For each case, the alternating chain from its being true to `removed` being false.
    fn alternating(&self, removed: usize, cases: impl IntoIterator<Item = usize>) -> Vec<Vec<Link>> {
        let reach = Reach::new(self.network, self.state, &Partners::new(self.network, self.state), removed);
        let chain_from = |case: usize| {
            let mut chain = vec![self.link(case, true)];
            reach.walk_back(case, |false_end, choice, true_end| {
                let last_in = Some(self.name_of(choice));
                chain.extend([self.link(false_end, false), Link { last_in, ..self.link(true_end, true) }]);
            });
            chain.push(self.link(removed, false));
            (1..chain.len()).for_each(|place| chain[place].causes.push(place - 1));
            chain
        };
        cases.into_iter().map(chain_from).collect()
    }

    fn locked(&self, removed: usize, choice: usize) -> Step {
        let grid = self.network.graph.grid;
        let is_region = self.network.graph.house_of(choice).is_some_and(|house| grid.role(house) == Role::Region);
        let technique = match (grid.layout.rules.is_classic(), is_region) {
            (true, true) => Technique::Pointing,
            (true, false) => Technique::Claiming,
            (false, _) => Technique::GeneralisedIntersection,
        };
        self.pattern(technique, removed, &[choice])
    }

    fn ring(&self, removed: usize, choices: [usize; 2]) -> Step {
        let technique = match choices.map(|choice| self.network.graph.house_of(choice)) {
            [Some(_), Some(_)] if self.value_of(choices[0]) == self.value_of(choices[1]) => Technique::XWing,
            [Some(_), Some(_)] => Technique::HiddenPair,
            _ => Technique::NakedPair,
        };
        self.pattern(technique, removed, &choices)
    }

    fn pattern(&self, technique: Technique, removed: usize, choices: &[usize]) -> Step {
        let graph = self.network.graph;
        let in_words = |&choice: &usize| {
            let left = self.left_in(choice).map(|member| graph.candidates[member]);
            let name = self.name_of(choice);
            if graph.is_cell_choice(choice) {
                let values = left.fold(0, |all, (_, value)| all | 1 << value);
                format!("{name} can only be {}", graph.grid.value_alternatives(values))
            } else {
                let value = graph.grid.value(self.value_of(choice));
                format!("{name} has {value} only at {}", graph.grid.names(left.map(|(cell, _)| cell)))
            }
        };
        let reason = format!("Now {}", list(choices.iter().map(in_words)));
        let pattern = choices.iter().flat_map(|&choice| self.left_in(choice)).map(|member| graph.candidates[member]);
        Step { pattern: graph.grid.named(pattern), ..self.step(technique, removed, choices, reason) }
    }

    fn chained(
        &self,
        technique: Technique,
        removed: usize,
        chains: Vec<Vec<Link>>,
        choices: &[usize],
        outcome: &str,
    ) -> Step {
        let step = self.step(technique, removed, choices, reason_from(&chains, outcome));
        Step { pattern: chains.iter().flatten().map(|link| link.candidate).collect(), chains, ..step }
    }

    fn step(&self, technique: Technique, removed: usize, choices: &[usize], reason: String) -> Step {
        let graph = self.network.graph;
        let mut houses: Vec<_> = choices.iter().filter_map(|&choice| graph.house_of(choice)).collect();
        houses.dedup();
        let eliminations = graph.grid.named([graph.candidates[removed]]);
        Step { eliminations, ..graph.grid.step(technique, &houses, [], reason) }
    }

    fn link(&self, candidate: usize, holds: bool) -> Link {
        let graph = self.network.graph;
        Link::new(graph.grid.named([graph.candidates[candidate]])[0], holds)
    }

    fn left_in(&self, choice: usize) -> impl Iterator<Item = usize> {
        (self.network.members[choice] & self.state.open).members()
    }

    /// The cell and the value of a choice's first member.
    fn first_of(&self, choice: usize) -> (usize, usize) {
        self.network.graph.candidates[self.network.graph.choices[choice][0] as usize]
    }

    /// The value whose places a house's choice is among.
    fn value_of(&self, choice: usize) -> usize {
        self.first_of(choice).1
    }

    /// The name of a choice's house or cell.
    fn name_of(&self, choice: usize) -> String {
        let graph = self.network.graph;
        match graph.house_of(choice) {
            Some(house) => graph.grid.group_name(house).to_string(),
            None => graph.grid.name(self.first_of(choice).0).to_string(),
        }
    }
}
