//! The dense join, for a colour in which many pairs fit: it counts them four at a time.
//!
//! For one slab and one streamed list:
//!
//! ```text
//! for each streamed placement that avoids the slab's shared diagonals:
//!     fits = AND of the safe slots of its squares
//!     sums += the number of bits in each half byte of fits
//! ```
//!
//! Half a byte is a quad from one sliced list, so each sum belongs to one cell. The sums of a run of
//! streamed lists are transposed, and then added to a run of neighbouring counters at once.

use super::counters::{Counter, RUN, Table};
use super::planes::{MOST_VECTORS, Plane, SafeSlots, WORDS, with_queens};
use super::slabs::{DENSE_PLANES, DenseSlab, QUADS};
use super::stream::{Run, Stream};
use crate::board::bits;
use crate::simd::{Bytes, prefetch, vectorised};

const SLAB_WORDS: usize = QUADS / 4;
/// The side of the squares of bytes that vectors can transpose.
const SIDE: usize = 16;

/// For each list of a run, one byte for each quad.
#[repr(C, align(64))]
struct Sums([[u32; SLAB_WORDS]; RUN]);

impl Default for Sums {
    fn default() -> Self {
        Sums([[0; SLAB_WORDS]; RUN])
    }
}

#[derive(Default)]
pub struct DenseJoin {
    safe: SafeSlots<DENSE_PLANES>,
    /// For each word of the stream, the slots that avoid the slab's shared diagonals.
    open: Vec<u64>,
    sums: Box<Sums>,
    /// Where each quad's row of counters starts.
    row_starts: Vec<u32>,
}

impl DenseJoin {
    /// Adds each pair that fits to its counter. A byte sum that reaches `byte_limit` is not trusted.
    pub fn count<V: Bytes, C: Counter>(
        &mut self,
        slab: &DenseSlab,
        stream: &Stream,
        byte_limit: u8,
        table: &mut Table<C>,
    ) {
        self.open.resize(stream.planes.len() * WORDS / 2, 0);
        vectorised!(V, {
            self.row_starts.clear();
            self.row_starts.extend(slab.lists.iter().map(|list| list * table.layout.sliced));
            self.safe.fill::<V>(&slab.planes, &stream.squares);
            for (words, planes) in self.open.chunks_exact_mut(WORDS / 2).zip(&stream.planes) {
                let Plane(open) = planes.avoiding::<V>(slab.shared);
                for (word, &[low, high]) in words.iter_mut().zip(open.as_chunks().0) {
                    *word = u64::from(high) << 32 | u64::from(low);
                }
            }
        });
        for run in &stream.by_list.runs {
            let counters =
                bytemuck::cast_slice(&table.counters[table.layout.position(0, run.first_list) as usize..]);
            match self.sum::<V>(stream, &run.words, (counters, size_of::<C>())) {
                0 => {}
                largest if largest < byte_limit => self.add_sums::<V, C>(run, table),
                _ => self.count_in_small_steps::<V, C>(stream, run, table),
            }
        }
    }

    /// Takes at most 32 placements of each list at a time, which no byte can fail to hold.
    #[cold]
    fn count_in_small_steps<V: Bytes, C: Counter>(
        &mut self,
        stream: &Stream,
        run: &Run,
        table: &mut Table<C>,
    ) {
        for list in 0..RUN {
            for word in run.words[list]..run.words[list + 1] {
                let only_word = std::array::from_fn(|index| word + u32::from(index > list));
                let open = self.open[word as usize];
                for step in
                    [0, 32].map(|first| open & 0xffff_ffff << first).into_iter().filter(|&step| step != 0)
                {
                    self.open[word as usize] = step;
                    self.sum::<V>(stream, &only_word, (&[], 0));
                    self.add_sums::<V, C>(run, table);
                }
            }
        }
    }

    /// Fills `sums` for the lists with these words, and returns the largest sum. Meanwhile it fetches
    /// the `counters` that they go to: the table's bytes from the run on, and a counter's size.
    fn sum<V: Bytes>(&mut self, stream: &Stream, words: &[u32; RUN + 1], counters: (&[u8], usize)) -> u8 {
        with_queens!(stream.queens, QUEENS => vectorised!(V, self.sum_unrolled::<V, QUEENS>(stream, words, counters)))
    }

