//! A plan is part of a job.

use predicates::str::contains;

use crate::{Scratch, answer, common};

#[test]
fn every_plan_of_the_colour_engine_counts_small_boards() {
    for plan in [1, 2] {
        let counts = common::stdout(&format!(
            "1..12 -f bfile --engine colour --plan {plan} --memory 16M --double-check"
        ));
        assert_eq!(counts, common::stdout("1..12 -f bfile"));
    }
}

#[test]
fn a_file_keeps_its_plan() {
    for (plan, other) in [(1, 2), (2, 1)] {
        let scratch = Scratch::new();
        scratch.run(&format!("12 --engine colour --plan {plan} --checkpoint q.qs")).success();
        scratch.edit("q.qs", |_, records| records.truncate(1));
        scratch.fails(
            &format!("12 --engine colour --plan {other} --checkpoint q.qs"),
            2,
            &["plan 1", "plan 2"],
        );
        scratch
            .run("12 --checkpoint q.qs --time")
            .stdout(answer(12))
            .stderr(contains(format!("plan {plan},")));
        assert_eq!(scratch.records("q.qs").0.plan, plan);
    }
}

#[test]
fn a_new_file_of_a_large_board_takes_plan_2() {
    for (side, plan) in [(15, 1), (26, 2), (32, 2)] {
        let scratch = Scratch::new();
        scratch.run(&format!("{side} --shard 999999999/1000000000 --checkpoint q.qs")).success();
        let (header, records) = scratch.records("q.qs");
        assert_eq!((header.plan, records.len()), (plan, 0));
        assert_eq!(scratch.stdout("merge --missing --shards 5 q.qs"), "0-4\n");
        scratch.fails("merge q.qs", 1, &[&format!("Missing units: 0-{}\n", header.units - 1)]);
    }
}

#[test]
fn plans_are_not_mixed_in_a_merge() {
    let scratch = Scratch::new();
    let files =
        scratch.shards("12 --engine colour --plan 1", [0], 2) + &scratch.shards("12 --plan 2", [1], 2);
    for command in ["merge", "merge --status", "verify"] {
        scratch.fails(
            &format!("{command} {files}"),
            2,
            &["different plans", "in plan 1, but 1-of-2.qs", "in plan 2"],
        );
    }
}
