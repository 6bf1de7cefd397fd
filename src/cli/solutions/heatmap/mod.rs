//! `heatmap`: the number of solutions through each square.

mod drawing;
mod scale;
mod text;

use std::io::Write;
use std::time::Instant;

use queenside::Engine;
use queenside::notation::Base;
use queenside::queens::search::solutions::Heatmap;

use super::SearchOptions;
use crate::cli::boards::wants_colour;
use crate::cli::count::{describe, label};
use crate::cli::failure::Failure;
use crate::cli::output;
use crate::cli::table::{self, Column, Table};

#[derive(Debug, clap::Args)]
pub struct Args {
    /// Output format
    #[arg(short, long, value_enum, ignore_case = true, default_value_t)]
    format: Format,

    #[command(flatten)]
    search: SearchOptions,
}

#[derive(Debug, Clone, Copy, Default, clap::ValueEnum)]
enum Format {
    /// A grid of counts, in colour on a terminal
    #[default]
    #[value(alias = "table")]
    Text,
    /// One object for each square, with its count as a decimal string
    Json,
    /// A header row, then one row for each square
    Csv,
    /// A picture with a legend
    Svg,
}

pub fn run(Args { format, search }: &Args) -> Result<(), Failure> {
    let (session, kernel, (board, given)) = (search.session.session()?, search.kernel()?, search.board()?);
    let (label, base, start) = (label(board.size()), search.base.get(), Instant::now());
    let (map, finished) = session
        .watch(&label, Engine::Subtree.unit_name(), |controls| Heatmap::search(board, kernel, controls))?;
    match format {
        Format::Text if wants_colour() => print(&text::coloured(&map, &given))?,
        Format::Text => print(&text::plain(&map))?,
        Format::Json => print_squares(&map, table::Format::Json, base)?,
        Format::Csv => print_squares(&map, table::Format::Csv, base)?,
        Format::Svg => print(&drawing::svg(&map, &given, base))?,
    }
    session.report_time(label, start, describe(Engine::Subtree, kernel.kernel(), finished));
    Ok(())
}

fn print(text: &str) -> std::io::Result<()> {
    let mut out = output::stdout();
    out.write_all(text.as_bytes())?;
    out.flush()
}

fn print_squares(map: &Heatmap, format: table::Format, base: Base) -> std::io::Result<()> {
    let columns = vec![
        Column::number("n", 0),
        Column::count("count", 0),
        Column::number("row", 0),
        Column::number("column", 0),
    ];
    let mut table = Table::new(format, columns, "count", false);
    map.squares().try_for_each(|(square, count)| {
        table.row(&[&map.rows.len(), &count, &base.show(square.row), &base.show(square.column)])
    })
}
