//! `verify`: computes stored units again by another route.

use std::io::Write;
use std::num::NonZeroUsize;
use std::path::PathBuf;
use std::time::Instant;

use queenside::exec::UnitId;
use queenside::store::{Ledger, Problem};

use super::files;
use super::work::Work;
use crate::cli::failure::Failure;
use crate::cli::method::MethodOptions;
use crate::cli::output;
use crate::cli::session::SessionOptions;

#[derive(Debug, clap::Args)]
pub struct Args {
    /// Result files that --checkpoint wrote; they are only read
    #[arg(required = true)]
    files: Vec<PathBuf>,

    /// How many units to pick at random
    #[arg(long, value_name = "N", default_value = "20", allow_negative_numbers = true)]
    sample: NonZeroUsize,

    /// Check every unit
    #[arg(long, conflicts_with_all = ["sample", "seed"])]
    all: bool,

    /// Repeat the sample of an earlier run [default: a new one each time]
    #[arg(long, value_name = "N", allow_negative_numbers = true)]
    seed: Option<u64>,

    #[command(flatten)]
    session: SessionOptions,

    #[command(flatten)]
    method: MethodOptions,
}

pub fn run(args: &Args) -> Result<(), Failure> {
    let (session, method) = (args.session.session()?, args.method.method());
    let jobs = files::gather(&args.files, &session)?;
    if jobs.iter().all(|job| job.ledger.claims().len() == 0) {
        return Err(files::nothing_found());
    }
    let seed = args.seed.unwrap_or_else(|| fastrand::u32(..).into());
    for job in jobs {
        let (id, start) = (job.ledger.job, Instant::now());
        if let Some(engine) = method.engine.filter(|&engine| Problem::Queens(engine) != id.problem) {
            return Err(Failure::request(format!(
                "the files hold {id}, so --engine {engine} cannot check them"
            )));
        }
        let stored = job.ledger.claims().len();
        let units = pick(&job.ledger, if args.all { stored } else { args.sample.get() }, seed);
        let mut work = Work::unsaved(job.ledger, &session);
        let kernels = work.recompute(&units, &method)?;
        files::refuse_conflicts(&work.ledger)?;

        let kernels = kernels.iter().map(|kernel| format!(", kernel {kernel}")).collect::<String>();
        let seed = if units.len() < stored { format!(", seed {seed}") } else { String::new() };
        let (mut out, unit_name) = (output::stdout(), id.problem.unit_name());
        writeln!(
            out,
            "{id}: {} of {stored} stored {unit_name} checked, and all agree{kernels}{seed}",
            units.len()
        )?;
        out.flush()?;
        session.report_time(id.label(), start, format_args!("units {}", units.len()));
    }
    Ok(())
}

/// Up to `count` stored units at random, and with them all that are in dispute.
fn pick(ledger: &Ledger, count: usize, seed: u64) -> Vec<UnitId> {
    let mut units: Vec<UnitId> = ledger.claims().map(|(unit, _)| unit).collect();
    fastrand::Rng::with_seed(seed).shuffle(&mut units);
    units.truncate(count);
    units.extend(ledger.conflicts().iter().map(|conflict| conflict.unit));
    units.sort_unstable();
    units.dedup();
    units
}
