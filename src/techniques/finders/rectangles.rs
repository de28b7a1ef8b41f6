//! More ways out of a rectangle that would give two solutions: hidden rectangles, which go by a value's places in the
//! lines of a corner, and avoidable ones, which have corners that the player has already filled.

use super::deadly::{GUARDIANS, PLAIN_CELLS};
use crate::constraint::Role;
use crate::techniques::sink::{Flow, Sink};
use crate::techniques::{CandidateGrid, Step, Technique};
use crate::util::bits::Bits;

/// A corner, its neighbours in its row and its column, and the opposite corner.
type Corners = [usize; 4];

pub(in crate::techniques) fn find(grid: &CandidateGrid, sink: &mut Sink<'_>) -> Flow {
    if !grid.allows_uniqueness {
        return Ok(());
    }
    let side = grid.layout.rules.side();
    let is_free = |cell: usize| grid.givens[cell] == 0;
    for first in (0..grid.cell_count()).filter(|&cell| is_free(cell) && grid.allowed(cell).count() <= 2) {
        sink.tick(grid.cell_count() * grid.layout.groups_of[first].len())?;
        let (row, column) = (first / side, first % side);
        for opposite in (0..grid.cell_count()).filter(|&cell| cell / side != row && cell % side != column) {
            let corners = [first, row * side + opposite % side, opposite / side * side + column, opposite];
            if corners.into_iter().all(is_free) && can_trade(grid, corners) {
                if grid.values[first] == 0 { hidden(grid, sink, corners)? } else { avoidable(grid, sink, corners)? }
            }
        }
    }
    Ok(())
}

/// Whether each group with a corner has one from each diagonal, so that the diagonals could trade values.
fn can_trade(grid: &CandidateGrid, corners @ [a, b, c, d]: Corners) -> bool {
    let has_one =
        |group: usize, one: usize, other: usize| grid.layout.is_in(one, group) != grid.layout.is_in(other, group);
    let mut groups = corners.iter().flat_map(|&cell| &grid.layout.groups_of[cell]);
    groups.all(|&(group, _)| has_one(group, a, d) && has_one(group, b, c))
}

fn step(grid: &CandidateGrid, technique: Technique, corners: Corners, pair: u128, outcome: &str) -> Step {
    let in_pair = |cell| (grid.allowed(cell) & pair).ones().map(move |value| (cell, value));
    let (cells, values) = (grid.names(corners), grid.value_list(pair));
    let reason = format!("If {cells} held only {values}, the puzzle would have two solutions. {outcome}");
    let (plain, guardians): (Vec<_>, Vec<_>) = corners.into_iter().partition(|&cell| grid.allowed(cell) & !pair == 0);
    let step = grid.step(technique, &[], corners.into_iter().flat_map(in_pair), reason);
    grid.sketcher().role(PLAIN_CELLS, &plain).role(GUARDIANS, &guardians).on(step)
}

/// The first corner has two candidates, and in the lines of the opposite one a value has no place outside the corners.
fn hidden(grid: &CandidateGrid, sink: &mut Sink<'_>, corners: Corners) -> Flow {
    let [first, beside, below, opposite] = corners;
    let pair = grid.candidates[first];
    if !pair.several() || !corners.iter().all(|&cell| (grid.candidates[cell] & pair).any()) {
        return Ok(());
    }
    let is_confined = |cell: usize, value: usize| {
        let is_line = |&(house, _): &(usize, usize)| matches!(grid.role(house), Role::Row | Role::Column);
        let mut lines = grid.layout.houses_of(cell).filter(is_line);
        lines.all(|(line, _)| grid.is_confined(line, value, |holder| corners.contains(&holder)))
    };
    let tenths = Technique::HiddenRectangle.tenths();
    for value in pair.ones().filter(|&value| is_confined(opposite, value)) {
        let explain = |technique: Technique, cells: &[usize]| {
            let cells = grid.names(cells.iter().copied());
            let outcome = format!("In the row and column of {cells}, {} has no place outside them", grid.value(value));
            step(grid, technique, corners, pair, &outcome)
        };
        let removed = grid.among([opposite], pair ^ u128::bit(value));
        sink.remove(tenths, removed, || explain(Technique::HiddenRectangle, &[opposite]))?;
        // The unique rectangle of type 6.
        if grid.candidates[opposite] == pair && is_confined(first, value) {
            let removed = grid.among([beside, below], u128::bit(value));
            sink.remove(tenths, removed, || explain(Technique::UniqueRectangle, &[first, opposite]))?;
        }
    }
    Ok(())
}

/// The first corner and a neighbour are filled, but are not givens.
fn avoidable(grid: &CandidateGrid, sink: &mut Sink<'_>, corners: Corners) -> Flow {
    let technique = Technique::AvoidableRectangle;
    let [first, beside, below, opposite] = corners;
    for (filled, other) in [(beside, below), (below, beside)] {
        if grid.values[filled] == 0 {
            continue;
        }
        let (first_value, filled_value) = (grid.allowed(first), grid.allowed(filled));
        let explain = |outcome: &str| step(grid, technique, corners, first_value | filled_value, outcome);
        let extra = grid.candidates[opposite] & !first_value;
        if grid.values[other] == grid.values[filled] {
            let removed = grid.among([opposite], first_value);
            sink.remove(technique.tenths(), removed, || explain("Three are filled, and none is a given"))?;
        } else if extra.is_power_of_two()
            && grid.candidates[opposite] == first_value | extra
            && grid.candidates[other] == filled_value | extra
        {
            sink.remove(technique.tenths(), grid.seen_by(extra.lowest(), [other, opposite]), || {
                explain(&format!("One of {} is therefore {}", grid.names([other, opposite]), grid.value_list(extra)))
            })?;
        }
    }
    Ok(())
}
