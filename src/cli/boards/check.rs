//! `check`: are the boards in a file valid?

use std::io::Write;
use std::path::PathBuf;

use queenside::board::Piece;
use queenside::notation::counted;
use queenside::notation::read::{Found, Hints};
use queenside::queens::{Goal, check};

use super::input::{BoardFile, InputFormat};
use super::{BaseOption, RulesOptions, optional_dimensions};
use crate::cli::failure::Failure;
use crate::cli::output;

#[derive(Debug, clap::Args)]
pub struct Args {
    /// A file of one or more boards, as columns, squares, grids, FEN, JSON or CSV; - is stdin
    file: PathBuf,

    /// The size of the boards, N or RxC, up to 10000000; a list of squares needs it unless it is a full solution
    #[arg(long, value_name = "N", allow_negative_numbers = true)]
    size: Option<String>,

    #[command(flatten)]
    base: BaseOption,

    /// The notation of the file
    #[arg(long, value_name = "FORMAT", value_enum, ignore_case = true, default_value_t)]
    input_format: InputFormat,

    /// Also require all the queens: one in every row, or as many as --queens says
    #[arg(long, conflicts_with = "dominating")]
    full: bool,

    /// Also require every square to be occupied or attacked; for sizes up to 10000
    #[arg(long)]
    dominating: bool,

    /// With --dominating, let the queens attack each other
    #[arg(long, requires = "dominating")]
    attacking: bool,

    /// Output format
    #[arg(short, long, value_enum, ignore_case = true, default_value_t)]
    format: Format,

    #[command(flatten)]
    rules: RulesOptions,
}

#[derive(Debug, Clone, Copy, Default, PartialEq, Eq, clap::ValueEnum)]
enum Format {
    /// A line for each invalid board, or one line if all are valid
    #[default]
    Text,
    /// One object for each board
    Json,
}

impl Args {
    fn goal(&self) -> Goal {
        match self {
            Args { attacking: true, .. } => Goal::AttackingDominating,
            Args { dominating: true, .. } => Goal::Dominating,
            Args { full: true, .. } => Goal::Solution,
            _ => Goal::NonAttacking,
        }
    }
}

pub fn run(args: &Args) -> Result<(), Failure> {
    let goal = args.goal();
    let hints = Hints::default()
        .with_size(optional_dimensions(args.size.as_deref(), goal.max_side())?)
        .with_base(args.base.given())
        .with_notation(args.input_format.notation())
        .sparse(args.dominating);
    let file = BoardFile::load(&args.file)?;
    let mut out = output::stdout();
    let (mut boards, mut invalid, mut solutions, mut first_praise) = (0, 0, 0, None);
    // The exit code is the verdict, so the check goes on when nobody reads the output.
    let mut written = Ok(());
    for found in file.boards(hints) {
        let Found { board, base, line, .. } = found?;
        let rules = args.rules.rules(board.dimensions())?;
        let rules = if board.piece() == Piece::Queen { rules } else { rules.with_piece(board.piece()) };
        let verdict = check(&board, rules, goal).map_err(|error| file.refusal(format_args!("line {line}: {error}")))?;
        boards += 1;
        invalid += u64::from(verdict.flaw().is_some());
        solutions += u64::from(verdict.is_solution());
        first_praise.get_or_insert_with(|| verdict.describe(base));
        written = written.and_then(|()| match (args.format, verdict.flaw()) {
            (Format::Text, None) => Ok(()),
            (Format::Text, Some(_)) => writeln!(out, "line {line}: {}", verdict.describe(base)),
            (Format::Json, _) => writeln!(out, "{}", verdict.json(line, base)),
        });
    }
    if args.format == Format::Text && invalid == 0 {
        let verdict = match first_praise {
            Some(praise) if boards == 1 => praise,
            _ if args.dominating => format!("{boards} valid dominating sets"),
            _ if solutions == boards => format!("{boards} valid solutions"),
            _ => format!("{boards} valid placements, with {} among them", counted(solutions, "solution")),
        };
        written = writeln!(out, "{verdict}");
    }
    match (invalid, written.and_then(|()| out.flush()).map_err(Failure::from)) {
        (0, result) | (_, result @ Err(Failure::Job(_))) => result,
        _ if boards == 1 => Err(Failure::job("the board is invalid")),
        _ => Err(Failure::job(format!("the check failed for {invalid} of {boards} boards"))),
    }
}
