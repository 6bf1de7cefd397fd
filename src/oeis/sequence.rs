//! One sequence: how its indices map to boards, and how its terms are computed.

use std::fmt;
use std::ops::RangeInclusive;

use super::CATALOGUE;
use crate::bishops::{Emit, Query, Triangle};
use crate::exec::Controls;
use crate::{Error, Size};

#[derive(Debug, Clone, Copy)]
pub struct Sequence {
    /// 170 for A000170.
    pub(super) number: u32,
    pub title: &'static str,
    pub(super) offset: usize,
    /// Where the range ends when none is given.
    pub(super) default_last: usize,
    pub(super) source: Source,
    /// The OEIS sets term 0 to 0, whatever the count on that board.
    pub(super) starts_with_zero: bool,
}

#[derive(Debug, Clone, Copy)]
pub(super) enum Source {
    /// Term `i` is the answer on side `stride * i + first_side`.
    Bishops { query: Query<'static>, stride: usize, first_side: usize },
    /// The rows, under one running index.
    Rows(Triangle),
    /// Term `n` is a search on side `n`. Where there is a term 0, it is the one empty placement.
    Queens(fn(Size, &Controls) -> Result<u128, SearchError>),
}

#[derive(Debug, Clone, PartialEq, Eq, thiserror::Error)]
pub enum SearchError {
    #[error(transparent)]
    Count(#[from] Error),
    #[error("the total and the symmetric counts do not make a whole number of classes, so one is wrong")]
    Inconsistent,
}

impl Sequence {
    /// Takes `A146304`, `a146304` or `146304`, with or without leading zeros.
    pub fn find(id: &str) -> Option<&'static Sequence> {
        let id = id.trim();
        let digits = id.strip_prefix(['A', 'a']).unwrap_or(id);
        let number: u32 = digits.parse().ok().filter(|_| !digits.starts_with('+'))?;
        CATALOGUE.iter().find(|sequence| sequence.number == number)
    }

    /// From the offset to the last term that can be asked for.
    pub fn indices(&self) -> RangeInclusive<usize> {
        let last = match self.source {
            Source::Bishops { query, stride, first_side } => (query.most_side() - first_side) / stride,
            Source::Rows(triangle) => triangle.row_starts()[Triangle::MOST_SIDE + 1] - 1,
            Source::Queens(_) => Size::MAX.get(),
        };
        self.offset..=last
    }

    pub fn default_indices(&self) -> RangeInclusive<usize> {
        self.offset..=self.default_last
    }

    /// Whether each term is a search of its own, whose progress runs from 0 to 1.
    pub fn is_searched(&self) -> bool {
        matches!(self.source, Source::Queens(_))
    }

    /// Passes each term to `emit` in decimal, in the order given. All must be in [`indices`](Self::indices).
    pub fn compute<E: From<Error> + From<SearchError> + Send>(
        &self,
        indices: &[usize],
        controls: &Controls,
        emit: Emit<str, E>,
    ) -> Result<(), E> {
        match self.source {
            Source::Bishops { query, stride, first_side } => {
                let sides: Vec<usize> = indices.iter().map(|index| stride * index + first_side).collect();
                query.run(&sides, controls, &mut |side, answers| {
                    let index = (side - first_side) / stride;
                    emit(index, if self.starts_with_zero && index == 0 { "0" } else { &answers[0] })
                })
            }
            Source::Rows(triangle) => {
                let starts = triangle.row_starts();
                let side_of = |index: usize| starts.partition_point(|&start| start <= index) - 1;
                let mut runs = indices.chunk_by(|&a, &b| side_of(a) == side_of(b));
                let sides: Vec<usize> = runs.clone().map(|run| side_of(run[0])).collect();
                Query::ByBishops(triangle).run(&sides, controls, &mut |side, row| {
                    runs.next()
                        .into_iter()
                        .flatten()
                        .try_for_each(|&index| emit(index, &row[index - starts[side]]))
                })
            }
            Source::Queens(search) => indices.iter().try_for_each(|&index| {
                let term = if index == 0 { 1 } else { search(Size::new(index)?, controls)? };
                emit(index, &term.to_string())
            }),
        }
    }
}

impl fmt::Display for Sequence {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "A{:06}", self.number)
    }
}
