//! Unique rectangles and loops: cells that could trade two values, and so give a second solution. The puzzle has only
//! one, so one of the cells holds something else.

use super::deadly::{DeadlyPattern, LARGEST_SUBSET};
use super::{count, for_each_choice, mask_where};
use crate::techniques::sink::{Flow, Sink};
use crate::techniques::{CandidateGrid, Technique};
use crate::util::bits::Bits;

const RECTANGLE: usize = 4;
const LONGEST_LOOP: usize = 18;

struct LoopSearch<'a, 'b> {
    grid: &'a CandidateGrid,
    sink: &'a mut Sink<'b>,
    /// The two values that would be traded.
    pair: u128,
    /// Whether a cell may already have lost one of the two. Such patterns are sought only as rectangles.
    allows_missing: bool,
    /// Each cell so far, with its colour: which of the two values it would take.
    cells: Vec<(usize, bool)>,
}

pub(in crate::techniques) fn find(grid: &CandidateGrid, sink: &mut Sink<'_>, allows_missing: bool) -> Flow {
    if !grid.allows_uniqueness {
        return Ok(());
    }
    for start in grid.bivalue_cells() {
        LoopSearch { grid, sink, pair: grid.candidates[start], allows_missing, cells: vec![(start, false)] }
            .extend()?;
    }
    Ok(())
}

impl LoopSearch<'_, '_> {
    /// The loop is closed when every group holds none of its cells, or one of each colour.
    fn extend(&mut self) -> Flow {
        let Some((group, colour)) = self.unbalanced_group() else { return self.offer() };
        let longest = if self.allows_missing { RECTANGLE } else { LONGEST_LOOP };
        if self.cells.len() == longest {
            return Ok(());
        }
        let grid = self.grid;
        self.sink.tick(8 * grid.value_count + grid.layout.house_count)?;
        for &cell in &grid.layout.groups[group] {
            if !self.can_join(cell, colour) {
                continue;
            }
            self.cells.push((cell, colour));
            // Nothing follows from more than two guardians, unless they have only one extra value between them.
            let (count, extras) = self.guardians().fold((0, 0), |(count, all), (_, extra)| (count + 1, all | extra));
            if count <= 2 || !extras.several() {
                self.extend()?;
            }
            self.cells.pop();
        }
        Ok(())
    }

    /// The colours of the loop's cells in a group.
    fn colours_in(&self, group: usize) -> impl Iterator<Item = bool> {
        self.cells.iter().filter(move |&&(cell, _)| self.grid.layout.is_in(cell, group)).map(|&(_, colour)| colour)
    }

    /// A group that holds only one cell of the loop, and the colour that it lacks.
    fn unbalanced_group(&self) -> Option<(usize, bool)> {
        let groups_of = &self.grid.layout.groups_of;
        let wants = |&(cell, colour): &(usize, bool)| groups_of[cell].iter().map(move |&(group, _)| (group, !colour));
        self.cells.iter().flat_map(wants).find(|&(group, _)| self.colours_in(group).count() == 1)
    }

    fn can_join(&self, cell: usize, colour: bool) -> bool {
        let own = self.grid.candidates[cell];
        // A loop is found once, from the first of its cells that have only the pair.
        let has_pair = if own == self.pair {
            cell > self.cells[0].0
        } else {
            count(own & self.pair) >= 2 - usize::from(self.allows_missing)
        };
        let lacks_colour = |&(group, _): &(usize, usize)| self.colours_in(group).all(|other| other != colour);
        has_pair
            && self.cells.iter().all(|&(known, _)| known != cell)
            && self.grid.layout.groups_of[cell].iter().all(lacks_colour)
    }

    fn guardians(&self) -> impl Iterator<Item = (usize, u128)> {
        let extras = self.cells.iter().map(|&(cell, _)| (cell, self.grid.candidates[cell] & !self.pair));
        extras.filter(|(_, extra)| extra.any())
    }

    fn offer(&mut self) -> Flow {
        let (grid, pair) = (self.grid, self.pair);
        let cells = self.cells.iter().map(|&(cell, _)| cell);
        let technique = if self.cells.len() == RECTANGLE { Technique::UniqueRectangle } else { Technique::UniqueLoop };
        let surcharge = match self.cells.len() {
            ..6 => 0,
            6..8 => 1,
            8..10 => 2,
            _ => 5,
        };
        let describe = || {
            let opening = format!("If {} held only {}", grid.names(cells.clone()), grid.value_list(pair));
            (opening, grid.among(cells.clone(), pair).collect())
        };
        let tenths = Technique::UniqueRectangle.tenths() + surcharge;
        let guardians: Vec<_> = self.guardians().collect();
        let deadly = DeadlyPattern { grid, technique, tenths, describe: &describe, guardians: &guardians };
        deadly.offer_types_1_and_2(self.sink, 0)?;
        if guardians.len() == 2 {
            deadly.offer_type_3(self.sink, 0)?;
            deadly.shared_houses().try_for_each(|house| offer_confined(&deadly, self.sink, house, pair))?;
        }
        Ok(())
    }
}

/// What follows in a house from this: at most one of the two guardians holds a value of the pair.
fn offer_confined(deadly: &DeadlyPattern<'_>, sink: &mut Sink<'_>, house: usize, pair: u128) -> Flow {
    let grid = deadly.grid;
    if pair.ones().any(|value| grid.places(house, value) == 0) {
        // The house has the value already, and so needs it nowhere.
        return Ok(());
    }
    let name = grid.group_name(house);
    let guardians = || grid.names(deadly.guardian_cells());
    let guardian_places = mask_where(&grid.layout.groups[house], |cell| deadly.is_guardian(cell));
    let other_places = |value: usize| grid.places(house, value) & !guardian_places;

    // Type 4: a guardian must hold one value of the pair, so neither holds the other.
    for value in pair.ones().filter(|&value| other_places(value) == 0) {
        sink.remove(deadly.tenths, grid.among(deadly.guardian_cells(), pair ^ u128::bit(value)), || {
            deadly.step(&[house], format!("In {name}, {} must be at one of {}", grid.value(value), guardians()))
        })?;
    }

    // The hidden type 3: the two guardians act as one place of a hidden subset that includes the pair.
    let pair_places = other_places(pair.lowest()) | other_places(pair.highest());
    let with_pair = |value: usize| {
        let can_join = grid.places(house, value).any() && !(pair | deadly.extras()).has(value);
        if can_join { other_places(value) | pair_places } else { 0 }
    };
    let masks: Vec<_> = (0..grid.value_count).map(with_pair).collect();
    for size in 2..=LARGEST_SUBSET {
        for_each_choice(&masks, size - 2, size - 1, &mut |others, places| {
            let (held, places) = (others | pair, places | pair_places);
            if places.count() != size - 1 {
                return Ok(());
            }
            let cells = grid.cells_at(house, places);
            sink.remove(deadly.tenths + size as u16 - 2, grid.among(cells.clone(), !held), || {
                let (held, guardians, cells) = (grid.value_list(held), guardians(), grid.names(cells.clone()));
                deadly.step(&[house], format!("In {name}, {held} therefore take one of {guardians} and all of {cells}"))
            })
        })?;
    }
    Ok(())
}
