//! Boards as named fields: JSON objects, and CSV rows under a header.

use super::tokens::{contents, items, number, shown, unquoted};
use super::{Hints, Parsed, fault, grid, lists};
use crate::board::{Piece, Placement};
use crate::notation::Base;

#[derive(Debug, Clone, Copy, PartialEq, Eq)]
enum Key {
    Side,
    Piece,
    Columns,
    Squares,
    Grid,
    Forbidden,
}

fn key(name: &str) -> Option<Key> {
    match unquoted(name.trim()).to_ascii_lowercase().as_str() {
        "n" | "size" => Some(Key::Side),
        "piece" => Some(Key::Piece),
        "columns" => Some(Key::Columns),
        "squares" | "queens" => Some(Key::Squares),
        "board" => Some(Key::Grid),
        "forbidden" => Some(Key::Forbidden),
        _ => None,
    }
}

fn record<'t>(whole: &'t str, fields: &[(Key, &'t str)], hints: &Hints) -> Parsed<'t, (Placement, Base)> {
    let mut boards = fields.iter().filter(|field| matches!(field.0, Key::Columns | Key::Squares | Key::Grid));
    let (Some(&(kind, value)), None) = (boards.next(), boards.next()) else {
        return fault(whole, r#"a board needs exactly one of "columns", "squares" and "board""#);
    };
    let field = |wanted: Key| fields.iter().find(|field| field.0 == wanted).map(|field| field.1);
    let mut hints = *hints;
    if let Some(text) = field(Key::Side) {
        let Some(side) = number(text) else {
            return fault(text, format!("{} is not a size", shown(text)));
        };
        hints.size = Some(hints.settle(side, side, text)?);
    }
    let list = contents(value);
    let (mut board, base) = match (kind, items(list).count()) {
        (Key::Squares, _) => lists::coordinates(list, &hints)?,
        (_, 0) => return fault(value, "the board has no rows"),
        (Key::Columns, rows) => {
            hints.settle_side(rows, value)?;
            lists::columns(list, &hints)?
        }
        _ => (grid::grid(&items(list).collect::<Vec<_>>(), &hints)?, hints.base.unwrap_or_default()),
    };
    if let Some(text) = field(Key::Forbidden) {
        board.forbidden.extend(lists::squares(contents(text), board.dimensions(), base)?);
        board.forbidden.sort_unstable();
        board.forbidden.dedup();
    }
    if let Some(text) = field(Key::Piece) {
        board.piece = match unquoted(text).to_ascii_lowercase().as_str() {
            "queen" => Piece::Queen,
            "bishop" => Piece::Bishop,
            _ => return fault(text, format!("the piece is queen or bishop, not {}", shown(text))),
        };
    }
    Ok((board, base))
}

/// Whether a bracketed item is an object, and not a list in braces.
pub fn is_object(item: &str) -> bool {
    item.starts_with('{') && items(contents(item)).nth(1) == Some(":")
}

pub fn object<'t>(item: &'t str, hints: &Hints) -> Parsed<'t, (Placement, Base)> {
    let (mut rest, mut fields) = (items(contents(item)), Vec::new());
    while let Some(name) = rest.next() {
        let (Some(":"), Some(value)) = (rest.next(), rest.next()) else {
            return fault(name, format!("{} is not a key with a colon and a value", shown(name)));
        };
        fields.extend(key(name).map(|key| (key, value)));
    }
    record(item, &fields, hints)
}

/// The header of a CSV table of boards.
#[derive(Debug)]
pub struct Header {
    separator: char,
    keys: Vec<Option<Key>>,
}

fn fields(line: &str, separator: char) -> impl Iterator<Item = &str> {
    let mut is_quoted = false;
    let splits = move |letter: char| {
        is_quoted ^= letter == '"';
        letter == separator && !is_quoted
    };
    line.split(splits).map(str::trim)
}

impl Header {
    pub fn of(line: &str) -> Option<Header> {
        if !line.contains(char::is_alphabetic) {
            return None;
        }
        [',', ';', '\t', '|'].into_iter().find_map(|separator| {
            let keys: Vec<_> = fields(line, separator).map(key).collect();
            let has = |key: Key| keys.contains(&Some(key));
            (has(Key::Side) && (has(Key::Columns) || has(Key::Squares))).then_some(Header { separator, keys })
        })
    }

    pub fn row<'t>(&self, line: &'t str, hints: &Hints) -> Parsed<'t, (Placement, Base)> {
        let values: Vec<_> = fields(line, self.separator).collect();
        let needed = self.keys.iter().rposition(Option::is_some).map_or(0, |last| last + 1);
        let extra = values.iter().skip(self.keys.len()).find(|value| !value.is_empty());
        if values.len() < needed || extra.is_some() {
            let problem =
                format!("this row has {} fields, but the header has {}", values.len(), self.keys.len());
            return fault(extra.unwrap_or(&line), problem);
        }
        let named = self.keys.iter().zip(values).filter_map(|(key, value)| Some(((*key)?, value)));
        record(line, &named.collect::<Vec<_>>(), hints)
    }
}
