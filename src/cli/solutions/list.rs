//! `list`: every solution, streamed in order.

use std::io::IsTerminal;
use std::ops::ControlFlow;
use std::time::Instant;

use queenside::exec::Controls;
use queenside::notation::Listing;
use queenside::queens::search::solutions::{Lister, Solution};

use super::{NO_CLASSES_OF_PARTIAL_BOARDS, SearchOptions};
use crate::cli::boards::{BoardFormat, BoardWriter};
use crate::cli::count::label;
use crate::cli::failure::Failure;

#[derive(Debug, clap::Args)]
pub struct Args {
    /// Output format
    #[arg(short, long, value_enum, ignore_case = true, default_value_t)]
    format: BoardFormat,

    /// Stop after this many solutions
    #[arg(long, value_name = "N", allow_negative_numbers = true, value_parser = parse_limit)]
    limit: Option<u64>,

    /// List only the least solution of each class under rotation and reflection; json, csv and svg
    /// also give the size of the class
    #[arg(long)]
    unique: bool,

    #[command(flatten)]
    search: SearchOptions,
}

fn parse_limit(text: &str) -> Result<u64, String> {
    text.trim().parse().map_err(|_| format!("give a whole number from 0 to {}", u64::MAX))
}

pub fn run(args: &Args) -> Result<(), Failure> {
    let search = &args.search;
    if let Some(option) = search.partial.first_given().filter(|_| args.unique) {
        return Err(Failure::request(format!(
            "--unique cannot be used with {option}: {NO_CLASSES_OF_PARTIAL_BOARDS}"
        )));
    }
    let (session, kernel, (board, _)) = (search.session.session()?, search.kernel()?, search.board()?);
    let lister = if args.unique { Lister::classes(board.size()) } else { Lister::completions(board) };
    let listing = args.format.listing(search.base.get(), args.unique);
    let writer = BoardWriter::new(listing, board.size().get())?;
    if args.limit == Some(0) {
        return writer.finish();
    }

    let (mut printer, start) =
        (Printer { listing, writer, limit: args.limit, printed: 0, failure: None }, Instant::now());
    let threads = session.watch(label(board.size()), "lists", |controls| {
        let on_progress = controls.on_progress.clone().filter(|_| !bar_could_mix_with_output());
        let prepare = |solutions: Vec<Solution>| (records(listing, &solutions), solutions);
        let deliver = |(records, solutions): (Vec<u8>, Vec<Solution>)| printer.take(&records, &solutions);
        lister.run(kernel, &Controls { on_progress, ..controls.clone() }, prepare, deliver)
    });
    let Printer { writer, printed, failure, .. } = printer;
    let threads = failure.map_or(threads.map_err(Failure::from), Err)?;
    writer.finish()?;
    let details = format!("kernel {}, threads {threads}, solutions {printed}", kernel.kernel());
    session.report_time(label(board.size()), start, details);
    Ok(())
}

fn records(listing: Listing, solutions: &[Solution]) -> Vec<u8> {
    let mut records = Vec::with_capacity(solutions.iter().map(|solution| 3 * solution.columns().len()).sum());
    for solution in solutions {
        listing.append_solution(
            &mut records,
            solution.columns(),
            listing.has_classes.then(|| solution.class_size()),
        );
    }
    records
}

/// A list on the terminal, or in a pipe to a pager, would be cut up by a bar on the same terminal.
fn bar_could_mix_with_output() -> bool {
    let goes_to_file = std::fs::metadata("/dev/stdout").is_ok_and(|stdout| stdout.is_file());
    std::io::stderr().is_terminal() && !goes_to_file
}

struct Printer {
    listing: Listing,
    writer: BoardWriter,
    limit: Option<u64>,
    printed: u64,
    failure: Option<Failure>,
}

impl Printer {
    /// Prints a batch, or as much of it as the limit allows, and says whether to go on.
    fn take(&mut self, all_records: &[u8], solutions: &[Solution]) -> ControlFlow<()> {
        let wanted = self.limit.map_or(u64::MAX, |limit| limit - self.printed).min(solutions.len() as u64);
        let written = if wanted < solutions.len() as u64 {
            self.writer.records(&records(self.listing, &solutions[..wanted as usize]))
        } else {
            self.writer.records(all_records)
        };
        self.printed += wanted;
        // On a large board the next batch may be long in coming.
        self.failure = written.and_then(|()| self.writer.flush()).err();
        if self.failure.is_some() || self.limit == Some(self.printed) {
            ControlFlow::Break(())
        } else {
            ControlFlow::Continue(())
        }
    }
}
