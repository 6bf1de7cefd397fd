//! The solutions themselves: in order or at random, as values or as text.

mod iterator;
mod lister;
mod sample;
mod selection;
mod source;
#[cfg(test)]
mod tests;
mod writer;

pub use iterator::Solutions;
pub use lister::{Lister, sample};
pub use writer::{ListError, Listed};
