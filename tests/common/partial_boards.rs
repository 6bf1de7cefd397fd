//! Seeded boards to complete.

use queenside::board::{Dimensions, Puzzle, Rules, Square};

fn classic(side: usize) -> Rules {
    Rules::new(Dimensions::square(side).unwrap())
}

/// `given` queens, each on a random safe square.
pub fn with_queens(side: usize, given: usize, seed: u64) -> Puzzle {
    let (rules, mut random, mut queens) = (classic(side), fastrand::Rng::with_seed(seed), Vec::new());
    while queens.len() < given {
        let square = Square::new(random.usize(..side), random.usize(..side));
        if queens.iter().all(|&queen| queen != square && !rules.attacks(queen, square)) {
            queens.push(square);
        }
    }
    Puzzle::new(rules, queens, []).unwrap()
}

/// All squares forbidden but `open` random ones, as in CSPLib problem 80. With a little over 7 open
/// squares a row, about half the boards of size 50 have a solution, and they are hardest.
pub fn blocked(side: usize, open: usize, seed: u64) -> Puzzle {
    let mut squares: Vec<_> = (0..side * side).map(|index| Square::new(index / side, index % side)).collect();
    fastrand::Rng::with_seed(seed).shuffle(&mut squares);
    Puzzle::new(classic(side), [], squares.split_off(open)).unwrap()
}

/// Whether `queens` complete the puzzle, by the definition.
pub fn completes(puzzle: &Puzzle, queens: &[Square]) -> bool {
    let rules = puzzle.rules();
    let fits = |(index, &queen): (usize, &Square)| {
        rules.dimensions().contains(queen)
            && puzzle.forbidden().binary_search(&queen).is_err()
            && queens[..index].iter().all(|&other| other != queen && !rules.attacks(other, queen))
    };
    queens.len() == rules.queens()
        && queens.iter().enumerate().all(fits)
        && puzzle.given().iter().all(|given| queens.contains(given))
}
