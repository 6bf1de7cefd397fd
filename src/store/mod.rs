//! Result files: checkpoints, shards and merging. `docs/result-files.md` specifies the format.
//!
//! A file is a [`Header`] and one [`Record`] for each finished unit. A [`Ledger`] gathers records
//! from any number of files, and a [`Checkpoint`] appends to one.

mod checkpoint;
mod error;
mod estimate;
mod header;
mod ledger;
mod lines;
mod problem;
mod reader;
mod record;
mod shard;
#[cfg(test)]
mod tests;

pub use checkpoint::Checkpoint;
pub use error::{Fault, FileError};
pub use estimate::Estimate;
pub use header::Header;
pub use ledger::{Claim, Conflict, Ledger};
pub use problem::{JobId, PLAN, Problem};
pub use reader::{Damage, Reader};
pub use record::Record;
pub use shard::Shard;
