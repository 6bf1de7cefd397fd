//! Jobs that print rows while their progress bar is up.

use std::fmt::Display;
use std::io::IsTerminal;
use std::sync::Arc;
use std::sync::atomic::{AtomicBool, Ordering::Relaxed};
use std::time::{Duration, Instant};

use queenside::bishops::Emit;
use queenside::exec::Controls;
use queenside::oeis::{SearchError, Sequence};

use crate::cli::failure::Failure;
use crate::cli::output;
use crate::cli::session::Session;

/// Time for a filter such as `cut` to put its rows on the terminal before the bar comes back.
const PIPE_DELAY: Duration = Duration::from_millis(3);

/// Runs `job` under one bar, and takes the bar off the screen before each row goes to `print`.
/// The next report of progress draws it again, below the rows.
pub fn stream<T: ?Sized>(
    session: &Session,
    label: impl Display,
    unit_name: &'static str,
    job: impl FnOnce(&Controls, Emit<T, Failure>) -> Result<(), Failure>,
    print: Emit<T, Failure>,
) -> Result<(), Failure> {
    let start = Instant::now();
    let has_bar = output::can_draw_on(std::io::stderr());
    let is_drawn = Arc::new(AtomicBool::new(false));
    session.watch(&label, unit_name, |controls| {
        let mut controls = controls.clone();
        if let Some(show) = controls.on_progress.clone().filter(|_| has_bar) {
            let is_drawn = Arc::clone(&is_drawn);
            controls.on_progress = Some(Arc::new(move |progress| {
                if !is_drawn.swap(true, Relaxed) && !std::io::stdout().is_terminal() {
                    std::thread::sleep(PIPE_DELAY);
                }
                show(progress);
            }));
        }
        job(&controls, &mut |index, row| {
            if controls.cancel.is_cancelled() {
                return Err(Failure::Interrupted);
            }
            if is_drawn.swap(false, Relaxed) {
                let _ = console::Term::stderr().clear_line();
            }
            print(index, row)
        })
    })?;
    session.report_time(label, start, format_args!("threads {}", session.threads));
    Ok(())
}

/// Passes the terms to `print`, with a bar for each search, or one for a range that shares its work.
pub fn terms(
    sequence: &Sequence,
    indices: &[usize],
    session: &Session,
    print: Emit<str, Failure>,
) -> Result<(), Failure> {
    let mut run = |label: String, unit_name, indices: &[usize]| {
        stream(session, label, unit_name, |controls, emit| sequence.compute(indices, controls, emit), print)
    };
    if sequence.is_searched() {
        indices.iter().try_for_each(|&index| run(format!("{sequence}({index})"), "units", &[index]))
    } else {
        run(sequence.to_string(), "boards", indices)
    }
}

impl From<SearchError> for Failure {
    fn from(error: SearchError) -> Self {
        match error {
            SearchError::Count(error) => error.into(),
            SearchError::Inconsistent => Failure::job(error),
        }
    }
}
