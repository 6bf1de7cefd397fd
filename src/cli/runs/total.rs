//! The total for one size.

use std::time::Instant;

use queenside::{Method, Size};

use crate::cli::count::{describe, label};
use crate::cli::failure::Failure;
use crate::cli::session::Session;
use crate::cli::table::Format;

#[derive(Debug, clap::Args)]
#[command(next_help_heading = "Long runs")]
pub struct LongRunOptions {}

impl LongRunOptions {
    /// The first of these options that was given, for a message that refuses it.
    pub fn first_given(&self) -> Option<&'static str> {
        None
    }

    /// Whether only a share of the work is asked for.
    pub fn is_shard(&self) -> bool {
        false
    }

    /// Refuses, before any work starts, a request that would fail at one of its sizes.
    pub fn check(
        &self,
        sizes: &[Size],
        _format: Format,
        method: &Method,
        session: &Session,
    ) -> Result<(), Failure> {
        for &size in sizes {
            method.job(size, session.threads.get())?;
        }
        Ok(())
    }

    /// The number of solutions, or `None` after a shard, which prints its own summary.
    pub fn count(
        &self,
        size: Size,
        _format: Format,
        method: &Method,
        session: &Session,
    ) -> Result<Option<u128>, Failure> {
        let (engine, start) = (method.engine_for(size), Instant::now());
        let job = method.job(size, session.threads.get())?;
        let finished =
            session.watch(label(size), engine.unit_name(), |controls| controls.run(job.as_ref()))?;
        session.report_time(label(size), start, describe(engine, job.kernel(), finished));
        Ok(Some(finished.total.count))
    }
}
