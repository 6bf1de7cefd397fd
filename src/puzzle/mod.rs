//! Work on a single board: finding, checking and tracing.
