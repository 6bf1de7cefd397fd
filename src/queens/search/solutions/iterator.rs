//! The public way to get solutions.

use std::fmt;
use std::iter::FusedIterator;

use super::Solution;
use super::ending::{Ending, MOST_ROWS};
use super::frontier::Frontier;
use super::partial::{Partial, RowOrder};
use super::walk::Walk;
use crate::Size;

/// A lazy iterator over the solutions of one size, in lexicographic order of their columns.
///
/// It searches on the calling thread, a few milliseconds ahead at most, and in about a megabyte of
/// memory. For the number of solutions alone, [`Counter`](crate::Counter) is far faster.
///
/// ```
/// use queenside::{Size, Solutions};
///
/// let all: Vec<String> = Solutions::new(Size::new(4)?).map(|solution| solution.to_string()).collect();
/// assert_eq!(all, ["1 3 0 2", "2 0 3 1"]);
///
/// // The other 39 billion are never looked for.
/// let first = Solutions::new(Size::new(20)?).next().unwrap();
/// assert_eq!(first.columns()[..5], [0, 2, 4, 1, 3]);
/// # Ok::<(), queenside::Error>(())
/// ```
#[derive(Clone)]
#[must_use = "iterators are lazy and do nothing unless consumed"]
pub struct Solutions {
    walk: Walk,
    frontier: Frontier,
    found: std::vec::IntoIter<Solution>,
}

impl Solutions {
    /// The solutions on a board of this size. Nothing is searched before the first call of `next`.
    pub fn new(size: Size) -> Self {
        Solutions {
            walk: Walk::new(Partial::empty(size), RowOrder::TopFirst, MOST_ROWS),
            frontier: Frontier::new(crate::queens::search::subtree::best_kernel()),
            found: Default::default(),
        }
    }
}

impl Iterator for Solutions {
    type Item = Solution;

    fn next(&mut self) -> Option<Solution> {
        while self.found.len() == 0 {
            let ending = Ending::new(self.walk.find_map(|leaf| leaf.board)?, RowOrder::TopFirst);
            let mut found = Vec::new();
            self.frontier.list(&ending, &mut found);
            self.found = found.into_iter();
        }
        self.found.next()
    }
}

impl FusedIterator for Solutions {}

impl fmt::Debug for Solutions {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_struct("Solutions").finish_non_exhaustive()
    }
}
