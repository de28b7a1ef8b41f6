//! A sum line, which cuts into runs that each have one total.

use super::kit::lines::{self, LineStyle};
use super::kit::prelude::*;

const NAME: &str = "sum line";
const STYLE: LineStyle = LineStyle::new("Σ", [190, 175, 140]);
/// The last argument of a loop in ISS, which takes no larger sum than this.
const LOOP: &str = "LOOP";
const LARGEST_SUM_OF_ISS: u32 = 30;

pub(super) const KIND: Kind =
    Kind { aliases: &[Alias::Iss("SumLine", from_iss)], samplers: &[(NAME, sample)], examples: &[] };

rule_struct! {
    /// A line cuts into runs of cells that each add up to one sum.
    SumLine {
        /// The cells along the line.
        cells: Vec<Cell>,
        /// The total of each run.
        sum: u32,
    }
    flags {
        /// Whether the last cell joins the first, so that a run may lie across the two. A loop of zeros has no cuts.
        closed => closed,
    }
}

fn from_iss(arguments: &mut Arguments) -> Result<Vec<Rule>, String> {
    let (sum, closed) = (arguments.number()?, arguments.rest.last() == Some(&LOOP));
    arguments.rest = &arguments.rest[..arguments.rest.len() - usize::from(closed)];
    arguments.rule_on(|cells| SumLine { cells, sum, closed })
}

/// Runs of one more than the highest value, as in ten lines. Some lines that end beside their start are loops.
fn sample(solved: Solved, rng: &mut Rng) -> Vec<Rule> {
    let sum = u32::from(*solved.board.values().end()) + 1;
    fitting(solved, rng, Growth::Line, 3..=8, &|cells, _| {
        SumLine { closed: cells[0].distance(cells[cells.len() - 1]) == 1, cells, sum }.into()
    })
}

impl SumLine {
    fn cuts_into_runs(&self, values: &[u8]) -> bool {
        let (mut run, mut is_cut) = (0, true);
        for &value in values {
            run += u32::from(value);
            is_cut &= run <= self.sum;
            run = if run == self.sum { 0 } else { run };
        }
        is_cut && run == 0
    }
}

impl Definition for SumLine {
    listed_cells!(NAME);

    fn check(&self, check: &mut Check) {
        check.require(&self.cells, |values| match self.closed {
            false => self.cuts_into_runs(values),
            true => {
                total(values) > 0
                    && (0..values.len()).any(|at| self.cuts_into_runs(&[&values[at..], &values[..at]].concat()))
            }
        });
    }

    fn lower(&self, context: &Context) -> Lowered {
        let cells = context.indexes(&self.cells)?;
        let most = cells.len() as u32 * u32::from(*context.board.values().end());
        if self.sum == 0 {
            return Err("the sum must be at least 1".to_owned());
        }
        // The state is the total of the unfinished run, and whether there has been a cut.
        let from = |start: u32| {
            let next = |&(run, has_cut): &(u32, bool), value: u8| {
                let run = Some(run + u32::from(value)).filter(|&run| run <= self.sum)?;
                Some(if run == self.sum { (0, self.closed) } else { (run, has_cut) })
            };
            Ok(vec![context.automaton(cells.clone(), (start, false), next, |&end| end == (start, self.closed))?])
        };
        // A loop may start part of the way through a run, which its end then completes.
        if self.closed { context.any_of((0..self.sum).take_while(|_| self.sum <= most).map(from)) } else { from(0) }
    }

    fn explanation(&self, _: &Board) -> String {
        "A sum line (Σ) cuts into runs of cells that each add up to its number.".to_owned()
    }

    fn statement(&self) -> String {
        lines::statement(&format!("{}{NAME} of {}", if self.closed { "closed " } else { "" }, self.sum), &self.cells)
    }

    fn glyphs(&self, _: &Board) -> Vec<Glyph> {
        vec![STYLE.glyph(&[&self.cells[..], &self.cells[..usize::from(self.closed)]].concat(), Some(self.sum))]
    }

    fn spelling(&self, _: &Context) -> Spelling {
        let item = IssItem::new("SumLine").text(self.sum).cells(&self.cells);
        Spelling::iss((self.sum <= LARGEST_SUM_OF_ISS).then(|| if self.closed { item.text(LOOP) } else { item }))
    }

    fn shorter(&self) -> Vec<Rule> {
        let parts = lines::parts_at_an_end(&self.cells).filter(|_| !self.closed);
        parts.map(|cells| Self::new(cells, self.sum).into()).collect()
    }
}
