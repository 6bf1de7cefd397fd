//! N-queens: counting, listing, finding, checking and tracing.

pub mod colour;
pub mod naive;
pub mod puzzle;
pub mod search;
