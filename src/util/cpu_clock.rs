//! Processor time, which stands still while a process waits for its turn on a core.

use std::time::{Duration, Instant};

/// Whose processor time is counted.
#[derive(Clone, Copy)]
pub(crate) enum CpuClock {
    /// All the threads of this process.
    Process,
    Thread,
}

impl CpuClock {
    #[cfg(unix)]
    fn read(self) -> Option<Duration> {
        use rustix::time::{ClockId, clock_gettime};
        let clock = if let Self::Process = self { ClockId::ProcessCPUTime } else { ClockId::ThreadCPUTime };
        clock_gettime(clock).try_into().ok()
    }

    #[cfg(not(unix))]
    fn read(self) -> Option<Duration> {
        None
    }

    /// Both clocks are read in the same order at each end, so the cost of reading them cancels out.
    pub fn start(self) -> Stopwatch {
        Stopwatch { clock: self, wall: Instant::now(), cpu: self.read() }
    }
}

/// Wall time and processor time, from the same moment.
pub(crate) struct Stopwatch {
    clock: CpuClock,
    wall: Instant,
    cpu: Option<Duration>,
}

impl Stopwatch {
    /// The seconds since the start that were spent off the processor. It is negative if several threads ran at once.
    pub fn idle_seconds(&self) -> Option<f64> {
        let wall = self.wall.elapsed();
        Some(wall.as_secs_f64() - self.clock.read()?.saturating_sub(self.cpu?).as_secs_f64())
    }
}

/// The processor time of some work that took `seconds`, of which `idle` were spent off the processor. Taking it in
/// this way leaves out what the wall time leaves out, such as the checking of answers.
pub(crate) fn busy_seconds(seconds: f64, idle: Option<f64>) -> Option<f64> {
    idle.map(|idle| (seconds - idle).max(0.0))
}
