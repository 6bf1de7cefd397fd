//! The first line of a result file.

use std::fmt;

use super::lines::Seal;
use super::{Fault, JobId, PLAN, Problem, Shard};
use crate::Size;

const MAGIC: &str = "queenside-results";
const FORMAT: u32 = 1;

#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub struct Header {
    pub job: JobId,
    pub shard: Shard,
}

impl Header {
    pub fn line(&self) -> String {
        Seal::default().close(&format!("{MAGIC} {FORMAT} {} shard={}", self.job.fields(), self.shard))
    }

    /// Reads line `number`. The result is `None` if it does not look like a header at all.
    pub(super) fn parse(line: &str, number: u64) -> Option<Result<Header, Fault>> {
        if !(line.starts_with(MAGIC) || line.contains("problem=") && line.contains("shard=")) {
            return None;
        }
        // A later format may seal its header in another way, so its number is read first.
        let format = line.split(' ').nth(1).and_then(|format| format.parse::<u32>().ok());
        if let Some(format) = format.filter(|&format| format > FORMAT) {
            return Some(Err(Fault::Newer(format!("file format {format}"))));
        }
        let header = Seal::default().open(line).filter(|_| format == Some(FORMAT)).and_then(Self::from_text);
        Some(header.unwrap_or(Err(Fault::DamagedHeader(number))))
    }

    fn from_text(text: &str) -> Option<Result<Header, Fault>> {
        let mut words = text.split(' ').skip(2);
        let mut field = |key: &str| words.next()?.strip_prefix(key)?.strip_prefix('=');
        let (problem, size, engine) = (field("problem")?, field("n")?, field("engine")?);
        let (plan, units, shard) = (field("plan")?, field("units")?, field("shard")?);
        let unknown = |what: String| Some(Err(Fault::Newer(what.escape_debug().to_string())));
        if plan.parse::<u32>().ok()? != PLAN {
            return unknown(format!("plan {plan}"));
        }
        let Some(problem) = Problem::from_names(problem, engine) else {
            return unknown(format!("problem {problem} with engine {engine}"));
        };
        let job = JobId { problem, size: Size::new(size.parse().ok()?).ok()?, units: units.parse().ok()? };
        let header = Header { job, shard: shard.parse().ok()? };
        (header.line() == Seal::default().close(text)).then_some(Ok(header))
    }
}

impl fmt::Display for Header {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self.shard {
            Shard::WHOLE => self.job.fmt(f),
            shard => write!(f, "shard {shard} of {}", self.job),
        }
    }
}
