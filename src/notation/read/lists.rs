//! Lists of columns, and lists of squares.

use super::tokens::{contents, is_bracketed, is_separator, items, number, offset, shown, unquoted};
use super::{Hints, Parsed, fault};
use crate::board::{Dimensions, Piece, Placement, Square};
use crate::notation::Base;

const LETTERS: usize = 26;

/// A list for a full board counts from 1 if it has the side in it, and no 0.
fn base_of_full_list(numbers: impl Iterator<Item = usize>, side: usize) -> Base {
    let (least, most) =
        numbers.fold((usize::MAX, 0), |(least, most), next| (least.min(next), most.max(next)));
    if least > 0 && most == side { Base::One } else { Base::Zero }
}

fn line<'t>(item: &'t str, noun: &str, side: usize, base: Base) -> Parsed<'t, usize> {
    let (first, last) = (base.show(0), base.show(side - 1));
    let Some(value) = number(item) else {
        return fault(
            item,
            format!("{} is not a {noun}: give a whole number from {first} to {last}", shown(item)),
        );
    };
    if let Some(line) = base.line(value, side) {
        return Ok(line);
    }
    let hint = if base == Base::Zero && value == side { "; to count from 1, give --base 1" } else { "" };
    let board = format!("the {side} x {side} board, whose {noun}s run from {first} to {last}");
    fault(item, format!("{noun} {} is off {board}{hint}", shown(item)))
}

pub fn columns<'t>(text: &'t str, hints: &Hints) -> Parsed<'t, (Placement, Base)> {
    refuse_gaps(text)?;
    let rows = items(text).count();
    let side = match hints.side() {
        Some(side) => side,
        None => hints.settle_side(rows, text)?,
    };
    if let Some(extra) = (rows > side).then(|| items(text).nth(side)).flatten() {
        return fault(extra, format!("the list has {rows} rows, but the stated size is {side}"));
    }
    let is_empty_row = |item: &str| matches!(unquoted(item), "." | "-" | "_" | "null" | "None");
    let base = hints.base.unwrap_or_else(|| {
        // An empty row counts as a 0, because only a full list shows its base.
        let numbers = items(text).map(|item| number(item).unwrap_or(0));
        if rows == side { base_of_full_list(numbers, side) } else { Base::Zero }
    });
    let mut queens = Vec::with_capacity(rows);
    for (row, item) in items(text).enumerate().filter(|(_, item)| !is_empty_row(item)) {
        queens.push(Square::new(row, line(item, "column", side, base)?));
    }
    Ok((Placement::new(side, Piece::Queen, queens), base))
}

/// Refuses `1,,3` and `,1,3`, where skipping the gap would move the queens after it up a row.
fn refuse_gaps(text: &str) -> Parsed<'_, ()> {
    let missing = "a column is missing here; write . for an empty row";
    let values = text.trim();
    if let Some(gap) = values.find("\t\t").filter(|_| !values.contains(['\n', ',', ';'])) {
        return fault(&values[gap + 1..], missing);
    }
    let mut expects_value = true;
    for (index, byte) in text.trim_end_matches(is_separator).bytes().enumerate() {
        match byte {
            b',' | b';' if expects_value => {
                return fault(&text[index..], missing);
            }
            b',' | b';' => expects_value = true,
            b' ' | b'\t' | b'\n' => {}
            _ => expects_value = false,
        }
    }
    Ok(())
}

/// The file and rank of a name such as `a1` or `Qa1`, from 0 and from 1.
pub fn chess_name(item: &str) -> Option<(usize, usize)> {
    let name = unquoted(item);
    let name = (name.strip_prefix(['Q', 'q', '♕', '♛']))
        .filter(|rest| rest.starts_with(|letter: char| letter.is_ascii_alphabetic()))
        .unwrap_or(name);
    let file = name.bytes().next().filter(u8::is_ascii_alphabetic)?;
    Some((usize::from(file.to_ascii_lowercase() - b'a'), number(&name[1..])?))
}

/// Whether a bare list starts with `ROW,COLUMN`: a word with one comma inside it, or numbers whose
/// separators alternate, as in `0, 1 1, 3`.
pub fn starts_with_pair(text: &str) -> bool {
    let first = text.split([' ', '\t', '\n', ';']).find(|word| !word.is_empty());
    let mut gaps = items(text).zip(items(text).skip(1)).map(|(before, after)| {
        text[offset(text, before) + before.len()..offset(text, after)].trim_matches([' ', '\n'])
    });
    let alternates = match [gaps.next(), gaps.next(), gaps.next()] {
        [Some(within @ ("," | ";" | "\t")), Some(between), Some(again)] => {
            within == again && within != between && !between.starts_with(&within.repeat(2))
        }
        _ => false,
    };
    alternates || first.is_some_and(|word| word.trim_matches(',').matches(',').count() == 1)
}

