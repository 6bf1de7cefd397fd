//! The sizes, rules and partial board that `count` and `estimate` take.

use queenside::board::Puzzle;

use super::boards::{BaseOption, PartialOptions, RulesOptions};
use super::failure::Failure;
use super::sizes;

#[derive(Debug, clap::Args)]
pub struct PuzzleOptions {
    /// Board sizes from 1 to 32: 8, 1..12 (both ends included), 4,6,8, or rows by columns as 5x9 or 5x5..9
    #[arg(required_unless_present = "board", allow_negative_numbers = true)]
    sizes: Vec<String>,

    #[command(flatten)]
    rules: RulesOptions,

    #[command(flatten)]
    pub base: BaseOption,

    #[command(flatten)]
    partial: PartialOptions,
}

impl PuzzleOptions {
    /// A puzzle for each size, or else the one in the `--board` file.
    pub fn puzzles(&self) -> Result<Vec<Puzzle>, Failure> {
        let puzzle = |size| self.partial.puzzle(size, &self.rules, &self.base);
        match sizes::boards(&self.sizes)? {
            boards if boards.is_empty() => Ok(vec![puzzle(None)?]),
            boards => boards.into_iter().map(Some).map(puzzle).collect(),
        }
    }

    /// Whether one board was asked for plainly, so that the answer is bare and not a table.
    pub fn is_plain(&self) -> bool {
        self.sizes.len() <= 1 && !self.sizes.iter().any(|size| size.contains([',', '.', '-']))
    }
}
