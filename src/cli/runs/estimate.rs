//! `estimate`: the time, memory and number of shards that a count needs.

use std::io::Write;
use std::time::Instant;

use queenside::store::Estimate;
use queenside::{Engine, Kernel, Method, Size};

use crate::cli::failure::Failure;
use crate::cli::meter::rough_time;
use crate::cli::method::MethodOptions;
use crate::cli::output;
use crate::cli::session::{Session, SessionOptions};
use crate::cli::sizes::NumberList;
use crate::cli::table::{Column, Format, Table};

const HOUR: f64 = 3600.0;
/// Tasks of this length fit the time limits of most clusters.
const SHARD_SECONDS: f64 = 4.0 * HOUR;
/// Slurm's default limit on the tasks in an array.
const MOST_SHARDS: u64 = 1000;

#[derive(Debug, clap::Args)]
pub struct Args {
    /// Board sizes from 1 to 32: 27, 20..24 (both ends included) or 22,24
    #[arg(required = true, allow_negative_numbers = true)]
    sizes: Vec<String>,

    /// Output format
    #[arg(short, long, value_enum, ignore_case = true, default_value_t)]
    format: Format,

    #[command(flatten)]
    session: SessionOptions,

    #[command(flatten)]
    method: MethodOptions,
}

struct Forecast {
    size: Size,
    engine: Engine,
    kernel: Kernel,
    threads: usize,
    units: u64,
    memory: u64,
    time: Estimate,
}

pub fn run(args: &Args) -> Result<(), Failure> {
    let (sizes, _) = NumberList::of_sizes(&args.sizes)?;
    let (session, method) = (args.session.session()?, args.method.method());
    if args.format == Format::Bfile {
        return Err(Failure::request("an estimate cannot be printed as a bfile; use text, json or csv"));
    }
    for &size in &sizes {
        method.job(size, session.threads.get())?;
    }
    let mut table = Table::new(args.format, Forecast::columns(), "core_hours", false);
    for size in sizes {
        let forecast = Forecast::sample(size, &method, &session)?;
        if args.format == Format::Text { forecast.print() } else { forecast.print_row(&mut table) }?;
    }
    Ok(())
}

impl Forecast {
    fn sample(size: Size, method: &Method, session: &Session) -> Result<Self, Failure> {
        let (engine, start, label) = (method.engine_for(size), Instant::now(), format!("n = {size}"));
        let job = method.job(size, session.threads.get())?;
        let time = session.watch(&label, "samples", |controls| Estimate::of(job.as_ref(), controls))?;
        session.report_time(label, start, format_args!("samples {}", time.samples));
        let threads = session.threads.get().min(job.most_workers()).max(1);
        let memory = job.memory_per_worker().saturating_mul(threads as u64);
        Ok(Forecast { size, engine, kernel: job.kernel(), threads, units: job.units(), memory, time })
    }

    /// The likeliest, least and most time of one thread, divided by `divisor`.
    fn times(&self, divisor: f64) -> [f64; 3] {
        [self.time.seconds, self.time.least_seconds, self.time.most_seconds].map(|seconds| seconds / divisor)
    }

    fn shards(&self) -> u64 {
        let wanted = (self.time.seconds / self.threads as f64 / SHARD_SECONDS).ceil() as u64;
        wanted.min(self.units).clamp(1, MOST_SHARDS)
    }

    fn print(&self) -> std::io::Result<()> {
        let Forecast { size, engine, kernel, threads, units, .. } = self;
        let [hours, least_hours, most_hours] = self.times(HOUR).map(three_digits);
        let [wall, least_wall, most_wall] = self.times(*threads as f64).map(duration);
        let (shards, mut out) = (self.shards(), output::stdout());
        let each = duration(self.time.seconds / *threads as f64 / shards as f64);
        let on_threads = format!("on {threads} thread{}", if *threads == 1 { "" } else { "s" });
        writeln!(out, "n = {size}: engine {engine}, kernel {kernel}, {units} {}", engine.unit_name())?;
        writeln!(out, "  core-hours    {hours} ({least_hours} to {most_hours})")?;
        writeln!(out, "  wall time     {wall} ({least_wall} to {most_wall}) {on_threads}")?;
        writeln!(out, "  memory        up to {} MiB", self.memory.div_ceil(1 << 20))?;
        writeln!(out, "  largest unit  about {} of one core", duration(self.time.largest_unit_seconds))?;
        writeln!(out, "  shards        {shards}, of about {each} each {on_threads}")?;
        out.flush()
    }

    fn columns() -> Vec<Column> {
        let names = ["engine", "kernel"].map(|key| Column::count(key, 0));
        let numbers = [
            "threads",
            "units",
            "core_hours",
            "core_hours_low",
            "core_hours_high",
            "wall_seconds",
            "wall_seconds_low",
            "wall_seconds_high",
            "largest_unit_seconds",
            "memory_bytes",
            "shards",
        ];
        [&[Column::number("n", 0)][..], &names, &numbers.map(|key| Column::number(key, 0))].concat()
    }

    fn print_row(&self, table: &mut Table) -> std::io::Result<()> {
        let Forecast { size, engine, kernel, threads, units, memory, .. } = self;
        let [hours, least_hours, most_hours] = &self.times(HOUR).map(three_digits);
        let [wall, least_wall, most_wall] = &self.times(*threads as f64).map(three_digits);
        let (largest, shards) = (&three_digits(self.time.largest_unit_seconds), &self.shards());
        table.row(&[
            size,
            engine,
            kernel,
            threads,
            units,
            hours,
            least_hours,
            most_hours,
            wall,
            least_wall,
            most_wall,
            largest,
            memory,
            shards,
        ])
    }
}

/// Plain decimals with three significant digits.
fn three_digits(value: f64) -> String {
    format!("{value:.2e}").parse().unwrap_or(value).to_string()
}

fn duration(seconds: f64) -> String {
    if seconds < 10.0 { format!("{}s", three_digits(seconds)) } else { rough_time(seconds) }
}
