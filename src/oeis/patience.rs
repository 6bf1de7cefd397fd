//! Gives a computation a time limit, from outside.

use std::sync::Mutex;
use std::sync::mpsc::{self, RecvTimeoutError};
use std::thread;
use std::time::{Duration, Instant};

use crate::error::Error;
use crate::exec::{CancelToken, Controls, lock};

const POLL: Duration = Duration::from_millis(20);
/// The first moments of a search say little about its speed.
const WARM_UP: Duration = Duration::from_millis(500);

/// Runs `work` with controls that cancel it once `time_left` is spent, and takes the time spent off.
/// Work that is useless unless it ends is given up as soon as its progress says that it will not.
pub fn within<R>(
    time_left: &mut Duration,
    is_all_or_nothing: bool,
    controls: &Controls,
    work: impl FnOnce(&Controls) -> R,
) -> Result<R, Error> {
    let (start, limit, token) = (Instant::now(), *time_left, CancelToken::new());
    let (shown, hopeless, stage_start) = (controls.on_progress.clone(), token.clone(), Mutex::new(start));
    let limited = controls.clone().cancel_token(token.clone()).on_progress(move |progress| {
        shown.iter().for_each(|show| show(progress));
        // Progress starts again with each number of queens.
        let mut stage_start = lock(&stage_start);
        if progress.fraction == 0.0 {
            *stage_start = Instant::now();
        }
        // The first units may be the slowest, so only a search that is far behind is stopped.
        let spent = stage_start.elapsed();
        let is_far_behind = spent.as_secs_f64() > 4.0 * progress.fraction * limit.as_secs_f64();
        if is_all_or_nothing && spent > WARM_UP && is_far_behind {
            hopeless.cancel();
        }
    });
    let result = thread::scope(|scope| {
        let (_working, ended) = mpsc::channel::<()>();
        let timer = thread::Builder::new().spawn_scoped(scope, move || {
            while start.elapsed() < limit
                && !controls.is_cancelled()
                && ended.recv_timeout(POLL) == Err(RecvTimeoutError::Timeout)
            {}
            token.cancel();
        });
        timer
            .map(|_| work(&limited))
            .map_err(|error| Error::Threads { threads: 1, reason: error.to_string() })
    });
    *time_left = limit.saturating_sub(start.elapsed());
    if controls.is_cancelled() { Err(Error::Cancelled) } else { result }
}
