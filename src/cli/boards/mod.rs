//! Commands on a single board, and the options and writer for all commands that take or list boards.
//!
//! Flatten [`BaseOption`] into a command once: it serves both input and output.
//!
//! - To print boards, add a `format` field of type [`BoardFormat`], or [`MixedFormat`] if the
//!   command also prints numbers. Its `listing` method gives a `notation::Listing`, which any
//!   thread can use to append records to a `Vec<u8>`. A [`BoardWriter`] sends them to stdout.
//! - To take a partial board, flatten [`PartialOptions`].
//! - To draw in the same style, use `queenside::notation::svg`.

mod formats;
mod input;
mod partial;
mod writer;

pub use formats::{BaseOption, BoardFormat, MixedFormat};
pub use partial::PartialOptions;
pub use writer::BoardWriter;

use super::failure::Failure;

#[derive(Debug, clap::Subcommand)]
pub enum Command {}

impl Command {
    pub fn run(&self) -> Result<(), Failure> {
        match *self {}
    }
}
