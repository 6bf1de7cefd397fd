//! Vectors as plain arrays, for any CPU. The compiler maps them to what the target has.

use std::array::from_fn;

use super::Lanes;

#[derive(Clone, Copy)]
pub struct Portable<const N: usize>([u32; N]);

impl<const N: usize> Portable<N> {
    #[inline(always)]
    fn zip(self, other: Self, combine: impl Fn(u32, u32) -> u32) -> Self {
        Portable(from_fn(|lane| combine(self.0[lane], other.0[lane])))
    }
}

impl<const N: usize> Lanes for Portable<N> {
    const LANES: usize = N;
    /// The place that each lane moves to.
    type Selection = [usize; N];

    #[inline(never)]
    fn outlined<R>(body: impl FnOnce() -> R) -> R {
        body()
    }

    #[inline(always)]
    fn splat(value: u32) -> Self {
        Portable([value; N])
    }

    #[inline(always)]
    fn load(from: &[u32]) -> Self {
        let from = &from[..N];
        Portable(from_fn(|lane| from[lane]))
    }

    #[inline(always)]
    fn store(self, to: &mut [u32]) {
        to[..N].copy_from_slice(&self.0);
    }

    #[inline(always)]
    fn and(self, other: Self) -> Self {
        self.zip(other, |a, b| a & b)
    }

    #[inline(always)]
    fn or(self, other: Self) -> Self {
        self.zip(other, |a, b| a | b)
    }

    #[inline(always)]
    fn xor(self, other: Self) -> Self {
        self.zip(other, |a, b| a ^ b)
    }

    #[inline(always)]
    fn without(self, other: Self) -> Self {
        self.zip(other, |a, b| a & !b)
    }

    #[inline(always)]
    fn shift_left(self, by: u32) -> Self {
        Portable(self.0.map(|lane| lane << by))
    }

    #[inline(always)]
    fn shift_right(self, by: u32) -> Self {
        Portable(self.0.map(|lane| lane >> by))
    }

    #[inline(always)]
    fn wrapping_add(self, other: Self) -> Self {
        self.zip(other, u32::wrapping_add)
    }

    #[inline(always)]
    fn wrapping_sub(self, other: Self) -> Self {
        self.zip(other, u32::wrapping_sub)
    }

    #[inline(always)]
    fn min(self, other: Self) -> Self {
        self.zip(other, Ord::min)
    }

    #[inline(always)]
    fn where_equal(self, a: Self, b: Self) -> Self {
        self.and(a.zip(b, |a, b| if a == b { u32::MAX } else { 0 }))
    }

    #[inline(always)]
    fn nonzero(self) -> ([usize; N], usize) {
        let (mut places, mut kept) = ([0; N], 0);
        for (place, lane) in places.iter_mut().zip(self.0) {
            *place = kept;
            kept += usize::from(lane != 0);
        }
        (places, kept)
    }

    #[inline(always)]
    fn store_selected(self, places: [usize; N], to: &mut [u32]) {
        let to = &mut to[..N];
        for (place, lane) in places.into_iter().zip(self.0) {
            to[place % N] = lane;
        }
    }
}
