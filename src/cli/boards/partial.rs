//! The options that describe a partial board.

use std::path::PathBuf;

use queenside::Size;
use queenside::board::{Piece, Placement, Square};
use queenside::puzzle::first_conflict;

use super::BaseOption;
use super::input::InputFormat;
use crate::cli::failure::Failure;

const HEADING: &str = "Partial board";

/// `--place`, `--forbid`, `--board` and `--input-format`. Flatten a [`BaseOption`] beside it.
#[derive(Debug, clap::Args)]
pub struct PartialOptions {
    /// Put a queen on ROW,COLUMN, or on a chess square such as a1; may be repeated
    #[arg(long, value_name = "SQUARE", help_heading = HEADING)]
    place: Vec<String>,

    /// Keep a square empty; may be repeated
    #[arg(long, value_name = "SQUARE", help_heading = HEADING)]
    forbid: Vec<String>,

    /// Read queens and forbidden squares from a file that holds one board; - is stdin
    #[arg(long, value_name = "FILE", help_heading = HEADING)]
    board: Option<PathBuf>,

    /// The notation of the --board file
    #[arg(long, value_name = "FORMAT", value_enum, ignore_case = true, default_value_t)]
    #[arg(requires = "board", help_heading = HEADING)]
    input_format: InputFormat,
}

impl PartialOptions {
    /// The name of a partial-board option that was given, if any, for messages.
    pub fn first_given(&self) -> Option<&'static str> {
        let options = [
            ("--place", !self.place.is_empty()),
            ("--forbid", !self.forbid.is_empty()),
            ("--board", self.board.is_some()),
        ];
        options.into_iter().find_map(|(name, is_given)| is_given.then_some(name))
    }

    /// The board that the options describe, which is empty if none was given. No queen on it
    /// attacks another or stands on a forbidden square.
    ///
    /// With no `size`, the file gives it, and without a file that is a refusal. This may be called
    /// for several sizes: the file is read once.
    pub fn placement(&self, size: Option<Size>, base: &BaseOption) -> Result<(Size, Placement), Failure> {
        if self.board.is_some() {
            return Err(Failure::request("--board is not available yet"));
        }
        let size = size.ok_or_else(|| Failure::request("give a size, or a file with --board"))?;
        let squares = |texts: &[String]| -> Result<Vec<Square>, Failure> {
            let line = |text: &str| base.get().line(text.parse().ok()?, size.get());
            let square = |text: &str| {
                let (row, column) = text.split_once(',')?;
                Some(Square::new(line(row)?, line(column)?))
            };
            let mut squares = (texts.iter())
                .map(|text| square(text).ok_or_else(|| Failure::request(format!("invalid square '{text}'"))))
                .collect::<Result<Vec<_>, _>>()?;
            squares.sort_unstable();
            squares.dedup();
            Ok(squares)
        };
        let mut board = Placement::new(size.get(), Piece::Queen, squares(&self.place)?);
        board.forbidden = squares(&self.forbid)?;
        match first_conflict(&board) {
            Some(conflict) => Err(Failure::request(conflict.describe(board.piece, base.get()))),
            None => Ok((size, board)),
        }
    }
}
