//! What the rules that are drawn as lines share.

use serde_json::json;

use super::Rgb;
use super::prelude::*;

/// How one kind of line looks, and what f-puzzles calls it.
pub(in crate::rules) struct LineStyle {
    /// The letters on it, which tell it from other kinds where colour cannot.
    pub tag: &'static str,
    pub colour: Rgb,
    pub fpuzzles_key: &'static str,
    /// Its name in Rangsk's user script. It is `None` if plain f-puzzles has the rule.
    pub script_name: Option<&'static str>,
}

impl LineStyle {
    /// For a line that f-puzzles does not have.
    pub const fn new(tag: &'static str, colour: Rgb) -> Self {
        Self { tag, colour, fpuzzles_key: "", script_name: None }
    }

    pub const fn in_fpuzzles(self, fpuzzles_key: &'static str, script_name: Option<&'static str>) -> Self {
        Self { fpuzzles_key, script_name, ..self }
    }

    /// The line, with its tag and then `number`.
    pub fn glyph(&self, cells: &[Cell], number: Option<u32>) -> Glyph {
        let label = format!("{}{}", self.tag, number.map(|number| number.to_string()).unwrap_or_default());
        Glyph::Line { cells: cells.to_vec(), label: (!label.is_empty()).then_some(label), colour: self.colour }
    }

    /// Plain f-puzzles and SudokuPad show only the drawing that the user script exports beside a rule of its own. The
    /// script removes the drawings that bear a name which it knows, and draws those itself.
    pub fn spelling(&self, cells: &[Cell]) -> Spelling {
        let (lines, [red, green, blue]) = ([cell_names(cells)], self.colour);
        let drawing = self.script_name.map(|name| {
            let colour = format!("#{red:02X}{green:02X}{blue:02X}");
            FpuzzlesEntry::Item(
                "line",
                json!({ "lines": lines, "outlineC": colour, "width": 0.25, "fromConstraint": name }),
            )
        });
        Spelling::fpuzzles(
            [FpuzzlesEntry::Item(self.fpuzzles_key, json!({ "lines": lines }))].into_iter().chain(drawing),
        )
    }

    /// As [`LineStyle::spelling`], with a `circle` or a `rectangle` on its corner at each of `ends`.
    pub fn spelling_with_ends(&self, cells: &[Cell], drawing: &'static str, ends: &[Cell]) -> Spelling {
        let (size, angle) = if drawing == "circle" { (0.8, 0) } else { (0.55, 45) };
        let mark = |cell| {
            let item = json!({
                "cells": cell_names([cell]), "baseC": "#FFFFFF", "outlineC": "#707070", "fontC": "#000000",
                "width": size, "height": size, "angle": angle, "fromConstraint": self.script_name,
            });
            FpuzzlesEntry::Item(drawing, item)
        };
        Spelling::fpuzzles(self.spelling(cells).fpuzzles.into_iter().flatten().chain(ends.iter().map(mark)))
    }
}

/// Such as `renban: r1c1 r1c2`.
pub(in crate::rules) fn statement(name: &str, cells: &[Cell]) -> String {
    format!("{name}: {}", Cell::list(cells))
}

/// The first cell and the last.
pub(in crate::rules) fn ends<T: Copy>(cells: &[T]) -> [T; 2] {
    [cells[0], cells[cells.len() - 1]]
}

/// The cells between the first and the last, of which there are at least two.
pub(in crate::rules) fn inner<T>(cells: &[T]) -> &[T] {
    &cells[1..cells.len() - 1]
}

/// The rule on the line without its last cell, and without its first, while two cells are left.
pub(in crate::rules) fn without_an_end(cells: &[Cell], make: &dyn Fn(Vec<Cell>) -> Rule) -> Vec<Rule> {
    if cells.len() < 3 { Vec::new() } else { vec![make(cells[..cells.len() - 1].to_vec()), make(cells[1..].to_vec())] }
}

/// For a line that can lose only a whole run of cells: each beginning and each end of it, the longest first.
pub(in crate::rules) fn parts_at_an_end(cells: &[Cell]) -> impl Iterator<Item = Vec<Cell>> {
    (2..cells.len()).rev().flat_map(|length| [cells[..length].to_vec(), cells[cells.len() - length..].to_vec()])
}

/// The rule on the line without both its ends, while `fewest` cells are left.
pub(in crate::rules) fn without_both_ends(
    cells: &[Cell],
    fewest: usize,
    make: &dyn Fn(Vec<Cell>) -> Rule,
) -> Vec<Rule> {
    Vec::from_iter((cells.len() >= fewest + 2).then(|| make(inner(cells).to_vec())))
}

/// The two ends, and then the cells between them, with the least and the greatest of the ends as the state. `allows` takes
/// those two, and an inner value or `None` for the ends alone.
pub(in crate::rules) fn bounded_by_ends(
    context: &Context,
    cells: &[Cell],
    allows: &dyn Fn(u8, u8, Option<u8>) -> bool,
) -> Lowered {
    let path = context.path(cells)?;
    let next = |&ends: &(Option<u8>, Option<u8>), value: u8| match ends {
        (Some(low), Some(high)) => allows(low, high, Some(value)).then_some(ends),
        (Some(first), None) => {
            let (low, high) = (first.min(value), first.max(value));
            allows(low, high, None).then_some((Some(low), Some(high)))
        }
        (None, _) => Some((Some(value), None)),
    };
    Ok(vec![context.automaton([&ends(&path), inner(&path)].concat(), (None, None), next, |_| true)?])
}

/// Two cells have values of one class just if their places on the line are a multiple of `period` apart. There are no
/// more classes than that.
pub(in crate::rules) fn cycle(
    context: &Context,
    cells: &[Cell],
    period: usize,
    class_of: &dyn Fn(u8) -> u8,
) -> Lowered {
    /// An automaton prunes more than pairs do, but has a state for each order of the classes.
    const LONGEST_PERIOD_IN_AN_AUTOMATON: usize = 4;
    let path = context.path(cells)?;
    if period <= LONGEST_PERIOD_IN_AN_AUTOMATON {
        // The state is the classes of the latest cells, which the next must differ from.
        let next = |latest: &Vec<u8>, value: u8| {
            let latest = (!latest.contains(&class_of(value))).then(|| [latest, &[class_of(value)][..]].concat())?;
            Some(latest[usize::from(latest.len() == period)..].to_vec())
        };
        return Ok(vec![context.automaton(path, Vec::new(), next, |_| true)?]);
    }
    let near = (1..period).flat_map(|gap| path.iter().copied().zip(path.iter().copied().skip(gap)));
    context.allowing(&mut { near }, &|a, b| class_of(a) != class_of(b))
}

/// The predicate of [`cycle`].
pub(in crate::rules) fn check_cycle(check: &mut Check, cells: &[Cell], period: usize, class_of: &dyn Fn(u8) -> u8) {
    let places: Vec<_> = (0..cells.len()).collect();
    for (first, second) in all_pairs(&places) {
        let should_match = (second - first) % period == 0;
        check.require(&[cells[first], cells[second]], |values| {
            (class_of(values[0]) == class_of(values[1])) == should_match
        });
    }
}
