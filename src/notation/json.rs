//! The parts that JSON objects about boards share.

use serde::{Serialize, Serializer};

use super::Base;
use crate::board::{Dimensions, Square};

/// The value of `n`: a number for a square board, and a string such as `"5x9"` for any other.
pub(crate) struct Size(pub Dimensions);

impl Serialize for Size {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        match self.0.side() {
            Some(side) => side.serialize(serializer),
            None => serializer.collect_str(&self.0),
        }
    }
}

/// `[row,column]`.
pub(crate) type Pair = [usize; 2];

pub(crate) fn pair(square: Square, base: Base) -> Pair {
    [base.show(square.row), base.show(square.column)]
}

/// One object, with its keys in the order of its fields and no line end.
pub(crate) fn line(record: &impl Serialize) -> String {
    serde_json::to_string(record).expect("a record has only named fields, numbers and text")
}
