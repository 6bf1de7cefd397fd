//! `show`, `check` and `trace` under other rules.

use crate::common::{assert_refused, queenside, stdout};
use crate::with_stdin;

#[test]
fn show_marks_what_each_piece_attacks() {
    for (options, matrix) in [
        ("3x4", "0 1 0 0\n0 0 0 1\n1 0 1 0\n"),
        ("3x4 --piece superqueen", "0 1 0 0\n0 0 0 0\n0 0 0 0\n"),
        ("3x4 --piece semi-queen", "0 1 0 0\n1 0 0 1\n1 0 1 0\n"),
        ("4 --torus", "0 1 0 0\n0 0 0 1\n1 0 1 0\n0 0 0 1\n"),
    ] {
        assert_eq!(stdout(&format!("show {options} --place 0,1 -f matrix")), matrix, "{options}");
    }
    assert!(stdout("show 3x4 -f json").starts_with(r#"{"n":"3x4","#));
    assert_refused(queenside("show 3x4 --torus"), &["--torus", "square"]);
    assert_refused(queenside("show 5 --queens 1 --place 0,0 --place 1,2"), &["2 queens", "only 1"]);
}

#[test]
fn check_follows_the_rules() {
    let check = |options: &str, input: &str| with_stdin(&format!("check - {options}"), input).assert();
    check("--torus", "0 2 4 1 3").success().stdout("valid solution: 5 queens on the 5 x 5 torus\n");
    check("--torus", "1 3 0 2")
        .code(1)
        .stdout("line 1: the queens at 1,3 and 2,0 attack each other round the edge\n");
    check("--torus", "1 3 0 2").stderr("error: the board is invalid\n");
    check("--piece superqueen", "1 3 0 2").code(1).stdout(predicates::str::contains("knight's move"));
    check("--piece semi-queen", "2 1 0").success();
    check("--piece semi-queen", "0 1 2").code(1);
    check("--size 4 --queens 2 --full", "0,0 1,2")
        .success()
        .stdout("valid solution: 2 queens on the 4 x 4 board\n");
    check("--size 4 --queens 3 --full", "0,0 1,2").code(1).stdout(predicates::str::contains("place 3"));
    assert_refused(with_stdin("check - --piece superqueen", "BB/2"), &["bishops", "--piece"]);
}

#[test]
fn check_accepts_what_find_prints_under_the_same_rules() {
    for (size, rules) in
        [("25", "--torus"), ("30", "--piece superqueen"), ("9", "--queens 4"), ("5x9", ""), ("9x5", "")]
    {
        for format in ["columns", "coordinates", "board", "json", "csv", "fen"] {
            let found = stdout(&format!("find {size} {rules} -f {format}"));
            with_stdin(&format!("check - --full --size {size} {rules}"), found).assert().success();
        }
    }
}

#[test]
fn a_trace_needs_a_queen_in_every_row() {
    assert!(stdout("trace 2x3").ends_with("2 solutions, 5 placements, 1 dead end\n"));
    assert_refused(queenside("trace 3x2"), &["every row"]);
}
