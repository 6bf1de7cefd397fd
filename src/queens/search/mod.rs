//! The vector backtracker.

mod levels;
pub mod solutions;
pub mod subtree;

pub(crate) use subtree::lane_kernel;
