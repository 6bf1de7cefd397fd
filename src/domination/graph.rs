//! The squares of one colour as edges between diagonals and antidiagonals.
//!
//! Square (r, c) has colour (r + c) mod 2. It lies on diagonal r - c + 32 and antidiagonal r + c,
//! both of that parity. Halved, the lines of one colour fit 32 bits, and a column's squares lead
//! from diagonals to antidiagonals by one rotation of the mask, by [`turn`].

use std::array::from_fn;

use super::shape::Shape;

pub const COLOURS: [usize; 2] = [0, 1];
pub const DIAGONAL: usize = 0;
pub const ANTIDIAGONAL: usize = 1;
pub const DIRECTIONS: [usize; 2] = [DIAGONAL, ANTIDIAGONAL];
/// The number of the line through square (0, 0), in each direction.
pub const ORIGIN: [i32; 2] = [32, 0];
/// The lines of each colour, before halving.
pub const LINES_OF_COLOUR: [u64; 2] = [0x5555_5555_5555_5555, 0xAAAA_AAAA_AAAA_AAAA];

#[inline(always)]
pub const fn turn(column: usize) -> u32 {
    (column as u32 + 16) % 32
}

/// Undoes the halving of a set of lines.
#[inline(always)]
pub fn doubled(lines: u32, colour: usize) -> u64 {
    let mut spread = u64::from(lines);
    spread = (spread | spread << 16) & 0x0000_FFFF_0000_FFFF;
    spread = (spread | spread << 8) & 0x00FF_00FF_00FF_00FF;
    spread = (spread | spread << 4) & 0x0F0F_0F0F_0F0F_0F0F;
    spread = (spread | spread << 2) & 0x3333_3333_3333_3333;
    ((spread | spread << 1) & LINES_OF_COLOUR[0]) << colour
}

/// Bits 0, 2, 4 and so on, moved together.
#[inline(always)]
fn even_bits(set: u32) -> u32 {
    let mut packed = set & 0x5555_5555;
    packed = (packed | packed >> 1) & 0x3333_3333;
    packed = (packed | packed >> 2) & 0x0F0F_0F0F;
    packed = (packed | packed >> 4) & 0x00FF_00FF;
    (packed | packed >> 8) & 0xFFFF
}

/// Squares of one colour: for each column, the diagonals that they lie on.
#[derive(Debug, Clone, Copy, Default)]
#[repr(align(64))]
pub struct Edges(pub [u32; 32]);

impl Edges {
    /// All squares of `colour` in these rows.
    #[inline(always)]
    pub fn of_rows(rows: Shape, colour: usize) -> Self {
        let by_parity = [even_bits(rows.0), even_bits(rows.0 >> 1)];
        Edges(from_fn(|column| {
            let parity = (column + colour) % 2;
            by_parity[parity] << ((parity + 32 - column) / 2)
        }))
    }

    #[inline(always)]
    pub fn in_columns(&self, columns: Shape) -> Self {
        Edges(from_fn(|column| if columns.0 & 1 << column != 0 { self.0[column] } else { 0 }))
    }

    /// The lines of each direction that an edge joins to one of `lines` of the other direction.
    #[inline(always)]
    pub fn neighbours(&self, lines: [u32; 2]) -> [u32; 2] {
        let mut reached = [0; 2];
        for (column, edges) in self.0.iter().enumerate() {
            reached[DIAGONAL] |= edges & lines[ANTIDIAGONAL].rotate_right(turn(column));
            reached[ANTIDIAGONAL] |= (edges & lines[DIAGONAL]).rotate_left(turn(column));
        }
        reached
    }
}
