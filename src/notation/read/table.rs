//! CSV with a header, and a board in each record.

use std::io::Cursor;

use csv::{Position, Reader, ReaderBuilder, StringRecord, Trim};

use super::keys::{Key, words};
use super::records::Field;
use super::tokens::{Parsed, after, fault, offset, span};

#[derive(Debug)]
pub struct Table<'t> {
    /// From the header to the end of the file.
    text: &'t str,
    reader: Reader<Cursor<&'t str>>,
    record: StringRecord,
    delimiter: u8,
    headings: Vec<Field<'t>>,
}

impl<'t> Table<'t> {
    /// The table whose header is `line`, with which `text` starts.
    pub fn of(line: &str, text: &'t str) -> Option<Self> {
        let is_header = |keys: &mut dyn Iterator<Item = Key>| {
            let keys: Vec<_> = keys.collect();
            keys.contains(&Key::Size) && keys.iter().any(|key| key.holds_board())
        };
        if line.starts_with(['{', '['])
            || !line.contains(['n', 'N', 's', 'S'])
            || !is_header(&mut words(line).map(Key::of))
        {
            return None;
        }
        [b',', b';', b'\t', b'|'].into_iter().find_map(|delimiter| {
            let mut builder = ReaderBuilder::new();
            builder.delimiter(delimiter).has_headers(false).flexible(true).trim(Trim::All);
            let (reader, record) = (builder.from_reader(Cursor::new(text)), StringRecord::new());
            let mut table = Table { text, reader, record, delimiter, headings: Vec::new() };
            table.headings =
                table.cells(text).ok()?.0.into_iter().map(|name| Field::new(name, name)).collect();
            is_header(&mut table.headings.iter().map(|heading| heading.key)).then_some(table)
        })
    }

    /// Whether a record starts on this line, and not a title or a total.
    pub fn has_row(&self, line: &str) -> bool {
        (line.as_bytes().contains(&self.delimiter) || line.starts_with('"')) && !line.ends_with(':')
    }

    /// The cells of the record that `rest` starts with, as slices of the text, and that record.
    fn cells(&mut self, rest: &'t str) -> Parsed<'t, (Vec<&'t str>, &'t str)> {
        let mut start = Position::new();
        start.set_byte(offset(self.text, rest) as u64);
        let read = self.reader.seek(start).and_then(|()| self.reader.read_record(&mut self.record));
        read.or_else(|error| fault(rest, error.to_string()))?;
        let length = self.reader.position().byte() as usize - offset(self.text, rest);
        let whole = &rest[..length];
        let (mut cells, mut unread): (Vec<&str>, _) = (Vec::new(), whole);
        for cell in &self.record {
            // Only a cell with quotes in it is not in the text, and no board has those.
            let found = unread.find(cell).map_or(&unread[..0], |at| &unread[at..at + cell.len()]);
            unread = after(unread, found);
            match cells.last_mut() {
                // People type a space before the opening quote, which makes it an ordinary character.
                Some(open) if open.starts_with('"') && open.matches('"').count() == 1 => {
                    *open = span(whole, open, found)
                }
                _ => cells.push(found),
            }
        }
        Ok((cells, whole))
    }

    /// The fields of the record that `rest` starts with, and that record.
    pub fn row(&mut self, rest: &'t str) -> Parsed<'t, (Vec<Field<'t>>, &'t str)> {
        let (cells, whole) = self.cells(rest)?;
        if whole.trim_end().contains('\n') && whole.matches('"').count() % 2 == 1 {
            return fault(whole, "a quote in this row is never closed");
        }
        let is_needed = |heading: &Field| !matches!(heading.key, Key::Unknown | Key::Derived);
        let needed = self.headings.iter().rposition(is_needed).map_or(0, |last| last + 1);
        let extra = cells.iter().skip(self.headings.len()).find(|cell| !cell.is_empty());
        if cells.len() < needed || extra.is_some() {
            let problem =
                format!("this row has {} fields, but the header has {}", cells.len(), self.headings.len());
            return fault(extra.unwrap_or(&whole), problem);
        }
        Ok((
            self.headings.iter().zip(cells).map(|(heading, value)| Field { value, ..*heading }).collect(),
            whole,
        ))
    }
}
