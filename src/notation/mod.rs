//! Boards as text and pictures: reading, writing and drawing.
//!
//! [`read`] turns text into boards. [`Format::write`] writes one board, a [`Listing`] a stream of
//! them, and a [`Diagram`] the safe and attacked squares. A [`Base`] says how people count.

mod base;
mod diagram;
pub(crate) mod json;
mod listing;
pub mod read;
mod sheet;
pub(crate) mod svg;
mod text;

pub use base::Base;
pub(crate) use diagram::Marks;
pub use diagram::{Diagram, Focus};
pub use listing::{Format, Listing, Shape};
pub use sheet::Sheet;
pub use text::counted;
