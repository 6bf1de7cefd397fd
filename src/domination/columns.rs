//! Chooses the empty columns for one shape of empty rows.
//!
//! The graph does not change when a shape slides, so the first empty column is column 0. The last
//! is fixed next, and inner columns are added while the matching leaves enough queens.

use super::Problem;
use super::graph::Rows;
use super::kernel::{Stored, Table, bit, zip};
use super::matching::{Column, Matchings};
use super::pair::{Context, Pair, PairSearch};
use super::shape::Shape;
use crate::Error;
use crate::board::bits;
use crate::run::Route;
use crate::simd::{Lanes, MAX_LANES};

pub struct ColumnSearch {
    problem: Problem,
    route: Route,
    fewest_columns: usize,
    most_columns: usize,
    /// The key of the classes being sought, and the image of it that is searched.
    key: Shape,
    rows: Shape,
    /// Whether the mirror image of each column shape is searched in its place.
    mirrors_columns: bool,
    graph: Rows,
    /// The chosen columns, in the order they were added, as numbers and as vectors.
    order: [usize; 32],
    vectors: [Column; 32],
    pairs: PairSearch,
}

/// For each depth of the search, the matchings of its trial columns.
pub struct Trials(Vec<Vec<Matchings>>);

impl Trials {
    pub fn new(problem: Problem) -> Self {
        Trials(vec![vec![Matchings::default()]; problem.empty_lines().end() + 1])
    }
}

/// The columns chosen so far, and those that may still join them.
#[derive(Clone, Copy)]
struct Node<'a> {
    chosen: Shape,
    open: u32,
    matchings: &'a Matchings,
    lane: usize,
}

impl ColumnSearch {
    pub fn new(problem: Problem, route: Route) -> Self {
        let (fewest_columns, most_columns) = problem.empty_lines().into_inner();
        ColumnSearch {
            problem,
            route,
            fewest_columns,
            most_columns,
            key: Shape(0),
            rows: Shape(0),
            mirrors_columns: false,
            graph: Default::default(),
            order: [0; 32],
            vectors: Default::default(),
            pairs: PairSearch::new(problem),
        }
    }

    /// Finds each class with this `key`, which is no greater than its mirror image.
    #[inline(always)]
    pub fn search<V: Lanes>(
        &mut self,
        key: Shape,
        trials: &mut Trials,
        context: &mut Context,
    ) -> Result<(), Error> {
        let is_image = self.route == Route::Image;
        self.key = key;
        self.rows = if is_image { key.mirrored() } else { key };
        self.mirrors_columns = is_image && self.rows == key;
        self.graph = Rows::new(self.rows);
        let (first, deeper) = trials.0.split_at_mut(1);
        let root = &mut first[0][0];
        let widest = if self.most_columns < 2 { self.most_columns } else { self.problem.size.get() };
        for width in key.width().max(self.fewest_columns)..=widest {
            let all = u32::MAX.unbounded_shr(32 - width as u32);
            let chosen = Shape(all & (1 | 1 << width.saturating_sub(1)));
            for (depth, column) in bits(chosen.0).enumerate() {
                self.choose::<V>(depth, column);
            }
            root.start(&self.order[..chosen.lines()], self.graph);
            if root.lines(0).queens_needed(0) + root.lines(0).queens_needed(1) <= self.queens() {
                self.visit::<V>(
                    Node { chosen, open: all ^ chosen.0, matchings: root, lane: 0 },
                    deeper,
                    context,
                )?;
            }
        }
        Ok(())
    }

    #[inline(always)]
    fn queens(&self) -> u32 {
        self.problem.queens.get() as u32
    }

    #[inline(always)]
    fn choose<V: Lanes>(&mut self, depth: usize, column: usize) {
        self.order[depth] = column;
        self.vectors[depth].set(V::splat(column as u32), self.graph);
    }

    /// Whether `chosen` and some of `open` can make a shape that is no less than the key and no
    /// greater than its mirror image. Every class with this key has an image with such columns.
    #[inline(always)]
    fn may_be_least(&self, chosen: Shape, open: u32) -> bool {
        let fullest = Shape(chosen.0 | open);
        if self.mirrors_columns {
            chosen.mirrored() <= fullest && fullest.mirrored() >= self.key
        } else {
            chosen <= fullest.mirrored() && fullest >= self.key
        }
    }

    /// Whether the search must go on below a node.
    #[inline(always)]
    fn may_grow(&self, chosen: Shape, open: u32) -> bool {
        open != 0
            && chosen.lines() + open.count_ones() as usize >= self.fewest_columns
            && self.may_be_least(chosen, open)
    }

