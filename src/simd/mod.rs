//! Vector operations behind traits, one file for each instruction set, chosen at run time.
//!
//! A search is written once, as a [`LaneTask`], and a [`LaneKernel`] runs it. The vector types are
//! private to this module and reach a task only after the CPU's features were checked, which is
//! what makes their methods safe to call.

#![allow(unsafe_code)]

#[cfg(target_arch = "x86_64")]
mod avx2;
#[cfg(target_arch = "x86_64")]
mod avx512;
mod dispatch;
mod kernel;
#[cfg(target_arch = "aarch64")]
mod neon;
mod portable;
mod vector;

pub use dispatch::{LaneKernel, LaneTask};
pub use kernel::Kernel;
pub use vector::{Lanes, MAX_LANES};
