//! The search for the fewest queens, on one thread and on all.

#[path = "../tests/common/mod.rs"]
mod common;

use std::time::Duration;

use common::published::term;
use criterion::{Criterion, SamplingMode, criterion_group, criterion_main};

fn dominate(criterion: &mut Criterion) {
    let is_quick = std::env::var_os("QUEENSIDE_BENCH_QUICK").is_some();
    let (sides, shared, attacking) =
        if is_quick { (&[12][..], 12, 10) } else { (&[19, 22, 24, 26][..], 24, 14) };
    let mut group = criterion.benchmark_group("dominate");
    group.sample_size(10).sampling_mode(SamplingMode::Flat);
    group.warm_up_time(Duration::from_millis(1)).measurement_time(Duration::from_millis(if is_quick {
        1
    } else {
        1000
    }));
    let mut time = |side: usize, options: &str, id: &str| {
        let (args, expected) = (format!("{side} {options}"), format!("{side} {}\n", term(id, side)));
        group.bench_function(&args, |bencher| {
            bencher.iter(|| assert_eq!(common::stdout(&format!("dominate {args} -f bfile")), expected));
        });
    };
    for &side in sides {
        time(side, "-t 1", "A002568");
    }
    let cores = std::thread::available_parallelism().unwrap().get();
    for threads in (1..).map(|power| 1 << power).take_while(|&threads: &usize| threads <= cores) {
        time(shared, &format!("-t {threads}"), "A002568");
    }
    time(attacking, "--attacking -t 1", "A002564");
}

criterion_group!(benches, dominate);
criterion_main!(benches);
