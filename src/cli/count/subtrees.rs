//! `count --subtrees`: a total for each pair of columns in the first two rows.

use std::time::Instant;

use queenside::queens::search::solutions::Partial;
use queenside::{Engine, Method};

use super::{Args, label};
use crate::cli::failure::Failure;
use crate::cli::session::Session;
use crate::cli::table::{Column, Format, Table};

pub fn print(
    args: &Args,
    boards: &[Partial],
    width: usize,
    _: &Method,
    session: &Session,
) -> Result<(), Failure> {
    if args.format == Format::Bfile {
        return Err(Failure::request("--subtrees cannot be printed as a bfile; use text, json or csv"));
    }
    let (base, count) = (args.base.get(), Column::count("count", width));
    let columns = vec![Column::number("n", 2), count, Column::number("row0", 2), Column::number("row1", 2)];
    let mut table = Table::new(args.format, columns, "count", false);
    for &board in boards {
        let (size, start) = (board.size(), Instant::now());
        let puzzle = args.partial.placement(Some(size), &args.base)?.1;
        let puzzle = queenside::board::Puzzle::new(size.into(), puzzle.pieces().to_vec(), puzzle.forbidden().to_vec());
        let puzzle = puzzle.map_err(Failure::request)?;
        let (totals, effort) = session.watch(label(size), Engine::Subtree.unit_name(), |controls| {
            queenside::queens::subtree_totals(&puzzle, &args.method.apply(controls), |_, _| ())
        })?;
        table.header()?;
        for (subtree, total) in totals {
            let row1 = subtree.row1.map(|column| base.show(column).to_string()).unwrap_or_default();
            table.row(&[&size, &total, &base.show(subtree.row0), &row1])?;
        }
        session.report_time(label(size), start, effort);
    }
    Ok(())
}
