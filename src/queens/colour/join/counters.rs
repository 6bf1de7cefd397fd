//! One counter for each cell: how many ways one colour can fill it.

use bytemuck::{Pod, Zeroable};

use crate::simd::Factor;

/// The dense join adds to this many neighbouring counters at once.
pub const RUN: usize = 32;
/// Without slides, a step takes this many sets of the second tile of rows. Their counters are
/// neighbours in both colours, and are multiplied as one vector.
pub const STRIP: usize = 16;

/// The counters for each sliced list, given the streamed lists. An odd number of runs keeps the rows
/// from crowding into a few sets of the cache.
pub fn row_length(lists: usize) -> usize {
    (lists.div_ceil(RUN) | 1) * RUN
}

/// One colour's counters: a row for each sliced list, with a place for each streamed list.
pub struct Table<'a, C> {
    pub counters: &'a mut [C],
    pub row_length: usize,
}

/// Memory for a table of any width. It holds only zeros between uses.
#[derive(Default)]
pub struct Store(Vec<CacheLine>);

#[derive(Clone, Copy, Pod, Zeroable)]
#[repr(C, align(64))]
struct CacheLine([u8; 64]);

impl Store {
    pub fn zeros<C: Pod>(&mut self, counters: usize) -> &mut [C] {
        let lines = (counters * size_of::<C>()).div_ceil(size_of::<CacheLine>());
        if self.0.len() < lines {
            // Freeing the old table first keeps the peak within the memory bound.
            self.0 = Vec::new();
            self.0 = vec![CacheLine::zeroed(); lines];
        }
        &mut bytemuck::cast_slice_mut(&mut self.0)[..counters]
    }
}

/// Narrow counters suit the cache. One that saturates is noticed, and the step is then done again
/// with the next width.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub enum Width {
    U8,
    U16,
    /// Never saturates: a colour has at most 12! x 12! < 2^58 placements in a cell.
    U64,
}

pub trait Counter: Factor + Pod + Default + Ord + From<u8> + Into<u64> {
    fn saturating_add(self, other: Self) -> Self;
    /// Saturates too, and compiles without a branch.
    fn plus_one(self) -> Self;
}

macro_rules! counters {
    ($($counter:ty),*) => {$(
        impl Counter for $counter {
            #[inline(always)]
            fn saturating_add(self, other: Self) -> Self {
                self.saturating_add(other)
            }

            #[inline(always)]
            fn plus_one(self) -> Self {
                self + Self::from(self < Self::MAX)
            }
        }
    )*};
}

counters!(u8, u16, u64);

/// Sets the counters to zero, and returns the largest that there was.
#[inline(always)]
pub fn clear<C: Counter>(counters: &mut [C]) -> u64 {
    counters.iter_mut().fold(C::default(), |largest, counter| largest.max(std::mem::take(counter))).into()
}
