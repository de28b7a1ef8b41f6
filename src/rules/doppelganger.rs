//! Doppelgänger: each house holds a 0, which stands in for a value that no other house of its kind lacks.

use super::kit::prelude::*;

const NAME: &str = "doppelganger";
const KINDS: [&str; 3] = ["row", "col", "box"];

pub(super) const KIND: Kind = Kind {
    aliases: &[Alias::Iss("Doppelganger", |arguments| {
        let missing = arguments.geometry.group(super::iss::MISSING_VALUES[0]).map(|group| group.cells[0]);
        Ok(vec![Doppelganger { missing }.into()])
    })],
    samplers: &[],
    examples: &[Rule::Doppelganger(Doppelganger::new())],
};

rule_struct! {
    /// On a square of side n with the values 0 to n, each row, column and box holds 0, and so lacks another value. Houses
    /// of one kind lack different values, and so do those that meet at a 0.
    Doppelganger {}
    optional {
        /// The first of the extra cells that hold the missing values. Those of the rows lie in one row from there, those
        /// of the columns in the next, and then those of any boxes. `None` is the next free place below the board.
        missing: Cell => with_missing,
    }
}

impl Doppelganger {
    /// For each kind of house, each house with the cell that holds what it lacks.
    pub(crate) fn houses(&self, board: &Board) -> Vec<Vec<(Vec<Cell>, Cell)>> {
        let kinds = [Some(board.rows()), Some(board.columns()), board.box_shape().map(|_| board.regions())];
        let Some(first) = self.missing else { return Vec::new() };
        let of_kind = |(down, houses): (usize, Vec<_>)| {
            houses.into_iter().zip((0..).map(|right| first.moved(down, right))).collect()
        };
        kinds.into_iter().flatten().enumerate().map(of_kind).collect()
    }

    /// A cell, and then those that hold what its houses lack.
    fn with_missing_values(cell: Cell, houses: &[Vec<(Vec<Cell>, Cell)>]) -> Vec<Cell> {
        let own = houses.iter().flatten().filter(|(cells, _)| cells.contains(&cell));
        [cell].into_iter().chain(own.map(|&(_, missing)| missing)).collect()
    }
}

impl Definition for Doppelganger {
    fn name(&self) -> &'static str {
        NAME
    }

    fn cells(&self, board: &Board) -> Vec<Cell> {
        self.houses(board).iter().flatten().map(|&(_, missing)| missing).collect()
    }

    fn check(&self, check: &mut Check) {
        let houses = self.houses(check.board);
        for kind in &houses {
            for (cells, missing) in kind {
                check.require(&[&[*missing], &cells[..]].concat(), |values| {
                    values[1..].contains(&0) && !values[1..].contains(&values[0])
                });
            }
            check.all_differ(&kind.iter().map(|&(_, missing)| missing).collect::<Vec<_>>(), Role::Extra);
        }
        for cell in check.board.grid_cells() {
            check.require(&Self::with_missing_values(cell, &houses), |values| {
                values[0] != 0 || are_distinct(&values[1..])
            });
        }
    }

    fn lower(&self, context: &Context) -> Lowered {
        let (board, side) = (context.board, context.board.height());
        context.require_outermost().and(context.require_whole_lines())?;
        if board.width() != side
            || board.values() != (0..=side as u8)
            || board.box_shape().is_some_and(|(height, width)| height * width != side)
        {
            return Err("it needs a square of side n with the values 0 to n, and n cells in any box".to_owned());
        }
        let (houses, mut constraints) = (self.houses(board), Vec::new());
        for kind in &houses {
            let missing = context.indexes(&kind.iter().map(|&(_, missing)| missing).collect::<Vec<_>>())?;
            for ((cells, _), &missing) in kind.iter().zip(&missing) {
                constraints
                    .push(context.all_different([context.indexes(cells)?, vec![missing]].concat(), Role::Extra)?);
                constraints.push(context.one_of(missing, |value| value != 0));
            }
            constraints.push(context.all_different(missing, Role::Extra)?);
        }
        for cell in board.grid_cells() {
            let cells = context.indexes(&Self::with_missing_values(cell, &houses))?;
            for (a, b) in all_pairs(&cells[1..]) {
                // The state is the cells read, the latest of their values, and whether the two missing values are equal.
                let next = |&(read, latest, are_equal): &(u8, u8, bool), value: u8| match read {
                    0 => Some((1, value, false)),
                    1 => Some((2, 0, value == latest)),
                    _ => (value != 0 || !are_equal).then_some((3, 0, false)),
                };
                constraints.push(context.automaton(vec![a, b, cells[0]], (0, 0, false), next, |_| true)?);
            }
        }
        Ok(constraints)
    }

    fn explanation(&self, _: &Board) -> String {
        "Each house holds a 0, and the value that it lacks is written below the grid. Houses of one kind lack different values, \
         and so do the houses that meet at a 0."
            .to_owned()
    }

    fn statement(&self) -> String {
        NAME.to_owned()
    }

    fn glyphs(&self, board: &Board) -> Vec<Glyph> {
        let tags = |(kind, houses): (&'static str, Vec<(Vec<Cell>, Cell)>)| {
            (1..).zip(houses).map(move |(number, (_, cell))| Glyph::Tag { cell, text: format!("{kind} {number}") })
        };
        KINDS.into_iter().zip(self.houses(board)).flat_map(tags).collect()
    }

    fn spelling(&self, context: &Context) -> Spelling {
        let board = context.board;
        let is_alike = board.box_shape().is_none() || super::disjoint_groups::has_boxes_of_iss(board);
        Spelling::iss(is_alike.then(|| IssItem::new("Doppelganger")))
    }

    /// A board with extra cells is not reflected, and this rule is not copied.
    fn moved(&self, _: Motion, _: &Board) -> Vec<Rule> {
        vec![self.clone().into()]
    }
}
