//! Searches that look at the solutions themselves, and not only at their total.

mod lines;
mod symmetric;

pub use symmetric::{SymmetricCounts, SymmetricJob, Turn};
