//! The board: sizes, squares, symmetries, the rules of attack, and boards to complete.

mod bits;
mod conflict;
mod dimensions;
mod error;
mod piece;
mod placement;
mod puzzle;
mod reach;
mod rules;
mod safety;
mod size;
mod square;
mod symmetry;

pub use bits::{bits, subsets};
pub use conflict::Conflict;
pub use dimensions::Dimensions;
pub use error::BoardError;
pub use piece::Piece;
pub use placement::Placement;
pub use puzzle::Puzzle;
pub(crate) use reach::{Reach, first_conflict};
pub(crate) use rules::Direction;
pub use rules::Rules;
pub use safety::{SafetyMap, Status};
pub use size::Size;
pub use square::Square;
pub use symmetry::Symmetry;
