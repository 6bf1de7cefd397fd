//! Lists of heads, and the step that adds a row to them.
//!
//! A list belongs to one set of columns and one *lane*: a set d. The lists of a column set are made
//! on the [`Stage`], and go on the [`Stack`] if a further row is to be added to them.

use super::quarter::{Crossing, Head};
use crate::simd::{MAX_LANES, Planes};

/// The dead heads before the first list and after each. A dead head leaves no diagonal open.
pub const PADDING: usize = MAX_LANES;

/// One list for each lane, a fixed stride apart, with the heads' two halves in two arrays.
#[derive(Default)]
pub struct Stage {
    pub halves: [Vec<u32>; 2],
    stride: usize,
    ends: [u32; MAX_LANES],
}

impl Stage {
    /// Empties the lists, and leaves room for `longest` heads in each.
    #[inline(always)]
    pub fn clear<V: Planes>(&mut self, longest: usize) {
        if self.stride < longest + PADDING {
            self.widen(longest, V::LANES);
        }
        self.ends = std::array::from_fn(|lane| self.start(lane) as u32);
    }

    #[cold]
    fn widen(&mut self, longest: usize, lanes: usize) {
        // An odd number of cache lines spreads the lists over the cache.
        self.stride = (((longest + longest / 4).div_ceil(PADDING) + 1) | 1) * PADDING;
        self.halves = Default::default();
        self.halves = [(); 2].map(|()| vec![0; self.start(lanes)]);
    }

    #[inline(always)]
    pub fn start(&self, lane: usize) -> usize {
        PADDING + lane * self.stride
    }

    #[inline(always)]
    pub fn lens(&self) -> [u32; MAX_LANES] {
        std::array::from_fn(|lane| self.ends[lane] - self.start(lane) as u32)
    }

    pub fn push(&mut self, lane: usize, head: Head) {
        for (half, open) in self.halves.iter_mut().zip(head) {
            half[self.ends[lane] as usize] = open;
        }
        self.ends[lane] += 1;
    }

    /// Adds the heads of `shelf` that leave `square` free, each with a queen there.
    #[inline(always)]
    pub fn extend<V: Planes>(&mut self, stack: &Stack<V>, shelf: Shelf, square: Crossing) {
        let (on_falling, on_rising) = (V::splat(1 << square[0]), V::splat(1 << square[1]));
        let [fallings, risings] = &mut self.halves;
        let risings = &mut risings[..fallings.len()];
        let range = shelf.start as usize..shelf.end as usize;
        for (&[falling, rising], &lane) in stack.vectors[range.clone()].iter().zip(&stack.lanes[range]) {
            let (free, count) = on_falling.without(falling).or(on_rising.without(rising)).zero_lanes();
            let end = &mut self.ends[usize::from(lane) % MAX_LANES];
            let room = *end as usize..*end as usize + V::LANES;
            *end += count as u32;
            falling.xor(on_falling).store_selected(free, &mut fallings[room.clone()]);
            rising.xor(on_rising).store_selected(free, &mut risings[room]);
        }
    }

    /// Ends each list with dead heads, so that it can be read in whole vectors.
    #[inline(always)]
    pub fn pad<V: Planes>(&mut self) {
        for half in &mut self.halves {
            for &end in &self.ends[..V::LANES] {
                half[end as usize..][..PADDING].fill(0);
            }
        }
    }
}

/// Where the lists of one column set lie on the stack.
#[derive(Clone, Copy, Default)]
pub struct Shelf {
    start: u32,
    end: u32,
    /// The number of heads in the longest list.
    pub longest: u32,
}

/// The lists of every level that is being grown from. A vector holds heads of one lane.
pub struct Stack<V> {
    vectors: Vec<[V; 2]>,
    lanes: Vec<u8>,
    pub len: usize,
}

impl<V: Planes> Stack<V> {
    pub const BYTES_PER_VECTOR: usize = size_of::<[V; 2]>() + 1;

    pub fn with_capacity(vectors: usize) -> Self {
        Stack { vectors: Vec::with_capacity(vectors), lanes: Vec::with_capacity(vectors), len: 0 }
    }

    /// Brings the first `len` vectors into memory.
    #[inline(always)]
    pub fn touch(&mut self, len: usize) {
        if self.vectors.len() < len {
            self.vectors.resize(len, [V::splat(0); 2]);
            self.lanes.resize(len, 0);
        }
    }

    /// Copies the lists of a padded stage, unless that would take more than `most` vectors in all.
    #[inline(always)]
    pub fn push(&mut self, stage: &Stage, most: usize) -> Option<Shelf> {
        let lens = &stage.lens()[..V::LANES];
        let start = self.len;
        let end = start + lens.iter().map(|len| len.div_ceil(V::LANES as u32)).sum::<u32>() as usize;
        if end >= most {
            return None;
        }
        self.touch(end + 1);
        let longest = lens.iter().fold(0, |longest, &len| len.max(longest));
        let (vectors, lanes) = (&mut self.vectors[..=end], &mut self.lanes[..=end]);
        let [fallings, risings] = &stage.halves;
        let (risings, mut at) = (&risings[..fallings.len()], start);
        // The lanes take turns, so that `extend` seldom waits for the end of a list that it just moved.
        for taken in (0..longest).step_by(V::LANES) {
            for (lane, &len) in lens.iter().enumerate() {
                let from = stage.start(lane) + taken.min(len) as usize;
                vectors[at] = [V::load(&fallings[from..]), V::load(&risings[from..])];
                lanes[at] = lane as u8;
                at += usize::from(taken < len);
            }
        }
        self.len = end;
        Some(Shelf { start: start as u32, end: end as u32, longest })
    }
}
