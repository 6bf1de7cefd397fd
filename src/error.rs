//! What can go wrong in a count.

use crate::{Engine, Kernel, Size};

/// The reason a count gave no answer.
#[derive(Debug, Clone, PartialEq, Eq, thiserror::Error)]
#[non_exhaustive]
pub enum Error {
    /// The board is too small or too large.
    #[error("size {size} is out of range: sizes run from 1 to {}", Size::MAX)]
    #[non_exhaustive]
    SizeOutOfRange {
        /// The size asked for.
        size: usize,
    },

    /// This CPU lacks instructions that the kernel needs in this engine.
    #[error(
        "this CPU cannot run the {engine} engine with kernel {kernel}; choose from auto, {}",
        names(&engine.kernels())
    )]
    #[non_exhaustive]
    KernelUnavailable {
        /// The kernel asked for.
        kernel: Kernel,
        /// The engine that would have used it.
        engine: Engine,
    },

    /// The memory bound is too small for this board.
    #[error("a memory bound of {given} bytes is too small: the least that works is {}M", least.div_ceil(1 << 20))]
    #[non_exhaustive]
    TooLittleMemory {
        /// The bound that was given, in bytes.
        given: u64,
        /// The least bound that works, in bytes.
        least: u64,
    },

    /// The operating system would not start the threads.
    #[error("cannot start {threads} threads: {reason}")]
    #[non_exhaustive]
    Threads {
        /// The number asked for.
        threads: usize,
        /// What the system said.
        reason: String,
    },

    /// A total does not fit in 128 bits.
    #[error("the total does not fit in 128 bits")]
    Overflow,

    /// The count was stopped through its [`CancelToken`](crate::CancelToken).
    #[error("cancelled")]
    Cancelled,
}

fn names(kernels: &[Kernel]) -> String {
    kernels.iter().map(|kernel| kernel.name()).collect::<Vec<_>>().join(", ")
}
