//! The two streams: results go to stdout, and everything else to stderr.

use std::fmt::Display;
use std::io::{self, BufWriter, IsTerminal, Stdout, Write};

/// Buffered stdout. Flush it by hand, since dropping it hides a full disk.
pub fn stdout() -> BufWriter<Stdout> {
    BufWriter::with_capacity(1 << 16, io::stdout())
}

/// Prints a line on stderr. Unlike `eprintln!`, it does not panic when stderr is full or closed.
pub fn note(line: impl Display) {
    let _ = io::stderr().write_all(format!("{line}\n").as_bytes());
}

/// Whether `stream` is a terminal that understands colours and cursor movement.
pub fn can_draw_on(stream: impl IsTerminal) -> bool {
    stream.is_terminal() && std::env::var_os("TERM").is_none_or(|term| term != "dumb")
}
