//! Long runs: checkpoints, shards and the commands around them.

mod covers;
mod estimate;
mod files;
mod merge;
mod mod8;
mod total;
mod verify;
mod work;

pub use total::LongRunOptions;

use queenside::store::{Fault, FileError};

use super::failure::Failure;

#[derive(Debug, clap::Subcommand)]
pub enum Command {
    /// Predict the time and memory that a count needs
    Estimate(estimate::Args),
    /// Add up the result files of a long run
    Merge(merge::Args),
    /// Compute units of result files again by another route, and compare
    Verify(verify::Args),
}

impl Command {
    pub fn run(&self) -> Result<(), Failure> {
        match self {
            Command::Estimate(args) => estimate::run(args),
            Command::Merge(args) => merge::run(args),
            Command::Verify(args) => verify::run(args),
        }
    }
}

impl From<FileError> for Failure {
    fn from(error: FileError) -> Self {
        match *error.fault {
            Fault::Foreign | Fault::Newer(_) | Fault::OtherJob { .. } | Fault::Utf16 => {
                Failure::request(error)
            }
            _ => Failure::job(error),
        }
    }
}
