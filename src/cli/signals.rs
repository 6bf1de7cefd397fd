//! Turns SIGINT and SIGTERM into cancelling, so that a job can save and clear its bar.
//!
//! Elsewhere than on Unix, Ctrl-C ends the program at once, like a kill.

use std::sync::OnceLock;
use std::sync::atomic::{AtomicU8, Ordering};

use queenside::CancelToken;

/// As for SIGINT, until a signal arrives.
static EXIT_CODE: AtomicU8 = AtomicU8::new(130);

/// The token that signals cancel. From the first call on, the program must poll it.
pub fn cancel_token() -> CancelToken {
    static TOKEN: OnceLock<CancelToken> = OnceLock::new();
    let install = || {
        let token = CancelToken::new();
        // If no handler can be set, the signal keeps its default action and still ends the program.
        #[cfg(unix)]
        let _ = unix::listen(token.clone());
        token
    };
    TOKEN.get_or_init(install).clone()
}

/// The shell's code for the signal that arrived.
pub fn exit_code() -> u8 {
    EXIT_CODE.load(Ordering::SeqCst)
}

/// Past a limit on file sizes, a write should fail as on a full disk and not end the program.
pub fn survive_file_size_limit() {
    #[cfg(unix)]
    let _ = signal_hook::flag::register(signal_hook::consts::SIGXFSZ, std::sync::Arc::default());
}

#[cfg(unix)]
mod unix {
    use std::sync::atomic::{AtomicBool, Ordering};
    use std::sync::{Arc, mpsc};
    use std::time::Duration;
    use std::{fs, io, thread};

    use queenside::CancelToken;
    use signal_hook::consts::{SIGINT, SIGTERM};
    use signal_hook::iterator::Signals;
    use signal_hook::{flag, low_level};

    /// How long a job has to save and end by itself. One that is blocked on a full pipe never would.
    const GRACE: Duration = Duration::from_secs(4);

    pub fn listen(token: CancelToken) -> io::Result<()> {
        let (sender, receiver) = mpsc::channel::<Signals>();
        // The thread comes first: without it, handlers would swallow the signals.
        thread::Builder::new().stack_size(64 << 10).spawn(move || {
            let Ok(mut signals) = receiver.recv() else { return };
            let Some(signal) = signals.forever().next() else { return };
            super::EXIT_CODE.store(128 + signal as u8, Ordering::SeqCst);
            token.cancel();
            thread::sleep(GRACE);
            low_level::exit(128 + signal);
        })?;
        let heeds_ctrl_c = !is_ignored(SIGINT);
        let _ = sender.send(Signals::new([SIGTERM].into_iter().chain(heeds_ctrl_c.then_some(SIGINT)))?);
        if heeds_ctrl_c {
            // A second Ctrl-C ends the program at once. The actions run in order, so the first cannot.
            let has_arrived = Arc::new(AtomicBool::new(false));
            flag::register_conditional_default(SIGINT, Arc::clone(&has_arrived))?;
            flag::register(SIGINT, has_arrived)?;
        }
        Ok(())
    }

    /// A shell starts its background jobs with SIGINT ignored. Only Linux tells so without `unsafe`.
    fn is_ignored(signal: i32) -> bool {
        let status = fs::read_to_string("/proc/self/status").unwrap_or_default();
        let mask = status
            .lines()
            .find_map(|line| u128::from_str_radix(line.strip_prefix("SigIgn:")?.trim(), 16).ok());
        mask.is_some_and(|mask| mask >> (signal - 1) & 1 == 1)
    }
}
