//! Work on a single board: finding, checking and tracing.

mod check;
mod find;
mod safety;
mod trace;

pub use check::{Conflict, first_conflict, first_uncovered};
pub use find::one_solution;
pub use safety::{SafetyMap, Status};
pub use trace::{Event, Trace};
