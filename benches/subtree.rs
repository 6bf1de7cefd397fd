//! The subtree engine: kernels, threads, and the cost of a whole small process.

mod common;

use std::process::Command;

use criterion::{Criterion, criterion_group, criterion_main};
use queenside::Engine;

fn engine(criterion: &mut Criterion) {
    common::kernels(criterion, Engine::Subtree, 15..=17);
    common::threads(criterion, Engine::Subtree, 17);
}

fn process(criterion: &mut Criterion) {
    let mut group = criterion.benchmark_group("process");
    let last_count = common::published::queens(12).to_string();
    for (argument, ending) in [("--version", env!("CARGO_PKG_VERSION")), ("1..12", &last_count)] {
        group.bench_function(argument, |bencher| {
            bencher.iter(|| {
                let output = Command::new(env!("CARGO_BIN_EXE_queenside")).arg(argument).output().unwrap();
                assert!(output.stdout.trim_ascii_end().ends_with(ending.as_bytes()));
            });
        });
    }
}

criterion_group!(benches, engine, process);
criterion_main!(benches);
