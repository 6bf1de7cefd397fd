//! Lists that take several lines: one entry or square a line, facts, and tables with an index.

use super::columns::{self, run_together};
use super::hints::{Hints, Notation};
use super::marks;
use super::prose::pair_of_headings;
use super::rulers::{Ruler, is_blank, is_rule, numbered};
use super::squares::{Squares, is_square};
use super::tokens::{Parsed, after, callee, contents, exactly, first_line, items, number, span, unwrapped};
use super::value::{self, Value};

/// What was read, and the text that it took.
pub type Block<'t> = (Value<'t>, &'t str);

/// The notation of a line that is only a part of a board.
fn part(line: &str) -> Option<Notation> {
    let mut entries = items(line);
    match (entries.next()?, entries.next(), entries.next()) {
        (first, ..) if callee(first).is_some() && is_square(first) && line.trim_end().ends_with('.') => {
            Some(Notation::Coordinates)
        }
        (only, None, _) if is_square(only) => Some(Notation::Coordinates),
        (only, None, _)
            if exactly(unwrapped(only)).is_some_and(|[entry]| entry == "." || number(entry).is_some()) =>
        {
            Some(Notation::Columns)
        }
        (row, Some(column), None) => number(row).and(number(column)).map(|_| Notation::Coordinates),
        (row, Some(":"), Some(column)) if entries.next().is_none() => {
            number(row).and(number(column)).map(|_| Notation::Coordinates)
        }
        _ => None,
    }
}

/// Whether a line that could be a part of a board is a board of its own.
fn stands_alone(line: &str, notation: Notation, hints: &Hints) -> bool {
    let Some(size) = hints.size else { return false };
    let is_short_list = size.rows() == 2 && size.columns() > 2 && !line.contains(',');
    // One queen covers a board of side 3 or less.
    let has_one_queen = hints.queens == Some(1)
        || size.columns() == 1
        || (hints.is_sparse && hints.queens.is_none() && size.longer_side() <= 3);
    size.rows() == 1 || (notation == Notation::Coordinates && (is_short_list || has_one_queen))
}

/// One board from the lines of `text` that are in the notation of the first.
fn parts<'t>(text: &'t str, hints: &Hints) -> Parsed<'t, Option<Block<'t>>> {
    let mut lines = text.split('\n').map(str::trim).peekable();
    let Some((first, Some(notation))) = lines.peek().map(|&line| (line, part(line))) else { return Ok(None) };

    if !hints.allows(notation) || stands_alone(first, notation, hints) {
        return Ok(None);
    }
    let (mut parts, mut most, mut has_gap) = (Vec::new(), 0, false);
    for line in lines {
        if is_blank(line) {
            // A blank line ends a board that is complete.
            if !has_gap && hints.rows().map_or(parts.len() >= most.max(4), |rows| parts.len() == rows) {
                break;
            }
            has_gap = true;
        } else if part(line) == Some(notation) {
            let numbers =
                items(unwrapped(line)).map(|item| number(item).or_else(|| item.get(1..)?.parse().ok()));
            most = numbers.flatten().fold(most, usize::max);
            parts.push(line);
        } else {
            break;
        }
    }
    let block = span(text, first, parts[parts.len() - 1]);
    let value = if notation == Notation::Coordinates {
        Value::Board(Squares::parse(parts)?.board(block, hints)?)
    } else if run_together(first, hints).is_some() && most > parts.len() {
        Value::Boards(parts)
    } else if marks::flat_shape(block, hints).is_some() {
        value::read(block, hints)?
    } else {
        let entries: Vec<_> = parts.iter().map(|line| unwrapped(line)).collect();
        Value::Board(columns::from_entries(block, &entries, hints)?)
    };
    Ok(Some((value, block)))
}

/// A vector as R prints it: each line starts with the index of its first entry, in brackets.
fn wrapped<'t>(text: &'t str, hints: &Hints) -> Parsed<'t, Option<Block<'t>>> {
    let (mut entries, mut block) = (Vec::new(), None);
    for line in text.split('\n') {
        let mut rest = items(line).peekable();
        let index =
            rest.next().filter(|index| index.starts_with('[')).and_then(|index| contents(index).parse().ok());
        if index != Some(entries.len() + 1) || rest.peek().is_none_or(|entry| number(entry).is_none()) {
            break;
        }
        entries.extend(rest);
        block = Some(span(text, &text[..0], line));
    }
    block.map(|block| Ok((Value::Board(columns::from_entries(block, &entries, hints)?), block))).transpose()
}

/// The rows under a header that has no heading, or a corner, over their index.
pub fn indexed<'t>(text: &'t str, hints: &Hints) -> Parsed<'t, Option<Block<'t>>> {
    let (header, body) = first_line(text);
    let is_squares =
        || pair_of_headings(header).is_some_and(|[row, column]| row == "row" && column.starts_with("col"));
    let width = match Ruler::of(header) {
        Some(ruler) if ruler.width > 1 && (ruler.has_corner || !ruler.is_numeric) => ruler.width,
        None if header.contains(['r', 'R']) && is_squares() => 2,
        _ => return Ok(None),
    };
    let lines = body.split('\n').filter(|line| is_blank(line) || !is_rule(line));
    let rows: Vec<_> = numbered(lines).take_while(|row| items(row).count() == width).collect();
    let Some(last) = rows.last() else { return Ok(None) };
    let block = span(text, &text[..0], first_line(after(text, last)).0);
    match width {
        2 => Ok(Some((Value::Board(Squares::parse(rows)?.board(block, hints)?), block))),
        _ => Ok(Some((Value::Boards(rows), block))),
    }
}

/// The one board that takes the first lines of `text`.
pub fn read<'t>(text: &'t str, hints: &Hints) -> Parsed<'t, Option<Block<'t>>> {
    if text.trim_start_matches(' ').starts_with("[1] ") { wrapped(text, hints) } else { parts(text, hints) }
}
