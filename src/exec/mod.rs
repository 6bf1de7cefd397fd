//! Units of work, and the threads, progress and cancelling that every engine shares.

mod cancel;
mod controls;
mod job;
mod memory;
mod progress;
mod runner;
mod stream;
mod threads;

pub use cancel::CancelToken;
pub use controls::Controls;
pub(crate) use controls::PROCESS_BYTES;
pub(crate) use job::pick;
pub use job::{Job, Route, Sampled, Stopwatch, Tally, UnitId, Worker};
pub(crate) use memory::reserve;
pub use progress::{Progress, Watch};
pub use runner::Finished;
pub(crate) use runner::lock;
