//! Times queenside beside other programs, run for run, and prints the ratios.
//!
//! ```text
//! cargo bench --bench compare -- --sizes 15,16,17 './other {n}'
//! ```

mod common;

use std::process::{Command, ExitCode};
use std::time::Instant;

use clap::Parser;

#[derive(Parser)]
struct Args {
    /// Other programs' command lines, split at spaces; {n} stands for the size, and a first word
    /// of `queenside` for this build
    #[arg(default_value = "queenside {n} --threads 1 --engine subtree")]
    others: Vec<String>,

    /// Board sizes
    #[arg(long, value_delimiter = ',', default_value = if common::is_quick() { "12" } else { "15,16,17" })]
    sizes: Vec<usize>,

    /// Our arguments. The last number that we print must also be in each other program's output
    #[arg(long, allow_hyphen_values = true, default_value = "{n} --threads 1")]
    ours: String,

    /// Runs of each program at each size
    #[arg(long, default_value_t = 3, value_parser = clap::value_parser!(u16).range(1..))]
    runs: u16,

    /// Passed by `cargo bench`
    #[arg(long, hide = true)]
    bench: bool,
}

fn main() -> ExitCode {
    match compare(&Args::parse()) {
        Ok(()) => ExitCode::SUCCESS,
        Err(message) => {
            eprintln!("error: {message}");
            ExitCode::FAILURE
        }
    }
}

fn compare(args: &Args) -> Result<(), String> {
    let ours = format!("queenside {}", args.ours);
    let programs: Vec<&String> = std::iter::once(&ours).chain(&args.others).collect();
    println!(" n    best (s)    ratio  median (s)    ratio  command");
    for size in &args.sizes {
        let mut times = vec![Vec::new(); programs.len()];
        for _ in 0..args.runs {
            let mut answer = None;
            for (program, times) in programs.iter().zip(&mut times) {
                let (seconds, numbers) = run(&program.replace("{n}", &size.to_string()))?;
                answer = answer.or_else(|| numbers.last().cloned());
                match &answer {
                    Some(answer) if numbers.contains(answer) => times.push(seconds),
                    Some(answer) => return Err(format!("`{program}` did not print {answer} for n = {size}")),
                    None => return Err(format!("`{program}` printed no number")),
                }
            }
        }
        times.iter_mut().for_each(|times| times.sort_by(f64::total_cmp));
        for (program, own) in programs.iter().zip(&times) {
            let [best, median] = [0, own.len() / 2]
                .map(|rank| format!("{:11.4} {:8.2}", own[rank], own[rank] / times[0][rank]));
            println!("{size:2} {best} {median}  {program}");
        }
    }
    Ok(())
}

/// The wall time of a command line, and the numbers that it printed.
fn run(line: &str) -> Result<(f64, Vec<String>), String> {
    let mut words = line.split_whitespace();
    let program = match words.next().ok_or("a command line is empty")? {
        "queenside" => env!("CARGO_BIN_EXE_queenside"),
        other => other,
    };
    let start = Instant::now();
    let output = Command::new(program)
        .args(words)
        .output()
        .map_err(|error| format!("cannot run `{line}`: {error}"))?;
    let seconds = start.elapsed().as_secs_f64();
    if !output.status.success() {
        return Err(format!("`{line}` failed: {}", String::from_utf8_lossy(&output.stderr)));
    }
    let text = String::from_utf8_lossy(&output.stdout);
    Ok((
        seconds,
        text.split(|c: char| !c.is_ascii_digit()).filter(|word| !word.is_empty()).map(String::from).collect(),
    ))
}
