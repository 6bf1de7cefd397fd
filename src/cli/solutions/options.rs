//! What `list` and `heatmap` share.

use queenside::Size;
use queenside::board::Puzzle;

use crate::cli::boards::{BaseOption, PartialOptions, RulesOptions, optional_dimensions};
use crate::cli::failure::Failure;
use crate::cli::session::SessionOptions;

/// The board to search, and how.
#[derive(Debug, clap::Args)]
pub struct SearchOptions {
    /// Board size from 1 to 32, or rows by columns such as 5x9; a --board file can give it instead
    #[arg(required_unless_present = "board", allow_negative_numbers = true)]
    size: Option<String>,

    #[command(flatten)]
    pub base: BaseOption,

    #[command(flatten)]
    pub rules: RulesOptions,

    #[command(flatten)]
    pub partial: PartialOptions,

    #[command(flatten)]
    pub session: SessionOptions,
}

impl SearchOptions {
    pub fn puzzle(&self) -> Result<Puzzle, Failure> {
        self.partial.puzzle(
            optional_dimensions(self.size.as_deref(), Size::MAX.get())?,
            &self.rules,
            &self.base,
        )
    }
}

/// How the progress bar and `--time` name a board.
pub fn label(puzzle: &Puzzle) -> String {
    format!("n = {}", puzzle.rules().dimensions())
}
