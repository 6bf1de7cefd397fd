//! Files that earlier releases wrote. They are never edited: add new ones to `tests/data/results`.
//!
//! A name is `FORMAT-SEQUENCE-SIZE-ENGINE-plan1-SHARD.qs`, such as `v1-A000170-9-subtree-plan1-0of2.qs`,
//! and the files of one job are complete together.

use std::collections::BTreeMap;
use std::fs;

use predicates::str::contains;

use crate::Scratch;
use crate::common::published::term;

/// Copies the files, and returns their names by job.
fn copy_all(scratch: &Scratch) -> BTreeMap<String, Vec<String>> {
    let mut jobs = BTreeMap::<_, Vec<_>>::new();
    for entry in fs::read_dir(concat!(env!("CARGO_MANIFEST_DIR"), "/tests/data/results")).unwrap() {
        let (path, name) =
            entry.map(|entry| (entry.path(), entry.file_name().into_string().unwrap())).unwrap();
        scratch.write(&name, fs::read(path).unwrap());
        jobs.entry(name.rsplit_once('-').unwrap().0.to_owned()).or_default().push(name);
    }
    assert!(jobs.len() >= 3);
    jobs
}

#[test]
fn stored_files_merge_to_the_published_terms_and_their_units_keep_their_values() {
    let scratch = Scratch::new();
    for (job, files) in copy_all(&scratch) {
        let (words, files): (Vec<_>, _) = (job.split('-').collect(), files.join(" "));
        let published = term(words[1], words[2].parse().unwrap());
        scratch
            .run(&format!("merge -f json {files}"))
            .success()
            .stdout(contains(format!("\"count\":\"{published}\"")));
        scratch.run(&format!("verify --all {files}")).success();
    }
}

#[test]
fn stored_shards_keep_their_units_and_resume() {
    let scratch = Scratch::new();
    for name in copy_all(&scratch).into_values().flatten() {
        let values =
            || scratch.records(&name).1.iter().map(|it| (it.unit, (it.count, it.unique))).collect::<BTreeMap<_, _>>();
        let (header, stored) = (scratch.records(&name).0, values());
        let text = scratch.read(&name);
        scratch.write(&name, &text[..text.find('\n').unwrap().max(text.len() / 2)]);
        let command = match header.problem.split_once(':') {
            Some(("domination", queens)) => format!("dominate --attacking --queens {queens}"),
            Some(("independent-domination", queens)) => format!("dominate --queens {queens}"),
            _ => "count".to_owned(),
        };
        scratch
            .run(&format!("{command} {} --shard {} --checkpoint {name}", header.side, header.shard))
            .success();
        assert_eq!(values(), stored, "{name}");
    }
}
