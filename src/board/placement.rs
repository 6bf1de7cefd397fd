use super::Square;

#[derive(Debug, Clone, Copy, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub enum Piece {
    Queen,
    Bishop,
}

/// Pieces of one kind on a board of any side, and the squares that must stay empty.
#[derive(Debug, Clone, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub struct Placement {
    pub side: usize,
    pub piece: Piece,
    /// Sorted, and all on the board.
    pub pieces: Vec<Square>,
    /// Sorted, and all on the board.
    pub forbidden: Vec<Square>,
}

impl Placement {
    pub fn new(side: usize, piece: Piece, pieces: impl IntoIterator<Item = Square>) -> Self {
        let mut pieces: Vec<_> = pieces.into_iter().collect();
        pieces.sort_unstable();
        Placement { side, piece, pieces, forbidden: Vec::new() }
    }
}
