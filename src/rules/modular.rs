//! A modular line, on which every few cells hold each remainder once.

use super::kit::lines::{self, LineStyle};
use super::kit::prelude::*;

const NAME: &str = "modular line";
const STYLE: LineStyle = LineStyle::new("M", [80, 195, 185]).in_fpuzzles("modularline", Some("Modular Line"));
const USUAL_MODULUS: u8 = 3;

pub(super) const KIND: Kind = Kind {
    aliases: &[
        Alias::FpuzzlesShapes(STYLE.fpuzzles_key, |shape| shape.rule_on_each_line(Modular::new)),
        Alias::Iss("Modular", |arguments| {
            let modulus = Some(arguments.number()?).filter(|&modulus| modulus != USUAL_MODULUS);
            arguments.rule_on(|cells| Modular { cells, modulus })
        }),
    ],
    samplers: &[(NAME, |solved, rng| {
        fitting(solved, rng, Growth::KingsLine, 4..=7, &|cells, _| Modular::new(cells).into())
    })],
    examples: &[],
};

rule_struct! {
    /// Two values on a line leave the same remainder just if their places are a multiple of the modulus apart.
    Modular {
        /// The cells along the line.
        cells: Vec<Cell>,
    }
    optional {
        /// The divisor. `None` is 3.
        modulus: u8 => with_modulus,
    }
}

impl Modular {
    fn divisor(&self) -> u8 {
        self.modulus.unwrap_or(USUAL_MODULUS)
    }
}

impl Definition for Modular {
    listed_cells!(NAME);

    fn check(&self, check: &mut Check) {
        lines::check_cycle(check, &self.cells, self.divisor().into(), &|value| value % self.divisor());
    }

    fn lower(&self, context: &Context) -> Lowered {
        if self.divisor() == 0 {
            return Err("the modulus must be at least 1".to_owned());
        }
        lines::cycle(context, &self.cells, self.divisor().into(), &|value| value % self.divisor())
    }

    fn explanation(&self, _: &Board) -> String {
        let (divisor, number) = (self.divisor(), wording::joined(self.modulus, ""));
        format!(
            "Every {divisor} cells along a modular line (M{number}) leave different remainders on division by {divisor}."
        )
    }

    fn statement(&self) -> String {
        lines::statement(&format!("{NAME} of {}", self.divisor()), &self.cells)
    }

    fn glyphs(&self, _: &Board) -> Vec<Glyph> {
        vec![STYLE.glyph(&self.cells, self.modulus.map(u32::from))]
    }

    fn spelling(&self, _: &Context) -> Spelling {
        let fpuzzles = if self.divisor() == USUAL_MODULUS { STYLE.spelling(&self.cells) } else { Spelling::NONE };
        fpuzzles.and_iss(IssItem::new("Modular").text(self.divisor()).cells(&self.cells))
    }

    fn shorter(&self) -> Vec<Rule> {
        lines::without_an_end(&self.cells, &|cells| Self { cells, ..*self }.into())
    }
}
