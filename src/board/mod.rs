//! The board: sizes, squares, placements and symmetries.

mod bits;
mod placement;
mod size;
mod square;
mod symmetry;

pub use bits::{bits, subsets};
pub use placement::{Piece, Placement};
pub use size::Size;
pub use square::Square;
pub use symmetry::Symmetry;
