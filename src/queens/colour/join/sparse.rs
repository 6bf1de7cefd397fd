//! The sparse join, for a colour in which few pairs fit: it finds them one by one.
//!
//! Its slabs may mix placements of all lists, so they share many more diagonals than the dense
//! join's. For one slab:
//!
//! ```text
//! candidates = the streamed placements that avoid the slab's shared diagonals: a few in a hundred
//! for each candidate:  fits = AND of the safe slots of its squares
//! for each bit of fits:  raise the counter of the two lists
//! ```
//!
//! Each stage works on a batch in a loop of its own, as short loops overlap their waits far better.

use super::bit_queue::{BATCH, BitQueue};
use super::counters::{Counter, Table};
use super::planes::{Plane, SLOTS, SafeSlots, with_queens};
use super::slabs::SparseSlab;
use super::stream::{Record, Stream};
use crate::board::bits;
use crate::simd::{Bytes, prefetch, vectorised};

#[derive(Default)]
pub struct SparseJoin {
    candidates: BitQueue,
    tester: Tester,
}

#[derive(Default)]
struct Tester {
    safe: SafeSlots<1>,
    batch: Box<Batch>,
    fits: BitQueue,
    /// Counters that are on their way into the cache, each to be raised by one.
    pending: Vec<u32>,
}

/// The slots that fit each candidate of a batch.
struct Batch([Plane; BATCH]);

impl Default for Batch {
    fn default() -> Self {
        Batch([Plane::EMPTY; BATCH])
    }
}

impl SparseJoin {
    /// Counts the pairs that fit. The last of them reach `table` in [`SparseJoin::finish`].
    pub fn count<V: Bytes, C: Counter>(&mut self, slab: &SparseSlab, stream: &Stream, table: &mut Table<C>) {
        vectorised!(V, self.tester.safe.fill::<V>(&slab.planes, &stream.squares));
        let batches = stream.by_diagonals.shared.chunks(BATCH);
        let last = batches.len().saturating_sub(1);
        for (batch, shared) in batches.enumerate() {
            vectorised!(V, {
                let mut open = 0;
                for (number, shared) in shared.iter().enumerate() {
                    open |= u64::from(shared & slab.shared == 0) << number;
                }
                let mut pushing = self.candidates.pushing();
                for number in bits(open).map(|number| batch * BATCH + number) {
                    pushing.push::<V>(&stream.planes[number].avoiding::<V>(slab.shared), number as u32);
                }
            });
            if self.candidates.is_full() || batch == last {
                self.tester.test::<V, C>(self.candidates.drain::<V>(), slab, stream, table);
            }
        }
        self.tester.locate_fits::<V, C>(slab, table);
    }

    pub fn finish<C: Counter>(&mut self, table: &mut Table<C>) {
        self.tester.raise_pending(table);
    }
}

impl Tester {
    #[inline(never)]
    fn test<V: Bytes, C: Counter>(
        &mut self,
        candidates: &[u32],
        slab: &SparseSlab,
        stream: &Stream,
        table: &mut Table<C>,
    ) {
        let records = &stream.records[..];
        candidates.iter().take(BATCH).for_each(|&candidate| prefetch(records, candidate as usize));
        for first in (0..candidates.len()).step_by(BATCH) {
            let candidates = &candidates[first..];
            let fitting = with_queens!(stream.queens, QUEENS => vectorised!(V, self.test_batch::<V, QUEENS>(candidates, records)));
            vectorised!(V, {
                let (Batch(fits), mut pushing) = (&*self.batch, self.fits.pushing());
                for index in bits(fitting) {
                    pushing.push::<V>(&fits[index], records[candidates[index] as usize].list);
                }
            });
            if self.fits.is_full() {
                self.locate_fits::<V, C>(slab, table);
            }
        }
    }

    /// Finds the slots that fit each of the first batch of candidates, and returns the set of those with any.
    #[inline(always)]
    fn test_batch<V: Bytes, const QUEENS: usize>(&mut self, candidates: &[u32], records: &[Record]) -> u64 {
        let (safe, Batch(fits), mut fitting) = (self.safe.entries(), &mut *self.batch, 0);
        let batch = &candidates[..candidates.len().min(BATCH)];
        // The next batch, or else the last few again.
        let ahead = &candidates[..candidates.len().min(2 * BATCH)];
        let ahead = &ahead[ahead.len() - batch.len()..];
        for ((&candidate, &later), plane) in batch.iter().zip(ahead).zip(fits).rev() {
            prefetch(records, later as usize);
            let record = &records[candidate as usize];
            let (fits, mut any) = (safe.fitting::<V, QUEENS>(&record.squares), V::splat(0));
            for (index, &slots) in fits[..Plane::vectors::<V>()].iter().enumerate() {
                plane.set_vector(index, slots);
                any = any.or(slots);
            }
            fitting = fitting << 1 | u64::from(!any.is_zero());
        }
        fitting
    }

    /// Works out the counter of each queued fit. It is raised a batch later, when it has arrived.
    #[inline(never)]
    fn locate_fits<V: Bytes, C: Counter>(&mut self, slab: &SparseSlab, table: &mut Table<C>) {
        self.raise_pending(table);
        let (counters, row_length) = (&*table.counters, table.row_length as u32);
        // A fit is the streamed list times `SLOTS`, plus the slot.
        self.pending.extend(self.fits.drain::<V>().iter().map(|&fit| {
            let counter = slab.lists[fit as usize % SLOTS] * row_length + fit / SLOTS as u32;
            prefetch(counters, counter as usize);
            counter
        }));
    }

    #[inline(never)]
    fn raise_pending<C: Counter>(&mut self, table: &mut Table<C>) {
        let counters = &mut *table.counters;
        for &counter in &self.pending {
            counters[counter as usize] = counters[counter as usize].plus_one();
        }
        self.pending.clear();
    }
}
