//! The names of the methods of counting.

use std::fmt;

use crate::simd::{ByteKernel, Kernel, LaneKernel};

/// A method of counting. All give the same answers.
#[derive(Debug, Clone, Copy, PartialEq, Eq, Hash)]
#[cfg_attr(feature = "cli", derive(clap::ValueEnum))]
#[non_exhaustive]
pub enum Engine {
    /// Backtracking below each pair of columns for rows 0 and 1. It needs almost no memory.
    Subtree,
    /// Counting the queens on each colour of square apart. It is far faster on large boards.
    #[cfg_attr(feature = "cli", value(alias = "color"))]
    Colour,
    /// Choosing the lines that queens occupy. It counts [dominations](crate::domination) and nothing else.
    #[cfg_attr(feature = "cli", value(skip))]
    Lines,
}

impl Engine {
    /// The engines that count N-queens.
    pub const ALL: [Engine; 2] = [Engine::Subtree, Engine::Colour];

    /// The name that `--engine` takes.
    pub const fn name(self) -> &'static str {
        match self {
            Engine::Subtree => "subtree",
            Engine::Colour => "colour",
            Engine::Lines => "lines",
        }
    }

    /// The kernels that this CPU can run in this engine, the fastest first.
    pub fn kernels(self) -> Vec<Kernel> {
        match self {
            Engine::Subtree | Engine::Lines => LaneKernel::available().map(LaneKernel::kernel).collect(),
            Engine::Colour => ByteKernel::available().map(ByteKernel::kernel).collect(),
        }
    }

    /// What the engine's units are called, in the plural.
    pub const fn unit_name(self) -> &'static str {
        match self {
            Engine::Subtree => "subtrees",
            Engine::Colour => "blocks",
            Engine::Lines => "units",
        }
    }
}

impl fmt::Display for Engine {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.pad(self.name())
    }
}
