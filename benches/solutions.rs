//! Listing against a plain scalar lister, the cost of `--unique`, and the backtracker's completions and heat maps.

#[path = "../tests/common/mod.rs"]
mod common;

use std::fs::File;
use std::io::{BufWriter, Write};
use std::process::Stdio;
use std::time::Duration;

use common::published::{queens, term};
use criterion::measurement::WallTime;
use criterion::{BenchmarkGroup, Criterion, SamplingMode, criterion_group, criterion_main};

/// Recursive bitmask backtracking that builds each line as it goes down, and writes through a buffer.
struct ScalarLister<W: Write> {
    line: [u8; 96],
    out: BufWriter<W>,
}

impl<W: Write> ScalarLister<W> {
    fn list(side: usize, out: W) {
        let mut lister = ScalarLister { line: [0; 96], out: BufWriter::with_capacity(1 << 16, out) };
        lister.extend(u32::MAX >> (32 - side), 0, 0, 0);
        lister.out.flush().unwrap();
    }

    fn extend(&mut self, free: u32, rightward: u32, leftward: u32, length: usize) {
        if free == 0 {
            self.line[length - 1] = b'\n';
            return self.out.write_all(&self.line[..length]).unwrap();
        }
        let mut safe = free & !(rightward | leftward);
        while safe != 0 {
            let (queen, column) = (safe & safe.wrapping_neg(), safe.trailing_zeros() as u8);
            safe ^= queen;
            let units = length + usize::from(column >= 10);
            self.line[length] = b'0' + column / 10;
            self.line[units] = b'0' + column % 10;
            self.line[units + 1] = b' ';
            self.extend(free ^ queen, (rightward | queen) << 1, (leftward | queen) >> 1, units + 2);
        }
    }
}

/// `full`, or `quick` when only the answers are to be checked.
fn size(full: usize, quick: usize) -> usize {
    if std::env::var_os("QUEENSIDE_BENCH_QUICK").is_some() { quick } else { full }
}

fn group<'a>(criterion: &'a mut Criterion, name: &str) -> BenchmarkGroup<'a, WallTime> {
    let mut group = criterion.benchmark_group(name);
    group.sample_size(10).sampling_mode(SamplingMode::Flat);
    group
        .warm_up_time(Duration::from_millis(size(100, 1) as u64))
        .measurement_time(Duration::from_millis(size(1000, 1) as u64));
    group
}

/// Times the whole command, and checks what it prints each time.
fn time(group: &mut BenchmarkGroup<WallTime>, args: &str, is_right: impl Fn(&str) -> bool) {
    group.bench_function(args, |bencher| bencher.iter(|| assert!(is_right(&common::stdout(args)), "{args}")));
}

fn list(criterion: &mut Criterion) {
    let (side, mut expected) = (size(15, 10), Vec::new());
    ScalarLister::list(side, &mut expected);
    assert_eq!(expected.iter().filter(|&&byte| byte == b'\n').count() as u128, queens(side));

    let mut group = group(criterion, "list");
    group.bench_function(format!("plain scalar lister, n = {side}"), |bencher| {
        bencher.iter(|| ScalarLister::list(side, File::create("/dev/null").unwrap()));
    });
    let cores = std::thread::available_parallelism().unwrap().get();
    let threads = (0..).map(|power| 1 << power).take_while(|&threads| threads <= cores);
    for args in threads.map(|threads: usize| format!("list {side} -t {threads}")) {
        assert!(common::stdout(&args).as_bytes() == expected, "{args}");
        group.bench_function(&args, |bencher| {
            bencher
                .iter(|| assert!(common::command(&args).stdout(Stdio::null()).status().unwrap().success()));
        });
    }
    time(&mut group, &format!("list {side} --unique -t 1"), |out| {
        out.lines().count() as u128 == term("A002562", side)
    });
    for side in [size(30, 16), size(32, 20)] {
        time(&mut group, &format!("list {side} --limit 1"), |out| out.split(' ').count() == side);
    }
}

/// The half-turn and quarter-turn searches are all that `--unique` adds to a count.
fn unique(criterion: &mut Criterion) {
    let (side, mut group) = (size(18, 12), group(criterion, "unique"));
    for (options, sequence) in [
        ("", "A000170"),
        (" --unique", "A002562"),
        (" --symmetry half-turn", "A032522"),
        (" --symmetry quarter-turn", "A033148"),
    ] {
        let expected = format!("{}\n", term(sequence, side));
        time(&mut group, &format!("count {side} -t 1{options}"), |out| out == expected);
    }
}

fn partial_boards(criterion: &mut Criterion) {
    let (side, mut group) = (size(16, 10), group(criterion, "partial"));
    // Forbidding the left half of a row leaves one solution of each mirror pair.
    let forbidden: String = (0..side / 2).map(|column| format!(" --forbid {},{column}", side - 1)).collect();
    let (args, expected) =
        (format!("count {side} -t 1 --engine subtree{forbidden}"), format!("{}\n", queens(side) / 2));
    group.bench_function(format!("count {side} -t 1, half a row forbidden"), |bencher| {
        bencher.iter(|| assert_eq!(common::stdout(&args), expected));
    });
    let sum = |out: &str| out.split_whitespace().map(|count| count.parse::<u128>().unwrap()).sum::<u128>();
    let side = side - 1;
    time(&mut group, &format!("heatmap {side} -t 1 --engine subtree"), |out| {
        sum(out) == side as u128 * queens(side)
    });
}

criterion_group!(benches, list, unique, partial_boards);
criterion_main!(benches);
