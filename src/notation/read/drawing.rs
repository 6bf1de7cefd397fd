//! Finds the rows of a grid among its frame, rulers and comments.

use super::found::Read;
use super::hints::{Hints, Notation, SIZE_FLAG};
use super::keys::words;
use super::marks::{self, Mark, is_row, is_unmistakable, mark};
use super::rulers::{Ruler, is_blank, is_rule, labelled, numbered};
use super::tokens::{
    Parsed, after, fault, first_line, has_digit, is_bracketed, is_comment, items, numeral_count, span,
    unquoted, unwrapped,
};
use crate::notation::Base;

/// How the rows of one grid are written.
#[derive(Debug, Clone, Copy)]
struct Layout<'t> {
    /// The first row that is no rule, without its label.
    sample: &'t str,
    is_labelled: bool,
    /// What parts the cells, if empty ones are blank.
    border: Option<char>,
    width: usize,
}

impl<'t> Layout<'t> {
    fn of(sample: &'t str, is_labelled: bool) -> Self {
        let border = ['|', '\t', ';', ','].into_iter().find(|&border| sample.contains(border));
        let mut layout = Layout { sample, is_labelled, border, width: 0 };
        let is_piece_or_blank = |cell: &str| {
            cell.is_empty() || mark(cell).is_some_and(|mark| mark != Mark::Empty && mark != Mark::Other)
        };
        if has_digit(sample) || !layout.cells(sample).all(is_piece_or_blank) {
            layout.border = None;
        }
        Layout { width: layout.cells(sample).count(), ..layout }
    }

    fn cells(self, row: &'t str) -> impl Iterator<Item = &'t str> {
        let framed = |row: &'t str| row.trim().strip_prefix('|')?.strip_suffix('|');
        let bordered = self.border.map(|border| framed(row).unwrap_or(row).split(border));
        let marked = self.border.is_none().then(|| marks::cells(row));
        bordered.into_iter().flatten().map(|cell| unquoted(cell.trim())).chain(marked.into_iter().flatten())
    }

    /// Whether a line is a row. A rule or a comment is one only if it is written like the others.
    fn has_row(self, line: &'t str) -> bool {
        let fits = || self.cells(line).count() == self.width;
        let is_alike = || fits() && items(line).count() == items(self.sample).count();
        match self.border {
            _ if self.is_labelled => {
                !is_rule(line) && labelled(line).is_some_and(|(_, row)| is_blank(row) || is_row(row))
            }
            Some(border) if is_rule(line) => is_blank(line) && line.contains(border) && fits(),
            None if is_rule(line) => {
                is_alike() && self.cells(line).all(|cell| self.cells(self.sample).any(|other| other == cell))
            }
            _ if line.trim_start().starts_with('#') => is_row(line) && is_alike(),
            _ => is_row(line),
        }
    }

    /// The lines of the grid that `text` starts with.
    fn lines(self, text: &'t str, hints: &Hints) -> Vec<&'t str> {
        let wanted = hints.rows().unwrap_or(self.width);
        let (mut rows, mut first_gap, mut is_ruled) = (Vec::new(), None, false);
        let mut lines = text.split('\n');
        for line in lines.by_ref() {
            let is_aside = is_rule(line) || is_remark(line);
            if self.has_row(line) {
                rows.push(line);
            } else if rows.len() >= wanted && !(is_ruled && is_rule(line) && !is_blank(line)) {
                break;
            } else if is_aside {
                // Where a rule follows the first row, no rule ends the grid.
                is_ruled |= rows.len() == 1 && is_rule(line) && !is_blank(line);
                first_gap = first_gap.or(Some(rows.len()).filter(|&rows| rows > 0 && is_blank(line)));
            } else if first_gap.is_none()
                && !self.is_labelled
                && Ruler::of(line).is_none()
                && words(line).all(|word| word.len() < 3)
            {
                // A mistyped row, for the message to point at.
                rows.push(line);
            } else {
                break;
            }
        }
        // Blank lines part the rows of one square board, or else they part oblong boards.
        let next_height = lines.take(wanted).take_while(|line| self.has_row(line)).count();
        match first_gap {
            Some(height)
                if height > 1
                    && (rows.len() != wanted || (hints.size.is_none() && next_height == height)) =>
            {
                rows.truncate(height);
            }
            _ => {}
        }
        rows
    }
}

fn is_remark(line: &str) -> bool {
    let line = line.trim_start();
    line.starts_with('#') || is_comment(line)
}

/// Whether a line is neither a rule nor a comment.
fn is_filled(line: &str) -> bool {
    !is_rule(line) && (!is_remark(line) || is_row(line))
}

fn filled(text: &str) -> impl Iterator<Item = &str> {
    text.split('\n').filter(|line| is_filled(line))
}

/// A grid under a ruler of its width.
fn ruled<'t>(ruler: Ruler, body: &'t str, hints: &Hints) -> Option<Layout<'t>> {
    let row = filled(body).next()?;
    // Bare numbers could also be a list of columns, or a square.
    let is_sure = |is_labelled| {
        !ruler.is_numeric
            || (is_labelled && ruler.has_corner && (ruler.width > 1 || numeral_count(row) == 1))
            || ruler.width > 2
    };
    let with_labels = labelled(row).map(|(_, rest)| Layout::of(rest, true));
    let without = marks::starts_grid(filled(body), hints).then(|| Layout::of(row, false));
    let is_list = |layout: &Layout| {
        !layout.is_labelled && ruler.is_numeric && has_digit(row) && marks::cells(row).any(|cell| cell == ".")
    };
    let fits =
        |layout: &Layout| layout.width == ruler.width && layout.has_row(row) && is_sure(layout.is_labelled);
    with_labels.into_iter().chain(without).find(|layout| fits(layout) && !is_list(layout))
}

