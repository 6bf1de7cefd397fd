//! Users' text, made safe to show in a message.

use std::ffi::OsStr;

const MOST_CHARS: usize = 60;
/// A file is known by the whole of its name, so a path may be longer.
const MOST_PATH_CHARS: usize = 300;

/// `text` in single quotes for a message: shortened, and with control characters escaped.
///
/// ```
/// assert_eq!(queenside::quote("a\tb"), r"'a\tb'");
/// assert!(queenside::quote(&"9".repeat(1000)).len() < 70);
/// ```
pub fn quote(text: &str) -> String {
    format!("'{}'", shown(text, MOST_CHARS))
}

/// A file's name for a message: like [`quote`], but longer and without the quotation marks.
pub fn show_path(path: impl AsRef<OsStr>) -> String {
    shown(&path.as_ref().to_string_lossy(), MOST_PATH_CHARS)
}

/// Keeps both ends of a text that is too long.
fn shown(text: &str, most: usize) -> String {
    if text.chars().nth(most).is_none() {
        return escaped(text);
    }
    let head = text.char_indices().nth(most / 2).map_or(0, |(at, _)| at);
    let tail = text.char_indices().nth_back(most / 3).map_or(0, |(at, _)| at);
    format!("{}...{}", escaped(&text[..head]), escaped(&text[tail..]))
}

fn escaped(text: &str) -> String {
    let escape = |c: char| if "\\'\"".contains(c) { c.to_string() } else { c.escape_debug().to_string() };
    text.chars().map(escape).collect()
}
