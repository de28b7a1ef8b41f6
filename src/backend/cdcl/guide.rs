//! Leads the search towards a solution, from a restart until the next conflict. It only ever picks decisions, so no
//! verdict rests on it.

use super::beliefs::BeliefPropagation;
use super::dive::Dive;
use super::reinforcement::Reinforcement;
use super::trail::Trail;
use crate::util::budget::{Limit, Meter};
use crate::util::rng::Rng;

// An effort is the work that is allowed for each literal that the search assigns, in slots of belief propagation. At
// 100, the two take about the same time.
const DIVING_EFFORT: i64 = 8;
const LOCAL_SEARCH_EFFORT: i64 = 100;
/// Once there is a solution, what is left is most often to prove that there is no other, which local search cannot do.
const LATER_LOCAL_SEARCH_EFFORT: i64 = 10;

enum Lead {
    None,
    Dive,
    /// The true variables of a solution, which are decided from the last to the first.
    Follow(Vec<usize>),
}

pub(super) struct Guide {
    dive: Dive,
    /// Beliefs know only the exactly-one constraints, so there is no local search where there are clauses too.
    local_search: Option<Reinforcement>,
    /// The work that each may still do.
    diving_credit: i64,
    local_search_credit: i64,
    /// The literals that the search had assigned at its last restart.
    assigned: u64,
    lead: Lead,
}

impl Guide {
    pub fn new(beliefs: BeliefPropagation, has_clauses: bool, rng: &mut Rng) -> Self {
        Self {
            local_search: (!has_clauses).then(|| Reinforcement::new(beliefs.clone(), rng)),
            dive: Dive::new(beliefs),
            diving_credit: 0,
            local_search_credit: 0,
            assigned: 0,
            lead: Lead::None,
        }
    }

    /// Takes its turn, when the search has `assigned` so many literals in all and is back at level 0.
    pub fn take_turn(
        &mut self,
        assigned: u64,
        has_solved: bool,
        rng: &mut Rng,
        meter: &mut Meter,
    ) -> Result<(), Limit> {
        let lately = (assigned - std::mem::replace(&mut self.assigned, assigned)) as i64;
        self.diving_credit += lately * DIVING_EFFORT;
        self.lead = if self.diving_credit > 0 { Lead::Dive } else { Lead::None };

        let Some(search) = &mut self.local_search else { return Ok(()) };
        self.local_search_credit += lately * if has_solved { LATER_LOCAL_SEARCH_EFFORT } else { LOCAL_SEARCH_EFFORT };
        while self.local_search_credit > 0 {
            self.local_search_credit -= search.work_a_step() as i64;
            meter.tick(search.work_a_step())?;
            if let Some(solution) = search.step(rng) {
                (self.lead, self.local_search_credit) = (Lead::Follow(solution), 0);
            }
        }
        Ok(())
    }

    /// After a solution. Once that is forbidden, the way back to it ends in a conflict, and any other solution is
    /// likely to lie near there.
    pub fn lead_back_to(&mut self, solution: &Trail) {
        let placed = solution.literals.iter().rev().filter(|literal| literal.holds());
        self.lead = Lead::Follow(placed.map(|literal| literal.variable()).collect());
    }

    pub fn stop_leading(&mut self) {
        self.lead = Lead::None;
    }

    /// The variable to make true next, if the guide is leading and has one.
    pub fn choose(&mut self, trail: &Trail, rng: &mut Rng, meter: &mut Meter) -> Result<Option<usize>, Limit> {
        match &mut self.lead {
            Lead::None => Ok(None),
            Lead::Dive => {
                let (choice, work) = self.dive.choose(trail, rng);
                self.diving_credit -= work as i64;
                meter.tick(work).map(|()| choice)
            }
            Lead::Follow(rest) => Ok(std::iter::from_fn(|| rest.pop()).find(|&variable| trail.is_open(variable))),
        }
    }
}
