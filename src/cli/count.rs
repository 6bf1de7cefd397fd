//! `count`: the number of N-queens solutions for each size.

use std::time::Instant;

use queenside::run::{Finished, Job};
use queenside::{Engine, Kernel, Method, Size};

use super::failure::Failure;
use super::method::MethodOptions;
use super::runs::LongRunOptions;
use super::session::{Session, SessionOptions};
use super::sizes::NumberList;
use super::table::{Column, Format, Table};

#[derive(Debug, clap::Args)]
pub struct Args {
    /// Board sizes from 1 to 32: 8, 1..12 (both ends included) or 4,6,8
    #[arg(required = true, allow_negative_numbers = true)]
    sizes: Vec<String>,

    /// Output format
    #[arg(short, long, value_enum, ignore_case = true, default_value_t)]
    format: Format,

    /// Print the total for each pair of columns in rows 0 and 1
    #[arg(long)]
    subtrees: bool,

    #[command(flatten)]
    session: SessionOptions,

    #[command(flatten)]
    method: MethodOptions,

    #[command(flatten)]
    long_run: LongRunOptions,
}

pub fn run(args: &Args) -> Result<(), Failure> {
    let (sizes, is_plain) = NumberList::of_sizes(&args.sizes)?;
    let (session, method) = (args.session.session()?, args.method.method());
    if args.subtrees {
        if let Some(option) = args.long_run.first_given() {
            return Err(Failure::request(format!("--subtrees cannot be used with {option}")));
        }
        return print_subtrees(&sizes, args.format, &method, &session);
    }
    args.long_run.check(&sizes, args.format, &method, &session)?;
    let columns = vec![Column::number("n", 2), Column::count("count", count_width(&sizes))];
    let mut table = Table::new(args.format, columns, "count", is_plain);
    for size in sizes {
        if let Some(total) = args.long_run.count(size, args.format, &method, &session)? {
            table.row(&[&size, &total])?;
        }
    }
    Ok(())
}

fn print_subtrees(sizes: &[Size], format: Format, method: &Method, session: &Session) -> Result<(), Failure> {
    if method.engine.is_some_and(|engine| engine != Engine::Subtree) {
        return Err(Failure::request("--subtrees needs --engine subtree or auto"));
    }
    if format == Format::Bfile {
        return Err(Failure::request("--subtrees cannot be printed as a bfile; use text, json or csv"));
    }
    let count = Column::count("count", count_width(sizes));
    let columns = vec![Column::number("n", 2), count, Column::number("row0", 2), Column::number("row1", 2)];
    let mut table = Table::new(format, columns, "count", false);
    for &size in sizes {
        let (job, start) = (method.subtree_job(size)?, Instant::now());
        let (totals, finished) =
            session.watch(label(size), Engine::Subtree.unit_name(), |controls| job.totals(controls))?;
        table.header()?;
        for (subtree, total) in totals {
            let row1 = subtree.row1.map(|column| column.to_string()).unwrap_or_default();
            table.row(&[&size, &total, &subtree.row0, &row1])?;
        }
        session.report_time(label(size), start, describe(Engine::Subtree, job.kernel(), finished));
    }
    Ok(())
}

/// How the progress bar and `--time` name a board.
pub fn label(size: Size) -> String {
    format!("n = {size}")
}

/// The details that `--time` gives.
pub fn describe(engine: Engine, kernel: Kernel, Finished { threads, units, .. }: Finished) -> String {
    format!("engine {engine}, kernel {kernel}, threads {threads}, units {units}")
}

/// Room for the largest count: Q(n) has at most n - 7 digits from n = 10 on.
fn count_width(sizes: &[Size]) -> usize {
    sizes.iter().map(|size| size.get().saturating_sub(7)).max().unwrap_or(0)
}
