//! The streamed side of a join: a quarter's placements, one record each.

use super::cluster::{Member, cluster, shared};
use super::counters::RUN;
use super::planes::{Planes, SLOTS};
use crate::queens::colour::lists::{Diagonals, Lister, MOST_IN_BATCH, MOST_QUEENS, Quarter};
use crate::queens::colour::tuning::{Join, Tuning};
use crate::simd::{Bytes, vectorised};

#[derive(Clone, Copy, Default)]
#[repr(C, align(16))]
pub struct Record {
    pub squares: [u8; MOST_QUEENS],
    pub list: u32,
}

/// Lists whose counters are neighbours.
pub struct Run {
    pub first_list: u32,
    /// List i has the words from `words[i]` up to `words[i + 1]`.
    pub words: [u32; RUN + 1],
}

/// How a stream is arranged.
#[derive(Clone, Copy)]
pub enum Order {
    ByList,
    /// For the sparse join, as the placements come.
    Unsorted,
    /// For the sparse join, with this [`Tuning::patience`].
    Clustered(usize),
}

impl Order {
    /// The best for a stream that is to meet this many slabs.
    pub fn for_join(join: Join, slabs: usize, tuning: &Tuning) -> Order {
        match join {
            Join::Dense => Order::ByList,
            Join::Sparse if slabs < tuning.slabs_worth_clustering_for => Order::Unsorted,
            Join::Sparse => Order::Clustered(tuning.patience),
        }
    }
}

/// The placements of a quarter, or as many as may be streamed at once.
#[derive(Default)]
pub struct Stream {
    pub queens: usize,
    pub squares: Vec<[u8; 3]>,
    pub records: Vec<Record>,
    /// The same placements sliced, to pick those that avoid a slab's shared diagonals.
    pub planes: Vec<Planes>,
    pub by_list: ByList,
    pub by_diagonals: ByDiagonals,
    pub lister: Lister,
}

/// The order for the dense join: each list starts a word of 64 slots.
#[derive(Default)]
pub struct ByList {
    /// The record in the first slot of each word.
    pub first_records: Vec<u32>,
    pub runs: Vec<Run>,
}

/// The order for the sparse join: slot i is record i, and they are clustered as slabs are, so that
/// a slab can pass over most of the planes unread.
#[derive(Default)]
pub struct ByDiagonals {
    /// What the placements of each [`Planes`] share.
    pub shared: Vec<Diagonals>,
    members: Vec<Member>,
    unsorted: Vec<Record>,
}

impl Stream {
    pub fn start(&mut self, quarter: &Quarter) {
        (self.queens, self.squares) = (quarter.queens(), quarter.squares());
        self.lister.rewind();
    }

    /// Replaces each record's list by what a sink would otherwise work out for each fit.
    pub fn relabel(&mut self, label: impl Fn(u32) -> u32) {
        self.records.iter_mut().for_each(|record| record.list = label(record.list));
    }

    /// Takes the next placements, and says whether there were any.
    pub fn advance<V: Bytes>(&mut self, quarter: &Quarter, order: Order, most_slots: usize) -> bool {
        self.records.clear();
        self.planes.clear();
        if self.lister.is_finished(quarter) {
            return false;
        }
        let capacity = most_slots + MOST_IN_BATCH;
        self.records.reserve_exact(capacity);
        self.planes.reserve_exact(capacity / SLOTS + 2);
        vectorised!(V, {
            match order {
                Order::ByList => self.take_by_list::<V>(quarter, most_slots),
                Order::Unsorted | Order::Clustered(_) => {
                    self.take_by_diagonals::<V>(quarter, order, most_slots)
                }
            }
            for planes in &mut self.planes {
                planes.seal::<V>();
            }
        });
        true
    }

    #[inline(always)]
    fn take_by_list<V: Bytes>(&mut self, quarter: &Quarter, most_slots: usize) {
        let ByList { first_records, runs } = &mut self.by_list;
        first_records.clear();
        runs.clear();
        while 64 * first_records.len() < most_slots
            && let Some(batch) = self.lister.next_batch::<V>(quarter)
        {
            let (first_word, first_record, list) =
                (first_records.len(), self.records.len() as u32, batch.list);
            self.records.extend(batch.squares().map(|squares| Record { squares, list }));
            first_records.extend((first_record..self.records.len() as u32).step_by(64));
            self.planes.resize_with(first_records.len().div_ceil(SLOTS / 64), || Planes::EMPTY);
            for (slot, diagonals) in (64 * first_word..).zip(batch.diagonals()) {
                self.planes[slot / SLOTS].put(slot, diagonals);
            }
            let first_list = list - list % RUN as u32;
            if runs.last().is_none_or(|run| run.first_list != first_list) {
                runs.push(Run { first_list, words: [first_word as u32; RUN + 1] });
            }
            let last = runs.len() - 1;
            runs[last].words[list as usize % RUN + 1..].fill(first_records.len() as u32);
        }
    }

    #[inline(always)]
    fn take_by_diagonals<V: Bytes>(&mut self, quarter: &Quarter, order: Order, most_slots: usize) {
        let ByDiagonals { shared: shared_by_planes, members, unsorted } = &mut self.by_diagonals;
        shared_by_planes.clear();
        members.clear();
        unsorted.clear();
        members.reserve_exact(self.records.capacity());
        unsorted.reserve_exact(self.records.capacity());
        while members.len() < most_slots
            && let Some(batch) = self.lister.next_batch::<V>(quarter)
        {
            members.extend(
                batch.diagonals().zip(members.len() as u32..).map(|(diagonals, id)| Member { diagonals, id }),
            );
            unsorted.extend(batch.squares().map(|squares| Record { squares, list: batch.list }));
        }
        if let Order::Clustered(patience) = order {
            cluster::<V>(members, SLOTS, &quarter.diagonals_by_length(), patience);
        }
        for group in members.rchunks(SLOTS) {
            shared_by_planes.push(shared(group));
            self.records.extend(group.iter().map(|member| unsorted[member.id as usize]));
            self.planes.push(Planes::EMPTY);
            let planes = self.planes.len() - 1;
            for (slot, member) in group.iter().enumerate() {
                self.planes[planes].put(slot, member.diagonals);
            }
        }
    }
}
