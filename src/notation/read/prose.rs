//! The words that people put round boards: titles, labels and a stated size.

use super::tokens::{is_bracketed, is_separator, number};

fn is_word(run: &str) -> bool {
    run.chars().count() >= 2
        && !run.chars().all(|letter| "QqBb".contains(letter))
        && !matches!(run, "null" | "None")
}

fn words(text: &str) -> usize {
    text.split(|letter: char| !letter.is_alphabetic()).filter(|run| is_word(run)).count()
}

/// Whether a line is mostly words. A list with a typing mistake is not, so it gets a message.
pub fn is_title(line: &str) -> bool {
    if is_bracketed(line) || !line.contains(char::is_alphabetic) {
        return false;
    }
    let is_fen =
        line.split(is_separator).next().is_some_and(|first| first.contains('/') && words(first) == 0);
    let numbers =
        line.split(is_separator).filter(|word| word.contains(|letter: char| letter.is_ascii_digit()));
    !is_fen && words(line) >= numbers.count().max(1)
}

/// Splits `label: value` or `label = value`.
fn labelled(line: &str) -> Option<(&str, &str)> {
    if !line.starts_with(char::is_alphabetic) {
        return None;
    }
    let (label, value) = line.split_once([':', '='])?;
    Some((label.trim(), value.trim()))
}

/// The size in a line such as `n = 8` or `Size: 8`.
pub fn stated_side(line: &str) -> Option<usize> {
    let (label, value) = labelled(line)?;
    number(value).filter(|_| ["n", "size"].iter().any(|key| label.eq_ignore_ascii_case(key)))
}

/// The board in a line such as `Solution 1: 1 3 0 2` or `queens = [1, 3, 0, 2]`.
pub fn after_label(line: &str) -> Option<&str> {
    let (_, value) = labelled(line)?;
    let is_list =
        value.contains([' ', '\t', ',', ';', '/']) && value.contains(|letter: char| letter.is_ascii_digit());
    let is_time = value.contains(':');
    (is_bracketed(value) || (is_list && !is_time && !is_title(value))).then_some(value)
}

/// Whether a line that looks like a comment is a row whose first cell a spreadsheet failed to compute.
pub fn starts_with_cell_error(line: &str) -> bool {
    let errors = ["#N/A", "#DIV/0!", "#VALUE!", "#REF!", "#NAME?", "#NUM!", "#NULL!", "#SPILL!", "#ERROR!"];
    errors.iter().any(|error| line.starts_with(error))
}
