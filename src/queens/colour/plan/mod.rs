//! Plans: the rules that cut a count into numbered blocks.
//!
//! Result files store the numbers and values of blocks, so a plan's file never changes them.

mod layer;
pub mod one;
pub mod partial;
mod piece;

pub use layer::{Layer, Outline};
pub use piece::Piece;
