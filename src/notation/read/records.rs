//! Boards as named fields: the members of an object, a row of CSV, or assignments.

use super::columns;
use super::found::Read;
use super::hints::Hints;
use super::keys::{self, Key};
use super::squares::{self, Squares, starts_with_pair};
use super::tokens::{
    Parsed, contents, fault, has_digit, is_group, items, number, shown, unquoted, unwrapped,
};
use super::value::{self, Value};
use crate::board::{BoardError, Dimensions, Piece, Placement};
use crate::notation::Base;

#[derive(Debug, Clone, Copy)]
pub struct Field<'t> {
    pub name: &'t str,
    pub key: Key,
    pub value: &'t str,
    /// It is in the language of CSPLib's files, where the key fixes the base.
    pub is_essence: bool,
}

impl<'t> Field<'t> {
    pub fn new(name: &'t str, value: &'t str) -> Self {
        Field { name, key: Key::of(name), value, is_essence: false }
    }

    /// Whether the value is a list that could be squares.
    fn has_list(&self) -> bool {
        let inside = contents(self.value);
        is_group(self.value) && !is_object(self.value) && (has_digit(inside) || inside.contains('Q'))
    }

    /// The value as `8` or `5x9`, if it has that form, checked against the size in `hints`.
    pub fn size(&self, hints: &Hints) -> Parsed<'t, Option<Dimensions>> {
        let text = unquoted(self.value);
        let (rows, columns) = text.split_once(['x', 'X', '×']).unwrap_or((text, text));
        let (Some(rows), Some(columns)) = (number(rows.trim()), number(columns.trim())) else {
            return Ok(None);
        };
        if Dimensions::new(rows, columns).is_err() {
            let most = Dimensions::MAX_SIDE;
            return fault(
                self.value,
                format!("size {} is out of range: sizes run from 1 to {most}", shown(text)),
            );
        }
        hints.settle(rows, columns, self.value).map(Some)
    }

    pub fn piece(&self) -> Parsed<'t, Piece> {
        let piece = unquoted(self.value).parse();
        piece.or_else(|error: BoardError| fault(self.value, format!("{error}, not {}", shown(self.value))))
    }

    /// The squares of the value, which is one square or a list of them.
    fn squares(&self) -> Parsed<'t, Squares<'t>> {
        Squares::parse([if self.value == "null" { "" } else { unwrapped(self.value) }])
    }

    /// Forbids the squares that the value gives.
    pub fn forbid(&self, read: &mut Read, hints: &Hints) -> Parsed<'t, ()> {
        let (squares, size) = (self.squares()?, read.board.dimensions());
        read.forbid(match self.key {
            Key::Diagonals => squares.along_diagonals(size)?,
            Key::Blocks if self.is_essence => squares.on(size, Base::One)?,
            Key::Blocks => squares.on(size, squares.evident_base(size, hints)?)?,
            _ => squares.on(size, read.base)?,
        });
        Ok(())
    }

    fn board(&self, hints: &Hints) -> Parsed<'t, Value<'t>> {
        let list = contents(self.value);
        let count = items(list).count();
        let is_flat = items(list).all(|item| number(item).is_some()) && !starts_with_pair(list);
        let is_pairs = is_flat && hints.rows().is_some_and(|rows| rows != count);
        match self.key {
            // The given queens of CSPLib 79 say nothing of the size.
            Key::Init if !is_flat || count == 0 => {
                let base = if self.is_essence { Some(Base::Zero) } else { hints.base };
                self.squares()?.board(self.value, &hints.with_base(base).sparse(true)).map(Value::Board)
            }
            Key::Squares => squares::read(list, hints).map(Value::Board),
            Key::Queens if is_pairs || count == 0 => squares::read(list, hints).map(Value::Board),
            _ if count == 0 => fault(self.value, "the board has no rows"),
            Key::Columns if count > 1 => {
                let size = hints.size.filter(|size| size.rows() == count);
                hints.settle(count, size.map_or(count, Dimensions::columns), self.value)?;
                columns::read(list, hints).map(Value::Board)
            }
            _ => value::read(self.value, hints),
        }
    }
}

