//! What reading gives: boards, refusals, and a report of what was passed over.

use std::fmt;

use crate::board::{BoardError, Piece, Placement, Puzzle, Rules};
use crate::notation::Base;
use crate::quote::quote;

/// A board from a text.
#[derive(Debug, Clone, PartialEq, Eq)]
#[non_exhaustive]
pub struct Found {
    /// The board. Its pieces are queens unless the text names others.
    pub board: Placement,
    /// How the text counts, for messages about this board.
    pub base: Base,
    /// The line that it starts on, from 1.
    pub line: usize,
}

impl Found {
    /// The board as one to complete under `rules`. Refuses pieces that break them.
    pub fn puzzle(&self, rules: Rules) -> Result<Puzzle, ReadError> {
        let (board, piece) = (&self.board, self.board.piece());
        let refuse = |problem| ReadError { line: self.line, column: 1, problem };
        if piece == Piece::Bishop {
            return Err(refuse("the board holds bishops, but this takes queens".into()));
        }
        if piece != Piece::Queen && piece != rules.piece() {
            return Err(refuse(format!("the board holds {piece}s, so give --piece {piece}")));
        }
        if board.dimensions() != rules.dimensions() {
            return Err(refuse(format!(
                "the board's size is {}, not {}",
                board.dimensions(),
                rules.dimensions()
            )));
        }
        let puzzle = Puzzle::new(rules, board.pieces().iter().copied(), board.forbidden().iter().copied());
        puzzle.map_err(|error| match error {
            BoardError::Conflict(conflict) => refuse(self.base.describe(conflict, rules.piece())),
            _ => refuse(error.to_string()),
        })
    }
}

/// Why a text was refused, and where.
#[derive(Debug, Clone, PartialEq, Eq, thiserror::Error)]
#[error("line {line}, column {column}: {problem}")]
#[non_exhaustive]
pub struct ReadError {
    /// The line, from 1.
    pub line: usize,
    /// The character in that line, from 1.
    pub column: usize,
    /// What is wrong, without the place.
    pub problem: String,
}

/// Lines and fields that may hold data, but no board. It displays as a note for the user.
#[derive(Debug, Clone, Default, PartialEq, Eq)]
pub struct Notes {
    first: Vec<String>,
    others: usize,
}

impl Notes {
    const MOST_SHOWN: usize = 3;

    pub(super) fn add(&mut self, line: usize, text: &str) {
        if self.first.len() < Self::MOST_SHOWN {
            self.first.push(format!("{} on line {line}", quote(text)));
        } else {
            self.others += 1;
        }
    }
}

impl fmt::Display for Notes {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "skipped {}", self.first.join(", "))?;
        if self.others > 0 { write!(f, " and {} more", self.others) } else { Ok(()) }
    }
}
