//! The last rows of a search, in a fixed order, and the numbers that name their solutions.

use super::Solution;
use super::lines::Lines;
use super::partial::{Partial, RowOrder};
use crate::board::{Square, bits};

/// The most rows of an ending. Its paths are below 12!, which fits a 32-bit lane.
pub const MOST_ROWS: usize = 12;

/// Names a solution of an ending. For each row it holds which of the row's safe squares was taken,
/// as a digit in the factorial number system, so paths sort in the order of the search.
pub type Path = u32;

/// What a row adds to a path for each safe square that it skips: the factorial of its level.
pub const PLACE_VALUES: [Path; MOST_ROWS] = {
    let (mut values, mut level) = ([1; MOST_ROWS], 1);
    while level < MOST_ROWS {
        values[level] = values[level - 1] * level as Path;
        level += 1;
    }
    values
};

/// A row's level is the number of rows that are filled after it.
pub struct Ending {
    board: Partial,
    pub levels: usize,
    /// The row at each level.
    rows: [usize; MOST_ROWS],
    /// The safe squares at each level.
    pub safe: [u32; MOST_ROWS],
}

impl Ending {
    /// `board` has at most [`MOST_ROWS`] rows left.
    pub fn new(board: Partial, order: RowOrder) -> Self {
        let (levels, mut rows) = (board.rows_left(), [0; MOST_ROWS]);
        for (level, row) in (0..levels).rev().zip(bits(board.open_rows())) {
            rows[level] = row;
        }
        rows[..levels].sort_unstable_by_key(|&row| std::cmp::Reverse(board.rank(row, order)));
        Ending { board, levels, rows, safe: rows.map(|row| board.safe(row)) }
    }

    pub fn free_columns(&self) -> u32 {
        self.board.free_columns()
    }

    /// How many rows apart two levels are.
    #[inline(always)]
    pub fn gap(&self, level: usize, other: usize) -> u32 {
        self.rows[level].abs_diff(self.rows[other]) as u32
    }

    /// Replays the search along `path`. `None` if it leads nowhere.
    #[inline(always)]
    pub fn solution(&self, mut path: Path) -> Option<Solution> {
        let mut solution = self.board.queens;
        let mut lines = Lines::default();
        for level in (0..self.levels).rev() {
            let row = self.rows[level];
            let mut safe = self.safe[level] & !lines.attacked(row);
            while path >= PLACE_VALUES[level] {
                path -= PLACE_VALUES[level];
                safe &= safe.wrapping_sub(1);
            }
            let column = bits(safe).next()?;
            lines = lines.with(Square::new(row, column));
            solution.columns[row] = column as u8;
        }
        Some(solution)
    }
}
