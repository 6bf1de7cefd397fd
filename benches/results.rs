//! The cost of saving, the speed of `merge`, and the accuracy of `estimate`.
//!
//! `QUEENSIDE_BENCH_SIZES=19,20,21,22` chooses the sizes whose estimates are compared with a count.

#[path = "../tests/common/mod.rs"]
mod common;

use std::fs::{self, File};
use std::io::Write;
use std::time::{Duration, Instant};

use common::published::queens;
use criterion::{Criterion, SamplingMode, Throughput, criterion_group, criterion_main};
use queenside::exec::{Route, Tally};
use queenside::store::{Header, JobId, Ledger, Problem, Reader, Record, Shard};
use queenside::{Engine, Kernel, Size};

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
        let side = if engine == Engine::Subtree { 17 } else { 20 };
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

/// Reads a million records of a made-up job from 100 files, as `merge` does.
fn merging(criterion: &mut Criterion) {
    const UNITS: u64 = 1_000_000;
    let job = JobId { problem: Problem::Queens(Engine::Subtree), size: Size::MAX, units: UNITS };
    let directory = tempfile::tempdir().unwrap();
    let write_shard = |index| {
        let (shard, path) = (Shard::new(index, 100).unwrap(), directory.path().join(index.to_string()));
        let (kernel, route) = (Some(Kernel::Avx2), Route::Direct);
        let records = shard.units(UNITS).map(|unit| Record {
            unit,
            value: Tally::of(u128::from(unit.0) << 50),
            kernel,
            route,
        });
        let text = Header { job, shard }.line() + &Record::lines(&job, records);
        File::create(&path).unwrap().write_all(text.as_bytes()).unwrap();
        path
    };
    let paths: Vec<_> = (0..100).map(write_shard).collect();

    let mut group = criterion.benchmark_group("merge");
    group.sample_size(10).sampling_mode(SamplingMode::Flat).throughput(Throughput::Elements(UNITS));
    group.bench_function("a million records", |bencher| {
        bencher.iter(|| {
            let mut ledger = Ledger::new(job);
            for path in &paths {
                ledger.read(&mut Reader::open(path).unwrap().unwrap(), path).unwrap();
            }
            let sum = u128::from(UNITS * (UNITS - 1) / 2) << 50;
            assert_eq!(ledger.total(Shard::WHOLE), Ok(Some(Tally::of(sum))));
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

criterion_group!(benches, merging, saving, estimating);
criterion_main!(benches);
