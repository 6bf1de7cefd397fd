//! The runner for ordered streams: many threads, results in order, bounded memory.
//!
//! Threads take numbered tasks and finish them in any order, and a result waits until those before
//! it have been delivered. Threads may run only a few tasks ahead, so a slow reader slows the work
//! and nothing piles up.

use std::collections::BTreeMap;
use std::ops::ControlFlow;
use std::sync::{Condvar, Mutex, PoisonError};
use std::time::Duration;

use rayon::prelude::*;

use super::controls::Controls;
use super::progress::{Monitor, Watch};
use super::runner::lock;
use crate::error::Error;

const TASKS_AHEAD_PER_THREAD: usize = 4;
/// How long a thread that has run ahead sleeps before it checks for cancelling.
const PATIENCE: Duration = Duration::from_millis(20);

impl Controls {
    /// Works through `tasks` until their end or until `deliver` breaks, which is no failure.
    ///
    /// Each task comes with its share of the whole, for the progress figure. Each of up to
    /// `most_threads` threads calls `worker` once, and gives its tasks to the function that it gets.
    /// The results go to `deliver` in the order of their tasks.
    pub(crate) fn stream<Task, Output: Send, Work>(
        &self,
        tasks: impl Iterator<Item = (Task, f64)> + Send,
        most_threads: usize,
        worker: impl Fn() -> Work + Sync,
        mut deliver: impl FnMut(Output) -> ControlFlow<()> + Send,
    ) -> Result<(), Error>
    where
        Work: FnMut(Task, &mut Watch) -> Result<Output, Error>,
    {
        let threads = self.thread_count().min(most_threads).max(1);
        let (monitor, tasks) = (self.monitor(1), Mutex::new((0..).zip(tasks.fuse())));
        let outlet = Outlet {
            queue: Mutex::new(Queue { deliver: &mut deliver, next: 0, waiting: BTreeMap::new(), end: None }),
            moved: Condvar::new(),
            most_waiting: TASKS_AHEAD_PER_THREAD * threads,
        };
        let work = || outlet.feed(|| lock(&tasks).next(), worker(), &monitor);
        monitor.report(0.0);
        if threads == 1 {
            work();
        } else {
            self.in_pool(threads, || (0..threads).into_par_iter().with_max_len(1).for_each(|_| work()))?;
        }
        lock(&outlet.queue).end.take().unwrap_or(Ok(()))?;
        monitor.finish_unit();
        monitor.report(1.0);
        Ok(())
    }
}

struct Outlet<'a, Output> {
    queue: Mutex<Queue<'a, Output>>,
    moved: Condvar,
    most_waiting: usize,
}

struct Queue<'a, Output> {
    deliver: &'a mut (dyn FnMut(Output) -> ControlFlow<()> + Send),
    next: u64,
    waiting: BTreeMap<u64, Output>,
    /// Set when the reader wants no more, or by the first failure.
    end: Option<Result<(), Error>>,
}

impl<Output> Outlet<'_, Output> {
    /// The life of one thread.
    fn feed<Task>(
        &self,
        take: impl Fn() -> Option<(u64, (Task, f64))>,
        mut work: impl FnMut(Task, &mut Watch) -> Result<Output, Error>,
        monitor: &Monitor,
    ) {
        // A thread that leaves early, even by a panic, must not keep the others waiting for its task.
        let (halt, mut watch) = (HaltOnDrop(monitor), monitor.watch());
        let outcome = std::iter::from_fn(take).try_for_each(|(number, (task, share))| {
            watch.begin_part(share)?;
            self.hand_in(number, work(task, &mut watch)?, &watch)
        });
        match outcome {
            Ok(()) => std::mem::forget(halt),
            Err(error) => _ = lock(&self.queue).end.get_or_insert(Err(error)),
        }
    }

    /// Delivers what is due, and waits while too much is not. Fails if no more is wanted.
    fn hand_in(&self, number: u64, output: Output, watch: &Watch) -> Result<(), Error> {
        let mut queue = lock(&self.queue);
        queue.waiting.insert(number, output);
        if queue.next == number {
            queue.deliver_in_order();
            self.moved.notify_all();
        }
        while queue.end.is_none() && queue.waiting.len() >= self.most_waiting {
            watch.check()?;
            queue = self.moved.wait_timeout(queue, PATIENCE).unwrap_or_else(PoisonError::into_inner).0;
        }
        if queue.end.is_none() { Ok(()) } else { Err(Error::Cancelled) }
    }
}

impl<Output> Queue<'_, Output> {
    fn deliver_in_order(&mut self) {
        while self.end.is_none()
            && let Some(output) = self.waiting.remove(&self.next)
        {
            self.next += 1;
            self.end = (self.deliver)(output).is_break().then_some(Ok(()));
        }
    }
}

struct HaltOnDrop<'a>(&'a Monitor<'a>);

impl Drop for HaltOnDrop<'_> {
    fn drop(&mut self) {
        self.0.halt();
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    /// Streams the squares of all numbers, up to one that fails, and keeps the first `wanted`.
    fn squares(threads: usize, failing: u64, wanted: usize) -> Result<Vec<u64>, Error> {
        let (controls, mut kept) = (Controls::new().threads(threads.try_into().unwrap()), Vec::new());
        let square = |n: u64, _: &mut Watch| if n == failing { Err(Error::Overflow) } else { Ok(n * n) };
        let keep = |square| {
            kept.push(square);
            if kept.len() == wanted { ControlFlow::Break(()) } else { ControlFlow::Continue(()) }
        };
        controls.stream((0..).map(|n| (n, 0.0)), usize::MAX, || square, keep).map(|()| kept)
    }

    #[test]
    fn results_come_in_order_until_the_reader_has_enough() {
        for threads in [1, 2, 5] {
            assert_eq!(squares(threads, u64::MAX, 500), Ok((0..500).map(|n| n * n).collect()));
        }
    }

    #[test]
    fn the_first_failure_ends_the_stream_and_is_reported() {
        for threads in [1, 2, 5] {
            assert_eq!(squares(threads, 77, usize::MAX), Err(Error::Overflow));
        }
    }
}
