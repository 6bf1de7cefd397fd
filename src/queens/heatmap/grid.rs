//! The counts of a heat map.

use super::scale::Scale;
use crate::board::{Puzzle, Square};
use crate::queens::effort::Effort;

/// For each square, the number of a puzzle's solutions that have a queen there.
#[derive(Debug, Clone)]
pub struct Heatmap {
    puzzle: Puzzle,
    rows: Vec<Vec<u128>>,
    total: u128,
    effort: Effort,
    /// `None` if no square is shaded.
    pub(super) scale: Option<Scale>,
}

impl Heatmap {
    pub(super) fn new(puzzle: &Puzzle, rows: Vec<Vec<u128>>, total: u128, effort: Effort) -> Self {
        let map = Heatmap { puzzle: puzzle.clone(), rows, total, effort, scale: None };
        let shaded = map.squares().filter(|&(square, count)| map.is_shaded(square, count));
        Heatmap { scale: Scale::spanning(shaded.map(|(_, count)| count)), ..map }
    }

    /// The puzzle that was searched.
    pub fn puzzle(&self) -> &Puzzle {
        &self.puzzle
    }

    /// The counts, top row first.
    pub fn rows(&self) -> &[Vec<u128>] {
        &self.rows
    }

    /// Each square with its count, in reading order.
    pub fn squares(&self) -> impl Iterator<Item = (Square, u128)> {
        self.rows.iter().enumerate().flat_map(|(row, counts)| {
            counts.iter().enumerate().map(move |(column, &count)| (Square::new(row, column), count))
        })
    }

    /// The number of solutions.
    pub fn total(&self) -> u128 {
        self.total
    }

    /// How the counts were found.
    pub fn effort(&self) -> Effort {
        self.effort
    }

    /// The place of a square on the colour scale, from 0 for the least count to 1 for the most.
    ///
    /// Given queens and squares that no solution uses have none: on a partial board these extremes
    /// would squeeze all other squares into one colour.
    pub fn shade(&self, square: Square) -> Option<f64> {
        let count = *self.rows.get(square.row)?.get(square.column)?;
        self.scale.filter(|_| self.is_shaded(square, count)).map(|scale| scale.position(count))
    }

    fn is_shaded(&self, square: Square, count: u128) -> bool {
        count > 0 && !self.puzzle.given().contains(&square)
    }
}