/// A grid with no ruler above it, whose rows are numbered.
fn numbered_grid<'t>(text: &'t str, first: &'t str, hints: &Hints) -> Option<Layout<'t>> {
    let is_cells = |row: &str| is_row(row) || (is_blank(row) && row.contains('|'));
    marks::cells(first).nth(2).and_then(mark).or(first.contains('|').then_some(Mark::Empty))?;
    let layout = Layout::of(labelled(first).map(|(_, row)| row).filter(|row| is_cells(row))?, true);
    let height = hints.rows().unwrap_or(layout.width);
    let rows: Vec<_> = numbered(filled(text)).take(height + 1).take_while(|row| is_cells(row)).collect();
    // Lists of columns can count up too, but they neither hold a Q nor come out square.
    let has_piece = rows.iter().any(|row| !has_digit(row) && is_unmistakable(row) && !is_rule(row));
    let is_square = rows.len() == height && layout.width == height && height > 2;
    ((has_piece && rows.len() > 1) || is_square).then_some(layout)
}

/// The layout of the grid that `text` starts with, its ruler, and the text from its rows on.
fn layout<'t>(text: &'t str, hints: &Hints) -> Option<(Layout<'t>, Option<Ruler>, &'t str)> {
    let start = first_line(text).0;
    // An empty board of dashes is all rules.
    if is_rule(start)
        && is_row(start)
        && let width @ 2.. = marks::width(start)
        && text.split('\n').take(width + 1).take_while(|&line| line == start).count() == width
        && filled(text).next().is_none_or(|line| !is_row(line))
    {
        return Some((Layout::of(start, false), None, text));
    }
    let first = filled(text).next()?;
    let (ruler, body) = (Ruler::of(first), first_line(after(text, first)).1);
    if let Some(layout) = ruler.and_then(|ruler| ruled(ruler, body, hints)) {
        return Some((layout, ruler, body));
    }
    let is_forced =
        hints.notation == Some(Notation::Grid) && !is_bracketed(first.trim_start()) && is_row(first);
    let plain = || {
        let layout = (is_row(first) || is_unmistakable(first)).then(|| Layout::of(first, false))?;
        let rows =
            text.split('\n').filter(|line| is_filled(line) || (!is_blank(line) && layout.has_row(line)));
        (is_forced || marks::starts_grid(rows, hints)).then_some(layout)
    };
    Some((numbered_grid(text, first, hints).or_else(plain)?, None, text))
}

/// The grid that `text` starts with, its first row, and the text after it. `whole` is the file.
pub fn read<'t>(text: &'t str, whole: &str, hints: &Hints) -> Option<(Parsed<'t, Read>, &'t str, &'t str)> {
    let start = first_line(text).0.trim();
    if start.is_empty() && !first_line(text).0.contains('\t') || (is_remark(start) && !is_row(start)) {
        return None;
    }
    let (layout, ruler, body) = layout(text, hints)?;
    let lines = layout.lines(body, hints);
    let (&first, &last) = (lines.first()?, lines.last()?);
    if lines.len() != layout.width
        && !layout.is_labelled
        && marks::flat_shape(unwrapped(first), hints).is_some()
    {
        return None;
    }
    let mut rest = first_line(after(text, last)).1;
    let next = rest.split_inclusive('\n').find(|line| is_blank(line) || !is_rule(line));
    let is_footer = |ruler: Ruler| ruler.width == layout.width && (layout.is_labelled || !ruler.is_numeric);
    if let Some(footer) = next.filter(|line| Ruler::of(line).is_some_and(is_footer)) {
        rest = after(text, footer);
    }
    if let Some(&row) =
        layout.is_labelled.then(|| lines.get(numbered(lines.iter().copied()).count())).flatten()
    {
        return Some((fault(row, "the number of this row does not follow from the one above"), first, rest));
    }
    let is_from_one =
        ruler.is_some_and(|ruler| ruler.is_from_one) && labelled(first).is_some_and(|(row, _)| row == 1);
    let hints = Hints {
        takes_rectangle: hints.takes_rectangle && next.is_some_and(is_blank),
        base: hints.base.or((is_from_one && layout.is_labelled).then_some(Base::One)),
        ..*hints
    };
    let rows = lines.iter().map(|&line| {
        let row =
            labelled(line).filter(|_| layout.is_labelled).map_or(line, |(_, row)| row).trim_end_matches(' ');
        (row, layout.cells(row))
    });
    let read = marks::grid(rows, || whole.contains("   x attacked"), &hints);
    let height = span(text, first, last).split('\n').take_while(|line| !line.trim().is_empty()).count();
    let doubt = (hints.size.is_none() && height > 1 && height < lines.len()).then(|| {
        format!(
            "read one board across a blank line; for several, state the size {height}x{} {SIZE_FLAG}",
            layout.width
        )
    });
    let read = read.map(|read| read.in_doubt(doubt));
    // A `#` starts a row only if that makes a whole grid, in one style. `# 1` never does.
    let is_unlike =
        lines.get(1).map_or(hints.rows() != Some(1), |next| items(next).count() != items(first).count());
    let is_comment =
        is_remark(first) && (read.is_err() || is_unlike || (layout.width == 2 && has_digit(first)));
    (!is_comment).then_some((read, first, rest))
}
