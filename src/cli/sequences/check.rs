//! `oeis ID --check FILE`: recomputes a b-file.

use std::collections::BTreeSet;
use std::io::{Read, Write};
use std::path::Path;

use queenside::notation::read::decode;
use queenside::oeis::{BFile, Sequence, Term};

use super::streaming;
use crate::cli::failure::Failure;
use crate::cli::output;
use crate::cli::session::Session;

/// More than any sequence fills up to its limit.
const MOST_BYTES: u64 = 1 << 30;
/// A message lists at most this many runs of indices.
const SHOWN_RUNS: usize = 8;

pub fn run(sequence: &Sequence, range: &[usize], path: &Path, session: &Session) -> Result<(), Failure> {
    let name = if path == "-" { "stdin".into() } else { path.display().to_string() };
    let file = read(path).map_err(|problem| Failure::job(format_args!("{name}: {problem}")))?;
    let range: BTreeSet<i64> = range.iter().map(|&index| index as i64).collect();
    let (chosen, others): (Vec<&Term>, Vec<&Term>) =
        file.terms.iter().partition(|term| range.contains(&term.index));
    let omissions = omissions(sequence, &range, &others, &file);
    if chosen.is_empty() {
        let wanted = runs(range);
        return Err(Failure::job(format_args!("{name} has no terms of {sequence} in {wanted}{omissions}")));
    }

    let indices: Vec<usize> = chosen.iter().map(|term| term.index as usize).collect();
    let mut agreed = 0;
    streaming::terms(sequence, &indices, session, &mut |index, value| {
        let Term { line, value: listed, .. } = chosen[agreed];
        if listed != value {
            return Err(Failure::job(format_args!(
                "{name} first differs from {sequence} at index {index}, on line {line}, after {} in agreement\n  \
                 file:     {listed}\n  computed: {value}{omissions}",
                terms(agreed)
            )));
        }
        agreed += 1;
        Ok(())
    })?;
    let mut out = output::stdout();
    let checked = runs(chosen.iter().map(|term| term.index));
    writeln!(out, "{sequence}: no difference in {} ({checked}){omissions}", terms(agreed))?;
    Ok(out.flush()?)
}

fn read(path: &Path) -> Result<BFile, Box<dyn std::error::Error>> {
    let source: Box<dyn Read> =
        if path == "-" { Box::new(std::io::stdin()) } else { Box::new(std::fs::File::open(path)?) };
    let mut bytes = Vec::new();
    if source.take(MOST_BYTES).read_to_end(&mut bytes)? as u64 == MOST_BYTES {
        return Err("a b-file must be under 1 GiB".into());
    }
    Ok(BFile::parse(&decode(bytes))?)
}

/// A line for each reason why something was not compared, each after a newline.
fn omissions(sequence: &Sequence, range: &BTreeSet<i64>, skipped: &[&Term], file: &BFile) -> String {
    let (offset, limit) = sequence.indices().into_inner();
    let (offset, limit) = (offset as i64, limit as i64);
    let reasons = [
        (i64::MIN..=offset - 1, format!("below the offset, {offset}")),
        (offset..=limit, "outside the range; give a range after the ID to check them".to_owned()),
        (limit + 1..=i64::MAX, format!("past the limit, {limit}")),
    ];
    let mut text = String::new();
    for (span, reason) in reasons {
        let indices: Vec<i64> =
            skipped.iter().map(|term| term.index).filter(|index| span.contains(index)).collect();
        if !indices.is_empty() {
            text += &format!("\nskipped {} ({}): {reason}", terms(indices.len()), runs(indices));
        }
    }
    if !file.title_lines.is_empty() {
        let lines = runs(file.title_lines.iter().map(|&line| line as i64));
        text += &format!("\nskipped text above the first term: line {lines}");
    }
    // A file may stop anywhere, but a b-file has no holes.
    let last = file.terms.last().map_or(i64::MIN, |term| term.index);
    let is_missing = |index: &i64| file.terms.binary_search_by_key(index, |term| term.index).is_err();
    let missing = runs(range.range(..last).copied().filter(is_missing));
    if !missing.is_empty() {
        text += &format!("\nnot in the file: {missing}");
    }
    text
}

fn terms(count: usize) -> String {
    format!("{count} term{}", if count == 1 { "" } else { "s" })
}

/// Rising numbers, as in `1..4, 7, 9..12`.
fn runs(numbers: impl IntoIterator<Item = i64>) -> String {
    let numbers: Vec<i64> = numbers.into_iter().collect();
    let mut runs =
        numbers.chunk_by(|a, b| a.abs_diff(*b) <= 1).map(|run| match (run[0], run[run.len() - 1]) {
            (first, last) if first == last => first.to_string(),
            (first, last) => format!("{first}..{last}"),
        });
    let shown = runs.by_ref().take(SHOWN_RUNS).collect::<Vec<_>>().join(", ");
    if runs.next().is_some() { shown + " and more" } else { shown }
}
