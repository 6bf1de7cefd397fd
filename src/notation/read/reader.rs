//! Walks through a file, and decides which notation each board is in.

use super::records::{self, Header};
use super::tokens::{self, contents, first_line, is_bracketed, is_separator, items, offset, only_item};
use super::{Fault, Found, Hints, Notation, Parsed, ReadError, Notes, fault, grid, lists, prose};
use crate::board::Placement;
use crate::notation::Base;

/// A board, how it counts, and where it starts.
type Located<'t> = ((Placement, Base), &'t str);

/// The boards in a text, in order. It ends after the first error.
pub struct Boards<'t> {
    text: &'t str,
    rest: &'t str,
    hints: Hints,
    /// The user's own size, which a size in the file may not overrule.
    given_side: Option<crate::board::Dimensions>,
    skipped: Option<Notes>,
    has_answered: bool,
    header: Option<Header>,
    /// What is left of each open list of boards, the innermost last.
    open_lists: Vec<&'t str>,
    /// Words straight after a list are more likely damage than a title.
    may_be_title: bool,
    /// The offset and the line of the latest board.
    position: (usize, usize),
}

fn is_blank(line: &str) -> bool {
    // Spreadsheets save an empty row as separators, and Markdown fences come with pasted text.
    line.chars().all(|letter| is_separator(letter) || letter == '`')
}

fn filled_lines(text: &str) -> impl Iterator<Item = &str> {
    text.split('\n').filter(|line| !is_blank(line)).map(str::trim)
}

impl<'t> Boards<'t> {
    pub(super) fn new(text: &'t str, hints: Hints) -> Self {
        Boards {
            text,
            rest: text,
            hints,
            given_side: hints.size,
            skipped: None,
            has_answered: false,
            header: None,
            open_lists: Vec::new(),
            may_be_title: true,
            position: (0, 1),
        }
    }

    /// The one board of a text. Refuses a second.
    pub fn only(&mut self) -> Result<Found, ReadError> {
        let first = self.next().unwrap_or_else(|| Err(no_board()))?;
        match self.next().transpose()? {
            None => Ok(first),
            Some(Found { line, .. }) => Err(ReadError {
                line,
                column: 1,
                problem: "a second board starts here, but this takes exactly one".into(),
            }),
        }
    }

    /// What has been passed over so far that the user should hear of.
    pub fn notes(&self) -> Option<&Notes> {
        self.skipped.as_ref()
    }

    /// Moves to the line after the one in which `part` ends.
    fn skip_past(&mut self, part: &'t str) {
        self.rest = first_line(&self.text[offset(self.text, part) + part.len()..]).1;
    }

    fn next_board(&mut self) -> Parsed<'t, Option<Located<'t>>> {
        loop {
            let found = if let Some(list) = self.open_lists.pop() {
                let Some(item) = items(list).next() else { continue };
                self.open_lists.push(&list[offset(list, item) + item.len()..]);
                self.list(item)?.map(|board| (board, item))
            } else if self.rest.is_empty() {
                return Ok(None);
            } else {
                self.line()?
            };
            if found.is_some() {
                return Ok(found);
            }
        }
    }

    /// Takes the next line, and any more that belong to its board.
    fn line(&mut self) -> Parsed<'t, Option<Located<'t>>> {
        let (whole_line, after) = first_line(self.rest);
        let line = whole_line.trim();
        if is_blank(line) {
            (self.rest, self.may_be_title) = (after, true);
            return Ok(None);
        }
        if self.is_aside(line, after)? {
            self.rest = after;
            return Ok(None);
        }
        if let Some(header) = &self.header {
            self.rest = after;
            return Ok(Some((header.row(whole_line, &self.hints)?, line)));
        }
        match self.hints.notation {
            Some(Notation::Csv) => {
                return fault(line, "CSV starts with the header n,columns or n,piece,squares");
            }
            Some(Notation::Json) if !is_bracketed(line) => return fault(line, "JSON starts with { or ["),
            Some(Notation::Grid) if !is_bracketed(line) => return self.grid().map(Some),
            None | Some(Notation::Grid) if grid::starts_grid(filled_lines(self.rest), &self.hints) => {
                return self.grid().map(Some);
            }
            _ => {}
        }
        self.may_be_title = false;
        if let Some(found) = self.upright_list()? {
            return Ok(Some(found));
        }
        let start = offset(self.text, prose::after_label(line).unwrap_or(line));
        let list;
        (list, self.rest) = tokens::logical_line(&self.text[start..])?;
        Ok(self.list(list)?.map(|board| (board, list)))
    }

