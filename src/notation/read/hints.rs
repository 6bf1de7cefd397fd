//! What the user says about a text.

use super::tokens::{Parsed, fault};
use crate::board::Dimensions;
use crate::notation::Base;

pub(super) const SIZE_FLAG: &str = "(--size, for check)";

/// A way to write a board down.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
#[non_exhaustive]
pub enum Notation {
    /// The column of each row's queen: `1 3 0 2`.
    Columns,
    /// Squares: `0,1 1,3` or `b4 d3`.
    Coordinates,
    /// A mark for each square.
    Grid,
    /// Forsyth-Edwards notation: `1Q2/3Q/Q3/2Q1`.
    Fen,
    /// Objects or arrays.
    Json,
    /// A header, then a board in each row.
    Csv,
}

/// What is known of the boards in a text. The reader works out the rest.
#[derive(Debug, Clone, Copy, Default)]
pub struct Hints {
    pub(super) size: Option<Dimensions>,
    pub(super) base: Option<Base>,
    pub(super) notation: Option<Notation>,
    pub(super) is_sparse: bool,
    pub(super) queens: Option<usize>,
    /// An oblong grid of no stated size gets a note, not a refusal.
    pub(super) takes_rectangle: bool,
}

impl Hints {
    /// Every board has this size.
    #[must_use]
    pub fn with_size(self, size: impl Into<Option<Dimensions>>) -> Self {
        Hints { size: size.into(), ..self }
    }

    /// Rows and columns count from this base.
    #[must_use]
    pub fn with_base(self, base: impl Into<Option<Base>>) -> Self {
        Hints { base: base.into(), ..self }
    }

    /// Every board is in this notation.
    #[must_use]
    pub fn with_notation(self, notation: impl Into<Option<Notation>>) -> Self {
        Hints { notation: notation.into(), ..self }
    }

    /// The pieces may be fewer than the rows, so that their number says nothing of the size.
    #[must_use]
    pub fn sparse(self, is_sparse: bool) -> Self {
        Hints { is_sparse, ..self }
    }

    /// Every board has this many pieces. With one, each line of squares is a board of its own.
    #[must_use]
    pub fn with_queens(self, queens: impl Into<Option<usize>>) -> Self {
        Hints { queens: queens.into(), ..self }
    }

    pub(super) fn rows(&self) -> Option<usize> {
        self.size.map(Dimensions::rows)
    }

    pub(super) fn allows(&self, notation: Notation) -> bool {
        self.forced().is_none_or(|forced| forced == notation)
    }

    /// The notation of every board. JSON and CSV only wrap the others.
    pub(super) fn forced(&self) -> Option<Notation> {
        self.notation.filter(|given| !matches!(given, Notation::Json | Notation::Csv))
    }

    /// Checks the size that a board shows against the stated one.
    pub(super) fn settle<'t>(&self, rows: usize, columns: usize, at: &'t str) -> Parsed<'t, Dimensions> {
        let shown = Dimensions::new(rows, columns).or_else(|error| fault(at, error.to_string()))?;
        match self.size {
            Some(stated) if stated != shown => {
                fault(at, format!("this board is {rows} x {columns}, but the stated size is {stated}"))
            }
            _ => Ok(shown),
        }
    }

    /// [`settle`](Self::settle) for a grid, which may be oblong by design or because it lost a row.
    /// Returns that doubt too.
    pub(super) fn settle_grid<'t>(
        &self,
        rows: usize,
        columns: usize,
        at: &'t str,
    ) -> Parsed<'t, (Dimensions, Option<String>)> {
        let shown = self.settle(rows, columns, at)?;
        let (shape, advice) =
            (format!("{columns} wide and {rows} high"), format!("state the size {shown} {SIZE_FLAG}"));
        match self.size {
            None if rows != columns && self.takes_rectangle => {
                Ok((shown, Some(format!("read a rectangle {shape}; if no row was lost, {advice}"))))
            }
            None if rows != columns => {
                fault(at, format!("the grid is {shape}; if it is a rectangle, {advice}"))
            }
            _ => Ok((shown, None)),
        }
    }
}
