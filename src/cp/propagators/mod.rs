//! The built-in propagators, one to a file, and the order in which they run.

mod borders;
mod bounds;
mod channelling;
mod combinations;
mod connectivity;
mod count;
mod diagrams;
mod disjunctions;
mod distinct_totals;
mod domain;
mod house_bounds;
mod innies;
mod intersections;
mod joined_sums;
mod leftovers;
mod linear;
mod onlookers;
mod order_free;
mod pairs;
mod partitions;
mod placement;
mod tight_innies;
mod value_sets;

use super::queue::Queue;
use super::words::{Word, with_word};
use super::{Propagator, Scheme};
use crate::constraint::{Connected, Constraint, Count, Diagram, Formula, Partition, Relation, Role};
use crate::puzzle::Rules;
use crate::util::bits::{Bits, ValueSet};
use crate::util::lists::Lists;
use borders::Borders;
pub(crate) use disjunctions::MOST_CELLS_OF_AN_EXPLAINED_DISJUNCTION;
use linear::BoundedSum;
pub(crate) use linear::Sum;
use pairs::Allowed;

/// The innies and outies of the rules' cages.
pub(crate) fn derived_sums(rules: &Rules) -> Vec<Sum> {
    innies::derive(rules, &Sum::stated(rules))
}

/// The propagators of a scheme on some rules.
pub(super) struct Posted {
    /// Cheapest first.
    pub queues: Vec<Queue>,
    /// How many of the first must see a full grid, or it could break a rule. The rest only find sooner what these would.
    pub enforcing: usize,
    /// How many of the first cost about as much as forward checking.
    pub cheap: usize,
    /// Cells whose values the rules restrict from the start.
    pub restricted: Vec<(usize, ValueSet)>,
    /// The places, rising, that are no cell and that hold variables of the propagators' own.
    pub lent: Vec<usize>,
}

pub(super) fn post(rules: &Rules, peers: &Lists<u16>, scheme: Scheme) -> Posted {
    with_word!(rules.value_count(), B => Poster { rules, peers, scheme, queues: Vec::new() }.post::<B>())
}

/// The constraints, filed under the propagators that enforce them.
#[derive(Default)]
struct Filed<'a> {
    restricted: Vec<(usize, ValueSet)>,
    pairs: Vec<(usize, usize, Allowed<'a>)>,
    sums: Vec<Sum>,
    ranges: Vec<BoundedSum>,
    counts: Vec<Count>,
    tables: Vec<Diagram>,
    automata: Vec<Diagram>,
    disjunctions: Vec<(Vec<usize>, Formula)>,
    areas: Vec<Connected>,
    partitions: Vec<Partition>,
}

impl<'a> Filed<'a> {
    fn new(rules: &'a Rules) -> Self {
        const UNLIMITED: &str = "a diagram with no limit is never too large";
        let mut filed = Self::default();
        let domains = std::cell::LazyCell::new(|| rules.domains());
        for constraint in rules.constraints() {
            match constraint {
                // Forward checking enforces these, through the cells' peers.
                Constraint::AllDifferent { .. } | Constraint::Pair { relation: Relation::Different, .. } => {}
                Constraint::OneOf { cell, values } => filed.restricted.push((*cell, *values)),
                Constraint::Pair { a, b, relation } => filed.pairs.push((*a, *b, Allowed::Relation(*relation))),
                Constraint::Table(table) if table.cells().len() == 2 => {
                    filed.pairs.push((table.cells()[0], table.cells()[1], Allowed::Table(table)));
                }
                Constraint::Connected(area) => filed.areas.push(area.clone()),
                Constraint::Partition(partition) => filed.partitions.push(partition.clone()),
                Constraint::Linear { terms, total } => filed.sums.push(Sum { terms: terms.clone(), total: *total }),
                Constraint::LinearRange(sum) => filed.ranges.push(sum.into()),
                Constraint::Count(count) => filed.counts.push(count.clone()),
                // The sizes of these three were checked when the rules were made.
                Constraint::Table(table) => filed.tables.push(table.diagram(&domains, usize::MAX).expect(UNLIMITED)),
                Constraint::Automaton(automaton) => {
                    filed.automata.push(automaton.diagram(&domains, usize::MAX).expect(UNLIMITED));
                }
                Constraint::Any(any) => {
                    let formula = any.formula(&domains, usize::MAX).expect(UNLIMITED);
                    filed.disjunctions.push((any.cells().to_vec(), formula));
                }
            }
        }
        filed
    }
}

struct Poster<'a> {
    rules: &'a Rules,
    peers: &'a Lists<u16>,
    scheme: Scheme,
    queues: Vec<Queue>,
}

