//! Runs a job's units on rayon's threads and sums their values.
//!
//! Threads take parts strictly in order. Nested parallel iterators would let a waiting thread
//! start a new unit, and every unit in flight is work lost when a run is killed.

use std::collections::HashMap;
use std::ops::ControlFlow;
use std::sync::{Mutex, MutexGuard, PoisonError};

use rayon::prelude::*;

use super::progress::Monitor;
use super::{Controls, Job, Tally, UnitId};
use crate::error::Error;

#[derive(Debug, Clone, Copy)]
pub struct Finished {
    pub total: Tally,
    pub units: u64,
    pub threads: usize,
}

impl Controls {
    /// The number of threads that `job` runs on.
    pub(crate) fn workers_for(&self, job: &dyn Job) -> usize {
        self.thread_count().min(job.most_workers()).max(1)
    }

    /// Runs the whole job.
    pub(crate) fn run(&self, job: &dyn Job) -> Result<Finished, Error> {
        self.run_each(job, |_, _| ControlFlow::Continue(()))
    }

    /// Runs the whole job and passes each finished unit to `on_unit`, one at a time.
    /// `Break` ends the run with [`Error::Cancelled`].
    pub(crate) fn run_each(
        &self,
        job: &dyn Job,
        mut on_unit: impl FnMut(UnitId, Tally) -> ControlFlow<()> + Send,
    ) -> Result<Finished, Error> {
        self.run_units(job, &mut (0..job.units()).map(UnitId), job.units(), job.total_cost(), &mut on_unit)
    }

    /// Like [`run_each`](Self::run_each), for some distinct units, whose number and rough cost are given.
    pub(crate) fn run_units(
        &self,
        job: &dyn Job,
        units: &mut (dyn Iterator<Item = UnitId> + Send),
        unit_count: u64,
        total_cost: f64,
        on_unit: &mut (dyn FnMut(UnitId, Tally) -> ControlFlow<()> + Send),
    ) -> Result<Finished, Error> {
        let run = Run {
            job,
            total_cost: total_cost.max(f64::MIN_POSITIVE),
            monitor: self.monitor(unit_count),
            queue: Mutex::new(Queue { units, next: None }),
            ledger: Mutex::new(Ledger {
                open: HashMap::new(),
                total: Tally::default(),
                on_unit,
                failure: None,
            }),
        };
        run.monitor.report(0.0);
        let threads = self.workers_for(job);
        if threads == 1 {
            run.work();
        } else {
            self.in_pool(threads, || (0..threads).into_par_iter().with_max_len(1).for_each(|_| run.work()))?;
        }
        let mut ledger = lock(&run.ledger);
        if let Some(failure) = ledger.failure.take() {
            return Err(failure);
        }
        run.monitor.report(1.0);
        Ok(Finished { total: ledger.total, units: unit_count, threads })
    }
}

struct Run<'a> {
    job: &'a dyn Job,
    total_cost: f64,
    monitor: Monitor<'a>,
    queue: Mutex<Queue<'a>>,
    ledger: Mutex<Ledger<'a>>,
}

#[derive(Clone, Copy)]
struct Part {
    unit: UnitId,
    index: u64,
    of: u64,
}

struct Queue<'a> {
    units: &'a mut (dyn Iterator<Item = UnitId> + Send),
    next: Option<Part>,
}

impl Queue<'_> {
    fn take(&mut self, job: &dyn Job) -> Option<Part> {
        let part = match self.next {
            Some(part) => part,
            None => self.units.next().map(|unit| Part { unit, index: 0, of: job.parts(unit) })?,
        };
        self.next = (part.index + 1 < part.of).then_some(Part { index: part.index + 1, ..part });
        Some(part)
    }
}

struct Ledger<'a> {
    /// For each unit in flight, the number of its finished parts and their sum.
    open: HashMap<UnitId, (u64, Tally)>,
    total: Tally,
    on_unit: &'a mut (dyn FnMut(UnitId, Tally) -> ControlFlow<()> + Send),
    failure: Option<Error>,
}

