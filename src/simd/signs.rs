//! The sign bits of 32 bytes, as one word.

#[cfg(target_arch = "x86_64")]
#[inline(always)]
pub fn sign_bits(bytes: [i8; 32]) -> u32 {
    use std::arch::x86_64::{__m128i, _mm_movemask_epi8};
    // SAFETY: any 16 bytes are a valid vector, and every x86-64 CPU has SSE2.
    unsafe {
        let [low, high]: [__m128i; 2] = std::mem::transmute(bytes);
        (_mm_movemask_epi8(low) | _mm_movemask_epi8(high) << 16) as u32
    }
}

#[cfg(not(target_arch = "x86_64"))]
#[inline(always)]
pub fn sign_bits(bytes: [i8; 32]) -> u32 {
    bytes.iter().enumerate().fold(0, |mask, (index, &byte)| mask | u32::from(byte < 0) << index)
}
