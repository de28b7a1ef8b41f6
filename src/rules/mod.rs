//! The rules that variants add, as a setter states them.
//!
//! Each kind of rule has one file, which says all that there is to know about it. [`Rule`] lists the kinds.
//!
//! ```
//! use ninefold::{Cell, Puzzle, Regions, Rules, Solver, rules};
//!
//! let corners = [0, 3, 12, 15].map(|index| Cell::at(index, 4));
//! let low_corners = rules::Linear::new(corners.into(), None, Some(6));
//! let puzzle = Puzzle::empty(Rules::new(Regions::standard(4)?, [low_corners.into()])?);
//! assert_eq!(Solver::new("cp")?.count(&puzzle).count(), 4);
//! # Ok::<(), Box<dyn std::error::Error>>(())
//! ```

mod kit;

pub use kit::GridLine;
use kit::register_rules;
pub(crate) use kit::{Breach, Check, Context, Dot, Glyph, Margins, Motion, Rgb, Sampler, Solved, foreign, iss};

use crate::constraint::Relation;
use crate::model::{Board, Cell, ModelError};

pub use diagonal::Diagonal;
pub use extremum::Extreme;
pub use full_rank_ties::Ties;
pub use indexer::Indexed;
pub use little_killer::Heading;
pub(crate) use windows::gather_windows;

/// Gives each rule that needs extra cells of its own its place below the board, unless it has one, and adds those cells. A
/// rule that is stated again with no place is the same rule.
pub(crate) fn with_cells_of_rules(mut board: Board, rules: &mut [Rule]) -> Result<Board, ModelError> {
    let (mut labels, mut missing) = (None, None);
    for rule in rules {
        let (own, known) = match rule {
            Rule::Chaos(chaos) => (&mut chaos.labels, &mut labels),
            Rule::Doppelganger(doppelganger) => (&mut doppelganger.missing, &mut missing),
            _ => continue,
        };
        *known = Some(*own.get_or_insert(known.unwrap_or(board.free_corner())));
        let cells = rule.cells(&board);
        board = board.with_extra_cells(cells)?;
    }
    // The search for unknown regions keeps a variable for each two cells that touch, in a place that is no cell.
    let touching =
        4 * board.grid_cells().count() - 3 * (board.height() + board.width()).min(board.grid_cells().count());
    Ok(if labels.is_some() { board.with_spare_places(touching + 2) } else { board })
}

