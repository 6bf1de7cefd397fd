//! Exact counts of bishop placements, as big integers. docs/bishops.md gives the mathematics.
//!
//! Bishops on different colours never meet, so everything is counted for one colour and multiplied.

mod formulas;
mod independent;
mod list;
mod maximal;
mod query;
mod series;
mod symmetric;
mod triangle;

pub use list::{Listing, MOST_LISTED_SIDE};
pub use query::Query;
pub use series::Emit;
pub use symmetric::{Figure, Group, Selection};
pub use triangle::Triangle;

use crate::board::Square;

/// Which placements are counted.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub enum Kind {
    /// The fewest non-attacking bishops that cover the board.
    Smallest,
    /// Non-attacking bishops that leave no room for another.
    Maximal,
    /// The fewest bishops that cover the board, attacks allowed.
    Dominating,
    /// Any number of non-attacking bishops.
    Independent,
}

/// Black is the colour of the top left corner.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub enum Colour {
    Black,
    White,
}

impl Colour {
    const BOTH: [Colour; 2] = [Colour::Black, Colour::White];

    fn of(square: Square) -> Colour {
        Colour::BOTH[(square.row + square.column) % 2]
    }

    /// The colours in play, where `None` is the whole board.
    fn chosen(colour: Option<Colour>) -> Vec<Colour> {
        colour.map_or(Colour::BOTH.to_vec(), |colour| vec![colour])
    }

    /// The most non-attacking bishops that fit on this colour.
    fn most_bishops(self, side: usize) -> usize {
        if (self, side) == (Colour::Black, 1) { 1 } else { side.saturating_sub(1) }
    }
}
