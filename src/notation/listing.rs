//! Turns boards into records, one at a time and without shared state.

use super::{Base, sheet, text};
use crate::board::{Piece, Placement, Square};

#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub enum Format {
    Columns,
    Coordinates,
    Board,
    Json,
    Csv,
    Fen,
    Svg,
}

impl Format {
    /// The largest side, for the formats that draw every square.
    pub fn max_side(self) -> Option<usize> {
        match self {
            Format::Board => Some(1000),
            Format::Svg => Some(200),
            _ => None,
        }
    }
}

/// What is known of every board in a listing.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub enum Shape {
    /// One queen in each row. JSON and CSV give `columns`.
    Solution,
    /// At most one piece in a row. JSON and CSV give `squares`.
    Sparse,
    /// A row may hold several pieces, so [`Format::Columns`] is ruled out. JSON and CSV give `squares`.
    Free,
}

/// How a stream of boards is written. Copy it into each thread.
///
/// A record is one line, except in [`Format::Board`], where it is the rows and then a blank line.
/// Records in [`Format::Svg`] are tiles for a [`Sheet`](super::Sheet).
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub struct Listing {
    pub format: Format,
    pub base: Base,
    pub shape: Shape,
    /// Every record comes with the size of its symmetry class. JSON, CSV and SVG show it.
    pub has_classes: bool,
}

impl Listing {
    /// What goes before the first record.
    pub fn header(&self) -> String {
        if self.format != Format::Csv {
            return String::new();
        }
        let keys = if self.shape == Shape::Solution { "columns" } else { "piece,squares" };
        format!("n,{keys}{}\n", if self.has_classes { ",class_size" } else { "" })
    }

    /// Appends the record of one board.
    pub fn append(&self, out: &mut Vec<u8>, board: &Placement, class_size: Option<usize>) {
        match self.format {
            Format::Columns | Format::Json | Format::Csv if self.shape == Shape::Solution => {
                return self.append_columns(out, board.side, class_size, |out, separator| {
                    text::columns(out, board, self.base, separator);
                });
            }
            Format::Columns => text::columns(out, board, self.base, b' '),
            Format::Coordinates => text::coordinates(out, &board.pieces, self.base),
            Format::Board => {
                text::grid(out, board);
                out.push(b'\n');
            }
            Format::Json => {
                out.extend(format!(r#"{{"n":{},"piece":"{}","#, board.side, text::noun(board.piece)).bytes());
                out.extend_from_slice(br#""squares":"#);
                text::json_squares(out, &board.pieces, self.base);
            }
            Format::Csv => {
                out.extend(format!("{},{},\"", board.side, text::noun(board.piece)).bytes());
                text::coordinates(out, &board.pieces, self.base);
                out.push(b'"');
            }
            Format::Fen => text::fen(out, board),
            Format::Svg => sheet::tile(out, board, self, class_size),
        }
        self.end_record(out, class_size);
    }

    /// Appends the record of a solution of side 1 to 32, given as the column of each row. It is
    /// the same as [`append`](Self::append), and much faster for columns, JSON and CSV.
    #[inline]
    pub fn append_solution(&self, out: &mut Vec<u8>, columns: &[u8], class_size: Option<usize>) {
        if self.shape == Shape::Solution
            && matches!(self.format, Format::Columns | Format::Json | Format::Csv)
        {
            return self.append_columns(out, columns.len(), class_size, |out, separator| {
                text::small_columns(out, columns, self.base, separator);
            });
        }
        let queens = columns.iter().enumerate().map(|(row, &column)| Square::new(row, column.into()));
        self.append(out, &Placement::new(columns.len(), Piece::Queen, queens), class_size);
    }

    #[inline]
    fn append_columns(
        &self,
        out: &mut Vec<u8>,
        side: usize,
        class_size: Option<usize>,
        columns: impl Fn(&mut Vec<u8>, u8),
    ) {
        match self.format {
            Format::Json => {
                out.extend_from_slice(br#"{"n":"#);
                text::number(out, side);
                out.extend_from_slice(br#","columns":["#);
                columns(out, b',');
                out.push(b']');
            }
            Format::Csv => {
                text::number(out, side);
                out.push(b',');
                columns(out, b' ');
            }
            _ => columns(out, b' '),
        }
        self.end_record(out, class_size);
    }

    #[inline]
    fn end_record(&self, out: &mut Vec<u8>, class_size: Option<usize>) {
        if let (Format::Json | Format::Csv, true, Some(size)) = (self.format, self.has_classes, class_size) {
            out.extend_from_slice(if self.format == Format::Json { br#","class_size":"# } else { b"," });
            text::number(out, size);
        }
        if self.format == Format::Json {
            out.push(b'}');
        }
        out.push(b'\n');
    }
}
