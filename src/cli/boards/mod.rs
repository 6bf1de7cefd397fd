//! Commands on a single board, and the options and writer for all commands that take or list boards.
//!
//! Flatten [`BaseOption`] into a command once: it serves both input and output.
//!
//! - To print boards, add a `format` field of type [`BoardFormat`], or [`MixedFormat`] if the
//!   command also prints numbers. Its `listing` method gives a `notation::Listing`, which any
//!   thread can use to append records to a `Vec<u8>`. A [`BoardWriter`] sends them to stdout.
//! - To take a partial board, flatten [`PartialOptions`].
//! - To draw in the same style, use `queenside::notation::svg`.

mod animation;
mod check;
mod find;
mod formats;
mod input;
mod partial;
mod rules;
mod show;
mod trace;
mod writer;

pub use formats::{BaseOption, BoardFormat, MixedFormat};
pub use partial::PartialOptions;
pub use rules::RulesOptions;
pub use writer::BoardWriter;

use queenside::Size;

use super::failure::Failure;
use super::output;

#[derive(Debug, clap::Subcommand)]
pub enum Command {
    /// Draw a board with its safe and attacked squares
    Show(show::Args),
    /// Follow a backtracking search step by step
    Trace(trace::Args),
    /// Print one solution, for sizes up to 10 million
    Find(find::Args),
    /// Check the boards in a file
    Check(check::Args),
}

impl Command {
    pub fn run(&self) -> Result<(), Failure> {
        match self {
            Command::Show(args) => show::run(args),
            Command::Trace(args) => trace::run(args),
            Command::Find(args) => find::run(args),
            Command::Check(args) => check::run(args),
        }
    }
}

/// Reads one size from 1 to `most`.
fn one_side(text: &str, most: usize) -> Result<usize, Failure> {
    let digits = text.trim().replace('_', "");
    digits.parse().ok().filter(|side| (1..=most).contains(side)).ok_or_else(|| {
        Failure::request(format!(
            "invalid size '{}': give one whole number from 1 to {most}",
            text.escape_debug()
        ))
    })
}

/// Reads the size of a command that can also take it from `--board`.
pub fn optional_size(text: Option<&str>) -> Result<Option<Size>, Failure> {
    text.map(|text| Ok(Size::new(one_side(text, Size::MAX.get())?)?)).transpose()
}

fn stdout_takes_escapes() -> bool {
    output::can_draw_on(std::io::stdout())
}

/// Whether stdout is a terminal that should get colour.
pub fn wants_colour() -> bool {
    stdout_takes_escapes() && std::env::var_os("NO_COLOR").is_none_or(|value| value.is_empty())
}
