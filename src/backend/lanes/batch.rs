//! A node in each lane, and the rounds of propagation that they take together.
//!
//! The nodes are kept in two forms. Sweeps need a vector for each cell, with a lane for each node. Guessing and
//! backtracking copy whole nodes, so they need each node's cells side by side. A transposition turns one into the other.
#![allow(clippy::needless_range_loop, reason = "a closure would not be compiled for the kernel's instruction set")]

use super::boxes::{self, Summary};
use super::layout::Layout;
use super::node::{MOST_CELLS, Node, PIECES, PLACES};
use super::singles::Findings;
use super::vector::{MOST_LANES, Narrow, PIECE_LANES, Piece};
use super::{guess, houses};

/// One sweep leaves too much time to the transpositions, and three leave lanes that have failed waiting too long.
pub(super) const SWEEPS_A_ROUND: u64 = 2;
/// A node takes a guess once a round's last sweep has fixed cells in no more houses than this. Waiting for a fixpoint
/// saves a few guesses, but costs more in sweeps.
const LITTLE_PROGRESS: u16 = 1;
/// Up to this many stalled lanes, it is faster to choose a cell for each than for all lanes at once.
const MOST_GUESSES_ONE_BY_ONE: u32 = 2;
/// A classic node that is quiet and unsolved, with at most this many open cells, has exactly two solutions. No open cell has a
/// fixed peer's value, so each shares its row, its column and its box with another. They are then a cycle of four or six
/// cells on two values, or two lines that lack the same three values, and either can be filled in two ways.
const MOST_OPEN_CELLS_OF_A_CYCLE: u16 = 6;
/// The spare place of a node that carries the cell to guess at, through the transposition.
const CHOICE: usize = MOST_CELLS;

/// How the lanes stand. Each mask has a bit for each lane.
pub(super) struct Outcome {
    pub rounds: u64,
    pub failed: u32,
    pub solved: u32,
    /// The lanes that need a guess.
    pub stalled: u32,
    /// Some of those that are known to have exactly two solutions.
    pub have_two: u32,
}

/// For each piece of a node, that piece of every lane's node.
#[repr(align(64))]
struct Nodes([[Piece; MOST_LANES]; PIECES]);

pub(super) struct Batch<V> {
    nodes: Nodes,
    cells: [V; PLACES],
    boxes: [Summary<V>; 9],
    /// For each listed house, the values that are fixed there.
    fixed_in: Vec<V>,
    scratch: guess::Scratch<V>,
}

impl<V: Narrow> Batch<V> {
    #[inline(always)]
    pub fn new(layout: &Layout) -> Self {
        let zero = V::splat(0);
        Self {
            nodes: Nodes([[Piece::ZERO; MOST_LANES]; PIECES]),
            cells: [zero; PLACES],
            boxes: [Summary::of([zero; 9], zero); 9],
            fixed_in: vec![zero; layout.listed_houses().len()],
            scratch: guess::Scratch::new(),
        }
    }

    /// Where a lane's node lies. A transposed vector holds one lane from each piece, and is stored whole.
    #[inline(always)]
    fn slot(lane: usize) -> usize {
        (lane % PIECE_LANES * V::PIECES + lane / PIECE_LANES) % MOST_LANES
    }

    #[inline(always)]
    pub fn node(&self, lane: usize) -> Node {
        let mut node = Node::EMPTY;
        for piece in 0..PIECES {
            node.0[piece] = self.nodes.0[piece][Self::slot(lane)];
        }
        node
    }

    #[inline(always)]
    pub fn set_node(&mut self, lane: usize, node: &Node) {
        for piece in 0..PIECES {
            self.nodes.0[piece][Self::slot(lane)] = node.0[piece];
        }
    }

    /// The candidates of one cell of a lane's node.
    #[inline(always)]
    pub fn cell(&mut self, lane: usize, cell: usize) -> &mut u16 {
        &mut self.nodes.0[cell / PIECE_LANES][Self::slot(lane)].as_mut_array()[cell % PIECE_LANES]
    }

