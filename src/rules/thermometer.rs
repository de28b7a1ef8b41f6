//! A thermometer, along which values rise.

use serde_json::json;

use super::kit::lines;
use super::kit::prelude::*;

const NAME: &str = "thermometer";

pub(super) const KIND: Kind = Kind {
    aliases: &[
        Alias::FpuzzlesShapes(NAME, |shape| shape.rule_on_each_line(rule)),
        Alias::Iss("Thermo", |arguments| arguments.rule_on(rule)),
    ],
    samplers: &[(NAME, |solved, rng| scatter(solved, solved.usual_count(), rng, &sample))],
    examples: &[],
};

pub(super) struct Thermometer<'a> {
    pub cells: &'a [Cell],
}

fn rule(cells: Vec<Cell>) -> Rule {
    Rule::Thermometer { cells }
}

fn sample(canvas: &mut Canvas, bulb: Cell, rng: &mut Rng) -> Option<Rule> {
    let rises = |line: &[Cell], next| canvas.value(next) > canvas.value(line[line.len() - 1]);
    let cells = canvas.grow(bulb, 6, Growth::Line, rng, &rises)?;
    (cells.len() >= 3).then(|| Rule::Thermometer { cells: canvas.claim(cells) })
}

impl Definition for Thermometer<'_> {
    fn name(&self) -> &'static str {
        NAME
    }

    fn cells(&self, _: &Board) -> Vec<Cell> {
        self.cells.to_vec()
    }

    fn check(&self, check: &mut Check) {
        for step in self.cells.windows(2) {
            check.require(step, |values| values[0] < values[1]);
        }
    }

    fn lower(&self, context: &Context) -> Lowered {
        let rising = |step: &[usize]| Constraint::Pair { a: step[0], b: step[1], relation: Relation::Less };
        Ok(context.distinct_indexes(self.cells)?.windows(2).map(rising).collect())
    }

    fn explanation(&self, _: &Board) -> String {
        "Values rise along a thermometer from its bulb.".to_owned()
    }

    fn statement(&self) -> String {
        format!("{NAME}: {}", Cell::list(self.cells))
    }

    fn glyphs(&self, _: &Board) -> Vec<Glyph> {
        vec![Glyph::BulbLine { cells: self.cells.to_vec() }]
    }

    fn spelling(&self, _: &Context) -> Spelling {
        Spelling::fpuzzles([FpuzzlesEntry::Item(NAME, json!({ "lines": [cell_names(self.cells)] }))])
            .and_iss(IssItem::new("Thermo").cells(self.cells))
    }

    fn moved(&self, motion: Motion, _: &Board) -> Vec<Rule> {
        vec![Rule::Thermometer { cells: motion.cells(self.cells) }]
    }

    fn shorter(&self) -> Vec<Rule> {
        lines::without_an_end(self.cells, &rule)
    }
}
