//! `merge`: the total of some result files, or what keeps them from having one.

use std::collections::BTreeSet;
use std::io::Write;
use std::path::PathBuf;

use queenside::Method;
use queenside::exec::Tally;
use queenside::store::{Ledger, Shard};

use super::files::{self, Gathered};
use super::{covers, mod8};
use crate::cli::failure::Failure;
use crate::cli::output;
use crate::cli::session::{Session, SessionOptions};
use crate::cli::table::{Column, Format, Table};

/// The longest list of numbers that goes into a message, in ranges.
const MOST_RANGES_NAMED: usize = 20;

#[derive(Debug, clap::Args)]
pub struct Args {
    /// Result files that --checkpoint wrote
    #[arg(required = true)]
    files: Vec<PathBuf>,

    /// Output format
    #[arg(short, long, value_enum, ignore_case = true, default_value_t)]
    format: Format,

    /// Print only the unfinished shards, as `sbatch --array` takes them
    #[arg(long, conflicts_with_all = ["status", "format"])]
    missing: bool,

    /// The number of shards to list the unfinished ones among [default: that of the files]
    #[arg(long, value_name = "M", value_parser = parse_shards, allow_negative_numbers = true)]
    shards: Option<Shard>,

    /// Print how far the job is; safe while it runs
    #[arg(long)]
    status: bool,

    /// Skip the check of the total mod 8, which takes minutes on the largest boards
    #[arg(long)]
    no_check: bool,

    #[command(flatten)]
    session: SessionOptions,
}

fn parse_shards(text: &str) -> Result<Shard, String> {
    let first = text.parse().ok().and_then(|count| Shard::new(0, count));
    first.ok_or(format!("the number of shards must be from 1 to {}", Shard::MOST))
}

pub fn run(args: &Args) -> Result<(), Failure> {
    if args.status && args.format == Format::Bfile {
        return Err(Failure::request("--status cannot be printed as a bfile; use text, json or csv"));
    }
    let (session, start) = (args.session.session()?, std::time::Instant::now());
    let mut jobs = files::gather(&args.files, &session)?;
    for job in &mut jobs {
        files::refuse_conflicts(&job.ledger)?;
        job.division = args.shards.or(job.division);
    }
    if args.missing {
        print_missing(&jobs, args.shards)?;
    } else if jobs.is_empty() {
        return Err(files::nothing_found());
    } else if args.status {
        print_status(&jobs, args.format)?;
    } else {
        print_totals(&jobs, args, &session)?;
    }
    session.report_time("merge", start, format_args!("files {}", args.files.len()));
    Ok(())
}

fn print_totals(jobs: &[Gathered], args: &Args, session: &Session) -> Result<(), Failure> {
    let total = |job: &Gathered| job.ledger.total(Shard::WHOLE)?.ok_or_else(|| incomplete(job));
    let totals = jobs.iter().map(total).collect::<Result<Vec<Tally>, Failure>>()?;
    let (size, count) = (jobs[0].ledger.job.size, totals[0].count);
    if jobs[0].ledger.job.problem.queens().is_some() {
        let queens = jobs.iter().filter_map(|job| job.ledger.job.problem.queens());
        return covers::print(size, &queens.zip(totals).collect(), args.format, session);
    }
    if !args.no_check {
        mod8::check(size, count, session)?;
    }
    let columns = vec![Column::number("n", 2), Column::count("count", 0)];
    Ok(Table::new(args.format, columns, "count", true).row(&[&size, &count])?)
}

