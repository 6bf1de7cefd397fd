//! The vector backtracker.

pub mod solutions;
pub mod subtree;
