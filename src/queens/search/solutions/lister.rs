//! Solutions in lexicographic order, from many threads and in bounded memory.
//!
//! One walk cuts the search into numbered batches. Threads search them in any order, and a finished
//! batch waits until those before it have been delivered. Threads may run only a few batches ahead,
//! so a slow reader slows the search and nothing piles up.

use std::collections::BTreeMap;
use std::ops::ControlFlow;
use std::sync::{Condvar, Mutex, PoisonError};
use std::time::Duration;

use super::Solution;
use super::ending::{Ending, MOST_ROWS};
use super::frontier::Frontier;
use super::partial::{Partial, RowOrder};
use super::walk::{Leaf, Walk};
use crate::board::{Square, Symmetry};
use crate::exec::{Controls, Job, Tally, UnitId, Watch, Worker, lock};
use crate::simd::LaneKernel;
use crate::{Error, Kernel, Size};

const BATCHES_AHEAD_PER_THREAD: usize = 4;
/// How long a thread that has run ahead sleeps before it checks for cancelling.
const PATIENCE: Duration = Duration::from_millis(20);

/// Lists one set of solutions.
pub struct Lister {
    /// The solutions of each board come before those of the next.
    boards: Vec<Partial>,
    least_of_class_only: bool,
}

impl Lister {
    pub fn completions(board: Partial) -> Self {
        Lister { boards: vec![board], least_of_class_only: false }
    }

    /// The least solution of each class under the eight symmetries.
    pub fn classes(size: Size) -> Self {
        // Some symmetry takes each queen on the rim to the top row. So in the least image, none of
        // them is nearer to a corner than the top row's queen.
        let board = |first: usize| {
            let nearer = (0..first).flat_map(|column| {
                Symmetry::all().map(|symmetry| symmetry.apply(Square::new(0, column), size.get()))
            });
            Partial::empty(size).forbidding(nearer).with(Square::new(0, first))
        };
        Lister { boards: (0..size.get().div_ceil(2)).map(board).collect(), least_of_class_only: true }
    }

    /// Searches until the end, or until `deliver` breaks, and returns the number of threads used.
    /// Each batch of solutions goes through `prepare` on any thread, and then to `deliver` in order.
    pub fn run<T: Send>(
        &self,
        kernel: LaneKernel,
        controls: &Controls,
        prepare: impl Fn(Vec<Solution>) -> T + Sync,
        mut deliver: impl FnMut(T) -> ControlFlow<()> + Send,
    ) -> Result<usize, Error> {
        let is_one_batch = self.boards.iter().all(|board| board.rows_left() <= MOST_ROWS);
        let mut leaves =
            self.boards.iter().flat_map(|&board| Walk::new(board, RowOrder::TopFirst, batch_rows(board)));
        let run = Run {
            lister: self,
            kernel,
            threads: if is_one_batch { 1 } else { controls.thread_count() },
            prepare: &prepare,
            source: Mutex::new(Source { leaves: &mut leaves, next: 0 }),
            outlet: Mutex::new(Outlet {
                deliver: &mut deliver,
                next: 0,
                waiting: BTreeMap::new(),
                is_closed: false,
            }),
            delivered: Condvar::new(),
        };
        Ok(controls.run(&run)?.threads)
    }
}

/// The rows left in a batch. Solutions are rarer on larger boards, so their batches can be deeper
/// and still take milliseconds and hold thousands of solutions, not millions.
fn batch_rows(board: Partial) -> usize {
    MOST_ROWS + board.size().get().saturating_sub(MOST_ROWS) / 5
}

/// The number of batches is not known ahead, so the job is one unit with a part for each thread.
struct Run<'a, T> {
    lister: &'a Lister,
    kernel: LaneKernel,
    threads: usize,
    prepare: &'a (dyn Fn(Vec<Solution>) -> T + Sync),
    source: Mutex<Source<'a>>,
    outlet: Mutex<Outlet<'a, T>>,
    delivered: Condvar,
}

struct Source<'a> {
    leaves: &'a mut (dyn Iterator<Item = Leaf> + Send),
    next: u64,
}

struct Outlet<'a, T> {
    deliver: &'a mut (dyn FnMut(T) -> ControlFlow<()> + Send),
    next: u64,
    /// `None` for a batch without solutions.
    waiting: BTreeMap<u64, Option<T>>,
    is_closed: bool,
}

impl<T: Send> Run<'_, T> {
    /// The next batch and its number. A dead end is a batch too, so that this never takes long.
    fn take(&self) -> Option<(u64, Leaf)> {
        let mut source = lock(&self.source);
        source.next += 1;
        Some((source.next - 1, source.leaves.next()?))
    }

    fn search(&self, board: Partial, frontier: &mut Frontier) -> Option<T> {
        let mut solutions = Vec::new();
        if board.rows_left() <= MOST_ROWS {
            frontier.list(&Ending::new(board, RowOrder::TopFirst), &mut solutions);
        } else {
            // Solutions are rare here, so the smaller search is worth sorting them afterwards.
            for board in Walk::new(board, RowOrder::TightestFirst, MOST_ROWS).filter_map(|leaf| leaf.board) {
                frontier.list(&Ending::new(board, RowOrder::TightestFirst), &mut solutions);
            }
            solutions.sort_unstable();
        }
        if self.lister.least_of_class_only {
            solutions.retain(Solution::is_least_of_class);
        }
        (!solutions.is_empty()).then(|| (self.prepare)(solutions))
    }

    /// Hands in a batch, and waits while too many are undelivered. Returns whether more are wanted.
    fn hand_in(&self, number: u64, batch: Option<T>, watch: &Watch) -> Result<bool, Error> {
        let mut outlet = lock(&self.outlet);
        outlet.waiting.insert(number, batch);
        if outlet.next == number {
            outlet.deliver_in_order();
            self.delivered.notify_all();
        }
        while !outlet.is_closed && outlet.waiting.len() >= BATCHES_AHEAD_PER_THREAD * self.threads {
            watch.check()?;
            outlet = self.delivered.wait_timeout(outlet, PATIENCE).unwrap_or_else(PoisonError::into_inner).0;
        }
        Ok(!outlet.is_closed)
    }
}

impl<T> Outlet<'_, T> {
    fn deliver_in_order(&mut self) {
        while !self.is_closed
            && let Some(batch) = self.waiting.remove(&self.next)
        {
            self.next += 1;
            self.is_closed = batch.is_some_and(|batch| (self.deliver)(batch).is_break());
        }
    }
}

impl<T: Send> Job for Run<'_, T> {
    fn units(&self) -> u64 {
        1
    }

    fn parts(&self, _: UnitId) -> u64 {
        self.threads as u64
    }

    fn most_workers(&self) -> usize {
        self.threads
    }

    fn kernel(&self) -> Kernel {
        self.kernel.kernel()
    }

    fn worker(&self) -> Box<dyn Worker + '_> {
        Box::new(self)
    }
}

impl<T: Send> Worker for &Run<'_, T> {
    fn compute(&mut self, _: UnitId, _: u64, watch: &mut Watch) -> Result<Tally, Error> {
        let mut frontier = Frontier::new(self.kernel);
        let parts_per_board = self.threads as f64 / self.lister.boards.len() as f64;
        while let Some((number, Leaf { board, share })) = self.take() {
            if !self.hand_in(number, board.and_then(|board| self.search(board, &mut frontier)), watch)? {
                break;
            }
            watch.advance(share * parts_per_board)?;
        }
        Ok(Tally::default())
    }
}
