//! What an engine offers: numbered units whose values add up to the answer.

use super::Watch;
use crate::error::Error;
use crate::simd::Kernel;

/// The number of a unit, from 0.
#[derive(Debug, Clone, Copy, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub struct UnitId(pub u64);

/// A number of placements and of their classes: the value of a unit of work, or a sum of them.
#[derive(Debug, Clone, Copy, Default, PartialEq, Eq)]
pub struct Tally {
    /// All placements.
    pub count: u128,
    /// Classes under the board's symmetries; 0 for a job that does not count them.
    pub unique: u128,
}

impl Tally {
    /// So many placements, with no classes counted.
    pub const fn of(count: u128) -> Self {
        Tally { count, unique: 0 }
    }

    /// The sum, unless it overflows.
    pub fn plus(self, other: Tally) -> Result<Tally, Error> {
        let sums = self.count.checked_add(other.count).zip(self.unique.checked_add(other.unique));
        sums.map(|(count, unique)| Tally { count, unique }).ok_or(Error::Overflow)
    }
}

/// Which symmetric image of each unit is searched. Both give the same values.
#[derive(Debug, Clone, Copy, Default, PartialEq, Eq)]
pub enum Route {
    #[default]
    Direct,
    /// Another image, to check the direct one.
    Image,
}

/// A count cut into units. A unit's number and value depend on mathematics alone, so they can be
/// stored. Its parts only spread it over threads, and may change with any setting.
pub trait Job: Sync {
    fn units(&self) -> u64;

    /// How many parts `unit` has; at least 1.
    fn parts(&self, _unit: UnitId) -> u64 {
        1
    }

    /// A unit's value, from the sum of its parts.
    fn value(&self, _unit: UnitId, parts: Tally) -> Tally {
        parts
    }

    /// A guess at the time `unit` takes, on any scale, for the progress figure.
    fn cost(&self, _unit: UnitId) -> f64 {
        1.0
    }

    /// The sum of all units' costs.
    fn total_cost(&self) -> f64 {
        self.units() as f64
    }

    /// The cost of the dearest unit. A job with very many units must not loop over them as this does.
    fn largest_cost(&self) -> f64 {
        (0..self.units()).map(|unit| self.cost(UnitId(unit))).fold(0.0, f64::max)
    }

    /// How many parts in a row a thread takes at once, for a job whose neighbouring parts share work.
    fn parts_at_once(&self) -> usize {
        1
    }

    /// The most threads that the job has work and memory for.
    fn most_workers(&self) -> usize {
        usize::MAX
    }

    /// The kernel of the inner loops, for a job that uses vectors.
    fn kernel(&self) -> Kernel {
        Kernel::Portable
    }

    /// The working state of one thread.
    fn worker(&self) -> Box<dyn Worker + '_>;
}

pub trait Worker {
    /// The value of one part. A part that may take over a few milliseconds calls
    /// [`Watch::advance`] as it goes.
    fn compute(&mut self, unit: UnitId, part: u64, watch: &mut Watch) -> Result<Tally, Error>;
}

/// A job whose running time can be estimated without running it.
pub trait Sampled: Job {
    /// Does a small random share of the work, and tells `stopwatch` how much of the whole job each
    /// stretch of it stands for. The mean of many such weighted times is an unbiased estimate.
    fn sample(
        &self,
        random: &mut fastrand::Rng,
        stopwatch: &mut dyn Stopwatch,
        watch: &mut Watch,
    ) -> Result<(), Error>;

    /// The most working memory that one thread uses, in bytes.
    fn memory_per_worker(&self) -> u64;
}

/// Times a sample from outside, so that no engine reads a clock.
pub trait Stopwatch {
    /// Ends a stretch of work. The whole job has `weight` times as much of its kind; a warm-up has 0.
    fn lap(&mut self, weight: f64);
}

/// A random index, drawn in proportion to these positive costs, and the inverse of its chance.
pub fn pick(random: &mut fastrand::Rng, costs: impl Iterator<Item = f64> + Clone) -> Option<(usize, f64)> {
    let total: f64 = costs.clone().sum();
    let (mut left, mut picked) = (random.f64() * total, None);
    for (index, cost) in costs.enumerate() {
        (left, picked) = (left - cost, Some((index, total / cost)));
        if left < 0.0 {
            break;
        }
    }
    picked
}
