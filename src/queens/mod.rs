//! The solutions of N-queens and its family, for any [`Puzzle`](crate::board::Puzzle).
//!
//! | to | use |
//! |---|---|
//! | go through them, or write them | [`Lister`] |
//! | draw some at random | [`sample()`] |
//! | count them by square, or by their first two rows | [`heatmap()`], [`subtree_totals`] |
//! | find one, on a board of any size | [`find()`] |
//! | check a board | [`check()`] |
//! | follow a search step by step | [`Trace`], [`SearchTree`] |
//!
//! Their number alone comes from [`Counter`](crate::Counter).

pub(crate) mod colour;
mod effort;
mod heatmap;
mod list;
mod method;
mod naive;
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
