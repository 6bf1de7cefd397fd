//! The job that follows from a choice of engine and kernel.

use crate::board::Size;
use crate::engine::Engine;
use crate::error::Error;
use crate::exec::{Route, Sampled};
use crate::queens::colour::{ColourJob, Tuning};
use crate::queens::search::subtree::{self, SubtreeJob};
use crate::simd::{ByteKernel, Kernel, LaneKernel};

const DEFAULT_BYTES_PER_THREAD: u64 = 256 << 20;
/// What a memory bound leaves for the program itself.
const PROCESS_BYTES: u64 = 8 << 20;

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
    pub fn job(&self, size: Size, threads: usize) -> Result<Box<dyn Sampled>, Error> {
        match self.engine_for(size) {
            Engine::Subtree => Ok(Box::new(self.subtree_job(size)?)),
            Engine::Colour => Ok(Box::new(self.colour_job(size, threads)?)),
        }
    }

    pub fn colour_job(&self, size: Size, threads: usize) -> Result<ColourJob, Error> {
        let kernel = match self.kernel {
            None => ByteKernel::best(),
            Some(kernel) => {
                ByteKernel::new(kernel).ok_or(Error::KernelUnavailable { kernel, engine: Engine::Colour })?
            }
        };
        let bytes = self.memory.unwrap_or(DEFAULT_BYTES_PER_THREAD.saturating_mul(threads as u64));
        let workers = workers_within(bytes, Tuning::LEAST_BYTES)?.min(threads).max(1);
        let tuning = Tuning::within((bytes - PROCESS_BYTES) / workers as u64);
        Ok(ColourJob::new(size, kernel, self.route, tuning, workers))
    }

    pub fn subtree_job(&self, size: Size) -> Result<SubtreeJob, Error> {
        let workers = self
            .memory
            .map_or(Ok(usize::MAX), |bytes| workers_within(bytes, SubtreeJob::BYTES_PER_WORKER))?;
        Ok(SubtreeJob::new(size, self.lane_kernel()?, self.route, workers))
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

/// How many workers of `each` bytes fit within a bound of `given`.
fn workers_within(given: u64, each: u64) -> Result<usize, Error> {
    match given.saturating_sub(PROCESS_BYTES) / each {
        0 => Err(Error::TooLittleMemory { given, least: PROCESS_BYTES + each }),
        workers => Ok(usize::try_from(workers).unwrap_or(usize::MAX)),
    }
}
