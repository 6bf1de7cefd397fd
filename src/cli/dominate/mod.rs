//! Queen domination.

use super::failure::Failure;

#[derive(Debug, clap::Subcommand)]
pub enum Command {}

impl Command {
    pub fn run(&self) -> Result<(), Failure> {
        match *self {}
    }
}
