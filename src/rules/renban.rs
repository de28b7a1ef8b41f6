//! A renban line, which holds a run of different values in any order.

use super::kit::lines::{self, LineStyle};
use super::kit::prelude::*;

const NAME: &str = "renban";
const STYLE: LineStyle = LineStyle::new("R", [224, 130, 224]).in_fpuzzles(NAME, Some("Renban"));
/// An automaton knows which values it has read, and so has twice the states for each further cell.
const LONGEST_FOR_AN_AUTOMATON: usize = 9;

pub(super) const KIND: Kind = Kind {
    aliases: &[
        Alias::FpuzzlesShapes(NAME, |shape| shape.rule_on_each_line(|cells| Renban::new(each_once(cells)))),
        Alias::Iss("Renban", |arguments| arguments.rule_on(Renban::new)),
    ],
    samplers: &[(NAME, |solved, rng| {
        fitting(solved, rng, Growth::KingsLine, 3..=5, &|cells, _| Renban::new(cells).into())
    })],
    examples: &[],
};

rule_struct! {
    /// The values on a line all differ, and make a run of consecutive values in any order.
    Renban {
        /// The cells along the line. One that is listed twice repeats its value, and so breaks the rule.
        cells: Vec<Cell>,
    }
}

/// In f-puzzles a line may close, or go back over itself to branch.
pub(super) fn each_once(mut cells: Vec<Cell>) -> Vec<Cell> {
    let mut seen = std::collections::HashSet::new();
    cells.retain(|&cell| seen.insert(cell));
    cells
}

impl Definition for Renban {
    listed_cells!(NAME);

    fn check(&self, check: &mut Check) {
        check.require_of_pairs(all_pairs(&self.cells), |a, b| (1..self.cells.len()).contains(&a.abs_diff(b).into()));
    }

    fn lower(&self, context: &Context) -> Lowered {
        let (cells, length) = (context.indexes(&self.cells)?, self.cells.len());
        if each_once(self.cells.clone()).len() < length {
            return Ok(vec![context.never()]);
        }
        let mut constraints = vec![context.all_different(cells.clone(), Role::Extra)?];
        if length == context.value_count() {
            return Ok(constraints);
        } else if length > LONGEST_FOR_AN_AUTOMATON {
            constraints.extend(context.allowing(&mut all_pairs(&cells), &|a, b| usize::from(a.abs_diff(b)) < length)?);
            return Ok(constraints);
        }
        let next = |&used: &ValueSet, value| {
            let more = Some(used | context.only(value)).filter(|&more| more != used)?;
            (usize::from(more.iter().last()? - more.iter().next()?) < length).then_some(more)
        };
        constraints.push(context.automaton(cells, ValueSet::EMPTY, next, |_| true)?);
        Ok(constraints)
    }

    fn explanation(&self, _: &Board) -> String {
        "A renban line (R) holds a run of consecutive values, in any order and with no repeat.".to_owned()
    }

    fn statement(&self) -> String {
        lines::statement(NAME, &self.cells)
    }

    fn glyphs(&self, _: &Board) -> Vec<Glyph> {
        vec![STYLE.glyph(&self.cells, None)]
    }

    fn spelling(&self, _: &Context) -> Spelling {
        STYLE.spelling(&self.cells).and_iss(IssItem::new("Renban").cells(&self.cells))
    }

    fn shorter(&self) -> Vec<Rule> {
        lines::without_an_end(&self.cells, &|cells| Self::new(cells).into())
    }
}
