//! Boards as text and pictures: reading, writing and drawing.

mod base;
mod diagram;
pub(crate) mod json;
mod listing;
pub mod read;
mod sheet;
pub mod svg;
mod text;

pub use base::Base;
pub(crate) use diagram::Marks;
pub use diagram::{Diagram, Focus};
pub use listing::{Format, Listing, Shape};
pub use sheet::Sheet;
pub use text::counted;
