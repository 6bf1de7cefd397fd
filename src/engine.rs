//! The names of the methods of counting.

use std::fmt;

use crate::simd::{ByteKernel, Kernel, LaneKernel};

/// A method of counting. All give the same answers.
#[derive(Debug, Clone, Copy, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub enum Engine {
    /// Backtracking below each pair of columns for rows 0 and 1. It needs almost no memory.
    Subtree,
    /// Counting the queens on each colour of square apart. It is far faster on large boards.
    Colour,
}

impl Engine {
    #[doc(hidden)]
    pub const ALL: [Engine; 2] = [Engine::Subtree, Engine::Colour];

    /// The name that `--engine` takes.
    pub const fn name(self) -> &'static str {
        match self {
            Engine::Subtree => "subtree",
            Engine::Colour => "colour",
        }
    }

    /// The kernels that this CPU can run in this engine, the fastest first.
    pub fn kernels(self) -> Vec<Kernel> {
        match self {
            Engine::Subtree => LaneKernel::available().map(LaneKernel::kernel).collect(),
            Engine::Colour => ByteKernel::available().map(ByteKernel::kernel).collect(),
        }
    }

    /// What the engine's units are called.
    #[doc(hidden)]
    pub const fn unit_name(self) -> &'static str {
        match self {
            Engine::Subtree => "subtrees",
            Engine::Colour => "blocks",
        }
    }
}

impl fmt::Display for Engine {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.pad(self.name())
    }
}
