//! Turns words into planes: bit i of each word goes to plane i.

use super::{Bytes, MAX_LANES};

/// The words that share a byte of each plane.
pub const OCTET: usize = 8;
/// The most octets in a plane, for sizing buffers.
pub const MAX_OCTETS: usize = 4 * MAX_LANES;

/// Fills byte j of every plane from the octet of `words` at `starts[j]`.
#[inline(always)]
pub fn transpose<V: Bytes>(words: &[u32], starts: &[u32; MAX_OCTETS], planes: &mut [V; 32]) {
    let last = starts[..4 * V::LANES].iter().fold(0, |last, &start| start.max(last));
    assert!(u64::from(last) + OCTET as u64 <= words.len() as u64);
    // First the bytes: vector 4w + b gets byte b of word w of every octet.
    let mut bytes = [[V::splat(0); 16]; 2];
    for (half, bytes) in bytes.iter_mut().enumerate() {
        let from = words[4 * half..].as_ptr();
        for (index, vector) in bytes.iter_mut().enumerate() {
            // SAFETY: the last octet was just checked. A check for each run would double the time.
            *vector = unsafe { V::load_runs(from, |run| starts[16 * run + index] as usize) };
        }
        *bytes = interleaved(interleaved(interleaved(interleaved(*bytes))));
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

/// One of the four rounds that transpose each square of 16 x 16 bytes.
#[inline(always)]
fn interleaved<V: Bytes>(vectors: [V; 16]) -> [V; 16] {
    let mut result = vectors;
    for (index, pair) in result.as_chunks_mut::<2>().0.iter_mut().enumerate() {
        *pair = vectors[index].interleave_bytes(vectors[index + 8]);
    }
    result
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
