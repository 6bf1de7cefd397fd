//! The total for one size, with the options that make a long run safe.

use std::io::Write;
use std::path::PathBuf;
use std::time::Instant;

use queenside::domination::{Queens, Rule};
use queenside::exec::{Finished, Job, Route, Tally, UnitId};
use queenside::store::{Checkpoint, Header, JobId, Ledger, PLAN, Problem, Shard};
use queenside::{Method, Size};

use super::work::Work;
use super::{files, mod8};
use crate::cli::count::describe;
use crate::cli::failure::Failure;
use crate::cli::method::KernelChoice;
use crate::cli::output;
use crate::cli::session::Session;
use crate::cli::table::{Column, Format, Table};

#[derive(Debug, Clone, clap::Args)]
#[command(next_help_heading = "Long runs")]
pub struct LongRunOptions {
    /// Save finished units in FILE, and resume from it if it exists
    #[arg(long, value_name = "FILE")]
    checkpoint: Option<PathBuf>,

    /// Do only share I of M, counting from 0; `merge` adds the files up
    #[arg(long, value_name = "I/M", requires = "checkpoint", allow_hyphen_values = true)]
    shard: Option<Shard>,

    /// Pin the way that a new file cuts the work into units; the only plan so far is 1
    #[arg(long, value_name = "P", requires = "checkpoint", value_parser = parse_plan, allow_negative_numbers = true)]
    plan: Option<u32>,

    /// Compute every unit twice, the second time from another symmetric image with another kernel
    #[arg(long)]
    double_check: bool,
}

fn parse_plan(text: &str) -> Result<u32, String> {
    text.parse().ok().filter(|&plan| plan == PLAN).ok_or(format!("this version has only plan {PLAN}"))
}