/// A board with nothing on it, for forbidden squares that come alone.
pub fn empty_board<'t>(at: &'t str, hints: &Hints) -> Parsed<'t, Read> {
    match hints.size {
        Some(size) => Ok(Read::new(Placement::on(size, Piece::Queen, []), hints.base.unwrap_or_default())),
        None => squares::read(&at[..0], hints),
    }
}

/// The board or boards of a record. Its size goes into `hints`, and the names of the fields that
/// were not used into `skipped`.
pub fn read<'t>(
    whole: &'t str,
    fields: &[Field<'t>],
    hints: &mut Hints,
    skipped: &mut Vec<&'t str>,
) -> Parsed<'t, Value<'t>> {
    let with = |key: Key| fields.iter().filter(move |field| field.key == key);
    let stated = *hints;
    for field in with(Key::Size) {
        let Some(size) = field.size(hints)? else {
            return fault(field.value, format!("{} is not a size", shown(field.value)));
        };
        hints.size = Some(size);
    }
    let is_count = |field: &Field| field.key == Key::Queens && number(field.value).is_some();
    let mut boards: Vec<_> =
        fields.iter().filter(|field| field.key.holds_board() && !is_count(field)).collect();
    if boards.is_empty() {
        boards.extend(with(Key::Unknown).filter(|field| field.has_list()));
    }
    if let Some(field) = with(Key::Constraint).find(|field| has_digit(field.value)) {
        return keys::unknown(field.name);
    }
    let mut value = match boards[..] {
        [board] => board.board(hints)?,
        [] if fields.iter().any(|field| field.key.forbids()) => Value::Board(empty_board(whole, hints)?),
        // The events of a trace that have no board.
        [] if fields.iter().any(|field| unquoted(field.name) == "event") => {
            return Ok(Value::Boards(Vec::new()));
        }
        _ => return fault(whole, r#"a board needs exactly one of "columns", "squares" and "board""#),
    };
    for field in fields {
        let is_board = boards.first().is_some_and(|board| std::ptr::eq(*board, field));
        match (field.key, &mut value) {
            (Key::Piece, Value::Board(read)) => read.board.piece = field.piece()?,
            (key, Value::Board(read)) if key.forbids() => field.forbid(read, &stated)?,
            (key, _) if key.forbids() || key == Key::Piece => {
                return fault(field.name, format!("{} needs a single board beside it", shown(field.name)));
            }
            // A list beside a partial board may well be a constraint on it.
            (Key::Unknown, Value::Board(read)) if field.has_list() && !read.is_full() => {
                return keys::unknown(field.name);
            }
            (Key::Unknown | Key::Constraint, _) if !is_board => skipped.push(unquoted(field.name)),
            _ if is_count(field) => skipped.push(unquoted(field.name)),
            _ => {}
        }
    }
    Ok(value)
}

/// Whether a bracketed item is an object, and not a list in braces or a map from rows to columns.
pub fn is_object(item: &str) -> bool {
    item.starts_with('{') && {
        let mut inside = items(contents(item));
        inside.next().is_some_and(|key| number(key).is_none()) && inside.next() == Some(":")
    }
}

/// The members of an object of JSON, Python or JavaScript.
pub fn members(object: &str) -> Parsed<'_, Vec<Field<'_>>> {
    let (mut rest, mut fields) = (items(contents(object)), Vec::new());
    while let Some(name) = rest.next() {
        let (Some(":"), Some(value)) = (rest.next(), rest.next()) else {
            return fault(name, format!("{} is not a key with a colon and a value", shown(name)));
        };
        fields.push(Field::new(name, value));
    }
    Ok(fields)
}
