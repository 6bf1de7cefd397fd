//! Counts the ways to finish heads with a tail of two or three queens.
//!
//! The heads of a column set are transposed into a plane for each diagonal. Two of those give a
//! plane for each square: the heads that leave it free. For the rows of a tail and as many unused
//! columns, each order of the queens is then an AND of planes and a count of bits.

use std::ops::Range;

use super::counter::Counter;
use super::heads::Stage;
use super::packing::Packing;
use super::quarter::Quarter;
use crate::queens::colour::plan::{MOST_RANKS, RankSet};
use crate::simd::{Bytes, prefetch, transpose, vectorised};

/// The planes that are counted together. A byte gains at most 6 x 8 from each, so it stays below 256.
const MOST_PLANES: usize = 5;
/// One more than the rows, so that the columns' planes do not compete for the same cache sets.
const COLUMN_STRIDE: usize = MOST_RANKS + 1;
/// For each row of a tail, the column that it takes. The first two also serve a tail of two.
const ORDERS: [[usize; 3]; 6] = [[0, 1, 2], [1, 0, 2], [0, 2, 1], [1, 2, 0], [2, 0, 1], [2, 1, 0]];

/// The ranks of up to three rows or columns.
type Trio = [u8; 3];

fn trio(set: RankSet) -> Trio {
    let mut ranks = set.ranks();
    [(); 3].map(|()| ranks.next().unwrap_or(0) as u8)
}

/// Tails of one length that share their heads.
pub struct Tails {
    length: usize,
    rows: Vec<Trio>,
    /// The rows that any tail has.
    all_rows: RankSet,
    /// Every choice of a tail's columns among the unused ones.
    choices: Vec<Trio>,
    /// For each set of columns, tail and order: all ones if those queens leave each other in peace.
    gates: Vec<[u16; 6]>,
}

impl Tails {
    /// `tails` are not none, and follow heads that leave `unused` columns of `quarter`.
    pub fn new(quarter: &Quarter, tails: &[RankSet], unused: usize) -> Self {
        let length = tails[0].len();
        let rows: Vec<Trio> = tails.iter().copied().map(trio).collect();
        let gate = |rows: Trio, columns: Trio, order: [usize; 3]| {
            let square = |i: usize| quarter.squares[usize::from(rows[i])][usize::from(columns[order[i]])];
            let apart = |i, j| square(i)[0] != square(j)[0] && square(i)[1] != square(j)[1];
            if (1..length).all(|i| (0..i).all(|j| apart(i, j))) { !0 } else { 0 }
        };
        let gates = RankSet::all(quarter.columns(), length)
            .map(trio)
            .flat_map(|columns| rows.iter().map(move |&rows| ORDERS.map(|order| gate(rows, columns, order))))
            .collect();
        let all_rows = RankSet(tails.iter().fold(0, |all, tail| all | tail.0));
        Tails { length, rows, all_rows, choices: RankSet::all(unused, length).map(trio).collect(), gates }
    }
}

/// The columns of a tail, for the heads in hand.
#[derive(Clone, Copy)]
struct Extension {
    /// The place of the whole column set among the targets.
    target: u16,
    /// The position of the tail's own column set.
    position: u16,
    columns: Trio,
}

pub struct Join<V> {
    extensions: Vec<Extension>,
    unused: RankSet,
    /// The heads that leave each falling and each rising diagonal open.
    open: Box<[[V; 32]; 2]>,
    /// The heads that leave each square free: by column, row and plane.
    free: Vec<V>,
}

impl<V: Bytes> Join<V> {
    pub fn new() -> Self {
        let none = V::splat(0);
        Join {
            extensions: Vec::new(),
            unused: RankSet(0),
            open: Box::new([[none; 32]; 2]),
            free: vec![none; MOST_RANKS * COLUMN_STRIDE * MOST_PLANES],
        }
    }

    /// Gets ready for heads on the columns `used`, to be finished to the sets at the positions `targets`.
    #[inline(always)]
    fn extend(&mut self, quarter: &Quarter, tails: &Tails, used: RankSet, targets: &Range<usize>) {
        self.unused = used.complement(quarter.columns());
        let mut unused = [0; MOST_RANKS];
        for (to, rank) in unused.iter_mut().zip(self.unused.ranks()) {
            *to = rank as u8;
        }
        self.extensions.clear();
        for choice in &tails.choices {
            let columns = choice.map(|index| unused[usize::from(index) % MOST_RANKS]);
            let added =
                RankSet(1 << columns[0] | 1 << columns[1] | u16::from(tails.length == 3) << columns[2]);
            let target = RankSet(used.0 | added.0).position();
            if targets.contains(&target) {
                let (target, position) = ((target - targets.start) as u16, added.position() as u16);
                self.extensions.push(Extension { target, position, columns });
            }
        }
    }

