//! Searches that look at the solutions themselves, and not only at their total.
//!
//! Lists, completions and heat maps share one search. A [`Partial`] board is taken apart one queen
//! at a time by a [`walk`], and its last dozen rows, the [`ending`], are left to the vector
//! [`frontier`]. Symmetric solutions are few, and have a plain search of their own.

mod completions;
mod ending;
mod frontier;
mod heatmap;
mod iterator;
mod lines;
mod lister;
mod partial;
mod solution;
mod symmetric;
#[cfg(test)]
mod tests;
mod walk;

pub use completions::CompletionJob;
pub use heatmap::Heatmap;
pub use iterator::Solutions;
pub use lister::Lister;
pub use partial::Partial;
pub use solution::Solution;
pub use symmetric::{SymmetricCounts, SymmetricJob, Turn};
