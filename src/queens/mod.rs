//! N-queens: counting, listing, finding, checking and tracing.

pub(crate) mod colour;
mod effort;
mod heatmap;
mod list;
mod method;
pub mod naive;
mod puzzle;
pub(crate) mod search;
mod solution;
mod subtrees;

pub use effort::Effort;
pub use heatmap::{Heatmap, HeatmapFormat, heatmap, heatmap_by};
pub use list::{ListError, Listed, Lister, Solutions, sample};
pub use search::solutions::Turn;
pub use search::subtree::Subtree;
pub use solution::Solution;
pub use subtrees::subtree_totals;

pub(crate) use method::{Method, total};
pub use puzzle::*;
