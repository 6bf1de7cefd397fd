//! N-queens: counting, listing, finding, checking and tracing.

pub mod colour;
mod method;
pub mod naive;
mod puzzle;
pub mod search;

pub(crate) use method::{Method, total};
pub use puzzle::*;
