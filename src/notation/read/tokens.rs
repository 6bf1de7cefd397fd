//! Splits text into items. One grammar covers JSON, the lists of other languages, and bare lists.

/// A problem, and the slice of the text where it starts. Every parser works on slices of one text,
/// so a slice is also a position.
#[derive(Debug)]
pub struct Fault<'t> {
    pub at: &'t str,
    pub problem: String,
}

pub type Parsed<'t, T> = Result<T, Fault<'t>>;

pub fn fault<'t, T>(at: &'t str, problem: impl Into<String>) -> Parsed<'t, T> {
    Err(Fault { at, problem: problem.into() })
}

const MAX_DEPTH: usize = 8;

pub fn is_separator(letter: char) -> bool {
    matches!(letter, ' ' | '\t' | '\n' | ',' | ';' | '|')
}

fn closer(opener: u8) -> Option<u8> {
    match opener {
        b'[' => Some(b']'),
        b'(' => Some(b')'),
        b'{' => Some(b'}'),
        _ => None,
    }
}

pub fn is_bracketed(item: &str) -> bool {
    item.bytes().next().and_then(closer).is_some()
}

/// The length of the bracketed or quoted item that `text` starts with.
fn group_length(text: &str) -> Parsed<'_, usize> {
    let (mut open, mut depth) = ([0; MAX_DEPTH], 0);
    let mut bytes = text.bytes().enumerate();
    while let Some((index, byte)) = bytes.next() {
        let mut end = index;
        match byte {
            b'"' | b'\'' => {
                let mut is_escaped = false;
                let closes = |&(_, next): &(usize, u8)| {
                    let was_escaped = is_escaped;
                    is_escaped = next == b'\\' && !was_escaped;
                    next == byte && !was_escaped
                };
                match bytes.find(closes) {
                    Some((last, _)) => end = last,
                    None => return fault(&text[index..], "this quote is never closed"),
                }
            }
            b'[' | b'(' | b'{' if depth == MAX_DEPTH => {
                return fault(&text[index..], format!("brackets go at most {MAX_DEPTH} deep"));
            }
            b'[' | b'(' | b'{' => (open[depth], depth) = (byte, depth + 1),
            b']' | b')' | b'}' if depth > 0 && closer(open[depth - 1]) == Some(byte) => depth -= 1,
            b']' | b')' | b'}' => return fault(&text[index..], "this bracket closes nothing of its kind"),
            _ => {}
        }
        if depth == 0 {
            return Ok(end + 1);
        }
    }
    fault(text, "this bracket is never closed")
}

/// Splits off the first line of `text`, which runs on while a bracket is open. A `#` comment at
/// its end is dropped.
pub fn logical_line(text: &str) -> Parsed<'_, (&str, &str)> {
    let mut end = 0;
    while let Some(&byte) = text.as_bytes().get(end) {
        match byte {
            b'\n' => return Ok((&text[..end], &text[end + 1..])),
            b'#' if text[..end].ends_with([' ', '\t']) && is_comment(first_line(&text[end..]).0) => {
                return Ok((&text[..end], first_line(&text[end..]).1));
            }
            b'[' | b'(' | b'{' | b']' | b')' | b'}' | b'"' | b'\'' => end += group_length(&text[end..])?,
            _ => end += 1,
        }
    }
    Ok(text.split_at(end))
}

/// A comment has a letter in it. Any other `#` might be meant as a forbidden square.
fn is_comment(text: &str) -> bool {
    text.contains(char::is_alphabetic)
}

/// The first line, and the text after it.
pub fn first_line(text: &str) -> (&str, &str) {
    text.split_once('\n').unwrap_or_else(|| text.split_at(text.len()))
}

/// The words, quoted strings and bracketed groups of `text`, with their quotes and brackets.
pub fn items(text: &str) -> impl Iterator<Item = &str> + Clone {
    let mut rest = text;
    std::iter::from_fn(move || {
        let start = rest.bytes().position(|byte| !is_separator(byte.into()))?;
        rest = &rest[start..];
        let length = if is_bracketed(rest) || rest.starts_with(['"', '\'']) {
            group_length(rest).unwrap_or(rest.len())
        } else if rest.starts_with(':') {
            1
        } else {
            rest.bytes().position(|byte| is_separator(byte.into()) || byte == b':').unwrap_or(rest.len())
        };
        let item;
        (item, rest) = rest.split_at(length);
        Some(item)
    })
}

/// The only item of `text`, if it has exactly one.
pub fn only_item(text: &str) -> Option<&str> {
    let mut items = items(text);
    items.next().filter(|_| items.next().is_none())
}

pub fn unquoted(item: &str) -> &str {
    let inside = |quote: char| item.strip_prefix(quote)?.strip_suffix(quote);
    inside('"').or_else(|| inside('\'')).map_or(item, str::trim)
}

/// What is inside the brackets or quotes of an item, or else the item.
pub fn contents(item: &str) -> &str {
    match item.as_bytes() {
        [first, .., last] if closer(*first) == Some(*last) => &item[1..item.len() - 1],
        _ => unquoted(item),
    }
}

/// A whole number, also as a spreadsheet or a data frame writes it: `3.0`.
pub fn number(item: &str) -> Option<usize> {
    let item = unquoted(item);
    let digits = item.strip_suffix(".0").unwrap_or(item);
    let is_number = !digits.is_empty() && digits.bytes().all(|byte| byte.is_ascii_digit());
    // A number too large to hold is past every limit, and messages quote the text.
    is_number.then(|| digits.parse().unwrap_or(usize::MAX))
}

/// An item, short and safe enough to quote in a message.
pub fn shown(item: &str) -> String {
    const MOST: usize = 24;
    let item = unquoted(item);
    let start: String = item.chars().take(MOST).flat_map(char::escape_debug).collect();
    format!("'{start}{}'", if item.chars().nth(MOST).is_some() { "..." } else { "" })
}

/// Where `part` starts within `whole`, in bytes.
pub fn offset(whole: &str, part: &str) -> usize {
    part.as_ptr().addr().saturating_sub(whole.as_ptr().addr()).min(whole.len())
}

/// The place of `part` in its line, in characters from 1.
pub fn column(whole: &str, part: &str) -> usize {
    whole[..offset(whole, part)].chars().rev().take_while(|&letter| letter != '\n').count() + 1
}