impl LongRunOptions {
    /// The first of these options that was given, for a message that refuses it.
    pub fn first_given(&self) -> Option<&'static str> {
        let options = [
            ("--shard", self.is_shard()),
            ("--plan", self.plan.is_some()),
            ("--checkpoint", self.checkpoint.is_some()),
            ("--double-check", self.double_check),
        ];
        options.into_iter().find_map(|(name, is_given)| is_given.then_some(name))
    }

    /// Whether only a share of the work is asked for.
    pub fn is_shard(&self) -> bool {
        self.shard.is_some()
    }

    /// The options for one step of a search for the fewest queens. A file holds one job, so each
    /// number of queens gets its own: `d.qs` becomes `d.5-queens.qs`.
    pub fn for_queens(&self, queens: Queens) -> Self {
        let beside = |path: &PathBuf| {
            path.with_extension(format!("{queens}-queens"))
                .with_added_extension(path.extension().unwrap_or_default())
        };
        LongRunOptions { checkpoint: self.checkpoint.as_ref().map(beside), ..self.clone() }
    }

    /// Refuses sizes and formats that do not go with these options, whatever the problem.
    pub fn check_options(&self, sizes: &[Size], format: Format) -> Result<(), Failure> {
        if self.checkpoint.is_some() && sizes.len() != 1 {
            let sizes = sizes.len();
            return Err(Failure::request(format!(
                "--checkpoint takes one size, not {sizes}; give each size its own file"
            )));
        }
        if self.is_shard() && format == Format::Bfile {
            return Err(Failure::request("--shard gives no full count for a bfile; use text, json or csv"));
        }
        Ok(())
    }

    /// Refuses, before any work starts, a request that would fail at one of its sizes.
    pub fn check(
        &self,
        sizes: &[Size],
        format: Format,
        method: &Method,
        session: &Session,
    ) -> Result<(), Failure> {
        self.check_options(sizes, format)?;
        for &size in sizes {
            self.queens_problem(size, method)?.job(size, method, session.threads.get())?;
        }
        Ok(())
    }

    /// The number of solutions, or `None` after a shard, which prints its own summary.
    pub fn count(
        &self,
        size: Size,
        format: Format,
        method: &Method,
        session: &Session,
    ) -> Result<Option<u128>, Failure> {
        let problem = self.queens_problem(size, method)?;
        let total = self.tally(problem, size, format, method, session)?.map(|total| total.count);
        if let Some(total) = total.filter(|_| self.double_check || mod8::is_cheap(problem, size)) {
            mod8::check(size, total, session)?;
        }
        Ok(total)
    }

    /// The covers by `queens` queens, or else by the fewest; `None` after a shard, which prints its own summary.
    pub fn covers(
        &self,
        size: Size,
        rule: Rule,
        queens: Option<Queens>,
        kernel: KernelChoice,
        format: Format,
        session: &Session,
    ) -> Result<Option<(Queens, Tally)>, Failure> {
        let (method, mut answer) = (Method { kernel: kernel.kernel(), ..Method::default() }, None);
        for tried in queens.map_or_else(|| Queens::feasible(size).collect(), |queens| vec![queens]) {
            let options = if queens.is_some() { self } else { &self.for_queens(tried) };
            let problem = Problem::Domination { queens: tried, rule };
            answer = options.tally(problem, size, format, &method, session)?.map(|tally| (tried, tally));
            if answer.is_some_and(|(_, tally)| tally.count > 0) {
                break;
            }
        }
        Ok(answer)
    }

    /// Like [`count`](Self::count), for any problem.
    pub fn tally(
        &self,
        problem: Problem,
        size: Size,
        format: Format,
        method: &Method,
        session: &Session,
    ) -> Result<Option<Tally>, Failure> {
        let (job, start) = (problem.job(size, method, session.threads.get())?, Instant::now());
        let id = JobId { problem, size, units: job.units() };
        let (total, finished) = if self.first_given().is_none() {
            let finished =
                session.watch(id.label(), problem.unit_name(), |controls| controls.run(job.as_ref()))?;
            (finished.total, finished)
        } else {
            self.run_by_units(id, job.as_ref(), method, session)?
        };
        session.report_time(id.label(), start, describe(problem.engine_name(), job.kernel(), finished));
        match self.shard {
            None => Ok(Some(total)),
            Some(shard) => print_shard(Header { job: id, shard }, total, format).map(|()| None),
        }
    }

    /// Unless an engine is named, a file that exists decides it.
    fn queens_problem(&self, size: Size, method: &Method) -> Result<Problem, Failure> {
        let stored = self.checkpoint.as_deref().map(Checkpoint::peek).transpose()?.flatten();
        Ok(match stored.map(|header| header.job.problem) {
            Some(problem @ Problem::Queens(_)) if method.engine.is_none() => problem,
            _ => Problem::Queens(method.engine_for(size)),
        })
    }

    fn run_by_units(
        &self,
        id: JobId,
        job: &dyn Job,
        method: &Method,
        session: &Session,
    ) -> Result<(Tally, Finished), Failure> {
        let shard = self.shard.unwrap_or(Shard::WHOLE);
        let mut work = match &self.checkpoint {
            Some(path) => Work::resume(path, Header { job: id, shard }, session)?,
            None => Work::unsaved(Ledger::new(id), session),
        };
        let missing: Vec<UnitId> = work.ledger.missing(shard).collect();
        let finished = work.compute(id.label(), job, Route::Direct, &missing)?;
        if self.double_check {
            let is_unconfirmed =
                |&unit: &UnitId| work.ledger.claim(unit).is_some_and(|claim| !claim.is_confirmed);
            let unconfirmed: Vec<UnitId> = shard.units(id.units).filter(is_unconfirmed).collect();
            work.recompute(&unconfirmed, &Method { kernel: None, ..*method })?;
            files::refuse_conflicts(&work.ledger)?;
            session.note(format_args!("{}: both routes agree on every unit", id.label()));
        }
        let total = work.ledger.total(shard)?.ok_or_else(|| Failure::job("the run left units unfinished"))?;
        Ok((total, finished))
    }
}

/// No format has a bare number or the key `count`, so a script cannot take this for the answer.
fn print_shard(
    header @ Header { job, shard }: Header,
    subtotal: Tally,
    format: Format,
) -> Result<(), Failure> {
    let units = shard.units(job.units).count();
    if format == Format::Text {
        let (mut out, unit_name) = (output::stdout(), job.problem.unit_name());
        let name = if shard == Shard::WHOLE { format!("shard {shard} of {job}") } else { header.to_string() };
        writeln!(
            out,
            "{name} is done: {units} of {} {unit_name}; `queenside merge` gives the total",
            job.units
        )?;
        return Ok(out.flush()?);
    }
    let mut columns = ["n", "shard", "shards", "units"].map(|key| Column::number(key, 0)).to_vec();
    columns.push(Column::count("subtotal", 0));
    let mut table = Table::new(format, columns, "subtotal", false);
    Ok(table.row(&[&job.size, &shard.index(), &shard.count(), &units, &subtotal.count])?)
}
