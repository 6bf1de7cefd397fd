//! Lists that give the column of each row.

use super::found::Read;
use super::hints::Hints;
use super::tokens::{Parsed, exactly, fault, is_separator, items, number, shown, unquoted};
use crate::board::{Piece, Placement, Square};
use crate::notation::Base;

/// A list for a full board counts from 1 if it has the side in it, and no 0.
pub fn base_of_full_list(numbers: impl Iterator<Item = usize>, side: usize) -> Base {
    let (least, most) =
        numbers.fold((usize::MAX, 0), |(least, most), next| (least.min(next), most.max(next)));
    if least > 0 && most == side { Base::One } else { Base::Zero }
}

/// The row or column that `item` names, among `lines` of them.
pub fn line<'t>(item: &'t str, noun: &str, lines: usize, base: Base) -> Parsed<'t, usize> {
    let (first, last) = (base.show(0), base.show(lines - 1));
    let Some(value) = number(item) else {
        return fault(
            item,
            format!("{} is not a {noun}: give a whole number from {first} to {last}", shown(item)),
        );
    };
    if let Some(line) = base.line(value, lines) {
        return Ok(line);
    }
    let hint = match base {
        Base::Zero if value == lines => "; to count from 1, give --base 1",
        _ => "",
    };
    fault(
        item,
        format!("{noun} {} is off the board, whose {noun}s run from {first} to {last}{hint}", shown(item)),
    )
}

pub fn is_empty_row(item: &str) -> bool {
    matches!(unquoted(item), "." | "-" | "_" | "null" | "None")
}

/// The digits of a list without spaces, such as `2413`.
pub fn run_together<'t>(text: &'t str, hints: &Hints) -> Option<Vec<&'t str>> {
    let digits = exactly(text).map(|[item]| unquoted(item))?;
    let fits = |byte: u8| byte.is_ascii_digit() && usize::from(byte - b'0') <= digits.len();
    let is_list = (4..=10).contains(&digits.len()) && hints.rows().is_none_or(|rows| rows == digits.len());
    (is_list && digits.bytes().all(fits))
        .then(|| (0..digits.len()).map(|index| &digits[index..=index]).collect())
}

/// A board from the entries of a list, which `text` holds.
pub fn from_entries<'t>(text: &'t str, entries: &[&'t str], hints: &Hints) -> Parsed<'t, Read> {
    let rows = entries.len();
    let size = hints.size.map_or_else(|| hints.settle(rows, rows, text), Ok)?;
    if let Some(extra) = entries.get(size.rows()) {
        return fault(extra, format!("the list has {rows} rows, but the stated size is {size}"));
    }
    let base = match hints.base {
        Some(base) => base,
        // An empty row counts as a 0, because only a full list shows its base.
        None if size.side() == Some(rows) => {
            base_of_full_list(entries.iter().map(|entry| number(entry).unwrap_or(0)), rows)
        }
        None => Base::Zero,
    };
    let mut queens = Vec::with_capacity(rows);
    for (row, entry) in entries.iter().enumerate().filter(|(_, entry)| !is_empty_row(entry)) {
        let column = line(entry, "column", size.columns(), base).map_err(|mut bad| {
            if hints.size.is_none() && number(entry).is_some_and(|column| column > rows) {
                bad.problem += "; if the board is wider, state the size (--size, for check)";
            }
            bad
        })?;
        queens.push(Square::new(row, column));
    }
    Ok(Read::new(Placement::on(size, Piece::Queen, queens), base).doubting_bits(hints))
}

pub fn read<'t>(text: &'t str, hints: &Hints) -> Parsed<'t, Read> {
    refuse_gaps(text)?;
    from_entries(text, &run_together(text, hints).unwrap_or_else(|| items(text).collect()), hints)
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
            b',' | b';' if expects_value => return fault(&text[index..], missing),
            b',' | b';' => expects_value = true,
            b' ' | b'\t' | b'\n' => {}
            _ => expects_value = false,
        }
    }
    Ok(())
}
