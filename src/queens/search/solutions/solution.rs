//! One solution, and its place among its images.

use std::fmt;

use crate::Size;
use crate::board::{Square, Symmetry};

/// One way to place n non-attacking queens. Solutions of one size sort by their columns.
///
/// It is displayed as its columns with spaces between, such as `1 3 0 2`.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub struct Solution {
    pub(super) size: Size,
    /// Zero past the last row.
    pub(super) columns: [u8; Size::MAX.get()],
}

impl Solution {
    /// The column of the queen in each row, top row first. Columns count from 0.
    #[inline]
    pub fn columns(&self) -> &[u8] {
        &self.columns[..self.size.get()]
    }

    #[doc(hidden)]
    pub fn squares(&self) -> impl Iterator<Item = Square> {
        self.columns().iter().enumerate().map(|(row, &column)| Square::new(row, column.into()))
    }

    /// The number of distinct images under the eight symmetries, this one included.
    #[doc(hidden)]
    pub fn class_size(&self) -> usize {
        8 / self.images().filter(|image| image == self).count()
    }

    pub(super) fn is_least_of_class(&self) -> bool {
        self.images().all(|image| *self <= image)
    }

    fn images(&self) -> impl Iterator<Item = Solution> {
        Symmetry::all().into_iter().map(|symmetry| {
            let mut image = *self;
            for square in self.squares().map(|square| symmetry.apply(square, self.size.get())) {
                image.columns[square.row] = square.column as u8;
            }
            image
        })
    }
}

impl fmt::Display for Solution {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.pad(&self.columns().iter().map(u8::to_string).collect::<Vec<_>>().join(" "))
    }
}

impl fmt::Debug for Solution {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_tuple("Solution").field(&self.columns()).finish()
    }
}
