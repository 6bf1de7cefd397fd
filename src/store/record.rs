//! The line that stores one finished unit.

use super::JobId;
use super::lines::Seal;
use crate::Kernel;
use crate::exec::{Route, Tally, UnitId};

#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub struct Record {
    pub unit: UnitId,
    pub value: Tally,
    /// `None` for a kernel that this version does not know.
    pub kernel: Option<Kernel>,
    pub route: Route,
}

impl Record {
    /// The lines that store `records` in a file of `job`.
    pub fn lines(job: &JobId, records: impl IntoIterator<Item = Record>) -> String {
        let seal = Self::seal(job);
        let line = |Record { unit: UnitId(unit), value: Tally { count, unique }, kernel, route }| {
            let version = env!("CARGO_PKG_VERSION").to_ascii_lowercase();
            let kernel = kernel.map_or("unknown", Kernel::name);
            seal.close(&format!("{unit} {count} {unique} {version} {kernel} {}", route.name()))
        };
        records.into_iter().map(line).collect()
    }

    /// The checksum that binds a record to `job`.
    pub(super) fn seal(job: &JobId) -> Seal {
        Seal::after(&format!("{} ", job.fields()))
    }

    /// Reads the text inside a line's seal.
    pub(super) fn parse(text: &str) -> Option<Record> {
        let mut words = text.split(' ');
        let unit = UnitId(words.next()?.parse().ok()?);
        let value = Tally { count: words.next()?.parse().ok()?, unique: words.next()?.parse().ok()? };
        let (_version, kernel, route) = (words.next()?, words.next()?, words.next()?);
        let kernel = Kernel::ALL.into_iter().find(|known| known.name() == kernel);
        let route = [Route::Direct, Route::Image].into_iter().find(|known| known.name() == route)?;
        words.next().is_none().then_some(Record { unit, value, kernel, route })
    }
}

impl Route {
    pub(super) fn name(self) -> &'static str {
        match self {
            Route::Direct => "direct",
            Route::Image => "image",
        }
    }
}
