//! The vector engine, for grids up to 9x9 whose rules only make cells differ: a search in each 16-bit lane.
//!
//! A vector holds one cell's candidates in every lane's puzzle. All lanes take *sweeps* of propagation together, without
//! branches. Only a lane that then has failed, is solved or has stalled takes work of its own: it backtracks, loads the
//! next puzzle, or makes a *guess*, which is a branching decision. Idle lanes take over branches of the others, but
//! solutions keep the order of a lone search, so every instruction set and every batch gives the same answers.
//!
//! The work comes from a [`JobSource`]: the `simd` backend has one, and so have [`dig`], [`test_clues`] and
//! [`completing_clues`].
//!
//! Code that handles vectors must be `#[inline(always)]`, and must not hide them in a closure or an iterator adapter:
//! only what is inlined into the [`Kernel`] is compiled for its instruction set.

mod batch;
mod boxes;
mod completing;
mod digging;
mod driver;
mod guess;
mod houses;
mod layout;
mod leftovers;
mod node;
mod redundancy;
mod sharing;
mod singles;
mod vector;

pub(crate) use completing::completing_clues;
pub(crate) use digging::{DigJob, dig};
pub(crate) use driver::{Finish, JobSource, Start, run};
pub(crate) use layout::Layout;
pub(crate) use node::{Node, Values};
pub(crate) use redundancy::{Clues, test_clues};
pub(crate) use vector::{Isa, Kernel, Vector};
