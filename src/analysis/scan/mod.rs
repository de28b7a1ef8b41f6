//! Every minimal proper puzzle with few clues that a full grid holds.
//!
//! Such a puzzle is a minimal hitting set of the grid's unavoidable sets (McGuire, Tugemann and Civario, "There is no
//! 16-clue Sudoku", 2014). [`bands`] finds them in classic grids, and [`general`] in all others.

mod bands;
mod checkpoint;
mod general;
mod parts;

use std::path::PathBuf;

use super::{Analyst, Improper, Undecided};
use crate::backend::lanes::Isa;
use crate::model::Grid;
use crate::puzzle::Puzzle;
use crate::util::budget::{Budget, Meter};
use crate::util::{parallel, sorting};
use bands::BandScan;
use checkpoint::Checkpoint;
use general::GeneralScan;
use parts::{Method, Parts};

/// A scan's puzzles are held in memory, so its list ends at this many cells: half a million 9x9 puzzles.
const MOST_CELLS: usize = 81 * 500_000;

type Watcher<'a> = &'a mut (dyn FnMut(ScanEvent<'_>) + Send);

/// What a scan tells of itself while it runs.
#[derive(Clone, Copy, Debug)]
#[non_exhaustive]
pub enum ScanEvent<'a> {
    /// A puzzle. Each comes once, those of a checkpoint first.
    Found(&'a Puzzle),
    /// An estimate of the share of the work that is done, from 0 to 1.
    Progress(f64),
    /// The scan goes on from a checkpoint, which had that share done.
    Resumed(f64),
    /// A checkpoint could not be read or written. The result is right all the same.
    Warning(&'a str),
}

/// The puzzles that a scan has found.
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct Scanned {
    /// Those with the fewest clues first.
    pub puzzles: Vec<Puzzle>,
    /// Whether they are proved to be all.
    pub exact: bool,
    /// Why the scan stopped early, unless it had as many puzzles as it may list.
    pub cut_short: Option<Undecided>,
    /// Its file, if it ran long enough to have one.
    pub checkpoint: Option<PathBuf>,
}

/// The exhaustive search for the minimal proper puzzles of a grid.
///
/// ```
/// use ninefold::analysis::Scan;
///
/// let grid = "1234 3412 2143 4321".parse()?;
/// assert_eq!(Scan::new(4).run(&grid)?.puzzles.len(), 12);
/// let none = Scan::new(3).run(&grid)?;
/// assert!(none.exact && none.puzzles.is_empty());
/// # Ok::<(), Box<dyn std::error::Error>>(())
/// ```
#[derive(Clone, Debug)]
pub struct Scan {
    clues: usize,
    limit: usize,
    budget: Budget,
    /// `None` for those of the pool that it is called in, or just one outside a pool.
    threads: Option<usize>,
    checkpoints: Option<PathBuf>,
}

impl Scan {
    /// A scan for the puzzles with at most so many clues, on one thread and with no time limit.
    pub fn new(clues: usize) -> Self {
        Self { clues, limit: usize::MAX, budget: Budget::default(), threads: Some(1), checkpoints: None }
    }

    /// Limits the work on each grid.
    pub fn with_budget(self, budget: Budget) -> Self {
        Self { budget, ..self }
    }

    /// Stops after so many puzzles. A scan stops in any case at half a million 9x9 puzzles, or as many cells.
    pub fn with_limit(self, puzzles: usize) -> Self {
        Self { limit: puzzles.max(1), ..self }
    }

    /// Shares each grid among so many threads.
    pub fn with_threads(self, threads: usize) -> Self {
        Self { threads: Some(threads.max(1)), ..self }
    }

    /// Saves the progress in this folder every second, and goes on from what the same scan has saved there. A file stays
    /// when its scan has ended.
    pub fn with_checkpoints(self, folder: impl Into<PathBuf>) -> Self {
        Self { checkpoints: Some(folder.into()), ..self }
    }

    /// Scans a full grid, or the solution of a proper puzzle, under the puzzle's rules.
    pub fn run(&self, puzzle: &Puzzle) -> Result<Scanned, Improper> {
        self.run_watched(puzzle, &mut |_| {})
    }

    /// As [`Scan::run`], and tells `watcher` of each find as it comes.
    pub fn run_watched(
        &self,
        puzzle: &Puzzle,
        watcher: &mut (dyn FnMut(ScanEvent<'_>) + Send),
    ) -> Result<Scanned, Improper> {
        puzzle.rules().require_ordinary("a scan").map_err(Undecided::Unsupported)?;
        let meter = self.budget.start();
        let full = puzzle.with_grid(Analyst::new().with_budget(self.budget.clone()).only_solution(puzzle)?);
        Ok(self.search(&full, &full, &meter, watcher))
    }

    /// A proper puzzle with at most so many of the clues of `original`, which is proper itself.
    pub(super) fn first_within(
        clues: usize,
        original: &Puzzle,
        solution: &Grid,
        meter: &Meter,
    ) -> Result<Option<Puzzle>, Undecided> {
        let scan = Self { threads: None, ..Self::new(clues).with_limit(1) };
        let Scanned { mut puzzles, cut_short, .. } =
            scan.search(&original.with_grid(solution.clone()), original, meter, &mut |_| {});
        cut_short.map_or(Ok(puzzles.pop()), Err)
    }

    fn search(&self, full: &Puzzle, within: &Puzzle, meter: &Meter, watcher: Watcher<'_>) -> Scanned {
        let (cells, clues) = (full.rules().cells(), self.clues.min(full.rules().cells()));
        let method: Result<Box<dyn Method>, _> = match Isa::best().ok().filter(|_| full.is_plain_classic()) {
            Some(isa) => {
                Ok(Box::new(BandScan::new(full.grid().values(), &|cell| within.grid()[cell] != 0, clues, isa)))
            }
            None => GeneralScan::new(within, full.grid(), clues, meter).map(|scan| Box::new(scan) as _),
        };
        let method = match method {
            Ok(method) => method,
            Err(cause) => {
                return Scanned { puzzles: Vec::new(), exact: false, cut_short: Some(cause), checkpoint: None };
            }
        };
        let checkpoint = self.checkpoints.as_ref().map(|folder| {
            let rules = full.rules();
            Checkpoint::new(folder, &format!("{:?}", (clues, rules.constraints(), full.givens(), method.plan())))
        });
        let parts =
            Parts::new(method.weights(), (full, meter, self.limit.min(MOST_CELLS / cells)), checkpoint, watcher);
        match self.threads {
            Some(threads) => parallel::on_each_thread(threads, &|| method.work(&parts))
                .unwrap_or_else(|error| parts.stop(Undecided::Failed(error.to_string()))),
            None => parallel::on_free_threads(&|| method.work(&parts)),
        }
        let (progress, cut_short, checkpoint) = parts.end();
        let mut puzzles: Vec<_> = progress.found.iter().map(|cells| parts::with_clues(full, cells)).collect();
        sorting::sort_by_key(&mut puzzles, Puzzle::clues);
        let exact = progress.finished.is_full() && puzzles.len() < self.limit;
        Scanned { puzzles, exact, cut_short, checkpoint: checkpoint.filter(|file| file.exists).map(|file| file.path) }
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::util::rng;

    /// Each method, held to the other on parts of classic grids, which are few enough cells for the general one.
    #[test]
    fn the_bands_find_what_the_general_scan_finds() {
        use rand::seq::IteratorRandom;
        let mut generator =
            crate::generate::Generator::new(crate::generate::Recipe::new(crate::Rules::classic()), 3).unwrap();
        for (seed, made) in (0..).zip(generator.make_many(0..6)) {
            let (made, meter) = (made.unwrap(), Meter::default());
            let blanks = made.solution.entries().filter(|&(cell, _)| made.puzzle.grid()[cell] == 0);
            let added = blanks.sample(&mut rng::seeded(seed), 7);
            let within =
                added.into_iter().fold(made.puzzle.clone(), |puzzle, (cell, value)| puzzle.with_given(cell, value));
            let clues = made.puzzle.clues() + seed as usize % 2;
            let by_bands =
                Scan::new(clues).search(&within.with_grid(made.solution.clone()), &within, &meter, &mut |_| {});
            let general = GeneralScan::new(&within, &made.solution, clues, &meter).unwrap();
            let watcher = &mut |_: ScanEvent<'_>| {};
            let parts = Parts::new(general.weights(), (&within, &meter, usize::MAX), None, watcher);
            general.work(&parts);
            let found = parts.end().0.found;
            assert!(by_bands.exact && by_bands.puzzles.contains(&made.puzzle));
            assert_eq!(found.len(), by_bands.puzzles.len());
            assert!(found.iter().all(|cells| by_bands.puzzles.contains(&parts::with_clues(&within, cells))));
        }
    }
}
