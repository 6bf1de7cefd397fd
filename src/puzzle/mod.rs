//! Work on a single board: finding, checking and tracing.

mod check;

pub use check::{Conflict, first_conflict};
