//! The colour-split engine.
