//! What the user should hear of a text that was read.

use std::cmp::Reverse;
use std::fmt;

use super::tokens::numeral_count;
use crate::quote::quote;

/// Data that was skipped, and boards that could be read in another way. It displays as one line.
#[derive(Debug, Clone, Default, PartialEq, Eq)]
pub struct Notes {
    doubts: Vec<(usize, String)>,
    /// Those with the most numbers come first, so that no board hides behind headings.
    skipped: Vec<(Reverse<usize>, usize, String)>,
    others: usize,
}

impl Notes {
    const MOST_SHOWN: usize = 3;

    pub(super) fn skip(&mut self, line: usize, text: &str) {
        let shown = quote(text);
        if self.skipped.iter().any(|(_, _, earlier)| *earlier == shown) {
            return;
        }
        self.skipped.push((Reverse(numeral_count(text)), line, shown));
        self.skipped.sort();
        self.others += self.skipped.len().saturating_sub(Self::MOST_SHOWN);
        self.skipped.truncate(Self::MOST_SHOWN);
    }

    pub(super) fn doubt(&mut self, line: usize, doubt: String) {
        if self.doubts.len() < Self::MOST_SHOWN && self.doubts.iter().all(|(_, earlier)| *earlier != doubt) {
            self.doubts.push((line, doubt));
        }
    }

    pub(super) fn is_empty(&self) -> bool {
        self.doubts.is_empty() && self.skipped.is_empty()
    }
}

impl fmt::Display for Notes {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let mut parts: Vec<_> =
            self.doubts.iter().map(|(line, doubt)| format!("line {line}: {doubt}")).collect();
        let skipped: Vec<_> =
            self.skipped.iter().map(|(_, line, text)| format!("{text} on line {line}")).collect();
        match self.others {
            _ if skipped.is_empty() => {}
            0 => parts.push(format!("skipped {}", skipped.join(", "))),
            others => parts.push(format!("skipped {} and {others} more", skipped.join(", "))),
        }
        f.write_str(&parts.join("; "))
    }
}
