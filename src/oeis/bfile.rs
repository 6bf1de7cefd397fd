//! Reads b-files: lines of `index value`, as people and spreadsheets save them.

/// How much of a bad line a message shows.
const SHOWN_CHARACTERS: usize = 60;

#[derive(Debug, Clone, PartialEq, Eq)]
pub struct Term {
    pub index: i64,
    /// In decimal, without a plus sign or leading zeros.
    pub value: String,
    /// Counted from 1.
    pub line: usize,
}

#[derive(Debug, Clone, Default, PartialEq, Eq)]
pub struct BFile {
    /// By rising index. An index that the file repeats is here as often.
    pub terms: Vec<Term>,
    /// Lines of words above the first term, such as a title or a header row.
    pub title_lines: Vec<usize>,
}

#[derive(Debug, Clone, PartialEq, Eq, thiserror::Error)]
#[error("line {line} is '{text}', but {rule}")]
pub struct BFileError {
    line: usize,
    text: String,
    rule: &'static str,
}

impl BFile {
    /// `text` is what [`decode`](crate::notation::read::decode) makes of a file.
    pub fn parse(text: &str) -> Result<BFile, BFileError> {
        let mut file = BFile::default();
        for (line, whole) in (1..).zip(text.lines()) {
            let content = whole.split('#').next().unwrap_or(whole);
            let is_separator = |c: char| c.is_whitespace() || matches!(c, ',' | ';' | '|' | '"');
            let fields: Vec<&str> = content.split(is_separator).filter(|field| !field.is_empty()).collect();
            let refuse = |rule| BFileError { line, text: shown(whole), rule };
            match fields[..] {
                [] => {}
                [first, ..] if file.terms.is_empty() && !first.starts_with(starts_number) => {
                    file.title_lines.push(line)
                }
                [index, value] => {
                    let index =
                        index.parse().map_err(|_| refuse("an index must be a whole number below 2^63"))?;
                    let value =
                        canonical(value).ok_or_else(|| refuse("a value must be a whole number, in full"))?;
                    file.terms.push(Term { index, value, line });
                }
                _ => {
                    return Err(refuse(
                        "a line must be an index and a value, such as '8 92', or start with #",
                    ));
                }
            }
        }
        file.terms.sort_by_key(|term| term.index);
        Ok(file)
    }
}

fn starts_number(c: char) -> bool {
    c.is_numeric() || matches!(c, '+' | '-')
}

fn canonical(value: &str) -> Option<String> {
    let digits = value.strip_prefix(['+', '-']).unwrap_or(value);
    let sign = if value.starts_with('-') { "-" } else { "" };
    let is_number = !digits.is_empty() && digits.bytes().all(|byte| byte.is_ascii_digit());
    is_number.then(|| match digits.trim_start_matches('0') {
        "" => "0".to_owned(),
        digits => format!("{sign}{digits}"),
    })
}

fn shown(line: &str) -> String {
    let start: String = line.chars().take(SHOWN_CHARACTERS).collect();
    format!("{}{}", start.escape_debug(), if start.len() < line.len() { "..." } else { "" })
}
