//! The lines that hold no board: comments, titles, headings and totals.

use super::columns::run_together;
use super::hints::Hints;
use super::keys::{Key, words};
use super::marks;
use super::rulers::{Ruler, is_blank};
use super::squares::is_map;
use super::tokens::{
    Parsed, callee, exactly, fault, first_line, has_digit, is_bracketed, is_comment, is_separator, items,
    number, numeral_count, unquoted,
};

/// Words that stand for a value, or for a missing one.
const VALUES: [&str; 8] = ["null", "none", "nan", "na", "inf", "true", "false", "undefined"];
/// How the headings and last words of programs start. One number in them says nothing of a board.
const HEADINGS: [&str; 9] =
    ["Solution", "Answer", "Board", "Out[", "Statistics", "SATISFIABLE", "false.", "Models", "Calls"];

fn is_value(item: &str) -> bool {
    VALUES.iter().any(|value| unquoted(item).eq_ignore_ascii_case(value))
}

fn word_count(text: &str) -> usize {
    let is_word =
        |run: &&str| run.chars().nth(1).is_some() && !run.chars().all(|letter| "QqBb".contains(letter));
    text.split(is_separator).filter(|item| !is_value(item)).flat_map(words).filter(is_word).count()
}

/// Whether `text` starts with brackets, or with a call that holds a list.
pub fn starts_with_list(text: &str) -> bool {
    let Some(name) = callee(text) else { return is_bracketed(text) };
    let arguments = text[name.len() + 1..].trim_start();
    let flat = arguments.split(')').next().unwrap_or(arguments);
    let has_numbers =
        flat.contains(',') && has_digit(flat) && (word_count(flat) == 0 || flat.contains(['[', '(']));
    has_numbers || arguments.is_empty() || arguments.starts_with(['[', '(', '{', '\'', '"'])
}

/// Whether a line is mostly words. A list with a typing mistake is not, so it gets a message.
pub fn is_title(line: &str) -> bool {
    if !line.contains(char::is_alphabetic) || starts_with_list(line) || is_map(line) {
        return false;
    }
    let first = line.split(is_separator).next().unwrap_or(line);
    let is_fen = first.contains('/') && word_count(first) == 0;
    let is_name = |item| unquoted(item).bytes().all(|byte| byte.is_ascii_alphabetic()) && !is_value(item);
    let numbers = line.split(is_separator).filter(|word| has_digit(word)).count();
    !is_fen && (word_count(line) >= numbers.max(1) || items(line).all(is_name))
}

/// Whether a line names the columns of the numbers under it, as `Q1,Q2,Q3,Q4` does.
pub fn is_header(line: &str, next_lines: &str) -> bool {
    // pandas heads a series with a 0.
    matches!(line, ",0" | "\t0")
        || Ruler::of(line).is_some_and(|ruler| !ruler.is_numeric && ruler.width > 2)
            && items(first_line(next_lines).0).next().and_then(number).is_some()
}

/// Whether a line is a comment, or is addressed to a program.
pub fn is_remark(line: &str, next_lines: &str) -> bool {
    // R heads each element of a list with its index.
    let is_element = line.starts_with("[[")
        && ["[1] ", "[,1]"].iter().any(|start| next_lines.trim_start().starts_with(start));
    (line.starts_with('#') && !line.starts_with("#const "))
        || is_comment(line)
        || is_element
        || ["sep=", "```", "?- ", "language ESSENCE"].iter().any(|start| line.starts_with(start))
}

pub fn is_lone(line: &str) -> bool {
    exactly(line).is_some_and(|[item]| item == "." || number(item).is_some())
}

/// Whether a lone number or mark among boards is a count or a full stop, and no board.
pub fn is_stray(line: &str, next_lines: &str, hints: &Hints) -> bool {
    if !is_lone(line)
        || hints.rows() == Some(1)
        || next_lines.split('\n').find(|line| !is_blank(line)).is_some_and(is_lone)
    {
        return false;
    }
    let is_column = |value: usize| value < hints.size.map_or(2, |size| size.columns());
    line == "." || number(line).is_some_and(|value| !is_column(value) && !is_permutation(line, hints))
}

/// Whether `text` is a list without spaces that has each column once, which a count seldom is.
pub fn is_permutation(text: &str, hints: &Hints) -> bool {
    run_together(text, hints)
        .is_some_and(|digits| digits.iter().all(|digit| text.matches(digit).count() == 1))
}

/// Whether the user should hear that a comment was skipped: it may be a numbered board, or a row.
pub fn may_be_board(comment: &str) -> bool {
    let is_numbered = comment
        .strip_prefix('#')
        .is_some_and(|rest| rest.starts_with(|letter: char| letter.is_ascii_digit()));
    (is_numbered && numeral_count(comment) > 3) || (marks::is_row(comment) && comment.contains('.'))
}

/// Whether the user should hear that a title was skipped. Straight after a list, any words may be
/// a damaged board.
pub fn may_hold_data(line: &str, follows_list: bool) -> bool {
    let is_step = line.starts_with("Step ")
        && [" queen ", ": dead end", ": solution "].iter().any(|news| line.contains(news));
    let is_ours = is_step || line.contains("   x attacked") || line.contains(" safe square");
    let numbers = numeral_count(line)
        - line.find("ime").map_or(0, |time| {
            let time = &line[time..];
            if time.contains('.') && time.contains('s') { numeral_count(time) } else { 0 }
        });
    if is_ours || (numbers <= 1 && HEADINGS.iter().any(|start| line.starts_with(start))) {
        return false;
    }
    let has_row = [".Q", "Q.", ". Q"].iter().any(|marks| line.contains(marks));
    numbers > 0 || has_row || follows_list || Key::of(line) == Key::Constraint
}

/// The headings of a table of two columns, after any blank one, in lower case.
pub fn pair_of_headings(line: &str) -> Option<[String; 2]> {
    let line = line.strip_prefix("\"\"").unwrap_or(line);
    exactly(line).map(|headings: [_; 2]| headings.map(|heading| unquoted(heading).to_lowercase()))
}

/// Refuses the lines that look harmless, but change the meaning of the data round them.
pub fn refuse_traps(line: &str) -> Parsed<'_, ()> {
    let errors = ["#N/A", "#DIV/0!", "#VALUE!", "#REF!", "#NAME?", "#NUM!", "#NULL!", "#SPILL!", "#ERROR!"];
    if errors.iter().any(|error| line.starts_with(error)) {
        return fault(line, "a spreadsheet has left an error here, in place of a value");
    }
    if line.starts_with("Columns 1 through") {
        return fault(line, "these rows are broken into pieces; print each on one line");
    }
    match pair_of_headings(line) {
        Some([first, second])
            if (first.starts_with("col") && second == "row") || (first == "x" && second == "y") =>
        {
            fault(line, "squares are read as ROW,COLUMN, so put the row first, under the heading row,column")
        }
        _ => Ok(()),
    }
}
