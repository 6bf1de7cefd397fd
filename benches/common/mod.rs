//! What the benchmarks share.

#![allow(dead_code, reason = "each benchmark needs only some of these")]

#[path = "../../tests/common/published.rs"]
pub mod published;

use std::num::NonZeroUsize;
use std::ops::RangeInclusive;
use std::time::{Duration, Instant};

use criterion::measurement::WallTime;
use criterion::{BenchmarkGroup, BenchmarkId, Criterion, SamplingMode};
use queenside::{Counter, Engine, Size};

/// Whether to run small sizes only, as CI does to check the answers.
pub fn is_quick() -> bool {
    std::env::var_os("QUEENSIDE_BENCH_QUICK").is_some()
}

/// The job's result, and the seconds that it took.
pub fn timed<T>(job: impl FnOnce() -> T) -> (T, f64) {
    let start = Instant::now();
    (job(), start.elapsed().as_secs_f64())
}

/// Every kernel on one thread.
pub fn kernels(criterion: &mut Criterion, engine: Engine, sides: RangeInclusive<usize>) {
    let mut group = slow_group(criterion, &format!("{engine}/one thread"));
    for kernel in engine.kernels() {
        let counter = Counter::new().engine(engine).kernel(kernel).threads(NonZeroUsize::MIN);
        // The portable kernel is several times slower, and its first size shows that.
        let sizes = if kernel == queenside::Kernel::Portable || is_quick() { 1 } else { usize::MAX };
        for side in sides.clone().take(sizes) {
            time_count(&mut group, BenchmarkId::new(kernel.name(), side), &counter, side);
        }
    }
}

/// 1, 2, 4, ... threads, up to the machine's cores.
pub fn threads(criterion: &mut Criterion, engine: Engine, side: usize) {
    let mut group = slow_group(criterion, &format!("{engine}/threads at {side}"));
    let cores = std::thread::available_parallelism().unwrap();
    for threads in
        (0..).filter_map(|power| NonZeroUsize::new(1 << power)).take_while(|&threads| threads <= cores)
    {
        time_count(
            &mut group,
            BenchmarkId::from_parameter(threads),
            &Counter::new().engine(engine).threads(threads),
            side,
        );
    }
}

fn slow_group<'a>(criterion: &'a mut Criterion, name: &str) -> BenchmarkGroup<'a, WallTime> {
    let mut group = criterion.benchmark_group(name);
    group
        .sampling_mode(SamplingMode::Flat)
        .sample_size(10)
        .warm_up_time(Duration::from_millis(200))
        .measurement_time(Duration::from_secs(2));
    group
}

fn time_count(group: &mut BenchmarkGroup<WallTime>, id: BenchmarkId, counter: &Counter, side: usize) {
    let (size, expected) = (Size::new(side).unwrap(), published::queens(side));
    group.bench_function(id, |bencher| {
        bencher.iter(|| assert_eq!(counter.count(size).unwrap().solutions, expected))
    });
}
