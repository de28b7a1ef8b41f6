//! Shards: the sets of cells that are known to be in one region, and which of them can be joined.

use std::sync::Arc;

use fixedbitset::FixedBitSet;
use petgraph::unionfind::UnionFind;

use super::{APART, Borders, TOGETHER};
use crate::cp::words::{Word, WordStore};
use crate::cp::{Conflict, Inference, Propagator, Reason, Scopes, Store};
use crate::util::bits::{Bits, ValueSet};

/// What the cells of a shard have between them.
#[derive(Clone, Copy, Default)]
pub(super) struct Shard<B> {
    pub size: usize,
    /// The values of its fixed cells.
    pub fixed: B,
    /// The values that one of its cells can hold, and those that two can.
    pub offered: B,
    pub offered_twice: B,
    /// The labels that all its cells can have.
    labels: B,
}

/// The shards of a store. Each goes by the place of one of its cells.
pub(super) struct Sharding<B> {
    pub borders: Arc<Borders>,
    pub shard_of: Vec<usize>,
    pub shards: Vec<Shard<B>>,
    /// A matrix with a row for each shard, of those that a link keeps it apart from.
    apart: FixedBitSet,
}

/// For each place, a place that stands for all that links or fixed labels put in its region.
fn shard_of<B: Bits>(borders: &Borders, candidates: &[B]) -> Vec<usize> {
    let mut sets = UnionFind::new(borders.partition.cells().len());
    for link in borders.links.iter().filter(|link| !candidates[link.cell].has(APART)) {
        sets.union(link.ends[0], link.ends[1]);
    }
    let mut first_with_label = [None; 128];
    for (place, &label) in
        borders.partition.labels().iter().enumerate().filter(|&(_, &label)| !candidates[label].several())
    {
        sets.union(*first_with_label[candidates[label].lowest()].get_or_insert(place), place);
    }
    sets.into_labeling()
}

impl<B: Bits> Sharding<B> {
    pub fn new(borders: Arc<Borders>) -> Self {
        let apart = FixedBitSet::with_capacity(borders.partition.cells().len().pow(2));
        Self { borders, shard_of: Vec::new(), shards: Vec::new(), apart }
    }

    pub fn read(&mut self, candidates: &[B]) -> Result<(), Conflict> {
        let (borders, places) = (&*self.borders, self.borders.partition.cells().len());
        self.shard_of = shard_of(borders, candidates);
        self.shards.clear();
        self.shards.resize(places, Shard { labels: !B::NONE, ..Shard::default() });
        for ((cell, label), &shard) in borders.partition.members().zip(&self.shard_of) {
            let (shard, values) = (&mut self.shards[shard], candidates[cell]);
            let fixed = if values.several() { B::NONE } else { values };
            shard.size += 1;
            shard.labels &= candidates[label];
            if (shard.fixed & fixed).any() || !shard.labels.any() || shard.size > borders.partition.shape.size {
                return Err(Conflict);
            }
            shard.fixed |= fixed;
            shard.offered_twice |= shard.offered & values;
            shard.offered |= values;
        }
        self.apart.clear();
        for link in borders.links.iter().filter(|link| !candidates[link.cell].has(TOGETHER)) {
            let [a, b] = link.ends.map(|place| self.shard_of[place]);
            if a == b {
                return Err(Conflict);
            }
            self.apart.insert(a * places + b);
            self.apart.insert(b * places + a);
        }
        Ok(())
    }

    /// Whether two different shards can be in one region.
    #[inline]
    pub fn can_join(&self, a: usize, b: usize) -> bool {
        let (own, other) = (&self.shards[a], &self.shards[b]);
        own.size + other.size <= self.borders.partition.shape.size.min((own.offered | other.offered).count())
            && !(own.fixed & other.fixed).any()
            && (own.labels & other.labels).any()
            && !self.apart.contains(a * self.shards.len() + b)
    }
}

