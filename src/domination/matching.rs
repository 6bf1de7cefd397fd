//! Matchings that bound the number of queens, grown for many trial columns at once.
//!
//! Each matched edge needs a line of its own, and a queen gives two lines of its colour. Any
//! matching is a valid bound, so only short augmenting paths are followed. That takes no branch:
//! each vector lane holds one trial, and all its paths advance together, as bits of a mask.

use std::array::from_fn;

use super::graph::{COLOURS, Edges, turn};
use crate::simd::{Lanes, MAX_LANES};

/// The most matched edges on an augmenting path.
const PATH_STEPS: usize = 2;

/// The memory for one vector.
#[derive(Clone, Copy, Default)]
#[repr(align(64))]
pub struct Stored(pub [u32; MAX_LANES]);

impl Stored {
    #[inline(always)]
    fn get<V: Lanes>(&self) -> V {
        V::load(&self.0)
    }

    #[inline(always)]
    fn set<V: Lanes>(&mut self, value: V) {
        value.store(&mut self.0);
    }
}

/// Applies `combine` lane by lane. The compiler turns this into vector instructions.
#[inline(always)]
fn zip<V: Lanes>(a: V, b: V, combine: impl Fn(u32, u32) -> u32) -> V {
    let (mut left, mut right) = ([0; MAX_LANES], [0; MAX_LANES]);
    a.store(&mut left);
    b.store(&mut right);
    for lane in 0..V::LANES {
        left[lane] = combine(left[lane], right[lane]);
    }
    V::load(&left)
}

/// One column of the graph in each lane.
#[derive(Clone, Copy, Default)]
pub struct Column {
    edges: [Stored; 2],
    turn: Stored,
}

impl Column {
    #[inline(always)]
    pub fn set_lane(&mut self, lane: usize, column: usize, graph: &[Edges; 2]) {
        for colour in COLOURS {
            self.edges[colour].0[lane] = graph[colour].0[column];
        }
        self.turn.0[lane] = turn(column);
    }

    #[inline(always)]
    pub fn set_all_lanes<V: Lanes>(&mut self, column: usize, graph: &[Edges; 2]) {
        for colour in COLOURS {
            self.edges[colour].set(V::splat(graph[colour].0[column]));
        }
        self.turn.set(V::splat(turn(column)));
    }

    #[inline(always)]
    fn antidiagonals<V: Lanes>(&self, diagonals: V) -> V {
        zip(diagonals, self.turn.get(), u32::rotate_left)
    }

    #[inline(always)]
    fn diagonals<V: Lanes>(&self, antidiagonals: V) -> V {
        zip(antidiagonals, self.turn.get(), u32::rotate_right)
    }
}

/// The queens needed to touch this many matched edges of each colour.
#[inline(always)]
pub fn queens_needed(edges: [u32; 2]) -> u32 {
    edges[0].div_ceil(2) + edges[1].div_ceil(2)
}

/// The matched lines of each colour.
#[derive(Clone, Copy)]
pub struct Matched {
    pub diagonals: [u32; 2],
    pub antidiagonals: [u32; 2],
}

impl Matched {
    #[inline(always)]
    pub fn edges(&self) -> [u32; 2] {
        [self.diagonals[0].count_ones(), self.diagonals[1].count_ones()]
    }

    /// The squares of `column` with both lines unmatched, for each colour.
    #[inline(always)]
    fn free_edges(&self, column: usize, graph: &[Edges; 2]) -> [u32; 2] {
        from_fn(|colour| {
            graph[colour].0[column]
                & !self.diagonals[colour]
                & !self.antidiagonals[colour].rotate_right(turn(column))
        })
    }

    /// The columns whose free edges do not raise the bound past `queens`.
    #[inline(always)]
    pub fn affordable_columns(&self, graph: &[Edges; 2], queens: u32) -> u32 {
        let (edges, mut affordable) = (self.edges(), 0);
        for column in 0..32 {
            let free = self.free_edges(column, graph);
            let needed = queens_needed([edges[0] + free[0].count_ones(), edges[1] + free[1].count_ones()]);
            affordable |= u32::from(needed <= queens) << column;
        }
        affordable
    }
}

/// One matching in each lane.
#[derive(Clone, Default)]
pub struct Matchings {
    diagonals: [Stored; 2],
    antidiagonals: [Stored; 2],
    /// For each column, in the order they were added, the diagonals of its matched edges.
    by_column: [[Stored; 2]; 32],
}

impl Matchings {
    #[inline(always)]
    pub fn lines(&self, lane: usize) -> Matched {
        Matched {
            diagonals: from_fn(|colour| self.diagonals[colour].0[lane]),
            antidiagonals: from_fn(|colour| self.antidiagonals[colour].0[lane]),
        }
    }

    /// The matched edges of one lane, whose columns were added in this `order`.
    #[inline(always)]
    pub fn edges(&self, lane: usize, order: &[usize]) -> [Edges; 2] {
        let mut edges = [Edges::default(); 2];
        for (&column, matched) in order.iter().zip(&self.by_column) {
            for colour in COLOURS {
                edges[colour].0[column] = matched[colour].0[lane];
            }
        }
        edges
    }

    /// Makes lane 0 a greedy matching of these columns.
    #[inline(always)]
    pub fn start(&mut self, order: &[usize], graph: &[Edges; 2]) {
        let mut lines = Matched { diagonals: [0; 2], antidiagonals: [0; 2] };
        for (&column, matched) in order.iter().zip(&mut self.by_column) {
            let free = lines.free_edges(column, graph);
            for colour in COLOURS {
                matched[colour].0[0] = free[colour];
                lines.diagonals[colour] |= free[colour];
                lines.antidiagonals[colour] |= free[colour].rotate_left(turn(column));
            }
        }
        for colour in COLOURS {
            self.diagonals[colour].0[0] = lines.diagonals[colour];
            self.antidiagonals[colour].0[0] = lines.antidiagonals[colour];
        }
    }

