//! Runs real blocks of plan 2 to their end, and sets their time beside `estimate`.
//!
//! ```text
//! cargo bench --bench blocks -- --sizes 26,28 --blocks 20 --double-check
//! ```

mod common;

use std::num::NonZeroUsize;
use std::time::Instant;

use clap::Parser;
use queenside::runs::Shard;
use queenside::{Counter, Engine, Size};

#[derive(Parser)]
struct Args {
    /// Board sizes
    #[arg(long, value_delimiter = ',', default_value = if common::is_quick() { "19" } else { "26" })]
    sizes: Vec<usize>,

    /// Blocks at each size, one drawn from each equal stretch of the blocks' numbers
    #[arg(long, default_value_t = 20, value_parser = clap::value_parser!(u64).range(2..))]
    blocks: u64,

    /// Compute each block by the second route too, and stop if the two differ
    #[arg(long, default_value_t = common::is_quick())]
    double_check: bool,

    #[arg(long, default_value_t = 1)]
    seed: u64,

    /// Passed by `cargo bench`
    #[arg(long, hide = true)]
    bench: bool,
}

fn main() -> Result<(), Box<dyn std::error::Error>> {
    let args = Args::parse();
    let counter = Counter::new().engine(Engine::Colour).plan(2).threads(NonZeroUsize::MIN);
    let mut random = fastrand::Rng::with_seed(args.seed);
    for &side in &args.sizes {
        let size = Size::new(side)?;
        let estimate = counter.estimate(size)?;
        let (units, blocks) = (estimate.units, args.blocks.min(estimate.units));
        let mut times = Vec::new();
        for stretch in 0..blocks {
            let unit = random.u64(stretch * units / blocks..(stretch + 1) * units / blocks);
            // With as many shards as blocks, shard I is block I.
            let shard = Shard::new(unit, units)?;
            let folder = tempfile::tempdir()?;
            let counter = counter.clone().checkpoint(folder.path().join("block.qs"));
            let start = Instant::now();
            let value = counter.count_shard(size, shard)?.part.solutions;
            times.push(start.elapsed().as_secs_f64());
            if args.double_check {
                assert_eq!(counter.double_check(true).count_shard(size, shard)?.part.solutions, value);
            }
            println!("n = {side}, block {unit}: {value} in {:.2} s", times[times.len() - 1]);
        }
        let mean = times.iter().sum::<f64>() / blocks as f64;
        let variance = times.iter().map(|time| (time - mean).powi(2)).sum::<f64>() / (blocks - 1) as f64;
        println!(
            "n = {side}: the blocks project {:.4} core-days, with an error of {:.0}%; the estimate is {:.4}",
            mean * units as f64 / 86_400.0,
            100.0 * (variance / blocks as f64).sqrt() / mean,
            estimate.core_seconds / 86_400.0,
        );
    }
    Ok(())
}
