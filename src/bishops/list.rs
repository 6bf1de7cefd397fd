//! The placements themselves, on small boards.

use super::{Colour, Kind, Selection};
use crate::board::{Piece, Placement, Square};

/// One colour's placements are held in memory: about 300,000 on this side.
pub const MOST_LISTED_SIDE: usize = 10;

/// A set of squares, the first square in the highest bit.
type Squares = u128;

fn bit(position: usize) -> Squares {
    1 << (Squares::BITS as usize - 1 - position)
}

#[derive(Debug, Clone, Copy)]
pub struct Listing {
    pub kind: Kind,
    /// `None` means the whole board.
    pub colour: Option<Colour>,
    pub selection: Selection,
    /// Give only the first selected placement of each class.
    pub unique: bool,
}

impl Listing {
    /// Of two placements, the one with a bishop on the first square where they differ comes first.
    /// With `unique`, each has the size of its class. `side` is at most [`MOST_LISTED_SIDE`].
    pub fn placements(self, side: usize) -> impl Iterator<Item = (Placement, Option<usize>)> {
        let squares: Vec<Square> = (0..side * side).map(|at| Square::new(at / side, at % side)).collect();
        let lists = Colour::BOTH.map(|colour| match self.colour {
            Some(chosen) if chosen != colour => vec![0],
            _ => OneColour::new(&squares, colour).placements(self.kind),
        });
        // Each entry is a square, and for each colour the placements that agree on all squares before it.
        let mut stack = vec![(0, [0..lists[0].len(), 0..lists[1].len()])];
        let all = std::iter::from_fn(move || {
            loop {
                let (position, ranges) = stack.pop()?;
                if ranges.iter().all(|range| range.len() == 1) {
                    let both = lists[0][ranges[0].start] | lists[1][ranges[1].start];
                    let taken = (0..squares.len()).filter(|&at| both & bit(at) != 0);
                    return Some(Placement::new(side, Piece::Bishop, taken.map(|at| squares[at])));
                }
                let colour = Colour::of(squares[position]) as usize;
                let range = ranges[colour].clone();
                let split = range.start
                    + lists[colour][range.clone()].partition_point(|set| set & bit(position) != 0);
                for part in [split..range.end, range.start..split].into_iter().filter(|part| !part.is_empty())
                {
                    let mut narrowed = ranges.clone();
                    narrowed[colour] = part;
                    stack.push((position + 1, narrowed));
                }
            }
        });
        all.filter(move |placement| self.selection.holds(placement)).filter_map(move |placement| {
            let class_size = if self.unique { Some(self.selection.class_led_by(&placement)?) } else { None };
            Some((placement, class_size))
        })
    }
}

struct OneColour {
    all: Squares,
    /// Each square, and what a bishop on it covers.
    reach: Vec<(Squares, Squares)>,
}

impl OneColour {
    fn new(squares: &[Square], colour: Colour) -> Self {
        let set =
            |test: &dyn Fn(Square) -> bool| (0..squares.len()).filter(|&at| test(squares[at])).map(bit).sum();
        let own = squares.iter().enumerate().filter(|&(_, &square)| Colour::of(square) == colour);
        OneColour {
            all: set(&|square| Colour::of(square) == colour),
            reach: own.map(|(at, &from)| (bit(at), set(&|square| square.shares_diagonal(from)))).collect(),
        }
    }

    /// In falling order.
    fn placements(&self, kind: Kind) -> Vec<Squares> {
        let mut found = Vec::new();
        match kind {
            Kind::Maximal | Kind::Independent => self.extend(kind, 0, 0, 0, self.reach.len(), &mut found),
            Kind::Smallest | Kind::Dominating => {
                let mut bishops = 0;
                while found.is_empty() {
                    self.extend(kind, 0, 0, 0, bishops, &mut found);
                    bishops += 1;
                }
            }
        }
        found
    }

    /// Adds up to `spare` bishops to `placed`, on this colour's squares from number `first` on.
    fn extend(
        &self,
        kind: Kind,
        first: usize,
        placed: Squares,
        covered: Squares,
        spare: usize,
        found: &mut Vec<Squares>,
    ) {
        if spare > 0 {
            for (number, &(square, reach)) in self.reach.iter().enumerate().skip(first) {
                if kind == Kind::Dominating || covered & square == 0 {
                    self.extend(kind, number + 1, placed | square, covered | reach, spare - 1, found);
                }
            }
        }
        if kind == Kind::Independent || covered == self.all {
            found.push(placed);
        }
    }
}
