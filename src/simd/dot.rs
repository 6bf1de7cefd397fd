//! Sums of products of two tables' entries, with one check of bounds for all of them.

use std::ops::AddAssign;

use bytemuck::Pod;

/// The most products in one [`Factor::Total`].
const MOST_TERMS: usize = 1 << 16;

/// An entry of a table.
pub trait Factor: Copy {
    /// Holds the sum of [`MOST_TERMS`] products. For `u64`, the caller must know that it does.
    type Total: Pod + Default + AddAssign + From<Self> + Into<u128>;

    fn times(self, other: Self) -> Self::Total;
}

macro_rules! factor {
    ($factor:ty, $product:ty, $total:ty) => {
        impl Factor for $factor {
            type Total = $total;

            #[inline(always)]
            fn times(self, other: Self) -> $total {
                (<$product>::from(self) * <$product>::from(other)).into()
            }
        }
    };
}

factor!(u8, u16, u32);
factor!(u16, u32, u64);
factor!(u64, u128, u128);

/// What a row, or a column, adds to the position of its entry in each table.
pub type Offsets = [u32; 2];

/// Columns taken at once, so that they share the reading of the rows' offsets.
const TOGETHER: usize = 4;

/// Sums the products of `WIDTH` neighbouring entries at each sum of a row's offsets and a column's.
#[inline(always)]
pub fn dot<C: Factor, const WIDTH: usize>(tables: [&[C]; 2], rows: &[Offsets], columns: &[Offsets]) -> u128 {
    for (which, table) in tables.iter().enumerate() {
        let furthest = |all: &[Offsets]| all.iter().map(|offsets| offsets[which]).fold(0, u32::max);
        assert!(
            u64::from(furthest(rows)) + u64::from(furthest(columns)) + WIDTH as u64 <= table.len() as u64
        );
    }
    let (groups, rest) = columns.as_chunks::<TOGETHER>();
    let mut total = 0;
    // SAFETY: the furthest entries were just checked. A check for each would triple the time.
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
/// Each table must have `WIDTH` entries at each sum of a row's offset and a column's.
#[inline(always)]
unsafe fn dot_unchecked<C: Factor, const WIDTH: usize, const N: usize>(
    tables: [&[C]; 2],
    rows: &[Offsets],
    columns: &[Offsets; N],
) -> u128 {
    let starts =
        columns.map(|column| [0, 1].map(|which| tables[which].as_ptr().wrapping_add(column[which] as usize)));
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
