//! Lists the vertex covers of one colour's graph that its queens can supply.

use super::graph::{ANTIDIAGONAL, Adjacency, DIAGONAL, DIRECTIONS, ORIGIN, doubled};
use super::kernel::{Stored, Table, bit, count_ones, zip};
use super::sums::Sums;
use crate::simd::Lanes;

/// The most covers held at once, which bounds memory.
const BATCH: usize = 4096;

/// Lines of each direction that must hold a queen, and that must not. The rest are *spare*.
/// A placement agrees with only one of the covers that are listed.
#[derive(Clone, Copy)]
pub struct Cover {
    pub used: [u64; 2],
    pub empty: [u64; 2],
    /// Of the used lines.
    pub sums: Sums,
}

/// The same for one colour while it is being decided, with the lines halved.
#[derive(Clone, Copy, Default)]
struct Partial {
    used: [u32; 2],
    empty: [u32; 2],
}

pub struct ColourGraph {
    colour: usize,
    edges: Adjacency,
    matching: Adjacency,
    lines: [u32; 2],
    matched: [u32; 2],
}

impl ColourGraph {
    #[inline(always)]
    pub fn new(colour: usize, edges: Adjacency, matching: Adjacency) -> Self {
        let (lines, matched) = (edges.neighbours([!0; 2]), matching.neighbours([!0; 2]));
        ColourGraph { colour, edges, matching, lines, matched }
    }

    /// The lines that `queens` have beyond one for each matched edge.
    #[inline(always)]
    pub fn slack(&self, queens: u32) -> i32 {
        2 * queens as i32 - self.matched[DIAGONAL].count_ones() as i32
    }

    /// Adds all that follows from `cover`, unless it is a contradiction.
    #[inline(always)]
    fn propagate(&self, Partial { mut used, mut empty }: Partial, queens: u32) -> Option<Partial> {
        loop {
            let forced = self.edges.neighbours(empty);
            used = [used[0] | forced[0], used[1] | forced[1]];
            // A line is wasted if it is unmatched, or if its partner is used too.
            let partnered = self.matching.neighbours(used);
            let wasteful = [!self.matched[0] | partnered[0], !self.matched[1] | partnered[1]];
            let waste = (used[DIAGONAL] & !self.matched[DIAGONAL]).count_ones()
                + (used[ANTIDIAGONAL] & wasteful[ANTIDIAGONAL]).count_ones();
            let slack = self.slack(queens) - waste as i32;
            let counts = [used[0].count_ones(), used[1].count_ones()];
            if (slack < 0)
                | (counts[0].max(counts[1]) > queens)
                | (used[0] & empty[0] | used[1] & empty[1] != 0)
            {
                return None;
            }
            let mut news = 0;
            for way in DIRECTIONS {
                let barred =
                    if counts[way] == queens { !0 } else { 0 } | if slack == 0 { wasteful[way] } else { 0 };
                news |= barred & !used[way] & !empty[way] & self.lines[way];
                empty[way] |= barred & !used[way];
            }
            if news == 0 {
                return Some(Partial { used, empty });
            }
        }
    }

    /// The diagonal with the most uncovered squares, if any has one.
    #[inline(always)]
    fn line_to_decide<V: Lanes>(&self, Partial { used, .. }: Partial) -> Option<u32> {
        let open = self.edges.0[DIAGONAL].meeting(!used[ANTIDIAGONAL]) & !used[DIAGONAL];
        if open == 0 {
            return None;
        }
        let mut ranking = Table::default();
        for vector in Table::vectors::<V>() {
            let lines: V = Table::INDICES.get(vector);
            let uncovered = self.edges.0[DIAGONAL].get::<V>(vector).without(V::splat(used[ANTIDIAGONAL]));
            let rank = count_ones(uncovered).shift_left(5).or(lines);
            ranking.set(vector, rank.where_equal(bit(lines).without(V::splat(open)), V::splat(0)));
        }
        Some(1 << (ranking.max() % 32))
    }

    #[inline(always)]
    fn complete<V: Lanes>(&self, Partial { used, empty }: Partial) -> Cover {
        // The sum of the lines fits the low 10 bits of a lane, and the sum of their squares the rest.
        let mut sums = Sums::default();
        for way in DIRECTIONS {
            let mut total = V::splat(0);
            for vector in Table::vectors::<V>() {
                let lines: V = Table::INDICES.get(vector);
                let terms = zip(lines, lines, |a, b| a * b).shift_left(10).or(lines);
                total = total
                    .wrapping_add(terms.where_equal(bit(lines).without(V::splat(used[way])), V::splat(0)));
            }
            let total = Stored::of(total).0.iter().fold(0u32, |sum, &lane| sum.wrapping_add(lane)) as i32;
            let (count, sum, squares) = (used[way].count_ones() as i32, total % 1024, total / 1024);
            // Halved line h has d or e equal to 2h + shift.
            let shift = self.colour as i32 - ORIGIN[way];
            sums.linear[way] = 2 * sum + count * shift;
            sums.squares += 4 * squares + 4 * sum * shift + count * shift * shift;
        }
        let whole = |lines: [u32; 2]| [doubled(lines[0], self.colour), doubled(lines[1], self.colour)];
        Cover { used: whole(used), empty: whole(empty), sums }
    }
}

/// A search for covers that stops after each batch.
#[derive(Default)]
pub struct Covers {
    queens: u32,
    pending: Vec<Partial>,
    pub batch: Vec<Cover>,
}

impl Covers {
    #[inline(always)]
    pub fn restart(&mut self, queens: u32) {
        self.queens = queens;
        self.pending.clear();
        self.pending.push(Partial::default());
    }

    /// Replaces the batch with the next one, and says whether it holds anything.
    #[inline(always)]
    pub fn next_batch<V: Lanes>(&mut self, graph: &ColourGraph) -> bool {
        self.batch.clear();
        while self.batch.len() < BATCH
            && let Some(partial) = self.pending.pop()
        {
            let Some(partial) = graph.propagate(partial, self.queens) else { continue };
            let Some(line) = graph.line_to_decide::<V>(partial) else {
                self.batch.push(graph.complete::<V>(partial));
                continue;
            };
            let (mut with, mut without) = (partial, partial);
            with.used[DIAGONAL] |= line;
            without.empty[DIAGONAL] |= line;
            self.pending.extend([with, without]);
        }
        !self.batch.is_empty()
    }
}
