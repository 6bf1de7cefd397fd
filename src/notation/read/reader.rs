//! Walks through a file, and tries the rules on each line in turn.

use super::found::{Found, Read, ReadError};
use super::hints::{Hints, Notation};
use super::keys::{self, Key, words};
use super::notes::Notes;
use super::records::{self, Field};
use super::rulers::{Ruler, is_blank, is_rule};
use super::statement::{self, Statement};
use super::table::Table;
use super::tokens::{self, Fault, Parsed, after, exactly, fault, first_line, is_bracketed, offset, shown};
use super::value::{self, Value};
use super::{drawing, marks, prose, upright};
use crate::board::{Dimensions, Piece};

/// A board, and where it starts.
type Located<'t> = Option<(Read, &'t str)>;

fn in_doubt<'t>(found: Located<'t>, doubt: impl FnOnce(&Read) -> Option<String>) -> Located<'t> {
    let (read, start) = found?;
    let doubt = doubt(&read);
    Some((read.in_doubt(doubt), start))
}

/// The boards in a text, in order. It ends after the first error.
#[derive(Debug)]
pub struct Boards<'t> {
    text: &'t str,
    rest: &'t str,
    hints: Hints,
    /// The user's own size, which a size in the file may not overrule.
    given_size: Option<Dimensions>,
    first_size: Option<Field<'t>>,
    /// These statements hold for every board, wherever they stand.
    forbidden: Vec<Field<'t>>,
    piece: Option<Piece>,
    table: Option<Table<'t>>,
    /// The unread boards of the lists that are open, the next one last.
    pending: Vec<(&'t str, Hints)>,
    notes: Notes,
    has_answered: bool,
    /// Words straight after a list may be a damaged board.
    follows_list: bool,
    /// The offset and the line of the latest board.
    position: (usize, usize),
}

impl<'t> Boards<'t> {
    pub(super) fn new(text: &'t str, hints: Hints) -> Self {
        let (first_size, forbidden) = statement::general(text);
        Boards {
            text,
            rest: text,
            hints: Hints { takes_rectangle: true, ..hints },
            given_size: hints.size,
            first_size,
            forbidden,
            piece: None,
            table: None,
            pending: Vec::new(),
            notes: Notes::default(),
            has_answered: false,
            follows_list: false,
            position: (0, 1),
        }
    }

    /// The one board of a text. Refuses a second.
    pub fn only(&mut self) -> Result<Found, ReadError> {
        let first = self.next().unwrap_or_else(|| Err(self.no_board()))?;
        match self.next().transpose()? {
            None => Ok(first),
            Some(Found { line, .. }) => Err(ReadError {
                line,
                column: 1,
                problem: "a second board starts here, but this takes exactly one".into(),
            }),
        }
    }

    /// What the user should hear of the text that has been read so far.
    pub fn notes(&self) -> Option<&Notes> {
        (!self.notes.is_empty()).then_some(&self.notes)
    }

