//! Reads boards as people and programs write them. `docs/spec/reading.md` gives the rules.
//!
//! ```
//! use queenside::notation::read::{BoardText, Hints};
//!
//! let text = BoardText::new("n = 8\nqueens = [[0, 3], [2, 2]]");
//! let mut boards = text.boards(Hints::default());
//! let found = boards.only()?;
//! assert_eq!((found.board.dimensions().rows(), found.board.pieces().len()), (8, 2));
//! assert_eq!(boards.notes(), None);
//! # Ok::<(), queenside::notation::read::ReadError>(())
//! ```

mod columns;
mod drawing;
mod found;
mod hints;
mod keys;
mod marks;
mod notes;
mod prose;
mod reader;
mod records;
mod rulers;
mod squares;
mod statement;
mod table;
mod text;
mod tokens;
mod upright;
mod value;

pub use found::{Found, ReadError};
pub use hints::{Hints, Notation};
pub use notes::Notes;
pub use reader::Boards;
pub use text::BoardText;
use tokens::{Fault, fault};

use super::Base;
use crate::board::{Dimensions, Square};

/// The squares in a text such as `0,3`, `d8` or `0,3 1,5`, in reading order.
pub fn squares(text: &str, size: Dimensions, base: Base) -> Result<Vec<Square>, ReadError> {
    let parsed =
        squares::Squares::parse([text]).and_then(|squares| squares.on(size, base)).and_then(|squares| {
            match squares.is_empty() {
                true => fault(text, "write a square as ROW,COLUMN or as a chess name"),
                false => Ok(squares),
            }
        });
    parsed.map_err(|Fault { at, problem }| ReadError { line: 1, column: tokens::column(text, at), problem })
}
