//! Collects the placements themselves, each checked against the definition.

use std::sync::{Mutex, PoisonError};

use super::classes::{Grid, squares};
use super::job::Observer;
use super::{DominationJob, Problem, Rule};
use crate::board::{Piece, Placement, Square, Symmetry};
use crate::exec::{Controls, Finished, Job, UnitId, Worker, lock};
use crate::{Error, Kernel};

/// The most placements in a list. They are found in no useful order, so all are held and sorted.
pub const MOST_LISTED: usize = 1_000_000;

#[derive(Debug, PartialEq, Eq, thiserror::Error)]
pub enum ListError {
    #[error("there are over {MOST_LISTED} placements, which is the most that can be listed")]
    TooMany,
    #[error("the search gave a placement that fails the check, which is a bug or a hardware fault: {0:?}")]
    Invalid(Vec<Square>),
    #[error(transparent)]
    Run(#[from] Error),
}

/// Sorted rows and columns, in less room than a [`Placement`] takes.
type Packed = Box<[[u8; 2]]>;

/// Which placements to list.
#[derive(Debug, Clone, Copy)]
pub struct Wanted {
    /// Only the first of each class.
    pub only_least: bool,
    pub limit: usize,
}

impl DominationJob {
    /// The placements in lexicographic order, each with the size of its class.
    pub fn placements(
        &self,
        Wanted { only_least, limit }: Wanted,
        controls: &Controls,
    ) -> Result<(impl ExactSizeIterator<Item = (Placement, usize)> + use<>, Finished), ListError> {
        let (problem, found) = (self.problem(), Mutex::new(Vec::new()));
        let side = problem.size.get();
        let is_too_many = |found: usize| found.min(limit) > MOST_LISTED;
        let collect = |queens: &Grid| {
            let images = images(queens, side);
            let class_size = images.len();
            let mut found = lock(&found);
            found.extend(
                images.into_iter().take(if only_least { 1 } else { 8 }).map(|image| (image, class_size)),
            );
            if found.len() > limit.saturating_add(limit / 8 + 64) {
                found.select_nth_unstable(limit);
                found.truncate(limit);
            }
            if is_too_many(found.len()) { Err(Error::Cancelled) } else { Ok(()) }
        };
        let finished = controls.run(&Observed { job: self, observer: &collect });
        let mut found: Vec<(Packed, usize)> = found.into_inner().unwrap_or_else(PoisonError::into_inner);
        if is_too_many(found.len()) {
            return Err(ListError::TooMany);
        }
        let finished = finished?;
        found.sort_unstable();
        found.truncate(limit);
        if let Some(invalid) =
            found.iter().map(|(queens, _)| unpack(queens)).find(|queens| !solves(problem, queens))
        {
            return Err(ListError::Invalid(invalid));
        }
        let placement = move |queens: Packed| Placement::new(side, Piece::Queen, unpack(&queens));
        Ok((found.into_iter().map(move |(queens, class_size)| (placement(queens), class_size)), finished))
    }
}

/// The distinct images of a placement, in order.
fn images(queens: &Grid, side: usize) -> Vec<Packed> {
    let image = |symmetry: Symmetry| {
        let moved = squares(queens).map(|square| symmetry.apply(square, side));
        let mut packed: Packed = moved.map(|square| [square.row as u8, square.column as u8]).collect();
        packed.sort_unstable();
        packed
    };
    let mut images = Vec::from(Symmetry::all().map(image));
    images.sort_unstable();
    images.dedup();
    images
}

fn unpack(queens: &[[u8; 2]]) -> Vec<Square> {
    queens.iter().map(|&[row, column]| Square::new(row.into(), column.into())).collect()
}

/// The definition, square by square. It shares nothing with the search.
fn solves(Problem { size, queens: count, rule }: Problem, queens: &[Square]) -> bool {
    let is_seen = |square: Square, by: &[Square]| by.iter().any(|queen| queen.shares_line(square));
    let mut board =
        (0..size.get()).flat_map(|row| (0..size.get()).map(move |column| Square::new(row, column)));
    queens.len() == count.get()
        && board.all(|square| is_seen(square, queens))
        && (rule == Rule::Attacking || (0..queens.len()).all(|i| !is_seen(queens[i], &queens[..i])))
}

struct Observed<'a> {
    job: &'a DominationJob,
    observer: Observer<'a>,
}

impl Job for Observed<'_> {
    fn units(&self) -> u64 {
        self.job.units()
    }

    fn parts(&self, unit: UnitId) -> u64 {
        self.job.parts(unit)
    }

    fn most_workers(&self) -> usize {
        self.job.most_workers()
    }

    fn kernel(&self) -> Kernel {
        self.job.kernel()
    }

    fn worker(&self) -> Box<dyn Worker + '_> {
        self.job.observed_worker(self.observer)
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::Size;
    use crate::domination::Queens;

    #[test]
    fn the_check_refuses_a_gap_an_attack_and_a_wrong_number() {
        let problem = |rule| Problem { size: Size::new(4).unwrap(), queens: Queens::new(2).unwrap(), rule };
        let covering = [Square::new(1, 1), Square::new(3, 3)];
        assert!(solves(problem(Rule::Attacking), &[Square::new(0, 0), Square::new(2, 2)]));
        assert!(!solves(problem(Rule::NonAttacking), &covering));
        assert!(!solves(problem(Rule::Attacking), &[Square::new(0, 0), Square::new(3, 3)]));
        assert!(!solves(problem(Rule::Attacking), &[Square::new(0, 0), covering[0], covering[1]]));
    }
}
