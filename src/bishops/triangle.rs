//! Counts by the number of bishops: one row a board.

use std::ops::RangeInclusive;

use num_bigint::BigUint;
use num_traits::Zero;
use rayon::prelude::*;

use super::Colour;
use super::independent::IndependentSweep;
use super::maximal::{self, MaximalSweep};
use super::series::{Plan, Series};

/// The maximal sweep up to side n costs about as much as n / 32 single rows.
const SIDES_PER_SINGLE_ROW: usize = 32;

/// `None` for the colour means the whole board.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub enum Triangle {
    Maximal(Option<Colour>),
    Independent(Option<Colour>),
}

impl Triangle {
    pub const MOST_SIDE: usize = 500;

    fn colours(self) -> Vec<Colour> {
        let (Triangle::Maximal(colour) | Triangle::Independent(colour)) = self;
        Colour::chosen(colour)
    }

    /// The numbers of bishops that a row has entries for.
    pub fn bishops(self, side: usize) -> RangeInclusive<usize> {
        let most = self.colours().iter().map(|colour| colour.most_bishops(side)).sum();
        usize::from(matches!(self, Triangle::Maximal(_)) && most > 0)..=most
    }

    /// The running index of the first entry of each row, from the empty board's to the one past the last.
    pub fn row_starts(self) -> Vec<usize> {
        let mut starts = vec![0];
        for side in 0..=Self::MOST_SIDE {
            starts.push(starts[side] + self.bishops(side).count());
        }
        starts
    }

    /// The plan for this many rows, of which `last` is the longest.
    pub(super) fn plan(self, rows: usize, last: usize) -> Plan<'static> {
        let colours = self.colours();
        let row_by_row = matches!(self, Triangle::Maximal(_)) && rows * SIDES_PER_SINGLE_ROW <= last;
        let sweep = |&colour: &Colour| -> Box<dyn Series> {
            match self {
                Triangle::Maximal(_) => Box::new(MaximalSweep::new(colour, last, true)),
                Triangle::Independent(_) => Box::new(IndependentSweep::new(colour, true)),
            }
        };
        Plan {
            series: if row_by_row { Vec::new() } else { colours.iter().map(sweep).collect() },
            products: if row_by_row || colours.len() == 2 {
                |side| side * side / 4.0
            } else {
                |side| 3.0 * side
            },
            finish: Box::new(move |side, mut rows| {
                if row_by_row {
                    rows = colours.par_iter().map(|&colour| maximal::one_row(colour, side)).collect();
                }
                let row = rows.into_iter().reduce(|black, white| convolve(&black, &white));
                row.unwrap_or_default().split_off(*self.bishops(side).start())
            }),
        }
    }
}

/// The row of the whole board: its bishops are shared between the colours in every way.
fn convolve(black: &[BigUint], white: &[BigUint]) -> Vec<BigUint> {
    let count = |bishops: usize| {
        let first = (bishops + 1).saturating_sub(white.len());
        let pairs = black[first..].iter().zip(white[..=bishops - first].iter().rev());
        pairs
            .filter(|(black, white)| !black.is_zero() && !white.is_zero())
            .map(|(black, white)| black * white)
            .sum()
    };
    (0..black.len() + white.len() - 1).into_par_iter().map(count).collect()
}
