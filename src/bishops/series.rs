//! Takes counts from one board to the next, so that a range shares its work.

use std::collections::HashMap;

use num_bigint::BigUint;
use rayon::prelude::*;

use crate::exec::Controls;
use crate::{Error, Progress};

/// Word operations between two looks at progress, signals and finished boards: some tens of milliseconds.
const BATCH_COST: f64 = 5e7;
/// A batch cannot keep more threads busy.
const MOST_THREADS: usize = 16;

/// Receives a side or an index with its answer. It is called between reports of progress, never during one.
pub type Emit<'a, T, E> = &'a mut (dyn FnMut(usize, &T) -> Result<(), E> + Send);

/// The counts of one colour, starting on the empty board.
pub trait Series: Send {
    /// Moves to the next larger board.
    fn grow(&mut self);

    /// The total, or the counts by number of bishops.
    fn read(&self) -> Vec<BigUint>;

    /// Roughly the word operations that growing to `side` takes.
    fn cost(&self, side: usize) -> f64;
}

/// Roughly the words in one colour's count, with a few more for the cost of a call.
pub fn words(side: usize) -> f64 {
    side as f64 * (side as f64 + 1.0).log2() / 150.0 + 8.0
}

/// Makes a board's answers from what each series read on it.
pub type Finish<'a> = Box<dyn Fn(usize, Vec<Vec<BigUint>>) -> Vec<BigUint> + Send + Sync + 'a>;

pub struct Plan<'a> {
    pub series: Vec<Box<dyn Series>>,
    pub finish: Finish<'a>,
    /// Finishing a board and writing it in decimal costs about as much as this many products.
    pub products: fn(f64) -> f64,
}

impl Plan<'_> {
    /// Passes the answers for `sides` to `emit` in decimal, in the order given, each as soon as it can.
    pub fn run<E: From<Error> + Send>(
        mut self,
        sides: &[usize],
        controls: &Controls,
        emit: Emit<[String], E>,
    ) -> Result<(), E> {
        let last_use: HashMap<usize, usize> = sides.iter().copied().zip(0..).collect();
        let is_wanted = |side: usize| last_use.contains_key(&side);
        let end = sides.iter().max().map_or(0, |last| last + 1);
        let costs: Vec<f64> = (0..end).map(|side| self.cost(side, is_wanted(side))).collect();
        let total_cost: f64 = costs.iter().sum();
        let report = |fraction: f64, next_side: usize| {
            let [units_done, units] = [next_side, end].map(|side| side.saturating_sub(1) as u64);
            controls
                .on_progress
                .iter()
                .for_each(|callback| callback(Progress { fraction, units_done, units }));
        };
        let work = || {
            let (mut start, mut spent, mut emitted, mut ready) = (0, 0.0, 0, HashMap::new());
            report(0.0, 0);
            while start < end {
                if controls.cancel.is_cancelled() {
                    return Err(Error::Cancelled.into());
                }
                let (mut stop, budget) = (start, spent + BATCH_COST);
                while stop < end && spent < budget {
                    spent += costs[stop];
                    stop += 1;
                }
                ready.extend(self.batch(start..stop, &is_wanted));
                while let Some((&side, answers)) =
                    sides.get(emitted).and_then(|side| ready.get_key_value(side))
                {
                    emit(side, answers)?;
                    if last_use[&side] == emitted {
                        ready.remove(&side);
                    }
                    emitted += 1;
                }
                report(spent / total_cost, stop);
                start = stop;
            }
            Ok(())
        };
        controls.in_pool(controls.thread_count().min(MOST_THREADS), work)?
    }

    fn cost(&self, side: usize, is_wanted: bool) -> f64 {
        let finishing = if is_wanted { (self.products)(side as f64) * words(side).powi(2) } else { 0.0 };
        self.series.iter().map(|series| series.cost(side)).sum::<f64>() + finishing
    }

    /// Grows the colours side by side, then finishes the wanted boards side by side.
    fn batch(
        &mut self,
        sides: std::ops::Range<usize>,
        is_wanted: &(impl Fn(usize) -> bool + Sync),
    ) -> Vec<(usize, Vec<String>)> {
        let advance = |series: &mut Box<dyn Series>| {
            let step = |side| {
                if side > 0 {
                    series.grow();
                }
                is_wanted(side).then(|| series.read())
            };
            sides.clone().filter_map(step).collect::<Vec<_>>().into_iter()
        };
        let mut readings: Vec<_> = self.series.par_iter_mut().map(advance).collect();
        let with_readings = |side| (side, readings.iter_mut().filter_map(Iterator::next).collect());
        let boards: Vec<_> = sides.filter(|&side| is_wanted(side)).map(with_readings).collect();
        let finish = &self.finish;
        let in_decimal =
            |(side, readings)| (side, finish(side, readings).par_iter().map(BigUint::to_string).collect());
        boards.into_par_iter().map(in_decimal).collect()
    }
}
