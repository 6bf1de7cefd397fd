//! Gathers placements into groups whose members share long diagonals.
//!
//! A streamed placement that takes one of a group's shared diagonals fits none of its members, and
//! is skipped. Each shared diagonal about halves the pairs that have to be tested.

use crate::queens::colour::lists::Diagonals;
use crate::simd::{Bytes, vectorised};

/// A placement, or a group of them, with a number that says which.
#[derive(Clone, Copy)]
#[repr(C, packed(4))]
pub struct Member {
    pub diagonals: Diagonals,
    pub id: u32,
}

/// The diagonals that all of `members` take.
#[inline(always)]
pub fn shared(members: &[Member]) -> Diagonals {
    members.iter().fold(!0, |shared, member| shared & member.diagonals)
}

/// Reorders `members` so that each run of `group`, counted from the end, shares what it can of
/// `diagonals`, the earlier ones by preference.
pub fn cluster(members: &mut [Member], group: usize, diagonals: &[Diagonals], patience: usize) {
    let (mut loose, mut misses) = (members.len(), 0);
    for (index, &diagonal) in diagonals.iter().enumerate() {
        if loose <= group || misses > patience {
            break;
        }
        let members = &mut members[..loose];
        // Counting is cheaper than moving, and on short runs it often shows that there is no group.
        if loose < 3 * group
            && members.iter().filter(|member| member.diagonals & diagonal != 0).count() < group
        {
            misses += 1;
            continue;
        }
        let takers = move_to_end(members, diagonal);
        cluster(takers, group, &diagonals[index + 1..], patience);
        // Those that fill no group are at the front, and try again with the later diagonals.
        loose -= takers.len() / group * group;
    }
}

/// Moves the members that take `diagonal` to the end without a branch, and returns them.
fn move_to_end(members: &mut [Member], diagonal: Diagonals) -> &mut [Member] {
    let mut others = 0;
    for index in 0..members.len() {
        let stays = members[index].diagonals & diagonal == 0;
        members.swap(index, others);
        others += usize::from(stays);
    }
    &mut members[others..]
}

/// The most diagonals that [`cluster_quads`] looks at.
const MOST_QUAD_DIAGONALS: usize = 16;

/// Does what [`cluster`] does for groups of four. Short runs are held as bit masks, where that takes no branches.
pub fn cluster_quads<V: Bytes>(members: &mut [Member], diagonals: &[Diagonals]) {
    let (mut loose, mut diagonals) = (members.len(), diagonals);
    while loose > 64 {
        let Some((&diagonal, later)) = diagonals.split_first() else { return };
        let takers = move_to_end(&mut members[..loose], diagonal);
        cluster_quads::<V>(takers, later);
        (loose, diagonals) = (loose - takers.len() / 4 * 4, later);
    }
    if loose > 4 {
        vectorised!(
            V,
            cluster_few(&mut members[..loose], &diagonals[..diagonals.len().min(MOST_QUAD_DIAGONALS)])
        );
    }
}

#[inline(always)]
fn cluster_few(members: &mut [Member], diagonals: &[Diagonals]) {
    let mut before = [Member { diagonals: 0, id: 0 }; 64];
    let (mut wanted, mut takers) = ([0; MOST_QUAD_DIAGONALS], [0u64; MOST_QUAD_DIAGONALS]);
    wanted[..diagonals.len()].copy_from_slice(diagonals);
    for (index, (member, copy)) in members.iter().zip(&mut before).enumerate() {
        *copy = *member;
        for (takers, wanted) in takers.iter_mut().zip(wanted) {
            *takers |= if member.diagonals & wanted != 0 { 1 << index } else { 0 };
        }
    }
    let mut loose = u64::MAX >> (64 - members.len());
    for quad in members.rchunks_mut(4) {
        let mut chosen = loose;
        for &takers in &takers[..diagonals.len()] {
            chosen =
                std::hint::select_unpredictable((chosen & takers).count_ones() >= 4, chosen & takers, chosen);
        }
        for member in quad {
            *member = before[chosen.trailing_zeros() as usize % 64];
            loose ^= chosen & chosen.wrapping_neg();
            chosen &= chosen.wrapping_sub(1);
        }
    }
}
