//! `bishops` and `oeis`, through the binary.

#![cfg(feature = "cli")]

#[path = "../common/mod.rs"]
mod common;

mod bishops;
mod brute_force;
mod check;
mod oeis;
