//! Multiplies the two colours' counters cell by cell, and adds up the products.

#![allow(unsafe_code)]

use super::counters::{Counter, MOST_TERMS};

/// What a deal adds to the position of its counter, in each colour's table.
pub type Offsets = [u32; 2];

/// Columns taken at once, so that they share the reading of the rows' offsets.
const TOGETHER: usize = 4;

/// Sums the products of `WIDTH` neighbouring counters at each sum of a row's offsets and a column's.
#[inline(always)]
pub fn dot<C: Counter, const WIDTH: usize>(tables: [&[C]; 2], rows: &[Offsets], columns: &[Offsets]) -> u128 {
    for (colour, table) in tables.iter().enumerate() {
        let furthest =
            |deals: &[Offsets]| deals.iter().map(|offsets| offsets[colour] as usize).fold(0, usize::max);
        assert!(furthest(rows) + furthest(columns) + WIDTH <= table.len());
    }
    let (groups, rest) = columns.as_chunks::<TOGETHER>();
    let mut total = 0;
    // SAFETY: the furthest counters were just checked. A check for each would triple the time.
    unsafe {
        for rows in rows.chunks(MOST_TERMS / TOGETHER) {
            for columns in groups {
                total += dot_unchecked::<C, WIDTH, TOGETHER>(tables, rows, columns);
            }
            for &column in rest {
                total += dot_unchecked::<C, WIDTH, 1>(tables, rows, &[column]);
            }
        }
    }
    total
}

/// # Safety
///
/// Each table must have `WIDTH` counters at each sum of a row's offset and a column's.
#[inline(always)]
unsafe fn dot_unchecked<C: Counter, const WIDTH: usize, const N: usize>(
    tables: [&[C]; 2],
    rows: &[Offsets],
    columns: &[Offsets; N],
) -> u128 {
    let starts = columns
        .map(|column| [0, 1].map(|colour| tables[colour].as_ptr().wrapping_add(column[colour] as usize)));
    let mut sums = [C::Total::default(); WIDTH];
    for row in rows {
        for starts in starts {
            let first = unsafe { starts[0].add(row[0] as usize).cast::<[C; WIDTH]>().read() };
            let second = unsafe { starts[1].add(row[1] as usize).cast::<[C; WIDTH]>().read() };
            for lane in 0..WIDTH {
                sums[lane] += first[lane].times(second[lane]);
            }
        }
    }
    sums.into_iter().map(Into::into).sum()
}
