//! The public way to count.

use std::fmt;
use std::num::NonZeroUsize;
use std::sync::Arc;

use crate::exec::Controls;
use crate::{CancelToken, Engine, Error, Kernel, Method, Progress, Size};

/// Counts N-queens solutions. Set it up once and use it for any number of sizes.
///
/// ```
/// use queenside::{CancelToken, Counter, Error, Size};
///
/// let token = CancelToken::new();
/// let counter = Counter::new().cancel_token(token.clone()).on_progress(move |progress| {
///     if progress.fraction > 0.0 {
///         token.cancel();
///     }
/// });
/// assert_eq!(counter.count(Size::new(24)?), Err(Error::Cancelled));
/// # Ok::<(), Error>(())
/// ```
#[derive(Clone, Default)]
#[must_use]
pub struct Counter {
    method: Method,
    controls: Controls,
}

/// A finished count, and how it was made.
#[derive(Debug, Clone, PartialEq, Eq)]
#[non_exhaustive]
pub struct Count {
    /// The number of ways to place n non-attacking queens on the n x n board.
    pub solutions: u128,
    /// The engine that ran.
    pub engine: Engine,
    /// The kernel that ran.
    pub kernel: Kernel,
    /// The threads used: fewer than allowed on tiny boards or under a tight memory bound.
    pub threads: usize,
    /// The number of units that the work came in.
    pub units: u64,
}

impl Counter {
    /// A counter that picks the engine by size and the fastest kernel, and runs in the current
    /// rayon pool: the global one, or yours inside [`rayon::ThreadPool::install`].
    pub fn new() -> Self {
        Self::default()
    }

    /// Runs each count in a pool of its own with at most this many threads.
    pub fn threads(mut self, threads: NonZeroUsize) -> Self {
        self.controls.threads = Some(threads);
        self
    }

    /// Uses this engine at every size.
    pub fn engine(mut self, engine: Engine) -> Self {
        self.method.engine = Some(engine);
        self
    }

    /// Uses this kernel. A count fails if the CPU lacks it; see [`Engine::kernels`].
    pub fn kernel(mut self, kernel: Kernel) -> Self {
        self.method.kernel = Some(kernel);
        self
    }

    /// Bounds the working memory of all threads together. The default is 256 MiB a thread.
    pub fn memory(mut self, bytes: u64) -> Self {
        self.method.memory = Some(bytes);
        self
    }

    /// Calls `callback` at the start of a count, about 20 times a second during it, and at its
    /// successful end. Calls come from any thread, but one count's calls never overlap.
    pub fn on_progress(mut self, callback: impl Fn(Progress) + Send + Sync + 'static) -> Self {
        self.controls.on_progress = Some(Arc::new(callback));
        self
    }

    /// Lets `token` stop counts, which then return [`Error::Cancelled`] well within a second.
    pub fn cancel_token(mut self, token: CancelToken) -> Self {
        self.controls.cancel = token;
        self
    }

    /// Counts the solutions on a board of this size.
    pub fn count(&self, size: Size) -> Result<Count, Error> {
        let job = self.method.job(size, self.controls.thread_count())?;
        let finished = self.controls.run(job.as_ref())?;
        Ok(Count {
            solutions: finished.total.count,
            engine: self.method.engine_for(size),
            kernel: job.kernel(),
            threads: finished.threads,
            units: finished.units,
        })
    }
}

impl fmt::Debug for Counter {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_struct("Counter")
            .field("method", &self.method)
            .field("threads", &self.controls.threads)
            .finish_non_exhaustive()
    }
}
