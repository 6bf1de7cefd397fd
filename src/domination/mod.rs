//! Queen domination: placements in which every square holds a queen or shares a line with one.
//!
//! The search chooses lines, not squares. A square in an empty row and an empty column must lie on
//! an occupied diagonal or antidiagonal. Read as edges between those two lines, such squares form a
//! bipartite graph for each colour, and the occupied lines are a vertex cover of it.
//!
//! 1. [`plan`] numbers the shapes of the empty rows.
//! 2. [`columns`] chooses the shape of the empty columns. It ranks its [`trials`] and bounds them
//!    by a [`matching`].
//! 3. For each [`pair`] of shapes, [`covers`] lists the vertex covers.
//! 4. [`sums`] slides the shapes over the board, and tests the sums that the lines must have.
//! 5. [`place`] puts queens on the lines, and [`classes`] counts each class of placements once.
//!
//! Every bound is a necessary condition. docs/domination.md gives the mathematics.

mod classes;
mod columns;
mod covers;
mod graph;
mod job;
mod kernel;
mod list;
mod matching;
mod pair;
mod place;
mod plan;
mod problem;
mod shape;
mod sums;
mod trials;

pub use job::{DominationJob, Minimum, minimum};
pub use list::{ListError, MOST_LISTED, Wanted};
pub use problem::{Problem, Queens, Rule};
