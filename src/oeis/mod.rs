//! Sequences by their OEIS number, in the OEIS's own indexing, and the b-files that list them.

mod bfile;
mod catalogue;
mod sequence;

pub use bfile::{BFile, BFileError, Term};
pub use catalogue::CATALOGUE;
pub use sequence::{SearchError, Sequence};
