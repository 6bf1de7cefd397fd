//! Counts the pairs of placements on a colour's two quarters that share no diagonal.
//!
//! One quarter is *sliced*: a lane stands for a list, and a bit for one of its placements. For each
//! square of the other quarter, a vector holds the placements that leave that square safe. The other
//! quarter is *streamed*: the AND of a placement's vectors leaves the sliced placements that fit it.

use super::cells::Cells;
use super::quarter::{Board, Lists, Quarter, Spot, choose, spot};
use crate::board::Square;
use crate::error::Error;
use crate::exec::Watch;
use crate::simd::{Bytes, MAX_LANES};

/// A byte gains at most 8 from each streamed placement.
const MOST_BEFORE_A_BYTE_WRAPS: usize = 31;

/// A quarter's placements, in slabs of up to 32 from each of a vector's worth of lists.
pub struct Slices {
    /// For each slab: a vector of the placements that use each diagonal, and one of all of them.
    words: Vec<u32>,
    /// The first list of each slab.
    first_lists: Vec<usize>,
}

impl Slices {
    pub fn new(board: &Board, quarter: Quarter, Lists { spots, starts }: &Lists, lanes: usize) -> Self {
        let mut diagonals = [[0; 2]; 256];
        board.squares(quarter).for_each(|at| diagonals[usize::from(spot(at))] = board.diagonals_of(at));
        let all = board.diagonals[0] + board.diagonals[1];
        let (mut words, mut first_lists) = (Vec::new(), Vec::new());
        for first in (0..starts.len() - 1).step_by(lanes) {
            let lists = starts[first..].windows(2).take(lanes);
            let slabs = lists.clone().map(|list| (list[1] - list[0]).div_ceil(32)).max().unwrap_or(0);
            let first_slab = first_lists.len();
            first_lists.resize(first_slab + slabs, first);
            words.resize(first_lists.len() * (all + 1) * lanes, 0);
            for (lane, list) in lists.enumerate() {
                for (place, placement) in (list[0]..list[1]).enumerate() {
                    let slab = &mut words[(first_slab + place / 32) * (all + 1) * lanes + lane..];
                    let bit = 1 << (place % 32);
                    slab[all * lanes] |= bit;
                    for &spot in &spots[placement * quarter.queens..][..quarter.queens] {
                        diagonals[usize::from(spot)].iter().for_each(|line| slab[line * lanes] |= bit);
                    }
                }
            }
        }
        Slices { words, first_lists }
    }

    pub fn bytes(&self) -> usize {
        size_of_val(&self.words[..]) + size_of_val(&self.first_lists[..])
    }
}

/// Fills `cells` with a row for each streamed list, and in it a count for each sliced list.
/// A count is at most the product of two lists' lengths, which memory keeps far below 2^64.
#[inline(always)]
pub fn join<V: Bytes>(
    board: &Board,
    (streamed, lists): (Quarter, &Lists),
    (sliced, slices): (Quarter, &Slices),
    cells: &mut Cells,
    watch: &Watch,
) -> Result<(), Error> {
    let shape = [streamed, sliced].map(|it| choose(board.widths[it.column_parity], it.queens));
    cells.reset(streamed.column_parity, shape);
    let place = |square: Square| (usize::from(spot(square)), board.diagonals_of(square));
    let squares: Vec<_> = board.squares(streamed).map(place).collect();
    let (all, mut safe) = (board.diagonals[0] + board.diagonals[1], [V::splat(0); 256]);
    for (slab, &first) in slices.words.chunks_exact((all + 1) * V::LANES).zip(&slices.first_lists) {
        watch.check()?;
        let present = V::load(&slab[all * V::LANES..]);
        for &(spot, [falling, rising]) in &squares {
            let attacking = V::load(&slab[falling * V::LANES..]).or(V::load(&slab[rising * V::LANES..]));
            safe[spot] = present.without(attacking);
        }
        // With the number of queens a constant, the loop over a placement's spots unrolls.
        macro_rules! stream_with {
            ($($queens:literal)*) => {
                match streamed.queens {
                    $($queens => stream(lists, $queens, present, &safe, cells, first),)*
                    queens => stream(lists, queens, present, &safe, cells, first),
                }
            };
        }
        stream_with!(2 3 4 5 6 7);
    }
    Ok(())
}

#[inline(always)]
fn stream<V: Bytes>(lists: &Lists, queens: usize, present: V, safe: &[V; 256], cells: &mut Cells, first: usize) {
    for (row, list) in cells.rows_mut().zip(lists.starts.windows(2)) {
        let mut start = list[0];
        while start < list[1] {
            let (end, mut fits) = (list[1].min(start + MOST_BEFORE_A_BYTE_WRAPS), V::splat(0));
            if queens == 0 {
                fits = present.count_ones_per_byte();
            }
            for placement in lists.spots[start * queens..end * queens].chunks_exact(queens.max(1)) {
                fits = fits.wrapping_add(fitting(placement, safe).count_ones_per_byte());
            }
            let halves = V::splat(0x00ff_00ff);
            let fits = fits.and(halves).wrapping_add(fits.shift_right(8).and(halves));
            let mut lanes = [0; MAX_LANES];
            fits.and(V::splat(0xffff)).wrapping_add(fits.shift_right(16)).store(&mut lanes);
            for (cell, &fits) in row[first..][..V::LANES].iter_mut().zip(&lanes) {
                *cell = cell.wrapping_add(fits.into());
            }
            start = end;
        }
    }
}

#[inline(always)]
fn fitting<V: Bytes>(placement: &[Spot], safe: &[V; 256]) -> V {
    let mut fitting = safe[usize::from(placement[0])];
    for &spot in &placement[1..] {
        fitting = fitting.and(safe[usize::from(spot)]);
    }
    fitting
}
