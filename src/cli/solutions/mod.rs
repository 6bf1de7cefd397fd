//! Commands that search for solutions.

mod heatmap;
mod list;

use queenside::Method;
use queenside::board::Placement;
use queenside::queens::search::solutions::Partial;
use queenside::simd::LaneKernel;

use super::boards::{BaseOption, PartialOptions, optional_size};
use super::failure::Failure;
use super::method::KernelChoice;
use super::session::SessionOptions;

pub const NO_CLASSES_OF_PARTIAL_BOARDS: &str = "turning or mirroring a partial board gives a different board";

#[derive(Debug, clap::Subcommand)]
pub enum Command {
    /// Print every solution, in lexicographic order
    List(list::Args),
    /// Show how many solutions pass through each square
    Heatmap(heatmap::Args),
}

impl Command {
    pub fn run(&self) -> Result<(), Failure> {
        match self {
            Command::List(args) => list::run(args),
            Command::Heatmap(args) => heatmap::run(args),
        }
    }
}

/// The board to search, and how.
#[derive(Debug, clap::Args)]
struct SearchOptions {
    /// Board size from 1 to 32; a --board file can give it instead
    #[arg(required_unless_present = "board", allow_negative_numbers = true)]
    size: Option<String>,

    /// Instruction set; auto is the fastest that this CPU has
    #[arg(long, value_enum, ignore_case = true, default_value = "auto")]
    kernel: KernelChoice,

    #[command(flatten)]
    base: BaseOption,

    #[command(flatten)]
    partial: PartialOptions,

    #[command(flatten)]
    session: SessionOptions,
}

impl SearchOptions {
    fn board(&self) -> Result<(Partial, Placement), Failure> {
        let (size, given) = self.partial.placement(optional_size(self.size.as_deref())?, &self.base)?;
        Ok((Partial::new(size, &given.pieces, &given.forbidden), given))
    }

    fn kernel(&self) -> Result<LaneKernel, Failure> {
        Ok(Method { kernel: self.kernel.kernel(), ..Method::default() }.lane_kernel()?)
    }
}
