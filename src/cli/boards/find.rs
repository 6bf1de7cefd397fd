//! `find`: one solution, by construction.

use queenside::notation::read::MAX_SIDE;
use queenside::queens::puzzle::one_solution;

use super::{BaseOption, BoardFormat, BoardWriter, one_side};
use crate::cli::failure::Failure;

#[derive(Debug, clap::Args)]
pub struct Args {
    /// Board size, from 1 to 10000000
    #[arg(allow_negative_numbers = true)]
    size: String,

    /// Output format; board goes up to size 1000, and svg up to 200
    #[arg(short, long, value_enum, ignore_case = true, default_value_t)]
    format: BoardFormat,

    #[command(flatten)]
    base: BaseOption,
}

pub fn run(args: &Args) -> Result<(), Failure> {
    let side = one_side(&args.size, MAX_SIDE)?;
    let solution = one_solution(side)
        .ok_or_else(|| Failure::job(format!("the {side} x {side} board has no solution")))?;
    let mut writer = BoardWriter::new(args.format.listing(args.base.get(), false), side)?;
    writer.board(&solution, None)?;
    writer.finish()
}
