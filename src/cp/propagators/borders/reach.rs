//! Where a shard can grow: it must reach enough cells to be a region, and a place for each value that it lacks.

use std::sync::Arc;

use super::shards::Sharding;
use super::{APART, Borders, Link, TOGETHER};
use crate::cp::words::{Word, WordStore};
use crate::cp::{Conflict, Propagator, Scopes, Store};
use crate::util::bits::Bits;
use crate::util::lists::Lists;

const UNREACHED: usize = usize::MAX;

/// A shard's reach may end anywhere in the grid, so its reasons are the default: all that the scope has lost.
pub(in crate::cp::propagators) struct Reach<B> {
    sharding: Sharding<B>,
    /// For each shard, the fewest cells that a region has if it has both that and the shard in hand.
    cost: Vec<usize>,
    /// The shards whose cost is known, with the one in hand first.
    reached: Vec<usize>,
    queue: Vec<usize>,
}

/// All that a shard and those within its reach have between them.
#[derive(Default)]
struct Supply<B> {
    cells: usize,
    offered: B,
    offered_twice: B,
    /// The shards that touch it.
    exits: usize,
}

impl<B: Bits> Reach<B> {
    pub fn new(borders: Arc<Borders>) -> Self {
        let cost = vec![UNREACHED; borders.partition.cells().len()];
        Self { sharding: Sharding::new(borders), cost, reached: Vec::new(), queue: Vec::new() }
    }

    /// Finds the shards within reach of `start`. Unless it `needs_all`, it stops with `None` once nothing can follow.
    fn explore(&mut self, start: usize, open_links: &Lists<(usize, usize)>, needs_all: bool) -> Option<Supply<B>> {
        let Self { sharding, cost, reached, queue } = self;
        let (borders, mut supply) = (&*sharding.borders, Supply::<B>::default());
        let size = borders.partition.shape.size;
        let wanted = if size == borders.value_count { B::below(size) & !sharding.shards[start].fixed } else { B::NONE };
        reached.drain(..).for_each(|shard| cost[shard] = UNREACHED);
        queue.clear();
        let mut take = |shard: usize, supply: &mut Supply<B>| {
            let found = &sharding.shards[shard];
            supply.cells += found.size;
            supply.offered_twice |= found.offered_twice | supply.offered & found.offered;
            supply.offered |= found.offered;
            reached.push(shard);
        };
        take(start, &mut supply);
        cost[start] = sharding.shards[start].size;
        queue.push(start);
        for turn in 0.. {
            let Some(&from) = queue.get(turn) else { break };
            for &(_, next) in open_links[from].iter().filter(|&&(link, _)| borders.links[link].is_edge) {
                let (offer, is_new) = (cost[from] + sharding.shards[next].size, cost[next] == UNREACHED);
                if offer > size || offer >= cost[next] || is_new && !sharding.can_join(start, next) {
                    continue;
                } else if is_new {
                    take(next, &mut supply);
                    supply.exits += usize::from(from == start);
                }
                cost[next] = offer;
                queue.push(next);
            }
            let has_plenty = supply.cells > size && supply.exits > 1 && !(wanted & !supply.offered_twice).any();
            if has_plenty && !needs_all && open_links[start].iter().all(|&(_, linked)| cost[linked] != UNREACHED) {
                return None;
            }
        }
        Some(supply)
    }

    /// Whether the pieces of a shard can be joined through its reach, with no more cells than it has room for.
    fn can_be_whole(&self, shard: usize, store: &WordStore<B>) -> bool {
        let Sharding { borders, shard_of, shards, .. } = &self.sharding;
        let mut room_left = vec![None; shard_of.len()];
        let mut frontier =
            std::collections::VecDeque::from([(shard, borders.partition.shape.size - shards[shard].size)]);
        while let Some((place, room)) = frontier.pop_front() {
            if room_left[place] >= Some(room) {
                continue;
            }
            room_left[place] = Some(room);
            let links = borders.links_of[place].iter().map(|&link| borders.links[link]);
            for Link { ends: [a, b], .. } in links.filter(|link| link.is_edge && store[link.cell].has(TOGETHER)) {
                match a + b - place {
                    next if shard_of[next] == shard => frontier.push_front((next, room)),
                    next if room > 0 && self.cost[shard_of[next]] != UNREACHED => frontier.push_back((next, room - 1)),
                    _ => {}
                }
            }
        }
        shard_of.iter().zip(room_left).all(|(&own, room)| own != shard || room.is_some())
    }

    /// Puts each value that has one place within reach there, and gives the shards that are thereby needed.
    fn place_lonely_values(&self, supply: &Supply<B>, store: &mut WordStore<B>) -> Result<Vec<usize>, Conflict> {
        let (Sharding { borders, shard_of, shards, .. }, start) = (&self.sharding, self.reached[0]);
        if borders.partition.shape.size != borders.value_count {
            return Ok(Vec::new());
        } else if supply.offered != B::below(borders.value_count) {
            return Err(Conflict);
        }
        let (lonely, mut needed) = (supply.offered & !supply.offered_twice & !shards[start].fixed, Vec::new());
        for (&cell, &shard) in borders.partition.cells().iter().zip(shard_of).filter(|_| lonely.any()) {
            if self.cost[shard] != UNREACHED && (store[cell] & lonely).any() {
                store.keep(cell, B::bit((store[cell] & lonely).lowest()))?;
                needed.push(shard);
            }
        }
        Ok(needed)
    }
}

impl<B: Word> Propagator for Reach<B> {
    fn scopes(&self) -> Scopes {
        Scopes::of_cells([self.sharding.borders.scope()])
    }

    fn cost(&self) -> usize {
        self.sharding.borders.links.len() * self.sharding.borders.value_count
    }

    fn propagate(&mut self, _: usize, store: &mut Store) -> Result<(), Conflict> {
        let (store, borders) = (B::view(store), self.sharding.borders.clone());
        self.sharding.read(store.cells())?;
        let (places, size) = (self.cost.len(), borders.partition.shape.size);
        // For each shard, its undecided links with the shards at their other ends, and whether only a link that is no edge may join it up.
        let (mut open, mut may_be_in_pieces) = (Vec::with_capacity(2 * borders.links.len()), vec![false; places]);
        for (at, link) in borders.links.iter().enumerate().filter(|(_, link)| store[link.cell].has(TOGETHER)) {
            let [a, b] = link.ends.map(|place| self.sharding.shard_of[place]);
            if a == b {
                may_be_in_pieces[a] |= !link.is_edge;
            } else {
                open.extend([(a, (at, b)), (b, (at, a))]);
            }
        }
        let open_links = Lists::by_key(places, open.iter().copied());
        for shard in 0..places {
            if self.sharding.shard_of[shard] != shard {
                continue;
            }
            let Some(supply) = self.explore(shard, &open_links, may_be_in_pieces[shard]) else { continue };
            if supply.cells < size || may_be_in_pieces[shard] && !self.can_be_whole(shard, store) {
                return Err(Conflict);
            }
            let mut needed = self.place_lonely_values(&supply, store)?;
            needed.extend(self.reached.get(1).filter(|_| supply.exits == 1));
            for &(link, other) in &open_links[shard] {
                if self.cost[other] == UNREACHED {
                    store.keep(borders.links[link].cell, B::bit(APART))?;
                } else if supply.cells == size || needed.contains(&other) {
                    store.keep(borders.links[link].cell, B::bit(TOGETHER))?;
                }
            }
        }
        Ok(())
    }
}
