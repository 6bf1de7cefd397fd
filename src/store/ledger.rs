//! The value of each finished unit of one job, and where it came from.

use std::collections::BTreeMap;
use std::collections::btree_map::Entry;
use std::io::{self, BufRead};
use std::path::{Path, PathBuf};

use super::{JobId, Reader, Record, Shard};
use crate::exec::{Route, Tally, UnitId};
use crate::{Error, Kernel};

/// What one record says of its unit. There are millions of these, so it is kept to 48 bytes.
#[derive(Debug, Clone, Copy)]
pub struct Claim {
    pub value: Tally,
    pub kernel: Option<Kernel>,
    pub route: Route,
    /// Another record gave the same value by the other route.
    pub is_confirmed: bool,
    /// An index into the ledger's files; meaningless without a line.
    file: u32,
    /// 0 for a value that was computed and not read.
    line: u64,
}

/// Two records that give one unit different values.
#[derive(Debug, Clone, Copy)]
pub struct Conflict {
    pub unit: UnitId,
    pub first: Claim,
    pub second: Claim,
}

pub struct Ledger {
    pub job: JobId,
    claims: BTreeMap<UnitId, Claim>,
    conflicts: Vec<Conflict>,
    files: Vec<PathBuf>,
}

impl Ledger {
    /// One conflict already rules out a total, so memory is not spent on every one.
    pub const MOST_CONFLICTS: usize = 1000;

    pub fn new(job: JobId) -> Self {
        Ledger { job, claims: BTreeMap::new(), conflicts: Vec::new(), files: Vec::new() }
    }

    /// Adds the records of a file of this job.
    pub fn read<R: BufRead>(&mut self, reader: &mut Reader<R>, path: &Path) -> io::Result<()> {
        debug_assert_eq!(reader.header.job, self.job);
        let file = self.files.len() as u32;
        self.files.push(path.to_owned());
        reader.read_records(|record, line| self.enter(record, file, line))
    }

    /// Adds a value that was just computed.
    pub fn add(&mut self, record: Record) {
        self.enter(record, 0, 0);
    }

    fn enter(&mut self, Record { unit, value, kernel, route }: Record, file: u32, line: u64) {
        let claim = Claim { value, kernel, route, is_confirmed: false, file, line };
        match self.claims.entry(unit) {
            Entry::Vacant(place) => drop(place.insert(claim)),
            Entry::Occupied(mut first) if first.get().value == value => {
                first.get_mut().is_confirmed |= first.get().route != route;
            }
            Entry::Occupied(first) if self.conflicts.len() < Self::MOST_CONFLICTS => {
                self.conflicts.push(Conflict { unit, first: *first.get(), second: claim });
            }
            Entry::Occupied(_) => {}
        }
    }

    /// The first claim for each finished unit, in order.
    pub fn claims(&self) -> impl ExactSizeIterator<Item = (UnitId, &Claim)> {
        self.claims.iter().map(|(&unit, claim)| (unit, claim))
    }

    pub fn claim(&self, unit: UnitId) -> Option<&Claim> {
        self.claims.get(&unit)
    }

    pub fn conflicts(&self) -> &[Conflict] {
        &self.conflicts
    }

    pub fn missing(&self, shard: Shard) -> impl Iterator<Item = UnitId> + Clone {
        shard.units(self.job.units).filter(|unit| !self.claims.contains_key(unit))
    }

    /// The sum over a shard, or `None` if one of its units is missing or any is in dispute.
    pub fn total(&self, shard: Shard) -> Result<Option<Tally>, Error> {
        let mut total = Tally::default();
        for unit in shard.units(self.job.units) {
            let Some(claim) = self.claims.get(&unit) else { return Ok(None) };
            total = total.plus(claim.value)?;
        }
        Ok(self.conflicts.is_empty().then_some(total))
    }

    /// A claim's value and source, for a message.
    pub fn cite(&self, claim: &Claim) -> String {
        let value = match claim.value {
            Tally { count, unique: 0 } => count.to_string(),
            Tally { count, unique } => format!("{count} ({unique} classes)"),
        };
        let place = match claim.line {
            0 => "this run".to_owned(),
            line => format!("{} line {line}", self.files[claim.file as usize].display()),
        };
        let kernel = claim.kernel.map_or("unknown", Kernel::name);
        format!("{value} in {place} (kernel {kernel}, route {})", claim.route.name())
    }
}
