//! Plays frames of text in place on a terminal.

use std::io::{self, Write};
use std::time::{Duration, Instant};

use console::Term;
use queenside::CancelToken;

use crate::cli::failure::Failure;
use crate::cli::{output, signals};

const POLL: Duration = Duration::from_millis(20);

/// Holds the cursor hidden until it is dropped.
pub struct Animation {
    delay: Duration,
    cancel: CancelToken,
    lines_shown: usize,
}

impl Animation {
    /// Refuses unless stdout is a terminal with room for `lines` by `columns`.
    pub fn start(delay: Duration, lines: usize, columns: usize) -> Result<Self, Failure> {
        if !output::can_draw_on(io::stdout()) {
            return Err(Failure::request("--animate needs a terminal; leave it out to print the steps"));
        }
        let (height, width) = Term::stdout().size();
        if usize::from(height) <= lines || usize::from(width) < columns {
            return Err(Failure::request(format!(
                "--animate needs {} lines of {columns} columns for this board, and the terminal has {height} of {width}",
                lines + 1
            )));
        }
        let animation = Animation { delay, cancel: signals::cancel_token(), lines_shown: 0 };
        send("\x1b[?25l")?;
        Ok(animation)
    }

    /// Replaces the last frame, and waits for this many delays.
    pub fn show(&mut self, frame: &str, beats: u32) -> Result<(), Failure> {
        let up = if self.lines_shown > 0 { format!("\r\x1b[{}A", self.lines_shown) } else { String::new() };
        // Lines are cut at the edge, because one that wrapped would upset the count.
        send(&format!("{up}\x1b[?7l{}\x1b[J\x1b[?7h", frame.replace('\n', "\x1b[K\n")))?;
        self.lines_shown = frame.lines().count();
        let end = Instant::now() + self.delay * beats;
        while !self.cancel.is_cancelled() {
            let Some(left) = end.checked_duration_since(Instant::now()) else { return Ok(()) };
            std::thread::sleep(left.min(POLL));
        }
        Err(Failure::Interrupted)
    }
}

impl Drop for Animation {
    fn drop(&mut self) {
        let _ = send("\x1b[?25h");
    }
}

fn send(text: &str) -> io::Result<()> {
    let mut out = io::stdout();
    out.write_all(text.as_bytes())?;
    out.flush()
}