/// Keeps values, labels and links in step with the shards.
pub(in crate::cp::propagators) struct Shards<B>(Sharding<B>);

impl<B: Bits> Shards<B> {
    pub fn new(borders: Arc<Borders>) -> Self {
        Self(Sharding::new(borders))
    }

    /// Borders that are known cut the grid into areas, each of which must be whole regions.
    fn check_areas(&self, store: &WordStore<B>) -> Result<(), Conflict> {
        let borders = &self.0.borders;
        let mut areas = UnionFind::new(self.0.shards.len());
        for link in borders.links.iter().filter(|link| link.is_edge && store[link.cell].has(TOGETHER)) {
            areas.union(link.ends[0], link.ends[1]);
        }
        let mut sizes = vec![0; self.0.shards.len()];
        areas.into_labeling().into_iter().for_each(|area: usize| sizes[area] += 1);
        if sizes.iter().all(|size| size % borders.partition.shape.size == 0) { Ok(()) } else { Err(Conflict) }
    }
}

impl<B: Word> Propagator for Shards<B> {
    fn scopes(&self) -> Scopes {
        Scopes::of_cells([self.0.borders.scope()])
    }

    fn cost(&self) -> usize {
        8 * self.0.borders.links.len()
    }

    fn propagate(&mut self, _: usize, store: &mut Store) -> Result<(), Conflict> {
        let store = B::view(store);
        self.0.read(store.cells())?;
        let Sharding { borders, shard_of, shards, .. } = &self.0;
        for ((cell, label), &shard) in borders.partition.members().zip(shard_of) {
            store.keep(label, shards[shard].labels)?;
            if store[cell].several() {
                store.keep(cell, !shards[shard].fixed)?;
            }
        }
        for link in &borders.links {
            let [a, b] = link.ends.map(|place| shard_of[place]);
            if store[link.cell].several() && (a == b || !self.0.can_join(a, b)) {
                store.keep(link.cell, B::bit(if a == b { TOGETHER } else { APART }))?;
            }
            for (own, other) in [(a, link.ends[1]), (b, link.ends[0])] {
                if !store[link.cell].has(TOGETHER) && !shards[own].labels.several() {
                    store.keep(borders.partition.labels()[other], !shards[own].labels)?;
                }
            }
        }
        self.check_areas(store)
    }

    /// A removal rests on the shards at its cell, and on those that they are linked to. A conflict may rest on anything.
    fn explain(&self, inference: &Inference<'_>) -> Reason {
        let (borders, mut reason) = (&*self.0.borders, inference.removed_from_scope());
        let Some((narrowed, _)) = inference.removal() else { return reason };
        let mut candidates = vec![0u128; borders.scope().max().map_or(0, |last| last + 1)];
        let all_values = ValueSet::up_to(borders.value_count);
        borders
            .scope()
            .for_each(|cell| candidates[cell] = u128::from_values(all_values.without(inference.removed_from(cell))));
        let shard_of = shard_of(borders, &candidates);
        let own =
            borders.partition.members().enumerate().filter(|&(_, (cell, label))| narrowed == cell || narrowed == label);
        let linked = own.flat_map(|(place, _)| {
            borders.links_of[place].iter().flat_map(|&link| borders.links[link].ends).chain([place])
        });
        let places = linked.chain(borders.links.iter().filter(|link| link.cell == narrowed).flat_map(|link| link.ends));
        let shards: Vec<_> = places.map(|place| shard_of[place]).collect();
        let mut is_telling = vec![false; candidates.len()];
        for (place, (cell, label)) in
            borders.partition.members().enumerate().filter(|&(place, _)| shards.contains(&shard_of[place]))
        {
            let links = borders.links_of[place].iter().map(|&link| borders.links[link].cell);
            links.chain([cell, label]).for_each(|cell| is_telling[cell] = true);
        }
        reason.retain(|&(cell, _)| is_telling[cell]);
        reason
    }
}
