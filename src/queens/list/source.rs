//! A set of solutions, and the backtracker that lists it in order.

use std::ops::ControlFlow;

use crate::board::{Puzzle, Rules, Size};
use crate::engine::Engine;
use crate::error::Error;
use crate::exec::{Controls, Watch};
use crate::queens::effort::Effort;
use crate::queens::search::solutions::{BatchSearch, Batches, Partial, Turn, class_boards};
use crate::queens::solution::Solution;
use crate::simd::LaneKernel;

/// Which solutions of a puzzle are wanted.
#[derive(Debug, Clone)]
pub struct Selection {
    pub puzzle: Puzzle,
    pub is_unique: bool,
    pub turn: Option<Turn>,
}

impl Selection {
    /// Refuses what cannot be listed.
    pub fn check(&self) -> Result<(), Error> {
        let rules = self.puzzle.rules();
        Size::new(rules.dimensions().longer_side())?;
        let refusal = if self.is_unique && !self.puzzle.is_blank() {
            "a partial board has no classes: turning or mirroring it gives a different board".to_owned()
        } else if !rules.is_classic() {
            format!("only n queens on the n x n board are listed, not {rules}")
        } else {
            return Ok(());
        };
        Err(Error::invalid(refusal))
    }

    /// The search, which has not begun. The selection has been [checked](Self::check).
    pub fn source(&self, kernel: LaneKernel) -> Source {
        let board = Partial::of(&self.puzzle).unwrap();
        let boards = if self.is_unique { class_boards(board.size()) } else { vec![board] };
        Source {
            tasks: Batches::new(&boards, self.turn),
            search: BatchSearch::new(kernel, self.turn),
            least_under: self.is_unique.then(|| self.puzzle.rules()),
            kernel,
        }
    }
}

/// An ordered search that gives its solutions in batches of a few milliseconds' work.
#[derive(Clone)]
pub struct Source {
    tasks: Batches,
    search: BatchSearch,
    /// If set, only the least solution of each class under these rules is kept.
    least_under: Option<Rules>,
    kernel: LaneKernel,
}

impl Source {
    /// Searches the next batch on this thread.
    pub fn next_batch(&mut self) -> Option<Vec<Solution>> {
        let (start, _) = self.tasks.next()?;
        Some(least(start.map(|start| self.search.list(start)).unwrap_or_default(), self.least_under))
    }

    /// Searches on many threads until the end, or until `deliver` breaks. Each batch that has
    /// solutions goes through `prepare` on any thread, and then to `deliver` in order.
    pub fn stream<T: Send>(
        self,
        controls: &Controls,
        prepare: impl Fn(Vec<Solution>) -> T + Sync,
        mut deliver: impl FnMut(T) -> ControlFlow<()> + Send,
    ) -> Result<Effort, Error> {
        let Source { tasks, search, least_under, kernel } = self;
        let (threads, prepare) = (if tasks.is_quick() { 1 } else { controls.thread_count() }, &prepare);
        let worker = || {
            let mut search = search.clone();
            move |start: Option<Partial>, _: &mut Watch| {
                let batch = least(start.map(|start| search.list(start)).unwrap_or_default(), least_under);
                Ok((!batch.is_empty()).then(|| prepare(batch)))
            }
        };
        controls.stream(tasks, threads, worker, |batch: Option<T>| {
            batch.map_or(ControlFlow::Continue(()), &mut deliver)
        })?;
        Ok(Effort { engine: Engine::Subtree, kernel: kernel.kernel(), threads, units: 1 })
    }
}

fn least(mut batch: Vec<Solution>, rules: Option<Rules>) -> Vec<Solution> {
    if let Some(rules) = rules {
        batch.retain(|solution| solution.is_least_of_class(rules));
    }
    batch
}
