//! A choice between lists of rules.

use std::collections::BTreeSet;

use rand::RngExt;

use super::Linear;
use super::kit::iss::items_of;
use super::kit::prelude::*;

const NAME: &str = "any";

pub(super) const KIND: Kind = Kind {
    aliases: &[],
    samplers: &[(NAME, |solved, rng| scatter(solved, solved.usual_count(), rng, &sample))],
    examples: &[],
};

/// All the rules of at least one list hold. With no list it never holds, and an empty list always does.
#[derive(Clone, Debug, PartialEq, Eq, Hash, serde::Serialize, serde::Deserialize)]
#[serde(deny_unknown_fields)]
#[non_exhaustive]
pub struct Any {
    /// The lists. They may hold any rule but those on connected areas or with cells of their own, and `any` itself to a depth of 8.
    pub of: Vec<Vec<Rule>>,
}

impl Any {
    /// All the rules of at least one of the lists hold.
    pub fn new(of: Vec<Vec<Rule>>) -> Self {
        Self { of }
    }
}

/// Values rise along a line, or else they have one total. At least one of the two is true.
fn sample(canvas: &mut Canvas, start: Cell, rng: &mut Rng) -> Option<Rule> {
    let cells = canvas.claim_line(start, 3, rng)?;
    let rises = cells.is_sorted_by(|&a, &b| canvas.value(a) < canvas.value(b));
    let total = Some(i64::from(canvas.total(&cells)) + i64::from(rises && rng.random()));
    let sum = Linear::new(cells.clone(), total, total);
    Some(Any::new(vec![vec![Rule::Thermometer { cells }], vec![sum.into()]]).into())
}

/// The items of ISS, inside a block of this name.
pub(super) fn block(name: &'static str, items: Vec<IssItem>) -> Vec<IssItem> {
    [vec![IssItem::new(name)], items, vec![IssItem::new("End")]].concat()
}

impl Definition for Any {
    general_rule!();

    fn name(&self) -> &'static str {
        NAME
    }

    fn cells(&self, board: &Board) -> Vec<Cell> {
        Vec::from_iter(self.of.iter().flatten().flat_map(|rule| rule.cells(board)).collect::<BTreeSet<_>>())
    }

    fn check(&self, check: &mut Check) {
        if self.of.iter().all(|rules| check.breaks_one_of(rules)) {
            check.fail(&self.cells(check.board));
        }
    }

    fn lower(&self, context: &Context) -> Lowered {
        context.require_room_to_nest()?;
        context.any_of(self.of.iter().map(|rules| context.all_of(rules)))
    }

    fn explanation(&self, _: &Board) -> String {
        wording::FOOTNOTES.to_owned()
    }

    fn statement(&self) -> String {
        format!("at least one holds: {}", wording::joined(self.of.iter().map(|rules| wording::all_of(rules)), " or "))
    }

    fn glyphs(&self, board: &Board) -> Vec<Glyph> {
        vec![Glyph::Footnote { cells: self.cells(board) }]
    }

    fn spelling(&self, context: &Context) -> Spelling {
        let branch = |rules: &Vec<Rule>| Some(block("And", items_of(rules, &context.inside(rules)).ok()?));
        let branches: Option<Vec<_>> = self.of.iter().map(branch).collect();
        Spelling { iss: branches.map(|branches| block("Or", branches.concat())), ..Spelling::NONE }
    }

    fn moved(&self, motion: Motion, board: &Board) -> Vec<Rule> {
        let list = |rules: &Vec<Rule>| rules.iter().flat_map(|rule| rule.moved(motion, board)).collect();
        vec![Self::new(self.of.iter().map(list).collect()).into()]
    }
}
