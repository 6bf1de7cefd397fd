//! Tiles: the fixed way in which plan 1 groups sets of rows, or of columns.

use std::collections::{BTreeMap, BTreeSet};

use crate::Size;
use crate::board::{bits, subsets};

/// Even or odd rows, or columns.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub enum Parity {
    Even = 0,
    Odd = 1,
}

impl Parity {
    pub const BOTH: [Parity; 2] = [Parity::Even, Parity::Odd];

    /// The lines of this parity, as a mask.
    pub fn lines(self, size: Size) -> u32 {
        (0x5555_5555 << self as u32) & size.all_lines()
    }

    /// The set and its rotations within this parity, in order.
    fn necklace(self, size: Size, set: u32) -> Vec<u32> {
        let (lines, first) = (self.lines(size), 1 << self as u32);
        let turn = |&set: &u32| Some(set >> 2 | if set & first == 0 { 0 } else { 1 << lines.ilog2() });
        let rotations = std::iter::successors(Some(set), turn).take(lines.count_ones().max(1) as usize);
        rotations.collect::<BTreeSet<_>>().into_iter().collect()
    }
}

/// Sets of lines, all of one parity and equally large. Bit i of a set stands for line i.
///
/// The sets come in *rings* that are never parted: single sets, or whole necklaces.
#[derive(Debug, Clone)]
pub struct Tile {
    pub parity: Parity,
    pub sets: Vec<u32>,
    /// Where each ring starts in `sets`, and where the last one ends.
    bounds: Vec<usize>,
}

impl Tile {
    pub fn from_rings<'a>(parity: Parity, rings: impl IntoIterator<Item = &'a [u32]>) -> Tile {
        let mut tile = Tile { parity, sets: Vec::new(), bounds: vec![0] };
        for ring in rings {
            tile.sets.extend(ring);
            tile.bounds.push(tile.sets.len());
        }
        tile
    }

    /// The number of lines in each set.
    pub fn queens(&self) -> usize {
        self.sets[0].count_ones() as usize
    }

    pub fn rings(&self) -> usize {
        self.bounds.len() - 1
    }

    /// One of `count` runs of rings, which are as equal in length as they can be.
    pub fn chunk(&self, index: usize, count: usize) -> Tile {
        let bounds = &self.bounds[index * self.rings() / count..=(index + 1) * self.rings() / count];
        Tile::from_rings(self.parity, bounds.windows(2).map(|ring| &self.sets[ring[0]..ring[1]]))
    }

    /// The fewest chunks that have `most` sets or fewer, or else one ring each.
    pub fn chunks_within(&self, most: usize) -> usize {
        let least = self.sets.len().div_ceil(most.max(1));
        (least..self.rings()).find(|&chunks| self.longest_chunk(chunks) <= most).unwrap_or(self.rings())
    }

    /// The most sets in one of `count` chunks.
    pub fn longest_chunk(&self, count: usize) -> usize {
        let bound = |index| self.bounds[index * self.rings() / count];
        (0..count).map(|index| bound(index + 1) - bound(index)).fold(0, usize::max)
    }

    pub fn map(&self, parity: Parity, change: impl Fn(u32) -> u32) -> Tile {
        Tile { parity, sets: self.sets.iter().map(|&set| change(set)).collect(), bounds: self.bounds.clone() }
    }

    pub fn mirrored(&self, size: Size) -> Tile {
        self.map(Parity::BOTH[(self.parity as usize + size.get() - 1) % 2], |set| size.mirror_lines(set))
    }
}

/// How to cut the sets of one parity and size into tiles.
pub struct TileRule {
    pub size: Size,
    /// The most rings in a tile.
    pub most_rings: usize,
    /// Rings are necklaces, and not single sets.
    pub necklaces: bool,
    /// Reversing the order of the parity's lines must map tiles onto tiles.
    pub reversal: bool,
    /// So must taking the other lines of the parity.
    pub complement: bool,
}

impl TileRule {
    /// All tiles of sets with `queens` lines, in the order of their least sets.
    pub fn tiles(&self, parity: Parity, queens: usize) -> Vec<Tile> {
        let lines = parity.lines(self.size);
        let reversed = |set: u32| set.reverse_bits() >> lines.leading_zeros().min(31) << parity as u32;
        // The images under nothing, reversal, complement and both. A change that the rule leaves out does nothing.
        let images = |set: u32| {
            let (reversed, flip) =
                (if self.reversal { reversed(set) } else { set }, if self.complement { lines } else { 0 });
            [set, reversed, set ^ flip, reversed ^ flip]
        };
        let ring = |set: u32| if self.necklaces { parity.necklace(self.size, set) } else { vec![set] };

        // Rings that the same changes fix go together, so that a change moves all of a tile or none.
        let mut kinds: BTreeMap<[bool; 4], Vec<Vec<u32>>> = BTreeMap::new();
        let mut seen = BTreeSet::new();
        for members in subsets(lines.count_ones() as usize, queens) {
            let set = bits(members).map(|index| 1 << (2 * index + parity as usize)).sum();
            if !seen.contains(&set) {
                let own = ring(set);
                seen.extend(own.iter().flat_map(|&set| images(set)));
                kinds.entry(images(set).map(|image| own.contains(&image))).or_default().push(own);
            }
        }
        let mut tiles = BTreeMap::new();
        for rings in kinds.values() {
            let (all, count) = (
                Tile::from_rings(parity, rings.iter().map(Vec::as_slice)),
                rings.len().div_ceil(self.most_rings),
            );
            for run in (0..count).map(|index| all.chunk(index, count)) {
                for image in (0..4).map(|change| run.map(parity, |set| images(set)[change])) {
                    tiles.entry(image.sets.iter().copied().min()).or_insert(image);
                }
            }
        }
        tiles.into_values().collect()
    }
}
