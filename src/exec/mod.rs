//! Units of work, and the threads, progress and cancelling that every engine shares.

mod cancel;
mod job;
mod progress;
mod runner;

pub use cancel::CancelToken;
pub use job::{Job, Route, Sampled, Stopwatch, Tally, UnitId, Worker};
pub use progress::{Progress, ProgressCallback, Watch};
pub(crate) use runner::lock;
pub use runner::{Controls, Finished};
