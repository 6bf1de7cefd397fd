use std::collections::HashSet;

use super::rules::Direction;
use super::{Conflict, Rules, Square};

/// The squares that some pieces attack or stand on, in memory linear in the side.
pub(crate) struct Reach {
    rules: Rules,
    held_lines: Vec<(Direction, Vec<bool>)>,
    leapt_to: HashSet<Square>,
}

impl Reach {
    pub(crate) fn new(rules: Rules, pieces: &[Square]) -> Self {
        let lines = |&direction: &Direction| (direction, vec![false; rules.lines(direction)]);
        let held_lines = rules.piece().directions().iter().map(lines).collect();
        let mut reach = Reach { rules, held_lines, leapt_to: HashSet::new() };
        pieces.iter().for_each(|&square| reach.add(square));
        reach
    }

    fn add(&mut self, piece: Square) {
        for (direction, is_held) in &mut self.held_lines {
            is_held[self.rules.line(*direction, piece)] = true;
        }
        self.leapt_to.extend(self.rules.leaps(piece));
    }

    pub(crate) fn contains(&self, square: Square) -> bool {
        self.held_lines.iter().any(|(direction, is_held)| is_held[self.rules.line(*direction, square)])
            || self.leapt_to.contains(&square)
    }

    /// Whether a piece attacks along the whole of this row.
    pub(crate) fn fills_row(&self, row: usize) -> bool {
        self.held_lines.iter().any(|(direction, is_held)| *direction == Direction::Row && is_held[row])
    }
}

/// The first piece that is on a forbidden square or attacks an earlier one. Both lists are sorted
/// and on the board. This takes linear time.
pub(crate) fn first_conflict(rules: Rules, pieces: &[Square], forbidden: &[Square]) -> Option<Conflict> {
    let mut reach = Reach::new(rules, &[]);
    for &square in pieces {
        if forbidden.binary_search(&square).is_ok() {
            return Some(Conflict::OnForbidden(square));
        }
        if reach.contains(square) {
            let attacker = pieces.iter().find(|&&other| other == square || rules.attacks(other, square));
            return attacker.map(|&other| Conflict::Attack(other, square));
        }
        reach.add(square);
    }
    None
}
