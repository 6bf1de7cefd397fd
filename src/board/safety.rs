//! Which squares can still take a piece.

use super::reach::Reach;
use super::{BoardError, Dimensions, Placement, Rules, Square};

/// What a square of a [`SafetyMap`] holds, or why it cannot.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub enum Status {
    /// A piece stands here.
    Queen,
    /// One more piece could stand here.
    Safe,
    /// A piece attacks this square.
    Attacked,
    /// The square must stay empty.
    Forbidden,
}

/// The status of every square of a board.
///
/// ```
/// use queenside::board::{Puzzle, Rules, SafetyMap, Square, Status};
///
/// let puzzle = Puzzle::new(Rules::new("3".parse()?), [Square::new(0, 0)], [])?;
/// let map = SafetyMap::new(puzzle.rules(), puzzle.placement())?;
/// // Q x x
/// // x x .
/// // x . x
/// assert!(map.squares(Status::Safe).eq([Square::new(1, 2), Square::new(2, 1)]));
/// # Ok::<(), queenside::board::BoardError>(())
/// ```
#[derive(Debug, Clone, PartialEq, Eq)]
pub struct SafetyMap {
    dimensions: Dimensions,
    statuses: Vec<Status>,
}

impl SafetyMap {
    /// The largest side.
    pub const MAX_SIDE: usize = 1000;

    /// The map of `board`, whose pieces move as `rules` say and may attack each other.
    pub fn new(rules: Rules, board: &Placement) -> Result<Self, BoardError> {
        board.fits(rules)?;
        rules.dimensions().at_most(Self::MAX_SIDE)?;
        Ok(Self::of(rules, board))
    }

    /// For a board that is known to fit.
    pub(crate) fn of(rules: Rules, board: &Placement) -> Self {
        let (dimensions, reach) = (rules.dimensions(), Reach::new(rules, board.pieces()));
        let status = |square| match square {
            _ if board.pieces().binary_search(&square).is_ok() => Status::Queen,
            _ if board.forbidden().binary_search(&square).is_ok() => Status::Forbidden,
            _ if reach.contains(square) => Status::Attacked,
            _ => Status::Safe,
        };
        SafetyMap { dimensions, statuses: dimensions.squares().map(status).collect() }
    }

    /// The rows and columns.
    pub fn dimensions(&self) -> Dimensions {
        self.dimensions
    }

    /// The status of a square, if it is on the board.
    pub fn status(&self, square: Square) -> Option<Status> {
        let index = || square.row * self.dimensions.columns() + square.column;
        self.dimensions.contains(square).then(|| self.statuses[index()])
    }

    /// The statuses of each row, from the top.
    pub fn rows(&self) -> impl Iterator<Item = &[Status]> {
        self.statuses.chunks(self.dimensions.columns())
    }

    /// The squares with this status, in reading order.
    pub fn squares(&self, status: Status) -> impl Iterator<Item = Square> {
        let all = self.dimensions.squares().zip(&self.statuses);
        all.filter_map(move |(square, &own)| (own == status).then_some(square))
    }
}
