//! `count`: the number of N-queens solutions for each size.

mod subtrees;

use std::time::Instant;

use queenside::exec::{Controls, Finished, Job};
use queenside::queens::search::solutions::{CompletionJob, Partial, SymmetricCounts, SymmetricJob, Turn};
use queenside::{Engine, Kernel, Method, Size};

use super::boards::{BaseOption, PartialOptions};
use super::failure::Failure;
use super::method::MethodOptions;
use super::runs::LongRunOptions;
use super::session::{Session, SessionOptions};
use super::sizes::NumberList;
use super::table::{Column, Format, Table};

#[derive(Debug, clap::Args)]
pub struct Args {
    /// Board sizes from 1 to 32: 8, 1..12 (both ends included) or 4,6,8
    #[arg(required_unless_present = "board", allow_negative_numbers = true)]
    sizes: Vec<String>,

    /// Output format
    #[arg(short, long, value_enum, ignore_case = true, default_value_t)]
    format: Format,

    /// Count classes under rotation and reflection
    #[arg(long)]
    unique: bool,

    /// Count only the solutions that this turn of the board leaves unchanged
    #[arg(long, value_name = "TURN", value_enum, ignore_case = true)]
    symmetry: Option<TurnChoice>,

    /// Print the total for each pair of columns in rows 0 and 1
    #[arg(long)]
    subtrees: bool,

    #[command(flatten)]
    base: BaseOption,

    #[command(flatten)]
    partial: PartialOptions,

    #[command(flatten)]
    session: SessionOptions,

    #[command(flatten)]
    method: MethodOptions,

    #[command(flatten)]
    long_run: LongRunOptions,
}

#[derive(Debug, Clone, Copy, clap::ValueEnum)]
enum TurnChoice {
    HalfTurn,
    QuarterTurn,
}

pub fn run(args: &Args) -> Result<(), Failure> {
    let (sizes, is_plain): (Vec<_>, _) = match NumberList::of_sizes(&args.sizes)? {
        (sizes, _) if sizes.is_empty() => (vec![None], true),
        (sizes, is_plain) => (sizes.into_iter().map(Some).collect(), is_plain),
    };
    let (session, method) = (args.session.session()?, args.method.method());
    args.refuse_clashes(&method)?;
    let board = |size| {
        let (size, board) = args.partial.placement(size, &args.base)?;
        Ok(Partial::new(size, &board.pieces, &board.forbidden))
    };
    let boards = sizes.into_iter().map(board).collect::<Result<Vec<_>, Failure>>()?;
    let sizes: Vec<_> = boards.iter().map(Partial::size).collect();
    if args.subtrees {
        return subtrees::print(args, &boards, count_width(&sizes), &method, &session);
    }
    if args.special_search().is_none() {
        args.long_run.check(&sizes, args.format, &method, &session)?;
    }

    let mut columns = vec![Column::number("n", 2), Column::count("count", count_width(&sizes))];
    columns.extend(args.unique.then(|| Column::count("unique", count_width(&sizes))));
    let mut table = Table::new(args.format, columns, if args.unique { "unique" } else { "count" }, is_plain);
    for board in boards {
        let size = board.size();
        match args.total(board, &method, &session)? {
            Some(total) if args.unique => {
                table.row(&[&size, &total, &args.classes(size, total, &session)?])?
            }
            Some(total) => table.row(&[&size, &total])?,
            None => {}
        }
    }
    Ok(())
}

impl Args {
    fn turn(&self) -> Option<Turn> {
        self.symmetry.map(|choice| match choice {
            TurnChoice::HalfTurn => Turn::Half,
            TurnChoice::QuarterTurn => Turn::Quarter,
        })
    }

    /// An option that asks for something other than the plain total, if one was given.
    fn special_search(&self) -> Option<&'static str> {
        let subtrees = self.subtrees.then_some("--subtrees");
        subtrees.or(self.symmetry.and(Some("--symmetry"))).or(self.partial.first_given())
    }

    fn refuse_clashes(&self, method: &Method) -> Result<(), Failure> {
        let (unique, subtrees) = (self.unique.then_some("--unique"), self.subtrees.then_some("--subtrees"));
        let clashes = [
            (
                self.special_search(),
                self.long_run.first_given(),
                "only a plain total can be saved or shared out",
            ),
            (unique, self.long_run.is_shard().then_some("--shard"), "classes need the whole total"),
            (unique, self.partial.first_given(), "turning or mirroring a partial board gives a different board"),
            (
                subtrees,
                unique.or(self.symmetry.and(Some("--symmetry"))),
                "a subtree's total has all its solutions",
            ),
        ];
        for (first, second, reason) in clashes {
            if let Some((first, second)) = first.zip(second) {
                return Err(Failure::request(format!("{first} cannot be used with {second}: {reason}")));
            }
        }
        match self.special_search() {
            Some(option) if method.engine.is_some_and(|engine| engine != Engine::Subtree) => {
                Err(Failure::request(format!("{option} needs --engine subtree or auto")))
            }
            _ => Ok(()),
        }
    }

    /// `None` after a shard, which prints its own summary.
    fn total(&self, board: Partial, method: &Method, session: &Session) -> Result<Option<u128>, Failure> {
        if self.special_search().is_none() {
            return self.long_run.count(board.size(), self.format, method, session);
        }
        let (kernel, label, start) = (method.lane_kernel()?, label(board.size()), Instant::now());
        let job: Box<dyn Job> = match self.turn() {
            Some(turn) => Box::new(SymmetricJob::completing(board, turn)),
            None => Box::new(CompletionJob::new(board, kernel)),
        };
        let finished =
            session.watch(&label, Engine::Subtree.unit_name(), |controls| controls.run(job.as_ref()))?;
        session.report_time(label, start, describe(Engine::Subtree, job.kernel(), finished));
        Ok(Some(finished.total.count))
    }

    fn classes(&self, size: Size, total: u128, session: &Session) -> Result<u128, Failure> {
        let (label, start) = (format!("{}, symmetric solutions", label(size)), Instant::now());
        let search = |controls: &Controls| match self.turn() {
            Some(turn) => turn.classes(size, total, controls),
            None => Ok(SymmetricCounts::search(size, controls)?.classes(total)),
        };
        let classes = session.watch(&label, Engine::Subtree.unit_name(), search)?;
        session.report_time(label, start, "for the classes");
        classes.ok_or_else(|| {
            Failure::job(format!(
                "the total {total} for size {size} is wrong: it does not divide into whole classes"
            ))
        })
    }
}

/// How the progress bar and `--time` name a board.
pub fn label(size: Size) -> String {
    format!("n = {size}")
}

/// The details that `--time` gives.
pub fn describe(
    engine: impl std::fmt::Display,
    kernel: Kernel,
    Finished { threads, units, .. }: Finished,
) -> String {
    format!("engine {engine}, kernel {kernel}, threads {threads}, units {units}")
}

/// Room for the largest count: Q(n) has at most n - 7 digits from n = 10 on.
fn count_width(sizes: &[Size]) -> usize {
    sizes.iter().map(|size| size.get().saturating_sub(7)).max().unwrap_or(0)
}
