//! The one reader of boards. docs/boards.md lists what it takes.
//!
//! Every parser works on slices of the file's text, so a slice is also a position in the file.

mod decode;
mod grid;
mod lists;
mod prose;
mod reader;
mod records;
mod tokens;

pub use decode::decode;
pub use reader::Reader;

use super::Base;
use crate::board::{Placement, Square};

/// The largest side of a board that is read, checked or constructed.
pub const MAX_SIDE: usize = 10_000_000;

#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub enum Notation {
    Columns,
    Coordinates,
    Grid,
    Fen,
    Json,
    Csv,
}

/// What the user has said about a file. The reader works out the rest.
#[derive(Debug, Clone, Copy, Default)]
pub struct Hints {
    pub side: Option<usize>,
    pub base: Option<Base>,
    pub notation: Option<Notation>,
    /// The pieces are fewer than the rows, so their number says nothing of the side.
    pub is_sparse: bool,
}

/// A board from a file.
#[derive(Debug, Clone, PartialEq, Eq)]
pub struct Found {
    pub board: Placement,
    /// How the file counts, for messages about this board.
    pub base: Base,
    /// The line that it starts on, from 1.
    pub line: usize,
}

#[derive(Debug, Clone, PartialEq, Eq, thiserror::Error)]
#[error("line {line}, column {column}: {problem}")]
pub struct ReadError {
    pub line: usize,
    pub column: usize,
    pub problem: String,
}

/// A problem, and the slice of the file where it starts.
#[derive(Debug)]
struct Fault<'t> {
    at: &'t str,
    problem: String,
}

type Parsed<'t, T> = Result<T, Fault<'t>>;

fn fault<'t, T>(at: &'t str, problem: impl Into<String>) -> Parsed<'t, T> {
    Err(Fault { at, problem: problem.into() })
}

impl Hints {
    fn allows(&self, notation: Notation) -> bool {
        // JSON and CSV only wrap the other notations.
        self.notation.is_none_or(|given| matches!(given, Notation::Json | Notation::Csv) || given == notation)
    }

    /// Checks the side that a board shows against the stated one.
    fn settle_side<'t>(&self, side: usize, at: &'t str) -> Parsed<'t, usize> {
        match self.side {
            Some(stated) if stated != side => {
                fault(at, format!("this board is {side} x {side}, but the stated size is {stated}"))
            }
            _ if !(1..=MAX_SIDE).contains(&side) => {
                fault(at, format!("size {side} is out of range: sizes run from 1 to {MAX_SIDE}"))
            }
            _ => Ok(side),
        }
    }
}

/// The squares in an argument such as `0,3`, `d8` or `0,3 1,5`.
pub fn squares(argument: &str, side: usize, base: Base) -> Result<Vec<Square>, String> {
    match lists::squares(argument, side, base) {
        Ok(squares) if squares.is_empty() => Err("write a square as ROW,COLUMN or as a chess name".into()),
        parsed => parsed.map_err(|fault| fault.problem),
    }
}
