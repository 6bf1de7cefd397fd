//! A known-answer check of a kernel's byte operations, which takes a few microseconds.

use std::sync::OnceLock;

use super::{ByteKernel, ByteTask, Bytes, MAX_LANES, vectorised};

impl ByteKernel {
    /// The fastest kernel that passes the check on this CPU.
    pub fn best() -> ByteKernel {
        static BEST: OnceLock<ByteKernel> = OnceLock::new();
        *BEST.get_or_init(|| {
            Self::available().find(|kernel| kernel.run(Check { seed: 1 })).unwrap_or(Self::PORTABLE)
        })
    }
}

/// Compares operations on random vectors with their definitions.
struct Check {
    seed: u64,
}

impl ByteTask for Check {
    type Output = bool;

    fn run<V: Bytes>(self) -> bool {
        let mut random = fastrand::Rng::with_seed(self.seed);
        let [a, b]: [[u32; MAX_LANES]; 2] = [(); 2].map(|()| std::array::from_fn(|_| random.u32(..)));
        let single_bits = a.map(|word| (word % 2) << (word >> 27));
        let mut found = [[0; MAX_LANES]; 7];
        let positions = vectorised!(V, {
            let (a, b, single_bits) = (V::load(&a), V::load(&b), V::load(&single_bits));
            let ([low, high], [first, last]) = (a.count_ones_per_half_byte(), a.interleave_bytes(b));
            let results = [low, high, a.saturating_add_bytes(b), a.max_bytes(b), first, last];
            for (result, words) in results.into_iter().zip(&mut found) {
                result.store(words);
            }
            let (selection, count) = single_bits.nonzero();
            single_bits.bit_position().store_selected(selection, &mut found[6]);
            count
        });
        let byte = |words: &[u32], at: usize| words[at / 4].to_le_bytes()[at % 4];
        let bytes_agree = (0..4 * V::LANES).all(|at| {
            let (x, y) = (byte(&a, at), byte(&b, at));
            let interleaved = |half| byte([&a, &b][at % 2], at / 16 * 16 + half + at % 16 / 2);
            let [low, high] = [x & 15, x >> 4].map(|half| half.count_ones() as u8);
            let expected = [low, high, x.saturating_add(y), x.max(y), interleaved(0), interleaved(8)];
            expected.iter().zip(&found).all(|(&expected, words)| byte(words, at) == expected)
        });
        let expected_positions = single_bits[..V::LANES].iter().filter_map(|bit| bit.checked_ilog2());
        bytes_agree && expected_positions.eq(found[6][..positions].iter().copied())
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn every_kernel_passes_with_many_seeds() {
        for seed in 0..500 {
            for kernel in ByteKernel::available() {
                assert!(kernel.run(Check { seed }), "{kernel:?} {seed}");
            }
            assert!(ByteKernel::run_at_512_bits(Check { seed }));
        }
        assert_eq!(Some(ByteKernel::best()), ByteKernel::available().next());
    }
}
