//! Chains of strong links on one value: skyscrapers, kites, turbot fish, empty rectangles, and their longer kin.

use smallvec::SmallVec;

use super::screens::strong_links::{LONGEST, promising_lengths};
use crate::constraint::Role;
use crate::techniques::memo::Search;
use crate::techniques::sink::{Flow, Sink};
use crate::techniques::sketch::Sketcher;
use crate::techniques::{CandidateGrid, Step, Technique, list};
use crate::util::bits::Bits;
use crate::util::lists::Lists;

/// A house in which the value is at one end or the other. An end of several cells, which makes the link *grouped*, lies
/// within one other house.
struct StrongLink {
    house: usize,
    ends: [SmallVec<[usize; 3]>; 2],
}

impl StrongLink {
    fn cells(&self) -> impl Iterator<Item = usize> + Clone {
        self.ends.iter().flatten().copied()
    }

    fn is_grouped(&self) -> bool {
        self.cells().count() > 2
    }
}

/// A depth-first search for the chains of one value that have `length` links.
struct ChainSearch<'a> {
    grid: &'a CandidateGrid,
    value: usize,
    length: usize,
    /// Each link twice, once in each direction.
    links: Vec<StrongLink>,
    /// For each link, those whose first end its last end sees.
    followers: Lists<usize>,
    path: Vec<usize>,
    /// By cell.
    is_on_path: Vec<bool>,
}

pub(in crate::techniques) fn find(
    grid: &CandidateGrid,
    sink: &mut Sink<'_>,
    length: usize,
    allows_groups: bool,
) -> Flow {
    for (value, fruitless) in grid.fruitless_on_value.iter().enumerate() {
        if let Some(boards) = grid.bitboards().filter(|_| !fruitless.has(Search::ScreenOfLinks)) {
            let promising = promising_lengths(boards, value);
            for length in (2..=LONGEST).filter(|&length| !promising.has(length)) {
                [false, true]
                    .into_iter()
                    .for_each(|allows_groups| fruitless.add(Search::StrongLinks { length, allows_groups }));
            }
            fruitless.add(Search::ScreenOfLinks);
        }
        fruitless.unless_noted(Search::StrongLinks { length, allows_groups }, sink, |sink| {
            let mut links = Vec::new();
            for house in grid.houses() {
                sink.tick(grid.layout.house_count)?;
                add_links(grid, house, value, allows_groups, &mut links);
            }
            let (followers, is_on_path) = (followers(grid, sink, &links)?, vec![false; grid.cell_count()]);
            let mut search = ChainSearch { grid, value, length, links, followers, path: Vec::new(), is_on_path };
            (0..search.links.len()).try_for_each(|first| search.extend(sink, first))
        })?;
    }
    Ok(())
}

fn add_links(grid: &CandidateGrid, house: usize, value: usize, allows_groups: bool, links: &mut Vec<StrongLink>) {
    let places = grid.places(house, value);
    let mut ends = SmallVec::<[u128; 16]>::new();
    if places.count() == 2 {
        ends.extend(places.ones().map(u128::bit));
    } else if allows_groups && places.several() {
        for end in grid.layout.overlaps(house).iter().map(|overlap| overlap.own_places & places) {
            if end.any() && end != places && !ends.contains(&end) {
                ends.push(end);
            }
        }
    }
    for &first in &ends {
        for &second in ends.iter().filter(|&second| first | second == places) {
            links.push(StrongLink { house, ends: [first, second].map(|end| grid.cells_at(house, end).collect()) });
        }
    }
}

fn followers(grid: &CandidateGrid, sink: &mut Sink<'_>, links: &[StrongLink]) -> Flow<Lists<usize>> {
    // One cell of each end is tested first, which rules out most links at little cost.
    let first_cells: Vec<_> = links.iter().map(|link| link.ends[0][0]).collect();
    let mut followers = Lists::new();
    for link in links {
        sink.tick(links.len())?;
        let last_cell = link.ends[1][0];
        let sees_all = |next: &StrongLink| link.ends[1].iter().all(|&a| next.ends[0].iter().all(|&b| grid.sees(a, b)));
        let nearby = (0..links.len()).filter(|&next| grid.sees(last_cell, first_cells[next]));
        followers.push(nearby.filter(|&next| links[next].house != link.house && sees_all(&links[next])));
    }
    Ok(followers)
}

