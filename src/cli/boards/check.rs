//! `check`: are the boards in a file valid?

use std::io::Write;
use std::path::PathBuf;

use queenside::board::{Piece, Placement, Square};
use queenside::notation::read::{Found, Hints, MAX_SIDE};
use queenside::notation::{Base, counted, noun};
use queenside::queens::puzzle::{Conflict, first_conflict, first_uncovered};

use super::input::{BoardFile, InputFormat};
use super::{BaseOption, one_side};
use crate::cli::failure::Failure;
use crate::cli::output;

/// Finding an uncovered square takes up to the square of the side.
const MAX_DOMINATED_SIDE: usize = 10_000;

#[derive(Debug, clap::Args)]
pub struct Args {
    /// A file of one or more boards, as columns, squares, grids, FEN, JSON or CSV; - is stdin
    file: PathBuf,

    /// The size of the boards, up to 10000000; a list of squares needs it unless it is a full solution
    #[arg(long, value_name = "N", allow_negative_numbers = true)]
    size: Option<String>,

    #[command(flatten)]
    base: BaseOption,

    /// The notation of the file
    #[arg(long, value_name = "FORMAT", value_enum, ignore_case = true, default_value_t)]
    input_format: InputFormat,

    /// Also require a queen in every row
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
}

#[derive(Debug, Clone, Copy, Default, PartialEq, Eq, clap::ValueEnum)]
enum Format {
    /// A line for each invalid board, or one line if all are valid
    #[default]
    Text,
    /// One object for each board
    Json,
}

#[derive(Debug, Clone, Copy)]
enum Flaw {
    Conflict(Conflict),
    Uncovered(Square),
    EmptyRow(usize),
}

impl Flaw {
    fn sentence(self, piece: Piece, base: Base) -> String {
        match self {
            Flaw::Conflict(conflict) => conflict.describe(piece, base),
            Flaw::Uncovered(square) => format!("no {} covers square {}", noun(piece), base.name(square)),
            Flaw::EmptyRow(row) => format!("row {} has no {}", base.show(row), noun(piece)),
        }
    }

    fn json_members(self, base: Base) -> String {
        let name = |square| format!("[{}]", base.name(square));
        match self {
            Flaw::Conflict(Conflict::Attack(first, second)) => {
                format!(r#""problem":"attack","squares":[{},{}]"#, name(first), name(second))
            }
            Flaw::Conflict(Conflict::OnForbidden(square)) => {
                format!(r#""problem":"forbidden","squares":[{}]"#, name(square))
            }
            Flaw::Uncovered(square) => format!(r#""problem":"uncovered","squares":[{}]"#, name(square)),
            Flaw::EmptyRow(row) => format!(r#""problem":"empty_row","row":{}"#, base.show(row)),
        }
    }
}

fn is_solution(board: &Placement) -> bool {
    board.piece == Piece::Queen && board.pieces.len() == board.side
}

impl Args {
    fn flaw(&self, board: &Placement) -> Option<Flaw> {
        let conflict = if self.attacking {
            let is_forbidden = |square: &&Square| board.forbidden.binary_search(square).is_ok();
            board.pieces.iter().find(is_forbidden).map(|&square| Conflict::OnForbidden(square))
        } else {
            first_conflict(board)
        };
        let is_empty = |row: &usize| board.pieces.binary_search_by_key(row, |square| square.row).is_err();
        match conflict {
            Some(conflict) => Some(Flaw::Conflict(conflict)),
            None if self.dominating => first_uncovered(board).map(Flaw::Uncovered),
            None if self.full && !is_solution(board) => (0..board.side).find(is_empty).map(Flaw::EmptyRow),
            None => None,
        }
    }

    /// What a valid board is.
    fn praise(&self, board: &Placement) -> String {
        let (side, pieces) = (board.side, counted(board.pieces.len() as u64, noun(board.piece)));
        let kind = match board.piece {
            _ if self.dominating => "dominating set",
            _ if is_solution(board) => "solution",
            Piece::Queen => "partial placement",
            _ => "placement",
        };
        format!("valid {kind}: {pieces} on the {side} x {side} board")
    }
}

pub fn run(args: &Args) -> Result<(), Failure> {
    let most = if args.dominating { MAX_DOMINATED_SIDE } else { MAX_SIDE };
    let side = args.size.as_deref().map(|text| one_side(text, most)).transpose()?;
    let hints = Hints::default()
        .with_size(side.map(queenside::board::Dimensions::square).transpose().map_err(Failure::request)?)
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
        if board.side > most {
            let side = board.side;
            return Err(
                file.refusal(format_args!("line {line}: --dominating takes sizes up to {most}, not {side}"))
            );
        }
        let flaw = args.flaw(&board);
        boards += 1;
        invalid += u64::from(flaw.is_some());
        solutions += u64::from(is_solution(&board));
        first_praise.get_or_insert_with(|| args.praise(&board));
        written = written.and_then(|()| match (args.format, flaw) {
            (Format::Text, None) => Ok(()),
            (Format::Text, Some(flaw)) => writeln!(out, "line {line}: {}", flaw.sentence(board.piece, base)),
            (Format::Json, _) => {
                let (side, pieces, is_valid) = (board.side, board.pieces.len(), flaw.is_none());
                let details = flaw.map(|flaw| format!(",{}", flaw.json_members(base))).unwrap_or_default();
                writeln!(out, r#"{{"n":{side},"line":{line},"pieces":{pieces},"valid":{is_valid}{details}}}"#)
            }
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
