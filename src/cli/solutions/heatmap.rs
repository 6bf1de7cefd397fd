//! `heatmap`: the number of solutions through each square.

use std::io::Write;
use std::time::Instant;

use queenside::queens::{self, Heatmap, HeatmapFormat};

use super::options::{SearchOptions, label};
use crate::cli::boards::wants_colour;
use crate::cli::failure::Failure;
use crate::cli::output;

#[derive(Debug, clap::Args)]
pub struct Args {
    /// Output format
    #[arg(short, long, value_enum, ignore_case = true, default_value_t)]
    format: HeatmapFormat,

    #[command(flatten)]
    search: SearchOptions,
}

pub fn run(Args { format, search }: &Args) -> Result<(), Failure> {
    let (session, puzzle, start) = (search.session.session()?, search.puzzle()?, Instant::now());
    let engine = Heatmap::engine_for(&puzzle);
    let map = session.watch(label(&puzzle), engine.unit_name(), |controls| {
        queens::heatmap_by(engine, &puzzle, &search.apply(controls))
    })?;
    let format = match format {
        HeatmapFormat::Text if wants_colour() => HeatmapFormat::ColouredText,
        _ => *format,
    };
    let mut out = output::stdout();
    out.write_all(map.write(format, search.base.get()).as_bytes())?;
    out.flush()?;
    session.report_time(label(&puzzle), start, map.effort());
    Ok(())
}
