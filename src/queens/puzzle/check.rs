//! Checks a placement against the definitions.

use crate::board::{Piece, Placement, Square};
use crate::notation::{Base, noun};

/// The rows, columns and diagonals that pieces of one kind attack along.
pub(super) struct Lines {
    side: usize,
    piece: Piece,
    is_held: Vec<bool>,
}

impl Lines {
    fn new(board: &Placement) -> Self {
        Lines { side: board.side, piece: board.piece, is_held: vec![false; 6 * board.side] }
    }

    pub(super) fn of(board: &Placement) -> Self {
        let mut lines = Lines::new(board);
        board.pieces.iter().for_each(|&square| lines.hold(square));
        lines
    }

    /// Indices into `is_held`: the two diagonals, then the row and the column.
    fn through(&self, Square { row, column }: Square) -> impl Iterator<Item = usize> + use<> {
        let side = self.side;
        let lines = [row + column, 3 * side + row - column, 4 * side + row, 5 * side + column];
        lines.into_iter().take(if self.piece == Piece::Queen { 4 } else { 2 })
    }

    fn hold(&mut self, square: Square) {
        self.through(square).for_each(|line| self.is_held[line] = true);
    }

    fn reach_all_of(&self, row: usize) -> bool {
        self.is_held[4 * self.side + row]
    }

    pub(super) fn reach(&self, square: Square) -> bool {
        self.through(square).any(|line| self.is_held[line])
    }
}

#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub enum Conflict {
    Attack(Square, Square),
    OnForbidden(Square),
}

impl Conflict {
    pub fn describe(self, piece: Piece, base: Base) -> String {
        let noun = noun(piece);
        match self {
            Conflict::OnForbidden(square) => {
                format!("the {noun} at {} is on a forbidden square", base.name(square))
            }
            Conflict::Attack(first, second) => {
                let line = if first.row == second.row {
                    format!("row {}", base.show(first.row))
                } else if first.column == second.column {
                    format!("column {}", base.show(first.column))
                } else {
                    "a diagonal".to_owned()
                };
                let (first, second) = (base.name(first), base.name(second));
                format!("the {noun}s at {first} and {second} attack each other along {line}")
            }
        }
    }
}

/// The first piece in reading order that is on a forbidden square or attacks an earlier piece.
/// This takes linear time.
pub fn first_conflict(board: &Placement) -> Option<Conflict> {
    let mut lines = Lines::new(board);
    for &square in &board.pieces {
        if board.forbidden.binary_search(&square).is_ok() {
            return Some(Conflict::OnForbidden(square));
        }
        if lines.reach(square) {
            let attacks = |other: &&Square| match board.piece {
                Piece::Bishop => square.shares_diagonal(**other),
                _ => square.shares_line(**other),
            };
            return board.pieces.iter().find(attacks).map(|&other| Conflict::Attack(other, square));
        }
        lines.hold(square);
    }
    None
}

/// The first square in reading order that no piece stands on or attacks. This takes time in
/// proportion to the empty rows times the side.
pub fn first_uncovered(board: &Placement) -> Option<Square> {
    let lines = Lines::of(board);
    let rows = (0..board.side).filter(|&row| !lines.reach_all_of(row));
    rows.flat_map(|row| (0..board.side).map(move |column| Square::new(row, column)))
        .find(|&square| !lines.reach(square))
}
