//! A list of rules that count as one.

use std::collections::BTreeSet;

use super::Linear;
use super::any::block;
use super::kit::iss::items_of;
use super::kit::prelude::*;

const NAME: &str = "all";

pub(super) const KIND: Kind = Kind { aliases: &[], samplers: &[(NAME, sample)], examples: &[] };

rule_struct! {
    /// All the rules of a list hold. They are then kept or dropped together.
    All {
        /// The rules, which may be any that an [`Any`](super::Any) takes.
        of: Vec<Rule>,
    }
}

/// Values rise along a line, and have one total.
fn sample(solved: Solved, rng: &mut Rng) -> Vec<Rule> {
    fitting(solved, rng, Growth::Line, 2..=3, &|cells, values| {
        let total = Some(total(values).into());
        All::new(vec![Linear::new(cells.clone(), total, total).into(), Rule::Thermometer { cells }]).into()
    })
}

/// The cells of all the rules, each once.
pub(super) fn cells_of(rules: &[Rule], board: &Board) -> Vec<Cell> {
    Vec::from_iter(rules.iter().flat_map(|rule| rule.cells(board)).collect::<BTreeSet<_>>())
}

pub(super) fn spelling_of(rules: &[Rule], context: &Context) -> Spelling {
    Spelling { iss: items_of(rules, &context.inside(rules)).ok().map(|items| block("And", items)), ..Spelling::NONE }
}

impl Definition for All {
    general_rule!();

    fn name(&self) -> &'static str {
        NAME
    }

    fn cells(&self, board: &Board) -> Vec<Cell> {
        cells_of(&self.of, board)
    }

    fn check(&self, check: &mut Check) {
        check.all_of(&self.of);
    }

    fn lower(&self, context: &Context) -> Lowered {
        context.all_of(&self.of)
    }

    fn explanation(&self, _: &Board) -> String {
        wording::FOOTNOTES.to_owned()
    }

    fn statement(&self) -> String {
        format!("all hold: {}", wording::all_of(&self.of))
    }

    fn glyphs(&self, board: &Board) -> Vec<Glyph> {
        vec![Glyph::Footnote { cells: self.cells(board) }]
    }

    fn spelling(&self, context: &Context) -> Spelling {
        spelling_of(&self.of, context)
    }

    fn moved(&self, motion: Motion, board: &Board) -> Vec<Rule> {
        vec![Self::new(self.of.iter().flat_map(|rule| rule.moved(motion, board)).collect()).into()]
    }
}
