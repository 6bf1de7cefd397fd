use crate::board::Square;

/// The number that people see for the first row and the first column.
#[derive(Debug, Clone, Copy, Default, PartialEq, Eq)]
pub enum Base {
    #[default]
    Zero,
    One,
}

impl Base {
    /// The number shown for a row or column.
    pub const fn show(self, line: usize) -> usize {
        line + self as usize
    }

    /// The row or column that a shown number stands for, if it is on a board of this `side`.
    pub fn line(self, shown: usize, side: usize) -> Option<usize> {
        shown.checked_sub(self as usize).filter(|&line| line < side)
    }

    /// A square as `ROW,COLUMN`.
    pub fn name(self, square: Square) -> String {
        format!("{},{}", self.show(square.row), self.show(square.column))
    }
}