enum Written<'t> {
    Pair(&'t str, &'t str),
    Chess(&'t str, usize, usize),
}

fn written(text: &str) -> impl Iterator<Item = Parsed<'_, Written<'_>>> {
    let mut rest = items(text);
    std::iter::from_fn(move || {
        let item = rest.next()?;
        if let Some((file, rank)) = chess_name(item) {
            return Some(Ok(Written::Chess(item, file, rank)));
        }
        let mut inside = items(contents(item));
        let pair = match (inside.next(), inside.next(), inside.next()) {
            (Some(row), Some(column), None) => Some((row, column)),
            (Some(row), None, None) if !is_bracketed(item) && number(row).is_some() => {
                // In `0 1,2 3` the comma would fall between two squares that it seems to join.
                rest.next().map(|column| (row, column)).filter(|&(_, column)| {
                    let after = &text[offset(text, column) + column.len()..];
                    let between = &text[offset(text, item)..offset(text, column)];
                    let is_split = !between.contains(',') && after.starts_with(',');
                    !(is_split && after[1..].starts_with(|letter: char| letter.is_ascii_digit()))
                })
            }
            _ => None,
        };
        Some(match pair {
            Some((row, column)) => Ok(Written::Pair(row, column)),
            None => fault(
                item,
                format!("{} is not a square: write ROW,COLUMN or a chess name such as a1", shown(item)),
            ),
        })
    })
}

/// The squares of a list, sorted.
pub fn squares(text: &str, size: Dimensions, base: Base) -> Parsed<'_, Vec<Square>> {
    let (side, width) = (size.rows(), size.columns());
    let located = || {
        written(text).map(|square| match square? {
            Written::Pair(row, column) => {
                Ok((row, Square::new(line(row, "row", side, base)?, line(column, "column", width, base)?)))
            }
            Written::Chess(name, ..) if width > LETTERS => {
                fault(name, format!("chess names serve sizes up to {LETTERS}, not {side}; write ROW,COLUMN"))
            }
            Written::Chess(name, file, rank) if file < width && (1..=side).contains(&rank) => {
                Ok((name, Square::new(side - rank, file)))
            }
            Written::Chess(name, ..) => {
                let last = format!("{}{side}", char::from(b'a' + width as u8 - 1));
                fault(
                    name,
                    format!("{} is off the {side} x {side} board, which runs from a1 to {last}", shown(name)),
                )
            }
        })
    };
    let mut squares = located().map(|found| found.map(|(_, square)| square)).collect::<Parsed<Vec<_>>>()?;
    squares.sort_unstable();
    let repeated = squares.windows(2).find(|pair| pair[0] == pair[1]).map(|pair| pair[0]);
    match repeated.and_then(|repeated| located().flatten().filter(|found| found.1 == repeated).nth(1)) {
        Some((at, square)) => fault(at, format!("square {} is given twice", base.name(square))),
        None => Ok(squares),
    }
}

/// A board given as squares. With no stated size, k squares must fit a board of side k.
pub fn coordinates<'t>(text: &'t str, hints: &Hints) -> Parsed<'t, (Placement, Base)> {
    let count = written(text).try_fold(0, |count, square| square.map(|_| count + 1))?;
    let numbers = written(text).flatten().flat_map(|square| match square {
        Written::Pair(row, column) => [row, column].map(|item| number(item).unwrap_or(0)),
        Written::Chess(..) => [0, 0],
    });
    let is_full = !hints.is_sparse && count > 0 && hints.side().is_none_or(|side| side == count);
    let base =
        hints.base.unwrap_or_else(|| if is_full { base_of_full_list(numbers, count) } else { Base::Zero });
    let no_size =
        "a list of squares does not show the size of its board, so state the size (--size, for check)";
    let (side, queens) = match hints.side() {
        Some(side) => (side, squares(text, hints.settle(side, side, text)?, base)?),
        None if !is_full => return fault(text, no_size),
        None => {
            let side = hints.settle_side(count, text)?;
            let guessed = squares(text, hints.settle(side, side, text)?, base);
            (side, guessed.or_else(|bad| fault(bad.at, format!("{}; {no_size}", bad.problem)))?)
        }
    };
    Ok((Placement::new(side, Piece::Queen, queens), base))
}
