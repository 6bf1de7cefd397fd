//! Labels and assignments.

use super::columns::is_empty_row;
use super::hints::Hints;
use super::keys::{Key, words};
use super::prose::{is_permutation, is_title, starts_with_list};
use super::records::Field;
use super::squares::{is_map, is_square};
use super::tokens::{
    Parsed, after, contents, exactly, first_line, has_digit, is_bracketed, items, logical_line, number,
    offset, shown, unquoted,
};

/// How the labels start that can only mean queens.
const QUEENS: [&str; 12] =
    ["q", "sol", "board", "col", "pos", "place", "given", "start", "puzzle", "out", "ans", "result"];

/// A label and its value: `n = 8;`, `q <- c(2, 4, 1, 3)`, `Solution 1: 1 3 0 2`, `[FEN "..."]`.
#[derive(Debug, Clone, Copy)]
pub struct Statement<'t> {
    pub field: Field<'t>,
    /// The text after it.
    pub rest: &'t str,
}

fn starts_with_assignment(text: &str) -> bool {
    let text = text.trim_start_matches(' ');
    let rest = text.trim_start_matches(|letter: char| letter.is_ascii_alphabetic() || letter == '_');
    rest.len() < text.len() && rest.trim_start_matches(' ').starts_with(['=', ':'])
}

/// The label of a line, and where its value starts.
fn split(line: &str, is_essence: bool) -> Option<(&str, &str)> {
    if line.starts_with(|letter: char| letter.is_ascii_digit()) {
        // An item of a numbered list. A `1.` before `3.` is a float.
        let rest = line.trim_start_matches(|letter: char| letter.is_ascii_digit());
        let value = rest.strip_prefix([':', ')', '.'])?.strip_prefix(' ')?;
        let is_list = is_bracketed(value)
            || items(value).take(4).filter(|item| !item.ends_with(['.', ':'])).count() == 4;
        return (is_list && !value.contains(':')).then(|| (&line[..line.len() - rest.len()], value));
    }
    if !line.starts_with(char::is_alphabetic) || starts_with_list(line) || is_map(line) {
        return None;
    }
    let signs = [":=", ":", "=", "<-", " be "].into_iter().filter(|&sign| sign != " be " || is_essence);
    let (at, sign) = signs.filter_map(|sign| Some((line.find(sign)?, sign))).min_by_key(|&(at, _)| at)?;
    Some((line[..at].trim(), &line[at + sign.len()..]))
}

impl<'t> Statement<'t> {
    /// The statement that `text` starts with.
    pub fn of(text: &'t str) -> Parsed<'t, Option<Self>> {
        let (line, next_lines) = first_line(text);
        let line = line.trim();
        if line.starts_with('[')
            && line.ends_with("\"]")
            && let Some([label, value]) =
                exactly(contents(line)).filter(|[label, _]| label.chars().all(char::is_alphabetic))
        {
            // The other tags of PGN concern a game.
            let key = if label == "FEN" { Key::Board } else { Key::Derived };
            return Ok(Some(Statement {
                field: Field { key, ..Field::new(label, value) },
                rest: next_lines,
            }));
        }
        let keyword = ["letting ", "#const "].into_iter().find(|keyword| line.starts_with(keyword));
        let is_essence = keyword == Some("letting ");
        let Some((label, value)) = split(line[keyword.map_or(0, str::len)..].trim_start(), is_essence) else {
            return Ok(None);
        };
        let (key, value) = (Key::of(label), value.trim());
        let is_below = value.is_empty()
            && key != Key::Unknown
            && key != Key::Board
            && starts_with_list(next_lines.trim_start());
        let (value, rest) = if is_below {
            logical_line(next_lines.trim_start(), starts_with_assignment)?
        } else if starts_with_list(value) {
            logical_line(&text[offset(text, value)..], starts_with_assignment)?
        } else {
            // Prose may leave a quote or a bracket open.
            let (value, rest) =
                logical_line(value, starts_with_assignment).unwrap_or((value, &value[value.len()..]));
            (value, if rest.is_empty() { next_lines } else { after(text, &rest[..0]) })
        };
        let value = value.trim_end_matches([';', ' ']);
        Ok(Some(Statement { field: Field { name: label, key, value, is_essence }, rest }))
    }

    /// Whether the value is a board or a list, and not a count, a time or prose.
    pub fn has_list(&self) -> bool {
        let Field { name, key, value, .. } = self.field;
        if starts_with_list(value) {
            return !value.starts_with('(') || !is_title(contents(value));
        }
        let (value, is_known) = (unquoted(value), key != Key::Unknown);
        let is_entry = |item: &&str| number(item).is_some() || is_empty_row(item) || is_square(item);
        let is_thousands = !is_known
            && value.split(',').skip(1).all(|group| group.len() == 3)
            && !value.contains([' ', '\t', ';']);
        let is_list = items(value).filter(is_entry).nth(1).is_some() && !is_thousands;
        let is_fen = value.contains('/') && (is_known || value.contains(['Q', 'q', 'B', '♛', '♕']));
        let is_digits =
            (is_known || name.starts_with("Solution ")) && is_permutation(value, &Hints::default());
        let is_sentence =
            items(value).next().is_some_and(|word| word.len() > 4 && !has_digit(word) && is_title(word));
        let is_data = is_list || is_fen || is_digits || (is_known && is_square(value));
        is_data && has_digit(value) && !value.contains(':') && !is_title(value) && !is_sentence
    }

    /// The doubt about a partial board under a label that need not mean queens.
    pub fn doubt(&self) -> Option<String> {
        let Field { name, key, .. } = self.field;
        let word = words(name).next()?.to_lowercase();
        (key == Key::Unknown && !QUEENS.iter().any(|start| word.starts_with(start)))
            .then(|| format!("read {} as queens; forbidden squares go under 'forbidden'", shown(name)))
    }
}

/// The statements that hold for the whole of a text: its first size, and its forbidden squares.
pub fn general(text: &str) -> (Option<Field<'_>>, Vec<Field<'_>>) {
    let (mut rest, mut size, mut forbidden) = (text, None, Vec::new());
    while !rest.is_empty() {
        rest = match Statement::of(rest) {
            Ok(Some(Statement { field, rest })) => {
                size = size.or(Some(field).filter(|field| field.key == Key::Size));
                forbidden.extend(field.key.forbids().then_some(field));
                rest
            }
            Ok(None) => first_line(rest).1,
            Err(_) => break,
        };
    }
    (size, forbidden)
}
