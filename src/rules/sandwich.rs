//! A sandwich sum: the total of the cells between the lowest and the highest value of a row or a column.

use serde_json::json;

use super::GridLine;
use super::kit::foreign::outside_name;
use super::kit::prelude::*;
use super::lunchbox;

const NAME: &str = "sandwich";
const FPUZZLES_KEY: &str = "sandwichsum";

pub(super) const KIND: Kind = Kind {
    aliases: &[Alias::FpuzzlesShapes(FPUZZLES_KEY, from_fpuzzles), Alias::Iss("Sandwich", from_iss)],
    samplers: &[(NAME, |solution, _| every_sum(solution))],
    examples: &[],
};

/// The cells between the lowest and the highest value of a row or a column add up to a sum.
#[derive(Clone, Debug, PartialEq, Eq, Hash, serde::Serialize, serde::Deserialize)]
#[serde(deny_unknown_fields)]
#[non_exhaustive]
pub struct Sandwich {
    /// The row or the column.
    pub line: GridLine,
    /// The total, which is 0 where the two values are neighbours.
    pub sum: u32,
}

impl Sandwich {
    /// The cells between the lowest and the highest value of `line` add up to `sum`.
    pub fn new(line: GridLine, sum: u32) -> Self {
        Self { line, sum }
    }
}

fn from_fpuzzles(shape: Shape) -> Result<Vec<Rule>, String> {
    let (line, _) = shape.grid_line()?;
    // The editor adds the clue before its number is typed.
    Ok(shape.number()?.map(|sum| Sandwich::new(line, sum).into()).into_iter().collect())
}

fn from_iss(arguments: &mut Arguments) -> Result<Vec<Rule>, String> {
    let sum = arguments.number()?;
    Ok(vec![Sandwich::new(arguments.grid_line()?, sum).into()])
}

/// The total between the board's first value and its last, once those two and all between them are known.
fn early_filling(values: &[Option<u8>], board: &Board) -> Option<u32> {
    let place = |wanted: &u8| values.iter().position(|&value| value == Some(*wanted));
    let (low, high) = (place(board.values().start())?, place(board.values().end())?);
    values.get(low.min(high) + 1..low.max(high))?.iter().map(|value| value.map(u32::from)).sum()
}

fn every_sum(solved: Solved) -> Vec<Rule> {
    let clue = |line: GridLine| {
        Some(Sandwich::new(line, lunchbox::filling(&solved.values(&line.seen_from(false, solved.board)))?).into())
    };
    GridLine::all(solved.board).filter(|_| solved.board.has_whole_lines()).filter_map(clue).collect()
}

impl Definition for Sandwich {
    fn name(&self) -> &'static str {
        NAME
    }

    fn cells(&self, board: &Board) -> Vec<Cell> {
        self.line.seen_from(false, board)
    }

    fn check(&self, check: &mut Check) {
        let cells = self.cells(check.board);
        let values: Vec<_> = cells.iter().map(|&cell| check.value(cell)).collect();
        match early_filling(&values, check.board) {
            Some(total) if total != self.sum => check.fail(&cells),
            Some(_) => {}
            None => check.require(&cells, |values| lunchbox::filling(values) == Some(self.sum)),
        }
    }

    fn lower(&self, context: &Context) -> Lowered {
        lunchbox::between_extremes(context, context.grid_line(self.line, false)?, self.sum)
    }

    fn explanation(&self, board: &Board) -> String {
        let (first, last) = board.values().into_inner();
        let crusts = match self.cells(board).len() == board.value_count() {
            true => format!("the {first} and the {last}"),
            false => "the least and the greatest".to_owned(),
        };
        format!("A number outside the grid is the sum of the values between {crusts} of its row or column.")
    }

    fn statement(&self) -> String {
        format!("{NAME} of {}: {}", self.sum, self.line)
    }

    fn glyphs(&self, _: &Board) -> Vec<Glyph> {
        vec![Glyph::Outside { line: self.line, reversed: false, text: self.sum.to_string() }]
    }

    fn spelling(&self, context: &Context) -> Spelling {
        let clue = json!({ "cell": outside_name(self.line, false, context.board), "value": self.sum.to_string() });
        Spelling::fpuzzles([FpuzzlesEntry::Item(FPUZZLES_KEY, clue)])
            .and_iss(IssItem::new("Sandwich").text(self.sum).text(self.line.to_string().to_uppercase()))
    }

    fn moved(&self, motion: Motion, _: &Board) -> Vec<Rule> {
        vec![Self::new(motion.line(self.line).0, self.sum).into()]
    }
}
