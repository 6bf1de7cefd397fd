//! Counts one colour in every cell of a step, by loading its two quarters and joining them.

use super::colour::Colour;
use super::counters::{Counter, Table};
use super::dense::DenseJoin;
use super::slabs::{Slabs, Workbench};
use super::sparse::{Raise, SparseJoin, raise_pending};
use super::stream::{Order, Stream};
use crate::error::Error;
use crate::exec::{Stopwatch, Watch};
use crate::queens::colour::tuning::{Join, Tuning};
use crate::simd::Bytes;

pub struct Joiner {
    tuning: Tuning,
    slabs: [Slabs; 2],
    /// The slices before those, if small. The blocks of an even board go back and forth between two.
    earlier: [Slabs; 2],
    bench: Workbench,
    stream: Stream,
    dense: DenseJoin,
    sparse: SparseJoin,
    pending: Vec<u32>,
}

/// How much of each join the caller asks for.
pub enum Pace<'a> {
    Whole,
    /// All of it too, for a caller that reports the progress itself.
    Unreported,
    /// Evenly spaced slabs, in a step that stands for `weight` steps.
    Sample {
        random: &'a mut fastrand::Rng,
        stopwatch: &'a mut dyn Stopwatch,
        weight: f64,
    },
}

/// The slabs that a sample joins with each stream.
const SAMPLED_SLABS: usize = 256;

impl Joiner {
    pub fn new(tuning: Tuning) -> Self {
        Joiner {
            tuning,
            slabs: Default::default(),
            earlier: Default::default(),
            bench: Workbench::default(),
            stream: Stream::default(),
            dense: DenseJoin::default(),
            sparse: SparseJoin::default(),
            pending: Vec::new(),
        }
    }

    /// Frees the slices. Layers share out the memory differently, so one's must go before the next's grow.
    pub fn start_layer(&mut self) {
        (self.slabs, self.earlier, self.bench) = Default::default();
    }

    /// Adds the colour's counts to `counters`. Mostly the slice and the stream are one load each.
    pub fn tabulate<V: Bytes, C: Counter>(
        &mut self,
        colour: &Colour,
        counters: &mut [C],
        watch: &mut Watch,
        pace: &mut Pace,
    ) -> Result<(), Error> {
        let table = &mut Table { counters, layout: colour.layout() };
        let slabs = &mut self.slabs[colour.index];
        if !slabs.hold(&colour.sliced) && slabs.slots_reserved() <= colour.most_slots / 16 {
            std::mem::swap(slabs, &mut self.earlier[colour.index]);
        }
        loop {
            let is_last =
                self.slabs[colour.index].advance::<V>(colour, &self.tuning, &mut self.bench, watch)?;
            self.stream.start(&colour.streamed);
            let slabs = self.slabs[colour.index].count();
            let order = Order::for_join(colour.join, slabs, &self.tuning);
            while self.stream.advance::<V>(&colour.streamed, order, self.tuning.streamed_slots) {
                if colour.join == Join::Sparse {
                    self.stream.relabel(|list| table.layout.position(0, list));
                }
                self.join::<V, C>(colour, table, watch, pace)?;
                let [from, to] = if matches!(pace, Pace::Unreported) { [0.0; 2] } else { colour.progress };
                watch.reach(from + (to - from) * self.stream.lister.progress(&colour.streamed))?;
            }
            if is_last {
                return Ok(());
            }
        }
    }

    fn join<V: Bytes, C: Counter>(
        &mut self,
        colour: &Colour,
        table: &mut Table<C>,
        watch: &Watch,
        pace: &mut Pace,
    ) -> Result<(), Error> {
        let slabs = &self.slabs[colour.index];
        let (count, mut first, mut every) = (slabs.count(), 0, 1);
        if let Pace::Sample { random, stopwatch, weight } = pace {
            every = (count / SAMPLED_SLABS).max(1);
            first = random.usize(..every);
            stopwatch.lap(*weight);
        }
        for index in (first..count).step_by(every) {
            slabs.prefetch(index + every);
            match colour.join {
                Join::Dense => {
                    self.dense.count::<V, C>(&slabs.dense[index], &self.stream, self.tuning.byte_limit, table)
                }
                Join::Sparse => {
                    let slab = &slabs.sparse[index];
                    let sink = &mut Raise { table, lists: &slab.lists, pending: &mut self.pending };
                    self.sparse.find::<V, _>(&slab.planes[0], slab.shared, &self.stream, sink);
                }
            }
            watch.check()?;
        }
        raise_pending(&mut self.pending, table);
        if let Pace::Sample { stopwatch, weight, .. } = pace {
            stopwatch.lap(*weight * every as f64);
        }
        Ok(())
    }
}
