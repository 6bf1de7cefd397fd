//! The cost of saving, the speed of `merge`, and the accuracy of `estimate`.
//!
//! `QUEENSIDE_BENCH_SIZES=19,20,21,22` chooses the sizes whose estimates are compared with a count.

#[path = "../tests/common/mod.rs"]
mod common;
#[path = "../tests/common/result_files.rs"]
mod result_files;

use std::fs;
use std::time::{Duration, Instant};

use common::published::queens;
use criterion::{Criterion, SamplingMode, Throughput, criterion_group, criterion_main};
use queenside::runs::{Results, Shard};
use queenside::{Counter, Engine, Size};
use result_files::Record;

fn is_quick() -> bool {
    std::env::var_os("QUEENSIDE_BENCH_QUICK").is_some()
}

fn count(side: usize, options: &str) {
    assert_eq!(common::stdout(&format!("{side} {options}")), format!("{}\n", queens(side)));
}

/// Each engine's pair should differ by under 1%, apart from the few syncs that any file needs.
fn saving(criterion: &mut Criterion) {
    let mut group = criterion.benchmark_group("saving");
    group.sample_size(10).sampling_mode(SamplingMode::Flat).warm_up_time(Duration::from_millis(1));
    let directory = tempfile::tempdir().unwrap();
    let file = directory.path().join("q.qs");
    for engine in Engine::ALL {
        let side = if is_quick() {
            12
        } else if engine == Engine::Subtree {
            17
        } else {
            20
        };
        let options = format!("--engine {engine}");
        group.bench_function(format!("{engine}/plain"), |bencher| bencher.iter(|| count(side, &options)));
        group.bench_function(format!("{engine}/checkpoint"), |bencher| {
            bencher.iter(|| {
                count(side, &format!("{options} --checkpoint {}", file.display()));
                fs::remove_file(&file).unwrap();
            });
        });
    }
}

/// Reads a million made-up records of n = 32 from 100 files, as `merge --status` does.
fn merging(criterion: &mut Criterion) {
    let directory = tempfile::tempdir().unwrap();
    let empty = directory.path().join("empty");
    let last = Shard::new(Shard::MOST - 1, Shard::MOST).unwrap();
    Counter::new().checkpoint(&empty).count_shard(Size::MAX, last).unwrap();
    let (header, _) = result_files::read(&fs::read_to_string(&empty).unwrap());
    let units = header.units.min(if is_quick() { 10_000 } else { 1_000_000 });
    let write_file = |index: u64| {
        let record = |unit| Record::new(unit, u128::from(unit) << 50, "0.1.0+1800000000.60000.32");
        let records: Vec<_> = (index..units).step_by(100).map(record).collect();
        let path = directory.path().join(index.to_string());
        fs::write(&path, result_files::write(&header, &records)).unwrap();
        path
    };
    let paths: Vec<_> = (0..100).map(write_file).collect();

    let mut group = criterion.benchmark_group("merge");
    group.sample_size(10).sampling_mode(SamplingMode::Flat).throughput(Throughput::Elements(units));
    group.bench_function("records", |bencher| {
        bencher.iter(|| {
            let status = Results::read(&paths, &Counter::new()).unwrap().status().unwrap();
            assert_eq!(status[0].units_done, units);
        });
    });
    let status = fs::read_to_string("/proc/self/status").unwrap_or_default();
    if let Some(peak) = status.lines().find_map(|line| line.strip_prefix("VmHWM:")) {
        println!("merge: peak memory {} (target: under 200 MB)", peak.trim());
    }
}

/// One comparison a size, outside criterion: the figure of interest is a ratio and not a time.
fn estimating(_: &mut Criterion) {
    let Ok(sizes) = std::env::var("QUEENSIDE_BENCH_SIZES") else { return };
    for side in sizes.split(',').map(|side| side.parse().unwrap()) {
        let row: serde_json::Value =
            serde_json::from_str(&common::stdout(&format!("estimate {side} -f json"))).unwrap();
        let (estimated, start) = (row["wall_seconds"].as_f64().unwrap(), Instant::now());
        count(side, "");
        let taken = start.elapsed().as_secs_f64();
        let error = 100.0 * (estimated / taken - 1.0);
        println!("n = {side}: estimated {estimated} s, took {taken:.3} s, {error:+.0}% (target: within 25%)");
    }
}

fn settings() -> Criterion {
    let millis = Duration::from_millis(if is_quick() { 100 } else { 3000 });
    Criterion::default().warm_up_time(millis / 10).measurement_time(millis)
}

criterion_group! { name = benches; config = settings(); targets = merging, saving, estimating }
criterion_main!(benches);
