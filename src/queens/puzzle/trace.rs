//! Plain row-by-row backtracking, one event at a time.

use super::{SafetyMap, Status};
use crate::board::{Placement, Square};

#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub enum Event {
    Place(Square),
    /// The next empty row has no safe square.
    DeadEnd {
        row: usize,
    },
    /// The latest queen is taken back.
    Back(Square),
    Solution,
}

#[derive(Debug, Clone, Copy)]
enum Next {
    /// Look for a safe square in the next empty row, from this column on.
    Try {
        from: usize,
    },
    Retreat,
}

/// The events of a search that fills the empty rows from the top, each from the left.
#[derive(Debug)]
pub struct Trace {
    board: Placement,
    map: SafetyMap,
    empty_rows: Vec<usize>,
    /// The queens that the search has placed, as opposed to those it was given.
    placed: Vec<Square>,
    next: Next,
}

impl Trace {
    /// The queens of `start` must not attack each other.
    pub fn new(start: Placement) -> Self {
        let empty_rows =
            (0..start.side).filter(|&row| start.pieces.iter().all(|queen| queen.row != row)).collect();
        Trace {
            map: SafetyMap::of(&start),
            board: start,
            empty_rows,
            placed: Vec::new(),
            next: Next::Try { from: 0 },
        }
    }

    /// The board after the latest event.
    pub fn board(&self) -> &Placement {
        &self.board
    }

    pub fn safety(&self) -> &SafetyMap {
        &self.map
    }

    fn place(&mut self, square: Square) -> Event {
        self.placed.push(square);
        self.board.pieces.insert(self.board.pieces.partition_point(|&queen| queen < square), square);
        (self.map, self.next) = (SafetyMap::of(&self.board), Next::Try { from: 0 });
        Event::Place(square)
    }

    fn retreat(&mut self) -> Option<Event> {
        let square = self.placed.pop()?;
        self.board.pieces.retain(|&queen| queen != square);
        (self.map, self.next) = (SafetyMap::of(&self.board), Next::Try { from: square.column + 1 });
        Some(Event::Back(square))
    }
}

impl Iterator for Trace {
    type Item = Event;

    fn next(&mut self) -> Option<Event> {
        let Next::Try { from } = std::mem::replace(&mut self.next, Next::Retreat) else {
            return self.retreat();
        };
        let Some(&row) = self.empty_rows.get(self.placed.len()) else {
            return Some(Event::Solution);
        };
        match (from..self.board.side).find(|&column| self.map.row(row)[column] == Status::Safe) {
            Some(column) => Some(self.place(Square::new(row, column))),
            None if from == 0 => Some(Event::DeadEnd { row }),
            None => self.retreat(),
        }
    }
}
