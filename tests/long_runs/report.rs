//! The time in records, and what `merge --status` and `merge --report` make of it.

use predicates::prelude::*;
use predicates::str::contains;
use serde_json::{Value, json};
use sha2::{Digest, Sha256};

use crate::Scratch;

/// Two shards of 18 units, as if each unit had taken 100 seconds on 4 threads, side by side.
fn timed_shards() -> (Scratch, String) {
    let scratch = Scratch::new();
    let files = scratch.shards("10 --engine subtree --kernel portable", 0..2, 2);
    for file in files.split_whitespace() {
        scratch.edit(file, |_, records| {
            for (index, record) in records.iter_mut().enumerate() {
                record.version = format!("0.1.0+{}.100000.4", 1_700_000_000 + 100 * index);
            }
        });
    }
    (scratch, files)
}

fn object(scratch: &Scratch, args: &str) -> Value {
    serde_json::from_str(&scratch.stdout(&format!("{args} --format json"))).unwrap()
}

#[test]
fn a_run_stamps_its_records_with_their_time_and_threads() {
    let (scratch, start) = (Scratch::new(), std::time::UNIX_EPOCH.elapsed().unwrap().as_secs());
    scratch.run("14 --threads 3 --checkpoint q.qs").success();
    for record in scratch.records("q.qs").1 {
        let (version, stamp) = record.version.split_once('+').unwrap();
        let stamp: Vec<u64> = stamp.split('.').map(|number| number.parse().unwrap()).collect();
        assert!(matches!(stamp[..], [ended, _, 3] if ended >= start), "{stamp:?}");
        assert_eq!(version, env!("CARGO_PKG_VERSION"));
    }
}

#[test]
fn the_status_has_the_rate_of_all_shards_and_the_time_to_finish() {
    let (scratch, files) = timed_shards();
    files.split_whitespace().for_each(|file| scratch.edit(file, |_, records| records.truncate(6)));
    let status = object(&scratch, &format!("merge --status {files} {files}"));
    assert_eq!((&status["units_per_hour"], &status["seconds_left"]), (&json!(72), &json!(1200)));
    scratch
        .run(&format!("merge --status {files}"))
        .stdout(contains("72 subtrees an hour, about 20m 00s left"));
}

#[test]
fn a_report_has_what_a_referee_needs() {
    let (scratch, files) = timed_shards();
    let hash: String =
        Sha256::digest(scratch.read("1-of-2.qs")).iter().map(|byte| format!("{byte:02x}")).collect();
    let report = object(&scratch, &format!("merge --report {files} 0-of-2.qs"));
    let expected = json!({
        "n": 10, "engine": "subtree", "plan": 1, "count": "724", "units": 36, "units_checked": 0,
        "core_hours": 4.0, "versions": ["0.1.0"], "kernels": ["portable"], "checked_mod_8": true,
    });
    expected.as_object().unwrap().iter().for_each(|(key, value)| assert_eq!(&report[key], value, "{key}"));
    assert_eq!(report["files"][1], json!({ "path": "1-of-2.qs", "sha256": hash, "damaged_lines": 0 }));
    let text = scratch.run(&format!("merge --report --no-check {files}")).success();
    text.stdout(contains(format!("{hash}  1-of-2.qs\n")).and(contains("not made: the total mod 8")));
    scratch.fails("merge --report 0-of-2.qs", 1, &["missing"]);
}

#[test]
fn records_without_a_time_give_no_rate_and_no_core_hours() {
    let (scratch, files) = timed_shards();
    for file in files.split_whitespace() {
        scratch
            .edit(file, |_, records| records.iter_mut().for_each(|record| record.version = "0.1.0".into()));
    }
    assert_eq!(object(&scratch, "merge --status 0-of-2.qs")["seconds_left"], Value::Null);
    scratch.run(&format!("merge --report {files}")).stdout(contains("not recorded"));
}
