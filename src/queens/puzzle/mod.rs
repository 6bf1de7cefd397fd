//! Work on a single board: finding, checking and tracing.

mod census;
mod check;
mod find;
mod story;
mod trace;
mod tree;

pub use census::{Census, Coverage};
pub use check::{Flaw, Goal, Verdict, check};
pub use find::{Cnf, MAX_COMPLETED_SIDE, find};
pub use trace::{Event, Totals, Trace};
pub use tree::{Node, Outcome, SearchTree};
