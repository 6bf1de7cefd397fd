//! The completions of a partial board as units of work.

use std::ops::ControlFlow;

use super::ending::{Ending, MOST_ROWS};
use super::frontier::Frontier;
use super::partial::{Partial, RowOrder};
use super::walk::Walk;
use crate::board::Square;
use crate::exec::{Controls, Finished, Job, Tally, UnitId, Watch, Worker};
use crate::queens::search::subtree::Subtree;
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
        CompletionJob { kernel, starts: split(board, UNITS_WANTED) }
    }

    /// The completions in each subtree of the empty board, in order.
    pub fn subtree_totals(
        board: Partial,
        kernel: LaneKernel,
        controls: &Controls,
    ) -> Result<(Vec<(Subtree, u128)>, Finished), Error> {
        let side = board.size().get();
        let columns = (0..side).flat_map(|row0| (0..side).map(move |row1| (row0, row1)));
        let legal = columns.filter(|&(row0, row1)| side == 1 || row0.abs_diff(row1) > 1);
        let mut totals: Vec<_> =
            legal.map(|(row0, row1)| (Subtree { row0, row1: (side > 1).then_some(row1) }, 0)).collect();
        let (mut starts, mut owners) = (Vec::new(), Vec::new());
        for (index, (Subtree { row0, row1 }, _)) in totals.iter().enumerate() {
            let queens = [Some(Square::new(0, *row0)), row1.map(|column| Square::new(1, column))];
            if let Some(start) = queens.into_iter().flatten().try_fold(board, Partial::requiring) {
                starts.extend(split(start, UNITS_WANTED / totals.len()));
                owners.resize(starts.len(), index);
            }
        }
        let finished = controls.run_each(&CompletionJob { kernel, starts }, |unit, value| {
            totals[owners[unit.0 as usize]].1 += value.count;
            ControlFlow::Continue(())
        })?;
        Ok((totals, finished))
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

/// Fills whole rows until there are `wanted` boards, or until each is a single ending.
fn split(board: Partial, wanted: usize) -> Vec<Partial> {
    let mut starts = vec![board];
    for rows_left in (MOST_ROWS..board.rows_left()).rev() {
        if starts.len() >= wanted {
            break;
        }
        let deeper =
            starts.into_iter().flat_map(|start| Walk::new(start, RowOrder::TightestFirst, rows_left));
        starts = deeper.filter_map(|leaf| leaf.board).collect();
    }
    starts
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
