//! What a join is asked for: one colour's counts in many cells.

use super::counters::row_length;
use crate::queens::colour::lists::Quarter;
use crate::queens::colour::tuning::Join;

pub struct Colour<'a> {
    /// 0 for the fuller colour, 1 for the other.
    pub index: usize,
    pub join: Join,
    /// The most placements to slice at once.
    pub most_slots: usize,
    /// The fraction of the part that is done before this join, and after it.
    pub progress: [f64; 2],
    pub sliced: Quarter<'a>,
    pub streamed: Quarter<'a>,
}

impl Colour<'_> {
    /// The counters for each sliced list.
    pub fn row_length(&self) -> usize {
        row_length(self.streamed.columns.sets.len() * self.streamed.pitch)
    }

    pub fn counters(&self) -> usize {
        self.sliced.lists() * self.row_length()
    }

    /// How far apart the counters of neighbouring sets lie: sliced and streamed rows, then columns.
    pub fn strides(&self) -> [[usize; 2]; 2] {
        [[self.row_length(), 1], [self.sliced.pitch * self.row_length(), self.streamed.pitch]]
    }
}