    fn next_board(&mut self) -> Parsed<'t, Option<Found>> {
        let (mut read, start) = loop {
            let found = match (self.pending.pop(), self.forbidden.first()) {
                (Some((list, hints)), _) => self.list(list, hints)?,
                _ if !self.rest.is_empty() => self.line()?,
                (_, Some(field)) if !self.has_answered => {
                    Some((records::empty_board(field.name, &self.hints)?, field.name))
                }
                _ => return Ok(None),
            };
            if let Some(found) = found {
                break found;
            }
        };
        for field in &self.forbidden {
            field.forbid(&mut read, &self.hints)?;
        }
        if read.board.piece() == Piece::Queen {
            read.board.piece = self.piece.unwrap_or_default();
        }
        let line = self.line_of(start);
        if let Some(doubt) = read.doubt {
            self.notes.doubt(line, doubt);
            // A rectangle that was taken on trust fixes the size of the boards after it.
            self.hints.size =
                self.hints.size.or(Some(read.board.dimensions()).filter(|size| size.side().is_none()));
        }
        self.hints.takes_rectangle = false;
        Ok(Some(Found { board: read.board, base: read.base, line }))
    }

    /// Takes the next line, and any more that belong to its board.
    fn line(&mut self) -> Parsed<'t, Located<'t>> {
        let (text, hints) = (self.rest, self.hints);
        let (whole_line, next_lines) = first_line(text);
        let (line, follows_list) = (whole_line.trim(), std::mem::take(&mut self.follows_list));
        let has_words = line.contains(char::is_alphabetic);
        let has_company = self.has_answered || !is_blank(next_lines);
        self.rest = next_lines;
        if has_words {
            prose::refuse_traps(line)?;
        }
        let may_be_grid =
            self.table.is_none() && hints.allows(Notation::Grid) && !marks::is_fen(line, &hints);
        if may_be_grid && let Some((read, start, rest)) = drawing::read(text, self.text, &hints) {
            self.rest = rest;
            return Ok(Some((read?, start)));
        }
        if is_rule(line) {
            // No grid starts within these rules, either.
            let rules = text.split_inclusive('\n').take_while(|line| is_rule(line));
            self.rest = rules
                .last()
                .filter(|_| !whole_line.trim_matches(' ').is_empty())
                .map_or(next_lines, |last| after(text, last));
            return Ok(None);
        }
        if prose::is_remark(line, next_lines) {
            return Ok(self.skip(line, prose::may_be_board(line)));
        }
        if has_words && let Some(table) = Table::of(line, text) {
            self.table = Some(table);
            return Ok(None);
        }
        if let Some(table) = self.table.as_mut().filter(|table| table.has_row(line)) {
            let (fields, record) = table.row(text)?;
            self.rest = after(text, record);
            return self.record(line, &fields, hints);
        }
        if let Some(statement) = Statement::of(text)? {
            self.rest = statement.rest;
            return self.statement(statement, line);
        }
        if let Some((value, block)) = upright::indexed(text, &hints)? {
            self.rest = first_line(after(text, block)).1;
            return Ok(self.take(value, block, hints));
        }
        let may_be_header =
            !self.has_answered && has_company && Ruler::of(line).is_some_and(|ruler| ruler.width > 2);
        if prose::is_header(whole_line, next_lines)
            || (may_be_header && hints.notation == Some(Notation::Csv))
        {
            self.hints.notation = hints.forced();
            return Ok(None);
        }
        if has_words && prose::is_title(line) {
            return Ok(self.skip(line, prose::may_hold_data(line, follows_list)));
        }
        if has_company && prose::is_stray(line, next_lines, &hints) {
            return Ok(self.skip(line, true));
        }
        match hints.notation {
            _ if self.table.is_some() => return fault(line, "this row has 1 field, but the header has more"),
            Some(Notation::Csv) => {
                return fault(line, "CSV starts with the header n,columns or n,piece,squares");
            }
            Some(Notation::Json) if !is_bracketed(line) => return fault(line, "JSON starts with { or ["),
            _ => self.follows_list = true,
        }
        if let Some((value, block)) = upright::read(text, &hints)? {
            self.rest = first_line(after(text, block)).1;
            let doubt = (has_company && prose::is_lone(block))
                .then(|| format!("read a lone {} as a board", shown(block)));
            return Ok(in_doubt(self.take(value, block, hints), |_| doubt));
        }
        let list;
        (list, self.rest) = tokens::logical_line(&text[offset(text, line)..], |_| false)?;
        let doubt = "read these numbers as a board; if they are a header, give --input-format csv";
        Ok(in_doubt(self.list(list, hints)?, |_| {
            (may_be_header && hints.notation.is_none()).then(|| doubt.into())
        }))
    }

    fn statement(&mut self, statement: Statement<'t>, line: &'t str) -> Parsed<'t, Located<'t>> {
        let field = statement.field;
        if field.key == Key::Size
            && let Some(size) = field.size(&self.hints.with_size(self.given_size))?
        {
            if !self.forbidden.is_empty()
                && self.first_size.is_some_and(|first| !std::ptr::eq(first.name, field.name))
            {
                return fault(
                    line,
                    "a second problem starts here, but forbidden squares hold for the whole file",
                );
            }
            self.hints.size = Some(size);
            return Ok(None);
        }
        match field.key {
            Key::Piece if field.value.len() > 3 && !field.value.contains(' ') => {
                self.piece = Some(field.piece()?)
            }
            Key::Piece => return Ok(self.skip(line, true)),
            key if key.forbids() && field.value.is_empty() => {
                return fault(line, "give the forbidden squares on this line, or in brackets; [] is none");
            }
            Key::Forbidden | Key::Blocks | Key::Diagonals | Key::Derived => {}
            Key::Constraint
                if statement.has_list() || (field.value.is_empty() && words(field.name).count() < 3) =>
            {
                return keys::unknown(field.name);
            }
            _ if statement.has_list() => {
                let mut hints = self.hints;
                // A file of parameters may give the size last.
                if let (None, Some(size)) = (hints.size, self.first_size)
                    && Statement::of(statement.rest.trim_start())?
                        .is_some_and(|next| !next.has_list() || next.field.key.forbids())
                    && matches!(field.key, Key::Init | Key::Queens | Key::Squares)
                {
                    hints.size = size.size(&hints)?;
                }
                let found = match field.key {
                    Key::Init => self.record(line, &[field], hints)?,
                    _ => self.list(field.value, hints)?,
                };
                return Ok(in_doubt(found, |read| statement.doubt().filter(|_| !read.is_full())));
            }
            _ => return Ok(self.skip(line, prose::may_hold_data(line, false))),
        }
        Ok(None)
    }

    /// Reads an object or a list. A list of boards gives none yet.
    fn list(&mut self, text: &'t str, hints: Hints) -> Parsed<'t, Located<'t>> {
        let hints = Hints { takes_rectangle: self.hints.takes_rectangle, ..hints };
        match exactly(text).filter(|[item]| records::is_object(item)) {
            Some([object]) => self.record(object, &records::members(object)?, hints),
            None => Ok(self.take(value::read(text, &hints)?, text, hints)),
        }
    }

    fn record(&mut self, whole: &'t str, fields: &[Field<'t>], mut hints: Hints) -> Parsed<'t, Located<'t>> {
        let mut skipped = Vec::new();
        let value = records::read(whole, fields, &mut hints, &mut skipped)?;
        let line = self.line_of(whole);
        skipped.into_iter().for_each(|name| self.notes.skip(line, name));
        Ok(self.take(value, whole, hints))
    }

    fn take(&mut self, value: Value<'t>, start: &'t str, hints: Hints) -> Located<'t> {
        match value {
            Value::Board(read) => return Some((read, start)),
            Value::Boards(lists) => self.pending.extend(lists.into_iter().rev().map(|list| (list, hints))),
        }
        None
    }

    fn skip(&mut self, line: &'t str, is_worth_a_note: bool) -> Located<'t> {
        if is_worth_a_note {
            let number = self.line_of(line);
            self.notes.skip(number, line);
        }
        None
    }

    fn line_of(&mut self, part: &str) -> usize {
        let start = offset(self.text, part);
        let (from, line) = if start < self.position.0 { (0, 1) } else { self.position };
        let line = line + self.text[from..start].matches('\n').count();
        self.position = (start, line);
        line
    }

    fn no_board(&self) -> ReadError {
        let advice = "write columns such as 1 3 0 2, a grid of Q and ., FEN, or squares";
        let notes = self.notes().map(|notes| format!(" ({notes})")).unwrap_or_default();
        ReadError { line: 1, column: 1, problem: format!("the text holds no board{notes}; {advice}") }
    }
}

impl Iterator for Boards<'_> {
    type Item = Result<Found, ReadError>;

    fn next(&mut self) -> Option<Self::Item> {
        let next = self.next_board().map_err(|Fault { at, problem }| {
            (self.rest, self.pending) = (&self.text[self.text.len()..], Vec::new());
            ReadError { line: self.line_of(at), column: tokens::column(self.text, at), problem }
        });
        let is_first = !std::mem::replace(&mut self.has_answered, true);
        next.transpose().or_else(|| is_first.then(|| Err(self.no_board())))
    }
}
