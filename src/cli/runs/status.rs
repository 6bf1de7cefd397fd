//! `merge --status`: how far a job is, and when it will end.

use std::io::{self, Write};

use queenside::runs::Status;

use super::figures::three_digits;
use crate::cli::meter::rough_time;
use crate::cli::output;
use crate::cli::table::{Column, Format, Table};

const KEYS: [&str; 11] = [
    "n",
    "queens",
    "percent",
    "units_done",
    "units",
    "units_checked",
    "shards_done",
    "shards",
    "units_per_hour",
    "seconds_left",
    "seconds_since_save",
];

pub fn print(jobs: &[Status], format: Format) -> io::Result<()> {
    let mut table = Table::new(format, KEYS.map(|key| Column::number(key, 2)).to_vec(), "percent", false);
    jobs.iter().try_for_each(|status| {
        if format == Format::Text { print_text(status) } else { print_row(status, &mut table) }
    })
}

/// Only a complete job reads 100.0, however little is left.
fn percent(status: &Status) -> String {
    let most = if status.units_done == status.units { 100.0 } else { 99.9 };
    format!("{:.1}", (100.0 * status.fraction).min(most))
}

fn seconds_since_save(status: &Status) -> Option<f64> {
    status.last_saved.map(|time| time.elapsed().unwrap_or_default().as_secs_f64())
}

fn print_text(status @ Status { job, units_done, units, .. }: &Status) -> io::Result<()> {
    let (mut out, unit_name) = (output::stdout(), job.engine.unit_name());
    write!(out, "{job}: {}% done, {units_done} of {units} {unit_name}", percent(status))?;
    if let Some((finished, all @ 2..)) = status.shards {
        write!(out, ", {finished} of {all} shards")?;
    }
    writeln!(out, ", {} double-checked", status.units_checked)?;
    if let (Some(rate), Some(left), Some(idle)) =
        (status.units_per_hour, status.seconds_left, seconds_since_save(status))
        && units_done < units
    {
        let (rate, left, idle) = (three_digits(rate), rough_time(left), rough_time(idle));
        writeln!(out, "  {rate} {unit_name} an hour, about {left} left at that rate; last saved {idle} ago")?;
    }
    out.flush()
}

fn print_row(status: &Status, table: &mut Table) -> io::Result<()> {
    let (finished, all) =
        status.shards.map(|(finished, all)| (finished.to_string(), all.to_string())).unwrap_or_default();
    let [rate, left, idle] =
        [status.units_per_hour, status.seconds_left, seconds_since_save(status).map(f64::floor)]
            .map(|figure| figure.map(three_digits).unwrap_or_default());
    let (size, queens) = (status.job.problem.dimensions(), status.job.problem.queens());
    let Status { units_done, units, units_checked, .. } = status;
    table.row(&[
        &size,
        &queens,
        &percent(status),
        units_done,
        units,
        units_checked,
        &finished,
        &all,
        &rate,
        &left,
        &idle,
    ])
}
