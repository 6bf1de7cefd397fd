//! What a label, a JSON key, a CSV heading or the name of an atom means.

use super::tokens::{Parsed, fault, shown, unquoted};

#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub enum Key {
    Size,
    Piece,
    Columns,
    Squares,
    /// Squares, or a full list of columns.
    Queens,
    /// A board in any notation.
    Board,
    Forbidden,
    /// The given queens of CSPLib 79.
    Init,
    /// The forbidden diagonals of CSPLib 79.
    Diagonals,
    /// The forbidden squares of CSPLib 80.
    Blocks,
    /// Follows from the board.
    Derived,
    /// Not known, but it sounds like a constraint.
    Constraint,
    Unknown,
}

/// How the words for a constraint start.
const CONSTRAINTS: [&str; 12] = [
    "avoid", "banned", "block", "disallow", "exclu", "forbid", "hole", "illegal", "obstacle", "prohibit",
    "unavail", "wall",
];

pub fn words(text: &str) -> impl Iterator<Item = &str> {
    text.split(|letter: char| !letter.is_alphabetic()).filter(|word| !word.is_empty())
}

impl Key {
    pub fn of(name: &str) -> Key {
        let name = unquoted(name.trim()).to_ascii_lowercase();
        let is_constraint =
            |word: &str| word == "not" || CONSTRAINTS.iter().any(|start| word.starts_with(start));
        match name.as_str() {
            "n" | "size" | "board size" | "board_size" => Key::Size,
            "piece" => Key::Piece,
            "columns" => Key::Columns,
            "squares" => Key::Squares,
            "queens" => Key::Queens,
            "board" | "fen" => Key::Board,
            "forbidden" | "forbid" => Key::Forbidden,
            "init" => Key::Init,
            "diags" => Key::Diagonals,
            "blocks" | "block" => Key::Blocks,
            "" | "class_size" | "safe" | "event" | "step" | "numdiags" => Key::Derived,
            _ if words(&name).any(is_constraint) && !name.contains("time") => Key::Constraint,
            _ => Key::Unknown,
        }
    }

    pub fn holds_board(self) -> bool {
        matches!(self, Key::Columns | Key::Squares | Key::Queens | Key::Board | Key::Init)
    }

    pub fn forbids(self) -> bool {
        matches!(self, Key::Forbidden | Key::Diagonals | Key::Blocks)
    }
}

/// The refusal of data under a name that has no meaning here.
pub fn unknown<T>(name: &str) -> Parsed<'_, T> {
    let known = "queens go under 'queens', and squares that must stay empty under 'forbidden'";
    fault(name, format!("{} is not known: {known}", shown(name)))
}
