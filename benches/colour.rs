//! The colour engine: kernels, threads, and the projected cost of large boards.

mod common;

use criterion::{Criterion, criterion_group, criterion_main};
use queenside::run::Sampled;
use queenside::{Engine, Kernel, Method, Size};

fn engine(criterion: &mut Criterion) {
    common::kernels(criterion, Engine::Colour, 15..=19);
    common::threads(criterion, Engine::Colour, 19);
}

/// Times a fixed random sample of each size's work on one thread, and scales it to the whole. The
/// sizes take turns, so that a change in the machine's load affects all alike.
fn projection(_: &mut Criterion) {
    let filter = std::env::args().skip(1).find(|argument| !argument.starts_with('-'));
    if !std::env::args().any(|argument| argument == "--bench")
        || filter.is_some_and(|filter| filter != "projection")
    {
        return;
    }
    let setting = |name: &str, default: &str| {
        std::env::var(format!("QUEENSIDE_BENCH_{name}")).unwrap_or(default.into())
    };
    let sides: Vec<usize> =
        setting("SIZES", "22,24,26,28").split(',').map(|side| side.parse().unwrap()).collect();
    let samples: usize = setting("SAMPLES", "30").parse().unwrap();
    let kernel = Kernel::ALL.into_iter().find(|kernel| kernel.name() == setting("KERNEL", "auto"));
    let method = Method { kernel, ..Method::default() };
    let jobs: Vec<_> =
        sides.iter().map(|&side| method.colour_job(Size::new(side).unwrap(), 1).unwrap()).collect();

    let mut seconds = vec![Vec::new(); jobs.len()];
    // The first round only warms the memory.
    for round in 0..=samples {
        for (job, seconds) in jobs.iter().zip(&mut seconds) {
            let sample = job.sample_seconds(&mut fastrand::Rng::with_seed(round as u64));
            seconds.extend((round > 0).then_some(sample));
        }
    }
    println!(" n    core-seconds  error   core-days  growth");
    let mut before = None;
    for (side, seconds) in sides.iter().zip(seconds) {
        let mean = seconds.iter().sum::<f64>() / samples as f64;
        let error =
            seconds.iter().map(|sample| (sample / mean - 1.0).powi(2)).sum::<f64>().sqrt() / samples as f64;
        let growth = before.replace(mean).map(|before| format!("{:.1}", mean / before)).unwrap_or_default();
        println!("{side:2} {mean:15.0} {:5.0}% {:11.3} {growth:>7}", 100.0 * error, mean / 86_400.0);
    }
}

criterion_group!(benches, engine, projection);
criterion_main!(benches);
