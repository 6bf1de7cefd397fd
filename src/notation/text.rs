//! One board in each of the text notations. Nothing here ends its last line.

use super::Base;
use crate::board::{Dimensions, Piece, Placement, Square};

pub fn number(out: &mut Vec<u8>, mut value: usize) {
    let start = out.len();
    loop {
        out.push(b'0' + (value % 10) as u8);
        value /= 10;
        if value == 0 {
            return out[start..].reverse();
        }
    }
}

pub fn letter(piece: Piece) -> u8 {
    match piece {
        Piece::Bishop => b'B',
        _ => b'Q',
    }
}

/// The value of `n`, such as `8` or `5x9`. A rectangle's stands between `quotes`.
#[inline]
pub fn size(out: &mut Vec<u8>, board: Dimensions, quotes: &str) {
    match board.side() {
        Some(side) => number(out, side),
        None => out.extend(format!("{quotes}{board}{quotes}").bytes()),
    }
}

/// The pieces of each row in turn.
fn rows(board: &Placement) -> impl Iterator<Item = &[Square]> {
    let mut rest = board.pieces();
    (0..board.dimensions().rows()).map(move |row| {
        let found;
        (found, rest) = rest.split_at(rest.iter().take_while(|square| square.row == row).count());
        found
    })
}

fn joined<T>(
    out: &mut Vec<u8>,
    items: impl IntoIterator<Item = T>,
    separator: u8,
    mut write: impl FnMut(&mut Vec<u8>, T),
) {
    for (index, item) in items.into_iter().enumerate() {
        if index > 0 {
            out.push(separator);
        }
        write(out, item);
    }
}

/// The column of each row's piece, or `.`. A row that holds two shows the first.
pub fn columns(out: &mut Vec<u8>, board: &Placement, base: Base, separator: u8) {
    joined(out, rows(board), separator, |out, row| match row.first() {
        Some(square) => number(out, base.show(square.column)),
        None => out.push(b'.'),
    });
}

/// [`columns`] for 1 to 32 full rows of at most 32 columns, without a branch for each row.
#[inline]
pub fn small_columns(out: &mut Vec<u8>, columns: &[u8], base: Base, separator: u8) {
    let start = out.len();
    out.resize(start + 3 * columns.len(), 0);
    let mut end = start;
    for &column in columns {
        let shown = column + base as u8;
        let is_long = shown >= 10;
        let (tens, units) = (b'0' + shown / 10, b'0' + shown % 10);
        let cell = if is_long { [tens, units, separator] } else { [units, separator, 0] };
        out[end..end + 3].copy_from_slice(&cell);
        end += 2 + usize::from(is_long);
    }
    out.truncate(end - 1);
}

fn pair(out: &mut Vec<u8>, square: Square, base: Base) {
    number(out, base.show(square.row));
    out.push(b',');
    number(out, base.show(square.column));
}

pub fn coordinates(out: &mut Vec<u8>, squares: &[Square], base: Base) {
    joined(out, squares, b' ', |out, &square| pair(out, square, base));
}

pub fn json_squares(out: &mut Vec<u8>, squares: &[Square], base: Base) {
    out.push(b'[');
    joined(out, squares, b',', |out, &square| {
        out.push(b'[');
        pair(out, square, base);
        out.push(b']');
    });
    out.push(b']');
}

pub fn grid(out: &mut Vec<u8>, board: &Placement) {
    let (start, rows, columns) = (out.len(), board.dimensions().rows(), board.dimensions().columns());
    joined(out, 0..rows, b'\n', |out, _| joined(out, 0..columns, b' ', |out, _| out.push(b'.')));
    for (squares, mark) in [(board.forbidden(), b'#'), (board.pieces(), letter(board.piece()))] {
        for square in squares {
            out[start + 2 * (square.row * columns + square.column)] = mark;
        }
    }
}

/// The piece placement field of Forsyth-Edwards notation.
pub fn fen(out: &mut Vec<u8>, board: &Placement) {
    let gap = |out: &mut Vec<u8>, squares: usize| {
        if squares > 0 {
            number(out, squares);
        }
    };
    joined(out, rows(board), b'/', |out, row| {
        let mut next = 0;
        for square in row {
            gap(out, square.column - next);
            out.push(letter(board.piece()));
            next = square.column + 1;
        }
        gap(out, board.dimensions().columns() - next);
    });
}

/// Such as "1 queen" or "2 queens".
pub fn counted(count: u64, noun: &str) -> String {
    format!("{count} {noun}{}", if count == 1 { "" } else { "s" })
}
