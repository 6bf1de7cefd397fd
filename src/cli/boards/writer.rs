//! Streams boards to stdout.

use std::io::{BufWriter, Stdout, Write};

use queenside::board::Placement;
use queenside::notation::{Format, Listing, Sheet};

use crate::cli::failure::Failure;
use crate::cli::output;

/// Prints a listing: its header, its records, and the end. Always call [`finish`](Self::finish).
///
/// An SVG sheet is held back until then, and the board past [`Sheet::MAX_BOARDS`] is a refusal.
pub struct BoardWriter {
    listing: Listing,
    out: BufWriter<Stdout>,
    sheet: Option<Sheet>,
}

impl BoardWriter {
    /// Refuses a format that cannot draw `largest_side`.
    pub fn new(listing: Listing, largest_side: usize) -> Result<Self, Failure> {
        listing.format.admit(largest_side)?;
        let mut out = output::stdout();
        out.write_all(listing.header().as_bytes())?;
        Ok(BoardWriter { listing, out, sheet: (listing.format == Format::Svg).then(Sheet::default) })
    }

    /// Prints one board.
    pub fn board(&mut self, board: &Placement, class_size: Option<usize>) -> Result<(), Failure> {
        let mut record = Vec::with_capacity(256);
        self.listing.append(&mut record, board, class_size);
        self.records(&record)
    }

    /// Prints whole records that the same `Listing` made, perhaps on other threads.
    pub fn records(&mut self, records: &[u8]) -> Result<(), Failure> {
        match &mut self.sheet {
            None => Ok(self.out.write_all(records)?),
            Some(sheet) => sheet
                .add(records)
                .map_err(|error| Failure::request(format!("{error}; add --limit or choose another format"))),
        }
    }

    /// Lets the reader see what has been printed, for when the next board may be slow to come.
    pub fn flush(&mut self) -> Result<(), Failure> {
        Ok(self.out.flush()?)
    }

    pub fn finish(mut self) -> Result<(), Failure> {
        if let Some(sheet) = &self.sheet {
            self.out.write_all(sheet.document().as_bytes())?;
        }
        self.flush()
    }
}
