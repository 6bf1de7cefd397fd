use super::{BoardError, Dimensions, Piece, Rules, Square};

/// Pieces of one kind on a board, and the squares that must stay empty. The pieces may attack each
/// other: this is what is read, written and checked.
#[derive(Debug, Clone, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub struct Placement {
    dimensions: Dimensions,
    pub(crate) piece: Piece,
    /// Sorted, and all on the board.
    pieces: Vec<Square>,
    /// Sorted, and all on the board.
    pub(crate) forbidden: Vec<Square>,
}

impl Placement {
    /// Refuses squares off the board. A square that is named twice counts once.
    pub fn checked(
        dimensions: Dimensions,
        piece: Piece,
        pieces: impl IntoIterator<Item = Square>,
        forbidden: impl IntoIterator<Item = Square>,
    ) -> Result<Self, BoardError> {
        let mut board = Placement::on(dimensions, piece, pieces);
        board.forbidden.extend(forbidden);
        board.forbidden.sort_unstable();
        board.forbidden.dedup();
        board.pieces.dedup();
        match board.pieces.iter().chain(&board.forbidden).find(|&&square| !dimensions.contains(square)) {
            Some(&square) => Err(BoardError::OffBoard(square)),
            None => Ok(board),
        }
    }

    /// For pieces that are known to be on the board.
    pub(crate) fn on(dimensions: Dimensions, piece: Piece, pieces: impl IntoIterator<Item = Square>) -> Self {
        let mut pieces: Vec<_> = pieces.into_iter().collect();
        pieces.sort_unstable();
        Placement { dimensions, piece, pieces, forbidden: Vec::new() }
    }

    /// The same board with more pieces, on empty squares of it.
    pub(crate) fn with_pieces(&self, more: impl IntoIterator<Item = Square>) -> Self {
        let board = Placement::on(self.dimensions, self.piece, self.pieces.iter().copied().chain(more));
        Placement { forbidden: self.forbidden.clone(), ..board }
    }

    /// Refuses rules for a board of another size.
    pub(crate) fn fits(&self, rules: Rules) -> Result<(), BoardError> {
        let [board, rules] = [self.dimensions, rules.dimensions()].map(|size| (size.rows(), size.columns()));
        if board == rules { Ok(()) } else { Err(BoardError::OtherSize { board, rules }) }
    }

    /// The rows and columns.
    pub fn dimensions(&self) -> Dimensions {
        self.dimensions
    }

    /// The kind of piece.
    pub fn piece(&self) -> Piece {
        self.piece
    }

    /// Where the pieces stand, in reading order.
    pub fn pieces(&self) -> &[Square] {
        &self.pieces
    }

    /// The forbidden squares, in reading order.
    pub fn forbidden(&self) -> &[Square] {
        &self.forbidden
    }
}
