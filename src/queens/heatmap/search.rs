//! The choice of engine for a heat map.

use super::grid::Heatmap;
use crate::board::{Puzzle, Size};
use crate::engine::Engine;
use crate::error::Error;
use crate::exec::Controls;
use crate::queens::effort::Effort;
use crate::queens::search::lane_kernel;
use crate::queens::search::solutions::{self, Partial};

/// Counts the solutions through each square of a puzzle with sides up to 32, by the faster engine.
///
/// ```
/// use queenside::notation::Base;
/// use queenside::queens::{self, HeatmapFormat};
/// use queenside::{Controls, Size};
///
/// let map = queens::heatmap(&Size::new(8)?.into(), &Controls::new())?;
/// assert_eq!(map.total(), 92);
/// assert_eq!(map.rows()[0], [4, 8, 16, 18, 18, 16, 8, 4]);
/// assert!(map.write(HeatmapFormat::Svg, Base::Zero).starts_with("<svg"));
/// # Ok::<(), queenside::Error>(())
/// ```
pub fn heatmap(puzzle: &Puzzle, controls: &Controls) -> Result<Heatmap, Error> {
    heatmap_by(Heatmap::engine_for(puzzle), puzzle, controls)
}

/// [`heatmap`] by this engine. The colour engine takes N-queens itself, with any partial board.
pub fn heatmap_by(engine: Engine, puzzle: &Puzzle, controls: &Controls) -> Result<Heatmap, Error> {
    Size::new(puzzle.rules().dimensions().longer_side())?;
    let (Engine::Subtree, Some(board)) = (engine, Partial::of(puzzle)) else {
        return Err(Error::invalid(format!("the {engine} engine has no heat map of {}", puzzle.rules())));
    };
    let kernel = lane_kernel(controls)?;
    let (rows, finished) = solutions::heatmap(board, kernel, controls)?;
    Ok(Heatmap::new(puzzle, rows, finished.total.count, Effort::new(engine, kernel.kernel(), finished)))
}

impl Heatmap {
    /// The engine that [`heatmap`] uses for this puzzle.
    pub fn engine_for(_puzzle: &Puzzle) -> Engine {
        Engine::Subtree
    }
}
