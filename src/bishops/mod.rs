//! Counts of bishop placements.
