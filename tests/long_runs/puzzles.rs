//! Long runs of partial boards and of the queens family.

use predicates::str::contains;

use crate::Scratch;
use crate::common::published::term;

/// Requests, with counts from the OEIS, or from the first column's counts for n = 8 and 9.
fn cases() -> [(&'static str, u128); 8] {
    [
        ("9 --place 0,4 --engine subtree", 54),
        ("9 --place 0,4 --engine colour", 54),
        ("8 --forbid 0,0 --forbid 0,3 --engine colour", 92 - 4 - 18),
        ("10 --queens 9", 56832),
        ("13 --torus", term("A051906", 13)),
        ("8 --torus", 0),
        ("12 --piece superqueen", term("A051223", 12)),
        ("9 --piece semi-queen", term("A099152", 9)),
    ]
}

#[test]
fn every_kind_of_puzzle_is_estimated_shared_out_resumed_merged_and_verified() {
    for (request, count) in cases() {
        let (scratch, answer) = (Scratch::new(), format!("{count}\n"));
        scratch.run(&format!("estimate {request} -t 1")).success().stdout(contains("core-hours"));
        scratch.run(&format!("{request} --double-check")).success().stdout(answer.clone());
        let files = scratch.shards(request, 0..3, 3);
        scratch.edit("0-of-3.qs", |_, records| records.truncate(records.len() / 2));
        scratch.shards(request, [0], 3);
        scratch.run(&format!("merge {files}")).success().stdout(answer).stderr("");
        scratch.run(&format!("merge --status {files}")).success().stdout(contains("100.0% done"));
        scratch.run(&format!("verify --all {files}")).success().stdout(contains("all agree"));
    }
}

#[test]
fn the_board_is_part_of_a_job_however_it_was_given() {
    let scratch = Scratch::new();
    scratch.write("board.txt", "Q.......\n".to_owned() + &"........\n".repeat(7));
    assert_eq!(scratch.stdout("8 --place 0,0 --checkpoint corner.qs"), "4\n");
    scratch.run("--board board.txt --checkpoint corner.qs").stdout("4\n").stderr(contains("resuming"));
    for other in ["8", "8 --place 0,0 --forbid 1,4", "8 --place 0,0 --queens 7", "8x9 --place 0,0"] {
        scratch.fails(&format!("{other} --checkpoint corner.qs"), 2, &["another job"]);
    }
    scratch.fails("8 --place 0,1 --checkpoint corner.qs", 2, &["place=0.0", "place=0.1"]);
    assert_eq!(scratch.stdout("8 --place 0,1 --checkpoint edge.qs"), "8\n");
    scratch.fails("merge corner.qs edge.qs", 2, &["different jobs", "place=0.0", "place=0.1"]);
}

#[test]
fn the_longest_header_is_read_back() {
    let (scratch, solution) = (Scratch::new(), crate::common::stdout("find 32"));
    let columns = solution.split_whitespace().map(|column| column.parse::<usize>().unwrap());
    let row = |(row, queen): (usize, usize)| -> String {
        (0..32).map(|at| format!(" --{} {row},{at}", if at == queen { "place" } else { "forbid" })).collect()
    };
    let board: String = columns.enumerate().map(row).collect();
    assert_eq!(scratch.stdout(&format!("32 {board} --checkpoint q.qs")), "1\n");
    assert_eq!(scratch.stdout("merge q.qs"), "1\n");
}
