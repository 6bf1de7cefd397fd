//! Plans: the rules that cut a count into numbered blocks.
//!
//! Result files store the numbers and values of blocks, so a plan's file never changes them.

pub mod one;
mod piece;

pub use piece::Piece;