impl ChainSearch<'_> {
    fn extend(&mut self, sink: &mut Sink<'_>, link: usize) -> Flow {
        // Each chain is met from both ends, and is taken from the one with the earlier link.
        let is_last = self.path.len() + 1 == self.length;
        if is_last && link < self.path[0] || self.links[link].cells().any(|cell| self.is_on_path[cell]) {
            return Ok(());
        }
        sink.tick(32)?;
        self.path.push(link);
        if is_last {
            self.offer(sink)?;
        } else {
            self.links[link].cells().for_each(|cell| self.is_on_path[cell] = true);
            (0..self.followers[link].len()).try_for_each(|at| self.extend(sink, self.followers[link][at]))?;
            self.links[link].cells().for_each(|cell| self.is_on_path[cell] = false);
        }
        self.path.pop();
        Ok(())
    }

    /// The link at a place on the path, which wraps round.
    fn link(&self, at: usize) -> &StrongLink {
        &self.links[self.path[at % self.path.len()]]
    }

    fn chain(&self) -> impl Iterator<Item = &StrongLink> {
        self.path.iter().map(|&link| &self.links[link])
    }

    fn offer(&mut self, sink: &mut Sink<'_>) -> Flow {
        // The value is at one of the chain's two outer ends. In a ring, that holds of every two ends that meet.
        let last = self.path.len() - 1;
        let is_ring = self.followers[self.path[last]].contains(&self.path[0]);
        let mut removed = Vec::new();
        for at in if is_ring { 0..=last } else { last..=last } {
            let ends = self.link(at).ends[1].iter().chain(&self.link(at + 1).ends[0]);
            removed.extend(self.grid.seen_by(self.value, ends.copied()));
        }
        if removed.is_empty() {
            return Ok(());
        }
        let (technique, tenths) = self.classify();
        sink.remove(tenths, removed, || self.step(technique, is_ring))
    }

    fn step(&self, technique: Technique, is_ring: bool) -> Step {
        let grid = self.grid;
        let end = |link: &StrongLink, which: usize| {
            link.ends[which].iter().map(|&cell| grid.name(cell).to_string()).collect::<Vec<_>>().join("/")
        };
        let choice = |link| format!("at {} or {} in {}", end(link, 0), end(link, 1), grid.group_name(link.house));
        let outcome = if is_ring {
            "The ends see each other in a ring, and each such two hold it once".to_owned()
        } else {
            let (first, last) = (end(self.link(0), 0), end(self.link(self.length - 1), 1));
            format!("The inner ends see each other, which puts it at {first} or {last}")
        };
        let reason = format!("{} is {}. {outcome}", self.grid.value(self.value), list(self.chain().map(choice)));
        let houses: Vec<_> = self.chain().map(|link| link.house).collect();
        let pattern = self.chain().flat_map(StrongLink::cells).map(|cell| (cell, self.value));
        self.sketcher(is_ring).on(grid.step(technique, &houses, pattern, reason))
    }

    fn sketcher(&self, is_ring: bool) -> Sketcher<'_> {
        let mut sketcher = self.grid.sketcher();
        for (at, link) in self.chain().enumerate() {
            sketcher.strong(self.value, [&link.ends[0], &link.ends[1]]);
            if is_ring || at + 1 < self.length {
                sketcher.weak(self.value, [&link.ends[1], &self.link(at + 1).ends[0]]);
            }
        }
        let outer = [&self.link(0).ends[0][..], &self.link(self.length - 1).ends[1]].concat();
        let inner = self.chain().flat_map(StrongLink::cells).filter(|cell| is_ring || !outer.contains(cell));
        let inner: Vec<_> = inner.collect();
        if is_ring {
            sketcher.role("ring", &inner);
        } else {
            sketcher.role("outer ends", &outer).role("inner ends", &inner);
        }
        sketcher
    }

    /// The technique and its rating. A chain is harder for each kind of house that it adds, and hardest with a grouped
    /// link or a house that only a variant has.
    fn classify(&self) -> (Technique, u16) {
        use Technique::*;
        let role = |link: &StrongLink| self.grid.role(link.house);
        let has = |wanted| self.chain().any(|link| role(link) == wanted);
        let is_plain = |link| matches!(role(link), Role::Row | Role::Column | Role::Region) && !link.is_grouped();
        let all_plain = self.chain().all(is_plain);
        let (has_both_lines, has_region) = (has(Role::Row) && has(Role::Column), has(Role::Region));

        let family = [Skyscraper, ThreeStrongLinks, FourStrongLinks, FiveStrongLinks][self.length - 2];
        let technique = if self.length > 2 {
            family
        } else if self.chain().any(|link| link.is_grouped() && role(link) == Role::Region) {
            EmptyRectangle
        } else if !all_plain || has_region {
            TurbotFish
        } else if has_both_lines {
            Kite
        } else {
            Skyscraper
        };
        let surcharge = if all_plain { u16::from(has_both_lines) + u16::from(has_region) } else { 3 };
        (technique, family.tenths() + surcharge)
    }
}
