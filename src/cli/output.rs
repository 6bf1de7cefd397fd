//! The two streams: results go to stdout, and everything else to stderr.

use std::fmt::Display;
use std::io::{self, BufWriter, IsTerminal, Stdout, Write};
use std::sync::{Mutex, PoisonError};

use indicatif::{ProgressBar, WeakProgressBar};

static BAR: Mutex<Option<WeakProgressBar>> = Mutex::new(None);

/// Makes `bar` the one that [`above_bar`] moves aside.
pub fn set_bar(bar: &ProgressBar) {
    *BAR.lock().unwrap_or_else(PoisonError::into_inner) = Some(bar.downgrade());
}

/// Hides the progress bar, if one is showing, while `print` writes and flushes.
pub fn above_bar<R>(print: impl FnOnce() -> R) -> R {
    let bar = BAR.lock().unwrap_or_else(PoisonError::into_inner).as_ref().and_then(WeakProgressBar::upgrade);
    match bar {
        Some(bar) => bar.suspend(print),
        None => print(),
    }
}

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
    stream.is_terminal() && !console::is_dumb()
}
