//! `count --subtrees`: a total for each pair of columns in the first two rows.

use std::time::Instant;

use queenside::queens::search::solutions::{CompletionJob, Partial};
use queenside::{Engine, Method};

use super::{Args, describe, label};
use crate::cli::failure::Failure;
use crate::cli::session::Session;
use crate::cli::table::{Column, Format, Table};

pub fn print(
    args: &Args,
    boards: &[Partial],
    width: usize,
    method: &Method,
    session: &Session,
) -> Result<(), Failure> {
    if args.format == Format::Bfile {
        return Err(Failure::request("--subtrees cannot be printed as a bfile; use text, json or csv"));
    }
    let (kernel, base, count) = (method.lane_kernel()?, args.base.get(), Column::count("count", width));
    let columns = vec![Column::number("n", 2), count, Column::number("row0", 2), Column::number("row1", 2)];
    let mut table = Table::new(args.format, columns, "count", false);
    for &board in boards {
        let (size, start) = (board.size(), Instant::now());
        let (totals, finished) = session.watch(label(size), Engine::Subtree.unit_name(), |controls| {
            match args.partial.first_given() {
                Some(_) => CompletionJob::subtree_totals(board, kernel, controls),
                None => method.subtree_job(size)?.totals(controls),
            }
        })?;
        table.header()?;
        for (subtree, total) in totals {
            let row1 = subtree.row1.map(|column| base.show(column).to_string()).unwrap_or_default();
            table.row(&[&size, &total, &base.show(subtree.row0), &row1])?;
        }
        session.report_time(label(size), start, describe(Engine::Subtree, kernel.kernel(), finished));
    }
    Ok(())
}
