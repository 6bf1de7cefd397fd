//! Estimated amounts, rounded for print.

use crate::cli::meter::rough_time;

pub const HOUR: f64 = 3600.0;

/// Plain decimals with three significant digits.
pub fn three_digits(value: f64) -> String {
    format!("{value:.2e}").parse().unwrap_or(value).to_string()
}

pub fn duration(seconds: f64) -> String {
    if seconds < 10.0 { format!("{}s", three_digits(seconds)) } else { rough_time(seconds) }
}
