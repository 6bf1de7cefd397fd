//! One solution of a puzzle, or a proof that it has none. `docs/method/completion.md` has the method.

mod cnf;
mod construct;
mod matching;
mod open;
mod repair;
mod sat;

pub use cnf::Cnf;

use super::check::{Goal, check};
use crate::board::{Placement, Puzzle, Square};
use crate::error::Error;
use crate::exec::{Controls, Watch};
use open::Open;
use repair::Repair;
use sat::{Answer, Sat};

/// The largest side that [`find`] searches. Empty boards that a formula solves may be larger.
pub const MAX_COMPLETED_SIDE: usize = 1000;

/// One solution of `puzzle`, or `None` if it is proved that there is none.
///
/// The search runs on the calling thread until it knows or is cancelled, and always gives the same
/// solution, which it checks. It cannot tell how far it is, so its progress stays at 0 until the end.
///
/// ```
/// use queenside::Controls;
/// use queenside::board::{Puzzle, Rules, Square};
/// use queenside::queens::find;
///
/// let corner = |size: &str| Puzzle::new(Rules::new(size.parse()?), [Square::new(0, 0)], []);
/// assert_eq!(find(&corner("100")?, &Controls::new())?.unwrap().pieces().len(), 100);
/// assert_eq!(find(&corner("6")?, &Controls::new())?, None);
/// # Ok::<(), Box<dyn std::error::Error>>(())
/// ```
pub fn find(puzzle: &Puzzle, controls: &Controls) -> Result<Option<Placement>, Error> {
    let rules = puzzle.rules();
    let added = controls.watched(|watch| {
        if construct::is_impossible(rules) {
            return Ok(None);
        }
        match puzzle.is_blank().then(|| construct::construct(rules)).flatten() {
            Some(queens) => Ok(Some(queens)),
            None => search(&Open::new(puzzle)?, controls, watch),
        }
    })?;
    let Some(added) = added else { return Ok(None) };
    let solution = puzzle.placement().with_pieces(added);
    match check(&solution, rules, Goal::Solution)?.flaw() {
        None => Ok(Some(solution)),
        Some(flaw) => Err(Error::check_failed(format!("the search gave a wrong solution: {flaw:?}"))),
    }
}

/// The squares that repair looks at in its first turn, for each open square.
const FIRST_LOOKS_PER_SQUARE: u64 = 2000;
/// The solver's first turn, in decisions.
const FIRST_DECISIONS: u64 = 100_000;
/// This gives repair about a tenth of the time.
const LOOKS_PER_DECISION: u64 = 500;

/// Repair solves loose boards at once but proves nothing, so it takes turns with the solver.
fn search(open: &Open, controls: &Controls, watch: &mut Watch) -> Result<Option<Vec<Square>>, Error> {
    if !matching::rooks_fit(open, watch)? {
        return Ok(None);
    }
    let mut repair = Repair::new(open);
    let first_looks = FIRST_LOOKS_PER_SQUARE * open.squares.len() as u64;
    if let Some(queens) = repair.run(first_looks.min(1 << 28), watch)? {
        return Ok(Some(queens));
    }
    controls.small_workers(Sat::bytes(open))?;
    let mut sat = Sat::new(open, watch)?;
    let mut decisions = FIRST_DECISIONS;
    loop {
        match sat.run(decisions)? {
            Answer::Solution(queens) => return Ok(Some(queens)),
            Answer::Impossible => return Ok(None),
            Answer::Unknown => {}
        }
        if let Some(queens) = repair.run(decisions.saturating_mul(LOOKS_PER_DECISION), &mut sat.watch())? {
            return Ok(Some(queens));
        }
        decisions = decisions.saturating_mul(2);
    }
}
