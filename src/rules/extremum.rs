//! A minimum or a maximum: a cell that is below, or above, the cells beside it. Maxima are also called a fortress.

use serde_json::json;

use super::kit::prelude::*;

const NAME: &str = "minimum/maximum";

pub(super) const KIND: Kind = Kind {
    aliases: &[
        Alias::FpuzzlesShapes("minimum", |shape| Ok(vec![Extremum::new(shape.only_cell()?, Extreme::Minimum).into()])),
        Alias::FpuzzlesShapes("maximum", |shape| Ok(vec![Extremum::new(shape.only_cell()?, Extreme::Maximum).into()])),
    ],
    samplers: &[(NAME, |solved, rng| scatter(solved, solved.usual_count(), rng, &sample))],
    examples: &[],
};

rule_struct! {
    /// A cell is below, or above, each cell that shares an edge with it and lacks the same mark.
    Extremum {
        /// The cell.
        cell: Cell,
        /// Which it is.
        is: Extreme,
    }
}

/// An end of an order.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, serde::Serialize, serde::Deserialize)]
#[serde(rename_all = "kebab-case")]
#[non_exhaustive]
pub enum Extreme {
    /// The least.
    Minimum,
    /// The greatest.
    Maximum,
}

fn sample(canvas: &mut Canvas, cell: Cell, _: &mut Rng) -> Option<Rule> {
    [Extreme::Minimum, Extreme::Maximum]
        .map(|is| Extremum::new(cell, is).into())
        .into_iter()
        .find(|rule| canvas.obeys(rule))
}

impl Extremum {
    fn word(&self) -> &'static str {
        if self.is == Extreme::Minimum { "minimum" } else { "maximum" }
    }

    /// Each pair that it compares, with the smaller cell first.
    fn pairs(&self, context: &Context) -> Vec<(Cell, Cell)> {
        let is_marked = |cell| {
            context
                .rules_in_force()
                .any(|rule| matches!(rule, Rule::Extremum(other) if *other == Self { cell, ..*self }))
        };
        let others = context.board.neighbours(self.cell).filter(|&other| !is_marked(other));
        others.map(|other| if self.is == Extreme::Minimum { (self.cell, other) } else { (other, self.cell) }).collect()
    }
}

impl Definition for Extremum {
    fn name(&self) -> &'static str {
        NAME
    }

    fn cells(&self, _: &Board) -> Vec<Cell> {
        vec![self.cell]
    }

    fn check(&self, check: &mut Check) {
        check.require_of_pairs(self.pairs(check.context).into_iter(), |low, high| low < high);
    }

    fn lower(&self, context: &Context) -> Lowered {
        context.index_in_grid(self.cell)?;
        context.spend(context.rules_in_force().count())?;
        let side = context.board.side();
        context.related(self.pairs(context).into_iter().map(|(a, b)| (a.index(side), b.index(side))), Relation::Less)
    }

    fn explanation(&self, _: &Board) -> String {
        let (tag, order) = (&self.word()[..3], if self.is == Extreme::Minimum { "less" } else { "greater" });
        format!("A cell marked {tag} is {order} than each cell beside it that is not marked {tag}.")
    }

    fn statement(&self) -> String {
        format!("{}: {}", self.word(), self.cell)
    }

    fn glyphs(&self, _: &Board) -> Vec<Glyph> {
        let colour = if self.is == Extreme::Minimum { [205, 225, 245] } else { [245, 215, 205] };
        vec![
            Glyph::Tint { cells: vec![self.cell], colour },
            Glyph::Tag { cell: self.cell, text: self.word()[..3].to_owned() },
        ]
    }

    fn spelling(&self, _: &Context) -> Spelling {
        Spelling::fpuzzles([FpuzzlesEntry::Item(self.word(), json!({ "cell": cell_name(&self.cell) }))])
    }

    fn moved(&self, motion: Motion, _: &Board) -> Vec<Rule> {
        vec![Self::new(motion.cell(self.cell), self.is).into()]
    }
}
