//! A chaos arrow: a cell that counts how far its unknown region runs along some arms.

use super::chaos::Count;
use super::equal_sums::bracketed;
use super::kit::iss::IssArgument;
use super::kit::prelude::*;

const NAME: &str = "chaos arrow";
/// Each with its step down and right.
const DIRECTIONS: [(char, i8, i8); 8] =
    [('←', 0, -1), ('→', 0, 1), ('↑', -1, 0), ('↓', 1, 0), ('↖', -1, -1), ('↗', -1, 1), ('↙', 1, -1), ('↘', 1, 1)];

pub(super) const KIND: Kind =
    Kind { aliases: &[Alias::Iss("ChaosArrow", from_iss)], samplers: &[(NAME, sample)], examples: &[] };

rule_struct! {
    /// A cell counts the cells of a [`Chaos`](super::Chaos) region along some arms, each up to its first border.
    ChaosArrow {
        /// The cell that holds the count.
        cell: Cell,
    }
    optional {
        /// The cells of each arm. All start at one cell, which is counted once. `None` is the four rays from `cell` along
        /// its row and its column.
        arms: Vec<Vec<Cell>> => with_arms,
    }
    flags {
        /// Whether the count leaves out the start.
        without_start => without_start,
    }
}

/// Reads the offset of ISS, which is 1 if a count leaves out its start.
pub(super) fn without_start_from_iss(arguments: &mut Arguments) -> Result<bool, String> {
    match arguments.optional_number::<u8>()? {
        Some(offset @ 2..) => Err(format!("its offset is 0 or 1, not {offset}")),
        offset => Ok(offset == Some(1)),
    }
}

fn from_iss(arguments: &mut Arguments) -> Result<Vec<Rule>, String> {
    let (cell, without_start) = (arguments.cell()?, without_start_from_iss(arguments)?);
    let arms: Vec<_> =
        arguments.segments()?.iter().map(|labels| arguments.labelled(labels)).collect::<Result<_, _>>()?;
    Ok(vec![ChaosArrow { cell, arms: (!arms.is_empty()).then_some(arms), without_start }.into()])
}

/// The first choice of arms, from all four to one, for which a cell holds the count.
fn sample(solved: Solved, rng: &mut Rng) -> Vec<Rule> {
    Count::sample(solved, rng, &|cell| {
        let rays = rays(cell, solved.board);
        let fewer =
            (1..4).rev().flat_map(|count| rays.windows(count)).filter(|arms| arms.iter().all(|arm| arm.len() > 1));
        [ChaosArrow::new(cell)]
            .into_iter()
            .chain(fewer.map(|arms| ChaosArrow::new(cell).with_arms(arms.to_vec())))
            .map(Rule::from)
            .collect()
    })
}

fn rays(cell: Cell, board: &Board) -> Vec<Vec<Cell>> {
    DIRECTIONS[..4].iter().map(|&(_, down, right)| board.ray(cell, down, right)).collect()
}

impl ChaosArrow {
    fn all_arms(&self, board: &Board) -> Vec<Vec<Cell>> {
        self.arms.clone().unwrap_or_else(|| rays(self.cell, board))
    }

    /// It is `None` unless its arms all start at one cell.
    pub(super) fn as_count(&self, board: &Board) -> Option<Count> {
        let arms = self.all_arms(board);
        let start = *arms.first()?.first()?;
        let arms = arms.iter().map(|arm| Some(arm.strip_prefix(&[start])?.to_vec())).collect::<Option<_>>()?;
        Some(Count { counter: self.cell, offset: self.without_start.into(), start, arms })
    }

    /// An arrow for each arm, if all are rays from its own cell.
    fn arrows(&self, board: &Board) -> Option<String> {
        let arrow = |arm: &Vec<Cell>| {
            DIRECTIONS
                .iter()
                .find(|&&(_, down, right)| *arm == board.ray(self.cell, down, right))
                .map(|direction| direction.0)
        };
        self.all_arms(board).iter().filter(|arm| **arm != [self.cell]).map(arrow).collect()
    }
}

impl Definition for ChaosArrow {
    fn name(&self) -> &'static str {
        NAME
    }

    fn cells(&self, _: &Board) -> Vec<Cell> {
        vec![self.cell]
    }

    fn check(&self, check: &mut Check) {
        self.as_count(check.board).iter().for_each(|count| count.check(check));
    }

    fn lower(&self, context: &Context) -> Lowered {
        self.as_count(context.board).ok_or("its arms must all start at one cell")?.lower(context)
    }

    fn explanation(&self, board: &Board) -> String {
        match (self.arrows(board), self.without_start) {
            (None, _) => wording::FOOTNOTES,
            (_, false) => "A cell with arrows counts the cells of its region that it sees along them, itself included.",
            (_, true) => "A cell with arrows in brackets counts the other cells of its region that it sees along them.",
        }
        .to_owned()
    }

    fn statement(&self) -> String {
        let arms = self.arms.as_deref().map_or_else(|| "its row and its column".to_owned(), bracketed);
        let start = if self.without_start { "without" } else { "with" };
        format!("{NAME}: {} counts the run of one region along {arms}, {start} the start", self.cell)
    }

    fn glyphs(&self, board: &Board) -> Vec<Glyph> {
        vec![match self.arrows(board) {
            Some(arrows) => {
                Glyph::Tag { cell: self.cell, text: if self.without_start { format!("({arrows})") } else { arrows } }
            }
            None => Glyph::Footnote { cells: vec![self.cell] },
        }]
    }

    fn spelling(&self, context: &Context) -> Spelling {
        let item = IssItem::new("ChaosArrow").cells(&[self.cell]).text(u8::from(self.without_start));
        Spelling::iss(
            item.segments(self.arms.as_deref().unwrap_or_default(), IssArgument::Label).unless_nested(context),
        )
    }

    fn moved(&self, motion: Motion, _: &Board) -> Vec<Rule> {
        vec![
            Self { cell: motion.cell(self.cell), arms: self.arms.as_deref().map(|arms| motion.lists(arms)), ..*self }
                .into(),
        ]
    }
}
