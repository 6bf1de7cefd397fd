//! `oeis`: a sequence by its number.

use std::path::PathBuf;

use queenside::oeis::{CATALOGUE, Sequence};

use super::{catalogue, check, streaming};
use crate::cli::failure::Failure;
use crate::cli::session::SessionOptions;
use crate::cli::sizes::NumberList;
use crate::cli::table::{Column, Format, Table};

pub const EXAMPLES: &str = "\
Examples:
  queenside oeis                                  the sequences, with their default ranges and limits
  queenside oeis A146304 8                        one term
  queenside oeis A005635 0..250 --format bfile    a b-file
  queenside oeis A146304 --check b146304.txt      recompute a b-file";

/// The OEIS asks that the terms of a b-file be no longer than this.
const MOST_BFILE_DIGITS: usize = 1000;
/// Terms up to this long line up in text.
const VALUE_WIDTH: usize = 12;

#[derive(Debug, clap::Args)]
pub struct Args {
    /// The sequence: A146304, a146304 or 146304. With none, list them all
    id: Option<String>,

    /// Indices as the OEIS has them: 8, 0..12 (both ends included) or 4,6,8 [default: the sequence's
    /// default range]
    #[arg(allow_negative_numbers = true)]
    indices: Vec<String>,

    /// Output format
    #[arg(short, long, value_enum, ignore_case = true, default_value_t)]
    format: Format,

    /// Recompute the terms of this b-file (- is stdin), and report the first that differs
    #[arg(long, value_name = "FILE", requires = "id", conflicts_with = "format")]
    check: Option<PathBuf>,

    #[command(flatten)]
    session: SessionOptions,
}

pub fn run(args: &Args) -> Result<(), Failure> {
    let Some(id) = &args.id else { return catalogue::print(args.format) };
    let sequence = Sequence::find(id).ok_or_else(|| unknown(id))?;
    let NumberList { values: indices, is_plain } = match args.indices[..] {
        [] => NumberList { values: sequence.default_indices().collect(), is_plain: false },
        _ => NumberList::parse(&args.indices, &format!("index of {sequence}"), sequence.indices())?,
    };
    let session = args.session.session()?;
    if let Some(path) = &args.check {
        return check::run(sequence, &indices, path, &session);
    }
    let index_width = indices.iter().max().map_or(0, |last| last.to_string().len());
    let columns = vec![Column::number("n", index_width), Column::count("value", VALUE_WIDTH)];
    let mut table = Table::new(args.format, columns, "value", is_plain);
    let mut first_long_term = None;
    streaming::terms(sequence, &indices, &session, &mut |index, value| {
        if value.len() > MOST_BFILE_DIGITS {
            first_long_term.get_or_insert(index);
        }
        Ok(table.row(&[&index, &value])?)
    })?;
    let offset = *sequence.indices().start();
    if args.format == Format::Bfile
        && indices.iter().zip(offset..).any(|(&index, expected)| index != expected)
    {
        session
            .note(format_args!("note: a b-file for the OEIS needs every index from {offset} on, in order"));
    }
    if let (Format::Bfile, Some(index)) = (args.format, first_long_term) {
        session.note(format_args!(
            "note: term {index} is the first with over {MOST_BFILE_DIGITS} digits; end a b-file for the OEIS before it"
        ));
    }
    Ok(())
}

fn unknown(id: &str) -> Failure {
    let known: Vec<String> = CATALOGUE.iter().map(ToString::to_string).collect();
    Failure::request(format!(
        "unknown sequence '{}'\nThe sequences are: {}\nRun `queenside oeis` to see what each counts",
        id.escape_debug(),
        known.join(", ")
    ))
}
