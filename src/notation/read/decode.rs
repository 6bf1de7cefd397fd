/// The text of a file in UTF-8 or UTF-16, with plain line ends, spaces and quotes. Lines and
/// columns keep their numbers. Bytes that are not text become U+FFFD, which no notation takes.
pub fn decode(bytes: Vec<u8>) -> String {
    let utf16 = |unit: fn([u8; 2]) -> u16| {
        let (pairs, stray) = bytes.as_chunks();
        let units = pairs.iter().copied().map(unit).chain(stray.iter().map(|_| 0xfffd));
        char::decode_utf16(units).map(|letter| letter.unwrap_or(char::REPLACEMENT_CHARACTER)).collect()
    };
    let text: String = match bytes[..] {
        [0xff, 0xfe, ..] | [1..=255, 0, ..] => utf16(u16::from_le_bytes),
        [0xfe, 0xff, ..] | [0, 1..=255, ..] => utf16(u16::from_be_bytes),
        _ => String::from_utf8(bytes).unwrap_or_else(|bad| String::from_utf8_lossy(bad.as_bytes()).into()),
    };
    if text.is_ascii() && !text.contains(['\r', '\x1a']) {
        return text;
    }
    let plain = |letter: char| match letter {
        // Byte order marks, the selectors that follow a pasted glyph, and the DOS end of file.
        '\u{feff}' | '\u{200b}' | '\u{fe0e}' | '\u{fe0f}' | '\x1a' => None,
        '\r' | '\n' => Some('\n'),
        '\t' => Some('\t'),
        '“' | '”' => Some('"'),
        '‘' | '’' => Some('\''),
        _ if letter.is_whitespace() => Some(' '),
        _ => Some(letter),
    };
    text.replace("\r\n", "\n").chars().filter_map(plain).collect()
}