fn incomplete(Gathered { ledger, division }: &Gathered) -> Failure {
    let (job, missing) = (ledger.job, ledger.missing(Shard::WHOLE));
    let mut message = format!(
        "no total for {job}: {} of {} {} are missing\nMissing units: {}",
        missing.clone().count(),
        job.units,
        job.problem.unit_name(),
        ranges(missing.map(|unit| unit.0), MOST_RANGES_NAMED)
    );
    message += &match *division {
        Some(Shard::WHOLE) => "\nRun the count again with the same --checkpoint to resume".to_owned(),
        Some(shard) => {
            let shards = ranges(missing_shards(ledger, shard), MOST_RANGES_NAMED);
            format!("\nUnfinished shards out of {}: {shards}", shard.count())
        }
        None => "\n`merge --missing --shards M` lists the unfinished shards".to_owned(),
    };
    Failure::job(message)
}

fn missing_shards(ledger: &Ledger, division: Shard) -> BTreeSet<u64> {
    ledger.missing(Shard::WHOLE).map(|unit| division.sibling_with(unit).index()).collect()
}

fn print_missing(jobs: &[Gathered], shards: Option<Shard>) -> Result<(), Failure> {
    let list = match (jobs, shards) {
        ([], Some(shard)) if shard.count() == 1 => "0".to_owned(),
        ([], Some(shard)) => format!("0-{}", shard.count() - 1),
        ([Gathered { ledger, division: Some(shard) }], _) => {
            ranges(missing_shards(ledger, *shard), usize::MAX)
        }
        ([] | [_], _) => {
            return Err(Failure::request("the files do not settle the number of shards; give --shards M"));
        }
        _ => return Err(Failure::request("--missing takes the files for one number of queens at a time")),
    };
    let mut out = output::stdout();
    if !list.is_empty() {
        writeln!(out, "{list}")?;
    }
    Ok(out.flush()?)
}

/// Ascending numbers in the form `0-3,7`, cut off after `most` ranges.
fn ranges(numbers: impl IntoIterator<Item = u64>, most: usize) -> String {
    let (mut numbers, mut ranges) = (numbers.into_iter().peekable(), Vec::new());
    while let Some(first) = numbers.next() {
        if ranges.len() == most {
            ranges.push("...".to_owned());
            break;
        }
        let mut last = first;
        while let Some(next) = numbers.next_if_eq(&(last + 1)) {
            last = next;
        }
        ranges.push(if first == last { first.to_string() } else { format!("{first}-{last}") });
    }
    ranges.join(",")
}

fn print_status(jobs: &[Gathered], format: Format) -> Result<(), Failure> {
    let keys = ["n", "queens", "percent", "units_done", "units", "units_checked", "shards_done", "shards"];
    let mut table = Table::new(format, keys.map(|key| Column::number(key, 2)).to_vec(), "percent", false);
    for Gathered { ledger, division } in jobs {
        let (id, done) = (ledger.job, ledger.claims().len());
        let job = id.problem.job(id.size, &Method::default(), 1)?;
        let cost: f64 = ledger.claims().map(|(unit, _)| job.cost(unit)).sum();
        // Only a complete job reads 100.0, however little is left.
        let percent =
            if done as u64 == id.units { 100.0 } else { (100.0 * cost / job.total_cost()).clamp(0.0, 99.9) };
        let percent = format!("{:.1}", percent + 0.0);
        let checked = ledger.claims().filter(|(_, claim)| claim.is_confirmed).count();
        let shards =
            division.map(|shard| (shard.count() - missing_shards(ledger, shard).len() as u64, shard.count()));
        if format == Format::Text {
            let mut out = output::stdout();
            write!(out, "{id}: {percent}% done, {done} of {} {}", id.units, id.problem.unit_name())?;
            if let Some((finished, all @ 2..)) = shards {
                write!(out, ", {finished} of {all} shards")?;
            }
            writeln!(out, ", {checked} double-checked")?;
            out.flush()?;
        } else {
            let queens = id.problem.queens().map_or(id.size.get(), |queens| queens.get());
            let (finished, all) =
                shards.map(|(finished, all)| (finished.to_string(), all.to_string())).unwrap_or_default();
            table.row(&[&id.size, &queens, &percent, &done, &id.units, &checked, &finished, &all])?;
        }
    }
    Ok(())
}
