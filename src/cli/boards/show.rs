//! `show`: a board with its safe and attacked squares.

use std::io::Write;

use queenside::notation::{Diagram, Focus, grid};
use queenside::queens::puzzle::SafetyMap;

use super::{BaseOption, PartialOptions, optional_size, wants_colour};
use crate::cli::failure::Failure;
use crate::cli::output;

#[derive(Debug, clap::Args)]
pub struct Args {
    /// Board size, from 1 to 32; --board can give it instead
    #[arg(required_unless_present = "board", allow_negative_numbers = true)]
    size: Option<String>,

    /// Output format
    #[arg(short, long, value_enum, ignore_case = true, default_value_t)]
    format: Format,

    #[command(flatten)]
    base: BaseOption,

    #[command(flatten)]
    partial: PartialOptions,
}

#[derive(Debug, Clone, Copy, Default, clap::ValueEnum)]
enum Format {
    /// A drawing for people, in colour on a terminal
    #[default]
    Text,
    /// 1 for a safe square or a queen, and 0 for any other
    Matrix,
    /// A grid of Q, . and #, as --board reads it
    #[value(alias = "grid")]
    Board,
    /// One object with the queens, the forbidden squares and the matrix
    Json,
    /// A picture with a legend
    Svg,
}

pub fn run(args: &Args) -> Result<(), Failure> {
    let (size, board) = args.partial.placement(optional_size(args.size.as_deref())?, &args.base)?;
    let diagram = Diagram { map: &SafetyMap::of(&board), base: args.base.get() };
    let mut out = output::stdout();
    match args.format {
        Format::Text => {
            let has_colour = wants_colour();
            let drawing = diagram.text(has_colour.then_some(Focus::Nothing));
            writeln!(out, "{drawing}\n{}\n{}", diagram.legend(has_colour), diagram.summary())?;
        }
        Format::Matrix => writeln!(out, "{}", diagram.matrix(" ").join("\n"))?,
        Format::Board => {
            let mut rows = Vec::new();
            grid(&mut rows, &board);
            out.write_all(&rows)?;
            writeln!(out)?;
        }
        Format::Json => writeln!(out, r#"{{"n":{size},{}}}"#, diagram.json_members())?,
        Format::Svg => write!(out, "{}", diagram.svg())?,
    }
    Ok(out.flush()?)
}