impl Poster<'_> {
    fn post<B: Word>(mut self) -> Posted {
        let Self { rules, scheme, .. } = self;
        let mut filed = Filed::new(rules);
        let house_bounds =
            scheme.house_bounds.then(|| house_bounds::HouseBounds::new(rules, &filed.sums, &filed.ranges)).flatten();
        let borders =
            filed.partitions.first().filter(|_| scheme.borders).and_then(|partition| Borders::new(rules, partition));
        let derived = if scheme.innies { innies::derive(rules, &filed.sums) } else { Vec::new() };

        self.add("pairs", pairs::Pairs::<B>::new(rules, &filed.pairs));
        self.add_sums(["combinations", "linear"], filed.sums, filed.ranges);
        self.add_drawing_the_search("count", count::Counts::new(filed.counts));
        if scheme.value_sets {
            let diagrams = [&mut filed.tables, &mut filed.automata];
            let order_free = order_free::OrderFree::take_from(diagrams, self.peers, rules.value_count());
            self.add_drawing_the_search("value-sets", order_free);
        }
        let mut enforcing = self.queues.len();
        // Domain consistency implies channelling, which does most of its work at a fraction of the cost.
        if scheme.channelling || scheme.domain {
            self.add("channelling", Some(channelling::Channelling::new(rules)));
        }
        let cheap = self.queues.len();

        self.add("house-bounds", house_bounds);
        let mut lent = Vec::new();
        if let Some(borders) = &borders {
            lent.extend(borders.restricted.iter().map(|&(place, _)| place));
            filed.restricted.retain(|(place, _)| lent.binary_search(place).is_err());
            filed.restricted.extend(&borders.restricted);
            self.add_drawing_the_search("border-clues", diagrams::Diagrams::<B>::new(borders.clues.clone()));
            self.add("shards", Some(borders::Shards::<B>::new(borders.clone())));
            self.add("gatherings", borders::Gatherings::<B>::new(borders.clone()));
            self.add("reach", Some(borders::Reach::<B>::new(borders.clone())));
        }
        self.add("partition", partitions::Partitions::new(filed.partitions, rules.value_count()));
        self.add_drawing_the_search("table", diagrams::Diagrams::<B>::new(filed.tables));
        self.add_drawing_the_search("automaton", diagrams::Diagrams::<B>::new(filed.automata));
        self.add_drawing_the_search("any", disjunctions::Disjunctions::<B>::new(rules, filed.disjunctions));
        self.add("connected", connectivity::Connectivity::new(filed.areas, rules.value_count()));
        if self.queues.len() > cheap {
            enforcing = self.queues.len();
        }

        self.add_sums(["innies", "innies"], derived, Vec::new());
        self.add_costly::<B>();
        for own in scheme.own_propagators() {
            self.queues.push(Queue::new(&own.name, (own.make)(rules), rules));
            enforcing = self.queues.len();
        }
        Posted { queues: self.queues, enforcing, cheap, restricted: filed.restricted, lent }
    }

    /// Sums go by their combinations where the scheme and their form allow, and otherwise by their bounds.
    fn add_sums(&mut self, names: [&'static str; 2], sums: Vec<Sum>, ranges: Vec<BoundedSum>) {
        let Self { rules, peers, scheme, .. } = *self;
        let (by_sets, by_bounds): (Vec<_>, Vec<_>) =
            sums.into_iter().partition(|sum| scheme.combinations && combinations::can_take(rules, sum));
        let by_bounds = by_bounds.into_iter().map(BoundedSum::from).chain(ranges).collect();
        self.add_drawing_the_search(names[0], combinations::Combinations::new(rules, peers, &by_sets));
        self.add_drawing_the_search(names[1], linear::Linear::new(rules, by_bounds));
    }

    fn add_costly<B: Word>(&mut self) {
        let Self { rules, scheme, .. } = *self;
        if scheme.leftovers {
            self.add("leftovers", leftovers::propagator(rules));
        }
        if scheme.intersections {
            self.queues.push(Queue::new("intersections", intersections::propagator(rules), rules));
        }
        if scheme.domain {
            self.add("domain", Some(domain::Domain::<B>::new(rules)));
        } else if scheme.bounds {
            self.add("bounds", Some(bounds::Bounds::new(rules)));
        }
        let families = [
            ("cardinality", scheme.cardinality, Role::Row, Role::Column),
            ("flow", scheme.flow, Role::Row, Role::Region),
            ("flow", scheme.flow, Role::Column, Role::Region),
        ];
        for (name, _, from, to) in families.into_iter().filter(|&(_, is_on, ..)| is_on) {
            for grid in rules.grids() {
                self.add(name, placement::Placement::<B>::new(rules, &grid, from, to));
            }
        }
    }

    /// It is `None` where the rules give it nothing to do.
    fn add(&mut self, name: &'static str, propagator: Option<impl Propagator + 'static>) {
        self.queues.extend(propagator.map(|propagator| Queue::new(name, Box::new(propagator), self.rules)));
    }

    fn add_drawing_the_search(&mut self, name: &'static str, propagator: Option<impl Propagator + 'static>) {
        let known = self.queues.len();
        self.add(name, propagator);
        self.queues[known..].iter_mut().for_each(|queue| queue.draws_the_search = true);
    }
}

fn cell_lists<'a>(groups: impl Iterator<Item = (&'a [usize], Role)>) -> Lists<u16> {
    groups.map(|(cells, _)| cells.iter().map(|&cell| cell as u16)).collect()
}

/// Every value that one of `cells` can hold.
#[inline]
fn union<B: Bits>(cells: &[u16], candidates: &[B]) -> B {
    cells.iter().fold(B::NONE, |all, &cell| all | candidates[usize::from(cell)])
}
