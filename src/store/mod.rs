//! Result files, which `docs/spec/result-files.md` specifies. Problems and engines are only names here.
//!
//! A file is a [`Header`] and one [`Record`] for each finished unit. A [`Ledger`] gathers records
//! from any number of files, and a [`Checkpoint`] appends to one.

mod checkpoint;
mod fault;
mod header;
mod ledger;
mod lines;
mod reader;
mod record;
mod shard;
#[cfg(test)]
mod tests;
mod timing;

pub use checkpoint::Checkpoint;
pub use fault::Fault;
pub use header::{Header, JobId};
pub use ledger::Ledger;
pub use reader::Reader;
pub use record::Record;
pub use shard::Shard;
pub use timing::Stamp;
