//! Rows of numbers as text, JSON lines, CSV or a b-file. Each row is flushed as it comes.

use std::fmt::Display;
use std::io::{self, BufWriter, Stdout, Write};

use serde::Serializer;
use serde_json::value::{RawValue, to_raw_value};

use super::output;

#[derive(Debug, Clone, Copy, Default, PartialEq, Eq, clap::ValueEnum)]
pub enum Format {
    /// A bare number, or a table for people
    #[default]
    Text,
    /// One object a line, with counts as decimal strings
    Json,
    /// A header row, then values
    Csv,
    /// `index value` lines, as the OEIS takes them
    Bfile,
}

#[derive(Debug, Clone, Copy)]
pub struct Column {
    key: &'static str,
    /// Counts are strings in JSON, because many readers round numbers past 2^53.
    is_count: bool,
    /// The width in text. Rows are printed before later ones are known, so it is a guess.
    width: usize,
}

impl Column {
    /// A small number, such as a size.
    pub fn number(key: &'static str, width: usize) -> Self {
        Column { key, is_count: false, width: width.max(key.len()) }
    }

    pub fn count(key: &'static str, width: usize) -> Self {
        Column { is_count: true, ..Self::number(key, width) }
    }
}

pub struct Table {
    out: BufWriter<Stdout>,
    format: Format,
    columns: Vec<Column>,
    /// The column that a b-file or a bare answer shows. A b-file's index is column 0.
    answer: usize,
    is_bare: bool,
    has_header: bool,
}

impl Format {
    /// Where the number of queens stands in a table: second, except that CSV starts with n and count.
    pub fn queens_column(self) -> usize {
        if self == Format::Csv { 3 } else { 1 }
    }
}

impl Table {
    /// `answer` is the key of the main column. With `is_bare`, text shows that column alone.
    pub fn new(format: Format, columns: Vec<Column>, answer: &str, is_bare: bool) -> Self {
        let answer = columns.iter().position(|column| column.key == answer).unwrap_or(0);
        Table { out: output::stdout(), format, columns, answer, is_bare, has_header: false }
    }

    /// Prints one value for each column. A value is empty where there is none.
    pub fn row(&mut self, values: &[&dyn Display]) -> io::Result<()> {
        self.header()?;
        let values: Vec<String> = values.iter().map(ToString::to_string).collect();
        match self.format {
            Format::Text if self.is_bare => writeln!(self.out, "{}", values[self.answer])?,
            Format::Text | Format::Csv => self.write_cells(&values)?,
            Format::Json => self.write_object(values)?,
            Format::Bfile => writeln!(self.out, "{} {}", values[0], values[self.answer])?,
        }
        self.out.flush()
    }

    /// Prints the header if the format has one and no row has done so yet.
    pub fn header(&mut self) -> io::Result<()> {
        let wanted = self.format == Format::Csv || (self.format == Format::Text && !self.is_bare);
        if !wanted || std::mem::replace(&mut self.has_header, true) {
            return Ok(());
        }
        let keys: Vec<String> = self.columns.iter().map(|column| column.key.to_owned()).collect();
        self.write_cells(&keys)?;
        self.out.flush()
    }

    fn write_cells(&mut self, values: &[String]) -> io::Result<()> {
        if self.format == Format::Csv {
            // csv would hide the kind of a write error, such as a closed pipe, so it writes to memory.
            let mut line = csv::Writer::from_writer(Vec::new());
            line.write_record(values)?;
            return self.out.write_all(&line.into_inner().map_err(csv::IntoInnerError::into_error)?);
        }
        let cells =
            self.columns.iter().zip(values).map(|(column, value)| format!("{value:>0$}", column.width));
        writeln!(self.out, "{}", cells.collect::<Vec<_>>().join("  "))
    }

    /// Numbers keep their digits as given. Whatever is not one, such as the size `5x9`, is a string.
    fn write_object(&mut self, values: Vec<String>) -> io::Result<()> {
        let member = |(column, value): (&Column, String)| {
            let json = match value.as_str() {
                "" => to_raw_value(&()),
                _ if column.is_count => to_raw_value(&value),
                _ => RawValue::from_string(value.clone()).or_else(|_| to_raw_value(&value)),
            };
            json.map(|json| (column.key, json))
        };
        let members = self.columns.iter().zip(values).map(member).collect::<Result<Vec<_>, _>>()?;
        serde_json::Serializer::new(&mut self.out).collect_map(members)?;
        writeln!(self.out)
    }
}
