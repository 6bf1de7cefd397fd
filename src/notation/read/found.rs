//! What reading gives: boards and refusals.

use super::hints::Hints;
use crate::board::{BoardError, Piece, Placement, Puzzle, Rules, Square};
use crate::notation::Base;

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

/// A board before it has a line.
#[derive(Debug)]
pub(super) struct Read {
    pub board: Placement,
    pub base: Base,
    /// How it was read, if another way was possible.
    pub doubt: Option<String>,
}

impl Read {
    pub fn new(board: Placement, base: Base) -> Self {
        Read { board, base, doubt: None }
    }

    pub fn in_doubt(self, doubt: Option<String>) -> Self {
        Read { doubt: self.doubt.or(doubt), ..self }
    }

    /// Doubts a list whose columns are all 0 or 1.
    pub fn doubting_bits(self, hints: &Hints) -> Self {
        let is_bit = |square: &Square| self.base.show(square.column) <= 1;
        let is_row = hints.notation.is_none() && self.board.pieces().len() > 3 && self.is_full();
        let doubt = "read 0s and 1s as columns; if they are a row of a matrix, give --input-format board";
        let doubt = (is_row && self.board.pieces().iter().all(is_bit)).then(|| doubt.into());
        self.in_doubt(doubt)
    }

    pub fn forbid(&mut self, squares: Vec<Square>) {
        self.board.forbidden.extend(squares);
        self.board.forbidden.sort_unstable();
        self.board.forbidden.dedup();
    }

    /// Whether each row has one piece.
    pub fn is_full(&self) -> bool {
        self.board.pieces().iter().map(|square| square.row).eq(0..self.board.dimensions().rows())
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
