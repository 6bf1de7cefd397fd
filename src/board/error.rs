use super::{Conflict, Square};

/// The reason that a board, its rules or its pieces were refused. Messages count from 0.
#[derive(Debug, Clone, PartialEq, Eq, thiserror::Error)]
#[non_exhaustive]
pub enum BoardError {
    /// The text is neither `N` nor `RxC`.
    #[error("a size is a whole number such as 8, or rows by columns such as 5x9")]
    NotDimensions,

    /// The text names no piece.
    #[error("a piece is queen, superqueen, semi-queen or bishop")]
    NotAPiece,

    /// A side is too small, or too large for the task.
    #[error("size {side} is out of range: sizes run from 1 to {most}")]
    #[non_exhaustive]
    SideOutOfRange {
        /// The side asked for.
        side: usize,
        /// The largest that the task takes.
        most: usize,
    },

    /// A torus was asked for on a board that is not square.
    #[error("a torus needs a square board")]
    OblongTorus,

    /// A puzzle was given bishops.
    #[error("this takes queens, superqueens or semi-queens, not bishops")]
    NotQueens,

    /// A square lies outside the board.
    #[error("square {0} is off the board")]
    OffBoard(Square),

    /// The rules are for a board of another size.
    #[error("the board is {} x {}, but the rules are for {} x {}", board.0, board.1, rules.0, rules.1)]
    #[non_exhaustive]
    OtherSize {
        /// The rows and columns of the board.
        board: (usize, usize),
        /// Those that the rules name.
        rules: (usize, usize),
    },

    /// The given pieces break the rules.
    #[error("{0}")]
    Conflict(Conflict),

    /// More queens are given than the rules place.
    #[error("{given} queens are given, but the rules place only {wanted}")]
    #[non_exhaustive]
    TooManyQueens {
        /// The number on the board.
        given: usize,
        /// The number that the rules place.
        wanted: usize,
    },
}
