//! Which squares can still take a piece.

use super::check::Lines;
use crate::board::{Placement, Square};

#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub enum Status {
    Queen,
    Safe,
    Attacked,
    Forbidden,
}

/// The status of every square of a board.
#[derive(Debug, Clone, PartialEq, Eq)]
pub struct SafetyMap {
    side: usize,
    statuses: Vec<Status>,
}

impl SafetyMap {
    pub fn of(board: &Placement) -> Self {
        let (side, lines) = (board.side, Lines::of(board));
        let status = |index: usize| match Square::new(index / side, index % side) {
            square if board.pieces.binary_search(&square).is_ok() => Status::Queen,
            square if board.forbidden.binary_search(&square).is_ok() => Status::Forbidden,
            square if lines.reach(square) => Status::Attacked,
            _ => Status::Safe,
        };
        SafetyMap { side, statuses: (0..side * side).map(status).collect() }
    }

    pub fn side(&self) -> usize {
        self.side
    }

    pub fn row(&self, row: usize) -> &[Status] {
        &self.statuses[row * self.side..][..self.side]
    }

    pub fn rows(&self) -> impl Iterator<Item = &[Status]> {
        self.statuses.chunks(self.side)
    }

    /// The squares with this status, in reading order.
    pub fn squares(&self, status: Status) -> impl Iterator<Item = Square> {
        let indices = (0..self.statuses.len()).filter(move |&index| self.statuses[index] == status);
        indices.map(|index| Square::new(index / self.side, index % self.side))
    }
}
