//! Which rows and columns may read as the same number, in a puzzle of full rank clues.

use std::cmp::Ordering;

use super::GridLine;
use super::kit::prelude::*;
use crate::util::text::choice;

pub(super) const KIND: Kind = Kind {
    aliases: &[Alias::Iss("FullRankTies", |arguments| {
        Ok(vec![FullRankTies::new(choice(arguments.text(), &NAMES)?).into()])
    })],
    samplers: &[],
    examples: &[Rule::FullRankTies(FullRankTies::new(Ties::None))],
};

rule_struct! {
    /// Which rows and columns may be the same number, when each is read from both its ends.
    FullRankTies {
        /// Those that may.
        allowed: Ties,
    }
}

/// The lines that may tie with another.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, serde::Serialize, serde::Deserialize)]
#[serde(rename_all = "kebab-case")]
#[non_exhaustive]
pub enum Ties {
    /// None, even in a puzzle with no clue.
    None,
    /// Those with no full rank clue. That is so if nothing is said.
    OnlyUnclued,
    /// All of them.
    Any,
}

const NAMES: [(&str, Ties); 3] = [("none", Ties::None), ("only-unclued", Ties::OnlyUnclued), ("any", Ties::Any)];

pub(super) fn in_force(context: &Context) -> Ties {
    let stated = |rule: &Rule| if let Rule::FullRankTies(ties) = rule { Some(ties.allowed) } else { None };
    context.rules_in_force().find_map(stated).unwrap_or(Ties::OnlyUnclued)
}

/// For each of the four sides, the cells of each line that starts there.
pub(super) fn readings(board: &Board) -> [Vec<Vec<Cell>>; 4] {
    [(true, false), (true, true), (false, false), (false, true)].map(|(rows, reversed)| {
        let lines = GridLine::all(board).filter(|line| matches!(line, GridLine::Row(_)) == rows);
        lines.map(|line| line.seen_from(reversed, board)).collect()
    })
}

pub(super) fn require_houses(context: &Context) -> Result<(), String> {
    context.require_whole_lines()?;
    match [context.board.height(), context.board.width()] == [context.value_count(); 2] {
        true => Ok(()),
        false => Err("it needs a square grid whose rows and columns hold every value".to_owned()),
    }
}

/// The number that `cells` spell stands to that of `others` in an order that `fits`.
pub(super) fn compared(
    context: &Context,
    cells: &[usize],
    others: &[usize],
    fits: &dyn Fn(Ordering) -> bool,
) -> Result<Constraint, String> {
    // The state is the order so far, and the value that waits to be compared.
    let next = |&(order, waiting): &(Ordering, Option<u8>), value: u8| match (order, waiting) {
        (Ordering::Equal, None) => Some((order, Some(value))),
        (Ordering::Equal, Some(first)) => Some((first.cmp(&value), None)),
        _ => Some((order, None)),
    };
    let interleaved = cells.iter().zip(others).flat_map(|(&own, &other)| [own, other]).collect();
    context.automaton(interleaved, (Ordering::Equal, None), next, |&(order, _)| fits(order))
}

impl Definition for FullRankTies {
    whole_grid!("full rank ties");

    fn check(&self, check: &mut Check) {
        let lines = readings(check.board).concat();
        let full: Vec<_> = lines
            .iter()
            .filter(|_| self.allowed == Ties::None)
            .filter_map(|cells| Some((cells, check.values(cells)?)))
            .collect();
        for ((cells, values), (others, other_values)) in all_pairs(&Vec::from_iter(&full)) {
            if values == other_values {
                check.fail(&[&cells[..], others].concat());
            }
        }
    }

    fn lower(&self, context: &Context) -> Lowered {
        require_houses(context)?;
        context
            .require_outermost()
            .or_else(|problem| if self.allowed == Ties::None { Ok(()) } else { Err(problem) })?;
        if in_force(context) != self.allowed {
            return Err("the puzzle has two that disagree".to_owned());
        }
        let (sides, mut constraints) = (readings(context.board), Vec::new());
        // Lines that start on one side start with different values.
        for (side, other_side) in all_pairs(&sides.each_ref()).filter(|_| self.allowed == Ties::None) {
            for (cells, others) in side.iter().flat_map(|cells| other_side.iter().map(move |others| (cells, others))) {
                constraints.push(compared(
                    context,
                    &context.indexes(cells)?,
                    &context.indexes(others)?,
                    &Ordering::is_ne,
                )?);
            }
        }
        Ok(constraints)
    }

    fn explanation(&self, _: &Board) -> String {
        match self.allowed {
            Ties::None => "No two rows or columns read as the same number, from either end.",
            Ties::OnlyUnclued => "A row or a column with a full rank clue ties with no other.",
            Ties::Any => "Rows and columns may tie for a rank, and then share the lowest.",
        }
        .to_owned()
    }

    fn spelling(&self, context: &Context) -> Spelling {
        Spelling::iss(IssItem::new("FullRankTies").text(NAMES[self.allowed as usize].0).unless_nested(context))
    }

    fn moved(&self, _: Motion, _: &Board) -> Vec<Rule> {
        vec![self.clone().into()]
    }
}
