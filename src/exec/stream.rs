//! The runner for ordered streams.
