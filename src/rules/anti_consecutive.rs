//! Neighbours that are never consecutive. Unlike the ban of f-puzzles, that of ISS does not give way at a dot.

use super::kit::prelude::*;
use super::pair::neighbouring_pairs;

pub(super) const KIND: Kind = Kind {
    aliases: &[Alias::Iss("AntiConsecutive", |_| Ok(vec![AntiConsecutive::new().into()]))],
    samplers: &[],
    examples: &[Rule::AntiConsecutive(AntiConsecutive::new())],
};

rule_struct! {
    /// Cells that share an edge are not consecutive. Unlike [`Rule::NON_CONSECUTIVE`], it holds at a dot too.
    AntiConsecutive {}
}

impl Definition for AntiConsecutive {
    whole_grid!("anti-consecutive");

    fn check(&self, check: &mut Check) {
        check.require_of_pairs(neighbouring_pairs(check.board), |a, b| a.abs_diff(b) != 1);
    }

    fn lower(&self, context: &Context) -> Lowered {
        let side = context.board.side();
        context.related(
            neighbouring_pairs(context.board).map(|(a, b)| (a.index(side), b.index(side))),
            Relation::NotDifference(1),
        )
    }

    fn explanation(&self, _: &Board) -> String {
        "Cells that share an edge never differ by 1, even at a dot.".to_owned()
    }

    /// The writer of f-puzzles reads its text back, and so finds any dot that would lift the ban there.
    fn spelling(&self, context: &Context) -> Spelling {
        Spelling::fpuzzles([FpuzzlesEntry::Switch("nonconsecutive")])
            .and_iss(IssItem::new("AntiConsecutive").unless_nested(context))
    }

    fn moved(&self, _: Motion, _: &Board) -> Vec<Rule> {
        vec![self.clone().into()]
    }
}
