//! One solution for any side, with no search.

use crate::board::{Piece, Placement, Square};

/// A solution, unless the side is 2 or 3.
///
/// The queens go down the odd columns in knight's moves, and then down the even ones. The two
/// staircases share a diagonal when the side leaves 2 or 3 on division by 6, and reordering the
/// first few columns cures that.
pub fn one_solution(side: usize) -> Option<Placement> {
    let from = |first: usize| (first..side).step_by(2);
    let (odds_from, between, evens_from, last): (_, &[usize], _, &[usize]) = match side % 6 {
        _ if side == 2 || side == 3 => return None,
        2 => (1, &[2, 0], 6, &[4]),
        3 => (3, &[1], 4, &[0, 2]),
        _ => (1, &[], 0, &[]),
    };
    let columns =
        from(odds_from).chain(between.iter().copied()).chain(from(evens_from)).chain(last.iter().copied());
    let queens = columns.enumerate().map(|(row, column)| Square::new(row, column));
    Some(Placement::new(side, Piece::Queen, queens))
}
