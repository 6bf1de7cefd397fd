//! Computes a plan's blocks with the dense and sparse joins.
//!
//! A `job` cuts each block into a `part` for each thread, and a part into steps. In a step, `deal`
//! shares the lines between the colours, and `product` multiplies the colours' counts.

mod deal;
mod job;
mod part;
mod product;
#[cfg(test)]
mod tests;

pub use job::ColourJob;
pub use part::Part;
pub use product::{Cells, Reading, StepTask, Workspace};
