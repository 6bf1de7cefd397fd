//! The note for a b-file whose terms are too long for the OEIS.

use crate::cli::session::Session;
use crate::cli::table::Format;

/// The OEIS asks that the terms of a b-file be no longer than this.
const MOST_DIGITS: usize = 1000;

#[derive(Default)]
pub struct LongTerms {
    first: Option<usize>,
}

impl LongTerms {
    pub fn see(&mut self, index: usize, digits: &str) {
        if digits.len() > MOST_DIGITS {
            self.first.get_or_insert(index);
        }
    }

    pub fn note(self, format: Format, session: &Session) {
        if let (Format::Bfile, Some(index)) = (format, self.first) {
            session.note(format_args!(
                "note: term {index} is the first with over {MOST_DIGITS} digits; end a b-file for the OEIS before it"
            ));
        }
    }
}
