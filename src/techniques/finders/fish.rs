//! Fish: a value whose places in n *base* rows lie in n *cover* columns, or the other way round. It then leaves the
//! rest of the cover lines. A place outside them is a *fin*, and with fins only the cells that see them all lose it.

use smallvec::SmallVec;

use super::for_each_choice;
use crate::techniques::memo::Search;
use crate::techniques::sink::{Flow, Sink};
use crate::techniques::{CandidateGrid, Technique};
use crate::util::bits::Bits;

/// The most lines that fins can lie in and still be seen from one cell of a 9x9.
const MOST_FIN_LINES: usize = 2;

struct Fish<'a> {
    value: usize,
    /// The houses of each direction. A place in a base line is the number of a cover line.
    bases: &'a [usize],
    covers: &'a [usize],
    /// Which of the bases and of the covers make the fish.
    chosen: u128,
    covered: u128,
}

pub(in crate::techniques) fn plain(grid: &CandidateGrid, sink: &mut Sink<'_>, size: usize) -> Flow {
    let technique = [Technique::XWing, Technique::Swordfish, Technique::Jellyfish][size - 2];
    for_each_base(grid, sink, size, size, |sink, fish| offer(grid, sink, technique, &fish))
}

pub(in crate::techniques) fn finned(grid: &CandidateGrid, sink: &mut Sink<'_>, size: usize) -> Flow {
    let technique = [Technique::FinnedXWing, Technique::FinnedSwordfish, Technique::FinnedJellyfish][size - 2];
    for_each_base(grid, sink, size, size + MOST_FIN_LINES, |sink, fish| {
        if fish.covered.count() == size {
            return Ok(());
        }
        let lines: SmallVec<[_; 16]> = (0..fish.covers.len()).map(|line| fish.covered & u128::bit(line)).collect();
        for_each_choice(&lines, size, size, &mut |covered, _| offer(grid, sink, technique, &Fish { covered, ..fish }))
    })
}

/// Passes on each `size` base lines in which a value lies in at most `most` cover lines.
fn for_each_base(
    grid: &CandidateGrid,
    sink: &mut Sink<'_>,
    size: usize,
    most: usize,
    mut take: impl FnMut(&mut Sink<'_>, Fish<'_>) -> Flow,
) -> Flow {
    let search = Search::Fish { size, has_fins: most > size };
    let (mut masks, mut fruitful_values) = (Vec::new(), 0);
    for (bases, covers) in grid.layout.grids.iter().flat_map(|[rows, columns]| [(rows, columns), (columns, rows)]) {
        for value in grid.values_to_search(search).ones() {
            let offers = sink.offers;
            masks.clear();
            masks.extend(bases.iter().map(|&line| grid.places(line, value)));
            sink.tick(size * grid.value_count)?;
            for_each_choice(&masks, size, most, &mut |chosen, covered| {
                take(sink, Fish { value, bases, covers, chosen, covered })
            })?;
            fruitful_values |= u128::from(sink.offers > offers) << value;
        }
    }
    grid.note_fruitless_values(search, fruitful_values);
    Ok(())
}

fn offer(grid: &CandidateGrid, sink: &mut Sink<'_>, technique: Technique, fish: &Fish<'_>) -> Flow {
    let Fish { value, bases, covers, chosen, covered } = *fish;
    let cells = |lines: u128, among: u128| {
        lines.ones().flat_map(move |line| grid.cells_at(bases[line], grid.places(bases[line], value) & among))
    };
    let fins = cells(chosen, !covered);
    sink.tick(grid.value_count)?;
    if let Some(boards) = grid.bitboards() {
        let cells_of =
            |lines: u128, houses: &[usize]| lines.ones().fold(0, |all, line| all | boards.masks.groups[houses[line]]);
        let (in_bases, in_covers) = (cells_of(chosen, bases) & boards.holders[value], cells_of(covered, covers));
        if !(boards.holders[value] & in_covers & !in_bases & boards.seeing(in_bases & !in_covers)).any() {
            return Ok(());
        }
    }
    let removed =
        cells(u128::below(bases.len()) & !chosen, covered).filter(|&cell| fins.clone().all(|fin| grid.sees(cell, fin)));
    sink.remove(technique.tenths(), removed.map(|cell| (cell, value)), || {
        let bases: Vec<_> = chosen.ones().map(|line| bases[line]).collect();
        let covers: Vec<_> = covered.ones().map(|line| covers[line]).collect();
        let mut reason = format!(
            "In {}, {} can only be in {}",
            grid.group_names(&bases),
            grid.value(value),
            grid.group_names(&covers)
        );
        if fins.clone().next().is_some() {
            reason += &format!(", unless it is at a fin, {}. Some cells lose it either way", grid.names(fins.clone()));
        }
        let mut sketcher = grid.sketcher();
        sketcher.role("fish", &Vec::from_iter(cells(chosen, covered))).role("fins", &Vec::from_iter(fins.clone()));
        for &base in &bases {
            sketcher.conjugates(base, value);
        }
        let pattern = cells(chosen, u128::MAX).map(|cell| (cell, value));
        sketcher.on(grid.step(technique, &[bases, covers].concat(), pattern, reason))
    })
}
