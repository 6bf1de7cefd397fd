//! Completion of large and of tight boards, on one thread. Each board is timed once.

mod common;
#[path = "../tests/common/partial_boards.rs"]
mod partial_boards;

use std::num::NonZeroUsize;
use std::time::Instant;

use partial_boards::{blocked, completes, with_queens};
use queenside::Controls;
use queenside::board::{Puzzle, Square};
use queenside::queens::find;

fn is_solved(puzzle: &Puzzle, controls: &Controls) -> bool {
    let solution = find(puzzle, controls).unwrap();
    assert!(solution.as_ref().is_none_or(|solution| completes(puzzle, solution.pieces())));
    solution.is_some()
}

fn mirrored(puzzle: &Puzzle) -> Puzzle {
    let mirror = |square: &Square| Square::new(puzzle.rules().rows() - 1 - square.row, square.column);
    Puzzle::new(puzzle.rules(), puzzle.given().iter().map(mirror), puzzle.forbidden().iter().map(mirror))
        .unwrap()
}

fn measure(name: &str, boards: u64, board: impl Fn(u64) -> Puzzle) {
    let (mut seconds, mut solved) = (Vec::new(), 0);
    for puzzle in (0..boards).map(board) {
        let start = Instant::now();
        let has_solution = is_solved(&puzzle, &Controls::new().threads(NonZeroUsize::MIN));
        seconds.push(start.elapsed().as_secs_f64());
        solved += u64::from(has_solution);
        // "None" cannot be checked directly, but the mirror image takes another path to it.
        assert!(has_solution || !is_solved(&mirrored(&puzzle), &Controls::new()));
    }
    seconds.sort_by(f64::total_cmp);
    let (median, worst) = (seconds[seconds.len() / 2], seconds[seconds.len() - 1]);
    println!("{name}: {solved} of {boards} have a solution; median {median:.3} s, worst {worst:.3} s");
}

fn main() {
    let is_quick = common::is_quick();
    let (boards, given, tight): (_, &[_], &[_]) = match is_quick {
        true => (3, &[300], &[(36, 245)]),
        false => (9, &[300, 800], &[(48, 342), (56, 402)]),
    };
    for &given in given {
        measure(&format!("size 1000, {given} queens given"), boards, |seed| with_queens(1000, given, seed));
    }
    for &(side, open) in tight {
        measure(&format!("size {side}, {open} squares open"), boards, |seed| blocked(side, open, seed));
    }
}
