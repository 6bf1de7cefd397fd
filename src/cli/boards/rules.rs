//! The options that choose a problem of the queens family.

use queenside::board::{Dimensions, Piece, Placement, Rules};

use crate::cli::failure::Failure;

const HEADING: &str = "Rules";

/// `--queens`, `--piece` and `--torus`.
#[derive(Debug, clap::Args)]
pub struct RulesOptions {
    /// Place K queens [default: the shorter side]
    #[arg(long, value_name = "K", allow_negative_numbers = true, help_heading = HEADING)]
    queens: Option<usize>,

    /// The piece to place [default: queen]
    #[arg(long, value_enum, ignore_case = true, help_heading = HEADING)]
    piece: Option<Piece>,

    /// Wrap every move round the edges of a square board
    #[arg(long, help_heading = HEADING)]
    torus: bool,
}

impl RulesOptions {
    /// The value of `--queens`, if it was given.
    pub fn queens(&self) -> Option<usize> {
        self.queens
    }

    /// The rules for a board from a file, which may name its piece.
    pub fn rules_for(&self, board: &Placement) -> Result<Rules, Failure> {
        let rules = self.rules(board.dimensions())?;
        match (board.piece(), self.piece) {
            (Piece::Queen, _) => Ok(rules),
            (held, Some(asked)) if held != asked => {
                Err(Failure::request(format!("the file holds {held}s, but --piece is {asked}")))
            }
            (Piece::Bishop, _) if self.queens.is_some() => {
                Err(Failure::request("the file holds bishops, so --queens does not apply"))
            }
            (held, _) => Ok(rules.with_piece(held)),
        }
    }

    /// The rules on a board of this size.
    pub fn rules(&self, board: Dimensions) -> Result<Rules, Failure> {
        let flat = Rules::new(board).with_piece(self.piece.unwrap_or_default());
        let flat = flat.with_queens(self.queens.unwrap_or(flat.queens()));
        if !self.torus {
            return Ok(flat);
        }
        flat.on_torus().map_err(|_| Failure::request(format!("--torus needs a square board, not {board}")))
    }
}
