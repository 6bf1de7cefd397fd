//! The colour engine: kernels and threads.

mod common;

use criterion::{Criterion, criterion_group, criterion_main};
use queenside::Engine;

fn engine(criterion: &mut Criterion) {
    common::kernels(criterion, Engine::Colour, 15..=19);
    common::threads(criterion, Engine::Colour, 19);
}

criterion_group!(benches, engine);
criterion_main!(benches);