    /// Whether a line holds no board: a comment, a title, a header or a size. It notes the last two.
    fn is_aside(&mut self, line: &'t str, after: &'t str) -> Parsed<'t, bool> {
        if prose::starts_with_cell_error(line) {
            return fault(line, "a spreadsheet has left an error here, in place of a value");
        }
        if line.starts_with('#') {
            // `#` is also a forbidden square, so a row may start with it.
            let next = filled_lines(after).next();
            let is_rule = line.chars().all(|mark| "#-_ ".contains(mark))
                && next.is_some_and(|next| !grid::is_row(next) || grid::width(next) != grid::width(line));
            return Ok(is_rule || !grid::is_unmistakable(line));
        }
        if line.starts_with("//") || line.starts_with("sep=") {
            return Ok(true);
        }
        if let Some(header) = Header::of(line) {
            self.header = Some(header);
            return Ok(true);
        }
        if let Some(side) = prose::stated_side(line) {
            self.hints.size = Some(self.hints.with_size(self.given_side).settle(side, side, line)?);
            return Ok(true);
        }
        let may_be_title = (self.may_be_title && self.header.is_none()) || line.ends_with(':');
        if !may_be_title
            || !prose::is_title(line)
            || prose::after_label(line).is_some()
            || grid::is_unmistakable(line)
        {
            return Ok(false);
        }
        let headings: Vec<_> =
            items(line).take(3).map(|word| tokens::unquoted(word).to_lowercase()).collect();
        if matches!(&headings[..], [first, second] if first.starts_with("col") && second == "row") {
            return fault(line, "squares are read as ROW,COLUMN, so put the row first");
        }
        if line.contains(|letter: char| letter.is_ascii_digit()) && !line.starts_with("Solution") {
            let number = self.line_of(line);
            self.skipped.get_or_insert_default().add(number, line);
        }
        Ok(true)
    }

    fn grid(&mut self) -> Parsed<'t, Located<'t>> {
        let side = filled_lines(self.rest).next().map_or(0, grid::width).max(1);
        let mut rows: Vec<_> = filled_lines(self.rest).take(side).collect();
        self.skip_past(rows[rows.len() - 1]);
        rows.extend(self.rest.split('\n').map(str::trim).take_while(|line| grid::is_row(line)));
        self.may_be_title = true;
        Ok(((grid::grid(&rows, &self.hints)?, self.base()), rows[0]))
    }

    /// One board written down the page, with a column or a square on each line.
    fn upright_list(&mut self) -> Parsed<'t, Option<Located<'t>>> {
        let length = |line: &'t str| {
            let mut entries = items(only_item(line).map_or(line, contents));
            match (entries.next()?, entries.next(), entries.next()) {
                (only, None, _) if lists::chess_name(only).is_some() => Some(2),
                (only, None, _) if only == "." || tokens::number(only).is_some() => Some(1),
                (row, Some(column), None) => tokens::number(row).and(tokens::number(column)).map(|_| 2),
                _ => None,
            }
        };
        let mut lines = self.rest.split('\n').map(str::trim);
        let Some((first, Some(numbers))) = lines.next().map(|line| (line, length(line))) else {
            return Ok(None);
        };
        let notation = if numbers == 1 { Notation::Columns } else { Notation::Coordinates };
        // One queen covers a board of side 3 or less, so there each square is a board of its own.
        if !self.hints.allows(notation)
            || (numbers == 2 && self.hints.is_sparse && self.hints.side() <= Some(3))
        {
            return Ok(None);
        }
        let lines = lines.filter(|line| !is_blank(line));
        let Some(last) = lines.take_while(|line| length(line) == Some(numbers)).last() else {
            return Ok(None);
        };
        let block = &self.text[offset(self.text, first)..offset(self.text, last) + last.len()];
        self.skip_past(block);
        let read = if numbers == 1 { lists::columns } else { lists::coordinates };
        Ok(Some((read(block, &self.hints)?, block)))
    }

    /// Reads a list, bare or in brackets. A list of boards is opened, and gives no board yet.
    fn list(&mut self, text: &'t str) -> Parsed<'t, Option<(Placement, Base)>> {
        let hints = &self.hints;
        let wrapped = only_item(text).filter(|&item| contents(item) != item);
        if let Some(object) = wrapped.filter(|item| records::is_object(item)) {
            return records::object(object, hints).map(Some);
        }
        let list = wrapped.map_or(text, contents);
        let first = items(list).next().unwrap_or(list);
        let is_nested = is_bracketed(first) || items(contents(first)).nth(1).is_some();
        let has_pairs =
            is_nested && items(list).all(|item| is_pair(item) || lists::chess_name(item).is_some());
        let has_rows = hints.allows(Notation::Grid)
            && (is_bracketed(first) || first.starts_with(['"', '\'']))
            && grid::starts_grid(items(list), hints)
            && (grid::width(first) > 1 || only_item(list).is_some())
            && !(has_pairs && hints.notation != Some(Notation::Grid));
        let is_fen = first.contains('/') && !is_bracketed(first);

        if has_rows {
            return Ok(Some((grid::grid(&items(list).collect::<Vec<_>>(), hints)?, self.base())));
        }
        if (is_nested && !(has_pairs && hints.allows(Notation::Coordinates)))
            || (is_fen && contents(first) != first)
        {
            if wrapped.is_none() && only_item(list).is_some() {
                return fault(first, "this bracket or quote is never closed");
            }
            self.open_lists.push(list);
            return Ok(None);
        }
        let is_bare = wrapped.is_none_or(|item| !item.starts_with('['));
        let has_names = lists::chess_name(first).is_some();
        let notation = match hints.notation {
            Some(Notation::Json | Notation::Csv) | None if is_fen => Notation::Fen,
            Some(Notation::Json | Notation::Csv) | None => {
                let is_squares = has_pairs || has_names || (is_bare && lists::starts_with_pair(list));
                if is_squares { Notation::Coordinates } else { Notation::Columns }
            }
            Some(given) => given,
        };
        match notation {
            Notation::Fen => Ok(Some((grid::fen(list, hints)?, self.base()))),
            Notation::Grid => Ok(Some((grid::grid(&[list], hints)?, self.base()))),
            Notation::Coordinates => lists::coordinates(list, hints).map(Some),
            _ => lists::columns(list, hints).map(Some),
        }
    }

    fn base(&self) -> Base {
        self.hints.base.unwrap_or_default()
    }

    fn line_of(&mut self, part: &str) -> usize {
        let (start, (from, line)) = (offset(self.text, part), self.position);
        let breaks =
            self.text.as_bytes()[from..start.max(from)].iter().filter(|&&byte| byte == b'\n').count();
        self.position = (start.max(from), line + breaks);
        line + breaks
    }

    fn error(&mut self, Fault { at, problem }: Fault<'t>) -> ReadError {
        let column = tokens::column(self.text, at);
        ReadError { line: self.line_of(at), column, problem }
    }
}

fn no_board() -> ReadError {
    let problem =
        "the text holds no board; write columns such as 1 3 0 2, a grid of Q and ., FEN, or squares";
    ReadError { line: 1, column: 1, problem: problem.into() }
}

fn is_pair(item: &str) -> bool {
    items(contents(item)).map(|entry| tokens::number(entry).is_some()).eq([true, true])
}

impl Iterator for Boards<'_> {
    type Item = Result<Found, ReadError>;

    fn next(&mut self) -> Option<Self::Item> {
        let is_first = !std::mem::replace(&mut self.has_answered, true);
        let Some(next) = self.next_board().transpose() else { return is_first.then(|| Err(no_board())) };
        match next {
            Ok(((board, base), start)) => Some(Ok(Found { board, base, line: self.line_of(start) })),
            Err(fault) => {
                self.rest = "";
                self.open_lists.clear();
                Some(Err(self.error(fault)))
            }
        }
    }
}
