//! Small vectors, and the choice of instruction set at run time.

mod narrow;
mod portable;
#[cfg(target_arch = "x86_64")]
mod x86;

use std::fmt;
use std::ops::{BitAnd, BitOr, BitXor, Not};
use std::str::FromStr;

pub(super) use narrow::{MOST_LANES, Narrow, PIECE_LANES, Piece};

/// Names the widest instruction set that the engine may use.
const CAP_VARIABLE: &str = "NINEFOLD_SIMD";

/// Some 32-bit words, on which each operation acts lane by lane.
pub(crate) trait Vector:
    Copy + Not<Output = Self> + BitAnd<Output = Self> + BitOr<Output = Self> + BitXor<Output = Self>
{
    /// At most 32, so that a `u32` has a bit for each.
    const LANES: usize;
    /// The vector of 16-bit lanes in the same instruction set.
    type Narrow: Narrow;

    fn splat(word: u32) -> Self;
    /// A bit for each lane that is zero.
    fn zero_lanes(self) -> u32;
    fn words(&self) -> &[u32];
    fn words_mut(&mut self) -> &mut [u32];
}

/// Code written once for any vector. `run` must be `#[inline(always)]`, as must all that it
/// calls with vectors, to be compiled for the chosen instruction set.
pub(crate) trait Kernel {
    fn run<V: Vector>(self);
}

/// An instruction set, narrowest first.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub(crate) enum Isa {
    Portable,
    Avx2,
    Avx512,
}

impl Isa {
    /// The widest that the processor has and the environment allows.
    pub fn best() -> Result<Self, String> {
        let cap = match std::env::var_os(CAP_VARIABLE).filter(|name| !name.is_empty()) {
            Some(name) => name.to_string_lossy().parse().map_err(|error| format!("{CAP_VARIABLE}: {error}"))?,
            None => Self::Avx512,
        };
        Ok(Self::detected().min(cap))
    }

    fn detected() -> Self {
        #[cfg(target_arch = "x86_64")]
        return x86::detected();
        #[cfg(not(target_arch = "x86_64"))]
        Self::Portable
    }

    /// Runs the kernel with this instruction set's vectors.
    pub fn dispatch(self, kernel: impl Kernel) {
        #[cfg(target_arch = "x86_64")]
        let Some(kernel) = x86::try_run(self, kernel) else { return };
        kernel.run::<portable::Portable>();
    }
}

impl FromStr for Isa {
    type Err = String;

    fn from_str(name: &str) -> Result<Self, String> {
        let all = [Self::Avx512, Self::Avx2, Self::Portable];
        let found = all.into_iter().find(|isa| name.eq_ignore_ascii_case(&isa.to_string()));
        found.ok_or_else(|| format!("unknown instruction set `{name}`: use avx512, avx2 or portable"))
    }
}

impl fmt::Display for Isa {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(match self {
            Self::Portable => "portable",
            Self::Avx2 => "avx2",
            Self::Avx512 => "avx512",
        })
    }
}
