//! Turns words into planes: bit i of each word goes to plane i.

use super::{Bytes, MAX_LANES};

/// The words that share a byte of each plane.
pub const OCTET: usize = 8;
/// The most octets in a plane, for sizing buffers.
pub const MAX_OCTETS: usize = 4 * MAX_LANES;
/// The side of the squares of bytes that vectors can transpose.
pub const SQUARE_SIDE: usize = 16;

/// Fills byte j of every plane from the octet of `words` at `starts[j]`. The order of an octet's words
/// within the byte depends on the kernel.
#[inline(always)]
pub fn transpose<V: Bytes>(words: &[u32], starts: &[u32; MAX_OCTETS], planes: &mut [V; 32]) {
    assert_runs_within(words, &starts[..4 * V::LANES], OCTET);
    // SAFETY: the last octet was just checked. A check for each would double the time.
    unsafe { V::transpose_octets(words.as_ptr(), starts, planes) }
}

/// Checks that `items` has a run of `len` at each of `starts`, by checking the last.
#[inline(always)]
fn assert_runs_within<T>(items: &[T], starts: &[u32], len: usize) {
    let last = starts.iter().fold(0, |last, &start| start.max(last));
    assert!(u64::from(last) + len as u64 <= items.len() as u64);
}

/// [`Bytes::transpose_octets`], for a kernel with no instruction that transposes bits.
#[inline(always)]
pub(super) unsafe fn by_shifts<V: Bytes>(
    words: *const u32,
    starts: &[u32; MAX_OCTETS],
    planes: &mut [V; 32],
) {
    // First the bytes: vector 4w + b gets byte b of word w of every octet.
    let mut bytes = [[V::splat(0); 16]; 2];
    for (half, bytes) in bytes.iter_mut().enumerate() {
        // SAFETY: each row is half of an octet.
        *bytes = unsafe { columns_of(|row| words.add(4 * half + starts[row] as usize).cast()) };
    }
    // Then the bits, among the eight vectors that hold the same byte.
    for (byte, planes) in planes.as_chunks_mut::<8>().0.iter_mut().enumerate() {
        let mut eight = [V::splat(0); 8];
        for (word, vector) in eight.iter_mut().enumerate() {
            *vector = bytes.as_flattened()[4 * word + byte];
        }
        swap_bits::<V, 1>(&mut eight, 0x5555_5555);
        swap_bits::<V, 2>(&mut eight, 0x3333_3333);
        swap_bits::<V, 4>(&mut eight, 0x0f0f_0f0f);
        *planes = eight;
    }
}

/// The columns of a table of bytes, whose rows are the [`SQUARE_SIDE`] bytes at each of the first
/// `4 * LANES` of `starts`.
#[inline(always)]
pub fn byte_columns<V: Bytes>(bytes: &[u8], starts: &[u32]) -> [V; SQUARE_SIDE] {
    let starts = &starts[..4 * V::LANES];
    assert_runs_within(bytes, starts, SQUARE_SIDE);
    // SAFETY: the last row was just checked.
    unsafe { columns_of(|row| bytes.as_ptr().add(starts[row] as usize)) }
}

/// # Safety
///
/// [`SQUARE_SIDE`] bytes must be readable at the `start` of each of `4 * LANES` rows.
#[inline(always)]
unsafe fn columns_of<V: Bytes>(start: impl Fn(usize) -> *const u8) -> [V; SQUARE_SIDE] {
    let mut rows = [V::splat(0); SQUARE_SIDE];
    for (index, vector) in rows.iter_mut().enumerate() {
        *vector = unsafe { V::load_runs(|run| start(SQUARE_SIDE * run + index)) };
    }
    squares_transposed(rows)
}

/// Transposes each square of 16 x 16 bytes.
#[inline(always)]
pub(super) fn squares_transposed<V: Bytes>(vectors: [V; 16]) -> [V; 16] {
    interleaved(interleaved(interleaved(interleaved(vectors))))
}

/// One perfect shuffle. It is written out, because as a loop it goes through memory.
#[inline(always)]
fn interleaved<V: Bytes>(vectors: [V; 16]) -> [V; 16] {
    let [a, b] = vectors[0].interleave_bytes(vectors[8]);
    let [c, d] = vectors[1].interleave_bytes(vectors[9]);
    let [e, f] = vectors[2].interleave_bytes(vectors[10]);
    let [g, h] = vectors[3].interleave_bytes(vectors[11]);
    let [i, j] = vectors[4].interleave_bytes(vectors[12]);
    let [k, l] = vectors[5].interleave_bytes(vectors[13]);
    let [m, n] = vectors[6].interleave_bytes(vectors[14]);
    let [o, p] = vectors[7].interleave_bytes(vectors[15]);
    [a, b, c, d, e, f, g, h, i, j, k, l, m, n, o, p]
}

/// One of the three rounds that transpose each square of 8 x 8 bits.
#[inline(always)]
fn swap_bits<V: Bytes, const STEP: usize>(eight: &mut [V; 8], low: u32) {
    let low = V::splat(low);
    for pair in 0..4 {
        let first = pair / STEP * 2 * STEP + pair % STEP;
        let (x, y) = (eight[first], eight[first + STEP]);
        eight[first] = x.and(low).or(y.shift_left(STEP as u32).without(low));
        eight[first + STEP] = x.shift_right(STEP as u32).and(low).or(y.without(low));
    }
}
