use std::fmt;

use crate::engine::Engine;
use crate::exec::Finished;
use crate::simd::Kernel;

/// How an answer was computed. It is displayed as `--time` gives it.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
#[non_exhaustive]
pub struct Effort {
    /// The engine that ran.
    pub engine: Engine,
    /// The kernel that ran.
    pub kernel: Kernel,
    /// The threads used: fewer than allowed on tiny boards or under a tight memory bound.
    pub threads: usize,
    /// The number of units that the work came in.
    pub units: u64,
}

impl Effort {
    pub(super) fn new(engine: Engine, kernel: Kernel, Finished { threads, units, .. }: Finished) -> Self {
        Effort { engine, kernel, threads, units }
    }
}

impl fmt::Display for Effort {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let Effort { engine, kernel, threads, units } = self;
        write!(f, "engine {engine}, kernel {kernel}, threads {threads}, units {units}")
    }
}
