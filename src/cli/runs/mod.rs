//! Long runs: checkpoints, shards and the commands around them.

mod total;

pub use total::LongRunOptions;

use super::failure::Failure;

#[derive(Debug, clap::Subcommand)]
pub enum Command {}

impl Command {
    pub fn run(&self) -> Result<(), Failure> {
        match *self {}
    }
}