    #[inline(always)]
    fn visit<V: Lanes>(
        &mut self,
        mut node: Node,
        trials: &mut [Vec<Matchings>],
        context: &mut Context,
    ) -> Result<(), Error> {
        let depth = node.chosen.lines();
        if depth >= self.fewest_columns && self.may_be_least(node.chosen, 0) {
            V::outlined(
                #[inline(always)]
                || {
                    let Node { chosen, matchings, lane, .. } = node;
                    let pair =
                        Pair { shapes: [self.rows, chosen], columns: &self.order[..depth], matchings, lane };
                    self.pairs.search::<V>(pair, context)
                },
            )?;
        }
        if depth == self.most_columns {
            return Ok(());
        }
        // A column that fails here fails in the whole subtree, and this cheap test ends most nodes.
        node.open &= node.matchings.lines(node.lane).affordable_columns::<V>(self.graph, self.queens());
        if !self.may_grow(node.chosen, node.open) {
            return Ok(());
        }
        self.branch::<V>(node, trials, context)
    }

    fn branch<V: Lanes>(
        &mut self,
        node: Node,
        trials: &mut [Vec<Matchings>],
        context: &mut Context,
    ) -> Result<(), Error> {
        V::outlined(
            #[inline(always)]
            || {
                context.watch.check()?;
                let (own, deeper) = trials.split_at_mut(1);
                let (mut open, mut priorities) = self.try_columns::<V>(node, &mut own[0]);
                while self.may_grow(node.chosen, open) {
                    let best = priorities.max();
                    for vector in Table::vectors::<V>() {
                        let all: V = priorities.get(vector);
                        priorities.set(vector, all.xor(all.where_equal(all, V::splat(best))));
                    }
                    let (column, trial) = (best as usize >> 5 & 31, best as usize & 31);
                    open ^= 1 << column;
                    self.choose::<V>(node.chosen.lines(), column);
                    let (matchings, lane) = (&own[0][trial / V::LANES], trial % V::LANES);
                    let chosen = Shape(node.chosen.0 | 1 << column);
                    self.visit::<V>(Node { chosen, open, matchings, lane }, deeper, context)?;
                }
                Ok(())
            },
        )
    }

    /// Grows the matching by each open column. Returns the columns that the queens still allow, and
    /// a priority for each: the costliest goes first, so that the later, larger subtrees are rid
    /// of it. A priority ends in five bits for the column and five for the number of the trial.
    #[inline(always)]
    fn try_columns<V: Lanes>(&mut self, node: Node, trials: &mut Vec<Matchings>) -> (u32, Table) {
        // Column 0 is never open, so it marks a lane without a trial.
        let (mut listed, mut count) = ([0; 32 + MAX_LANES], 0);
        for vector in Table::vectors::<V>() {
            let columns: V = Table::INDICES.get(vector);
            let is_open = bit(columns).and(V::splat(node.open));
            let (selection, selected) = is_open.nonzero();
            columns.store_selected(selection, &mut listed[count..]);
            count += selected;
        }
        V::splat(0).store(&mut listed[count..]);

        let (depth, last) = (node.chosen.lines(), V::splat(node.chosen.width() as u32 - 1));
        let (mut allowed, mut priorities) = (V::splat(0), Table::default());
        for vector in 0..count.div_ceil(V::LANES) {
            if trials.len() == vector {
                add_matchings(trials);
            }
            let columns = V::load(&listed[vector * V::LANES..]);
            self.vectors[depth].set(columns, self.graph);
            let sizes = trials[vector].grow::<V>(node.matchings, node.lane, &self.vectors[..=depth]);
            let is_trial = V::splat(!0).xor(V::splat(!0).where_equal(columns, V::splat(0)));
            let fits = sizes.keep_affordable(is_trial, self.queens());
            let outward = zip(columns.shift_left(1), last, u32::abs_diff);
            let ranking = sizes.total().shift_left(15).or(outward.shift_left(10));
            priorities
                .set(vector, ranking.or(columns.shift_left(5)).or(Table::INDICES.get(vector)).and(fits));
            allowed = allowed.or(bit(columns).and(fits));
        }
        (Stored::of(allowed).0.iter().fold(0, |all, column| all | column), priorities)
    }
}

/// Kept apart, since its large temporary would slow the caller's stack frame.
#[cold]
#[inline(never)]
fn add_matchings(trials: &mut Vec<Matchings>) {
    trials.push(Matchings::default());
}
