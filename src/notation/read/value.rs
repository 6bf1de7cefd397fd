//! Decides which notation a list is in.

use super::found::Read;
use super::hints::{Hints, Notation};
use super::squares::{self, Squares, is_map, is_square, starts_with_pair};
use super::tokens::{
    Parsed, callee, contents, exactly, fault, has_digit, is_group, items, number, shown, unwrapped,
};
use super::{columns, marks};

/// What a list holds.
#[derive(Debug)]
pub enum Value<'t> {
    Board(Read),
    /// Lists or objects that are still to be read.
    Boards(Vec<&'t str>),
}

/// The rows of a matrix literal such as `0 1; 1 0` or `| 0, 1 | 1, 0 |`, parted by one of `signs`.
fn literal_rows<'t>(list: &'t str, signs: &[char]) -> Option<Vec<&'t str>> {
    signs.iter().filter(|&&sign| list.contains(sign)).find_map(|&sign| {
        let rows: Vec<_> = list.split(sign).map(str::trim).filter(|row| !row.is_empty()).collect();
        let width = items(rows.first()?).count();
        (width > 1 && rows.len() > 1 && rows.iter().all(|row| items(row).count() == width)).then_some(rows)
    })
}

/// A list whose entries are rows, or all the cells in turn.
fn grid<'t>(list: &'t str, first: &'t str, hints: &Hints) -> Option<Parsed<'t, Read>> {
    let hints = &Hints { takes_rectangle: false, ..*hints };
    let has_rows = first.starts_with(['"', '\''])
        || (is_group(first) && number(first).is_none())
        || (first.len() > 2 && !has_digit(first) && marks::is_row(first));
    let as_row = |item| if callee(item).is_some() { contents(item) } else { item };
    let rows = match has_rows {
        true => marks::starts_grid(items(list).map(as_row), hints).then(|| items(list).map(as_row).collect()),
        false => literal_rows(list, &[';', '|', '\n'])
            .filter(|rows| marks::starts_grid(rows.iter().copied(), hints)),
    };
    if let Some(rows) = rows
        && let width = marks::width(rows[0])
        && (width == rows.len() || (width > 1 && marks::flat_shape(unwrapped(rows[0]), hints).is_none()))
        && (has_rows || width == rows.len() || marks::flat_shape(list, hints).is_none())
    {
        return Some(marks::plain_grid(&rows, hints));
    }
    let (rows, columns) = marks::flat_shape(list, hints).filter(|_| !starts_with_pair(list))?;
    let cells: Vec<_> = items(list).collect();
    let read = marks::grid(cells.chunks(columns).map(|row| (row[0], row.iter().copied())), || false, hints);
    let doubt =
        format!("read the list as one {rows} x {columns} matrix; --input-format columns reads it as columns");
    Some(read.map(|read| read.in_doubt(hints.size.is_none().then_some(doubt))))
}

/// Reads a list, bare or in brackets.
pub fn read<'t>(text: &'t str, hints: &Hints) -> Parsed<'t, Value<'t>> {
    let item = exactly(text).map(|[item]| item);
    let is_atom = |item: &str| callee(item).is_some() && is_square(item) && !item.contains('[');
    let list = item.filter(|item| !is_atom(item)).map_or(text, contents);
    let first = items(list).next().unwrap_or(list);
    let is_nested = number(first).is_none() && (is_group(first) || items(contents(first)).nth(1).is_some());
    let is_fen = !is_group(first) && marks::is_fen(first, hints);
    let has_pairs =
        is_nested && (is_atom(first) || items(list).all(is_square)) && hints.allows(Notation::Coordinates);

    if hints.allows(Notation::Grid)
        && !has_pairs
        && !is_fen
        && let Some(read) = grid(list, first, hints)
    {
        return read.map(Value::Board);
    }
    if (is_nested && !has_pairs) || (is_fen && contents(first) != first) {
        return match item.is_some_and(|item| item.len() == first.len()) {
            true => fault(
                first,
                format!("{} is no board, or a bracket or quote in it is never closed", shown(first)),
            ),
            false => Ok(Value::Boards(items(list).collect())),
        };
    }
    let is_bare = !item.is_some_and(|item| item.starts_with('[') || item.contains("(["));
    let read = match hints.forced() {
        Some(Notation::Fen) => marks::fen(list, hints),
        Some(Notation::Grid) => marks::plain_grid(&[list], hints),
        Some(Notation::Coordinates) => squares::read(list, hints),
        Some(_) => columns::read(list, hints),
        None if is_fen => marks::fen(list, hints),
        None if is_square(first) || is_map(list) || (is_bare && starts_with_pair(list)) => {
            squares::read(list, hints)
        }
        None => match literal_rows(list, &[';', '|']) {
            Some(rows) if items(rows[0]).count() == 2 => Squares::parse(rows)?.board(list, hints),
            Some(rows) => return Ok(Value::Boards(rows)),
            None => columns::read(list, hints),
        },
    };
    read.map(Value::Board)
}
