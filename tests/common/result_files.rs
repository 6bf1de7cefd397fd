//! Result files as `docs/spec/result-files.md` defines them, read and written without the library.

#![allow(dead_code, reason = "each user needs only some of these")]

#[derive(Debug, Clone, PartialEq, Eq)]
pub struct Header {
    pub problem: String,
    pub side: usize,
    pub engine: String,
    pub plan: u32,
    pub units: u64,
    pub shard: String,
}

#[derive(Debug, Clone, PartialEq, Eq)]
pub struct Record {
    pub unit: u64,
    pub count: u128,
    pub unique: u128,
    pub version: String,
    pub kernel: String,
    pub route: String,
}

impl Header {
    fn job(&self) -> String {
        let Header { problem, side, engine, plan, units, .. } = self;
        format!("problem={problem} n={side} engine={engine} plan={plan} units={units}")
    }
}

impl Record {
    pub fn new(unit: u64, count: u128, version: &str) -> Self {
        Record {
            unit,
            count,
            unique: 0,
            version: version.into(),
            kernel: "avx2".into(),
            route: "direct".into(),
        }
    }
}

fn sealed(prefix: &str, text: &str) -> String {
    format!("{text} {:08x}\n", crc32fast::hash(format!("{prefix}{text}").as_bytes()))
}

pub fn write(header: &Header, records: &[Record]) -> String {
    let prefix = header.job() + " ";
    let line = |Record { unit, count, unique, version, kernel, route }: &Record| {
        sealed(&prefix, &format!("{unit} {count} {unique} {version} {kernel} {route}"))
    };
    let first = sealed("", &format!("queenside-results 1 {prefix}shard={}", header.shard));
    std::iter::once(first).chain(records.iter().map(line)).collect()
}

/// Panics unless the text is exactly what [`write`] would give.
pub fn read(text: &str) -> (Header, Vec<Record>) {
    let mut lines = text.lines().map(|line| line.split(' ').collect::<Vec<_>>());
    let words = lines.next().unwrap();
    let field = |index: usize| words[index].split_once('=').unwrap().1;
    let header = Header {
        problem: field(2).into(),
        side: field(3).parse().unwrap(),
        engine: field(4).into(),
        plan: field(5).parse().unwrap(),
        units: field(6).parse().unwrap(),
        shard: field(7).into(),
    };
    let record = |words: Vec<&str>| Record {
        unit: words[0].parse().unwrap(),
        count: words[1].parse().unwrap(),
        unique: words[2].parse().unwrap(),
        version: words[3].into(),
        kernel: words[4].into(),
        route: words[5].into(),
    };
    let records: Vec<_> = lines.map(record).collect();
    assert_eq!(write(&header, &records), text);
    (header, records)
}
