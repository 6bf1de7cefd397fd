//! Exact counts of chess-piece placements, above all of N-queens solutions.
//!
//! ```
//! use queenside::{Counter, Size};
//!
//! let count = Counter::new().count(Size::new(8)?)?;
//! assert_eq!(count.solutions, 92);
//! # Ok::<(), queenside::Error>(())
//! ```
//!
//! [`Counter`] also takes a thread count, a progress callback and a [`CancelToken`]. The library
//! never prints or exits. Depend on it with `default-features = false` to leave out the
//! command line's dependencies.
//!
//! [`Solutions`] gives the solutions themselves, as a lazy iterator.
//!
//! # Stability
//!
//! Everything documented here keeps working in later releases. The wording of messages and all
//! `#[doc(hidden)]` items, which serve the command line and the benchmarks, may change.

#![warn(missing_docs)]
#![deny(unsafe_code)]
#![allow(rustdoc::private_intra_doc_links, reason = "hidden modules describe their private parts")]

mod engine;
mod error;
mod quote;
mod store;

pub mod runs;

pub mod bishops;
#[doc(hidden)]
pub mod board;
pub mod domination;
#[doc(hidden)]
pub mod exec;
#[doc(hidden)]
pub mod notation;
pub mod oeis;
#[doc(hidden)]
pub mod queens;
#[doc(hidden)]
pub mod simd;

#[cfg(test)]
#[path = "../tests/common/published.rs"]
mod published;

pub use board::Size;
pub use runs::counter::{Count, Counter};
pub use engine::Engine;
pub use error::Error;
pub use exec::{CancelToken, Controls, Progress, Tally};
pub use quote::{quote, show_path};
pub use queens::{Solution, Solutions};
pub use simd::Kernel;
