//! A house with one cell left, a value with one place left, and a cell with one value left.

use smallvec::SmallVec;

use crate::constraint::Role;
use crate::techniques::sink::{Cost, Flow, Sink};
use crate::techniques::{CandidateGrid, Technique};
use crate::util::bits::Bits;

/// The rating of a hidden single outside a region, in tenths. A box is taken in at a glance, and a line is not.
const IN_A_LINE: u16 = 15;

/// How a single shows itself, easiest to see first.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
pub(crate) enum Single {
    InRegion,
    InLine,
    Naked,
}

impl CandidateGrid {
    /// Each value that has one place left in a house, as a candidate.
    #[inline]
    fn hidden_singles(&self, house: usize) -> impl Iterator<Item = (usize, usize)> {
        let alone = (0..self.value_count).filter(move |&value| self.places(house, value).is_power_of_two());
        alone.map(move |value| (self.first_cell_at(house, self.places(house, value)), value))
    }

    #[inline]
    fn naked_single(&self, cell: usize) -> Option<usize> {
        self.candidates[cell].is_power_of_two().then(|| self.candidates[cell].lowest())
    }

    /// How a hidden single in a house shows itself. Where there are no regions, the lines take their place.
    #[inline]
    fn single_in(&self, house: usize) -> Single {
        if self.role(0) == Role::Region && self.role(house) != Role::Region { Single::InLine } else { Single::InRegion }
    }

    /// Places a value, and passes on each cell that this makes a single, with each way to see it.
    #[inline]
    pub(crate) fn place_finding_singles(&mut self, cell: usize, value: usize, mut take: impl FnMut(usize, Single)) {
        let mut found = SmallVec::<[_; 16]>::new();
        self.place_telling(cell, value, |grid, cell, value| {
            if let Some(last) = grid.naked_single(cell) {
                found.push((cell, last, Single::Naked));
            }
            for (house, _) in grid.layout.houses_of(cell) {
                let places = grid.places(house, value);
                if places.any() && !places.several() {
                    found.push((grid.first_cell_at(house, places), value, grid.single_in(house)));
                }
            }
        });
        // Some were singles only halfway through the placing.
        found.iter().filter(|&&(cell, value, _)| self.has(cell, value)).for_each(|&(cell, _, kind)| take(cell, kind));
    }

    /// Each cell that a single would fill, with its value and the easiest way to see it.
    pub(crate) fn singles(&self) -> impl Iterator<Item = (usize, usize, Single)> {
        let naked = |cell| self.naked_single(cell).map(|value| (value, Single::Naked));
        let mut found: Vec<_> = (0..self.cell_count()).map(naked).collect();
        // The regions are the first houses. Going backwards, they overwrite what the lines have found.
        for house in self.houses().rev() {
            let kind = self.single_in(house);
            self.hidden_singles(house).for_each(|(cell, value)| found[cell] = Some((value, kind)));
        }
        found.into_iter().enumerate().filter_map(|(cell, single)| single.map(|(value, kind)| (cell, value, kind)))
    }

    /// Whether hidden singles in regions fill the grid, or in lines where there are no regions.
    pub(crate) fn fills_at_a_glance(mut self) -> bool {
        self.fill_singles(Single::InRegion);
        self.is_full()
    }

    /// Writes in singles that are no harder to see than `hardest`, for as long as there are any.
    pub(crate) fn fill_singles(&mut self, hardest: Single) {
        loop {
            let plain: Vec<_> = self.singles().filter(|&(.., kind)| kind <= hardest).collect();
            if plain.is_empty() {
                return;
            }
            plain.into_iter().for_each(|(cell, value, _)| self.place(cell, value));
        }
    }
}

pub(in crate::techniques) fn full_houses(grid: &CandidateGrid, sink: &mut Sink<'_>) -> Flow {
    let technique = Technique::FullHouse;
    for house in grid.houses() {
        let mut blanks = grid.layout.groups[house].iter().copied().filter(|&cell| grid.values[cell] == 0);
        if let (Some(cell), None) = (blanks.next(), blanks.next()) {
            let placed = (cell, grid.candidates[cell].lowest());
            sink.place(Cost::rated(technique.tenths()), placed, || {
                let reason = format!("{} is the last empty cell of {}", grid.name(cell), grid.group_name(house));
                grid.step(technique, &[house], [placed], reason)
            })?;
        }
    }
    Ok(())
}

pub(in crate::techniques) fn hidden(grid: &CandidateGrid, sink: &mut Sink<'_>) -> Flow {
    let technique = Technique::HiddenSingle;
    for house in grid.houses() {
        let tenths = if grid.role(house) == Role::Region { technique.tenths() } else { IN_A_LINE };
        for (cell, value) in grid.hidden_singles(house) {
            sink.place(Cost::rated(tenths), (cell, value), || {
                let reason = format!("In {}, {} has only one place left", grid.group_name(house), grid.value(value));
                grid.step(technique, &[house], [(cell, value)], reason)
            })?;
        }
    }
    Ok(())
}

pub(in crate::techniques) fn naked(grid: &CandidateGrid, sink: &mut Sink<'_>) -> Flow {
    let technique = Technique::NakedSingle;
    for cell in 0..grid.cell_count() {
        let Some(value) = grid.naked_single(cell) else { continue };
        sink.place(Cost::rated(technique.tenths()), (cell, value), || {
            let reason = format!("Every other value is ruled out at {}", grid.name(cell));
            grid.step(technique, &[], [(cell, value)], reason)
        })?;
    }
    Ok(())
}
