//! What a join is asked for: one colour's counts in many cells.

use super::counters::Layout;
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
    pub fn layout(&self) -> Layout {
        Layout::new(
            self.sliced.slides,
            self.sliced.lists(),
            self.streamed.columns.sets.len() * self.streamed.pitch,
        )
    }

    pub fn counters(&self) -> usize {
        self.layout().counters
    }
}
