//! Notations that show every square: grids and FEN.

use super::lists::starts_with_pair;
use super::tokens::{contents, is_separator, items, number, only_item, shown};
use super::{Hints, Parsed, fault};
use crate::board::{Piece, Placement, Square};

#[derive(Debug, Clone, Copy, PartialEq, Eq)]
enum Cell {
    Empty,
    Forbidden,
    Held(Piece),
}

fn cell(mark: char) -> Option<Cell> {
    match mark {
        '.' | '-' | '_' | '0' | '·' => Some(Cell::Empty),
        '#' => Some(Cell::Forbidden),
        'Q' | 'q' | '♕' | '♛' | '1' => Some(Cell::Held(Piece::Queen)),
        'B' | 'b' | '♗' | '♝' => Some(Cell::Held(Piece::Bishop)),
        _ => None,
    }
}

/// The marks of a row, each with the text that starts at it.
fn marks(row: &str) -> impl Iterator<Item = (&str, char)> {
    let is_mark =
        |mark: char| !is_separator(mark) && !matches!(mark, '"' | '\'' | '[' | ']' | '(' | ')' | '{' | '}');
    row.char_indices().filter(move |&(_, mark)| is_mark(mark)).map(|(index, mark)| (&row[index..], mark))
}

pub fn width(row: &str) -> usize {
    marks(row).count()
}

/// Whether `text` could be one row of a grid: all marks, either run together or all apart.
pub fn is_row(text: &str) -> bool {
    if !marks(text).all(|(_, mark)| cell(mark).is_some()) {
        return false;
    }
    let text = only_item(text).map_or(text, contents);
    let is_flat = !text.contains(['[', '(', '{']);
    let is_pairs = starts_with_pair(text) && width(text) > 2 && text.starts_with(['0', '1']);
    is_flat
        && !is_pairs
        && width(text) > 0
        && (only_item(text).is_some() || items(text).count() == width(text))
}

/// Whether a row has a mark that no list of numbers could have. It may be a mistyped row.
pub fn is_unmistakable(row: &str) -> bool {
    if is_row(row) {
        let has_digit = row.contains(['0', '1']);
        let list_marks = if has_digit { ".01-_" } else { "." };
        return marks(row).any(|(_, mark)| !list_marks.contains(mark));
    }
    let is_flat = !row.contains(['[', '(', '{', '/']) && !row.contains(|mark: char| mark.is_ascii_digit());
    is_flat && 2 * marks(row).filter(|&(_, mark)| cell(mark).is_some()).count() > width(row)
}

/// Whether these lines, from the first on, are a grid. Lists can also be made of `.`, `0` and `1`.
pub fn starts_grid<'t>(lines: impl Iterator<Item = &'t str>, hints: &Hints) -> bool {
    const LOOK_AHEAD: usize = 33;
    let rows: Vec<_> = lines.take(LOOK_AHEAD).take_while(|row| is_row(row) || is_unmistakable(row)).collect();
    let Some(side) = rows.first().map(|row| width(row)) else { return false };
    if rows.iter().take(side).any(|row| is_unmistakable(row)) {
        return true;
    }
    let has = |mark: char| rows.iter().any(|row| row.contains(mark));
    match side {
        _ if rows.len() == 1 || (has('.') && has('0')) => false,
        1 => false,
        2 => rows.len() == 2 && !has(',') && hints.side().is_none_or(|side| side == 2),
        _ => true,
    }
}

/// Gathers pieces, which must all be of one kind.
struct Builder(Placement);

impl Builder {
    fn new(side: usize) -> Self {
        Builder(Placement::new(side, Piece::Queen, []))
    }

    fn put<'t>(&mut self, piece: Piece, square: Square, at: &'t str) -> Parsed<'t, ()> {
        if piece != self.0.piece && !self.0.pieces.is_empty() {
            return fault(at, "a board holds queens or bishops, not both");
        }
        self.0.piece = piece;
        self.0.pieces.push(square);
        Ok(())
    }
}

/// A grid from all its rows, of which there is at least one.
pub fn grid<'t>(rows: &[&'t str], hints: &Hints) -> Parsed<'t, Placement> {
    let side = width(rows[0]);
    let mut board = Builder::new(side);
    for (row, &text) in rows.iter().enumerate() {
        for (column, (at, mark)) in marks(text).enumerate() {
            match cell(mark) {
                Some(Cell::Empty) => {}
                Some(Cell::Forbidden) => board.0.forbidden.push(Square::new(row, column)),
                Some(Cell::Held(piece)) => board.put(piece, Square::new(row, column), at)?,
                None => {
                    let legend =
                        "Q, q or 1 for a queen, . - _ or 0 for an empty square, # for a forbidden one";
                    return fault(
                        at,
                        format!("'{}' has no meaning in a grid: write {legend}", mark.escape_debug()),
                    );
                }
            }
        }
        if width(text) != side {
            let at = marks(text).nth(side).map_or(&text[text.len()..], |(extra, _)| extra);
            return fault(at, format!("this row has {} squares, but the first has {side}", width(text)));
        }
    }
    if rows.len() != side {
        let at = rows[side.min(rows.len() - 1)];
        return fault(at, format!("the grid is {side} wide and {} high, but a board is square", rows.len()));
    }
    hints.settle_side(side, rows[0])?;
    Ok(board.0)
}

/// The first field of a FEN record. The others concern a game.
pub fn fen<'t>(text: &'t str, hints: &Hints) -> Parsed<'t, Placement> {
    let field = items(text).next().unwrap_or(text);
    let side = hints.settle_side(field.split('/').count(), field)?;
    let mut board = Builder::new(side);
    for (row, rank) in field.split('/').enumerate() {
        let (mut rest, mut column) = (rank, 0usize);
        while let Some(mark) = rest.chars().next() {
            let digits = rest.bytes().take_while(u8::is_ascii_digit).count();
            match (number(&rest[..digits]), cell(mark)) {
                (Some(gap), _) => column = column.saturating_add(gap),
                (None, Some(Cell::Held(piece))) => {
                    board.put(piece, Square::new(row, column), rest)?;
                    column = column.saturating_add(1);
                }
                _ => {
                    return fault(
                        rest,
                        format!("'{}' is not a queen or a number of empty squares", mark.escape_debug()),
                    );
                }
            }
            rest = &rest[digits.max(mark.len_utf8())..];
        }
        if column != side {
            return fault(
                rank,
                format!("the FEN has {side} rows, but {} does not cover {side} squares", shown(rank)),
            );
        }
    }
    Ok(board.0)
}
