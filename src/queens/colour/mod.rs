//! The colour-split engine. `docs/colour-split.md` teaches the method.
//!
//! Queens on different colours share no diagonal, so once the rows and columns are dealt between
//! the colours (a *cell*), each colour can be counted alone. A colour is two *quarters*, and its
//! count is the number of pairs of their placements that share no diagonal: a *join*.
//!
//! From the top down: `plan` and `tiles` number the blocks, `job` and `part` cut them for threads,
//! `product`, `deal` and `dot` multiply the colours, `joiner` runs the `dense` or the `sparse` join,
//! `slabs` and `stream` are a join's two sides, and `lister` makes their placements. `tuning` holds
//! the settings.

mod bit_queue;
mod cluster;
mod counters;
mod deal;
mod dense;
mod dot;
mod job;
mod joiner;
mod lister;
mod part;
mod plan;
mod planes;
mod product;
mod quarter;
mod slabs;
mod sparse;
mod stream;
#[cfg(test)]
mod tests;
mod tiles;
mod tuning;

pub use job::ColourJob;
pub use tuning::Tuning;
