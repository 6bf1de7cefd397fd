//! Notations that show every square: the marks of a grid, and FEN.

use std::collections::BTreeMap;

use super::found::Read;
use super::hints::Hints;
use super::squares::starts_with_pair;
use super::tokens::{Parsed, fault, has_digit, is_separator, items, number, shown, unwrapped};
use crate::board::{Dimensions, Piece, Placement, Reach, Rules, Square};

#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub enum Mark {
    Empty,
    Forbidden,
    Held(Piece),
    /// A symbol that the rest of its grid must explain.
    Other,
}

pub fn mark(cell: &str) -> Option<Mark> {
    match cell {
        "" | "." | "-" | "_" | "0" | "·" | "⋅" | "∙" | "⭘" | "False" | "false" | "FALSE" => {
            Some(Mark::Empty)
        }
        "Q" | "q" | "♕" | "♛" | "👑" | "1" | "True" | "true" | "TRUE" => Some(Mark::Held(Piece::Queen)),
        "B" | "b" | "♗" | "♝" => Some(Mark::Held(Piece::Bishop)),
        "#" => Some(Mark::Forbidden),
        "x" | "X" | "o" | "O" | "*" | "+" | "@" | "~" | "•" | "×" | "⬛" | "⬜" => Some(Mark::Other),
        _ if cell.chars().all(|shape| ('\u{2580}'..='\u{25ff}').contains(&shape)) && cell.len() == 3 => {
            Some(Mark::Other)
        }
        _ => number(cell).and_then(|value| [Mark::Empty, Mark::Held(Piece::Queen)].get(value).copied()),
    }
}

/// The cells of a row: its items, or the characters of its only item.
pub fn cells(row: &str) -> impl Iterator<Item = &str> + Clone {
    let parts = |letter: char| {
        is_separator(letter) || matches!(letter, '"' | '\'' | '[' | ']' | '(' | ')' | '{' | '}')
    };
    let words = row.split(parts).filter(|word| !word.is_empty());
    let is_spaced = words.clone().nth(1).is_some();
    words.flat_map(move |word| {
        let is_whole = is_spaced && word.len() > 1 && (number(word).is_some() || mark(word).is_some());
        word.split_inclusive(move |_| !is_whole)
    })
}

pub fn width(row: &str) -> usize {
    cells(row).count()
}

/// Whether `text` could be one row of a grid: all marks, either run together or all apart.
pub fn is_row(text: &str) -> bool {
    if !cells(text).all(|cell| mark(cell).is_some()) {
        return false;
    }
    let (text, width) = (unwrapped(text), width(text));
    let is_pairs = width > 2 && text.starts_with(['0', '1']) && starts_with_pair(text);
    let count = items(text).count();
    width > 0 && !text.contains(['[', '(', '{']) && !is_pairs && (count == 1 || count == width)
}

/// Whether a row has a mark that no list of numbers could have. It may be a mistyped row.
pub fn is_unmistakable(row: &str) -> bool {
    if row.bytes().any(|byte| (b'2'..=b'9').contains(&byte)) {
        return false;
    }
    if is_row(row) {
        let (has_digit, is_wide) = (has_digit(row), width(row) > 2);
        return cells(row).any(|cell| match mark(cell) {
            Some(Mark::Other) => is_wide,
            _ => !(cell == "." || number(cell).is_some() || (has_digit && matches!(cell, "-" | "_"))),
        });
    }
    let is_flat = !row.contains(|letter: char| letter.is_ascii_digit() || "[({/".contains(letter));
    let is_plain = |cell: &&str| mark(cell).is_some_and(|mark| mark != Mark::Other);
    is_flat
        && 2 * cells(row).filter(is_plain).count() > width(row)
        && !row
            .split(|letter: char| !letter.is_alphabetic() || "QqBb".contains(letter))
            .any(|word| word.len() > 2)
}

