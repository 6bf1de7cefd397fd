//! What complete domination files for several numbers of queens prove about the minimum.

use queenside::Size;
use queenside::run::Tally;

use crate::cli::failure::Failure;
use crate::cli::session::Session;
use crate::cli::table::{Column, Format, Table};

/// Whether `queens` is the fewest that cover the board, or `None` if the totals leave that open.
/// Fewer than `least` are known not to.
fn is_minimum(queens: usize, least: usize, totals: &[(usize, Tally)]) -> Option<bool> {
    let count = |queens| totals.iter().find(|total| total.0 == queens).map(|total| total.1.count);
    if count(queens) == Some(0) || (least..queens).any(|fewer| count(fewer).is_some_and(|count| count > 0)) {
        return Some(false);
    }
    (least..queens).all(|fewer| count(fewer).is_some()).then_some(true)
}

/// Prints a row for each number of queens, or as a b-file the row of the minimum.
pub fn print(
    size: Size,
    attacking: bool,
    totals: &[(usize, Tally)],
    format: Format,
    session: &Session,
) -> Result<(), Failure> {
    let least = 1;
    let verdict = |queens| is_minimum(queens, least, totals);
    if !totals.iter().any(|&(queens, _)| verdict(queens) == Some(true)) {
        let next = (least..).find(|&queens| totals.iter().all(|total| total.0 != queens)).unwrap_or(least);
        let gap =
            format!("the minimum for n = {size} is not settled without complete files for {next} queens");
        if format == Format::Bfile {
            return Err(Failure::job(gap));
        }
        session.note(gap);
    }
    let counts = ["count", "unique"].map(|key| Column::count(key, 8));
    let columns = [[Column::number("n", 2), Column::number("queens", 2)], counts].concat();
    let mut table =
        Table::new(format, [columns, vec![Column::number("minimum", 7)]].concat(), "count", false);
    for &(queens, Tally { count, unique }) in totals {
        let minimum = match verdict(queens) {
            Some(false) | None if format == Format::Bfile => continue,
            Some(is_minimum) => is_minimum.to_string(),
            None if format == Format::Text => "unknown".to_owned(),
            None => String::new(),
        };
        table.row(&[&size, &queens, &count, &unique, &minimum])?;
    }
    Ok(())
}
