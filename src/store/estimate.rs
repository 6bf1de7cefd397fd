//! The running time of a job, from random samples of its work.

use std::sync::{Mutex, PoisonError};
use std::time::{Duration, Instant};

use rayon::prelude::*;

use crate::Error;
use crate::exec::{Controls, Sampled, Stopwatch, UnitId, Watch, lock};

/// Sampling lasts at least this long, because a few samples can agree by missing the long tail.
const SHORTEST: Duration = Duration::from_secs(3);
const LONGEST: Duration = Duration::from_secs(25);
const LEAST_SAMPLES: u64 = 100;
/// The relative standard error at which sampling stops.
const WANTED_ERROR: f64 = 0.04;
/// The relative error that no number of samples removes: clock speed, caches and other load.
const MACHINE_ERROR: f64 = 0.1;

/// Times are for one thread, in seconds.
#[derive(Debug, Clone, Copy)]
pub struct Estimate {
    pub seconds: f64,
    pub least_seconds: f64,
    pub most_seconds: f64,
    pub largest_unit_seconds: f64,
    pub samples: u64,
}

impl Estimate {
    /// Samples on all of the threads at once, so that they compete for the machine as in a real run.
    pub fn of(job: &dyn Sampled, controls: &Controls) -> Result<Estimate, Error> {
        let (moments, start) = (Mutex::new(Moments::default()), Instant::now());
        let sample = |_| {
            let mut random = fastrand::Rng::new();
            while !controls.cancel.is_cancelled() {
                let seconds = WeightedTime::of(job, &mut random)?;
                let mut moments = lock(&moments);
                moments.add(seconds);
                if moments.are_enough(start.elapsed()) {
                    return Ok(());
                }
            }
            Err(Error::Cancelled)
        };
        let cores = std::thread::available_parallelism().map_or(1, usize::from);
        let threads = controls.thread_count().min(job.most_workers()).clamp(1, cores);
        controls.in_pool(threads, || (0..threads).into_par_iter().with_max_len(1).try_for_each(sample))??;

        let moments = moments.into_inner().unwrap_or_else(PoisonError::into_inner);
        let seconds = moments.mean();
        let spread = (2.0 * moments.error().hypot(MACHINE_ERROR)).exp();
        let largest = (0..job.units()).map(|unit| job.cost(UnitId(unit))).fold(0.0, f64::max);
        Ok(Estimate {
            seconds,
            least_seconds: seconds / spread,
            most_seconds: seconds * spread,
            largest_unit_seconds: seconds * largest / job.total_cost().max(f64::MIN_POSITIVE),
            samples: moments.count,
        })
    }
}

/// The seconds that the whole job would take if a sample were typical.
struct WeightedTime {
    seconds: f64,
    lap_start: Instant,
}

impl WeightedTime {
    fn of(job: &dyn Sampled, random: &mut fastrand::Rng) -> Result<f64, Error> {
        let mut time = WeightedTime { seconds: 0.0, lap_start: Instant::now() };
        Watch::unobserved(|watch| job.sample(random, &mut time, watch))?;
        Ok(time.seconds)
    }
}

impl Stopwatch for WeightedTime {
    fn lap(&mut self, weight: f64) {
        let now = Instant::now();
        self.seconds += weight * (now - std::mem::replace(&mut self.lap_start, now)).as_secs_f64();
    }
}

#[derive(Default)]
struct Moments {
    count: u64,
    sum: f64,
    sum_of_squares: f64,
}

impl Moments {
    fn add(&mut self, sample: f64) {
        self.count += 1;
        self.sum += sample;
        self.sum_of_squares += sample * sample;
    }

    fn mean(&self) -> f64 {
        self.sum / self.count as f64
    }

    /// The standard error of the mean, relative to it.
    fn error(&self) -> f64 {
        let count = self.count as f64;
        if self.count < 2 || self.sum == 0.0 {
            return 1.0;
        }
        ((count * self.sum_of_squares / self.sum.powi(2) - 1.0).max(0.0) / (count - 1.0)).sqrt()
    }

    fn are_enough(&self, elapsed: Duration) -> bool {
        let is_precise = elapsed >= SHORTEST && self.error() <= WANTED_ERROR;
        // On a small board, sampling soon takes far longer than the count would.
        let is_outrun = elapsed.as_secs_f64() >= 0.1 + 10.0 * self.mean()
            && (self.sum > 0.0 || self.count > 100 * LEAST_SAMPLES);
        elapsed >= LONGEST || (self.count >= LEAST_SAMPLES && (is_precise || is_outrun))
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    fn moments(samples: impl IntoIterator<Item = f64>) -> Moments {
        let mut moments = Moments::default();
        samples.into_iter().for_each(|sample| moments.add(sample));
        moments
    }

    #[test]
    fn the_error_is_that_of_the_mean() {
        let pair = moments([10.0, 30.0]);
        assert_eq!((pair.mean(), pair.error()), (20.0, 0.5));
    }

    #[test]
    fn a_long_tail_is_sampled_for_longer_but_not_for_ever() {
        let even = moments((0..200).map(|index| 1000.0 + f64::from(index)));
        let tailed = moments((0..200).map(|index| if index % 50 == 0 { 1e6 } else { 1.0 }));
        assert!(!even.are_enough(SHORTEST / 2) && even.are_enough(SHORTEST));
        assert!(!tailed.are_enough(SHORTEST) && tailed.are_enough(LONGEST));
    }
}
