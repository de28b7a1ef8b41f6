//! Anti-taxicab: two cells with one value are never that many steps apart.

use super::kit::prelude::*;

pub(super) const KIND: Kind = Kind {
    aliases: &[Alias::Iss("AntiTaxicab", |_| Ok(vec![AntiTaxicab::new().into()]))],
    samplers: &[],
    examples: &[Rule::AntiTaxicab(AntiTaxicab::new())],
};

rule_struct! {
    /// Two cells that hold v are never exactly v steps apart, where a step is to a cell that shares an edge.
    AntiTaxicab {}
}

impl Definition for AntiTaxicab {
    whole_grid!("anti-taxicab");

    fn check(&self, check: &mut Check) {
        for (a, b) in all_pairs(&Vec::from_iter(check.board.grid_cells())) {
            check.require(&[a, b], |values| values[0] != values[1] || usize::from(values[0]) != a.distance(b));
        }
    }

    fn lower(&self, context: &Context) -> Lowered {
        let (board, cells) = (context.board, Vec::from_iter(context.board.grid_cells()));
        context.spend(cells.len().pow(2))?;
        let is_at_risk = |&(a, b): &(Cell, Cell)| {
            let shares_a_line = board.has_whole_lines() && (a.row == b.row || a.column == b.column);
            !shares_a_line && context.number(a.distance(b) as u32).is_ok()
        };
        let mut by_distance = vec![Vec::new(); 2 * board.side()];
        all_pairs(&cells)
            .filter(is_at_risk)
            .for_each(|(a, b)| by_distance[a.distance(b)].push((a.index(board.side()), b.index(board.side()))));
        let not_both = |(distance, pairs): (usize, Vec<_>)| {
            context.allowing(&mut pairs.into_iter(), &|a, b| a != b || usize::from(a) != distance)
        };
        Ok(by_distance.into_iter().enumerate().map(not_both).collect::<Result<Vec<_>, _>>()?.concat())
    }

    fn explanation(&self, _: &Board) -> String {
        "Two cells with the same value are never that many steps apart, counting steps along rows and columns."
            .to_owned()
    }

    fn spelling(&self, context: &Context) -> Spelling {
        Spelling::iss(IssItem::new("AntiTaxicab").unless_nested(context).filter(|_| context.board.offset() == 0))
    }

    fn moved(&self, _: Motion, _: &Board) -> Vec<Rule> {
        vec![self.clone().into()]
    }
}
