//! What complete domination files for several numbers of queens prove about the minimum.

use std::collections::BTreeMap;

use queenside::Size;
use queenside::domination::Queens;
use queenside::exec::Tally;

use crate::cli::failure::Failure;
use crate::cli::session::Session;
use crate::cli::table::{Column, Format, Table};

type Totals = BTreeMap<Queens, Tally>;

/// Whether `queens` is the fewest that cover the board, or `None` if the totals leave that open.
fn is_minimum(size: Size, queens: Queens, totals: &Totals) -> Option<bool> {
    let fewest_found = totals.iter().find(|(_, total)| total.count > 0).map(|(&queens, _)| queens);
    if fewest_found != Some(queens) {
        return Some(false);
    }
    first_gap(size, totals).is_none_or(|gap| gap > queens).then_some(true)
}

/// The least feasible number of queens that has no total.
fn first_gap(size: Size, totals: &Totals) -> Option<Queens> {
    Queens::feasible(size).find(|queens| !totals.contains_key(queens))
}

/// Prints a row for each number of queens, or as a b-file the row of the minimum.
pub fn print(size: Size, totals: &Totals, format: Format, session: &Session) -> Result<(), Failure> {
    let verdict = |queens| is_minimum(size, queens, totals);
    let is_settled = totals.keys().any(|&queens| verdict(queens) == Some(true));
    if let Some(next) = first_gap(size, totals).filter(|_| !is_settled) {
        let gap =
            format!("the minimum for n = {size} is not settled without complete files for {next} queens");
        if format == Format::Bfile {
            return Err(Failure::job(gap));
        }
        session.note(gap);
    }
    let mut columns = vec![
        Column::number("n", 2),
        Column::count("count", 8),
        Column::count("unique", 8),
        Column::number("minimum", 7),
    ];
    columns.insert(format.queens_column(), Column::number("queens", 2));
    let mut table = Table::new(format, columns, "count", false);
    for (&queens, Tally { count, unique }) in totals {
        let minimum = match verdict(queens) {
            Some(false) | None if format == Format::Bfile => continue,
            Some(is_minimum) => is_minimum.to_string(),
            None if format == Format::Text => "unknown".to_owned(),
            None => String::new(),
        };
        let mut row: Vec<&dyn std::fmt::Display> = vec![&size, &count, &unique, &minimum];
        row.insert(format.queens_column(), &queens);
        table.row(&row)?;
    }
    Ok(())
}