    /// The cell with two candidates that was chosen for a stalled lane, if one was.
    #[inline(always)]
    pub fn chosen_pair(&mut self, lane: usize) -> Option<usize> {
        guess::cell_of_choice(*self.cell(lane, CHOICE))
    }

    /// Takes rounds until one of the `busy` lanes has failed, is solved or has stalled. A round's effect on a node
    /// depends on that node alone, so a search takes the same path in any lane, batch and instruction set.
    #[inline(always)]
    pub fn propagate(&mut self, layout: &Layout, busy: u32) -> Outcome {
        let pieces = layout.cells().div_ceil(PIECE_LANES);
        for (slots, cells) in self.nodes.0[..pieces].iter().zip(self.cells.as_chunks_mut().0) {
            let mut rows = [V::splat(0); PIECE_LANES];
            for row in 0..PIECE_LANES {
                rows[row] = V::load(&slots[row * V::PIECES..]);
            }
            *cells = V::transpose(rows);
        }
        let mut rounds = 0;
        let (mut outcome, quiet) = loop {
            rounds += 1;
            let [failed, solved, stalled, quiet] = self.round(layout);
            if (failed | solved | stalled) & busy != 0 {
                let [failed, solved, stalled] = [failed & busy, solved & busy, stalled & busy];
                break (Outcome { rounds, failed, solved, stalled, have_two: 0 }, quiet);
            }
        };
        // Both ways to choose make the same choice, so the other lanes have no say in this one's path.
        let are_many = layout.is_classic && outcome.stalled.count_ones() > MOST_GUESSES_ONE_BY_ONE;
        self.cells[CHOICE] = if are_many { guess::choose_pairs(&self.cells, &mut self.scratch) } else { V::splat(0) };
        if are_many {
            outcome.have_two =
                outcome.stalled & quiet & self.scratch.lanes_with_few_open_cells(MOST_OPEN_CELLS_OF_A_CYCLE);
        }
        for (slots, cells) in self.nodes.0[..pieces].iter_mut().zip(self.cells.as_chunks().0) {
            let rows = V::transpose(*cells);
            for row in 0..PIECE_LANES {
                rows[row].store(&mut slots[row * V::PIECES..]);
            }
        }
        outcome
    }

    /// The lanes that have failed, are solved, have stalled, and are *quiet*: the last sweep fixed none of their cells.
    #[inline(always)]
    fn round(&mut self, layout: &Layout) -> [u32; 4] {
        let values = V::splat(layout.all_values());
        let mut findings = Findings::new(values);
        if layout.has_classic_houses {
            boxes::summarise(&self.cells, &mut self.boxes);
        }
        for _ in 0..SWEEPS_A_ROUND {
            findings = Findings { placeable: findings.placeable, ..Findings::new(values) };
            if layout.has_classic_houses {
                boxes::sweep(&mut self.cells, &mut self.boxes, &mut findings);
            }
            houses::sweep(layout, &mut self.cells, &mut self.fixed_in, &mut findings);
        }
        let (mut least, (threes, rest)) = ([values; 3], self.cells[..layout.cells()].as_chunks());
        for &[a, b, c] in threes {
            least = [least[0].signed_min(a), least[1].signed_min(b), least[2].signed_min(c)];
        }
        for &cell in rest {
            least[0] = least[0].signed_min(cell);
        }
        let has_empty_cell = least[0].signed_min(least[1]).signed_min(least[2]).zero_lanes();
        let failed = has_empty_cell | !(findings.placeable ^ values).zero_lanes();
        // Every house had each value fixed when it was visited, and no cell has been emptied since.
        let solved = (findings.fixed ^ values).zero_lanes() & !failed;
        let little = V::splat(LITTLE_PROGRESS);
        let stalled = (findings.progress.signed_max(little) ^ little).zero_lanes() & !failed & !solved;
        [failed, solved, stalled, findings.progress.zero_lanes()]
    }
}
