//! `dominate --list`: the placements themselves.

use std::time::Instant;

use queenside::Size;
use queenside::domination::{DominationJob, ListError, MOST_LISTED, Problem, Wanted};
use queenside::exec::{Finished, Job, Route};
use queenside::notation::Shape;
use queenside::store::{self, JobId};

use super::Args;
use crate::cli::boards::BoardWriter;
use crate::cli::failure::Failure;
use crate::cli::session::Session;

pub fn run(args: &Args, sizes: &[Size], session: &Session) -> Result<(), Failure> {
    if let Some(option) = args.long_run.first_given() {
        return Err(Failure::request(format!("--list cannot be used with {option}, which is for counts")));
    }
    let shape = if args.attacking { Shape::Free } else { Shape::Sparse };
    let listing = args.format.listing(shape, args.base.get(), args.unique)?;
    let (kernel, rule) = (args.method().lane_kernel()?, args.rule());
    let wanted = Wanted { only_least: args.unique, limit: args.limit.unwrap_or(usize::MAX) };
    let mut writer = BoardWriter::new(listing, sizes.iter().map(|size| size.get()).max().unwrap_or(0))?;
    for &size in sizes.iter().filter(|_| wanted.limit > 0) {
        for queens in args.queens_to_try(size) {
            let (job, start) =
                (DominationJob::new(Problem { size, queens, rule }, kernel, Route::Direct), Instant::now());
            let id = JobId { problem: store::Problem::Domination { queens, rule }, size, units: job.units() };
            let (placements, Finished { total, threads, .. }) =
                session
                    .watch(id.label(), id.problem.unit_name(), |controls| job.placements(wanted, controls))?;
            let details =
                format!("kernel {}, threads {threads}, placements {}", job.kernel(), placements.len());
            for (placement, class_size) in placements {
                writer.board(&placement, args.unique.then_some(class_size))?;
            }
            writer.flush()?;
            session.report_time(id.label(), start, details);
            if total.count > 0 {
                break;
            }
        }
    }
    writer.finish()
}

impl From<ListError> for Failure {
    fn from(error: ListError) -> Self {
        match error {
            ListError::TooMany => Failure::request(format!(
                "{error}; add --limit with at most {MOST_LISTED}, or leave out --list to count them"
            )),
            ListError::Invalid(_) => Failure::job(error),
            ListError::Run(error) => error.into(),
        }
    }
}
