//! Hints to the caches.

/// The bytes that a cache fetches at once.
pub const CACHE_LINE: usize = 64;

/// Asks the CPU to bring the cache line of `items[index]` near. Any index is harmless.
#[inline(always)]
pub fn prefetch<T>(items: &[T], index: usize) {
    fetch::<T, true>(items, index);
}

/// Like [`prefetch`], but only as far as the second-level cache, for data that is wanted much later.
#[inline(always)]
pub fn prefetch_early<T>(items: &[T], index: usize) {
    fetch::<T, false>(items, index);
}

#[inline(always)]
fn fetch<T, const NEAREST: bool>(items: &[T], index: usize) {
    let address = items.as_ptr().wrapping_add(index);
    // SAFETY: a prefetch never faults and changes nothing, and both are baseline instructions.
    #[cfg(target_arch = "x86_64")]
    unsafe {
        use std::arch::x86_64::{_MM_HINT_T0, _MM_HINT_T1, _mm_prefetch};
        if NEAREST {
            _mm_prefetch::<_MM_HINT_T0>(address.cast());
        } else {
            _mm_prefetch::<_MM_HINT_T1>(address.cast());
        }
    }
    #[cfg(target_arch = "aarch64")]
    unsafe {
        use std::arch::asm;
        if NEAREST {
            asm!("prfm pldl1keep, [{}]", in(reg) address, options(nostack, readonly, preserves_flags));
        } else {
            asm!("prfm pldl2keep, [{}]", in(reg) address, options(nostack, readonly, preserves_flags));
        }
    }
    #[cfg(not(any(target_arch = "x86_64", target_arch = "aarch64")))]
    let _ = address;
}
