//! The range of counts that the colours span.

#[derive(Debug, Clone, Copy)]
pub struct Scale {
    pub least: u128,
    pub most: u128,
}

impl Scale {
    /// `None` if there are no counts.
    pub fn spanning(counts: impl Iterator<Item = u128>) -> Option<Scale> {
        let counts: Vec<u128> = counts.collect();
        Some(Scale { least: *counts.iter().min()?, most: *counts.iter().max()? })
    }

    /// Both ends, and up to `room` round counts between them that keep clear of the ends.
    pub fn ticks(self, room: u128) -> impl Iterator<Item = u128> {
        let Scale { least, most } = self;
        let mut round_steps = (0..=37).flat_map(|power| [1, 2, 5].map(|digit| digit * 10u128.pow(power)));
        let step = round_steps.find(|&step| step >= (most - least).div_ceil(room)).unwrap_or(most);
        let inner = (least / step + 1..most.div_ceil(step)).map(move |multiple| multiple * step);
        inner.filter(move |&count| 2 * (count - least).min(most - count) >= step).chain([least, most])
    }

    /// From 0 for the least count to 1 for the most.
    pub fn position(self, count: u128) -> f64 {
        match self.most - self.least {
            0 => 0.5,
            range => (count - self.least) as f64 / range as f64,
        }
    }
}

#[cfg(test)]
mod tests {
    use super::Scale;

    #[test]
    fn ticks_are_round_and_keep_clear_of_the_ends() {
        assert!(Scale { least: 4, most: 18 }.ticks(8).eq([6, 8, 10, 12, 14, 16, 4, 18]));
        assert!(Scale { least: 695, most: 2187 }.ticks(4).eq([1000, 1500, 695, 2187]));
        assert!(Scale { least: 1, most: 2 }.ticks(2).eq([1, 2]));
    }
}
