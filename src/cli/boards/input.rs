//! Board files.

use std::fmt::Display;
use std::fs::File;
use std::io::{self, Read};
use std::path::Path;

use queenside::notation::read::{self, Found, Hints, Notation, Reader};

use crate::cli::failure::Failure;

const MAX_BYTES: u64 = 1 << 30;

#[derive(Debug, Clone, Copy, Default, PartialEq, Eq, clap::ValueEnum)]
pub enum InputFormat {
    #[default]
    Auto,
    Columns,
    #[value(alias = "chess")]
    Coordinates,
    #[value(alias = "grid")]
    Board,
    Fen,
    Json,
    Csv,
}

impl InputFormat {
    pub fn notation(self) -> Option<Notation> {
        match self {
            InputFormat::Auto => None,
            InputFormat::Columns => Some(Notation::Columns),
            InputFormat::Coordinates => Some(Notation::Coordinates),
            InputFormat::Board => Some(Notation::Grid),
            InputFormat::Fen => Some(Notation::Fen),
            InputFormat::Json => Some(Notation::Json),
            InputFormat::Csv => Some(Notation::Csv),
        }
    }
}

#[derive(Debug)]
pub struct BoardFile {
    name: String,
    text: String,
}

impl BoardFile {
    /// Reads a whole file, or stdin for `-`.
    pub fn load(path: &Path) -> Result<Self, Failure> {
        let is_stdin = path == Path::new("-");
        let name = if is_stdin { "stdin".to_owned() } else { path.display().to_string() };
        let mut bytes = Vec::new();
        let mut read = |source: &mut dyn Read| source.take(MAX_BYTES + 1).read_to_end(&mut bytes);
        let length = if is_stdin {
            read(&mut io::stdin())
        } else {
            File::open(path).and_then(|mut file| read(&mut file))
        };
        match length {
            Err(error) => Err(Failure::request(format!("cannot read {name}: {error}"))),
            Ok(length) if length as u64 > MAX_BYTES => {
                Err(Failure::request(format!("{name} is too large: a board file holds at most 1 GiB")))
            }
            Ok(_) => Ok(BoardFile { name, text: read::decode(bytes) }),
        }
    }

    /// Every board, or a refusal. There is always at least one item.
    pub fn boards(&self, hints: Hints) -> impl Iterator<Item = Result<Found, Failure>> {
        let mut boards = Reader::new(&self.text, hints).peekable();
        let none = boards.peek().is_none().then(|| Err(self.no_board()));
        boards.map(|board| board.map_err(|error| self.refusal(error))).chain(none)
    }

    pub fn only_board(&self, hints: Hints) -> Result<Found, Failure> {
        let mut boards = self.boards(hints);
        let first = boards.next().ok_or_else(|| self.no_board())??;
        match boards.next().transpose()? {
            None => Ok(first),
            Some(Found { line, .. }) => Err(self.refusal(format_args!(
                "line {line}, column 1: a second board starts here, but --board takes exactly one"
            ))),
        }
    }

    pub fn refusal(&self, problem: impl Display) -> Failure {
        Failure::request(format!("{}, {problem}", self.name))
    }

    fn no_board(&self) -> Failure {
        Failure::request(format!(
            "{} holds no board; write columns such as 1 3 0 2, a grid of Q and ., FEN, or squares",
            self.name
        ))
    }
}
