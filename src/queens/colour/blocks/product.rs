//! Counts the solutions in a step: the sum, over its cells, of one colour's count times the other's.
//!
//! With row sets `a` and `c` and column sets `b` and `d`, and `'` for the other lines:
//!
//! ```text
//!                  sliced    streamed   order of counters
//! fuller colour    a x b     c x d      b, a, d, c
//! other colour     a' x d'   c' x b'    d', a', b', c'
//! ```
//!
//! Steps go through `c` first and then `d`, so both slices serve many streams.

use super::deal::Deals;
use super::part::{Part, Step};
use crate::board::Size;
use crate::error::Error;
use crate::exec::Watch;
use crate::queens::colour::join::{Colour, Counter, Joiner, Pace, STRIP, Store, Width, clear};
use crate::queens::colour::lists::Quarter;
use crate::queens::colour::tuning::Tuning;
use crate::simd::{ByteTask, Bytes, Offsets, dot, vectorised};

/// One thread's buffers.
pub struct Workspace {
    pub joiner: Joiner,
    limits: [u64; 2],
    stores: [Store; 2],
    /// The queens on the fuller colour in the layer in hand.
    major: usize,
    /// The narrowest width that has not failed in that layer.
    width: Width,
}

impl Workspace {
    pub fn new(tuning: Tuning) -> Self {
        Workspace {
            joiner: Joiner::new(tuning),
            limits: tuning.counter_limits,
            stores: Default::default(),
            major: 0,
            width: Width::U8,
        }
    }
}

/// Gives the solutions in one step of a part, not yet weighted.
pub struct CountStep<'a, 'w, 'p> {
    pub part: &'a Part<'a>,
    pub step: Step,
    pub workspace: &'a mut Workspace,
    pub watch: &'a mut Watch<'w>,
    pub pace: &'a mut Pace<'p>,
}

impl ByteTask for CountStep<'_, '_, '_> {
    type Output = Result<u128, Error>;

    fn run<V: Bytes>(self) -> Self::Output {
        let CountStep {
            part: Part { layer, piece, allowance, row_chunks, column_chunks, .. },
            step,
            workspace,
            watch,
            pace,
        } = self;
        let rows = Deals::new(layer, [&piece.rows[0], &piece.rows[1].chunk(step.rows, row_chunks[1])]);
        let columns =
            Deals::new(layer, [&piece.columns[0], &piece.columns[1].chunk(step.columns, column_chunks[1])]);
        let board = Size::new(layer.size.get() + usize::from(layer.slides))?;
        let (number, steps) = (step.columns * row_chunks[1] + step.rows, row_chunks[1] * column_chunks[1]);
        // The fuller colour takes most of a step.
        let marks = [0.0, 0.8, 1.0];
        let colours = [0, 1].map(|index| {
            let ([a, c], [b, d]) =
                (&rows.sets[index], [index, 1 - index].map(|tile| &columns.sets[index][tile]));
            let quarter =
                |rows, columns, pitch| Quarter { size: board, rows, columns, pitch, slides: layer.slides };
            Colour {
                index,
                progress: [index, index + 1].map(|mark| (number as f64 + marks[mark]) / steps as f64),
                join: allowance.joins[index],
                most_slots: allowance.slots[index],
                sliced: quarter(a, b, a.sets.len()),
                // Without slides, a strip of counters in one colour lines up with a strip in the other.
                streamed: quarter(c, d, if layer.slides { c.sets.len() } else { STRIP }),
            }
        });
        let starts_strip = |positions: &&[[u16; 2]; 2]| layer.slides || positions[0][1] == 0;
        let [[fuller_rows, fuller_columns], [other_rows, [other_sliced, other_streamed]]] =
            colours.each_ref().map(Colour::strides);
        let (row_strides, column_strides) =
            ([fuller_rows, other_rows], [fuller_columns, [other_streamed, other_sliced]]);
        let product = Product {
            rows: offsets(rows.positions.iter().filter(starts_strip), row_strides),
            columns: offsets(columns.positions.iter(), column_strides),
            in_strips: !layer.slides,
            colours: &colours,
        };

        let Workspace { joiner, limits, stores, major, width } = workspace;
        if *major != layer.major {
            joiner.start_layer();
            (*major, *width) = (layer.major, Width::U8);
        }
        loop {
            let ((total, largest), limit, wider) = match width {
                Width::U8 => (product.sum::<V, u8>(joiner, stores, watch, pace)?, limits[0], Width::U16),
                Width::U16 => (product.sum::<V, u16>(joiner, stores, watch, pace)?, limits[1], Width::U64),
                Width::U64 => return Ok(product.sum::<V, u64>(joiner, stores, watch, pace)?.0),
            };
            if largest < limit {
                return Ok(total);
            }
            *width = wider;
        }
    }
}

/// What each deal adds to the position of a counter, in each colour.
fn offsets<'a>(deals: impl Iterator<Item = &'a [[u16; 2]; 2]>, strides: [[usize; 2]; 2]) -> Vec<Offsets> {
    let offset = |[first, second]: [u16; 2], strides: [usize; 2]| {
        usize::from(first) * strides[0] + usize::from(second) * strides[1]
    };
    deals.map(|positions| [0, 1].map(|colour| offset(positions[colour], strides[colour]) as u32)).collect()
}

struct Product<'a> {
    colours: &'a [Colour<'a>; 2],
    /// A cell is a deal of rows and a deal of columns; its counters are at the sums of their offsets.
    rows: Vec<Offsets>,
    columns: Vec<Offsets>,
    /// Each entry of `rows` stands for a whole strip of counters.
    in_strips: bool,
}

impl Product<'_> {
    /// The sum of products, and the largest counter. The tables start and end as zeros.
    /// Products of exact counts are solutions, of which there are fewer than 32! < 2^118.
    fn sum<V: Bytes, C: Counter>(
        &self,
        joiner: &mut Joiner,
        stores: &mut [Store; 2],
        watch: &mut Watch,
        pace: &mut Pace,
    ) -> Result<(u128, u64), Error> {
        let [fuller, other] = stores;
        let (fuller, other) =
            (fuller.zeros::<C>(self.colours[0].counters()), other.zeros::<C>(self.colours[1].counters()));
        joiner.tabulate::<V, C>(&self.colours[0], fuller, watch, pace)?;
        joiner.tabulate::<V, C>(&self.colours[1], other, watch, pace)?;
        let total = if self.in_strips {
            vectorised!(V, dot::<C, STRIP>([fuller, other], &self.rows, &self.columns))
        } else {
            vectorised!(V, dot::<C, 1>([fuller, other], &self.rows, &self.columns))
        };
        Ok((total, vectorised!(V, clear(fuller).max(clear(other)))))
    }
}