register_rules! {
    // One line a rule. It declares the file, and adds the variant and the public struct of this name.
    structs {
        table::Table = "The cells' values are one of the allowed lists.",
        linear::Linear = "A weighted sum lies in a range.",
        count::Count = "The number of cells that hold one of some values lies in a range.",
        regex::Regex = "The cells' values match a pattern.",
        any::Any = "All the rules of at least one list hold.",
        whispers::Whispers = "Neighbours on a line are far apart in value.",
        sandwich::Sandwich = "The cells between the lowest and the highest value of a row or a column have a sum.",
        all::All = "All the rules of a list hold.",
        replicate::Replicate = "Some rules hold at many places.",
        values::Values = "Each cell holds one of some values.",
        pair_table::PairTable = "Cells on a line go together as a list of pairs allows.",
        automaton::Automaton = "An automaton accepts the cells' values.",
        renban::Renban = "A line holds a run of different values, in any order.",
        nabner::Nabner = "No two values on a line are equal or consecutive.",
        palindrome::Palindrome = "A line reads the same from either end.",
        slow_thermometer::SlowThermometer = "Values never fall along a line.",
        between::Between = "The values on a line lie between those at its ends.",
        lockout::Lockout = "The values on a line lie outside those at its ends.",
        entropic::Entropic = "Every three cells on a line hold a low, a middle and a high value.",
        modular::Modular = "Every few cells on a line hold each remainder once.",
        zipper::Zipper = "Cells equally far from the middle of a line have one total.",
        region_sum::RegionSum = "A line has one total in each region that it visits.",
        sum_line::SumLine = "A line cuts into runs that each have one total.",
        double_arrow::DoubleArrow = "The ends of a line add up to the cells between them.",
        equal_sums::EqualSums = "Several lists of cells have one total.",
        little_killer::LittleKiller = "A diagonal has a sum.",
        x_sum::XSum = "The first cells of a row or a column, as many as the first says, have a sum.",
        skyscraper::Skyscraper = "So many values of a row or a column are higher than all before them.",
        hidden_skyscraper::HiddenSkyscraper = "A value is the first in a row or a column to be lower than an earlier one.",
        numbered_room::NumberedRoom = "The first cell of a row or a column says where a value is.",
        full_rank::FullRank = "A row or a column, read as a number, has a rank among them all.",
        full_rank_ties::FullRankTies = "Which rows and columns may read as the same number.",
        lunchbox::Lunchbox = "The cells between the least and the greatest of some different values have a sum.",
        digital_root::DigitalRoot = "Different values have a total with a digital root.",
        rellik::Rellik = "No choice among some different values has a sum.",
        equality_cage::EqualityCage = "Different values are half odd and half even, and half low and half high.",
        look_and_say::LookAndSay = "A clue says how often some values are in a cage.",
        quadruple::Quadruple = "Some values are in the four cells around a corner.",
        contains::Contains = "Some values are among the cells.",
        same_values::SameValues = "Several lists of cells hold the same values.",
        clones::Clones = "Two shapes hold the same values in the same places.",
        counting_circles::CountingCircles = "A value in a circle is in that many circles.",
        count_distinct::CountDistinct = "A cell counts the different values in some others.",
        extremum::Extremum = "A cell is less, or greater, than all its neighbours.",
        indexer::Indexer = "A cell's value says where its own place is written.",
        value_index::ValueIndex = "One cell says how far along a line the value of another is.",
        anti_consecutive::AntiConsecutive = "Cells that share an edge are not consecutive, even at a dot.",
        anti_taxicab::AntiTaxicab = "Two cells with a value are never that many steps apart.",
        global_entropy::GlobalEntropy = "Every 2x2 holds a low, a middle and a high value.",
        global_modular::GlobalModular = "Every 2x2 holds each remainder on division by 3.",
        dutch_flatmates::DutchFlatmates = "Every 5 has a 1 above it or a 9 below it.",
        same_house_values::SameHouseValues = "The largest houses all hold one set of values.",
        doppelganger::Doppelganger = "Each house holds 0 in place of a value, which no other of its kind lacks.",
        connected::Connected = "The cells that hold one of some values form one area.",
        chaos::Chaos = "The regions are unknown.",
        chaos_arrow::ChaosArrow = "A cell counts the cells of an unknown region along some arms.",
        chaos_count::ChaosCount = "A cell counts the cells of an unknown region among some others.",
    }

    // These variants were released with fields of their own. Each lends them to a private struct in its file.
    with_fields {
        diagonal {
            /// A long diagonal holds every value once.
            Diagonal as LongDiagonal {
                /// Which one.
                direction: Diagonal,
            }
        }
        windows {
            /// The box-shaped windows of windoku, one cell in from the edges and one cell apart, each
            /// hold every value once.
            Windows as Windows {}
        }
        disjoint_groups {
            /// Cells at the same place in their boxes all differ. In a jigsaw, places go by reading order.
            DisjointGroups as DisjointGroups {}
        }
        group {
            /// The cells all differ.
            Group as Group {
                /// The cells.
                cells: Vec<Cell>,
            }
        }
        cage {
            /// A killer cage: the cells all differ, and add up to the sum if there is one.
            Cage as Cage {
                /// The cells.
                cells: Vec<Cell>,
                /// Their total.
                #[serde(default, skip_serializing_if = "Option::is_none")]
                sum: Option<u32>,
            }
        }
        parity {
            /// The cell is odd.
            Odd as Odd {
                /// The cell.
                cell: Cell,
            }
            /// The cell is even.
            Even as Even {
                /// The cell.
                cell: Cell,
            }
        }
        thermometer {
            /// Values rise along the cells.
            Thermometer as Thermometer {
                /// The cells, from the bulb.
                cells: Vec<Cell>,
            }
        }
        arrow {
            /// The values on the shaft add up to the number in the bulb.
            Arrow as Arrow {
                /// One cell, or several that read as the decimal digits of a number.
                bulb: Vec<Cell>,
                /// The cells after the bulb.
                shaft: Vec<Cell>,
            }
        }
        pair {
            /// Two cells are related: a Kropki dot, an X or a V.
            Pair as Pair {
                /// The two cells.
                cells: [Cell; 2],
                /// How their values stand.
                relation: Relation,
            }
        }
        moves {
            /// Every two cells a move apart are related. A ban gives way where the two carry a
            /// [`Rule::Pair`] of its kind.
            Move as Move {
                /// Rows and columns moved, in either order and any direction: a knight is `[1, 2]`.
                step: [u8; 2],
                /// How their values stand.
                relation: Relation,
            }
        }
    }
}