    /// Grows the matching in one `lane` of `parent` by the last of `columns`, which differs from
    /// lane to lane. Returns the matched edges of each colour.
    #[inline(always)]
    pub fn grow<V: Lanes>(&mut self, parent: &Matchings, lane: usize, columns: &[Column]) -> [Stored; 2] {
        let newest = columns.len() - 1;
        let by_column = &mut self.by_column[..columns.len()];
        for (matched, inherited) in by_column.iter_mut().zip(&parent.by_column) {
            for colour in COLOURS {
                matched[colour].set(V::splat(inherited[colour].0[lane]));
            }
        }
        let mut walk = Walk { diagonals: [V::splat(0); 2], antidiagonals: [V::splat(0); 2] };
        for colour in COLOURS {
            let diagonals = V::splat(parent.diagonals[colour].0[lane]);
            let antidiagonals = V::splat(parent.antidiagonals[colour].0[lane]);
            let column = &columns[newest];
            let free = column.edges[colour].get::<V>().without(diagonals.or(column.diagonals(antidiagonals)));
            by_column[newest][colour].set(free);
            walk.diagonals[colour] = diagonals.or(free);
            walk.antidiagonals[colour] = antidiagonals.or(column.antidiagonals(free));
        }
        walk.augment(columns, by_column);
        let mut edges = [Stored::default(); 2];
        for colour in COLOURS {
            self.diagonals[colour].set(walk.diagonals[colour]);
            self.antidiagonals[colour].set(walk.antidiagonals[colour]);
            edges[colour].set(zip(walk.diagonals[colour], V::splat(0), |lines, _| lines.count_ones()));
        }
        edges
    }
}

/// The matched lines while paths are being followed.
struct Walk<V> {
    diagonals: [V; 2],
    antidiagonals: [V; 2],
}

impl<V: Lanes> Walk<V> {
    /// Each unmatched diagonal takes an antidiagonal from which a short alternating path leads to
    /// an unmatched one. The diagonal that loses it does the same, with a shorter path.
    #[inline(always)]
    fn augment(&mut self, columns: &[Column], by_column: &mut [[Stored; 2]]) {
        let unmatched = [V::splat(!0).xor(self.antidiagonals[0]), V::splat(!0).xor(self.antidiagonals[1])];
        let mut goals = [unmatched; PATH_STEPS + 1];
        for step in 0..PATH_STEPS {
            goals[step + 1] = Self::one_step_before(goals[step], columns, by_column);
        }
        let mut taken = [V::splat(0); 2];
        for step in (0..=PATH_STEPS).rev() {
            let wanted = [goals[step][0].without(taken[0]), goals[step][1].without(taken[1])];
            let settled = self.diagonals;
            let newly_taken = self.take(wanted, columns, by_column);
            if step > 0 {
                self.evict(settled, newly_taken, columns, by_column);
            }
            taken = [taken[0].or(newly_taken[0]), taken[1].or(newly_taken[1])];
        }
        self.antidiagonals = [self.antidiagonals[0].or(taken[0]), self.antidiagonals[1].or(taken[1])];
    }

    /// `goals`, and the antidiagonals whose partners could move to one of them.
    #[inline(always)]
    fn one_step_before(mut goals: [V; 2], columns: &[Column], by_column: &[[Stored; 2]]) -> [V; 2] {
        let mut movable = [V::splat(0); 2];
        for column in columns {
            for colour in COLOURS {
                movable[colour] =
                    movable[colour].or(column.diagonals(goals[colour]).and(column.edges[colour].get()));
            }
        }
        for (column, matched) in columns.iter().zip(by_column) {
            for colour in COLOURS {
                goals[colour] =
                    goals[colour].or(column.antidiagonals(movable[colour].and(matched[colour].get())));
            }
        }
        goals
    }

    /// Matches unmatched diagonals to `wanted` antidiagonals, and returns those that were taken.
    #[inline(always)]
    fn take(&mut self, wanted: [V; 2], columns: &[Column], by_column: &mut [[Stored; 2]]) -> [V; 2] {
        let mut left = wanted;
        for (column, matched) in columns.iter().zip(by_column) {
            for colour in COLOURS {
                let open = column.edges[colour].get::<V>().without(self.diagonals[colour]);
                let new = open.and(column.diagonals(left[colour]));
                matched[colour].set(new.or(matched[colour].get()));
                self.diagonals[colour] = self.diagonals[colour].or(new);
                left[colour] = left[colour].without(column.antidiagonals(open));
            }
        }
        [wanted[0].xor(left[0]), wanted[1].xor(left[1])]
    }

    /// Unmatches the `settled` diagonals whose antidiagonals were `taken`.
    #[inline(always)]
    fn evict(&mut self, settled: [V; 2], taken: [V; 2], columns: &[Column], by_column: &mut [[Stored; 2]]) {
        for (column, matched) in columns.iter().zip(by_column) {
            for colour in COLOURS {
                let edges: V = matched[colour].get();
                let lost = edges.and(settled[colour]).and(column.diagonals(taken[colour]));
                matched[colour].set(edges.xor(lost));
                self.diagonals[colour] = self.diagonals[colour].xor(lost);
            }
        }
    }
}
