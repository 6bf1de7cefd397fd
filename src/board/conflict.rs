use std::fmt;

use super::Square;

/// A way in which pieces break the rules.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
#[non_exhaustive]
pub enum Conflict {
    /// The pieces on these squares attack each other. The first comes first in reading order.
    Attack(Square, Square),
    /// A piece stands on this forbidden square.
    OnForbidden(Square),
}

impl fmt::Display for Conflict {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self {
            Conflict::Attack(first, second) => {
                write!(f, "the pieces at {first} and {second} attack each other")
            }
            Conflict::OnForbidden(square) => write!(f, "the piece at {square} is on a forbidden square"),
        }
    }
}
