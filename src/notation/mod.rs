//! Boards as text and pictures: reading, writing and drawing.

mod base;
mod listing;
mod sheet;
pub mod svg;
mod text;

pub use base::Base;
pub use listing::{Format, Listing, Shape};
pub use sheet::Sheet;
pub use text::noun;
