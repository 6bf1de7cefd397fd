use std::fmt;
use std::str::FromStr;

use super::{BoardError, Size, Square};

/// The rows and columns of a board, each from 1 to [`Dimensions::MAX_SIDE`].
///
/// It is written and parsed as `8` for a square and as `5x9` for 5 rows of 9 columns.
#[derive(Debug, Clone, Copy, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub struct Dimensions {
    pub(super) rows: usize,
    pub(super) columns: usize,
}

impl Dimensions {
    /// The largest side that is read, checked or constructed. Searches have smaller limits.
    pub const MAX_SIDE: usize = 10_000_000;

    /// Checks that both sides are in range.
    #[inline]
    pub fn new(rows: usize, columns: usize) -> Result<Self, BoardError> {
        match [rows, columns].into_iter().find(|side| !(1..=Self::MAX_SIDE).contains(side)) {
            Some(side) => Err(BoardError::SideOutOfRange { side, most: Self::MAX_SIDE }),
            None => Ok(Dimensions { rows, columns }),
        }
    }

    /// A square board.
    #[inline]
    pub fn square(side: usize) -> Result<Self, BoardError> {
        Self::new(side, side)
    }

    /// The number of rows.
    pub const fn rows(self) -> usize {
        self.rows
    }

    /// The number of columns.
    pub const fn columns(self) -> usize {
        self.columns
    }

    /// The side of a square board, and `None` for any other.
    pub fn side(self) -> Option<usize> {
        (self.rows == self.columns).then_some(self.rows)
    }

    /// The greater of the two sides.
    pub fn longer_side(self) -> usize {
        self.rows.max(self.columns)
    }

    /// Whether the square is on the board.
    pub const fn contains(self, square: Square) -> bool {
        square.row < self.rows && square.column < self.columns
    }

    /// Refuses a board with a side past `most`.
    pub fn at_most(self, most: usize) -> Result<Self, BoardError> {
        let side = self.longer_side();
        if side > most { Err(BoardError::SideOutOfRange { side, most }) } else { Ok(self) }
    }

    /// Every square in reading order.
    pub(crate) fn squares(self) -> impl Iterator<Item = Square> {
        (0..self.rows).flat_map(move |row| (0..self.columns).map(move |column| Square::new(row, column)))
    }
}

impl From<Size> for Dimensions {
    fn from(size: Size) -> Self {
        Dimensions { rows: size.get(), columns: size.get() }
    }
}

impl FromStr for Dimensions {
    type Err = BoardError;

    fn from_str(text: &str) -> Result<Self, BoardError> {
        let side = |text: &str| text.trim().replace('_', "").parse().map_err(|_| BoardError::NotDimensions);
        let (rows, columns) = text.split_once(['x', 'X', '×']).unwrap_or((text, text));
        Self::new(side(rows)?, side(columns)?)
    }
}

impl fmt::Display for Dimensions {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self.side() {
            Some(side) => side.fmt(f),
            None => f.pad(&format!("{}x{}", self.rows, self.columns)),
        }
    }
}
