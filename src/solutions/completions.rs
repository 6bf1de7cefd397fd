//! The completions of a partial board as units of work.

use super::ending::{Ending, MOST_ROWS};
use super::frontier::Frontier;
use super::partial::{Partial, RowOrder};
use super::walk::Walk;
use crate::run::{Job, Tally, UnitId, Watch, Worker};
use crate::simd::LaneKernel;
use crate::{Error, Kernel};

/// Enough units to keep many cores busy to the end, although their sizes differ widely.
const UNITS_WANTED: usize = 2048;

/// Counts the solutions that contain a board's queens and avoid its forbidden squares.
pub struct CompletionJob {
    kernel: LaneKernel,
    /// One for each unit.
    starts: Vec<Partial>,
}

impl CompletionJob {
    pub fn new(board: Partial, kernel: LaneKernel) -> Self {
        let mut starts = vec![board];
        for rows_left in (MOST_ROWS..board.rows_left()).rev() {
            if starts.len() >= UNITS_WANTED {
                break;
            }
            let deeper =
                starts.into_iter().flat_map(|start| Walk::new(start, RowOrder::TightestFirst, rows_left));
            starts = deeper.filter_map(|leaf| leaf.board).collect();
        }
        CompletionJob { kernel, starts }
    }

    pub(super) fn frontier(&self) -> Frontier {
        Frontier::new(self.kernel)
    }

    /// Adds up `value` over the endings of `unit`. With fewer than 32! solutions, it cannot overflow.
    pub(super) fn sum(
        &self,
        unit: UnitId,
        watch: &mut Watch,
        mut value: impl FnMut(&Ending) -> u64,
    ) -> Result<Tally, Error> {
        let mut sum = 0;
        for leaf in Walk::new(self.starts[unit.0 as usize], RowOrder::TightestFirst, MOST_ROWS) {
            if let Some(board) = leaf.board {
                sum += u128::from(value(&Ending::new(board, RowOrder::TightestFirst)));
            }
            watch.advance(leaf.share)?;
        }
        Ok(Tally::of(sum))
    }
}

impl Job for CompletionJob {
    fn units(&self) -> u64 {
        self.starts.len() as u64
    }

    fn most_workers(&self) -> usize {
        self.starts.len()
    }

    fn kernel(&self) -> Kernel {
        self.kernel.kernel()
    }

    fn worker(&self) -> Box<dyn Worker + '_> {
        Box::new(Completer { job: self, frontier: self.frontier() })
    }
}

struct Completer<'a> {
    job: &'a CompletionJob,
    frontier: Frontier,
}

impl Worker for Completer<'_> {
    fn compute(&mut self, unit: UnitId, _: u64, watch: &mut Watch) -> Result<Tally, Error> {
        self.job.sum(unit, watch, |ending| self.frontier.count(ending))
    }
}
