//! `merge --report`: what a referee needs.

use std::io::{self, Write};

use queenside::runs::{FileReport, Problem, Report, Total};
use queenside::show_path;
use serde_json::{Value, json};

use super::figures::{HOUR, three_digits};
use crate::cli::output;
use crate::cli::table::Format;

const VERSION: &str = env!("CARGO_PKG_VERSION");

pub fn print(reports: &[Report], format: Format) -> io::Result<()> {
    let mut out = output::stdout();
    for (index, report) in reports.iter().enumerate() {
        match format {
            Format::Json => writeln!(out, "{}", object(report))?,
            _ => write!(out, "{}{}", if index == 0 { "" } else { "\n" }, text(report))?,
        }
    }
    out.flush()
}

fn classes(total: &Total) -> Option<u128> {
    matches!(total.job.problem, Problem::Domination(_)).then_some(total.tally.unique)
}

fn text(report @ Report { total, units, units_checked, .. }: &Report) -> String {
    let Total { job, tally, .. } = total;
    let unit_name = job.engine.unit_name();
    let [counting, checking] =
        [report.core_seconds, report.checking_core_seconds].map(|time| three_digits(time / HOUR));
    let hours = match report.units_timed {
        0 => "not recorded".to_owned(),
        timed if timed < *units => format!("{counting} for the {timed} {unit_name} that give their time"),
        _ => counting,
    };
    let damaged: u64 = report.files.iter().map(|file| file.damaged_lines).sum();
    let minimum = total.is_minimum.map(|is_minimum| if is_minimum { "yes" } else { "no" }.to_owned());
    let lines = [
        ("problem", Some(job.problem.to_string())),
        ("plan", Some(format!("{} of the {} engine, {units} {unit_name}", job.plan, job.engine))),
        ("header", Some(report.header.clone())),
        ("total", Some(tally.count.to_string())),
        ("classes", classes(total).map(|classes| classes.to_string())),
        ("minimum", minimum),
        ("core-hours", Some(hours)),
        ("", (report.checking_core_seconds > 0.0).then(|| format!("and {checking} for the second route"))),
        ("versions", Some(format!("{}; merged by {VERSION}", report.versions.join(", ")))),
        ("kernels", Some(report.kernels.join(", "))),
        (
            "checks",
            Some(
                "passed: every unit has a record with a right checksum, and no two records differ".to_owned(),
            ),
        ),
        (
            "",
            Some(format!("{}: the total mod 8", if total.is_checked_mod_8 { "passed" } else { "not made" })),
        ),
        ("", Some(format!("{units_checked} of {units} {unit_name} are stored by both routes, and agree"))),
        ("", (damaged > 0).then(|| format!("{damaged} damaged lines were left out"))),
    ];
    let lines = lines.into_iter().filter_map(|(key, value)| Some(format!("{key:12}{}\n", value?)));
    let hashes = report.files.iter().map(|file| format!("{}  {}\n", file.sha256, show_path(&file.path)));
    lines.chain(["files, by SHA-256\n".to_owned()]).chain(hashes).collect()
}

fn object(report @ Report { total, .. }: &Report) -> Value {
    let (job, size) = (&total.job, total.job.problem.dimensions());
    let file = |FileReport { path, sha256, damaged_lines, .. }: &FileReport| json!({ "path": path.to_string_lossy(), "sha256": sha256, "damaged_lines": damaged_lines });
    let hours = |seconds: f64| (report.units_timed > 0).then_some(seconds / HOUR);
    json!({
        "problem": job.problem.to_string(),
        "n": size.side().map_or_else(|| json!(size.to_string()), |side| json!(side)),
        "queens": job.problem.queens(),
        "engine": job.engine.name(),
        "plan": job.plan,
        "header": report.header,
        "count": total.tally.count.to_string(),
        "unique": classes(total).map(|classes| classes.to_string()),
        "minimum": total.is_minimum,
        "units": report.units,
        "units_checked": report.units_checked,
        "units_timed": report.units_timed,
        "core_hours": hours(report.core_seconds),
        "checking_core_hours": hours(report.checking_core_seconds),
        "versions": report.versions,
        "merged_by": VERSION,
        "kernels": report.kernels,
        "checked_mod_8": total.is_checked_mod_8,
        "files": report.files.iter().map(file).collect::<Vec<_>>(),
    })
}
