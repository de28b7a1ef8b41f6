//! A clue that counts single cells in its region takes in whole shards, which must fit into one region together.

use std::sync::Arc;

use super::shards::Sharding;
use super::{APART, Borders, TOGETHER};
use crate::constraint::RegionClue;
use crate::cp::words::{Word, WordStore};
use crate::cp::{Conflict, Propagator, Scopes, Store};
use crate::util::bits::Bits;

/// The ways to gather more shards than this are too many to try.
const MOST_SHARDS: usize = 10;

/// Any shard may have grown from far away, so its reasons are the default: all that the scope has lost.
pub(in crate::cp::propagators) struct Gatherings<B> {
    sharding: Sharding<B>,
    /// Each clue's place among all, and the cell of its link to each of its arms.
    clues: Vec<(usize, Vec<usize>)>,
}

/// A shard that a clue may take in.
#[derive(Clone, Copy)]
struct Offer {
    shard: usize,
    /// Its cells that the clue counts.
    counted: i64,
    /// The earlier offers that it cannot join, as a mask.
    rivals: u16,
}

/// The search through the ways for one clue to gather shards.
struct Gathering<'a, B> {
    sharding: &'a Sharding<B>,
    offers: &'a [Offer],
    /// The offers, as a mask, of which one must be taken because the clue's cell is walled in by them.
    doors: Option<u16>,
    /// The candidates of the counting cell, and whether it is itself in the region.
    counts: B,
    is_counter_inside: bool,
    /// What some way has: the counter's numbers, the offers that it takes, and those that it leaves.
    counts_met: B,
    taken: u16,
    left: u16,
}

impl<B: Bits> Gathering<'_, B> {
    /// `number` is what the counter holds if no more is taken, and `fixed` the values in the shards that were.
    fn extend(&mut self, next: usize, chosen: u16, number: i64, size: usize, fixed: B) {
        let Some(offer) = self.offers.get(next) else {
            let count = if (1..=self.counts.highest() as i64 + 1).contains(&number) {
                B::bit(number as usize - 1)
            } else {
                B::NONE
            };
            if self.doors.is_none_or(|doors| doors & chosen != 0)
                && (count & self.counts).any()
                && !(self.is_counter_inside && (count & fixed).any())
            {
                self.counts_met |= count;
                (self.taken, self.left) = (self.taken | chosen, self.left | !chosen);
            }
            return;
        };
        let shard = &self.sharding.shards[offer.shard];
        if offer.rivals & chosen == 0
            && size + shard.size <= self.sharding.borders.partition.shape.size
            && number + offer.counted <= self.counts.highest() as i64 + 1
        {
            self.extend(next + 1, chosen | 1 << next, number + offer.counted, size + shard.size, fixed | shard.fixed);
        }
        self.extend(next + 1, chosen, number, size, fixed);
    }
}

impl<B: Bits> Gatherings<B> {
    pub fn new(borders: Arc<Borders>) -> Option<Self> {
        let link_to = |clue: &RegionClue, arm: &[usize]| {
            let links = borders.links_of[clue.start].iter().map(|&link| borders.links[link]);
            links.filter(|_| arm.len() == 1).find(|link| link.ends.contains(&arm[0])).map(|link| link.cell)
        };
        let with_links = |(at, clue): (usize, &RegionClue)| {
            Some((at, clue.arms.iter().map(|arm| link_to(clue, arm)).collect::<Option<_>>()?))
        };
        let clues: Vec<_> = borders.partition.shape.clues.iter().enumerate().filter_map(with_links).collect();
        (!clues.is_empty()).then(|| Self { sharding: Sharding::new(borders), clues })
    }

    fn narrow(&self, clue: &RegionClue, links: &[usize], store: &mut WordStore<B>) -> Result<(), Conflict> {
        let sharding = &self.sharding;
        let (own, mut number, mut offers) =
            (sharding.shard_of[clue.start], -clue.offset, Vec::<Offer>::with_capacity(links.len()));
        for shard in clue.arms.iter().map(|arm| sharding.shard_of[arm[0]]) {
            if shard == own {
                number += 1;
            } else if let Some(known) = offers.iter_mut().find(|offer| offer.shard == shard) {
                known.counted += 1;
            } else if offers.len() == MOST_SHARDS {
                return Ok(());
            } else if sharding.can_join(own, shard) {
                let rivals = offers
                    .iter()
                    .rev()
                    .fold(0, |mask, other| mask << 1 | u16::from(!sharding.can_join(shard, other.shard)));
                offers.push(Offer { shard, counted: 1, rivals });
            }
        }
        let (counts, is_counter_inside) =
            (store[clue.counter], sharding.borders.partition.cells()[clue.start] == clue.counter);
        let shape = &sharding.borders.partition.shape;
        let door = |doors: u16, &next: &usize| {
            let offer = offers.iter().position(|offer| offer.shard == sharding.shard_of[next]);
            let is_way_out =
                sharding.shard_of[next] == own || offer.is_none() && sharding.can_join(own, sharding.shard_of[next]);
            (!is_way_out).then(|| doors | offer.map_or(0, |at| 1 << at))
        };
        let doors = shape.neighbours[clue.start].iter().try_fold(0, door).filter(|_| shape.size > 1);
        let mut gathering = Gathering {
            sharding,
            offers: &offers,
            doors,
            counts,
            is_counter_inside,
            counts_met: B::NONE,
            taken: 0,
            left: 0,
        };
        gathering.extend(0, 0, number, sharding.shards[own].size, B::NONE);
        store.keep(clue.counter, gathering.counts_met)?;
        for (arm, &link) in clue.arms.iter().zip(links) {
            match offers.iter().position(|offer| offer.shard == sharding.shard_of[arm[0]]) {
                Some(at) if gathering.taken >> at & 1 == 0 => store.keep(link, B::bit(APART))?,
                Some(at) if gathering.left >> at & 1 == 0 => store.keep(link, B::bit(TOGETHER))?,
                _ => {}
            }
        }
        Ok(())
    }
}

impl<B: Word> Propagator for Gatherings<B> {
    fn scopes(&self) -> Scopes {
        let borders = &self.sharding.borders;
        let counters = borders.partition.shape.clues.iter().map(|clue| clue.counter);
        Scopes::of_cells([borders.scope().chain(counters).collect::<std::collections::BTreeSet<_>>()])
    }

    fn cost(&self) -> usize {
        self.clues.iter().map(|(_, links)| 1 << links.len().min(MOST_SHARDS)).sum()
    }

    fn propagate(&mut self, _: usize, store: &mut Store) -> Result<(), Conflict> {
        let store = B::view(store);
        self.sharding.read(store.cells())?;
        let all = &self.sharding.borders.partition.shape.clues;
        self.clues.iter().try_for_each(|(at, links)| self.narrow(&all[*at], links, store))
    }
}
