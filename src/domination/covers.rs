//! Lists the vertex covers of one colour's graph that its queens can supply.

use std::array::from_fn;

use super::graph::{ANTIDIAGONAL, DIAGONAL, DIRECTIONS, Edges, ORIGIN, doubled};
use super::sums::Sums;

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

pub struct ColourGraph<'a> {
    colour: usize,
    edges: Edges,
    matching: &'a Edges,
    lines: [u32; 2],
    matched: [u32; 2],
}

impl<'a> ColourGraph<'a> {
    #[inline(always)]
    pub fn new(colour: usize, edges: Edges, matching: &'a Edges) -> Self {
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
            let wasteful: [u32; 2] = from_fn(|way| !self.matched[way] | partnered[way]);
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

    /// The outermost line with an uncovered square.
    #[inline(always)]
    fn line_to_decide(&self, cover: Partial) -> Option<u32> {
        let open = self.edges.neighbours([0, !cover.used[ANTIDIAGONAL]])[DIAGONAL] & !cover.used[DIAGONAL];
        if open == 0 {
            return None;
        }
        let mut degrees = [0u32; 32];
        for (column, edges) in self.edges.0.iter().enumerate() {
            if *edges == 0 {
                continue;
            }
            let e = edges & open & !cover.used[1].rotate_right(super::graph::turn(column));
            for line in 0..32 {
                degrees[line] += e >> line & 1;
            }
        }
        let best = (0..32).fold(0, |best, line| best.max(degrees[line] << 5 | line as u32));
        Some(1 << (best & 31))
    }

    #[inline(always)]
    fn complete(&self, Partial { used, empty }: Partial) -> Cover {
        let mut sums = Sums::default();
        for way in DIRECTIONS {
            for line in 0..32 {
                let offset = 2 * line + self.colour as i32 - ORIGIN[way];
                let offset = if used[way] & 1 << line != 0 { offset } else { 0 };
                sums.linear[way] += offset;
                sums.squares += offset * offset;
            }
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
    pub fn next_batch(&mut self, graph: &ColourGraph) -> bool {
        self.batch.clear();
        while self.batch.len() < BATCH
            && let Some(partial) = self.pending.pop()
        {
            let Some(partial) = graph.propagate(partial, self.queens) else { continue };
            let Some(line) = graph.line_to_decide(partial) else {
                self.batch.push(graph.complete(partial));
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