    #[inline(always)]
    fn sum_unrolled<V: Bytes, const QUEENS: usize>(
        &mut self,
        stream: &Stream,
        words: &[u32; RUN + 1],
        (counters, width): (&[u8], usize),
    ) -> u8 {
        let starts = &self.row_starts.as_chunks::<{ QUADS / RUN }>().0[..RUN];
        let vectors = DENSE_PLANES * Plane::vectors::<V>();
        let (safe, open, Sums(rows)) = (self.safe.entries(), &self.open[..], &mut *self.sums);
        let (all_records, first_records) = (&stream.records[..], &stream.by_list.first_records[..]);
        let mut largest = V::splat(0);
        for list in 0..RUN {
            // A few at a time: a core follows only some twenty misses at once.
            for start in starts[list] {
                prefetch(counters, start as usize * width);
                if width > 1 {
                    prefetch(counters, start as usize * width + RUN);
                }
            }
            let mut sums = [[V::splat(0); 2]; MOST_VECTORS];
            for word in words[list] as usize..words[list + 1] as usize {
                let records = &all_records[first_records[word] as usize..];
                for slot in bits(open[word]) {
                    let fits = safe.fitting::<V, QUEENS>(&records[slot].squares);
                    for (sum, fits) in sums[..vectors].iter_mut().zip(fits) {
                        let [low, high] = fits.count_ones_per_half_byte();
                        *sum = [sum[0].saturating_add_bytes(low), sum[1].saturating_add_bytes(high)];
                    }
                }
            }
            for (index, &[low, high]) in sums[..vectors].iter().enumerate() {
                low.store(&mut rows[list][index * V::LANES..]);
                high.store(&mut rows[list][(vectors + index) * V::LANES..]);
                largest = largest.max_bytes(low.max_bytes(high));
            }
        }
        let mut words = [0; WORDS];
        largest.store(&mut words);
        words[..V::LANES].iter().flat_map(|word| word.to_le_bytes()).fold(0, u8::max)
    }

    fn add_sums<V: Bytes, C: Counter>(&mut self, run: &Run, table: &mut Table<C>) {
        vectorised!(V, {
            let squares = self.sums.0.as_chunks_mut::<SIDE>().0;
            for rows in &mut *squares {
                for first_word in (0..SLAB_WORDS).step_by(V::LANES) {
                    transpose::<V>(rows, first_word);
                }
            }
            let counters = &mut table.counters[table.layout.position(0, run.first_list) as usize..];
            for (square, starts) in self.row_starts.as_chunks::<SIDE>().0[..QUADS / SIDE].iter().enumerate() {
                for (row, &start) in starts.iter().enumerate() {
                    let mut bytes = [0u8; RUN];
                    for (bytes, rows) in bytes.chunks_exact_mut(SIDE).zip(&*squares) {
                        bytes.copy_from_slice(&bytemuck::cast_slice(&rows[row])[SIDE * square..][..SIDE]);
                    }
                    let run = &mut counters[start as usize..start as usize + RUN];
                    let sums: [C; RUN] =
                        std::array::from_fn(|list| run[list].saturating_add(bytes[list].into()));
                    run.copy_from_slice(&sums);
                }
            }
        });
    }
}

/// Transposes each square of bytes within one vector's width, by four perfect shuffles.
#[inline(always)]
fn transpose<V: Bytes>(words: &mut [[u32; SLAB_WORDS]; SIDE], first_word: usize) {
    let mut rows = [V::splat(0); SIDE];
    for (row, words) in rows.iter_mut().zip(&*words) {
        *row = V::load(&words[first_word..]);
    }
    let rows = shuffle(shuffle(shuffle(shuffle(rows))));
    for (row, words) in rows.iter().zip(words) {
        row.store(&mut words[first_word..]);
    }
}

/// Written out, because as a loop it goes through memory.
#[inline(always)]
fn shuffle<V: Bytes>(rows: [V; SIDE]) -> [V; SIDE] {
    let [a, b] = rows[0].interleave_bytes(rows[8]);
    let [c, d] = rows[1].interleave_bytes(rows[9]);
    let [e, f] = rows[2].interleave_bytes(rows[10]);
    let [g, h] = rows[3].interleave_bytes(rows[11]);
    let [i, j] = rows[4].interleave_bytes(rows[12]);
    let [k, l] = rows[5].interleave_bytes(rows[13]);
    let [m, n] = rows[6].interleave_bytes(rows[14]);
    let [o, p] = rows[7].interleave_bytes(rows[15]);
    [a, b, c, d, e, f, g, h, i, j, k, l, m, n, o, p]
}