/// Whether these rows, from the first on, are a grid. Lists can also be made of `.`, `0` and `1`.
pub fn starts_grid<'t>(rows: impl Iterator<Item = &'t str>, hints: &Hints) -> bool {
    const LOOK_AHEAD: usize = 33;
    let mut rows = rows.peekable();
    if rows.peek().is_some_and(|row| is_unmistakable(row)) {
        return true;
    }
    let rows: Vec<_> = rows.take(LOOK_AHEAD).take_while(|row| is_row(row) || is_unmistakable(row)).collect();
    let Some(side) = rows.first().map(|row| width(row)) else { return false };
    if rows.iter().take(side.max(hints.rows().unwrap_or(0))).any(|row| is_unmistakable(row)) {
        return true;
    }
    let has = |wanted: &str| rows.iter().any(|row| cells(row).any(|cell| cell == wanted));
    let fits_only_list = hints.size.is_some_and(|size| side == size.rows() && side != size.columns());
    match side {
        _ if !rows.iter().any(|row| has_digit(row))
            && hints.size.is_some_and(|size| size.rows() != side && size.columns() == side) =>
        {
            true
        }
        _ if rows.len() == 1 || fits_only_list || (has(".") && has("0")) => false,
        1 => false,
        2 => rows.len() == 2 && !rows[0].contains(',') && hints.rows().is_none_or(|rows| rows == 2),
        _ => true,
    }
}

/// The shape of a matrix of 0 and 1 that is written as one list.
pub fn flat_shape(list: &str, hints: &Hints) -> Option<(usize, usize)> {
    let is_bit = |cell: &str| cell.contains(char::is_alphanumeric) && mark(cell).is_some();
    let entries = items(list).try_fold(0usize, |count, item| is_bit(item).then_some(count + 1))?;
    let pieces = items(list).filter(|item| mark(item) != Some(Mark::Empty)).count();
    let (rows, columns) = hints.size.map_or((pieces, pieces), |size| (size.rows(), size.columns()));
    (rows > 2 && columns > 2 && rows.checked_mul(columns) == Some(entries)).then_some((rows, columns))
}

/// Gathers pieces, which must all be of one kind.
#[derive(Default)]
struct Pieces {
    kind: Piece,
    squares: Vec<Square>,
}

impl Pieces {
    fn put<'t>(&mut self, kind: Piece, square: Square, at: &'t str) -> Parsed<'t, ()> {
        if kind != self.kind && !self.squares.is_empty() {
            return fault(at, "a board holds queens or bishops, not both");
        }
        self.kind = kind;
        self.squares.push(square);
        Ok(())
    }

    fn on(self, size: Dimensions, hints: &Hints) -> Read {
        Read::new(Placement::on(size, self.kind, self.squares), hints.base.unwrap_or_default())
    }
}

fn meaningless<T>(cell: &str) -> Parsed<'_, T> {
    let legend = "Q, q or 1 for a queen, . - _ or 0 for an empty square, # for a forbidden one";
    fault(cell, format!("{} has no meaning in a grid: write {legend}", shown(cell)))
}

