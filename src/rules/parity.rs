//! A cell that is odd, or one that is even.

use serde_json::json;

use super::kit::prelude::*;

const NAME: &str = "odd/even";

pub(super) const KIND: Kind = Kind {
    aliases: &[
        Alias::FpuzzlesShapes(Odd::WORD, |shape| Ok(vec![Rule::Odd { cell: shape.only_cell()? }])),
        Alias::FpuzzlesShapes(Even::WORD, |shape| Ok(vec![Rule::Even { cell: shape.only_cell()? }])),
    ],
    samplers: &[(NAME, sample)],
    examples: &[],
};

pub(super) struct Parity<'a, const IS_ODD: bool> {
    pub cell: &'a Cell,
}

pub(super) type Odd<'a> = Parity<'a, true>;
pub(super) type Even<'a> = Parity<'a, false>;

impl<const IS_ODD: bool> Parity<'_, IS_ODD> {
    const WORD: &'static str = if IS_ODD { "odd" } else { "even" };
}

fn rule(cell: Cell, is_odd: bool) -> Rule {
    if is_odd { Rule::Odd { cell } } else { Rule::Even { cell } }
}

fn sample(solved: Solved, rng: &mut Rng) -> Vec<Rule> {
    scatter(solved, 2 * solved.usual_count(), rng, &|canvas, cell, _| Some(rule(cell, canvas.value(cell) % 2 == 1)))
}

impl<const IS_ODD: bool> Definition for Parity<'_, IS_ODD> {
    fn name(&self) -> &'static str {
        NAME
    }

    fn cells(&self, _: &Board) -> Vec<Cell> {
        vec![*self.cell]
    }

    fn check(&self, check: &mut Check) {
        check.require(&[*self.cell], |values| (values[0] % 2 == 1) == IS_ODD);
    }

    fn lower(&self, context: &Context) -> Lowered {
        Ok(vec![context.one_of(context.index(*self.cell)?, |value| value % 2 == u8::from(IS_ODD))])
    }

    fn explanation(&self, _: &Board) -> String {
        format!("A grey {} is {}.", if IS_ODD { "circle" } else { "square" }, Self::WORD)
    }

    fn statement(&self) -> String {
        format!("{}: {}", Self::WORD, self.cell)
    }

    fn glyphs(&self, _: &Board) -> Vec<Glyph> {
        let cell = *self.cell;
        vec![if IS_ODD { Glyph::Circle { cell } } else { Glyph::Square { cell } }]
    }

    fn spelling(&self, _: &Context) -> Spelling {
        Spelling::fpuzzles([FpuzzlesEntry::Item(Self::WORD, json!({ "cell": cell_name(self.cell) }))])
    }

    fn moved(&self, motion: Motion, _: &Board) -> Vec<Rule> {
        vec![rule(motion.cell(*self.cell), IS_ODD)]
    }
}
