//! The plan's blocks as numbered units of work.

use std::ops::Range;
use std::sync::Mutex;

use super::part::{Part, Step};
use super::product::{CountStep, Workspace};
use crate::board::Size;
use crate::error::Error;
use crate::exec::{Job, Route, Sampled, Stopwatch, Tally, UnitId, Watch, Worker, lock};
use crate::queens::colour::join::Pace;
use crate::queens::colour::plan::one::{Layer, Plan, Shape};
use crate::queens::colour::tuning::{LARGEST_SHARING_SLICES, TURNS_PER_THREAD, Tuning, cell_cost};
use crate::simd::{ByteKernel, Kernel};

/// The most steps in a part whose first step is a large share of its time.
const SHORT_PART: usize = 12;

pub struct ColourJob {
    size: Size,
    pub(super) plan: Plan,
    kernel: ByteKernel,
    route: Route,
    tuning: Tuning,
    workers: usize,
    /// Workspaces between samples, whose times should not include the first touch of memory.
    idle: Mutex<Vec<Workspace>>,
}

impl ColourJob {
    /// A job for up to `workers` threads, each within the memory of `tuning`.
    pub fn new(size: Size, kernel: ByteKernel, route: Route, tuning: Tuning, workers: usize) -> Self {
        ColourJob {
            size,
            plan: Plan::new(size, Shape::of_plan_1),
            kernel,
            route,
            tuning,
            workers,
            idle: Mutex::default(),
        }
    }

    /// For each layer: the queens on its fuller colour, and the numbers of its blocks.
    fn layers(&self) -> Vec<(usize, Range<u64>)> {
        let mut end = 0;
        let blocks = |layer: &Layer| {
            end += layer.blocks();
            (layer.major, end - layer.blocks()..end)
        };
        self.plan.layers.iter().map(blocks).collect()
    }

    fn pieces(&self, unit: UnitId) -> impl Iterator<Item = Part<'_>> {
        let block = self.plan.block(unit);
        block
            .pieces()
            .into_iter()
            .map(move |(piece, weight)| Part::whole(block.layer, piece, weight, self.route, &self.tuning))
    }

    fn part(&self, unit: UnitId, index: u64) -> Part<'_> {
        let mut index = index as usize;
        for whole in self.pieces(unit) {
            if index < whole.parts() {
                return whole.into_part(index);
            }
            index -= whole.parts();
        }
        unreachable!("a block has as many parts as `Job::parts` says")
    }

    /// Takes one step of each kind in a random part of `unit`, which stands for `weight` units.
    fn sample_unit(
        &self,
        unit: UnitId,
        weight: f64,
        random: &mut fastrand::Rng,
        stopwatch: &mut dyn Stopwatch,
        watch: &mut Watch,
    ) -> Result<(), Error> {
        let idle = || lock(&self.idle);
        let mut workspace = idle().pop().unwrap_or_else(|| Workspace::new(self.tuning));
        let index = random.u64(..self.parts(unit));
        let (part, weight) = (self.part(unit, index), weight * self.parts(unit) as f64);
        let mut time = |part: &Part, step, weight, random: &mut fastrand::Rng| {
            stopwatch.lap(0.0);
            let pace = &mut Pace::Sample { random, stopwatch, weight };
            self.kernel.run(CountStep { part, step, workspace: &mut workspace, watch, pace })?;
            stopwatch.lap(weight);
            Ok(())
        };
        // In a short part it matters that the block before leaves buffers, and often slices, ready.
        if part.steps().len() <= SHORT_PART {
            let before = UnitId(unit.0.saturating_sub(1));
            let before = self.part(before, index.min(self.parts(before) - 1));
            if let Some(step) = before.steps().last() {
                time(&before, step, 0.0, random)?;
            }
        }
        let (row_chunks, column_chunks) = (part.row_chunks[1], part.column_chunks[1]);
        // The first step makes both slices, the first in a later chunk of columns makes one, and the rest none.
        let first = random.usize(..column_chunks);
        let later = (first + 1) % column_chunks;
        for (columns, steps) in
            [(first, 1), (later, column_chunks - 1), (later, column_chunks * (row_chunks - 1))]
        {
            if steps > 0 {
                time(
                    &part,
                    Step { rows: random.usize(..row_chunks), columns },
                    weight * steps as f64,
                    random,
                )?;
            }
        }
        idle().push(workspace);
        Ok(())
    }
}

fn layer_cost(layer: &Layer) -> f64 {
    layer.cells() * cell_cost(layer.size, layer.major, layer.slides)
}

impl Job for ColourJob {
    fn units(&self) -> u64 {
        self.plan.blocks()
    }

    fn parts(&self, unit: UnitId) -> u64 {
        self.pieces(unit).map(|whole| whole.parts() as u64).sum()
    }

    fn value(&self, unit: UnitId, parts: Tally) -> Tally {
        let placings = u128::from(self.plan.block(unit).layer.placings());
        debug_assert!(parts.count.is_multiple_of(placings));
        Tally::of(parts.count / placings)
    }

    fn cost(&self, unit: UnitId) -> f64 {
        let block = self.plan.block(unit);
        block.cells() * cell_cost(block.layer.size, block.layer.major, block.layer.slides)
    }

    fn total_cost(&self) -> f64 {
        self.plan.layers.iter().map(layer_cost).sum()
    }

    fn parts_at_once(&self) -> usize {
        if self.size.get() > LARGEST_SHARING_SLICES {
            return 1;
        }
        (self.units() as usize / TURNS_PER_THREAD / self.workers).max(1)
    }

    fn most_workers(&self) -> usize {
        self.workers
    }

    fn kernel(&self) -> Kernel {
        self.kernel.kernel()
    }

    fn worker(&self) -> Box<dyn Worker + '_> {
        Box::new(ColourWorker { job: self, workspace: None })
    }
}

struct ColourWorker<'a> {
    job: &'a ColourJob,
    /// Made at the first part, since on a small board many threads get none.
    workspace: Option<Workspace>,
}

impl Worker for ColourWorker<'_> {
    /// No sum can overflow: each counts a solution at most four times, and there are fewer than 32! < 2^118.
    fn compute(&mut self, unit: UnitId, part: u64, watch: &mut Watch) -> Result<Tally, Error> {
        let workspace = self.workspace.get_or_insert_with(|| Workspace::new(self.job.tuning));
        let part = self.job.part(unit, part);
        let mut solutions = 0;
        for step in part.steps() {
            solutions += self.job.kernel.run(CountStep {
                part: &part,
                step,
                workspace,
                watch,
                pace: &mut Pace::Whole,
            })?;
        }
        Ok(Tally::of(solutions * u128::from(part.weight)))
    }
}

impl Sampled for ColourJob {
    /// Picks a block in proportion to its cost.
    fn sample(
        &self,
        random: &mut fastrand::Rng,
        stopwatch: &mut dyn Stopwatch,
        watch: &mut Watch,
    ) -> Result<(), Error> {
        let mut point = random.f64() * self.total_cost();
        for (layer, (_, blocks)) in self.plan.layers.iter().zip(self.layers()) {
            point -= layer_cost(layer);
            if point <= 0.0 {
                let unit = UnitId(blocks.start + layer.random_block(random));
                return self.sample_unit(unit, self.total_cost() / self.cost(unit), random, stopwatch, watch);
            }
        }
        Ok(())
    }

    fn memory_per_worker(&self) -> u64 {
        self.tuning.bytes()
    }
}
