//! The options that describe a partial board.

use std::path::PathBuf;
use std::sync::OnceLock;

use queenside::Size;
use queenside::board::{Piece, Placement};
use queenside::notation::read::{self, Found, Hints};
use queenside::queens::puzzle::first_conflict;

use super::BaseOption;
use super::input::{BoardFile, InputFormat};
use crate::cli::failure::Failure;

const HEADING: &str = "Partial board";

/// `--place`, `--forbid`, `--board` and `--input-format`. Flatten a [`BaseOption`] beside it.
#[derive(Debug, clap::Args)]
pub struct PartialOptions {
    /// Put a queen on ROW,COLUMN, or on a chess square such as a1; may be repeated
    #[arg(long, value_name = "SQUARE", allow_hyphen_values = true, help_heading = HEADING)]
    place: Vec<String>,

    /// Keep a square empty; may be repeated
    #[arg(long, value_name = "SQUARE", allow_hyphen_values = true, help_heading = HEADING)]
    forbid: Vec<String>,

    /// Read queens and forbidden squares from a file that holds one board; - is stdin
    #[arg(long, value_name = "FILE", help_heading = HEADING)]
    board: Option<PathBuf>,

    /// The notation of the --board file
    #[arg(long, value_name = "FORMAT", value_enum, ignore_case = true, default_value_t)]
    #[arg(requires = "board", help_heading = HEADING)]
    input_format: InputFormat,

    #[arg(skip)]
    file: OnceLock<BoardFile>,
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
        let (size, mut board) = match (self.read_file(size, base)?, size) {
            (Some(read), _) => read,
            (None, Some(size)) => (size, Placement::new(size.get(), Piece::Queen, [])),
            (None, None) => return Err(Failure::request("give a size, or a file with --board")),
        };
        let options =
            [("--place", &self.place, &mut board.pieces), ("--forbid", &self.forbid, &mut board.forbidden)];
        for (option, arguments, squares) in options {
            for argument in arguments {
                squares.extend(read::squares(argument, size.get(), base.get()).map_err(|problem| {
                    Failure::request(format!("invalid {option} '{}': {problem}", argument.escape_debug()))
                })?);
            }
            squares.sort_unstable();
            squares.dedup();
        }
        match first_conflict(&board) {
            Some(conflict) => Err(Failure::request(conflict.describe(board.piece, base.get()))),
            None => Ok((size, board)),
        }
    }

    fn read_file(&self, size: Option<Size>, base: &BaseOption) -> Result<Option<(Size, Placement)>, Failure> {
        let file = match (&self.board, self.file.get()) {
            (None, _) => return Ok(None),
            (Some(_), Some(file)) => file,
            (Some(path), None) => {
                let file = BoardFile::load(path)?;
                self.file.get_or_init(|| file)
            }
        };
        let Found { board, base, line } = file.only_board(Hints {
            side: size.map(Size::get),
            base: base.given(),
            notation: self.input_format.notation(),
            is_sparse: false,
        })?;
        let refuse = |problem: String| file.refusal(format_args!("line {line}: {problem}"));
        if board.piece != Piece::Queen {
            return Err(refuse("the board holds bishops, but --board takes queens".into()));
        }
        if let Some(conflict) = first_conflict(&board) {
            return Err(refuse(conflict.describe(board.piece, base)));
        }
        let size = Size::new(board.side).map_err(|error| refuse(error.to_string()))?;
        Ok(Some((size, board)))
    }
}
