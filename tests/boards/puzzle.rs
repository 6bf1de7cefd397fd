use queenside::Size;
use queenside::board::{Conflict, Piece, Placement, Puzzle, Rules, Square};
use queenside::queens::{Event, Flaw, Goal, Trace, check};

use crate::common::{assert_refused, published, queenside, stdout};
use crate::{blank, one_solution, random_board, with_stdin};

fn attacks(piece: Piece, a: Square, b: Square) -> bool {
    let (down, across) = (a.row.abs_diff(b.row), a.column.abs_diff(b.column));
    down == across || (piece == Piece::Queen && (down == 0 || across == 0))
}

fn naive_conflict(board: &Placement) -> Option<Conflict> {
    board.pieces().iter().enumerate().find_map(|(index, &second)| {
        let first = board.pieces()[..index].iter().find(|&&first| attacks(board.piece(), first, second))?;
        Some(Conflict::Attack(*first, second))
    })
}

#[test]
fn checks_agree_with_the_definitions_on_random_boards() {
    let mut random = fastrand::Rng::with_seed(1);
    for round in 0..20_000 {
        let (side, piece) = (random.usize(1..=12), [Piece::Queen, Piece::Bishop][round % 2]);
        let board = random_board(&mut random, side, piece, 2 * side);
        let flaw =
            |goal| check(&board, Rules::new(board.dimensions()).with_piece(piece), goal).unwrap().flaw();
        assert_eq!(flaw(Goal::NonAttacking), naive_conflict(&board).map(Flaw::Conflict), "{board:?}");
        let mut squares = (0..side * side).map(|index| Square::new(index / side, index % side));
        let uncovered =
            squares.find(|&square| !board.pieces().iter().any(|&other| attacks(piece, square, other)));
        assert_eq!(flaw(Goal::AttackingDominating), uncovered.map(Flaw::Uncovered), "{board:?}");
    }
}

#[test]
fn the_construction_solves_every_size_but_2_and_3() {
    for side in 1..=300 {
        let Some(board) = one_solution(side) else {
            assert_eq!(published::queens(side), 0);
            continue;
        };
        assert!(board.pieces().iter().map(|square| square.row).eq(0..side), "{side}");
        assert!(board.pieces().iter().all(|square| square.column < side), "{side}");
        assert_eq!(naive_conflict(&board), None, "{side}");
    }
}

#[test]
fn check_accepts_what_find_prints_for_a_large_board() {
    for format in ["columns", "coordinates", "json", "csv", "fen"] {
        let found = stdout(&format!("find 200_000 --base 1 --format {format}"));
        let verdict = "valid solution: 200000 queens on the 200000 x 200000 board\n";
        with_stdin("check -", found).assert().success().stdout(verdict);
    }
}

#[test]
fn find_fails_where_there_is_no_solution_and_refuses_what_is_too_large() {
    for side in [2, 3] {
        queenside(&format!("find {side}")).assert().code(1).stdout("");
    }
    for size in ["0", "-4", "10000001", "4..6"] {
        assert_refused(queenside(&format!("find {size}")), &[size, "1 to 10000000"]);
    }
    assert_refused(queenside("find 1001 --format board"), &["1001", "up to 1000"]);
    assert_refused(queenside("find 201 --format svg"), &["201", "up to 200"]);
}

fn traced_solutions(start: &Puzzle) -> Vec<Vec<usize>> {
    let (mut trace, mut solutions) = (Trace::new(start).unwrap(), Vec::new());
    while let Some(event) = trace.next() {
        if event == Event::Solution {
            solutions.push(trace.board().pieces().iter().map(|square| square.column).collect());
        }
    }
    assert_eq!(trace.board(), start.placement());
    solutions
}

#[test]
fn a_trace_finds_the_completions_of_random_partial_boards_in_order() {
    let mut random = fastrand::Rng::with_seed(2);
    for _ in 0..300 {
        let side = random.usize(1..=7);
        let forbidden = random_board(&mut random, side, Piece::Queen, 4).pieces().to_vec();
        let given = random_board(&mut random, side, Piece::Queen, 2).pieces().to_vec();
        let Ok(start) = Puzzle::new(blank(side).rules(), given, forbidden) else { continue };
        let mut expected = Vec::new();
        queenside::Solutions::new(Size::new(side).unwrap()).for_each(|solution| {
            let columns: Vec<usize> = solution.squares().map(|queen| queen.column).collect();
            let holds = |square: &Square| columns[square.row] == square.column;
            if start.given().iter().all(holds) && !start.forbidden().iter().any(holds) {
                expected.push(columns);
            }
        });
        assert_eq!(traced_solutions(&start), expected);
    }
}

#[test]
fn a_trace_of_the_empty_board_finds_the_published_number_of_solutions() {
    for side in 1..=8 {
        assert_eq!(traced_solutions(&blank(side)).len() as u128, published::queens(side));
    }
}