impl Run<'_> {
    fn work(&self) {
        if let Err(error) = self.work_until_done() {
            // The first failure is the cause; the later ones are workers being halted.
            lock(&self.ledger).failure.get_or_insert(error);
            self.monitor.halt();
        }
    }

    fn work_until_done(&self) -> Result<(), Error> {
        let (mut worker, mut watch) = (self.job.worker(), self.monitor.watch());
        watch.check()?;
        let mut parts = Vec::new();
        loop {
            let mut queue = lock(&self.queue);
            parts.extend(std::iter::from_fn(|| queue.take(self.job)).take(self.job.parts_at_once()));
            drop(queue);
            if parts.is_empty() {
                return Ok(());
            }
            for part in parts.drain(..) {
                watch.begin_part(self.job.cost(part.unit) / self.total_cost / part.of as f64)?;
                let value = worker.compute(part.unit, part.index, &mut watch)?;
                self.record(part, value)?;
            }
        }
    }

    fn record(&self, part: Part, value: Tally) -> Result<(), Error> {
        let mut ledger = lock(&self.ledger);
        let (finished, sum) = ledger.open.remove(&part.unit).unwrap_or_default();
        let sum = sum.plus(value)?;
        if finished + 1 < part.of {
            ledger.open.insert(part.unit, (finished + 1, sum));
            return Ok(());
        }
        let sum = self.job.value(part.unit, sum);
        ledger.total = ledger.total.plus(sum)?;
        self.monitor.finish_unit();
        match (ledger.on_unit)(part.unit, sum) {
            ControlFlow::Continue(()) => Ok(()),
            ControlFlow::Break(()) => Err(Error::Cancelled),
        }
    }
}

/// rayon passes a callback's panic on to the caller, so poisoning adds nothing.
pub(crate) fn lock<T>(mutex: &Mutex<T>) -> MutexGuard<'_, T> {
    mutex.lock().unwrap_or_else(PoisonError::into_inner)
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::exec::{Watch, Worker};
    use crate::simd::Kernel;

    /// Ten units of three parts, each part with the same value.
    struct Constant(u128);

    impl Job for Constant {
        fn units(&self) -> u64 {
            10
        }
        fn parts(&self, _: UnitId) -> u64 {
            3
        }
        fn kernel(&self) -> Kernel {
            Kernel::Portable
        }
        fn worker(&self) -> Box<dyn Worker + '_> {
            Box::new(Constant(self.0))
        }
    }

    impl Worker for Constant {
        fn compute(&mut self, _: UnitId, _: u64, _: &mut Watch) -> Result<Tally, Error> {
            Ok(Tally::of(self.0))
        }
    }

    fn on(threads: usize) -> Controls {
        Controls { threads: std::num::NonZeroUsize::new(threads), ..Controls::default() }
    }

    #[test]
    fn sums_past_64_bits_stay_exact() {
        assert_eq!(on(3).run(&Constant(u64::MAX.into())).unwrap().total.count, 30 * u128::from(u64::MAX));
    }

    #[test]
    fn a_sum_past_128_bits_is_an_error() {
        assert_eq!(on(3).run(&Constant(u128::MAX / 20)).unwrap_err(), Error::Overflow);
    }

    #[test]
    fn each_chosen_unit_is_reported_once_with_all_its_parts() {
        let mut seen = Vec::new();
        let mut collect = |unit: UnitId, value: Tally| {
            seen.push((unit.0, value.count));
            ControlFlow::Continue(())
        };
        on(4).run_units(&Constant(5), &mut [7, 1, 4].map(UnitId).into_iter(), 3, 3.0, &mut collect).unwrap();
        seen.sort_unstable();
        assert_eq!(seen, [(1, 15), (4, 15), (7, 15)]);
    }

    #[test]
    fn a_callback_can_end_the_run() {
        assert_eq!(
            on(2).run_each(&Constant(1), |_, _| ControlFlow::Break(())).unwrap_err(),
            Error::Cancelled
        );
    }
}
