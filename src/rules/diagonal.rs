//! A long diagonal that holds every value once, as in Sudoku X.

use super::kit::foreign::Solo;
use super::kit::prelude::*;

/// One of the two long diagonals.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, serde::Serialize, serde::Deserialize)]
#[serde(rename_all = "kebab-case")]
pub enum Diagonal {
    /// From the top left to the bottom right.
    Falling,
    /// From the bottom left to the top right.
    Rising,
}

impl Rule {
    /// Both long diagonals hold every value once.
    pub const DIAGONALS: [Self; 2] =
        [Self::Diagonal { direction: Diagonal::Falling }, Self::Diagonal { direction: Diagonal::Rising }];
}

const FALLING_KEY: &str = "diagonal-";
const RISING_KEY: &str = "diagonal+";
const SUDOKUWIKI_PAGE: &str = "sudokux";

pub(super) const KIND: Kind = Kind {
    aliases: &[
        Alias::FpuzzlesSwitch(RISING_KEY, Rule::Diagonal { direction: Diagonal::Rising }),
        Alias::FpuzzlesSwitch(FALLING_KEY, Rule::Diagonal { direction: Diagonal::Falling }),
        Alias::Iss("Diagonal", |arguments| match arguments.number()? {
            1 => Ok(vec![Rule::Diagonal { direction: Diagonal::Rising }]),
            -1 => Ok(vec![Rule::Diagonal { direction: Diagonal::Falling }]),
            other => Err(format!("its direction is 1 or -1, not {other}")),
        }),
        Alias::IpuzKind("diagonalsudoku", &Rule::DIAGONALS),
        Alias::SudokuWiki { page: SUDOKUWIKI_PAGE, letter: 'X', rules: &Rule::DIAGONALS },
    ],
    samplers: &[],
    examples: &Rule::DIAGONALS,
};

pub(super) struct LongDiagonal<'a> {
    pub direction: &'a Diagonal,
}

impl LongDiagonal<'_> {
    /// One for each grid of the board, from the top.
    fn diagonals(&self, board: &Board) -> Vec<Vec<Cell>> {
        let (side, _) = board.grid_shape();
        let column = |row| if *self.direction == Diagonal::Falling { row } else { side - 1 - row };
        board
            .grid_corners()
            .iter()
            .map(|corner| (0..side).map(|row| corner.moved(row, column(row))).collect())
            .collect()
    }
}

impl Definition for LongDiagonal<'_> {
    fn name(&self) -> &'static str {
        "diagonal"
    }

    fn cells(&self, board: &Board) -> Vec<Cell> {
        self.diagonals(board).concat()
    }

    fn check(&self, check: &mut Check) {
        self.diagonals(check.board).iter().for_each(|cells| check.all_differ(cells, Role::Diagonal));
    }

    fn lower(&self, context: &Context) -> Lowered {
        let (height, width) = context.board.grid_shape();
        if height != width {
            return Err("it needs a square grid".to_owned());
        }
        let group = |cells: &Vec<Cell>| context.all_different(context.indexes(cells)?, Role::Diagonal);
        self.diagonals(context.board).iter().map(group).collect()
    }

    fn explanation(&self, board: &Board) -> String {
        match board.grid_shape().0 == board.value_count() {
            true => "A marked diagonal holds each value once.".to_owned(),
            false => "Values on a marked diagonal all differ.".to_owned(),
        }
    }

    fn statement(&self) -> String {
        match self.direction {
            Diagonal::Falling => "diagonal from the top left".to_owned(),
            Diagonal::Rising => "diagonal from the bottom left".to_owned(),
        }
    }

    fn glyphs(&self, board: &Board) -> Vec<Glyph> {
        self.diagonals(board).into_iter().map(|cells| Glyph::Diagonal { direction: *self.direction, cells }).collect()
    }

    fn spelling(&self, context: &Context) -> Spelling {
        let (key, slope) = if *self.direction == Diagonal::Falling { (FALLING_KEY, -1) } else { (RISING_KEY, 1) };
        let iss = IssItem::new("Diagonal").text(slope).unless_nested(context).filter(|_| context.board.has_houses());
        Spelling {
            solo: Some(Solo::Diagonal),
            sudokuwiki: Some(SUDOKUWIKI_PAGE),
            ..Spelling::fpuzzles([FpuzzlesEntry::Switch(key)]).and_iss(iss)
        }
    }

    fn moved(&self, motion: Motion, board: &Board) -> Vec<Rule> {
        let direction = match (motion, *self.direction) {
            (Motion::Shift { .. }, direction) => return motion.restated(Rule::Diagonal { direction }, board),
            (Motion::Transpose, direction) => direction,
            (Motion::Mirror { .. }, Diagonal::Falling) => Diagonal::Rising,
            (Motion::Mirror { .. }, Diagonal::Rising) => Diagonal::Falling,
        };
        vec![Rule::Diagonal { direction }]
    }
}