    /// Adds the ways to finish the heads of a padded stage to `counters`: by target, tail and lane.
    #[inline(always)]
    pub fn count<C: Counter>(
        &mut self,
        (quarter, tails, targets): (&Quarter, &Tails, &Range<usize>),
        (stage, used): (&Stage, RankSet),
        counters: &mut [C],
    ) {
        if tails.length == 0 {
            let counters = &mut counters[(used.position() - targets.start) * V::LANES..][..V::LANES];
            for (counter, len) in counters.iter_mut().zip(stage.lens()) {
                *counter = counter.plus(C::try_from(len as usize).unwrap_or(C::FULL));
            }
            return;
        }
        self.extend(quarter, tails, used, targets);
        if self.extensions.is_empty() {
            return;
        }
        let packing = Packing::<V>::of(stage);
        let mut done = 0;
        for batches_left in (1..=packing.planes.div_ceil(MOST_PLANES)).rev() {
            let planes = (packing.planes - done).div_ceil(batches_left);
            vectorised!(V, self.slice(quarter, tails, stage, &packing, done..done + planes));
            done += planes;
            macro_rules! count_with {
                ($($planes:literal)*) => {
                    match (planes, tails.length) {
                        $(($planes, 2) => vectorised!(V, self.add::<C, 2, $planes>(tails, &packing, counters)),
                        ($planes, _) => vectorised!(V, self.add::<C, 3, $planes>(tails, &packing, counters)),)*
                        _ => unreachable!("a batch has at most MOST_PLANES planes"),
                    }
                };
            }
            count_with!(1 2 3 4 5);
        }
    }

    /// Fills `free` from some of the planes.
    #[inline(always)]
    fn slice(
        &mut self,
        quarter: &Quarter,
        tails: &Tails,
        stage: &Stage,
        packing: &Packing<V>,
        planes: Range<usize>,
    ) {
        for (index, plane) in planes.clone().enumerate() {
            let octets = packing.octets(plane);
            for (half, open) in stage.halves.iter().zip(&mut *self.open) {
                transpose(half, &octets, open);
            }
            let (open, free) = (&*self.open, &mut self.free[..]);
            for row in tails.all_rows.ranks() {
                let squares = &quarter.squares[row];
                for column in self.unused.ranks() {
                    let [falling, rising] = squares[column].map(|diagonal| usize::from(diagonal) % 32);
                    free[(column * COLUMN_STRIDE + row) * planes.len() + index] =
                        open[0][falling].and(open[1][rising]);
                }
            }
        }
    }

    #[inline(always)]
    fn add<C: Counter, const LENGTH: usize, const PLANES: usize>(
        &self,
        tails: &Tails,
        packing: &Packing<V>,
        counters: &mut [C],
    ) {
        let free = &self.free.as_chunks::<PLANES>().0.as_chunks::<COLUMN_STRIDE>().0[..MOST_RANKS];
        let (count, picks) = (tails.rows.len(), packing.picks);
        let width = count * V::LANES;
        for (index, extension) in self.extensions.iter().enumerate() {
            let columns = extension.columns.map(|column| &free[usize::from(column) % MOST_RANKS]);
            let gates = &tails.gates[usize::from(extension.position) * count..][..count];
            let ahead = self.extensions[(index + 3).min(self.extensions.len() - 1)].target;
            let ahead = usize::from(ahead).wrapping_sub(usize::from(extension.target)).wrapping_mul(width);
            let counters =
                counters[usize::from(extension.target) * width..][..width].chunks_exact_mut(V::LANES);
            for ((rows, gates), counters) in tails.rows.iter().zip(gates).zip(counters) {
                prefetch(counters, ahead);
                let rows = rows.map(|row| usize::from(row) % MOST_RANKS);
                let sums =
                    if LENGTH == 2 { pairs(columns, rows, gates) } else { triples(columns, rows, gates) };
                C::add_lanes(counters, sums.sum_picked(&picks));
            }
        }
    }
}

type Column<V, const PLANES: usize> = [[V; PLANES]; COLUMN_STRIDE];

/// For each byte, the ways to add two queens to its heads.
#[inline(always)]
fn pairs<V: Bytes, const PLANES: usize>(
    [left, right, _]: [&Column<V, PLANES>; 3],
    [x, y, _]: [usize; 3],
    gates: &[u16; 6],
) -> V {
    // If the queens of one order share a diagonal, so do those of the other.
    let gate = V::gate(gates[0]);
    let mut sums = V::splat(0);
    for plane in 0..PLANES {
        let straight = V::count_common(gate, [left[x][plane], right[y][plane]]);
        let crossed = V::count_common(gate, [right[x][plane], left[y][plane]]);
        sums = sums.wrapping_add(straight.wrapping_add(crossed));
    }
    sums
}

/// For each byte, the ways to add three queens to its heads.
#[inline(always)]
#[expect(clippy::needless_range_loop, reason = "the index is that of a plane, not of a column")]
fn triples<V: Bytes, const PLANES: usize>(
    columns: [&Column<V, PLANES>; 3],
    [x, y, z]: [usize; 3],
    gates: &[u16; 6],
) -> V {
    let mut sums = V::splat(0);
    for plane in 0..PLANES {
        macro_rules! two_orders {
            ($first:literal) => {{
                let ([a, b, c], [d, e, f]) = (ORDERS[$first], ORDERS[$first + 1]);
                let first = [columns[a][x][plane], columns[b][y][plane], columns[c][z][plane]];
                let second = [columns[d][x][plane], columns[e][y][plane], columns[f][z][plane]];
                V::count_common(V::gate(gates[$first]), first)
                    .wrapping_add(V::count_common(V::gate(gates[$first + 1]), second))
            }};
        }
        sums = sums.wrapping_add(two_orders!(0).wrapping_add(two_orders!(2)).wrapping_add(two_orders!(4)));
    }
    sums
}
