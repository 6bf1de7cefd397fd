//! The lines and labels round a table: frames, a ruler of columns, and the number of each row.

use super::columns::is_empty_row;
use super::tokens::{after, contents, is_separator, items, number, offset, unquoted};

/// Whether a line is empty. Spreadsheets save an empty row as separators.
pub fn is_blank(line: &str) -> bool {
    line.chars().all(is_separator)
}

/// Whether a line is blank, a separator, a Markdown fence or part of a frame.
pub fn is_rule(line: &str) -> bool {
    line.chars().all(|letter| is_separator(letter) || "-=+_*~:`".contains(letter))
}

/// The words before the number of a heading, and that number: `3`, `d`, `V3`, `[,3]`, `row_3`.
fn ordinal(item: &str) -> Option<(&str, usize)> {
    let item = contents(item).trim_matches(|letter: char| !letter.is_alphanumeric());
    if let [letter] = item.as_bytes()
        && letter.is_ascii_alphabetic()
    {
        return Some(("a", usize::from(letter.to_ascii_lowercase() - b'a')));
    }
    let (prefix, digits) = item.split_at(item.find(|letter: char| letter.is_ascii_digit())?);
    Some((prefix, number(digits)?))
}

/// Headings that count up from 0, 1 or `a`.
#[derive(Debug, Clone, Copy)]
pub struct Ruler {
    pub width: usize,
    pub is_from_one: bool,
    /// It has a blank or a word over the labels of the rows.
    pub has_corner: bool,
    /// It is made of bare numbers, so it could be a list of columns.
    pub is_numeric: bool,
}

impl Ruler {
    pub fn of(line: &str) -> Option<Ruler> {
        let is_title = |item: &&str| {
            let word = unquoted(item);
            let is_word = word.len() > 1 && word.starts_with(char::is_alphabetic) && !is_empty_row(word);
            word.is_empty() || (is_word && ordinal(word).is_none())
        };
        let mut headings = items(line).peekable();
        let has_title = headings.next_if(is_title).is_some();
        let mut headings = headings.map(ordinal);
        let (prefix, first) =
            headings.next()?.filter(|&(prefix, first)| first <= usize::from(prefix != "a"))?;
        let width = headings
            .try_fold(1, |width, next| (next == Some((prefix, first + width))).then_some(width + 1))?;
        let has_corner = has_title || line.starts_with([' ', '\t', ',', ';']) || line.starts_with("|  ");
        Some(Ruler {
            width,
            is_from_one: first == 1,
            has_corner,
            is_numeric: prefix.is_empty() && !line.contains("[,"),
        })
    }
}

/// Splits a row into its number and the rest, without a second copy of the number at its end.
pub fn labelled(row: &str) -> Option<(usize, &str)> {
    let label = items(row).next()?;
    let (_, index) = ordinal(label)?;
    let rest = after(row, label);
    let rest = rest.strip_prefix([',', ';', '\t', ':']).unwrap_or(rest);
    let echo =
        items(rest).last().filter(|&last| last == label && rest.find(label) == Some(offset(rest, last)));
    // Among zeros and ones, a last 0 or 1 is a cell.
    let is_echo = |echo: &&str| !rest[..offset(rest, echo)].contains(['0', '1']);
    Some((index, echo.filter(is_echo).map_or(rest, |echo| &rest[..offset(rest, echo)])))
}

/// The rows from the first on whose numbers go up or down by one, without those numbers.
pub fn numbered<'t>(rows: impl Iterator<Item = &'t str>) -> impl Iterator<Item = &'t str> {
    let mut first = None;
    rows.enumerate().map_while(move |(steps, row)| {
        let (number, rest) = labelled(row)?;
        (first.get_or_insert(number).abs_diff(number) == steps).then_some(rest)
    })
}
