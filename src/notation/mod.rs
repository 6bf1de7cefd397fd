//! Boards as text and pictures: reading, writing and drawing.

mod base;
mod diagram;
mod listing;
pub mod read;
mod sheet;
pub mod svg;
mod text;

pub use base::Base;
pub use diagram::{Diagram, Focus};
pub use listing::{Format, Listing, Shape};
pub use sheet::Sheet;
pub use text::{columns, counted, grid, noun};
