//! Board files.

use std::fmt::Display;
use std::io;
use std::path::Path;

use queenside::notation::read::{BoardText, Boards, Found, Hints, Notation};
use queenside::show_path;

use crate::cli::failure::Failure;
use crate::cli::output;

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
    text: BoardText,
}

impl BoardFile {
    /// Reads a whole file, or stdin for `-`.
    pub fn load(path: &Path) -> Result<Self, Failure> {
        let (name, text) = match path == Path::new("-") {
            true => ("stdin".to_owned(), BoardText::from_reader(io::stdin())),
            false => (show_path(path), BoardText::open(path)),
        };
        let text = text.map_err(|error| Failure::request(format!("cannot read {name}: {error}")))?;
        Ok(BoardFile { name, text })
    }

    /// Every board, or a refusal. There is always at least one item.
    pub fn boards(&self, hints: Hints) -> impl Iterator<Item = Result<Found, Failure>> {
        let mut boards = self.text.boards(hints);
        let next = move || {
            let next = boards.next();
            if next.is_none() {
                self.report(&boards);
            }
            Some(next?.map_err(|error| self.refusal(error)))
        };
        std::iter::from_fn(next).fuse()
    }

    pub fn only_board(&self, hints: Hints, reports: bool) -> Result<Found, Failure> {
        let mut boards = self.text.boards(hints);
        let found = boards.only().map_err(|error| self.refusal(error))?;
        if reports {
            self.report(&boards);
        }
        Ok(found)
    }

    pub fn is_blank(&self) -> bool {
        self.text.is_blank()
    }

    pub fn refusal(&self, problem: impl Display) -> Failure {
        Failure::request(format!("{}, {problem}", self.name))
    }

    fn report(&self, boards: &Boards) {
        if let Some(notes) = boards.notes() {
            output::note(format_args!("note: {}: {notes}", self.name));
        }
    }
}
