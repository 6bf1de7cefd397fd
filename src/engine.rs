//! The choice of engine and kernel, and the job that follows from it.

use std::fmt;

use crate::run::{Route, Sampled};
use crate::simd::LaneKernel;
use crate::subtree::{self, SubtreeJob};
use crate::{Error, Kernel, Size};

/// A method of counting. All give the same answers.
#[derive(Debug, Clone, Copy, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub enum Engine {
    /// Backtracking below each pair of columns for rows 0 and 1. It needs almost no memory.
    Subtree,
}

impl Engine {
    #[doc(hidden)]
    pub const ALL: [Engine; 1] = [Engine::Subtree];

    /// The engine that is used when none is chosen.
    pub fn for_size(_size: Size) -> Engine {
        Engine::Subtree
    }

    /// The name that `--engine` takes.
    pub const fn name(self) -> &'static str {
        match self {
            Engine::Subtree => "subtree",
        }
    }

    /// The kernels that this CPU can run in this engine, the fastest first.
    pub fn kernels(self) -> Vec<Kernel> {
        match self {
            Engine::Subtree => LaneKernel::available().map(LaneKernel::kernel).collect(),
        }
    }

    /// What the engine's units are called.
    #[doc(hidden)]
    pub const fn unit_name(self) -> &'static str {
        match self {
            Engine::Subtree => "subtrees",
        }
    }
}

impl fmt::Display for Engine {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.pad(self.name())
    }
}

/// The settings that shape a job. `None` leaves the choice to the program.
#[doc(hidden)]
#[derive(Debug, Clone, Copy, Default)]
pub struct Method {
    pub engine: Option<Engine>,
    pub kernel: Option<Kernel>,
    /// A bound on the working memory of all threads together, in bytes.
    pub memory: Option<u64>,
    pub route: Route,
}

impl Method {
    pub fn engine_for(&self, size: Size) -> Engine {
        self.engine.unwrap_or(Engine::for_size(size))
    }

    /// The job that counts all solutions, for up to `threads` threads. Making one takes no time.
    pub fn job(&self, size: Size, _threads: usize) -> Result<Box<dyn Sampled>, Error> {
        match self.engine_for(size) {
            Engine::Subtree => Ok(Box::new(self.subtree_job(size)?)),
        }
    }

    pub fn subtree_job(&self, size: Size) -> Result<SubtreeJob, Error> {
        Ok(SubtreeJob::new(size, self.lane_kernel()?, self.route))
    }

    /// The kernel for the subtree engine and for other searches on 32-bit lanes.
    pub fn lane_kernel(&self) -> Result<LaneKernel, Error> {
        match self.kernel {
            None => Ok(subtree::best_kernel()),
            Some(kernel) => {
                LaneKernel::new(kernel).ok_or(Error::KernelUnavailable { kernel, engine: Engine::Subtree })
            }
        }
    }
}
