//! The number of solutions through each square, and its pictures.

mod drawing;
mod format;
mod grid;
mod scale;
mod search;
mod text;

pub use format::HeatmapFormat;
pub use grid::Heatmap;
pub use search::{heatmap, heatmap_by};