/// A grid from its rows, each with its cells. With `has_legend`, the text says that `x` is attacked.
pub fn grid<'t, C: Iterator<Item = &'t str>>(
    rows: impl Iterator<Item = (&'t str, C)> + Clone,
    has_legend: impl Fn() -> bool,
    hints: &Hints,
) -> Parsed<'t, Read> {
    let (mut pieces, mut forbidden) = (Pieces::default(), Vec::new());
    let mut others: BTreeMap<&str, Vec<Square>> = BTreeMap::new();
    let (mut first, mut height) = (None, 0);
    for (row, (text, cells)) in rows.clone().enumerate() {
        let (mut length, mut extra) = (0, &text[text.len()..]);
        for (column, cell) in cells.enumerate() {
            let square = Square::new(row, column);
            match mark(cell) {
                Some(Mark::Empty) => {}
                Some(Mark::Forbidden) => forbidden.push(square),
                Some(Mark::Held(piece)) => pieces.put(piece, square, cell)?,
                Some(Mark::Other) => others.entry(cell).or_default().push(square),
                None => return meaningless(cell),
            }
            extra = if first.is_some_and(|(_, width)| width == column) { cell } else { extra };
            length += 1;
        }
        let (_, width) = *first.get_or_insert((text, length));
        if length != width {
            return fault(extra, format!("this row has {length} squares, but the first has {width}"));
        }
        height += 1;
    }
    let (start, width) = first.expect("a grid has a row");
    let (size, mut doubt) = hints.settle_grid(height, width, start)?;

    let is_one_a_row =
        |squares: &[Square]| height > 2 && squares.iter().map(|square| square.row).eq(0..height);
    if let Some((&cell, _)) =
        others.iter().find(|(_, squares)| pieces.squares.is_empty() && is_one_a_row(squares))
    {
        pieces.squares = others.remove(cell).unwrap_or_default();
        doubt = Some(format!("read {} as a queen; write # for a forbidden square", shown(cell)));
    }
    if let Some(&cell) = others.keys().next() {
        let empty = rows.enumerate().flat_map(|(row, (_, cells))| {
            let empty = cells.enumerate().filter(|(_, cell)| mark(cell) == Some(Mark::Empty));
            empty.map(move |(column, _)| Square::new(row, column))
        });
        let empty: Vec<_> = empty.collect();
        let reach = Reach::new(Rules::new(size), &pieces.squares);
        let is_attacked = |square: &Square| reach.contains(*square);
        let shows_attacks = |squares: &Vec<Square>| {
            others.len() == 1
                && ((squares.iter().all(is_attacked) && !empty.iter().any(is_attacked)) || has_legend())
        };
        let kinds: Vec<_> = others.values().chain(Some(&empty).filter(|empty| !empty.is_empty())).collect();
        if pieces.squares.is_empty() || !(is_background(&kinds) || others.get("x").is_some_and(shows_attacks))
        {
            return meaningless(cell);
        }
    }
    let mut read = pieces.on(size, hints);
    read.forbid(forbidden);
    Ok(read.in_doubt(doubt))
}

/// Whether the squares of each mark together are a plain or a chequered background.
fn is_background(marks: &[&Vec<Square>]) -> bool {
    let colour = |square: &Square| (square.row + square.column) % 2;
    match marks {
        [one, other] => {
            let light = colour(&one[0]);
            one.iter().all(|square| colour(square) == light)
                && other.iter().all(|square| colour(square) != light)
        }
        _ => marks.len() == 1,
    }
}

/// A grid from rows that have no rulers or borders.
pub fn plain_grid<'t>(rows: &[&'t str], hints: &Hints) -> Parsed<'t, Read> {
    grid(rows.iter().map(|&row| (row, cells(row))), || false, hints)
}

pub fn is_fen(item: &str, hints: &Hints) -> bool {
    // A board of one row has no slash.
    item.contains('/') || (hints.rows() == Some(1) && item.contains(['Q', 'B']) && has_digit(item))
}

/// The first field of a FEN record. The others concern a game.
pub fn fen<'t>(text: &'t str, hints: &Hints) -> Parsed<'t, Read> {
    let field = items(text).next().unwrap_or(text);
    let mut pieces = Pieces::default();
    let mut widths = Vec::new();
    for (row, rank) in field.split('/').enumerate() {
        let (mut rest, mut column) = (rank, 0usize);
        while let Some(letter) = rest.chars().next() {
            let digits = rest.bytes().take_while(u8::is_ascii_digit).count();
            let cell;
            (cell, rest) = rest.split_at(digits.max(letter.len_utf8()));
            match (number(cell), mark(cell)) {
                (Some(gap), _) => column = column.saturating_add(gap),
                (None, Some(Mark::Held(piece))) => {
                    pieces.put(piece, Square::new(row, column), cell)?;
                    column = column.saturating_add(1);
                }
                _ => {
                    return fault(
                        cell,
                        format!("{} is not a queen or a number of empty squares", shown(cell)),
                    );
                }
            }
        }
        widths.push((rank, column));
    }
    let rows = widths.len();
    if widths.iter().any(|&(_, width)| width != widths[0].1) {
        let columns = hints.size.map_or(rows, Dimensions::columns);
        let rank = widths.iter().find(|&&(_, width)| width != columns).map_or(field, |&(rank, _)| rank);
        return fault(
            rank,
            format!("the FEN has {rows} rows, but {} does not cover {columns} squares", shown(rank)),
        );
    }
    let (size, doubt) = hints.settle_grid(rows, widths[0].1, field)?;
    Ok(pieces.on(size, hints).in_doubt(doubt))
}
