//! Checks a total against the number of half-turn-symmetric solutions.
//!
//! On boards of side 2 and more, no reflection fixes a solution. So a class has 8 members unless
//! the half turn fixes them, and the two counts are congruent mod 8.

use queenside::queens::search::solutions::Turn;
use queenside::store::Problem;
use queenside::{Engine, Size};

use crate::cli::failure::Failure;
use crate::cli::session::Session;

/// Whether the check takes under 1% of the time of the count. Its share falls as boards grow.
pub fn is_cheap(problem: Problem, size: Size) -> bool {
    size.get() >= if problem == Problem::Queens(Engine::Subtree) { 17 } else { 21 }
}

pub fn check(size: Size, total: u128, session: &Session) -> Result<(), Failure> {
    let label = format_args!("n = {size}, checking mod 8");
    let symmetric = session.watch(label, "units", |controls| Turn::Half.count(size, controls))?;
    if total % 8 == symmetric % 8 {
        return Ok(());
    }
    Err(Failure::job(format!(
        "the sum for n = {size} is wrong: it is {} mod 8, but the {symmetric} half-turn-symmetric solutions \
         require {}\n`queenside verify --all` finds wrong units in result files",
        total % 8,
        symmetric % 8
    )))
}
