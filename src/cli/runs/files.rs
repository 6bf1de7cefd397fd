//! Reads the result files that `merge` and `verify` are given, and reports what is wrong in them.

use std::path::{Path, PathBuf};

use queenside::Method;
use queenside::store::{Conflict, Damage, Fault, FileError, JobId, Ledger, Problem, Reader, Shard};

use crate::cli::failure::Failure;
use crate::cli::session::Session;

/// All that some files say about one job.
pub struct Gathered {
    pub ledger: Ledger,
    /// A shard of the files' common division, or `None` if they were cut in different ways.
    pub division: Option<Shard>,
}

/// Reads files of one job, or of one domination problem with different numbers of queens, which
/// come out fewest first. Empty files are passed over, since their tasks have only just begun.
pub fn gather(paths: &[PathBuf], session: &Session) -> Result<Vec<Gathered>, Failure> {
    let (mut jobs, mut first): (Vec<Gathered>, Option<(&Path, JobId)>) = (Vec::new(), None);
    for path in paths {
        let at_path = |fault: Fault| -> FileError { fault.at(path) };
        let Some(mut reader) = Reader::open(path).map_err(at_path)? else {
            session.note(format_args!("warning: {} is empty", path.display()));
            continue;
        };
        let (job, shard) = (reader.header.job, reader.header.shard);
        let (first_path, first_job) = *first.get_or_insert((path, job));
        if !belong_together(first_job, job) {
            return Err(Failure::request(format!(
                "the files are from different jobs: {} holds {first_job}, but {} holds {job}",
                first_path.display(),
                path.display()
            )));
        }
        let index = match jobs.iter().position(|known| known.ledger.job == job) {
            Some(index) => index,
            None => {
                check_units(job, path)?;
                jobs.push(Gathered { ledger: Ledger::new(job), division: Some(shard) });
                jobs.len() - 1
            }
        };
        let Gathered { ledger, division } = &mut jobs[index];
        *division = division.filter(|known| known.count() == shard.count());
        ledger.read(&mut reader, path).map_err(|error| at_path(error.into()))?;
        report_damage(path, &reader.damage, session);
    }
    jobs.sort_by_key(|gathered| gathered.ledger.job.problem.queens());
    Ok(jobs)
}

fn belong_together(one: JobId, other: JobId) -> bool {
    one.size == other.size
        && match (one.problem, other.problem) {
            (Problem::Domination { rule: one, .. }, Problem::Domination { rule: other, .. }) => one == other,
            (one, other) => one == other,
        }
}

/// A header that understated its units would make a part look like the whole.
fn check_units(job: JobId, path: &Path) -> Result<(), Failure> {
    let at_path = |what| Failure::job(format!("{}: {what}", path.display()));
    let planned =
        job.problem.job(job.size, &Method::default(), 1).map_err(|error| at_path(error.to_string()))?.units();
    if planned == job.units {
        return Ok(());
    }
    Err(at_path(format!("the header gives {} units, but the plan has {planned} for {job}", job.units)))
}

pub fn nothing_found() -> Failure {
    Failure::job("the files hold no results yet")
}

pub fn report_damage(path: &Path, Damage { first_lines, lines, torn_line }: &Damage, session: &Session) {
    let path = path.display();
    for line in first_lines {
        session.note(format_args!("warning: {path}: line {line} is damaged and is left out"));
    }
    if let more @ 1.. = lines - first_lines.len() as u64 {
        session.note(format_args!("warning: {path}: {more} more lines are damaged and are left out"));
    }
    if let Some(line) = torn_line {
        session.note(format_args!("warning: {path}: line {line} is cut short and is left out"));
    }
}

pub fn refuse_conflicts(ledger: &Ledger) -> Result<(), Failure> {
    let conflicts = ledger.conflicts();
    if conflicts.is_empty() {
        return Ok(());
    }
    let mut message = format!("the results for {} conflict:", ledger.job);
    for Conflict { unit, first, second } in conflicts {
        message += &format!("\n  unit {} is {}, but {}", unit.0, ledger.cite(first), ledger.cite(second));
    }
    if conflicts.len() == Ledger::MOST_CONFLICTS {
        message += "\n  and perhaps more";
    }
    message +=
        "\nDelete the saved lines of these units, and resume on a machine that passes `queenside self-test`";
    Err(Failure::job(message))
}
