//! Turns SIGINT and SIGTERM into cancelling, so that a job can save and clear its bar.

use std::sync::atomic::{AtomicUsize, Ordering};
use std::sync::{Arc, LazyLock, OnceLock};
use std::thread;
use std::time::Duration;

use queenside::CancelToken;
use signal_hook::consts::{SIGINT, SIGTERM};
use signal_hook::{flag, low_level};

/// How long a job has to save and end by itself.
const GRACE: Duration = Duration::from_secs(4);

static RECEIVED: LazyLock<Arc<AtomicUsize>> = LazyLock::new(Arc::default);

/// The token that signals cancel. From the first call on, the program must poll it.
pub fn cancel_token() -> CancelToken {
    static TOKEN: OnceLock<CancelToken> = OnceLock::new();
    TOKEN.get_or_init(install).clone()
}

fn install() -> CancelToken {
    let token = CancelToken::new();
    // If a handler cannot be set, the signal keeps its default action and still ends the program.
    // A second Ctrl-C ends it at once.
    let _ = flag::register_conditional_default(SIGINT, token.flag());
    for signal in [SIGINT, SIGTERM] {
        let _ = flag::register_usize(signal, Arc::clone(&RECEIVED), signal as usize);
        let _ = flag::register(signal, token.flag());
    }
    let watched = token.clone();
    let _ = thread::Builder::new().stack_size(64 << 10).spawn(move || end_if_stuck(&watched));
    token
}

/// A program that is blocked on a full pipe cannot poll its token, but must still end.
fn end_if_stuck(token: &CancelToken) {
    while !token.is_cancelled() {
        thread::sleep(GRACE / 10);
    }
    thread::sleep(GRACE);
    low_level::exit(exit_code().into());
}

/// The shell's code for the signal that arrived.
pub fn exit_code() -> u8 {
    128 + RECEIVED.load(Ordering::SeqCst).max(SIGINT as usize) as u8
}
