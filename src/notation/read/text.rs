//! From bytes to plain text.

use std::fs::File;
use std::io::{self, Read};
use std::path::Path;

use encoding_rs_io::DecodeReaderBytesBuilder;

use super::hints::Hints;
use super::reader::Boards;

/// The text of a file of boards.
#[derive(Debug, Clone)]
pub struct BoardText(String);

fn too_large() -> io::Error {
    io::Error::new(io::ErrorKind::FileTooLarge, "it is too large: a board file holds at most 1 GiB")
}

/// Decodes the strings from the first line of JSON on. Each stays on its line and within its quotes.
fn unescaped(whole: &str) -> String {
    let is_json = |line: &str| line.trim_start_matches([' ', '\u{feff}']).starts_with(['{', '[']);
    let start = whole.split_inclusive(['\n', '\r']).take_while(|line| !is_json(line)).map(str::len).sum();
    let (mut text, mut rest) = (whole[..start].to_owned(), &whole[start..]);
    while let Some(start) = rest.find('"') {
        let mut strings = serde_json::Deserializer::from_str(&rest[start..]).into_iter::<String>();
        let Some(Ok(string)) = strings.next() else { break };
        text.extend([&rest[..=start], &string.replace(['"', '\\', '\n', '\r'], " "), "\""]);
        rest = &rest[start + strings.byte_offset()..];
    }
    text + rest
}

impl BoardText {
    /// The largest file that is read.
    pub const MAX_BYTES: u64 = 1 << 30;

    /// Text that was typed or pasted.
    pub fn new(text: &str) -> Self {
        Self::plain(text.to_owned())
    }

    /// Reads UTF-8, or UTF-16 with a byte order mark, up to [`MAX_BYTES`](Self::MAX_BYTES).
    pub fn from_reader(source: impl Read) -> io::Result<Self> {
        let (mut source, mut bytes) = (source.take(Self::MAX_BYTES + 1), Vec::new());
        DecodeReaderBytesBuilder::new().build(&mut source).read_to_end(&mut bytes)?;
        if source.limit() == 0 {
            return Err(too_large());
        }
        if bytes.iter().take(2).any(|&byte| byte == 0) {
            let problem = "it is not text: save it as UTF-8, or as UTF-16 with a byte order mark";
            return Err(io::Error::new(io::ErrorKind::InvalidData, problem));
        }
        // Bytes that are not text become U+FFFD, which a title may hold and no notation takes.
        let text = String::from_utf8(bytes);
        Ok(Self::plain(text.unwrap_or_else(|bad| String::from_utf8_lossy(bad.as_bytes()).into_owned())))
    }

    /// Reads a file. One that is too large is refused unread.
    pub fn open(path: impl AsRef<Path>) -> io::Result<Self> {
        let file = File::open(path)?;
        if file.metadata()?.len() > Self::MAX_BYTES { Err(too_large()) } else { Self::from_reader(file) }
    }

    /// Whether the text is nothing but white space.
    pub fn is_blank(&self) -> bool {
        self.0.trim().is_empty()
    }

    /// The boards, in order.
    pub fn boards(&self, hints: Hints) -> Boards<'_> {
        Boards::new(&self.0, hints)
    }

    /// Leaves one kind of line end, space, dash and quote. Lines keep their numbers.
    fn plain(text: String) -> Self {
        let text = if text.contains('\\') { unescaped(&text) } else { text };
        if text.is_ascii() && !text.contains(['\r', '\x1a', '\x1b']) {
            return BoardText(text);
        }
        let mut in_colour = false;
        let plain = |letter: char| match letter {
            // A terminal's colour runs from an escape to an `m`.
            '\x1b' | '[' | ';' | '0'..='9' | 'm' if in_colour || letter == '\x1b' => {
                in_colour = letter != 'm';
                None
            }
            _ if std::mem::take(&mut in_colour) => Some(char::REPLACEMENT_CHARACTER),
            // Byte order marks, the selectors that follow a pasted glyph, and the DOS end of file.
            '\u{feff}' | '\u{200b}' | '\u{fe0e}' | '\u{fe0f}' | '\x1a' => None,
            '\r' | '\n' => Some('\n'),
            '\t' => Some('\t'),
            '“' | '”' => Some('"'),
            '‘' | '’' => Some('\''),
            '–' | '—' | '−' => Some('-'),
            '│' | '┃' | '║' | '┆' | '┊' | '╎' => Some('|'),
            '\u{2500}'..='\u{257f}' => Some('='),
            // The full-width forms of ASCII.
            '！'..='～' => char::from_u32(letter as u32 - 0xfee0),
            _ if letter.is_whitespace() => Some(' '),
            _ => Some(letter),
        };
        BoardText(text.replace("\r\n", "\n").chars().filter_map(plain).collect())
    }
}
