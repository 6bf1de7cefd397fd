//! Rows of numbers as text, JSON lines, CSV or a b-file. Each row is flushed as it comes.

use std::fmt::Display;
use std::io::{self, BufWriter, Stdout, Write};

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

    /// Prints one value for each column. Values are digits, or empty where there is none.
    pub fn row(&mut self, values: &[&dyn Display]) -> io::Result<()> {
        self.header()?;
        let values: Vec<String> = values.iter().map(ToString::to_string).collect();
        let line = match self.format {
            Format::Text if self.is_bare => values[self.answer].clone(),
            Format::Text | Format::Csv => self.joined(&values),
            Format::Json => self.json(&values),
            Format::Bfile => format!("{} {}", values[0], values[self.answer]),
        };
        writeln!(self.out, "{line}")?;
        self.out.flush()
    }

    /// Prints the header if the format has one and no row has done so yet.
    pub fn header(&mut self) -> io::Result<()> {
        let wanted = self.format == Format::Csv || (self.format == Format::Text && !self.is_bare);
        if !wanted || std::mem::replace(&mut self.has_header, true) {
            return Ok(());
        }
        let keys: Vec<String> = self.columns.iter().map(|column| column.key.to_owned()).collect();
        writeln!(self.out, "{}", self.joined(&keys))?;
        self.out.flush()
    }

    fn joined(&self, values: &[String]) -> String {
        if self.format == Format::Csv {
            return values.join(",");
        }
        let cells =
            self.columns.iter().zip(values).map(|(column, value)| format!("{value:>0$}", column.width));
        cells.collect::<Vec<_>>().join("  ")
    }

    fn json(&self, values: &[String]) -> String {
        let members =
            self.columns.iter().zip(values).map(|(Column { key, is_count, .. }, value)| {
                match value.as_str() {
                    "" => format!("\"{key}\":null"),
                    digits if *is_count => format!("\"{key}\":\"{digits}\""),
                    digits => format!("\"{key}\":{digits}"),
                }
            });
        format!("{{{}}}", members.collect::<Vec<_>>().join(","))
    }
}
