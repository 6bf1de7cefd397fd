//! The entries for rectangles, K queens, the torus and other pieces.

use super::sequence::Sequence;

pub(super) static ENTRIES: &[Sequence] = &[];
