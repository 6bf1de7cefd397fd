//! Uniformly random solutions.

use std::ops::ControlFlow;

use super::selection::Selection;
use crate::board::Size;
use crate::engine::Engine;
use crate::error::Error;
use crate::exec::{Controls, Progress};
use crate::queens::colour;
use crate::queens::effort::Effort;
use crate::queens::solution::Solution;
use crate::simd::ByteKernel;

/// A request for random solutions.
#[derive(Debug, Clone, Copy)]
pub struct Draw {
    pub count: usize,
    pub seed: u64,
}

impl Draw {
    /// Which way is taken depends on the selection alone, so that the seed decides the result.
    pub fn among(self, selection: &Selection, controls: &Controls) -> Result<(Vec<Solution>, Effort), Error> {
        let Selection { puzzle, is_unique, turn } = selection;
        if *is_unique || turn.is_some() || !colour::partial_is_faster(puzzle) {
            return self.by_rank(selection, controls);
        }
        let (rows, drawn) =
            (Size::new(puzzle.rules().rows())?, colour::sample(puzzle, self.count, self.seed, controls)?);
        let (kernel, threads) =
            (controls.kernel.unwrap_or(ByteKernel::best().kernel()), controls.thread_count());
        let effort = Effort { engine: Engine::Colour, kernel, threads, units: 2 };
        Ok((drawn.into_iter().map(|columns| Solution { rows, columns }).collect(), effort))
    }

    /// Lists the solutions once to count them, and again to pick those at random places.
    fn by_rank(self, selection: &Selection, controls: &Controls) -> Result<(Vec<Solution>, Effort), Error> {
        let (source, mut total) = (selection.source(controls)?, 0);
        let count = |batch: usize| {
            total += batch as u128;
            if self.count == 0 { ControlFlow::Break(()) } else { ControlFlow::Continue(()) }
        };
        let effort = source.clone().stream(&half(controls, 0), |batch| batch.len(), count)?;

        let (mut random, draws) =
            (fastrand::Rng::with_seed(self.seed), if total > 0 { self.count } else { 0 });
        let mut ranks: Vec<(u128, usize)> = (0..draws).map(|place| (random.u128(..total), place)).collect();
        ranks.sort_unstable();
        let (mut wanted, mut passed, mut drawn) = (ranks.into_iter().peekable(), 0, Vec::new());
        let pick = |batch: Vec<Solution>| {
            let end = passed + batch.len() as u128;
            while let Some((rank, place)) = wanted.next_if(|&(rank, _)| rank < end) {
                let solution = batch[(rank - passed) as usize];
                drawn.resize(draws, solution);
                drawn[place] = solution;
            }
            passed = end;
            if wanted.peek().is_some() { ControlFlow::Continue(()) } else { ControlFlow::Break(()) }
        };
        source.stream(&half(controls, 1), |batch| batch, pick)?;
        Ok((drawn, Effort { units: 2, ..effort }))
    }
}

/// Controls for a pass that is half of the work, after `done` others.
fn half(controls: &Controls, done: u64) -> Controls {
    let Some(callback) = controls.on_progress.clone() else { return controls.clone() };
    controls.clone().on_progress(move |Progress { fraction, units_done, .. }| {
        callback(Progress {
            fraction: (done as f64 + fraction) / 2.0,
            units_done: done + units_done,
            units: 2,
        });
    })
}
