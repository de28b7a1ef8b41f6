//! Small tools that know nothing of Sudoku.

pub(crate) mod bits;
pub(crate) mod budget;
pub(crate) mod columns;
pub(crate) mod cpu_clock;
pub(crate) mod lists;
pub(crate) mod parallel;
pub(crate) mod rng;
pub(crate) mod sorting;
pub(crate) mod stored;
pub(crate) mod text;
