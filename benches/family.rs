//! The queens family on one thread: a plain bitmask backtracker, ours, and the default method.
//!
//! The first table runs all three to the end, and checks that they agree. The second takes sizes that
//! our backtracker needs about a minute for, and times it by `estimate`.

mod common;

use std::num::NonZeroUsize;
use std::time::{Duration, Instant};

use common::{published, timed};
use queenside::board::{Piece, Puzzle, Rules};
use queenside::{Counter, Engine};

/// The textbook search, a row at a time, with no use of symmetry.
struct Plain<const RISES: bool, const LEAPS: bool, const WRAPS: bool> {
    columns: u32,
}

impl<const RISES: bool, const LEAPS: bool, const WRAPS: bool> Plain<RISES, LEAPS, WRAPS> {
    fn count(rules: Rules) -> u128 {
        let (search, free) = (Self { columns: rules.columns() as u32 }, (1 << rules.columns()) - 1);
        search.extend(rules.rows(), rules.queens(), [free, 0, 0, 0, 0]).into()
    }

    fn extend(&self, rows: usize, queens: usize, [free, falling, rising, near, far]: [u64; 5]) -> u64 {
        if queens == 0 {
            return 1;
        }
        let after = |queen: u64| {
            let (falling, rising, last) = (falling | queen, rising | queen, self.columns - 1);
            let (falling, rising) = match WRAPS {
                true => ((falling & !(1 << last)) << 1 | falling >> last, rising >> 1 | (rising & 1) << last),
                false => (falling << 1, rising >> 1),
            };
            let leaps = if LEAPS { [far | queen << 2 | queen >> 2, queen << 1 | queen >> 1] } else { [0, 0] };
            [free ^ queen, falling, if RISES { rising } else { 0 }, leaps[0], leaps[1]]
        };
        let mut found = if rows > queens { self.extend(rows - 1, queens, after(0)) } else { 0 };
        let mut safe = free & !(falling | rising | near);
        while safe != 0 {
            let queen = safe & safe.wrapping_neg();
            safe ^= queen;
            found += self.extend(rows - 1, queens - 1, after(queen));
        }
        found
    }
}

fn plain(rules: Rules) -> u128 {
    match (rules.piece(), rules.is_torus()) {
        (Piece::Queen, false) => Plain::<true, false, false>::count(rules),
        (Piece::Queen, true) => Plain::<true, false, true>::count(rules),
        (Piece::Superqueen, false) => Plain::<true, true, false>::count(rules),
        (Piece::SemiQueen, false) => Plain::<false, false, false>::count(rules),
        _ => unreachable!("no benchmark has these rules"),
    }
}

fn board(size: &str) -> Rules {
    Rules::new(size.parse().unwrap())
}

fn main() {
    let is_quick = common::is_quick();
    let size = |full, quick| board(if is_quick { quick } else { full });
    let default = Counter::new().threads(NonZeroUsize::MIN);
    let ours = default.clone().engine(Engine::Subtree).plan(1);
    let puzzle = |rules| Puzzle::new(rules, [], []).unwrap();
    let run = |counter: &Counter, rules| timed(|| counter.count_problem(puzzle(rules)).unwrap().solutions);

    println!("| seconds | plain | our backtracker | default | plain / default |\n|---|---|---|---|---|");
    for rules in [
        size("12x16", "8x12"),
        size("12", "9").with_queens(8),
        size("17", "12").with_piece(Piece::Superqueen),
        size("14", "10").with_piece(Piece::SemiQueen),
        size("17", "13").on_torus().unwrap(),
    ] {
        let ((expected, plain), ours, default) =
            (timed(|| plain(rules)), run(&ours, rules), run(&default, rules));
        assert_eq!([ours.0, default.0], [expected; 2], "{rules}");
        println!("| {rules} | {plain:.2} | {:.3} | {:.3} | {:.0} |", ours.1, default.1, plain / default.1);
    }

    println!("\n| seconds | our backtracker, estimated | default | ratio |\n|---|---|---|---|");
    let side = |rules: Rules, id| Some(published::term(id, rules.rows()));
    let [semi, torus] = [size("16", "12").with_piece(Piece::SemiQueen), size("23", "17").on_torus().unwrap()];
    for (rules, published) in [
        (size("14x20", "9x13"), None),
        (size("17x18", "12x13"), None),
        (size("15", "10").with_queens(if is_quick { 7 } else { 10 }), None),
        (size("32", "10").with_queens(5), None),
        (semi, side(semi, "A099152")),
        (torus, side(torus, "A051906")),
    ] {
        let (count, seconds) = run(&default, rules);
        // Where no count is published, the second route checks each unit of the first.
        let expected = published.unwrap_or_else(|| run(&default.clone().double_check(true), rules).0);
        assert_eq!(count, expected, "{rules}");
        let (budget, start) = (Duration::from_millis(if is_quick { 50 } else { 2000 }), Instant::now());
        let estimate = ours.estimate_within(puzzle(rules), budget, || start.elapsed()).unwrap().core_seconds;
        println!("| {rules} | {estimate:.1} | {seconds:.3} | {:.0} |", estimate / seconds);
    }
}
