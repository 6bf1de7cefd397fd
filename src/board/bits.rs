//! Sets held as bit masks.

/// The positions of the set bits, lowest first.
#[inline(always)]
pub fn bits(mask: impl Into<u64>) -> impl Iterator<Item = usize> {
    let mut left = mask.into();
    std::iter::from_fn(move || {
        if left == 0 {
            return None;
        }
        let position = left.trailing_zeros() as usize;
        left &= left - 1;
        Some(position)
    })
}

/// Every mask with `members` of its lowest `width` bits set, in rising order. `width` is at most 32.
pub fn subsets(width: usize, members: usize) -> impl Iterator<Item = u32> {
    let first = (members <= width).then(|| (1u64 << members) - 1);
    // Gosper's step: carry the lowest run of ones, and move what is left of it to the bottom.
    let next = |&set: &u64| {
        let lowest = set & set.wrapping_neg();
        let carried = set + lowest;
        (set != 0).then(|| carried | (((set ^ carried) / lowest) >> 2))
    };
    std::iter::successors(first, next).take_while(move |set| set >> width == 0).map(|set| set as u32)
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn subsets_are_all_masks_of_that_weight_in_order() {
        for width in 0..=8 {
            for members in 0..=9 {
                let expected = (0..1u32 << width).filter(|set| set.count_ones() as usize == members);
                assert!(subsets(width, members).eq(expected), "{members} of {width}");
            }
        }
        assert_eq!(subsets(32, 32).collect::<Vec<_>>(), [u32::MAX]);
    }
}
